"""The paper that a figure is drawn on, and how a variant looks on it."""
import math
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import blended_transform_factory

from formulas import set_formulas, wrap

Data = dict[str, Any]
Axes = Any

GREY = "#6b7380"
FAINT = "#e3e6eb"
CJK_FONTS = ["Noto Sans CJK JP", "Droid Sans Fallback"]  # For the letters that DejaVu lacks.
TEXT_POINTS = 7
LEGEND_POINTS = 6.5
LINE_INCHES = 1.45 * TEXT_POINTS / 72
LETTER_INCHES = 0.55 * TEXT_POINTS / 72


def use_paper_style() -> None:
    # A user's matplotlibrc might send names through TeX.
    matplotlib.rcdefaults()
    if matplotlib.__version_info__ >= (3, 6):
        matplotlib.rcParams["text.parse_math"] = False
    else:  # Ubuntu 22.04's has no such setting.
        Text.__init__.__kwdefaults__["parse_math"] = False
    installed = {font.name for font in fontManager.ttflist}
    matplotlib.rcParams.update(
        {
            "font.family": ["DejaVu Sans", *(font for font in CJK_FONTS if font in installed)],
            "font.size": TEXT_POINTS,
            "axes.titlesize": TEXT_POINTS,
            "axes.labelsize": TEXT_POINTS + 0.5,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.edgecolor": GREY,
            "axes.linewidth": 0.6,
            "axes.axisbelow": True,
            "axes.titlepad": 3,
            "grid.color": FAINT,
            "grid.linewidth": 0.5,
            "xtick.major.size": 2.5,
            "ytick.major.size": 2.5,
            "xtick.major.width": 0.6,
            "ytick.major.width": 0.6,
            "lines.linewidth": 1.1,
            "lines.markersize": 4,
            "lines.markeredgewidth": 0.6,
            "legend.frameon": False,
            "legend.borderpad": 0,
            "legend.borderaxespad": 0.7,
            "legend.fontsize": LEGEND_POINTS,
            "legend.labelspacing": 0.3,
            "legend.handlelength": 1.4,
            "legend.handletextpad": 0.4,
            "legend.columnspacing": 1,
            "figure.dpi": 300,  # Laid out at less than it is saved at, small text is taken for too short.
            "svg.hashsalt": "starbench",
            "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
        }
    )


def wrapped(text: str, inches: float, lines: int = 3) -> str:
    parts = wrap(text, max(8, int(inches / LETTER_INCHES)))
    return "\n".join(parts[:lines]) + ("…" if len(parts) > lines else "")


def line_count(text: str) -> int:
    return text.count("\n") + 1


@dataclass
class Variant:
    name: str
    failed: int
    not_run: int
    skipped: int
    untimed: int
    disbelieved: int
    colour: str
    marker: str
    shows_time: bool

    @property
    def label(self) -> str:
        counts = {"failed": self.failed, "not run": self.not_run, "skipped": self.skipped}
        remarks = [f"{count:,} {word}" for word, count in counts.items() if count]
        reasons = {"no time given": self.untimed, "own time wrong": self.disbelieved}
        remarks += [f"round trip: {why}" for why, count in reasons.items() if count and self.shows_time]
        return f"{self.name} ({', '.join(remarks)})" if remarks else self.name

    def style(self, **changes: Any) -> Data:
        """Arguments for `plot`. The sizes make the shapes look equally heavy."""
        size = {"*": 6.5, "P": 5, "^": 4.8, "v": 4.8, "D": 3.6, "s": 3.8}.get(self.marker, 4.2)
        return {
            "color": self.colour,
            "marker": self.marker,
            "markersize": size,
            "markeredgewidth": 0,
            **changes,
        }


class Sheet:
    """A figure exactly one or two columns wide, and as tall as its contents need."""

    def __init__(self, variants: list[Variant], column_inches: float, wide: bool, warning: str) -> None:
        self.variants = variants
        self.column = column_inches
        self.wide = wide
        self.footnotes: list[str] = []
        self.width = 2 * column_inches + 0.3 if wide else column_inches
        self.figure = Figure(figsize=(self.width, 2 * LINE_INCHES if warning else 0), layout="constrained")
        FigureCanvasAgg(self.figure)
        if warning:
            self.figure.suptitle(warning, color="#b3173f", fontweight="bold", fontsize=TEXT_POINTS)

    def grow(self, inches: float) -> None:
        self.figure.set_figheight(self.figure.get_figheight() + inches)

    def axes(self, height: float) -> Axes:
        self.grow(height)
        return self.figure.add_subplot()

    def panels(self, count: int, columns: int, height: float) -> list[Axes]:
        """`count` axes, row by row, in rows of `height`."""
        rows = math.ceil(count / columns)
        self.grow(rows * height)
        layout = self.figure.add_gridspec(rows, columns)
        return [self.figure.add_subplot(layout[divmod(i, columns)]) for i in range(count)]

    def legend(self, axes: Axes, entries: list[tuple[str, Data]], column: int = 0, columns: int = 1) -> float:
        """Puts labels and line styles above the axes, across a column of the sheet. Returns their height."""
        room, handle = self.width / columns - 0.05, 0.27
        labels = [wrapped(label, room - handle) for label, _ in entries]
        renderer, font = self.figure.canvas.get_renderer(), FontProperties(size=LEGEND_POINTS)
        lines = "\n".join(labels).split("\n")
        texts = [set_formulas(Text(text=line, fontproperties=font, figure=self.figure)) for line in lines]
        widest = max(text.get_window_extent(renderer).width for text in texts)
        rows = math.ceil(len(labels) / max(1, int(room / (widest / self.figure.dpi + handle))))
        legend = axes.legend(
            [Line2D([], [], **style) for _, style in entries],
            [" "] * len(labels),
            ncol=math.ceil(len(labels) / rows),
            loc="lower center",
            bbox_to_anchor=((column + 0.5) / columns, 1),
            bbox_transform=blended_transform_factory(self.figure.transFigure, axes.transAxes),
        )
        # Set afterwards, because `legend` drops a label that starts with an underscore.
        for text, label in zip(legend.get_texts(), labels):
            text.set_text(label)
            set_formulas(text)
        # The layout would narrow the axes for a legend that is wider, so a blank title keeps its room.
        legend.set_in_layout(False)
        height: float = legend.get_window_extent(renderer).height / self.figure.dpi + 0.12
        axes.set_title(" ", pad=72 * height - TEXT_POINTS)
        return height

    def footnote(self, text: str) -> None:
        self.footnotes.append(wrapped(text, self.width - 0.1))

    def note_absent(self, series: list[Data]) -> None:
        """Names the variants that have no series, such as one that passed too few queries."""
        shown = {one["variant"] for one in series}
        absent = [variant.label for place, variant in enumerate(self.variants) if place not in shown]
        if absent:
            self.footnote(f"Nothing to show for {', '.join(absent)}")

    def settle(self) -> None:
        """Lays the figure out once, rather than again for each format."""
        if self.footnotes:
            text = "\n".join(self.footnotes)
            self.figure.supxlabel(text, fontsize=LEGEND_POINTS, color=GREY)
            self.grow(line_count(text) * LINE_INCHES + 0.05)
        for label in self.figure.findobj(Text):
            set_formulas(label)
        if matplotlib.__version_info__ >= (3, 6):
            self.figure.get_layout_engine().execute(self.figure)
            self.figure.set_layout_engine(None)
        else:
            self.figure.execute_constrained_layout()
            self.figure.set_constrained_layout(False)
