"""Mixtures: one of several distributions, picked at random. They stay as lazy as their parts."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from math import comb, lcm

from paravent.dice import series
from paravent.dice.budget import afford, out_of_reach
from paravent.dice.distributions import NEVER, WIDE, Distribution, Number, Product, shared
from paravent.dice.series import Factors


class Mixture(Distribution):
    """One of several distributions, each with its chance."""

    def __init__(self, parts: list[tuple[Fraction, Distribution]]) -> None:
        self.parts = parts
        lows, highs = [part.lowest for _share, part in parts], [part.highest for _share, part in parts]
        self.lowest = None if None in lows else min(lows)
        self.highest = None if None in highs else max(highs)

    @cached_property
    def mean(self) -> Fraction:
        return sum((share * part.mean for share, part in self.parts), NEVER)

    @cached_property
    def variance(self) -> Fraction:
        return sum(share * (part.variance + part.mean**2) for share, part in self.parts) - self.mean**2

    def weights(self, count: int) -> tuple[list[int], int]:
        near = [(share, part, start) for share, part in self.parts if (start := part.lowest - self.lowest) < count]
        tables = [(share, start, *part.weights(count - start)) for share, part, start in near]
        whole = lcm(*(share.denominator * own for share, _start, _weights, own in tables))
        afford(count * len(tables), whole.bit_length(), by=whole.bit_length() // 4)
        total = [0] * count
        for share, start, weights, own in tables:
            scale = int(share * whole / own)
            total[start:] = [old + scale * weight for old, weight in zip(total[start:], weights, strict=True)]
        return total, whole

    def _at_least(self, total: int) -> Fraction:
        if total - self.lowest > max(1000, len(self._sums[0])) and all(type(part) is Product for _, part in self.parts):
            return sum((share * part.at_least(total) for share, part in self.parts), NEVER)
        return super()._at_least(total)

    def copies(self, count: int) -> Distribution:
        """Of two kinds of huge dice, by how many are of the first: a table of their totals would be too long."""
        if not (len(self.parts) == 2 and 1 < count <= 30 and self.finite and self.highest - self.lowest > WIDE):
            return super().copies(count)
        (share, one), (rest, other) = self.parts
        ways = ((n, comb(count, n) * share**n * rest ** (count - n)) for n in range(count + 1))
        return Mixture([(chance, one.copies(n) + other.copies(count - n)) for n, chance in ways])

    def shape(self) -> tuple[int, Factors]:
        shapes = [(part.lowest - self.lowest, *part.shape()) for _share, part in self.parts]
        poles = shared(own for _start, _degree, own in shapes)
        return series.degree(poles) + max(start + top - series.degree(own) for start, top, own in shapes), poles


def mixture(parts: Iterable[tuple[Number, Distribution]]) -> Distribution:
    """One of these distributions, picked by weight."""
    kept = [(weight, part) for weight, part in parts if weight]
    if len(kept) == 1:
        return kept[0][1]
    if any(part.lowest is None or part.unit > 1 for _weight, part in kept):
        raise out_of_reach()
    whole = sum(weight for weight, _distribution in kept)
    return Mixture([(Fraction(weight) / whole, part) for weight, part in kept])
