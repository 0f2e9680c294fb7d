"""Finds the totals at which a judge's verdict changes, without trying every total."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from paravent.dice.budget import OutOfReach, afford, out_of_reach

T = TypeVar("T")

_MOST_STEPS = 25_000  # of a sweep with no end in sight
_MOST_COMPARISONS = 10_000  # in one verdict: `probe in range(10**9)` makes one for each number


class Reaches(list[tuple[int, int]]):
    """How far the total may grow before each comparison turns, as (for each j, at j = 0)."""

    comparisons = 0


class Unsettled(Exception):
    """Case j = 0 is not like all that follow it."""


class Coarse(Exception):
    """The cases are alike only one in every `args[0]`."""


class Probe:
    """A stand-in for the total x, which notes how far x could grow before a comparison changes its answer.

    Take the judge `total + 2 >= 10`, on 2d6:

    >>> reaches = Reaches()
    >>> Probe(2, 1, 0, reaches) + 2 >= 10, reaches
    (False, [(0, 6)])

    It fails at 2, and will until the total is 6 higher. So `sweep` asks next at 8, where it passes and notes nothing:
    no higher total differs. Two probes have judged them all, however many dice there are.

    >>> sweep(lambda total, _other: total + 2 >= 10, 2, 12)
    [(2, 0, False), (8, 0, True)]

    Against exploding dice, it stands for a family of cases j = 0, 1, 2… and is `value + dx·(growth of x) + dj·j`.
    """

    __slots__ = ("dj", "dx", "reaches", "value")

    def __init__(self, value: int, dx: int, dj: int, reaches: Reaches) -> None:
        self.value, self.dx, self.dj, self.reaches = value, dx, dj, reaches

    def _holds(self, value: int, dx: int, dj: int) -> bool:
        """Whether that number is 0 or more."""
        holds = value >= 0
        if dj and (dj > 0) != holds:
            raise Unsettled
        if dx and (dx > 0) != holds:
            if dj % dx:
                raise Coarse(abs(dx))
            self.reaches.append((-dj // dx, value // -dx + 1 if holds else -(value // dx)))
        return holds

    def _exceeds(self, other: Any, by: int) -> bool:
        self.reaches.comparisons += 1
        if self.reaches.comparisons > _MOST_COMPARISONS:
            raise OverflowError
        if type(other) is int:
            if self.dj or self.dx != 1:
                return self._holds(self.value - other - by, self.dx, self.dj)
            if (short := other + by - self.value) > 0:  # the same, for the bare total
                self.reaches.append((0, short))
            return short <= 0
        if type(other) is Probe:
            return self._holds(self.value - other.value - by, self.dx - other.dx, self.dj - other.dj)
        if abs(other) == float("inf"):
            return bool(other < 0)
        return self._exceeds(int(other // 1) + 1 if by else -int(-other // 1), 0)

    def __ge__(self, other: Any) -> bool:
        return self._exceeds(other, 0)

    def __gt__(self, other: Any) -> bool:
        return self._exceeds(other, 1)

    def __le__(self, other: Any) -> bool:
        return not self._exceeds(other, 1)

    def __lt__(self, other: Any) -> bool:
        return not self._exceeds(other, 0)

    def __eq__(self, other: object) -> bool:
        numeric = type(other) is int or hasattr(other, "__float__")
        return numeric and self._exceeds(other, 0) and not self._exceeds(other, 1)

    def __bool__(self) -> bool:
        return self != 0

    def __index__(self) -> int:
        """Whatever needs the number itself holds for this one only."""
        self.__eq__(self.value)
        return self.value

    def __hash__(self) -> int:
        return hash(self.__index__())

    def __repr__(self) -> str:
        return repr(self.__index__())

    def __format__(self, spec: str) -> str:
        return format(self.__index__(), spec)

    def __float__(self) -> float:
        return float(self.__index__())

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # so that isinstance(total, int) holds
        return int

    def _like(self, value: int, dx: int, dj: int) -> Any:
        return Probe(value, dx, dj, self.reaches) if dx or dj else value

    def __add__(self, other: Any) -> Any:
        if type(other) is Probe:
            return self._like(self.value + other.value, self.dx + other.dx, self.dj + other.dj)
        return self._like(self.value + other, self.dx, self.dj) if isinstance(other, int) else int(self) + other

    def __mul__(self, other: Any) -> Any:
        if type(other) is not Probe and isinstance(other, int):
            return self._like(self.value * other, self.dx * other, self.dj * other)
        return int(self) * other

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> Any:
        return self if self >= 0 else -self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __floordiv__(self, other: Any) -> Any:
        if type(other) is not int:
            return other.__rfloordiv__(self) if type(other) is Probe else int(self) // other
        if other < 0:
            return -self // -other
        quotient, left = divmod(self.value, other)
        if self.dj % other:
            raise Coarse(other)
        if self.dx % other == 0:
            return self._like(quotient, self.dx // other, self.dj // other)
        self._holds(left, self.dx, 0)
        self._holds(left - other, self.dx, 0)
        return self._like(quotient, 0, self.dj // other)

    def __rfloordiv__(self, other: Any) -> Any:
        if not isinstance(other, int):
            return other // int(self)
        if self < 0:
            return -other // -self
        quotient = getattr(other, "value", other) // self.value
        # These comparisons hold: they are made for the reaches that they note.
        return (0 <= other - quotient * self < self) and quotient

    def __mod__(self, other: Any) -> Any:
        return self - self // other * other

    def __rmod__(self, other: Any) -> Any:
        return other - other // self * self

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self


def _pinning(act: Callable[..., Any], *, reflected: bool) -> Callable[..., Any]:
    return (lambda probe, other: act(other, int(probe))) if reflected else lambda probe, *rest: act(int(probe), *rest)


for _name in ("truediv", "pow", "and", "or", "xor", "lshift", "rshift"):
    setattr(Probe, f"__{_name}__", _pinning(getattr(operator, f"__{_name}__"), reflected=False))
    setattr(Probe, f"__r{_name}__", _pinning(getattr(operator, f"__{_name}__"), reflected=True))
for _name in ("__round__", "__trunc__", "bit_length", "bit_count", "as_integer_ratio"):
    setattr(Probe, _name, _pinning(getattr(int, _name), reflected=False))
for _name in ("numerator", "denominator", "real", "imag"):
    setattr(Probe, _name, property(_pinning(operator.attrgetter(_name), reflected=False)))


def sweep(
    judge: Callable[[Any, Any], T], lowest: int, highest: int | None, other: int = 0, stride: int = 0, checks: int = 0
) -> list[tuple[int, int, T]]:
    """The pieces of `judge(x, other + stride·j)` as x rises: (start, slope, answer), from x = start + slope·j on.

    A judge can tell a probe from an `int`, so each piece is checked on a real one, and on `checks` more.
    If that fails, every total is judged, which endless dice put out of reach.
    """
    try:
        pieces = _probed(judge, lowest, highest, other, stride)
        cases = (0, *_samples(1, None, checks // 16)) if stride else (0,)
        if all(_agrees(judge, pieces, highest, other + stride * j, j, checks // len(cases)) for j in cases):
            return pieces
    except (Unsettled, Coarse, OutOfReach):
        raise
    except Exception:  # if the judge is at fault, and not the probe, it fails again below
        pass
    if highest is None or stride:
        raise out_of_reach()
    afford(10 * (highest - lowest))
    pieces = []
    for total in range(lowest, highest + 1):
        afford(0)
        answer = judge(total, other)
        if not pieces or pieces[-1][2] != answer:
            pieces.append((total, 0, answer))
    return pieces


def _probed(
    judge: Callable[[Any, Any], T], lowest: int, highest: int | None, other: int, stride: int
) -> list[tuple[int, int, T]]:
    pieces: list[tuple[int, int, T]] = []
    reaches = Reaches()
    second = Probe(other, 0, stride, reaches) if stride else other
    start, slope, steps = lowest, 0, 0
    while highest is None or start <= highest:
        reaches.comparisons = 0
        answer = judge(Probe(start, 1, slope, reaches), second)
        if not pieces or pieces[-1][2] is not answer:
            pieces.append((start, slope, answer))
        if not reaches:
            break
        rise, reach = min(reaches)
        if stride and reach > min(at_first for _rise, at_first in reaches):
            raise Unsettled
        start, slope, steps = start + reach, slope + rise, steps + 1
        reaches.clear()
        if not steps % 256 or reaches.comparisons > 100:
            afford(0)
            if highest is None and ((stride and steps >= 256) or steps > _MOST_STEPS):
                raise out_of_reach()
    return pieces


def _agrees(
    judge: Callable[[int, int], T], pieces: list[tuple[int, int, T]], last: int | None, other: int, j: int, checks: int
) -> bool:
    """Whether real totals get the answers of the pieces, in case `j`."""
    for start, slope, answer in reversed(pieces):
        first = start + slope * j
        if judge(first if last is None else last, other) != answer:
            return False
        for total in _samples(first, last, checks) if checks else ():
            afford(0)
            if judge(total, other) != answer:
                return False
        last = first - 1
    return True


def _samples(first: int, last: int | None, count: int) -> list[int]:
    """The `count` first numbers of a range, then ever sparser ones."""
    size = 2**20 if last is None else last - first + 1
    sparse = [count << power for power in range(size.bit_length())] if count else []
    return [first + place for place in (*range(min(count, size)), *sparse) if place < size]
