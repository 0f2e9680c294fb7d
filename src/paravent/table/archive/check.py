"""Checks each row of an export against its declared shape, since any program can write a right checksum."""

import json
import re
from functools import cache
from typing import Any

from pydantic import TypeAdapter

import paravent.table.dispatch  # noqa: F401 - the commands declare kinds of documents and of prompts
from paravent.base.errors import ParaventError
from paravent.base.locale import LANGUAGES
from paravent.storage.store import LIVE
from paravent.table.archive.rows import EntryRow, Heading, Row
from paravent.table.documents import KEY, KINDS, SETTING
from paravent.table.prompts import PROMPT, PROMPTS

_KEY = re.compile(f"[^\0\ud800-\udfff]{{0,{KEY}}}")  # what either database can hold


def is_valid(row: Row, last: int) -> bool:
    """Whether a row is one that we write, after `last` entries."""
    try:
        if "format" in row:
            _validate(Heading, row)
            return bool(_KEY.fullmatch(row["key"] or ""))
        if "kind" in row:
            return _document(row["kind"], row["key"], row["value"])
        return _entry(row, last + 1) if "result" in row else row["end"] == last
    except (KeyError, ValueError, RecursionError, ParaventError):  # pydantic's error is a ValueError
        return False


@cache
def _adapter(shape: Any) -> TypeAdapter[object]:
    return TypeAdapter(shape)


def _validate(shape: Any, value: object) -> None:
    """As JSON, the only mode in which a strict check takes a list for a tuple."""
    # Users' text may hold half a surrogate pair, which pydantic cannot read. A control character stands in for it.
    text = re.sub("[\ud800-\udfff]", "\x7f", json.dumps(value, ensure_ascii=False))
    _adapter(shape).validate_json(text, strict=True)


def _document(name: object, key: object, value: Any) -> bool:
    if not (isinstance(name, str) and isinstance(key, str) and _KEY.fullmatch(name) and _KEY.fullmatch(key)):
        return False
    kind = KINDS.get(name)
    if kind is None:  # nothing here reads it
        return True
    _validate(kind.shape, value)
    if kind is PROMPT:
        _validate(PROMPTS[value["by"]].shape, value["data"])
    if kind is SETTING and key == "language":
        return value in (None, *LANGUAGES)
    return kind.keys is None or bool(re.fullmatch(kind.keys, key))


def _before(name: str, key: str, text: str | None) -> bool:
    """One document as it was before a line, if it was there."""
    if name in KINDS and not KINDS[name].undoable:
        return False
    return bool(_KEY.fullmatch(name) and _KEY.fullmatch(key)) and (
        text is None or _document(name, key, json.loads(text))
    )


def _entry(row: EntryRow, number: int) -> bool:
    _validate(EntryRow, row)
    result, backing = row["result"], row["backing"]
    return (
        row["id"] == result["id"] == number
        and backing.get("public", result)["id"] == backing.get("veiled", result)["id"] == number
        and result["line"] is not None
        and ("before" in backing or row["state"] != LIVE)
        and all(_before(*document) for document in backing.get("before", ()))
        and all(0 < closed < number for closed in backing.get("closed", ()))
    )
