"""The built-in games' house rules, and what the lab's answers say of themselves."""

import json
from fractions import Fraction

import pytest

import paravent
from paravent.analysis.spreadsheet import write_csv
from paravent.base.errors import ParaventError
from paravent.rules.figures import Figure
from paravent.table.context import Upload
from paravent.table.session import scratch

MELEE = "fish8 4 hp 6 defence 4 damage 3 against 4 hp 6 defence 4 damage 3"


@pytest.fixture
def play():
    session = scratch()
    seat = session.add_seat("GM", gm=True)
    return lambda line: session.play(line, seat)


def test_scores_change_the_first_throw_alone(play):
    assert paravent.roll("fish8 3 vs 9 scores 2,0,0,0,0,0,0,5 dice 1,7,8,8,1").total == 2 + 5 + 3
    assert play("odds fish8 1 vs 1 scores 1,1,1,0,0,0,0,0 bonus-dice no variant b").success == Fraction(3, 8)


@pytest.mark.parametrize("scores", ["1,2,3", "0,0,0,1,1,1,2,3,4", "0,0,0,1,1,1,2,101", "0,0,0,1,1,1,2,-3", "many", ""])
def test_scores_are_eight_small_numbers(scores):
    with pytest.raises(ParaventError, match="8 whole numbers"):
        paravent.roll(f"fish8 4 vs 5 scores {scores}")


@pytest.mark.parametrize("question", ["study aptitudes", f"duel {MELEE}", f"simulate {MELEE} fights 50"])
def test_scores_reach_every_question_from_the_line_or_the_table(play, question):
    usual, given = (play(question + more).figure["rows"] for more in ("", " scores 0,0,0,0,0,1,1,3"))
    play("set scores 0,0,0,0,0,1,1,3")
    assert play(question).figure["rows"] == given != usual


def test_a_simulation_is_the_same_when_asked_again_and_its_files_say_that_it_is_an_estimate(play, monkeypatch):
    monkeypatch.setattr("paravent.analysis.simulation.SECONDS", 1e-9)  # a busy machine
    first = play(f"simulate {MELEE}")
    assert first.stopped
    assert play(f"simulate {MELEE} {first.again}").figure == first.figure
    assert all("estimate, ±" in chart["title"] for chart in first.figure["charts"])
    assert f"fights {first.fights} seed 1" in write_csv(Figure.from_json(first.figure)).decode()


def test_a_comparison_leaves_a_gap_for_an_outcome_that_a_roll_cannot_have(play):
    for other in ("face8 4", "d6 3D vs 3D"):
        rows = play(f"compare d6 3D vs 10 or {other}").figure["rows"]
        assert not any(0 in row for row in rows if row[0].isupper())
    assert ["SUCCESS", 1, 0] in play("compare d6 3D vs 3 or d6 3D vs 30").figure["rows"]


def test_a_lone_character_of_the_gm_fights_as_its_copies_do():
    session = scratch()
    gm, lea = session.add_seat("GM", gm=True), session.add_seat("Léa")
    for seat, name in ((lea, "Vex"), (gm, "Guard")):
        sheet = {"name": name, "system": "d6", "attributes": {"dexterity": "3D", "strength": "3D"}}
        sheet["weapons"] = {"blaster": {"roll": "dexterity", "damage": "4D"}}
        session.play("sheet import", seat, upload=Upload("", json.dumps(sheet).encode()))
    for guards in ("Guard", "2 Guard"):
        assert session.play(f"simulate Vex against {guards} fights 5", gm).tactics == ["always-dodge", "never-dodge"]


@pytest.mark.parametrize(
    ("table", "added"), [("2,4,7", [2, 4, 7, 10, 13]), ("3", [3, 6, 9, 12, 15]), ("0,1,1", [0, 1, 1, 1, 1])]
)
def test_a_dodge_tables_last_step_repeats(table, added):
    lines = (f"d6 1D dodge 5D dodge-table {table} dice {f'{face},' * 5}1" for face in range(1, 6))
    assert [paravent.roll(line).difficulty - 10 for line in lines] == added


@pytest.mark.parametrize("more", ["", "wild", "edition 1996"])
def test_the_articles_table_written_out_has_its_odds(play, more):
    own, known = (play(f"odds d6 4D dodge 4D {rule} {more}") for rule in ("dodge-table 1,3", "dodge-rule table1"))
    assert (own.success, own.method) == (known.success, known.method)


def test_a_dodge_table_and_a_dodge_rule_set_each_other_aside(play):
    half, first = (play(f"odds d6 4D dodge 4D dodge-rule {rule}").success for rule in ("half", "table1"))
    play("set dodge-rule half"), play("set dodge-table 1,3")
    assert play("odds d6 4D dodge 4D").success == first
    assert play("odds d6 4D dodge 4D dodge-rule half").success == half
    play("set dodge-rule half")
    assert play("odds d6 4D dodge 4D").success == half
    for refused, why in (("dodge-table 4,2", "cannot add less"), ("dodge-table 2 dodge-rule half", "not both")):
        with pytest.raises(ParaventError, match=why):
            play(f"odds d6 4D dodge 4D {refused}")


def test_a_plain_d6_question_folds_what_nobody_asked(play):
    plain = play("odds d6 6D vs 15 edition 1989")
    assert [one["topic"] for one in plain.advice] == ["actions", "dodge"]
    assert "each succeeds" not in plain.text
    assert "lowers the difficulty" not in plain.text
    assert "each succeeds" in play("odds d6 6D vs 15 actions 2").text
    assert play("odds d6 12D vs 45 actions 2").text.count(" 0%") == 2
    assert "10 … 11" in play("odds 10d4").text


@pytest.mark.parametrize(("command", "size"), [("duel", ""), ("simulate", "fights 100")])
def test_a_dodge_table_holds_in_a_fight(play, command, size):
    fight = f"{command} d6 4D dodge 4D damage 4D strength 2D against 4D damage 4D strength 2D {size}"
    usual, known, own = (play(f"{fight} {rule}") for rule in ("", "dodge-rule table1", "dodge-table 1,3"))
    assert own.outcomes == known.outcomes != usual.outcomes
    assert "dodge-table 1,3 (house rule)" in own.text
