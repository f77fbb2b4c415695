"""Parameters in tables and figures."""
import math
import re
import statistics
import subprocess

import pytest
from matplotlib.mathtext import MathTextParser

from tests.run.helpers import generated

T_975_WITH_2_DEGREES = 4.302652729911


def rows_of(*widths):
    """A map for each width, with a query to its end and one of two cells."""
    return "instances:\n" + "".join(
        f"  - {{name: m{width}, group: g{width}, grid: ['{'.' * width}'],"
        f" queries: [{{start: [0, 0], goal: [{width - 1}, 0]}}, {{start: [0, 0], goal: [1, 0]}}]}}\n"
        for width in widths)


@pytest.fixture
def swept(starbench, mine):
    starbench.run_suite(rows_of(4, 8, 18) + f"""variants:
  - {{algorithm: dijkstra}}
  - {{algorithm: astar, weight: [10, 2], name: "WA* (w={{weight}})"}}
  - {{command: {mine}, "{{w}}"], params: {{w: [2, 10], cost: -1}}}}
""")


def test_rows_have_a_column_for_each_option_and_param(swept, table):
    rows = table("out", "--by", "query")[:5]
    assert [(row["algorithm"], row["heuristic"], row["weight"], row["w"], row["param_cost"], row["cost"])
            for row in rows] == [("dijkstra", "", "", "", "", "3"), ("astar", "octile", "10", "", "", "3"),
                                 ("astar", "octile", "2", "", "", "3"), ("", "", "", "2", "-1", "3"),
                                 ("", "", "", "10", "-1", "3")]


def test_a_table_goes_by_any_of_them_in_numeric_order(starbench, swept, table):
    assert [(line["w"], line["mean_expanded"]) for line in table("out", "--by", "w")[:2]] == [
        ("2", "120"), ("10", "600")]
    assert [line["heuristic"] for line in table("out", "--by", "heuristic")] == ["octile"] * 2 + [""] * 3
    assert "did you mean 'weight'" in starbench("table", "out", "--by", "wieght", status=2).stderr
    assert "bucket" in starbench("table", "out", "--by", "bucket", status=2).stderr


def test_groups_and_variants_take_lists_and_patterns(swept, table):
    lines = table("out", "--group", "g4,g18", "--variant", "mine*")
    assert [(line["queries"], line["mean_expanded"]) for line in lines] == [("4", "130"), ("4", "650")]


def test_buckets_are_a_key_and_an_axis(starbench, table, plotted):
    starbench.write("a.map", "type octile\nheight 1\nwidth 9\nmap\n.........\n")
    starbench.write("a.scen", "version 1\n" + "".join(
        f"{bucket}\ta.map\t9\t1\t0\t0\t{x}\t0\t{x}\n" for bucket, x in [(10, 8), (2, 1), (10, 6), (2, 3)]))
    starbench("run", "a.scen", "-o", "out")
    assert [(line["bucket"], line["mean_steps"]) for line in table("out", "--by", "bucket")] == [
        ("2", "2"), ("10", "7")]
    points = plotted("out", "sweep", "--x", "bucket", "--y", "steps")["sweep-steps-by-bucket"]["series"]
    assert [(point["x"], point["y"]) for point in points] == [(2, 2), (10, 7)]


def test_a_sweep_has_a_line_a_family_with_students_intervals(swept, plotted):
    figure = plotted("out", "sweep", "--x", "weight,w", "--y", "expanded")["sweep-expanded-by-weight"]
    assert [(family["name"], family["variants"]) for family in figure["families"]] == [
        ("dijkstra", [0]), ("WA*", [2, 1]), ("mine-cost-1", [3, 4])]
    point = next(point for point in figure["series"] if point["variant"] == 3)
    by_map = [20 * (width + 2) / 2 for width in (4, 8, 18)]
    margin = T_975_WITH_2_DEGREES * statistics.stdev(by_map) / math.sqrt(3)
    assert (point["x"], point["y"]) == (2, pytest.approx(120))
    assert point["interval"] == pytest.approx([120 * math.exp(sign * margin / 120) for sign in (-1, 1)])
    assert margin > 120, "a symmetric interval would reach below 0"
    assert figure["series"][0]["x"] is None


def test_a_baseline_with_only_a_default_is_a_level_line(starbench, plotted):
    starbench.run_suite(rows_of(4, 8) + """variants:
  - {algorithm: [astar, jps]}
  - {algorithm: astar, weight: [2, 3]}
  - {algorithm: focal, weight: 2}
""")
    series = plotted("out", "sweep", "--x", "weight")["sweep-expanded-by-weight"]["series"]
    assert {point["variant"]: point["x"] for point in series} == {0: 1, 1: None, 2: 2, 3: 3, 4: 2}


@pytest.mark.parametrize("measure, fields", [
    ("expanded-ratio", ["expanded_ratio", "expanded_ratio_low", "expanded_ratio_high"]),
    ("speed-up", ["speed_up", "speed_up_low", "speed_up_high"]),
    ("time", ["mean_time_ns"]), ("mean-ratio", ["mean_cost_ratio"]), ("memory", ["working_bytes"])])
def test_a_sweep_agrees_with_the_table(swept, plotted, table, measure, fields):
    series = plotted("out", "sweep", "--x", "w", "--y", measure)[f"sweep-{measure}-by-w"]["series"]
    expected = [float(table("out")[4][field]) for field in fields]
    assert [series[-1]["y"], *series[-1].get("interval", [])][:len(fields)] == pytest.approx(expected)


def test_ratios_can_be_to_a_family_at_the_same_value(starbench, mine, plotted):
    starbench.run_suite(rows_of(4, 8) + f"""variants:
  - {{command: {mine}], params: {{w: [3, 1], reach: [50, 60]}}, name: "w{{w}}, r={{reach}}"}}
  - {{command: {mine}], params: {{w: 6, reach: [50, 70]}}, name: "six, r={{reach}}"}}
""")
    figure = plotted("out", "--x", "reach", "--against", "w3")["sweep-expanded-ratio-by-reach"]
    assert [point["x"] for point in figure["series"]] == [50, 60, 50, 60, 50]
    assert [point["y"] for point in figure["series"]] == pytest.approx([1, 1, 1 / 3, 1 / 3, 2])
    assert figure["metric"]["label"] == "expansions over w3 at the same reach"


def test_failing_the_hardest_query_gains_nothing(starbench, mine, plotted):
    starbench.run_suite(rows_of(4, 8, 18) + f"variants: [{{command: {mine}], params: {{reach: [10, 99]}}}}]",
                        status=1)
    handed = plotted("out", "sweep")
    assert [point["y"] for point in handed["sweep-expanded-by-reach"]["series"]] == pytest.approx([36, 36])
    assert "5 of 6" in handed["order"]["figures"]["sweep-expanded-by-reach"]["footnote"]


def test_pareto_joins_families_and_can_use_expansions(swept, plotted):
    figure = plotted("out", "pareto", "--metric", "expanded")["pareto-expanded"]
    assert [family["variants"] for family in figure["families"]] == [[0], [2, 1], [3, 4]]
    assert [(point["x"], point["value"], point["on_front"]) for point in figure["series"][-2:]] == [
        (120, "2", False), (600, "10", False)]


@pytest.mark.parametrize("pattern, family", [
    ("XDP, w={weight}", "XDP"), ("XDP{weight}", "XDP"), ("w = {weight}: XDP", "XDP"),
    ("A (w={weight}, {algorithm})", "A (astar)"), ("{weight}", "astar"), ("WA*({weight})", "WA*"),
    (r"$\Phi_1$, $\epsilon={weight}$", r"$\Phi_1$"), ("$A^{{weight}}$", "$A$")])
def test_a_family_is_named_without_its_value(starbench, plotted, pattern, family):
    starbench.run_suite(rows_of(4) + f"variants: [{{algorithm: astar, weight: [1, 2], name: '{pattern}'}}]")
    assert plotted("out", "sweep")["sweep-expanded-by-weight"]["families"][0]["name"] == family


def test_bad_axes_are_refused(starbench, swept):
    for arguments, message in ((["--x", "nope"], "no variant here"), (["--y", "guarantee"], "one number"),
                               (["--y", "nope"], "no column"), (["cactus", "--x", "w"], "sweep figure")):
        assert message in starbench("plot", "out", *arguments, status=2).stderr


EVERY_COMMAND = " ".join(
    rf"\{name}{{x}}" + "{y}" * (name == "frac")
    for name in "mathrm mathit mathbf mathsf mathtt mathcal hat bar tilde sqrt frac".split())


@pytest.fixture
def mathematical(starbench):
    starbench.write("bad.yaml", generated("astar") + r"  - {algorithm: dfs, math: true, name: $\q$}")
    known = starbench("run", "bad.yaml", status=2).stderr.split("the commands are ")[1].split(" and ")[0]
    symbols = "".join(f"\\{name} " for name in known.split())
    starbench.run_suite(rows_of(4, 8) + rf"""variants:
  - {{algorithm: astar, weight: [1, 2], name: '$\Phi_{{XDP}}$ 5% $w={{weight}}$', math: true}}
  - {{algorithm: dijkstra, name: '$\beta$ or $5'}}
  - {{algorithm: bfs, name: '${symbols}{EVERY_COMMAND} +-*/=<>()[]|.,:;!$', math: true, expect: valid}}
""")
    return symbols + EVERY_COMMAND


def test_only_names_that_ask_are_mathematics(starbench, mathematical):
    latex = starbench("table", "out", "--format", "latex").stdout
    assert r"$\Phi_{XDP}$ 5\% $w=2$ &" in latex and r"\$\textbackslash{}beta\$ or \$5 &" in latex
    for kind, file in ("sweep", "sweep-expanded-by-weight"), ("speedup", "speedup"):
        assert not starbench("plot", "out", kind, "--format", "svg").stderr
        picture = (starbench.folder / f"out/figures/{file}.svg").read_text(encoding="utf-8")
        letters = {int(code, 16) for code in re.findall(r'id="DejaVuSans[\w-]*-([0-9a-f]{2,4})"', picture)}
        assert {ord("Φ"), ord("$"), ord("\\")} <= letters
    assert MathTextParser("path").parse(f"${mathematical}$").width > 0


@pytest.mark.heavy
def test_latex_sets_all_that_is_allowed(starbench, mathematical):
    starbench.write("table.tex", starbench("table", "out", "--format", "latex", "--by", "weight").stdout)
    starbench.write("paper.tex", r"\documentclass{article}\usepackage{booktabs}"
                                 r"\begin{document}\input{table}\end{document}")
    subprocess.run(["pdflatex", "-halt-on-error", "paper"], cwd=starbench.folder, check=True,
                   stdin=subprocess.DEVNULL, capture_output=True)
