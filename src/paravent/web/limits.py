"""What one server process allows, set well above a busy evening."""

import math
import time
from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

from paravent.base import limits
from paravent.base.errors import Code
from paravent.base.locale import Messages
from paravent.web.refusals import Refusal

_ = Messages(__file__)


class Pace(NamedTuple):
    """So many at once, then so many a minute."""

    burst: int
    per_minute: int


class Limits(NamedTuple):
    body: int = limits.FILE * 3 // 2  # bytes: room for a file in base64
    hosts_body: int = 500_000_000  # a whole table, to import
    body_seconds: float = 60
    uploads: int = 10  # large bodies in memory at once: two from an address, and one from a seat
    seat: Pace = Pace(2_000, 3_000)  # requests of one seat
    address: Pace = Pace(2_000, 3_000)  # requests that need no seat, from one address
    creation: Pace = Pace(300, 5)  # tables, from one address
    links: Pace = Pace(100, 1)  # invitations and private links, by one seat
    tables: int = 50_000  # in the database
    streams: int = 5_000
    seat_streams: int = 100
    questions: int = 8  # heavy ones at a time, from one seat or address


def too_many(message: str, seconds: float = 5) -> Refusal:
    return Refusal(429, Code.LIMIT, message, {"Retry-After": str(math.ceil(seconds))})


class Rate:
    """A pace, kept for each of many callers."""

    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._step = 60 / pace.per_minute
        self._clear_at: dict[Hashable, float] = {}  # when each caller's burst is whole again
        self._sweep_at = 1_000
        self._lock = Lock()

    def spend(self, caller: Hashable) -> None:
        with self._lock:
            self._spend(caller, time.monotonic())

    def _spend(self, caller: Hashable, now: float) -> None:
        clear_at = max(now, self._clear_at.get(caller, now)) + self._step
        wait = clear_at - now - self._pace.burst * self._step
        if wait > 1e-6:
            message = _(
                "Too many requests: the limit is {burst} at once, then {rate} a minute. Try again in a moment.",
                burst=self._pace.burst,
                rate=self._pace.per_minute,
            )
            raise too_many(message, wait)
        self._clear_at[caller] = clear_at
        if len(self._clear_at) > self._sweep_at:
            self._clear_at = {other: at for other, at in self._clear_at.items() if at > now}
            self._sweep_at = 1_000 + 2 * len(self._clear_at)
