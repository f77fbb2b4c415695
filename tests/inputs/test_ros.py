"""ROS map_server maps."""
import math
import random
import re
import struct
import zlib

import numpy
import pytest
from scipy.ndimage import distance_transform_edt

SETTINGS = {"image": "a.img", "resolution": 0.05, "origin": [0, 0, 0], "negate": 0,
            "occupied_thresh": 0.65, "free_thresh": 0.196}


def pgm(rows):
    return f"P5\n# a comment\n{len(rows[0])} {len(rows)}\n255\n".encode() + b"".join(map(bytes, rows))


def png(row, width, colour_type=0, depth=8, extra=()):
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, 1, depth, colour_type, 0, 0, 0)), *extra,
              (b"IDAT", zlib.compress(bytes([0, *row]))), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks)


def write_map(starbench, image, /, **settings):
    settings = {**SETTINGS, **settings}
    starbench.write("ros/a.yaml", "".join(f"{key}: {value}\n" for key, value in settings.items()))
    (starbench.folder / "ros/a.img").write_bytes(image)


def open_cells(answers, keys=""):
    """Every open cell that has an open neighbour, as enough random queries show them."""
    return {tuple(row["start"]) for row in answers(f"{{map: ros/a.yaml, random: {{count: 2000}}, {keys}}}")}


def doubled(levels):
    return [level for level in levels for _ in range(2)]


LEVELS = doubled([254, 205, 0])


@pytest.mark.parametrize("image", [
    pgm([LEVELS]),
    b"P2 6 1 255 254 254 205 205 0 0\n",
    b"P2 6 1 100 100 100 80 80 0 0\n",
    b"P5 6 1 65535\n" + bytes(doubled(LEVELS)),
    png(LEVELS, 6),
    png(LEVELS, 6, extra=[(b"gAMA", struct.pack(">I", 100000))]),
    png(doubled(LEVELS), 6, depth=16),
    png([level for level in LEVELS for _ in range(3)], 6, colour_type=2),
    png(doubled([0, 1, 2]), 6, colour_type=3, extra=[(b"PLTE", bytes([254] * 3 + [205] * 3 + [0] * 3))]),
    png([254, 255] * 2 + [254, 254] * 2 + [0, 255] * 2, 6, colour_type=4),
], ids=["pgm", "plain", "max-100", "16-bit", "png", "gamma", "png-16", "rgb", "palette", "alpha"])
def test_every_encoding_gives_free_unknown_occupied(starbench, answers, image):
    write_map(starbench, image)
    assert open_cells(answers) == {(0, 0), (1, 0)}
    assert open_cells(answers, "unknown: free") == {(x, 0) for x in range(4)}


@pytest.mark.parametrize("settings, levels, expected", [
    ({"negate": 1}, [0, 100, 254], [0]),
    ({"negate": "true"}, [0, 100, 254], [0]),
    ({"free_thresh": 0.25}, [254, 205, 0], [0, 1]),
    ({"free_thresh": 0}, [255, 254, 0], [0]),
    ({"mode": "scale"}, [254, 128, 89], [0, 1]),
    ({"mode": "raw", "negate": 1}, [0, 99, 100, 255], [0, 1]),
])
def test_thresholds_negate_and_modes(starbench, answers, settings, levels, expected):
    write_map(starbench, pgm([doubled(levels)]), **settings)
    assert {x // 2 for x, _ in open_cells(answers)} == set(expected)


def test_unknown_cells_may_have_a_cost(starbench, answers):
    write_map(starbench, pgm([[254, 205, 254]]))
    assert answers("{map: ros/a.yaml, unknown: 4, queries: [{start: [0, 0], goal: [2, 0]}]}")[0]["cost"] == 5


@pytest.mark.parametrize("origin, point, cell", [
    ([0, 0, 0], [0, 0], [0, 9]),
    ([0, 0, 0], [0.15, 0.35], [3, 2]),
    ([0, 0, 0], [0.149, 0.349], [2, 3]),
    ([-10, 500000.1, 0], [-9.85, 500000.45], [3, 2]),
    ([1, 2, math.pi / 2], [0.65, 2.15], [3, 2]),
])
def test_world_points_become_cells(starbench, answers, origin, point, cell):
    write_map(starbench, pgm([[254] * 6] * 10), origin=origin)
    assert answers(f"{{map: ros/a.yaml, frame: world, queries: [{{start: {point}, goal: {point}}}]}}")[0][
        "start"] == cell


@pytest.mark.parametrize("cells", [1, 2.3, 3])
def test_a_radius_blocks_a_disc_round_each_wall(starbench, answers, cells):
    every = {(x, y) for x in range(14) for y in range(11)}
    walls = set(random.Random(1).sample(sorted(every), 4))
    write_map(starbench, pgm([[0 if (x, y) in walls else 254 for x in range(14)] for y in range(11)]))
    clear = {cell for cell in every if min(math.dist(cell, wall) for wall in walls) > cells}
    joined = {(x, y) for x, y in clear if clear & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}}
    assert open_cells(answers, f"robot_radius: {cells * 0.05:.3f}") == joined


@pytest.mark.parametrize("seed, robot, radius, scaling, scale", [
    (1, 0.11, 0.55, 3, None), (2, 0, 0.32, 10, 5), (3, 0.07, 5, 0.5, 1)])
def test_inflation_follows_nav2s_layer(starbench, read, seed, robot, radius, scaling, scale):
    levels = numpy.random.default_rng(seed).choice([0, 30, 100, 255], (31, 45), p=[0.8, 0.1, 0.005, 0.095])
    write_map(starbench, pgm(levels.tolist()), mode="raw")
    cells = distance_transform_edt(levels != 100)
    cost = numpy.floor(252 * numpy.exp(-scaling * (cells * 0.05 - robot)))
    cost[cells > math.ceil(radius / 0.05)] = 0
    expected = 1 + (scale or 2) * numpy.maximum(cost / 252, levels / 100)
    expected[(cells * 0.05 <= robot) | (levels == 255)] = 0
    found = read("ros/a.yaml", None,
                 f"robot_radius: {robot}, inflation: {{radius: {radius}, scaling: {scaling}}}",
                 f"cost_scale: {scale}" if scale else "")
    assert numpy.allclose(found, expected, rtol=1e-6, atol=0)


def test_grey_levels_and_inflation_may_give_over_255_multipliers(starbench, read):
    levels = numpy.zeros((3, 400), int)
    levels[0, 0], levels[2, 300:] = 100, range(100)
    write_map(starbench, pgm(levels.tolist()), mode="raw")
    cost = numpy.floor(252 * numpy.exp(-0.2 * 0.05 * distance_transform_edt(levels != 100)))
    expected = numpy.where(levels == 100, 0, 1 + 2 * numpy.maximum(cost / 252, levels / 100))
    assert len(numpy.unique(expected)) > 256
    found = read("ros/a.yaml", None, "inflation: {radius: 30, scaling: 0.2}")
    assert numpy.allclose(found, expected, rtol=1e-6, atol=0)


def test_grey_levels_count_only_with_a_cost_scale(starbench, read):
    write_map(starbench, pgm([[255, 255, 153, 0]]), mode="scale", free_thresh=0.2, occupied_thresh=0.6)
    assert read("ros/a.yaml", None) == [[1, 1, 1, 0]] and "grey levels are ignored" in read.output
    assert read("ros/a.yaml", None, "cost_scale: 3") == [[1, 1, 2.5, 0]] and "ignored" not in read.output


@pytest.mark.parametrize("image, settings, words", [
    (pgm([LEVELS])[:-1], {}, "ros/a.img: this image is damaged or cut short"),
    (png(LEVELS, 6)[:45], {}, "ros/a.img: this image is damaged or cut short"),
    (b"P5 90000 90000 255\n", {}, "limit"),
    (png(LEVELS, 90000), {}, "limit"),
    (b"GIF89a", {}, "not a PGM, PNG or BMP"),
    (pgm([LEVELS]), {"image": "b.img"}, "ros/a.yaml:1: there is no file"),
    (pgm([LEVELS]), {"resolution": "0,05"}, "ros/a.yaml:2: resolution"),
    (pgm([LEVELS]), {"origin": [-0.1, 0, 3.14]}, "on the map only without the origin's yaw of 3.14"),
    (pgm([LEVELS]), {"free_thresh": 0.9}, "at most occupied_thresh"),
    (pgm([LEVELS]), {"origin": [1, 1, 0]}, "off the map, which spans 0.3 by 0.05 metres"),
    (pgm([LEVELS]), {"negate": 1}, "blocked cell [0, 0]"),
])
def test_a_bad_map_is_refused(starbench, instance_refusal, image, settings, words):
    write_map(starbench, image, **settings)
    assert words in instance_refusal(
        "{map: ros/a.yaml, frame: world, queries: [{start: [0, 0], goal: [0, 0]}]}")


def test_public_maps_run_with_every_algorithm(starbench, public_data):
    rows = starbench.run_suite(f"""
instances: [{{map: '{public_data}/ros/*.yaml', random: {{count: 10}}}}]
variants:
  - algorithm: [bfs, dfs, dijkstra, greedy, astar, bidirectional-dijkstra, bidirectional-astar, jps, jps-plus,
                hierarchy]
""")
    assert len(rows) == 3 * 10 * 10 and all(row["ok"] and row["cost"] for row in rows)


def test_a_blocked_pose_is_told_of_an_open_one_in_metres(starbench, root):
    def solve(start, status):
        return starbench("solve", root / "scenarios/maps/office.yaml", "--robot-radius", 0.3,
                         "--frame", "world", "--start", start, "--goal", "2,1.5", status=status)

    x, y = re.search(r"nearest open point is about \[(.*), (.*)\]", solve("-2.8,1.5", 2).stderr).groups()
    assert float(y) == 1.5
    solve(f"{x},{y}", 0)
    assert "blocked cell" in solve(f"{float(x) - 0.05},{y}", 2).stderr
