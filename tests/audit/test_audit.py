import re

import pytest

OPEN = 'instances: [{grid: "...\\n...\\n...", queries: [{start: [0, 0], goal: [2, 2]}]}]\n'
INCONSISTENT = """
instances:
  - graph: {directed: true, edges: [[S, a, 1], [S, b, 3], [a, b, 1], [b, G, 4]], h: {a: 5}}
    queries: [{start: S, goal: G}]
"""
MAP = "type octile\nheight 2\nwidth 5\nmap\n...@.\n...@.\n"


def audit(starbench, text, status=0):
    return starbench("audit", starbench.write("s.yaml", text), status=status).stdout


def cells(printed, first):
    return next(re.split(r"  +", line) for line in printed.splitlines() if line.startswith(first))


def test_measures_each_heuristic_and_names_a_witness(starbench):
    printed = audit(starbench, OPEN + "variants: [{algorithm: astar, heuristic: [zero, octile, manhattan]}]")
    assert cells(printed, "zero")[2:6] == ["yes", "yes", "0.000", "0.0000"]
    assert cells(printed, "octile")[2:6] == ["yes", "yes", "1.000", "1.0000"]
    mean = (4 + 2 * 2 ** 0.5 + 2 * 3 / (1 + 2 ** 0.5)) / 8
    assert cells(printed, "manhattan")[2:6] == ["no", "no", f"{mean:.3f}", "1.4142"]
    assert "h at [0, 0] is 4 and the true distance is 2.8284271" in printed


@pytest.mark.parametrize("variant, flaw", [
    ("algorithm: astar, heuristic: manhattan, expect: optimal", "manhattan is not admissible"),
    ("algorithm: astar, heuristic: manhattan, expect: 1.4", "manhattan is not admissible"),
    ("algorithm: astar, weight: 2, expect: 1.5", "guarantee only 2x"),
    ("algorithm: greedy, expect: optimal", "guarantee only valid"),
    ("algorithm: bfs, expect: optimal", "guarantee only valid"),
])
def test_fails_a_promise_that_rests_on_something_false(starbench, variant, flaw):
    assert flaw in audit(starbench, f"{OPEN}variants: [{{{variant}}}]", status=1).splitlines()[-1]


def test_an_inconsistent_table_is_a_fault_only_without_reopening(starbench):
    printed = audit(starbench, INCONSISTENT + "variants: [{algorithm: astar, heuristic: table}]")
    assert cells(printed, "table")[2:4] == ["yes", "no"]
    assert "h falls from 5 at a to 0 at b, over a step that costs 1" in printed
    rash = "variants: [{algorithm: astar, heuristic: table, reopen: false, expect: optimal}]"
    assert "does not reopen" in audit(starbench, INCONSISTENT + rash, status=1)


@pytest.mark.parametrize("moves", ["4", "8", "8-cut-one", "8-cut-any"])
@pytest.mark.parametrize("costs", ["octile", "[10, 14]", "[1, 1]", "[2, 3]", "[1, 2]"])
def test_every_derived_guarantee_is_founded(starbench, moves, costs):
    assert "PASSED" in audit(starbench, f"""
moves: {moves}
costs: {costs}
instances: [{{generate: {{kind: random, width: 30, height: 20, seed: 1}}, random: {{count: 10, seed: 1}}}}]
variants:
  - {{algorithm: astar, heuristic: [zero, manhattan, euclidean, chebyshev, octile, landmarks],
     weight: [1, 1.5], tie_break: [high-g, scale-h]}}
""")


@pytest.mark.parametrize("row, finding, status", [
    ("5 2 0 0 2 1 2.41421", "PASSED", 0),
    ("5 2 0 0 4 0 0", "m.scen:3: [0, 0] to [4, 0] has no path", 0),
    ("5 2 0 0 2 1 2.40000", "m.scen:3: [0, 0] to [2, 1] is published as 2.4, but the optimum is 2.41421", 1),
    ("5 2 0 0 4 0 4.00000", "m.scen:3: [0, 0] to [4, 0] is published as 4, but there is no path", 1),
    ("5 2 0 0 3 0 3.00000", "m.scen:3: [0, 0] to [3, 0] has an end on a blocked cell", 1),
    ("5 2 0 0 1 1 1.41421", "m.scen:3: [0, 0] to [1, 1] repeats line 2", 1),
    ("10 4 0 0 1 1 1.41421", "10x4", 1),
])
def test_finds_each_fault_of_a_file(starbench, row, finding, status):
    starbench.write("m.map", MAP)
    starbench.write("m.scen", f"version 1\n0 m.map 5 2 0 0 1 1 1.41421\n0 m.map {row}\n")
    assert finding in audit(starbench, "instances: [{scen: m.scen}]\nvariants: [{algorithm: bfs}]", status)
