"""A D6 sheet. Its codes are totals; armour and wounds come off when they are rolled."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.rolls import Roll, forbidden
from paravent.rules.sheets.found import Found
from paravent.rules.sheets.layout import Group, Path, found_at
from paravent.rules.sheets.sections import (
    ATTRIBUTES,
    SKILLS,
    SPECIALISATIONS,
    STATE,
    WEAPONS,
)
from paravent.rules.sheets.sheet import Posting, Sheet
from paravent.rules.sheets.traits import Plan, Trait, Weapon, damages
from paravent.systems.d6 import SYSTEM, campaign
from paravent.systems.d6 import skills as standard
from paravent.systems.d6.base_roll import D6Roll
from paravent.systems.d6.campaign import CHARACTER_POINTS, FEW_POINTS, FORCE_POINTS, MOST_POINTS, Ranges
from paravent.systems.d6.codes import NONE, PIPS_TO_A_DIE, DiceCode, Modifier
from paravent.systems.d6.editions import OUT, Wound
from paravent.systems.d6.rolls import INITIATIVE, Damage, Test
from paravent.systems.d6.sheet_fields import (
    ADVANCED,
    ARMOR,
    ASLEEP,
    BLAST,
    CODE,
    ENERGY,
    FIELDS,
    PENALTY,
    PHYSICAL,
    RANGES,
    RESIST,
    STATES,
    STUN,
    TWICE,
    code_of,
)
from paravent.systems.d6.skills import DEXTERITY, STRENGTH

_ = Messages(__file__)

REACTIONS = ("dodge", "melee parry", "brawling parry")
_WOUNDS = {Wound.WOUNDED.value: 1, TWICE.en: 2} | {word.en: wounds for wounds, word in enumerate(ASLEEP)}
MOST_FOR_A_SKILL = DiceCode(2)
_FORCE = (Word("control", "contrôle"), Word("sense", "sens"), Word("alter", "altération"))
DICE, PIPS = Word("dice", "dés"), Word("pips", "points")


def _of_force(name: str) -> bool:
    """Such a skill is under no attribute, wherever a sheet files it."""
    return any(word.matches(name) for word in _FORCE)


class Skill(NamedTuple):
    """A skill or attribute before any penalty, and what armour takes off it."""

    base: DiceCode
    armor: DiceCode = NONE

    def less(self, wounds: int = 0, stuns: int = 0) -> DiceCode:
        """The only place where these penalties come off, in a fight or out of one."""
        return self.base.minus(self.armor).minus(DiceCode(wounds + stuns))


class D6Sheet(Sheet):
    system = SYSTEM
    points = {ATTRIBUTES.en: 18, SKILLS.en: 7}  # noqa: RUF012
    point = PIPS_TO_A_DIE
    settings = (INITIATIVE,)
    fields = FIELDS

    @staticmethod
    @bounded(3)
    def same(name: str) -> str:
        return standard.trait_key(name)

    @classmethod
    def foreign(cls, text: str) -> Sequence[Found] | None:
        from paravent.systems.d6 import imports

        return imports.read(text)

    @property
    def wound(self) -> Wound:
        state = self.full.get(STATE.en, Wound.UNHARMED)
        if state.startswith(Wound.UNCONSCIOUS):
            return Wound.UNCONSCIOUS
        return Wound.WOUNDED if state == TWICE.en else Wound(state)

    @property
    def state(self) -> str:
        return self.wound.value

    @property
    def wounds(self) -> int:
        """Each is 1D off every roll but resistance."""
        return _WOUNDS.get(self.full.get(STATE.en, ""), 0)

    @property
    def out(self) -> bool:
        return self.wound in OUT

    def hurt(self, wound: Wound, wounds: int = 0) -> Self:
        if wound is Wound.UNCONSCIOUS:
            return self.changed((STATE.en,), ASLEEP[wounds].en)
        return self.changed((STATE.en,), TWICE.en if wound is Wound.WOUNDED and wounds > 1 else wound.value)

    def armor(self, part: str) -> DiceCode:
        """Its `physical` or `energy` code, or its `penalty`. What a sheet does not state is the physical code."""
        armor = self.section(ARMOR)
        return code_of(armor.get(part, armor.get(PHYSICAL.en)))

    def gather(self) -> Iterator[Trait]:
        for trait in super().gather():
            if word := standard.skill_named(trait.name):
                trait = trait._replace(also=(*trait.also, word.en, word.fr))
            elif trait.path == (ATTRIBUTES.en, standard.TECHNICAL.en):
                trait = trait._replace(also=(*trait.also, standard.TECHNOLOGY))
            elif trait.section == ADVANCED.en and trait.name.lower().startswith("(a)"):
                trait = trait._replace(also=(trait.name[3:],))
            yield trait
        listed = set(map(standard.skill_key, self.layout().names(self.full, SKILLS.en)))
        # The weapon often has the skill's name, which then stands for what the weapon rolls.
        listed |= {standard.LIGHTSABER.en} & set(map(standard.skill_key, self.weapons))
        for skill, attribute in standard.ATTRIBUTE_OF.items():
            if skill.en not in listed and attribute.en in self.section(ATTRIBUTES):
                path, code = (SKILLS.en, attribute.en, str(skill)), self.section(ATTRIBUTES)[attribute.en]
                yield Trait(str(skill), path, code, (skill.en, skill.fr), attribute.en, listed=False)
        yield from damages(self._centred(weapon) for weapon in self.weapons.values())
        if STRENGTH.en in self.section(ATTRIBUTES):
            for kind in (PHYSICAL, ENERGY):
                also = [f"{verb} {form}" for verb in RESIST.forms for form in kind.forms]
                also += RESIST.forms if kind is PHYSICAL else ()
                yield Trait(f"{RESIST} {kind}", (RESIST.en, kind.en), None, tuple(also), listed=False)

    @cached_property
    def _index(self) -> dict[str, Trait]:
        """A weapon's name brings its ranges to the skill that it stands for."""
        index = dict(super()._index)
        for weapon in self.weapons.values():
            trait = index.get(self.same(weapon.name))
            if trait and RANGES.en in weapon.more and self.same(trait.name) != self.same(weapon.name):
                index[self.same(weapon.name)] = trait._replace(weapon=weapon.name)
        return index

    def locate(self, name: str) -> Path | None:
        return super().locate(name) or ((ADVANCED.en, name) if _of_force(name) else None)

    def heads(self, group: Group) -> list[str]:
        if group.word is SKILLS:
            return super().heads(group)
        return [trait.name for trait in self.traits if trait.section in (ATTRIBUTES.en, SKILLS.en, ADVANCED.en)]

    def variable(self, name: str) -> int | None:
        """A code is two numbers, and to give only one would lose the other unseen."""
        whole, _dot, part = name.rpartition(".")
        trait = self.find(whole)
        if trait and isinstance(trait.value, str) and (DICE.matches(part) or PIPS.matches(part)):
            return code_of(trait.value).dice if DICE.matches(part) else code_of(trait.value).pips
        if self.dice_named(name):
            dice, pips = (f"${{{name}.{word}}}" for word in (DICE, PIPS))
            message = _(
                "“{name}” is a dice code: after “as NAME” it is rolled or added. Its numbers are {dice} and {pips}.",
                name=name,
                dice=dice,
                pips=pips,
            )
            raise ParaventError(Code.RULE, message)
        return super().variable(name)

    def dice_named(self, name: str) -> str | None:
        trait = None if self.layout().spelled(name, [*self.derived, *self.counters]) else self.find(name)
        return self.pool([trait]) if trait else None

    def number(self, trait: Trait) -> int | None:
        return code_of(trait.value).dice if isinstance(trait.value, str) else None

    def raised(self, path: Path, change: Reader) -> Any:
        if not isinstance(self.layout().kind(path), Modifier):
            return super().raised(path, change)
        own, above = found_at(self.full, path), len(path) == 3 and path[0] != WEAPONS.en and self.find(path[1])
        return code_of(own or (above.value if above else None)).plus(Modifier().read(change))

    def code(self, trait: str) -> DiceCode:
        """What the character rolls for it, armour and wounds taken off."""
        values = self.plan([self.trait(trait)]).values
        code: DiceCode = values["code"]
        return code.minus(values.get("lost", NONE))

    def base_code(self, trait: Trait) -> Skill:
        if trait.section == WEAPONS.en:
            return Skill(self.damage(trait.value))
        if trait.section == RESIST.en:
            return Skill(self.resistance(trait.path[1]))
        nimble = self.lineage(trait)[-1].path == (ATTRIBUTES.en, DEXTERITY.en)
        return Skill(code_of(trait.value), self.armor(PENALTY.en) if nimble else NONE)

    def skill(self, trait: str) -> str | None:
        """The English name of the standard skill that a trait or weapon uses, if any."""
        words = (standard.skill_named(known.name) for known in self.lineage(self.trait(trait)))
        return next((word.en for word in words if word), None)

    def strength(self) -> DiceCode:
        return code_of(self.trait(STRENGTH.en).value)

    def resistance(self, kind: str = PHYSICAL.en) -> DiceCode:
        return self.strength().plus(self.armor(kind))

    def muscle(self, weapon: Weapon) -> DiceCode:
        """The part of its damage that is the wielder's own, and that a Force point doubles."""
        return self.strength() if weapon.more.get(STRENGTH.en) else NONE

    def damage(self, weapon: Weapon) -> DiceCode:
        return code_of(self._centred(weapon).damage).plus(self.muscle(weapon))

    def _centred(self, weapon: Weapon) -> Weapon:
        """One that gives only its blast deals that of its first zone."""
        zones = self.blast(weapon) if weapon.damage is None else ()
        return weapon._replace(damage=CODE.write(zones[0])) if zones else weapon

    def blast(self, weapon: Weapon) -> tuple[DiceCode, ...]:
        """Its damage in each zone. A weapon with no blast has none."""
        return campaign.Blast().read(Reader(weapon.more[BLAST.en])) if BLAST.en in weapon.more else ()

    def ranges(self, weapon: Weapon) -> Ranges | None:
        return campaign.RangesKind().read(Reader(weapon.more[RANGES.en])) if RANGES.en in weapon.more else None

    def stuns(self, weapon: Weapon) -> bool:
        """Whether it can only stun."""
        return bool(weapon.more.get(STUN.en))

    def _ranges_with(self, trait: Trait) -> Ranges | None:
        """Those of the weapon that was named, or else of all the weapons that roll this skill, if they agree."""
        ranged = [weapon for weapon in self.weapons.values() if RANGES.en in weapon.more]
        named = [weapon for weapon in ranged if self.same(weapon.name) == self.same(trait.weapon or trait.name)]
        rolling = [w for w in ranged if (own := self.find(w.roll or w.name)) and own.path == trait.path]
        found = set(map(self.ranges, named or rolling))
        return found.pop() if len(found) == 1 else None

    def point_limit(self, trait: Trait) -> int:
        """The character points that one roll of it may take."""
        word = standard.skill_named(trait.name)
        freely = trait.section in (SPECIALISATIONS.en, RESIST.en) or (word and word.en in REACTIONS)
        return MOST_POINTS if freely else FEW_POINTS

    def price(self, trait: Trait) -> Posting | None:
        """Of one pip, in character points."""
        if not isinstance(trait.value, str):
            return None
        dice = max(1, code_of(trait.value).dice)
        prices = {ATTRIBUTES.en: 10 * dice, ADVANCED.en: 2 * dice, SPECIALISATIONS.en: (dice + 1) // 2}
        return Posting(CHARACTER_POINTS, -(dice if _of_force(trait.name) else prices.get(trait.section, dice)))

    def advanced(self, trait: Trait) -> Self:
        """Skills rise with their attribute. A specialisation does not rise with its skill."""
        skills = (one for one in self.traits if one.section == SKILLS.en and one.listed and not _of_force(one.name))
        below = [skill for skill in skills if (above := self.find(skill.parent)) and above.path == trait.path]
        sheet = self
        for one in (trait, *below):
            sheet = sheet.changed(one.path, CODE.write(code_of(one.value).plus(DiceCode(0, 1))))
        return sheet

    @property
    def purse(self) -> int:
        return min(MOST_POINTS, self.counters.get(CHARACTER_POINTS.en, 0))

    @classmethod
    def costs(cls, roll: Roll) -> Iterator[Posting]:
        return cls.books(roll, {"character_points": roll.spent} if isinstance(roll, D6Roll) else {}, {})

    @classmethod
    def books(cls, roll: Roll, result: Mapping[str, Any], settings: Mapping[str, Any]) -> Iterator[Posting]:
        if spent := result.get("character_points"):
            yield Posting(CHARACTER_POINTS, -spent)
        if isinstance(roll, D6Roll) and roll.force_point:
            yield Posting(FORCE_POINTS, -1)

    def kind(self, weapon: Weapon) -> str:
        """Which of an armour's codes stands against it."""
        names = (weapon.name, weapon.roll or "", (weapon.roll and self.skill(weapon.roll)) or "")
        blaster = any("blaster" in name.lower() for name in names)
        return str(weapon.more.get("kind", ENERGY.en if blaster else PHYSICAL.en))

    def plan(self, traits: Sequence[Trait]) -> Plan:
        trait = self.only(traits)
        skill = self.base_code(trait)
        values: dict[str, Any] = {"code": skill.base, "point_limit": self.point_limit(trait)}
        if trait.section == WEAPONS.en:
            values |= {"wielder": self.muscle(trait.value)} | ({"stun": True} if self.stuns(trait.value) else {})
            return Plan(Damage, values, str(skill.base))
        values["purse"] = self.purse
        if trait.section == RESIST.en:
            return Plan(Test, values | {"own": self.strength()}, str(skill.base))
        code = skill.less(self.wounds)
        working = f"{trait.name if trait.listed else self.trait(trait.parent).name} {skill.base}"
        losses = (skill.armor, _("armour")), (DiceCode(self.wounds), _("wounds"))
        working += "".join(f" - {loss} ({cause})" for loss, cause in losses if loss != NONE)
        values |= {"own": skill.base, "ranges": self._ranges_with(trait)}
        values |= {"code": code} if code.dice >= 1 else {"lost": skill.base.minus(code)}
        return Plan(Test, values, CODE.write(max(code, NONE)), working)

    def check_able(self, traits: Sequence[Trait], options: str = "") -> None:
        if traits[0].section in (RESIST.en, WEAPONS.en):
            return
        if self.out:
            raise forbidden(_("{name} cannot act (state: {state}).", name=self.name, state=STATES[self.state]))
        plan, typed = self.plan(traits), options.replace("--", " ").replace("=", " ").split()
        aided = any(option.word.matches(word) for option in (Test.force_point, Test.mod) for word in typed)
        if "lost" in plan.values and not aided:  # with more dice, the roll itself decides
            raise forbidden(_("{sum} leaves less than 1D, which cannot be attempted.", sum=plan.working))

    def _bought(self) -> Iterator[tuple[Trait, DiceCode]]:
        for trait in self.traits:
            if trait.section == SKILLS.en and trait.listed and (attribute := self.find(trait.parent)):
                yield trait, code_of(trait.value).minus(code_of(attribute.value))

    def spent(self, section: str) -> int:
        if section == SKILLS.en:
            return sum(max(0, bought.in_pips) for _skill, bought in self._bought())
        return sum(code_of(trait.value).in_pips for trait in self.traits if trait.section == section)

    def worth(self, points: int) -> str:
        code = CODE.write(DiceCode.of(abs(points)))
        return code if points >= 0 else f"-({code})" if "+" in code else f"-{code}"

    def breaches(self) -> Iterator[str]:
        for skill, bought in self._bought():
            if bought > MOST_FOR_A_SKILL:
                yield _(
                    "“{skill}” is {bought} above its attribute, but a new character adds 2D at most.",
                    skill=skill.name,
                    bought=bought,
                )
            elif bought < NONE:
                yield _("“{skill}” is below its attribute: a skill's code is a total.", skill=skill.name)

    def remarks(self) -> Iterator[tuple[str, str]]:
        if self.find(STRENGTH.en):
            physical, energy = self.resistance(PHYSICAL.en), self.resistance(ENERGY.en)
            yield str(RESIST), str(physical) if physical == energy else f"{PHYSICAL} {physical}, {ENERGY} {energy}"
