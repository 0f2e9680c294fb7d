"""A Face8 sheet: five characteristics, specialties, a flaw and the reserve."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.options import Option
from paravent.rules.rolls import Roll, forbidden
from paravent.rules.sheets.layout import Name, Step, Value
from paravent.rules.sheets.sections import ATTRIBUTES, COUNT, RATING, attributes, counters
from paravent.rules.sheets.sheet import Posting, Sheet
from paravent.rules.sheets.traits import Helping, Joins, Plan, Trait
from paravent.systems.face8 import SYSTEM
from paravent.systems.face8.helpers import MOST_HELP, MOST_RESERVE
from paravent.systems.face8.rolls import Test

_ = Messages(__file__)

RESERVE = Test.reserve.word
OFFER = Word("offer", "offre")  # points of reserve that another player's roll may spend
SPECIALTIES = Test.specialties.word
CHARACTERISTICS = (
    Word("perception"),
    Word("action"),
    Word("social"),
    Word("knowledge", "savoir"),
    Word("psyche", "psychisme"),
)


class Face8Sheet(Sheet):
    system = SYSTEM
    points = {ATTRIBUTES.en: 12}  # noqa: RUF012
    helping = Helping(Test.helpers, Test.help_reserve, RESERVE, OFFER, MOST_HELP, MOST_RESERVE)
    fields = (
        attributes(
            RATING,
            *(Value(word, RATING, 1, native=True) for word in CHARACTERISTICS),
            step=Step(
                _.later("Share the points among the five characteristics: each point is a die."),
                _.later("perception 2, action 4, social 3, savoir 1, psychisme 2"),
            ),
        ),
        Value(
            SPECIALTIES,
            Name(),
            many=True,
            step=Step(
                _.later("Name some specialties: each adds a die when it is useful."),
                _.later('specialties Juggler, "Knows every rooftop"'),
            ),
        ),
        Value(
            Test.flaw.word,
            Name(200),
            step=Step(_.later("Name a flaw: playing it wins back reserve."), _.later('flaw "Never on time"')),
        ),
        counters(
            Value(RESERVE, COUNT),
            Value(OFFER, COUNT),
            step=Step(_.later("Ask the GM for the reserve."), _.later("reserve 4")),
        ),
    )

    def gather(self) -> Iterator[Trait]:
        yield from super().gather()
        yield from (Trait(name, (SPECIALTIES.en,), None) for name in self.full.get(SPECIALTIES.en, ()))

    def number(self, trait: Trait) -> int:
        return 1 if trait.section == SPECIALTIES.en else int(trait.value)

    def plan(self, traits: Sequence[Trait]) -> Plan:
        characteristics = [trait for trait in traits if trait.section == ATTRIBUTES.en]
        if len(characteristics) != 1:
            raise forbidden(_("Roll one characteristic, and add specialties to it: “action+specialty”."))
        values = {"characteristic": characteristics[0].value}
        if len(traits) > 1:
            values["specialties"] = len(traits) - 1
        working = " + ".join(f"{trait.name} {self.number(trait)}" for trait in traits)
        return Plan(Test, values, str(sum(values.values())), working)

    def opposing(self, traits: Sequence[Trait]) -> str:
        return self.plan(traits).pool

    def joins(self, trait: Trait) -> Joins:
        specialties = [other for other in self.traits if other.section == SPECIALTIES.en]
        return Joins(str(SPECIALTIES).capitalize(), specialties, several=True)

    def ceilings(self) -> Iterator[tuple[Option[int], int]]:
        yield Test.specialties, len(self.full.get(SPECIALTIES.en, ()))
        if not self.full.get(Test.flaw.word.en):
            yield Test.flaw, 0

    def unrolled(self, traits: Sequence[Trait]) -> Plan | None:
        alone = all(trait.section == SPECIALTIES.en for trait in traits)
        return Plan(Test, {"characteristic": 0, "specialties": len(traits)}, str(len(traits))) if alone else None

    @classmethod
    def costs(cls, roll: Roll) -> Iterator[Posting]:
        assert isinstance(roll, Test)
        spending = not roll.automatic()
        yield Posting(RESERVE, -roll.reserve * spending)
        yield from (Posting(RESERVE, -spent * spending, who=name, offer=OFFER) for name, spent in roll.helpers)

    @classmethod
    def books(cls, roll: Roll, result: Mapping[str, Any], settings: Mapping[str, Any]) -> Iterator[Posting]:
        for cost in cls.costs(roll):
            yield cost if cost.who else cost._replace(change=result["reserve_change"])

    def check_paying(self, posting: Posting) -> None:
        if posting.who and not self.full.get(SPECIALTIES.en):
            raise forbidden(_("{name} has no specialty, and a helper needs one to spend reserve.", name=self.name))
        super().check_paying(posting)
