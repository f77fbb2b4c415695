import json
import os
import pty
import shlex
import subprocess
import sys

import pytest

WALLED = ["...@....", "...@....", ".@.@....", ".@.@.@..", ".@...@..", ".@...@..", "@@@@@@..", "........"]
GRAPH = """
instances:
  - graph: {directed: true, edges: [[S, d, 3], [S, e, 9], [S, p, 1], [p, q, 15], [d, b, 1], [d, c, 8],
                                    [d, e, 2]]}
    queries: [{start: S, goal: q}]
variants: [{algorithm: dijkstra}]
"""
TWO_MAPS = """
instances:
  - {map: a.map, queries: [{start: [0, 0], goal: [2, 0]}, {start: [0, 5], goal: [1, 7]}]}
  - {map: b.map, queries: [{start: [0, 0], goal: [1, 0]}]}
variants:
  - algorithm: [dijkstra, astar]
  - {name: "greedy, hopeful", algorithm: greedy}
"""


def map_text(rows):
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows) + "\n"


def rows_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def maps(starbench):
    starbench.write("a.map", map_text(WALLED))
    starbench.write("b.map", map_text(["..@."]))
    starbench.write("two.yaml", TWO_MAPS)


def test_draws_walls_path_and_search(starbench):
    starbench.write("m.map", map_text([".....", ".@@@@", "....."]))
    done = starbench("solve", "m.map", "--start", "1,0", "--goal", "1,2", "--moves", 4,
                     "--tie-break", "low-g")
    assert "* S - o .\n* ########\n* G . . .\n" in done.stdout
    assert "The optimal cost is 4." in done.stdout
    assert "\x1b" not in done.stdout


def test_json_gives_each_variant_its_row_and_path(starbench, maps):
    rows = rows_of(starbench("solve", "a.map", "--start", "0,5", "--goal", "1,7", "--moves", "8-cut-any",
                             "--costs", "10,14", "--algorithm", "dijkstra,astar", "--json"))
    assert [(row["variant"], row["cost"], row["status"]) for row in rows] == [
        ("dijkstra", 208, "optimal"), ("astar", 208, "optimal")]
    for row in rows:
        assert (row["path"][0], row["path"][-1], len(row["path"])) == ([0, 5], [1, 7], row["steps"] + 1)


def test_an_unreachable_goal_is_an_answer_and_a_blocked_one_an_error(starbench, maps):
    assert "There is no path" in starbench("solve", "b.map", "--start", "0,0", "--goal", "3,0").stdout
    assert "blocked" in starbench("solve", "b.map", "--start", "0,0", "--goal", "2,0", status=2).stderr


def test_lists_the_order_of_expansion_on_a_graph(starbench):
    printed = starbench("solve", starbench.write("g.yaml", GRAPH)).stdout
    assert "S (g=0), p (g=1), d (g=3), b (g=4), e (g=5), c (g=11)\n" in printed
    assert "S > p > q\n" in printed


def test_each_half_of_a_two_sided_search_has_its_own_costs(starbench):
    suite = starbench.write("g.yaml", """
instances:
  - graph: {edges: [[S, a, 1], [a, b, 2], [b, c, 2], [c, G, 1], [S, x, 3], [G, x, 4]]}
    queries: [{start: S, goal: G}]
variants: [{algorithm: bidirectional-dijkstra}]
""")
    assert ("S (g=0), G (backward, g=0), a (g=1), b (g=3), x (g=3), c (g=5)\n"
            in starbench("solve", suite).stdout)


def test_gives_the_row_that_a_run_gave(starbench, maps):
    starbench("run", "two.yaml", "-o", "out", "--paths")
    for row in starbench.rows("out"):
        [again] = rows_of(starbench("solve", "two.yaml", "--map", row["map"], "--query", row["query"],
                                    "--variant", row["variant"], "--json"))
        assert {**again, "time_ns": 0} == {**row, "time_ns": 0}


@pytest.mark.parametrize("ends_and_length", ["0 0 1 0 5.00000", "0 0 2 0 2.00000"], ids=["wrong", "blocked"])
def test_gives_the_row_that_a_run_gave_for_a_fault_of_the_file(starbench, maps, ends_and_length):
    starbench.write("b.scen", f"version 1\n0 b.map 4 1 {ends_and_length}\n")
    starbench("run", "b.scen", "-o", "out", "--paths")
    [row], [again] = starbench.rows("out"), rows_of(starbench("solve", "b.scen", "--json"))
    assert {**again, "time_ns": 0} == {**row, "time_ns": 0}


def test_a_list_of_variants_may_repeat_one_or_hold_a_name_with_a_comma(starbench, maps):
    done = starbench("solve", "two.yaml", "--map", "b", "--variant", "astar,greedy, hopeful,astar", "--json")
    assert [row["variant"] for row in rows_of(done)] == ["astar", "greedy, hopeful"]


def test_a_remark_follows_the_drawing_in_a_shared_log(starbench, maps):
    log = subprocess.check_output([starbench.path, "solve", "two.yaml", "--map", "b", "--html", "r.html"],
                                  cwd=starbench.folder, env=starbench.env, stderr=subprocess.STDOUT)
    assert log.endswith(b"\nWrote r.html\n")


@pytest.mark.parametrize("arguments, message", [
    ("two.yaml", "--map: a, b"),
    ("two.yaml --map a", "choose a query with --query"),
    ("two.yaml --map a --query 2", "numbered from 0 to 1"),
    ("two.yaml --map aa --query 0", "did you mean 'a'"),
    ("two.yaml --map b --variant astar,djikstra", "did you mean 'dijkstra'"),
    ("two.yaml --map b --start 0,0", "its own queries"),
    ("two.yaml --map b --algorithm bfs", "--algorithm"),
    ("two.yaml --map b --posthoc x.trace.json", "one variant"),
    ("a.map --start 0,0", "--goal"),
    ("a.map --start 0,0 --goal 1,0 --html a.map", "one of the inputs"),
])
def test_says_what_to_choose(starbench, maps, arguments, message):
    assert message in starbench("solve", *shlex.split(arguments), status=2).stderr


def test_draws_an_outside_planner_s_illegal_path_beside_an_optimal_one(starbench):
    starbench.write("ghost.py", """import json, sys
for line in sys.stdin:
    m = json.loads(line)
    print(json.dumps({"path": [m["start"], m["goal"]]} if "start" in m else {"ready": True}), flush=True)
""")
    suite = starbench.write("s.yaml", f"""
instances: [{{grid: "..@.\\n....", queries: [{{start: [0, 0], goal: [3, 0]}}]}}]
variants: [{{name: ghost, command: [{sys.executable}, ghost.py]}}]
""")
    printed = starbench("solve", suite, status=1).stdout
    assert "S * X G" in printed and "an optimal path" in printed and "FAILED ghost" in printed


def test_a_large_map_is_cropped_or_reduced_to_fit(starbench):
    starbench.write("m.map", map_text(["." * 700] * 500))
    near = starbench("solve", "m.map", "--start", "300,300", "--goal", "305,300").stdout
    assert "S * * * * G" in near and "of the 700x500 map" in near
    far = starbench("solve", "m.map", "--start", "0,0", "--goal", "699,499", "--weight", "1,2").stdout
    assert "Each mark stands for" in far
    assert max(map(len, far.splitlines())) <= 120 and len(far.splitlines()) < 80


@pytest.mark.parametrize("no_colour, coloured", [("", True), ("1", False)])
def test_uses_colour_on_a_terminal(starbench, maps, no_colour, coloured):
    ours, theirs = pty.openpty()
    subprocess.run([starbench.path, "solve", "b.map", "--start", "0,0", "--goal", "1,0"], stdout=theirs,
                   cwd=starbench.folder, env={**starbench.env, "TERM": "xterm", "NO_COLOR": no_colour},
                   check=True)
    shown = os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[" in shown) == coloured
