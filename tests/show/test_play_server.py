"""The server behind `starbench play`, called as its page calls it and as it must not be."""
import http.client
import json
import os
import struct
import sys
import time
from urllib.parse import urlsplit

import pytest

from tests.show.conftest import CARELESS, WALL

ASTAR = {"options": {"algorithm": "astar"}}


def drawing(rows=("...", ".@.", "..."), multipliers=(1,), **keys):
    cells = "".join({"@": "00", ".": "01"}.get(cell) or f"0{cell}" for row in rows for cell in row)
    grid = {"columns": len(rows[0]), "rows": len(rows), "multipliers": multipliers, "cells": cells}
    return {"grid": grid, "rules": {}, "ends": [0, len(cells) // 2 - 1], "variants": [ASTAR], **keys}


def send(address, name="", body=None, method=None, **headers):
    """Returns the status and the body. A header that is None is left out."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    headers = {"Origin": None if body is None else f"http://{parts.netloc}",
               "Content-Type": "application/json",
               **{key.replace("_", "-"): value for key, value in headers.items()}}
    try:
        connection.request(method or ("GET" if body is None else "POST"), parts.path + name, body,
                           {key: value for key, value in headers.items() if value is not None})
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def call(address, name, request, status=200):
    got, body = send(address, name, request if isinstance(request, bytes) else json.dumps(request).encode())
    assert got == status, body
    length, = struct.unpack("<I", body[-4:])
    return json.loads(body[-4 - length:-4],
                      object_hook=lambda part: body[slice(*part["bytes"])] if "bytes" in part else part)


def outcome(address, request):
    reply = call(address, "search", request)
    assert "error" not in reply, reply
    return reply["outcomes"][0]


def test_only_its_own_page_may_call_it(play):
    address, other = play(), play()
    body = json.dumps(drawing()).encode()
    parts = urlsplit(address)
    assert parts.path != urlsplit(other).path and len(parts.path) == 34
    assert send(address)[0] == send(address, "search", body)[0] == 200
    assert send(address, Host=f"localhost:{parts.port}")[0] == 200

    for path in ["/", "/search", urlsplit(other).path, parts.path[:-2] + "/", parts.path[:-1]]:
        stranger = f"http://{parts.netloc}{path}"
        assert send(stranger)[0] == 403 and parts.path.encode() not in send(stranger)[1]
    for host in [f"example.test:{parts.port}", "127.0.0.1", f"127.0.0.1.example.test:{parts.port}"]:
        assert send(address, Host=host)[0] == 403
        assert send(address, "search", b"", Host=host, Origin=f"http://{host}")[0] == 403
    for origin in [None, "null", "http://example.test", f"http://{urlsplit(other).netloc}"]:
        assert send(address, "search", b"", Origin=origin)[0] == 403
    assert send(address, Origin="http://example.test")[0] == 403
    assert send(address, method="OPTIONS")[0] == 405
    assert send(address, "../suite.yaml")[0] == send(address, "search")[0] == 404


def test_it_listens_on_loopback_alone_and_keeps_its_port(starbench, play):
    port = urlsplit(play()).port
    with open("/proc/net/tcp") as table:
        listening = [line.split()[1] for line in table if line.split()[3] == "0A"]
    assert [where for where in listening if where.endswith(f":{port:04X}")] == [f"0100007F:{port:04X}"]
    refusal = starbench("play", "--port", port, "--no-open", status=2, timeout=60).stderr
    assert f"cannot listen on port {port}: Address already in use" in refusal


def test_no_request_can_name_a_command_or_a_file(starbench, play):
    secret = starbench.write("secret.map", "..\n")
    address = play()
    for key, value in {"command": "touch", "python": "x.py:f", "cwd": ".", "params": "x", "name": "x",
                       "map": str(secret), "coordinates": str(secret), "queries": str(secret),
                       "terrain": "{a: 2}", "Command": "touch"}.items():
        for request in [drawing(variants=[{"options": {"algorithm": "astar", key: value}}]),
                        drawing(rules={key: value})]:
            assert call(address, "search", request) == {"error": f"'{key}' is not among the page's choices"}
    for value in ["astar\ncommand: touch", "{command: touch}"]:
        reply = call(address, "search", drawing(variants=[{"options": {"algorithm": value}}]))
        assert "unknown" in reply["error"]
    assert "error" in call(address, "search", drawing(variants=[{"suite": 0}]))
    assert "error" in call(address, "map", {"row": {"instance": 0, "query": 0}})


def test_sizes_are_limited_and_bad_requests_are_survived(play):
    address = play()
    assert send(address, "search", b" " * 3_000_000)[0] == 413
    assert send(address, "search", b"", Content_Encoding="gzip")[0] == 400
    assert send(address, "search", b"", Transfer_Encoding="chunked")[0] == 400
    for body in [b"", b"[]", b"{", b"[" * 200_000, b"[" * 100_000 + b"]" * 100_000, b'{"grid": 1}', b"\xff"]:
        assert "error" in call(address, "search", body, status=400)
    grid = drawing()["grid"]
    huge = {"kind": "maze", "width": 30000, "height": 30000 // 4, "seed": 1}
    for request, words in [
        ({"generate": huge, "rules": {}}, "play takes at most 1,048,576"),
        (drawing(grid={**grid, "columns": 0}), "0"),
        (drawing(grid={**grid, "columns": -3}), "whole number"),
        (drawing(grid={**grid, "rows": 4}), "do not fit"),
        (drawing(grid={**grid, "cells": "02" * 9}), "do not fit"),
        (drawing(grid={**grid, "cells": "zz" * 9}), "hexadecimal"),
        (drawing(multipliers=[-1]), "multiplier"),
        (drawing(ends=[0, 9]), "an end must be"),
        (drawing(variants=[ASTAR] * 9), "from 1 to 8"),
        (drawing(variants=[{"options": {"algorithm": "astar,jps"}}]), "one value"),
        (drawing(variants=[{"options": {"heuristic": "formula", "h": "dx+" * 400}}]), "1,000 characters"),
    ]:
        assert words in call(address, "search", request)["error"]
    assert outcome(address, drawing())["status"] == "optimal"


@pytest.mark.parametrize("rules", [{}, {"moves": "4", "step_cost": "enter"}, {"moves": "hex-odd-q"},
                                   {"moves": "8-cut-any", "costs": "[10, 14]"},
                                   {"moves": "any-angle-corners"}], ids=str)
def test_the_saved_suite_gives_the_answers_that_were_shown(starbench, play, rules):
    options = [{"algorithm": "dijkstra"}, {"algorithm": "astar", "heuristic": "formula", "h": "3 * dx"},
               {"algorithm": "theta"}, {"algorithm": "dijkstra"}]
    request = drawing(["..2@.", ".@23.", "..2@."], [1, 2.5, 0.5, 9], rules=rules,
                      variants=[{"options": one} for one in options])
    address = play()
    shown = [one for one in call(address, "search", request)["outcomes"] if one["status"] != "skipped"]
    rows = starbench.run_suite(call(address, "suite", request)["file"].decode())
    assert len(rows) == len(shown) == (4 if "any-angle" in rules.get("moves", "") else 3)
    for row, one in zip(rows, shown):
        assert (row["variant"], row["status"]) == (one["name"], one["status"])
        assert float(one["summary"].split()[1]) == pytest.approx(row["cost"], abs=1e-3)
        assert one["metrics"][0] == {"name": "expanded", "title": "expanded", "text": str(row["expanded"])}


def test_more_multipliers_than_letters_are_saved_as_weights(starbench, play):
    request = drawing(["." * 30], list(range(1, 31)))
    request["grid"]["cells"] = bytes(range(1, 31)).hex()
    row, = starbench.run_suite(call(play(), "suite", request)["file"].decode())
    assert row["cost"] == sum(range(1, 31)) - 31 / 2


def test_a_suites_planner_takes_part_and_its_edits_are_seen(starbench, play):
    with open(CARELESS[1]) as source:
        code = source.read()
    starbench.write("mine.py", code)
    suite = {"variants": [{"command": [sys.executable, "mine.py"]}]}
    address = play(starbench.write("suite.yaml", json.dumps(suite)))
    request = drawing(variants=[{"suite": 0}])
    assert outcome(address, request)["status"] == "invalid-path"
    row, = starbench.run_suite(call(address, "suite", request)["file"].decode(), status=1)
    assert row["status"] == "invalid-path"
    starbench.write("mine.py", code.replace('"path": path', '"path": [[0, 0], [2, 0], [2, 2]]'))
    assert outcome(address, request)["status"] == "optimal"


def test_a_fuzz_counterexample_opens_on_its_failure(starbench, play):
    starbench.write("suite.yaml", json.dumps({"instances": [{"grid": WALL, "random": {"count": 1}}],
                                              "variants": [{"name": "careless", "command": CARELESS}]}))
    starbench("fuzz", "suite.yaml", "-o", "found", status=1)
    counterexample = next((starbench.folder / "found").glob("*.yaml"))
    starbench("run", counterexample, "-o", "out", status=1)
    address = play(counterexample)
    data = json.loads(send(address)[1].decode().split('id="data">')[1].split("</script>")[0])
    shown = outcome(address, {"row": data["row"], "variants": [{"suite": data["variants"][0]}]})
    assert (shown["verdict"], shown["status"]) == ("broken", starbench.rows("out")[-1]["status"])


@pytest.mark.parametrize("text, flags, ends", [("..G\nS..\n", [], [3, 2]), ("..@\n@@@\n", [], [0, 1]),
                                               ("...\n...\n", ["--start", "1,1", "--goal", "0,0"], [4, 0])])
def test_a_map_opens_with_its_own_ends_or_random_ones(starbench, play, text, flags, ends):
    opened = call(play(starbench.write("my.map", text), "--moves", 4, *flags), "map",
                  {"row": {"instance": 0, "query": 0}})
    assert opened["ends"] in (ends, ends[::-1] if "@" in text else ends) and opened["rules"] == {"moves": "4"}


def test_bad_arguments(starbench):
    starbench("generate", "random", "--width", 1025, "--density", 0, "-o", "large.map")
    for arguments, words in [(["large.map"], "play takes at most 1,048,576"), (["absent.map"], "absent.map"),
                             (["--port", 70000], "from 0 to 65535"), (["--moves", 4], "goes with a map"),
                             (["--map", "x"], "no suite's map")]:
        assert words in starbench("play", "--no-open", *arguments, status=2, timeout=60).stderr


def test_it_opens_a_browser(starbench, play):
    starbench.write("bin/xdg-open", '#!/bin/sh\necho "$1" > opening && mv opening opened\n').chmod(0o755)
    path = f"{starbench.folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
    address = play(env={"PATH": path, "DISPLAY": ":99"})
    deadline = time.monotonic() + 30
    while not (starbench.folder / "opened").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert (starbench.folder / "opened").read_text() == address + "\n"


def test_the_cause_of_a_failure_is_found_on_request(starbench, play):
    starbench.write("mine.py", """
def find_path(grid, start, goal):
    paths = [[tuple(start)]]
    for path in paths:
        x, y = path[-1]
        if (x, y) == tuple(goal):
            return path
        for u, v in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= v < len(grid) and 0 <= u < len(grid[0]) and grid[v][u]:
                if all(other[-1] != (u, v) for other in paths):
                    paths.append(path + [(u, v)])
""")
    address = play(starbench.write("suite.yaml", "variants: [{python: 'mine.py:find_path'}]"))
    request = drawing(["...", "...", "..."], variants=[{"suite": 0}])
    assert (outcome(address, request)["verdict"], outcome(address, request)["cause"]) == ("broken", "")
    assert "moves: 4" in call(address, "cause", request)["outcomes"][0]["cause"]


def test_a_changing_map_opens_as_its_query_finds_it(starbench, play):
    ask = {"start": [0, 0], "goal": [2, 0]}
    suite = {"moves": 4, "instances": [{"grid": "...\n...\n", "queries": [ask, {"block": [[1, 0]]}, ask]}],
             "variants": [{"algorithm": "astar"}]}
    address = play(starbench.write("suite.yaml", json.dumps(suite)))
    for query, cost in enumerate([2, 4]):
        request = {"row": {"instance": 0, "query": query}, "variants": [{"suite": 0}]}
        assert outcome(address, request)["summary"].startswith(f"Cost {cost} ")
        row, = starbench.run_suite(call(address, "suite", request)["file"].decode())
        assert row["cost"] == cost
