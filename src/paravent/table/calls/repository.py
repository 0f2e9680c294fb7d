"""The calls that a table keeps. Each answer is a document of its own, so that any of them can be undone alone."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple, NotRequired

from typing_extensions import TypedDict

from paravent.base.display import Tone
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.table import seats
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, NUMBER, DocumentKind
from paravent.table.seats import Seat
from paravent.table.shapes import SeatNumber, Where

_ = Messages(__file__)

MOST_OPEN = 20
MOST_ASKED = 50  # in one call
STAKE = 300  # characters
KEPT = 5  # finished calls, for `ask show` and a late `choose`; the log has the rest


class Asked(TypedDict):
    name: str
    character: str | None  # its key
    seat: SeatNumber | None  # for a player who has no character
    traits: list[str]  # none, if they are the answer's to pick


class StoredCall(TypedDict):
    asked: Annotated[list[Asked], Where(lambda asked: 0 < len(asked) <= MOST_ASKED)]
    trait: str  # as the GM named it
    terms: str  # the options that it states, as a line spells them
    hidden: bool
    yes: str | None
    no: str | None
    label: str | None
    ended: bool


class StoredAnswer(TypedDict):
    entry: int
    outcome: str | None
    success: bool | None
    verdict: str
    tone: Tone
    traits: NotRequired[str]  # that were rolled


CALL = DocumentKind[StoredCall]("call", StoredCall, NUMBER)  # by the id of the entry that made it
ANSWERED = DocumentKind[StoredAnswer]("call-answer", StoredAnswer, f"{NUMBER}:{NUMBER}")  # by call, then place


class Call(NamedTuple):
    id: int
    data: StoredCall

    def slot(self, place: int) -> str:
        return f"{self.id}:{place}"

    def stake(self, success: bool | None) -> str | None:
        return None if success is None else self.data["yes"] if success else self.data["no"]


def find(context: Context, number: int) -> Call | None:
    data = context.documents.get(CALL, str(number))
    return Call(number, data) if data else None


def every(context: Context) -> Iterator[Call]:
    """Newest first."""
    keys = sorted(context.documents.of(CALL), key=int, reverse=True)
    return (Call(int(key), context.documents.need(CALL, key)) for key in keys)


def numbered(context: Context, number: int) -> Call:
    if call := find(context, number):
        return call
    raise ParaventError(Code.NOT_FOUND, _("Entry {id} is no call that the table still keeps.", id=number))


def unanswered(context: Context, call: Call) -> list[int]:
    """The places of those who have not answered, and are still at the table."""
    characters, answers = context.documents.of(CHARACTER), context.documents.of(ANSWERED)
    return [
        place
        for place, one in enumerate(call.data["asked"])
        if call.slot(place) not in answers and (one["character"] in characters or player(context, one))
    ]


def awaited(context: Context, call: Call) -> list[int]:
    return [] if call.data["ended"] else unanswered(context, call)


def open_calls(context: Context) -> list[Call]:
    return [call for call in every(context) if awaited(context, call)]


def player(context: Context, one: Asked) -> Seat | None:
    """Whose answer it is now: a character may have changed hands since the call."""
    if one["character"] is not None:
        return context.rights.owner(one["character"])
    return None if one["seat"] is None else seats.numbered(context.documents.texts, one["seat"])


def is_played(context: Context, one: Asked) -> bool:
    seat = player(context, one)
    return seat is not None and not seat.gm


def is_own(context: Context, one: Asked) -> bool:
    seat = player(context, one)
    return seat is not None and seat.number == context.seat.number


def follow(context: Context, old: str, new: str | None, name: str | None = None) -> None:
    """The answers that were due from `old` are now due from `new`, or from nobody."""
    for call in every(context):
        asked = call.data["asked"].copy()
        for place, one in enumerate(asked):
            if one["character"] == old and not (
                call.data["ended"] or call.slot(place) in context.documents.of(ANSWERED)
            ):
                asked[place] = one | {"character": new, "name": name or one["name"]}
                context.documents.put(CALL, str(call.id), call.data | {"asked": asked})


def add(context: Context, data: StoredCall) -> Call:
    calls = list(every(context))
    finished = [call for call in calls if not awaited(context, call)]
    if len(calls) - len(finished) >= MOST_OPEN:
        message = _("At most {most} calls may be open. Close one with “ask end”.", most=MOST_OPEN)
        raise ParaventError(Code.LIMIT, message)
    for old in finished[KEPT:]:
        context.documents.delete(CALL, str(old.id))
        for place in range(len(old.data["asked"])):
            context.documents.delete(ANSWERED, old.slot(place))
    context.documents.put(CALL, str(context.entry.id), data)
    return Call(context.entry.id, data)
