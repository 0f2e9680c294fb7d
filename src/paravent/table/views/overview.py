"""The table as a whole: who sits there, and all that a seat's page shows."""

from typing import TypedDict

from paravent.table.commands.undo import undoable
from paravent.table.context import Context
from paravent.table.permissions import PLAYER_UNDO, TYPED_DICE, allows
from paravent.table.seats import Seat
from paravent.table.session import Session
from paravent.table.views import fights, sheets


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


def state(session: Session, seat: Seat) -> dict[str, object]:
    """Everything but the log and the sheets themselves. `undo` is the entry that this seat may take back."""

    def read(context: Context) -> dict[str, object]:
        own = {"defaults": context.defaults, "fight": fights.with_forms(context), "undo": undoable(context)}
        may = {"undo": allows(context, PLAYER_UNDO), "typeDice": allows(context, TYPED_DICE)}
        return sheets.listing(context) | own | {"may": may}

    return {**roster(session, seat), **session.look(seat, read), "waiting": session.page(0, 0).waiting(seat)}
