"""Opens and migrates a database, and runs transactions that fail with a clear error."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path
from threading import Lock, local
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


class _Batch(local):
    """What `together` has open in this thread."""

    connection: Connection | None = None
    afterwards: list[Callable[[], None]]


class Database:
    def __init__(self, db: str | os.PathLike[str] | None = None) -> None:
        place = locate(db)
        self._batch = _Batch()
        self.path = place if isinstance(place, Path) else None
        if isinstance(place, Path):
            self.where = str(place)
            self.engine = self._sqlite(place)
        else:
            self.where = place.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
            self.engine = _postgres(place)
        self._write_lock = Lock()  # threads queue here in order, which SQLite's own sleeping and retrying would not do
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
        if self._batch.connection:
            yield self._batch.connection
            return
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

    def together(self, works: Sequence[Callable[[], T]]) -> list[T | Exception]:
        """On SQLite, run each with one commit for them all, and give what each returned or raised.

        One that raises leaves nothing behind, and does not touch the others. If the database fails, none is kept.
        """
        batch = self._batch
        batch.afterwards = []
        with self.transaction(write=True) as connection:
            batch.connection = connection
            try:
                outcomes = [self._in_savepoint(connection.connection.execute, work) for work in works]
            finally:
                batch.connection = None
        for action in batch.afterwards:
            action()
        return outcomes

    def _in_savepoint(self, execute: Callable[[str], object], work: Callable[[], T]) -> T | Exception:
        outcome: T | Exception
        promised = len(self._batch.afterwards)
        execute("SAVEPOINT work")
        try:
            outcome = work()
        except (exc.DBAPIError, sqlite3.Error):  # SQLite may have dropped the whole transaction
            raise
        except Exception as problem:
            execute("ROLLBACK TO work")
            del self._batch.afterwards[promised:]
            outcome = faults.damaged(self.where) if isinstance(problem, JSONDecodeError) else problem
        execute("RELEASE work")
        return outcome

    def once_committed(self, action: Callable[[], None]) -> None:
        """For after a transaction's block: at once, unless it was part of a batch."""
        if self._batch.connection:
            self._batch.afterwards.append(action)
        else:
            action()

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
        raise ParaventError(Code.STORAGE, message) from None

    @event.listens_for(engine, "connect")
    def limit_waits(connection: Any, _record: object) -> None:
        connection.execute(f"SET lock_timeout = '{TIMEOUT}s'")
        connection.commit()

    return engine
