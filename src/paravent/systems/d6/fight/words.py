"""The words and options of a D6 fight's lines."""

from typing import Any

from paravent.base.words import Word
from paravent.rules.fights.moves import Blasting
from paravent.rules.options import Option
from paravent.systems.d6.fight.fighters import BRAWLING_PARRY, DODGE, MELEE_PARRY
from paravent.systems.d6.fight.state import Reactions
from paravent.systems.d6.rolls import Damage, Test

DECLARE = Word("declare", "déclare", "déclarer")
DODGES = Word("dodge", "esquive", "esquiver")
PARRIES = Word("parry", "pare", "parade", "parer")
FULL_DODGE, FORCE_POINT = Test.full_dodge.word, Test.force_point.word
SABER = Word("lightsaber", "sabre-laser", "sabre", "saber")
MOVE = Word("move", "bouge", "déplacement")
USE = Word("use", "utilise", "utiliser")
HEAL = Word("heal", "soigne", "soigner")
REACT = Word("react", "réagit", *DODGES.forms, *PARRIES.forms)
NO_REACTION = Word("none", "rien", "no", "non", "aucune")
PARRY_KINDS = {Word("melee", "mêlée"): MELEE_PARRY, Word("brawling", "bagarre", "brawl"): BRAWLING_PARRY}
INITIATIVE, SWAP = Reactions.initiative.word, Word("swap", "inverse", "inverser")

OF_RESISTANCE: tuple[Option[Any], ...] = (Test.character_points, Test.force_point, Test.wild, Test.wild_one)
OF_ANY_ROLL = (Test.mod, *OF_RESISTANCE)
OF_SKILLS = (Test.vs, *OF_ANY_ROLL)
OF_ATTACKS = (*OF_SKILLS, Test.range, Test.cover, Damage.stun, Blasting.zone)


def verb_of(kind: str) -> Word:
    return DODGES if kind == DODGE else PARRIES


def after_verb(kind: str) -> str:
    """What follows a reaction's verb."""
    return next((str(word) for word, parry in PARRY_KINDS.items() if parry == kind), "")
