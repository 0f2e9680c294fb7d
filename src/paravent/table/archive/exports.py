"""Writes one table to an export, or all tables to a backup, which goes through the same rows."""

import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from paravent.base.files import unreadable
from paravent.base.locale import Messages
from paravent.base.writing import replacing
from paravent.storage import directory
from paravent.storage.store import encode
from paravent.storage.transactions import SqlTransaction
from paravent.table.archive.imports import restore
from paravent.table.archive.rows import FORMAT, VERSION, DocumentRow, EntryRow, Row, checksum
from paravent.table.registry import Registry
from paravent.table.session import Session

_ = Messages(__file__)


def _rows(tables: Registry, session: Session) -> Iterator[Row]:
    with tables.database.transaction(write=False, steady=True) as connection:
        transaction = SqlTransaction(connection, tables.cache, session.id, write=False)
        parent = directory.parent_of(connection, transaction.table)
        yield {"format": FORMAT, "version": VERSION, "id": session.id, "key": session.key, "parent": parent}
        for kind, texts in sorted(transaction.documents.items()):
            yield from (DocumentRow(kind=kind, key=key, value=json.loads(texts[key])) for key in sorted(texts))
        for entry in transaction.walk(0, transaction.last):
            result, backing, luck = (json.loads(text or "null") for text in (entry.result, entry.backing, entry.luck))
            yield EntryRow(id=entry.id, seat=entry.seat, state=entry.state, result=result, backing=backing, luck=luck)
        yield {"end": transaction.last}


def _draft(tables: Registry, path: str, overwrite: bool) -> AbstractContextManager[Path]:
    place = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - it leaves an unknown ~name alone
    # SQLite would apply a leftover `-wal` file to whatever took the database's place.
    if (tables.database.path and place == tables.database.path.resolve()) or os.path.lexists(f"{place}-wal"):
        raise unreadable(_("“{path}” is a database in use.", path=path))
    return replacing(path, overwrite=overwrite, advice=_("Add --force to replace it."), mode=0o600)


def export(tables: Registry, session: Session, path: str, *, overwrite: bool = False) -> None:
    """The file holds everything, secret rolls included."""
    check = 0
    with _draft(tables, path, overwrite) as draft, draft.open("wb") as file:
        for row in _rows(tables, session):
            check = checksum(row, check)
            file.write(encode({**row, "check": check}).encode() + b"\n")


def back_up(tables: Registry, path: str, *, overwrite: bool = False) -> int:
    """Copy every table into a new SQLite file, while they stay in use. Gives their number."""
    with _draft(tables, path, overwrite) as draft, Registry(draft) as copy:
        for table in tables.all():
            restore(copy, _rows(tables, tables.open(table.id)))
        return copy.count()
