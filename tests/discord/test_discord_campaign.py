"""A D6 campaign between fights, by slash commands and buttons."""

import pytest

from tests.discord.people import until

SHEET = "d6 dexterity 3D, strength 2D, technical 2D, perception 2D, character-points 9, force-points 1"


@pytest.fixture
def crew(gm, lea, tom):
    lea.rolls(f"sheet new Rhea {SHEET}")
    tom.rolls(f"sheet new Tov {SHEET}")


def test_damage_first_aid_and_advancing(world, crew, gm, lea, tom):
    def state():
        return world.room().play("sheet show Rhea").sheet["state"]

    gm.slash("suffer", code="2D", character="Rhea", dice="4,4,3,3")
    assert state() == "wounded"
    tom.slash("heal", target="Rhea", dice="5,5")
    assert state() == "unharmed"
    lea.slash("sheet raise", trait="melee parry")
    assert world.room().play("as Rhea melee parry").pool == "3D+1"


def test_range_cover_points_and_an_opposed_roll(world, crew, gm, lea):
    gm.rolls("set points yes")
    shot = lea.slash("d6 roll", code="blaster", range="short", cover="quarter", dice="2,3,3,3").public.one
    assert "10 becomes 12" in shot.text
    assert "+ 1 point" in lea.presses(shot, "+1D for a point (67%)").text
    assert "TIE" in gm.slash("d6 roll", code="con", character="Rhea", vs="Tov perception", dice="3,3,2,4").text


def test_a_macro_named_ask_stops_no_call(world, crew, gm):
    gm.rolls("macro add ask 1d6")
    assert "1d6" in gm.rolls("ask").text
    gm.slash("ask", who="Rhea", trait="dexterity", difficulty="10")
    (board,) = until(lambda: [one for one in world.standin.messages if one.board])
    gm.presses(board, "Close")
    until(lambda: "did not roll" in board.text)
