"""Works out what a roll's formulas need to know of the dice, once its options are known.

Dead branches and unread values go. Readings that are only added together become one quantity, and a quantity that is
only compared with numbers needs no more than the stretch that it falls in.
"""

from collections.abc import Mapping, Sequence
from math import gcd
from typing import NamedTuple

from paravent.dice.budget import afford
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
)
from paravent.rules.homebrew.model import Hand, OutcomeRule, RollRule

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Atom(NamedTuple):
    """A reading whose arguments are known. If they hang on the dice, `numbers` is None, for all the values."""

    reading: Reading
    numbers: tuple[int, ...] | None = ()

    @property
    def additive(self) -> bool:
        """Each die gives its own share. Such an atom reads one pool."""
        return self.numbers is not None and isinstance(self.reading, Sum | Symbol | Count)


# One atom, or several additive ones, each with what multiplies it.
Quantity = tuple[tuple[Atom, int], ...]


class Linear(NamedTuple):
    terms: Mapping[Atom, int]
    plus: int = 0

    def added(self, other: "Linear", times: int = 1) -> "Linear":
        terms = dict(self.terms)
        for atom, scale in other.terms.items():
            terms[atom] = terms.get(atom, 0) + times * scale
        return Linear({atom: scale for atom, scale in terms.items() if scale}, self.plus + times * other.plus)

    def parts(self) -> list[tuple[int, Quantity]]:
        """Its quantities, each with what multiplies it."""
        parts = [(scale, ((atom, 1),)) for atom, scale in self.terms.items() if not atom.additive]
        sums = sorted(((atom, n) for atom, n in self.terms.items() if atom.additive), key=lambda term: repr(term[0]))
        if not sums:
            return [*parts]
        common = gcd(*(scale for _atom, scale in sums)) * (1 if sums[0][1] > 0 else -1)
        return [*parts, (common, tuple((atom, scale // common) for atom, scale in sums))]


_ZERO = Linear({})


def name_of(place: int) -> str:
    """What reduced formulas call a quantity. No name in a file can be the same."""
    return f"#{place}"


class Reducer:
    """Rewrites formulas over `quantities`. Each has the totals at which a stretch starts, or None if all differ."""

    def __init__(self, rule: RollRule, options: Mapping[str, int], hands: Sequence[Hand]) -> None:
        self.quantities: dict[Quantity, set[int] | None] = {}
        self._rule, self._formulas = rule, dict(rule.values)
        self._sizes = {hand.name: hand.size for hand in hands}
        self._known: dict[str, Linear | Formula] = {name: Linear({}, number) for name, number in options.items()}
        self._values: list[tuple[str, Formula]] = []

    def outcomes(self) -> RollRule:
        """A rule that gives the same outcome."""
        rules = []
        for outcome, when in self._rule.outcomes:
            test = Constant(1) if when is None else self._test(self.folded(when))
            if test != Constant(0):
                rules.append(OutcomeRule(outcome, test))
                if isinstance(test, Constant):
                    break
        return RollRule("", (), (), tuple(self._values), None, tuple(rules))

    def total(self, folded: Linear | Formula) -> RollRule:
        total = self._written(folded)
        return RollRule("", (), (), tuple(self._values), total)

    def folded(self, formula: Formula) -> Linear | Formula:
        match formula:
            case Constant(value):
                return Linear({}, value)
            case Name(name):
                return self._named(name)
            case Apply(operation, arguments):
                return self._applied(operation, [self.folded(argument) for argument in arguments])
            case If(test, then, otherwise):
                truth = self._test(self.folded(test))
                if isinstance(truth, Constant):
                    return self.folded(then if truth.value else otherwise)
                return If(truth, self._written(self.folded(then)), self._written(self.folded(otherwise)))
            case _:
                return self._reading(formula, [self.folded(argument) for argument in formula.arguments])

    def _named(self, name: str) -> Linear | Formula:
        if name not in self._known:
            afford(0)
            folded = self.folded(self._formulas[name])
            if not isinstance(folded, Linear):
                self._values.append((name, folded))
                folded = Name(name)
            self._known[name] = folded
        return self._known[name]

    def _applied(self, operation: str, arguments: Sequence[Linear | Formula]) -> Linear | Formula:
        lines = [argument for argument in arguments if isinstance(argument, Linear)]
        if len(lines) == len(arguments):
            a, b = lines[0], lines[-1]
            if not any(line.terms for line in lines) and (b.plus or operation not in ("//", "%")):
                return Linear({}, OPERATIONS[operation](*(line.plus for line in lines)))
            if operation in ("+", "-"):
                return a.added(b, 1 if operation == "+" else -1)
            if operation == "*" and not (a.terms and b.terms):
                return _ZERO.added(a, b.plus) if a.terms else _ZERO.added(b, a.plus)
            if operation in _COMPARISONS:
                difference = a.added(b, -1)
                if not difference.terms:
                    return Linear({}, OPERATIONS[operation](difference.plus, 0))
                return Apply(operation, (self._written(difference, compared=True), Constant(0)))
        return Apply(operation, tuple(map(self._written, arguments)))

    def _reading(self, reading: Reading, arguments: Sequence[Linear | Formula]) -> Linear | Formula:
        pools = tuple(pool for pool in reading.pools if self._sizes[pool])
        numbers = tuple(one.plus for one in arguments if isinstance(one, Linear) and not one.terms)
        if not pools:
            return _ZERO
        if len(numbers) < len(arguments):
            self.quantities[((Atom(Sum(pools), None), 1),)] = None
            return type(reading)(pools, tuple(map(self._written, arguments)))
        if isinstance(reading, Highest | Lowest):
            if numbers[0] <= 0:
                return _ZERO
            if numbers[0] >= sum(self._sizes[pool] for pool in pools):
                reading, numbers = Sum(pools), ()
        if isinstance(reading, Symbol):
            return Linear({Atom(Symbol((pool,), (), reading.symbol)): 1 for pool in pools})
        if isinstance(reading, Sum | Count):
            return Linear({Atom(type(reading)((pool,)), numbers): 1 for pool in pools})
        return Linear({Atom(type(reading)(pools), numbers): 1})

    def _test(self, folded: Linear | Formula) -> Formula:
        return self._written(folded, compared=True)

    def _written(self, folded: Linear | Formula, *, compared: bool = False) -> Formula:
        """As a formula. If it is `compared`, only its sign matters."""
        if not isinstance(folded, Linear):
            return folded
        parts = folded.parts()
        written: Formula = Constant(folded.plus)
        for scale, quantity in parts:
            cuts = self.quantities.setdefault(quantity, set())
            if cuts is not None and compared and len(parts) == 1:
                cuts |= {-folded.plus // scale, -folded.plus // scale + 1}
            else:
                self.quantities[quantity] = None
            term: Formula = Name(name_of(list(self.quantities).index(quantity)))
            term = term if scale == 1 else Apply("*", (Constant(scale), term))
            written = term if written == Constant(0) else Apply("+", (term, written))
        return written
