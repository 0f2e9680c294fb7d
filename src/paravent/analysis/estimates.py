"""Marks a figure as an estimate, since a chart or a file travels without the answer's notes."""

from fractions import Fraction

from paravent.base.locale import Messages
from paravent.rules.figures import Column, Figure, Grid, number

_ = Messages(__file__)


def as_estimate(figure: Figure, margin: Fraction, drawn: str = "") -> Figure:
    """Each chart's title gives the margin, and so does a last column. `drawn` is the sample's size and seed."""
    said = _("estimate, ± {margin} points", margin=number(100 * margin)) + (f"; {drawn}" if drawn else "")
    heads, rows = figure.table
    table = Grid([*heads, Column("method", _("method"), "text")], [[*row, said] for row in rows])
    return Figure(figure.title, table, [chart._replace(title=f"{chart.title} ({said})") for chart in figure.charts])
