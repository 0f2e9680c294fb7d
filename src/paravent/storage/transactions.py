"""Reads and writes one saved table in SQL, with a cache of its documents."""

import os
import time
from collections.abc import Mapping, Sequence
from functools import cache
from threading import Lock
from typing import Any

from sqlalchemy import (
    BindParameter,
    ClauseElement,
    Connection,
    Text,
    bindparam,
    delete,
    exc,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.storage.schema import IS_LIVE, answers, documents, entries, tables
from paravent.storage.store import UNDONE, Answer, Changes, Commit, Documents, Entry, Head, Transaction, changed

_ = Messages(__file__)

CHANNEL = "paravent"  # of PostgreSQL's NOTIFY
REMEMBERED = 7  # days for which an idempotency key is known, at least
IDLE = 20_000_000  # bytes of a table's answers to lines that changed nothing

_TABLE: BindParameter[int | str] = bindparam("table")
_HEAD = select(tables.c.id, tables.c.last, tables.c.revision, tables.c.parent).where(tables.c.public == _TABLE)
_HEAD_LOCKED = _HEAD.with_for_update(key_share=True)
_REVISION = select(tables.c.revision).where(tables.c.id == _TABLE)
_ADVANCE = update(tables).where(tables.c.id == _TABLE).values(last=bindparam("to"), revision=bindparam("drawn"))
_ADVANCE_AND_NOTIFY = _ADVANCE.returning(func.pg_notify(CHANNEL, tables.c.public + bindparam("sender", type_=Text)))

_DOCUMENTS = select(documents.c.kind, documents.c.key, documents.c.value).where(documents.c.table_id == _TABLE)
_DROP_DOCUMENT = delete(documents).where(
    documents.c.table_id == _TABLE, documents.c.kind == bindparam("kind"), documents.c.key == bindparam("key")
)
_ADD_DOCUMENT = insert(documents)

_ENTRY = select(*(entries.c[name] for name in Entry._fields)).where(entries.c.table_id == _TABLE)
_ENTRIES = _ENTRY.where(entries.c.id > bindparam("after"), entries.c.id <= bindparam("end")).order_by(entries.c.id)
_WEIGHTS = {  # PostgreSQL knows a text's bytes without reading it
    dialect: _ENTRIES.with_only_columns(
        size(entries.c.result) + size(entries.c.backing) + func.coalesce(size(entries.c.luck), 0)
    )
    for dialect, size in (("sqlite", func.length), ("postgresql", func.octet_length))
}
_LIVE = entries.alias()
_LAST_LIVE = _ENTRY.where(
    entries.c.id == select(func.max(_LIVE.c.id)).where(_LIVE.c.table_id == _TABLE, IS_LIVE).scalar_subquery()
)
_ADD_ENTRY = insert(entries)
_ROW = {"table_id": _TABLE, **{name: bindparam(f"its_{name}") for name in Entry._fields}}
_ADD_ENTRY_AND_ADVANCE = _ADVANCE_AND_NOTIFY.add_cte(insert(entries).values(_ROW).cte())
_UNDO = update(entries).where(entries.c.table_id == _TABLE, entries.c.id == bindparam("entry")).values(state=UNDONE)
_LUCK = (
    select(entries.c.luck, func.count())
    .where(entries.c.table_id == _TABLE, entries.c.luck.is_not(None), entries.c.state != UNDONE)
    .group_by(entries.c.luck)
)

_ANSWER = select(*(answers.c[name] for name in Answer._fields)).where(
    answers.c.table_id == _TABLE, answers.c.seat == bindparam("seat"), answers.c.key == bindparam("key")
)
_ADD_ANSWER = insert(answers)
_FORGET = delete(answers).where(answers.c.table_id == _TABLE, answers.c.day < bindparam("day"))
# Lines that changed nothing escape the table's quota. Forgetting their keys is harmless: they are answered again.
_IDLE = answers.c.table_id == _TABLE, answers.c.entry.is_(None)
_IDLE_WEIGHT = select(func.sum(func.coalesce(func.length(answers.c.result), 0) + 200)).where(*_IDLE)
_FORGET_IDLE = delete(answers).where(*_IDLE)

# Values go by place: for each name that it looks up, SQLite's driver hands the interpreter to another thread.
_DIALECTS = {
    "sqlite": sqlite.dialect(paramstyle="qmark"),
    "postgresql": postgresql.psycopg.dialect(paramstyle="format"),  # type: ignore[no-untyped-call]
}


@cache
def _compiled(statement: ClauseElement, dialect: str) -> tuple[str, Sequence[str], Mapping[str, object]]:
    """Its text, the names of its values in their order, and those that never change."""
    compiled: Any = statement.compile(dialect=_DIALECTS[dialect])
    constants = {name: value for name, value in compiled.params.items() if value is not None}
    return str(compiled), compiled.positiontup, constants


def _run(connection: Connection, statement: ClauseElement, **values: object) -> Any:
    """Straight to the driver: SQLAlchemy's work around each statement would be a third of a line's cost."""
    text, names, constants = _compiled(statement, connection.dialect.name)
    driver = connection.connection
    values.update(constants)
    try:
        return driver.execute(text, [values[name] for name in names])
    except connection.dialect.loaded_dbapi.Error as problem:
        gone = getattr(driver, "closed", False)
        if gone:  # and the pool's other connections with it
            connection.invalidate()
            connection.engine.dispose()
        raise exc.DBAPIError(text, None, problem, connection_invalidated=gone) from problem


def revision() -> int:
    return int.from_bytes(os.urandom(7))


def today() -> int:
    return int(time.time() // 86_400)


def sweeps(answer: Answer | None) -> bool:
    """Whether old keys are forgotten as this one is saved. It is a hash, so one time in 256."""
    return answer is not None and answer.key.endswith("00")


class Cache:
    """The documents of the tables in play, by revision, so that most lines read none of them.

    A revision is random and names one state of one table for ever, so nothing here can go stale.
    """

    SIZE = 20_000_000  # bytes, over all tables: documents are in ASCII
    HEADS = 10_000

    def __init__(self) -> None:
        self._kept: dict[int, tuple[int, Documents, int]] = {}
        self._heads: dict[str, Head] = {}
        self._size = 0
        self._lock = Lock()

    def head(self, public: str) -> Head | None:
        """As it was last seen, which may be out of date."""
        return self._heads.get(public)

    def note(self, public: str, head: Head) -> None:
        if len(self._heads) > self.HEADS:
            self._heads.clear()
        self._heads[public] = head

    def find(self, table: int, revision: int) -> Documents | None:
        kept = self._kept.get(table)
        return kept[1] if kept and kept[0] == revision else None

    def load(self, connection: Connection, table: int, revision: int) -> Documents:
        if (kept := self.find(table, revision)) is not None:
            return kept
        found: dict[str, dict[str, str]] = {}
        for kind, key, value in connection.execute(_DOCUMENTS, {"table": table}):
            found.setdefault(kind, {})[key] = value
        self.keep(table, revision, found)
        return found

    def keep(self, table: int, revision: int, found: Documents) -> None:
        size = 1_000 + sum(len(text) + 200 for kind in found.values() for text in kind.values())
        with self._lock:
            self._size += size - self._kept.pop(table, (0, {}, 0))[2]
            self._kept[table] = revision, found, size
            while self._size > self.SIZE and len(self._kept) > 1:
                self._size -= self._kept.pop(next(iter(self._kept)))[2]


class SqlTransaction(Transaction):
    saved: Commit | None = None
    sender = ""

    def __init__(self, connection: Connection, cache: Cache, public: str, *, write: bool) -> None:
        head = _run(connection, _HEAD_LOCKED if write else _HEAD, table=public).fetchall()
        if not head:
            raise no_table()
        self._connection = connection
        self._cache = cache
        self.table, self.last, self.revision, parent = head[0]
        self._parent = parent
        self.documents = cache.load(connection, self.table, self.revision)
        self.shared = {}
        for (theirs,) in _run(connection, _REVISION, table=parent).fetchall() if parent else ():
            self.shared = cache.load(connection, parent, theirs).get("macro", {})

    @property
    def head(self) -> Head:
        return Head(self.table, self.last, self.revision, self._parent)

    def _rows(self, query: ClauseElement, **values: object) -> list[Any]:
        rows: list[Any] = _run(self._connection, query, table=self.table, **values).fetchall()
        return rows

    def entries(self, after: int, limit: int) -> list[Entry]:
        return [Entry(*row) for row in self._rows(_ENTRIES, after=after, end=after + limit)]

    def weights(self, after: int, limit: int) -> list[int]:
        return [size for (size,) in self._rows(_WEIGHTS[self._connection.dialect.name], after=after, end=after + limit)]

    def last_live(self) -> Entry | None:
        return next((Entry(*row) for row in self._rows(_LAST_LIVE)), None)

    def luck(self) -> Mapping[str, int]:
        return dict(self._rows(_LUCK))

    def answer(self, seat: int, key: str) -> Answer | None:
        return next((Answer(*row) for row in self._rows(_ANSWER, seat=seat, key=key)), None)

    def save(
        self, changes: Changes, entries: Sequence[Entry] = (), undone: Sequence[int] = (), answer: Answer | None = None
    ) -> None:
        connection, table = self._connection, self.table
        if answer:
            day = today()
            # Now and then, and by chance, since a seat picks its keys.
            if answer.entry is None and revision() % 32 == 0 and (self._rows(_IDLE_WEIGHT)[0][0] or 0) > IDLE:
                _run(connection, _FORGET_IDLE, table=table)
            _run(connection, _ADD_ANSWER, table_id=table, day=day, **answer._asdict())
            if sweeps(answer):
                _run(connection, _FORGET, table=table, day=day - REMEMBERED)
        for (kind, key), text in changes.items():
            if key in self.documents.get(kind, ()):
                _run(connection, _DROP_DOCUMENT, table=table, kind=kind, key=key)
            if text is not None:
                _run(connection, _ADD_DOCUMENT, table_id=table, kind=kind, key=key, value=text)
        if changes:
            self.revision, self.documents = revision(), changed(self.documents, changes)
            self._cache.keep(table, self.revision, self.documents)
        for number in undone:
            _run(connection, _UNDO, table=table, entry=number)
        if changes or entries:
            self.last = entries[-1].id if entries else self.last
            self._advance(list(entries))
            self.saved = Commit(list(entries), self.documents, self.last)

    def _advance(self, entries: list[Entry]) -> None:
        values: dict[str, object] = {"to": self.last, "drawn": self.revision, "sender": f" {self.sender}"}
        advance = _ADVANCE if self._connection.dialect.name == "sqlite" else _ADVANCE_AND_NOTIFY
        if entries and advance is _ADVANCE_AND_NOTIFY:  # one statement saves a round trip to the server
            advance = _ADD_ENTRY_AND_ADVANCE
            values |= {f"its_{name}": value for name, value in entries.pop()._asdict().items()}
        for entry in entries:
            _run(self._connection, _ADD_ENTRY, table_id=self.table, **entry._asdict())
        _run(self._connection, advance, table=self.table, **values)


def no_table() -> ParaventError:
    return ParaventError(Code.NOT_FOUND, _("This table does not exist, or no longer does."))
