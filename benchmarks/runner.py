#!/usr/bin/env python3
"""Measures `run` and `merge` themselves: thread scaling, work for each row, and memory."""
import json
from pathlib import Path

from measuring import STARBENCH, Measurement, measure, print_table, scratch_folder

Row = tuple[str, str, str]
Entry = dict[str, object]


def generated(kind: str, side: int, queries: int, seed: int = 1) -> Entry:
    return {"generate": {"kind": kind, "width": side, "height": side, "seed": seed},
            "random": {"count": queries, "seed": 1}}


def write_suite(folder: Path, instances: list[Entry], variants: Entry) -> Path:
    suite = folder / "suite.yaml"
    suite.write_text(json.dumps({"instances": instances, "variants": [variants]}))
    return suite


def run(suite: Path, *options: object) -> Measurement:
    return measure(STARBENCH, "run", suite, "-o", suite.parent / "out", "--overwrite", *options)


def thread_scaling(folder: Path, what: str, instances: list[Entry]) -> list[Row]:
    suite = write_suite(folder, instances, {"algorithm": ["astar", "dijkstra"]})
    one, two = (run(suite, "--no-cache", "-j", threads) for threads in (1, 2))
    return [(f"two threads over one, {what}", "1.8x", f"{one.seconds / two.seconds:.2f}x"),
            (f"memory on two threads, {what}", "under 200 MB", f"{two.peak_megabytes:.0f} MB")]


def million_rows(folder: Path) -> list[Row]:
    variants: Entry = {"algorithm": "astar", "weight": [1, 1.5, 2, 3]}
    tenth = run(write_suite(folder, [generated("random", 8, 25_000)], variants), "-j", 1, "--no-cache")
    suite = write_suite(folder, [generated("random", 8, 250_000)], variants)
    whole = run(suite, "-j", 1, "--no-cache")
    summary = json.loads((folder / "out/summary.json").read_text())
    searching = sum(variant["time_ns"]["total"] for variant in summary["variants"]) / 1e9
    reading = measure(STARBENCH, "run", suite, "-o", folder / "out", "--resume")
    merging = measure(STARBENCH, "merge", folder / "out", "-o", folder / "merged")
    return [
        ("work for a row beyond its search, checking included", "under 2 µs",
         f"{whole.cpu_seconds - searching:.2f} µs"),
        ("`run`: a million rows over 100,000", "10x the time", f"{whole.seconds / tenth.seconds:.1f}x"),
        ("`run`: memory for a million rows", "under 500 MB", f"{whole.peak_megabytes:.0f} MB"),
        ("`run --resume`: reading a million rows", "under 2 s", f"{reading.seconds:.2f} s"),
        ("`merge`: a million rows", "under 500 MB",
         f"{merging.peak_megabytes:.0f} MB, in {merging.seconds:.2f} s")]


def main() -> None:
    with scratch_folder() as folder:
        small_maps = [generated("random", 64, 50, seed) for seed in range(300)]
        rows = [*thread_scaling(folder, "one 512x512 map", [generated("rooms", 512, 600)]),
                *thread_scaling(folder, "300 small maps", small_maps),
                *million_rows(folder)]
    print_table(("what", "target", "measured"), rows)


if __name__ == "__main__":
    main()
