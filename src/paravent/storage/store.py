"""The interface between a table and its storage, and the in-memory store of a scratch table.

A table is a log of entries and a set of JSON documents, each under a kind and a key.
"""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from threading import RLock
from typing import NamedTuple, Protocol, TypeVar

from paravent.base import limits

T = TypeVar("T")

Documents = Mapping[str, Mapping[str, str]]  # kind, key, JSON text. Never changed in place, so it can be shared.
Changes = Mapping[tuple[str, str], str | None]  # None deletes

FIXED, LIVE, UNDONE = "fixed", "live", "undone"  # only a live entry can be undone

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Entry(NamedTuple):
    id: int
    seat: int
    state: str
    result: str  # JSON: the answer as its author saw it, which no later change of a rule rewrites
    backing: str  # JSON: what `undo` puts back, and what other seats see instead
    luck: str | None = None  # JSON: what `luck` needs of a random roll that everyone saw

    @property
    def weight(self) -> int:
        """In bytes, since JSON is kept in ASCII."""
        return len(self.result) + len(self.backing) + len(self.luck or "")


class Answer(NamedTuple):
    """What a seat was told for an idempotency key: an entry, a result, or neither if it must be computed again."""

    seat: int
    key: str
    fingerprint: str
    entry: int | None
    result: str | None


class Commit(NamedTuple):
    """The entries that a transaction wrote, and the table as it left it."""

    entries: list[Entry]
    documents: Documents
    last: int


class Head(NamedTuple):
    """A saved table's row. Any change to the table moves `last` or `revision`."""

    table: int
    last: int
    revision: int
    parent: int | None


class Append(NamedTuple):
    """A small line's one entry and its changes, for the table as it was at `head`. Several can share a commit."""

    public: str
    head: Head
    entry: Entry
    answer: Answer | None
    changes: Changes
    documents: Documents  # with the changes
    revision: int  # and so a new one, if there are any


# Work that may pause once, to offer its entry for a shared commit. Told False, it saves it itself.
Steps = Generator[Append, bool, T]


def alone(steps: Steps[T]) -> T:
    try:
        next(steps)
        while True:
            steps.send(False)
    except StopIteration as end:
        outcome: T = end.value
        return outcome


class Transaction(ABC):
    """Reads one table at one moment, and writes to it at most once."""

    last: int  # the newest entry's id; ids count from 1 with no gap
    documents: Documents
    shared: Mapping[str, str]  # the macros of the parent table

    @abstractmethod
    def entries(self, after: int, limit: int) -> list[Entry]: ...

    @abstractmethod
    def weights(self, after: int, limit: int) -> list[int]:
        """The `weight` of each of those entries, which stay out of memory."""

    def fitting(self, after: int, end: int, room: int = limits.PAGE, *, newest: bool = False) -> int:
        """How many of the entries past `after` and up to `end` fit in `room` bytes, from the oldest or the `newest`.

        One always does, however large.
        """
        count, step = 0, 8
        while count < end - after:
            step = min(step * 2, end - after - count)
            weights = self.weights(end - count - step, step)[::-1] if newest else self.weights(after + count, step)
            for place, weight in enumerate(weights):
                if (room := room - weight) < 0:
                    return max(1, count + place)
            count += step
        return count

    def walk(self, after: int, end: int, *, newest: bool = False) -> Iterator[Entry]:
        """The entries past `after` and up to `end`, with only a page of them in memory at a time."""
        while count := self.fitting(after, end, newest=newest):
            if newest:
                end -= count
                yield from reversed(self.entries(end, count))
            else:
                yield from self.entries(after, count)
                after += count

    @abstractmethod
    def last_live(self) -> Entry | None: ...

    @abstractmethod
    def luck(self) -> Mapping[str, int]:
        """How often each `luck` text occurs among the entries that are not undone."""

    @abstractmethod
    def answer(self, seat: int, key: str) -> Answer | None: ...

    @abstractmethod
    def save(
        self, changes: Changes, entries: Sequence[Entry] = (), undone: Sequence[int] = (), answer: Answer | None = None
    ) -> None:
        """The only write, made once and last."""


class Store(Protocol):
    def transaction(self, *, write: bool) -> AbstractContextManager[Transaction]:
        """Writers take turns. What one saved is durable when its block ends, and gone if the block raises."""

    def update(self, work: Callable[[Transaction], T]) -> Steps[T]:
        """As if `work` ran in a writer's transaction, but nobody waits for it. It may be run several times."""


def changed(documents: Documents, changes: Changes) -> Documents:
    kinds = {kind: dict(documents.get(kind, {})) for kind in {kind for kind, _key in changes}}
    for (kind, key), text in changes.items():
        if text is None:
            kinds[kind].pop(key, None)
        else:
            kinds[kind][key] = text
    return {**documents, **kinds} if kinds else documents


class Memory(Transaction):
    """A table that lasts as long as its process."""

    def __init__(self) -> None:
        self.last = 0
        self.documents = {}
        self.shared = {}
        self._log: list[Entry] = []
        self._live: list[int] = []
        self._answers: dict[tuple[int, str], Answer] = {}
        self._lock = RLock()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Transaction]:
        with self._lock:
            yield self

    def update(self, work: Callable[[Transaction], T]) -> Steps[T]:
        yield from ()
        with self._lock:
            return work(self)

    def entries(self, after: int, limit: int) -> list[Entry]:
        return self._log[after : after + limit]

    def weights(self, after: int, limit: int) -> list[int]:
        return [entry.weight for entry in self.entries(after, limit)]

    def last_live(self) -> Entry | None:
        while self._live and self._log[self._live[-1] - 1].state != LIVE:
            self._live.pop()
        return self._log[self._live[-1] - 1] if self._live else None

    def luck(self) -> Mapping[str, int]:
        return Counter(entry.luck for entry in self._log if entry.luck and entry.state != UNDONE)

    def answer(self, seat: int, key: str) -> Answer | None:
        return self._answers.get((seat, key))

    def save(
        self, changes: Changes, entries: Sequence[Entry] = (), undone: Sequence[int] = (), answer: Answer | None = None
    ) -> None:
        self.documents = changed(self.documents, changes)
        self._log += entries
        self._live += (entry.id for entry in entries if entry.state == LIVE)
        self.last = len(self._log)
        for number in undone:
            self._log[number - 1] = self._log[number - 1]._replace(state=UNDONE)
        if answer:
            self._answers[answer.seat, answer.key] = answer
