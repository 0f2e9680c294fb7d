"""The fields of a D6 sheet, and the words and codes that fill them."""

from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.kinds import Number, Switch, named
from paravent.rules.sheets.layout import Group, Name, Step, Value
from paravent.rules.sheets.sections import (
    COUNT,
    STATE,
    attributes,
    counters,
    skills,
    specialisations,
    weapons,
)
from paravent.systems.d6 import campaign
from paravent.systems.d6 import skills as standard
from paravent.systems.d6.campaign import CHARACTER_POINTS, FORCE_POINTS
from paravent.systems.d6.codes import NONE, DiceCode, Modifier, Rollable
from paravent.systems.d6.rolls import Damage
from paravent.systems.d6.skills import STRENGTH

_ = Messages(__file__)

ADVANCED = Word("advanced", "avancées", "advanced skills", "avancée")
ARMOR = Damage.armor.word
RESIST = Word("resist", "encaisser", "encaisse")
PHYSICAL = Word("physical", "physique")
ENERGY = Word("energy", "énergie")
PENALTY = Word("penalty", "malus", "pénalité")
TWICE = Word("wounded-twice", "blessé-deux-fois", "blessée-deux-fois")
RANGES, BLAST, STUN = Word("ranges", "portées"), Word("blast", "explosion", "souffle"), Damage.stun.word
# By the wounds that the character wakes with.
ASLEEP = (
    Word("unconscious", "inconscient", "inconsciente"),
    Word("unconscious-wounded", "inconscient-blessé", "inconsciente-blessée"),
    Word("unconscious-wounded-twice", "inconscient-blessé-deux-fois", "inconsciente-blessée-deux-fois"),
)
STATES = {
    word.en: word
    for word in (
        Word("unharmed", "indemne", "healed", "guéri", "guérie"),
        Word("stunned", "sonné", "sonnée"),
        Word("wounded", "blessé", "blessée"),
        TWICE,
        *ASLEEP,
        Word("incapacitated", "hors-de-combat"),
        Word("mortal", "mourant", "mourante", "mortel", "mortally-wounded"),
        Word("killed", "tué", "tuée", "dead", "mort", "morte"),
    )
}


class _Rating(Modifier):
    """A code on a sheet. A bare number is refused, as it could be dice or pips."""

    def __init__(self) -> None:
        super().__init__(signed=False)

    def read(self, reader: Reader) -> DiceCode:
        return NONE.plus(Rollable().read(reader))

    def describe(self) -> str:
        return _("a dice code, like 3D+2")

    def write(self, value: DiceCode) -> str:
        return f"{value.dice}D+{value.pips}" if value.pips else f"{value.dice}D"


CODE = _Rating()
BONUS = Modifier(signed=False)


def code_of(text: str | None) -> DiceCode:
    return BONUS.read(Reader(text)) if text else NONE


FIELDS = (
    Value(STATE, named(*STATES.values())),
    attributes(
        CODE,
        *(Value(word, CODE, "2D") for word in standard.ATTRIBUTES),
        step=Step(
            _.later("Share the dice among the six attributes. Three pips make a die."),
            _.later("dexterity 3D+2, knowledge 2D+1, mechanical 3D, perception 3D, strength 3D, technical 3D"),
        ),
    ),
    skills(
        CODE,
        step=Step(
            _.later("Raise skills above their attribute, by 2D at most. A skill is written as its total."),
            _.later("blaster +2D, dodge +1D, skills knowledge heraldry +1D"),
        ),
    ),
    specialisations(CODE),
    Group(ADVANCED, each=Value(Word("advanced skill", "compétence avancée"), CODE), rolled=True),
    weapons(
        CODE,
        Value(STRENGTH, Switch()),
        Value(Word("kind", "type"), named(PHYSICAL, ENERGY)),
        Value(RANGES, campaign.RangesKind()),
        Value(BLAST, campaign.Blast()),
        Value(STUN, Switch()),
        step=Step(
            _.later("Give each weapon the skill that it rolls and its damage."),
            _.later("weapon pistol roll blaster damage 4D"),
            optional=True,
        ),
    ),
    Group(
        ARMOR,
        (
            Value(PHYSICAL, BONUS),
            Value(ENERGY, BONUS),
            Value(PENALTY, BONUS),
            Value(Word("name", "nom"), Name(200)),
        ),
        short=True,
        step=Step(
            _.later("Armour adds its code to resistance, and takes it off Dexterity."),
            _.later("armor 1D"),
            optional=True,
        ),
    ),
    Value(Word("move", "déplacement"), Number(0, 10_000)),
    counters(
        Value(CHARACTER_POINTS, COUNT),
        Value(FORCE_POINTS, COUNT),
        step=Step(
            _.later("In the second edition, a new hero has 5 character points and 1 Force point."),
            _.later("character-points 5, force-points 1"),
            optional=True,
        ),
    ),
)
