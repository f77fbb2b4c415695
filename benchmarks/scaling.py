"""How the commands that handle every row grow from 100,000 rows to a million."""
import shutil
from collections import defaultdict
from pathlib import Path
from statistics import median

from measuring import (STARBENCH, Entry, Measurement, duration_text, generated, measure, print_table,
                       scratch_folder, write_suite)

ROUNDS = 5
# The last fails often, which gives the report pictures to draw.
VARIANTS: list[Entry] = [{"algorithm": ["dijkstra", "bfs", "greedy", "jps"]},
                         {"algorithm": "astar", "weight": [1, 1.5, 2, 3, 5]},
                         {"name": "failing", "algorithm": "astar", "weight": 1.2, "expect": "optimal"}]


def measure_commands(folder: Path, queries_a_map: int) -> dict[str, Measurement]:
    maps = [generated("random", 12, queries_a_map, seed) for seed in range(10)]
    suite = write_suite(folder, maps, VARIANTS)
    results, merged = folder / "results", folder / "merged"
    taken = {
        "run": measure(STARBENCH, "run", suite, "-o", results, "--no-cache", "-j", 1, status=1),
        "run --resume": measure(STARBENCH, "run", suite, "-o", results, "--resume", status=1),
        "merge": measure(STARBENCH, "merge", results, "-o", merged, status=1),
        "compare": measure(STARBENCH, "compare", results, merged, "--max-time", "25%", status=1),
        "table": measure(STARBENCH, "table", results, "--by", "map"),
        "report": measure(STARBENCH, "report", results),
    }
    for written in results, merged:
        shutil.rmtree(written)
    return taken


def main() -> None:
    rounds: dict[str, dict[int, list[Measurement]]] = defaultdict(lambda: defaultdict(list))
    with scratch_folder() as folder:
        for queries in (1000, 10_000) * ROUNDS:
            for command, taken in measure_commands(folder, queries).items():
                rounds[command][queries].append(taken)
    rows = []
    for command, by_size in rounds.items():
        tenth, whole = (min(taken, key=lambda one: one.seconds) for taken in by_size.values())
        # The kernel's time for a large file varies with how much free memory it has at hand.
        own_tenth, own_whole = (median(one.user_seconds for one in taken) for taken in by_size.values())
        rows.append([f"`{command}`", duration_text(tenth.seconds), duration_text(whole.seconds),
                     f"{whole.seconds / tenth.seconds:.1f}x", f"{own_whole / own_tenth:.1f}x",
                     f"{whole.peak_megabytes:.0f} MB"])
    print_table(["command", "100,000 rows", "a million", "growth", "outside the kernel", "memory"], rows)


if __name__ == "__main__":
    main()
