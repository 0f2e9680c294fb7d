"""Counts a player's lines that are refused after their dice fell. They make no entry, so each is a free reroll."""

from paravent.storage.store import Changes, Transaction, encode
from paravent.table import seats
from paravent.table.context import Context
from paravent.table.documents import NUMBER, DocumentKind, Draft
from paravent.table.seats import Seat

REFUSED = DocumentKind[int]("refused", int, NUMBER, undoable=False)  # by seat: how many since its last roll


def count(transaction: Transaction, seat: Seat) -> None:
    if not seats.present(transaction.documents, seat).gm:
        key = str(seat.number)
        transaction.save({(REFUSED.name, key): encode((Draft(transaction.documents).get(REFUSED, key) or 0) + 1)})


def owed(context: Context) -> tuple[int, Changes]:
    """The count that this line must tell the GM if it is a roll, and the change that starts it again."""
    key = str(context.seat.number)
    number = context.documents.get(REFUSED, key)
    if number and (context.entry.kind in ("roll", "choice") or context.source.thrown):
        return number, {(REFUSED.name, key): None}
    return 0, {}
