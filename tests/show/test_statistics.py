"""The table's ratios and intervals, against SciPy's on the same rows."""
import json

import numpy
import pytest
from scipy import stats

VARIANTS = [{"algorithm": "dijkstra"}, {"algorithm": "astar"}]


def instance(seed, count):
    return {
        "generate": {"kind": "random", "width": 24, "height": 24, "seed": seed},
        "random": {"count": count, "seed": seed},
    }


def set_times(starbench, rows):
    """Gives the rows seeded times, in which each map favours A* by a factor of its own."""
    random = numpy.random.default_rng(1)
    factors = {name: random.lognormal(-1, 0.6) for name in sorted({row["map"] for row in rows})}
    for row in rows:
        row["time_ns"] = int(
            random.lognormal(10, 0.3) * (factors[row["map"]] if row["variant"] == "astar" else 1)
        )
    starbench.write("out/queries.jsonl", "".join(json.dumps(row) + "\n" for row in rows))


def scipy_interval(logs, units):
    """Student's t, with the spread of the units' means, about the mean of all the queries."""
    counts = numpy.bincount(units)
    error = (numpy.bincount(units, logs) / counts).std(ddof=1) * numpy.linalg.norm(counts / counts.sum())
    return stats.t.interval(0.95, len(counts) - 1, logs.mean(), error)


@pytest.mark.parametrize("sizes", [[200], [30, 5], [10, 40, 25] * 4], ids=["one map", "two", "twelve"])
def test_ratios_and_intervals_agree_with_scipy(starbench, run, read_csv, sizes):
    rows = run({"instances": [instance(seed, size) for seed, size in enumerate(sizes)], "variants": VARIANTS})
    set_times(starbench, rows)
    line = read_csv()[1]
    for field, ratio, wins in [("expanded", "expanded_ratio", "expanded"), ("time_ns", "speed_up", "time")]:
        base, own = (numpy.array([row[field] for row in rows[i::2]], float) for i in (0, 1))
        assert [float(line[f"{wins}_{word}"]) for word in ("wins", "ties", "losses")] == [
            (own < base).sum(),
            (own == base).sum(),
            (own > base).sum(),
        ]
        kept = (own > 0) & (base > 0)
        ratios = own[kept] / base[kept] if field == "expanded" else base[kept] / own[kept]
        assert float(line[ratio]) == pytest.approx(stats.gmean(ratios), rel=1e-9)

        units = numpy.repeat(range(len(sizes)), sizes)[kept] if len(sizes) > 1 else numpy.arange(kept.sum())
        expected = scipy_interval(numpy.log(ratios), units)
        interval = numpy.log([float(line[f"{ratio}_low"]), float(line[f"{ratio}_high"])])
        assert interval == pytest.approx(expected)
    assert read_csv()[1] == line and int(line["maps_in_speed_up"]) == len(sizes)


def test_one_map_under_two_groups_is_one_map(starbench, run):
    run({"instances": [{**instance(1, 20), "group": group} for group in "ab"], "variants": VARIANTS})
    assert "this one map only" in starbench("table", "out").stdout


def test_a_zero_counts_as_a_tie_but_has_no_ratio(starbench, run, read_csv):
    queries = [{"start": [0, 0], "goal": goal} for goal in ([0, 0], [4, 4])]
    run({"moves": 4, "instances": [{"grid": ".....\n" * 5, "queries": queries}], "variants": VARIANTS})
    line = read_csv()[1]
    assert (line["expanded_wins"], line["expanded_ties"], line["expanded_ratio_low"]) == ("1", "1", "")
    assert float(line["expanded_ratio"]) == pytest.approx(8 / 24)
    assert "with no 0): 1 of 2 for astar" in starbench("table", "out", "--columns", "expanded-ratio").stdout


def test_failures_are_counted_where_they_are_left_out(starbench, failing, read_csv):
    line = read_csv()[1]
    assert (line["failed"], line["optimal_share"]) == ("2", "0.5")
    passed = [base["time_ns"] / own["time_ns"] for base, own in zip(failing[0:4:2], failing[1:4:2])]
    assert float(line["speed_up"]) == pytest.approx(stats.gmean(passed))
    text = starbench("table", "out").stdout
    assert "| Failed |" in text
    assert "with no 0): 2 of 4 for careless." in text and "Means are over 2 of the 4 queries" in text
