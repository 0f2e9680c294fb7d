"""Taking and leaving a seat. A token or an invitation is kept only as its hash, among its own table's documents."""

from hashlib import sha256
from itertools import count

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import fold
from paravent.storage.store import Changes, Documents, Store, encode
from paravent.table import seats
from paravent.table.seats import Seat

_ = Messages(__file__)

_INVITATION = encode(None)  # what a token's document holds in place of a seat's number


def _hashed(token: str) -> str:
    # A token is 128 random bits or more, so a fast hash is enough.
    return sha256(token.encode(errors="replace")).hexdigest()


def _minted(whose: str, size: int = 32) -> tuple[str, Changes]:
    from secrets import token_urlsafe

    token = token_urlsafe(size)
    return token, {("token", _hashed(token)): whose}


def _revoked(documents: Documents, whose: str, keep: str | None = None) -> Changes:
    kept = keep and _hashed(keep)
    return {("token", key): None for key, held in documents.get("token", {}).items() if held == whose and key != kept}


def _saved(seat: Seat) -> Changes:
    return {("seat", str(seat.number)): seat.stored()}


def _free_name(documents: Documents, name: str, number: int) -> str:
    """The name, with a number after it if another seat has it: nobody passes for somebody else."""
    taken = {fold(seat.name) for seat in seats.every(documents) if not seat.removed and seat.number != number}
    numbered = (f"{name[: seats.NAME - 5]} {n}" for n in count(2))
    return name if fold(name) not in taken else next(other for other in numbered if fold(other) not in taken)


def _new(documents: Documents, name: str, gm: bool, identity: str | None) -> Seat:
    number = len(documents.get("seat", ())) + 1
    if number > seats.SEATS:
        raise ParaventError(Code.LIMIT, _("A table may have at most {most} seats.", most=seats.SEATS))
    return Seat(number, _free_name(documents, seats.checked(name), number), gm, identity)


def _other(documents: Documents, number: int) -> Seat:
    seat = seats.numbered(documents, number)
    if seat is None or seat.local:
        raise ParaventError(Code.NOT_FOUND, _("There is no seat number {number}.", number=number))
    return seat


def holder(documents: Documents, token: str) -> Seat:
    held = documents.get("token", {}).get(_hashed(token), _INVITATION)
    seat = None if held == _INVITATION else seats.numbered(documents, int(held))
    if seat is None:
        raise seats.no_seat()
    return seat


class Seating:
    """The part of a room that deals with seats. None of it is logged, and `undo` never reaches it."""

    store: Store

    def _documents(self) -> Documents:
        with self.store.transaction(write=False) as transaction:
            return transaction.documents

    def seats(self) -> list[Seat]:
        return [seat for seat in seats.every(self._documents()) if not seat.removed]

    def add_seat(self, name: str, gm: bool = False, identity: str | None = None) -> Seat:
        with self.store.transaction(write=True) as transaction:
            seat = _new(transaction.documents, name, gm, identity)
            transaction.save(_saved(seat))
            return seat

    def identify(self, identity: str, name: str, gm: bool | None = None) -> Seat:
        """The seat of someone known elsewhere, made at their first line. It follows their name, and `gm` if given."""
        name = seats.tidy(name)[: seats.NAME].strip() or "?"
        for write in (False, True):  # nearly always nothing is new, and no lock is needed
            with self.store.transaction(write=write) as transaction:
                documents = transaction.documents
                known = next((seat for seat in seats.every(documents) if seat.identity == identity), None)
                if known is None:
                    seat = _new(documents, name, bool(gm), identity)
                elif known.removed and not gm:
                    raise seats.no_seat()
                else:
                    called = name if name == known.name else _free_name(documents, name, known.number)
                    seat = known._replace(name=called, gm=known.gm if gm is None else gm, removed=False)
                if seat == known:
                    break
                if write:
                    transaction.save(_saved(seat))
        return seat

    def set_gm(self, number: int, gm: bool = True) -> Seat:
        with self.store.transaction(write=True) as transaction:
            seat = _other(transaction.documents, number)._replace(gm=gm)
            transaction.save(_saved(seat))
            return seat

    def remove_seat(self, seat: Seat, number: int) -> None:
        """The GM removes a seat, or a player leaves. Its characters stay, for the GM to give to another."""
        with self.store.transaction(write=True) as transaction:
            documents = transaction.documents
            seat = seats.present(documents, seat)
            if seat.number != number:
                seats.require_gm(seat)
            leaving = _other(documents, number)
            if leaving == seat and seat.gm:
                raise ParaventError(Code.CONFLICT, _("A GM cannot remove their own seat."))
            transaction.save({**_saved(leaving._replace(removed=True)), **_revoked(documents, str(number))})

    def grant(self, seat: Seat) -> str:
        """One more token for a seat."""
        with self.store.transaction(write=True) as transaction:
            token, changes = _minted(str(_other(transaction.documents, seat.number).number))
            transaction.save(changes)
            return token

    def revoke(self, seat: Seat, keep: str | None = None) -> None:
        with self.store.transaction(write=True) as transaction:
            transaction.save(_revoked(transaction.documents, str(seat.number), keep))

    def authenticate(self, token: str) -> Seat:
        return holder(self._documents(), token)

    def invite(self, seat: Seat, renew: bool = False) -> str:
        """A further invitation. With `renew`, the earlier ones stop working."""
        with self.store.transaction(write=True) as transaction:
            seats.require_gm(seats.present(transaction.documents, seat))
            invitation, changes = _minted(_INVITATION, 16)
            transaction.save({**(_revoked(transaction.documents, _INVITATION) if renew else {}), **changes})
            return invitation

    def join(self, invite: str, name: str) -> tuple[Seat, str]:
        with self.store.transaction(write=True) as transaction:
            if transaction.documents.get("token", {}).get(_hashed(invite)) != _INVITATION:
                raise ParaventError(Code.FORBIDDEN, _("This invitation is not valid. Ask the GM for a new one."))
            seat = _new(transaction.documents, name, False, None)
            token, changes = _minted(str(seat.number))
            transaction.save({**_saved(seat), **changes})
            return seat, token
