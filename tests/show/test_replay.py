import json

import pytest

pytestmark = pytest.mark.heavy

COUNTERS = ["expanded", "generated", "touched", "reopened", "peak_open"]
OPEN_COLOUR, PATH_COLOUR = "f7b733", "c81e4a"
ROOMS = {
    "generate": {"kind": "rooms", "width": 64, "height": 48, "seed": 2},
    "random": {"count": 1, "seed": 4},
}
SWAMP = {
    "grid": "..SS..\n..SS..\n......\n",
    "terrain": {"S": 5},
    "queries": [{"start": [0, 0], "goal": [5, 0]}],
}
GRAPH = {
    "graph": {
        "directed": True,
        "h": {"S": 2, "</script>": 4, "b": 1},
        "edges": [["S", "</script>", 1], ["S", "b", 1], ["</script>", "c", 1], ["b", "c", 2], ["c", "G", 3]],
    },
    "queries": [{"start": "S", "goal": "G"}],
}


def replay(starbench, page, *flags, query=0, status=0, **window):
    """Opens the replay of a query of the suite that was run, and returns its rows."""
    first = starbench.rows("out")[0]
    done = starbench("solve", "suite.yaml", "--group", first["group"], "--map", first["map"],
                     "--query", query, "--json", "--html", "replay.html", *flags, status=status)
    page.open(starbench.folder / "replay.html", **window)
    page.wait_for("body[data-step]")
    return [json.loads(line) for line in done.stdout.splitlines()]


def counters(page, name):
    page.redraw()
    return [
        None if text == "–" else int(text.replace(",", "")) for text in page.texts(f"[data-counter={name}]")
    ]


def scrub(page, step):
    page.run(
        "const bar = document.getElementById('scrub'); bar.value = arguments[0];"
        "bar.dispatchEvent(new Event('input'))",
        step,
    )
    page.redraw()


def picture(page):
    page.redraw()
    return page.run("return [...document.querySelectorAll('canvas')].map(canvas => canvas.toDataURL())")


@pytest.mark.parametrize("instance", [ROOMS, SWAMP, GRAPH], ids=["grid", "terrain", "graph"])
def test_the_last_frame_is_the_result_row(starbench, run, page, instance, algorithms):
    if instance is not ROOMS:
        algorithms = [name for name in algorithms if not name.startswith("jps")]
    stored = run({"instances": [instance], "variants": [{"algorithm": algorithms}]})
    replay(starbench, page)
    last = max(row["expanded"] for row in stored)
    scrub(page, 0)
    assert counters(page, "expanded") == [0] * len(stored)
    scrub(page, last - 1)
    assert counters(page, "expanded") == [min(last - 1, row["expanded"]) for row in stored]
    page.find("#forward").click()
    for name in COUNTERS:
        assert counters(page, name) == [row[name] for row in stored]
    assert page.pixels("canvas", PATH_COLOUR) > 0


def test_stepping_playing_and_pointing(starbench, run, page):
    from selenium.webdriver import ActionChains, Keys

    run(
        {
            "moves": 4,
            "instances": [{"grid": ".....\n" * 5, "queries": [{"start": [0, 0], "goal": [4, 4]}]}],
            "variants": [{"algorithm": ["dijkstra", "astar"]}],
        }
    )
    replay(starbench, page)
    end = picture(page)
    page.find("#first").click()
    page.find("#forward").click()
    assert (counters(page, "generated"), counters(page, "touched")) == ([2, 2], [3, 3])
    assert page.pixels("canvas", OPEN_COLOUR) > 0 and page.pixels("canvas", PATH_COLOUR) == 0
    first_step = picture(page)
    page.find("body").send_keys(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert counters(page, "expanded") == [2, 2]
    page.find("#back").click()
    assert picture(page) == first_step != end

    page.find("#speed").send_keys("300")
    page.find("#play").click()
    page.wait_for("body[data-step='24']")
    assert picture(page) == end and page.texts("#play") == ["Play"]
    page.find("#play").send_keys(Keys.SPACE, Keys.HOME)
    assert counters(page, "expanded") == [0, 0] and page.texts("#play") == ["Play"]

    page.find("#last").click()
    page.find("#zoom-in").click()
    assert picture(page) != end
    page.find("#fit").click()
    assert picture(page) == end
    ActionChains(page.driver).move_to_element(page.find("canvas")).perform()
    page.redraw()
    assert page.texts(".readout")[0] == "[2, 2] closed · g 4 · h 0 · f 4"
    assert page.texts(".readout")[1].startswith("[2, 2] ")


def test_a_failing_outside_planner(starbench, failing, page):
    rows = replay(starbench, page, query=2, status=1, width=360)
    assert page.texts(".badge") == ["optimal", "invalid-path"]
    assert page.texts(".reason")[1].startswith(rows[1]["reason"])
    assert counters(page, "expanded")[1] == 6 and counters(page, "generated")[1] is None
    page.run("scrollTo(0, 9999)")
    page.redraw()
    assert page.pixels(".panel:nth-child(2) canvas", PATH_COLOUR) > 100
    assert page.run("return document.documentElement.scrollWidth") <= 360


def test_a_planner_alone_is_stepped_along_its_path(starbench, failing, page):
    replay(starbench, page, "--variant", "careless", query=2, status=1)
    page.wait_for("body[data-step='5']")
    whole = page.pixels("canvas", PATH_COLOUR)
    scrub(page, 1)
    assert 0 < page.pixels("canvas", PATH_COLOUR) < whole / 3


def test_names_stay_text(starbench, hostile, page):
    replay(starbench, page, status=1)
    assert page.texts(".name") == hostile
    assert page.texts("img") == []
