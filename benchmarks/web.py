"""How fast the server answers lines while it feeds 1,000 streams, and in how much memory.

    python benchmarks/web.py [POSTGRESQL-URL]

The real `paravent serve` runs in its own process, on loopback, with 200 tables of 5 seats, each seat with a stream
open. 16 connections, and then 64, send lines as fast as they are answered, each with an idempotency key as the pages
do. So every line is also 5 events. The peer is a bare route on the same stack (FastAPI, uvicorn, SQLAlchemy, the same
database settings) that commits one row. It feeds no stream, and does not share commits between requests as the server
does. The two take turns, and the median turn of each counts.

A delay runs from just before a line is sent to its arrival on a stream. It is given under that full load, and at a
steady 100 lines a second. Memory is the peak resident size of the server and of a worker for odds, so Linux is needed.
"""

import asyncio
import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

TABLES, SEATS, SENDERS, TURNS, LINES_A_TURN, STEADY = 200, 5, (16, 64), 5, 1_200, 100
RATIO, MEGABYTES = 0.5, 300
LINES = ("fish8 4 vs 5", "4d6k3", "face8 3 reserve 1", "d6 4D+1 vs 15", "2d6+3")

PEER = """
import asyncio, sys, uvicorn
from fastapi import FastAPI
from pydantic import BaseModel
from sqlalchemy import Column, MetaData, Table, Text, insert
from paravent.storage.database import Database
from paravent.web.server import listen, spare_collections

database, app = Database(sys.argv[1]), FastAPI()
rows = Table("benchmark_rows", MetaData(), Column("line", Text))
rows.create(database.engine, checkfirst=True)
add = insert(rows)

class Line(BaseModel):
    line: str

def commit(line):
    with database.transaction(write=True) as connection:
        connection.execute(add, {"line": line})

@app.post("/api/tables/{id}/lines")
async def bare(id: str, body: Line):
    await asyncio.to_thread(commit, body.line)
    return {"ok": True}

spare_collections()
held = listen("127.0.0.1", 0)
print(f"http://127.0.0.1:{held.getsockname()[1]}", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, timeout_keep_alive=75)).run([held])
"""


@contextmanager
def started(*program):
    with subprocess.Popen([sys.executable, *program], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.pid, int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        finally:
            process.terminate()


def megabytes(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    children = [child for task in tasks for child in (task / "children").read_text().split()]
    own = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
    return own + sum(map(megabytes, children))


def processor_seconds(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13])) / 100


class Connection:
    """Just enough HTTP: a library's client would cost more than the server that it measures."""

    async def open(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def post(self, path, body, token="", key=""):
        data = json.dumps(body)
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\nIdempotency-Key: k{key}"
        self.writer.write(
            f"{head}\r\nContent-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        answer = await self.reader.readuntil(b"\r\n\r\n")
        content = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", answer)[1]))
        assert answer.startswith(b"HTTP/1.1 200"), content
        return content


class Stream(asyncio.Protocol):
    """Each event's id, the number in its label, and when it came."""

    def __init__(self, table, token):
        self.table, self.token, self.rest, self.events = table, token, b"", []
        self.opened = asyncio.Event()

    def connection_made(self, transport):
        self.transport = transport
        head = f"GET /api/tables/{self.table}/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token}"
        transport.write(f"{head}\r\n\r\n".encode())

    def data_received(self, data):
        now = time.perf_counter()
        whole, _blank, self.rest = (self.rest + data).rpartition(b"\n\n")
        self.events += [(int(id), int(n), now) for id, n in re.findall(rb'id: (\d+)\ndata: .*?# n(\d+)"', whole)]
        self.opened.set()


async def furnish(port):
    connection, streams = await Connection().open(port), []
    for number in range(TABLES):
        table = json.loads(await connection.post("/api/tables", {"name": f"Table {number}"}))
        joined = {"invite": table["invite"], "name": "Player"}
        players = [await connection.post(f"/api/tables/{table['id']}/seats", joined) for _ in range(SEATS - 1)]
        streams += [Stream(table["id"], one["token"]) for one in (table, *map(json.loads, players))]
    for stream in streams:
        await asyncio.get_running_loop().create_connection(lambda stream=stream: stream, "127.0.0.1", port)
        await stream.opened.wait()
    await connection.post("/api/lines", {"line": "odds fish8 4 vs 5"})
    return streams


class Load:
    def __init__(self, pid, port, streams):
        self.pid, self.port, self.streams = pid, port, streams
        self.numbers, self.sent = count(), {}  # by the line's number: its table, and when it left

    async def turn(self, lines, senders=SENDERS[0], pace=None):
        """Lines a second, and the server's processor time for each."""
        connections = [await Connection().open(self.port) for _ in range(senders)]
        places, start, used = iter(range(lines)), time.perf_counter(), processor_seconds(self.pid)

        async def send(connection):
            for place in places:
                if pace:
                    await asyncio.sleep(start + place / pace - time.perf_counter())
                n = next(self.numbers)
                seat = self.streams[n * 7 % len(self.streams)]
                self.sent[n] = seat.table, time.perf_counter()
                line = {"line": f"{LINES[n % len(LINES)]} # n{n}"}
                await connection.post(f"/api/tables/{seat.table}/lines", line, seat.token, n)
            connection.writer.close()

        await asyncio.gather(*map(send, connections))
        rate = lines / (time.perf_counter() - start)
        await asyncio.sleep(0.5)
        return rate, (processor_seconds(self.pid) - used) / lines

    def delay(self, lines):
        """The 99th percentile, in milliseconds, for these lines."""
        delays = [at - self.sent[n][1] for stream in self.streams for _id, n, at in stream.events if n in lines]
        return 1000 * statistics.quantiles(delays, n=100)[98]

    def faulty_streams(self):
        """Those that did not get each line of their table exactly once, with ids that count from 1."""
        expected = {}
        for n, (table, _at) in self.sent.items():
            expected.setdefault(table, []).append(n)
        return sum(
            [id for id, _n, _at in stream.events] != list(range(1, len(expected[stream.table]) + 1))
            or sorted(n for _id, n, _at in stream.events) != expected[stream.table]
            for stream in self.streams
        )


async def compared(ours, bare, senders):
    turns = [(*await ours.turn(LINES_A_TURN, senders), *await bare.turn(LINES_A_TURN, senders)) for _ in range(TURNS)]
    rate, cost, bare_rate, bare_cost = map(statistics.median, zip(*turns, strict=True))
    detail = f"{rate:.0f} / {bare_rate:.0f} a second; {1000 * cost:.2f} / {1000 * bare_cost:.2f} ms of processor"
    return f"Rate of lines over the bare route's, {senders} senders", f"{rate / bare_rate:.2f} ({detail})", f"≥ {RATIO}"


async def measure(server, peer):
    streams = await furnish(server[1])
    ours, bare = Load(*server, streams), Load(*peer, streams)
    for load in (ours, bare):
        await load.turn(200)  # for what is imported on first use
    rows = [await compared(ours, bare, senders) for senders in SENDERS]
    loaded = range(200, len(ours.sent))
    await ours.turn(5 * STEADY, pace=STEADY)
    events = sum(len(stream.events) for stream in streams)
    rows += [
        (f"Streams that lost, doubled or misplaced any of {events:,} events", ours.faulty_streams(), 0),
        ("Peak memory", f"{megabytes(server[0]):.0f} MB", f"< {MEGABYTES} MB"),
        ("Delay under full load, 99th percentile", f"{ours.delay(loaded):.0f} ms", ""),
        (
            f"Delay at {STEADY} lines a second, 99th percentile",
            f"{ours.delay(range(loaded.stop, len(ours.sent))):.0f} ms",
            "",
        ),
    ]
    print(f"| With {len(streams):,} streams over {TABLES} tables | Measured | Target |\n|---|---|---|")
    print("\n".join("| " + " | ".join(map(str, row)) + " |" for row in rows))
    for stream in streams:
        stream.transport.close()


if __name__ == "__main__":
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))
    with tempfile.TemporaryDirectory() as folder:
        own, other = (sys.argv[1:] * 2) or (f"{folder}/tables.db", f"{folder}/bare.db")
        with (
            started("-m", "paravent", "serve", "--port", "0", "--db", own) as server,
            started("-c", PEER, other) as peer,
        ):
            asyncio.run(asyncio.wait_for(measure(server, peer), 300))
