"""Estimates odds by rolling the request many times from a fixed seed, when no other method fits in the time."""

from bisect import bisect_left, bisect_right
from collections import Counter
from fractions import Fraction
from math import ceil, sqrt
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.dice.budget import out_of_reach, seconds_left
from paravent.dice.distributions import Distribution, Number
from paravent.dice.sources import Source, seeded
from paravent.lines.plain import Plain, text_outcome
from paravent.lines.request import Request
from paravent.lines.results import perform
from paravent.notation.text_chances import MOST_TEXTS, picks_text, text_of
from paravent.rules.rolls import Outcome

_ = Messages(__file__)

_ROLLS = 20_000
_DICE = 300_000  # about a second
_FEWEST = 50
_SURE = 2.576  # standard deviations that hold 99 % of a normal distribution


class Observed(Distribution):
    """The distribution of a sample. Its moments are rounded: sums of unrelated fractions would grow without limit."""

    def __init__(self, totals: list[Number]) -> None:
        self._totals = sorted(totals)
        self.lowest, self.highest = self._totals[0], self._totals[-1]

    def prepare(self) -> None:
        pass

    def _moment(self, order: int, about: Number) -> Fraction:
        scaled = sum(round((total - about) * 10**6) ** order for total in self._totals)
        return Fraction(round(Fraction(scaled, len(self._totals) * 10 ** (6 * order - 4))), 10**4)

    @property
    def mean(self) -> Fraction:
        return self._moment(1, 0)

    @property
    def variance(self) -> Fraction:
        return self._moment(2, round(self.mean)) - (self.mean - round(self.mean)) ** 2

    def at_least(self, total: Number) -> Fraction:
        return 1 - Fraction(bisect_left(self._totals, total), len(self._totals))

    def at_most(self, total: Number) -> Fraction:
        return Fraction(bisect_right(self._totals, total), len(self._totals))


class Sample(NamedTuple):
    rolls: int
    outcomes: dict[Outcome, Fraction]
    distribution: Distribution | None  # None if some roll has no total

    @property
    def margin(self) -> Fraction:
        """Half the 99 % confidence interval at its widest, which is for a chance of one half."""
        return Fraction(ceil(10**4 * _SURE / (2 * sqrt(self.rolls))), 10**4)


def sample(request: Request) -> Sample:
    """Rolls the request a number of times that only its dice decide, unless the question runs out of time first.

    Raises `OutOfReach` if that leaves too few rolls.
    """
    chance, dice = seeded("odds"), 0
    totals: list[Number] = []
    codes: Counter[tuple[str | None, bool | None]] = Counter()
    texts = isinstance(request, Plain) and request.difficulty is None and picks_text(request.expression)
    rolls = 0
    while rolls < _ROLLS and (dice < _DICE or rolls < _FEWEST) and seconds_left() > 0:
        source = Source(chance)
        if texts and isinstance(request, Plain):
            total, text = text_of(request.expression, source)
            codes[text, None] += 1
        else:
            result = perform(request, source)
            total = result.total
            codes[result.outcome, result.success] += 1
        if total is not None:
            totals.append(total)
        elif isinstance(request, Plain) and (not texts or len(codes) > MOST_TEXTS):
            raise ParaventError(Code.ARITHMETIC, _("This gives a text, and odds are about numbers."))
        rolls += 1
        # A huge total costs as much to add up as many dice.
        dice += len(source.thrown) + (total or 0).numerator.bit_length() // 8
    if rolls < _FEWEST:
        raise out_of_reach()
    known = (
        [text_outcome(str(code)) for code, _success in codes]
        if texts and len(codes) <= MOST_TEXTS
        else request.outcomes
    )
    found = ((outcome, codes.pop((outcome.code, outcome.success), 0)) for outcome in known)
    outcomes = {outcome: Fraction(count, rolls) for outcome, count in found if count}
    return Sample(rolls, outcomes, Observed(totals) if len(totals) == rolls else None)
