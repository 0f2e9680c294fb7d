"""The shape of each row of an export, taken alone."""

import json
import re
from datetime import datetime
from typing import Any, get_args

from paravent.base.display import Look, Tone
from paravent.base.errors import ParaventError
from paravent.base.locale import LANGUAGES
from paravent.storage.store import FIXED, LIVE, UNDONE
from paravent.table import seats
from paravent.table.documents import KEY
from paravent.table.vetting.shapes import Test, among, between, either, fits, mapping


def _like(pattern: str) -> Test:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value)


def _time(value: Any) -> bool:
    return isinstance(value, str) and 1970 <= datetime.fromisoformat(value).year < 3000


def _name(value: Any) -> bool:
    return isinstance(value, str) and value == seats.checked(value)


_TEXT, _WHOLE = either(str, None), either(int, None)
_KEY = _like(f"[^\0\ud800-\udfff]{{0,{KEY}}}")  # what either database can hold
_ID, _NUMBER = _like("[0-9a-f]{24}"), _like("[0-9]{1,9}")
_SEAT = between(0, seats.SEATS)

_DIE = (either(int, str), int, among(*get_args(Look)), str)
_ROW = {"label": str, "heaps": [{"dice": [_DIE], "note": str}], "note": str}
_RESULT = {
    "text": str,
    "display": {
        "title": str,
        "rows": [_ROW],
        "body": str,
        "verdict": str,
        "tone": among(*get_args(Tone)),
        "notes": [str],
    },
    "flags": [str],
    "total?": either(_WHOLE, _like("-?[0-9]{1,4000}(/[1-9][0-9]{0,4000})?")),
    "difficulty?": _WHOLE,
    "success?": either(bool, None),
    "counters?": mapping(int),
    **dict.fromkeys(("outcome?", "label?", "character?", "again?"), _TEXT),
    **dict.fromkeys(("answers?", "closes?"), int),
    "undoes?": [int],
    "hints?": [str],
}
_STAMP = {"id": int, "seat": _SEAT, "who": _TEXT, "at": _time, "kind": str, "typed": bool, "secret": bool}
_REQUEST = either(([str], mapping(str)), (str, mapping(int)))

_CHOICES = [(lambda forms: fits(forms, [str]) and forms, str)]
_WAIT = {"by": str, "key": str, "seat": _SEAT, "entry": int, "choices": _CHOICES}
_ASKED = {
    "rolls": {
        "books": either({"character": str, "what": str, "working": _TEXT}, None),
        "character": _TEXT,
        "label": _TEXT,
        "luck?": either((str, _REQUEST), None),
        "rolls": mapping(_REQUEST),
        "faces": [int],
        "earlier": _RESULT,
        **dict.fromkeys(("secret", "typed", "waiting"), bool),
    },
    "fights": {"target": str, "text": str, "faces": either([int], None), "label": _TEXT},
}

# For each kind of document, its key and its value.
_DOCUMENTS: dict[str, tuple[Any, Any]] = {
    "table": (among(""), {"name": _name, "system": _TEXT}),
    "seat": (_NUMBER, {"name": str, "gm": bool, "identity": _TEXT, "removed": bool}),
    "token": (str, either(_SEAT, None)),
    "setting": (str, _TEXT),
    "macro": (
        _NUMBER,
        {
            "seat": _WHOLE,
            "pattern": str,
            "body": str,
            "kind": among("regex", "text", "word"),
            "enabled": bool,
            "comment": str,
        },
    ),
    "character": (str, {"name": str, "system": str}),
    "owner": (str, _SEAT),
    "bound": (_NUMBER, str),
    "counter": (str, int),
    "standing": (str, str),
    "ruleset-source": (among(""), str),
    "ruleset": (
        among(""),
        {
            **dict.fromkeys(("name", "system", "description"), str),
            "defaults": mapping(str),
            "macros": [(str, str, either(bool, None))],
            "template": dict,
            "derived": [([str], str)],
            "points": mapping(int),
        },
    ),
    "fight": (among(""), {"system": str, "roster": [{"key": str, "side": between(0, 1), "copy?": str}], "state": dict}),
    "wait": (
        str,
        lambda prompt: fits(prompt, _WAIT) and prompt["choices"] and fits(prompt["data"], _ASKED[prompt["by"]]),
    ),
}
_NEVER_UNDONE = ("table", "seat", "token")


def sound(row: dict[str, Any], last: int) -> bool:
    """Whether a row is one that we write, after `last` entries."""
    try:
        if "format" in row:
            return fits(row, {"id": _ID, "key": either(_KEY, None), "parent": either(_ID, None)})
        if "kind" in row:
            return _document(row["kind"], row["key"], row["value"])
        return _entry(row, last + 1) if "result" in row else bool(row["end"] == last)
    except (KeyError, ValueError, RecursionError, ParaventError):
        return False


def _document(kind: Any, key: Any, value: Any) -> bool:
    if (kind, key) == ("setting", "language") and value not in (None, *LANGUAGES):
        return False
    return fits([kind, key], (_KEY, _KEY)) and fits([key, value], _DOCUMENTS.get(kind, (str, lambda _any: True)))


def _before(kept: Any) -> bool:
    """One document as it was before a line, if it was there."""
    if not fits(kept, (_KEY, _KEY, _TEXT)) or kept[0] in _NEVER_UNDONE:
        return False
    return kept[2] is None or _document(kept[0], kept[1], json.loads(kept[2]))


def _entry(row: dict[str, Any], number: int) -> bool:
    before = "before" if row["state"] == LIVE else "before?"
    stamp = _STAMP | {"id": between(number, number)}
    public = _RESULT | stamp | {"line": _TEXT}
    return fits(
        row,
        {
            "id": stamp["id"],
            "seat": _SEAT,
            "state": among(FIXED, LIVE, UNDONE),
            "result": public | {"line": str},
            "backing": {before: [_before], "closed?": [between(1, number - 1)], "public?": public, "also?": [int]},
            "luck": either((str, _REQUEST, _WHOLE, _TEXT), None),
        },
    )
