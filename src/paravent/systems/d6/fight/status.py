"""How one fighter is, and each way that changes.

A status has few values and these functions are pure, so a simulation seldom works one out twice.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from paravent.systems.d6 import editions
from paravent.systems.d6.campaign import CHARACTER_POINTS, FORCE_POINTS
from paravent.systems.d6.editions import Wound
from paravent.systems.d6.fight.fighters import DODGE, PARRY
from paravent.systems.d6.sheet import D6Sheet

Given = tuple[tuple[str, Any], ...]  # options of a roll, in a form that can be cached

# How a reaction is made, if not in the usual way.
FULLY, WITH_SABER, WITHOUT_SABER = "full", "saber", "plain"


class Status(NamedTuple):
    wounds: int = 0
    fallen: Wound | None = None  # one of `OUT`
    stuns: int = 0  # taken this round
    old_stuns: int = 0  # taken in the round before
    all_stuns: int = 0  # taken in this fight, counted only where they knock out
    points: int = 0  # character points left
    force_points: int = 0
    # The rest lasts one round.
    actions: int = 1
    reactions: int = 0  # made or declared
    declared: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()  # declared and not yet rolled
    guards: tuple[tuple[str, int], ...] = ()  # each reaction that still covers the fighter, and its total
    stopped: bool = False  # a hit has ended the fighter's round
    said: bool = False  # has declared
    stance: str = ""  # `FULLY`, `WITH_SABER` or `WITHOUT_SABER`
    force: bool = False  # a Force point is at work
    paid: bool = False  # has spent a character point
    guard_points: int = 0  # spent on the last reaction

    @classmethod
    def of(cls, sheet: D6Sheet) -> "Status":
        return cls(
            sheet.wounds,
            sheet.wound if sheet.out else None,
            stuns=int(sheet.wound is Wound.STUNNED),
            points=sheet.counters.get(CHARACTER_POINTS.en, 0),
            force_points=sheet.counters.get(FORCE_POINTS.en, 0),
        )

    @property
    def state(self) -> Wound:
        lightest = Wound.STUNNED if self.stuns or self.old_stuns else Wound.UNHARMED
        return self.fallen or (Wound.WOUNDED if self.wounds else lightest)

    @property
    def penalty(self) -> int:
        """In dice, for doing several things in the round."""
        return editions.penalty(self.actions, self.reactions)

    @property
    def may_pay(self) -> bool:
        """A character point."""
        return self.points > 0 and not (self.force or self.fallen)

    def dazed(self, table: str) -> int:
        """In dice. By ratio a stun ends the round instead."""
        return self.stuns + self.old_stuns if table == "margin" else 0

    def due(self, kind: str) -> str | None:
        """The declaration, still unrolled, that this reaction would make good."""
        return kind if kind in self.owed else PARRY if kind != DODGE and PARRY in self.owed else None

    def guard(self, kind: str) -> int | None:
        for held, total in self.guards:
            if held == kind:
                return total
        return None


@lru_cache(maxsize=4096)
def declaring(status: Status, actions: int, reactions: tuple[str, ...]) -> Status:
    """Under initiative a fighter may have reacted before declaring, and that still counts."""
    rolled = tuple(kind for kind in status.declared if kind not in status.owed)
    owed = tuple(kind for kind in reactions if kind not in rolled and status.guard(kind) is None)
    count = status.reactions - len(status.owed) + len(owed)
    return status._replace(actions=actions, reactions=count, declared=rolled + owed, owed=owed, said=True)


def taking(status: Status, stance: str) -> Status:
    """A full dodge takes the place of all that was declared."""
    if stance == FULLY:
        status = declaring(status, 0, (DODGE,))
    return status._replace(stance=stance) if stance else status


def paying(status: Status, given: Given) -> Status:
    """After the points that a roll's options spend. One Force point lasts the round."""
    options = dict(given)
    if points := options.get("character_points"):
        status = status._replace(points=status.points - points, paid=True)
    if options.get("force_point") and not status.force:
        status = status._replace(force_points=status.force_points - 1, force=True)
    return status


@lru_cache(maxsize=4096)
def reacting(status: Status, kind: str) -> Status:
    """A declared reaction has counted since the round's start. Any other counts from now."""
    if due := status.due(kind):
        declared = tuple(kind if other == due else other for other in status.declared)
        owed = tuple(other for other in status.owed if other != due)
        return status._replace(declared=declared, owed=owed, guard_points=0)
    return status._replace(reactions=status.reactions + 1, guard_points=0)


@lru_cache(maxsize=4096)
def guarded(status: Status, guards: tuple[tuple[str, int], ...]) -> Status:
    return status._replace(guards=guards)


@lru_cache(maxsize=4096)
def rested(status: Status) -> Status:
    """The status at the start of the next round."""
    return Status(status.wounds, status.fallen, 0, status.stuns, status.all_stuns, status.points, status.force_points)


@lru_cache(maxsize=4096)
def suffering(status: Status, wound: Wound, table: str, edition: str, strength_dice: int) -> Status:
    """The status after one more hit, which the wound table read as `wound`."""
    if wound is Wound.UNHARMED:
        return status
    if wound is Wound.STUNNED:
        total = status.all_stuns + editions.EDITIONS[edition].heavy_stuns
        status = status._replace(stuns=status.stuns + 1, all_stuns=total, stopped=status.stopped or table == "ratio")
        if not editions.knocked_out(edition, total, strength_dice):
            return status
        wound = Wound.UNCONSCIOUS
    wounds, fallen = editions.worsened(status.wounds, status.fallen, wound, table)
    return status._replace(wounds=wounds, fallen=fallen, stopped=True)


def tended(status: Status, table: str) -> Status:
    """After first aid that worked. One who was out gets up in the next round."""
    wounds, fallen = editions.healed(status.wounds, status.fallen, table)
    stopped = status.stopped or bool(status.fallen)
    return status._replace(wounds=wounds, fallen=fallen, stuns=0, old_stuns=0, stopped=stopped)
