"""Query time, update time and their sum in every view, and the rate at which preprocessing stops paying."""
import json

import pytest

from tests.show.reports import column, data_of, report, show, unpacked

# By variant: the time of its preprocessing, of a query, and of an update.
TRUTH = {"astar": (1000, 9000, 100), "jps": (10_000, 3000, 300), "jps-plus": (10**7, 1000, 40_300),
         "hierarchy": (10**8, 3500, 10**6)}
SENTENCES = ["4 of 20 queries followed a change, of 1 cell.",
             "Against astar, the preprocessing of jps pays even with a change before every query",
             "Against jps, the preprocessing of jps-plus stops paying once over 1 in 20 queries follow",
             "Against jps, the preprocessing of hierarchy pays at no rate of change"]


@pytest.fixture
def known_times(starbench, run):
    """A door that moves before every fifth query, with TRUTH for the times. Returns the printed summary."""
    query = {"start": [0, 0], "goal": [4, 0]}
    queries = [entry for verb in ["block", "open"] * 2 for entry in [query] * 4 + [{verb: [[2, 0]]}, query]]
    rows = run({"instances": [{"grid": ".....\n..@..\n.....\n", "queries": queries}],
                "variants": [{"algorithm": list(TRUTH)}]})
    for row in rows:
        _, time, update = TRUTH[row["variant"]]
        update *= row["changed_cells"]
        row.update(time_ns=time, update_ns=update, total_ns=time + update)
    starbench.write("out/queries.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    prepared = json.loads((starbench.folder / "out/preprocessing.jsonl").read_text().splitlines()[-1])
    for entry, (time, *_) in zip(prepared["variants"], TRUTH.values()):
        entry["time_ns"] = time
    starbench.write("out/preprocessing.jsonl", json.dumps(prepared) + "\n")
    return starbench("merge", "out", "-o", "summed").stdout


def test_every_view_has_the_times_and_the_break_even(starbench, known_times, read_csv):
    totals = [time + update / 5 for _, time, update in TRUTH.values()]
    lines = read_csv()
    assert [float(line["mean_total_ns"]) for line in lines] == totals
    assert [float(line["mean_time_ns"]) + float(line["mean_update_ns"]) for line in lines] == totals
    assert float(read_csv("--columns", "time-ratio")[2]["time_ratio"]) == pytest.approx(1 / 9)
    # jps-plus saves 2,000 ns a query over jps, and spends 40,000 more a change.
    assert [line["break_even_rate"] for line in lines] == ["", "inf", "0.05", "0"]
    summed = json.loads((starbench.folder / "summed/summary.json").read_text())["variants"]
    assert [one.get("break_even") for one in summed] == [
        None, {"against": "astar", "rate": None}, {"against": "jps", "rate": 0.05},
        {"against": "jps", "rate": 0}]
    # At the measured rate, which is higher, its first preprocessing is never repaid.
    assert summed[2]["pays_off"]["after_queries"] is None

    table = starbench("table", "out").stdout
    assert "Update time (µs)" in table and "Total time (µs)" in table and "9.06 µs" in known_times
    assert "0.0500" in starbench("table", "out", "--by", "map").stdout
    caption = starbench("plot", "out", "changes", "--format", "svg").stdout
    page = report(starbench).read_text()
    for text in known_times, table, caption, page:
        assert [sentence for sentence in SENTENCES if sentence not in text] == []
    assert "is <b>jps</b>, with a mean total time, with updates, of 3.06 µs" in page
    assert len({line["map_state"] for line in read_csv("--by", "query")}) == 2


def test_a_rare_slow_update_counts_in_full_in_the_speed_up(known_times, read_csv, numbers):
    """hierarchy is 2.6 times as fast as astar on four queries in five, and 23 times as slow in all."""
    totals = [time + update / 5 for _, time, update in TRUTH.values()]
    speed_ups = [totals[0] / total for total in totals]
    lines = read_csv()
    assert [float(line["speed_up"]) for line in lines] == pytest.approx(speed_ups)
    assert {line["speed_up_low"] for line in lines} == {""}
    assert "0.044x" in known_times
    points = numbers("sweep", "--x", "algorithm", "--y", "speed-up")["sweep-speed-up-by-algorithm"]["series"]
    assert sorted(point["y"] for point in points) == pytest.approx(sorted(speed_ups))


def test_the_figures_markers_are_the_measured_totals(starbench, known_times):
    figures = unpacked(data_of(report(starbench))["figures"][0])[0]["figures"]
    [series] = [figure["data"]["series"] for figure in figures if figure["kind"] == "changes"]
    for curve, (_, time, update) in zip(series, TRUTH.values(), strict=True):
        [marked] = curve["marked"]
        assert (curve["x"][marked], curve["y"][marked]) == pytest.approx((0.2, time + update / 5))
        assert (curve["x"][-1], curve["y"][-1]) == (1, time + update)


def test_a_search_is_drawn_on_the_map_as_it_then_was(starbench, known_times):
    optima = {row["query"]: row["optimal_cost"] for row in starbench.rows("out")}
    [picture] = data_of(report(starbench))["searches"]
    assert optima[picture["query"]] > 4
    assert float(picture["panels"][0]["facts"][1].split()[1]) \
        == pytest.approx(optima[picture["query"]], abs=1e-3)
    starbench("plot", "out", "map", "--query", 0, "--format", "svg")
    assert "cost 4 " in (starbench.folder / "out/figures/map.svg").read_text()


def test_nothing_is_said_of_changes_where_there_are_none(starbench, sweep, read_csv):
    assert not [field for field in read_csv()[0] if "update" in field or "break" in field]
    assert "follows a change" in starbench("plot", "out", "changes", status=2).stderr


@pytest.mark.heavy
def test_the_report_opens_on_the_total(starbench, known_times, page):
    show(page, report(starbench))
    assert column(page, "by-variant", "Total time (") == ["9.02", "3.06", "9.06", "203.50"]
    assert page.texts("#outcome") == ["In total time, jps does not lose to astar on this map."]
    assert column(page, "by-variant", "Speed-up") == ["1.00×", "2.95×", "0.996×", "0.0443×"]
    assert len(page.texts("figure.changes .point")) == 4
