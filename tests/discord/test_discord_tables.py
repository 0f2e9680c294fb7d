"""Channels as tables: who is GM, what is shared, and the same table in a browser."""

import re
import threading

import pytest

from paravent.base.errors import ParaventError
from paravent.discord import relay
from paravent.table.tables import Tables
from tests.discord.people import (
    ABROAD,
    CELLAR,
    FORUM,
    OLD_THREAD,
    OTHER_POST,
    POST,
    SERVER,
    TAVERN,
    THREAD,
    URL,
    Seen,
    until,
)


def test_a_thread_uses_its_channels_table_and_a_direct_message_its_own(world, lea, tom):
    lea.says("!macro add zap 1d1+41")
    for thread in (THREAD, OLD_THREAD):
        for seen in (tom.at(thread).says("!zap"), tom.at(thread).rolls("zap")):
            assert (seen.one.channel, "🎲 42" in seen.text) == (thread, True)
    assert world.room().about().last == 5
    assert lea.at(CELLAR).rolls("zap").text.startswith("⚠")
    assert lea.alone.rolls("zap").text.startswith("⚠")
    assert "now plays with" in lea.alone.says("set variant a").text
    lea.alone.says("macro add own 1d1")
    assert tom.alone.rolls("own").text.startswith("⚠")


def test_whoever_manages_the_channel_names_the_gm(world, lea, tom):
    manager = world.gael

    def gms():
        return [seat.name for seat in world.room().seats() if seat.gm]

    assert "/table gm" in lea.rolls("set variant a").private.one.text
    assert "manages this channel" in lea.slash("table gm").private.one.text
    assert "a bot" in manager.slash("table gm", who=tom._replace(bot=True)).private.one.text
    assert "Léa is now the GM" in manager.slash("table gm", who=lea).public.one.text
    assert lea.slash("table set", option="variant", value="a").public.one
    assert "Only the GM" in manager.slash("table unset", option="variant").private.one.text
    manager.slash("table gm", who=tom, also=True)
    assert gms() == ["Léa", "Tom"]
    manager.at(THREAD).slash("table gm")
    assert gms() == ["Gaël"]
    assert "GM: Gaël" in tom.slash("table show").private.one.text
    assert "no GM yet" in tom.at(CELLAR).slash("table show").text


def test_a_server_shares_its_macros(world, lea):
    manager = world.gael
    assert "manages the server" in lea.slash("macro add", pattern="zap", body="1", server=True).private.one.text
    manager.slash("macro add", pattern=r"zap(\d)", body=r"1d1+\1", regex=True, server=True)
    assert "🎲 8" in lea.at(CELLAR).says("!zap7").text
    assert not lea.at(ABROAD).says("!zap7")
    lea.says("!macro add bolt 1d1+41")
    assert not lea.at(CELLAR).says("!bolt")
    manager.slash("macro share")
    assert "🎲 42" in lea.at(CELLAR).says("!bolt").text
    assert "bolt" in lea.slash("macro list", server=True).private.one.text
    manager.slash("macro rm", macro="bolt", server=True)
    assert not lea.at(CELLAR).says("!bolt")
    assert "no spaces" in lea.slash("macro add", pattern="two words", body="1d6").text


def link(gm, **options):
    found = re.search(rf"<{URL}/t/(\w+)#token=([\w-]+)>", gm.slash("table link", **options).private.one.content)
    return found[1], found[2]


def told(world, count, channel=TAVERN):
    """Every message, once there are `count`. The relay keeps order, so any extra one precedes a later roll's."""
    messages = world.standin.messages
    until(lambda: len(messages) >= count)
    world.room(channel).play("1d4 # afterwards")
    messages.remove(until(lambda: next((message for message in messages if "afterwards" in message.text), None)))
    return Seen(messages)


def test_one_table_in_two_places(world, gm, lea):
    assert "Only the GM" in lea.slash("table link").private.one.text
    table, token = link(gm)
    with Tables(world.db) as served:  # as the web server holds it
        room = served.open(table)
        seat = room.authenticate(token)
        assert (seat.name, seat.gm) == ("Gaël", True)
        lea.rolls("1d6 # from Discord")
        assert room.latest(seat, 1)[0]["label"] == "from Discord"
        before = len(world.standin.messages)
        room.play("2d6 # from the browser", seat)
        gm.rolls("3d6 # from Discord too")
        room.play("secret 1d1000000 dice 765432", seat)
        seen = Seen(told(world, before + 3)[before:])
        assert len(seen) == len(seen.public) == 3
        assert seen.text.count("from the browser") == seen.text.count("from Discord too") == 1
        assert "765432" not in seen.text
        assert "765432" in gm.presses(seen[-1], "Read").private.one.text
        link(gm, renew=True)
        with pytest.raises(ParaventError):
            room.authenticate(token)


def test_a_choice_undone_elsewhere_gets_its_buttons_back(world, lea):
    lea.presses(lea.rolls("fish8 2 vs 9 variant b dice 8,1").one, "Stop")
    world.room().play("undo")
    assert lea.presses(told(world, 3)[-1], "Roll the bonus").public.one


def test_a_restart_tells_nothing_twice_and_a_flood_is_cut_short(world, lea):
    lea.rolls("1d6")
    world.start()
    with Tables(world.db) as elsewhere:
        elsewhere.create("No channel's").play("1d6")
        room = elsewhere.open(world.room().id)
        room.play("1d8")
        assert ["1d8" in message.text for message in told(world, 2)] == [False, True]
        held = threading.Event()
        world.running.loop.call_soon_threadsafe(held.wait, 30)
        for number in range(relay.MOST + 10):
            room.play(f"1d10 # {number}")
        held.set()
        warning, *kept = told(world, 3 + relay.MOST)[2:]
        assert "/table log" in warning.text
        assert [re.search("# ([0-9]+)", message.text)[1] for message in kept] == list(map(str, range(10, 30)))


def test_each_post_of_a_forum_is_a_table(world, lea):
    world.gael.at(POST).slash("table gm")
    lea.at(POST).says("!macro add zap 1d1+41")
    assert "no GM yet" in lea.at(OTHER_POST).slash("table show").text
    assert not lea.at(OTHER_POST).says("!zap")
    lea.at(OTHER_POST).rolls("1d6")
    assert world.room(FORUM) is None
    before = len(world.standin.messages)
    world.room(POST).play("1d8")
    assert [message.channel for message in told(world, before + 1, POST)[before:]] == [POST]


def test_the_table_that_a_forums_posts_shared_moves_into_one(world, lea, tom):
    shared = world.running.tables.ensure(f"discord:{SERVER}:{FORUM}", "#games")
    shared.play("macro add zap 1d1+41", shared.identify("discord:2", "Léa", gm=True))
    lea, tom = lea.at(POST), tom.at(POST)
    assert "/table restore" in lea.slash("as", trait="dodge").one.text
    assert "/table restore" in lea.rolls("1d6").private.one.text
    assert "Only the GM" in tom.presses(tom.slash("table restore").private.one, "#games").one.text
    assert "brought back" in lea.presses(lea.slash("table restore").one, "#games").public.one.text
    assert world.room(POST).id == shared.id
    assert "🎲 42" in tom.says("!zap").one.text
    assert "No earlier table" in lea.at(OTHER_POST).slash("table restore").one.text
    before = len(world.standin.messages)
    shared.play("1d8")
    assert [message.channel for message in told(world, before + 1, POST)[before:]] == [POST]


def test_a_reset_asks_first_and_loses_nothing(world, gm, lea, tmp_path):
    gm.says("!macro add zap 1d1+41")
    roll, old = lea.says("!zap").one, world.room()
    assert "Only the GM" in lea.slash("table reset").private.one.text
    asked, stale = (gm.slash("table reset").private.one for _ in range(2))
    (tmp_path / "kept").write_bytes(gm.presses(asked, "Export").private.one.files["table.jsonl"])
    assert world.running.tables.import_(str(tmp_path / "kept"), "kept").play("zap").total == 42
    assert world.room().id == old.id
    assert "started a new table" in gm.presses(asked, "Start").public.one.text
    assert "no longer here" in gm.presses(stale, "Start").one.text
    assert "no longer here" in lea.presses(roll, "Again").one.text
    assert not lea.says("!zap")
    assert [(seat.name, seat.gm) for seat in world.room().seats()] == [("Gaël", True)]
    before = len(world.standin.messages)
    old.play("1d8 # set aside")
    assert not told(world, before)[before:]
    assert "Only the GM" in lea.presses(lea.slash("table restore").one, "#tavern").one.text
    gm.presses(gm.slash("table restore").one, "#tavern")
    assert "🎲 42" in lea.presses(roll, "Again").one.text
    assert len(gm.slash("table restore").one.buttons) == 1, "the table that it replaced is kept too"


def test_only_a_gm_still_in_office_resets_or_exports(world, gm, lea):
    asked = gm.slash("table reset").one
    gm.slash("table gm", who=lea)
    for label in ("Export", "Start"):
        assert "Only the GM" in gm.presses(asked, label).one.text
