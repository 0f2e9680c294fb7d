"""Exploding dice cut at some depth: exact below some total or, where that is allowed, within a known margin."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from fractions import Fraction
from math import inf
from typing import NamedTuple

from paravent.dice.budget import Budget, OutOfReach, out_of_reach
from paravent.dice.distributions import Distribution, weighted

_AIM = Fraction(1, 10**13)  # of the chance that one cut leaves out
_WORST = Fraction(1, 1000)  # past this, a sample is about as good

_left_out: ContextVar[list[Fraction] | None] = ContextVar("left_out", default=None)


@contextmanager
def leeway() -> Iterator[list[Fraction]]:
    """Lets distributions leave out unlikely throws. No chance is then wrong by more than the list's sum."""
    left_out: list[Fraction] = []
    token = _left_out.set(left_out)
    try:
        yield left_out
    finally:
        _left_out.reset(token)


def repeated(work: Callable[[], Distribution], times: int) -> Distribution:
    """The sum of several throws, each of which leaves out as much."""
    left_out = _left_out.get()
    before, distribution = len(left_out or ()), work()
    if left_out:
        left_out[before:] = [times * chance for chance in left_out[before:]]
    return distribution.copies(times)


def trimmed(distribution: Distribution) -> Distribution:
    """Given leeway, an open distribution made finite: its farthest totals count as one."""
    if (left_out := _left_out.get()) is None or distribution.finite:
        return distribution
    if distribution.unit > 1 or distribution.lowest is distribution.highest:
        raise out_of_reach()
    if distribution.lowest is None:
        return -trimmed(-distribution)
    count = 16
    while (beyond := distribution.at_least(distribution.lowest + count)) > _AIM:
        count += count // 2
    weights, whole = distribution.weights(count)
    left_out.append(beyond)
    return weighted(dict(enumerate([*weights, whole - sum(weights)], distribution.lowest)))


class Cut(NamedTuple):
    weights: dict[int, int]
    whole: int  # more than their sum, if some throws were left out
    floor: float = inf  # the weights of lower totals are true


def deepened(follow: Callable[[int, bool], Cut], step: int) -> Distribution:
    """The limit of `follow(depth, leaves_out)`, whose floor should rise by `step` with each depth."""
    if (left_out := _left_out.get()) is None:
        cut = follow(3, False)
        return weighted(cut.weights) if cut.floor == inf else Deepening(follow, step, cut)
    best: dict[int, int] = {}
    lost, depth = Fraction(1), 4
    with suppress(OutOfReach), Budget(share=0.6):
        while lost > _AIM:
            best, whole, _floor = follow(depth, True)
            lost, depth = 1 - Fraction(sum(best.values()), whole), depth + depth // 2
    if lost > _WORST:
        raise out_of_reach()
    left_out.append(lost)
    return weighted(best)


class Deepening(Distribution):
    """Each total is exact, by following the dice deep enough for it. The moments would need them all."""

    highest = None
    growth = 0.25

    def __init__(self, follow: Callable[[int, bool], Cut], step: int, cut: Cut) -> None:
        self._follow, self._step, self._cut, self._depth = follow, step, cut, 3
        while min(self._cut.weights) >= self._cut.floor:
            self._reach(self._cut.floor + step * self._depth)
        self.lowest = min(self._cut.weights)

    @property
    def mean(self) -> Fraction:
        raise out_of_reach()

    @property
    def variance(self) -> Fraction:
        raise out_of_reach()

    def _reach(self, total: float) -> None:
        while (floor := self._cut.floor) < total or floor == -inf:
            if floor == -inf or total - floor > 100_000:
                raise out_of_reach()
            depth = self._depth - int((floor - total) // self._step)
            cut = self._follow(depth, False)
            if cut.floor <= floor:  # some deep throws give a low total
                raise out_of_reach()
            self._cut, self._depth = cut, depth

    def weights(self, count: int) -> tuple[list[int], int]:
        self._reach(self.lowest + count)
        return [self._cut.weights.get(self.lowest + place, 0) for place in range(count)], self._cut.whole
