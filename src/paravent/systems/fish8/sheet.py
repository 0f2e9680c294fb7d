"""A Fish8 sheet: a tree of attributes, skills and specialisations, which add up to an aptitude."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.topics import Origin
from paravent.base.words import Word, hint, shortened
from paravent.rules.kinds import Number, named
from paravent.rules.options import Option
from paravent.rules.rolls import Roll, forbidden
from paravent.rules.sheets.layout import Group, Path, Step, Value
from paravent.rules.sheets.sections import (
    ATTRIBUTES,
    COUNT,
    COUNTERS,
    RATING,
    SKILLS,
    SPECIALISATIONS,
    attributes,
    counters,
    skills,
    specialisations,
    weapons,
)
from paravent.rules.sheets.sheet import Posting, Sheet
from paravent.rules.sheets.traits import Joins, Plan, Trait
from paravent.systems.fish8 import SYSTEM
from paravent.systems.fish8.rolls import Test

_ = Messages(__file__)

HP = Word("hp", "pv", "hit points", "points de vie")
FULL_HP = Word("full-hp", "pv-pleins")
_HP_PATH = COUNTERS.en, HP.en
STRESS = Word("stress")
DEFENCES = Word("defences", "défenses", "defence", "défense", "defense")
DEFENCE_WORDS = (
    Word("block", "bloquer"),
    Word("parry", "parer"),
    Word("dodge", "esquive", "esquiver"),
    Word("soak", "encaisser"),
)
# The lowest and highest levels of a new character.
LEVELS = {ATTRIBUTES.en: (1, 3), SKILLS.en: (0, 3), SPECIALISATIONS.en: (0, 2)}


class Fish8Sheet(Sheet):
    system = SYSTEM
    fields = (
        attributes(
            RATING,
            step=Step(
                _.later("Rate the attributes, each from 1 (weak) to 3 (strong). The GM names them, often four."),
                _.later("attributes agility 3, vigour 2, lore 1, presence 2"),
            ),
        ),
        skills(
            RATING,
            step=Step(
                _.later("File each skill under an attribute, from 1 to 3. A 3 needs its attribute at 2."),
                _.later("skills {attributes} fencing 2"),
            ),
        ),
        specialisations(
            RATING,
            step=Step(
                _.later("A skill at 3, on an attribute at 3, may have specialisations at 1 or 2."),
                _.later("specialisations {skills} duels 1"),
                optional=True,
            ),
        ),
        Group(
            DEFENCES,
            tuple(Value(word, Number(1, RATING.high), native=True) for word in DEFENCE_WORDS),
            Value(Word("defence", "défense"), Number(1, RATING.high)),
            step=Step(
                _.later("For fights, agree on defences with the GM: bloquer, parer, esquive, encaisser."),
                _.later("parer 4, esquive 3"),
                optional=True,
            ),
        ),
        weapons(
            COUNT,
            step=Step(
                _.later("For fights, give each weapon the trait that it rolls and its damage."),
                _.later("weapon sword roll {skills} damage 4"),
                optional=True,
            ),
        ),
        counters(
            Value(HP, COUNT),
            Value(STRESS, COUNT),
            step=Step(_.later("For fights, agree on hit points with the GM."), _.later("hp 12"), optional=True),
        ),
    )
    unshown = (Value(FULL_HP, COUNT),)
    settings = (
        Option(
            STRESS,
            named(Word("character", "personnage", "each"), Word("table")),
            _.later("Fish8 variant C: stress is counted for each character, or for the whole table."),
            "character",
            setting=True,
        ),
        Option(
            Word("threshold", "seuil", "stress-threshold", "seuil-stress"),
            Number(1),
            _.later("Fish8 variant C: the roll that brings stress to this says so."),
            10,
            origin=Origin.RULING,
            setting=True,
        ),
    )

    @property
    def full_hp(self) -> int:
        """What it had before its losses. With none on record, a hero has what the ruleset gives, and an NPC its own."""
        full = self.data.get(FULL_HP.en)
        if full is None and not self.npc:
            full = super().changed(_HP_PATH, None).counters.get(HP.en)
        return max(full or 0, self.counters.get(HP.en, 0))

    def changed(self, path: Path, value: Any) -> Self:
        """A lower figure is a wound on a finished hero. On any other sheet it is a correction."""
        after = super().changed(path, value)
        return self._noting_loss(after) if path == _HP_PATH and not (self.npc or self.creating) else after

    def counting(self, counter: str, change: int) -> Self:
        return self._noting_loss(super().counting(counter, change))

    def _noting_loss(self, after: Self) -> Self:
        lost = after.counters.get(HP.en, 0) < self.counters.get(HP.en, 0)
        return after.changed((FULL_HP.en,), self.full_hp) if lost else after

    def plan(self, traits: Sequence[Trait]) -> Plan:
        # The GM may pair a skill with another attribute than its own.
        paired = [trait for trait in traits if trait.section == ATTRIBUTES.en]
        branch = max((self.lineage(trait) for trait in traits if trait not in paired), key=len, default=[])
        if len(paired) > 1 or any(trait not in paired + branch for trait in traits):
            raise forbidden(_("An aptitude is one attribute, one skill, and one specialisation of that skill."))
        parts = [trait for trait in branch if not (paired and trait.section == ATTRIBUTES.en)] + paired
        if parts[-1].section != ATTRIBUTES.en:
            self.trait(parts[-1].parent)  # refused: it went with the table's ruleset
        aptitude = sum(trait.value for trait in parts)
        working = " + ".join(f"{trait.name} {trait.value}" for trait in reversed(parts))
        return Plan(Test, {"aptitude": aptitude}, str(aptitude), working)

    def joins(self, trait: Trait) -> Joins:
        own = self.lineage(trait)
        others = [other for other in self.traits if other.section == ATTRIBUTES.en and other not in own]
        return Joins(_("With another attribute"), others)

    def aptitude(self, trait: str) -> int:
        return int(self.plan([self.trait(trait)]).values["aptitude"])

    @property
    def defences(self) -> dict[str, int]:
        return dict(self.section(DEFENCES))

    def defence(self, typed: str | None = None) -> tuple[str, int]:
        """The defence of that name, or else the highest."""
        defences = self.defences
        if not defences:
            raise ParaventError(Code.NOT_FOUND, _("{name} has no defence on the sheet.", name=self.name))
        if typed is None:
            return max(defences.items(), key=lambda defence: defence[1])
        own = next((word.fr for word in DEFENCE_WORDS if word.matches(typed)), typed)
        if name := self.layout().spelled(own, defences):
            return name, defences[name]
        message = _(
            "{name} has no defence “{defence}”, only {defences}.",
            name=self.name,
            defence=shortened(typed),
            defences=", ".join(defences),
        )
        raise ParaventError(Code.NOT_FOUND, message + hint(typed, defences))

    @classmethod
    def books(cls, roll: Roll, result: Mapping[str, Any], settings: Mapping[str, Any]) -> Iterator[Posting]:
        if (stress := result.get("stress")) is not None:
            shared = settings["stress"] == "table"
            yield Posting(STRESS, stress, shared=shared, threshold=settings["threshold"], thrown=True)

    def breaches(self) -> Iterator[str]:
        for trait in self.traits:
            low, high = LEVELS[trait.section]
            above = [parent.value for parent in self.lineage(trait)[1:]]
            if not low <= trait.value <= high:
                yield self.out_of_range(trait, low, high)
            if trait.section == SKILLS.en and trait.value >= 3 and min(above, default=0) < 2:
                yield _("“{skill}” at 3 needs “{attribute}” at 2.", skill=trait.name, attribute=trait.parent)
            if trait.section == SPECIALISATIONS.en and trait.value and min(above, default=0) < 3:
                yield _("“{name}” needs “{skill}” and its attribute at 3.", name=trait.name, skill=trait.parent)
