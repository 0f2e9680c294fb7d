"""From a formula's text to its tree. Python's parser finds the shape, and nothing is ever compiled or run."""

import ast
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import PLAIN, hint, shortened
from paravent.rules.homebrew.formulas import (
    Apply,
    Constant,
    Count,
    Formula,
    Highest,
    If,
    Lowest,
    Match,
    Name,
    Reading,
    Run,
    Sum,
    Symbol,
    nodes,
)

_ = Messages(__file__)

LONGEST = 500  # characters
_MOST_NODES = 1_500  # `a < b < c` holds `b` twice, so nesting could double a tree again and again

_SIGNS = {**PLAIN, ord("×"): "*", ord("≥"): ">=", ord("≤"): "<=", ord("≠"): "!="}
# Also `2d6` and `1if`, of which Python would warn on the terminal.
_FOREIGN = re.compile(r"[^\w +*/%()<>=!,.-]|\*\*|\b[0-9]+(?:\.|[^\W0-9])\w*")
_ARITHMETIC = {ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_READINGS: Mapping[str, type[Reading]] = {
    "sum": Sum,
    "highest": Highest,
    "lowest": Lowest,
    "count": Count,
    "match": Match,
    "run": Run,
}
# How many arguments each takes, and how it is written.
_FUNCTIONS = {
    "sum": (1, 1, "sum(P), sum(P.hit)"),
    "highest": (1, 2, "highest(P), highest(P, N)"),
    "lowest": (1, 2, "lowest(P), lowest(P, N)"),
    "count": (2, 3, "count(P, V), count(P, LOW, HIGH)"),
    "match": (1, 1, "match(P)"),
    "run": (1, 1, "run(P)"),
    "min": (2, LONGEST, "min(A, B)"),
    "max": (2, LONGEST, "max(A, B)"),
    "abs": (1, 1, "abs(A)"),
}
_TRUTHS = {"true": 1, "false": 0}
_ZERO, _ONE = Constant(0), Constant(1)


class Scope(NamedTuple):
    """What a formula may name."""

    numbers: Collection[str]  # options, and the values before it
    later: Collection[str]  # the other values
    pools: Mapping[str, Collection[str]]  # each with its symbols
    thrown: bool = True  # False for what is worked out before the dice


def _refused(message: str) -> ParaventError:
    return ParaventError(Code.FILE, message)


def parse(text: str, scope: Scope) -> Formula:
    if len(text) > LONGEST:
        raise _refused(_("a formula may have at most {most} characters.", most=LONGEST))
    text = " ".join(text.translate(_SIGNS).split())
    if found := _FOREIGN.search(text):
        raise _no_place(found[0] if found[0].isprintable() else "?")
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _refused(_("“{text}” is not a formula.", text=shortened(text, 60)) + _advice(text)) from None
    formula = _Builder(text, scope).built(tree, 0)
    if next(islice(nodes(formula), _MOST_NODES, None), None):
        raise _too_deep()
    return formula


def _advice(text: str) -> str:
    if text.count("(") != text.count(")"):
        return " " + _("Its brackets do not pair up.")
    if re.search("(?<![<>=!])=(?!=)", text):
        return " " + _("Compare with ==, !=, <, <=, > or >=.")
    return " " + _("A choice is written “A if TEST else B”.") if re.search(r"\bif\b", text) else ""


def _no_place(text: str) -> ParaventError:
    return _refused(_("“{text}” has no place in a formula.", text=shortened(text)))


def _too_deep() -> ParaventError:
    return _refused(_("this formula is nested too deeply. Give a part of it a name, under “values”."))


def _folded(parts: Sequence[Formula], join: Callable[[Formula, Formula], Formula]) -> Formula:
    """By halves, so that a long row makes a shallow tree."""
    half = len(parts) // 2
    return join(_folded(parts[:half], join), _folded(parts[half:], join)) if half else parts[0]


def _added(parts: Sequence[Formula]) -> Formula:
    return _folded(parts, lambda a, b: Apply("+", (a, b)))


def _all(tests: Sequence[Formula]) -> Formula:
    return _folded(tests, lambda a, b: If(a, b, _ZERO))


def _truth(formula: Formula) -> Formula:
    """1 or 0."""
    compares = isinstance(formula, Apply) and formula.operation in _COMPARISONS.values()
    return formula if compares else Apply("!=", (formula, _ZERO))


def _terms(node: ast.expr) -> list[tuple[bool, ast.expr]]:
    """The parts of `a + b - c`, each with whether it is added."""
    terms = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        terms.append((isinstance(node.op, ast.Add), node.right))
        node = node.left
    return [(True, node), *reversed(terms)]


class _Builder(NamedTuple):
    text: str
    scope: Scope

    def built(self, node: ast.expr, depth: int) -> Formula:
        if depth > limits.NESTING:
            raise _too_deep()

        def part(inner: ast.expr) -> Formula:
            return self.built(inner, depth + 1)

        match node:
            case ast.Constant(int(value)):
                return Constant(int(value))
            case ast.Name(name):
                return self._name(name)
            case ast.UnaryOp(ast.Not(), inner):
                return Apply("==", (part(inner), _ZERO))
            case ast.UnaryOp(ast.USub(), inner):
                built = part(inner)
                return Constant(-built.value) if isinstance(built, Constant) else Apply("-", (_ZERO, built))
            case ast.UnaryOp(ast.UAdd(), inner):
                return part(inner)
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                terms = [(added, part(term)) for added, term in _terms(node)]
                plus, minus = ([term for added, term in terms if added is side] for side in (True, False))
                return Apply("-", (_added(plus), _added(minus))) if minus else _added(plus)
            case ast.BinOp(op=ast.Div()):
                raise _refused(_("divide with //, which rounds down."))
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return Apply(_ARITHMETIC[type(op)], (part(left), part(right)))
            case ast.BoolOp(op, values):
                tests = [_truth(part(value)) for value in values]
                return _all(tests) if isinstance(op, ast.And) else _folded(tests, lambda a, b: If(a, _ONE, b))
            case ast.Compare(left, ops, others) if all(type(op) in _COMPARISONS for op in ops):
                pairs = pairwise([part(side) for side in (left, *others)])
                return _all([Apply(_COMPARISONS[type(op)], pair) for op, pair in zip(ops, pairs, strict=True)])
            case ast.IfExp(test, then, otherwise):
                return If(part(test), part(then), part(otherwise))
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments, part)
            case ast.Attribute(ast.Name(pool), symbol) if pool in self.scope.pools:
                raise _refused(_("a symbol is added up with “sum({pool}.{symbol})”.", pool=pool, symbol=symbol))
        raise _no_place(self._written(node))

    def _written(self, node: ast.expr) -> str:
        return shortened(ast.get_source_segment(self.text, node) or "")

    def _name(self, name: str) -> Formula:
        scope = self.scope
        if name in scope.numbers:
            return Name(name)
        if name in _TRUTHS:
            return Constant(_TRUTHS[name])
        if not scope.thrown and (name in scope.later or name in scope.pools):
            raise _too_soon(name)
        if name in scope.later:
            raise _refused(_("“{name}” is used before it is defined. A value reads only those above it.", name=name))
        if name in scope.pools:
            raise _refused(_("“{name}” is a pool. Say what to read of it, like “sum({name})”.", name=name))
        unknown = _("“{name}” is neither an option nor a value.", name=shortened(name))
        raise _refused(unknown + suggestion(name, [*scope.numbers, *(scope.later if scope.thrown else ())]))

    def _call(self, name: str, arguments: list[ast.expr], part: Callable[[ast.expr], Formula]) -> Formula:
        if name not in _FUNCTIONS:
            raise _refused(_("there is no function “{name}”.", name=shortened(name)) + suggestion(name, _FUNCTIONS))
        fewest, most, usage = _FUNCTIONS[name]
        if not fewest <= len(arguments) <= most:
            raise _refused(_("“{name}” is written: {usage}.", name=name, usage=usage))
        if name not in _READINGS:
            return Apply(name, tuple(map(part, arguments)))
        if not self.scope.thrown:
            raise _too_soon(name)
        first, numbers = arguments[0], tuple(map(part, arguments[1:]))
        if name == "sum":
            return self._sum(first)
        if name in ("highest", "lowest"):
            numbers = numbers or (_ONE,)
        return _READINGS[name](self._pools(first), numbers * 2 if name == "count" and len(numbers) == 1 else numbers)

    def _sum(self, node: ast.expr) -> Formula:
        """`sum(a + b)`, `sum((a + b).hit)` or `sum(a.hit + b.hit)`."""
        terms = _terms(node)
        if not all(added and isinstance(term, ast.Attribute) for added, term in terms):
            return Sum(self._pools(node))
        return _added([self._symbol(term) for _added, term in terms if isinstance(term, ast.Attribute)])

    def _symbol(self, node: ast.Attribute) -> Symbol:
        pools = self._pools(node.value)
        known = list(dict.fromkeys(symbol for pool in pools for symbol in self.scope.pools[pool]))
        if node.attr not in known:
            missing = _("no die of “{pool}” has the symbol “{name}”.", pool="+".join(pools), name=shortened(node.attr))
            raise _refused(missing + suggestion(node.attr, known))
        return Symbol(pools, (), node.attr)

    def _pools(self, node: ast.expr) -> tuple[str, ...]:
        names: list[str] = []
        for added, term in _terms(node):
            if added and isinstance(term, ast.BinOp) and isinstance(term.op, ast.Add):
                names += self._pools(term)
            elif not (added and isinstance(term, ast.Name)):
                raise _refused(_("“{text}” is not a pool, nor pools joined by +.", text=self._written(node)))
            elif term.id not in self.scope.pools:
                missing = _("there is no pool “{name}”.", name=shortened(term.id))
                raise _refused(missing + suggestion(term.id, self.scope.pools))
            else:
                names.append(term.id)
        if len(set(names)) < len(names):
            raise _refused(_("“{text}” names a pool twice.", text=self._written(node)))
        return tuple(name for name in self.scope.pools if name in names)


def _too_soon(name: str) -> ParaventError:
    return _refused(_("this is worked out before the throw, so it reads only options, and not “{name}”.", name=name))


def suggestion(typed: str, known: Collection[str]) -> str:
    """A sentence to end an error with: the nearest name, or else all of them."""
    if cased := next((name for name in known if name.casefold() == typed.casefold()), None):
        return " " + _("Did you mean “{word}”?", word=cased)
    listed = " " + _("There are: {names}.", names=shortened(", ".join(known), 200)) if known else ""
    return hint(typed, known) or listed
