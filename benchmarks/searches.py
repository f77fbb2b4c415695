"""Times every algorithm, heuristic, tie-breaker and open list on each kind of input, tiny and large."""
import re
import subprocess
from pathlib import Path
from typing import Any

from measuring import (STARBENCH, Entry, duration_text, measure, print_table, run_suite, scratch_folder,
                       summaries, time_an_expansion, write_suite)
from samples import every_kind

# Their expansions are no measure of their work.
SKIPPING_CELLS = ("jps", "jps-plus", "hierarchy", "hpa", "any-angle", "smooth")
TYPED_OCTILE = "max(dx, dy) + (sqrt(2) - 1)*min(dx, dy)"


def every_variant() -> dict[str, Entry]:
    """Each algorithm, and then A* with each other component that `list` shows."""
    variants: dict[str, Entry] = {}
    for section in measure(STARBENCH, "list").output.split("\n\n")[:-1]:
        key = section.split()[0]
        for name in re.findall(r"^  (\S+)", section, re.M):
            variants[name if key == "algorithm" else f"{key}: {name}"] = {"algorithm": "astar", key: name}
    del variants["ida"]  # Its time grows with the square of the map.
    variants["weight: 1.5"] = {"algorithm": "astar", "weight": 1.5}
    variants["smooth"] = {"algorithm": "astar", "smooth": True}
    for name in "xdp", "xup":  # At a weight of 1 they are plain A*.
        variants[f"priority: {name}"]["weight"] = 1.5
    variants["heuristic: formula"]["h"] = TYPED_OCTILE
    variants["priority: formula"]["f"] = "g + h"
    # Landmarks cost the most an expansion, so they also go through each other loop.
    for key, value in (("open_list", "heap"), ("weight", 1.5), ("algorithm", "greedy"),
                       ("algorithm", "bidirectional-astar")):
        variants[f"landmarks, {key}: {value}"] = {"algorithm": "astar", "heuristic": "landmarks", key: value}
    return variants


def is_accepted(folder: Path, instance: Entry, variant: Entry) -> bool:
    command = [str(STARBENCH), "run", str(write_suite(folder, [instance], [variant])), "--dry-run"]
    return subprocess.run(command, capture_output=True).returncode == 0


def time_alone(folder: Path, instance: Entry, variant: Entry) -> Any:
    """Its summary, from a run of its own."""
    suite = write_suite(folder, [instance], [{"name": "alone", **variant}])
    run_suite(suite, "-j", 1)
    return summaries(suite)["alone"]


def print_tables(size: str, kinds: list[str], results: dict[str, dict[str, Any]]) -> None:
    def pace(summary: Any) -> str:
        return f"{time_an_expansion(summary):.0f}"

    def query_and_build(summary: Any) -> str:
        return ", ".join(duration_text(ns / 1e9)
                         for ns in (summary["time_ns"]["mean"], summary["preprocessing"]["time_ns"]))

    for title, text, names in (
            ("ns an expansion", pace, [name for name in results if name not in SKIPPING_CELLS]),
            ("a query, and preprocessing", query_and_build,
             ["astar", "heuristic: landmarks", "dial", "theta", "lazy-theta", *SKIPPING_CELLS])):
        print_table([f"{size}: {title}", *kinds],
                    ([name, *(text(row[kind]) if kind in row else "-" for kind in kinds)]
                     for name, row in results.items() if name in names and row))
        print()


def main() -> None:
    variants = every_variant()
    accepted: dict[str, list[str]] = {}
    for side, queries in (32, 500), (1024, 12):
        results: dict[str, dict[str, Any]] = {name: {} for name in variants}
        with scratch_folder() as folder:
            instances = every_kind(folder, side, queries)
            for kind, instance in instances.items():
                if kind not in accepted:
                    accepted[kind] = [name for name, variant in variants.items()
                                      if is_accepted(folder, instance, variant)]
                for name in accepted[kind]:
                    results[name][kind] = time_alone(folder, instance, variants[name])
        print_tables(f"{side}x{side}", list(instances), results)


if __name__ == "__main__":
    main()
