"""What a D6 sheet gives a fighter for the whole fight: weapons, reactions and resistance."""

from functools import cached_property
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import fold
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.traits import Weapon
from paravent.systems.d6.campaign import Ranges
from paravent.systems.d6.codes import NONE, DiceCode
from paravent.systems.d6.rolls import Test
from paravent.systems.d6.sheet import D6Sheet, Skill
from paravent.systems.d6.sheet_fields import ENERGY, PHYSICAL
from paravent.systems.d6.skills import LIGHTSABER, PERCEPTION, STRENGTH, skill_named

_ = Messages(__file__)

# The three reactions, under the names of their skills.
DODGE, MELEE_PARRY, BRAWLING_PARRY = "dodge", "melee parry", "brawling parry"
PARRY = "parry"  # as declared: whichever of the two is first called for
BRAWLING, FIRST_AID = "brawling", "first aid"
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
    muscle: DiceCode = NONE  # the Strength in its damage
    stun: bool = False
    ranges: Ranges | None = None
    blast: tuple[DiceCode, ...] = ()  # its damage in each zone

    def difficulty(self, distance: str | int | None) -> int:
        """Refuses a shot that is out of range."""
        return Test(code=DiceCode(1), range=distance, ranges=self.ranges).undodged


class Fighter:
    """Each part is read from the sheet when it is first needed."""

    def __init__(self, sheet: D6Sheet, side: int) -> None:
        self.sheet = sheet
        self.name = sheet.name
        self.side = side
        self._skills: dict[str, Skill] = {}

    def skill(self, trait: str) -> Skill:
        if trait not in self._skills:
            self._skills[trait] = self.sheet.base_code(self.sheet.trait(trait))
        return self._skills[trait]

    def point_limit(self, trait: str) -> int:
        return self.sheet.point_limit(self.sheet.trait(trait))

    @cached_property
    def perception(self) -> Skill:
        return self.skill(PERCEPTION.en) if self.sheet.find(PERCEPTION.en) else Skill(NONE)

    @cached_property
    def _sabers(self) -> list[str]:
        skills = ((arm.trait, self.sheet.skill(arm.trait), skill_named(arm.name)) for arm in self.arms.values())
        return [trait for trait, skill, name in skills if skill == LIGHTSABER.en or name is LIGHTSABER]

    @property
    def wields_saber(self) -> bool:
        return bool(self._sabers)

    @property
    def saber(self) -> str | None:
        """The trait that parries with a lightsaber."""
        return self._sabers[0] if self._sabers else LIGHTSABER.en if self.sheet.find(LIGHTSABER.en) else None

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
            arms[fists] = Arm(
                fists, BRAWLING, self.skill(BRAWLING), self.strength, PHYSICAL.en, BRAWLING_PARRY, self.strength
            )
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
        more = sheet.muscle(weapon), sheet.stuns(weapon), sheet.ranges(weapon), sheet.blast(weapon)
        return Arm(weapon.name, trait, self.skill(trait), sheet.damage(weapon), sheet.kind(weapon), met_by, *more)

    def arm(self, typed: str | None) -> Arm:
        """The weapon of that name, or else the first."""
        if typed is None:
            return next(iter(self.arms.values()))
        if name := self.sheet.layout().spelled(typed, self.arms):
            return self.arms[name]
        message = _("“{weapon}” needs a skill to roll, and damage of 1D or more.", weapon=self.sheet.weapon(typed).name)
        raise ParaventError(Code.MISSING, message)
