"""The tables of one database: making, finding, following and deleting them."""

import json
import os
import re
from collections.abc import Callable
from secrets import token_hex
from typing import NamedTuple, Self

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import LANGUAGES, Messages
from paravent.base.words import fold, hint, shortened
from paravent.dice.sources import seeded
from paravent.storage import directory
from paravent.storage.database import Database
from paravent.storage.optimistic import Outlet, SqlStore
from paravent.storage.store import Append, encode
from paravent.storage.transactions import Cache, no_table
from paravent.storage.watching import Watcher
from paravent.systems import INSTALLED
from paravent.table import seats
from paravent.table.entries import Page
from paravent.table.session import Session

_ = Messages(__file__)

_ID = re.compile("[0-9a-f]{24}")


class Summary(NamedTuple):
    id: str
    name: str
    system: str | None
    key: str | None
    entries: int
    played: str | None  # when its last entry was written


def new_id() -> str:
    return token_hex(12)


def key_of(name: str) -> str:
    """The key of a table that the terminal names."""
    return f"name:{fold(name)}"


def _system_word(typed: str) -> str:
    if system := INSTALLED.find(typed):
        return system.word.en
    known = INSTALLED.words()
    message = _(
        "No game is named “{name}”: {known}.", name=shortened(seats.tidy(typed)), known=", ".join(map(str, known))
    )
    raise ParaventError(Code.NOT_FOUND, message + hint(typed, known))


class Registry:
    """`db` is a SQLite path or a PostgreSQL URL; by default `PARAVENT_DB`, or a file in the user's data folder."""

    def __init__(self, db: str | os.PathLike[str] | None = None, seed: int | None = None) -> None:
        self.database = Database(db)
        self.cache = Cache()
        self._watcher = Watcher(self.database)
        self._outlet = Outlet(self.database, self.cache, self._watcher.sender, self._watcher.announce)
        self._seed = seed
        self._chance = seeded(seed)

    def close(self) -> None:
        self._watcher.close()
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_problem: object) -> None:
        self.close()

    def ping(self) -> None:
        """Refuse if the database does not answer."""
        directory.find(self.database, "public", "")

    def listen(self, listener: Callable[[str], None]) -> Callable[[], None]:
        """Call `listener` with a table's id after each change to it, until the function returned is called.

        It is called on any thread, perhaps twice for one change, and must be quick.
        """
        return self._watcher.listen(lambda id, _commit: listener(id))

    def follow(self, follower: Callable[[str, Page | None], None]) -> Callable[[], None]:
        """Like `listen`, and with what was written if it was written here, or else None.

        Pages may come out of order, and one may be the only news of another process's entries just before it.
        """
        return self._watcher.listen(lambda id, commit: follower(id, Page(*commit) if commit else None))

    def save_together(self, appends: list[Append]) -> list[bool]:
        """One commit for what several `Session.steps` have yielded. Gives the reply to each."""
        return self._outlet.save_together(appends)

    def _session(self, public: str, key: str | None) -> Session:
        return Session(SqlStore(self._outlet, public), public, key, self._seed, self._chance)

    def create(
        self,
        name: str,
        system: str | None = None,
        language: str | None = None,
        key: str | None = None,
        parent: Session | None = None,
    ) -> Session:
        """`key` is how another program will find it again. It shares the macros of `parent`."""
        documents = {("table", ""): encode({"name": seats.checked(name), "system": system and _system_word(system)})}
        if language is not None:
            if language not in LANGUAGES:
                raise ParaventError(Code.RANGE, _("The language is one of {words}.", words=", ".join(LANGUAGES)))
            documents["setting", "language"] = encode(language)
        public = new_id()
        with self.database.transaction(write=True) as connection:
            table = directory.add(connection, public, key, parent.id if parent else None)
            directory.add_documents(connection, table, documents)
        return self._session(public, key)

    def open(self, id: str) -> Session:
        found = directory.find(self.database, "public", id) if _ID.fullmatch(id) else None
        if found is None:
            raise no_table()
        return self._session(*found)

    def find(self, key: str) -> Session | None:
        found = directory.find(self.database, "key", key)
        return self._session(*found) if found else None

    def ensure(self, key: str, name: str, parent: Session | None = None, system: str | None = None) -> Session:
        """The table with that key, made if there is none, even when two processes ask at once."""
        try:
            name = seats.tidy(name)[: seats.NAME].strip() or "?"
            return self.find(key) or self.create(name, system, key=key, parent=parent)
        except ParaventError as error:
            if error.code is Code.CONFLICT and (session := self.find(key)):
                return session
            raise

    def named(self, name: str, *, create: bool = True) -> Session:
        """The table that a person means by a name or an id, wherever it was made."""
        name = seats.checked(name)
        if session := self.find(key_of(name)):
            return session
        every = self.all()
        alike = [table for table in every if table.id == name or fold(table.name) == fold(name)]
        if len(alike) > 1:
            ids = ", ".join(table.id for table in alike[:10])
            raise ParaventError(
                Code.CONFLICT, _("Several tables are named “{name}”. Give an id: {ids}", name=name, ids=ids)
            )
        if alike:
            return self._session(alike[0].id, alike[0].key)
        if not create:
            message = _("No table is named “{name}”.", name=name) + hint(name, [table.name for table in every])
            raise ParaventError(Code.NOT_FOUND, message)
        return self.ensure(key_of(name), name)

    def all(self) -> list[Summary]:
        """Oldest first."""
        with self.database.transaction(write=False) as connection:
            return [
                Summary(public, own["name"], own["system"], key, last, json.loads(result)["at"] if result else None)
                for public, key, last, about, result in directory.listed(connection)
                for own in [json.loads(about)]
            ]

    def count(self) -> int:
        with self.database.transaction(write=False) as connection:
            return directory.count(connection)

    def rekey(self, *moves: tuple[Session, str]) -> None:
        """Give tables other keys, in order, so that one may take the key that another has just left. All or none."""
        with self.database.transaction(write=True) as connection:
            for session, key in moves:
                directory.rekey(connection, session.id, key)

    def delete(self, session: Session) -> None:
        with self.database.transaction(write=True) as connection:
            directory.remove(connection, session.id)
        self._watcher.wake(session.id)
