"""Every command shows a failure's cause on the same grounds as the run's summary."""
import json

import pytest

FIELD = {"generate": {"kind": "random", "width": 24, "height": 24, "density": 0.1, "seed": 1},
         "random": {"count": 60}}


@pytest.fixture
def shown(starbench, write_suite):
    """Runs a variant. Gives the cause of its worst row that has one, and the outputs that show that cause."""
    def outputs_with_cause(variant):
        suite = write_suite(variant, instances=[FIELD])
        summary = starbench("run", suite, "-o", "out", status=1).stdout
        row = max((row for row in starbench.rows("out") if "cause" in row),
                  key=lambda row: (row["cost"] or 0) / row["optimal_cost"])
        solve = ["solve", suite, "--query", row["query"]]
        assert json.loads(starbench(*solve, "--json", status=1).stdout)["cause"] == row["cause"]
        starbench("report", "out", env={"STARBENCH_PYTHON": "false"})
        outputs = {"run": summary,
                   "report": (starbench.folder / "out/report.html").read_text(),
                   "compare": starbench("compare", "out", "out", status=1).stdout,
                   "solve": starbench(*solve, "--html", "replay.html", status=1).stdout,
                   "replay": (starbench.folder / "replay.html").read_text()}
        return row["cause"], {name for name, text in outputs.items() if row["cause"] in text}
    return outputs_with_cause


def test_a_cause_that_fits_a_few_longer_paths_by_luck_is_shown_nowhere(shown):
    cause, outputs = shown({"algorithm": "astar", "weight": 2, "expect": "optimal"})
    assert cause.startswith("the path is optimal") and outputs == set()


def test_a_cause_that_fits_every_longer_path_is_shown_where_all_are_seen(shown, planner):
    assert shown(planner("faulty_planner.py", "four-moves")) == (
        "the path is optimal for 4 moves", {"run", "report", "compare"})


def test_one_illegal_path_is_grounds_enough(shown, planner):
    assert shown(planner("faulty_planner.py", "reversed")) == (
        "the path runs from the goal to the start", {"run", "report", "compare", "solve", "replay"})
