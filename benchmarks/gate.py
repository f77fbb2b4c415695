"""Times `compare` on two runs of a million rows, and `solve` on a small and a large map."""
import shutil

from measuring import STARBENCH, measure, print_table, scratch_folder

MILLION_ROWS = """
instances:
  - generate: {kind: random, width: 24, height: 24, seed: 1}
    random: {count: 125000, seed: 1}
  - generate: {kind: cave, width: 24, height: 24, seed: 2}
    random: {count: 125000, seed: 2}
variants:
  - algorithm: astar
    weight: [1, 1.5, 2, 3]
"""
ONE_QUERY = """
instances: [{{generate: {{kind: rooms, width: {0}, height: {0}, seed: 1}}, random: {{count: 1, seed: 1}}}}]
variants: [{{algorithm: [dijkstra, astar]}}]
"""


def main() -> None:
    rows = []
    with scratch_folder() as folder:
        suite = folder / "suite.yaml"
        suite.write_text(MILLION_ROWS)
        measure(STARBENCH, "run", suite, "-o", folder / "base", "--no-cache")
        shutil.copytree(folder / "base", folder / "new")
        taken = measure(STARBENCH, "compare", folder / "base", folder / "new", "--max-time", "25%")
        rows.append(["`compare`, a million rows each", "under 5 s and 500 MB",
                     f"{taken.seconds:.2f} s, {taken.peak_megabytes:.0f} MB"])
        for side in 32, 512:
            suite.write_text(ONE_QUERY.format(side))
            seconds = min(measure(STARBENCH, "solve", suite).seconds for _ in range(5))
            rows.append([f"`solve`, two variants drawn on {side}x{side}", "none", f"{seconds * 1000:.0f} ms"])
    print_table(["what", "target", "measured"], rows)


if __name__ == "__main__":
    main()
