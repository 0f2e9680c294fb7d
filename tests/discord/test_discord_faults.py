"""Repeated events, failed sends, dropped connections, a slow database, and several processes."""

import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from paravent.base.errors import Code, ParaventError
from paravent.discord import backpressure, running
from paravent.table.seats import HOST
from paravent.table.session import Session
from tests.discord.people import ABROAD, CELLAR, OTHER_SERVER, SERVER, TAVERN, Running, Seen, until
from tests.table.fixtures import fresh_postgres


@pytest.mark.parametrize("restart", [False, True])
def test_an_event_delivered_twice_is_rolled_once_and_answered_once(world, lea, restart):
    roll = lea.rolls("1d6").one
    events = [
        ("INTERACTION_CREATE", lea.command("roll", line="1d8")),
        ("INTERACTION_CREATE", lea.command("odds", line="1d8", chart=False)),
        ("INTERACTION_CREATE", lea.press(roll, "Again")),
        ("MESSAGE_CREATE", lea.message("!1d10")),
        ("MESSAGE_CREATE", lea.message("!1d10 oops 2")),
    ]
    for kind, event in events:
        world.standin.dispatch(kind, event, event)
    world.settle()
    if restart:
        world.start()
    for kind, event in events:
        lea.send(kind, event)
    assert world.room().about().last == 4
    assert len(world.standin.messages) == 6


def test_a_roll_whose_answer_cannot_be_sent_stays_in_the_log(world, lea, caplog):
    for kind, event in (
        ("INTERACTION_CREATE", lea.command("roll", line="1d8")),
        ("MESSAGE_CREATE", lea.message("!1d10")),
    ):
        world.standin.failures = [404]
        assert not lea.send(kind, event)
        assert not lea.send(kind, event)
    assert [entry["line"] for entry in world.room().log(HOST)] == ["1d8", "1d10"]
    assert caplog.text.count("could not be sent") == 2
    assert "1d10" in lea.slash("table log").text


def test_a_rate_limit_is_waited_out_and_a_missing_permission_costs_only_the_file(world, lea):
    world.standin.failures = [429]
    assert lea.says("!1d6").one
    world.standin.failures = [403, 403]
    seen = lea.says("!900d100").one
    assert str(world.room().entry(2, HOST)["total"]) in seen.text
    assert not seen.files
    assert "could not be attached" in seen.text


def test_a_dropped_connection_resumes_and_misses_nothing(world, lea):
    world.standin.drop()
    assert "1d8" in lea.says("!1d8").one.text
    until(lambda: world.standin.resumes == 1)
    assert lea.rolls("1d6").one
    assert (len(world.standin.sessions), world.standin.syncs) == (1, 1)


def test_a_locked_database_delays_no_first_response(world, lea):
    lea.rolls("1d6")
    world.running.bot.queues.backpressure.patience = 0.05
    events = [lea.at(channel).command("roll", line="1d8") for channel in (lea.channel, CELLAR) * 10]
    with closing(sqlite3.connect(world.db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        world.standin.dispatch("INTERACTION_CREATE", *events)
        until(lambda: all(world.standin.interactions[event["token"]].response == 5 for event in events))
        world.standin.dispatch("INTERACTION_CREATE", typing := lea.command("roll", "line", line="face"))
        until(lambda: world.standin.interactions[typing["token"]].response)
        assert "face8" in world.standin.interactions[typing["token"]].choices
    world.settle()
    assert Seen(world.standin.messages).text.count("Léa · 1d8") == 20


def test_a_channels_lines_are_played_in_order(world, lea):
    lines = [f"!1d6 # {n}" for n in range(30)]
    world.standin.dispatch("MESSAGE_CREATE", *map(lea.message, lines))
    world.settle()
    assert [f"!{entry['line']}" for entry in world.room().log(HOST)] == lines


def test_a_heavy_question_keeps_no_roll_waiting(world, lea):
    heavy = lea.command("odds", line="200d20k100", chart=False)
    world.standin.dispatch("INTERACTION_CREATE", heavy, lea.command("roll", line="1d8"))
    until(lambda: "1d8" in Seen(world.standin.messages).text)
    assert "200d20k100" not in Seen(world.standin.messages).text
    world.settle()
    assert "200d20k100" in Seen(world.standin.messages).text


def test_in_a_rush_everyone_is_told_to_wait_first(world, lea):
    events = [lea.command("roll", line="1d8") for _ in range(2 * backpressure.CROWD)]
    world.running.bot.queues.backpressure.patience = 60
    with closing(sqlite3.connect(world.db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        held = threading.Event()
        world.running.loop.call_soon_threadsafe(held.wait, 30)
        world.standin.dispatch("INTERACTION_CREATE", *events)
        held.set()
        until(lambda: sum(asked.response == 5 for asked in world.standin.interactions.values()) >= backpressure.CROWD)
    world.settle()
    assert Seen(world.standin.messages).text.count("Léa · 1d8") == len(events)


def test_a_bug_is_answered_and_the_next_line_works(world, lea, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr(Session, "begin", lambda *given: 1 / 0)
        assert "a bug in paravent" in lea.rolls("1d6").private.one.text
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert lea.rolls("1d6").public.one


def test_chat_gets_silence_even_when_the_database_is_down(world, lea, monkeypatch):
    def down(*given):
        raise ParaventError(Code.STORAGE, "The database is down.")

    monkeypatch.setattr(world.running.tables, "find", down)
    assert not lea.says("!play despacito")
    assert "database is down" in lea.says("!1d6").public.one.text


def test_a_worker_that_cannot_start_leaves_nobody_waiting(world, lea, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(world.db) + ".missing")
    assert "could not start" in lea.slash("odds", line="2d6").private.one.text


@pytest.fixture(params=["sqlite", "postgres"])
def shared(request, unstarted):
    if request.param == "sqlite":
        yield unstarted.db
    else:
        with fresh_postgres() as url:
            yield url


def test_two_shards_on_one_database_each_answer_and_tell_their_own_servers(unstarted, shared, monkeypatch):
    monkeypatch.setattr(running, "STAGGER", 0)
    standin, lea = unstarted.standin, unstarted.lea
    bots = [Running(standin, shared, shards=2, own=[shard]) for shard in (0, 1)]
    unstarted.settle = lambda: [bot.settle() for bot in bots]
    try:
        assert [session.shard for session in standin.sessions] == [[0, 2], [1, 2]]
        assert standin.syncs == 1
        assert all(person.rolls("1d6").one for person in (lea, lea.at(ABROAD), lea.alone))
        assert [len(bot.bot.seen) for bot in bots] == [2, 1]
        bots[0].tables.find(f"discord:{OTHER_SERVER}:{ABROAD}").play("1d20")
        until(lambda: len(standin.messages) == 4)
        # Shard 0 heard of that roll before this one, so it would have told that one first.
        bots[0].tables.find(f"discord:{SERVER}:{TAVERN}").play("1d12")
        until(lambda: "1d12" in standin.messages[-1].text)
        assert [message.channel for message in standin.messages[3:]] == [ABROAD, TAVERN]
    finally:
        for bot in bots:
            bot.stop()
