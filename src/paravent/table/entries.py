"""Writing a log entry, and reading it as one seat may. Every route to the log goes through `Page.seen_by`."""

import json
import time
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple, Required, TypedDict

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result, say
from paravent.storage.store import FIXED, LIVE, UNDONE, Documents, Entry, Transaction, encode
from paravent.table import abridging, prompts, seats
from paravent.table.context import Context
from paravent.table.seating import holder
from paravent.table.seats import Seat

_ = Messages(__file__)

Parse = Callable[[str], Any]

_OWN_KEYS = ("counters", "warnings", "sheet", "file", "path", "again", "closes", "private")  # never for other seats
_SAID_OF_ANY = ("id", "who", "seat", "at")  # even of a secret roll


class StillOpen(TypedDict, total=False):
    choices: list[str]
    chooser: int
    offers: list[prompts.Offer]


class Seen(StillOpen, total=False):
    """An entry as a seat sees it: these keys, and the others of its line's result."""

    id: Required[int]
    who: Required[str | None]
    seat: Required[int]
    at: Required[str]
    kind: Required[str]
    secret: Required[bool]
    undone: Required[bool]
    text: Required[str]
    display: Required[Any]  # `Display.to_json`
    line: str | None
    total: int | str | None
    hints: list[str]
    status: list[str]  # the notes that say where a fight then stood
    story: list[dict[str, Any]]  # what a recap tells of it: each a `Beat`
    again: str
    answers: int
    hidden: bool
    abridged: bool  # the answer was too long to keep whole
    expanded: str  # for the GM: what macros made of the line
    refused: int  # for the GM: this player's lines refused after dice fell, since their last roll
    gm_notes: list[str]  # those two, in words


class Waiting(prompts.Offer):
    id: int
    chooser: int


def written(context: Context, result: Result, *, live: bool, **backing: object) -> tuple[Entry, Result]:
    """The entry for a line, and its author's answer."""
    line = context.text.strip()
    stamp: dict[str, object] = {
        "id": context.entry.id,
        "who": context.seat.name or None,
        "seat": context.seat.number,
        "at": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "kind": context.entry.kind,
        "typed": context.entry.typed or context.source.typed,
        "secret": context.entry.secret,
        "undone": False,
    }
    if context.line.label and "label" not in result.fields:
        stamp["label"] = context.line.label
    fields = {**result.fields, **stamp, "line": line}
    veil = context.entry.veil
    if context.entry.secret or context.entry.privacy or veil:
        fields["private"] = True
    if context.entry.privacy and not (context.entry.secret or veil):
        public, also, with_line = context.entry.privacy
        shown = (public or say(_("Something changed at the table."))).to_json() | stamp
        if not with_line:
            shown.pop("label", None)
        if "answers" in fields:  # so that others see a roll and its choice as one too
            shown["answers"] = fields["answers"]
        kept = abridging.stored(shown | {"line": line if with_line else None})
        backing |= {"public": json.loads(kept), "also": also}
    if context.entry.expanded:
        backing["expanded"] = "\n".join(context.entry.expanded)
    answer = Result(fields, result.display)
    state = LIVE if live else FIXED
    text = abridging.stored(answer.to_json())
    if veil:  # the whole is kept in the backing, so that whatever reads an entry's result reads the veil
        backing["veiled"] = json.loads(text)
        shown = veil.to_json() | stamp | {"typed": False, "secret": False}
        shown.pop("label", None)
        text = abridging.stored(shown)
        answer = answer if context.seat.gm else Result.from_json(shown)
    return Entry(context.entry.id, context.seat.number, state, text, encode(backing), context.entry.luck), answer


def open_keys(documents: Documents, first: int = 0) -> dict[int, StillOpen]:
    """For each entry from `first` on with a choice still open, the keys that say so."""
    return {
        prompt.entry: {
            "choices": [word.en for word, _help in prompt.choices],
            "chooser": prompt.seat,
            "offers": prompt.offers(),
        }
        for prompt in sorted(prompts.every(documents, first), key=lambda one: one.key, reverse=True)  # the first wins
    }


def parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        raise ParaventError(Code.STORAGE, _("An entry of the log is damaged: go back to a backup.")) from None


class Audience(Enum):
    """All that matters of a seat, to what it sees of an entry."""

    GM = auto()
    OWN = auto()  # its author
    TOLD = auto()  # one of those whom it concerns
    OTHER = auto()


def audience_of(entry: Entry, seat: Seat, parse: Parse = parsed) -> Audience:
    if seat.gm or seat.number == entry.seat:
        return Audience.GM if seat.gm else Audience.OWN
    return Audience.TOLD if seat.number in parse(entry.backing).get("also", ()) else Audience.OTHER


def _for_the_gm(backing: dict[str, Any]) -> dict[str, Any]:
    """It is kept in the backing, so that no answer holds it: on Discord an answer is everyone's."""
    notes = []
    if count := backing.get("refused"):
        notes.append(
            _.plural(
                "Since this player's last roll, {n} line was refused after its dice fell.",
                "Since this player's last roll, {n} lines were refused after their dice fell.",
                count,
            )
        )
    if text := backing.get("expanded"):  # spaces could push its end out of sight
        notes.append(_("Macros made this of the line: {text}", text=" ".join(text.split())))
    return (
        {key: backing[key] for key in ("refused", "expanded") if key in backing} | {"gm_notes": notes} if notes else {}
    )


def seen(entry: Entry, audience: Audience, still_open: StillOpen | None = None, parse: Parse = parsed) -> Seen:
    data = parse(entry.result)
    if audience is Audience.GM:
        backing = parse(entry.backing)
        data = backing.get("veiled", data) | _for_the_gm(backing)
    elif audience is not Audience.OWN and data["secret"]:
        said = {key: data[key] for key in _SAID_OF_ANY}
        kind, text = ("note", _("A secret note.")) if data["kind"] == "note" else ("roll", _("A secret roll."))
        data = say(text).to_json() | said | {"kind": kind, "secret": True, "hidden": True}
        still_open = None
    elif audience is Audience.OTHER:
        data = {key: value for key, value in parse(entry.backing).get("public", data).items() if key not in _OWN_KEYS}
    now: Seen = data | {"undone": entry.state == UNDONE, "choices": []} | (still_open or {})
    return now


class Page(NamedTuple):
    """Some of the log, read once for any number of seats."""

    entries: list[Entry]
    documents: Documents
    last: int  # the table's newest id: there is more to read if this page ends before it
    parse: Parse = parsed

    def shared(self) -> "Page":
        """The same page for many readers: each entry is parsed once, and what they see shares its parts."""
        return self._replace(parse=cache(parsed))

    def holder(self, token: str) -> Seat:
        """The seat of a token, if it still held when this page was read."""
        return holder(self.documents, token)

    def audiences(self, seat: Seat) -> tuple[Audience, ...]:
        """Seats with the same see the same of this page."""
        seat = seats.present(self.documents, seat)
        return tuple([audience_of(entry, seat, self.parse) for entry in self.entries])

    def seen_by(self, seat: Seat) -> list[Seen]:
        still_open = open_keys(self.documents, self.entries[0].id) if self.entries else {}
        paired = zip(self.entries, self.audiences(seat), strict=True)
        return [seen(entry, audience, still_open.get(entry.id), self.parse) for entry, audience in paired]

    def waiting(self, seat: Seat) -> list[Waiting]:
        """What this seat may choose now."""
        seat = seats.present(self.documents, seat)
        asked = (prompt for prompt in prompts.every(self.documents) if prompt.open_to(seat))
        return [{**offer, "id": prompt.entry, "chooser": prompt.seat} for prompt in asked for offer in prompt.offers()]


def page(transaction: Transaction, after: int, limit: int) -> Page:
    after = min(max(0, after), transaction.last)
    limit = min(limit, transaction.last - after)
    return Page(transaction.entries(after, limit) if limit > 0 else [], transaction.documents, transaction.last)


def single(transaction: Transaction, number: int) -> Page:
    if not 1 <= number <= transaction.last:
        raise ParaventError(Code.NOT_FOUND, _("The log has no entry {id}.", id=number))
    return page(transaction, number - 1, 1)
