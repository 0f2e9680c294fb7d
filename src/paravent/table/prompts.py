"""Prompts: questions that the table has put to a seat, and that wait for `choose`."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from typing_extensions import TypedDict

from paravent.base.caches import bounded
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import Word
from paravent.storage.store import Documents
from paravent.table.context import Context
from paravent.table.documents import DocumentKind
from paravent.table.seats import Seat
from paravent.table.shapes import NOT_EMPTY, SeatNumber

D = TypeVar("D")

CHOOSE = Word("choose", "choisis", "choisir", "choix")
ID = Word("id", "id", "n°", "numéro")


class StoredPrompt(TypedDict):
    by: str  # the name of its kind
    key: str
    seat: SeatNumber
    entry: int
    choices: Annotated[list[tuple[Annotated[list[str], NOT_EMPTY], str]], NOT_EMPTY]  # each word's forms, and its help
    data: Any  # of its kind's shape


class Offer(TypedDict):
    """What a front end needs to draw the button of one choice."""

    choice: str
    label: str
    help: str
    line: str


PROMPT = DocumentKind[StoredPrompt]("wait", StoredPrompt)


class Prompt(NamedTuple, Generic[D]):
    kind: "PromptKind[D]"
    key: str  # a kind has one prompt for each key
    seat: int
    entry: int
    choices: tuple[tuple[Word, str], ...]  # each with its help
    data: D

    @property
    def name(self) -> str:
        return f"{self.kind.name}:{self.key}"

    @property
    def words(self) -> list[Word]:
        return [word for word, _help in self.choices]

    def open_to(self, seat: Seat) -> bool:
        return seat.number == self.seat or self.kind.deputy(seat)

    def offers(self) -> list[Offer]:
        return [
            Offer(choice=word.en, label=str(word), help=help, line=f"{CHOOSE} {word} {ID} {self.entry}")
            for word, help in self.choices
        ]

    def close(self, context: Context) -> None:
        context.documents.delete(PROMPT, self.name)


Resume = Callable[[Context, Prompt[D], str, Reader], Result]  # with the choice's English word, and the rest of the line

PROMPTS: dict[str, "PromptKind[Any]"] = {}


@dataclass(eq=False)
class PromptKind(Generic[D]):
    """Declaring a kind registers it, for `choose` and for the check of an import. Its `resumes` marks its handler."""

    name: str
    shape: type[D]
    deputy: Callable[[Seat], bool] = lambda seat: seat.gm  # who may answer, besides the seat that was asked
    by_id: bool = False  # a deputy must name the entry, so as not to answer by a slip of the hand
    secret: Callable[[D], bool] = lambda _data: False  # other seats must not learn that it waits

    def __post_init__(self) -> None:
        PROMPTS[self.name] = self

    def resumes(self, handler: Resume[D]) -> Resume[D]:
        self.resume = handler
        return handler

    def ask(
        self, context: Context, key: str, choices: Iterable[tuple[Word, object]], data: D, seat: Seat | None = None
    ) -> None:
        """Ask a seat, by default the line's own. This replaces any prompt of the same kind and key."""
        offered = [([word.en, word.fr, *word.forms], str(help)) for word, help in choices]
        number, entry = (seat or context.seat).number, context.entry.id
        stored = StoredPrompt(by=self.name, key=key, seat=number, entry=entry, choices=offered, data=data)
        context.documents.put(PROMPT, f"{self.name}:{key}", stored)

    def find(self, context: Context, key: str) -> Prompt[D] | None:
        text = context.documents.of(PROMPT).get(f"{self.name}:{key}")
        return restored(text) if text else None

    def pending(self, context: Context) -> list[Prompt[D]]:
        """Oldest first."""
        own = (text for name, text in context.documents.of(PROMPT).items() if name.startswith(f"{self.name}:"))
        return _in_order(map(restored, own))


def pending(context: Context) -> list[Prompt[Any]]:
    """Those of every kind, oldest first."""
    return _in_order(every(context.documents.texts))


def _in_order(prompts: Iterable[Prompt[D]]) -> list[Prompt[D]]:
    return sorted(prompts, key=lambda prompt: (prompt.entry, prompt.key))


def restored(text: str) -> Prompt[Any]:
    stored: StoredPrompt = json.loads(text)
    choices = tuple((Word(*forms), help) for forms, help in stored["choices"])
    return Prompt(PROMPTS[stored["by"]], stored["key"], stored["seat"], stored["entry"], choices, stored["data"])


def every(documents: Documents, first: int = 0) -> Iterator[Prompt[Any]]:
    """Those of the entries from `first` on."""
    return (restored(text) for text in documents.get(PROMPT.name, {}).values() if _entry(text) >= first)


@bounded(4, per_character=1)
def _entry(text: str) -> int:
    """A choice may stay open all evening, and each reader of each later entry passes over it."""
    return int(json.loads(text)["entry"])
