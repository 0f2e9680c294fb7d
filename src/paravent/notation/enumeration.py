"""The exact distribution of any small expression: the evaluator itself is run on every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import TypeVar

from paravent.dice.budget import afford, out_of_reach
from paravent.dice.distributions import Distribution, weighted
from paravent.dice.sources import Source
from paravent.notation import tree
from paravent.notation.evaluate import HANDLERS, play
from paravent.notation.run import Run

T = TypeVar("T")

_FALLS = 50_000
_DEPTH = 60

Ways = Sequence[tuple[tuple[int, ...], int]]  # the faces of one throw, each with its weight


class _Script(Source):
    """Serves one fall of the dice after another, like an odometer whose wheels appear as they are needed."""

    def __init__(self, in_order: bool) -> None:
        super().__init__()
        self.in_order = in_order
        self.wheels: list[tuple[Ways, int]] = []  # each throw's ways, and the sum of their weights
        self.places: list[int] = []
        self.read = 0

    def _turn(self, size: int, ways: Callable[[], Ways], sure: bool) -> tuple[int, ...]:
        if self.read == len(self.wheels):
            # Each way of the throws that every fall starts with makes at least one fall.
            if self.read > _DEPTH or size * (self.falls() if sure and not any(self.places) else 1) > _FALLS:
                raise out_of_reach()
            made = ways()
            self.wheels.append((made, sum(weight for _faces, weight in made)))
            self.places.append(0)
        self.read += 1
        return self.wheels[self.read - 1][0][self.places[self.read - 1]][0]

    def faces(self, count: int, sides: int, lowest: int = 1, *, any_size: bool = False) -> list[int]:
        if not count:
            return []
        if count > 200:
            raise out_of_reach()
        size, sure = 1 if self.in_order else count, not (self.in_order and self.read)
        ways = comb(sides + size - 1, size)
        throws = [self._turn(ways, lambda: _handfuls(size, sides, lowest), sure) for _throw in range(0, count, size)]
        return [face for faces in throws for face in faces]

    def pick(self, weights: Sequence[int]) -> int:
        ways = [((face,), weight) for face, weight in enumerate(weights, 1) if weight]
        return self._turn(len(ways), lambda: ways, not self.in_order)[0]

    def falls(self) -> int:
        """How many there are, if all are as long as this one."""
        return prod(len(ways) for ways, _whole in self.wheels)

    def chance(self) -> tuple[int, int]:
        weight = whole = 1
        for (ways, total), place in zip(self.wheels, self.places, strict=True):
            weight *= ways[place][1]
            whole *= total
        return weight, whole

    def advance(self) -> bool:
        self.read = 0
        while self.places and self.places[-1] + 1 == len(self.wheels[-1][0]):
            del self.places[-1], self.wheels[-1]
        if self.places:
            self.places[-1] += 1
        return bool(self.places)


@lru_cache(maxsize=4)
def _handfuls(count: int, sides: int, lowest: int) -> Ways:
    handfuls = combinations_with_replacement(range(lowest, lowest + sides), count)
    return [(faces, factorial(count) // prod(map(factorial, Counter(faces).values()))) for faces in handfuls]


def _is_endless(part: object) -> bool:
    if isinstance(part, tree.Again):
        return part.most is None and (part.validator is None or part.validator.quick is not None)
    if isinstance(part, tree.Numbered | tree.Picks):
        return part.unique and not (isinstance(part.faces, tree.Faces) and part.faces.weights)
    return isinstance(part, tree.Named) or part == tree.Bare("t")


def enumerated(instructions: Sequence[tree.Instruction]) -> Distribution:
    return weighted(chances_of(instructions, lambda total, _values, _run: total))


def chances_of(
    instructions: Sequence[tree.Instruction], read: Callable[..., T | None], *, in_order: bool = False
) -> dict[T, Fraction]:
    """Of what `read` makes of each fall's total, values and run."""
    parts = list(tree.within(tuple(instructions)))
    if any(map(_is_endless, parts)):
        raise out_of_reach()
    # Until a die is rolled again, two that show the same face are alike, and their order cannot change a total.
    script = _Script(in_order or any(isinstance(part, tree.Again) for part in parts))
    found: Counter[tuple[T, int]] = Counter()
    for _fall in range(2 * _FALLS):
        afford(0)
        run = Run(script, HANDLERS)
        total = read(*play(instructions, run), run)
        if total is None:
            break
        weight, whole = script.chance()
        found[total, whole] += weight
        if not script.advance():
            chances: dict[T, Fraction] = {}
            for (total, whole), weight in found.items():
                chances[total] = chances.get(total, 0) + Fraction(weight, whole)
            return chances
    raise out_of_reach()
