"""The format of an export: JSON Lines, with a heading, the documents, the entries and an end.

Each row carries a checksum of itself and of all before it, so a row that is lost, moved or changed is found and named.
"""

import json
from datetime import datetime
from typing import Annotated, Any, NotRequired, final
from zlib import crc32

from typing_extensions import TypedDict

from paravent.storage.store import FIXED, LIVE, UNDONE
from paravent.table.saved_rolls import SavedRoll
from paravent.table.shapes import SeatNumber, StoredResult, Where, matching

FORMAT, VERSION = "paravent table", 1

_TableId = Annotated[str, matching("[0-9a-f]{24}")]


@final
class Heading(TypedDict):
    format: str
    version: int
    id: _TableId
    key: str | None
    parent: _TableId | None


@final
class DocumentRow(TypedDict):
    kind: str
    key: str
    value: Any  # of its kind's shape


class _Logged(StoredResult):
    id: int
    seat: SeatNumber
    who: str | None
    at: Annotated[str, Where(lambda at: 1970 <= datetime.fromisoformat(at).year < 3000)]
    kind: str
    typed: bool
    secret: bool
    abridged: NotRequired[bool]
    line: str | None  # None only where other seats may not see it


class _Backing(TypedDict):
    before: NotRequired[list[tuple[str, str, str | None]]]  # kind, key, and the JSON that `undo` puts back
    closed: NotRequired[list[int]]
    public: NotRequired[_Logged]
    veiled: NotRequired[_Logged]  # what the GM sees in place of the result
    also: NotRequired[list[int]]
    expanded: NotRequired[str]
    refused: NotRequired[int]


@final
class EntryRow(TypedDict):
    id: int
    seat: SeatNumber
    state: Annotated[str, Where(lambda state: state in (FIXED, LIVE, UNDONE))]
    result: _Logged
    backing: _Backing
    luck: tuple[str, SavedRoll, int | None, str | None] | None


@final
class End(TypedDict):
    end: int  # the last entry's id


Row = Heading | DocumentRow | EntryRow | End


def checksum(row: object, so_far: int) -> int:
    return crc32(json.dumps(row, sort_keys=True).encode(), so_far)
