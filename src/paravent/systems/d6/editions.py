"""Where the editions differ: how a reaction is made, what its roll does, how long it lasts, and how wounds are read."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from paravent.base.locale import Messages
from paravent.rules.rolls import Outcome

_ = Messages(__file__)


class Edition(NamedTuple):
    declared: bool  # a reaction is declared at the round's start, not made freely
    dodge_rule: str
    lasts: str  # "segment" or "round"
    wounds: str
    wild: bool = False
    points: bool = False  # a character point may be spent after the roll
    initiative: bool = False
    heavy_stuns: bool = False  # a margin of 0 stuns, and stuns add up to unconsciousness


IN_THE_ARTICLE = {
    "1987": Edition(declared=False, dodge_rule="add", lasts="segment", wounds="ratio"),
    "1989": Edition(declared=True, dodge_rule="replace", lasts="round", wounds="ratio"),
    "1996": Edition(declared=True, dodge_rule="replace", lasts="round", wounds="margin"),
    "reup": Edition(declared=False, dodge_rule="replace", lasts="round", wounds="margin"),
}
EDITIONS = IN_THE_ARTICLE | {
    "2e": IN_THE_ARTICLE["reup"]._replace(wild=True, points=True, initiative=True, heavy_stuns=True)
}


def penalty(actions: int, reactions: int) -> int:
    """In dice, in every edition: whatever is done in a round, after the first thing, costs one."""
    return max(0, actions + reactions - 1)


def _row(dodge: int) -> int:
    """The row of the article's table: 1 for rolls up to 5, 2 up to 10, and so on."""
    return max(1, (dodge + 4) // 5)


# The difficulty to hit, from the plain one and the dodge's roll.
DODGE_RULES: dict[str, Callable[[int, int], int]] = {
    "add": lambda difficulty, dodge: difficulty + dodge,
    "replace": lambda _difficulty, dodge: dodge,
    "half": lambda difficulty, dodge: difficulty + dodge // 2,
    "table1": lambda difficulty, dodge: difficulty + 2 * _row(dodge) - 1,
    "table2": lambda difficulty, dodge: difficulty + _row(dodge),
}


def by_table(table: tuple[int, ...], dodge: int) -> int:
    """What a dodge adds under a table of one's own. Past its end, the last step repeats."""
    row = _row(dodge)
    for place, added in enumerate(table, 1):
        if row <= place:
            return added
    before, last = (0, *table)[-2:]
    return last + (last - before) * (row - len(table))


class Wound(StrEnum):
    """What a hit does, and the state that it leaves a character in, from the lightest to the gravest."""

    UNHARMED = "unharmed"
    STUNNED = "stunned"
    UNCONSCIOUS = "unconscious"
    WOUNDED = "wounded"
    INCAPACITATED = "incapacitated"
    MORTAL = "mortal"
    KILLED = "killed"


OUT = (Wound.UNCONSCIOUS, Wound.INCAPACITATED, Wound.MORTAL, Wound.KILLED)

UNHARMED = Outcome(Wound.UNHARMED.value, _.later("UNHARMED"), None)
STUNNED = Outcome(Wound.STUNNED.value, _.later("STUNNED"), None, "mixed")
UNCONSCIOUS = Outcome(Wound.UNCONSCIOUS.value, _.later("UNCONSCIOUS"), None, "bad")
WOUNDED = Outcome(Wound.WOUNDED.value, _.later("WOUNDED"), None, "mixed")
INCAPACITATED = Outcome(Wound.INCAPACITATED.value, _.later("INCAPACITATED"), None, "bad")
MORTAL = Outcome(Wound.MORTAL.value, _.later("MORTALLY WOUNDED"), None, "bad")
KILLED = Outcome(Wound.KILLED.value, _.later("KILLED"), None, "bad")


def by_ratio(damage: int, resistance: int) -> Outcome:
    if damage < resistance:
        return STUNNED
    if damage < 2 * resistance:
        return WOUNDED
    if damage < 3 * resistance:
        return INCAPACITATED
    return MORTAL


def by_margin(damage: int, resistance: int) -> Outcome:
    margin = damage - resistance
    for most, wound in ((0, UNHARMED), (3, STUNNED), (8, WOUNDED), (12, INCAPACITATED), (15, MORTAL)):
        if margin <= most:
            return wound
    return KILLED


WOUND_TABLES = {"ratio": by_ratio, "margin": by_margin}
FIRST_AID = {Wound.STUNNED: 5, Wound.UNCONSCIOUS: 5, Wound.WOUNDED: 10, Wound.INCAPACITATED: 15, Wound.MORTAL: 20}


def most_wounds(table: str) -> int:
    """That a character bears and stays up."""
    return 1 if table == "ratio" else 2


def worsened(wounds: int, fallen: Wound | None, hit: Wound, table: str) -> tuple[int, Wound | None]:
    """A character's count of wounds, and which of `OUT` they are, after one more hit. A stun changes neither."""
    if hit in (Wound.UNHARMED, Wound.STUNNED):
        return wounds, fallen
    if hit is Wound.UNCONSCIOUS:
        return wounds, fallen or hit
    grave = fallen if fallen is not Wound.UNCONSCIOUS else None
    if hit is Wound.WOUNDED and not grave and wounds < most_wounds(table):
        return wounds + 1, fallen
    worst = [hit if hit in OUT else Wound.INCAPACITATED, *((grave, Wound.MORTAL) if grave else ())]
    return wounds, max(worst, key=OUT.index)


def healed(wounds: int, fallen: Wound | None, table: str) -> tuple[int, Wound | None]:
    """The same, one step better. Waking is a step."""
    if fallen is Wound.MORTAL:
        return wounds, Wound.INCAPACITATED
    if fallen is Wound.INCAPACITATED:
        return most_wounds(table), None
    return (wounds, None) if fallen else (max(0, wounds - 1), None)


def knocked_out(edition: str, stuns: int, strength_dice: int) -> bool:
    """By the stuns of one fight."""
    return EDITIONS[edition].heavy_stuns and stuns >= strength_dice
