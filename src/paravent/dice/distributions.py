"""Exact distributions of chance for a total, exploding dice uncut.

A distribution is a generating function, Σ P(total = t) xᵗ. Nothing is computed until it is read, and then only the
terms below the total asked about: one minus their sum is the exact tail. What would cost too much raises `OutOfReach`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import comb, gcd, inf, lcm, prod
from typing import Any, NamedTuple, Self

from paravent.dice import partial_fractions, series
from paravent.dice.budget import OutOfReach, afford, out_of_reach
from paravent.dice.series import STEP, Factor, Factors, Poly

Number = int | Fraction
WIDE = 6000  # totals: past this, a table of them all is built only if it must be
NEVER, ALWAYS = Fraction(0), Fraction(1)


class Tail(NamedTuple):
    """From the total `start` on, a total `period` higher is `ratio` times as likely."""

    start: int
    period: int
    ratio: Fraction


class Distribution(ABC):
    """The chance of each total. Operands are independent: `d + d` is two throws, `d.scaled(2)` one throw doubled."""

    lowest: Any  # None when totals fall without end
    highest: Any  # None when they rise without end
    unit = 1  # totals are whole multiples of 1/unit
    growth = 1.0  # by which the table of totals grows, when one beyond it is read
    _sums: tuple[list[int], int] = ([0], 1)

    @property
    @abstractmethod
    def mean(self) -> Fraction: ...

    @property
    @abstractmethod
    def variance(self) -> Fraction: ...

    def weights(self, count: int) -> tuple[list[int], int]:
        """The weights of the `count` whole totals from the lowest, and the denominator that makes them chances."""
        raise out_of_reach()

    def shape(self) -> tuple[int, Factors]:
        """As a rational function, counted from the lowest total: a bound on its numerator's degree, and its poles."""
        if not self.finite:
            raise out_of_reach()
        return self.highest - self.lowest, {}

    @property
    def finite(self) -> bool:
        return self.lowest is not None and self.highest is not None

    def sums(self, count: int) -> tuple[list[int], int]:
        """Running sums of at least `count` weights, from 0. They are kept."""
        known = self._sums
        if count >= len(known[0]):
            count = max(count, min(int((1 + self.growth) * len(known[0])), count + 500))
            if self.highest is not None:
                count = min(count, self.highest - self.lowest + 1)
            if count >= len(known[0]):
                weights, whole = self.weights(count)
                known = self._sums = (list(accumulate(weights, initial=0)), whole)
        return known

    def prepare(self) -> None:
        """Many totals are about to be read: one table of them all, if it is short, beats a formula for each."""
        if self.finite and self.unit == 1 and self.highest - self.lowest <= WIDE:
            with suppress(OutOfReach):
                self.sums(self.highest - self.lowest + 1)

    def fresh(self) -> Self:
        """A copy to hand out from a cache, which must not hold on to the long tables that its reader may build."""
        distribution = object.__new__(type(self))
        distribution.__dict__.update(self.__dict__)
        return distribution

    def at_least(self, total: Number) -> Fraction:
        if total <= (-inf if self.lowest is None else self.lowest):
            return ALWAYS
        if self.highest is not None and total > self.highest:
            return NEVER
        return self._at_least(-(-total * self.unit // 1))

    def _at_least(self, total: int) -> Fraction:
        """The same, in units, for a total above the lowest and not above the highest."""
        sums, whole = self.sums(total - self.lowest)
        return Fraction(whole - sums[total - self.lowest], whole)

    def tails(self, scales: Mapping[Any, Number]) -> Fraction:
        """Σ scale × the chance of at least that total. If a table is at hand, or worth it, on whole numbers."""
        sums, whole = self._sums
        if len(scales) >= 8 and self.lowest is not None:
            sums, whole = self.sums(max(scales) - self.lowest)
            afford(len(scales), whole.bit_length(), by=series.size(scales.values()))
        elif len(sums) == 1 or (scales and max(scales) - self.lowest >= len(sums)):
            return sum((self.at_least(total) * scale for total, scale in scales.items()), NEVER)
        ways, parts, lowest, last = 0, 0, self.lowest, len(sums) - 1
        for total, scale in scales.items():
            above = whole if total <= lowest else whole - sums[min(total - lowest, last)]
            if type(scale) is int:
                ways += scale * above
            else:
                parts += scale * above  # type: ignore[assignment]
        return Fraction(ways + parts, whole)

    def at_most(self, total: Number) -> Fraction:
        return 1 - self.at_least(Fraction(total * self.unit // 1 + 1, self.unit))

    def chance(self, total: Number) -> Fraction:
        return self.at_least(total) + self.at_most(total) - 1

    def items(self) -> dict[Any, int]:
        """Each possible total of a finite distribution, with its weight."""
        if not self.finite:
            raise out_of_reach()
        sums, _whole = self.sums(self.highest - self.lowest + 1)
        return {
            self.lowest + place: weight for place in range(len(sums) - 1) if (weight := sums[place + 1] - sums[place])
        }

    def fraction(self) -> tuple[Poly, Factors]:
        """The numerator and the poles, but for a constant factor."""
        if self.finite:
            return self.items(), {}
        degree, poles = self.shape()
        terms = series.multiplied(self.weights(degree + 1)[0], sorted(series.expanded(poles).items()), degree + 1)
        return {self.lowest + place: weight for place, weight in enumerate(terms) if weight}, poles

    def tail(self) -> Tail:
        """How the distribution ends, if that is one geometric series, as it is with a single exploding die."""
        degree, poles = self.shape()
        match list(poles.items()):
            case [(((_, stays), (period, goes)), 1)]:
                return Tail(self.lowest + max(0, degree - period + 1), period, Fraction(-goes, stays))
        raise out_of_reach()

    def product(self) -> "Product":
        return _product(*self.fraction())

    def __add__(self, other: "Distribution | Number") -> "Distribution":
        term = other if isinstance(other, Distribution) else constant(other)
        if self.unit > 1 or term.unit > 1:
            unit = lcm(self.unit, term.unit)
            return (self.scaled(unit) + term.scaled(unit)).scaled(Fraction(1, unit))
        if self.lowest is None or term.lowest is None:
            one, two = ((d.up, d.down) if isinstance(d, Difference) else (d, constant(0)) for d in (self, term))
            return Difference(one[0] + two[0], one[1] + two[1])
        if isinstance(self, Product) and isinstance(term, Product):
            factors, spans = series.merged(self.factors, term.factors), series.merged(self.spans, term.spans)
            return Product(self.lowest + term.lowest, factors, spans)
        return Sum(self, term)

    __radd__ = __add__

    def __neg__(self) -> "Distribution":
        if self.finite:
            return weighted({-total: weight for total, weight in self.items().items()})
        return Difference(constant(0), self)

    def __sub__(self, other: "Distribution | Number") -> "Distribution":
        return self + -other

    def __rsub__(self, other: Number) -> "Distribution":
        return -self + other

    def copies(self, count: int) -> "Distribution":
        """The sum of `count` throws."""
        if count <= 1:
            return self if count else constant(0)
        one = self.product()
        factors = {poly: exponent * count for poly, exponent in one.factors.items()}
        return Product(one.lowest * count, factors, {sides: dice * count for sides, dice in one.spans.items()})

    def scaled(self, by: Number) -> "Distribution":
        """One throw, multiplied."""
        if by <= 0:
            return -self.scaled(-by) if by else constant(0)
        if by.denominator > 1:
            return Divided(self.scaled(by.numerator), by.denominator)
        if by == 1:
            return self
        top, poles = self.fraction()
        stretched = {tuple((power * int(by), weight) for power, weight in poly): n for poly, n in poles.items()}
        return _product({power * int(by): weight for power, weight in top.items()}, stretched)

    def map(self, change: Callable[[Any], Number]) -> "Distribution":
        """Any function of a finite distribution's total."""
        return self.combine(constant(0), lambda total, _zero: change(total))

    def combine(self, other: "Distribution", change: Callable[[Any, Any], Number]) -> "Distribution":
        """Any function of the totals of two finite distributions."""
        mine, theirs = self.items(), other.items()
        pairs = len(mine) * len(theirs)
        afford(12 * pairs, series.size(mine.values()), held=4 * pairs, by=series.size(theirs.values()))
        table: dict[Number, int] = {}
        for right, scale in theirs.items():
            for place, (left, weight) in enumerate(mine.items()):
                if not place % 256:
                    afford(0)
                total = change(left, right)
                table[total] = table.get(total, 0) + weight * scale
        return weighted(table)

    def floored(self, floor: int) -> "Distribution":
        """The total, or `floor` if that is more."""
        if self.lowest is not None and self.lowest >= floor:
            return self
        if self.finite:
            return self.map(lambda total: max(total, floor))
        top, poles = self.fraction()
        bottom, (weights, whole) = series.expanded(poles), self.weights(floor - self.lowest)
        moved = series.plus({floor: sum(weights)}, dict(enumerate(weights, self.lowest)), -1)
        scaled = series.times(top, {0: whole * sum(bottom.values())})
        return _product(series.plus(scaled, series.times(moved, bottom), sum(top.values())), poles)


class Product(Distribution):
    """xˡᵒʷᵉˢᵗ × powers of polynomials (negative ones explode) × plain dice, as {sides: how many}."""

    def __init__(self, lowest: int, factors: Factors, spans: Mapping[int, int]) -> None:
        self.lowest, self.factors, self.spans = lowest, factors, spans
        self._degree = 0
        self._poles: dict[Factor, int] = {}
        for sides, dice in spans.items():
            self._degree += (sides - 1) * dice
        for poly, exponent in factors.items():
            if exponent > 0:
                self._degree += poly[-1][0] * exponent
            else:
                self._poles[poly] = -exponent
        self.highest = None if self._poles else lowest + self._degree

    def shape(self) -> tuple[int, Factors]:
        return self._degree, self._poles

    def product(self) -> "Product":
        return self

    @cached_property
    def mean(self) -> Fraction:
        plain = 2 * self.lowest + sum((sides - 1) * dice for sides, dice in self.spans.items())
        return self._with_factors(0, plain, 2)

    @cached_property
    def variance(self) -> Fraction:
        return self._with_factors(1, sum((sides**2 - 1) * dice for sides, dice in self.spans.items()), 12)

    def _with_factors(self, moment: int, top: int, bottom: int) -> Fraction:
        """Means add up, and so do variances. Whole numbers are quicker than a fraction for each factor."""
        for poly, exponent in self.factors.items():
            over, under = _moments(poly)[moment]
            top, bottom = top * under + exponent * over * bottom, bottom * under
        return Fraction(top, bottom)

    def weights(self, count: int) -> tuple[list[int], int]:
        scales: list[tuple[int, int]] = []
        wholes, factors = list(self.spans.items()), self.factors
        for poly, exponent in self.factors.items():
            at_one = sum([weight for _power, weight in poly])
            if exponent > 0:
                wholes.append((at_one, exponent))
            else:  # each further throw of an exploding die divides again
                deepest = (poly[0][1], (count - 1) // poly[1][0] - exponent)
                scales += [(at_one, -exponent), deepest]
                wholes.append(deepest)
        afford(count, sum([(base - 1).bit_length() * n for base, n in wholes]), held=2 * count)
        if self.spans:
            factors = series.merged(factors, {**self._runs(), STEP: -sum(self.spans.values())})
        weights = series.coefficients(factors, prod([base**n for base, n in scales]), count)
        return weights, prod([base**n for base, n in wholes])

    def _runs(self) -> Factors:
        """A plain die is (1 − xˢ) / (1 − x), however many its sides."""
        return {((0, 1), (sides, -1)): dice for sides, dice in self.spans.items()}

    @cached_property
    def _stride(self) -> int:
        """Of which all that exploding dice add is a multiple."""
        return gcd(*(power for poly in self._poles for power, _weight in poly))

    def _sparse(self, count: int) -> bool:
        """Whether, plain dice aside, it has far fewer terms than `count`, as with huge dice."""
        if count < 200 or count < len(self._sums[0]):
            return False
        terms = 1 + count // self._stride if self._poles else 1
        for poly, exponent in [*self.factors.items(), *self._runs().items()]:
            if exponent > 0:
                terms *= comb(len(poly) - 1 + exponent, exponent) if min(len(poly), exponent) < 50 else count
        return terms * (10 + sum(self.spans.values())) < count

    def _at_least(self, total: int) -> Fraction:
        below = total - 1 - self.lowest
        if below + 1 >= len(self._sums[0]):
            if not self.factors and len(self.spans) == 1:
                ((sides, dice),) = self.spans.items()
                return 1 - Fraction(series.throws_at_most(dice, sides, below + dice), sides**dice)
            if len(self._poles) == 1 and below > 500 + 2 * self._degree and self._stride < 200:
                return self._far(below + 1)
        if not self._sparse(below):
            return super()._at_least(total)
        dice, plain = sum(self.spans.values()), series.expanded({p: n for p, n in self.factors.items() if n > 0})
        whole = sum(plain.values()) * prod(sides**n for sides, n in self.spans.items())
        if stride := self._stride:
            poles = {tuple((power // stride, n) for power, n in poly): -times for poly, times in self._poles.items()}
            rounds, scale = Product(0, poles, {}).weights(1 + below // stride)
            plain, whole = series.times(plain, {stride * place: n for place, n in enumerate(rounds)}), whole * scale
        afford(len(plain) * prod(n + 1 for n in self.spans.values()) * (2 + dice // 2), dice * below.bit_length())
        terms = series.times(plain, series.expanded(self._runs()))
        ways = sum(weight * comb(below - power + dice, dice) for power, weight in terms.items() if power <= below)
        return 1 - Fraction(ways, whole)

    def _far(self, place: int) -> Fraction:
        """Far out on exploding dice of one kind. The tails are a series M(x) / (1 − r xᴸ)ⁿ, with binomial terms."""
        ((pole, dice),) = self._poles.items()
        count = max(self._degree, pole[-1][0] * dice) + 1
        if len(pole) > 2 or place < count:
            return super()._at_least(self.lowest + place)
        (_zero, stays), (period, goes) = pole
        rounds = place // period
        afford(50 * (1 + count // period), rounds * (stays - 1).bit_length())
        sums, whole = self.sums(count)
        tails = [whole - below for below in sums[:count]]
        top = series.multiplied(tails, sorted(series.expanded(self._poles).items()), count)[place % period :: period]
        ratio = Fraction(-goes, stays)
        near = sum(term * comb(rounds - n + dice - 1, dice - 1) / ratio**n for n, term in enumerate(top))
        return near / (whole * stays**dice) * ratio**rounds  # type: ignore[no-any-return]

    def items(self) -> dict[Any, int]:
        if self.spans or self._poles or not self._sparse(self._degree):
            return super().items()
        return {self.lowest + power: weight for power, weight in sorted(series.expanded(self.factors).items())}

    def __neg__(self) -> Distribution:
        if self._poles:
            return super().__neg__()
        turned = {series.factor({-power: weight for power, weight in poly}): n for poly, n in self.factors.items()}
        return Product(-self.highest, turned, self.spans)


class Sum(Distribution):
    """The sum of two independent totals, by convolution."""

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


class Difference(Distribution):
    """One total less an exploding one, so that it falls without end."""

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
        """The upper totals' chance, their distribution, and that of the lower ones, negated."""
        degree = self.up.shape()[0] + self.down.shape()[0]
        afford(100 * degree, degree, held=degree)  # each step of a long division lengthens its fractions
        up, down = self.up.fraction(), self.down.fraction()
        share, rising, falling, shift = partial_fractions.split(*up, *down)
        return share, over(rising, up[1]) + shift, over(falling, down[1]) + (1 - shift)


class Divided(Distribution):
    """A whole total, divided exactly."""

    def __init__(self, whole: Distribution, unit: int) -> None:
        self._whole, self.unit = whole, unit
        self.lowest, self.highest = (
            None if end is None else Fraction(end, unit) for end in (whole.lowest, whole.highest)
        )

    @property
    def mean(self) -> Fraction:
        return self._whole.mean / self.unit

    @property
    def variance(self) -> Fraction:
        return self._whole.variance / self.unit**2

    def _at_least(self, total: int) -> Fraction:
        return self._whole.at_least(total)

    def items(self) -> dict[Any, int]:
        return {Fraction(total, self.unit): weight for total, weight in self._whole.items().items()}

    def __neg__(self) -> Distribution:
        return Divided(-self._whole, self.unit)

    def copies(self, count: int) -> Distribution:
        return Divided(self._whole.copies(count), self.unit)

    def scaled(self, by: Number) -> Distribution:
        return self._whole.scaled(Fraction(by) / self.unit)


def _moments(poly: Factor) -> tuple[tuple[int, int], tuple[int, int]]:
    """The mean and the variance, each as a numerator and a denominator."""
    whole = first = second = 0
    for power, weight in poly:
        whole, first, second = whole + weight, first + power * weight, second + power * power * weight
    return (first, whole), (second * whole - first * first, whole * whole)


def shared(denominators: Iterable[Factors]) -> Factors:
    """The least common multiple."""
    poles: dict[Factor, int] = {}
    for own in denominators:
        poles |= {poly: exponent for poly, exponent in own.items() if exponent > poles.get(poly, 0)}
    return poles


def constant(total: Number) -> Distribution:
    return Product(int(total), {}, {}) if total.denominator == 1 else constant(1).scaled(total)


def uniform(lowest: int, highest: int) -> Distribution:
    """A plain die, of any size."""
    return Product(lowest, {}, {highest - lowest + 1: 1} if highest > lowest else {})


def weighted(table: Mapping[Any, Number]) -> Distribution:
    """Totals and their weights, on any scale."""
    if (unit := lcm(*(total.denominator for total in table))) > 1:
        return weighted({total * unit: weight for total, weight in table.items()}).scaled(Fraction(1, unit))
    return _product(_whole({int(total): weight for total, weight in table.items()}), {})


def rational(numerator: Mapping[int, Number], denominator: Mapping[int, Number]) -> Distribution:
    """An exploding die, from its generating function as {power: coefficient}, but for a constant factor.

    A d6 that explodes on 6 is (x + … + x⁵) / (6 − x⁶). The denominator's powers may be all ≥ 0, or all ≤ 0.
    """
    bottom = _whole(denominator)
    if min(bottom) < 0:
        if max(bottom) > 0:
            raise out_of_reach()  # such a die wanders both ways, and its chances are not fractions
        return -rational(*({-power: weight for power, weight in poly.items()} for poly in (numerator, bottom)))
    return _product(_whole(numerator), {series.factor(bottom): 1} if len(bottom) > 1 else {})


def over(numerator: Mapping[int, Number], poles: Factors) -> Distribution:
    """As `rational`, with a denominator of rising powers, in factors."""
    return _product(_whole(numerator), poles)


def _whole(poly: Mapping[int, Number]) -> Poly:
    scale = lcm(*(weight.denominator for weight in poly.values()))
    return {power: int(weight * scale) for power, weight in poly.items() if weight}


def _product(numerator: Poly, poles: Factors) -> Product:
    top, lowest = series.factor(numerator), min(numerator)
    factors = {poly: -exponent for poly, exponent in poles.items()}
    if len(top) == 1:
        return Product(lowest, factors, {})
    if len(top) > 2 and top[-1][0] == len(top) - 1 and all(weight == 1 for _power, weight in top):
        return Product(lowest, factors, {len(top): 1})
    return Product(lowest, series.merged(factors, {top: 1}), {})
