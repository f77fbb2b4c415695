#!/usr/bin/env python3
"""Nanoseconds an expansion for each part of the best-first loop, on generated maps."""
import json
from pathlib import Path

from measuring import STARBENCH, measure, print_table, scratch_folder

HEAP: dict[str, object] = {"algorithm": "astar", "open_list": "heap"}
VARIANTS: list[dict[str, object]] = [
    {"algorithm": ["bfs", "dfs", "dijkstra", "greedy", "astar"]},
    {"algorithm": ["bidirectional-dijkstra", "bidirectional-astar"]},
    {"algorithm": "astar", "open_list": ["heap", "std-priority-queue", "std-make-heap", "std-multimap"]},
    {**HEAP, "heuristic": ["manhattan", "euclidean", "chebyshev", "landmarks"]},
    {**HEAP, "tie_break": ["low-g", "fifo", "lifo", "random", "cross", "scale-h", "add-cross"]},
    {**HEAP, "weight": 1.5},
]


def with_patches_of_swamp(map_file: Path) -> Path:
    lines = map_file.read_text().splitlines()
    rows = ["".join("S" if cell == "." and (x // 9 + 2 * (y // 7)) % 5 == 0 else cell
                    for x, cell in enumerate(row))
            for y, row in enumerate(lines[4:])]
    swampy = map_file.with_name("swampy.map")
    swampy.write_text("\n".join(lines[:4] + rows) + "\n")
    return swampy


def main() -> None:
    with scratch_folder() as folder:
        measure(STARBENCH, "generate", "rooms", "--width", 384, "--seed", 9, "-o", folder)
        plain = next(folder.glob("*.map"))
        instances: dict[str, dict[str, object]] = {
            "8 moves": {"map": plain.name},
            "4 moves": {"map": plain.name, "moves": 4},
            "terrain": {"map": with_patches_of_swamp(plain).name, "terrain": {"S": 3}},
        }
        suite = folder / "suite.yaml"
        suite.write_text(json.dumps({
            "instances": [{"group": name, "random": {"count": 30}, **keys}
                          for name, keys in instances.items()],
            "variants": VARIANTS, "repetitions": 3}))
        measure(STARBENCH, "run", suite, "-j", 1, "-o", folder / "results")
        summary = json.loads((folder / "results" / "summary.json").read_text())

    rows = []
    for variant in summary["variants"]:
        pace = {group["name"]: group["time_ns"]["total"] / group["expanded"]["total"]
                for group in variant["groups"]}
        rows.append([variant["name"], *(f"{pace[name]:.0f}" for name in instances)])
    print_table(["ns an expansion", *instances], rows)


if __name__ == "__main__":
    main()
