"""The table as a whole: who sits there, and all that a seat's page shows."""

from typing import TypedDict

from paravent.table import prompts
from paravent.table.commands.undo import undoable
from paravent.table.context import Context
from paravent.table.permissions import PLAYER_UNDO, TYPED_DICE, allows
from paravent.table.seats import Seat
from paravent.table.session import Session
from paravent.table.views import calls, fights, sheets
from paravent.table.views.menus import own_games


class Seated(TypedDict):
    number: int
    name: str
    gm: bool


class Roster(TypedDict):
    id: str
    name: str
    system: str | None
    last: int
    seat: int
    seats: list[Seated]


def roster(session: Session, seat: Seat) -> Roster:
    table = session.about()
    seats = [Seated(number=other.number, name=other.name, gm=other.gm) for other in session.seats()]
    return Roster(id=table.id, name=table.name, system=table.system, last=table.last, seat=seat.number, seats=seats)


def _awaited(context: Context) -> list[dict[str, int]]:
    told = (one for one in prompts.pending(context) if context.seat.gm or not one.kind.secret(one.data))
    return [{"id": prompt.entry, "seat": prompt.seat} for prompt in told]


def state(session: Session, seat: Seat) -> dict[str, object]:
    """Everything but the log and the sheets themselves. `undoable` are the entries that this seat may take back, and
    `undo` the newest. `waiting` is what it may choose, and `awaited` whom each open choice waits for.
    """

    def read(context: Context) -> dict[str, object]:
        ids = undoable(context)
        own = {"defaults": context.defaults, "fight": fights.with_forms(context), "awaited": _awaited(context)}
        undo = {"undoable": ids, "undo": ids[0] if ids else None}
        may = {"undo": allows(context, PLAYER_UNDO), "typeDice": allows(context, TYPED_DICE)}
        return (
            sheets.listing(context)
            | own
            | undo
            | {"may": may, "calls": calls.listed(context), "games": own_games(context)}
        )

    return {
        **roster(session, seat),
        "claims": session.claims(seat),
        **session.look(seat, read),
        "waiting": session.page(0, 0).waiting(seat),
    }
