"""`fuzz` tries each kind of map that a suite has, and no other, and says which."""
import re

import pytest

GRAPH = {"graph": {"edges": [["a", "b", 1.5]]}}
WITH_TABLE = {"graph": {"edges": [["a", "b", 1]], "h": {"a": 1}}}
TERRAIN = {"grid": [".m"], "terrain": {"m": 3}}
HEXES = ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]


@pytest.fixture
def fuzz(starbench, write_suite):
    def output(*variants, instances, status, cases=3000):
        suite = write_suite(*variants, instances=instances)
        return starbench("fuzz", suite, "--cases", cases, "-o", "found", status=status).stdout
    return output


@pytest.mark.parametrize("fault, nodes, edges, cause", [
    ("drops-zeros", 2, 1, "it takes an arc of weight 0 for no arc"),
    ("last-parallel-arc", 3, 4, "of two parallel arcs it keeps the last, not the cheaper one"),
    ("ignores-directions", 2, 1, "it ignores the directions of arcs, and follows each both ways"),
    ("chokes-on-loops", 2, 2, None), ("whole-weights", 4, 4, "its costs are cut to integers"),
    ("unreachable-goal", 2, 0, "the path stops short of the goal"),
    ("reversed", 2, 1, "the path runs from the goal to the start")])
def test_a_fault_on_graphs_is_shrunk(starbench, fuzz, planner, fault, nodes, edges, cause):
    output = fuzz(planner("faulty_graph_planner.py", fault), instances=[GRAPH], status=1, cases=1500)
    assert re.findall(r"ikely cause: (.*?)\.?$", output, re.M) == ([cause] if cause else [])
    assert int(re.search(r"graph of (\d+) node", output)[1]) <= nodes
    assert (starbench.folder / "found/mine.yaml").read_text().count("- [") <= edges
    starbench("run", "found/mine.yaml", status=1)


def test_a_planner_for_graphs_is_given_only_graphs(fuzz, planner):
    output = fuzz(planner("faulty_graph_planner.py", "none"), instances=[GRAPH], status=0)
    assert "Generating graphs with fractional weights" in output and "mine  passed 3,0" in output


def test_weights_stay_whole_if_the_suites_are(fuzz, planner):
    fuzz(planner("faulty_graph_planner.py", "whole-weights"), instances=[WITH_TABLE], status=0, cases=1000)


@pytest.mark.parametrize("instance", [
    WITH_TABLE, {"graph": {"edges": [["a", "b", 5]], "coordinates": {"a": [0, 0], "b": [3, 4]}}},
    {"grid": ["."], "moves": "any-angle"}, {"grid": ["."], "moves": "any-angle-corners"},
    *({**TERRAIN, "moves": moves, "step_cost": "enter"} for moves in HEXES),
    *({**TERRAIN, "step_cost": rule} for rule in ("enter", "leave", "touched"))], ids=str)
def test_a_counterexample_reproduces_on_each_space(starbench, fuzz, instance):
    greedy = {"name": "g", "algorithm": "greedy", "expect": "optimal"}
    output = fuzz(greedy, {"name": "a", "algorithm": "astar"}, instances=[instance], status=1, cases=1000)
    assert "a  passed" in output
    starbench("run", "found/g.yaml", "-o", "out", status=1)
    assert starbench.rows("out")[-1]["reason"] in output


def test_each_kind_is_tried_or_said_not_to_be(fuzz):
    instances = [GRAPH, {"grid": ["."]}, {"grid": ["."], "moves": "hex-odd-q"}]
    output = fuzz({"algorithm": ["astar", "jps"]}, instances=instances, status=0, cases=1)
    astar, jps = output.split("\njps")
    kinds = ["graphs with fractional weights, named nodes", "maps with moves: 8",
             "maps with moves: hex-odd-q"]
    assert re.findall(r"  \d+ cases? on (.*)", astar) == kinds
    assert re.findall(r"  \d+ cases? on (.*)", jps) == [kinds[1]]
    assert re.findall(r"not tried on (.*?): jps", jps) == [kinds[0], kinds[2]]
