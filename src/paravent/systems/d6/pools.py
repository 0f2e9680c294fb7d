"""The dice of a code, wild die included, and what their total does against a target."""

from paravent.base.display import Row
from paravent.base.locale import Messages
from paravent.dice.pools import Die, Face, Pool, die, numbered, pool
from paravent.dice.throws import Throw
from paravent.rules.rolls import (
    FAILURE,
    SUCCESS,
    Verdict,
    opposed,
    plain_row,
)
from paravent.systems.d6.codes import DiceCode

_ = Messages(__file__)

POINT_DIE = numbered(6, opening=True)


def _wild(one: Face) -> Die:
    return die(6, lambda n: one if n == 1 else Face(n, opens=n == 6), extra=numbered(6, opening=True))


# By what a first throw of 1 does.
WILD_DICE = {"add": _wild(Face(1)), "complication": _wild(Face(1, marks=1)), "drop": _wild(Face(1, spoils=True))}


def pool_of(code: DiceCode, special: Die | None = None) -> Pool:
    """The dice of a code. A wild or ghost die is one of them, and comes first."""
    if special is None:
        return pool(code.dice, numbered(6), code.pips)
    others = ((numbered(6), code.dice - 1),) if code.dice > 1 else ()
    return Pool(((special, 1), *others), code.pips)


def against(total: int, target: int | DiceCode | None, opposing: int) -> Verdict:
    """A total succeeds at or above a difficulty, and above an opponent's."""
    if target is None:
        return Verdict()
    if isinstance(target, DiceCode):
        return Verdict(opposed(total, opposing))
    return Verdict(SUCCESS if total >= target else FAILURE, target)


def code_row(label: str, code: DiceCode, thrown: Throw, points: int = 0) -> Row:
    more = " " + _.plural("+ {n} point", "+ {n} points", points) if points else ""
    return plain_row(f"{label} {code}{more}", thrown, code.pips)
