"""The answer to `odds`: every figure that fits in the time, as JSON, as text, and as a table and charts."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from itertools import groupby
from math import isqrt, log10
from typing import Any, NamedTuple, TypeVar

from paravent.analysis import totals
from paravent.analysis.method import Reckoning
from paravent.analysis.totals import Band
from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import ParaventError
from paravent.base.locale import Messages, language
from paravent.base.result import Result
from paravent.base.words import shortened
from paravent.dice.budget import Budget, OutOfReach, seconds_left
from paravent.dice.distributions import WIDE, Distribution
from paravent.lines.request import Request
from paravent.rules.advice import Advice
from paravent.rules.catalogue import Catalogue
from paravent.rules.figures import Cell, Chart, Column, Figure, Grid, Series, bar, number, percent
from paravent.rules.odds import BOUND
from paravent.rules.rolls import Outcome, Roll

_ = Messages(__file__)

T = TypeVar("T")

WHOLE = 4.4  # seconds, which leaves time to print
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ROWS = 32
_BARS = 60
_TINY = Fraction(1, 20_000)  # under which a chance reads “<0.01%”


class Read(NamedTuple):
    """The computed odds of one roll, ready to be reported."""

    line: str
    odds: Reckoning
    outcomes: dict[Outcome, Fraction]
    distribution: Distribution | None  # None if no dice are thrown, or no total can be told in the time
    at_least: dict[int, Fraction] | None
    span: tuple[int, int] | None  # the totals worth showing

    def fields(self) -> dict[str, object]:
        fields = chief_fields(self.odds)
        if self.at_least is not None:
            fields["at_least"] = self.at_least
        fields["bars"] = [
            {"outcome": outcome.code, "label": str(outcome.label), "tone": outcome.tone, "chance": float(chance)}
            for outcome, chance in self.outcomes.items()
        ]
        return fields

    def bands(self, most: int) -> list[Band]:
        distribution, span = self.distribution, self.span
        return (
            optional(lambda: totals.bands(distribution, *span, most), 1.2 if self.outcomes else 3)
            if distribution and span
            else None
        ) or []

    def mean(self) -> Fraction | None:
        """The mean total, approximated from the listed totals if it has no closed form."""
        if (
            self.odds.mean is None
            and self.odds.method == "bounded"
            and (distribution := self.distribution)
            and distribution.finite
        ):
            return optional(lambda: distribution.mean)
        if self.odds.mean is None and self.at_least:
            return min(self.at_least) - 1 + Fraction(sum(map(float, self.at_least.values())))
        return self.odds.mean

    def caveat(self) -> str | None:
        odds = self.odds
        if odds.method == "bounded":
            message = _("Bounded, not exact: the farthest totals are left out, which is under one chance in {many}.")
            return message.format(many="10" + str(len(str(1 / (odds.margin or BOUND))) - 1).translate(_RAISED))
        if odds.margin is None:
            return None
        message = _(
            "An estimate from {rolls} rolls, not exact: each chance is within {margin} points, 99 times in 100."
        )
        return message.format(rolls=odds.sample().rolls, margin=number(100 * odds.margin))


def chief_fields(odds: Reckoning) -> dict[str, object]:
    """What every odds object holds, even in a grid."""
    fields: dict[str, object] = {"line": odds.request.line(), "method": odds.method, "outcomes": odds.outcomes}
    fields |= {"success": odds.success, "mean": odds.mean, "variance": odds.variance}
    if odds.margin is not None:
        fields["margin"] = odds.margin
    return fields


def optional(work: Callable[[], T], seconds: float = 1.2) -> T | None:
    """Computes a figure that the answer can do without: None if it takes too long."""
    try:
        with Budget(seconds):
            return work()
    except OutOfReach:
        return None


def read(request: Request) -> Read:
    odds = Reckoning(request)
    _method, outcomes = odds.verdicts()
    line = request.line()
    if not odds.totalled:
        return Read(line, odds, outcomes, None, None, None)
    _moments = odds.mean, odds.variance  # first, as they matter more than the table
    distribution = optional(odds.totals)
    if distribution is None:
        return Read(line, odds, outcomes, None, None, None)
    at_least = optional(lambda: totals.listed(distribution), min(1.5, seconds_left() / 2))
    span = optional(lambda: totals.likely(distribution, _ROWS, odds.variance), min(0.8, seconds_left() / 2))
    return Read(line, odds, outcomes, distribution, at_least, span if span and max(map(abs, span)) < 10**15 else None)


def report(request: Request, games: Catalogue) -> Result:
    with Budget(WHOLE):
        found = read(request)
        advice = optional(lambda: list(_advice(request, games))) or []
        wide = (
            found.distribution
            and found.distribution.finite
            and found.distribution.highest - found.distribution.lowest > WIDE
        )
        rows = found.bands(_ROWS // 2 if wide else _ROWS)
        figure = _figure(found, rows if wide else found.bands(_BARS) or rows)
        success = found.odds.success
    blocks = [_outcome_rows(found) if found.outcomes else _total_rows(rows), summary(found)]
    body = "\n".join(filter(None, blocks)) + "".join(f"\n\n{_folded(one.table)}" for one in advice if one.asked)
    verdict = "" if success is None else _("Success: {chance}", chance=_chance(success, found))
    notes = [found.caveat(), _("No roll is needed.") if found.odds.automatic else None]
    if (rows or found.mean() is not None) and not isinstance(request, Roll) and request.has_text():
        notes.append(_("This line answers with a text. The totals are those of its last number."))
    if found.odds.totalled and not (found.outcomes or rows):
        notes.append(_("The totals are too many, or too large, to be shown."))
    display = Display(
        shortened(found.line, 80), (), body, verdict, "", (*filter(None, notes), *(one.conclusion for one in advice))
    )
    fields = found.fields() | {"advice": [one.to_json() for one in advice], "figure": figure.to_json()}
    return Result(fields | {"automatic": True} if found.odds.automatic else fields, display)


def _advice(request: Request, games: Catalogue) -> Iterator[Advice]:
    if isinstance(request, Roll):
        system = next((system for system in games if type(request) in system.rolls), None)
        if system and system.advice:
            try:
                yield from system.advice(request)
            except ParaventError:  # another way to roll is out of reach: the odds of this one still stand
                return


def _chance(chance: Fraction, found: Read) -> str:
    if found.odds.method != "exact":
        return f"≈ {percent(chance)}" if found.odds.method == "sampled" else percent(chance or BOUND)
    if not 0 < chance < Fraction(1, 10_000):
        return percent(chance)
    digits = log10(chance.denominator) - log10(chance.numerator)
    many = f"{round(1 / chance):,}" if digits < 15 else f"10^{round(digits)}"
    many = many.replace(",", "\u202f") if language() == "fr" else many
    return _("{chance}, about 1 in {many}", chance=percent(chance), many=many)


def _outcome_rows(found: Read) -> str:
    sign = "≈ " if found.odds.method == "sampled" else ""
    return columns([(one.label, sign + percent(chance), bar(chance)) for one, chance in found.outcomes.items()], [1])


def _folded(table: Grid) -> str:
    """Of the last rows, in which no chance is large enough to show, only the first."""
    chances = [place for place, column in enumerate(table.columns) if column.unit == "chance"]
    rows = list(table.rows)
    while chances and len(rows) > 1 and all(_tiny(row[place]) for row in rows[-2:] for place in chances):
        rows.pop()
    return table._replace(rows=rows).text() + ("\n  …" if len(rows) < len(table.rows) else "")


def _tiny(cell: Cell) -> bool:
    return isinstance(cell, Fraction | int) and cell < _TINY


def _joined(first: Band, last: Band) -> Band:
    return first._replace(high=last.high, chance=first.chance + last.chance)


def _total_rows(bands: list[Band]) -> str:
    runs = groupby((band for band in bands if band.chance), key=lambda band: band.chance < _TINY or band)
    bands = [reduce(_joined, run) for _key, run in runs]
    if not bands:
        return ""
    tallest = max(band.chance for band in bands)
    rows = [(band, percent(band.chance), percent(band.at_least), bar(band.chance / tallest)) for band in bands]
    return columns([(_("total"), _("chance"), _("at least"), ""), *rows], [0, 1, 2])


def deviation(variance: Fraction) -> Fraction:
    return Fraction(isqrt(int(variance * 10**8)), 10**4)


def summary(found: Read) -> str:
    odds, mean = found.odds, found.mean()
    if mean is None:
        return ""
    sign = "≈ " if odds.exact_mean() is None else ""
    if odds.variance is None:
        return "  " + _("Mean total {mean}", mean=sign + number(int(mean) if mean.denominator == 1 else mean))
    spread = ("≈ " if odds.exact_variance() is None else "") + number(deviation(odds.variance))
    return "  " + _(
        "Mean total {mean}, standard deviation {spread}",
        mean=sign + number(int(mean) if mean.denominator == 1 else mean),
        spread=spread,
    )


def titled(title: str, *rolls: Read) -> str:
    """A title that says when the odds are estimated, since a chart or a file travels without the notes."""
    margin = max((roll.odds.margin or 0 for roll in rolls if roll.odds.method == "sampled"), default=0)
    return estimated(title, margin)


def estimated(title: str, margin: Fraction | int) -> str:
    return _("{title} (estimate, ± {margin} points)", title=title, margin=number(100 * margin)) if margin else title


def _figure(found: Read, bands: list[Band]) -> Figure:
    charts = []
    heads = [Column("result", _("result"), "text"), Column("chance", titled(_("chance"), found))]
    rows: list[Any] = [(str(outcome.label), chance, None) for outcome, chance in found.outcomes.items()]
    if rows:
        chances = Series(_("chance"), [row[1] for row in rows])
        charts.append(Chart("bars", _("Outcomes"), _("outcome"), _("chance"), [row[0] for row in rows], [chances]))
    if bands:
        width = bands[-1].high - bands[-1].low + 1
        axis = _("total") if width == 1 else _("total, in bands of {width}", width=width)
        middles = [band.low if width == 1 else band.high - (width - 1) / 2 for band in bands]
        chances = Series(_("chance"), [band.chance for band in bands])
        charts.append(Chart("bars", _("Totals"), axis, _("chance"), middles, [chances]))
    if found.at_least and (distribution := found.distribution):
        listed = {total: float(chance) for total, chance in found.at_least.items()}
        listed[max(listed) + 1] = float(optional(lambda: distribution.at_least(max(listed) + 1)) or 0)
        rows += [(total, listed[total] - listed[total + 1], listed[total]) for total in found.at_least]
    else:
        rows += [(str(band), band.chance, band.at_least) for band in bands]
    table = Grid([*heads, Column("at_least", _("at least"))], rows)
    return Figure(titled(shortened(found.line, 80), found), table, charts)
