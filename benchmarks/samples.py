"""Writes an input of each kind, at any size, and gives the suite's instance for it."""
import math
import random
from pathlib import Path

from measuring import STARBENCH, Entry, measure

SEED = 2027
MOVES = ("8", "4", "8-cut-one", "8-cut-any", "hex-odd-r", "any-angle")


def write_cave(folder: Path, side: int, queries: int) -> Path:
    cave = folder / "cave.map"
    measure(STARBENCH, "generate", "cave", "--width", side, "--seed", SEED, "--queries", queries, "-o", cave)
    return cave


def terrain(cave: Path) -> Entry:
    lines = cave.read_text().splitlines()
    rows = ["".join("S" if cell == "." and (x // 9 + 2 * (y // 7)) % 5 == 0 else cell
                    for x, cell in enumerate(row))
            for y, row in enumerate(lines[4:])]
    cave.with_name("swampy.map").write_text("\n".join(rows))
    return {"map": "swampy.map", "terrain": {"S": 3}}


def rough_terrain(cave: Path) -> Entry:
    """Each open cell has a cost of its own."""
    chance = random.Random(SEED)
    rows = (",".join(f"{chance.uniform(1, 10):.3f}" if cell == "." else "0" for cell in row)
            for row in cave.read_text().splitlines()[4:])
    cave.with_name("rough.csv").write_text("\n".join(rows))
    return {"map": "rough.csv", "cells": "weights"}


def ros_map(cave: Path) -> Entry:
    rows = cave.read_text().splitlines()[4:]
    pixels = "".join(rows).encode().translate(bytes.maketrans(b".@", b"\xfe\x00"))
    cave.with_name("robot.pgm").write_bytes(f"P5 {len(rows[0])} {len(rows)} 255\n".encode() + pixels)
    cave.with_name("robot.yaml").write_text(
        "{image: robot.pgm, resolution: 0.05, origin: [0, 0, 0], negate: 0, "
        "occupied_thresh: 0.65, free_thresh: 0.196}")
    return {"map": "robot.yaml", "robot_radius": 0.05}


def streets(side: int) -> tuple[list[tuple[int, int]], list[tuple[int, int, int]]]:
    """Jittered crossings, numbered from 1, and the streets between them: every 16th is whole, and quick."""
    chance = random.Random(SEED)
    places = [(x * 1000 + chance.randrange(900), y * 1000 + chance.randrange(900))
              for y in range(side) for x in range(side)]
    edges = []
    for node, place in enumerate(places):
        y, x = divmod(node, side)
        for other, fits, is_main in ((node + 1, x + 1 < side, y % 16 == 0),
                                     (node + side, y + 1 < side, x % 16 == 0)):
            if fits and (is_main or chance.random() > 0.3):
                slowness = 1 if is_main else chance.randint(2, 4)
                edges.append((node + 1, other + 1, math.ceil(math.dist(place, places[other]) * slowness)))
    return places, edges


def dimacs_roads(folder: Path, side: int) -> Entry:
    places, edges = streets(side)
    arcs = "".join(f"a {a} {b} {weight}\na {b} {a} {weight}\n" for a, b, weight in edges)
    (folder / "roads.gr").write_text(f"p sp {len(places)} {2 * len(edges)}\n{arcs}")
    points = "".join(f"v {node} {x} {y}\n" for node, (x, y) in enumerate(places, 1))
    (folder / "roads.co").write_text(f"p aux sp co {len(places)}\n{points}")
    return {"graph": "roads.gr", "coordinates": "roads.co"}


def typed_graph(side: int, queries: int) -> Entry:
    """Its h values lead to node 1, so every query does."""
    places, edges = streets(side)
    nodes = sorted({node for edge in edges for node in edge[:2]})
    estimates = {node: math.floor(math.dist(places[node - 1], places[0])) for node in nodes}
    starts = random.Random(SEED).choices(nodes, k=queries)
    return {"graph": {"edges": edges, "h": estimates},
            "queries": [{"start": start, "goal": 1} for start in starts]}


def every_kind(folder: Path, side: int, queries: int) -> dict[str, Entry]:
    """The grids are `side` cells wide, the DIMACS graph half that, and the typed one an eighth."""
    cave = write_cave(folder, side, 1)
    kinds: dict[str, Entry] = {f"moves {moves}": {"map": cave.name, "moves": moves} for moves in MOVES}
    kinds |= {"terrain": terrain(cave), "rough terrain": rough_terrain(cave), "ROS": ros_map(cave),
              "DIMACS": dimacs_roads(folder, side // 2)}
    for instance in kinds.values():
        instance["random"] = {"count": queries}
    return kinds | {"typed graph": typed_graph(max(side // 8, 6), queries)}
