#!/usr/bin/env python3
"""Times the hierarchy beside RoutingKit's on road graphs, taking turns, and prints Markdown tables.

Both times include the path. RoutingKit's are those that its own test program prints, for a query's distance
and for its node path. That program rounds both down to whole microseconds, and has just unpacked the arc path
when it times the node path, so it errs in RoutingKit's favour.
"""
import argparse
import gzip
import json
import re
import sys
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import median

# This puts benchmarks/ on the path.
from compare_peers import Contest, print_ratios
from measuring import Entry, duration_text, measure, print_table, scratch_folder
from searches import time_alone

CONTEST = Contest("hierarchy", {"algorithm": "hierarchy"}, "RoutingKit", 4)
NO_PATH = 2**31 - 1  # RoutingKit's inf_weight.


def write_vectors(folder: Path, **vectors: Iterable[int]) -> list[Path]:
    """A file for each, of bare 32-bit numbers, as RoutingKit reads them."""
    for name, values in vectors.items():
        (folder / name).write_bytes(array("I", values).tobytes())
    return [folder / name for name in vectors]


def write_graph(dimacs: Path, folder: Path) -> list[Path]:
    with gzip.open(dimacs, "rt") if dimacs.suffix == ".gz" else open(dimacs) as file:
        lines = [line.split() for line in file if line.startswith(("p", "a"))]
    nodes = int(lines[0][2])
    tails, heads, weights = zip(*sorted((int(a) - 1, int(b) - 1, int(cost)) for _, a, b, cost in lines[1:]))
    first_out = (bisect_left(tails, node) for node in range(nodes + 1))
    return write_vectors(folder, first_out=first_out, head=heads, weight=weights)


def time_routingkit(programs: Path, files: list[Path], folder: Path) -> float:
    """Microseconds for each query of our last run. The program fails unless it finds the same costs."""
    rows = list(map(json.loads, (folder / "out/queries.jsonl").read_text().splitlines()))
    queries = write_vectors(folder, source=(int(row["start"]) - 1 for row in rows),
                            target=(int(row["goal"]) - 1 for row in rows),
                            distance=(NO_PATH if row["cost"] is None else round(row["cost"]) for row in rows))
    output = measure(programs / "test_contraction_hierarchy_path_query", *files, *queries).output
    distance, path = map(int, re.findall(r"avg (?:dist|node path) running time : (\d+)", output))
    return distance + path


def time_graph(dimacs: Path, folder: Path,
               options: argparse.Namespace) -> tuple[dict[str, float], dict[str, float]]:
    """By name: the microseconds a query, and the seconds of preprocessing."""
    files = [*write_graph(dimacs, folder), folder / "hierarchy"]
    times: dict[str, list[float]] = defaultdict(list)
    preparing = defaultdict(list, {CONTEST.peer: [
        measure(options.routingkit / "compute_contraction_hierarchy", *files).seconds]})
    # The peer gets no warm-up, so ours gets none either.
    instance: Entry = {"graph": str(dimacs.resolve()), "random": {"count": options.queries}, "episode": True}
    for _ in range(options.rounds):
        summary = time_alone(folder, instance, CONTEST.variant)
        times[CONTEST.name].append(summary["time_ns"]["mean"] / 1000)
        preparing[CONTEST.name].append(summary["preprocessing"]["time_ns"] / 1e9)
        times[CONTEST.peer].append(time_routingkit(options.routingkit, files, folder))
    return ({name: median(values) for name, values in times.items()},
            {name: median(values) for name, values in preparing.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("routingkit", type=Path, help="the bin folder of a built RoutingKit")
    parser.add_argument("data", type=Path, help="a folder of DIMACS graphs")
    parser.add_argument("--graphs", nargs="+", default=["USA-road-d.BAY.gr.gz"], metavar="FILE")
    parser.add_argument("--queries", type=int, default=1000, help="time N random queries (default 1000)")
    parser.add_argument("--rounds", type=int, default=3, help="report the median of N rounds (default 3)")
    options = parser.parse_args()

    graphs = []
    for name in options.graphs:
        print(f"timing {name}", file=sys.stderr)
        with scratch_folder() as folder:
            graphs.append(time_graph(options.data / name, folder, options))

    print_ratios([CONTEST], options.graphs, [times for times, _ in graphs])
    print()
    print_table(["a query, and preprocessing", *options.graphs],
                ([name, *(f"{times[name]:.1f} µs, {duration_text(built[name])}" for times, built in graphs)]
                 for name in graphs[0][0]))


if __name__ == "__main__":
    main()
