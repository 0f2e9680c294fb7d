"""The syntax tree of an expression: data only, which both the evaluator and the exact odds read.

Whatever can be as long as a line (`1+1+1…`, a row of operators) is flat, so only brackets make the tree deep.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from paravent.dice.pools import Die

if TYPE_CHECKING:
    from fractions import Fraction

Number: TypeAlias = "int | Fraction"
Span = tuple[int, int]
Inner: TypeAlias = Any  # a `Node`. Said outright, the recursive union of tuples takes mypy many minutes to check.


class Earlier(NamedTuple):
    """`$n`: the value of an earlier instruction."""

    number: int
    at: Span


Amount = int | Earlier  # `${name}` is already a whole number by now


class Faces(NamedTuple):
    """What a die can show: `sides` numbers from `low` up, or the items of a list."""

    low: int
    sides: int
    items: tuple[int, ...] = ()
    weights: tuple[int, ...] = ()  # empty when all are equally likely

    @property
    def highest(self) -> int:
        return max(self.items) if self.items else self.low + self.sides - 1


class Test(NamedTuple):
    join: str  # with the tests before it: & | ^
    mode: str  # empty, or one of ? * . :
    sign: str  # a comparison, or `..`
    number: Amount
    high: Amount = 0
    modulus: Amount | None = None


class Validator(NamedTuple):
    tests: tuple[Test, ...]
    mode: str = ""  # the mark after `i`, which covers all the tests
    quick: Callable[[Number], bool] | None = None  # the whole answer for one roll, when nothing else matters


class Keep(NamedTuple):
    many: Amount
    lowest: bool


class Again(NamedTuple):
    """`r`, `R`, `a`, `e` and `!`: dice that pass are rolled again, at most `most` times."""

    validator: Validator | None  # None for the highest face
    adds: bool
    most: "Inner | None"
    ends: bool = False  # the parser has seen that it can end


class Sift(NamedTuple):
    """Count (`c`) or filter (`f`)."""

    validator: Validator
    counts: bool


class Bare(NamedTuple):
    """An operator that takes nothing: s sl t y u b m."""

    letter: str


class Transform(NamedTuple):
    cases: tuple[tuple[Validator, Amount], ...]
    otherwise: Amount | None


class Groups(NamedTuple):
    target: Amount
    shown: bool


class Sets(NamedTuple):
    size: Amount
    validator: Validator | None
    as_pool: bool


class Paint(NamedTuple):
    colours: tuple[tuple[Amount, str], ...]


class If(NamedTuple):
    validator: Validator
    then: Inner
    otherwise: "Inner | None"
    length: int  # of its text, which is what running a branch costs


class Switch(NamedTuple):
    cases: tuple[tuple[Validator, "Text"], ...]
    otherwise: "Text | None"
    first_only: bool


Operator = Keep | Again | Sift | Bare | Transform | Groups | Sets | Paint | If | Switch


class Numbered(NamedTuple):
    """`NdM`, a range or a list of numbers. `faces` is the two ends of a range while `$n` hides one of them."""

    many: Inner
    faces: Faces | tuple[Amount, Amount]
    unique: bool
    at: Span


class Named(NamedTuple):
    """A game's own dice, worth their score."""

    many: Inner
    die: Die
    at: Span


class Picks(NamedTuple):
    """A list that holds words."""

    many: Inner
    items: tuple[str, ...]
    faces: Faces
    unique: bool
    between: str
    at: Span


class Made(NamedTuple):
    """`[X,X,…]`: a pool made of values."""

    items: tuple[Inner, ...]
    at: Span


class Implied(NamedTuple):
    """A value that is not written: the first pool, after `@`, or else the value that is being carried on."""

    first_pool: bool
    at: Span


class Hole(NamedTuple):
    """A placeholder in a text."""

    sign: str  # $ @ %
    number: int
    part: int | None
    width: int
    at: Span


class Text(NamedTuple):
    """A text, as it is read and as it is carried until the line has run."""

    parts: tuple[str | Hole, ...]
    speaks: bool = False  # it holds a placeholder, or did


class Operated(NamedTuple):
    term: Inner
    operators: tuple[tuple[Operator, Span], ...]
    at: Span


class Chain(NamedTuple):
    """Arithmetic of one precedence, from left to right."""

    first: Inner
    rest: tuple[tuple[str, Inner], ...]
    at: Span


class Power(NamedTuple):
    """`a ** -b ** c`, from right to left. Each sign, 1 or -1, applies to all that follows it."""

    terms: tuple[tuple[int, Inner], ...]
    at: Span


class Rounded(NamedTuple):
    way: str  # floor, ceil, round or abs
    inner: Inner
    at: Span


class Stages(NamedTuple):
    """Arithmetic cut by an `i` or `S` that tests all that is on its left. Each stage carries on from the last."""

    stages: tuple[Inner, ...]


class Instruction(NamedTuple):
    node: Inner
    at: Span


class Repeat(NamedTuple):
    instructions: tuple[Instruction, ...]
    times: Amount
    summed: bool
    at: Span


Node = (
    int
    | Earlier
    | Numbered
    | Named
    | Picks
    | Made
    | Implied
    | Text
    | Operated
    | Chain
    | Power
    | Rounded
    | Stages
    | Repeat
)


class Clash(NamedTuple):
    """A place that other tools read another way, and what to write there for their meaning."""

    kind: Literal["keep", "digits", "explode", "fate"]
    at: Span
    other: str


class Expression(NamedTuple):
    """A parsed line. Spans are places in `line`, where other tools' forms have their plain spelling."""

    instructions: tuple[Instruction, ...]
    line: str
    variables: tuple[tuple[str, int, Span], ...]  # each `${name}`, and its value
    has_dice: bool
    clashes: tuple[Clash, ...] = ()

    @property
    def text(self) -> str:
        return self.line[self.instructions[0].at[0] : self.instructions[-1].at[1]]


def within(node: object) -> Iterator[object]:
    """The node and all that it holds, operators and validators too."""
    waiting = [node]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, tuple) and not isinstance(part, Faces | Die):
            waiting += part
