"""What is private never reaches a channel, whichever way it is asked for, and however late the answer."""

import time

import pytest

from paravent.discord import client
from paravent.table.session import Session
from tests.discord import sheets
from tests.discord.people import FOREIGN, GROUP, PAIR, TAVERN, THREAD, Seen
from tests.workers.jobs import Sketch

SECRET = "1d1000000 dice 765432"


@pytest.fixture(params=["at once", "late"])
def world(world, request, monkeypatch):
    """A late answer comes after Discord was told to wait, when who will see it is already fixed."""
    if request.param == "late":
        begin = Session.begin
        monkeypatch.setattr(Session, "begin", lambda *given: time.sleep(0.02) or begin(*given))
        world.running.bot.queues.backpressure.patience = 0
    return world


def everything_public(world):
    public = Seen(world.standin.messages).public  # deleted ones too: they were there for a moment
    return public.text + "".join(repr((message.files, message.buttons)) for message in public)


def test_a_secret_roll_is_read_by_its_roller_and_the_gm(world, gm, lea, tom):
    for seen in (
        lea.slash("roll", line=f"secret {SECRET}", secret=True),
        lea.slash("roll", line=SECRET, secret=True),
        lea.rolls(f"secret {SECRET} # the lock"),
    ):
        assert "765432" in seen.private.one.text
        stub = seen.public.one
        assert stub.text == "Léa · A secret roll."
        assert not stub.of_command
        assert not any(message.deleted for message in world.standin.messages)
        assert "765432" in gm.presses(stub, "Read").private.one.text
        assert "Only the GM" in tom.presses(stub, "Read").private.one.text
    assert "765432" in gm.slash("table log").private.text
    assert "765432" not in tom.slash("table log").text
    assert lea.presses(seen.private.one, "Again").public.one.text == "Léa · A secret roll."
    assert "is undone" in lea.rolls("undo").text
    lea.rolls("undo")
    assert "765432" not in everything_public(world)
    assert "lock" not in everything_public(world)


@pytest.mark.parametrize("where", [TAVERN, THREAD, GROUP, PAIR, FOREIGN])
def test_where_the_bot_cannot_write_the_roller_announces_a_secret_roll(world, where):
    gm, lea, tom = (person.at(where) for person in (world.gael, world.lea, world.tom))
    world.standin.locked = {TAVERN, THREAD}
    gm.slash("table gm")
    own, advice = seen = lea.slash("roll", line=SECRET, secret=True)
    assert not seen.public
    assert "765432" in own.text
    stub = lea.presses(advice, "Tell the channel").public.one
    assert (stub.text, stub.of_command, advice.buttons) == ("Léa · A secret roll.", False, {})
    assert "765432" in gm.presses(stub, "Read").private.one.text
    assert "Only the GM" in tom.presses(stub, "Read").private.one.text
    assert not lea.rolls(f"/gmroll {SECRET}").public
    assert not any(message.deleted for message in world.standin.messages), "a public “thinking…” shows its fields"
    assert "765432" not in everything_public(world)


def test_a_message_where_the_bot_cannot_write_is_answered_directly(world, lea):
    world.standin.locked = {TAVERN}
    told = lea.says(f"!secret {SECRET}").one
    assert (told.channel, "may not write" in told.text) == (lea.id, True)


def test_a_secret_rolls_choice_stays_secret(world, lea):
    seen = lea.slash("fish8 roll", aptitude="2", vs=9, variant="b", dice="8,1", secret=True)
    assert list(seen.public.one.buttons) == ["Read (GM or roller)"]
    assert "NO" in lea.presses(seen.private.one, "Stop").private.one.text
    assert "fish8" not in everything_public(world)


def test_a_secret_roll_in_a_message(world, lea):
    stub = lea.says(f"!secret {SECRET}").one
    assert "765432" in lea.presses(stub, "Read").private.one.text
    assert "765432" in lea.says("!log").private.text
    assert b"765432" in lea.says("!log export csv").private.one.files["log.csv"]
    assert "765432" not in everything_public(world)


def test_a_sheet_asked_for_in_a_message_goes_by_direct_message(world, lea):
    stub = lea.says("!sheet import", sheets.face8("Ombeline")).one
    assert "Night climbing" in lea.presses(stub, "Details").private.text
    seen = lea.says("!sheet show")
    assert seen.private.one.channel == lea.id
    assert "Night climbing" in seen.private.text
    assert "direct message" in seen.public.one.text
    world.standin.closed_dms.add(lea.id)
    assert "/roll" in lea.says("!sheet export").one.text
    assert "Night climbing" in lea.rolls("sheet show").private.one.text
    assert "Night climbing" not in everything_public(world)
    assert "Vain" not in everything_public(world)


def test_a_stat_block_is_pasted_unseen(world, gm):
    assert "Skulking" in gm.pastes("sheet paste", sheets.BLOCK).private.one.text
    assert gm.french.pastes("sheet paste", "Dock Thug, a thug").private.one.text.startswith("⚠")
    assert "Thug" not in everything_public(world)


def test_a_mistake_in_a_message_tells_nothing_of_a_sheet(world, gm, lea):
    gm.pastes("sheet paste", sheets.BLOCK)
    lea.slash("sheet import", file=sheets.face8("Ombeline", reserve=1))
    for person, line, secret in (
        (gm, '!sheet show "Dock Thu"', "Dock Thug"),
        (gm, '!as "Dock Thug" skulkin', "Skulking"),
        (gm, '!secret as "Dock Thug" skulkin', "Skulking"),
        (gm, '!odds as "Dock Thug" skulkin', "Skulking"),
        (lea, "!action reserve 3", "stands at 1"),
    ):
        seen = person.says(line)
        assert secret in seen.private.one.text
        assert "not played" in seen.public.one.text
        assert secret not in everything_public(world)
    assert "means nothing" in lea.says("!action oops").public.one.text
    assert "No character is named" in lea.says('!sheet show "Dock Thug"').private.one.text


def test_the_gms_questions_about_a_character_are_the_gms(world, gm, lea, monkeypatch):
    monkeypatch.setattr(client, "Drawing", Sketch)  # spares a second of imports
    gm.pastes("sheet paste", sheets.BLOCK)
    for seen in (
        gm.slash("odds", line='as "Dock Thug" skulking vs 15', chart=False),
        gm.rolls('odds as "Dock Thug" skulking vs 15'),
        gm.slash("roll", line="odds d6 5D+2", secret=True),
        gm.says('!odds as "Dock Thug" skulking'),
    ):
        assert "5D+2" in seen.private.text
    assert "5D+2" not in everything_public(world)
    assert not any(message.deleted for message in world.standin.messages), "a public “thinking…” shows its fields"
    lea.slash("sheet import", file=sheets.face8("Ombeline"))
    assert lea.slash("odds", line="as Ombeline action", chart=False).public.one


def test_details_show_each_seat_what_it_may_know(gm, lea, tom):
    lea.slash("sheet import", file=sheets.face8("Ombeline"))
    roll = lea.says("!action reserve 2").one
    assert "4 → 2" not in roll.text
    assert "4 → 2" in lea.presses(roll, "Details").private.one.text
    assert "4 → 2" in gm.presses(roll, "Details").private.one.text
    assert "4 → 2" not in tom.presses(roll, "Details").private.one.text


def test_each_answer_has_its_own_readers_whatever_was_expected(world, gm, lea):
    assert lea.rolls("2d6 oops 2").one.only_for == lea.id
    assert lea.slash("macro add", pattern="mine", body="1d4").one.only_for == lea.id
    assert "oops" not in everything_public(world)
    gm.slash("sheet import", file=sheets.face8("Ombeline"))
    assert gm.slash("sheet use", character="Ombeline").one.only_for == gm.id
    assert gm.slash("sheet use", character="none").one.only_for is None
    assert gm.slash("table link").one.only_for == gm.id
    assert "token" not in everything_public(world)
