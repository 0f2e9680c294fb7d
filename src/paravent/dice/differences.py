"""Totals that a series in x cannot hold: those that fall without end, and those that are not whole."""

from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any

from paravent.dice import series
from paravent.dice.budget import afford
from paravent.dice.distributions import Distribution, Number, constant, over
from paravent.dice.series import Poly


def added(one: Distribution, other: Distribution) -> Distribution:
    if (unit := lcm(one.unit, other.unit)) > 1:
        return (one.scaled(unit) + other.scaled(unit)).scaled(Fraction(1, unit))
    sides = [
        (distribution.up, distribution.down) if isinstance(distribution, Difference) else (distribution, constant(0))
        for distribution in (one, other)
    ]
    return Difference(sides[0][0] + sides[1][0], sides[0][1] + sides[1][1])


class Difference(Distribution):
    """One total less an open one."""

    def __init__(self, up: Distribution, down: Distribution) -> None:
        self.up, self.down = up, down
        self.lowest = None
        self.highest = up.highest - down.lowest if up.finite else None

    @property
    def mean(self) -> Fraction:
        return self.up.mean - self.down.mean

    @property
    def variance(self) -> Fraction:
        return self.up.variance + self.down.variance

    def __neg__(self) -> Distribution:
        return self.down - self.up

    def copies(self, count: int) -> Distribution:
        return self.up.copies(count) - self.down.copies(count)

    def scaled(self, by: Number) -> Distribution:
        return super().scaled(by) if by.denominator > 1 else self.up.scaled(by) - self.down.scaled(by)

    @cached_property
    def _opposite(self) -> Distribution:
        return -self

    def _at_least(self, total: int) -> Fraction:
        if self.up.finite:
            return self._opposite.at_most(-total)
        share, rising, falling = self._halves
        return share * rising.at_least(total) + (1 - share) * falling.at_most(-total)

    @cached_property
    def _halves(self) -> tuple[Fraction, Distribution, Distribution]:
        """By partial fractions: the upper totals' chance, their distribution, and that of the lower ones, negated.

        up(x) down(1/x) = xˢ N / (Q R) = xˢ (U/Q + V/R). U/Q is a series in x, and V/R one in 1/x.
        """
        degree = self.up.shape()[0] + self.down.shape()[0]
        afford(100 * degree, degree, held=degree)  # each step of a long division lengthens its fractions
        (top, poles), (other, other_poles) = self.up.fraction(), self.down.fraction()
        q, r = series.expanded(poles), _turned(series.expanded(other_poles), series.degree(other_poles))
        low = min(top)
        n = series.times({power - low: weight for power, weight in top.items()}, _turned(other, max(other)))
        shift = low - max(other) + max(r)
        v = _divide(n, r)[1]
        for poly, exponent in poles.items():
            inverse = _inverse(dict(poly), r)
            for _turn in range(exponent):
                v = _divide(series.times(v, inverse), r)[1]
        u = _divide(series.plus(n, series.times(v, q), -1), r)[0]
        share = Fraction(sum(u.values()) * sum(r.values()), sum(n.values()))
        return share, over(u, poles) + shift, over(_turned(v, max(r) - 1), other_poles) + (1 - shift)


def _turned(poly: Poly, degree: int) -> Poly:
    return {degree - power: weight for power, weight in poly.items()}


def _divide(top: Poly, bottom: Poly) -> tuple[Poly, Poly]:
    """The quotient and the remainder."""
    quotient, left, degree = {}, dict(top), max(bottom)
    for power in range(max(left, default=0) - degree, -1, -1):
        if left.get(power + degree):
            scale = quotient[power] = Fraction(left[power + degree]) / bottom[degree]
            afford(20 * len(bottom), series.size([scale]), by=series.size([scale]))
            for place, weight in bottom.items():
                left[power + place] = left.get(power + place, 0) - scale * weight
    return quotient, {power: weight for power, weight in left.items() if weight}


def _inverse(poly: Poly, modulus: Poly) -> Poly:
    """By Euclid's algorithm. They share no root: those of one are outside the unit circle, the other's inside."""
    old, new = modulus, poly
    before: Poly = {}
    inverse = series.ONE
    while max(new) > 0:
        quotient, left = _divide(old, new)
        old, new = new, left
        before, inverse = inverse, series.plus(before, series.times(quotient, inverse), -1)
    return {power: Fraction(weight) / new[0] for power, weight in inverse.items()}


class Divided(Distribution):
    """A whole total, divided exactly."""

    def __init__(self, distribution: Distribution, unit: int) -> None:
        self._distribution, self.unit = distribution, unit
        self.lowest, self.highest = (
            None if end is None else Fraction(end, unit) for end in (distribution.lowest, distribution.highest)
        )

    @property
    def mean(self) -> Fraction:
        return self._distribution.mean / self.unit

    @property
    def variance(self) -> Fraction:
        return self._distribution.variance / self.unit**2

    def _at_least(self, total: int) -> Fraction:
        return self._distribution.at_least(total)

    def items(self) -> dict[Any, int]:
        return {Fraction(total, self.unit): weight for total, weight in self._distribution.items().items()}

    def __neg__(self) -> Distribution:
        return Divided(-self._distribution, self.unit)

    def copies(self, count: int) -> Distribution:
        return Divided(self._distribution.copies(count), self.unit)

    def scaled(self, by: Number) -> Distribution:
        return self._distribution.scaled(Fraction(by) / self.unit)
