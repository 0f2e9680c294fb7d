"""What one seat's worst does to another table.

    python benchmarks/fairness.py [POSTGRESQL-URL]

The real `paravent serve` runs in its own process, on loopback. One table asks for a roll and for `odds 2d6` in turn,
20 ms apart. A player at another keeps eight requests of one kind under way, for three seconds each. The first table is
timed with the server quiet for a second before each kind, and those times together are the peer. Memory is the peak
resident size of the server and of the workers that are alive, so Linux is needed.
"""

import asyncio
import json
import statistics
import sys
import tempfile
import time
from base64 import b64encode
from contextlib import suppress
from itertools import count

from web import Connection, megabytes, started

AT_ONCE, SECONDS, PAUSE, RATIO, MEGABYTES = 8, 3, 0.02, 5, 300
PROBES = ("fish8 4 vs 5", "odds 2d6")


def imported(line, text):
    return {"line": line, "file": {"name": "file", "base64": b64encode(text.encode()).decode()}}


def patterns(n):
    macros = [{"pattern": rf"\w{{3900}}x{n}y{m}", "cmd": "1d6", "regexp": True} for m in range(400)]
    return imported("macro import", json.dumps([*macros, {"pattern": "(", "cmd": "1d6", "regexp": True}]))


PROSE = imported("sheet import", "Ash\nDEXTERITY 3D\n" + "some words of prose\n" * 50_000)
WORST = {
    "a pattern that backtracks": lambda n: {"line": "a" * 60 + "!"},
    "`odds 5000d100k250N`": lambda n: {"line": f"odds 5000d100k250{n % 10}"},
    "`10000d6`": lambda n: {"line": "10000d6"},
    "a line of 4,000 characters": lambda n: {"line": "1d6+" * 990 + str(n)},
    "importing 400 large patterns": patterns,
    "importing a 1 MB sheet": lambda n: PROSE,
}
keys = count()


async def play(connection, seat, body):
    await connection.post(f"/api/tables/{seat['id']}/lines", body, seat["token"], next(keys))


async def probe(port, seat, seconds):
    """The times of each probe."""
    connection, times, end = await Connection().open(port), [[] for _line in PROBES], time.perf_counter() + seconds
    while time.perf_counter() < end:
        for line, taken in zip(PROBES, times, strict=True):
            start = time.perf_counter()
            await play(connection, seat, {"line": line})
            taken.append(time.perf_counter() - start)
            await asyncio.sleep(PAUSE)
    connection.writer.close()
    return times


async def pester(port, seat, body, stop):
    connection = await Connection().open(port)
    try:
        while not stop.is_set():
            with suppress(AssertionError):  # most are refused
                await play(connection, seat, body(next(keys)))
    finally:
        connection.writer.close()


def p95(times):
    return 1000 * (statistics.quantiles(times, n=20, method="inclusive")[18] if times[1:] else times[0])


async def measure(pid, port):
    connection = await Connection().open(port)
    calm, rowdy = [json.loads(await connection.post("/api/tables", {"name": name, "system": "d6"})) for name in "AB"]
    joined = await connection.post(f"/api/tables/{rowdy['id']}/seats", {"invite": rowdy["invite"], "name": "Player"})
    player = rowdy | json.loads(joined)
    await play(connection, player, {"line": "macro add (a|aa)+$ 1d6 True"})
    await probe(port, calm, 1)  # for what is imported on first use
    quiet, loaded, peak = [], {}, 0
    for name, body in WORST.items():
        quiet.append(await probe(port, calm, 1))
        stop = asyncio.Event()
        senders = [asyncio.create_task(pester(port, player, body, stop)) for _ in range(AT_ONCE)]
        loaded[name] = await probe(port, calm, SECONDS)
        peak = max(peak, megabytes(pid))
        stop.set()
        await asyncio.wait(senders, timeout=0 if "odds" in name else 20)  # a question stops when its asker leaves
        for sender in senders:
            sender.cancel()
        await asyncio.sleep(0.3)
    peers = [p95([taken for times in rounds for taken in times]) for rounds in zip(*quiet, strict=True)]
    print(f"| One seat sends | Roll, quiet {peers[0]:.1f} ms | `odds`, quiet {peers[1]:.1f} ms |\n|---|--:|--:|")
    for name, times in loaded.items():
        ratios = [p95(taken) / peer for taken, peer in zip(times, peers, strict=True)]
        print(f"| {name} |", " | ".join(f"{ratio:.1f}" + " (**missed**)" * (ratio > RATIO) for ratio in ratios), "|")
    print(f"\nPeak memory: {peak:.0f} MB (target: under {MEGABYTES}). Target for each ratio: at most {RATIO}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        db = sys.argv[1] if sys.argv[1:] else f"{folder}/tables.db"
        with started("-m", "paravent", "serve", "--port", "0", "--db", db) as server:
            asyncio.run(asyncio.wait_for(measure(*server), 200))
