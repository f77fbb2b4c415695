"""Figures with a point for each variant, and a line through each family of them."""
from dataclasses import replace

from matplotlib.ticker import FixedLocator

from scales import log_scale, metric_format, metric_label, metric_scale, plain_scale
from sheet import GREY, Axes, Data, Sheet, Variant, wrapped

COUNTS = ("failed", "not_run", "skipped", "untimed", "disbelieved")
MOST_MARKED_POINTS = 15

Family = tuple[Variant, list[Data]]


def exact_text(number: float) -> str:
    return f"{number:g}"


def families_of(sheet: Sheet, data: Data) -> list[Family]:
    """Each family that has points, as one variant with its members' counts. Without any, each variant."""
    if not data["families"]:
        return [(sheet.variants[point["variant"]], [point]) for point in data["series"]]
    families = []
    for family in data["families"]:
        points = [point for point in data["series"] if point["variant"] in family["variants"]]
        members = [sheet.variants[place] for place in {point["variant"] for point in points}]
        if members:
            counts = {key: sum(getattr(member, key) for member in members) for key in COUNTS}
            looks = {key: family[key] for key in ("name", "colour", "marker")}
            families.append((replace(members[0], **looks, **counts), points))
    return families


def point_style(variant: Variant, has_failed: bool, size: float = 1) -> Data:
    hollow = {"markerfacecolor": "white", "markeredgewidth": 0.8} if has_failed else {}
    style = variant.style(linestyle="", **hollow)
    style["markersize"] *= size
    return style


def spaced_out(numbers: list[float], axes: Axes) -> list[float]:
    """Those whose labels have room on the x axis."""
    places = dict(zip(numbers, axes.xaxis.get_transform().transform(numbers)))
    letter = (places[numbers[-1]] - places[numbers[0]]) / 42
    ticks = numbers[:1]
    for number in numbers[1:]:
        letters = len(exact_text(number) + exact_text(ticks[-1])) / 2 + 0.5
        if places[number] - places[ticks[-1]] > letters * letter:
            ticks.append(number)
    return ticks


def across_scale(axes: Axes, values: list[float | str]) -> dict[float | str, float]:
    """Sets up the x axis, and gives each value's place on it."""
    if any(isinstance(value, str) for value in values):
        names = list(dict.fromkeys(values))
        labels = [wrapped(name if isinstance(name, str) else exact_text(name), 1.2, 2) for name in names]
        slant = {"rotation": 30, "ha": "right"} if max(map(len, labels)) * len(labels) > 40 else {}
        axes.set_xticks(range(len(names)), labels, **slant)
        axes.set_xlim(-0.4, len(names) - 0.6)
        return {name: place for place, name in enumerate(names)}
    numbers = sorted({float(value) for value in values})
    is_skewed = len(numbers) > 3 and numbers[0] > 0 and numbers[-1] > 2.4 * numbers[len(numbers) // 2]
    if is_skewed:
        log_scale(axes, "x", numbers, exact_text)
    else:
        plain_scale(axes.xaxis, exact_text, whole=all(number.is_integer() for number in numbers))
    if len(numbers) <= MOST_MARKED_POINTS:
        axes.xaxis.set_major_locator(FixedLocator(spaced_out(numbers, axes)))
    return {number: number for number in numbers}


def measure_scale(axes: Axes, series: list[Data], metric: Data) -> None:
    """Few maps give intervals so wide that they would flatten the lines, so the axis cuts them off."""
    values = [point["y"] for point in series]
    ends = [end for point in series for end in point.get("interval", [])]
    if min(values) > 0:
        ends = [min(end, 3 * max(values)) for end in ends]
    if min(values) > 0 and max(values) > 8 * min(values):
        log_scale(axes, "y", values + [max(end, min(values) / 3) for end in ends], metric_format(metric))
        return
    low, high = min(values + ends), max(values + ends)
    margin = 0.05 * (high - low or abs(high) or 1)
    axes.set_ylim(low - margin if min(values) <= 0 else max(0, low - margin), high + margin)
    # Cost ratios differ only in their later digits.
    needs_digits = metric["unit"] in ("count", "number") and high < 1000
    plain_scale(axes.yaxis, exact_text if needs_digits else metric_format(metric))
    axes.yaxis.grid(True)


def draw_family(sheet: Sheet, axes: Axes, family: Family, places: list[float]) -> None:
    variant, points = family
    is_crowded = len(points) > MOST_MARKED_POINTS
    ranges = [point.get("interval", [point["y"]] * 2) for point in points]
    axes.plot(places, [point["y"] for point in points], color=variant.colour)
    if is_crowded:
        axes.fill_between(places, *zip(*ranges), color=variant.colour, linewidth=0, alpha=0.16)
    for turn, (place, point, ends) in enumerate(zip(places, points, ranges)):
        if not is_crowded and ends[0] < ends[1]:
            axes.plot([place] * 2, ends, color=variant.colour, linewidth=0.5, marker="_", markersize=3.5)
        has_failed = sheet.variants[point["variant"]].failed > 0
        if has_failed or not is_crowded or turn % (len(points) // 6) == 0:
            axes.plot(place, point["y"], **point_style(variant, has_failed), zorder=3)


def sweep(sheet: Sheet, data: Data) -> None:
    series, families = data["series"], families_of(sheet, data)
    axes = sheet.axes(sheet.column * (0.85 if sheet.wide else 0.68))
    places = across_scale(axes, [point["x"] for point in series if point["x"] is not None])
    measure_scale(axes, series, data["metric"])
    entries = []
    for variant, points in families:
        if points[0]["x"] is None:
            style = {"color": variant.colour, "linestyle": "--", "linewidth": 0.9}
            axes.axhline(points[0]["y"], **style)
            if "interval" in points[0]:
                axes.axhspan(*points[0]["interval"], color=variant.colour, linewidth=0, alpha=0.08)
        else:
            style = variant.style()
            points.sort(key=lambda point: places[point["x"]])
            draw_family(sheet, axes, (variant, points), [places[point["x"]] for point in points])
        entries.append((variant.label, style))
    axes.set_xlabel(data["across"])
    axes.set_ylabel(wrapped(data["metric"]["label"], sheet.column * 0.62))
    sheet.grow(sheet.legend(axes, entries))


def excess_scale(axes: Axes, excesses: list[float], level: str) -> None:
    least, worst = min(0, *excesses), max(0, *excesses)
    if worst > 50 and least == 0:
        # One depth-first search would otherwise flatten all the rest.
        log_scale(axes, "y", [0, *excesses], lambda percent: f"+{percent:,g}%" if percent else level)
    else:
        span = worst - least or 1
        axes.set_ylim(least - 0.06 * span, least + 1.12 * span)
        plain_scale(axes.yaxis, lambda percent: f"{percent:+.6g}%" if percent else level)
        axes.yaxis.grid(True)
    if worst == least:
        axes.yaxis.set_major_locator(FixedLocator([0]))


def label_ends(axes: Axes, ends: list[tuple[str, tuple[float, float], str]]) -> None:
    """Writes each text by its place, in its colour, unless it would fall on an earlier one."""
    taken: list[tuple[float, float]] = []
    for text, place, colour in ends:
        x, y = (axes.transScale + axes.transLimits).transform(place)
        if all(abs(x - left) > 0.08 or abs(y - height) > 0.06 for left, height in taken):
            label = axes.annotate(text, place, (3, 3), color=colour, fontsize=5.5, textcoords="offset points")
            label.set(zorder=4, bbox={"facecolor": "white", "linewidth": 0, "pad": 0.3, "alpha": 0.8})
            taken.append((x, y))


def pareto(sheet: Sheet, data: Data) -> None:
    series = data["series"]
    axes = sheet.axes(sheet.column * (0.85 if sheet.wide else 0.66))
    lowest, highest = metric_scale(axes, "x", (point["x"] for point in series), data["metric"], 5)
    excess_scale(axes, [point["excess"] for point in series], "optimal" if data["has_optimum"] else "equal")

    entries, ends = [], []
    for variant, points in families_of(sheet, data):
        places = [(point["x"], point["excess"]) for point in points]
        size = 1.25 if len(points) == 1 else 1
        for point, place in zip(points, places):
            style = point_style(variant, sheet.variants[point["variant"]].failed > 0, size)
            axes.plot(*place, **style, zorder=3)
        if len(points) > 1:
            style = variant.style()
            axes.plot(*zip(*places), color=variant.colour, linewidth=0.9)
            ends += [(points[end]["value"], places[end], variant.colour) for end in (0, -1)]
        entries.append((variant.label, style))
    label_ends(axes, ends)
    is_falling = data["is_lower_better"]
    front = [(point["x"], point["excess"]) for point in series if point["on_front"]]
    front.sort(reverse=not is_falling)
    if front:
        style = {"color": GREY, "linewidth": 0.8, "linestyle": "--"}
        axes.step(*zip(*front, (highest if is_falling else lowest, front[-1][1])), where="post", **style)
        entries.append(("Pareto front", style))
    axes.set_xlabel(f"mean {metric_label(data['metric'])}")
    optimum = "the optimum" if data["has_optimum"] else "that of 8 moves"
    axes.set_ylabel(f"mean path cost over {optimum}")
    sheet.grow(sheet.legend(axes, entries))
