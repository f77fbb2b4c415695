"""Generated maps and queries."""
import hashlib
import subprocess

import pytest

DIGESTS = {"random": "1528fbbe14b28fa6", "maze": "f283389c01228c23", "rooms": "82bf1ee6d56bc5ae",
           "cave": "689efee3816daa3e"}


@pytest.mark.parametrize("kind", DIGESTS)
def test_a_seed_gives_the_same_bytes_everywhere(starbench, kind):
    starbench("generate", kind, "--width", 61, "--height", 40, "--seed", 7, "-o", "a.map")
    written = b"".join((starbench.folder / name).read_bytes() for name in ("a.map", "a.map.scen"))
    assert hashlib.sha256(written).hexdigest()[:16] == DIGESTS[kind]


@pytest.mark.parametrize("kind", DIGESTS)
def test_the_files_hold_the_suites_queries_with_true_lengths(starbench, answers, kind):
    starbench("generate", kind, "--width", 50, "--seed", 2, "--queries", 30, "-o", "maps")
    from_files = answers("{scen: maps/*.scen}")
    for row in from_files:
        assert row["published_cost"] == pytest.approx(row["cost"], abs=1e-8)
        assert row["bucket"] == row["cost"] // 4
    from_suite = answers(
        f"{{generate: {{kind: {kind}, width: 50, seed: 2}}, random: {{count: 30, seed: 2}}}}")
    one, other = (sorted((row["map"], row["start"], row["goal"], row["cost"]) for row in rows)
                  for rows in (from_files, from_suite))
    assert one == other and len(one) == 30


@pytest.mark.parametrize("arguments", [("maze",), ("maze", "--corridor", 3), ("rooms", "--room", 4)])
@pytest.mark.parametrize("width, height", [(1, 9), (20, 2), (23, 16)])
def test_mazes_and_rooms_are_connected(starbench, arguments, width, height):
    starbench("generate", *arguments, "--width", width, "--height", height, "-o", "a.map")
    rows = (starbench.folder / "a.map").read_text().splitlines()[4:]
    unseen = {(x, y) for y in range(height) for x in range(width) if rows[y][x] == "."}
    frontier = [unseen.pop()]
    for x, y in frontier:
        reached = unseen & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        unseen -= reached
        frontier += reached
    assert not unseen


def test_nothing_is_overwritten_unasked(starbench):
    mine = starbench.write("a.map.scen", "mine")
    assert "--overwrite" in starbench("generate", "maze", "--width", 9, "-o", "a.map", status=2).stderr
    assert mine.read_text() == "mine" and not (starbench.folder / "a.map").exists()
    starbench("generate", "maze", "--width", 9, "-o", "a.map", "--overwrite")
    assert mine.read_text().startswith("version 1")


@pytest.mark.parametrize("arguments, words", [
    (("maize",), "did you mean 'maze'?"), (("maze", "--density", 0.5), "which has 'corridor'"),
    (("random", "--density", 1), "no two places"), (("cave", "--width", 20000), "limit"),
    (("cave", "--queries", 10 ** 9), "--queries"),
])
def test_bad_arguments_write_nothing(starbench, arguments, words):
    assert words in starbench("generate", *arguments, status=2).stderr
    assert not list(starbench.folder.glob("*.map*"))


def test_running_out_of_memory_is_the_machines_failure(starbench):
    def in_200_megabytes(*arguments):
        return subprocess.run(["sh", "-c", 'ulimit -v 200000 && exec "$@"', "sh", starbench.path, *arguments],
                              cwd=starbench.folder, capture_output=True, text=True)

    if in_200_megabytes("--version").returncode != 0:
        pytest.skip("a sanitizer's build cannot start under a memory limit")
    done = in_200_megabytes("generate", "random", "--width", "16384")
    assert done.returncode == 3 and "out of memory" in done.stderr
