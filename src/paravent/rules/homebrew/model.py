"""The dice and the rolls of a game file, as immutable values. The roll and its odds both start from these."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from paravent.base.locale import Text
from paravent.rules.homebrew.formulas import Constant, Formula, Read, evaluate, no_dice
from paravent.rules.rolls import Outcome

MOST_FACES = 100


class Face(NamedTuple):
    value: int = 0
    symbols: tuple[tuple[str, int], ...] = ()  # by name, and none at 0
    then: int | None = None  # the die that this face adds, by its place in the pool's `dice`


class Die(NamedTuple):
    """`faces[0]` is typed as 1. All are equally likely."""

    faces: tuple[Face, ...]
    name: str = ""  # none for a numbered die


@lru_cache(maxsize=256)
def numbered(sides: int, *, exploding: bool) -> Die:
    return Die(tuple(Face(n, then=0 if exploding and n == sides else None) for n in range(1, sides + 1)))


class Hand(NamedTuple):
    """A pool once the options are known."""

    name: str
    size: int
    dice: tuple[Die, ...]  # the one that is thrown, then those that it may add
    again: frozenset[int] = frozenset()  # faces, from 1, that are thrown once more. Never with a face that adds a die.

    @property
    def exploding(self) -> bool:
        return any(face.then is not None for face in self.dice[0].faces)


class PoolRule(NamedTuple):
    """Its formulas read options alone."""

    name: str
    size: Formula  # below 0 is 0
    sides: Formula | None = None  # or else `dice`
    exploding: bool = False
    dice: tuple[Die, ...] = ()
    again: frozenset[int] = frozenset()
    again_when: Formula = Constant(1)

    def hand(self, options: Mapping[str, int]) -> Hand:
        dice = self.dice
        if self.sides is not None:
            dice = (numbered(evaluate(self.sides, options, no_dice), exploding=self.exploding),)
        again = self.again if evaluate(self.again_when, options, no_dice) else frozenset()
        return Hand(self.name, max(0, evaluate(self.size, options, no_dice)), dice, again)


class OptionRule(NamedTuple):
    name: str
    low: int
    high: int
    default: int | None = None  # None if it is required
    help: Text | str = ""
    spend: str | None = None  # a counter of the roller's sheet
    after: bool = False  # a table offers it on the dice just thrown


class OutcomeRule(NamedTuple):
    outcome: Outcome
    when: Formula | None = None  # the last has none


class Judged(NamedTuple):
    outcome: Outcome | None  # None if the roll has no outcomes
    total: int | None
    values: Mapping[str, int]


class RollRule(NamedTuple):
    name: str
    options: tuple[OptionRule, ...]
    pools: tuple[PoolRule, ...]
    values: tuple[tuple[str, Formula], ...] = ()  # each may read those before it
    total: Formula | None = None
    outcomes: tuple[OutcomeRule, ...] = ()
    help: Text | str = ""

    def hands(self, options: Mapping[str, int]) -> tuple[Hand, ...]:
        """What is thrown. `options` has a number for every option."""
        return tuple(pool.hand(options) for pool in self.pools)

    def formulas(self) -> Iterator[Formula]:
        """All those that may read the dice."""
        yield from (formula for _name, formula in self.values)
        if self.total is not None:
            yield self.total
        yield from (rule.when for rule in self.outcomes if rule.when is not None)

    def judge(self, options: Mapping[str, int], read: Read) -> Judged:
        """A pure function of the readings. The roller reads real dice; the odds give each possible reading."""
        names = dict(options)
        for name, formula in self.values:
            names[name] = evaluate(formula, names, read)
        holding = (rule.outcome for rule in self.outcomes if rule.when is None or evaluate(rule.when, names, read))
        total = None if self.total is None else evaluate(self.total, names, read)
        return Judged(next(holding, None), total, {name: names[name] for name, _formula in self.values})
