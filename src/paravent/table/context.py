"""What a command's handler is given: who asks, the line, its dice, the documents, and the log entry to come."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from paravent.base.caches import bounded
from paravent.base.result import Result, say
from paravent.dice.sources import ENTROPY, Chance, Source
from paravent.lines.line import Line
from paravent.rules.catalogue import Catalogue
from paravent.rules.options import Option
from paravent.storage.store import Entry, Transaction
from paravent.table.documents import RULESET, SETTING, TABLE, Draft
from paravent.table.rights import Rights
from paravent.table.seats import Seat

T = TypeVar("T")


class Upload(NamedTuple):
    name: str
    content: bytes


class Pace(NamedTuple):
    """How a job runs."""

    seed: int | None = None  # for one that throws its own dice
    progress: Callable[[int, int], None] | None = None
    patient: bool = True  # whoever asked can interrupt it


class Privacy(NamedTuple):
    public: Result | None  # what other seats see of the answer
    also: tuple[int, ...]  # the seats that see it all, besides its author and the GM
    line: bool


@dataclass(slots=True)
class NewEntry:
    """What the log will keep of a line, besides its result. With no `kind`, dice or change, there is no entry."""

    id: int
    kind: str | None = None
    secret: bool = False
    typed: bool = False  # it goes on from dice that were typed
    privacy: Privacy | None = None
    veil: Result | None = None  # all that players see, even its author; with a `line` of its own
    luck: str | None = None
    undone: tuple[int, ...] = ()
    closed: Entry | None = None  # the waiting roll that this line brought to its end
    expanded: tuple[str, ...] = ()  # what macros made of the line

    def record(self, kind: str = "roll") -> None:
        """Log this line even if it throws no dice and changes nothing."""
        self.kind = kind

    def privately(
        self, public: Result | str | None = None, also: Iterable[Seat | None] = (), *, line: bool = True
    ) -> None:
        """Keep the answer for its author, the GM and `also`. Other seats see `public`, and the line if `line`."""
        shown = say(public) if isinstance(public, str) else public
        self.privacy = Privacy(shown, tuple(seat.number for seat in also if seat), line and public is not None)


@bounded(8, per_character=3)
def _game_in(ruleset: str) -> str:
    return str(json.loads(ruleset).get("game", ""))


def games_with(installed: Catalogue, file: str) -> Catalogue:
    if not file:
        return installed
    from paravent.rules.homebrew.games import read_games

    return installed.adding(read_games, file)


class Context:
    """Nothing is written until the handler returns, so a refusal changes nothing."""

    def __init__(
        self,
        transaction: Transaction,
        games: Catalogue,
        seat: Seat,
        text: str = "",
        chance: Chance = ENTROPY,
        upload: Upload | None = None,
        pace: Pace = Pace(),  # noqa: B008 - a tuple
    ) -> None:
        self.transaction, self.installed, self.seat, self.text = transaction, games, seat, text
        self.chance, self.upload, self.pace = chance, upload, pace
        self.line = Line(text)
        self.source = Source(chance)
        self.documents = Draft(transaction.documents)
        self.entry = NewEntry(transaction.last + 1)

    @property
    def games(self) -> Catalogue:
        """With those of the table's ruleset."""
        ruleset = self.documents.of(RULESET).get("")
        return games_with(self.installed, _game_in(ruleset)) if ruleset else self.installed

    @property
    def rights(self) -> Rights:
        return Rights(self.documents, self.seat)

    @property
    def system(self) -> str | None:
        about = self.documents.get(TABLE)
        return about["system"] if about else None

    @property
    def defaults(self) -> dict[str, str]:
        """The table's settings over its ruleset's."""
        ruleset = self.documents.get(RULESET)
        merged = {**(ruleset["defaults"] if ruleset else {}), **self.documents.all(SETTING)}
        return {word: text for word, text in merged.items() if text is not None}

    def option(self, option: Option[T]) -> T:
        """The value of one of the table's settings."""
        text = self.defaults.get(option.word.en)
        value: T = option.default if text is None else option.parse(text)
        return value
