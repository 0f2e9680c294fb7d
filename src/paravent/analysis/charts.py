"""Draws charts with matplotlib. Series differ by shade, hatching, dashes and markers, so they stay apart in grey."""

import io
import math
import textwrap
import threading
import warnings
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import FuncFormatter, MaxNLocator

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, language
from paravent.rules.figures import Cell, Chart, Figure, Unit

_ = Messages(__file__)

_COLOURS = ("#1f4e79", "#e69f00", "#3d9970", "#8c2d4b", "#7fb8e0", "#333333", "#c9b2e0", "#d55e00")
_HATCHES = ("", "///", "...", "xxx", "\\\\\\", "", "---", "ooo")
_MARKERS = "os^Dv*PX"
_DASHES = ("-", "--", "-.", ":")
_STYLE: Any = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "hatch.linewidth": 0.6,
    "text.parse_math": False,  # `$1+$2` is a user's line, not a formula
    "svg.hashsalt": "paravent",  # the same figure gives the same file
}
_lock = threading.Lock()  # matplotlib's settings are global


def draw(figure: Figure, format: str) -> bytes:
    """Draws a figure's charts as one picture. `format` is "png" or "svg"."""
    if not figure.charts:
        raise ParaventError(Code.USAGE, _("This answer has nothing to draw."))
    with _lock, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas = Canvas(figsize=(8, 0.5 + 4 * len(figure.charts)))
        canvas.set_layout_engine("constrained", hspace=0.08, h_pad=0.08)
        canvas.suptitle(textwrap.fill(figure.title, 72), fontsize=13, fontweight="bold")
        for axes, chart in zip(canvas.subplots(len(figure.charts), squeeze=False)[:, 0], figure.charts, strict=True):
            axes.set_title(textwrap.fill(chart.title, 85), fontsize=11)
            (_grid if chart.kind == "grid" else _plot)(axes, chart)
        picture = io.BytesIO()
        metadata = {"Date": None, "Creator": None} if format == "svg" else {"Software": None}
        canvas.savefig(picture, format=format, dpi=120, metadata=metadata)
    return picture.getvalue()


def _value(cell: Cell) -> float:
    return math.nan if cell is None else float(cell)


def _label(value: float, unit: Unit, digits: str = "g") -> str:
    written = format(100 * value if unit in ("chance", "change") else value, digits).replace("-", "−")
    if unit == "chance" and written in ("0.0", "100.0"):  # only the certain is 100 %, and only the impossible 0 %
        written = {0.0: "0", 1.0: "100"}.get(value, "<0.1" if value < 0.5 else ">99.9")
    if language() == "fr":
        return written.replace(".", ",") + ("\xa0%" if unit == "chance" else "")
    return written + ("%" if unit == "chance" else "")


def _plot(axes: Axes, chart: Chart) -> None:
    named = any(isinstance(x, str) for x in chart.xs)
    places = [float(place) for place in range(len(chart.xs))] if named else [_value(x) for x in chart.xs]
    (_bars if chart.kind == "bars" else _lines)(axes, chart, places)
    if named:
        width = max(6, 84 // len(places))
        axes.set_xticks(places, [textwrap.fill(str(x), width, break_long_words=False) for x in chart.xs], fontsize=9)
    else:
        axes.xaxis.set_major_locator(
            MaxNLocator(16 if max(places, default=0) < 1000 else 7, integer=True, steps=[1, 2, 5, 10])
        )
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _place: _label(value, "number", ".12g")))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _place: _label(value, chart.unit)))
    if axes.dataLim.y0 >= 0:
        axes.set_ylim(bottom=0)
    axes.set(xlabel=chart.x, ylabel=chart.y)
    axes.grid(axis="y", color="0.88")
    if len(chart.series) > 1:
        across = max(1, min(len(chart.series), 84 // (9 + max(len(series.name) for series in chart.series))))
        names = [f" {series.name}" for series in chart.series]  # matplotlib hides a name that starts with _
        drawn = axes.containers or axes.lines
        axes.legend(drawn, names, loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=across, frameon=False)


def _bars(axes: Axes, chart: Chart, places: list[float]) -> None:
    count = len(chart.series)
    width = 0.84 * (places[1] - places[0] if len(places) > 1 else 1) / count
    for rank, series in enumerate(chart.series):
        values = [_value(cell) for cell in series.values]
        shifted = [place + (rank - (count - 1) / 2) * width for place in places]
        style: Any = {"color": _COLOURS[rank % 8], "hatch": _HATCHES[rank % 8], "edgecolor": "0.1", "linewidth": 0.5}
        bars = axes.bar(shifted, values, width, **style)
        if count * len(places) <= 16:
            digits = ".2f" if chart.unit == "number" else ".1f"
            labels = ["" if math.isnan(value) else _label(value, chart.unit, digits) for value in values]
            axes.bar_label(bars, labels, padding=2, fontsize=8)
    axes.margins(y=0.1)
    if len(places) == 1:
        axes.set_xlim(places[0] - 1.5, places[0] + 1.5)


def _lines(axes: Axes, chart: Chart, places: list[float]) -> None:
    for rank, series in enumerate(chart.series):
        style: Any = {"color": _COLOURS[rank % 8], "marker": _MARKERS[rank % 8], "linestyle": _DASHES[rank % 4]}
        every = 1 + len(places) // 30
        axes.plot(
            places, [_value(cell) for cell in series.values], markersize=5, markevery=every, clip_on=False, **style
        )


def _grid(axes: Axes, chart: Chart) -> None:
    cells = [[_value(series.values[row]) for series in chart.series] for row in range(len(chart.xs))]
    top = 1 if chart.unit == "chance" else max(value for row in cells for value in row) or 1
    axes.pcolormesh(cells, cmap="Blues", vmin=0, vmax=top, edgecolor="white")
    for row, values in enumerate(cells):
        for column, value in enumerate(values):
            if not math.isnan(value):
                colour = "white" if value > 0.62 * top else "black"
                text = _label(value, chart.unit, ".1f")
                axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", fontsize=9, color=colour)
    axes.set_xticks([place + 0.5 for place in range(len(chart.series))], [series.name for series in chart.series])
    axes.set_yticks([place + 0.5 for place in range(len(chart.xs))], [str(x) for x in chart.xs])
    axes.invert_yaxis()
    axes.set(xlabel=chart.y, ylabel=chart.x)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
