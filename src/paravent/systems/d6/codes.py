"""Dice codes, `3D+2`, and the kinds of option that take one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from paravent.base import limits
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.kinds import Kind, whole

_ = Messages(__file__)

PIPS_TO_A_DIE = 3


class DiceCode(NamedTuple):
    dice: int
    pips: int = 0

    @classmethod
    def of(cls, pips: int) -> "DiceCode":
        """Three pips make a die."""
        return cls(*divmod(pips, PIPS_TO_A_DIE))

    @property
    def in_pips(self) -> int:
        return self.dice * PIPS_TO_A_DIE + self.pips

    def plus(self, other: "DiceCode") -> "DiceCode":
        return DiceCode.of(self.in_pips + other.in_pips)

    def minus(self, other: "DiceCode") -> "DiceCode":
        return DiceCode.of(self.in_pips - other.in_pips)

    def signed(self) -> str:
        """As a modifier is written: `-1D+1` takes off a die and a pip."""
        return ("-" if self.in_pips < 0 else "+") + str(DiceCode.of(abs(self.in_pips)))

    def __str__(self) -> str:
        if self.dice < 0:
            return self.signed()
        if self.dice == 0 and self.pips:
            return str(self.pips)
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"


NONE = DiceCode(0)

# A dash before a letter opens an option (`3D --vs 10`), so only digits continue a code.
_CODE = r"(?P<dice>[0-9]+) ?[dD]6?(?: *(?P<sign>[+-]) *(?P<pips>[0-9]+))?(?= |$)"
_PLAIN = re.compile(_CODE)
_SIGNED = re.compile(rf"(?P<lead>[+-]?) *(?:{_CODE}|(?P<alone>[0-9]+)(?= |$))")


def _code(found: re.Match[str]) -> DiceCode:
    return DiceCode(int(found["dice"]), int(found["sign"] + found["pips"]) if found["pips"] else 0)


class Rollable(Kind[DiceCode]):
    """A code that can be rolled."""

    placeholder = "CODE"

    def read(self, reader: Reader) -> DiceCode:
        if found := reader.match(_PLAIN):
            return _code(found)
        raise reader.wanted(_("a dice code, like 3D+2"))

    def describe(self) -> str:
        return _("a dice code from 1D to {most}D", most=limits.DICE)

    def allows(self, value: DiceCode) -> bool:
        return 1 <= value.dice <= limits.DICE and abs(value.pips) <= limits.NUMBER


class Modifier(Kind[DiceCode]):
    """Dice or pips to add to a code."""

    def __init__(self, *, signed: bool = True) -> None:
        self.signed = signed
        self.placeholder = "±CODE" if signed else "CODE"

    def read(self, reader: Reader) -> DiceCode:
        found = reader.match(_SIGNED)
        if not found:
            raise reader.wanted(self.describe())
        dice, pips = _code(found) if found["dice"] else (0, int(found["alone"]))
        if found["lead"] == "-":  # both -1D+1 and -1D-1 are written for a penalty of a die and a pip
            return NONE.minus(DiceCode(dice, abs(pips)))
        return NONE.plus(DiceCode(dice, pips))

    def describe(self) -> str:
        return _("dice or pips, like +1D, -1D or +2") if self.signed else _("dice or pips, like 1D or 2")

    def allows(self, value: DiceCode) -> bool:
        return (-limits.DICE if self.signed else 0) <= value.dice <= limits.DICE

    def write(self, value: DiceCode) -> str:
        return value.signed() if self.signed else str(value)


_VERY = Word("very", "très")


class Target(Kind[int | DiceCode]):
    """A difficulty, by number or by name, or an opponent's code."""

    placeholder = "N|CODE"
    first = "10"

    def __init__(self, difficulties: Mapping[Word, int]) -> None:
        self.difficulties = difficulties
        self.words = tuple(difficulties)

    def read(self, reader: Reader) -> int | DiceCode:
        if found := reader.match(_PLAIN):
            return _code(found)
        if (number := whole(reader)) is not None:
            return number
        start, very = reader.at, reader.peek()
        typed = f"{very}-{reader.peek()}" if reader.take(_VERY) else very
        for word, difficulty in self.difficulties.items():
            if word.matches(typed):
                reader.move(reader.at + len(reader.peek()))
                return difficulty
        reader.move(start)
        raise reader.wanted(self.describe(), self.words)

    def describe(self) -> str:
        return _("a difficulty, like 10, or a dice code, like 3D+2")

    def allows(self, value: int | DiceCode) -> bool:
        return Rollable().allows(value) if isinstance(value, DiceCode) else 0 <= value <= limits.NUMBER
