"""One line being played: all that its handler may see and do. Nothing is written until the handler returns."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import Word, fold, hint, shortened
from paravent.dice.sources import ENTROPY, Chance, Source
from paravent.lines.line import Line
from paravent.rules.options import Option
from paravent.storage.store import Documents, Transaction, changed, encode
from paravent.table import prompts, seats
from paravent.table.files import OVERWRITE, Upload, read_path, replacing
from paravent.table.prompts import Prompt
from paravent.table.seats import Seat

_ = Messages(__file__)

T = TypeVar("T")

KEY = 500  # characters; PostgreSQL cannot index much more


class Privacy(NamedTuple):
    public: Result | None  # what other seats see of the answer
    also: tuple[int, ...]  # the seats that see it all, besides its author and the GM
    line: bool


class Context:
    seed: int | None = None  # for a job that throws its own dice
    progress: Callable[[int, int], None] | None = None
    patient = True  # whoever asked can interrupt a long job
    upload: Upload | None = None
    secret = False
    typed = False  # it goes on from dice that were typed
    privacy: Privacy | None = None
    kind: str | None = None  # of the entry, once it is sure that there is one
    luck: str | None = None
    undone: tuple[int, ...] = ()
    closed: "tuple[Context, Result] | None" = None  # the waiting roll that this line brought to its end

    def __init__(self, transaction: Transaction, seat: Seat, text: str = "", chance: Chance = ENTROPY) -> None:
        self.transaction = transaction
        self.seat = seat
        self.text = text
        self.chance = chance
        self.line = Line(text)
        self.source = Source(chance)
        self.id = transaction.last + 1
        self.documents: Documents = transaction.documents
        self.changes: dict[tuple[str, str], str | None] = {}

    def record(self, kind: str = "roll") -> None:
        """Log this line even if it throws no dice and changes nothing."""
        self.kind = kind

    # Documents

    def get(self, kind: str, key: str = "") -> Any:
        text = self.documents.get(kind, {}).get(key)
        return None if text is None else json.loads(text)

    def keys(self, kind: str) -> list[str]:
        return sorted(self.documents.get(kind, ()))

    def all(self, kind: str) -> dict[str, Any]:
        return {key: self.get(kind, key) for key in self.keys(kind)}

    def put(self, kind: str, key: str, value: Any) -> None:
        if len(key) > KEY or "\0" in key or key.encode(errors="replace").decode() != key:
            raise ParaventError(Code.RANGE, _("“{name}” cannot serve as a name.", name=shortened(ascii(key))))
        self.write({(kind, key): encode(value)})

    def delete(self, kind: str, key: str = "") -> None:
        if key in self.documents.get(kind, ()):
            self.write({(kind, key): None})

    def write(self, changes: Mapping[tuple[str, str], str | None]) -> None:
        self.changes.update(changes)
        self.documents = changed(self.documents, changes)

    # The table's ways

    @property
    def system(self) -> str | None:
        system: str | None = (self.get("table") or {}).get("system")
        return system

    @property
    def defaults(self) -> dict[str, str]:
        """The table's settings over its ruleset's. A setting of None sets one of the ruleset's aside."""
        merged = {**(self.get("ruleset") or {}).get("defaults", {}), **self.all("setting")}
        return {word: text for word, text in merged.items() if text is not None}

    def option(self, option: Option[T]) -> T:
        """The value of one of the table's settings."""
        text = self.defaults.get(option.word.en)
        value: T = option.default if text is None else option.parse(text)
        return value

    # Rights

    def require_gm(self) -> None:
        seats.require_gm(self.seat)

    def seats(self) -> list[Seat]:
        return [seat for seat in seats.every(self.documents) if not seat.removed]

    def seat_named(self, typed: str) -> Seat:
        seated = self.seats()
        if seat := next((seat for seat in seated if fold(seat.name) == fold(typed)), None):
            return seat
        message = _("Nobody named “{name}” has a seat here.", name=shortened(typed))
        raise ParaventError(Code.NOT_FOUND, message + hint(typed, [seat.name for seat in seated]))

    def owner(self, character: str) -> Seat | None:
        number = self.get("owner", character)
        return None if number is None else seats.numbered(self.documents, number)

    def give(self, character: str, seat: Seat | None) -> None:
        """Make a character that seat's, or nobody's. No other seat stays bound to it."""
        for number, bound in self.all("bound").items():
            if bound == character and (seat is None or number != str(seat.number)):
                self.delete("bound", number)
        if seat is None:
            self.delete("owner", character)
        else:
            self.put("owner", character, seat.number)

    def may_play(self, character: str) -> bool:
        return self.seat.gm or self.get("owner", character) == self.seat.number

    @property
    def bound(self) -> str | None:
        """The character for whom this seat speaks when it names none."""
        character: str | None = self.get("bound", str(self.seat.number))
        return character if character is not None and self.may_play(character) else None

    def bind(self, character: str | None, seat: Seat | None = None) -> None:
        number = str((seat or self.seat).number)
        if character is None:
            self.delete("bound", number)
        else:
            self.put("bound", number, character)

    # Who sees what

    def privately(
        self, public: Result | str | None = None, also: Iterable[Seat | None] = (), *, line: bool = True
    ) -> None:
        """Keep the answer for its author, the GM and `also`. Other seats see `public`, and the line if `line`."""
        shown = say(public) if isinstance(public, str) else public
        self.privacy = Privacy(shown, tuple(seat.number for seat in also if seat), line and public is not None)

    def overheard(self, character: str | None) -> bool:
        """Would a change to this character, or with None to the whole table, give a secret roll away?"""
        if not self.secret:
            return False
        watchers = self.seats() if character is None else [self.owner(character)]
        return any(seat and not seat.gm and seat.number != self.seat.number for seat in watchers)

    # Files

    def file(self, reader: Reader) -> Upload:
        """The upload that came with the line, or else the file that the rest of the line names."""
        from paravent.base.files import read_bytes

        start = reader.at
        path, _overwrite = read_path(reader)
        if self.upload is not None:
            return self.upload
        if not self.seat.local:
            raise reader.error(Code.FORBIDDEN, _("Files are not read by their path here: send the file itself."), start)
        if not path:
            raise reader.wanted(_("a file's path"))
        return Upload(path, read_bytes(path))

    def deliver(self, reader: Reader, name: str, text: str, media: str = "text/plain") -> Result:
        """Write `text` to the path that ends the line. With no path, the answer shows it and offers it as `name`."""
        start = reader.at
        path, overwrite = read_path(reader)
        if not path:
            shown = text.removeprefix("\ufeff").replace("\r\n", "\n").rstrip("\n")
            return say(shown, file={"name": name, "media": media, "content": text})
        if not self.seat.local:
            message = _("Files are not written here: leave out the path, and the answer brings the file.")
            raise reader.error(Code.FORBIDDEN, message, start)
        self.source.finish()  # the last refusal that could still come
        advice = _("End the line with “{word}” to replace it.", word=OVERWRITE)
        with replacing(path, overwrite=overwrite, advice=advice) as draft:
            draft.write_bytes(text.encode())
        return say(_("Written to {path}.", path=path), path=path)

    # Waits

    def ask(
        self, by: str, key: str, choices: Iterable[tuple[Word, object]], data: Any, seat: Seat | None = None
    ) -> Prompt:
        """Wait for a seat's `choose`, which goes to `chosen` in the part `by`. It replaces a wait of the same key."""
        offered = tuple((word, str(help)) for word, help in choices)
        prompt = Prompt(by, key, (seat or self.seat).number, self.id, offered, data)
        self.write({("wait", prompt.name): prompt.stored()})
        return prompt

    def waits(self, by: str | None = None) -> list[Prompt]:
        """The open waits, oldest first."""
        found = (prompt for prompt in prompts.every(self.documents) if by in (None, prompt.by))
        return sorted(found, key=lambda prompt: (prompt.entry, prompt.key))

    def settle(self, prompt: Prompt) -> None:
        self.delete("wait", prompt.name)
