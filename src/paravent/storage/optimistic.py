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

from paravent.storage.database import Database
from paravent.storage.faults import StorageError
from paravent.storage.store import Answer, Changes, Commit, Documents, Entry, Transaction
from paravent.storage.transactions import Cache, Head, SqlTransaction, append, sweeps

T = TypeVar("T")

FREE_TRIES, TRIES = 3, 5  # without the table's turn, and in all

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


class SqlStore(NamedTuple):
    database: Database
    cache: Cache
    public: str
    sender: str  # signs its notifications, so that it can ignore them
    announce: Callable[[str, Commit, int], None]

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[SqlTransaction]:
        transaction = None
        for last_try in (False, True):
            try:
                with self.database.transaction(write=write) as connection:
                    transaction = self._open(connection, write=write)
                    yield transaction
                break
            except StorageError as error:
                if last_try or transaction or not error.stale:
                    raise
        if transaction:
            self._ended(transaction.head, transaction.saved)

    def update(self, work: Callable[[Transaction], T]) -> T:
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
                with turn:
                    if self._commit(snapshot, snapshot.write):
                        return outcome
            with self.transaction(write=True) as transaction:
                return work(transaction)

    def _open(self, connection: Connection, *, write: bool) -> SqlTransaction:
        transaction = SqlTransaction(connection, self.cache, self.public, write=write)
        transaction.sender = self.sender
        return transaction

    def _guess(self) -> _Snapshot | None:
        head = self.cache.head(self.public)
        documents = self.cache.find(head.table, head.revision) if head and not head.parent else None
        return _Snapshot(self, head, documents, {}, guessed=True) if head and documents else None

    def _fresh(self) -> _Snapshot:
        with self.transaction(write=False) as now:
            return _Snapshot(self, now.head, now.documents, now.shared, guessed=False)

    def _commit(self, snapshot: _Snapshot, write: _Write) -> bool:
        """False if the snapshot is no longer the table, and then nothing is saved."""
        changes, entries, undone, answer = write
        if self.database.path is None and len(entries) == 1 and not (changes or undone or sweeps(answer)):
            with self.database.statement() as connection:
                if connection and not append(connection, snapshot.head, entries[0], answer, self.sender):
                    return False
            if connection:
                head = snapshot.head._replace(last=entries[0].id)
                self._ended(head, Commit(list(entries), snapshot.documents, head.last))
                return True

        def save(now: SqlTransaction) -> SqlTransaction | None:
            if not snapshot.matches(now):
                return None
            now.save(*write)
            return now

        if self.database.path is None:
            with self.transaction(write=True) as now:
                return save(now) is not None
        saved = self.database.grouped(lambda connection: save(self._open(connection, write=True)))
        if saved:
            self._ended(saved.head, saved.saved)
        return saved is not None

    def _ended(self, head: Head, commit: Commit | None) -> None:
        self.cache.note(self.public, head)
        if commit:
            self.announce(self.public, commit, head.revision)
