"""Tells listeners that a table has changed, whichever thread or process wrote."""

import logging
from collections.abc import Callable
from secrets import token_hex
from threading import Event, Lock, Thread
from time import thread_time
from typing import Any

from sqlalchemy import Connection, select

from paravent.storage.database import Database
from paravent.storage.schema import tables
from paravent.storage.store import Commit
from paravent.storage.transactions import CHANNEL

Listener = Callable[[str, Commit | None], None]

POLL = 0.05  # seconds between looks at a SQLite file
_SHARE = 0.02  # of a processor, at most: a sweep reads every table, and our own commits call for one too
_HEADS = select(tables.c.public, tables.c.last, tables.c.revision)

_log = logging.getLogger(__name__)


class Watcher:
    """This process's commits are told at once. One thread, started by the first listener, learns of the others."""

    def __init__(self, database: Database) -> None:
        self.sender = token_hex(8)
        self._database = database
        self._listeners: tuple[Listener, ...] = ()
        self._heads: dict[str, tuple[int, int]] = {}
        self._thread: Thread | None = None
        self._closed = Event()
        self._lock = Lock()

    def listen(self, listener: Listener) -> Callable[[], None]:
        with self._lock:
            if self._thread is None:
                with self._database.transaction(write=False) as connection:
                    self._sweep(connection)
                self._thread = Thread(target=self._run, name="paravent-watcher", daemon=True)
                self._thread.start()
            self._listeners += (listener,)

        def stop() -> None:
            with self._lock:
                self._listeners = tuple(other for other in self._listeners if other is not listener)

        return stop

    def announce(self, public: str, commit: Commit, revision: int) -> None:
        """Pass on this process's own commit, which the next sweep then need not repeat."""
        if self._thread:
            self._heads[public] = commit.last, revision
            self.wake(public, commit)

    def wake(self, public: str, commit: Commit | None = None) -> None:
        for listener in self._listeners:
            try:
                listener(public, commit)
            except Exception:  # the line is saved, and its author must hear so
                _log.exception("A listener failed")

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join(2)

    def _sweep(self, connection: Connection) -> None:
        """Tell of every table that is not as it was last seen."""
        before = self._heads.copy()
        found = {public: (last, revision) for public, last, revision in connection.execute(_HEADS).all()}
        for public in found.keys() | before.keys():
            head = found.get(public)
            if head != before.get(public) and head != self._heads.get(public):  # it may have been told meanwhile
                if head is None:
                    del self._heads[public]
                else:
                    self._heads[public] = head
                self.wake(public)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                with self._database.engine.connect() as connection:
                    try:
                        (self._poll if self._database.path else self._follow)(connection)
                    finally:
                        connection.invalidate()  # it listens, so it must not go back to the pool
            except Exception as problem:  # the database is away; the sweep on its return makes up for it
                _log.debug("The database cannot be watched: %s", type(problem).__name__)
                self._closed.wait(0.5)

    def _poll(self, connection: Connection) -> None:
        seen, pause = None, POLL
        while not self._closed.wait(pause):
            # This counter moves when another connection commits, and reading it touches no table.
            version = connection.exec_driver_sql("PRAGMA data_version").scalar()
            start = thread_time()
            if version != seen:
                seen = version
                self._sweep(connection)
            pause = max(POLL, (thread_time() - start) / _SHARE)

    def _follow(self, connection: Connection) -> None:
        connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(f"LISTEN {CHANNEL}")
        self._sweep(connection)
        driver: Any = connection.connection.driver_connection
        while not self._closed.is_set():
            for notice in driver.notifies(timeout=0.2):
                public, _space, sender = notice.payload.partition(" ")
                if sender != self.sender:
                    self.wake(public)
