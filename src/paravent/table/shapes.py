"""Types that stored data is made of. Only the check of an import acts on their conditions."""

import re
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, NotRequired

from typing_extensions import TypedDict  # pydantic cannot read the standard one before Python 3.12

from paravent.base.display import Look, Tone
from paravent.table import seats


class Where(NamedTuple):
    """A condition on an `Annotated` type. Unlike pydantic's own, declaring one does not load pydantic."""

    holds: Callable[[Any], object]

    def __get_pydantic_core_schema__(self, source: object, handler: Callable[[object], Any]) -> object:
        from pydantic_core.core_schema import no_info_after_validator_function

        return no_info_after_validator_function(self._checked, handler(source))

    def _checked(self, value: object) -> object:
        if not self.holds(value):
            raise ValueError(value)
        return value


def matching(pattern: str) -> Where:
    return Where(lambda text: re.fullmatch(pattern, text))


NOT_EMPTY = Where(len)
SeatNumber = Annotated[int, Where(lambda number: 0 <= number <= seats.SEATS)]
Name = Annotated[str, Where(lambda name: name == seats.checked(name))]


class StoredHeap(TypedDict):
    dice: list[tuple[int | str, int, Look, str]]
    note: str


class StoredRow(TypedDict):
    label: str
    heaps: list[StoredHeap]
    note: str


class StoredDisplay(TypedDict):
    title: str
    rows: list[StoredRow]
    body: str
    verdict: str
    tone: Tone
    notes: list[str]


class StoredBeat(TypedDict):
    thread: str
    title: str
    verdict: str
    notes: list[str]


class StoredResult(TypedDict):
    """The keys of `Result.to_json` that a table reads back. A game adds its own."""

    text: str
    display: StoredDisplay
    flags: list[str]
    total: NotRequired[int | Annotated[str, matching("-?[0-9]{1,4000}(/[1-9][0-9]{0,4000})?")] | None]
    difficulty: NotRequired[int | None]
    success: NotRequired[bool | None]
    counters: NotRequired[dict[str, int]]
    outcome: NotRequired[str | None]
    label: NotRequired[str | None]
    character: NotRequired[str | None]
    again: NotRequired[str | None]
    answers: NotRequired[int]
    closes: NotRequired[int]
    undoes: NotRequired[list[int]]
    hints: NotRequired[list[str]]
    status: NotRequired[list[str]]
    story: NotRequired[list[StoredBeat]]
