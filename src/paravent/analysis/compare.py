"""`compare ROLL or ROLL …`: the odds of several rolls, side by side."""

import re
from collections.abc import Iterator
from contextlib import suppress

from paravent.analysis import reports, totals
from paravent.analysis.odds import Resolve
from paravent.analysis.reports import Read
from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import Word, shortened
from paravent.dice.budget import Budget, OutOfReach, afford, seconds_left
from paravent.lines.request import Request
from paravent.rules.catalogue import Catalogue
from paravent.rules.figures import Cell, Chart, Column, Figure, Grid, Series, bar, number, percent
from paravent.rules.rolls import Roll

_ = Messages(__file__)

OR = Word("or", "ou")
LETTERS = "ABCDEFGH"

_MARK = re.compile(rf'"(?:[^"\\]|\\.)*"|[\[\]{{}}()]|(?<![^ ])({"|".join(OR.forms)})(?![^ ])', re.IGNORECASE)


def answer(reader: Reader, resolve: Resolve, _games: Catalogue) -> Result:
    requests = _requests(reader, resolve)
    with Budget(reports.WHOLE):
        rolls = []
        for place, request in enumerate(requests):
            with Budget((seconds_left() - 0.3) / (len(requests) - place)):
                rolls.append(reports.read(request))
        steps, curves = _curves(rolls)
    fields = {"rolls": [roll.fields() for roll in rolls], "figure": _figure(rolls, steps, curves).to_json()}
    notes = [f"{letter}. {caveat}" for letter, roll in zip(LETTERS, rolls, strict=False) if (caveat := roll.caveat())]
    return Result(fields, Display(body=_text(rolls, steps, curves), verdict=_verdict(rolls), notes=tuple(notes)))


def _requests(reader: Reader, resolve: Resolve) -> list[Request]:
    starts, ends, depth = [reader.at], [], 0
    for mark in _MARK.finditer(reader.text, reader.at):
        depth = max(0, depth + (mark[0] in "[{(") - (mark[0] in "]})"))
        if mark[1] and not depth:
            ends.append(mark.start())
            starts.append(mark.end())
    if not ends:
        raise reader.error(Code.MISSING, _("Give two rolls or more, with “or” between them: “compare 2d6 or 1d12”."))
    if len(starts) > len(LETTERS):
        reader.move(ends[len(LETTERS) - 1])
        raise reader.error(Code.LIMIT, _("At most {most} rolls can be compared at once.", most=len(LETTERS)))
    return [resolve(reader.line[:end], start) for start, end in zip(starts, [*ends, None], strict=True)]


def _curves(rolls: list[Read]) -> tuple[range, list[list[Cell]]]:
    """For each roll, the chance of reaching each of a shared list of totals."""
    spans = [roll.span for roll in rolls if roll.span]
    if not spans:
        return range(0), [[] for _roll in rolls]
    low, high = min(span[0] for span in spans), max(span[1] for span in spans)
    step = totals.round_step(high - low + 1, 60)
    steps = range(low - low % step, high + step, step)
    return steps, [[_at_least(roll, total) for total in steps] for roll in rolls]


def _at_least(roll: Read, total: int) -> Cell:
    if roll.distribution and roll.span:
        with suppress(OutOfReach), Budget(0.05):
            afford(0)
            return roll.distribution.at_least(total)
    return None


def _outcomes(rolls: list[Read]) -> Iterator[list[Cell]]:
    """A row for each outcome, in its game's order. Only like for like is a missing one 0%, and otherwise a gap."""
    known = [roll.odds.request.outcomes if roll.outcomes else () for roll in rolls]
    met = [outcome for roll in rolls for outcome in roll.outcomes]
    for outcome in dict.fromkeys([*(one for order in known for one in order if one in met), *met]):
        having = {_shape(roll) for roll in rolls if outcome in roll.outcomes}
        missing = [
            0 if outcome in own and _shape(roll) in having else None for roll, own in zip(rolls, known, strict=True)
        ]
        yield [
            str(outcome.label),
            *(roll.outcomes.get(outcome, none) for roll, none in zip(rolls, missing, strict=True)),
        ]


def _shape(roll: Read) -> object:
    """What two rolls share when they differ by their numbers alone."""
    request = roll.odds.request
    if not isinstance(request, Roll):
        return type(request)
    return type(request), frozenset(
        (name, value if isinstance(value, str) else type(value)) for name, value in vars(request).items()
    )


def _text(rolls: list[Read], steps: range, curves: list[list[Cell]]) -> str:
    successes = [roll.odds.success for roll in rolls]
    names = [
        (letter, shortened(roll.line, 60), *(() if success is None else (percent(success), bar(success))))
        for letter, roll, success in zip(LETTERS, rolls, successes, strict=False)
    ]
    chances = list(_outcomes(rolls))
    if not all(roll.outcomes for roll in rolls):
        shown = range(0, len(steps), -(-len(steps) // 24) or 1)
        chances += [[_("at least {total}", total=steps[i]), *(curve[i] for curve in curves)] for i in shown]
    rows = [[row[0], *map(Column("", "").write, row[1:])] for row in chances]
    variances = [roll.odds.variance for roll in rolls]
    spreads = [None if variance is None else reports.deviation(variance) for variance in variances]
    for name, values in ((_("mean total"), [roll.mean() for roll in rolls]), (_("standard deviation"), spreads)):
        rows.append([name, *("–" if value is None else number(value) for value in values)])
    heads = [
        letter + ("" if roll.odds.method == "exact" else " ≈") for letter, roll in zip(LETTERS, rolls, strict=False)
    ]
    return columns(names, [2]) + "\n\n" + columns([["", *heads], *rows], range(1, len(rolls) + 1))


def _verdict(rolls: list[Read]) -> str:
    successes = [roll.odds.success for roll in rolls]
    by_success = None not in successes
    scores = [score for score in (successes if by_success else [roll.odds.mean for roll in rolls]) if score is not None]
    if len(scores) < len(rolls) or (not by_success and any(roll.outcomes for roll in rolls)):
        return ""
    margins = [roll.odds.margin or 0 for roll in rolls]
    if not by_success and any(margins):
        return ""
    floor = max(score - margin for score, margin in zip(scores, margins, strict=True))
    best = [letter for letter, score, margin in zip(LETTERS, scores, margins, strict=False) if score + margin >= floor]
    if len(best) > 1 and any(margins):
        return _("Too close to tell: {rolls}", rolls=", ".join(best))
    if len(best) == len(rolls):
        return _("Equal chances of success") if by_success else _("Equal mean totals")
    said = _("Best chance of success: {rolls}") if by_success else _("Highest mean total: {rolls}")
    return said.format(rolls=", ".join(best))


def _figure(rolls: list[Read], steps: range, curves: list[list[Cell]]) -> Figure:
    names = [reports.titled(shortened(roll.line, 60), roll) for roll in rolls]
    heads = [Column(letter, name) for letter, name in zip(LETTERS, names, strict=False)]
    outcomes = Grid([Column("result", _("outcome"), "text"), *heads], list(_outcomes(rolls)))
    charts = [outcomes.chart("bars", _("Outcomes"), _("chance"))] if outcomes.rows else []
    if steps and not all(roll.outcomes for roll in rolls):
        series = [Series(name, curve) for name, curve in zip(names, curves, strict=True)]
        charts.append(Chart("lines", _("Totals"), _("total"), _("chance of at least this total"), steps, series))
    rows = [[_("at least {total}", total=total), *(curve[i] for curve in curves)] for i, total in enumerate(steps)]
    table = Grid([Column("result", _("result"), "text"), *heads], [*outcomes.rows, *rows])
    return Figure(_("Rolls compared"), table, charts)
