import queue
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from paravent import ParaventError
from paravent.storage import optimistic, schema, transactions
from paravent.table.seats import HOST
from paravent.table.tables import Tables
from tests.table.helpers import ORLA, WAITING, refused, reserve


def test_the_migrations_build_the_schema_that_the_code_uses(empty_db):
    with Tables(empty_db) as tables, tables.database.transaction(write=False) as connection:
        context = MigrationContext.configure(connection, opts={"version_table": schema.VERSION_TABLE})
        assert context.get_current_revision() == schema.VERSION
        assert compare_metadata(context, schema.metadata) == []


def test_commits_wait_for_the_disk(tables, engine):
    asked, wanted = ("PRAGMA synchronous", 2) if engine == "sqlite" else ("SHOW synchronous_commit", "on")
    with tables.database.transaction(write=False) as connection:
        assert connection.scalar(text(asked)) == wanted


def test_each_process_sees_what_another_did(db, room):
    room.play("sheet import", upload=ORLA)
    with Tables(db) as elsewhere:
        same = elsewhere.open(room.id)
        for spender, left in ((same, 3), (room, 2), (same, 1)):
            assert spender.play("as Orla action reserve 1").counters == {"reserve": left}
        room.play(WAITING)
        assert same.play("choose stop").total == 4


def test_a_failure_after_the_writes_leaves_nothing_behind(room, monkeypatch):
    room.play("sheet import", upload=ORLA)
    save = transactions.SqlTransaction.save

    def save_then_fail(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(transactions.SqlTransaction, "save", save_then_fail)
        patch.setattr(optimistic, "FEW", 0)  # a small line would be saved by `appends`
        room.play("as Orla action reserve 3")
    assert (reserve(room), room.play("2d6").id) == (4, 2)


def test_threads_take_turns_and_a_key_is_rolled_once(room):
    with ThreadPoolExecutor(8) as threads:
        ids = list(threads.map(lambda n: room.play("2d6", key=str(n // 2)).id, range(80)))
    assert ids[::2] == ids[1::2]
    assert sorted(ids[::2]) == [entry["id"] for entry in room.log(HOST)] == list(range(1, 41))


def test_a_key_that_another_process_answers_between_two_reads_is_replayed(db, room, monkeypatch):
    answer = transactions.SqlTransaction.answer

    def overtaken(*arguments):
        monkeypatch.undo()
        with Tables(db) as elsewhere:
            elsewhere.open(room.id).play("2d6", key="twice")
        return answer(*arguments)

    room.store.outlet.cache._heads.clear()  # so that the key is looked up before the line is played
    monkeypatch.setattr(transactions.SqlTransaction, "answer", overtaken)
    result = room.play("2d6", key="twice")
    assert (result.id, result.replayed, len(room.log(HOST))) == (1, True, 1)


def test_one_key_makes_one_table(tables):
    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(lambda _n: tables.ensure("channel:1", "Tavern").id, range(6)))) == 1
    assert tables.count() == 1


def test_a_name_or_an_id_finds_a_table_made_anywhere(tables):
    made = tables.create("Rêves", "FISH8", "fr")
    assert made.about()[1:4] == ("Rêves", "fish8", "fr")
    assert tables.named("reves").id == tables.named(made.id).id == made.id
    tables.create("Rêves")
    for attempt, said in (
        (lambda: tables.named("Rêves"), made.id),
        (lambda: tables.named("Rêve", create=False), "Did you mean"),
        (lambda: tables.create("x", "fish9"), "fish8"),
        (lambda: tables.create("x", language="de"), "en, fr"),
        (lambda: tables.open("'\0"), "does not exist"),
    ):
        with pytest.raises(ParaventError, match=said):
            attempt()


def test_a_deleted_table_leaves_nothing_and_is_not_mistaken_for_the_next(tables, room):
    room.play("sheet import", upload=ORLA, key="k")
    tables.delete(room)
    following = tables.create("Next")
    with pytest.raises(ParaventError, match="no longer"):
        room.play("2d6")
    assert refused(following, "sheet show Orla").code == "not-found"
    with tables.database.transaction(write=False) as connection:
        left = [len(connection.execute(table.select()).all()) for table in (schema.entries, schema.answers)]
    assert left == [0, 0]


def test_listeners_are_woken_from_here_and_from_elsewhere(db, tables, room):
    woken = queue.Queue()
    tables.listen(lambda _id: 1 / 0)
    stop = tables.listen(lambda id: woken.put((id, room.about().last)))
    with Tables(db) as elsewhere:
        for number, writer in enumerate((elsewhere.open(room.id), room, elsewhere.open(room.id)), 1):
            writer.play("2d6")
            while woken.get(timeout=10) != (room.id, number):
                pass
    stop()
    room.play("2d6")
    assert (room.id, 4) not in woken.queue


def test_a_follower_gets_what_was_written_here_and_word_of_the_rest(db, tables, room):
    told = queue.Queue()
    tables.follow(lambda _id, page: told.put(page))
    room.play("2d6")
    assert room.page() in told.queue
    with Tables(db) as elsewhere:
        elsewhere.delete(elsewhere.open(room.id))
    while told.get(timeout=10) is not None:
        pass


def test_old_idempotency_keys_are_forgotten(tables, room, monkeypatch):
    room.play("log", key="old")
    later = time.time() + (transactions.REMEMBERED + 2) * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    with room.store.transaction(write=True) as session:
        session.save({}, answer=transactions.Answer(0, "ab00", "", None, None))
    assert room.play("2d6", key="old").id == 1


def test_the_cache_of_documents_is_bounded(tables, monkeypatch):
    monkeypatch.setattr(transactions.Cache, "SIZE", 4_000)
    rooms = [tables.create(f"Table {n}") for n in range(8)]
    for room in rooms:
        room.play("set wild")
    assert len(tables.cache._kept) <= 3
    assert all(room.play("set").settings == {"wild": "yes"} for room in rooms)


def test_the_default_database_is_private_and_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, appauthor: tmp_path / name)
    Tables().close()
    assert (tmp_path / "paravent" / "tables.db").stat().st_mode & 0o077 == 0 or sys.platform == "win32"
    monkeypatch.setenv("PARAVENT_DB", f"sqlite:///{tmp_path}/a 100% ?odd#name.db")
    Tables().close()
    assert (tmp_path / "a 100% ?odd#name.db").stat().st_size
