import random
import re
from itertools import product

import pytest

from paravent.base.errors import Code, ParaventError
from paravent.base.toml_lines import line_of
from paravent.dice.sources import Source
from paravent.rules.homebrew.games import read_games
from paravent.table.session import scratch
from tests.homebrew.files import RAID, adopt, game, playing

COIN = "[dice.coin]\nfaces = [{ heads = 1 }, 0]"


@pytest.mark.parametrize(
    ("text", "line", "key", "said"),
    [
        (game("sum(hnad)"), 5, "rolls.test.total", "Did you mean “hand”?"),
        (game("sum(hand.head)", COIN, 'count = 1, die = "coin"'), 5, "total", "Did you mean “heads”?"),
        (game(more=COIN, pool='count = 1, die = "coins"'), 4, "pools.hand.die", "Did you mean “coin”?"),
        (game("hihgest(hand)"), 5, "total", "Did you mean “highest”?"),
        (game("N"), 5, "total", "Did you mean “n”?"),
        (game(more='values.a = "b"\nvalues.b = "1"'), 6, "values.a", "before it is defined"),
        (game(more='values.a = "a"'), 6, "values.a", "before it is defined"),
        (game(more='values.hand = "1"'), 6, "values.hand", "repeats “pools.hand”"),
        (
            game(more='[dice.a]\nfaces = [{ then = "b" }]\n[dice.b]\nfaces = [{ then = "a" }]'),
            6,
            "dice.a",
            "always adds",
        ),
        (game(pool="count = 1, sides = 1, open = true"), 4, "open", "always adds"),
        (game(more='outcomes = [\n{ name = "a", when = "n" },\n{ name = "b", when = "n" }]'), 8, "outcomes.2", "last"),
        (
            game(more='[[rolls.test.outcomes]]\nname = "a"\nwhen = 1\n[[rolls.test.outcomes]]\nnmae = 1'),
            10,
            "2.nmae",
            "“name”",
        ),
        (game(more="outcomes = []"), 6, "outcomes", "1 to 30"),
        (game().replace("test", "annule"), 2, "rolls.annule", "is a command"),
        (game().replace("test", "Fish8"), 2, "rolls.Fish8", "is a game"),
        (game().replace("test", "d20"), 2, "rolls.d20", "plain dice"),
        (game().replace("[rolls", "[rols"), 2, "rols", "Did you mean “rolls”?"),
        (game(pool="count = 1, sieds = 6"), 4, "sieds", "Did you mean “sides”?"),
        (game(pool='count = "sum(hand)", sides = 6'), 4, "count", "before the throw"),
        (game(pool="count = 1, sides = 101"), 4, "sides", "1 to 100"),
        (game(pool="count = 1, sides = 6, open = true, again = { faces = [1] }"), 4, "again", "add no other"),
        (game(pool="count = 1, sides = 6, again = { faces = [7] }"), 4, "faces.1", "1 to 6"),
        (game(option="from = 3, to = 1"), 3, "n.to", "from 3"),
        (game(option="from = 0, to = 2, after = true"), 3, "after", "0 to 1"),
        (game(more="[counters]\nnerve = 1", option='from = 0, to = 2, spend = "nerv"'), 3, "spend", "“nerve”?"),
        (game("__import__(os)"), 5, "total", "no function"),
        (game("n.__class__"), 5, "total", "no place"),
        (game("9 ** 9 ** 9"), 5, "total", "no place"),
        (game("2d6"), 5, "total", "no place"),
        (game("n / 2"), 5, "total", "//"),
        (game("n = 2"), 5, "total", "=="),
        (game("hand"), 5, "total", "sum(hand)"),
        (game("sum(hand + hand)"), 5, "total", "twice"),
        (game("-" * 400 + "n"), 5, "total", "too deeply"),
        (game("0<(" * 40 + "n" + ")<1" * 40), 5, "total", "too deeply"),
        (game("1" + " + 1" * 200), 5, "total", "500 characters"),
        (game("*".join(["sum(hand)"] * 20)), 5, "total", "18 digits"),
        (game("6 // n"), 5, "total", "divide by zero"),
        (game("6 % (highest(hand) - 3)"), 5, "total", "divide by zero"),
        (game("6 // count(hand, 6) if n else 0"), 5, "total", "divide by zero"),
        (game(pool='count = "6 // n", sides = 6'), 4, "count", "divide by zero"),
    ],
)
def test_a_refusal_names_its_line_and_its_key(text, line, key, said):
    table = scratch()
    with pytest.raises(ParaventError) as refusal:
        adopt(table, text)
    error = refusal.value.to_json()["error"]
    assert error["file_line"] == line
    assert re.match(rf"Line {line}\. At “[^”]*{key}”", error["message"])
    assert said in error["message"]
    assert table.play("ruleset").ruleset is None


def test_broken_toml_has_its_line_too():
    with pytest.raises(ParaventError) as refusal:
        adopt(scratch(), game(more="values.a = {"))
    assert refusal.value.file_line == 6


def test_a_line_is_found_past_texts_and_comments_that_look_like_keys():
    text = 'a = """\nb = 1\n""" # c = [\n"x y".b = [[1], # ,\n [2, { "c" = "]" }]]\n[t.é]\nb = 1'
    assert [line_of(text, path) for path in (["b"], ["x y", "b", "2", "2", "c"], ["t", "é", "b"])] == [None, 5, 7]


@pytest.mark.parametrize(
    "formula",
    [
        "6 // n if n else 0",
        "6 // (n - 2) if n != 2 else 0",
        "n > 0 and sum(hand) // n > 3",
        "n == 0 or 6 // highest(hand)",
        "6 // max(1, count(hand, 6))",
        "6 // count(hand, 6) if count(hand, 6) > 0 else 0",
        "6 // (sum(hand) - 7) if sum(hand) != 7 else 0",
        "6 % (2 * n - 5)",
    ],
)
def test_a_guarded_division_is_taken(formula):
    assert playing(game(formula)).play("test 0").total is not None


def test_dice_that_the_options_make_impossible_are_refused_unthrown():
    table = playing(game(pool='count = "n * 3000", sides = "n"'))
    for line, said in (("test 0", "1 to 100 sides"), ("test 4", "at most 10000 dice")):
        with pytest.raises(ParaventError, match=said):
            table.play(line)


def drawn(chance, depth):
    if not depth or chance.random() < 0.15:
        reads = ("sum(hand)", "highest(hand)", "lowest(hand, n)", "count(hand, 2)", "match(hand)", "run(hand)")
        return chance.choice((*reads, "n", "n", "0", "1", "2", "-1"))
    a, b, c = (drawn(chance, depth - 1) for _part in range(3))
    sign = chance.choice(("+", "-", "*", "//", "//", "%", "<", ">=", "==", "!=", "and", "or"))
    shapes = (f"({a} {sign} {b})", f"({a} // {b} if {b} {sign} {c} else 0)", f"({a} if {b} else {c})", f"abs({a})")
    return chance.choice((*shapes, f"({a} {sign} {b})", f"(not {a})", f"max({a}, {b})"))


def test_a_formula_that_is_taken_never_divides_by_zero():
    chance, divisions = random.Random(8), 0
    for _try in range(600):
        formula = drawn(chance, chance.choice((1, 2, 2, 3)))
        try:
            ((roll,),) = (
                one.rolls for one in read_games(game(formula, "", 'count = "n", sides = 3', "from = 0, to = 2"))
            )
        except ParaventError as error:
            assert "divide by zero" in error.message or "500 characters" in error.message, formula
            continue
        divisions += "//" in formula
        for faces in (faces for n in range(3) for faces in product((1, 2, 3), repeat=n)):
            assert isinstance(roll(option_n=len(faces)).make(Source(typed=faces)).total, int), formula
    assert divisions > 50


def test_a_mangled_file_is_played_or_refused():
    chance, played = random.Random(8), 0
    parts = re.findall(r'"[^"]*"|\w+|\s+|.', RAID + COIN)
    odd = [
        "0",
        "-1",
        "1.5",
        "nan",
        "true",
        "[]",
        "{}",
        '""',
        "[[1]]",
        "{ a = 1 }",
        "1979-05-27",
        "9" * 30,
        '"é"',
        '"\\u0000"',
    ]
    for _try in range(400):
        mangled = list(parts)
        for place in chance.sample(
            [n for n, part in enumerate(parts) if part[0].isalnum() or part[0] == '"'], chance.choice((1, 1, 2))
        ):
            mangled[place] = chance.choice(odd if chance.random() < 0.6 else parts)
        try:
            table = playing("".join(mangled))
            played += bool(table.play("raid 2").text and table.play("loot").text)
        except ParaventError as error:
            assert error.code is not Code.INTERNAL
    assert played > 5
