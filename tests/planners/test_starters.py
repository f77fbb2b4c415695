"""What `init` writes works by the steps that it prints."""
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

# Every move rule, with plain and with other costs, on terrain that is both cheap and dear.
WORLDS = [{"grid": [".rS"], "moves": moves, "costs": costs, "terrain": {"r": 0.3, "S": 4}}
          for moves in ("4", "8", "8-cut-one", "8-cut-any") for costs in ("octile", [2, 3])]


def follow(starbench, output):
    steps = output.split("Next:\n")[1].replace("starbench fuzz", "starbench fuzz --cases 300")
    env = {**starbench.env, "PATH": f"{starbench.path.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-ec", steps], cwd=starbench.folder, env=env,
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_starter_suite_runs(starbench):
    assert "astar-euclidean-w1.5" in follow(starbench, starbench("init").stdout)


@pytest.mark.parametrize("kind, command", [("python", ["python3", "planner.py"]),
                                           ("javascript", ["node", "planner.mjs"]), ("cpp", ["./planner"])])
def test_starter_planners_are_right_under_every_rule(starbench, write_suite, kind, command):
    if kind == "javascript" and not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    assert "mine" in follow(starbench, starbench("init", kind, "-o", "my planner").stdout)
    suite = write_suite({"command": command, "cwd": "my planner"}, instances=WORLDS)
    assert "passed" in starbench("fuzz", suite, "--cases", 3000).stdout


def test_init_overwrites_nothing(starbench):
    mine = starbench.write("planner.yaml", "mine")
    assert "planner.yaml: this exists already" in starbench("init", "python", status=2).stderr
    assert mine.read_text() == "mine" and not (starbench.folder / "planner.py").exists()


def test_a_competition_entry_runs_through_the_adapter(starbench):
    shutil.copytree(Path(__file__).parent / "gppc_entry", starbench.folder / "YOUR_ENTRY")
    assert "mine" in follow(starbench, starbench("init", "gppc").stdout)
    assert list((starbench.folder / "entry/index_data").iterdir()) == []

    suite = {"moves": 4, "instances": [{"grid": [".."], "random": {"count": 1}}],
             "variants": [{"command": ["entry/run"]}]}
    done = starbench("run", starbench.write("four.yaml", json.dumps(suite)), status=2)
    assert "needs moves: 8" in done.stderr
