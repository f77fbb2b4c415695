"""Times every command, from its start to its exit, on a tiny input and a large one."""
import functools
import http.server
import re
import shutil
import subprocess
import sys
import threading
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measuring import STARBENCH, duration_text, measure, print_table, scratch_folder, write_suite
from samples import write_cave

SIZES = {"32x32, 20 queries": (32, 20), "1024x1024, 200 queries": (1024, 200)}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


@contextmanager
def mirror_of(cave: Path) -> Iterator[str]:
    """The address of a local server that offers the map as the family `dao`."""
    (cave.parent / "dao").mkdir()
    for part, file in ("map", cave), ("scen", Path(f"{cave}.scen")):
        with zipfile.ZipFile(cave.parent / f"dao/dao-{part}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(file, file.name)
    handler = functools.partial(QuietHandler, directory=str(cave.parent))
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def seconds_until_play_serves(suite: Path) -> float:
    """It has no end, so this is the time until it prints its address."""
    began = time.perf_counter()
    with subprocess.Popen([STARBENCH, "play", suite, "--no-open"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as server:
        next(iter(server.stdout or []))
        seconds = time.perf_counter() - began
        server.terminate()
    return seconds


def time_commands(folder: Path, side: int, queries: int) -> dict[str, float]:
    cave = write_cave(folder, side, queries)
    suite = write_suite(folder, [{"scen": f"{cave.name}.scen"}],
                        [{"algorithm": ["dijkstra", "astar", "jps"]}])
    results, new = folder / "results", folder / "new"
    measure(STARBENCH, "run", suite, "-o", results)
    last_query = ["--query", queries - 1]
    with mirror_of(cave) as mirror:
        commands: dict[str, list[object]] = {
            "run": [suite, "-o", new, "--no-cache"],
            "solve": [suite, *last_query],
            "solve --html": [new / "replay.html", suite, *last_query],
            "bench": [suite, "--benchmark_min_time=0.01"],
            "list": [],
            "init": ["-o", new],
            "audit": [suite],
            "compare": [results, results],
            "fuzz": [suite, "--cases", 10_000],
            "table": [results],
            "plot": [results, "-o", new],
            "report": [results],
            "generate": ["cave", "--width", side, "--queries", queries, "-o", new],
            "fetch": ["dao", "--base-url", mirror, "-o", new],
            "merge": [results, "-o", new],
            "submit --dry-run": [suite, "--shards", 8, "-o", new],
        }

        def seconds_for(name: str) -> float:
            shutil.rmtree(new, ignore_errors=True)
            return measure(STARBENCH, *name.split(), *commands[name]).seconds

        times = {name: min(seconds_for(name) for _ in range(3)) for name in commands}
    return times | {"play": min(seconds_until_play_serves(suite) for _ in range(3))}


def main() -> None:
    columns = []
    for side, queries in SIZES.values():
        with scratch_folder() as folder:
            columns.append(time_commands(folder, side, queries))
    print_table(["command", *SIZES],
                ([f"`{name}`", *(duration_text(column[name]) for column in columns)] for name in columns[0]))
    offered = set(re.findall(r"^  (\w+)  ", measure(STARBENCH, "--help").output, re.M))
    if untimed := offered - {name.split()[0] for name in columns[0]}:
        sys.exit(f"Not timed: {', '.join(sorted(untimed))}")


if __name__ == "__main__":
    main()
