import json
from collections import Counter


def trace_of(starbench, *arguments, status=0):
    done = starbench("solve", *arguments, "--json", "--posthoc", "search.trace.json", status=status)
    return json.loads(done.stdout), json.loads((starbench.folder / "search.trace.json").read_text())


def test_the_trace_tells_the_search(starbench, algorithms):
    for algorithm in algorithms:
        check_trace(starbench, algorithm)


def check_trace(starbench, algorithm):
    cells = ["........", "...@@...", "....@.@.", "@...@...", "....@..."]
    starbench.write("a.map", "type octile\nheight 5\nwidth 8\nmap\n" + "\n".join(cells) + "\n")
    row, trace = trace_of(starbench, "a.map", "--start", "1,4", "--goal", "6,4", "--algorithm", algorithm)
    assert trace["version"] == "1.4.0" and trace["views"]["main"]
    source, destination, *search, end = trace["events"]
    assert [[event["x"], event["y"]] for event in (source, destination)] == [row["start"], row["goal"]]
    assert [[point["x"], point["y"]] for point in end["path"]] == row["path"]
    assert {(x + i, y) for x, y, width in source["walls"] for i in range(width)} == {
        (x, y) for y, line in enumerate(cells) for x, cell in enumerate(line) if cell == "@"
    }
    types = Counter(event["type"] for event in search)
    assert types["expanding"] == types["closing"] == row["expanded"]

    costs, expanding = {}, None
    for event in search:
        if event["type"] in ("generating", "updating"):
            assert (event["id"] in costs) == (event["type"] == "updating")
            assert "pId" not in event or event["g"] > costs[event["pId"]]
            assert expanding is None or event["pId"] == expanding
            costs[event["id"]] = event["g"]
        else:
            assert event["g"] == costs[event["id"]]
            expanding = event["id"] if event["type"] == "expanding" else None


def test_a_graph_is_traced_by_its_names(starbench, run):
    edges = [["S", "a", 1], ["a", "b", 1], ["a", "d", 3], ["a", "e", 5], ["d", "G", 2]]
    [row] = run(
        {
            "instances": [
                {
                    "graph": {
                        "directed": True,
                        "edges": edges,
                        "h": {"S": 6, "a": 5, "b": 6, "d": 2, "e": 1},
                    },
                    "queries": [{"start": "S", "goal": "G"}],
                }
            ],
            "variants": [{"algorithm": "astar", "heuristic": "table"}],
        }
    )
    _, trace = trace_of(starbench, "suite.yaml", "--map", row["map"], "--query", 0)
    assert [
        (e["id"], e.get("pId"), e["g"], e["h"], e["f"]) for e in trace["events"] if e["type"] == "expanding"
    ] == [("S", None, 0, 6, 6), ("a", "S", 1, 5, 6), ("d", "a", 4, 2, 6)]
    assert len(trace["events"][0]["edges"]) == len(edges)


def test_a_failing_planner_leaves_its_path_and_the_reason(starbench, failing):
    row, trace = trace_of(
        starbench, "suite.yaml", "--map", failing[0]["map"], "--query", 2, "--variant", "careless", status=1
    )
    end = trace["events"][-1]
    assert (end["status"], end["reason"], len(end["path"])) == ("invalid-path", row["reason"], 6)
