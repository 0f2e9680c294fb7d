"""Tables, for a Python program."""

import os
from typing import TYPE_CHECKING, Self

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import LANGUAGES, Messages, speaking
from paravent.base.result import Result
from paravent.table.session import scratch

if TYPE_CHECKING:
    from paravent.table.tables import Tables

_ = Messages(__file__)


class Table:
    """A table that plays lines from the GM's seat. Any thread may use it.

    With a `name` it is saved, and made on first use; without one it lives in memory. `db` is a SQLite path or a
    PostgreSQL URL, by default `PARAVENT_DB` or a file in the user's data folder.
    """

    def __init__(
        self,
        name: str | None = None,
        *,
        db: str | os.PathLike[str] | None = None,
        seed: int | None = None,
        lang: str | None = None,
    ) -> None:
        if lang is not None and lang not in LANGUAGES:
            raise ParaventError(Code.RANGE, _("The language is one of {words}.", words=", ".join(LANGUAGES)))
        self._language = lang
        self._tables: Tables | None = None
        with speaking(lang):
            if name is not None:
                self._open(name, db, seed)
            elif db is not None:
                raise ParaventError(Code.USAGE, _("A table needs a name to be saved in a database."))
            else:
                self._session = scratch(seed)

    def _open(self, name: str, db: str | os.PathLike[str] | None, seed: int | None) -> None:
        from paravent.table.tables import Tables

        self._tables = Tables(db, seed)
        try:
            self._session = self._tables.named(name)
        except BaseException:
            self.close()
            raise

    def play(self, line: str) -> Result:
        """Answer any line. If it is refused, `ParaventError` is raised and nothing has changed."""
        return self._session.play(line, language=self._language)

    def close(self) -> None:
        """Let go of the database. Every line that was answered is already saved."""
        if self._tables:
            self._tables.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_problem: object) -> None:
        self.close()
