import re
import struct
import subprocess

import pytest

NAMES = ["map", "speedup", "pareto", "cactus"] + [
    f"{kind}-{metric}"
    for kind in ["length", "distribution", "scatter", "heatmap"]
    for metric in ["time", "expanded"]
]
BLUE, GREEN = "#0072b2", "#009e73"


def drawn(starbench, name):
    return (starbench.folder / "out/figures" / name).read_bytes()


def test_every_figure_in_every_format(starbench, sweep):
    assert starbench("plot", "out").stderr == ""
    for name in NAMES:
        inches = struct.unpack(">I", drawn(starbench, f"{name}.png")[16:20])[0] / 300
        assert inches == pytest.approx(6.9 if name == "map" else 3.3, abs=0.01)
        assert b"<svg" in drawn(starbench, f"{name}.svg")
        assert drawn(starbench, f"{name}.pdf").startswith(b"%PDF") and b"/Type3" not in drawn(
            starbench, f"{name}.pdf"
        )


def test_the_figures_show_the_rows(sweep, numbers):
    figures = numbers()
    by_variant = [sweep[i::5] for i in range(5)]
    for place, rows in enumerate(by_variant):
        expanded = sorted(row["expanded"] for row in rows)
        quantiles = figures["distribution-expanded"]["series"][place]["quantiles"]
        assert quantiles[::3] == [expanded[0], (expanded[23] + expanded[24]) / 2, expanded[-1]]
        assert figures["cactus"]["series"][place]["y"] == pytest.approx(
            sorted(row["time_ns"] for row in rows)
        )
    scatter = figures["scatter-expanded"]
    assert scatter["points"] == [
        [a["expanded"], b["expanded"]] for a, b in zip(by_variant[0], by_variant[scatter["up"]])
    ]
    [panel] = figures["heatmap-expanded"]["panels"]
    for cell in panel["cells"]:
        name = f"astar-{panel['columns'][cell['column']]}-{panel['rows'][cell['row']]}"
        assert cell["value"] == pytest.approx(
            sum(row["expanded"] for row in sweep if row["variant"] == name) / 48
        )
    points = figures["pareto"]["series"]
    for point in points:
        beaten = any(other["x"] < point["x"] and other["excess"] <= point["excess"] for other in points)
        assert point["on_front"] != beaten


def test_the_map_is_of_the_stored_search(starbench, sweep, numbers):
    (starbench.folder / "suite.yaml").unlink()
    searches = numbers("map", "--query", "3")["map"]["series"]
    assert [search["expanded"] for search in searches] == [row["expanded"] for row in sweep[15:20]]


def test_a_failing_variant_is_labelled_and_off_the_front(starbench, failing, numbers):
    assert [point["on_front"] for point in numbers("pareto")["pareto"]["series"]] == [True, False]
    assert b"careless (2 failed" in drawn(starbench, "pareto.svg")


def test_a_variant_keeps_its_colour_and_the_file_its_bytes(starbench, sweep):
    flags = ["plot", "out", "cactus", "--variant", "astar-octile-fifo", "--format", "svg"]
    starbench(*flags)
    first = drawn(starbench, "cactus.svg")
    assert GREEN.encode() in first and BLUE.encode() not in first
    starbench(*flags)
    assert drawn(starbench, "cactus.svg") == first


def test_queries_are_counted_in_whole_numbers(starbench, run):
    run({"instances": [{"grid": "..\n", "random": {"count": 1}}], "variants": [{"algorithm": "bfs"}]})
    starbench("plot", "out", "cactus", "--format", "svg")
    assert re.findall(rb"<!-- ([\d.]+) -->", drawn(starbench, "cactus.svg")) == [b"1"]


def test_an_outside_planner_is_left_out_of_the_map(failing, numbers):
    assert [search["variant"] for search in numbers("map")["map"]["series"]] == [0]


def test_forty_variants_fit(starbench, run):
    run(
        {
            "instances": [{"generate": {"kind": "cave", "width": 30, "height": 30}, "random": {"count": 8}}],
            "variants": [
                {
                    "algorithm": "astar",
                    "heuristic": ["zero", "octile", "euclidean", "chebyshev", "manhattan"],
                    "tie_break": ["high-g", "low-g", "fifo", "lifo"],
                    "weight": [1, 1.5],
                }
            ],
        }
    )
    # matplotlib warns when labels leave the axes no room.
    assert starbench("plot", "out", "length", "--format", "svg").stderr == ""
    assert drawn(starbench, "length-time.svg").count(b"<!-- astar-") == 40


def test_an_unfinished_run_says_so_on_the_figure(starbench, unfinished):
    assert unfinished in starbench("plot", "out", "cactus", "--format", "svg").stderr
    assert unfinished.encode() in drawn(starbench, "cactus.svg")


def test_says_why_there_is_no_figure(starbench, failing):
    assert "heuristic or tie-breaker" in starbench("plot", "out", "heatmap", status=2).stderr
    assert "two variants" in starbench("plot", "out", "scatter", "--variant", "astar", status=2).stderr
    assert "narrow no other" in starbench("plot", "out", "scatter", "--query", "0", status=2).stderr
    assert "no such query" in starbench("plot", "out", "map", "--query", "9", status=2).stderr
    assert (
        "install python3-matplotlib"
        in starbench("plot", "out", status=2, env={"STARBENCH_PYTHON": "false"}).stderr
    )
    assert not (starbench.folder / "out/figures").exists()


@pytest.mark.heavy
def test_names_stay_text(starbench, hostile):
    assert starbench("plot", "out", "--format", "pdf").stderr == ""
    assert starbench("plot", "out", "pareto", "--format", "pdf").stderr == ""
    for figure in ["cactus", "pareto", "speedup", "distribution-time"]:
        text = subprocess.check_output(
            ["pdftotext", "-raw", "-", "-"], input=drawn(starbench, f"{figure}.pdf")
        ).decode()
        for name in hostile:
            assert name.replace(" ", "") in "".join(text.split())


def test_a_missing_letter_is_one_message_and_wide_letters_wrap_sooner(starbench, run):
    name = "経路探索" * 7 + "\u0f40"
    run({"instances": [{"generate": {"kind": "cave", "width": 20}, "random": {"count": 5}}],
         "variants": [{"name": name, "algorithm": "astar"}, {"algorithm": "dijkstra"}]})
    [message] = starbench("plot", "out", "distribution", "--format", "svg").stderr.splitlines()
    assert "fonts lack" in message
    drawn = (starbench.folder / "out/figures/distribution-time.svg").read_text()
    assert name[:15] in drawn and name[:16] not in drawn
