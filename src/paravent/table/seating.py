"""Taking and leaving a seat. A token or an invitation is kept only as its hash, among its own table's documents."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import fold
from paravent.storage.store import Changes, Documents, Store, encode
from paravent.table import arrivals, seats
from paravent.table.arrivals import ARRIVAL, Arrival, hashed
from paravent.table.seats import Seat

_ = Messages(__file__)

_INVITATION = encode(None)  # what a token's document holds in place of a seat's number


def _minted(whose: str, size: int = 32) -> tuple[str, Changes]:
    from secrets import token_urlsafe

    token = token_urlsafe(size)
    return token, {("token", hashed(token)): whose}


def _revoked(documents: Documents, whose: str, *keep: str | None) -> Changes:
    kept = {hashed(token) for token in keep if token}
    return {
        ("token", key): None for key, held in documents.get("token", {}).items() if held == whose and key not in kept
    }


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
    held = documents.get("token", {}).get(hashed(token), _INVITATION)
    seat = None if held == _INVITATION else seats.numbered(documents, int(held))
    if seat is None:
        raise seats.no_seat()
    return seat


def _require_invitation(documents: Documents, invite: str) -> None:
    if documents.get("token", {}).get(hashed(invite)) != _INVITATION:
        raise ParaventError(Code.FORBIDDEN, _("This invitation is not valid. Ask the GM for a new one."))


def _claim(documents: Documents, invite: str, name: str, secret: str) -> Arrival:
    _require_invitation(documents, invite)
    name = seats.checked(name)
    seat = next((seat for seat in seats.every(documents) if not seat.removed and fold(seat.name) == fold(name)), None)
    if seat is None:
        raise ParaventError(Code.NOT_FOUND, _("Nobody named {name} sits at this table.", name=name))
    if len(arrivals.waiting(documents)) >= arrivals.WAITING:
        raise ParaventError(Code.LIMIT, _("Too many people are waiting for the GM. Try again later."))
    return arrivals.new(secret, name, seat.number, "waiting")


def _answerable(documents: Documents, gm: Seat) -> Iterator[tuple[str, Arrival, Seat]]:
    """A GM answers for the players' seats and their own, as they make links for them."""
    for id, arrival in arrivals.waiting(documents).items() if gm.gm else ():
        claimed = seats.numbered(documents, arrival["seat"])
        if claimed and (claimed == gm or not claimed.gm):
            yield id, arrival, claimed


class Seating:
    """The part of a session that deals with seats. None of it is logged, and `undo` never reaches it."""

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

    def revoke(self, seat: Seat, keep: str | None = None, spare: str | None = None) -> None:
        """End all of a seat's tokens but these two: the caller's own, and one just handed out."""
        with self.store.transaction(write=True) as transaction:
            transaction.save(_revoked(transaction.documents, str(seat.number), keep, spare))

    def authenticate(self, token: str) -> Seat:
        return holder(self._documents(), token)

    def invite(self, seat: Seat, renew: bool = False) -> str:
        """A further invitation. With `renew`, the earlier ones stop working, and the claims made with them lapse."""
        with self.store.transaction(write=True) as transaction:
            seats.require_gm(seats.present(transaction.documents, seat))
            invitation, changes = _minted(_INVITATION, 16)
            if renew:
                unanswered = {(ARRIVAL.name, id): None for id in arrivals.waiting(transaction.documents)}
                changes = {**_revoked(transaction.documents, _INVITATION), **unanswered, **changes}
            transaction.save(changes)
            return invitation

    def join(self, invite: str, name: str, key: str | None = None, *, exact: bool = False) -> tuple[Seat, str]:
        """The same `key` gets the same seat and token again. With `exact`, a name that is taken is refused."""
        secret = f"join {invite} {key}"
        with self.store.transaction(write=True) as transaction:
            documents = transaction.documents
            earlier = arrivals.recent(documents).get(hashed(secret)) if key else None
            if earlier and earlier["token"] in documents.get("token", {}):
                if earlier["name"] != seats.checked(name):
                    raise ParaventError(Code.CONFLICT, _("This key was already used to join under another name."))
                return _other(documents, earlier["seat"]), arrivals.token_of(earlier["salt"], secret)
            _require_invitation(documents, invite)
            seat = _new(documents, name, False, None)
            if exact and seat.name != seats.checked(name):
                message = _("{name} already has a seat at this table.", name=seats.checked(name))
                raise ParaventError(Code.CONFLICT, message)
            if key:
                arrival = arrivals.new(secret, seats.checked(name), seat.number, "seated")
                token = arrivals.token_of(arrival["salt"], secret)
                changes = arrivals.saved(documents, hashed(secret), arrival)
            else:
                token, changes = _minted(str(seat.number))
            transaction.save({**_saved(seat), **changes})
            return seat, token

    def claim(self, invite: str, name: str, secret: str) -> tuple[str, str | None]:
        """Ask for a seat back, or ask again: the code that the GM sees and, once the GM has confirmed, a token."""
        secret = f"claim {secret}"
        documents = self._documents()  # asking again is the usual case, and needs no lock
        arrival = arrivals.recent(documents).get(hashed(secret))
        if arrival is None:
            with self.store.transaction(write=True) as transaction:
                documents = transaction.documents
                arrival = arrivals.recent(documents).get(hashed(secret)) or _claim(documents, invite, name, secret)
                transaction.save(arrivals.saved(documents, hashed(secret), arrival))
        if arrival["state"] == "waiting" and seats.numbered(documents, arrival["seat"]):
            return arrival["code"], None
        if arrival["token"] not in documents.get("token", {}):
            raise ParaventError(Code.FORBIDDEN, _("The GM did not confirm that this seat is yours."))
        return arrival["code"], arrivals.token_of(arrival["salt"], secret)

    def claims(self, seat: Seat) -> list[dict[str, object]]:
        documents = self._documents()
        return [
            {"id": id, "name": claimed.name, "gm": claimed.gm, "code": arrival["code"]}
            for id, arrival, claimed in _answerable(documents, seats.present(documents, seat))
        ]

    def answer_claim(self, seat: Seat, id: str, confirm: bool) -> None:
        """Giving the same answer twice does no more than once."""
        state: Literal["seated", "refused"] = "seated" if confirm else "refused"
        with self.store.transaction(write=True) as transaction:
            documents = transaction.documents
            seats.require_gm(seat := seats.present(documents, seat))
            arrival = arrivals.recent(documents).get(id)
            if arrival and arrival["state"] == state:
                return
            if arrival is None or id not in (open for open, *_rest in _answerable(documents, seat)):
                raise ParaventError(Code.NOT_FOUND, _("Nobody is waiting for that seat any more."))
            arrival["state"], arrival["until"] = state, arrivals.deadline()
            transaction.save(arrivals.saved(documents, id, arrival))
