"""Partial fractions, for the difference of two exploding totals."""

from fractions import Fraction

from paravent.dice import series
from paravent.dice.budget import afford
from paravent.dice.series import Factors, Poly


def split(top: Poly, poles: Factors, other: Poly, other_poles: Factors) -> tuple[Fraction, Poly, Poly, int]:
    """up(x) down(1/x) = xˢ N / (Q R) = xˢ (U/Q + V/R), where U/Q is a series in x, and V/R one in 1/x.

    From each total's numerator and poles: the chance that U/Q holds, U, V with its powers reversed, and s.
    """
    q, r = series.expanded(poles), _turned(series.expanded(other_poles), series.degree(other_poles))
    low = min(top)
    n = series.times({power - low: weight for power, weight in top.items()}, _turned(other, max(other)))
    v = _divide(n, r)[1]
    for poly, exponent in poles.items():
        inverse = _inverse(dict(poly), r)
        for _turn in range(exponent):
            v = _divide(series.times(v, inverse), r)[1]
    u = _divide(series.plus(n, series.times(v, q), -1), r)[0]
    share = Fraction(sum(u.values()) * sum(r.values()), sum(n.values()))
    return share, u, _turned(v, max(r) - 1), low - max(other) + max(r)


def _turned(poly: Poly, degree: int) -> Poly:
    return {degree - power: weight for power, weight in poly.items()}


def _divide(top: Poly, bottom: Poly) -> tuple[Poly, Poly]:
    """The quotient and the remainder."""
    quotient, left, degree = {}, dict(top), max(bottom)
    for power in range(max(left, default=0) - degree, -1, -1):
        if left.get(power + degree):
            scale = quotient[power] = Fraction(left[power + degree]) / bottom[degree]
            afford(20 * len(bottom), series.size([scale]), by=series.size([scale]))
            for place, weight in bottom.items():
                left[power + place] = left.get(power + place, 0) - scale * weight
    return quotient, {power: weight for power, weight in left.items() if weight}


def _inverse(poly: Poly, modulus: Poly) -> Poly:
    """By Euclid's algorithm. They share no root: those of one are outside the unit circle, the other's inside."""
    old, new = modulus, poly
    before: Poly = {}
    inverse = series.ONE
    while max(new) > 0:
        quotient, left = _divide(old, new)
        old, new = new, left
        before, inverse = inverse, series.plus(before, series.times(quotient, inverse), -1)
    return {power: Fraction(weight) / new[0] for power, weight in inverse.items()}
