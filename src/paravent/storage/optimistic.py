"""One saved table's store. A line is played on a snapshot, with no lock, and saved only if the table has not moved.

So however slow a line is, nobody waits for it. One that keeps being overtaken takes its table's turn, and then, if
another process is the cause, the database's lock: every line ends.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from threading import RLock
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from paravent.storage import appends
from paravent.storage.database import Database
from paravent.storage.faults import StorageError
from paravent.storage.store import Answer, Append, Changes, Commit, Documents, Entry, Head, Steps, Transaction, changed
from paravent.storage.transactions import Cache, SqlTransaction, revision, sweeps

T = TypeVar("T")

FREE_TRIES, TRIES = 3, 5  # without the table's turn, and in all
FEW, SMALL = 20, 50_000  # documents and bytes of a line for which other tables' lines may wait

_turns: WeakValueDictionary[str, RLock] = WeakValueDictionary()  # only against starving: the commit checks for itself


class _Write(NamedTuple):
    changes: Changes
    entries: Sequence[Entry]
    undone: Sequence[int]
    answer: Answer | None


class _Snapshot(Transaction):
    """A table at one moment, which only notes what is to be saved.

    A `guessed` one is the table as this process last knew it, and takes every idempotency key for new.
    """

    def __init__(
        self, store: "SqlStore", head: Head, documents: Documents, shared: Mapping[str, str], *, guessed: bool
    ) -> None:
        self.head, self.last, self.documents, self.shared = head, head.last, documents, shared
        self.write: _Write | None = None
        self._store = store
        self._guessed = self._doubtful = guessed
        self._unseen: list[tuple[int, str]] = []

    def _read(self, query: Callable[[SqlTransaction], T]) -> T:
        with self._store.transaction(write=False) as transaction:
            self._doubtful |= transaction.head != self.head
            return query(transaction)

    def entries(self, after: int, limit: int) -> list[Entry]:
        return self._read(lambda now: now.entries(after, limit))

    def weights(self, after: int, limit: int) -> list[int]:
        return self._read(lambda now: now.weights(after, limit))

    def last_live(self) -> Entry | None:
        found = self._read(SqlTransaction.last_live)
        self._doubtful |= found is not None and found.id > self.last
        return found

    def luck(self) -> Mapping[str, int]:
        return self._read(SqlTransaction.luck)

    def answer(self, seat: int, key: str) -> Answer | None:
        found = None if self._guessed else self._read(lambda now: now.answer(seat, key))
        if found is None:
            self._unseen.append((seat, key))
        else:  # on PostgreSQL each statement sees its own moment, which may be later than the head's
            self._doubtful |= (found.entry or 0) > self.last
        return found

    def save(
        self, changes: Changes, entries: Sequence[Entry] = (), undone: Sequence[int] = (), answer: Answer | None = None
    ) -> None:
        self.write = _Write(changes, entries, undone, answer)

    def matches(self, now: SqlTransaction) -> bool:
        return now.head == self.head and not any(now.answer(*key) for key in self._unseen)

    def was_true(self) -> bool:
        """Whether an answer that saves nothing may be given from it."""
        return not self._doubtful or self._read(self.matches)


class Outlet(NamedTuple):
    """What the tables of one database share."""

    database: Database
    cache: Cache
    sender: str  # signs its notifications, so that it can ignore them
    announce: Callable[[str, Commit, int], None]

    def append(self, asked: list[Append]) -> list[Append] | None:
        saved = appends.save(self.database, asked, self.sender)
        for public, head, entry, _answer, changes, documents, drawn in saved or ():
            if changes:
                self.cache.keep(head.table, drawn, documents)
            self.ended(public, Head(head.table, entry.id, drawn, head.parent), Commit([entry], documents, entry.id))
        return saved

    def save_together(self, asked: list[Append]) -> list[bool]:
        """Which were saved: at most one for each table, and none for a table whose turn is taken."""
        with ExitStack() as held:
            chosen: dict[str, Append] = {}
            for one in asked:
                turn = _turns.setdefault(one.public, RLock())
                if one.public not in chosen and turn.acquire(blocking=False):
                    held.callback(turn.release)
                    chosen[one.public] = one
            saved = {id(one) for one in (chosen and self.append(list(chosen.values()))) or ()}
        return [id(one) in saved for one in asked]

    def ended(self, public: str, head: Head, commit: Commit | None) -> None:
        self.cache.note(public, head)
        if commit:
            self.announce(public, commit, head.revision)


class SqlStore(NamedTuple):
    outlet: Outlet
    public: str

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[SqlTransaction]:
        transaction = None
        for last_try in (False, True):
            try:
                with self.outlet.database.transaction(write=write) as connection:
                    transaction = self._open(connection, write=write)
                    yield transaction
                break
            except StorageError as error:
                if last_try or transaction or not error.stale:
                    raise
        if transaction:
            self.outlet.ended(self.public, transaction.head, transaction.saved)

    def update(self, work: Callable[[Transaction], T]) -> Steps[T]:
        turn = _turns.setdefault(self.public, RLock())
        with ExitStack() as held:
            for tried in range(TRIES):
                if tried == FREE_TRIES:
                    held.enter_context(turn)
                snapshot = (None if tried else self._guess()) or self._fresh()
                try:
                    outcome = work(snapshot)
                except Exception:
                    if snapshot.was_true():
                        raise
                    continue
                if snapshot.write is None:
                    if snapshot.was_true():
                        return outcome
                    continue
                append = self._as_append(snapshot, snapshot.write)
                if append and not tried and (yield append):
                    return outcome
                with turn:
                    if self._commit(snapshot, snapshot.write, append):
                        return outcome
            with self.transaction(write=True) as transaction:
                return work(transaction)

    def _open(self, connection: Connection, *, write: bool) -> SqlTransaction:
        transaction = SqlTransaction(connection, self.outlet.cache, self.public, write=write)
        transaction.sender = self.outlet.sender
        return transaction

    def _guess(self) -> _Snapshot | None:
        head = self.outlet.cache.head(self.public)
        documents = self.outlet.cache.find(head.table, head.revision) if head and not head.parent else None
        return _Snapshot(self, head, documents, {}, guessed=True) if head and documents else None

    def _fresh(self) -> _Snapshot:
        with self.transaction(write=False) as now:
            return _Snapshot(self, now.head, now.documents, now.shared, guessed=False)

    def _as_append(self, snapshot: _Snapshot, write: _Write) -> Append | None:
        changes, entries, undone, answer = write
        if len(entries) != 1 or undone or sweeps(answer):
            return None
        if len(changes) > FEW or entries[0].weight + sum(len(text or "") for text in changes.values()) > SMALL:
            return None
        drawn = revision() if changes else snapshot.head.revision
        return Append(
            self.public, snapshot.head, entries[0], answer, changes, changed(snapshot.documents, changes), drawn
        )

    def _commit(self, snapshot: _Snapshot, write: _Write, append: Append | None) -> bool:
        """False if the snapshot is no longer the table, and then nothing is saved."""
        if append and (appended := self.outlet.append([append])) is not None:
            return bool(appended)

        def save(now: SqlTransaction) -> SqlTransaction | None:
            if not snapshot.matches(now):
                return None
            now.save(*write)
            return now

        if self.outlet.database.path is None:
            with self.transaction(write=True) as now:
                return save(now) is not None
        saved = self.outlet.database.grouped(lambda connection: save(self._open(connection, write=True)))
        if saved:
            self.outlet.ended(self.public, saved.head, saved.saved)
        return saved is not None
