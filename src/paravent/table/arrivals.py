"""Someone at the door: a join that may be sent again, or a claim to a seat, which waits for the GM.

An arrival is known by a secret that its device chose. Its token follows from that secret and a stored salt, so the
same answer can be given twice though no token is stored. It is forgotten after an hour, and the token stays.
"""

import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Literal

from typing_extensions import TypedDict  # pydantic cannot read the standard one before Python 3.12

from paravent.storage.store import Changes, Documents, encode
from paravent.table.documents import DocumentKind, Draft
from paravent.table.shapes import SeatNumber

LIFETIME = 3_600  # seconds
WAITING = 10  # claims at one table


class Arrival(TypedDict):
    name: str  # as it was asked for
    seat: SeatNumber
    state: Literal["waiting", "seated", "refused"]
    code: str  # shown on the device and to the GM, who may have two claims to one seat
    salt: str
    token: str  # its hash
    until: int


ARRIVAL = DocumentKind[Arrival]("arrival", Arrival, undoable=False)  # by the hash of its secret


def hashed(token: str) -> str:
    # A token is 128 random bits or more, so a fast hash is enough.
    return sha256(token.encode(errors="replace")).hexdigest()


def token_of(salt: str, secret: str) -> str:
    import hmac

    return urlsafe_b64encode(hmac.digest(salt.encode(), secret.encode(errors="replace"), "sha256")).decode().rstrip("=")


def new(secret: str, name: str, seat: int, state: Literal["waiting", "seated"]) -> Arrival:
    from secrets import randbelow, token_hex

    salt, code = token_hex(32), f"{randbelow(10_000):04}"
    token = hashed(token_of(salt, secret))
    return Arrival(name=name, seat=seat, state=state, code=code, salt=salt, token=token, until=deadline())


def deadline() -> int:
    return int(time.time()) + LIFETIME


def recent(documents: Documents) -> dict[str, Arrival]:
    """Oldest first."""
    stored = sorted(Draft(documents).all(ARRIVAL).items(), key=lambda pair: pair[1]["until"])
    return {id: arrival for id, arrival in stored if arrival["until"] > time.time()}


def waiting(documents: Documents) -> dict[str, Arrival]:
    return {id: arrival for id, arrival in recent(documents).items() if arrival["state"] == "waiting"}


def saved(documents: Documents, id: str, arrival: Arrival) -> Changes:
    """With the sweeping of those that have lapsed."""
    lapsed = documents.get(ARRIVAL.name, {}).keys() - recent(documents).keys()
    changes: dict[tuple[str, str], str | None] = {(ARRIVAL.name, old): None for old in lapsed}
    changes[ARRIVAL.name, id] = encode(arrival)
    if arrival["state"] == "seated":
        changes["token", arrival["token"]] = str(arrival["seat"])
    return changes
