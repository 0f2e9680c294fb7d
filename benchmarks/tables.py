"""What a saved table costs as its log grows, and what a line costs over the commit that it cannot avoid.

    python benchmarks/tables.py [POSTGRES_URL]

SQLite is always measured, in a temporary folder. With the URL of a PostgreSQL server (`.ci/postgres start` gives
one), so is PostgreSQL, in databases that are made and dropped here.

Growth. Two databases hold one table each, of 100 and of 100,000 entries: 100 lines are played, and for the large one
their entries are copied on. The two are timed in turns, so that both meet the same disk and load, and medians are
compared. Opening is a new connection, the check of the schema's version, finding the table and reading its state.
Memory is the peak of a fresh process that opens the table and plays 200 each of a line, `log 20` and `undo`.

Commit. A line is `fish8 4 vs 5` with random dice. The peer inserts one short row through the same driver, with no
SQLAlchemy, and commits it as durably: SQLite in WAL mode with synchronous=FULL, PostgreSQL with its defaults.
The ratio depends on the disk: the faster it syncs, the more the line's own work shows.
"""

import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from statistics import median
from uuid import uuid4

import psycopg
from sqlalchemy import make_url

from paravent.storage import directory
from paravent.storage.transactions import SqlTransaction
from paravent.table.tables import Tables

LINE = "fish8 4 vs 5"
SMALL, LARGE = 100, 100_000

PEAK = f"""
import re, sys, paravent
with paravent.Table("campaign", db=sys.argv[1]) as table:
    for _ in range(200):
        table.play("{LINE}"), table.play("log 20").text, table.play("undo")
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def fill(db, size):
    with Tables(db, seed=1) as tables:
        room = tables.named("campaign")
        while room.about().last < SMALL:
            room.play(LINE)
        played = room.page(0, SMALL).entries
        with tables.database.transaction(write=True) as connection:
            table = SqlTransaction(connection, tables.cache, room.id, write=True).table
            for start in range(SMALL, size, SMALL):
                directory.add_entries(connection, table, [entry._replace(id=start + entry.id) for entry in played])


def in_turns(actions, rounds):
    """The median seconds of each action."""
    times = [[] for _action in actions]
    for _round in range(rounds):
        for taken, action in zip(times, actions, strict=True):
            start = time.perf_counter()
            action()
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def open_table(db):
    with Tables(db) as tables:
        tables.named("campaign").about()


def report(name, measure, ours, theirs, target, unit="ms", scale=1e3):
    ratio = ours / theirs
    verdict = "met" if ratio <= target else "**missed**"
    figures = f"{ours * scale:.2f} / {theirs * scale:.2f} {unit}"
    print(f"| {name} | {measure} | {figures} | {ratio:.2f} | at most {target} | {verdict} |")


def measure(name, large, small, bare):
    fill(large, LARGE), fill(small, SMALL)
    growth = f"{LARGE:,} entries / {SMALL}"
    report(name, f"open, {growth}", *in_turns([lambda: open_table(large), lambda: open_table(small)], 30), 1.5)
    with Tables(large) as one, Tables(small) as other:
        rooms = one.named("campaign"), other.named("campaign")
        for line in ("log 20", LINE, "undo"):
            times = in_turns([lambda room=room, line=line: room.play(line).text for room in rooms], 100)
            report(name, f"`{line}`, {growth}", *times, 1.5)
        bare.execute("CREATE TABLE rows (id INTEGER PRIMARY KEY, line TEXT)")
        numbers, mark = iter(range(10**6)), "?" if name == "SQLite" else "%s"
        insert = f"INSERT INTO rows VALUES ({mark}, {mark})"
        times = in_turns([lambda: rooms[1].play(LINE), lambda: bare.execute(insert, (next(numbers), LINE))], 1_500)
        report(name, "a line / a bare one-row commit", *times, 3)
    peaks = (int(subprocess.check_output([sys.executable, "-c", PEAK, db])) for db in (large, small))
    report(name, f"peak memory, {growth}", *peaks, 1.05, "MB", 1 / 1024)


def main():
    print("| Database | Measure | Figures | Ratio | Target | |\n|---|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(f"{folder}/bare.db")) as bare:
        bare.isolation_level = None
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
            bare.execute(f"PRAGMA {pragma}")
        measure("SQLite", f"{folder}/large.db", f"{folder}/small.db", bare)
    for server in sys.argv[1:]:
        with psycopg.connect(server, autocommit=True) as admin, ExitStack() as stack:
            urls = []
            for name in (f"paravent_benchmark_{uuid4().hex}" for _size in (LARGE, SMALL)):
                admin.execute(f"CREATE DATABASE {name}")
                stack.callback(admin.execute, f"DROP DATABASE {name} WITH (FORCE)")
                urls.append(make_url(server).set(database=name).render_as_string(hide_password=False))
            measure("PostgreSQL", *urls, stack.enter_context(psycopg.connect(urls[1], autocommit=True)))


if __name__ == "__main__":
    main()
