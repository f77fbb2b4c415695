"""scripts/run, with stand-ins on PATH for the programs that would change the machine or the build."""
import os
from pathlib import Path

import pytest

SUITE = """
instances: [{grid: "..\\n..", queries: [{start: [0, 0], goal: [1, 1]}]}]
variants: [{algorithm: astar}]
"""
DETOUR = """
instances: [{generate: {kind: random, width: 40, height: 40, seed: 3}, random: {count: 30, seed: 1}}]
variants: [{algorithm: greedy, expect: optimal}]
"""


@pytest.fixture
def script(starbench, root, build):
    def stand_in(name, body):
        starbench.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)

    stand_in("cmake", 'exit "${CMAKE_STATUS:-0}"')
    stand_in("dpkg-query", 'for name; do :; done; [ "$name" = "$MISSING" ] || echo installed')
    stand_in("apt-get", 'echo "apt-get ran: $*"')
    stand_in("sudo", 'exec "$@"')
    starbench.path = root / "scripts/run"
    starbench.env.update(PATH=f"{starbench.folder / 'bin'}:{os.environ['PATH']}", STARBENCH_BUILD=str(build),
                         CONDA_PREFIX="")
    return starbench


@pytest.mark.parametrize("suite, status", [(SUITE, 0), (DETOUR, 1)], ids=["kept", "broken"])
def test_runs_a_suite_from_the_caller_s_folder_and_ends_with_the_report(script, suite, status):
    script.write("my suite.yaml", suite)
    done = script("my suite.yaml", status=status)
    report = script.folder / done.stdout.splitlines()[-1]
    assert report.name == "report.html" and report.is_file() and report.parent.parent.name == "results"
    assert "apt-get" not in done.stderr


@pytest.mark.skipif(not Path("/etc/debian_version").exists(), reason="it installs only on Debian and Ubuntu")
def test_says_what_it_installs_first_and_installs_only_that(script):
    said = script("--dry-run", env={"MISSING": "libfmt-dev"}).stderr.splitlines()
    assert said[0].startswith("Installing") and said[0].endswith(": libfmt-dev")
    assert said[2].startswith("apt-get ran: install") and said[2].endswith("recommends libfmt-dev")


def test_names_what_to_install_when_it_cannot_configure(script):
    assert "yaml-cpp" in script(env={"CMAKE_STATUS": "1"}, status=2).stderr
