"""A SagaS sheet: twelve characteristics, skills, and weapons with open damage."""

import re
from collections.abc import Iterator, Sequence

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.notation.formulas import check_number
from paravent.notation.scanner import with_values
from paravent.rules.sheets.layout import Group, Name, Path, Step, Value
from paravent.rules.sheets.sections import DAMAGE, RATING, SKILLS, WEAPONS, attributes, counters, weapons
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import Plan, Trait, damages
from paravent.systems.sagas import SYSTEM, rolls

_ = Messages(__file__)

# With an ordinary person's scores. The document does not say how the last four derive from the others.
CHARACTERISTICS = {
    Word("strength", "force"): 5,
    Word("agility", "agilité"): 5,
    Word("endurance"): 5,
    Word("dexterity", "dextérité"): 5,
    Word("wits", "astuce"): 5,
    Word("will", "volonté"): 5,
    Word("presence", "présence"): 5,
    Word("instinct"): 5,
    Word("initiative"): 5,
    Word("close combat", "combat au contact"): 5,
    Word("ranged combat", "combat à distance"): 5,
    Word("speed", "vitesse"): 8,
}


_WORD = re.compile(r'[^ ",]+')


class _Expression(Name):
    """Dice in the notation, which may read the sheet: `2D6*+${force}`."""

    def read(self, reader: Reader) -> str:
        found = reader.match(_WORD)
        return found[0] if found else super().read(reader)

    def describe(self) -> str:
        return _("dice, like 3D6*")


class SagasSheet(Sheet):
    system = SYSTEM
    fields = (
        attributes(
            RATING,
            *(Value(word, RATING, ordinary, native=True) for word, ordinary in CHARACTERISTICS.items()),
            step=Step(
                _.later("Change the characteristics that stand out. An ordinary person has 5, and 8 in vitesse."),
                _.later("astuce 7, force 4"),
            ),
        ),
        Group(
            SKILLS,
            each=Value(Word("skill", "compétence"), RATING),
            rolled=True,
            step=Step(_.later("Name the skills, each with its score."), _.later("skills archives 14, pistol 9")),
        ),
        weapons(
            _Expression(200),
            step=Step(
                _.later("Give each weapon the trait that it rolls and its damage."),
                _.later("weapon derringer roll {skills} damage 2D6*"),
                optional=True,
            ),
        ),
        counters(),
    )

    def gather(self) -> Iterator[Trait]:
        yield from super().gather()
        yield from damages(self.weapons.values())

    def plan(self, traits: Sequence[Trait]) -> Plan:
        trait = self.only(traits)
        if trait.section == WEAPONS.en:
            return Plan(None, {}, with_values(Reader(trait.value.damage), self.variable).line)
        if trait.section == SKILLS.en:
            return Plan(rolls.Skill, {"skill": trait.value}, str(trait.value))
        return Plan(rolls.Trait, {"value": trait.value}, str(trait.value))

    def faults(self) -> Iterator[tuple[Path, str]]:
        yield from super().faults()
        for weapon in self.weapons.values():
            try:
                check_number(weapon.damage or "0", self.variable)
            except ParaventError as error:
                yield (WEAPONS.en, weapon.name, DAMAGE.en), error.message
