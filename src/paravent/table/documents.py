"""What a table stores besides its log: JSON documents, each of a declared kind and under a key."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, NotRequired, TypeVar

from typing_extensions import TypedDict  # pydantic cannot read the standard one before Python 3.12

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import shortened
from paravent.storage.store import Changes, Documents, changed, encode
from paravent.table.shapes import Name, SeatNumber, Where

_ = Messages(__file__)

T = TypeVar("T")

KEY = 500  # characters; PostgreSQL cannot index much more
SINGLE, NUMBER = "", "[0-9]{1,9}"  # patterns of keys

KINDS: dict[str, "DocumentKind[Any]"] = {}


@dataclass(frozen=True, eq=False)
class DocumentKind(Generic[T]):
    """Declaring a kind registers it, and an imported table is then checked against its `shape`."""

    name: str
    shape: object  # the type `T`
    keys: str | None = None  # a pattern, if not any text will do
    undoable: bool = True

    def __post_init__(self) -> None:
        KINDS[self.name] = self


class About(TypedDict):
    name: Name
    system: str | None


class StoredSeat(TypedDict):
    name: str
    gm: bool
    identity: str | None
    removed: bool


class StoredMacro(TypedDict):
    seat: int | None  # None if it is everyone's
    pattern: str
    body: str
    kind: Literal["regex", "text", "word"]
    enabled: bool
    comment: str


class StoredCharacter(TypedDict):
    """The rest of a sheet is its game's to declare and to check."""

    name: str
    system: str


class StoredRuleset(TypedDict):
    name: str
    system: str
    description: str
    defaults: dict[str, str]
    macros: list[tuple[str, str, bool | None]]
    template: dict[str, Any]
    derived: list[tuple[tuple[str, ...], str]]
    points: dict[str, int]
    game: NotRequired[str]


class RosterRow(TypedDict):
    key: str
    side: Annotated[int, Where(lambda side: side in (0, 1))]
    copy: NotRequired[str]  # the key of its model


class StoredFight(TypedDict):
    system: str
    roster: list[RosterRow]
    state: dict[str, Any]  # the game's own
    opened: NotRequired[int]  # the last round that no longer waits for declarations
    guided: NotRequired[bool]  # if it differs from the table's setting


class Pin(TypedDict):
    """A chat message that is kept up to date."""

    message: int
    settled: bool  # it tells how the thing ended, and so stays as it is once the table lets that go
    thread: NotRequired[int]  # if it is in one, and not in the table's own channel


TABLE = DocumentKind[About]("table", About, SINGLE, undoable=False)
SEAT = DocumentKind[StoredSeat]("seat", StoredSeat, NUMBER, undoable=False)
# By the token's hash: its seat's number, or None for an invitation.
TOKEN = DocumentKind[int | None]("token", SeatNumber | None, undoable=False)
PIN = DocumentKind[Pin]("pin", Pin, undoable=False)  # by what the message shows
# By the option's English word. None sets aside a default of the ruleset.
SETTING = DocumentKind[str | None]("setting", str | None)
MACRO = DocumentKind[StoredMacro]("macro", StoredMacro, NUMBER)
CHARACTER = DocumentKind[StoredCharacter]("character", StoredCharacter)
OWNER = DocumentKind[int]("owner", SeatNumber)  # by character
PLAYED = DocumentKind[bool]("played", bool)  # by character: it has rolled or fought, so its creation is over
PREDATES = DocumentKind[bool]("predates", bool)  # by character: it was at the table before the ruleset
BOUND = DocumentKind[str]("bound", str, NUMBER)  # by seat: the character that it speaks for
COUNTER = DocumentKind[int]("counter", int)  # those that the whole table shares
RULESET = DocumentKind[StoredRuleset]("ruleset", StoredRuleset, SINGLE)
# The file as it was written, kept apart since most lines read the ruleset.
RULESET_SOURCE = DocumentKind[str]("ruleset-source", str, SINGLE)
FIGHT = DocumentKind[StoredFight]("fight", StoredFight, SINGLE)
STANDING = DocumentKind[str]("standing", str)  # by character: its standing answer to attacks


class Draft:
    """A table's documents, with the changes of one line. Nothing reaches storage until that line is saved."""

    def __init__(self, texts: Documents) -> None:
        self.texts = texts
        self.changes: dict[tuple[str, str], str | None] = {}

    def of(self, kind: DocumentKind[T]) -> Mapping[str, str]:
        """By key, each document's JSON text: enough to test for one, or to key a cache."""
        return self.texts.get(kind.name, {})

    def get(self, kind: DocumentKind[T], key: str = "") -> T | None:
        text = self.of(kind).get(key)
        return None if text is None else json.loads(text)

    def need(self, kind: DocumentKind[T], key: str = "") -> T:
        """A document that the caller knows to be there."""
        value: T = json.loads(self.of(kind)[key])
        return value

    def keys(self, kind: DocumentKind[T]) -> list[str]:
        return sorted(self.of(kind))

    def all(self, kind: DocumentKind[T]) -> dict[str, T]:
        return {key: self.need(kind, key) for key in self.keys(kind)}

    def put(self, kind: DocumentKind[T], key: str, value: T) -> None:
        if len(key) > KEY or "\0" in key or key.encode(errors="replace").decode() != key:
            raise ParaventError(Code.RANGE, _("“{name}” cannot serve as a name.", name=shortened(ascii(key))))
        self.write({(kind.name, key): encode(value)})

    def delete(self, kind: DocumentKind[T], key: str = "") -> None:
        if key in self.of(kind):
            self.write({(kind.name, key): None})

    def write(self, changes: Changes) -> None:
        self.changes.update(changes)
        self.texts = changed(self.texts, changes)
