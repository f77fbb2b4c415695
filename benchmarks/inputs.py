"""Measures the parsers, the planning and the limits, through whole runs of the program."""
import gzip
import os
from collections.abc import Iterator
from pathlib import Path

from measuring import STARBENCH, Measurement, print_table, quickest, scratch_folder

Row = tuple[str, str, str]


def plan(folder: Path, instance: str, repeats: int = 3, status: int = 0) -> Measurement:
    suite = folder / "suite.yaml"
    suite.write_text(f"instances: [{instance}]\nvariants: [{{algorithm: astar}}]\n")
    return quickest(repeats, STARBENCH, "run", suite, "--dry-run", status=status)


def write_map(file: Path, side: int, letters: str) -> None:
    """Noise over `letters`, with an open first row and column."""
    table = bytes(ord(letters[byte % len(letters)]) for byte in range(256))
    with file.open("wb") as text:
        text.write(f"type octile\nheight {side}\nwidth {side}\nmap\n{'.' * side}\n".encode())
        for _ in range(side - 1):
            text.write(b"." + os.urandom(side - 1).translate(table) + b"\n")


def parsers(folder: Path) -> Iterator[Row]:
    write_map(folder / "large.map", 8192, "....@")
    seconds = plan(folder, "{map: large.map, queries: [{start: [0, 0], goal: [1, 0]}]}").seconds
    yield "8192x8192 map: read, parse, hash", "200 MB/s", f"{8192 ** 2 / 1e6 / seconds:.0f} MB/s"

    nodes = 800_000
    arcs = "".join(f"a {node} {(node + step) % nodes + 1} {node * step % 9973}\n"
                   for node in range(1, nodes + 1) for step in (1, 7, 1000))
    text = f"p sp {nodes} {3 * nodes}\n{arcs}".encode()
    packed = gzip.compress(text, 1)
    for name, content, target in (("roads.gr", text, "100 MB/s"), ("roads.gr.gz", packed, "")):
        (folder / name).write_bytes(content)
        seconds = plan(folder, f"{{graph: {name}, queries: [{{start: 1, goal: 2}}]}}").seconds
        speed = len(text) / 1e6 / seconds
        yield f"DIMACS {name}: read, parse, build, hash", target, f"{speed:.0f} MB/s of text"


def planning(folder: Path) -> Iterator[Row]:
    write_map(folder / "one.map", 512, "....@")
    for number in range(700):
        (folder / f"set{number}.map").hardlink_to(folder / "one.map")
        row = f"40\tmaps/set/set{number}.map\t512\t512\t0\t170\t310\t0\t377.149\n"
        (folder / f"set{number}.scen").write_text("version 1\n" + row * 2300)
    run = plan(folder, "{scen: set*.scen}", repeats=1)
    yield "Plan 700 maps and 1.6 million queries", "", f"{run.seconds:.2f} s, {run.peak_megabytes:.0f} MB"


def limits(folder: Path) -> Iterator[Row]:
    (folder / "huge.map").write_text("type octile\nheight 90000\nwidth 90000\nmap\n")
    (folder / "huge.gr").write_text("p sp 9000000000 1\n")
    aliases = "&a0 [x, x], " + ", ".join(f"&a{i + 1} [*a{i}, *a{i}]" for i in range(60))
    instances = ["{map: huge.map, random: {count: 1}}", "{graph: huge.gr, random: {count: 1}}", aliases,
                 "{generate: {kind: cave, width: 30000}, random: {count: 1}}", "[" * 1_000_000,
                 "{generate: {kind: cave, width: 16000}, random: {count: 1e12}}"]
    slowest = max(plan(folder, instance, repeats=1, status=2).seconds for instance in instances)
    yield "Slowest refusal of input past a limit", "1 s", f"{slowest:.3f} s"


def main() -> None:
    with scratch_folder() as folder:
        # A child's peak memory counts this script's, so the part that reports it goes first.
        rows = [row for part in (planning, parsers, limits) for row in part(folder)]
    print_table(("what", "target", "measured"), rows)


if __name__ == "__main__":
    main()
