"""A fight, played with buttons."""

import pytest

from paravent.table.seats import HOST
from tests.discord import sheets
from tests.discord.people import until


@pytest.fixture
def start(gm, lea):
    lea.slash("sheet import", file=sheets.d6("Jun Orlo"))
    gm.slash("sheet import", file=sheets.d6("Raider"))
    assert "Raider" in gm.types("fight start", side="Jun Orlo", against="Ra")
    return gm.slash("fight start", side="Jun Orlo", against="Raider").public.one


def test_targets_and_weapons_complete(start, lea):
    assert lea.types("fight attack", target="") == ["Raider"]
    assert lea.types("fight attack", target="Raider", weapon="carb") == ["old carbine"]


def test_a_reaction_is_the_defenders_and_survives_a_restart(world, start, gm, lea, tom):
    attack = gm.slash("fight attack", character="Raider", target="Jun Orlo", weapon="old carbine").public.one
    world.start()
    assert "another seat" in tom.presses(attack, "Dodge").private.one.text
    assert "dodge" in lea.presses(attack, "Dodge").public.one.text
    assert not any(label.startswith("Dodge") for label in attack.buttons)


def test_a_defence_is_the_defenders(world, gm, lea, tom):
    lea.slash("sheet import", file=sheets.fish8("Iris"))
    tom.slash("sheet import", file=sheets.fish8("Bran"))
    gm.slash("fight start", side="Iris", against="Bran")
    attack = lea.slash("fight attack", target="Bran").public.one
    defence = next(label for label in attack.buttons if "duck" in label.lower())
    assert "another seat" in lea.presses(attack, defence).private.one.text
    assert "duck" in tom.presses(attack, defence).public.one.text
    assert world.room().latest(HOST, 1)[0]["difficulty"] == 3


def test_each_seat_gets_its_own_moves_which_go_stale(world, start, gm, lea, tom):
    assert not tom.presses(start, "My moves").private.one.buttons
    mine, again = (lea.presses(start, "My moves").private.one for _ in range(2))
    assert any(label.startswith("Attack Raider with old carbine") and "%" in label for label in mine.buttons)
    assert "End the fight…" not in mine.buttons
    assert "Jun Orlo attacks Raider" in lea.presses(mine, "Attack Raider with old").public.one.text
    assert not mine.buttons
    assert "moved on" in lea.presses(again, "Attack Raider with old").private.one.text
    gm.presses(gm.slash("fight show").private.one, "Against Jun Orlo: none")
    gm.presses(gm.slash("fight show").private.one, "Pass")
    assert gm.slash("fight next").public
    for line in ("!fight show", "!combat"):
        assert list(lea.says(line).one.buttons) == ["My moves"]
    assert gm.slash("fight end").public
    assert "no fight" in lea.presses(start, "My moves").private.one.text


def test_a_fighters_move_in_a_message_needs_no_name(start, gm, lea, tom):
    assert not tom.says("!attack Raider")
    assert "Jun Orlo attacks Raider" in lea.says("!attack Raider").public.one.text
    gm.slash("fight end")
    assert not lea.says("!attack Raider")


def test_a_crowd_takes_few_buttons_and_ending_asks_first(start, gm, lea):
    gm.slash("fight end")
    assert gm.slash("fight start", side="Jun Orlo", against="20 Raider").public
    assert len(lea.slash("fight show").private[-1].buttons) <= 7
    lea.says("!pass")
    moves = gm.slash("fight show").private[-1]
    assert len(moves.buttons) <= 10
    assert not any("Jun Orlo" in label and "Attack" not in label for label in moves.buttons), "Léa has those"
    asked = gm.presses(moves, "End the fight…").private.one
    assert "End the fight?" in asked.text
    assert "The fight is over" in gm.presses(asked, "End the fight").public.one.text


def test_one_message_shows_the_fight_and_is_kept_up_to_date(world, start, gm, lea):
    def boards():
        return [message for message in world.standin.messages if message.board]

    (board,) = until(boards)
    assert "Waiting for Jun Orlo to act." in board.text
    lea.says("!pass")
    until(lambda: "Waiting for Raider to act." in board.text)
    assert (boards(), list(board.buttons)) == ([board], ["My moves"])
    gm.slash("fight end")
    until(lambda: not board.buttons)


def test_whoever_is_awaited_is_pinged_and_nobody_else(world, start, gm, lea, tom):
    assert start.pinged == [lea.id]
    assert tom.rolls(f"d6 # <@{gm.id}> @everyone").public.one.pinged == []
    assert lea.says("!pass").public.one.pinged == [gm.id]
    attack = gm.slash("fight attack", character="Raider", target="Jun Orlo").public.one
    assert attack.pinged == [lea.id]
    assert lea.presses(attack, "Do not react").public.one.pinged == [gm.id]
    assert [message.pinged for message in world.standin.messages if message.pinged] == [[2], [1], [2], [1]]
