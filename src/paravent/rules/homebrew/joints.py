"""The joint chances of the quantities that a file's roll reads: in closed form if there is one, else face by face."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import inf, lcm
from typing import Any

from paravent.dice.budget import Budget, OutOfReach, afford, out_of_reach
from paravent.dice.distributions import Distribution, constant, weighted
from paravent.dice.face_by_face import Kind, Ranks, Row, Sets, Sums, Tracker, Weights, joint
from paravent.dice.keep_highest import Unlike, keep
from paravent.rules.homebrew import chains
from paravent.rules.homebrew.formulas import Count, Highest, Lowest, Match, Run, Worth
from paravent.rules.homebrew.model import Face, Hand
from paravent.rules.homebrew.quantities import Atom, Quantity

Cuts = tuple[int, ...] | None  # the totals at which a stretch starts, in order; None if every total matters


def pools_of(quantity: Quantity) -> set[str]:
    return {pool for atom, _scale in quantity for pool in atom.reading.pools}


def _additive(quantity: Quantity) -> bool:
    return quantity[0][0].additive


def _share(quantity: Quantity, hand: Hand, face: Face, *, counts: bool | None = None) -> int:
    """What a face adds: to its counts alone, to all but them, or by default to both."""
    die = (Worth(face.value, face.symbols),)
    return sum(
        scale * atom.reading.of(die, atom.numbers or ())
        for atom, scale in quantity
        if hand.name in atom.reading.pools and counts in (None, isinstance(atom.reading, Count))
    )


def closed_form(quantity: Quantity, hands: Mapping[str, Hand]) -> Distribution:
    """The distribution of one sum or one keep, open dice uncut."""
    read = [hand for hand in hands.values() if hand.name in pools_of(quantity)]
    reading, numbers = quantity[0][0]
    if _additive(quantity):
        dice = [_die(quantity, hand).copies(hand.size) for hand in read]
        return sum(dice[1:], dice[0])
    if not (numbers and isinstance(reading, Highest | Lowest)):
        raise out_of_reach()
    size, (kept,), highest = sum(hand.size for hand in read), numbers, isinstance(reading, Highest)
    dice = [chains.distribution(hand, lambda face: face.value) for hand in read]
    if len({(hand.dice, hand.again) for hand in read}) == 1:
        return keep(dice[0], size, kept, highest=highest)
    if all(die.finite for die in dice):
        raise out_of_reach()  # it is quicker face by face
    each = [die for die, hand in zip(dice, read, strict=True) for _die in range(hand.size)]
    return Unlike(each, range(kept) if highest else range(size - kept, size))


def _die(quantity: Quantity, hand: Hand) -> Distribution:
    if hand.exploding and _counted(quantity, hand):  # a count looks at the whole chain
        die = _kind(hand, [quantity], [inf], None, Fraction(0))
        return weighted({sums[0]: weight for sums, weight in die.faces[0].items()})
    return chains.distribution(hand, partial(_share, quantity, hand))


def _counted(quantity: Quantity, hand: Hand) -> list[tuple[Atom, int]]:
    return [(atom, n) for atom, n in quantity if isinstance(atom.reading, Count) and hand.name in atom.reading.pools]


def joint_weights(wanted: Mapping[Quantity, Cuts], hands: Mapping[str, Hand], leeway: Fraction) -> Weights:
    """The weight of each tuple of the quantities. One total stands for its whole stretch."""
    if len(wanted) == 1:
        ((quantity, cuts),) = wanted.items()
        with suppress(OutOfReach), Budget(share=0.5):
            return _alone(closed_form(quantity, hands), cuts)
    read = [hand for hand in hands.values() if any(hand.name in pools_of(quantity) for quantity in wanted)]
    sums = [quantity for quantity in wanted if _additive(quantity)]
    ordered = [quantity for quantity in wanted if not _additive(quantity)]
    found = None
    if not ordered and not any(hand.exploding for hand in read):
        with suppress(OutOfReach), Budget(share=0.5):
            found = _packed(sums, read)
    if found is None:
        found = _face_by_face(sums, ordered, wanted, read, leeway)
    return stretched(found, [([*sums, *ordered].index(quantity), cuts) for quantity, cuts in wanted.items()])


def stretched(weights: Weights, columns: Sequence[tuple[int, Cuts]]) -> Weights:
    """These columns alone, with one total for each stretch."""
    afford(4 * len(weights) * len(columns))
    picked = []
    for place, cuts in columns:
        column = [key[place] for key in weights]
        if cuts is not None:
            starts = (cuts[0] - 1, *cuts)
            column = [starts[bisect_right(cuts, total)] for total in column]
        picked.append(column)
    merged: Weights = defaultdict(int)
    for key, weight in zip(zip(*picked, strict=True), weights.values(), strict=True):
        merged[key] += weight
    return merged


def _alone(distribution: Distribution, cuts: Cuts) -> Weights:
    if cuts is None:
        return {(total,): weight for total, weight in distribution.items().items()}
    tails = [Fraction(1), *map(distribution.at_least, reversed(cuts)), Fraction(0)]
    tails[1:-1] = tails[-2:0:-1]  # the highest was asked first, so that one table served them all
    whole = lcm(*(tail.denominator for tail in tails))
    stretches = zip((cuts[0] - 1, *cuts), pairwise(tails), strict=True)
    return {(start,): int((here - above) * whole) for start, (here, above) in stretches if here > above}


def _packed(sums: Sequence[Quantity], hands: Sequence[Hand]) -> Weights:
    """Several sums are the digits of one, whose generating function is a product of powers."""
    dice = [
        [([_share(quantity, hand, face) for quantity in sums], n) for face, n in chains.weighed(hand, 0).items()]
        for hand in hands
    ]
    places, digits = [1], []  # each sum's place value; its lowest total, and how many it has
    for column in range(len(sums)):
        low, high = (
            sum(hand.size * end(shares[column] for shares, _n in die) for hand, die in zip(hands, dice, strict=True))
            for end in (min, max)
        )
        digits.append((low, high - low + 1))
        places.append(places[-1] * (high - low + 1))
    total = constant(-sum(place * low for place, (low, _base) in zip(places, digits, strict=False)))
    for hand, die in zip(hands, dice, strict=True):
        table: Weights = defaultdict(int)
        for shares, weight in die:
            table[sum(place * share for place, share in zip(places, shares, strict=False))] += weight
        total += weighted(table).copies(hand.size)
    totals = total.items()
    afford(4 * len(totals) * len(sums), held=len(totals) * (4 + len(sums)))
    columns = [[low + n // place % base for n in totals] for place, (low, base) in zip(places, digits, strict=False)]
    return dict(zip(zip(*columns, strict=True), totals.values(), strict=True))


def _face_by_face(
    sums: Sequence[Quantity],
    ordered: Sequence[Quantity],
    wanted: Mapping[Quantity, Cuts],
    hands: Sequence[Hand],
    leeway: Fraction,
) -> Weights:
    caps = [_cap(quantity, wanted[quantity], hands) for quantity in sums]
    each = leeway / sum(hand.size for hand in hands)
    kinds = []
    for hand in hands:
        ceilings = [_ceiling(one[0][0], wanted[one], hands) for one in ordered if hand.name in pools_of(one)]
        kinds.append(_kind(hand, sums, caps, max(ceilings, default=None), each))
    atoms = [quantity[0][0] for quantity in ordered]
    rising = any(isinstance(atom.reading, Lowest) for atom in atoms)  # a keep is over sooner from its own end
    return joint(kinds, [_tracker(atom, hands, rising) for atom in atoms], caps, rising=rising)


def _faces(hand: Hand) -> list[Face]:
    return [face for die in {0} | chains.reached(hand, 0) for face in hand.dice[die].faces]


def _cap(quantity: Quantity, cuts: Cuts, hands: Sequence[Hand]) -> float:
    """A sum that never falls need not be followed past the last number that it is compared with."""
    falls = any(scale < 0 for hand in hands for _atom, scale in _counted(quantity, hand)) or any(
        _share(quantity, hand, face, counts=False) < 0 for hand in hands for face in _faces(hand)
    )
    return inf if cuts is None or falls else max(0, cuts[-1])


def _ceiling(atom: Atom, cuts: Cuts, hands: Sequence[Hand]) -> float:
    """A value from which a kept die takes its keep past the last number that it is compared with."""
    if cuts is None or not atom.numbers or any(face.value < 0 for hand in hands for face in _faces(hand)):
        return inf
    return max(0, cuts[-1])


def _kind(hand: Hand, sums: Sequence[Quantity], caps: Sequence[float], ceiling: float | None, leeway: Fraction) -> Kind:
    """One die, as far as these quantities see it. With no `ceiling`, nothing sorts it by its value."""
    bounds = [atom.numbers[1] + 1 for one in sums for atom, _scale in _counted(one, hand) if atom.numbers]
    valued = bool(bounds) or ceiling is not None
    top = inf if any(face.value < 0 for face in _faces(hand)) else max(0, ceiling or 0, *bounds)

    def worth(face: Face) -> Sums:
        return face.value * valued, *(_share(quantity, hand, face, counts=False) for quantity in sums)

    faces: dict[int, Weights] = defaultdict(lambda: defaultdict(int))
    for (value, *shares), weight in chains.chain_weights(hand, worth, [top if valued else 0, *caps], leeway).items():
        afford(0)
        counts = [_share(quantity, hand, Face(value), counts=True) for quantity in sums]
        adds = tuple(min(share + count, cap) for share, count, cap in zip(shares, counts, caps, strict=True))
        faces[0 if ceiling is None else value][adds] += weight
    return Kind(hand.size, dict(faces))


def _tracker(atom: Atom, hands: Sequence[Hand], rising: bool) -> Tracker:
    reading, numbers = atom
    kinds = frozenset(place for place, hand in enumerate(hands) if hand.name in reading.pools)
    if numbers is None:
        return Sets(kinds, ((), 0), _listed)
    if isinstance(reading, Match | Run):
        return Sets(kinds) if isinstance(reading, Match) else Row(kinds)
    size, (kept,) = sum(hands[place].size for place in kinds), numbers
    return Ranks(kinds, places=range(kept) if isinstance(reading, Lowest) == rising else range(size - kept, size))


def _listed(sets: tuple[Any, ...], value: int, dice: int) -> tuple[Any, ...]:
    return *sets, (value, dice)
