"""Chooses which totals of a distribution to list or chart, and groups them into bands."""

from fractions import Fraction
from itertools import pairwise
from math import floor, isqrt
from typing import NamedTuple

from paravent.dice.budget import afford
from paravent.dice.distributions import WIDE, Distribution

MOST_TOTALS = 1000
RARE = Fraction(1, 10**6)


class Band(NamedTuple):
    """The whole totals from `low` to `high`, and any fraction up to the next."""

    low: int
    high: int
    chance: Fraction
    at_least: Fraction

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low} … {self.high}"


def listed(distribution: Distribution) -> dict[int, Fraction] | None:
    """The chance of at least each whole total; at an open end, until it is under one in a million. None if too many."""
    first = floor(distribution.lowest) if distribution.lowest is not None else edge(distribution, RARE, -1)
    last = first + MOST_TOTALS - 1
    if first.bit_length() > 1000 or (distribution.highest is not None and floor(distribution.highest) > last):
        return None
    distribution.prepare()
    chances = {}
    for total in range(first, last + 1):
        chances[total] = _beyond(distribution, total - 1, 1)
        if chances[total] < RARE if distribution.highest is None else total + 1 > distribution.highest:
            return chances
    return None


def edge(distribution: Distribution, rare: Fraction, way: int) -> int:
    """The total beyond which, upwards or downwards, less than `rare` is left."""
    near: int
    far: int
    if distribution.finite:
        near, far = (
            floor(distribution.lowest if way > 0 else distribution.highest),
            floor(distribution.highest if way > 0 else distribution.lowest),
        )
    else:
        near, step = (
            floor(next((known for known in (distribution.lowest, distribution.highest) if known is not None), 0)),
            8,
        )
        while _beyond(distribution, near, way) < rare:
            near, step = near - way * step, step * 2
        far, step = near, 8
        while _beyond(distribution, far, way) >= rare:
            far, step = far + way * step, step * 3 // 2
    while abs(far - near) > 1:
        middle = (near + far) // 2
        near, far = (middle, far) if _beyond(distribution, middle, way) >= rare else (near, middle)
    return near if _beyond(distribution, near, way) < rare else far


def _beyond(distribution: Distribution, total: int, way: int) -> Fraction:
    afford(0)
    return distribution.at_least(total + 1) if way > 0 else 1 - distribution.at_least(total)


def likely(distribution: Distribution, most: int, variance: Fraction | None) -> tuple[int, int]:
    """The totals to show: all if there are at most `most`, else all but a thousandth at each end."""
    if distribution.finite and distribution.highest - distribution.lowest < most:
        return floor(distribution.lowest), floor(distribution.highest)
    if (
        distribution.finite and distribution.highest - distribution.lowest > WIDE and variance
    ):  # each total costs too much to search among them
        reach = 3 * isqrt(floor(variance))
        return max(floor(distribution.lowest), floor(distribution.mean) - reach), min(
            floor(distribution.highest), floor(distribution.mean) + reach
        )
    distribution.prepare()
    low, high = edge(distribution, Fraction(1, 1000), -1), edge(distribution, Fraction(1, 1000), 1)
    near = distribution.lowest is not None and low - distribution.lowest <= isqrt(high - low)
    return floor(distribution.lowest) if near else low, high


def bands(distribution: Distribution, low: int, high: int, most: int) -> list[Band]:
    """Groups totals into about `most` bands or fewer, all of one round width."""
    width = round_step(high - low + 1, most)
    first = low - (low - 1) % width
    edges = [(total, _beyond(distribution, total - 1, 1)) for total in range(first, high + width + 1, width)]
    return [
        Band(
            start if distribution.lowest is None else max(start, floor(distribution.lowest)),
            end - 1,
            above - beyond,
            above,
        )
        for (start, above), (end, beyond) in pairwise(edges)
    ]


def round_step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20… that covers `span` in at most `most` steps."""
    scale: int = 10 ** max(0, (span // most).bit_length() * 3 // 10 - 1)
    while scale * 5 * most < span:
        scale *= 10
    return next(step * scale for step in (1, 2, 5) if step * scale * most >= span)
