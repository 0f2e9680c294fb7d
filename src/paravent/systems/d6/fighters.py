"""A D6 fighter: what the sheet gives for a whole fight, and the status that changes as it goes."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import fold
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.traits import Weapon
from paravent.systems.d6 import editions
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.sheet import ENERGY, OUT, PHYSICAL, D6Sheet
from paravent.systems.d6.skills import STRENGTH, skill_named

_ = Messages(__file__)

# The three reactions, under the names of their skills.
DODGE, MELEE_PARRY, BRAWLING_PARRY = "dodge", "melee parry", "brawling parry"
PARRY = "parry"  # as declared: whichever of the two is first called for
BRAWLING = "brawling"
_MET_BY = {"melee combat": MELEE_PARRY, BRAWLING: BRAWLING_PARRY}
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
    code: DiceCode  # armour taken off, but not wounds
    damage: DiceCode
    kind: str  # physical or energy
    met_by: str  # the reaction that covers it


class Fighter:
    """What does not change in a fight. It is read from the sheet only when it is needed."""

    def __init__(self, sheet: D6Sheet, side: int) -> None:
        self.sheet = sheet
        self.name = sheet.name
        self.side = side

    def code(self, trait: str) -> DiceCode:
        """Before wounds, which the status holds."""
        return self.sheet.code(trait).plus(DiceCode(self.sheet.wounds))

    @cached_property
    def reactions(self) -> dict[str, DiceCode]:
        return {kind: self.code(kind) for kind in (DODGE, MELEE_PARRY, BRAWLING_PARRY) if self.sheet.find(kind)}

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
            arms[fists] = Arm(fists, BRAWLING, self.code(BRAWLING), self.strength, PHYSICAL.en, BRAWLING_PARRY)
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
        else:  # a skill of the table's own, like a lightsaber's
            close = weapon.more.get(STRENGTH.en) or any(blade in fold(f"{weapon.name} {trait}") for blade in _BLADES)
            met_by = MELEE_PARRY if close else DODGE
        return Arm(weapon.name, trait, self.code(trait), sheet.damage(weapon), sheet.kind(weapon), met_by)

    def arm(self, typed: str | None) -> Arm:
        """The weapon of that name, or else the first."""
        if typed is None:
            return next(iter(self.arms.values()))
        if name := self.sheet.layout().spelled(typed, self.arms):
            return self.arms[name]
        message = _("“{weapon}” needs a skill to roll, and damage of 1D or more.", weapon=self.sheet.weapon(typed).name)
        raise ParaventError(Code.MISSING, message)


class Status(NamedTuple):
    wounds: int = 0
    fallen: str = ""  # incapacitated, mortal or killed
    stuns: int = 0  # taken this round
    old_stuns: int = 0  # taken in the round before
    # The rest lasts one round.
    actions: int = 1
    reactions: int = 0  # made or declared
    declared: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()  # declared and not yet rolled
    guards: tuple[tuple[str, int], ...] = ()  # each reaction that still covers the fighter, and its total
    stopped: bool = False  # a hit has ended the fighter's round

    @classmethod
    def of(cls, sheet: D6Sheet) -> "Status":
        return cls(sheet.wounds, sheet.state if sheet.out else "", stuns=int(sheet.state == "stunned"))

    @property
    def state(self) -> str:
        return self.fallen or ("wounded" if self.wounds else "stunned" if self.stuns or self.old_stuns else "unharmed")

    @property
    def penalty(self) -> int:
        """In dice, for doing several things in the round."""
        return editions.penalty(self.actions, self.reactions)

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


# A status has few values and these are pure, so a simulation seldom works one out twice.


@lru_cache(maxsize=4096)
def declaring(status: Status, actions: int, reactions: tuple[str, ...]) -> Status:
    return status._replace(actions=actions, reactions=len(reactions), declared=reactions, owed=reactions)


@lru_cache(maxsize=4096)
def reacting(status: Status, kind: str) -> Status:
    """A declared reaction has counted since the round's start. Any other counts from now."""
    if due := status.due(kind):
        declared = tuple(kind if other == due else other for other in status.declared)
        return status._replace(declared=declared, owed=tuple(other for other in status.owed if other != due))
    return status._replace(reactions=status.reactions + 1)


@lru_cache(maxsize=4096)
def guarded(status: Status, guards: tuple[tuple[str, int], ...]) -> Status:
    return status._replace(guards=guards)


@lru_cache(maxsize=4096)
def rested(status: Status) -> Status:
    """As the next round finds it."""
    return Status(status.wounds, status.fallen, old_stuns=status.stuns)


@lru_cache(maxsize=4096)
def suffering(status: Status, wound: str, table: str) -> Status:
    """With one more hit, which the wound table read as `wound`."""
    if wound == "unharmed":
        return status
    if wound == "stunned":
        return status._replace(stuns=status.stuns + 1, stopped=status.stopped or table == "ratio")
    if wound == "wounded" and not status.fallen and status.wounds < (1 if table == "ratio" else 2):
        return status._replace(wounds=status.wounds + 1, stopped=True)
    worst = ["incapacitated" if wound == "wounded" else wound, *((status.fallen, "mortal") if status.fallen else ())]
    return status._replace(fallen=max(worst, key=OUT.index), stopped=True)
