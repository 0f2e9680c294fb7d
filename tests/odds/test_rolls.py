"""The odds of the games' rolls, against every way that their dice can fall, and against seeded rolls."""

import doctest
import json
from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

import paravent
from paravent.analysis.odds import odds_of
from paravent.base.words import Word
from paravent.dice.pools import Face, Pool, die, numbered, pool
from paravent.dice.sources import Source, seeded
from paravent.dice.throws import throw
from paravent.lines.results import perform
from paravent.rules import probes
from paravent.rules.rolls import FAILURE, SUCCESS, Dice, Roll, Verdict
from tests.reading import read_request


class NeedsDie(Exception):
    pass


class Scripted:
    def __init__(self, script):
        self.left = list(script)

    def faces(self, count, sides, any_size=False):
        if count > len(self.left):
            raise NeedsDie(sides)
        return [self.left.pop(0) for _die in range(count)]


def tallies(pool, rarest):
    """Throws the real pool with every script of faces, down to the rarest."""
    found, scripts = Counter(), [((), 1)]
    while scripts:
        script, one_in = scripts.pop()
        try:
            found[throw(pool, Scripted(script)).tally] += Fraction(1, one_in)
        except NeedsDie as needs:
            if one_in * needs.args[0] <= rarest:
                scripts += [((*script, face + 1), one_in * needs.args[0]) for face in range(needs.args[0])]
    return found


def agrees_with_enumeration(roll, rarest=10**8):
    own, opposing, _first = roll.dice()
    mine, theirs = tallies(own, rarest), tallies(opposing or Pool(()), rarest)
    found = Counter()
    for tally, chance in mine.items():
        for other, share in theirs.items():
            found[roll.judge(tally, other).outcome.code] += chance * share
    odds, missed = odds_of(roll), 1 - found.total()
    assert odds.method == "exact"
    assert sum(odds.outcomes.values()) == 1
    assert missed < 1e-4
    for code in {*found, *odds.outcomes}:
        assert 0 <= odds.outcomes.get(code, 0) - found[code] <= missed
    for total in range(-2, 20):
        assert 0 <= odds.at_least(total) - sum(p for tally, p in mine.items() if tally.total >= total) <= missed


@pytest.mark.parametrize(
    "line",
    [
        "fish8 2 vs 3",
        "fish8 3 vs 4 hold 1 chain 1",
        "fish8 2 vs 4 variant a six 1",
        "fish8 2 vs 5 variant c",
        "fish8 3 vs 3 variant b",
        "fish8 3 vs 6 variant b hold 1",
        "fish8 3 vs 4 variant b bonus-dice no",
        "fish8 attack 2 vs 2 damage 3 variant c",
        "face8 3 difficulty 1",
        "face8 2 classic flaw 1 vs 2",
        "ghostbusters 3 vs 2D ghost",
        "sagas 9 mod -1",
        "sagas 4 mod 2",
        "sagas trait 13",
        "d6 3D+1 vs 11 wild wild-one drop",
        "d6 1D vs 1 wild wild-one drop",
        "d6 2D vs 2D wild",
        "d6 2D-1 vs 3D+2 wild wild-one drop",
        "d6 damage 2D vs 1D wild",
        "d6 damage 2D vs 2D wild wild-one drop",
        "d6 damage 2D vs 2D wild edition reup",
        *(f"d6 2D vs 4 dodge 2D wild dodge-rule {rule}" for rule in ("add", "replace", "half", "table1", "table2")),
        "d6 2D vs 3 dodge 2D wild wild-one drop dodge-rule table1",
    ],
)
def test_odds_are_those_of_the_real_throw(line):
    agrees_with_enumeration(read_request(line))


@pytest.mark.parametrize(
    "line",
    [
        "fish8 6 vs 6 variant b",
        "face8 5 reserve 2 difficulty 2",
        "d6 damage 5D vs 3D armor 1D wild",
        "d6 4D vs 10 dodge 3D wild dodge-rule half",
        "ghostbusters 3 talent vs 20 ghost",
        "sagas 12 mod -1",
        "4d6k3 vs 13",
    ],
)
def test_seeded_rolls_agree(line):
    request, chance, rolls = read_request(line), seeded(8), 2000
    results = [perform(request, Source(chance)) for _roll in range(rolls)]
    odds, seen = paravent.odds(line), Counter(result.outcome for result in results)
    assert set(seen) <= set(odds.outcomes)
    for code, expected in odds.outcomes.items():
        assert abs(seen[code] / rolls - expected) <= 4 * sqrt(expected * (1 - expected) / rolls) + 1 / rolls
    assert abs(sum(result.total for result in results) / rolls - odds.mean) < 4 * sqrt(odds.variance / rolls)


def test_equal_wild_pools_are_exactly_even():
    outcomes = paravent.odds("d6 7D vs 7D wild wild-one drop").outcomes
    assert outcomes["success"] == outcomes["failure"]
    # Two lone wild dice tie with chance Σ 5/36ⁿ.
    assert paravent.odds("d6 1D vs 1D wild").outcomes["tie"] == Fraction(1, 7)


def game(judge, own, opposing=None):
    class Made(Roll):
        words = (Word("made"),)

        def dice(self):
            return Dice(own, opposing)

        def judge(self, mine, theirs):
            return Verdict(SUCCESS if judge(mine, theirs) else FAILURE)

    return Made()


OPEN = numbered(4, opening=True)
JUDGES = [
    lambda a, b: a.total % 3 == 1,
    lambda a, b: (7 - 2 * a.total) // -3 > b.total - 2,
    lambda a, b: a.total in {3, 5, 8},
    lambda a, b: "xyyxyxxyxyyxx"[a.total] == "x",
    lambda a, b: a.total * b.total > 11,
    lambda a, b: a.total / 3 >= 1.5,
    lambda a, b: a.total < 4.5 or a.total >= Fraction(15, 2),
    lambda a, b: -20 // a.total + 13 % a.total > -3,
    lambda a, b: abs(a.total - 6) ** 2 < 5,
    lambda a, b: isinstance(a.total, int) and str(a.total).endswith("1"),
    lambda a, b: a.total & 1 and divmod(a.total, 4)[0],
]


@pytest.mark.parametrize("judge", JUDGES)
def test_a_judge_may_do_anything_with_a_total(judge):
    agrees_with_enumeration(game(judge, pool(3, numbered(4)), pool(1, numbered(3))))


@pytest.mark.parametrize("own", [numbered(4), OPEN])
def test_marks_of_either_pool_may_decide(own):
    marked = die(4, lambda n: Face(n, marks=n % 2, opens=n == 4))
    agrees_with_enumeration(game(lambda a, b: 2 * a.total + 5 * b.marks > 3 * b.total, pool(1, own), pool(1, marked)))
    agrees_with_enumeration(game(lambda a, b: a.total - 4 * a.marks > b.total // 3, pool(1, marked), pool(1, own)))


def test_a_judge_that_never_settles_is_bounded():
    odds = odds_of(game(lambda a, b: a.total % 2, pool(1, OPEN)))
    assert odds.method == "bounded"
    assert 0 < Fraction(2, 3) - odds.success <= odds.margin < 1e-11


UNFOOLED = [
    lambda t: type(t) is int and t >= 10,
    lambda t: type(t) is int and t == 10,
    lambda t: (type(t) is int and t == 7) or t > 11,
    lambda t: t in range(10, 10**9),
    lambda t: t not in range(10**9, 9, -1),
    lambda t: t.to_bytes(8)[-1] > 9,
    lambda t: json.dumps(t) == "10",
]


@pytest.mark.parametrize("passes", UNFOOLED)
def test_a_judge_that_a_probe_cannot_fool(passes):
    agrees_with_enumeration(game(lambda a, b: passes(a.total), pool(4, numbered(4))))
    agrees_with_enumeration(game(lambda a, b: passes(a.total + b.total), pool(2, numbered(4)), pool(2, numbered(4))))


@pytest.mark.parametrize("passes", UNFOOLED[:4])
@pytest.mark.parametrize("opposed", [False, True])
def test_such_a_judge_of_exploding_dice_is_right(passes, opposed):
    roll = game(lambda a, b: passes((b if opposed else a).total), pool(1, OPEN), pool(1, OPEN) if opposed else None)
    expected = sum(chance for tally, chance in tallies(pool(1, OPEN), 10**15).items() if passes(tally.total))
    odds = odds_of(roll)
    assert odds.method in ("exact", "bounded")
    assert abs(odds.success - expected) <= 1e-12


def test_a_judges_own_error_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        odds_of(game(lambda a, b: a.total // b.total, pool(1, OPEN))).success  # noqa: B018


def test_the_example_of_a_probe_is_true():
    assert doctest.testmod(probes) == (0, 3)


def test_dice_with_no_known_distribution_are_sampled():
    spoiling = die(4, lambda n: Face(n, spoils=n == 1))
    roll = game(lambda a, b: a.total >= 4, pool(2, spoiling))
    odds = odds_of(roll)
    assert odds.method == "sampled"
    assert abs(odds.success - Fraction(9, 16)) < odds.margin
