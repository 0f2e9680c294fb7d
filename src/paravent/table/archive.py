"""A whole table as one file, which restores it on either database; and backups, which go through the same rows.

The file is JSON Lines: a heading, the documents, the entries, and an end. Each row carries a checksum of itself and
of all before it, so a row that is lost, moved or changed is found and named.
"""

import codecs
import io
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Any
from zlib import crc32

from paravent.base.errors import Code, ParaventError
from paravent.base.files import parse_json, unreadable
from paravent.base.locale import Messages
from paravent.base.words import fold, shortened
from paravent.storage import directory
from paravent.storage.store import Entry, encode
from paravent.storage.transactions import Cache, SqlTransaction
from paravent.table import seats
from paravent.table.files import replacing
from paravent.table.session import Session
from paravent.table.tables import Summary, Tables, key_of, new_id
from paravent.table.vetting.rehearsal import first_fault
from paravent.table.vetting.rows import sound

_ = Messages(__file__)

FORMAT, VERSION = "paravent table", 1
ROW = 64_000_000  # characters; no entry comes near it
BATCH = 500  # entries in memory at once

Row = dict[str, Any]


def _rows(tables: Tables, session: Session) -> Iterator[Row]:
    with tables.database.transaction(write=False, steady=True) as connection:
        transaction = SqlTransaction(connection, tables.cache, session.id, write=False)
        parent = directory.parent_of(connection, transaction.table)
        yield {"format": FORMAT, "version": VERSION, "id": session.id, "key": session.key, "parent": parent}
        for kind, texts in sorted(transaction.documents.items()):
            yield from ({"kind": kind, "key": key, "value": json.loads(texts[key])} for key in sorted(texts))
        for after in range(0, transaction.last, BATCH):
            for entry in transaction.entries(after, BATCH):
                parts = {name: json.loads(getattr(entry, name) or "null") for name in ("result", "backing", "luck")}
                yield entry._asdict() | parts
        yield {"end": transaction.last}


def _checksum(row: Row, so_far: int) -> int:
    return crc32(json.dumps(row, sort_keys=True).encode(), so_far)


def _draft(tables: Tables, path: str, overwrite: bool) -> AbstractContextManager[Path]:
    place = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - it leaves an unknown ~name alone
    # SQLite would apply a leftover `-wal` file to whatever took the database's place.
    if (tables.database.path and place == tables.database.path.resolve()) or os.path.lexists(f"{place}-wal"):
        raise unreadable(_("“{path}” is a database in use.", path=path))
    return replacing(path, overwrite=overwrite, advice=_("Add --force to replace it."), mode=0o600)


def export(tables: Tables, session: Session, path: str, *, overwrite: bool = False) -> None:
    """The file holds everything, secret rolls included."""
    check = 0
    with _draft(tables, path, overwrite) as draft, draft.open("wb") as file:
        for row in _rows(tables, session):
            check = _checksum(row, check)
            file.write(encode(row | {"check": check}).encode() + b"\n")


def back_up(tables: Tables, path: str, *, overwrite: bool = False) -> int:
    """Copy every table into a new SQLite file, while they stay in use. Gives their number."""
    with _draft(tables, path, overwrite) as draft, Tables(draft) as copy:
        for table in tables.all():
            _restore(copy, _rows(tables, tables.open(table.id)))
        return copy.count()


def import_(tables: Tables, path: str, name: str | None = None) -> Session:
    """Restore an exported table. With a `name`, it is a copy with a new id, to which the old links do not lead."""
    place = Path(os.path.expanduser(path))  # noqa: PTH111
    try:
        if not place.is_file():
            raise unreadable(_("There is no file “{path}”.", path=path))
        with place.open("rb") as file:
            return _restore(tables, _checked(_lines(file)), name, tables.all(), trusted=False)
    except OSError as problem:
        raise unreadable(_("“{path}” cannot be read: {why}.", path=path, why=problem.strerror)) from None


def _lines(file: io.BufferedReader) -> Iterator[str]:
    """We write ASCII, which an editor or a shell may have saved again with a mark, or as UTF-16."""
    start = file.peek(16)[:16]
    if start.startswith(b"SQLite format 3"):
        raise unreadable(_("This is a database, not an export. Open it with --db, and export the table from it."))
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    else:
        encoding = "utf-16-le" if start[1:2] == b"\0" else "utf-16-be" if start[:1] == b"\0" else "utf-8-sig"
    with io.TextIOWrapper(file, encoding, "replace") as text:
        yield text.readline(10_000)  # a heading is short, so any other large file is refused at once
        yield from iter(lambda: text.readline(ROW), "")


def _checked(lines: Iterable[str]) -> Iterator[Row]:
    check, last, started, ended = 0, 0, False, False
    for number, line in enumerate(lines, 1):
        if not (line := line.strip().strip("\ufeff\x1a")):
            continue
        try:
            row = parse_json(line)
        except ParaventError:
            row = None
        if not started:
            if not isinstance(row, dict) or row.get("format") != FORMAT:
                break
            if isinstance(row.get("version"), int) and row["version"] > VERSION:
                raise unreadable(_("This table was exported by a newer paravent. Update paravent to import it."))
        whole = isinstance(row, dict) and row.pop("check", None) == (check := _checksum(row, check))
        in_place = whole and not ended and started != ("format" in row) and not (last and "kind" in row)
        if not (in_place and sound(row, last)):
            raise unreadable(_("Line {line} of this export is damaged, or was edited.", line=number))
        started, ended, last = True, "end" in row, last + ("result" in row)
        yield row
    if not started:
        raise unreadable(_("This file is not a table exported by paravent."))
    if not ended:
        raise unreadable(_("This export is cut short: its end is missing."))


def _require_absent(present: Iterable[Summary], public: str, key: str | None, name: str | None) -> None:
    for other in present:
        if other.id == public or (key and other.key == key) or (name and fold(other.name) == fold(name)):
            message = _("“{name}” is already here. Delete it first, or import a copy with --as NAME.", name=other.name)
            raise ParaventError(Code.CONFLICT, message)


def _restore(
    tables: Tables,
    rows: Iterator[Row],
    name: str | None = None,
    present: Iterable[Summary] = (),
    *,
    trusted: bool = True,
) -> Session:
    try:
        heading, documents = next(rows), {}
        while "kind" in (row := next(rows)):
            documents[row["kind"], row["key"]] = encode(row["value"])
        own = json.loads(documents["table", ""])
        public, key = heading["id"], heading["key"]
        if name is not None:
            name = seats.checked(name)
            public, key = new_id(), key_of(name)
            documents = {place: text for place, text in documents.items() if place[0] != "token"}
            documents["table", ""] = encode(own | {"name": name})
        _require_absent(present, public, key, name)
        log = (_entry(entry) for part in ([row], rows) for entry in part if "end" not in entry)
        with tables.database.transaction(write=True) as connection:
            table = directory.add(connection, public, key, heading["parent"])
            directory.add_documents(connection, table, documents)
            while batch := list(islice(log, BATCH)):
                directory.add_entries(connection, table, batch)
            if not trusted and (fault := first_fault(SqlTransaction(connection, Cache(), public, write=False))):
                raise unreadable(_("In this export, “{name}” is damaged, or was edited.", name=shortened(fault, 80)))
    except (KeyError, TypeError):
        raise unreadable(_("This file is not a table exported by paravent.")) from None
    return tables.open(public)


def _entry(row: Row) -> Entry:
    result, backing, luck = (encode(row[name]) for name in ("result", "backing", "luck"))
    return Entry(row["id"], row["seat"], row["state"], result, backing, luck if row["luck"] else None)
