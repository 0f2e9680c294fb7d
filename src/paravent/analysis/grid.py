"""`grid ROLL`: the odds of a roll for each value of one or two ranges, as a table, a heat map and curves."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import prod
from typing import NamedTuple

from paravent.analysis import reports
from paravent.analysis.cells import Square, squares_of
from paravent.analysis.odds import Resolve
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import shortened
from paravent.dice.budget import Budget
from paravent.lines.plain import Plain
from paravent.lines.request import Request
from paravent.rules.catalogue import Catalogue
from paravent.rules.figures import Cell, Chart, Column, Figure, Grid, Series, Unit, number
from paravent.rules.rolls import Outcome, Roll

_ = Messages(__file__)

MOST_CELLS = 2500
_CURVES = 8  # that a chart can tell apart
# A minus sign belongs to a range only where it cannot be a subtraction.
_MARK = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]]|((?:(?<![^ =(])-)?[0-9]+)\.\.([-+]?[0-9]+)')


class Axis(NamedTuple):
    name: str
    values: range
    start: int  # where it stands in the line
    end: int


def answer(reader: Reader, resolve: Resolve, _games: Catalogue) -> Result:
    axes = _axes(reader)
    with Budget(reports.WHOLE):
        squares = squares_of([axis.values for axis in axes], partial(_request, reader, axes, resolve), reader.peek())
    width = len(squares) // len(axes[0].values)
    rows = [squares[start : start + width] for start in range(0, len(squares), width)]
    found = [square for square in squares if square]
    axes[0] = _for_subject(axes[0], found[0].request)
    title = shortened(reader.rest(), 80)
    notes = [_("A dash marks a roll that the rules refuse.")] if len(found) < len(squares) else []
    if margin := max((one.fields["margin"] for one in found if one.fields["method"] == "sampled"), default=0):
        notes.append(
            _("Estimates: each chance is within {margin} points, 99 times in 100.", margin=number(100 * margin))
        )
    elif any(one.fields["method"] == "bounded" for one in found):
        notes.append(_("Bounded, not exact: the rarest throws are left out."))
    measures = _measures(found)
    if measures[0].outcome is None and isinstance(first := found[0].request, Plain) and first.has_text():
        notes.append(_("This line answers with a text. The totals are those of its last number."))
    table, charts = _curves(axes[0], squares, measures) if len(axes) == 1 else _map(axes, rows, measures[0], margin)
    fields = {
        "axes": [list(axis.values) for axis in axes],
        "cells": [[square and square.fields for square in row] for row in rows],
        "figure": Figure(reports.estimated(title, margin), table, charts).to_json(),
    }
    heading = [f"{measures[0].name} ({axes[0].name} ↓, {axes[1].name} →)"] if len(axes) > 1 else []
    return Result(fields, Display(title, (), "\n".join([*heading, table.text()]), "", "", tuple(notes)))


def _axes(reader: Reader) -> list[Axis]:
    axes: list[Axis] = []
    depth = 0
    for mark in _MARK.finditer(reader.text, reader.at):
        depth = max(0, depth + (mark[0] == "[") - (mark[0] == "]"))
        if mark[1] and not depth:
            first, last = int(mark[1]), int(mark[2])
            if len(axes) == 2:
                raise ParaventError(Code.USAGE, _("A grid takes two ranges at most."), mark.span(), reader.line)
            if (abs(last - first) + 1) * prod(len(axis.values) for axis in axes) > MOST_CELLS:
                message = _("A grid may have at most {most} cells.", most=MOST_CELLS)
                raise ParaventError(Code.LIMIT, message, mark.span(), reader.line)
            step = 1 if first <= last else -1
            axes.append(Axis(_name(reader, mark), range(first, last + step, step), *mark.span()))
    if not axes:
        raise reader.error(Code.MISSING, _("Write a range in place of one or two numbers: “grid 1..6d6 vs 7..12”."))
    return axes


def _name(reader: Reader, mark: re.Match[str]) -> str:
    """The word before the range, or the term that holds it: `vs`, `Nd6`."""
    *words, before = reader.text[reader.at : mark.start()].split(" ")
    after = reader.text[mark.end() :].partition(" ")[0]
    return shortened(f"{before}N{after}" if before or after else next(filter(None, reversed(words)), "N"), 20)


def _for_subject(axis: Axis, request: Request) -> Axis:
    """A range that follows the roll's own name is its subject: Fish8's aptitude."""
    if isinstance(request, Roll) and request.words[-1].matches(axis.name):
        for option in request.options.values():
            if option.subject:
                return axis._replace(name=str(option.word))
    return axis


def _request(reader: Reader, axes: Sequence[Axis], resolve: Resolve, values: Sequence[int]) -> Request:
    line = reader.line
    for axis, value in zip(axes[::-1], values[::-1], strict=True):
        line = f"{line[: axis.start]}{value}{line[axis.end :]}"
    return resolve(line, reader.at)


class Measure(NamedTuple):
    """One number to show of each cell."""

    key: str
    name: str
    unit: Unit = "chance"
    outcome: Outcome | None = None

    def of(self, square: Square | None) -> Cell:
        if square is None:
            return None
        return square.outcomes.get(self.outcome, 0) if self.outcome else square.fields[self.key]


def _measures(squares: Sequence[Square]) -> list[Measure]:
    """The most telling first."""
    fullest = sorted(squares, key=lambda square: -len(square.outcomes))  # its order is the game's
    outcomes = dict.fromkeys(outcome for square in fullest for outcome in square.outcomes)
    each = [Measure(f"outcome:{one.code}", str(one.label), outcome=one) for one in outcomes]
    mean = Measure("mean", _("mean total"), "number")
    if any(square.fields["success"] is not None for square in squares):
        return [Measure("success", _("chance of success")), *(each if len(each) > 2 else ())]
    return each or [mean]


def _curves(axis: Axis, squares: Sequence[Square | None], measures: Sequence[Measure]) -> tuple[Grid, list[Chart]]:
    heads = [Column("value", axis.name, "number"), *(Column(*measure[:3]) for measure in measures)]
    rows = [[value, *(one.of(square) for one in measures)] for value, square in zip(axis.values, squares, strict=True)]
    table, name = Grid(heads, rows), measures[0].name if len(measures) == 1 else _("chance")
    return table, [table.chart("lines", name, name, [one.key for one in measures[:_CURVES]])]


def _map(
    axes: Sequence[Axis], rows: Sequence[Sequence[Square | None]], measure: Measure, margin: Fraction | int
) -> tuple[Grid, list[Chart]]:
    down, across = axes
    cells = [[measure.of(square) for square in row] for row in rows]
    corner = Column("value", reports.estimated(f"{down.name} \\ {across.name}", margin), "number")
    heads = [corner, *(Column(str(value), str(value), measure.unit) for value in across.values)]
    table = Grid(heads, [[value, *row] for value, row in zip(down.values, cells, strict=True)])
    curves = [Series(f"{down.name} {value}", row) for value, row in zip(down.values, cells, strict=True)]
    drawn = curves[:: -(-len(curves) // _CURVES)]
    return table, [
        table.chart("grid", measure.name, across.name)._replace(x=down.name),
        Chart("lines", measure.name, across.name, measure.name, across.values, drawn, measure.unit),
    ]
