"""The evaluator's state: the dice rolled, the results so far, and what is left of the line's budget."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import lcm
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.dice.sources import Source
from paravent.notation.arithmetic import decimal, sized
from paravent.notation.scanner import no_earlier
from paravent.notation.throwing import throw
from paravent.notation.tree import Amount, Earlier, Faces, Node, Number, Span, Text, Validator
from paravent.notation.validators import Passes, bind

if TYPE_CHECKING:
    from paravent.dice.throws import Throw

_ = Messages(__file__)

STEPS = 1_000_000  # a step is about one die looked at once
CHARACTERS = 500_000  # of all the texts that one line makes
VALUE = attrgetter("value")


class RolledDie:
    """One die of an expression, with all its rolls."""

    # Most dice never get these, so they cost nothing until then.
    replaced: tuple[tuple[int, Number], ...] = ()  # rolls that gave way, each with the place that it had
    colour = ""
    origin: Hashable = None  # what it is a copy of, so that it is told once

    def __init__(self, roll: Number, faces: Faces | None) -> None:
        self.rolls: tuple[Number, ...] = (roll,)
        self.value = roll
        self.faces = faces  # None if it cannot be rolled again

    @property
    def key(self) -> Hashable:
        return self.origin or self

    def copy(self) -> "RolledDie":
        copy = RolledDie(self.value, self.faces)
        copy.rolls, copy.replaced, copy.colour, copy.origin = self.rolls, self.replaced, self.colour, self.key
        return copy

    def add(self, roll: Number) -> None:
        self.rolls += (roll,)
        self.value += roll

    def replace(self, roll: Number) -> None:
        self.replaced += ((len(self.rolls) - 1, self.rolls[-1]),)
        self.value += roll - self.rolls[-1]
        self.rolls = (*self.rolls[:-1], roll)


class Pool:
    """Operators change a pool in place. Its lists are replaced and never changed, so they may be shared."""

    counted: list[RolledDie] | None = None  # the dice that `c` counted
    groups: Sequence[Sequence[Number]] = ()  # what `gs` found
    copied = False  # its dice were thrown earlier in the line
    spent = False  # its dice went into another pool
    aside = False  # it only said how many dice to throw
    scored: "Throw | None" = None  # a game's own dice, which are worth their score and not their faces
    result: "Value | None" = None  # what its operators made of it

    def __init__(self, dice: list[RolledDie], at: Span) -> None:
        self.dice = dice  # those still kept
        self.order = dice  # all of them, kept or not
        self.at = at

    def arrange(self, dice: list[RolledDie]) -> None:
        """Put these in place of the kept dice, ahead of those that were dropped."""
        if len(self.order) > len(self.dice):
            kept = set(self.dice)
            self.order = dice + [die for die in self.order if die not in kept]
        else:
            self.order = dice
        self.dice = dice


Value: TypeAlias = "Number | Pool | Text"
Handler: TypeAlias = Callable[..., "Value"]  # takes a node and the run; an operator's also takes its operand


class Done(NamedTuple):
    """An instruction that has run."""

    value: "Value"
    pools: list[Pool]
    terms: list[tuple[Span, "Value"]]  # what its terms were worth, to show the arithmetic
    at: Span


class Run:
    merged: Sequence[Done] = ()  # the instructions that `m` took away
    tested: "Value | None" = None  # inside a branch
    carried: "Value" = 0
    steps = STEPS
    characters = CHARACTERS
    denominator = 1  # common to all the dice that hold a fraction
    pools: list[Pool]  # of the instruction that is running
    terms: list[tuple[Span, "Value"]]

    def __init__(self, source: Source, handlers: Mapping[type, Handler]) -> None:
        self.source, self.handlers = source, handlers
        self.done: list[Done] = []

    def value_of(self, node: Node) -> "Value":
        return self.handlers[type(node)](node, self)

    def number_of(self, node: Node) -> Number:
        return node if type(node) is int else self.number(self.handlers[type(node)](node, self))

    def count_of(self, node: Node) -> int:
        """How many dice, rounded down. Dice thrown to find it are set aside."""
        if isinstance(node, int | Earlier):
            return self.amount(node) // 1
        before = len(self.pools)
        many = self.number_of(node) // 1
        for pool in self.pools[before:]:
            pool.aside = True
        return many

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise ParaventError(Code.LIMIT, _("This is too much work: one line may take {most} steps.", most=STEPS))

    def write(self, characters: int) -> None:
        self.characters -= characters
        if self.characters < 0:
            message = _("The texts of one line may have at most {most} characters.", most=CHARACTERS)
            raise ParaventError(Code.LIMIT, message)

    def roll_of(self, number: Number) -> Number:
        """A computed number that is to be a die's roll."""
        if not isinstance(number, int):
            if self.denominator == 1:
                self.steps //= 20  # every later step may now be on fractions, which are that much slower
            self.denominator = int(sized(lcm(self.denominator, number.denominator)))
        return number

    def number(self, value: "Value") -> Number:
        if isinstance(value, Pool):
            self.steps -= len(value.dice) >> 3
            return worth(value)
        if isinstance(value, Text):
            raise ParaventError(Code.ARITHMETIC, _("A text cannot be computed with."))
        return value

    def earlier(self, number: int) -> "Value":
        if number <= len(self.done):
            return self.done[number - 1].value
        if number > len(self.done) + 1 or self.tested is None:
            raise no_earlier(number)
        return self.tested

    def amount(self, amount: Amount) -> Number:
        if isinstance(amount, int):
            return amount
        self.spend(1)
        return self.number(self.earlier(amount.number))

    def whole(self, amount: Amount) -> int:
        number = self.amount(amount)
        if not isinstance(number, int):
            raise ParaventError(Code.ARITHMETIC, _("A whole number is needed, not {value}.", value=decimal(number)))
        return number

    def copy(self, dice: Sequence[RolledDie], at: Span) -> Pool:
        self.spend(2 * len(dice))
        pool = Pool([die.copy() for die in dice], at)
        pool.copied = True
        return pool

    def passes(self, validator: Validator, dice: Sequence[RolledDie], latest: bool = False) -> Passes:
        """The validator, ready for these dice. With `latest`, only their latest rolls are looked at."""
        seen = [(die.rolls[-1:] if latest else die.rolls, die.value) for die in dice]
        self.spend(len(validator.tests) * (4 + sum(len(rolls) for rolls, _whole in seen)))
        return bind(validator, self.amount, seen)

    def passing(self, validator: Validator, dice: Sequence[RolledDie], latest: bool = False) -> list[bool]:
        """Whether each die has a roll that passes."""
        passes = self.passes(validator, dice, latest)
        return [any(passes(roll, die.value) for roll in (die.rolls[-1:] if latest else die.rolls)) for die in dice]


def worth(pool: Pool) -> Number:
    total: Number = 0
    for die in pool.dice:
        total += die.value
    return total if type(total) is int else sized(total)


def once(dice: Iterable[RolledDie]) -> list[RolledDie]:
    """Each die in its first place, as it stands in the copy that was rolled the most."""
    found: dict[Hashable, RolledDie] = {}
    for die in dice:
        known = found.setdefault(die.key, die)
        if len(die.rolls) + len(die.replaced) > len(known.rolls) + len(known.replaced):
            found[die.key] = die
    # A roll that `y` set apart in a copy is already told with the die that it came from.
    return [
        die
        for key, die in found.items()
        if not (isinstance(key, tuple) and key[0] in found and len(found[key[0]].rolls) > key[1])
    ]


def faces_of(die: RolledDie) -> Faces:
    if die.faces is None:
        raise ParaventError(Code.RULE, _("A die made from a value has no faces, so it cannot be rolled again."))
    return die.faces


def roll_again(dice: list[RolledDie], adds: bool, run: Run) -> None:
    """One wave. Dice of a kind are thrown together, so that a refusal tells how many faces are missing."""
    start, change = 0, RolledDie.add if adds else RolledDie.replace
    while start < len(dice):
        faces, end = faces_of(dice[start]), start + 1
        while end < len(dice) and dice[end].faces is faces:
            end += 1
        run.steps -= (end - start) * len(faces.weights) >> 4
        for place, roll in enumerate(throw(faces, end - start, run.source), start):
            change(dice[place], roll)
        start = end


def spend_pools(spent: Iterable[Pool]) -> None:
    for pool in spent:
        pool.spent = True
