"""Running sums and success counts: the least that `hands` must remember of a pool's dice.

A die's rolls come down to a tally, and a die to a part of the result. Parts are joined in any order.
"""

from collections.abc import Collection, Iterable
from math import inf, lcm
from operator import add
from typing import Any

from paravent.dice.budget import afford, out_of_reach
from paravent.notation.tree import Test, Validator
from paravent.notation.validators import fixed, holds, joined, modes

Tally = tuple[int, ...]
Part = Any


class Horizon:
    """From `far` on, the tests on whole values and sums tell numbers apart only by their remainder by `period`."""

    def __init__(self, validators: Iterable[Validator], slack: int) -> None:
        tests = [test for validator in validators for test in validator.tests if test.mode in ("?", ":")]
        self.far = slack + max([0, *(1 + fixed(n) for test in tests for n in (test.number, test.high))])
        self.period = lcm(*(fixed(test.modulus) or 1 for test in tests if test.modulus is not None))

    def capped(self, value: int, beyond: int = 0) -> int:
        cap = self.far + beyond
        return value if value < cap else cap + (value - cap) % self.period


class Sum:
    """The sum of the dice."""

    blank: Tally = ()
    nothing: Part = 0
    most: float = inf  # no result above it need be told apart

    def noted(self, tally: Tally, roll: int) -> Tally:
        return tally

    def part(self, tally: Tally, value: int) -> Part:
        return value

    def join(self, one: Part, other: Part) -> Part:
        return min(one + other, self.most)

    def result(self, part: Part) -> int:
        return int(part)


class Count(Sum):
    """`c`. The answers to marked tests are known only at the end, so a count is kept for each way that they may go.

    Answers are bits, one for each test. A tally is the tests that a roll has passed, and then the counts.
    """

    def __init__(self, validator: Validator, faces: Collection[int], horizon: Horizon) -> None:
        self._validator, self._horizon, self._modes = validator, horizon, modes(validator)
        self._bits = {mode: self._answers(validator.tests, mode, None) for mode in ("*", ".", ":", "?")}
        marked = sum(self._bits.values())
        if marked.bit_count() > 6:
            raise out_of_reach()
        ways = [0]
        for place in range(marked.bit_length()):
            ways += [way | 1 << place for way in ways if marked >> place & 1]
        afford(30 * len(faces) * len(ways) * len(validator.tests))
        own = {roll: self._answers(validator.tests, "", roll) for roll in faces}
        counted = {way: frozenset(roll for roll in faces if joined(validator, way | own[roll])) for way in ways}
        kinds = list(dict.fromkeys(counted.values())) if "" in self._modes else []
        self._slots = {way: 1 + kinds.index(rolls) for way, rolls in counted.items() if kinds}
        self._pool_ways = [way for way in ways if not way & self._bits["?"]] if self._modes & {"", "?"} else []
        self._tallies = {
            roll: (self._answers(validator.tests, "*.", roll), *(int(roll in kind) for kind in kinds)) for roll in faces
        }
        self.blank = (0,) * (1 + len(kinds))
        self.nothing = (0, 0, (0,) * len(self._pool_ways))

    @staticmethod
    def _answers(tests: Iterable[Test], marks: str, value: int | None) -> int:
        """The tests with one of these marks, or with none, that the value passes. None passes them all."""
        mine = ((place, test) for place, test in enumerate(tests) if test.mode in (tuple(marks) or ("",)))
        return sum(1 << place for place, test in mine if value is None or holds(test)(value))

    def noted(self, tally: Tally, roll: int) -> Tally:
        own = self._tallies[roll]
        return (tally[0] | own[0], *map(add, tally[1:], own[1:]))

    def part(self, tally: Tally, value: int) -> Part:
        """Its value, the `.` tests that it passes and the `*` tests that it fails, and its counts."""
        own = self._answers(self._validator.tests, "?", value)
        ways = [way | own for way in self._pool_ways]
        counts = [tally[self._slots[way]] if self._slots else int(joined(self._validator, way)) for way in ways]
        total = self._horizon.capped(value) if self._bits[":"] else 0
        return total, tally[0] ^ self._bits["*"], tuple([min(count, self.most) for count in counts])

    def join(self, one: Part, other: Part) -> Part:
        counts = tuple([min(count, self.most) for count in map(add, one[2], other[2])])
        return self._horizon.capped(one[0] + other[0]) if self._bits[":"] else 0, one[1] | other[1], counts

    def result(self, part: Part) -> int:
        total, seen, counts = part
        way = seen ^ self._bits["*"] | self._answers(self._validator.tests, ":", total)
        return int(counts[self._pool_ways.index(way)] if counts else joined(self._validator, way))
