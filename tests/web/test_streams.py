import gc
import socket
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from tests.web.servers import Process, http, new_table, refusal


def ids(events, count):
    return [entry["id"] for entry in islice(events, count)]


def test_a_stream_starts_where_it_is_asked_to(gm):
    for _ in range(45):  # more than two pages
        gm.play("d6")
    with gm.events(after=0) as whole, gm.events(after=43) as resumed, gm.events() as new, gm.events(999) as ahead:
        gm.play("d6")
        assert ids(whole, 46) == list(range(1, 47))
        assert ids(resumed, 3) == [44, 45, 46]
        assert ids(new, 1) == ids(ahead, 1) == [46]
    assert refusal(gm.get("/events", headers={"Last-Event-ID": "soon"})) == (422, "usage")


def test_streams_opened_while_everyone_rolls_miss_nothing(gm):
    def read(after):
        with gm.events(after=0) as events:
            first = ids(events, after)
        with gm.events(after=after) as events:
            return first + ids(events, 120 - after)

    with ThreadPoolExecutor(10) as pool:
        readers = [pool.submit(read, after) for after in (1, 30, 70, 119)]
        list(pool.map(gm.play, ["d6"] * 120))
        assert [reader.result() for reader in readers] == [list(range(1, 121))] * 4


def test_a_label_cannot_forge_an_event(gm):
    label = "a\n\nid: 99\ndata: {}\u2028id: 98"
    with gm.events() as events:
        gm.play(f"d6 # {label}")
        gm.play("d6")
        assert [(entry["id"], entry.get("label")) for entry in islice(events, 2)] == [(1, label), (2, None)]


@pytest.mark.parametrize(("method", "path"), [("DELETE", "/seats/2"), ("POST", "/seats/2/tokens")])
def test_a_stream_ends_with_its_token(gm, method, path):
    with gm.seat("Léa").events() as events:
        assert gm.request(method, path, {"renew": True}).is_success
        gm.play("d6")
        assert list(events) == []


def test_a_stalled_reader_costs_bounded_memory_and_misses_nothing(server, gm):
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.settimeout(30)
        reader.connect(("127.0.0.1", int(server.url.rpartition(":")[2])))
        request = (
            f"GET /api/tables/{gm.id}/events HTTP/1.0\r\nHost: localhost\r\nAuthorization: Bearer {gm.token}\r\n\r\n"
        )
        reader.sendall(request.encode())
        rows = reader.makefile("rb")
        assert b"200" in rows.readline()
        line, count = "d6 # " + "🎲" * 3_900, 120  # 190 kB an entry, where the system's own buffers hold about 4 MB
        gm.play(line)
        tracemalloc.start()
        try:
            sent = sum(len(gm.send(line).content) for _ in range(count - 1))
            gc.collect()
            held, _peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert sent > 20_000_000
        assert held < 6_000_000
        numbers = (int(row[4:]) for row in rows if row.startswith(b"id: "))
        assert list(islice(numbers, count)) == list(range(1, count + 1))


def test_a_reader_far_behind_holds_one_large_entry_and_a_page_is_cut_by_bytes(server, gm):
    for _ in range(24):
        gm.play('repeat("' + "🎲" * 130 + '",100)')  # 480 kB an entry
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.settimeout(30)
        reader.connect(("127.0.0.1", int(server.url.rpartition(":")[2])))
        headers = f"Host: localhost\r\nAuthorization: Bearer {gm.token}\r\nLast-Event-ID: 0"
        tracemalloc.start()
        try:
            reader.sendall(f"GET /api/tables/{gm.id}/events HTTP/1.0\r\n{headers}\r\n\r\n".encode())
            numbers = (int(row[4:]) for row in reader.makefile("rb") if row.startswith(b"id: "))
            assert list(islice(numbers, 24)) == list(range(1, 25))
            _held, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert peak < 8_000_000
    assert len(gm.get("/log?limit=1000").json()["entries"]) == 8


def test_a_roll_on_one_server_is_seen_on_the_other(db):
    with Process(db) as one, Process(db) as other:
        gm = new_table(one.url)
        lea = gm.at(other.url).seat("Léa")
        with lea.events() as on_other, gm.events() as on_one:
            rolled = gm.play("3d6 # from one")
            assert next(on_other)["text"] == rolled["text"]
            key = {"Idempotency-Key": "retried elsewhere"}
            assert lea.play("9d100", headers=key)["text"] == lea.at(one.url).play("9d100", headers=key)["text"]
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(lambda seat: seat.play("d6"), [gm, lea] * 20))
            assert ids(on_one, 42) == [1, *ids(on_other, 41)] == list(range(1, 43))
            gm.request("DELETE", "/seats/2")
            assert list(on_other) == []
        assert http.get(f"{other.url}/healthz").status_code == 200
