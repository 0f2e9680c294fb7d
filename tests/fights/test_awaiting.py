"""Whom a fight waits for: the same on every seat, true, and never someone who has no move."""

import random

import pytest

from paravent.systems.d6.editions import EDITIONS
from paravent.table import views
from paravent.table.session import scratch
from tests.fights.cast import play, refusal, seated, sheets


def seen(party, seat):
    return views.fight_forms(party.room, seat)


def awaited(party):
    return seen(party, party.bob)["fight"]["awaited"]


def due(page):
    """The moves of a seat's prompt."""
    hands = (hand for hand in page["hands"] if hand["own"] and hand["due"])
    return [*(move for hand in hands for move in hand["moves"]), *(move for move in page["moves"] if move["due"])]


FIGHTS = [(f"set edition {name}", "Vex, Juno against 3 Sentry") for name in EDITIONS] + [
    ("set variant a", "Iris against 3 Rat"),
    ("set wild", "Egon against 2 Slime"),
]


@pytest.mark.parametrize("guided", ["guided", ""])
@pytest.mark.parametrize(("setting", "sides"), FIGHTS)
def test_every_seat_is_told_the_same_party_which_has_a_move(setting, sides, guided):
    party, chance = seated(sheets(scratch(seed=2))), random.Random(setting + guided)
    room, seats, waits = party.room, (party.gm, party.ann, party.bob), set()
    players = {"Iris": party.ann, "Vex": party.ann, "Juno": party.bob}
    play(room, setting, f"fight start {sides} {guided}")
    for _step in range(30):
        pages = {seat: seen(party, seat) for seat in seats}
        fight = pages[party.gm]["fight"]
        told = fight["awaited"]
        waits.add(told["what"])
        assert all(page["fight"]["awaited"] == told for page in pages.values())
        assert {players.get(name, party.gm).number for name in told["fighters"] or [None]} == set(told["seats"])
        assert [seat.number for seat in seats if due(pages[seat])] == told["seats"]
        assert (told["what"] == "answer") == bool(room.page(0, 0).waiting(party.gm))
        if told["what"] == "act":
            assert told["fighters"] == fight["to_act"][: len(told["fighters"])]
        if told["what"] == "close":
            assert not (fight["to_act"] or guided)
        if told["what"] == "end":
            play(room, "fight end", f"fight start {sides} {guided}")
            if any(one["out"] for one in seen(party, party.gm)["fighters"].values()):
                break
            continue
        # Mostly the awaited move; else any button at all, none of which may be refused.
        seat = chance.choice([seat for seat in seats if seat.number in told["seats"]])
        moves = due(pages[seat])
        if chance.random() < 0.3:
            seat = chance.choice(seats)
            moves = [move for hand in pages[seat]["hands"] for move in hand["moves"]]
            moves += [move for move in pages[seat]["moves"] if move["kind"] != "end"]
        if moves:
            kind = chance.choice(sorted({move["kind"] for move in moves}) + ["attack"] * 3)
            result = room.play(chance.choice([move for move in moves if move["kind"] == kind] or moves)["line"], seat)
            assert result.awaited == awaited(party)
    assert "act" in waits


def test_a_guided_round_opens_with_the_players_declarations_then_the_gms(party):
    room = party.room
    play(room, "set edition 1989", "fight start Vex, Juno against 2 Sentry guided")
    assert awaited(party)["text"] == "Waiting for Juno, Vex to declare."
    room.play("as Vex declare 1", party.ann)
    assert "Still to declare: Juno, Sentry-1, Sentry-2" in refusal(room, "as Vex attack Sentry", party.ann)
    room.play("as Juno declare 1 dodge", party.bob)
    assert awaited(party)["fighters"] == ["Sentry-1", "Sentry-2"]
    assert refusal(room, "fight skip", party.ann).startswith("forbidden")
    assert room.play("fight skip", party.gm).awaited["what"] == "act"
    assert "not waiting for any declaration" in refusal(room, "fight skip", party.gm)
    play(room, "as Vex pass", "as Juno pass", "as Sentry-1 pass")
    assert room.play("as Sentry-2 pass").status == ["Round 2, segment 1 of 1. Waiting for Juno, Vex to declare."]


@pytest.mark.parametrize(
    ("setting", "start", "what"), [("guided", "", "declare"), ("guided", "guided no", "act"), ("wild", "", "act")]
)
def test_only_a_table_or_a_fight_that_asks_is_guided(party, setting, start, what):
    assert play(party.room, f"set {setting}", f"fight start Vex against Sentry {start}").awaited["what"] == what


def test_a_segment_waits_for_the_gm_where_nobody_has_a_seat(table):
    play(table, "fight start Vex against Sentry guided", "fight skip", "as Vex pass")
    assert table.play("as Sentry pass").awaited["what"] == "close"


def test_copies_that_follow_one_another_in_the_initiative_attack_together(party):
    play(party.room, "set edition 2e", "fight start 3 Sentry against Juno", "fight initiative dice 5,5,5,5,5,2,2,2,2")
    assert due(seen(party, party.gm))[0]["line"] == "as Sentry all attack Juno with carbine"
