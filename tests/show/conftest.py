import csv
import io
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

CARELESS = [sys.executable, str(Path(__file__).with_name("careless_planner.py"))]
HOSTILE = [
    "</script><img src=x onerror=alert(1)>",
    "=1+1",
    "50%_a&b",
    "$x^$",
    '_a|b,"c"',
    "[x]{{data}}\\~#--",
]
WALL = "........\n...@....\n...@....\n...@....\n........\n"


@pytest.fixture
def run(starbench):
    """Runs a suite, given as a dictionary, into the folder `out`, and returns its rows."""
    return lambda suite, status=0: starbench.run_suite(json.dumps(suite), status=status)


@pytest.fixture
def read_csv(starbench):
    return lambda *flags: list(
        csv.DictReader(io.StringIO(starbench("table", "out", "--format", "csv", *flags).stdout))
    )


@pytest.fixture
def algorithms(starbench):
    """All that `list` shows."""
    names = re.findall(r"^  (\S+)", starbench("list").stdout.split("\n\n")[0], re.MULTILINE)
    assert {"astar", "jps", "hierarchy"} <= set(names)
    return names


@pytest.fixture
def sweep(run):
    """Five variants on two groups of maps."""
    return run(
        {
            "instances": [
                {
                    "group": kind,
                    "generate": {"kind": kind, "width": 40, "height": 30, "seed": seed},
                    "random": {"count": 12, "seed": seed},
                }
                for kind in ["random", "cave"]
                for seed in [1, 2]
            ],
            "variants": [
                {"algorithm": "dijkstra"},
                {"algorithm": "astar", "heuristic": ["octile", "manhattan"], "tie_break": ["high-g", "fifo"]},
            ],
        }
    )


@pytest.fixture
def failing(run):
    """The careless planner passes queries 0 and 1, walks through the wall on 2, and crashes on 3."""
    ends = [([0, 0], [7, 0]), ([0, 4], [5, 4]), ([1, 2], [6, 2]), ([0, 1], [0, 4])]
    return run(
        {
            "instances": [
                {"grid": WALL, "queries": [{"start": start, "goal": goal} for start, goal in ends]}
            ],
            "variants": [{"algorithm": "astar"}, {"name": "careless", "command": CARELESS}],
        },
        status=1,
    )


@pytest.fixture
def hostile(run):
    """The names of a run's variants, which each format would like to read as its own markup."""
    queries = [{"start": [1, 2], "goal": [6, 2]}, {"start": [0, 0], "goal": [7, 0]}]
    run(
        {
            "name": HOSTILE[0],
            "instances": [{"group": group, "grid": WALL, "queries": queries} for group in HOSTILE[:2]],
            "variants": [
                {"name": name, "algorithm": "astar", "tie_break": tie_break}
                for name, tie_break in zip(HOSTILE[1:], ["high-g", "low-g", "fifo", "lifo", "cross"])
            ]
            + [{"name": HOSTILE[0], "command": CARELESS}],
        },
        status=1,
    )
    return HOSTILE[1:] + HOSTILE[:1]


@pytest.fixture
def unfinished(starbench, sweep):
    """The sweep as a kill would leave it, in the middle of the 11th of its 48 queries."""
    folder = starbench.folder / "out"
    (folder / "run.json").write_text(
        json.dumps({**json.loads((folder / "run.json").read_text()), "complete": False})
    )
    lines = (folder / "queries.jsonl").read_text().splitlines(keepends=True)
    (folder / "queries.jsonl").write_text("".join(lines[:53])[:-20])
    (folder / "summary.json").unlink()
    return "Unfinished run: 10 of 48 queries"


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    """Each browser in turn, with the folder that it saves to. `-k chromium` or `-k firefox` picks one."""
    from tests.show.chromium import Chromium
    from tests.show.firefox import Firefox

    profile, downloads = tmp_path_factory.mktemp("profile"), tmp_path_factory.mktemp("downloads")
    driver = {"chromium": Chromium, "firefox": Firefox}[request.param](profile, downloads)
    yield driver, downloads
    driver.quit()


@pytest.fixture
def page(browser):
    """A browser tab. The test fails if its page causes a complaint or asks for anything but itself."""
    from tests.show.page import Page

    page = Page(*browser)
    page.driver.complaints()
    yield page
    assert page.strangers() == []
    assert page.driver.complaints() == []


@pytest.fixture
def play(starbench):
    """Starts `starbench play` with these arguments, and returns its address."""
    servers = []

    def start(*arguments, env=None):
        servers.append(subprocess.Popen(
            [starbench.path, "play", *map(str, arguments), *["--no-open"] * (env is None)],
            cwd=starbench.folder, env={**starbench.env, **(env or {})}, stdout=subprocess.PIPE, text=True))
        address = servers[-1].stdout.readline().strip()
        assert address.startswith("http://127.0.0.1:")
        return address

    yield start
    for server in servers:
        was_serving = server.poll() is None
        server.send_signal(signal.SIGINT)
        server.communicate(timeout=30)
        assert was_serving


@pytest.fixture
def numbers(starbench):
    """Runs `plot` with a Python that keeps what it is given to draw, and returns that by figure."""
    spy = starbench.write("spy", f'#!/bin/sh\n[ -d "$2" ] && cp -r "$2" given\nexec {sys.executable} "$@"\n')
    spy.chmod(0o755)

    def plot(*flags):
        starbench("plot", "out", "--format", "svg", *flags, env={"STARBENCH_PYTHON": str(spy)})
        return {
            file.stem: json.loads(file.read_text()) for file in (starbench.folder / "given").glob("*.json")
        }

    return plot
