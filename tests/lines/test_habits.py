"""Other tools' forms: each is its plain spelling, or is refused with a line that works."""

import pickle
import re
from pathlib import Path

import pytest

import paravent
from paravent import ParaventError
from paravent.base.words import nearest
from paravent.lines.results import unrolled
from paravent.notation.macro_lists import left_out, read_list
from paravent.systems import INSTALLED
from paravent.table import language

PLAIN = {
    "/r 2d8+1": "2d8+1",
    "!R 2d8": "2d8",
    "5d8d2": "5d8k3",
    "5d8dh1dl1": "5d8kl4k3",
    "(1d4+1)d8dh1": "(1d4+1)d8kl-1",
    "3d12kl+2": "3d12kl1+2",
    "2d12r1kh - 3": "2d12r1kh1 - 3",
    "3d12kh-1d4": "3d12kh1-1d4",
    "3+1d12r1 adv": "3+2d12r1kh1",
    "d12+1d4 vs 9 désavantage": "2d12kl1+1d4 vs 9",
    "1d12>=9 adv": "2d12kh1 vs 9",
    "7d8cs>5": "7d8c>5",
    "3d8ro<3rr4": "3d8r<3R4",
    "3d8!>6": "3d8e>6",
    "{1d4,2d6,3}kl": "[1d4,2d6,3]kl1",
    "1+max(1d4,min(1d6,1d8))": "1+[1d4,[1d6,1d8]kl1]k1",
    "max(1,1d4)d8": "([1,1d4]k1)d8",
    "2d(2*(3+1))": "2d8",
    "1d12+1>7": "1d12+1 vs 8",
    "2d12kl<7": "2d12kl1 under 6",
    "3df+1>=4": "fish8 4 hold 1 vs 4",
    "2w10+W4": "2d10+d4",
    "２ｄ８－１ ｖｓ ９": "2d8-1 vs 9",
    "+1d8++2": "1d8+2",
    "3dFate-1": "3d[-1..1]-1",
    "dd48": "(1d4*10+1d8)",
    "3#2d8d1+1": "repeat(2d8k1+1,3)",
    "2#3df": "repeat(3df,2)",
    "2#２ｄ８": "repeat(2d8,2)",
    "1d12 with advantage": "2d12kh1",
    "2#d12 dis": "repeat(2d12kl1,2)",
}


def refusal(line, play=paravent.roll):
    with pytest.raises(ParaventError) as caught:
        play(line)
    return caught.value.message


@pytest.mark.parametrize(("habit", "plain"), PLAIN.items())
def test_a_habit_is_its_plain_spelling(habit, plain):
    request = unrolled(habit, INSTALLED)
    assert request == unrolled(plain, INSTALLED) == pickle.loads(pickle.dumps(request))
    assert paravent.roll(habit, seed=4).display[:5] == paravent.roll(plain, seed=4).display[:5]


def test_abs_has_exact_odds():
    assert paravent.roll("abs(1d4-1d8) dice 1,7").total == 6
    assert paravent.odds("abs(1d2-1d2)").mean * 2 == 1


@pytest.mark.parametrize(
    ("line", "plain", "label"),
    [
        ("2d8 to open", "2d8", "to open"),
        ("2d8 kh thunder vs 5", "2d8 kh1 vs 5", "thunder"),
        ("1d12 save vs fear", "1d12", "save vs fear"),
        ("2d8 [cold iron]", "2d8", "cold iron"),
        ("2d8 de feu # troll", "2d8", "de feu troll"),
        ("3df escalade contre 4", "fish8 3 vs 4", "escalade"),
        ("3 #1d8", "3", "1d8"),
        ("3#4", "3", "4"),
        ("1d12 sans avantage", "1d12", "sans avantage"),
        ("1d12 no advantage", "1d12", "no advantage"),
        ("1d100 spot hidden", "1d100", "spot hidden"),
        ("1d12 secret door", "1d12", "secret door"),
        ("1d8 vs 3#1d8", "1d8 vs 3", "1d8"),
    ],
)
def test_labels(line, plain, label):
    assert unrolled(line, INSTALLED) == unrolled(plain, INSTALLED)
    assert paravent.roll(line).label == paravent.Table().play(line).label == label


@pytest.mark.parametrize(
    "line",
    ["2d8 udner", "2d8 reroll ones", "2d8 room 4", "2D+1 wlid", "2D+1 shot wild", "3 goblins", "2d8 e", "2d8d2"],
)
def test_what_may_change_the_roll_is_no_label(line):
    assert refusal(line)


@pytest.mark.parametrize(
    ("typed", "offered", "faces", "total"),
    [
        ("2d8x+1", "2d8!+1", "8,2,3", 14),
        ("2d8xo8", "2d8a8", "8,2,8", 18),
        ("2d8!p", "2d8!-@c8", "8,2,8,3", 19),
        ("3d8min3", "3d8T[<3]{3}", "1,3,7", 13),
        ("3d8ra1", "3d8i[.=1]{+1d8}", "1,1,4,5", 11),
        ("4d8 t6 f2", "4d8c[>=6]-@c[<=2]", "6,8,2,3", 1),
        ("{2d4+1d8}k2", "2d4;1d8mk2", "1,3,7", 10),
        ("1d12%5", "1d12;$1-$1|5*5", "12", 2),
        ("3d8>=6", "3d8c[>=6]", "6,7,1", 2),
        ("3d8>6", "3d8 vs 7", "1,2,4", 7),
        ("1d8[cold]+1d4[acid]", "1d8+1d4 # cold, acid", "5,2", 7),
        ("2d8 caché", "secret 2d8", "1,2", 3),
        ("2d8 hidden", "secret 2d8", "1,2", 3),
        ("2d8 listen secret vs 4", "secret 2d8 listen vs 4", "1,2", 3),
        ("2D8KH1", "2d8kh1", "1,2", 2),
        ("4D8D1", "4d8d1", "1,2,3,4", 9),
        ("secret 2d8x", "secret 2d8!", "1,2", 3),
        ("2d8+1 adv", "[2d8,2d8]kh1+1", "1,2,3,4", 8),
    ],
)
def test_a_refusal_offers_a_line_that_means_the_same(typed, offered, faces, total):
    assert f": {offered}" in refusal(typed)
    roll, mark, label = offered.partition(" #")
    assert paravent.roll(f"{roll} dice {faces}{mark}{label}").total == total


@pytest.mark.parametrize(
    ("line", "other"), [("3dF+1", "3dfate+1"), ("1+d66", "1+dd66"), ("2d8x8", "2d8e8"), ("3d8k-1", "3d8k1-1")]
)
def test_a_clash_gets_a_note(line, other):
    assert paravent.roll(line).text.endswith(f": {other}")
    assert paravent.Table().play(line).text.endswith(f": {other}")


def test_the_manual_s_clashes_and_their_remedies_all_roll():
    page = (Path(__file__).parents[2] / "docs/diceparser.md").read_text(encoding="utf-8")
    lines = re.findall("`([^`]+)`", page.partition("## The same line")[2].partition("\n## ")[0])
    assert len(lines) > 50
    for line in lines:
        paravent.roll(line.replace("\\|", "|"))


@pytest.mark.parametrize("setup", ["sheet new Bran fish8", "set variant a"])
def test_a_fish8_table_gets_no_note_on_its_dice(setup):
    table = paravent.Table()
    table.play(setup)
    assert "dfate" not in table.play("3dF").text


def test_a_game_s_dice_follow_the_table_inside_an_expression():
    table = paravent.Table()
    table.play("set six 2")
    assert table.play("(2df) dice 8,4,6,1").total == table.play("2df dice 8,4,6,1").total == 6
    assert table.play("odds (2df)").mean == table.play("odds 2df").mean


def test_a_table_s_own_names_win():
    table = paravent.Table()
    for line in ("macro add r 1d4", "macro add adv +10", "macro add /gr 7", "macro add pair 2#1d8"):
        table.play(line)
    assert [table.play(line).total for line in ("!r +1 dice 2", "/r 1d8 adv dice 2", "/gr +1")] == [3, 12, 8]
    assert table.play("pair dice 3,5").values == ["3\n5"]


def test_a_macro_is_repeated_like_the_dice_that_it_stands_for():
    table = paravent.Table()
    assert table.play("2#axe").label == "axe"
    for line in ("macro add axe 1d8+2", "macro add shot 1d20 vs 9", "macro add two 2"):
        table.play(line)
    twice = table.play("secret 2#axe+1 to hit dice 1,5 # troll")
    assert (twice.label, twice.text.split("\n")[-2:]) == ("to hit troll", ["4", "8"])
    assert (table.play("2#two").label, table.play("2# axe").label) == ("two", "axe")
    assert "once a line" in refusal("2#shot", table.play)


@pytest.mark.parametrize("line", ["2#fish8 4 vs 5", "2#d6 3D vs 10", "2#1d12+1>=9", "2#1d12 vs 9"])
def test_a_roll_that_cannot_be_repeated_is_not_taken_for_a_label(line):
    assert "once a line" in refusal(line)
    assert "once a line" in refusal(line, paravent.Table().play)


def test_gmroll_is_secret():
    assert language.is_private("/gmroll 1d8")
    assert paravent.Table().play("/gmroll 1d8").again.startswith("secret")


def test_only_a_slip_gets_a_suggestion():
    known = ["dés", "hold", "under", "difficulty", "bonus"]
    found = [nearest(typed, known) for typed in ("dis", "gold", "thunder", "hodl", "undr", "diff", "bonnus")]
    assert found == [None, None, None, "hold", "under", "difficulty", "bonus"]


def test_macros_kept_in_markdown():
    notes = """# Ours
Add them with `!macro add <pattern> <body>`.
* **Axe**: `!macro add axe 1d12+3` (two hands)
1. Bow: !macro add bow 1d8
- `!macro add aa 1d4`, then ``/macro add bb "`x`";1``

| Name | Line |
|---|---|
| Half | `!macro add half 1d8\\|2` |
# !macro add off 1d6
"""
    bodies = {macro.pattern: macro.body for macro in read_list(notes)}
    assert bodies == {"axe": "1d12+3", "bow": "1d8", "aa": "1d4", "bb": '"`x`";1', "half": "1d8|2"}
    assert len(left_out(notes)) == 2
