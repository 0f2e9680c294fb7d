"""A game file's formula as a tree, and its one evaluator. All that a formula learns of the dice is its readings."""

import operator
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Worth(NamedTuple):
    """What one die comes to, with all the dice that it added."""

    value: int
    symbols: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Constant:
    value: int


@dataclass(frozen=True)
class Name:
    """An option, or an earlier value."""

    name: str


@dataclass(frozen=True)
class Apply:
    operation: str  # a key of `OPERATIONS`
    arguments: tuple["Formula", ...]


@dataclass(frozen=True)
class If:
    """Only the branch taken is worked out. `and` and `or` are read as this too."""

    test: "Formula"
    then: "Formula"
    otherwise: "Formula"


@dataclass(frozen=True)
class Reading(ABC):
    """A number read from the dice of some pools. Its arguments are formulas, which may hold readings of their own."""

    pools: tuple[str, ...]  # each once, in the file's order
    arguments: tuple["Formula", ...] = ()

    @abstractmethod
    def of(self, dice: Sequence[Worth], numbers: Sequence[int]) -> int:
        """The reading of these dice, `numbers` being what its arguments come to."""

    def counted(self, dice: Sequence[Worth], numbers: Sequence[int]) -> Sequence[int]:
        """The places of the dice that made it what it is."""
        return range(len(dice))


@dataclass(frozen=True)
class Sum(Reading):
    def of(self, dice: Sequence[Worth], numbers: Sequence[int]) -> int:
        return sum(die.value for die in dice)


@dataclass(frozen=True)
class Symbol(Reading):
    symbol: str = ""

    def of(self, dice: Sequence[Worth], numbers: Sequence[int]) -> int:
        return sum(count for die in dice for symbol, count in die.symbols if symbol == self.symbol)


@dataclass(frozen=True)
class Highest(Reading):
    """Its one argument is how many dice are kept. Below 1, none is."""

    def of(self, dice: Sequence[Worth], numbers: Sequence[int]) -> int:
        return sum(dice[place].value for place in self.counted(dice, numbers))

    def counted(self, dice: Sequence[Worth], numbers: Sequence[int]) -> Sequence[int]:
        return sorted(range(len(dice)), key=lambda place: -dice[place].value)[: max(0, numbers[0])]


@dataclass(frozen=True)
class Lowest(Reading):
    """Its one argument is how many dice are kept. Below 1, none is."""

    def of(self, dice: Sequence[Worth], numbers: Sequence[int]) -> int:
        return sum(dice[place].value for place in self.counted(dice, numbers))

    def counted(self, dice: Sequence[Worth], numbers: Sequence[int]) -> Sequence[int]:
        return sorted(range(len(dice)), key=lambda place: dice[place].value)[: max(0, numbers[0])]


@dataclass(frozen=True)
class Count(Reading):
    """Its two arguments are the lowest and the highest worth that count."""

    def of(self, dice: Sequence[Worth], numbers: Sequence[int]) -> int:
        return len(self.counted(dice, numbers))

    def counted(self, dice: Sequence[Worth], numbers: Sequence[int]) -> Sequence[int]:
        low, high = numbers
        return [place for place, die in enumerate(dice) if low <= die.value <= high]


@dataclass(frozen=True)
class Match(Reading):
    """The most dice of equal worth."""

    def of(self, dice: Sequence[Worth], numbers: Sequence[int]) -> int:
        return len(self.counted(dice, numbers))

    def counted(self, dice: Sequence[Worth], numbers: Sequence[int]) -> Sequence[int]:
        counts = Counter(die.value for die in dice)
        best = max(counts, key=lambda value: (counts[value], value), default=0)
        return [place for place, die in enumerate(dice) if die.value == best]


@dataclass(frozen=True)
class Run(Reading):
    """The longest row of consecutive worths."""

    def of(self, dice: Sequence[Worth], numbers: Sequence[int]) -> int:
        return len(self.counted(dice, numbers))

    def counted(self, dice: Sequence[Worth], numbers: Sequence[int]) -> Sequence[int]:
        places = {die.value: place for place, die in enumerate(dice)}
        lengths: dict[int, int] = {}  # of the row that ends on each worth
        for value in sorted(places):
            lengths[value] = lengths.get(value - 1, 0) + 1
        top = max(lengths, key=lambda value: (lengths[value], value), default=0)
        return [places[top - step] for step in range(lengths.get(top, 0))]


Formula = Constant | Name | Apply | If | Reading
Read = Callable[[Reading, tuple[int, ...]], int]  # a reading and what its arguments come to

# `-x` is read as `0 - x`, `not x` as `x == 0`, and `a < b < c` as `a < b and b < c`.
OPERATIONS: Mapping[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": lambda a, b: 1 if a == b else 0,
    "!=": lambda a, b: 1 if a != b else 0,
    "<": lambda a, b: 1 if a < b else 0,
    "<=": lambda a, b: 1 if a <= b else 0,
    ">": lambda a, b: 1 if a > b else 0,
    ">=": lambda a, b: 1 if a >= b else 0,
    "min": min,  # of two or more
    "max": max,
    "abs": abs,
}


def evaluate(formula: Formula, names: Mapping[str, int], read: Read) -> int:
    match formula:
        case Constant(value):
            return value
        case Name(name):
            return names[name]
        case Apply(operation, arguments):
            return OPERATIONS[operation](*[evaluate(argument, names, read) for argument in arguments])
        case If(test, then, otherwise):
            return evaluate(then if evaluate(test, names, read) else otherwise, names, read)
        case _:
            return read(formula, tuple(evaluate(argument, names, read) for argument in formula.arguments))


def no_dice(reading: Reading, numbers: tuple[int, ...]) -> int:
    """The `read` of a formula that is worked out before the throw."""
    return reading.of((), numbers)


def nodes(formula: Formula) -> Iterator[Formula]:
    """The formula and all its parts, each part before what holds it."""
    match formula:
        case If(test, then, otherwise):
            for part in (test, then, otherwise):
                yield from nodes(part)
        case Apply(arguments=arguments) | Reading(arguments=arguments):
            for part in arguments:
                yield from nodes(part)
    yield formula
