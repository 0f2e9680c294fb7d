"""The exact chance of each outcome of a roll, from its dice and its judge alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from math import inf
from operator import attrgetter
from typing import Any

from paravent.dice.budget import OutOfReach, afford, out_of_reach
from paravent.dice.distributions import ALWAYS, NEVER, Distribution, Number, Tail, constant
from paravent.dice.pools import Pool, Tally
from paravent.dice.tallies import by_marks, distribution_of, possible_marks
from paravent.rules.probes import Coarse, Unsettled, sweep
from paravent.rules.rolls import Outcome, Roll

BOUND = Fraction(1, 10**12)  # all the chance that a bounded answer may leave out
_NOBODY = Tally(0)
_CHECKS = 2000  # real totals on which each piece of a designer's judge is checked, shared among opposing totals

Judge = Callable[[Any, Any], Outcome | None]
# An outcome's chance is Σ weight × the chance of at least that total.
Steps = dict[tuple[Any, Outcome | None], Number]


class Chances:
    """A roll's outcomes as weighted tails of distributions, which are read only when asked for."""

    __slots__ = ("_order", "_terms")

    def __init__(self, order: tuple[Outcome, ...], terms: list[tuple[Number, Distribution, Steps]]) -> None:
        self._order, self._terms = order, terms

    def given(self, distribution: Distribution) -> "Chances":
        """The same verdicts over another distribution, within the totals judged. The judge must ignore marks."""
        ((share, _distribution, steps),) = self._terms
        return Chances(self._order, [(share, distribution, steps)])

    def of(self, wanted: Callable[[Outcome], object]) -> Fraction:
        """The chance of the outcomes that are `wanted`."""
        found = None
        for share, distribution, steps in self._terms:
            scales: dict[int, Number] = {}
            for (total, outcome), weight in steps.items():
                if outcome and wanted(outcome) and (scale := scales.pop(total, 0) + weight):
                    scales[total] = scale
            part = distribution.tails(scales) if share == 1 else share * distribution.tails(scales)
            found = part if found is None else found + part
        return NEVER if found is None else found

    @property
    def success(self) -> Fraction | None:
        """None if no outcome is good or bad."""
        for _share, _distribution, steps in self._terms:
            for _total, outcome in steps:
                if outcome and outcome.success is not None:
                    return self.of(succeeds)
        return None

    @property
    def outcomes(self) -> dict[Outcome, Fraction]:
        """Those that can happen, in the game's order."""
        found: dict[Outcome, Fraction] = {}
        for share, distribution, steps in self._terms:
            scales: dict[Outcome, dict[int, Number]] = defaultdict(dict)
            for (total, outcome), weight in steps.items():
                if outcome:
                    scales[outcome][total] = weight
            for outcome, own in scales.items():
                if part := distribution.tails(own) if share == 1 else share * distribution.tails(own):
                    found[outcome] = found[outcome] + part if outcome in found else part
        ordered = {outcome: found.pop(outcome) for outcome in self._order if outcome in found}
        return ordered | found


succeeds = attrgetter("success")


def chances(roll: Roll, *, bounded: bool = False) -> Chances:
    """Exact, or with `bounded` each too low by at most `BOUND`. Raises `OutOfReach`, now or when they are read."""
    if verdict := roll.automatic():
        return Chances(roll.outcomes, [(1, constant(0), {(0, verdict.outcome): 1})])
    own, opposing, _first = roll.dice()
    added = roll.difficulty_dice()
    # With dice on the difficulty, what is judged is the total less theirs.
    less = -distribution_of(added) if added else None
    distribution = distribution_of(own) + less if less else distribution_of(own)
    checks = 0 if type(roll).__module__.startswith("paravent.") else _CHECKS  # tests enumerate the built-in judges
    if opposing is None:
        span = _span(distribution, bounded)
        plans = {marks: _steps(_judge(roll, marks, None), *span, 0, checks, bounded) for marks in possible_marks(own)}
        return Chances(roll.outcomes, _terms(own, distribution, plans, 1, less))
    # The finite pool is enumerated, and the other swept.
    turned = not less and distribution.finite and not distribution_of(opposing).finite
    swept, other = (opposing, own) if turned else (own, opposing)
    distribution = distribution_of(swept) if turned else distribution
    terms = []
    parts = by_marks(other) if possible_marks(other) != (0,) else {0: (ALWAYS, distribution_of(other))}
    for theirs, (share, against) in parts.items():
        plans, whole = {}, 1
        for marks in possible_marks(swept):
            judge = _judge(roll, marks, theirs, turned=turned)
            plans[marks], whole = _against(judge, distribution, against, checks, bounded)
        terms += _terms(swept, distribution, plans, share / whole, less)
    return Chances(roll.outcomes, terms)


def ladder_without(roll: Roll, option: str, lowest: int) -> list[tuple[int, Outcome | None]] | None:
    """The total at which each outcome starts, whatever this option is. None if the judge reads it."""
    if not type(roll).__module__.startswith("paravent."):  # another's judge may get at it in other ways
        return None
    blind = object.__new__(_blind(type(roll), option))
    vars(blind).update(vars(roll))
    try:
        return [(start, outcome) for start, _slope, outcome in sweep(_judge(blind, 0, None), lowest, None)]
    except OutOfReach:
        return None


@cache
def _blind(kind: type[Roll], option: str) -> type[Roll]:
    def refuse(_roll: Roll) -> None:
        raise out_of_reach()

    return type(kind.__name__, (kind,), {option: property(refuse)})


def chances_about(
    distribution: Distribution, target: int, judge: Callable[[int], Outcome | None], order: tuple[Outcome, ...]
) -> Chances:
    """The same for any distribution, and a judge that only compares the total with a `target`."""
    under, on, over = judge(target - 1), judge(target), judge(target + 1)
    steps: Steps = {(-inf, under): 1}
    for total, old, new in (
        (target, under, on),
        (target + (1 if distribution.unit == 1 else Fraction(1, distribution.unit)), on, over),
    ):
        if old is not new:
            steps[total, old], steps[total, new] = -1, 1
    return Chances(order, [(1, distribution, steps)])


def success(roll: Roll) -> Fraction:
    """For advice and studies: 0 where there is nothing to succeed at."""
    return chances(roll).of(succeeds)


def total_of(roll: Roll) -> Distribution:
    """The distribution of the roller's total, were the dice thrown."""
    return distribution_of(roll.dice().own)


def _judge(roll: Roll, marks: int, theirs: int | None, *, turned: bool = False) -> Judge:
    if theirs is None:
        return lambda total, _zero: roll.judge(Tally(total, marks), _NOBODY).outcome
    if turned:
        return lambda total, other: roll.judge(Tally(other, theirs), Tally(total, marks)).outcome
    return lambda total, other: roll.judge(Tally(total, marks), Tally(other, theirs)).outcome


def _terms(
    pool: Pool, distribution: Distribution, plans: dict[int, Steps], share: Number, less: Distribution | None
) -> list[tuple[Number, Distribution, Steps]]:
    """The joint distribution of total and marks is built only if the marks change an outcome."""
    first, *others = plans.values()
    if not others or all(steps == first for steps in others):
        return [(share, distribution, first)]
    parts = by_marks(pool).items()
    return [(share * chance, given + less if less else given, plans[marks]) for marks, (chance, given) in parts]


def _span(distribution: Distribution, bounded: bool) -> tuple[int, int | None]:
    """The totals to judge. A bounded answer leaves out the far tail of exploding dice."""
    if distribution.lowest is None or distribution.unit > 1:
        raise out_of_reach()
    if not bounded or distribution.finite:
        return distribution.lowest, distribution.highest
    depth = 16
    while distribution.at_least(distribution.lowest + depth) > BOUND / 2:
        depth += depth // 2
    return distribution.lowest, distribution.lowest + depth - 1


def _steps(judge: Judge, lowest: int, highest: int | None, other: int, checks: int, cut: bool = False) -> Steps:
    steps: Steps = {}
    before = None
    for start, _slope, outcome in sweep(judge, lowest, highest, other, 0, checks):
        if outcome != before:
            steps[start, before], steps[start, outcome] = -1, 1
        before = outcome
    if cut and highest is not None:
        steps[highest + 1, before] = -1
    return steps


def _against(
    judge: Judge, distribution: Distribution, other: Distribution, checks: int, bounded: bool
) -> tuple[Steps, int]:
    """The steps over every total of the other pool, and what divides their weights."""
    lowest, highest = _span(distribution, bounded)
    first, last = _span(other, bounded)
    tails = (distribution.tail(), other.tail()) if last is None else None
    count = (tails[1].start if tails else (last or 0) + 1) - first
    afford(count * 400)
    weights, whole = other.weights(max(1, count))
    steps: Steps = defaultdict(int)
    for total, weight in enumerate(weights[:count], first):
        if weight:
            afford(0)
            for step, sign in _steps(judge, lowest, highest, total, checks and 8 + checks // count, bounded).items():
                steps[step] += sign * weight
    for step, chance in _endless(judge, lowest, other, *tails, checks // 4) if tails else ():
        steps[step] += chance * whole
    return steps, whole


def _endless(
    judge: Judge, lowest: int, other: Distribution, own: Tail, theirs: Tail, checks: int
) -> Iterator[tuple[tuple[int, Outcome | None], Fraction]]:
    """Both pools explode. Along `total + stride·j`, each tail shrinks by a fixed ratio: a geometric sum."""
    families = [(theirs.start + place, theirs.period) for place in range(theirs.period)]
    for _try in range(3000):
        if not families:
            return
        afford(0)
        total, stride = families.pop()
        chance = other.chance(total)
        try:
            pieces = sweep(judge, lowest, None, total, stride, checks)
            if any(slope and start < own.start for start, slope, _outcome in pieces):
                raise Unsettled
            if any(slope % own.period for _start, slope, _outcome in pieces):
                raise Coarse(own.period)
        except Unsettled:
            yield from ((step, sign * chance) for step, sign in _steps(judge, lowest, None, total, checks).items())
            families.append((total + stride, stride))
        except Coarse as coarse:
            afford(coarse.args[0] * 10_000)
            families += [(total + stride * place, stride * coarse.args[0]) for place in range(coarse.args[0])]
        else:
            before = None
            for start, slope, outcome in pieces:
                weight = chance / (1 - theirs.ratio ** (stride // theirs.period) * own.ratio ** (slope // own.period))
                yield (start, before), -weight
                yield (start, outcome), weight
                before = outcome
    raise out_of_reach()
