"""Expressions that sheets and rulesets hold, outside any line."""

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import shortened
from paravent.dice.sources import Source, seeded
from paravent.notation.evaluate import evaluate
from paravent.notation.parser import parse
from paravent.notation.scanner import Variable
from paravent.notation.tree import Expression, Number

_ = Messages(__file__)


def read_expression(text: str, variable: Variable | None = None) -> Expression:
    """The whole of `text` as an expression, with no option after it."""
    if len(text) > limits.LINE:
        raise ParaventError(Code.LIMIT, _("An expression may have at most {most} characters.", most=limits.LINE))
    reader = Reader(text)
    expression = parse(reader, variable)
    reader.finish()
    return expression


def total_of(expression: Expression, source: Source) -> Number:
    total = evaluate(expression, source)[0]
    if total is None:
        raise ParaventError(Code.ARITHMETIC, _("“{text}” gives a text, not a number.", text=shortened(expression.text)))
    return total


def formula(text: str, variable: Variable | None = None) -> int:
    """The value, rounded down, of arithmetic on `${name}` values. It may throw no dice."""
    expression = read_expression(text, variable)
    if expression.has_dice:
        raise ParaventError(Code.SYNTAX, _("“{text}” is a formula: it cannot throw dice.", text=shortened(text)))
    return total_of(expression, Source()) // 1


def check_number(text: str, variable: Variable | None = None) -> None:
    """Refuse an expression, like a weapon's damage, that cannot be read or that a trial roll gets no number from."""
    total_of(read_expression(text, variable), Source(seeded(0)))
