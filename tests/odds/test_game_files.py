"""The odds of rolls from a file, against every way that the real roller can throw them."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import paravent
from paravent.analysis.method import Reckoning
from paravent.dice.budget import Budget
from paravent.dice.sources import Source
from paravent.lines.request import Setting, read_request
from paravent.rules.homebrew.games import read_games
from paravent.rules.homebrew.odds import FileOdds
from paravent.systems import INSTALLED


def roll_of(body, line="trial", dice=""):
    text = f'name = "Trial"\n{dice}\n[rolls.trial]\n{body}'
    return read_request(line, 0, Setting(INSTALLED.adding(read_games, text)))


class Short(Exception):
    pass


class Script(Source):
    def __init__(self, faces):
        super().__init__()
        self.left = iter(faces)

    def faces(self, count, sides, *_more, **_options):
        faces = [next(self.left, None) for _die in range(count)]
        if None in faces:
            raise Short(sides)
        return faces


def enumerated(roll, rare=0):
    """The chances of the outcomes and the totals, and that of the throws too `rare` to be followed."""
    outcomes, totals, lost, waiting = Counter(), Counter(), 0, [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            made = roll.make(Script(faces))
        except Short as short:
            (sides,) = short.args
            if chance < rare:
                lost += chance
            else:
                waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            outcomes[made.verdict.outcome.code] += chance
            totals[made.total] += chance
    return outcomes, totals, lost


def random_roll(draw, looping):
    def face(then=""):
        value = draw.randint(-1 if draw.random() < 0.3 else 0, 4)
        return f"{{ value = {value}, hit = {draw.choice([0, 1, 2, -1])}{then} }}"

    last = draw.choice([', then = "odd"', ', then = "more"']) if looping else ""
    then = draw.choice(["", ', then = "more"'])
    dice = (
        f"[dice.odd]\nfaces = [{{ hit = 1 }}, {face()}, {face(then)}]\n[dice.more]\nfaces = [{face()}, 1, {face(last)}]"
    )
    kinds = ["sides = 3", "sides = 4", 'sides = 3, again = { faces = [1], when = "1" }', 'die = "odd"']
    kinds += ["sides = 4, open = true"] * 3 * looping
    sizes = draw.choice([(1, 1), (2, 0)] if looping else [(2, 1), (1, 2), (2, 2), (3, 0)])
    lines = [
        f"pools.a = {{ count = {sizes[0]}, {draw.choice(kinds)} }}",
        f'pools.b = {{ count = {sizes[1]}, die = "odd" }}',
    ]
    if draw.random() < 0.5:
        lines[1] = f"pools.b = {{ count = {sizes[1]}, {draw.choice(kinds)} }}"
    symbols = [f"sum({pool}.hit)" for pool, line in zip("ab", lines, strict=True) if "odd" in line]

    def reading():
        pool, n = draw.choice(["a", "b", "a + b", "a + b"]), draw.randint(1, 3)
        forms = [
            "sum({})",
            "highest({})",
            "lowest({})",
            f"highest({{}}, {n})",
            f"lowest({{}}, {n})",
            f"count({{}}, {n})",
        ]
        forms += [f"count({{}}, {n}, 5)", "match({})", "run({})", "count({}, highest(a))", *symbols, *symbols]
        return draw.choice(forms).format(pool)

    def term():
        forms = ["{}"] * 5 + ["{} + {}", "{} - 2 * {}", "3 - {}", "max({}, {})", "{} // 2", "({} if {} > 1 else 1)"]
        return draw.choice(forms).format(reading(), reading())

    def test():
        return f"{draw.choice([term(), 'kept'])} {draw.choice(['>=', '>', '==', '<', '!=', '<='])} {draw.randint(0, 5)}"

    whens = [f"{test()} {draw.choice(['and', 'or'])} {test()}", test()]
    outcomes = "".join(f'{{ name = "way{n}", when = "{when}" }}, ' for n, when in enumerate(whens))
    lines += [f'values.kept = "{term()}"', f'total = "{term()}"', f'outcomes = [{outcomes}{{ name = "rest" }}]']
    return roll_of("\n".join(lines), dice=dice)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_game_has_the_odds_of_its_own_throws(seed):
    roll = random_roll(random.Random(seed), looping=False)
    odds, (outcomes, totals, _lost) = Reckoning(roll), enumerated(roll)
    assert (odds.method, odds.outcomes) == ("exact", outcomes)
    assert {total: odds.totals().chance(total) for total in totals} == totals


@pytest.mark.parametrize("seed", range(20))
def test_so_has_one_with_open_dice(seed):
    roll = random_roll(random.Random(seed), looping=True)
    outcomes, _totals, lost = enumerated(roll, Fraction(1, 2000))
    with Budget(60):  # however busy the machine
        odds = FileOdds(roll.rule, roll.numbers, {}).outcomes(Fraction(1, 10**9))
    assert lost < 0.02
    for outcome in roll.outcomes:
        assert -1e-9 <= odds.get(outcome, 0) - outcomes[outcome.code] <= lost + 1e-9


def judged(when, pools, total=""):
    yes, no = f'{{ name = "yes", when = "{when}", success = true }}', '{ name = "no", success = false }'
    return f"{pools}\n{total}\noutcomes = [{yes}, {no}]"


OPEN = "pools.a = { count = 2, sides = 6, open = true }\npools.b = { count = 1, sides = 8, open = true }"


@pytest.mark.parametrize(
    ("when", "line"),
    [
        ("sum(a + b) >= 40", "2d6!+1d8! vs 40"),
        ("sum(a) > sum(b)", "2d6!-1d8! vs 1"),
        ("highest(a + b, 2) + 1 >= 20", "[1d6!,1d6!,1d8!]k2 vs 19"),
        ("lowest(a) >= 9", "2d6!kl1 vs 9"),
    ],
)
def test_open_dice_that_feed_one_sum_or_keep_are_exact(when, line):
    odds = Reckoning(roll_of(judged(when, OPEN)))
    assert (odds.method, odds.success, odds.mean) == ("exact", paravent.odds(line).success, None)


def test_other_open_dice_are_bounded():
    odds = Reckoning(roll_of(judged("sum(a) * sum(b) >= 30", OPEN, 'total = "highest(a) * sum(b)"')))
    assert odds.method == "bounded"
    assert abs(odds.success - paravent.odds("2d6!*1d8! vs 30").success) < odds.margin * 10 <= 1e-9


def test_fish8s_plain_test_in_a_file_has_the_built_in_odds():
    dice = """
    [dice.first]
    faces = [0, 0, 0, 1, 1, 1, 2, { value = 3, then = "bonus" }]
    [dice.bonus]
    faces = [0, 0, 0, 0, 0, 0, 0, { value = 3, then = "bonus" }]
    """
    roll = roll_of(judged("sum(a) >= 7", 'pools.a = { count = 5, die = "first" }', 'total = "sum(a)"'), dice=dice)
    ours, built_in = Reckoning(roll), paravent.odds("fish8 5 vs 7 always-roll")
    assert (ours.success, ours.mean, ours.variance) == (built_in.success, built_in.mean, built_in.variance)
