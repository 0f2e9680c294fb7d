"""The time and memory budget of an odds question. Work is estimated before it is done, against one deadline."""

from contextvars import ContextVar
from time import monotonic

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages

_ = Messages(__file__)

SECONDS = 5  # for a whole question, as the user is told
EXACT = 2.5  # the part of it that exact work may take
_BITS = 400_000  # of one number: reducing and printing a fraction are quadratic
_BYTES = 120_000_000  # of one table

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class OutOfReach(ParaventError):
    """This cannot be computed exactly, or not in time. Another method may still answer."""


def out_of_reach() -> OutOfReach:
    message = _("These odds are out of reach: a question may take about {seconds} seconds and 1 GB.", seconds=SECONDS)
    return OutOfReach(Code.LIMIT, message)


class Budget:
    """`with Budget(2):` gives the block two seconds, or its `share` of what an enclosing budget has left."""

    __slots__ = ("_seconds", "_share", "_token")

    def __init__(self, seconds: float = EXACT, share: float = 1) -> None:
        self._seconds, self._share = seconds, share

    def __enter__(self) -> None:
        now, outer = monotonic(), _deadline.get()
        left = self._seconds if outer is None else min(self._seconds, (outer - now) * self._share)
        self._token = _deadline.set(now + left)

    def __exit__(self, *_problem: object) -> None:
        _deadline.reset(self._token)


def seconds_left() -> float:
    deadline = _deadline.get()
    return EXACT if deadline is None else deadline - monotonic()


def afford(steps: int, bits: int = 0, *, held: int = 0, by: int = 0) -> None:
    """Refuse unless there is time for `steps` operations on numbers of `bits`, and room for `held` of them.

    An operation is a sum, or a product by a number of `by` bits.
    """
    if bits > _BITS or held * (40 + bits // 8) > _BYTES:
        raise out_of_reach()
    nanoseconds = steps * (120 + bits // 12 + bits * min(by, 2000 + by // 4) // 700)
    if nanoseconds > seconds_left() * 1e9:
        raise out_of_reach()
