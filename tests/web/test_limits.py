import select
import socket
import time
from contextlib import ExitStack

import pytest

from paravent.base import limits
from paravent.base.errors import ParaventError
from paravent.web.limits import Limits, Pace, Rate
from tests.web.characters import SELMA
from tests.web.servers import http, new_table, refusal, serving


@pytest.fixture
def limited(tmp_path):
    with ExitStack() as stack:
        yield lambda **given: stack.enter_context(serving(tmp_path / "tables.db", Limits(**given)))


def test_too_large_a_body_or_file(gm):
    address, headers = f"{gm.url}/api/tables/{gm.id}/lines", gm.headers | {"Content-Type": "application/json"}
    assert refusal(gm.send("1" * 20_000_000)) == (413, "limit")
    assert refusal(http.post(address, content=iter([b" " * 100_000] * 40), headers=headers)) == (413, "limit")
    assert refusal(gm.send("sheet import", b" " * (limits.FILE + 1))) == (413, "limit")
    assert refusal(gm.send("sheet import", b" " * limits.FILE)) == (422, "file")
    assert gm.play("d6")["id"] == 1


def test_a_body_that_never_comes(limited):
    server = limited(body_seconds=0.1)
    with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2])), timeout=20) as connection:
        connection.sendall(b"POST /api/lines HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 408")


def test_a_seats_large_bodies_are_read_one_at_a_time_and_hold_nobody_else(gm):
    lea, body = gm.seat("Léa"), b'{"line": "d6"}'.ljust(100_000)
    head = (
        f"POST /api/tables/{gm.id}/lines HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {lea.token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n"
    ).encode()
    address = "127.0.0.1", int(gm.url.rpartition(":")[2])
    with socket.create_connection(address, 20) as first, socket.create_connection(address, 20) as second:
        first.sendall(head)
        assert first.recv(99).startswith(b"HTTP/1.1 100")  # the server has begun to read it
        second.sendall(head)
        assert (lea.play("d6")["id"], gm.play("sheet import", SELMA + " " * 100_000)["id"]) == (1, 2)
        assert not select.select([second], [], [], 0)[0]
        first.sendall(body)
        assert second.recv(99).startswith(b"HTTP/1.1 100")
        assert lea.log()[-1]["id"] == 3


def test_one_seats_flood_does_not_stop_the_others(limited):
    gm = new_table(limited(seat=Pace(3, 1)).url)
    lea = gm.seat("Léa")
    answers = [lea.send("d6") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert 0 < int(answers[-1].headers["retry-after"]) <= 60
    assert gm.play("d6")["id"] == 4


@pytest.mark.parametrize("given", [{"creation": Pace(2, 1)}, {"address": Pace(2, 1)}, {"tables": 2}])
def test_too_many_tables(limited, given):
    server = limited(**given)
    new_table(server.url), new_table(server.url)
    assert refusal(http.post(f"{server.url}/api/tables", json={"name": "Third"})) == (429, "limit")


def test_too_many_streams(limited):
    gm = new_table(limited(streams=3, seat_streams=2).url)
    lea = gm.seat("Léa")
    with gm.events(), gm.events():
        assert refusal(gm.get("/events")) == (429, "limit")
        with lea.events():
            assert refusal(lea.get("/events")) == (429, "limit")
    gm.play("d6")  # by its answer, the server has seen them close
    with gm.events(after=0) as events:
        assert next(events)["id"] == 1


def test_too_many_heavy_questions(limited):
    gm = new_table(limited(questions=0).url)
    assert refusal(gm.send("odds d6")) == (429, "limit")
    assert gm.play("d6")["id"] == 1


def test_a_pace_comes_back_with_time(monkeypatch):
    now, rate = 100.0, Rate(Pace(2, 60))
    monkeypatch.setattr(time, "monotonic", lambda: now)
    for _ in range(2):
        rate.spend("a"), rate.spend("a")
        with pytest.raises(ParaventError, match="2 at once, then 60 a minute"):
            rate.spend("a")
        now += 50  # long enough for fifty, of which only the burst is kept
