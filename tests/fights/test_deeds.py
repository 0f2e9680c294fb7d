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
