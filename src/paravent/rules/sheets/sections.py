"""The sections that most sheets have."""

from typing import Any

from paravent.base import limits
from paravent.base.words import Word
from paravent.rules.kinds import Kind, Number
from paravent.rules.sheets.layout import Group, Name, Step, Value

NAME = Word("name", "nom")
SYSTEM = Word("system", "système")
NPC = Word("npc", "pnj")
UNIQUE = Word("unique")  # a page brings it into a fight as itself, and not as a copy
FINISHED = Word("finished", "terminé", "terminée")
NOTES = Word("notes", "notes", "note")
INVENTORY = Word("inventory", "inventaire")
STATE = Word("state", "état")
ATTRIBUTES = Word("attributes", "attributs", "attribute", "attribut", "characteristics", "caractéristiques")
SKILLS = Word("skills", "compétences", "skill", "compétence")
SPECIALISATIONS = Word("specialisations", "spécialisations", "specialisation", "specializations", "specialization")
WEAPONS = Word("weapons", "armes", "weapon", "arme")
COUNTERS = Word("counters", "compteurs", "counter", "compteur")
ROLLS = Word("rolls", "jets")  # of a ruleset
DAMAGE = Word("damage", "dégâts", "dommages")

RATING = Number(0, 999)  # far past any creation rule, since those only warn
COUNT = Number(0, limits.NUMBER)

_ATTRIBUTE = Word("attribute", "attribut")
_SKILL = Word("skill", "compétence")


def attributes(kind: Kind[Any], *own: Value, step: Step | None = None) -> Group:
    """A game's own attributes, and any other that a table adds."""
    return Group(ATTRIBUTES, own, Value(_ATTRIBUTE, kind), rolled=True, step=step)


def skills(kind: Kind[Any], step: Step | None = None) -> Group:
    """Skills, each filed under an attribute."""
    return Group(SKILLS, (), Group(_ATTRIBUTE, each=Value(_SKILL, kind)), ATTRIBUTES.en, rolled=True, step=step)


def specialisations(kind: Kind[Any], step: Step | None = None) -> Group:
    each = Group(_SKILL, each=Value(Word("specialisation", "spécialisation"), kind))
    return Group(SPECIALISATIONS, (), each, SKILLS.en, rolled=True, step=step)


def weapons(damage: Kind[Any], *more: Value, step: Step | None = None) -> Group:
    fields = (Value(Word("roll", "jet"), Name(2 * Name().longest + 2), names_trait=True), Value(DAMAGE, damage), *more)
    return Group(WEAPONS, each=Group(Word("weapon", "arme"), fields), step=step)


def counters(*own: Value, step: Step | None = None) -> Group:
    """A game's own counters, and any other that a table wants to keep."""
    return Group(COUNTERS, own, Value(Word("counter", "compteur"), COUNT), step=step)
