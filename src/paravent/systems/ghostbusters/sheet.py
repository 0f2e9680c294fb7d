"""A Ghostbusters sheet: four traits, a talent for each, and brownie points."""

from collections.abc import Iterator, Sequence

from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.rolls import Roll
from paravent.rules.sheets.layout import Group, Name, Path, Step, Value
from paravent.rules.sheets.sections import ATTRIBUTES, COUNT, RATING, attributes, counters
from paravent.rules.sheets.sheet import Posting, Sheet
from paravent.rules.sheets.traits import Plan, Trait
from paravent.systems.ghostbusters import SYSTEM
from paravent.systems.ghostbusters.rolls import TALENT_DICE, Test

_ = Messages(__file__)

BROWNIE = Word("brownie", "brownie", "bons-points", "brownie points")
TALENTS = Word("talents", "talents", "talent")
TRAITS = (Word("brains", "cervelle"), Word("muscle", "muscles"), Word("moves", "mouvements"), Word("cool", "cool"))
FIRST_BROWNIES = 20


class GhostbustersSheet(Sheet):
    system = SYSTEM
    points = {ATTRIBUTES.en: 12}  # noqa: RUF012
    fields = (
        attributes(
            RATING,
            *(Value(word, RATING, 1) for word in TRAITS),
            step=Step(
                _.later("Share the dice among the four traits, from 1 to 5 each."),
                _.later("brains 4, muscle 2, moves 3, cool 3"),
            ),
        ),
        Group(
            TALENTS,
            tuple(Value(word, Name()) for word in TRAITS),
            step=Step(
                _.later("Choose one talent for each trait: it adds 3 dice."),
                _.later("talents brains occult, muscle wrestle, moves dodge, cool charm"),
            ),
        ),
        counters(Value(BROWNIE, COUNT, FIRST_BROWNIES)),
    )

    @property
    def counters(self) -> dict[str, int]:
        return ({} if self.npc else {BROWNIE.en: FIRST_BROWNIES}) | super().counters

    def gather(self) -> Iterator[Trait]:
        yield from super().gather()
        for trait, talent in self.section(TALENTS).items():
            yield Trait(talent, (TALENTS.en, trait), None, parent=trait)

    def number(self, trait: Trait) -> int:
        return self.trait(trait.parent).value + TALENT_DICE if trait.parent else int(trait.value)

    def plan(self, traits: Sequence[Trait]) -> Plan:
        rolled = self.only(traits)
        trait = self.trait(rolled.parent) if rolled.parent else rolled
        values, working = {"trait": trait.value}, f"{trait.name} {trait.value}D"
        if rolled.parent:
            values["talent"] = True
            working += f" + {rolled.name} {TALENT_DICE}D"
        return Plan(Test, values, f"{self.number(rolled)}D", working)

    @classmethod
    def costs(cls, roll: Roll) -> Iterator[Posting]:
        assert isinstance(roll, Test)
        yield Posting(BROWNIE, -roll.brownie)

    def faults(self) -> Iterator[tuple[Path, str]]:
        yield from super().faults()
        for talent in (trait for trait in self.traits if trait.parent):
            if not self.find(talent.parent):
                yield talent.path, _("a talent needs its trait among the attributes.")
            elif self.find(talent.name) != talent:
                yield talent.path, _("the sheet already has “{other}”.", other=talent.name)

    def breaches(self) -> Iterator[str]:
        return (self.out_of_range(trait, 1, 5) for trait in self.traits if not (trait.parent or 1 <= trait.value <= 5))
