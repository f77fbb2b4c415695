"""A cause is given only when it is proved, and then by every command. So are the suite lines to paste."""
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parent.parent / "cases"))
from fault_matrix import PLANNERS, WORDS, Case, causes_in  # noqa: E402

FIELD = {"generate": {"kind": "random", "width": 24, "height": 24, "density": 0.1, "seed": 1},
         "random": {"count": 60}}
SWAMP = {"grid": [".m..m.", "..m...", "m...m.", ".mm..."], "terrain": {"m": 4}, "random": {"count": 100}}
ENTERED_CELL = {"grid": ["..", "m."], "terrain": {"m": 5}, "queries": [{"start": [0, 1], "goal": [1, 0]}]}
ACROSS_THE_EDGE = {"grid": [".....", "....."], "moves": 4, "queries": [{"start": [4, 0], "goal": [0, 1]}]}
RULES = "it follows other rules, and is right with "
RULES_IN_PART = "it follows other rules, with "


def buggy(bug):
    return {"name": bug, "command": [sys.executable, "-S", str(PLANNERS["heap"]), bug]}


def lines_to_paste(output):
    return re.findall(r"^(?:moves|costs|step_cost): .*\n", output, re.M)


@pytest.fixture
def shown(starbench, write_suite):
    """Runs a variant. Gives its first failing row's cause, which every command must show, and no other."""
    def cause_everywhere(variant, instance):
        suite = write_suite(variant, instances=[instance])
        summary = starbench("run", suite, "-o", "out", status=1).stdout
        row = next(row for row in starbench.rows("out") if not row["ok"])
        cause = row.get("cause")
        solve = ["solve", suite, "--query", row["query"]]
        assert json.loads(starbench(*solve, "--json", status=1).stdout).get("cause") == cause
        starbench("report", "out", env={"STARBENCH_PYTHON": "false"})
        outputs = [summary, (starbench.folder / "out/report.html").read_text(),
                   starbench("compare", "out", "out", status=1).stdout,
                   starbench(*solve, "--html", "replay.html", status=1).stdout,
                   (starbench.folder / "replay.html").read_text()]
        for text in outputs:
            assert cause.split("'")[0] in text if cause else "ikely cause" not in text
        return cause
    return cause_everywhere


def test_an_overestimate_is_measured_and_stored_with_its_evidence_and_fix(starbench, shown):
    text = "its heuristic overestimates by a constant factor, of about 2 or more"
    assert shown({"algorithm": "astar", "weight": 2, "expect": "optimal"}, FIELD) == text
    [cause] = next(row for row in starbench.rows("out") if not row["ok"])["causes"]
    assert (cause["name"], cause["text"]) == ("inflated", text)
    assert re.search(r"matched the cost of \d+ of its \d+ wrong answers", cause["evidence"])
    assert "Remove the factor" in cause["fix"]


def test_one_failure_is_enough_to_find_the_cause(shown):
    assert shown(buggy("enter"), ENTERED_CELL) == RULES + "step_cost: enter"


def test_a_step_that_wraps_is_named(shown):
    assert shown(buggy("wraps"), ACROSS_THE_EDGE) == "a step wraps round the map's edge"


@pytest.mark.parametrize("instance", [
    ACROSS_THE_EDGE,
    {"grid": ["....", "@...", "....", "...."], "queries": [{"start": [0, 0], "goal": [0, 3]}]}])
def test_a_beeline_has_no_cause_though_its_path_fits_one(shown, planner, instance):
    assert shown(planner("faulty_planner.py", "beeline"), instance) is None


def test_a_planner_that_fails_by_chance_has_no_cause(run, planner):
    rows = run(planner("faulty_planner.py", "flaky"), FIELD, status=1)
    assert not any("cause" in row for row in rows)


def test_each_search_bug_gets_its_own_cause_in_a_run(starbench, write_suite):
    bugs = ["stale-key", "no-update", "manhattan", "flipped", "bounds", "node-cap"]
    field = {"generate": {"kind": "random", "width": 60, "height": 40, "density": 0.25},
             "random": {"count": 60}}
    starbench("run", write_suite(*map(buggy, bugs), instances=[field]), "-o", "out", status=1)
    for bug in bugs:
        failures = [row for row in starbench.rows("out") if row["variant"] == bug and not row["ok"]]
        assert failures and all(re.search(WORDS[bug], row["cause"]) for row in failures), bug


def fuzzed(starbench, case):
    suite = starbench.write("suite.yaml", json.dumps(case.suite()))
    return starbench("fuzz", suite, "--cases", 20000, status=1).stdout


# benchmarks/causes.py runs the whole matrix.
@pytest.mark.parametrize("case", [
    Case("heap", "diagonal-1.4", "8"), Case("heap", "inflated", "8"), Case("list", "first-meeting", "8"),
    Case("list", "early-goal", "swamp"), Case("list", "wraps", "8"), Case("list", "cheap-terrain", "roads"),
    Case("list", "stale-key", "swamp"), Case("dijkstra", "parallel", "graph"),
    Case("queue", "integers", "swamp"), Case("list", "manhattan+no-update", "8"),
    Case("dijkstra", "directions+weights", "graph")], ids=str)
def test_fuzz_names_each_mistake_and_no_other(starbench, case):
    output = fuzzed(starbench, case)
    assert (case.unnamed(output), case.wrong_causes(output)) == ([], [])


@pytest.mark.parametrize("fault", ["detours", "turn-cost", "short-paths", "last-column"])
def test_a_mistake_that_is_on_no_list_gets_no_cause(starbench, fault):
    assert causes_in(fuzzed(starbench, Case("queue", fault, "8"))) == []


def test_two_explanations_that_no_probe_tells_apart_are_both_given(starbench):
    [cause] = causes_in(fuzzed(starbench, Case("list", "integers", "8")))
    assert cause.startswith("either ") and "a diagonal costs 1" in cause and "cut to integers" in cause


def command_in(output, word):
    return shlex.split(next(line for line in output.splitlines() if " solve " in line and word in line))[1:]


OPEN = {"grid": ["...", "..."], "queries": [{"start": [0, 0], "goal": [2, 0]}]}


@pytest.mark.parametrize("fault, instances, after", [
    ("stale-closed-set", [FIELD], r"\d+|near"),
    ("cache-outlives-map", [OPEN, {**OPEN, "grid": [".@.", "..."]}], "0:0")])
def test_the_command_for_a_failure_that_needs_earlier_queries_reproduces_it(
        starbench, write_suite, planner, fault, instances, after):
    suite = write_suite(planner("faulty_planner.py", fault), instances=instances)
    command = command_in(starbench("run", suite, "-j", 1, status=1).stdout, "--after")
    assert re.fullmatch(after, command[command.index("--after") + 1])
    assert "only after an earlier query" in starbench(*command, status=1).stdout
    command[command.index("--after") + 1] = "7:0"
    assert "no such instance" in starbench(*command, status=2).stderr


def test_a_planner_too_slow_to_probe_gets_the_command_that_will(starbench, write_suite):
    variant = buggy("enter")
    # It dozes on the first generated map, for longer than a run will wait.
    doze = """while read -r line; do
                case $line in *'"width":2,'* | *query*) ;; *) [ -e awake ] || sleep 9;; esac; echo "$line"
              done | "$@" """
    variant["command"] = ["sh", "-c", doze, "sh", *variant["command"]]
    output = starbench("run", write_suite(variant, instances=[ENTERED_CELL]), status=1).stdout
    assert causes_in(output) == []
    starbench.write("awake", "")
    assert "step_cost: enter" in causes_in(starbench(*command_in(output, "--diagnose"), status=1).stdout)[0]


@pytest.mark.parametrize("fault, instances, lines", [
    ("enter", [ENTERED_CELL], ["step_cost: enter"]),
    ("four-moves", [FIELD], ["moves: 4"]),
    ("unit-diagonals", [FIELD], ["costs: [1, 1]"]),
    ("like-a-game", [FIELD, SWAMP], ["moves: 8-cut-any", "step_cost: enter"])])
def test_pasting_the_lines_makes_the_suite_pass(starbench, planner, fault, instances, lines):
    variant = planner("faulty_planner.py", fault)
    text = f"instances: {json.dumps(instances)}\nvariants: [{json.dumps(variant)}]\n"
    suite = starbench.write("suite.yaml", text)
    pasted = lines_to_paste(starbench("run", suite, "-o", "out", status=1).stdout)
    assert pasted == [line + "\n" for line in lines]
    row = next(row for row in starbench.rows("out") if not row["ok"])
    solved = starbench("solve", suite, "--map", row["map"], "--query", row["query"], status=1).stdout
    assert lines_to_paste(solved) == pasted
    assert lines_to_paste(starbench("fuzz", suite, "--cases", 5000, status=1).stdout) == pasted

    starbench.write("suite.yaml", "".join(pasted) + text)
    assert "rules" not in starbench("run", suite).stdout
    starbench("fuzz", suite, "--cases", 1000)


@pytest.mark.parametrize("fault, instances, cause", [
    ("one-rule-looser", [FIELD], RULES + "moves: 8-cut-one"),
    ("four-moves-near", [FIELD, {"grid": ["." * 40], "queries": [{"start": [0, 0], "goal": [39, 0]}]}],
     RULES_IN_PART + "moves: 4")])
def test_no_lines_are_given_that_would_not_do(starbench, write_suite, planner, fault, instances, cause):
    suite = write_suite(planner("faulty_planner.py", fault), instances=instances)
    output = starbench("run", suite, status=1).stdout
    assert cause in output and lines_to_paste(output) == []


@pytest.mark.parametrize("faults, name", [
    ("four-moves+loses", "other-rules"), ("four-moves+garbles", "other-rules"),
    ("manhattan-with-diagonals+loses", "manhattan"), ("none+loses", None), ("none+garbles", None)])
def test_a_second_mistake_that_loses_paths_neither_hides_the_first_nor_is_blamed_on_it(
        run, planner, faults, name):
    rows = run(planner("faulty_planner.py", faults), FIELD, status=1)
    longer = [row for row in rows if row["status"] == "suboptimal"]
    lost = [row for row in rows if row["status"] in ("missed-path", "invalid-path")]
    assert lost and not any("causes" in row for row in lost)
    assert bool(longer) == bool(name)
    for row in longer:
        [cause] = row["causes"]
        assert cause["name"] == name and RULES not in cause["text"] and "leaves out" in cause["evidence"]


def test_a_planner_that_passes_is_given_no_other_map(starbench, run, planner):
    variant = planner("faulty_planner.py", "none")
    variant["command"] = ["sh", "-c", 'tee -a messages | "$@"', "sh", *variant["command"]]
    run(variant, FIELD, status=0)
    assert set(re.findall(r'"width":(\d+)', (starbench.folder / "messages").read_text())) == {"24"}
