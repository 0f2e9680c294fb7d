"""Rolls that take two sheets or change one, at a table with seats; and a dodge table in a fight."""

import pytest

from paravent.table.context import Upload
from tests.fights.cast import play, refusal


def state(room, name):
    return room.play(f"sheet show {name}").sheet["state"]


@pytest.mark.parametrize(
    ("dice", "outcome"), [("2,2,1,2,1", "success"), ("2,1,1,2,1", "tie"), ("2,1,1,2,2", "failure")]
)
def test_face8_sheets_are_opposed(table, dice, outcome):
    table.play("sheet new Thug face8 npc, action 2")
    assert table.play(f"as Noa action vs Thug action dice {dice}").outcome == outcome


@pytest.mark.parametrize(("last", "outcome"), [(1, "success"), (2, "tie"), (3, "failure")])
def test_ghostbusters_sheets_are_opposed(table, last, outcome):
    assert table.play(f"as Egon muscle vs Slime muscle dice 3,3,2,2,{last}").outcome == outcome


@pytest.mark.parametrize(("own", "other", "trait"), [("Noa", "Thug", "action"), ("Egon", "Slime", "muscle")])
def test_a_player_cannot_read_an_npc_by_opposing_it(party, own, other, trait):
    play(party.room, "sheet new Thug face8 npc, action 2", f"sheet give {own} Ann")
    for start in ("", "odds "):
        real, unreal = (
            refusal(party.room, f"{start}as {own} {trait} vs {other} {theirs}", party.ann) for theirs in (trait, "zzz")
        )
        assert real == unreal


def test_the_gm_deals_damage_and_one_player_heals_another_s_character(party):
    room = party.room
    refusal(room, "as Juno suffer 2D dice 4,4,3,3", party.ann)
    assert room.play("as Juno suffer 2D dice 4,4,3,3", party.gm).outcome == state(room, "Juno") == "wounded"
    room.play("sheet set Vex technical 2D")
    assert (room.play("as Vex heal Juno dice 4,5", party.ann).outcome, state(room, "Juno")) == ("failure", "wounded")
    assert (room.play("as Vex heal Juno dice 5,5", party.ann).outcome, state(room, "Juno")) == ("success", "unharmed")


@pytest.mark.parametrize("from_ruleset", [False, True])
def test_a_dodge_table_holds_at_the_table(party, from_ruleset):
    table = party.room
    if from_ruleset:
        text = b'name = "steps"\nsystem = "d6"\n[options]\ndodge-table = "2,7"\n'
        table.play("ruleset import", upload=Upload("steps.toml", text))
    else:
        table.play("set dodge-table 2,7")
    play(table, "fight start Vex against Sentry", "as Sentry attack Vex")
    assert table.play("choose dodge dice 2,2,2", party.ann).difficulty == 17


@pytest.mark.parametrize("options", ["energy stun", "wild no stun energy", "--energy --stun", "stun=yes énergie"])
def test_the_options_of_damage_come_in_any_order(table, options):
    table.play("sheet set Juno strength 2D, armor energy 1D")
    assert table.play(f"as Juno suffer 2D {options} dice 6,6,1,1,1").outcome == "unconscious"


@pytest.mark.parametrize(
    "line", ["heal Juno dodge 1D", "heal Juno cover half", "suffer 2D armor 9D", "suffer 2D energy physical"]
)
def test_the_sheets_say_what_a_deed_is_up_against(table, line):
    play(table, "sheet set Juno state wounded", "sheet set Vex technical 2D")
    refusal(table, f"as Vex {line}")


def test_first_aid_follows_the_edition_of_its_line(table):
    play(table, "sheet set Juno state incapacitated", "sheet set Vex technical 3D")
    table.play("as Vex heal Juno edition reup dice 5,5,5")
    assert table.play("sheet show Juno").sheet["data"]["state"] == "wounded-twice"


def test_a_force_point_or_a_bonus_comes_before_the_wounds_that_leave_no_die(table):
    table.play("sheet set Vex knowledge 2D+1, state wounded-twice, counters force-points 2")
    assert "(wounds)" in refusal(table, "as Vex knowledge")
    assert "less than 1D" in refusal(table, "as Vex knowledge mod +1")
    assert table.play("as Vex knowledge mod +2").pool == "1D"
    assert table.play("as Vex knowledge force-point").pool == "2D+2"
    table.play("ask Vex vs 5")
    assert table.play("as Vex answer knowledge force-point").pool == "2D+2"


def test_a_sheet_shows_all_that_a_weapon_does(table):
    table.play("sheet set Vex weapon frag roll blaster blast 4D/2D ranges 3-7/20/40 stun yes")
    assert "damage 4D, blast 4D/2D, ranges 3-7/20/40, stun" in table.play("sheet show Vex").text
    assert table.play("as Vex damage frag").pool == "4D"


def test_force_skills_are_under_no_attribute(table):
    table.play("sheet set Vex strength 2D, control 2D, skills strength sense 1D, counters character-points 30")
    table.play("sheet raise Vex strength")
    assert [table.play(f"as Vex {skill}").pool for skill in ("control", "sense")] == ["2D", "1D"]
