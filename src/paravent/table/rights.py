"""Who owns which character, and what a seat may do."""

from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import fold, hint, shortened
from paravent.table import seats
from paravent.table.documents import BOUND, OWNER, Draft
from paravent.table.seats import Seat

_ = Messages(__file__)


class Rights(NamedTuple):
    """Characters are named by their keys."""

    documents: Draft
    seat: Seat

    def require_gm(self) -> None:
        seats.require_gm(self.seat)

    def seats(self) -> list[Seat]:
        return [seat for seat in seats.every(self.documents.texts) if not seat.removed]

    def seat_named(self, typed: str) -> Seat:
        seated = self.seats()
        if seat := next((seat for seat in seated if fold(seat.name) == fold(typed)), None):
            return seat
        message = _("Nobody named “{name}” has a seat here.", name=shortened(typed))
        raise ParaventError(Code.NOT_FOUND, message + hint(typed, [seat.name for seat in seated]))

    def owner(self, character: str) -> Seat | None:
        number = self.documents.get(OWNER, character)
        return None if number is None else seats.numbered(self.documents.texts, number)

    def give(self, character: str, seat: Seat | None) -> None:
        """Make a character that seat's, or nobody's. No other seat stays bound to it."""
        for number, bound in self.documents.all(BOUND).items():
            if bound == character and (seat is None or number != str(seat.number)):
                self.documents.delete(BOUND, number)
        if seat is None:
            self.documents.delete(OWNER, character)
        else:
            self.documents.put(OWNER, character, seat.number)

    def may_play(self, character: str) -> bool:
        return self.seat.gm or self.documents.get(OWNER, character) == self.seat.number

    @property
    def bound(self) -> str | None:
        """The character for whom this seat speaks when it names none."""
        character = self.documents.get(BOUND, str(self.seat.number))
        return character if character is not None and self.may_play(character) else None

    def bind(self, character: str | None, seat: Seat | None = None) -> None:
        number = str((seat or self.seat).number)
        if character is None:
            self.documents.delete(BOUND, number)
        else:
            self.documents.put(BOUND, number, character)
