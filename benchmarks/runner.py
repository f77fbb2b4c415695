"""Measures `run` itself: thread scaling, work for each row, and memory."""
from pathlib import Path

from measuring import Entry, generated, print_table, run_suite, scratch_folder, summaries, write_suite

Row = tuple[str, str, str]


def thread_scaling(folder: Path, what: str, instances: list[Entry]) -> list[Row]:
    suite = write_suite(folder, instances, [{"algorithm": ["astar", "dijkstra"]}])
    one, two = (run_suite(suite, "--no-cache", "-j", threads) for threads in (1, 2))
    return [(f"two threads over one, {what}", "1.8x", f"{one.seconds / two.seconds:.2f}x"),
            (f"memory on two threads, {what}", "under 200 MB", f"{two.peak_megabytes:.0f} MB")]


def work_a_row(folder: Path) -> Row:
    suite = write_suite(folder, [generated("random", 8, 250_000)],
                        [{"algorithm": "astar", "weight": [1, 1.5, 2, 3]}])
    run = run_suite(suite, "-j", 1, "--no-cache")
    variants = summaries(suite).values()
    searching = sum(variant["time_ns"]["total"] for variant in variants) / 1e9
    microseconds = (run.cpu_seconds - searching) * 1e6 / sum(variant["rows"] for variant in variants)
    return "work for a row beyond its search, checking included", "under 2 µs", f"{microseconds:.2f} µs"


def large_map(folder: Path) -> Row:
    run = run_suite(write_suite(folder, [generated("random", 4096, 4)], [{"algorithm": "astar"}]))
    return "memory of a checked run on 4096x4096", "5 GB", f"{run.peak_megabytes / 1000:.2f} GB"


def main() -> None:
    with scratch_folder() as folder:
        small_maps = [generated("random", 64, 50, seed) for seed in range(300)]
        rows = [*thread_scaling(folder, "one 512x512 map", [generated("rooms", 512, 600)]),
                *thread_scaling(folder, "300 small maps", small_maps), work_a_row(folder), large_map(folder)]
    print_table(("what", "target", "measured"), rows)


if __name__ == "__main__":
    main()
