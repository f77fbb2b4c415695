"""`python: FILE:FUNCTION` in a suite, with nothing installed."""
import json
import sys
import textwrap

import pytest

ROW = {"grid": ["...."], "queries": [{"start": [0, 0], "goal": [3, 0]}]}
WALK = "[(x, 0) for x in range(start[0], goal[0] + 1)]"


@pytest.fixture
def suite(starbench):
    def write(source, *instances, **keys):
        starbench.write("mine.py", textwrap.dedent(source))
        variant = {"python": "mine.py:find_path", "interpreter": sys.executable, **keys}
        text = json.dumps({"instances": instances or [ROW], "variants": [variant]})
        return starbench.write("suite.yaml", text)
    return write


@pytest.fixture
def run(starbench, suite):
    def rows(*arguments, status=0, **keys):
        starbench("run", suite(*arguments, **keys), "-o", "out", "--overwrite", "-j", 1, status=status)
        return starbench.rows("out")
    return rows


def to_each(*goals):
    return {"grid": ["." * 20], "episode": True,
            "queries": [{"start": [0, 0], "goal": [x, 0]} for x in goals]}


def test_every_usual_form_of_a_path_serves(run):
    rows = run(f"""
        import collections, numpy
        FORMS = [list, tuple, iter, collections.deque, numpy.array, lambda path: numpy.array(path, float),
                 lambda path: [list(cell) for cell in path], lambda path: list(numpy.array(path, "uint8")),
                 lambda path: [tuple(cell) for cell in numpy.array(path)], lambda path: reversed(path[::-1])]
        def find_path(grid, start, goal):
            assert type(start) is tuple
            return FORMS[goal[0] - 1]({WALK})
        """, to_each(*range(1, 11)))
    assert [(row["variant"], row["status"], row["cost"]) for row in rows] == [
        ("mine", "optimal", cost) for cost in range(1, 11)]


@pytest.mark.parametrize("nothing", ["None", "[]", "False", "None, {'expanded': 1}"])
def test_ways_to_say_that_there_is_no_path(run, nothing):
    [row] = run(f"def find_path(grid, start, goal): return {nothing}", {**ROW, "grid": [".@.."]})
    assert row["ok"] and row["cost"] is None


def test_the_standard_streams_are_the_functions_own(run):
    rows = run(f"""
        import ctypes, os, subprocess, sys
        print("loading")
        def find_path(grid, start, goal):
            print('{{"path": null}}' * 20000)
            print("old", file=sys.__stdout__, flush=True)
            os.write(1, b"raw\\n")
            ctypes.CDLL(None).puts(b"from C"), ctypes.CDLL(None).fflush(None)
            subprocess.run("echo child; cat", shell=True)
            assert sys.stdin.read() == ""
            return {WALK}
        """, to_each(1, 2, 3))
    assert [row["status"] for row in rows] == ["optimal"] * 3


def test_a_failure_costs_one_query_and_says_where(run):
    rows = run(f"""
        import ctypes, sys
        def look(grid):
            return grid[5]
        def find_path(grid, start, goal):
            if goal[0] == 1: look(grid)
            if goal[0] == 2: sys.exit(4)
            if goal[0] == 3: ctypes.string_at(0)
            while goal[0] == 4: pass
            if goal[0] == 5: return {WALK}, 5.0
            if goal[0] == 6: return [object()]
            return {WALK}
        """, to_each(*range(1, 8)), timeout=1, status=1)
    assert [row["status"] for row in rows] == ["crash"] * 3 + ["timeout", "crash", "crash", "optimal"]
    assert rows[0]["reason"] == (
        "IndexError: list index out of range | Traceback (most recent call last): | "
        'File "mine.py", line 6, in find_path: if goal[0] == 1: look(grid) | '
        'File "mine.py", line 4, in look: return grid[5]')
    assert "SystemExit: 4" in rows[1]["reason"] and "line 8 in find_path" in rows[2]["reason"]
    assert "a dict of counters" in rows[4]["reason"] and "a place is (x, y)" in rows[5]["reason"]


def test_it_sees_the_multipliers_and_the_rules_afresh_for_each_query(run):
    rows = run("""
        def find_path(grid, start, goal):
            assert grid == [[0.5, 3, 0], [1, 1, 1]]
            assert (grid.width, grid.height, grid.lightest) == (3, 2, 0.5)
            assert (grid.moves, grid.step_cost, grid.straight, grid.diagonal) == ("4", "enter", 10, 14)
            grid[0][0] = "visited"
            return [start, goal]
        """, {"weights": [[0.5, 3, 0], [1, 1, 1]], "moves": 4, "step_cost": "enter", "costs": [10, 14],
              "queries": [{"start": [0, 0], "goal": [0, 1]}] * 15})
    assert {row["status"] for row in rows} == {"optimal"}


def test_params_are_keywords_and_counters_are_reported(run):
    rows = run(f"""
        import numpy
        def find_path(grid, start, goal, w, tie_rule):
            return {WALK}, {{"expanded": numpy.int32(7), "w2": 2 * w, tie_rule: 1, "odd": float("nan")}}
        """, params={"w": [1, 1.5], "tie-rule": "low"})
    assert [(row["variant"], row["expanded"], row["generated"], row["metrics"]) for row in rows] == [
        ("mine-w1-tie-rule=low", 7, None, {"w2": 2, "low": 1}),
        ("mine-w1.5-tie-rule=low", 7, None, {"w2": 3, "low": 1})]


@pytest.mark.parametrize("source", [
    f"""
    class Mine:
        def __init__(self, grid): time.sleep(0.3)
        def find_path(self, start, goal): return time.sleep(0.01) or {WALK}
    """, f"""
    def Mine(grid):
        time.sleep(0.3)
        return lambda start, goal: time.sleep(0.01) or {WALK}
    """])
def test_preprocessing_is_timed_apart_from_the_search(starbench, run, source):
    [row] = run("import time" + textwrap.dedent(source), python="mine.py:Mine")
    assert row["variant"] == "Mine" and not row.get("round_trip")
    assert 10e6 <= row["time_ns"] < row["round_trip_ns"] < 300e6
    table = starbench("table", "out", "--format", "csv", "--columns", "preprocessing").stdout.split()
    assert float(table[1].split(",")[1]) >= 300e6


def test_a_graph_has_its_arcs_and_names(run):
    [row] = run("""
        def find_path(graph, start, goal):
            assert graph == [[(1, 4)], [(2, 0.5)], []] and graph.names == ["a", "b", "c"]
            return start, 1, goal
        """, {"graph": {"directed": True, "edges": [["a", "b", 4], ["b", "c", 0.5]]},
              "queries": [{"start": "a", "goal": "c"}]})
    assert (row["status"], row["cost"]) == ("optimal", 4.5)


def test_a_file_imports_its_neighbours_and_a_module_its_package(starbench, run):
    starbench.write("json.py", "raise SystemExit('the wrong json')")
    starbench.write("lib/steps.py", f"def walk(start, goal): return {WALK}")
    starbench.write("lib/a.py", "import steps\ndef go(grid, *ends): return steps.walk(*ends)\n"
                    "if __name__ == '__main__': raise SystemExit('a demo')")
    starbench.write("lib/b.py", "from . import steps\ndef go(grid, *ends): return steps.walk(*ends)")
    for function in ("lib/a.py:go", "lib.b:go"):
        assert [(row["variant"], row["status"]) for row in run("", python=function)] == [("go", "optimal")]
    assert not list(starbench.folder.glob("**/__pycache__"))


@pytest.mark.parametrize("source, keys, message", [
    ("", {"python": "mine.py"}, "such as mine.py:find_path"),
    ("", {"python": "other.py:find_path"}, "there is no file"),
    ("def astar(grid, start, goal): pass", {}, "mine.py has no find_path; it defines astar"),
    ("def find_path(:", {}, "SyntaxError"),
    ("import no_such_thing", {}, "`interpreter` picks another"),
    ("def find_path(start, goal): pass", {}, "find_path(start, goal) must take (grid, start, goal)"),
    ("def find_path(grid, start, goal): pass", {"params": {"w": 1}}, "must take (grid, start, goal, w=...)"),
    ("def find_path(grid): raise NotImplementedError('too wide')", {}, "declines a map: too wide"),
    ("", {"weight": 2}, "pass it in params"),
])
def test_a_mistake_stops_the_run_with_a_remedy(starbench, suite, source, keys, message):
    assert message in starbench("run", suite(source, **keys), status=2).stderr


def test_a_counterexample_runs_the_function_again_until_it_is_mended(starbench, suite):
    starbench("init", "python", "-o", "right")
    right = (starbench.folder / "right/planner.py").read_text()
    wrong = right.replace('"8": 2', '"8": 0')
    assert "corner" in starbench("fuzz", suite(wrong), "-o", "found", status=1).stdout
    starbench("run", "found/mine.yaml", status=1)
    starbench.write("mine.py", right)
    starbench("run", "found/mine.yaml")


def test_an_edited_function_does_not_resume_a_run(starbench, suite, run):
    run(f"def find_path(grid, start, goal): return {WALK}")
    edited = suite("def find_path(grid, start, goal): return None")
    assert "mine.py" in starbench("run", edited, "-o", "out", "--resume", status=2).stderr


def test_loading_the_file_is_no_preprocessing(starbench, run):
    """The clock only shows that a sleep of a second lies on one side of the measurement or the other."""
    def preprocessing_seconds(on_load, on_map):
        run(f"""
            import time
            time.sleep({on_load})
            def find_path(grid):
                time.sleep({on_map})
                return lambda start, goal: {WALK}
            """)
        [variant] = json.loads((starbench.folder / "out/summary.json").read_text())["variants"]
        return variant["preprocessing"]["time_ns"] / 1e9

    assert preprocessing_seconds(on_load=1, on_map=0) < 1 <= preprocessing_seconds(on_load=0, on_map=1)


def test_the_report_names_it_as_the_suite_does(starbench, run):
    run(f"def find_path(grid, start, goal): return {WALK}")
    starbench("report", "out")
    assert "<dd>python: mine.py:find_path</dd>" in (starbench.folder / "out/report.html").read_text()
