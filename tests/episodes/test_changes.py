"""`block` and `open` between a suite's queries."""
import json
import random

import pytest
from changing_planner import shortest

ACROSS = {"start": [0, 0], "goal": [4, 0]}
DOOR = {"grid": ["..@..", ".....", "..@.."],
        "queries": [ACROSS, {"block": [[2, 1]]}, ACROSS, {"open": [[2, 0]]}, ACROSS, ACROSS]}
TIMES = {"time_ns", "times_ns", "update_ns", "total_ns", "round_trip_ns"}


def suite(instances, *variants, **keys):
    return json.dumps({"instances": instances, "variants": variants or [{"algorithm": "astar"}], **keys})


def timeless(rows):
    return [{key: value for key, value in row.items() if key not in TIMES} for row in rows]


def random_episode(seed, multipliers=(1,), width=70, height=12):
    """An instance, and the optimum of each of its queries by another Dijkstra."""
    rng = random.Random(seed)
    weights = [[rng.choice(multipliers) * (rng.random() > 0.2) for _ in range(width)] for _ in range(height)]
    everywhere = [(x, y) for y in range(height) for x in range(width)]
    cells = {(x, y): weights[y][x] for x, y in everywhere if weights[y][x]}
    queries, optima = [], []
    for _ in range(25):
        chosen = rng.sample(everywhere, rng.choice([1, 2, 40]))
        verb = rng.choice(["block", "open", "open", None])
        for x, y in chosen if verb else []:
            cells[x, y] = weights[y][x] or 1
            if verb == "block":
                del cells[x, y]
        queries += [{verb: chosen}] if verb else []
        start, goal = rng.sample(sorted(cells), 2)
        queries.append({"start": start, "goal": goal})
        optima.append(shortest(cells, start, goal)[0])
    return {"weights": weights, "queries": queries}, optima


def test_each_answer_is_judged_on_the_map_as_it_then_is(starbench):
    rows = starbench.run_suite(suite([DOOR]))
    assert [row["optimal_cost"] for row in rows] == pytest.approx([2 + 2 * 2 ** .5, None, 4, 4])
    assert [row["status"] for row in rows] == ["optimal", "unreachable", "optimal", "optimal"]
    assert [row["changed_cells"] for row in rows] == [0, 1, 1, 0]
    assert [row["update_ns"] > 0 for row in rows] == [False, True, True, False]
    assert all(row["total_ns"] == row["time_ns"] + row["update_ns"] for row in rows)
    assert len({row["map_state"] for row in rows}) == 3


def test_a_fixed_map_has_no_update_time(starbench):
    row, = starbench.run_suite(suite([{**DOOR, "queries": [ACROSS]}]))
    assert not {"update_ns", "map_state"} & set(row)


@pytest.mark.parametrize("multipliers", [(1,), (1, 2.5, 7)])
def test_every_kind_of_variant_agrees_with_another_dijkstra(starbench, planner, multipliers):
    instance, optima = random_episode(1, multipliers)
    variants = [{"algorithm": ["dijkstra", "astar", "jps", "hierarchy", "bidirectional-astar"]},
                {"algorithm": "astar", "heuristic": "landmarks"}, planner(), planner("changes", "caches")]
    rows = starbench.run_suite(suite([instance], *variants))
    for variant in {row["variant"] for row in rows}:
        assert [row["cost"] for row in rows if row["variant"] == variant] == pytest.approx(optima), variant


@pytest.mark.parametrize("moves", ["4", "8-cut-any", "hex-odd-r", "any-angle", "any-angle-corners"])
def test_maps_change_under_every_rule(starbench, moves):
    algorithms = ["any-angle", "theta"] if moves.startswith("any") else ["astar", "hpa"]
    rows = starbench.run_suite(suite([random_episode(2)[0]], {"algorithm": algorithms}, moves=moves))
    assert len(rows) == 50 and all(row["ok"] for row in rows)


def test_rows_are_the_same_however_the_run_is_arranged(starbench, planner):
    instances = [random_episode(seed)[0] for seed in range(3)]
    variants = [{"algorithm": ["astar", "jps-plus"]}, planner("changes")]
    alone = timeless(starbench.run_suite(suite(instances, *variants), "-j", 1))
    assert timeless(starbench.run_suite(suite(instances, *variants, repetitions=3), "-j", 3)) == alone
    starbench.run_suite(suite(instances, *variants), "-j", 2, "--oracle", "plain")
    assert timeless(starbench.rows("out")) == alone

    for shard in (1, 2):
        starbench("run", "suite.yaml", "--shard", f"{shard}/2", "-o", f"shard{shard}")
    starbench("merge", "shard1", "shard2", "-o", "merged")
    assert timeless(starbench.rows("merged")) == alone

    # As if it had been killed inside the second episode.
    results = starbench.folder / "out"
    lines = (results / "queries.jsonl").read_text().splitlines(keepends=True)
    (results / "queries.jsonl").write_text("".join(lines[:3 * 37]))
    (results / "run.json").write_text(json.dumps({**json.loads((results / "run.json").read_text()),
                                                  "complete": False}))
    (results / "summary.json").unlink()
    starbench("run", "suite.yaml", "-o", "out", "--resume")
    assert timeless(starbench.rows("out")) == alone


def test_only_a_planner_that_asks_gets_change_messages(starbench, planner):
    def messages(*habits):
        log = starbench.write("messages.jsonl", "")
        starbench.run_suite(suite([DOOR], planner("logs", *habits)))
        return [json.loads(line) for line in log.read_text().splitlines()]

    told = messages("changes")
    assert [message["type"] for message in told] == ["map", "query", "change", "query", "change", "query",
                                                     "query"]
    assert told[2] == {"type": "change", "x": 2, "y": 1, "rows": ["@"]}
    maps = [message["rows"] for message in messages() if message["type"] != "query"]
    assert maps == [["..@..", ".....", "..@.."], ["..@..", "..@..", "..@.."], [".....", "..@..", "..@.."]]


def test_changes_that_lie_far_apart_come_in_small_messages(starbench, planner):
    instance = {"grid": ["." * 100] * 100, "queries": [{"block": [[1, 1], [2, 2], [99, 99]]}, ACROSS]}
    starbench.run_suite(suite([instance], planner("logs", "changes")))
    told = [json.loads(line) for line in (starbench.folder / "messages.jsonl").read_text().splitlines()]
    assert told[1:3] == [{"type": "change", "x": 1, "y": 1, "rows": ["@.", ".@"], "more": True},
                         {"type": "change", "x": 99, "y": 99, "rows": ["@"]}]


def test_a_planner_that_crashed_goes_on_with_the_changed_map(starbench, planner):
    queries = [{"block": [[2, 1]]}, {"start": [1, 0], "goal": [0, 0]}, {"open": [[2, 2]]}, ACROSS, ACROSS]
    for repetitions in (1, 2):
        rows = starbench.run_suite(
            suite([{**DOOR, "queries": queries}], planner("changes", "crashes"), repetitions=repetitions),
            status=1)
        assert [row["status"] for row in rows] == ["crash", "optimal", "optimal"]
        assert rows[1]["cost"] == pytest.approx(4 + 2 * 2 ** .5)
        # Starting again is no update, so none was measured.
        assert [row["update_ns"] for row in rows] == [None, None, 0]


def test_a_stale_answer_is_named_and_its_command_reproduces_it(starbench, planner):
    starbench.write("suite.yaml", suite([DOOR], planner("changes", "stale")))
    printed = starbench("run", "suite.yaml", "-o", "out", status=1).stdout
    rows = starbench.rows("out")
    assert [row["status"] for row in rows] == ["optimal", "invalid-path", "invalid-path", "invalid-path"]
    assert "stale" in rows[1]["cause"]
    command = next(line for line in printed.splitlines() if "starbench solve" in line)
    assert "invalid-path" in starbench(*command[command.index("solve"):].split(), status=1).stdout


def test_the_cache_tells_states_apart(starbench):
    first = starbench.run_suite(suite([DOOR]))
    assert len(list((starbench.folder / "cache/starbench").iterdir())) == 1
    reordered = {**DOOR,
                 "queries": [{"open": [[2, 0]]}, {"block": [[2, 1]]}, ACROSS, {"block": [[2, 0]]}, ACROSS]}
    again = starbench.run_suite(suite([reordered]))
    assert [(row["map_state"], row["optimal_cost"]) for row in again] == [
        (row["map_state"], row["optimal_cost"]) for row in (first[2], first[1])]


def test_compare_matches_rows_by_the_state_of_the_map(starbench):
    starbench.run_suite(suite([DOOR]), output="base")
    # The same three states in another order, and then with one of them missing.
    queries = [{"open": [[2, 0]]}, {"block": [[2, 1]]}, ACROSS, {"block": [[2, 0]]}, ACROSS,
               {"open": [[2, 1]]}, ACROSS]
    starbench.run_suite(suite([{**DOOR, "queries": queries}]), output="reordered")
    starbench("compare", "base", "reordered")
    starbench.run_suite(suite([{**DOOR, "queries": queries[:-2]}]), output="fewer")
    assert "missing" in starbench("compare", "base", "fewer", status=1).stdout


def test_solve_draws_the_map_as_it_is_at_that_query(starbench):
    starbench.write("suite.yaml", suite([DOOR]))
    assert "There is no path" in starbench("solve", "suite.yaml", "--query", 1).stdout
    assert json.loads(starbench("solve", "suite.yaml", "--query", 2, "--json").stdout)["path"][2] == [2, 0]


def test_bench_times_the_changes_too(starbench, planner):
    starbench.write("suite.yaml", suite([DOOR], {"algorithm": "jps-plus"}))
    result, = json.loads(starbench("bench", "suite.yaml", "--benchmark_format=json").stdout)["benchmarks"]
    assert result["update_ns"] > 0
    assert result["real_time"] == pytest.approx(4 * (result["time_ns"] + result["update_ns"]))
    starbench("bench", starbench.write("stale.yaml", suite([DOOR], planner("changes", "stale"))), status=1)


def test_sampling_keeps_every_change(starbench):
    rows = starbench.run_suite(suite([{**DOOR, "every": 2}]))
    assert [(row["query"], row["changed_cells"], row["cost"]) for row in rows][1] == (2, 2, 4)


def test_an_opened_cell_gets_its_terrain_back(starbench):
    along = {"start": [0, 0], "goal": [3, 0]}
    instance = {"weights": [[2, 9, 0, 2]],
                "queries": [{"block": [1, 0]}, along, {"open": [[1, 0], [2, 0]]}, along]}
    assert [row["cost"] for row in starbench.run_suite(suite([instance], step_cost="enter"))] == [None,
                                                                                                  9 + 1 + 2]


@pytest.mark.parametrize("entry, message", [
    ("{block: [[5, 0]]}", "suite.yaml:5: the cell [5, 0] is off the map, which is 5 wide and 3 high"),
    ("{open: [[0, -1]]}", "suite.yaml:5: the cell [0, -1] is off the map"),
    ("{block: [[4, 0]]}", "suite.yaml:6: the goal [4, 0] is a blocked cell when this query is asked"),
    ("{block: door}", "suite.yaml:5: block must be a list of cells"),
    ("{block: [[1, 1]], start: [0, 0]}", "each is an entry of its own"),
    ("{blok: [[1, 1]]}", "did you mean 'block'"),
])
def test_a_bad_change_is_an_error_with_its_line(starbench, entry, message):
    starbench.write("suite.yaml", f"""variants: [{{algorithm: astar}}]
instances:
  - grid: [..@.., ....., ..@..]
    queries:
      - {entry}
      - {{start: [0, 0], goal: [4, 0]}}
""")
    assert message in starbench("run", "suite.yaml", status=2).stderr


def test_a_graph_cannot_change(starbench):
    instance = {"graph": {"edges": [["a", "b", 1]]},
                "queries": [{"block": ["a"]}, {"start": "a", "goal": "b"}]}
    assert "a graph cannot change" in starbench("run", starbench.write("s.yaml", suite([instance])),
                                                status=2).stderr


def test_solve_names_the_cells_that_changed(starbench):
    query = {"start": [0, 0], "goal": [1, 0]}
    queries = [{"block": [[5, 0]]}, query, {"block": [[2, 0]]}, {"open": [[5, 0], [3, 0]]}, query, query,
               {"block": [[x, 1] for x in range(11)]}, query]
    suite = starbench.write("suite.yaml", json.dumps({
        "instances": [{"grid": ["." * 11] * 2, "queries": queries}], "variants": [{"algorithm": "astar"}]}))
    lines = [starbench("solve", suite, "--query", number).stdout.splitlines()[1] for number in range(4)]
    assert lines[:3] == ["", "Since the last query: blocked [2, 0]; opened [5, 0].", ""]
    assert lines[3].endswith("[6, 1], [7, 1] and 3 more.")
