"""Distributions against brute force, and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.dice.budget import OutOfReach
from paravent.dice.distributions import constant, rational, uniform, weighted
from paravent.dice.keep_highest import keep, ranked
from paravent.dice.mixtures import mixture

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
faces = st.lists(st.integers(-4, 7), min_size=1, max_size=5)


def exploding(sides, first=None):
    opening = range(first or sides, sides + 1)
    return rational(dict.fromkeys(range(1, opening[0]), 1), {0: sides, **dict.fromkeys(opening, -1)})


def cut(sides, depth, first=None):
    return icepool.d(sides).explode(range(first or sides, sides + 1), depth=depth)


def agrees(distribution, totals):
    totals = Counter(totals)
    whole = totals.total()
    mean = Fraction(sum(total * ways for total, ways in totals.items()), whole)
    assert (distribution.lowest, distribution.highest) == (min(totals), max(totals))
    for total in [*totals, min(totals) - 1, max(totals) + 1]:
        assert distribution.at_least(total) == Fraction(
            sum(ways for other, ways in totals.items() if other >= total), whole
        )
        assert distribution.chance(total) == Fraction(totals[total], whole)
    assert distribution.mean == mean
    assert distribution.variance == sum((total - mean) ** 2 * ways for total, ways in totals.items()) / whole


@quick
@given(faces, faces, st.integers(0, 4), st.fractions(-3, 3, max_denominator=3))
def test_arithmetic(one, other, count, by):
    distribution = weighted(Counter(one)).copies(count) - weighted(Counter(other)).scaled(by) + 2
    agrees(distribution, (sum(dice) - by * last + 2 for dice in product(one, repeat=count) for last in other))


@quick
@given(faces | st.builds(range, st.integers(-2, 1), st.integers(2, 6)), st.integers(1, 4), st.booleans(), st.data())
def test_keeping(die, count, highest, data):
    kept = data.draw(st.integers(0, count))
    totals = [sum(sorted(dice, reverse=highest)[:kept]) for dice in product(die, repeat=count)]
    distribution = keep(weighted(Counter(die)), count, kept, highest=highest)
    agrees(distribution, totals)
    agrees(distribution, totals)  # now from the table that the variance built
    agrees(3 - distribution + uniform(0, 1), [3 - total + more for total in totals for more in (0, 1)])


def test_ranked_dice_are_worth_something_else():
    groups = [(1, uniform(1, 2) if face == 1 else constant(face // 3)) for face in (4, 3, 2, 1)]
    worth = {1: (1, 2), 2: (0, 0), 3: (1, 1), 4: (1, 1)}
    throws = (sorted(dice, reverse=True)[1:3] for dice in product(range(1, 5), repeat=4))
    agrees(ranked(groups, 4, range(1, 3)), (a + b for one, other in throws for a in worth[one] for b in worth[other]))


def test_mixtures_products_and_floors():
    agrees(mixture([(1, uniform(1, 4)), (2, uniform(7, 8))]), [1, 2, 3, 4] + [7, 8] * 4)
    agrees(uniform(1, 4).combine(uniform(1, 3), Fraction), (Fraction(a, b) for a in range(1, 5) for b in (1, 2, 3)))
    floored = (exploding(6) - 4).floored(0)
    assert (floored.lowest, floored.chance(0), floored.at_least(9)) == (0, Fraction(2, 3), Fraction(1, 36))


def test_huge_dice_need_no_table():
    million = uniform(1, 10**6)
    assert million.copies(2).at_least(10**6 + 2) == Fraction(10**6 - 1, 2 * 10**6)
    assert keep(million, 2, 1).at_least(500_001) == Fraction(3, 4)
    assert (uniform(1, 6).scaled(10**9) + uniform(1, 6)).at_least(3 * 10**9 + 4) == Fraction(21, 36)
    assert million.copies(10_000).mean == 5_000_005_000
    with pytest.raises(OutOfReach):
        million.copies(10_000).at_least(5 * 10**9)


@pytest.mark.parametrize(
    ("distribution", "peer"),
    [
        (lambda: exploding(6).copies(5), lambda: 5 @ cut(6, 15)),
        (lambda: exploding(6).copies(2) - exploding(6), lambda: 2 @ cut(6, 15) - cut(6, 15)),
        (lambda: exploding(4) - exploding(6, 5).copies(2) + 2, lambda: cut(4, 20) - 2 @ cut(6, 24, 5) + 2),
        (lambda: uniform(1, 8) - exploding(6).scaled(2), lambda: icepool.d8 - cut(6, 15) * 2),
        (lambda: keep(exploding(4), 3, 2), lambda: cut(4, 19).highest(3, 2)),
        (lambda: keep(exploding(4), 4, 2, highest=False), lambda: cut(4, 7).lowest(4, 2)),
        (
            lambda: keep(exploding(3), 2, 1) - keep(exploding(3), 3, 2),
            lambda: cut(3, 25).highest(2) - cut(3, 25).highest(3, 2),
        ),
    ],
)
def test_exploding_dice_are_the_limit_of_deep_cuts(distribution, peer):
    distribution, peer = distribution(), peer()
    for total in range(-30, 45, 3):
        assert distribution.at_least(total) == pytest.approx(peer.probability(">=", total), abs=1e-10)
    assert distribution.mean == pytest.approx(peer.mean(), abs=1e-8)
    assert distribution.variance == pytest.approx(peer.variance(), abs=1e-6)


@pytest.mark.parametrize(
    "distribution", [exploding(6), exploding(6).copies(4) + uniform(1, 8), exploding(3).scaled(2).copies(2)]
)
def test_far_tails_need_no_table(distribution):
    far = [distribution.fresh().at_least(total) for total in range(700, 714)]
    distribution.sums(720)
    assert far == [distribution.at_least(total) for total in range(700, 714)]


@pytest.mark.parametrize(("dice", "sides"), [(1, 6), (7, 3), (3, 7), (4, 4), (120, 6)])
def test_plain_dice_need_no_table(dice, sides):
    distribution, totals = uniform(1, sides).copies(dice), range(dice, dice * sides + 2)
    direct = [distribution.at_least(total) for total in totals]
    distribution.prepare()
    assert direct == [distribution.at_least(total) for total in totals]


def test_an_open_difference_is_exactly_symmetric():
    distribution = exploding(6).copies(3) - exploding(6).copies(3)
    assert distribution.at_least(5) == distribution.at_most(-5)
    assert (distribution.scaled(Fraction(1, 2)) + 1).at_least(Fraction(7, 2)) == distribution.at_least(5)
    assert 2 * distribution.at_least(1) + distribution.chance(0) == 1
