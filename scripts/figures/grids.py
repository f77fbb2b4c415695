"""Figures of coloured cells: the heat map, and the map with each variant's expansions."""
import base64
import math
import zlib
from typing import Any

import matplotlib
import numpy
from matplotlib.colors import LogNorm, to_rgb
from matplotlib.patches import Rectangle

from scales import METRIC_FORMATS, METRIC_LABELS
from sheet import LINE_INCHES, TEXT_POINTS, Axes, Data, Sheet, Variant, line_count, wrapped

Pixels = Any
WALL = "#ccd0d8"


def cell_text(value: float, metric: str) -> str:
    return f"{value:,.0f}" if metric == "expanded" and 100 <= value < 1e5 else METRIC_FORMATS[metric](value)


def heat_map(sheet: Sheet, data: Data) -> None:
    panels = data["panels"]
    cells = [cell for panel in panels for cell in panel["cells"]]
    values = [max(cell["value"], 1) for cell in cells]
    # A few percent should not look like the whole range.
    shade = LogNorm(min(values), max(max(values), 1.5 * min(values)))
    colours = matplotlib.colormaps["YlGnBu"]
    rows = max(len(panel["rows"]) for panel in panels)
    for axes, panel in zip(sheet.panels(len(panels), min(2, len(panels)), 0.6 + 0.22 * rows), panels):
        for cell in panel["cells"]:
            darkness = 0.03 + 0.87 * float(shade(max(cell["value"], 1)))
            x, y = cell["column"], cell["row"]
            axes.add_patch(
                Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=colours(darkness), edgecolor="white")
            )
            mark = "†" if cell["failed"] else "" if cell["optimal"] else "*"
            axes.text(
                x,
                y,
                cell_text(cell["value"], data["metric"]) + mark,
                ha="center",
                va="center",
                color="white" if darkness > 0.55 else "black",
            )
        columns = panel["columns"]
        axes.set_xticks(
            range(len(columns)),
            [column.replace(" ", "\n") for column in columns],
            fontsize=min(TEXT_POINTS, 8.5 * sheet.column / len(columns)),
        )
        axes.set_yticks(range(len(panel["rows"])), panel["rows"])
        axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(panel["rows"]) - 0.5, -0.5), frame_on=False)
        axes.tick_params(length=0)
        title = f"{panel['title']}: mean {METRIC_LABELS[data['metric']]}"
        axes.set_title(wrapped(title, sheet.column - 0.7), loc="left")
    notes = []
    if any(not cell["optimal"] and not cell["failed"] for cell in cells):
        notes.append("* some paths were longer than optimal")
    if any(cell["failed"] for cell in cells):
        notes.append("† some queries failed")
    if notes:
        sheet.footnote("; ".join(notes))


def unpacked(text: str, data: Data) -> Pixels:
    pixels = numpy.frombuffer(zlib.decompress(base64.b64decode(text)), numpy.uint8)
    return pixels.reshape(data["height"], data["width"])


def draw_search(axes: Axes, data: Data, search: Data, variant: Variant, inches: float) -> None:
    ground, order = unpacked(data["ground"], data), unpacked(search["order"], data)
    picture = 1 - (ground / 100)[..., None] * (1 - numpy.array(to_rgb("#d9c9ae")))
    strength = numpy.where(order > 0, 0.38 + 0.5 * order / 255, 0)
    picture *= 1 - strength[..., None] * (1 - numpy.array(to_rgb(variant.colour)))
    picture[(ground == 255) & (order == 0)] = to_rgb(WALL)
    cell_points = 72 * inches / data["width"]
    axes.imshow(
        (picture * 255).astype(numpy.uint8),
        extent=(0, data["width"], data["height"], 0),
        interpolation="none" if cell_points > 0.4 else "antialiased",
    )
    rows, columns = numpy.nonzero(order)
    if cell_points < 1.2 and len(rows) <= 300:
        # A few scattered cells, such as jump points, would be too small to see.
        axes.plot(columns + 0.5, rows + 0.5, ".", color=variant.colour, markersize=4, markeredgewidth=0)
    axes.plot(*zip(*search["path"]), color="black", linewidth=0.6)
    for end, marker, size in zip(data["ends"], "o*", (3.5, 6)):
        axes.plot(
            *end, marker, color="white", markeredgecolor="black", markersize=size, clip_on=False, zorder=3
        )
    axes.set(anchor="N", xticks=[], yticks=[], xlim=(0, data["width"]), ylim=(data["height"], 0))
    for spine in axes.spines.values():
        spine.set(visible=True, color=WALL)


def expansion_map(sheet: Sheet, data: Data) -> None:
    series = data["series"]
    shape = data["height"] / data["width"]
    if sheet.wide:
        most = max(4, min(7, math.ceil(math.sqrt(1.3 * shape * len(series)))))
    else:
        most = 3 if len(series) == 3 and shape > 0.7 else 2
    columns = math.ceil(len(series) / math.ceil(len(series) / most))
    inches = sheet.width / columns - 0.1
    shrink = 1 if inches > 1.1 else 0.8
    variants = [sheet.variants[search["variant"]] for search in series]
    titles = [
        f"{wrapped(variant.name, inches / shrink)}\n{search['expanded']:,} expanded"
        for variant, search in zip(variants, series)
    ]
    height = inches * shape + shrink * LINE_INCHES * max(line_count(title) for title in titles) + 0.08
    for axes, search, variant, title in zip(
        sheet.panels(len(series), columns, height), series, variants, titles
    ):
        draw_search(axes, data, search, variant, inches)
        axes.set_title(title, fontsize=shrink * TEXT_POINTS)
