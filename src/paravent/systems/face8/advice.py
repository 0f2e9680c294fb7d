"""Face8's choices: points of reserve to spend, and points of flaw to play."""

from collections.abc import Iterator
from fractions import Fraction

from paravent.base.locale import Messages
from paravent.dice.pools import Tally
from paravent.rules.advice import Advice
from paravent.rules.figures import Cell, Column, Grid, percent
from paravent.rules.odds import chances, success
from paravent.systems.face8.helpers import MOST_RESERVE
from paravent.systems.face8.rolls import Test

_ = Messages(__file__)

_STAKES = {"minor": _.later("minor"), "serious": _.later("serious"), "dramatic": _.later("dramatic")}


def advise(roll: Test) -> Iterator[Advice]:
    if not roll.automatic():
        yield _reserve(roll)
        yield _flaw(roll)


def _changes(odds: dict[int, Fraction]) -> list[list[Cell]]:
    return [
        [points, chance, chance - odds[points - 1] if points - 1 in odds else None] for points, chance in odds.items()
    ]


def _reserve(roll: Test) -> Advice:
    fewest = 0 if roll.size > roll.reserve else 1  # some die must be rolled
    rolls = {spent: roll.replace(reserve=spent) for spent in range(fewest, MOST_RESERVE + 1)}
    odds = {spent: success(own) for spent, own in rolls.items()}
    risks = {spent: chances(own).of(lambda outcome: outcome.code == "failure") for spent, own in rolls.items()}
    stakes = {spent: own.judge(Tally(0), Tally(1)).details["engagement"] for spent, own in rolls.items()}
    columns = [
        Column("reserve", _("reserve"), "number"),
        Column("success", _("success")),
        Column("gain", _("gain"), "change"),
        Column("failure", _("failure")),
        Column("stake", _("its consequences"), "text"),
    ]
    rows = [
        [*row, risks[spent], stakes[spent] and str(_STAKES[stakes[spent]])]
        for spent, row in zip(rolls, _changes(odds), strict=True)
    ]
    said = _(
        "3 points of reserve take success from {before} to {after}, with a {risk} risk of dramatic failure.",
        before=percent(odds[fewest]),
        after=percent(odds[MOST_RESERVE]),
        risk=percent(risks[MOST_RESERVE]),
    )
    return Advice("reserve", Grid(columns, rows), said)


def _flaw(roll: Test) -> Advice:
    odds = {points: success(roll.replace(flaw=points)) for points in range(4)}
    columns = [
        Column("flaw", _("flaw"), "number"),
        Column("success", _("success")),
        Column("cost", _("cost"), "change"),
    ]
    said = _(
        "Each point of flaw wins back one of reserve; the first takes success from {before} to {after}.",
        before=percent(odds[0]),
        after=percent(odds[1]),
    )
    return Advice("flaw", Grid(columns, _changes(odds)), said)
