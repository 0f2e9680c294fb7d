"""The distribution of the highest or lowest dice of a pool."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import comb, lcm, prod
from operator import add

from paravent.dice import series
from paravent.dice.budget import OutOfReach, afford, out_of_reach
from paravent.dice.distributions import Distribution, Number, Product, constant, over, shared
from paravent.dice.series import Factor, Factors, Multiplier, Poly, throws_at_most


def keep(die: Distribution, count: int, kept: int, *, highest: bool = True) -> Distribution:
    """The sum of the `kept` highest, or lowest, of `count` dice that follow the distribution `die`, open or not."""
    if kept in (0, count) or die.lowest == die.highest is not None:
        return die.copies(kept)
    if die.unit > 1:
        return keep(die.scaled(die.unit), count, kept, highest=highest).scaled(Fraction(1, die.unit))
    if die.lowest is None:
        if die.highest is None:
            raise out_of_reach()
        return -keep(-die, count, kept, highest=not highest)
    return Kept(die, count, kept, highest)


class Kept(Distribution):
    """The sum of the kept dice. Given the last one's face, the others are independent, and their sum is a power."""

    def __init__(self, die: Distribution, count: int, kept: int, highest: bool) -> None:
        self._die, self._count, self._kept, self._high = die, count, kept, highest
        self.lowest = die.lowest * kept
        self.highest = die.highest * kept if die.finite else None

    def __neg__(self) -> Distribution:
        return Kept(-self._die, self._count, self._kept, not self._high) if self.finite else super().__neg__()

    def _ways(self, equal: int, dropped: int) -> list[int]:
        """For each number of dice beyond the last one kept, the weight of the others, given those of their faces."""
        spare = self._count - self._kept
        others, step = (dropped + equal) ** spare, dropped ** (spare + 1)
        places, ways = comb(self._count, self._kept), []
        for rest in range(spare + 1, self._count + 1):
            others = (dropped + equal) * others - step  # the ways for `rest` dice to hold at most `spare` dropped faces
            step = step * equal * rest // (rest - spare)
            places = places * (self._count - rest + 1) // rest
            ways.append(places * others)
        return ways[::-1]

    def weights(self, count: int) -> tuple[list[int], int]:
        die, kept = self._die, self._kept
        faces, whole = die.weights(min(count, die.highest - die.lowest + 1) if die.finite else count)
        lasts = min(len(faces), -(-count // kept)) if self._high else len(faces)
        bits, width = (whole - 1).bit_length(), min(count, kept * len(faces))
        steps = (kept - 1) * width * Multiplier(faces).cost // 4 + 8 * kept + (2 * width if kept > 1 else 20)
        afford(lasts * steps, bits * self._count, held=3 * count, by=series.size(faces))
        total, below = [0] * count, 0
        for last, equal in enumerate(faces[:lasts]):
            if equal:
                afford(0)
                ways = self._ways(equal, below if self._high else whole - below - equal)
                start, part = self._given(last, faces, ways, count)
                total[start : start + len(part)] = map(add, total[start : start + len(part)], part)
            below += equal
        return total, whole**self._count

    def _given(self, last: int, faces: list[int], ways: list[int], count: int) -> tuple[int, list[int]]:
        """Σ ways[n] × (a die beyond `last`)ⁿ × x^(last × (kept − n)) by Horner's rule, and its first power."""
        if self._kept == 1:
            return last, ways
        start, stride = (last * self._kept, 0) if self._high else (0, last)
        room, part = count - start, [0]
        beyond = Multiplier([0, *faces[last + 1 : last + room]] if self._high else faces[:last] or [0])
        for ties, weight in enumerate(reversed(ways), 1):
            part = beyond(part, room)
            if (place := ties * stride) < room:
                part += [0] * (place + 1 - len(part))
                part[place] += weight
        return start, part

    def _at_least(self, total: int) -> Fraction:
        die = self._die
        if self._kept == 1 and total - self.lowest >= len(self._sums[0]):
            one = die.at_least(total)
            afford(20, self._count * one.denominator.bit_length())
            return 1 - (1 - one) ** self._count if self._high else one**self._count
        plain = isinstance(die, Product) and not die.factors and list(die.spans.values()) == [1]
        if not plain or total - self.lowest < len(self._sums[0]):
            return super()._at_least(total)
        sides = die.highest - die.lowest + 1
        if self._high:
            return 1 - self._plain_at_most(sides, total - 1 - self.lowest)
        return self._plain_at_most(sides, self.highest - total)

    def _plain_at_most(self, sides: int, most: int) -> Fraction:
        """For the highest of plain dice numbered from 0, with no table of totals."""
        lasts, bits = min(sides, most // self._kept + 1), self._count * sides.bit_length()
        afford(lasts * self._kept * (12 + self._kept // 4), bits, by=bits // 20)
        found = 0
        for last in range(lasts):
            afford(0)
            faces, left = sides - 1 - last, most - last * self._kept
            found += sum(ways * throws_at_most(dice, faces, left) for dice, ways in enumerate(self._ways(1, last)))
        return Fraction(found, sides**self._count)

    def shape(self) -> tuple[int, Factors]:
        if self.finite:
            return super().shape()
        afford(50 * self._count, self._count * series.size(n for poly in self._die.shape()[1] for _power, n in poly))
        places = range(self._kept) if self._high else range(self._count - self._kept, self._count)
        return _shape(self, [self._die], places, lambda going: [[(self._die, going)]], self._count)

    @cached_property
    def mean(self) -> Fraction:
        """The lowest dice are a signed sum of the means of minimums, and each of those is a sum of tails."""
        die, count = self._die, self._count
        spare = self._kept if self._high else count - self._kept
        least = sum(
            (-1) ** (dice - spare - 1) * comb(dice - 2, spare - 1) * comb(count, dice) * minimum
            for dice, minimum in self._minimums(spare + 1)
        )
        return Fraction(self.lowest + (count * (die.mean - die.lowest) - least if self._high else least))

    def _minimums(self, first: int) -> Iterator[tuple[int, Fraction]]:
        """For `first` dice and more: by how much the least of them passes the lowest face, on average."""
        die = self._die
        try:
            start, period, ratio = (die.highest, 0, Fraction(0)) if die.finite else die.tail()
        except OutOfReach:  # several faces explode. The hardest comes first, to give up early.
            for dice in range(self._count, first - 1, -1):
                yield dice, Kept(die, dice, 1, False).product().mean - die.lowest
            return
        head = start - die.lowest
        sums, whole = die.sums(head + period)
        bits = self._count * whole.bit_length()
        afford((self._count - first + 1) * 2 * (head + period + bits // 30), bits, held=head + period)
        tails = [whole - below for below in sums[1 : head + period + 1]]
        powers = [tail**first for tail in tails]
        for dice in range(first, self._count + 1):
            afford(0)
            yield dice, (sum(powers[:head]) + sum(powers[head:]) / (1 - ratio**dice)) / whole**dice
            powers = [power * tail for power, tail in zip(powers, tails, strict=True)]

    @cached_property
    def variance(self) -> Fraction:
        return self.product().variance


class Unlike(Distribution):
    """The sum of the dice at `places` (0 is the highest), when each die has its own distribution."""

    def __init__(self, dice: Sequence[Distribution], places: range) -> None:
        if len(dice) > 12 or any(die.lowest is None or die.unit > 1 for die in dice):
            raise out_of_reach()
        self._dice, self._places = dice, places
        lows = sorted((die.lowest for die in dice), reverse=True)
        highs = sorted((die.highest for die in dice if die.finite), reverse=True)
        opened = len(dice) - len(highs)
        self.lowest = sum(lows[place] for place in places)
        self.highest = sum(highs[place - opened] for place in places) if opened <= places.start else None

    def weights(self, count: int) -> tuple[list[int], int]:
        """Value by value from the lowest, for each set of dice that are not placed yet."""
        dice, places, end = self._dice, self._places, self.lowest + count
        low = min(die.lowest for die in dice)
        past = end - low * (len(places) - 1)  # a die that is kept with this value makes too high a total
        values = range(low, min(past, max(die.highest + 1 if die.finite else past for die in dice)))
        afford(5 * len(values) * len(dice) << len(dice), held=len(values) * len(dice))
        tables = [die.sums(max(1, values.stop - die.lowest)) for die in dice]
        waiting: dict[frozenset[int], Poly] = {frozenset(range(len(dice))): series.ONE}
        found: Poly = {}
        for value in values:
            above = []
            for place, (die, (sums, whole)) in enumerate(zip(dice, tables, strict=True)):
                under, upto = (sums[max(0, min(value + more - die.lowest, len(sums) - 1))] for more in (0, 1))
                above.append(whole - upto)
                for left in [left for left in waiting if place in left and upto > under]:
                    afford(3 * len(waiting[left]))
                    shift, less = value if len(left) - 1 in places else 0, left - {place}
                    waiting[less] = series.plus(waiting.get(less, {}), waiting[left], upto - under, shift)
            for left in [left for left in waiting if len(left) <= places.start]:
                found = series.plus(found, waiting.pop(left), prod(above[place] for place in left))
        return [found.get(total, 0) for total in range(self.lowest, end)], prod(whole for _sums, whole in tables)

    def _at_least(self, total: int) -> Fraction:
        if len(self._places) > 1:
            return super()._at_least(total)
        reach: Poly = series.ONE  # by the number of dice that reach the total
        for chance in (die.at_least(total) for die in self._dice):
            afford(100 * len(reach), series.size(reach.values()), by=series.size([chance]))
            reach = series.times(reach, {0: 1 - chance, 1: chance})
        return sum((chance for dice, chance in reach.items() if dice > self._places.start), Fraction(0))

    def shape(self) -> tuple[int, Factors]:
        if self.finite:
            return super().shape()
        opened = [(die, 1) for die in self._dice if not die.finite]
        return _shape(self, self._dice, self._places, lambda going: combinations(opened, going), len(opened))

    @cached_property
    def _product(self) -> Distribution:
        return self.product()

    @property
    def mean(self) -> Fraction:
        return self._product.mean

    @property
    def variance(self) -> Fraction:
        return self._product.variance


Going = Sequence[tuple[Distribution, int]]  # exploding dice, and how many of each


def _shape(
    distribution: Distribution,
    dice: Sequence[Distribution],
    places: range,
    sets: Callable[[int], Iterable[Going]],
    most: int,
) -> tuple[int, Factors]:
    """While a set of dice go on exploding together, each step that they rise adds one for each of them that is kept."""
    poles: dict[Factor, int] = {}
    for going in range(most, places.start, -1):
        among = min(going, places.stop) - places.start
        own = ({tuple((power * among, n) for power, n in _pole(some)): 1} for some in sets(going))
        poles = series.merged(poles, shared(own))
    settled = max(die.lowest + 1 + max(0, die.shape()[0] - series.degree(die.shape()[1])) for die in dice)
    return len(places) * settled - distribution.lowest + series.degree(poles), poles


def _pole(dice: Going) -> Factor:
    afford(200)
    try:
        tails = [(die.tail(), many) for die, many in dice]
    except OutOfReach:
        return series.together([(series.expanded(die.shape()[1]), many) for die, many in dice])
    period = lcm(*(tail.period for tail, _many in tails))
    afford(1, sum(period // tail.period * many * tail.ratio.denominator.bit_length() for tail, many in tails))
    ratio = prod((tail.ratio ** (period // tail.period * many) for tail, many in tails), start=Fraction(1))
    return (0, ratio.denominator), (period, -ratio.numerator)


def ranked(groups: Sequence[tuple[Number, Distribution]], count: int, places: range) -> Distribution:
    """Sort `count` dice, and sum what those at `places` (from 0) are then worth.

    `groups` are the ranks that a die can have, first to last: each a weight and the distribution of its worth.
    """
    if not places:
        return constant(0)
    if any(distribution.lowest is None or distribution.unit > 1 for _weight, distribution in groups):
        raise out_of_reach()
    forms = [distribution.fraction() for _weight, distribution in groups]
    poles = shared(own for _top, own in forms)
    tops = [series.times(top, series.expanded({p: n - own.get(p, 0) for p, n in poles.items()})) for top, own in forms]
    mass, scale = (
        lcm(*(sum(top.values()) for top in tops)),
        lcm(*(weight.denominator for weight, _distribution in groups)),
    )
    afford(len(groups) * count * count * 20)
    states: dict[int, Poly] = {0: series.ONE}  # by the number of dice already placed
    for (weight, _distribution), top in zip(groups, tops, strict=True):
        worth, following = series.times(top, {0: mass // sum(top.values())}), dict(states)
        for placed, poly in states.items():
            for end in range(placed + 1, count + 1):
                afford(len(poly))
                poly = series.times(poly, worth) if end - 1 in places else poly
                ways = comb(end, placed) * int(weight * scale) ** (end - placed)
                following[end] = series.plus(following.get(end, {}), poly, ways)
        states = following
    return over(states[count], {poly: exponent * len(places) for poly, exponent in poles.items()})
