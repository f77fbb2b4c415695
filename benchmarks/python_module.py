"""Measures the Python module: `Searcher` beside other libraries, each algorithm, a tiny call, and `load`.

pyastar2d is measured if it can be imported. libtcod is called through a few lines of C++ that read the
array, as python-tcod's `AStar` does.
"""
import ctypes
import importlib
import math
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra
from skimage.graph import route_through_array

from measuring import (BUILD, ROOT, STARBENCH, duration_text, generated, measure, print_table, run_suite,
                       scratch_folder, write_suite)
from samples import write_cave
from searches import every_variant

sys.path.insert(0, str(BUILD / "python"))
import starbench  # noqa: E402

SIDE, QUERIES, ROUNDS = 512, 6, 3
ANY_ANGLE = ("theta", "lazy-theta", "any-angle")
Cell = tuple[int, int]
# Each takes multipliers with 0 for a wall, and gives the path's cells as [x, y].
Search = Callable[[Cell, Cell], Any]


class Rules(NamedTuple):
    """All these libraries charge for the cell that is entered, and cut corners."""

    name: str
    diagonal: float | None


def ours(grid: Any, rules: Rules) -> Search:
    moves, costs = ("8-cut-any", (1, rules.diagonal)) if rules.diagonal else ("4", (1, 1))
    return lambda start, goal: starbench.Searcher(
        grid, moves=moves, costs=costs, step_cost="enter").find_path(start, goal)


def pyastar2d(grid: Any, rules: Rules) -> Search | None:
    if rules.diagonal not in (None, 1) or not find_spec("pyastar2d"):
        return None
    search = importlib.import_module("pyastar2d").astar_path
    weights = np.where(grid > 0, grid, np.inf).astype(np.float32)
    return lambda start, goal: search(weights, start[::-1], goal[::-1], bool(rules.diagonal))[:, ::-1]


def scikit_image(grid: Any, rules: Rules) -> Search | None:
    if rules.diagonal not in (None, 1):
        return None
    costs = np.where(grid > 0, grid, np.inf)
    return lambda start, goal: np.array(route_through_array(
        costs, start[::-1], goal[::-1], bool(rules.diagonal), geometric=False)[0])[:, ::-1]


def scipy(grid: Any, rules: Rules) -> Search:
    def search(start: Cell, goal: Cell) -> Any:
        padded = np.pad(grid, 1).ravel()
        steps = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)
                 if (dx or dy) and (rules.diagonal or not (dx and dy))]
        tails = np.flatnonzero(padded)
        heads = tails[:, None] + [dy * (SIDE + 2) + dx for dx, dy in steps]
        weights = padded[heads] * [rules.diagonal if dx and dy else 1.0 for dx, dy in steps]
        is_arc, degrees = weights > 0, np.zeros(len(padded) + 1, int)
        degrees[tails + 1] = is_arc.sum(axis=1)
        graph = csr_matrix((weights[is_arc], heads[is_arc], degrees.cumsum()), (len(padded), len(padded)))
        source, *path = ((y + 1) * (SIDE + 2) + x + 1 for x, y in (start, goal))
        _, parents = dijkstra(graph, indices=source, return_predecessors=True)
        while path[-1] != source:
            path.append(parents[path[-1]])
        return np.column_stack(np.divmod(path[::-1], SIDE + 2))[:, ::-1] - 1
    return search


def libtcod(library: ctypes.CDLL, grid: Any, rules: Rules) -> Search:
    costs, path = grid.astype(np.float32), np.empty((SIDE * SIDE, 2), np.int32)
    return lambda start, goal: path[:library.find_path(
        costs.ctypes, SIDE, ctypes.c_float(rules.diagonal or 0), *start, *goal, path.ctypes)]


def cost_of(path: Any, grid: Any, rules: Rules) -> float:
    lengths = np.where(np.diff(path, axis=0).all(axis=1), rules.diagonal or math.inf, 1.0)
    return float((grid[path[1:, 1], path[1:, 0]] * lengths).sum())


def cells_of(map_file: Path) -> Any:
    return np.array([list(row) for row in map_file.read_text().splitlines()[4:]]) == "."


def connected_pairs(grid: Any, random: np.random.Generator, count: int) -> list[tuple[Cell, Cell]]:
    searcher = starbench.Searcher(grid, moves=4)
    cells = [(int(x), int(y)) for y, x in random.permutation(np.argwhere(grid))[:20 * count]]
    return [pair for pair in zip(cells[::2], cells[1::2]) if searcher.distance(*pair) < math.inf][:count]


def compare(name: str, grid: Any, rules: Rules, peers: dict[str, Any]) -> list[str]:
    """A query's mean time with its set-up. Converting the array to a peer's form is not timed."""
    pairs = connected_pairs(grid, np.random.default_rng(1), QUERIES)
    searches = {peer: search for peer, make in {"ours": ours, **peers}.items()
                if (search := make(grid, rules)) is not None}
    seconds, costs = dict.fromkeys(searches, math.inf), {}
    for _ in range(ROUNDS):
        for peer, search in searches.items():
            best = min(seconds[other] for other in searches if other != "ours")
            if peer in costs and peer != "ours" and seconds[peer] > 3 * best:
                continue  # It cannot be the fastest.
            began = time.thread_time()
            paths = [search(*pair).copy() for pair in pairs]
            seconds[peer] = min(seconds[peer], (time.thread_time() - began) / len(pairs))
            costs[peer] = sum(cost_of(path, grid, rules) for path in paths)
    assert all(cost >= costs["ours"] * (1 - 1e-6) for cost in costs.values()), costs
    fastest = min(taken for peer, taken in seconds.items() if peer != "ours")
    return [name, rules.name,
            *(duration_text(seconds[peer]) + "*" * (costs[peer] > costs["ours"] * (1 + 1e-5))
              if peer in seconds else "–" for peer in ("ours", *peers)), f"{fastest / seconds['ours']:.1f}x"]


def beside_peers(folder: Path) -> None:
    measure("c++", "-O2", "-shared", "-fPIC", ROOT / "benchmarks/peers/libtcod.cpp", "-ltcod", "-o",
            folder / "tcod.so")
    peers = {"pyastar2d": pyastar2d, "libtcod": partial(libtcod, ctypes.CDLL(str(folder / "tcod.so"))),
             "scikit-image": scikit_image, "SciPy": scipy}
    random = np.random.default_rng(1)
    is_open = random.random((SIDE, SIDE)) > 0.2
    measure(STARBENCH, "generate", "rooms", "--width", SIDE, "-o", folder / "rooms.map")
    rooms = cells_of(folder / "rooms.map")
    grids = {"rooms": rooms.astype(np.float32), "20% walls": is_open.astype(np.float32),
             "20% walls, costs 1 to 9": (is_open * random.integers(1, 10, is_open.shape)).astype(np.float32),
             "real costs from 1 to 10": random.uniform(1, 10, is_open.shape).astype(np.float32)}
    all_rules = [Rules("4", None), Rules("8, diagonal 1", 1), Rules("8, diagonal √2", math.sqrt(2))]
    print_table(("512x512", "moves", "starbench", *peers, "over the fastest (target: 2x)"),
                (compare(name, grid, rules, peers) for name, grid in grids.items() for rules in all_rules))
    print("\n\\* Its paths were longer than the optimum.\n")


def time_algorithm(algorithm: str, grid: Any, pairs: list[tuple[Cell, Cell]]) -> str:
    began = time.thread_time()
    searcher = starbench.Searcher(grid, algorithm, moves="any-angle" if algorithm in ANY_ANGLE else 8)
    ready = time.thread_time()
    for pair in pairs:
        searcher.find_path(*pair)
    return f"{duration_text((time.thread_time() - ready) / len(pairs))}, {duration_text(ready - began)}"


def every_algorithm(folder: Path) -> None:
    algorithms = [name for name, variant in every_variant().items() if variant["algorithm"] == name]
    columns = {}
    for side, queries in (32, 1000), (1024, 30):
        grid = cells_of(write_cave(folder / str(side), side, 1))
        pairs = connected_pairs(grid, np.random.default_rng(1), queries)
        columns[f"{side}x{side}"] = [time_algorithm(algorithm, grid, pairs) for algorithm in algorithms]
    print_table(("`find_path`, and making the `Searcher`", *columns), zip(algorithms, *columns.values()))
    print()


def tiny_call() -> tuple[str, str, str]:
    searcher = starbench.Searcher(np.ones((4, 4)))
    timer = timeit.Timer(lambda: searcher.find_path((0, 0), (3, 2)), timer=time.thread_time)
    return "`find_path` on 4x4", "under 5 µs", duration_text(min(timer.repeat(5, 20_000)) / 20_000)


def million_rows(folder: Path) -> tuple[str, str, str]:
    run_suite(write_suite(folder, [generated("random", 8, 250_000)],
                          [{"algorithm": "astar", "weight": [1, 1.5, 2, 3]}]))
    began = time.perf_counter()
    assert len(starbench.load(folder / "out").rows) == 1_000_000
    return "`load` of a million rows", "under 3 s", duration_text(time.perf_counter() - began)


def main() -> None:
    with scratch_folder() as folder:
        beside_peers(folder)
        every_algorithm(folder)
        print_table(("what", "target", "measured"), [tiny_call(), million_rows(folder)])


if __name__ == "__main__":
    main()
