"""How processor time and memory grow from a usual size to ten times it.

    python benchmarks/growth.py

Each job is set up at both sizes, on a table saved in SQLite in a temporary folder, and run once unmeasured. A run is a
line and its answer as JSON, then an unmeasured `undo` if the line could not otherwise be played again. The two sizes
take turns for about a third of a second, three times at least, and the least processor time of each counts. Memory is
the peak that `tracemalloc` sees during one more run, so it leaves out the interpreter, caches and SQLite's own pages.

Streams are measured on the real `paravent serve`, in its own process, so Linux is needed. They all follow one table,
ten to a seat. Time is the server's for a line, over 150 lines that every stream must receive. Memory is what opening
the streams adds to its resident size.

"Needs" is the ratio that the job itself calls for: 1 if the size should not matter, 10 if each item must be handled.
A ratio passes up to twice that.
"""

import http.client
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import ExitStack, closing
from pathlib import Path

from paravent.table import archive
from paravent.table.context import Upload
from paravent.table.tables import Tables

SLACK, LINES = 2, 150
GUARD = "d6 npc, dexterity 3D, strength 3D, blaster 4D, dodge 4D, weapon rifle roll blaster damage 5D"
ROLLS = ("fish8 4 vs 5", "4d6k3", "face8 3 reserve 1", "d6 4D+1 vs 15", "2d6+3")


def macro_list(size):
    return "".join(f"!macro add m{n} 1d6+{n}\n!macro add ([0-9]+)p{n}x \\1d10 True\n" for n in range(size // 2))


def stat_blocks(size):
    block = "Guard {}\nDexterity 3D, blaster 4D, dodge 4D, Perception 2D, Strength 3D\nEquipment: rifle (5D)\n\n"
    return "".join(map(block.format, range(size)))


def nothing(_session, _size):
    pass


def macros(room, size):
    room.play("macro import", upload=Upload("macros.txt", macro_list(size).encode()))


def characters(room, size):
    room.play("sheet import", upload=Upload("guards.txt", stat_blocks(size).encode()))


def entries(room, size):
    for number in range(size):
        room.play(ROLLS[number % len(ROLLS)])


def guard(room, _size):
    room.play(f"sheet new Guard {GUARD}")


def fighters(room, size):
    guard(room, size)
    room.play(f"fight start {size // 2} Guard against {size // 2} Guard")


def volley(room, size):
    fighters(room, size)
    for number in range(1, size // 2 + 1):
        room.play(f"as Guard-{number} attack Guard-{size // 2 + number} dice 4,4,4,4")


def line(text, file=None, *, undo=False):
    """A job that plays a line, in which {size} is the size and {half} is half of it."""

    def job(_tables, room, size):
        filled, upload = text.format(size=size, half=size // 2), file and Upload("file", file(size).encode())
        return lambda: json.dumps(room.play(filled, upload=upload).to_json()), lambda: undo and room.play("undo")

    job.__doc__ = "`" + text.format(size="N", half="N/2") + "`"
    return job


def export(tables, room, _size):
    """`tables export`"""
    return lambda: archive.export(tables, room, f"{tables.database.path}.jsonl", overwrite=True), lambda: None


def import_(tables, room, size):
    """`tables import`"""
    export(tables, room, size)[0]()
    path = f"{tables.database.path}.jsonl"
    return lambda: archive.import_(tables, path, "Copy"), lambda: tables.delete(tables.named("Copy"))


# What grows, its usual size, how a table of that size is set up, and its jobs with the ratio that each needs.
CASES = [
    ("dice", 1_000, nothing, [(line("{size}d6"), 10), (line("{size}d6k{half}"), 10), (line("face8 {size}"), 10)]),
    ("macros", 50, nothing, [(line("macro import", macro_list, undo=True), 10)]),
    ("macros", 50, macros, [(line("m7+3p9x"), 10), (line("macro add m7 2d6"), 10), (line("macro list"), 10)]),
    ("characters", 20, nothing, [(line("sheet import", stat_blocks, undo=True), 10)]),
    (
        "characters",
        20,
        characters,
        [(line('as "Guard 7" blaster'), 1), (line('sheet set "Guard 7" move 9'), 1), (line("sheet list"), 10)],
    ),
    (
        "log entries",
        500,
        entries,
        [
            (line("log"), 1),
            (line("log all"), 10),
            (line("log export markdown"), 10),
            (line("log export csv"), 10),
            (line("luck"), 10),
            (export, 10),
            (import_, 10),
            (line("fish8 4 vs 5"), 1),
        ],
    ),
    ("fighters", 10, guard, [(line("fight start {half} Guard against {half} Guard", undo=True), 10)]),
    # Each fighter is offered an attack on each foe.
    ("fighters", 10, fighters, [(line("as Guard-1 attack Guard-{size}", undo=True), 10), (line("fight show"), 100)]),
    ("fighters", 10, volley, [(line("fight next", undo=True), 10)]),
]


def seconds(run, after):
    start = time.process_time()
    run()
    taken = time.process_time() - start
    after()
    return taken


def peak(run, after):
    tracemalloc.start()
    run()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    after()
    return most


def measured(jobs):
    """The seconds and the bytes of each job."""
    rounds = max(3, int(0.3 / sum(seconds(*job) for job in jobs)))
    times = [[seconds(*job) for job in jobs] for _round in range(rounds)]
    return list(map(min, zip(*times, strict=True))), [peak(*job) for job in jobs]


def post(connection, path, body, token=""):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    connection.request("POST", f"/api/tables{path}", json.dumps(body), headers)
    answer = connection.getresponse()
    assert answer.status < 300, answer.read()
    return json.load(answer)


def used(pid):
    """A process's seconds of processor so far, and its resident bytes."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    resident = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
    return sum(map(int, ticks)) / 100, int(resident) * 1024


def streams(db, size):
    command = [sys.executable, "-m", "paravent", "serve", "--port", "0", "--db", db]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, ExitStack() as stack:
        stack.callback(server.terminate)
        address = "127.0.0.1", int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
        connection = stack.enter_context(closing(http.client.HTTPConnection(*address)))
        table = post(connection, "", {"name": "Crowd"})
        joined = {"invite": table["invite"], "name": "Player"}
        tokens = [post(connection, f"/{table['id']}/seats", joined)["token"] for _seat in range(size // 10)]

        def follow(token):
            stream = stack.enter_context(socket.create_connection(address, timeout=60))
            head = f"GET /api/tables/{table['id']}/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}"
            stream.sendall(f"{head}\r\n\r\n".encode())
            assert stream.recv(4096).startswith(b"HTTP/1.1 200")
            return stream

        def send(followers):
            number = post(connection, f"/{table['id']}/lines", {"line": ROLLS[0]}, table["token"])["id"]
            for stream in followers:
                received = b""
                while b"id: %d\n" % number not in received:
                    received += stream.recv(65_536) or sys.exit("A stream was closed.")

        send([follow(table["token"])])  # for what is imported on first use
        _seconds, empty = used(server.pid)
        followers = [follow(token) for token in tokens * 10]
        start, full = used(server.pid)
        for _line in range(LINES):
            send(followers)
        return (used(server.pid)[0] - start) / LINES, full - empty


def report(what, size, job, needs, times, peaks):
    time_ratio, memory_ratio = (large / small for small, large in (times, peaks))
    cells = (
        f"{size:,} → {10 * size:,} {what}",
        job,
        f"{times[0] * 1e3:,.1f} → {times[1] * 1e3:,.1f} ms",
        f"{time_ratio:.1f}",
        f"{peaks[0] / 1e6:.2f} → {peaks[1] / 1e6:.2f} MB",
        f"{memory_ratio:.1f}",
        str(needs),
        "met" if max(time_ratio, memory_ratio) <= SLACK * needs else "**missed**",
    )
    print("| " + " | ".join(cells) + " |", flush=True)


def main():
    print("| Size | Job | Processor | Ratio | Memory | Ratio | Needs | |\n|---|---|--:|--:|--:|--:|--:|---|")
    for what, usual, set_up, jobs in CASES:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            places = []
            for size in (usual, 10 * usual):
                tables = stack.enter_context(Tables(f"{folder}/{size}.db", seed=1))
                places.append((tables, tables.named("Growth"), size))
                set_up(*places[-1][1:])
            for job, needs in jobs:
                report(what, usual, job.__doc__, needs, *measured([job(*place) for place in places]))
    with tempfile.TemporaryDirectory() as folder:
        both = [streams(f"{folder}/{size}.db", size) for size in (50, 500)]
        report("streams", 50, f"`{ROLLS[0]}`", 10, *zip(*both, strict=True))


if __name__ == "__main__":
    main()
