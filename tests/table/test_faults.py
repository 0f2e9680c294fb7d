"""Real processes that are killed or that race, and databases that fail."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from queue import Queue

import pytest
from sqlalchemy import event, text

from paravent import ParaventError
from paravent.storage import database
from paravent.table.seats import HOST
from paravent.table.tables import Tables
from tests.table.helpers import ORLA, refused, reserve

POSTGRES = Path(__file__).parents[2] / ".ci" / "postgres"
SPEND = "as Orla action reserve 1\n"
MANY = 150 if sys.platform == "win32" else 2_000  # lines that a pipe holds


def started(db, lines, **more):
    more["encoding"] = "utf-8"
    command = [sys.executable, "-c", "from paravent.cli import main; main()", "play", "--json", "--table", "t"]
    process = subprocess.Popen([*command, "--db", db], stdin=subprocess.PIPE, stdout=subprocess.PIPE, **more)
    process.stdin.write(lines)
    process.stdin.flush()
    return process


def answers(process):
    with process:
        process.stdin.close()
        return [json.loads(row) for row in process.stdout if row.endswith("\n")]


def with_reserve(tables, points):
    room = tables.named("t")
    room.play("sheet import", upload=ORLA)
    room.play(f"sheet set Orla reserve {points}")
    return room


def test_a_kill_loses_no_answered_line_and_leaves_none_half_done(db, tables):
    room, moments = with_reserve(tables, 9_000), random.Random(5)
    for _kill in range(4):
        process = started(db, SPEND * MANY)
        answered = [json.loads(process.stdout.readline()) for _line in range(moments.randrange(1, 30))]
        time.sleep(moments.random() / 100)
        process.kill()
        answered += answers(process)
        kept = {entry["id"]: entry["text"] for entry in room.log(HOST, limit=10_000)}
        assert len(answered) < MANY
        assert all(kept[answer["id"]] == answer["text"] for answer in answered)
        assert reserve(room) == 9_000 - (len(kept) - 2)


def test_four_processes_never_overspend_one_reserve(db, tables):
    room = with_reserve(tables, 100)
    processes = [started(db, "log 1\n") for _player in range(4)]
    for process in processes:
        process.stdout.readline()
    for process in processes:  # all four are up, so they do meet
        process.stdin.write(SPEND * 40)
        process.stdin.flush()
    every = [answer for process in processes for answer in answers(process)]
    assert sorted(answer["counters"]["reserve"] for answer in every if "id" in answer) == list(range(100))
    assert [answer["error"]["code"] for answer in every if "error" in answer] == ["rule"] * 60
    assert reserve(room) == 0


def test_first_starts_at_once_all_work(empty_db):
    program = (
        "import sys, alembic.command, paravent, paravent.table.tables; print(flush=True); input();"
        "print(paravent.Table('t', db=sys.argv[1]).play('2d6').id)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen([sys.executable, "-c", program, empty_db], **pipes) for _start in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    assert sorted(answer for process in processes for answer in answers(process)) == [1, 2, 3]


def failure(db):
    with pytest.raises(ParaventError) as caught:
        Tables(db)
    return caught.value


def test_a_database_of_a_newer_version_is_left_alone(empty_db):
    with Tables(empty_db) as tables:
        with tables.database.transaction(write=True) as connection:
            connection.execute(text("UPDATE paravent_version SET version_num = '99'"))
        assert "newer paravent" in failure(empty_db).message
        with tables.database.transaction(write=False) as connection:
            assert connection.scalar(text("SELECT version_num FROM paravent_version")) == "99"


def test_a_read_only_database_can_be_read_and_refuses_to_roll(tables, room, engine):
    room.play("2d6")
    command = "PRAGMA query_only = ON" if engine == "sqlite" else "SET default_transaction_read_only = on"
    event.listen(tables.database.engine, "connect", lambda driver, _record: (driver.execute(command), driver.commit()))
    tables.database.engine.dispose()
    assert "read-only" in refused(room, "2d6").message
    assert len(room.play("log").entries) == 1


@pytest.mark.parametrize(
    "address",
    [
        "mysql://me:hunter2@/x",
        "postgresql://me:hunter2@:port/x",
        "postgresql://me:p@hunter2@localhost/x",
        "postgresql://localhost/x password=hunter2",
        "postgresql:/me:hunter2@localhost/x",
        "postgresql//localhost/x",
        "'postgresql://me:hunter2@localhost/x'",
        "DATABASE_URL=postgres://me:hunter2@localhost/x",
        "jdbc:postgresql://localhost/x?password=hunter2",
        "jdbc:postgresql:x",
        "host=localhost password=hunter2",
        "host=/run/postgresql",
        "dbname = x",
        "Server=localhost;User Id=me;Password=hunter2",
        "pgsql:host=localhost;dbname=x",
        "psql -h localhost x",
        "me:hunter2@localhost/x",
        "me@localhost/x",
        "localhost:5432/x",
        "file:x.db?mode=memory",
        ":memory:",
        "sqlite://",
    ],
)
def test_an_address_that_is_no_database(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    error = failure(address)
    assert (error.code, "hunter2" in error.message, list(tmp_path.iterdir())) == ("usage", False, [])


@pytest.mark.parametrize(
    "name", ["season=2.db", "copy 12:30.db", "me@home/x.db", "postgres.db", "ghost=1", "./host=x", "sqlite:///x.db"]
)
def test_an_odd_name_is_still_a_file(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Tables(name).close()
    assert (tmp_path / name.removeprefix("sqlite:///")).is_file()


def test_without_a_driver_only_postgresql_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    Tables(tmp_path / "tables.db").close()
    assert "libpq" in failure(f"postgresql:///x?host={tmp_path}").message


def test_an_absent_server_is_named_without_its_password(tmp_path):
    error = failure(f"postgres://me:hunter2@/x?host={tmp_path}&password=hunter2")
    assert (error.code, "cannot be reached" in error.message, "hunter2" in error.message) == ("storage", True, False)


class TestSqlite:
    @pytest.fixture
    def engine(self):
        return "sqlite"

    def test_a_full_database(self, tables, room):
        with tables.database.transaction(write=False) as connection:
            connection.execute(text("PRAGMA max_page_count = 1"))  # as far as it is, and no further
        assert "disk is full" in refused(room, "900d100").message
        tables.database.engine.dispose()
        assert room.play("900d100").id == 1

    def test_a_disk_that_takes_no_more(self, db):
        resource = pytest.importorskip("resource")

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

        every = answers(started(db, "2d6\n" * 40, preexec_fn=limit))
        kept = [answer["id"] for answer in every if "id" in answer]
        assert len(every) == 40 > len(kept) > 0
        assert all("may be full" in answer["error"]["message"] for answer in every if "error" in answer)
        with Tables(db) as tables:
            assert tables.named("t").play("2d6").id == len(kept) + 1

    @pytest.mark.parametrize("harm", [lambda _whole: b"notes " * 999, lambda whole: whole[:5_000]])
    def test_a_damaged_file_is_left_as_it_is(self, db, harm):
        Path(db).write_bytes(harmed := harm(Path(db).read_bytes()))
        assert "damaged" in failure(db).message
        assert Path(db).read_bytes() == harmed

    def test_a_read_only_file_is_read_and_nothing_is_left_beside_it(self, db, monkeypatch):
        with Tables(db) as tables:
            tables.named("t").play("2d6")
        monkeypatch.setattr(os, "access", lambda _path, _mode: False)  # permissions would not bind root
        with Tables(db) as tables:
            assert "read-only" in refused(tables.named("t"), "2d6").message
            assert len(tables.named("t").play("log").entries) == 1
            assert list(Path(db).parent.iterdir()) == [Path(db)]

    def test_a_damaged_row(self, tables, room):
        room.play("2d6")
        with tables.database.transaction(write=True) as connection:
            connection.execute(text("UPDATE paravent_entries SET result = substr(result, 9)"))
        assert "damaged" in refused(room, "log").message
        with pytest.raises(ParaventError, match="damaged"):
            room.log(HOST)

    def test_another_programs_database_is_left_as_it_is(self, tmp_path):
        with closing(sqlite3.connect(tmp_path / "music.db")) as other:
            other.execute("CREATE TABLE songs (title)")
        before = (tmp_path / "music.db").read_bytes()
        assert "another program" in failure(tmp_path / "music.db").message
        assert (tmp_path / "music.db").read_bytes() == before

    def test_a_path_that_cannot_be_a_database(self, db, tmp_path):
        assert {failure(path).code for path in (tmp_path, f"{db}/inside.db")} == {"storage"}

    def test_a_lock_that_is_never_released(self, db, monkeypatch):
        monkeypatch.setattr(database, "TIMEOUT", 0.05)
        with Tables(db) as tables, closing(sqlite3.connect(db)) as other:
            room = tables.named("t")
            other.execute("BEGIN IMMEDIATE")
            assert "too long" in refused(room, "2d6").message


@pytest.fixture
def own_server():
    if not os.environ.get("PARAVENT_TEST_POSTGRES") or not list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        pytest.skip("needs PARAVENT_TEST_POSTGRES, and PostgreSQL's programs to start a server of its own")
    url = subprocess.check_output([POSTGRES, "start"], text=True).strip()
    yield url
    subprocess.check_call([POSTGRES, "stop", url])


def test_postgresql_going_away_and_coming_back(own_server):
    with Tables(own_server) as tables, Tables(own_server) as idle:
        room, woken = with_reserve(tables, 5), Queue()
        same = idle.named("t")
        idle.listen(woken.put)
        subprocess.check_call([POSTGRES, "halt", own_server])
        with pytest.raises(ParaventError, match="cannot be reached") as caught:
            room.play(SPEND)
        assert own_server.rpartition("=")[2] not in caught.value.message
        subprocess.check_call([POSTGRES, "resume", own_server])
        assert room.play(SPEND).counters == {"reserve": 4}
        assert woken.get(timeout=10) == room.id
        assert same.play(SPEND).counters == {"reserve": 3}
