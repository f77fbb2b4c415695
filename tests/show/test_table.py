import json
import re
import subprocess

import pytest


def cells(markdown):
    return [
        [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in markdown.splitlines()
        if line.startswith("|")
    ]


def test_default_table(starbench, run):
    run(
        {
            "moves": 4,
            "instances": [{"grid": ".....\n" * 5, "queries": [{"start": [0, 0], "goal": [4, 4]}]}],
            "variants": [{"algorithm": ["dijkstra", "astar"], "weight": 2, "open_list": "heap"}],
        }
    )
    headings, _, dijkstra, astar = cells(starbench("table", "out").stdout)
    assert headings[:5] == ["Variant", "Guarantee", "Optimal", "Worst ratio", "Expanded"]
    assert headings[-3].startswith("Time (") and headings[-2:] == ["Speed-up", "95% CI"]
    assert (dijkstra[1:5], dijkstra[-2]) == (["optimal", "100.0%", "1.0000", "24.0"], "1.00×")
    assert astar[1:5] == ["2x", "100.0%", "1.0000", "8.0"]


@pytest.mark.parametrize(
    "by, keys, count",
    [
        ("variant", ["variant"], 5),
        ("group", ["group", "variant"], 10),
        ("map", ["group", "map", "variant"], 20),
    ],
)
def test_each_line_sums_up_its_rows(sweep, read_csv, by, keys, count):
    lines = read_csv("--by", by)
    assert len(lines) == count
    for line in lines:
        rows = [row for row in sweep if all(row[key] == line[key] for key in keys)]
        assert int(line["queries"]) == len(rows)
        assert float(line["mean_expanded"]) == pytest.approx(sum(row["expanded"] for row in rows) / len(rows))
        assert float(line["mean_time_ns"]) == pytest.approx(sum(row["time_ns"] for row in rows) / len(rows))
        assert float(line["optimal_share"]) == sum(row["status"] == "optimal" for row in rows) / len(rows)
        assert float(line["worst_cost_ratio"]) == max(
            row["cost"] / row["optimal_cost"] for row in rows if row["cost"]
        )


def test_the_speed_up_is_the_summarys(starbench, sweep, read_csv):
    summary = json.loads((starbench.folder / "out/summary.json").read_text())
    assert [float(line["speed_up"]) for line in read_csv()] == pytest.approx(
        [v["speed_up"] for v in summary["variants"]]
    )


def test_a_share_is_rounded_as_in_the_summary(starbench):
    queries = [{"start": [0, 0], "goal": goal} for goal in ([0, 0], [0, 1], [2, 0])]
    swamp = {"grid": ".S.\n...\n", "terrain": {"S": 9}, "queries": queries}
    suite = {"moves": 4, "instances": [swamp], "variants": [{"algorithm": "bfs"}]}
    assert "66.6%" in starbench("run", starbench.write("s.yaml", json.dumps(suite)), "-o", "out").stdout
    assert "66.6%" in starbench("table", "out").stdout


def test_all_rows_as_csv(failing, read_csv):
    lines = read_csv("--by", "query")
    assert len(lines) == len(failing)
    for line, row in zip(lines, failing):
        assert [int(line[key]) for key in ("start_x", "start_y", "goal_x", "goal_y")] == row["start"] + row[
            "goal"
        ]
        assert [line[key] for key in ("variant", "status", "reason")] == [
            row["variant"],
            row["status"],
            row.get("reason", ""),
        ]
        for key in ("ok", "cost", "optimal_cost", "expanded", "generated", "time_ns"):
            assert json.loads(line[key] or "null") == row.get(key)


def test_choosing_variants_group_baseline_and_columns(sweep, read_csv):
    lines = read_csv(
        "--variant",
        "astar-octile-fifo,dijkstra",
        "--baseline",
        "dijkstra",
        "--group",
        "cave",
        "--columns",
        "queries,speed-up",
    )
    assert [line["variant"] for line in lines] == ["astar-octile-fifo", "dijkstra"]
    assert lines[1] == {"variant": "dijkstra", "queries": "24", "speed_up": "1"}


@pytest.mark.parametrize(
    "flags, message",
    [
        (["--baseline", "dijkstr"], "did you mean 'dijkstra'"),
        (["--group", "caves"], "did you mean 'cave'"),
        (["--columns", "time,sped-up"], "did you mean 'speed-up'"),
        (["--variant", ""], "there is no variant"),
        (["--by", "query", "--format", "latex"], "leave out --format"),
    ],
)
def test_mistakes(starbench, sweep, flags, message):
    assert message in starbench("table", "out", *flags, status=2).stderr


def test_every_format_says_that_a_run_is_unfinished(starbench, unfinished):
    assert unfinished in starbench("table", "out").stdout
    assert f"\\emph{{{unfinished}.}}" in starbench("table", "out", "--format", "latex").stdout
    assert unfinished in starbench("table", "out", "--format", "csv").stderr
    assert unfinished in starbench("table", "out", "--by", "query").stderr


def test_names_stay_text_in_csv_and_markdown(starbench, hostile, read_csv):
    expected = ["'=1+1"] + hostile[1:]
    assert [line["variant"] for line in read_csv()] == expected
    assert [line["variant"] for line in read_csv("--by", "query")][: len(hostile)] == expected
    assert read_csv("--by", "group")[-1]["group"] == "'=1+1"
    assert [line["variant"] for line in read_csv("--variant", f"{hostile[3]},{hostile[1]}")] == [
        hostile[3],
        hostile[1],
    ]
    names = [line[0] for line in cells(starbench("table", "out").stdout)[2:]]
    assert [re.sub(r"\\(.)", r"\1", name) for name in names] == hostile
    assert not re.search(r"[<>$&|\[_]", re.sub(r"\\.", "", "".join(names)))


def typeset(starbench, preamble, *flags):
    starbench.write("table.tex", starbench("table", "out", "--format", "latex", *flags).stdout)
    starbench.write(
        "paper.tex",
        "\\documentclass{article}\\usepackage[landscape,margin=1cm]{geometry}\n"
        f"{preamble}\\begin{{document}}\\input{{table}}\\end{{document}}\n",
    )
    for command in (["pdflatex", "-halt-on-error", "paper.tex"], ["pdftotext", "-layout", "paper.pdf", "-"]):
        done = subprocess.run(
            command, cwd=starbench.folder, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.mark.heavy
def test_latex_compiles_and_names_stay_text(starbench, hostile):
    # TeX's default font draws an underscore as a rule, and a caret and a tilde as accents.
    text = typeset(starbench, "\\usepackage{booktabs}", "--by", "group").translate(
        str.maketrans("ˆ˜", "^~", " ")
    )
    for name in hostile:
        assert name.replace("_", "").replace(" ", "") in text


@pytest.mark.heavy
def test_a_long_latex_table_breaks_across_pages(starbench, run):
    run(
        {
            "instances": [
                {"group": f"g{i}", "grid": "..\n", "queries": [{"start": [0, 0], "goal": [1, 0]}]}
                for i in range(30)
            ],
            "variants": [{"algorithm": ["bfs", "astar"]}],
        }
    )
    text = typeset(starbench, "\\usepackage{booktabs,longtable}", "--by", "map")
    assert text.count("Guarantee") > 1 and "g29" in text
