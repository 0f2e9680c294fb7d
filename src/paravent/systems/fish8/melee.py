"""The rules of a Fish8 fight, which the table and simulations both play."""

from collections.abc import Mapping
from itertools import compress, count
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.rules.fights.moves import Roller
from paravent.rules.fights.turn_order import Turns
from paravent.rules.rolls import Rolled
from paravent.rules.sheets.traits import Weapon
from paravent.systems.fish8.rolls import Attack
from paravent.systems.fish8.sheet import HP, Fish8Sheet

_ = Messages(__file__)


class Melee(NamedTuple):
    hp: tuple[int, ...]
    turns: Turns = Turns()

    @property
    def standing(self) -> list[int]:
        return [*compress(count(), self.hp)]


class Strike(NamedTuple):
    who: int
    target: int
    roll: Attack


def apply(melee: Melee, move: Strike, dice: Roller) -> tuple[Melee, Rolled]:
    who, target, roll = move
    rolled = dice(roll)
    hp, blow = list(melee.hp), rolled.verdict.details
    hp[target] = max(0, hp[target] - blow["dealt"])
    hp[who] = max(0, hp[who] - blow["taken"])
    return Melee(tuple(hp), melee.turns.after(who, [*compress(count(), hp)])), rolled


def check_fit(sheet: Fish8Sheet) -> None:
    if HP.en not in sheet.counters:
        message = _("{name} has no hit points on the sheet. Give some: “sheet set {name} hp 12”.", name=sheet.name)
        raise ParaventError(Code.MISSING, message)
    if not sheet.defences:
        message = _("{name} has no defence on the sheet. Give one: “sheet set {name} dodge 4”.", name=sheet.name)
        raise ParaventError(Code.NOT_FOUND, message)


def wielded(sheet: Fish8Sheet, typed: str | None) -> Weapon:
    """The weapon of that name, or else the first on the sheet."""
    if typed is None and not sheet.weapons:
        message = _(
            "{name} has no weapon on the sheet. Give one: “sheet set {name} weapon club roll TRAIT damage 3”.",
            name=sheet.name,
        )
        raise ParaventError(Code.NOT_FOUND, message)
    return sheet.weapon(typed or next(iter(sheet.weapons)))


def attack_on(
    defence: int,
    counter: int,
    sheet: Fish8Sheet,
    weapon: Weapon,
    values: Mapping[str, object],
    defaults: Mapping[str, str],
) -> Attack:
    """The roll against a defence, whose owner would strike back for `counter`."""
    own = {"aptitude": sheet.aptitude(weapon.roll or weapon.name), "damage": weapon.damage or 0}
    # Ruling: an attack has no twists, so under variant B its bonus dice can only help.
    return Attack.over({**own, **values, "vs": defence, "counter": counter}, {"bonus-dice": "yes", **defaults})
