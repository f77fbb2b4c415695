import base64
import json
import math
import shutil
import struct
import zlib

import pytest

ROWS = ["......", "..@...", "..@...", "......"]


def map_text(rows):
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows) + "\n"


def unpacked(text):
    return zlib.decompress(base64.b64decode(text))


def points(text):
    return list(struct.iter_unpack("<ff", unpacked(text)))


@pytest.fixture
def figure(starbench):
    """Runs a command with a Python that draws nothing, and returns its output and the figure's numbers."""
    python = starbench.write("python", """#!/bin/sh
for last; do :; done
[ -f "$last/map.json" ] || exit 0
cp "$last/map.json" "$(dirname "$0")" && : > "$last/map.svg"
""")
    python.chmod(0o755)

    def figure(*arguments):
        done = starbench(*arguments, env={"STARBENCH_PYTHON": str(python)})
        return done.stdout, json.loads((starbench.folder / "map.json").read_text())

    return figure


PLOT = ["plot", "out", "map", "--format", "svg"]


@pytest.fixture
def two_maps(starbench, run):
    starbench.write("a.map", map_text(["....."]))
    starbench.write("b.map", map_text(ROWS))
    return run({"instances": [{"map": "a.map", "queries": [{"start": [0, 0], "goal": [4, 0]}]},
                              {"map": "b.map", "queries": [{"start": [0, 1], "goal": [5, 2]}]}],
                "variants": [{"algorithm": ["dijkstra", "astar"]}]})


def test_it_picks_the_map_on_which_the_variants_differ(two_maps, figure):
    counts = [row["expanded"] for row in two_maps]
    assert counts[0] == counts[1] and counts[2] != counts[3]
    printed, data = figure(*PLOT)
    assert "Query 0 on b," in printed and [search["expanded"] for search in data["series"]] == counts[2:]
    assert [sum(map(bool, unpacked(search["order"]))) for search in data["series"]] == counts[2:]
    assert "Query 0 on a," in figure(*PLOT, "--map", "a")[0]


def test_it_picks_a_short_query_if_only_that_tells_them_apart(run, figure):
    queries = [{"start": [0, 0], "goal": [8, 0]}, {"start": [4, 0], "goal": [7, 0]}]
    run({"instances": [{"grid": ".........", "queries": queries}],
         "variants": [{"algorithm": ["dijkstra", "astar"]}]})
    assert "Query 1 on" in figure(*PLOT)[0]


def test_a_changed_map_is_not_drawn_as_the_one_that_ran(starbench, two_maps, figure):
    starbench.write("b.map", map_text(["......"] * 4))
    assert "no longer gives the map that was run" in starbench(*PLOT, "--map", "b", status=2).stderr
    assert "Query 0 on a," in figure(*PLOT)[0]
    assert "did you mean 'b'" in starbench(*PLOT, "--map", "bb", status=2).stderr


def test_a_scenario_s_map_is_read_again_under_the_run_s_rules(starbench, figure):
    starbench.write("b.map", map_text(ROWS))
    starbench.write("b.scen", "version 1\n0 b.map 6 4 0 1 5 2 6.24264069\n")
    starbench("run", "b.scen", "--moves", "8-cut-one", "--costs", "10,14", "-o", "out")
    shutil.rmtree(starbench.folder / "out/maps")
    assert figure(*PLOT)[1]["series"][0]["expanded"] == starbench.rows("out")[0]["expanded"]


def test_a_report_does_not_wait_for_a_map_to_be_read_again(starbench, two_maps):
    shutil.rmtree(starbench.folder / "out/maps")
    for flags, drawn in [([], False), (["--map", "b"], True)]:
        python = starbench.write("python", '#!/bin/sh\nfor last; do :; done\n[ ! -f "$last/order.json" ] || '
                                           '{ cp "$last/order.json" "$(dirname "$0")"; exit 1; }\n')
        python.chmod(0o755)
        starbench("plot", "out", *flags, env={"STARBENCH_PYTHON": str(python)}, status=3)
        assert ("map" in json.loads((starbench.folder / "order.json").read_text())["figures"]) == drawn


def test_solve_draws_the_same_figure(starbench, two_maps, figure):
    assert figure("solve", "suite.yaml", "--map", "b", "--figure", "f.svg")[1] == figure(*PLOT)[1]
    assert ".png, .svg, .pdf" in starbench("solve", "suite.yaml", "--figure", "f.jpg", status=2).stderr


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
def test_a_path_goes_through_the_centres_of_the_hexagons_that_were_expanded(run, figure, layout):
    run({"moves": f"hex-{layout}", "variants": [{"algorithm": "astar"}],
         "instances": [{"grid": ["." * 30] * 30, "queries": [{"start": [11, 13], "goal": [18, 20]}]}]})
    data = figure(*PLOT)[1]
    centres, [search] = points(data["centres"]), data["series"]
    path = points(search["path"])
    assert len(points(data["outline"])) == 6 and len(centres) < 900
    assert list(map(math.dist, path, path[1:])) == pytest.approx([1] * (len(path) - 1), abs=1e-5)
    assert set(path[:-1]) <= {centre for centre, time in zip(centres, unpacked(search["order"])) if time}


@pytest.mark.heavy
@pytest.mark.parametrize("instance, text", [
    ({"grid": ["..m", "m.."], "terrain": {"m": 2.5}}, "×2.5"),
    ({"grid": ["..m", "m.."], "terrain": {"m": 2.5}, "moves": "hex-odd-q"}, "×2.5"),
    ({"grid": ROWS, "moves": "any-angle-corners"}, "expanded"),
    ({"graph": {"edges": [["$a^$", "b", 1], ["b", "c", 1.25]]}}, "$a^$"),
    ({"graph": {"edges": [[f"n{i}", f"n{i // 2}", 1] for i in range(1, 60)]}}, "expanded"),
])
def test_matplotlib_draws_every_shape(starbench, run, instance, text):
    run({"instances": [{**instance, "random": {"count": 1}}], "variants": [{"algorithm": "astar"}]})
    assert starbench("solve", "suite.yaml", "--figure", "f.svg").stderr == "Wrote f.svg\n"
    assert text in (starbench.folder / "f.svg").read_text()


def test_a_terrain_key_does_not_push_the_titles_off_the_top(starbench):
    from matplotlib.image import imread

    starbench.run_suite(json.dumps({
        "instances": [{"weights": [[1 + (x * y) % 20 / 7 for x in range(30)] for y in range(28)],
                       "queries": [{"start": [0, 0], "goal": [29, 27]}]}],
        "variants": [{"algorithm": ["dijkstra", "astar", "greedy"]}]}))
    starbench("plot", "out", "map", "--format", "png")
    assert (imread(starbench.folder / "out/figures/map.png")[:2] == 1).all()
