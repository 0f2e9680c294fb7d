"""Distributions made of other distributions, which stay as lazy as their parts."""

from fractions import Fraction
from functools import cached_property
from math import comb, lcm

from paravent.dice import series
from paravent.dice.budget import afford
from paravent.dice.distributions import NEVER, WIDE, Distribution, Product, shared
from paravent.dice.series import Factors


class Sum(Distribution):
    def __init__(self, one: Distribution, other: Distribution) -> None:
        self._one, self._other = one, other
        self.lowest = one.lowest + other.lowest
        self.highest = one.highest + other.highest if one.finite and other.finite else None

    @property
    def mean(self) -> Fraction:
        return self._one.mean + self._other.mean

    @property
    def variance(self) -> Fraction:
        return self._one.variance + self._other.variance

    def weights(self, count: int) -> tuple[list[int], int]:
        (one, whole), (other, rest) = self._one.weights(count), self._other.weights(count)
        return series.convolved(one, other, count), whole * rest

    def _at_least(self, total: int) -> Fraction:
        if self._other.lowest == self._other.highest and total - self.lowest >= len(self._sums[0]):
            return self._one.at_least(total - self._other.lowest)
        return super()._at_least(total)

    def shape(self) -> tuple[int, Factors]:
        (one, poles), (other, more) = self._one.shape(), self._other.shape()
        return one + other, series.merged(poles, more)


class Mixture(Distribution):
    """One of several distributions, each with its chance."""

    def __init__(self, parts: list[tuple[Fraction, Distribution]]) -> None:
        self.parts = parts
        lows, highs = (
            [distribution.lowest for _share, distribution in parts],
            [distribution.highest for _share, distribution in parts],
        )
        self.lowest = None if None in lows else min(lows)
        self.highest = None if None in highs else max(highs)

    @cached_property
    def mean(self) -> Fraction:
        return sum((share * distribution.mean for share, distribution in self.parts), NEVER)

    @cached_property
    def variance(self) -> Fraction:
        return (
            sum(share * (distribution.variance + distribution.mean**2) for share, distribution in self.parts)
            - self.mean**2
        )

    def weights(self, count: int) -> tuple[list[int], int]:
        near = [
            (share, distribution, start)
            for share, distribution in self.parts
            if (start := distribution.lowest - self.lowest) < count
        ]
        tables = [(share, start, *distribution.weights(count - start)) for share, distribution, start in near]
        whole = lcm(*(share.denominator * own for share, _start, _weights, own in tables))
        afford(count * len(tables), whole.bit_length(), by=whole.bit_length() // 4)
        total = [0] * count
        for share, start, weights, own in tables:
            scale = int(share * whole / own)
            total[start:] = [old + scale * weight for old, weight in zip(total[start:], weights, strict=True)]
        return total, whole

    def _at_least(self, total: int) -> Fraction:
        if total - self.lowest > max(1000, len(self._sums[0])) and all(
            type(distribution) is Product for _, distribution in self.parts
        ):
            return sum((share * distribution.at_least(total) for share, distribution in self.parts), NEVER)
        return super()._at_least(total)

    def copies(self, count: int) -> Distribution:
        """Of two kinds of huge dice, by how many are of the first: a table of their totals would be too long."""
        if not (len(self.parts) == 2 and 1 < count <= 30 and self.finite and self.highest - self.lowest > WIDE):
            return super().copies(count)
        (share, one), (rest, other) = self.parts
        ways = ((n, comb(count, n) * share**n * rest ** (count - n)) for n in range(count + 1))
        return Mixture([(chance, one.copies(n) + other.copies(count - n)) for n, chance in ways])

    def shape(self) -> tuple[int, Factors]:
        shapes = [(distribution.lowest - self.lowest, *distribution.shape()) for _share, distribution in self.parts]
        poles = shared(own for _start, _degree, own in shapes)
        return series.degree(poles) + max(start + top - series.degree(own) for start, top, own in shapes), poles
