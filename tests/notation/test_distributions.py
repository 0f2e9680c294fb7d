"""Exact distributions, against the evaluator run on every fall of the dice."""

import random
from fractions import Fraction

import pytest

import paravent
from paravent.base.reader import Reader
from paravent.dice.budget import Budget, OutOfReach
from tests.notation.chains import chain, fallen
from tests.reading import read_plain

FINITE = """
4d4k3 4d3k3kl2 3d4r1k2 3d4k2r[<3] 3d3a3k2c[>1] 2d3e(2)3kl1c3 3d4k2r1k1 3d3k2a1k1 2L[0[3],5,-2]k1-1d3 3d4c[.=1&>2]
3d4c[*>1|=4] 3d4c[:>6] 3d3a3k2c[?>3] 3d4c[>2]-@c1+1 (1d3)d3k1 1d4*1d4/2 floor(2d4/3)|2 -1d3**1d2 2d4i:[>5]{*2}{1d3}
1d4+1i:[>3]{1d4}{0}+1 3d4i[=4]{+1d2} 3d4f[>2] 3d4T4{2}{0} 3d4g5 4d3u 3d3;$1c3;$1c1;$2-$3;"$4" 1d3;1d4mk1
repeat(2d3k1,2+) [1d4,2]k1 2d3e[?<4] 3d3r[:<5] 3d3i*[>1]{k1} 3d3a1slk2c1 2d4;$1i:[>4]{"a"}
"""
OPEN = """
2d4e4 2d4*-1d4* 2d4R1a4 3d4K2 3d4k2e4 3d4K2c[>2] 2d4r1K1r2 3d4K2kl1 2d4e4r1 2d5e5e4 3d4k2R1k1 2d4e4c[>2]-@c1
2d4e4c[?>5] 3d4K2c[?>4] 2d[-2..2]e-2 2*1df 2d4*i:[>6]{1}{0} 3d4Kl2c[%2=0] 2du4 3d4k2K1 3d4kl2K1r1c[>1]
2d4e4c[.=1&>2] 2d4e4c[*>=3] 2d4e4c[?>=6&>2] 2d4e4c[:>6|=1] 2d3e[*>1] 2d3e[.=3&>1] 2d3R[:<4] 3d2R[*=1]k2 2d4e[?<5]
2d[-1..2]a-1K1 [1d4!,1d3!]k1 [1d4!,1d3!,3]k2kl1 [1d4!,1d4!,1d3]k2c[>3] 3d4K2K1 2d5e[>3]k1c[>2] 3d4K2r1k1
2d4K1a[.>2]c[?>4] 3d3K3c[.=2] 3d3a3sr1k2c1
"""


@pytest.mark.parametrize("line", FINITE.split() + OPEN.split())
def test_a_distribution_is_what_the_evaluator_rolls(line):
    plain = read_plain(Reader(line))
    chances, lost = fallen(plain, 3_000 if line in OPEN.split() else -1)
    assert lost < Fraction(1, 25)
    with Budget(60):
        distribution = plain.distribution()
        for total, chance in chances.items():
            assert chance <= distribution.chance(total) <= chance + lost


def test_random_chains_have_the_odds_that_the_evaluator_rolls():
    chance, methods = random.Random(7), []
    for _chain in range(60):
        line, target = chain(chance), chance.randint(1, 6)
        try:
            odds = paravent.odds(f"{line} vs {target}")
            methods.append(odds.method)
        except paravent.ParaventError as error:
            if error.code != "endless":
                raise
            continue
        chances, lost = fallen(read_plain(Reader(line)), 1_000)
        least, margin = sum(n for total, n in chances.items() if total >= target), odds.margin or 0
        assert least - margin <= odds.success <= least + lost + margin, line
    assert methods.count("exact") > 0.85 * len(methods)


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("2d6e6c[.=6] vs 1", "11/36"),
        ("1d6e6c[*>=3] vs 1", "2/3"),
        ("[1d6!,1d8!]k1 vs 4", "13/16"),
        ("6d6R[.=1] vs 36", "1/15625"),
        ("1d1000000! vs 2000001", "1/1000000000000"),
        ("1d1000000r1 under 1", "1/1000000000000"),
        ("1d2000R[<1001] vs 2000", "1/1000"),
        ("2d10000r[<5001] vs 20000", "9/400000000"),
        ("1d2000a[>1998] vs 3999", "3/4000000"),
        ("1d5000e[>4998] vs 5001", "9999/25000000"),
    ],
)
def test_chances_worked_by_hand(line, chance):
    odds = paravent.odds(line)
    assert (odds.method, odds.success) == ("exact", Fraction(chance))


@pytest.mark.parametrize("line", ["3d6e[>=5]k2", "3d4e[>2]kl2", "[1d6!,1d8!]k1", "[1d4e[>2],1d3!,2d4]k2"])
def test_the_moments_of_kept_exploding_dice_are_those_of_their_totals(line):
    with Budget(60):
        distribution = read_plain(Reader(line)).distribution()
        weights, whole = distribution.weights(250)
        mean, square = (
            sum(n * total**k for total, n in enumerate(weights, distribution.lowest)) / whole for k in (1, 2)
        )
        assert (float(distribution.mean), float(distribution.variance)) == pytest.approx(
            (mean, square - mean**2), rel=1e-9
        )


@pytest.mark.parametrize(
    ("line", "truth"),
    [
        ("1d6!*1d6! vs 12", 13 / 27),
        # Up or down by one, or stop, each a third of the time: the walk ends where it began once in √5.
        ("1d[-1..1]e[!=0] vs 1", (1 - 5**-0.5) / 2),
    ],
)
def test_what_has_no_exact_way_is_within_its_margin(line, truth):
    odds = paravent.odds(line)
    assert odds.method == "bounded"
    assert abs(odds.success - truth) <= odds.margin < 1e-3


@pytest.mark.parametrize("line", ["100d20k50", "60d10e10c[>7]-@c1", "10d10K5c[>7]", "20d10c[.=1&>3]", "99d6T6{2}{0}"])
def test_large_pools_are_exact(line):
    with Budget(60):
        assert read_plain(Reader(line)).distribution().mean > 0


@pytest.mark.parametrize("line", ["2d8t", "30d20uk3", '"a"'])
def test_the_rest_is_left_to_sampling(line):
    assert read_plain(Reader(line)).distribution() is None


def test_a_difference_of_huge_exploding_dice_gives_up_before_it_starts():
    with Budget(60), pytest.raises(OutOfReach):
        read_plain(Reader("1d1000000!-1d6!")).distribution().at_least(5)


def test_odds_are_refused_when_some_fall_would_be():
    with pytest.raises(paravent.ParaventError) as caught:
        read_plain(Reader("1d6/(1d4-2)")).distribution()
    assert caught.value.code == "arithmetic"
