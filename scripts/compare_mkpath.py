#!/usr/bin/env python3
"""Times jps and the hierarchy beside mkpath's searches, taking turns, and prints Markdown tables.

It runs mkpath's examples `jps` and `jps_plus_bb`. They print each path while their timer runs, which is
unfair to them, so build them to print only each cost, after the timer has stopped.
"""
import argparse
import json
import re
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

# This puts benchmarks/ on the path.
from compare_peers import Contest, cold_instance, print_ratios, write_sample
from measuring import measure, print_table, scratch_folder
from searches import time_alone

JPS = Contest("jps", {"algorithm": "jps"}, "mkpath jps", 3)
HIERARCHY = Contest("hierarchy", {"algorithm": "hierarchy"}, "mkpath jps_plus_bb", 3)
MICROSECONDS = {"ns": 1e-3, "µs": 1, "ms": 1e3, "s": 1e6}


def write_local_sample(map_file: Path, every: int, folder: Path) -> Path:
    """mkpath opens the map that each row names, beside the sample."""
    sample = write_sample(map_file, every, folder)
    rows = (row.split() for row in sample.read_text().splitlines()[1:])
    renamed = ("\t".join([row[0], map_file.name, *row[2:]]) for row in rows)
    sample.write_text("\n".join(["version 1", *renamed]) + "\n")
    return sample


def provide_goal_bounds(program: Path, map_file: Path, tables: Path) -> None:
    """Puts them beside the map. They are slow to compute, so a copy is kept in `tables`."""
    beside = Path(f"{map_file}.bb+")
    kept = tables / beside.name
    if kept.exists():
        shutil.copy(kept, beside)
    else:
        measure(program, "--generate", map_file)
        tables.mkdir(parents=True, exist_ok=True)
        shutil.copy(beside, kept)


def run_mkpath(program: Path, sample: Path) -> tuple[float, list[float]]:
    """The microseconds a query, by its own timer, and the cost of each path to two decimals."""
    output = measure(program, sample).output
    costs = [float(cost) for cost in re.findall(r"^\d+\.\d+", output, re.MULTILINE)]
    [(time, unit)] = re.findall(r"Search: ([\d.]+)(\w+)", output)
    return float(time) * MICROSECONDS[unit] / len(costs), costs


def time_map(contest: Contest, map_file: Path, options: argparse.Namespace) -> dict[str, float]:
    """By name, the microseconds a query."""
    print(f"timing {map_file.stem}", file=sys.stderr)
    program = options.mkpath / contest.peer.split()[1]
    times: dict[str, list[float]] = defaultdict(list)
    with scratch_folder() as folder:
        sample = write_local_sample(map_file, options.every, folder)
        if contest is HIERARCHY:
            provide_goal_bounds(program, folder / map_file.name, options.tables)
        for _ in range(options.rounds):
            microseconds, costs = run_mkpath(program, sample)
            times[contest.peer].append(microseconds)
            summary = time_alone(folder, cold_instance(sample), contest.variant)
            times[contest.name].append(summary["time_ns"]["mean"] / 1000)
            rows = map(json.loads, (folder / "out/queries.jsonl").read_text().splitlines())
            ours = [row["cost"] for row in rows if row["cost"] is not None]
            if any(abs(cost - theirs) > 0.01 for cost, theirs in zip(ours, costs, strict=True)):
                sys.exit(f"{contest.name} and mkpath disagree on the costs of {sample.name}")
    return {name: median(values) for name, values in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mkpath", type=Path, help="the folder of mkpath's built examples")
    parser.add_argument("--jps", type=Path, nargs="+", default=[], metavar="MAP",
                        help="time jps beside mkpath's on these maps, each beside its .scen")
    parser.add_argument("--hierarchy", type=Path, nargs="+", default=[], metavar="MAP",
                        help="time the hierarchy beside mkpath's goal bounding on these")
    parser.add_argument("--tables", type=Path, default=Path("goal-bounds"), metavar="FOLDER",
                        help="where to keep the goal-bounding tables between runs (default goal-bounds)")
    parser.add_argument("--every", type=int, default=10, help="time every Nth query (default 10)")
    parser.add_argument("--rounds", type=int, default=3, help="report the median of N rounds (default 3)")
    options = parser.parse_args()
    if not options.jps and not options.hierarchy:
        parser.error("name some maps with --jps or --hierarchy")

    for contest, map_files in (JPS, options.jps), (HIERARCHY, options.hierarchy):
        if not map_files:
            continue
        maps = [time_map(contest, map_file, options) for map_file in map_files]
        names = [map_file.stem for map_file in map_files]
        print_ratios([contest], names, maps)
        print()
        print_table(["microseconds a query", *names],
                    ([name, *(f"{times[name]:,.1f}" for times in maps)] for name in maps[0]))
        print()


if __name__ == "__main__":
    main()
