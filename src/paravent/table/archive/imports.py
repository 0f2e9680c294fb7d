"""Restores a table from its export, whole or not at all."""

import io
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.files import parse_json, unreadable
from paravent.base.locale import Messages
from paravent.base.words import fold, shortened
from paravent.storage import directory
from paravent.storage.store import Entry, encode
from paravent.storage.transactions import Cache, SqlTransaction
from paravent.table import seats
from paravent.table.archive.check import is_valid
from paravent.table.archive.rehearsal import first_fault
from paravent.table.archive.rows import FORMAT, VERSION, EntryRow, Heading, Row, checksum
from paravent.table.registry import Registry, Summary, key_of, new_id
from paravent.table.session import Session

_ = Messages(__file__)

_LONGEST_ROW = 64_000_000  # characters; no entry comes near it


def import_(tables: Registry, path: str, name: str | None = None) -> Session:
    """Restore an exported table. With a `name`, it is a copy with a new id, to which the old links do not lead."""
    place = Path(os.path.expanduser(path))  # noqa: PTH111
    try:
        if not place.is_file():
            raise unreadable(_("There is no file “{path}”.", path=path))
        with place.open("rb") as file:
            return restore(tables, _checked(_lines(file)), name, tables.all(), trusted=False)
    except OSError as problem:
        raise unreadable(_("“{path}” cannot be read: {why}.", path=path, why=problem.strerror)) from None


def _lines(file: io.BufferedReader) -> Iterator[str]:
    """We write ASCII, which an editor or a shell may have saved again with a mark, or as UTF-16."""
    start = file.peek(16)[:16]
    if start.startswith(b"SQLite format 3"):
        raise unreadable(_("This is a database, not an export. Open it with --db, and export the table from it."))
    with io.TextIOWrapper(file, json.detect_encoding(start), "replace") as text:
        yield text.readline(10_000)  # a heading is short, so any other large file is refused at once
        yield from iter(lambda: text.readline(_LONGEST_ROW), "")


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
        whole = isinstance(row, dict) and row.pop("check", None) == (check := checksum(row, check))
        in_place = whole and not ended and started != ("format" in row) and not (last and "kind" in row)
        if not (in_place and is_valid(row, last)):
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


def restore(
    tables: Registry,
    rows: Iterator[Row],
    name: str | None = None,
    present: Iterable[Summary] = (),
    *,
    trusted: bool = True,
) -> Session:
    try:
        heading, documents = cast(Heading, next(rows)), {}
        while "kind" in (row := next(rows)):
            documents[row["kind"], row["key"]] = encode(row["value"])
        own = json.loads(documents["table", ""])
        public, key = heading["id"], heading["key"]
        if name is not None:
            name = seats.checked(name)
            public, key = new_id(), key_of(name)
            documents = {place: text for place, text in documents.items() if place[0] not in ("token", "arrival")}
            documents["table", ""] = encode(own | {"name": name})
        _require_absent(present, public, key, name)
        log = (_entry(entry) for part in ([row], rows) for entry in part if "result" in entry)
        with tables.database.transaction(write=True) as connection:
            table = directory.add(connection, public, key, heading["parent"])
            directory.add_documents(connection, table, documents)
            while batch := _page_of(log):
                directory.add_entries(connection, table, batch)
            if not trusted and (fault := first_fault(SqlTransaction(connection, Cache(), public, write=False))):
                raise unreadable(_("In this export, “{name}” is damaged, or was edited.", name=shortened(fault, 80)))
    except (KeyError, TypeError):
        raise unreadable(_("This file is not a table exported by paravent.")) from None
    return tables.open(public)


def _page_of(log: Iterator[Entry]) -> list[Entry]:
    page, room = [], limits.PAGE
    while room > 0 and (entry := next(log, None)):
        page.append(entry)
        room -= entry.weight
    return page


def _entry(row: EntryRow) -> Entry:
    result, backing, luck = map(encode, (row["result"], row["backing"], row["luck"]))
    return Entry(row["id"], row["seat"], row["state"], result, backing, luck if row["luck"] else None)
