"""`fetch`, against a server on loopback."""
import http.server
import io
import threading
import zipfile

import pytest

MAP = "type octile\nheight 1\nwidth 2\nmap\n..\n"
SCEN = "version 1\n0\tmaps/dao/a.map\t2\t1\t0\t0\t1\t0\t1\n"


def archive(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for name, text in entries.items():
            file.writestr(name, text)
    return buffer.getvalue()


@pytest.fixture
def fetch(starbench):
    """Serves `files` and fetches from them. A pair is a body and the length to claim for it."""
    served = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if served.get(self.path) is None:
                return self.send_error(404)
            reply = served[self.path]
            body, length = reply if isinstance(reply, tuple) else (reply, len(reply))
            self.send_response(200)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    def run(files, *arguments, status=0):
        served.update(files)
        return starbench("fetch", *arguments, "--base-url", f"http://127.0.0.1:{server.server_port}/",
                         status=status, env={"no_proxy": "127.0.0.1"})

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield run
        server.shutdown()


DAO = {"/dao/dao-map.zip": archive({"a.map": MAP, "__MACOSX/._a.map": "x"}),
       "/dao/dao-scen.zip": archive({"dao/a.map.scen": SCEN})}


@pytest.mark.parametrize("folder", ["maps", "Ann's maps: #1"])
def test_the_printed_lines_make_a_suite_that_runs(starbench, fetch, folder):
    printed = fetch(DAO, "dao", "-o", folder).stdout
    assert "Sturtevant" in printed
    lines = [line[2:] for line in printed.splitlines() if "instances:" in line or "scen:" in line]
    (row,) = starbench.run_suite("\n".join(lines) + "\nvariants: [{algorithm: astar}]\n")
    assert (row["group"], row["map"], row["cost"]) == ("dao", "a", 1)


def test_mapf_has_three_archives_and_its_own_citation(starbench, fetch):
    files = {f"/mapf/mapf-scen-{kind}.zip": archive({f"scen-{kind}/a-{kind}-1.scen": SCEN})
             for kind in ("even", "random")}
    assert "Stern" in fetch({**files, "/mapf/mapf-map.zip": archive({"a.map": MAP})}, "mapf").stdout
    assert sorted(path.name for path in (starbench.folder / "movingai/mapf").iterdir()) == [
        "a-even-1.scen", "a-random-1.scen", "a.map"]


@pytest.mark.parametrize("reply, words", [
    (None, "404"), ((b"PK", 500), "stopped after 2 of 500 bytes"), (b"<html>", "not a sound zip"),
    (archive({"a.scen": SCEN}).replace(b"version", b"VERSION"), "not a sound zip"),
    (archive({"../../a.scen": SCEN}), "outside its folder"),
    (archive({"..\\a.scen": SCEN}), "outside its folder"),
    (archive({"x/a.scen": SCEN, "y/a.scen": SCEN}), "two entries"),
    (archive({"README": ""}), "no .map or .scen"),
], ids=["missing", "cut", "page", "checksum", "parent", "backslash", "twice", "empty"])
def test_a_broken_download_leaves_nothing(starbench, fetch, reply, words):
    assert words in fetch({**DAO, "/dao/dao-scen.zip": reply}, "dao", status=2).stderr
    assert list(starbench.folder.rglob("*")) == [starbench.folder / "movingai"]


def test_existing_files_are_kept(starbench, fetch):
    mine = starbench.write("movingai/dao/a.map", "mine")
    assert "already has files" in fetch(DAO, "dao", status=2).stderr
    assert mine.read_text() == "mine"


def test_an_unknown_family_gets_a_suggestion(fetch):
    assert "did you mean 'room'?" in fetch({}, "rooms", status=2).stderr
