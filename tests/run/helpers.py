"""Suites and readers that the tests of running share."""
import json
import subprocess
import time

WALL = """
instances:
  - name: wall
    grid: |
      ..@..
      ..@..
      .....
    queries: [{start: [0, 0], goal: [4, 0]}]
"""


def generated(variants, maps=3, queries=200):
    instances = "".join(
        f"  - {{generate: {{kind: random, width: 24, height: 24, seed: {seed}}}, group: g{seed % 2},"
        f" random: {{count: {queries}, seed: 1}}}}\n" for seed in range(maps))
    return f"name: trial\ninstances:\n{instances}variants:\n  - algorithm: [{variants}]\n"


def timeless(rows):
    return [{key: value for key, value in row.items() if key not in ("time_ns", "times_ns")} for row in rows]


def stored(program, folder, name):
    return json.loads((program.folder / folder / name).read_text(encoding="utf-8"))


def launch(program, *arguments, **options):
    return subprocess.Popen(
        [program.path, *map(str, arguments)], cwd=program.folder, env=program.env, text=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options})


def wait_until(condition, seconds=60, pause=0.01):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)


def has_rows(folder):
    rows = folder / "queries.jsonl"
    return rows.exists() and rows.stat().st_size > 0
