"""Where features meet: a game in a file, a fight, a call, a choice that waits, a new name."""

import pytest

from paravent.table import views
from paravent.table.session import scratch
from tests.table.helpers import refused, state


def seated(ruleset=None):
    table = scratch(1)
    gm, ana = table.add_seat("Gil", gm=True), table.add_seat("Ana")
    if ruleset:
        table.play(f"ruleset use {ruleset}", gm)
        table.play("sheet new Mira", ana)
        table.play("sheet new Ogre", gm)
    return table, gm, ana


@pytest.mark.parametrize("game", ["cascade", "duo", "gambit", "icosa", "percentile", "taverne", "totem"])
def test_a_fight_in_a_files_game_has_its_tracker(game):
    table, gm, ana = seated(game)
    table.play("fight start Mira against Ogre", gm)
    assert views.state(table, gm)["fight"]["hands"]
    attack = next(move for move in views.fight(table, ana)["moves"] if move["kind"] == "attack")
    success = table.play(f"odds {attack['line']}", ana).success
    assert attack["chance"] == (None if success is None else pytest.approx(float(success)))
    assert "Mira attacks Ogre" in table.play(attack["line"], ana).text


@pytest.mark.parametrize("line", ["ruleset remove", "ruleset use duo"])
def test_a_game_stays_until_its_fight_ends(line):
    table, gm, ana = seated("cascade")
    table.play("fight start Mira against Ogre", gm)
    assert "end it first" in refused(table, line, gm).message
    table.play("ruleset use cascade", gm)
    table.play("fight end", gm)
    table.play(line, gm)
    assert views.state(table, ana)["fight"] is None


def test_a_character_who_is_set_aside_stops_no_call():
    table, gm, ana = seated("cascade")
    table.play("ruleset remove", gm)
    assert [one["name"] for one in views.call_form(table, gm, [], "")["people"]] == ["Ana"]
    call = table.play("ask all vs 3", gm)
    assert views.answer_form(table, ana, call.id, 0)["character"] is None
    assert table.play("answer fish8 3 dice 7,7,7", ana).call["results"] == {"Ana": "yes-and"}


def test_a_renamed_character_is_still_awaited():
    table, gm, ana = seated()
    table.play("sheet new Mira fish8 attributes agility 3", ana)
    table.play("ask Mira agility vs 3", gm)
    before = state(table)
    table.play("sheet set Mira name Myra", ana)
    assert table.play("answer dice 7,7,7", ana).call["results"] == {"Myra": "yes-and"}
    table.play("undo", ana)
    table.play("undo", ana)
    assert state(table) == before


def test_a_call_does_not_tell_the_new_name_of_one_of_the_gms_own():
    table, gm, ana = seated()
    table.play("sheet new Stranger fish8 attributes agility 3", gm)
    table.play("ask Stranger agility vs 3", gm)
    table.play("sheet set Stranger name King", gm)
    assert "King" not in str(views.state(table, ana))


def test_a_renamed_character_pays_for_a_choice():
    table, gm, ana = seated("gambit")
    table.play("sheet set Mira counters audace 2, attributes nerve 2", gm)
    table.play("as Mira nerve dice 1,1", ana)
    table.play("sheet set Mira name Myra", ana)
    table.play("choose encore", ana)
    assert table.play("sheet show Myra", ana).counters["audace"] == 1
