"""The joint chances of a few quantities of some dice, found face by face.

For each face in turn, every number of the dice left may show it. A tracker keeps just enough of what has been seen to
give its quantity at the end, so hands that it cannot tell apart are added up as one.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from math import comb
from operator import add
from typing import Any, NamedTuple

from paravent.dice.budget import afford

Sums = tuple[int, ...]  # the quantities that simply add up, die after die
Weights = dict[Any, int]


class Kind(NamedTuple):
    """Dice that are all alike. For each value that one can have: what it then adds to the sums, with the weight."""

    size: int
    faces: Mapping[int, Mapping[Sums, int]]

    @property
    def whole(self) -> int:
        return sum(sum(face.values()) for face in self.faces.values())


@dataclass(frozen=True)
class Tracker(ABC):
    kinds: frozenset[int]  # the dice that it looks at

    start: Any = 0

    @abstractmethod
    def seen(self, state: Any, value: int, dice: int) -> Any:
        """After so many more dice of this value."""

    def heeded(self, dice: int, placed: int) -> int:
        """How many of these dice make a difference, when `placed` of its dice came before."""
        return dice

    def over(self, placed: int) -> bool:
        """Whether no later die can make one."""
        return False

    def closed(self, state: Any, value: int, gap: bool) -> Any:
        """After the last die of this value. With a `gap`, the next value is not its neighbour."""
        return state

    def result(self, state: Any) -> Any:
        return state


@dataclass(frozen=True)
class Ranks(Tracker):
    """The sum of the dice at these places, in the order that the values are visited."""

    places: range = range(0)

    def seen(self, state: int, value: int, dice: int) -> int:
        return state + value * dice

    def heeded(self, dice: int, placed: int) -> int:
        return max(0, min(placed + dice, self.places.stop) - max(placed, self.places.start))

    def over(self, placed: int) -> bool:
        return placed >= self.places.stop


@dataclass(frozen=True)
class Sets(Tracker):
    """What `join` makes, set after set, of its result so far, a value, and the number of dice that show it."""

    join: Callable[[Any, int, int], Any] = lambda most, _value, dice: max(most, dice)
    start: Any = (0, 0)  # the result so far, and the dice of this value

    def seen(self, state: tuple[Any, int], value: int, dice: int) -> tuple[Any, int]:
        return state[0], state[1] + dice

    def closed(self, state: tuple[Any, int], value: int, gap: bool) -> tuple[Any, int]:
        return (self.join(state[0], value, state[1]), 0) if state[1] else state

    def result(self, state: tuple[Any, int]) -> Any:
        return state[0]


@dataclass(frozen=True)
class Row(Tracker):
    """The longest row of consecutive values."""

    start: Any = (0, 0, 0)  # the longest, the present one, and whether this value is in it

    def seen(self, state: Sums, value: int, dice: int) -> Sums:
        return state[0], state[1], state[2] | dice

    def heeded(self, dice: int, placed: int) -> int:
        return min(dice, 1)

    def closed(self, state: Sums, value: int, gap: bool) -> Sums:
        length = state[1] + 1 if state[2] else 0
        return max(state[0], length), 0 if gap else length, 0

    def result(self, state: Sums) -> int:
        return state[0]


class _Table(dict[Any, Any]):
    """A function's results, looked up at the speed of a dict."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work

    def __missing__(self, key: Any) -> Any:
        found = self[key] = self._work(key)
        return found


class _Powers:
    """The sums of any number of dice that follow one table."""

    def __init__(self, die: Mapping[Sums, int], caps: Sequence[float]) -> None:
        self._known: dict[int, Mapping[Sums, int]] = {0: {(0,) * len(caps): 1}, 1: die}
        self._caps = caps

    def of(self, dice: int) -> Mapping[Sums, int]:
        if not self._caps:  # there is only a weight, which the walk has already afforded
            return {(): self._known[1][()] ** dice}
        if dice not in self._known:
            part = 1 if dice - 1 in self._known else dice // 2
            table = self._known[dice] = _times(self.of(part), self.of(dice - part), self._caps)
            afford(0, max(table.values(), default=0).bit_length(), held=2 * len(table) * len(self._known))
        return self._known[dice]


def added(one: Sums, other: Sums, caps: Sequence[Any]) -> Sums:
    return tuple(map(min, map(add, one, other), caps))


def joint(
    kinds: Sequence[Kind], trackers: Sequence[Tracker], caps: Sequence[float] = (), *, rising: bool = False
) -> Weights:
    """The weight of each tuple of the sums, each stopped at its cap, and then the trackers' results."""
    return _Walk(kinds, trackers, caps).weights(rising)


class _Walk:
    def __init__(self, kinds: Sequence[Kind], trackers: Sequence[Tracker], caps: Sequence[float]) -> None:
        self._kinds, self._trackers, self._caps = kinds, trackers, caps
        self._bits = sum(kind.size * kind.whole.bit_length() for kind in kinds)
        self._states: list[tuple[Any, ...]] = []  # known by their places here, which are quicker keys
        self._numbers = _Table(self._number)

    def _number(self, state: tuple[Any, ...]) -> int:
        afford(0, held=len(self._states) * (6 + len(self._caps) + 4 * len(self._trackers)))
        self._states.append(state)
        return len(self._states) - 1

    def weights(self, rising: bool) -> Weights:
        afford(0, self._bits)
        start = self._numbers[(0,) * len(self._caps), *(tracker.start for tracker in self._trackers)]
        hands: dict[Sums, Weights] = {tuple(kind.size for kind in self._kinds): {start: 1}}  # by the dice left
        values = sorted({value for kind in self._kinds for value in kind.faces}, reverse=not rising)
        for turn, value in enumerate(values):
            later = values[turn + 1 :]
            showing = [place for place, kind in enumerate(self._kinds) if value in kind.faces]
            gap = not later or abs(later[0] - value) > 1
            for place in showing:
                hands = self._placed(hands, place, value, later, gap if place == showing[-1] else None)
        found: Weights = defaultdict(int)
        for number, weight in hands[(0,) * len(self._kinds)].items():
            sums, *states = self._states[number]
            found[*sums, *(tracker.result(state) for tracker, state in zip(self._trackers, states, strict=True))] += (
                weight
            )
        return found

    def _placed(
        self, hands: Mapping[Sums, Weights], place: int, value: int, later: Sequence[int], gap: bool | None
    ) -> dict[Sums, Weights]:
        """After the dice of one kind have shown this value, or not. `gap` is None while other kinds still may."""
        faces, kinds = self._kinds[place].faces, self._kinds
        afford(3 * len(later))
        others = _merged(faces[other] for other in later if other in faces)
        here, beyond = _Powers(faces[value], self._caps), _Powers(others, self._caps)
        steps = _Table(lambda event: _Table(partial(self._step, value, gap, *event)))
        following: dict[Sums, Weights] = defaultdict(lambda: defaultdict(int))
        watching = [tracker for tracker in self._trackers if place in tracker.kinds]
        may_end = all(one.over(sum(kinds[n].size for n in one.kinds)) for one in watching)
        held = 0
        for lefts, states in hands.items():
            left, pairs = lefts[place], list(states.items())
            placed = [sum(kinds[n].size - lefts[n] for n in tracker.kinds) for tracker in watching]
            choices = range(left + 1) if others else (left,)
            afford(len(choices) * (len(pairs) + 20), self._bits, held=held, by=self._bits // 4)
            heeding = [map(one.heeded, choices, repeat(before)) for one, before in zip(watching, placed, strict=True)]
            before_it, after_it = lefts[:place], lefts[place + 1 :]
            for dice, heeded in zip(choices, zip(*heeding, strict=True) if watching else repeat(()), strict=False):
                ways, rest, table = comb(left, dice), left - dice, here.of(dice)
                if may_end and rest and all(one.over(n + dice) for one, n in zip(watching, placed, strict=True)):
                    table, rest = _times(table, beyond.of(rest), self._caps), 0  # their values no longer matter
                into = following[*before_it, rest, *after_it]
                held -= 3 * len(into)
                for sums, weight in table.items():
                    step, scale = steps[place, heeded, sums], ways * weight
                    if len(table) > 1:
                        afford(len(pairs), self._bits, held=held + 3 * len(into) + len(steps) * len(pairs))
                    for number, own in pairs:
                        into[step[number]] += own * scale
                held += 3 * len(into)
        return following

    def _step(self, value: int, gap: bool | None, place: int, heeded: Sums, more: Sums, number: int) -> int:
        sums, *states = self._states[number]
        counts = iter(heeded)
        for n, tracker in enumerate(self._trackers):
            if place in tracker.kinds:
                states[n] = tracker.seen(states[n], value, next(counts))
            if gap is not None:
                states[n] = tracker.closed(states[n], value, gap)
        found: int = self._numbers[sums and added(sums, more, self._caps), *states]
        return found


def _merged(tables: Iterable[Mapping[Sums, int]]) -> Weights:
    merged: Weights = defaultdict(int)
    for table in tables:
        for sums, weight in table.items():
            merged[sums] += weight
    return merged


def _times(one: Mapping[Sums, int], other: Mapping[Sums, int], caps: Sequence[float]) -> Weights:
    bits, by = (max(table.values(), default=0).bit_length() for table in (one, other))
    afford(4 * len(one) * len(other), max(bits, by), by=min(bits, by))
    product: Weights = defaultdict(int)
    for sums, scale in one.items():
        afford(0, bits + by, held=4 * len(product))
        for more, weight in other.items():
            product[added(sums, more, caps)] += scale * weight
    return product
