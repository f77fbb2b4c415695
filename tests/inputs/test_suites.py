"""The suite format: sweeps, names, globs, samples, and the mistakes that must stop a run."""
import json
import shutil

import pytest

GRID = "instances:\n  - grid: |\n      ..@.\n      ....\n    queries: [{start: [0, 0], goal: [3, 0]}]\n"
ASTAR = "variants:\n  - algorithm: astar\n"
MAP = "type octile\nheight 1\nwidth 12\nmap\n............\n"
SCEN = "version 1\n" + "".join(f"0\ta.map\t12\t1\t0\t0\t{x}\t0\t{x}\n" for x in range(1, 11))


def names(starbench, variants):
    return [row["variant"] for row in starbench.run_suite(GRID + f"variants: [{variants}]\n")]


def test_lists_give_their_product_named_in_a_fixed_order(starbench):
    entry = "{weight: [1, 1.5], tie_break: cross, heuristic: [octile, zero], algorithm: astar}"
    assert names(starbench, entry) == [
        "astar-octile-cross-w1", "astar-octile-cross-w1.5", "astar-zero-cross-w1", "astar-zero-cross-w1.5"]


def test_options_that_an_algorithm_lacks_collapse(starbench):
    assert names(starbench, "{algorithm: [bfs, astar], heuristic: [octile, zero]}") == [
        "bfs", "astar-octile", "astar-zero"]


def test_names_ignore_case_and_numbers_are_decimal(starbench):
    assert names(starbench, "{Algorithm: A*, Tie-Break: HIGH_G, weight: 010}") == ["astar-high-g-w10"]


def test_merge_keys_fill_in_what_an_entry_leaves_out(starbench):
    assert names(starbench, "&a {algorithm: astar, heuristic: zero, weight: 2}, {weight: 3, <<: *a}") == [
        "astar-zero-w2", "astar-zero-w3"]


def test_expect_overrides_the_guarantee(starbench):
    suite = ("instances: [{grid: ['......', '..@...', '......'], queries: [{start: [0, 2], goal: [5, 0]}]}]\n"
             "variants: [{algorithm: astar, heuristic: manhattan, expect: %s}]\n")
    assert starbench.run_suite(suite % "1.2")[0]["ok"]
    assert not starbench.run_suite(suite % "1.05", status=1)[0]["ok"]


@pytest.mark.parametrize("change", [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: "\ufeff" + text,
    lambda text: text.replace("\n", "  \n"),
    lambda text: text.replace("\n", "\n\n"),
    lambda text: text.rstrip(),
    lambda text: "---\n" + text + "---\n",
])
def test_an_untidy_suite_reads_the_same(starbench, change):
    (row,) = starbench.run_suite(change("name: \"quoted\"\n" + GRID + ASTAR))
    assert (row["variant"], row["cost"]) == ("astar", pytest.approx(3 + 2 ** 0.5))


@pytest.mark.parametrize("suite, line, words", [
    (GRID + ASTAR + "    heuristc: octile\n", 8, "did you mean 'heuristic'?"),
    (GRID + ASTAR + "    heuristic: octal\n", 8, "did you mean 'octile'?"),
    (GRID + ASTAR + "    weight: 2\n    weight: 3\n", 9, "repeats the key on line 8"),
    (GRID + ASTAR + "    weight: 2\n    Weight: 3\n", 9, "repeats the key on line 8"),
    (GRID + ASTAR + "    weight: .nan\n", 8, "must be a number"),
    (GRID + ASTAR + "    weight: inf\n", 8, "must be a number"),
    (GRID + ASTAR + "    weight: 1,5\n", 8, "a point for decimals"),
    (GRID + "variants: [{algorithm: astar, weight: 1,5}]\n", 6, "decimals with a point"),
    (GRID + ASTAR + "    weight:\n\n\n    reopen: true\n", 8, "weight"),
    (GRID + ASTAR + "    weight: []\n", 8, "empty list"),
    (GRID + ASTAR + "    name: \"mine\n  - algorithm: bfs\n", 8, "not closed"),
    (GRID + ASTAR + "    name: 'mine\n  - algorithm: bfs\n    name: b'\n", 8, "not closed"),
    (GRID + ASTAR + "    name: \"mine", 8, "not closed"),
    (GRID + ASTAR + "---\n" + ASTAR, 9, "second YAML document"),
    (GRID + "variants: &loop [*loop]\n", 6, "inside its own anchor"),
    (GRID + ASTAR + "  - algorithm: astar\n", 8, "line 7 is also called 'astar'"),
    (GRID + ASTAR + "    weight: [1, 2]\n    name: both\n", 9, "{weight} in the name"),
    (GRID + "variants:\n  - algorithm: bfs\n    weight: 2\n", 8, "bfs has no option 'weight'"),
    (GRID + ASTAR + "    seed: 2\n", 8, "tie_break: random"),
    (GRID + ASTAR + "    cwd: here\n", 8, "only to a variant with a command"),
    (GRID + ASTAR + "    expect: 0.5\n", 8, "at least 1"),
    (GRID + ASTAR + "    heuristic: table\n", 7, "cannot run on inline/grid (line 2)"),
    (GRID + "variants:\n  - command: python3 mine.py\n", 7, "without a shell"),
    (GRID + "variants: [astar]\n", 6, "- algorithm: astar"),
    (GRID + "variants:\n\t- algorithm: astar\n", 7, "spaces, not tabs"),
    ("name:\u00a0x\n" + GRID + ASTAR, 2, "no-break space"),
    (GRID + "variants: [{algorithm: astar}\n\n", 6, "not valid YAML"),
    (GRID, 1, "'variants' is missing"),
    ("costs: [10, 21]\n" + GRID + ASTAR, 1, "1 to 2 times"),
    ("moves: 6\n" + GRID + ASTAR, 1, "8-cut-one"),
    ("terrain: {S: 1,5}\n" + GRID + ASTAR, 1, "decimals with a point"),
    ("terrain: {S: 0}\n" + GRID + ASTAR, 1, "from 1e-100"),
    (GRID.replace("....", "...") + ASTAR, 4, "3 cells, but the first has 4"),
    (GRID.replace("....", "..X.") + ASTAR, 4, "terrain:"),
    (GRID.replace(" |", "") + ASTAR, 3, "grid: |"),
    (GRID.replace("[3, 0]", "[0, 3]") + ASTAR, 5, "swapping x and y would fit"),
    (GRID.replace("[3, 0]", "[9, 0]") + ASTAR, 5, "4 wide and 2 high; cells count from 0"),
    (GRID.replace("[3, 0]", "[2, 0]") + ASTAR, 5, "[2, 0] is a blocked cell"),
    (GRID.replace("[3, 0]", "[2.5, 0]") + ASTAR, 5, "whole numbers"),
    (GRID + "    frame: world\n" + ASTAR, 6, "only to a ROS map"),
    (GRID + "    every: 2\n    sample: 2\n" + ASTAR, 7, "cannot go with 'every'"),
    ("instances: [{grid: ., queries: []}]\n" + ASTAR, 1, "no query to answer"),
    ("instances: [{scen: none/*.scen}]\n" + ASTAR, 1, "no file matches"),
    ("instances: [{graph: {edges: [[a, b, -1]]}, random: {count: 1}}]\n" + ASTAR, 1, "negative"),
    ("instances: [{graph: {edges: [[a, b, 1]]}, queries: [{start: a, goal: B}]}]\n" + ASTAR, 1,
     "did you mean 'b'?"),
    (",\n", None, "not valid YAML"),
    ("", None, "empty"),
])
def test_a_mistake_is_named_with_its_line(refusal, suite, line, words):
    message = refusal(suite)
    assert message.startswith(f"suite.yaml:{line}: " if line else "suite.yaml:") and words in message


@pytest.mark.parametrize("suite", [
    "a: " + "[" * 1_000_000,
    "a: " + "[" * 40 + "]" * 40,
    "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60)),
    GRID + f"variants: [{{algorithm: astar, weight: {list(range(1, 200))}, seed: {list(range(200))}}}]\n",
    "instances: [{generate: {kind: maze, width: 30000}, random: {count: 1}}]\n" + ASTAR,
], ids=["brackets", "nesting", "aliases", "sweep", "size"])
def test_input_past_a_limit_is_refused(refusal, suite):
    assert "limit" in refusal(suite)


def test_a_query_count_past_the_limit_is_refused(instance_refusal):
    assert "from 1 to 10000000" in instance_refusal("{generate: {kind: maze}, random: {count: 1e12}}")


@pytest.mark.parametrize("key, kept", [("every: 4", [0, 4, 8]), ("sample: 4", [0, 2, 5, 7]),
                                       ("sample: 99", list(range(10)))])
def test_sampling_keeps_each_rows_position(starbench, answers, key, kept):
    starbench.write("a.map", MAP)
    starbench.write("a.scen", SCEN)
    rows = answers(f"{{scen: a.scen, {key}}}")
    assert [(row["query"], row["cost"]) for row in rows] == [(i, i + 1) for i in kept]


def test_names_are_unique_and_survive_a_move(starbench):
    for name in ("x/dao/a.scen", "x/dao/a-even.scen", "x/dao/other.scen", "y/dao/a.scen", "z/é [1]/a.scen"):
        starbench.write(f"here/{name}", SCEN)
        starbench.write(f"here/{name.rpartition('/')[0]}/a.map", MAP)
    starbench.write("here/suite.yaml", "instances:\n  - {scen: '**/*.scen', sample: 1}\n"
                    + "  - {grid: .., random: {count: 1}}\n" * 2 + ASTAR)
    starbench("run", "here/suite.yaml", "-o", "before")
    shutil.move(starbench.folder / "here", starbench.folder / "there [2]")
    starbench("run", starbench.folder / "there [2]/suite.yaml", "-o", "after")
    for run in ("before", "after"):
        assert [(row["group"], row["map"]) for row in starbench.rows(run)] == [
            ("dao", "a-even"), ("dao", "a"), ("dao", "a-other"), ("dao", "a-2"), ("é [1]", "a"),
            ("inline", "grid"), ("inline", "grid-2")]


def test_terrain_weighs_a_step_by_the_mean_of_its_cells(answers):
    (row,) = answers("{grid: ['.sE#'], terrain: {S: 3, E: 0.5, '#': blocked}, "
                     "queries: [{start: [0, 0], goal: [2, 0]}]}")
    assert row["cost"] == (1 + 3) / 2 + (3 + 0.5) / 2


def test_random_queries_on_a_directed_graph_can_be_answered(answers):
    rows = answers("{graph: {directed: true, edges: [[a, b, 1], [b, a, 1], [b, c, 1], [c, d, 1], [d, c, 1], "
                   "[d, e, 1]]}, random: {count: 40}}")
    assert {(row["start"], row["goal"]) for row in rows} == {("a", "b"), ("b", "a"), ("c", "d"), ("d", "c")}


def test_flags_follow_the_suites_rules(starbench):
    starbench.write("a.map", MAP)
    query = ("solve", "a.map", "--start", "0,0", "--goal", "2,0")
    printed = starbench(*query, "--json", "--algorithm", "bfs,A*", "--weight", "2", "--costs", "10,14").stdout
    assert [(row["variant"], row["cost"]) for row in map(json.loads, printed.splitlines())] == [
        ("bfs", 20), ("astar-w2", 20)]
    assert "unknown --tie-break 'cros'; did you mean 'cross'?" in starbench(
        *query, "--tie-break", "cros", status=2).stderr


@pytest.mark.parametrize("grid, advice", [
    (["@@@.", "@@@@", "@@.."], "[0, 1] is a blocked cell; the nearest open one is [2, 2]"),
    (["@@@@", "@@@@", "@@@@"], "as are all those near it")])
def test_a_blocked_end_is_told_where_to_go(instance_refusal, grid, advice):
    assert advice in instance_refusal(f"{{grid: {grid}, queries: [{{start: [0, 1], goal: [3, 2]}}]}}")
