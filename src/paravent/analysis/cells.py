"""The odds of each cell of a grid. What its cells have in common is read and worked out once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from paravent.analysis import reports
from paravent.analysis.method import Reckoning
from paravent.base.errors import ParaventError
from paravent.dice.budget import Budget, OutOfReach, afford, seconds_left
from paravent.dice.distributions import Distribution
from paravent.dice.pools import Pool
from paravent.dice.tallies import distribution_of, possible_marks
from paravent.lines.request import Request
from paravent.rules.odds import ladder_without
from paravent.rules.rolls import Outcome, Roll

_TALLEST = 500  # totals under the last rung: a far one has quicker formulas than a table of them all

Reading = Callable[[Sequence[int]], Request]  # the line, with these numbers for its ranges


class Square(NamedTuple):
    """One cell's odds."""

    fields: dict[str, Any]
    outcomes: dict[Outcome, Fraction]
    request: Request


def squares_of(ranges: Sequence[range], read: Reading, first_word: str) -> list[Square | None]:
    """Row after row. If every cell is refused, so is the line."""
    read, options = _by_options(ranges, read, first_word) or (read, [])
    ladders = _Ladders(options)
    places = list(product(*ranges))
    squares: list[Square | None] = []
    refusals, shared = [], dict[Any, Any]()
    for done, values in enumerate(places):
        afford(0)
        try:
            request = read(values)
            squares.append(ladders.square(request) or _of_any(request, shared, len(places) - done))
        except OutOfReach:
            raise
        except ParaventError as error:
            refusals.append(error)
            squares.append(None)
    if not any(squares):
        raise refusals[0]
    return squares


def _by_options(ranges: Sequence[range], read: Reading, first_word: str) -> tuple[Reading, list[str]] | None:
    """If the line names a game, and each range is one of its options, then no more of it need be parsed."""
    firsts, lasts = [one[0] for one in ranges], [one[-1] for one in ranges]
    try:
        first, last = read(firsts), read(lasts)
    except ParaventError:
        return None
    if not (isinstance(first, Roll) and type(first) is type(last) and first.words[0].matches(first_word)):
        return None
    changes = [(name, (value, vars(last).get(name))) for name, value in vars(first).items()]
    changes = [(name, ends) for name, ends in changes if ends[0] != ends[1] and type(ends[0]) is int]
    names = [name for name, _ends in changes]  # in the order of the line
    if [ends for _name, ends in changes] != list(zip(firsts, lasts, strict=True)):
        return None
    if first.replace(**dict(zip(names, lasts, strict=True))) != last:
        return None

    def replaced(values: Sequence[int]) -> Request:
        roll = first.replace(**dict(zip(names, values, strict=True)))
        return read(values) if any(name in vars(roll) for name, _why in roll.moot()) else roll

    return replaced, names


class _Ladders:
    """The usual grid: one option changes the dice alone, so a whole line of cells has one ladder of outcomes."""

    def __init__(self, options: Sequence[str]) -> None:
        self._options = options
        self._totals: dict[Pool, tuple[Distribution, Fraction, Fraction] | None] = {}
        self._ladders: dict[tuple[object, ...], list[tuple[int, Outcome | None]] | None] = {}

    def square(self, roll: Request) -> Square | None:
        if not (self._options and isinstance(roll, Roll)) or getattr(roll, "in_file", False) or roll.automatic():
            return None
        pool, opposing, _first = roll.dice()
        with suppress(OutOfReach):
            if not opposing and (known := self._total(pool)) and (ladder := self._ladder(roll, known[0].lowest)):
                total, mean, variance = known
                outcomes, success = _climbed(ladder, total, roll.outcomes)
                codes = {outcome.code: chance for outcome, chance in outcomes.items()}
                fields = {"line": roll.line(), "method": "exact", "outcomes": codes, "success": success}
                if len(codes) == len(outcomes):
                    return Square({**fields, "mean": mean, "variance": variance}, outcomes, roll)
        return None

    def _total(self, pool: Pool) -> tuple[Distribution, Fraction, Fraction] | None:
        try:
            return self._totals[pool]
        except KeyError:
            self._totals[pool] = None
            total = distribution_of(pool)
            if possible_marks(pool) == (0,) and total.unit == 1 and total.lowest is not None:
                self._totals[pool] = total, total.mean, total.variance
            return self._totals[pool]

    def _ladder(self, roll: Roll, lowest: int) -> list[tuple[int, Outcome | None]] | None:
        for option in self._options:
            key = (option, *[getattr(roll, other) for other in self._options if other != option])
            ladder = self._ladders.get(key)
            if key not in self._ladders or (ladder and ladder[0][0] > lowest):
                ladder = self._ladders[key] = ladder_without(roll, option, lowest)
            if ladder:
                return ladder if ladder[-1][0] - lowest < _TALLEST else None
        return None


def _climbed(
    ladder: Sequence[tuple[int, Outcome | None]], total: Distribution, order: Sequence[Outcome]
) -> tuple[dict[Outcome, Fraction], Fraction | None]:
    """The chance of each outcome, and that of success."""
    sums, whole = total.sums(ladder[-1][0] - total.lowest)
    ways: dict[Outcome, int] = dict.fromkeys(order, 0)
    below, won, last, judged = whole, 0, len(sums) - 1, False
    for start, outcome in reversed(ladder):
        above, below = below, sums[min(start - total.lowest, last)] if start > total.lowest else 0
        if outcome and above > below:
            ways[outcome] = ways.get(outcome, 0) + above - below
            won += above - below if outcome.success else 0
            judged |= outcome.success is not None
    return {outcome: Fraction(n, whole) for outcome, n in ways.items() if n}, Fraction(won, whole) if judged else None


def _of_any(request: Request, shared: dict[Any, Any], left: int) -> Square:
    odds = Reckoning(request, shared)
    if odds.computed() is None:
        with Budget(seconds_left() / left):  # a sample takes all the time that it is given
            odds.sample()
    return Square(reports.chief_fields(odds), odds.verdicts()[1], request)
