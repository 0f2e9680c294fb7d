"""Exact arithmetic on numbers of a bounded size."""

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.notation.tree import Number

_ = Messages(__file__)

DIGITS = 1_000
LARGEST: int = 10**DIGITS


def too_large() -> ParaventError:
    return ParaventError(Code.LIMIT, _("A number may have at most {most} digits.", most=DIGITS))


def by_zero() -> ParaventError:
    return ParaventError(Code.ARITHMETIC, _("This divides by zero."))


def sized(number: Number) -> Number:
    """The number, as an `int` if it is whole."""
    if not -LARGEST < number.numerator < LARGEST or number.denominator >= LARGEST:
        raise too_large()
    return number.numerator if number.denominator == 1 else number


def bits(number: Number) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def compute(left: Number, sign: str, right: Number) -> Number:
    if sign == "+":
        return sized(left + right)
    if sign == "-":
        return sized(left - right)
    if sign == "*":
        return sized(left * right)
    from fractions import Fraction

    if not right:
        raise by_zero()
    return sized(Fraction(left, right) if sign == "/" else int(Fraction(left, right)))


def power(base: Number, exponent: Number) -> Number:
    if not isinstance(exponent, int):
        raise ParaventError(Code.ARITHMETIC, _("A power must be a whole number, not {value}.", value=decimal(exponent)))
    if (bits(base) - 1) * abs(exponent) > LARGEST.bit_length():
        raise too_large()
    if bits(base) == 1 and abs(exponent) > 2:  # 0, 1 and -1 only care for its sign and parity
        exponent = (2 - exponent % 2) * (1 if exponent > 0 else -1)
    raised = sized(base ** abs(exponent))
    return raised if exponent >= 0 else compute(1, "/", raised)


def rounded(way: str, number: Number) -> Number:
    if way == "abs":
        return max(number, -number)
    if way == "floor":
        return number // 1
    if way == "ceil":
        return -(-number // 1)
    return (2 * number + 1) // 2 if number >= 0 else -((1 - 2 * number) // 2)


def decimal(number: Number) -> str:
    """The number as a text shows it: `3.5`, or six places when it has more."""
    if isinstance(number, int):
        return str(number)
    from decimal import Context

    whole = abs(int(number))
    context = Context(prec=6 + (len(str(whole)) if whole else 0))
    return f"{context.divide(number.numerator, number.denominator).normalize(context):f}"
