"""Opens and migrates a database, and runs transactions that fail with a clear error."""

import os
import sqlite3
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path
from threading import Lock, RLock
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event, exc, inspect

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.storage import faults
from paravent.storage.addresses import locate
from paravent.storage.schema import VERSION, VERSION_TABLE

_ = Messages(__file__)

T = TypeVar("T")

TIMEOUT = 60  # seconds that a writer waits for its turn
_POOL = {"pool_size": 8, "max_overflow": 12, "pool_timeout": TIMEOUT, "pool_use_lifo": True}
_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x7061726176656E74  # PostgreSQL's advisory lock: "paravent"
_ALEMBIC = Lock()  # it keeps its context in a module


class Database:
    def __init__(self, db: str | os.PathLike[str] | None = None) -> None:
        place = locate(db)
        self._group: deque[tuple[Callable[[Connection], Any], Future[Any]]] = deque()
        self.path = place if isinstance(place, Path) else None
        if isinstance(place, Path):
            self.where = str(place)
            self.engine = self._sqlite(place)
        else:
            self.where = place.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
            self.engine = _postgres(place)
        self._write_lock = RLock()  # threads queue here in order, which SQLite's sleeping and retrying would not do
        try:
            self._prepare()
        except BaseException as problem:
            self.close()
            if isinstance(problem, faults.StorageError):
                raise problem.in_full() from None
            raise

    def close(self) -> None:
        self.engine.dispose()

    def _sqlite(self, path: Path) -> Engine:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it will hold secret rolls
        except OSError as problem:
            message = _("The database “{path}” cannot be made: {why}.", path=path, why=problem.strerror)
            raise ParaventError(Code.STORAGE, message) from None
        if not path.is_file():
            raise ParaventError(Code.STORAGE, _("“{path}” is not a database file.", path=path))

        def connect() -> sqlite3.Connection:
            # Beside a read-only file SQLite would leave read-only ones of its own, which outlast the remedy.
            writable = os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
            frozen = not writable and not os.path.lexists(f"{path.resolve()}-wal")
            address = f"{path.as_uri()}?mode=ro&immutable=1" if frozen else path
            connection = sqlite3.connect(
                address, timeout=TIMEOUT, isolation_level=None, check_same_thread=False, uri=frozen
            )
            try:
                for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
                    connection.execute(f"PRAGMA {pragma}")
            except BaseException:
                connection.close()
                raise
            return connection

        return create_engine("sqlite://", creator=connect, poolclass=QueuePool, **_POOL)

    @contextmanager
    def transaction(self, *, write: bool, steady: bool = False) -> Iterator[Connection]:
        """A writer's block is committed when it ends. With SQLite it is the only writer from its start.

        A `steady` reader sees one moment of the database however long it reads, as any reader of SQLite does.
        """
        alone = write and self.path is not None
        if alone and not self._write_lock.acquire(timeout=TIMEOUT):
            raise faults.busy(self.where)
        committing = False
        try:
            with self.engine.connect() as connection:
                if steady and self.path is None:
                    connection.execution_options(isolation_level="REPEATABLE READ")
                connection.begin()
                if self.path is not None:
                    connection.connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
                if write:
                    committing = True
                    connection.commit()
        except (exc.DBAPIError, sqlite3.Error) as problem:
            cause = getattr(problem, "orig", problem)
            raise faults.explained(cause, self.where, remote=self.path is None, committing=committing) from problem
        except exc.TimeoutError:
            raise faults.busy(self.where) from None
        except JSONDecodeError:
            raise faults.damaged(self.where) from None
        finally:
            if alone:
                self._write_lock.release()

    @contextmanager
    def statement(self) -> Iterator[Any]:
        """PostgreSQL's own connection, for one statement that commits itself. None if none is known to be alive."""
        driver_error = self.engine.dialect.loaded_dbapi.Error
        try:
            pooled = self.engine.raw_connection()
        except (driver_error, exc.DBAPIError) as problem:
            raise faults.explained(getattr(problem, "orig", problem), self.where, remote=True) from problem
        except exc.TimeoutError:
            raise faults.busy(self.where) from None
        driver: Any = pooled.driver_connection
        try:
            try:
                for _part in ("farewell", "end"):  # of a server that closed it; this does not wait
                    driver.pgconn.consume_input()
                driver.autocommit = True
            except driver_error:
                driver.close()
            yield None if driver.closed else driver
        except driver_error as problem:
            raise faults.explained(problem, self.where, remote=True, committing=True) from problem
        finally:
            if driver.closed or driver.pgconn.transaction_status:  # lost, or interrupted halfway
                pooled.invalidate()
            else:
                driver.autocommit = False
            pooled.close()

    def grouped(self, work: Callable[[Connection], T]) -> T:
        """On SQLite, what `work` returns, once it is on disk. Those that come during a commit share the next one.

        One that raises leaves nothing behind, and does not touch the others. If the database fails, none is kept.
        """
        done = Future[T]()
        self._group.append((work, done))
        try:
            if not self._write_lock.acquire(timeout=TIMEOUT):
                raise faults.busy(self.where)
        except BaseException:
            if done.cancel():  # or else another thread is already saving it
                raise
        else:
            try:
                if not done.done():
                    self._commit_group()
            finally:
                self._write_lock.release()
        return done.result()

    def _commit_group(self) -> None:
        waiting = [self._group.popleft() for _each in range(len(self._group))]
        group = [(work, done) for work, done in waiting if done.set_running_or_notify_cancel()]
        outcomes: list[object]
        try:
            with self.transaction(write=True) as connection:
                run = self._in_savepoint if group[1:] else lambda connection, work: work(connection)
                outcomes = [run(connection, work) for work, _done in group]
        except BaseException as problem:
            outcomes = [problem] * len(group)
        for (_work, done), outcome in zip(group, outcomes, strict=True):
            if isinstance(outcome, BaseException):
                done.set_exception(outcome)
            else:
                done.set_result(outcome)

    def _in_savepoint(self, connection: Connection, work: Callable[[Connection], object]) -> object:
        execute = connection.connection.execute
        execute("SAVEPOINT work")
        try:
            outcome = work(connection)
        except (exc.DBAPIError, sqlite3.Error):  # SQLite may have dropped the whole transaction
            raise
        except Exception as problem:
            execute("ROLLBACK TO work")
            outcome = problem
        execute("RELEASE work")
        return outcome

    def _prepare(self) -> None:
        with self.transaction(write=False) as connection:
            version = self._version(connection)
        if self.path is not None:
            self._enable_wal()
        if version != VERSION:
            self._migrate()

    def _version(self, connection: Connection) -> str | None:
        names = inspect(connection).get_table_names()
        if VERSION_TABLE not in names:
            if names and self.path is not None:
                raise faults.fault(_("This database belongs to another program. It was left as it is."), self.where)
            return None
        version = str(connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar())
        if version != VERSION and not any(_MIGRATIONS.glob(f"versions/{version if version.isdigit() else 0}_*.py")):
            message = _("This database was written by a newer paravent. Update paravent: the database is unharmed.")
            raise faults.fault(message, self.where)
        return version

    def _enable_wal(self) -> None:
        """Write-ahead logging lets readers and the writer ignore each other. The file remembers it."""
        deadline = time.monotonic() + TIMEOUT
        while True:
            try:
                with self.transaction(write=False) as connection:
                    connection.connection.rollback()  # the mode cannot change inside a transaction
                    connection.connection.execute("PRAGMA journal_mode = WAL")
                return
            except faults.StorageError as error:
                cause = getattr(error.__cause__, "sqlite_errorname", "")
                if cause.startswith("SQLITE_READONLY"):
                    return  # it can still be read
                # Two first starts can meet here, where SQLite refuses at once instead of waiting.
                if not cause.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _migrate(self) -> None:
        from alembic.command import upgrade
        from alembic.config import Config

        with _ALEMBIC, self.transaction(write=True) as connection:
            if self.path is None:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            if self._version(connection) != VERSION:  # another process may have come first
                config = Config(attributes={"connection": connection})
                config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
                upgrade(config, "head")


def _postgres(url: URL) -> Engine:
    # With these, a server that vanishes gives an error within seconds, where the system would wait for hours.
    ways = {"connect_timeout": 10, "keepalives_idle": 15, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
    asked = {name: value for name, value in {**ways, "client_encoding": "utf8"}.items() if name not in url.query}
    try:
        engine = create_engine(url, connect_args=asked, isolation_level="READ COMMITTED", **_POOL)
    except ImportError:  # psycopg has no wheel for this platform, and found no libpq
        message = _(
            "PostgreSQL needs its client library, libpq, which was not found. Install it, or use a SQLite file."
        )
        if getattr(sys, "frozen", False):
            message = _("This paravent comes without PostgreSQL. Use a SQLite file, or install paravent with Python.")
        raise ParaventError(Code.STORAGE, message) from None

    @event.listens_for(engine, "connect")
    def limit_waits(connection: Any, _record: object) -> None:
        connection.execute(f"SET lock_timeout = '{TIMEOUT}s'")
        connection.commit()

    return engine
