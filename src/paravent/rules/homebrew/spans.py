"""What a roll's formulas can come to, so that one that may divide by zero or grow without bound is refused unplayed."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from typing import NamedTuple

from paravent.base import limits
from paravent.base.locale import Messages
from paravent.rules.homebrew.formulas import (
    OPERATIONS,
    Apply,
    Constant,
    Count,
    Formula,
    Highest,
    If,
    Lowest,
    Name,
    Reading,
    Sum,
    Symbol,
    nodes,
)
from paravent.rules.homebrew.model import MOST_FACES, PoolRule, RollRule, numbered

_ = Messages(__file__)

LARGEST = 10**18
_STEPS = 200_000  # for a whole file: about a second
_TRIED = 2_000  # settings of the options, one by one, when their ranges leave a doubt

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Span(NamedTuple):
    low: int
    high: int
    nonzero: bool = False  # although 0 lies between its ends

    @property
    def may_be_zero(self) -> bool:
        return self.low <= 0 <= self.high and not self.nonzero

    def within(self, other: "Span") -> "Span | None":
        low, high, nonzero = max(self.low, other.low), min(self.high, other.high), self.nonzero or other.nonzero
        low, high = low + (nonzero and low == 0), high - (nonzero and high == 0)
        return Span(low, high, nonzero) if low <= high else None


Facts = Mapping[Formula, Span]  # what the tests on the way here have shown


class Doubt(Exception):
    """Its arguments are the path of a formula under its roll, and the problem."""


class _Tired(Doubt):
    pass


class Checker:
    """It errs on the side of refusing. One serves a whole file, and bounds the work on it."""

    def __init__(self) -> None:
        self._steps = _STEPS
        self._names: dict[str, Span] = {}
        self._pools: dict[str, tuple[PoolRule, Span, Span]] = {}  # with its size and its sides
        self._divides = False
        self._path: tuple[str, ...] = ()  # of the formula in hand

    def check(self, rule: RollRule) -> None:
        """Raises `Doubt`."""
        formulas = [formula for _path, formula in _before_throw(rule)] + list(rule.formulas())
        parts = [node for formula in formulas for node in nodes(formula)]
        self._divides = any(isinstance(node, Apply) and node.operation in ("//", "%") for node in parts)
        ranges = {option.name: Span(option.low, option.high) for option in rule.options}
        try:
            self._check(rule, ranges)
        except _Tired:
            raise
        except Doubt as doubt:
            read = {node.name for node in parts if isinstance(node, Name)}
            each = {name: range(span.low, span.high + 1) for name, span in ranges.items() if name in read}
            if prod(map(len, each.values())) > _TRIED:
                raise
            try:
                for numbers in product(*each.values()):
                    self._check(rule, ranges | {name: Span(n, n) for name, n in zip(each, numbers, strict=True)})
            except _Tired:
                raise doubt from None

    def _check(self, rule: RollRule, options: Mapping[str, Span]) -> None:
        self._names = dict(options)
        found = {path[1:]: self._at(path, formula, {}) for path, formula in _before_throw(rule)}
        for pool in rule.pools:
            size, sides = found[pool.name, "count"], found.get((pool.name, "sides"), Span(1, 1))
            self._pools[pool.name] = pool, _clamped(size, 0, limits.DICE), _clamped(sides, 1, MOST_FACES)
        for name, formula in rule.values:
            self._names[name] = self._at(("values", name), formula, {})
        if rule.total is not None:
            self._at(("total",), rule.total, {})
        facts: Facts | None = {}
        for place, outcome in enumerate(rule.outcomes, 1):
            if outcome.when is not None and facts is not None:
                self._at(("outcomes", str(place), "when"), outcome.when, facts)
                facts = self._given(outcome.when, False, facts)

    def _at(self, path: tuple[str, ...], formula: Formula, facts: Facts) -> Span:
        self._path = path
        return self._span(formula, facts)

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise _Tired(self._path, _("the file's formulas are too intricate to be checked."))

    def _span(self, formula: Formula, facts: Facts) -> Span:
        self._spend(1 + (sum(1 for _node in nodes(formula)) // 4 if facts else 0))  # looking it up reads it all
        match formula:
            case Constant(value):
                span = Span(value, value)
            case Name(name):
                span = self._names[name]
            case Apply(operation, arguments):
                spans = [self._span(argument, facts) for argument in arguments]
                if operation in ("//", "%") and spans[1].may_be_zero:
                    raise Doubt(self._path, _("this formula can divide by zero. Guard it: “a // b if b else 0”."))
                span = _applied(operation, spans)
            case If(test, then, otherwise):
                truth = self._span(test, facts)
                ways = [(then, True)] * (truth[:2] != (0, 0)) + [(otherwise, False)] * truth.may_be_zero
                known = [(branch, self._given(test, holds, facts)) for branch, holds in ways]
                spans = [self._span(branch, given) for branch, given in known if given is not None] or [truth]
                lows, highs, _nonzero = zip(*spans, strict=True)
                span = Span(min(lows), max(highs), not any(one.may_be_zero for one in spans))
            case _:
                span = self._reading(formula, [self._span(argument, facts) for argument in formula.arguments], facts)
        if max(-span.low, span.high) > LARGEST:
            raise Doubt(self._path, _("this formula can give a number of more than 18 digits."))
        return (facts and formula in facts and span.within(facts[formula])) or span

    def _given(self, test: Formula, holds: bool, facts: Facts | None) -> Facts | None:
        """The facts where a test holds, or where it fails. None if it never does."""
        if facts is None or not self._divides:
            return facts
        self._spend(1 + len(facts) // 20)
        match test:
            case Constant(value):
                return facts if bool(value) == holds else None
            case If(first, then, otherwise):  # `and`, `or`: something is learnt if only one way gives this answer
                ways = [
                    self._given(b, holds, self._given(first, h, facts)) for b, h in ((then, True), (otherwise, False))
                ]
                left = [way for way in ways if way is not None]
                return facts if len(left) == 2 else next(iter(left), None)
            case Apply("==" | "!=" as sign, (inner, Constant(0))):
                return self._given(inner, holds == (sign == "!="), facts)
            case Apply(sign, (a, b)) if sign in _OPPOSITE:
                return self._compared(a, sign if holds else _OPPOSITE[sign], b, facts)
        return self._compared(test, "!=" if holds else "==", Constant(0), facts)

    def _compared(self, a: Formula, sign: str, b: Formula, facts: Facts) -> Facts | None:
        left, right, known = self._span(a, facts), self._span(b, facts), dict(facts)
        self._spend(sum(1 for side in (a, b) for _node in nodes(side)))
        for formula, own, relation, other in ((a, left, sign, right), (b, right, _MIRRORED[sign], left)):
            narrowed = own.within(_standing(own, relation, other))
            if narrowed is None:
                return None
            known[formula] = narrowed
        if sign in ("!=", "<", ">"):
            known[Apply("-", (a, b))] = known[Apply("-", (b, a))] = Span(-2 * LARGEST, 2 * LARGEST, True)
        return known

    def _reading(self, reading: Reading, numbers: list[Span], facts: Facts) -> Span:
        sizes, worths = [], []
        for pool, size, sides in map(self._pools.__getitem__, reading.pools):
            sizes.append((facts and pool.size in facts and size.within(facts[pool.size])) or size)
            worths.append(self._worth(pool, sides, reading.symbol if isinstance(reading, Symbol) else None))
        fewest, most = sum(size.low for size in sizes), sum(size.high for size in sizes)
        if isinstance(reading, Sum | Symbol):
            each = [_applied("*", pair) for pair in map(list, zip(sizes, worths, strict=True))]
            return Span(sum(span.low for span in each), sum(span.high for span in each))
        worth = Span(min(span.low for span in worths), max(span.high for span in worths))
        if isinstance(reading, Highest | Lowest):
            kept = Span(max(0, min(numbers[0].low, fewest)), max(0, min(numbers[0].high, most)))
            return _applied("*", [kept, worth])
        if isinstance(reading, Count):
            return Span(fewest if numbers[0].high <= worth.low and worth.high <= numbers[1].low else 0, most)
        return Span(min(1, fewest), most)

    def _worth(self, pool: PoolRule, sides: Span, symbol: str | None) -> Span:
        """Of one die, with those that it adds."""
        dice = pool.dice or (numbered(sides.high, exploding=pool.exploding),)
        faces = [face for die in dice for face in die.faces]
        self._spend(len(faces) // 10)
        worths = [face.value if symbol is None else dict(face.symbols).get(symbol, 0) for face in faces]
        low, high = min(worths), max(worths)
        chain = limits.DICE if any(face.then is not None for face in faces) else 1
        return Span(min(low, low * chain), max(high, high * chain))


def _before_throw(rule: RollRule) -> Iterator[tuple[tuple[str, ...], Formula]]:
    for pool in rule.pools:
        yield ("pools", pool.name, "count"), pool.size
        yield ("pools", pool.name, "again", "when"), pool.again_when
        if pool.sides is not None:
            yield ("pools", pool.name, "sides"), pool.sides


def _clamped(span: Span, low: int, high: int) -> Span:
    return Span(min(high, max(low, span.low)), min(high, max(low, span.high)))


def _standing(own: Span, relation: str, other: Span) -> Span:
    """Where a number must be, to stand in that relation to the other."""
    if relation == "==":
        return other
    if relation != "!=":
        strict = len(relation) == 1
        return Span(own.low, other.high - strict) if "<" in relation else Span(other.low + strict, own.high)
    if other.low < other.high:
        return own
    return Span(own.low + (own.low == other.low), own.high - (own.high == other.low), other.low == 0)


def _applied(operation: str, spans: list[Span]) -> Span:
    apply, a, b = OPERATIONS[operation], spans[0], spans[-1]
    if operation in ("min", "max") or all(span.low == span.high for span in spans):
        return Span(apply(*(span.low for span in spans)), apply(*(span.high for span in spans)))
    if operation == "abs":
        return Span(max(a.low, -a.high, int(not a.may_be_zero)), max(-a.low, a.high))
    if operation == "%":
        return Span(min(0, b.low + 1), max(0, b.high - 1))
    if operation in ("==", "!="):
        return Span(0, 1) if a.within(b) else Span(int(operation == "!="), int(operation == "!="))
    seconds = [n for n in (b.low, b.high, -1, 1) if b.low <= n <= b.high and (n or operation != "//")]
    corners = [apply(x, y) for x in (a.low, a.high) for y in seconds]
    return Span(min(corners), max(corners), operation == "*" and not (a.may_be_zero or b.may_be_zero))
