"""A question that the table has put to a seat, until `choose` answers it."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from paravent.base.words import Word
from paravent.lines.commands import CHOOSE
from paravent.storage.store import Documents, encode
from paravent.table.seats import Seat

ID = Word("id", "id", "n°", "numéro")
ROLLS = "rolls"  # asks a roller; `characters` and `fights` ask too


class Prompt(NamedTuple):
    by: str
    key: str
    seat: int
    entry: int
    choices: tuple[tuple[Word, str], ...]  # each with its help; none if any text is an answer
    data: Any

    @property
    def name(self) -> str:
        return f"{self.by}:{self.key}"

    def stored(self) -> str:
        choices = [[[word.en, word.fr, *word.forms], help] for word, help in self.choices]
        return encode(self._asdict() | {"choices": choices})

    def open_to(self, seat: Seat) -> bool:
        """A roll's choice is the roller's, though the terminal speaks for anyone. The GM may answer the others."""
        return seat.number == self.seat or (seat.local if self.by == ROLLS else seat.gm)

    def offers(self) -> list[dict[str, str]]:
        """What a front end needs to draw a button for each choice."""
        return [
            {"choice": word.en, "label": str(word), "help": help, "line": f"{CHOOSE} {word} {ID} {self.entry}"}
            for word, help in self.choices
        ]


def restored(text: str) -> Prompt:
    data = json.loads(text)
    return Prompt(**data | {"choices": tuple((Word(*forms), help) for forms, help in data["choices"])})


def every(documents: Documents, first: int = 0) -> Iterator[Prompt]:
    """Those of the entries from `first` on."""
    return (restored(text) for text in documents.get("wait", {}).values() if _entry(text) >= first)


@lru_cache(maxsize=2048)
def _entry(text: str) -> int:
    """A choice may stay open all evening, and each reader of each later entry passes over it."""
    return int(json.loads(text)["entry"])
