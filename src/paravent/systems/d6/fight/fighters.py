"""What a D6 sheet gives a fighter for the whole fight: weapons, reactions and resistance."""

from functools import cached_property
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import fold
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.traits import Weapon
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.sheet import ENERGY, PHYSICAL, D6Sheet, Skill
from paravent.systems.d6.skills import STRENGTH, skill_named

_ = Messages(__file__)

# The three reactions, under the names of their skills.
DODGE, MELEE_PARRY, BRAWLING_PARRY = "dodge", "melee parry", "brawling parry"
PARRY = "parry"  # as declared: whichever of the two is first called for
BRAWLING = "brawling"
_MET_BY = {"melee combat": MELEE_PARRY, "lightsaber": MELEE_PARRY, BRAWLING: BRAWLING_PARRY}
_BLADES = ("saber", "sabre", "sword", "epee", "blade", "lame")


def skill_name(english: str) -> str:
    """A standard skill in the reader's language."""
    return _("parry") if english == PARRY else str(skill_named(english))


def check_fit(sheet: D6Sheet) -> None:
    if not sheet.find(STRENGTH.en) or sheet.strength().dice < 1:
        raise forbidden(_("{name} needs a Strength of 1D or more, to resist damage.", name=sheet.name))


class Arm(NamedTuple):
    """A weapon, ready for use."""

    name: str
    trait: str
    skill: Skill
    damage: DiceCode
    kind: str  # physical or energy
    met_by: str  # the reaction that covers it


class Fighter:
    """Each part is read from the sheet when it is first needed."""

    def __init__(self, sheet: D6Sheet) -> None:
        self.sheet = sheet
        self.name = sheet.name

    def skill(self, trait: str) -> Skill:
        return self.sheet.base_code(self.sheet.trait(trait))

    @cached_property
    def reactions(self) -> dict[str, Skill]:
        return {kind: self.skill(kind) for kind in (DODGE, MELEE_PARRY, BRAWLING_PARRY) if self.sheet.find(kind)}

    @cached_property
    def strength(self) -> DiceCode:
        return self.sheet.strength()

    @cached_property
    def armor(self) -> dict[str, DiceCode]:
        return {kind.en: self.sheet.armor(kind.en) for kind in (PHYSICAL, ENERGY)}

    @cached_property
    def arms(self) -> dict[str, Arm]:
        """The weapons that can be used, then bare hands, which deal Strength."""
        sheet, fists = self.sheet, skill_name(BRAWLING)
        usable = [w for w in sheet.weapons.values() if sheet.find(w.roll or w.name) and sheet.damage(w).dice >= 1]
        arms = {weapon.name: self._arm(weapon) for weapon in usable}
        if not any(skill_named(name) is skill_named(BRAWLING) for name in arms):
            arms[fists] = Arm(fists, BRAWLING, self.skill(BRAWLING), self.strength, PHYSICAL.en, BRAWLING_PARRY)
        return arms

    @cached_property
    def favoured(self) -> dict[str, Arm]:
        """The arms worth offering: bare hands only for one who has trained them, or has nothing else."""
        armed = {name: arm for name, arm in self.arms.items() if name in self.sheet.weapons}
        return armed if armed and not self.sheet.trait(BRAWLING).listed else self.arms

    def _arm(self, weapon: Weapon) -> Arm:
        sheet, trait = self.sheet, weapon.roll or weapon.name
        skill = sheet.skill(trait)
        if skill:
            met_by = _MET_BY.get(skill, DODGE)
        elif sheet.lineage(sheet.trait(trait))[-1].path[-1] == STRENGTH.en:
            met_by = BRAWLING_PARRY
        else:  # a skill of the table's own, like a vibrosword's
            close = weapon.more.get(STRENGTH.en) or any(blade in fold(f"{weapon.name} {trait}") for blade in _BLADES)
            met_by = MELEE_PARRY if close else DODGE
        return Arm(weapon.name, trait, self.skill(trait), sheet.damage(weapon), sheet.kind(weapon), met_by)

    def arm(self, typed: str | None) -> Arm:
        """The weapon of that name, or else the first."""
        if typed is None:
            return next(iter(self.arms.values()))
        if name := self.sheet.layout().spelled(typed, self.arms):
            return self.arms[name]
        message = _("“{weapon}” needs a skill to roll, and damage of 1D or more.", weapon=self.sheet.weapon(typed).name)
        raise ParaventError(Code.MISSING, message)
