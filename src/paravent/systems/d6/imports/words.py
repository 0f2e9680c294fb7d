"""The words and codes of stat blocks. Patterns here are matched against `plain` text."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache

from paravent.base.words import Word
from paravent.systems.d6.codes import PIPS_TO_A_DIE
from paravent.systems.d6.skills import (
    ATTRIBUTE_OF,
    ATTRIBUTES,
    DEXTERITY,
    KNOWLEDGE,
    MECHANICAL,
    PERCEPTION,
    STRENGTH,
    TECHNICAL,
    skill_named,
    trait_key,
)


@cache
def _latin() -> dict[int, str]:
    return {point: unicodedata.normalize("NFD", chr(point))[0].lower() for point in range(0x41, 0x250)}


def plain(text: str) -> str:
    """In small letters and without accents, one character for one, so that places match the original's."""
    return text.translate(_latin())


def any_of(phrases: Iterable[str]) -> str:
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return "(?:" + "|".join(r"\s".join(map(re.escape, phrase.split())) for phrase in longest_first) + ")"


def _phrases(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",")]


# Cleaned text has no run of blanks, and a line may break between any two signs of a code.
_DICE = r"[0-9]{1,3} ?d6?(?![\w'])"
_PIPS = r"[0-9]{1,2}(?!\w|[.,][0-9]| ?d6?(?![\w']))"
CODE = rf"(?<![\w+]){_DICE}(?:(?:\s?\+\s?|-){_PIPS})?"
BONUS = rf"\+\s?(?:{_DICE}(?:\s?\+\s?{_PIPS})?|{_PIPS})"
AMOUNT = rf"(?:{BONUS}|-\s?(?:{_DICE}(?:\+{_PIPS})?|(?<![\w]-){_PIPS})|{CODE})"
HAS_CODE = re.compile(rf"(?<!\w){_DICE}")
_TERM = re.compile(r"([+-]?)([0-9]+)(d6?)?")


def pips_of(amount: str) -> int:
    """`3d+2` is 11, and `-1d+1` is -4: a sign in front holds for the whole code."""
    amount = "".join(amount.split())
    terms = _TERM.findall(amount.lstrip("-"))
    size = sum(int(sign + count) * (PIPS_TO_A_DIE if die else 1) for sign, count, die in terms)
    return -size if amount.startswith("-") else size


ATTRIBUTE = any_of(form for attribute in ATTRIBUTES for form in attribute.forms)
# The attributes of other D6 games and of other languages. A block that has them is refused, and not half read.
STRANGER = any_of(
    _phrases(
        """coordination, physique, intellect, acumen, charisma, reflexes, presence, might, wit, charm, brains, muscle,
        muscles, moves, cool, destreza, conocimiento, conocimientos, mecanica, percepcion, fortaleza, tecnica, fuerza,
        conhecimento, percepcao, forca, destrezza, conoscenza, conoscenze, meccanica, percezione, forza,
        geschicklichkeit, wissen, mechanik, wahrnehmung, starke, technik"""
    )
)
_STATS = r"(?:stats?|statistics|attributes|skills|abilities|caracteristiques?|caracs?|attributs|competences)"
_ALL = r"(?:all|toutes|tous)(?:\s(?:the|of|his|her|its|their|les|ses|leurs|other|autres|remaining)){0,3}"
# "All stats are 2D except", and "all other attributes 2D".
DEFAULT = (
    rf"\b(?P<all>{_ALL}\s{_STATS}(?:\s(?:and|et)\s{_STATS})?|tout|everything)\s?:?"
    rf"(?:\s(?:are|is|at|sont|est|valent|a|de)){{0,2}}\s?(?P<default>{CODE})"
    r"(?P<but>[\s,]{0,2}\(?(?:except(?:\sfor)?|but|save|sauf|excepte|hormis)\b\s?:?)?"
)


class Section(Enum):
    NAME = auto()
    ROLE = auto()  # a short line that may come between the name and the attributes
    STATS = auto()
    SPECIALISATIONS = auto()
    FORCE_SKILLS = auto()
    NUMBER = auto()
    GEAR = auto()
    ARMOR = auto()
    ABILITIES = auto()
    PROSE = auto()


NUMBERS = {
    phrase: key
    for key, phrases in {
        "move": "move, movement, deplacement, mouvement, vitesse",
        "character-points": "character points, character point, points de personnage, point de personnage, cp, pp",
        "force-points": "force points, force point, fate points, points de force, point de force, fp, pf",
        "dark-side-points": "dark side points, dark side point, points du cote obscur, points de cote obscur, dsp",
    }.items()
    for phrase in _phrases(phrases)
}
LABELS = dict.fromkeys(NUMBERS, Section.NUMBER) | {
    phrase: section
    for section, phrases in {
        Section.NAME: "name, character name, nom, nom du personnage",
        Section.ROLE: """type, template, template type, character type, archetype, role, occupation, profession,
            species, race, espece, sex, gender, sexe, age, height, size, taille, weight, poids, homeworld, player,
            joueur, affiliation, source, scale, echelle, force sensitive, force-sensitive, sensible a la force,
            credits, wound status""",
        Section.STATS: """skills, attributes, stats, attributes and skills, attributes & skills, competences,
            attributs, caracteristiques, attributs et competences, caracteristiques et competences""",
        Section.SPECIALISATIONS: "specializations, specialisations, specialties, specialites",
        Section.FORCE_SKILLS: "force skills, competences de la force, competences de force",
        Section.GEAR: """equipment, gear, weapons, weapon, possessions, equipped with, attacks, equipement,
            equipements, materiel, armes, arme, attaques""",
        Section.ARMOR: "armor, armour, armure",
        Section.ABILITIES: """special abilities, special ability, abilities, special, story factors, force powers,
            game notes, capacites speciales, capacite speciale, capacites, aptitudes speciales, pouvoirs,
            pouvoirs de la force""",
        Section.PROSE: """capsule, description, physical description, appearance, background, history, personality,
            objectives, quote, a quote, notes, note, apparence, historique, histoire, personnalite, objectifs,
            citation""",
    }.items()
    for phrase in _phrases(phrases)
}
_LABEL = any_of(LABELS)
# A label opens a row or follows a sign. It takes a colon, unless it comes before its number.
LABEL = re.compile(
    rf"(?:^|(?<=[.,;•)0-9] )|(?<=[0-9]d )|(?<=[.,;•]))"
    rf"(?:({_LABEL})\s?[:?]|({any_of(NUMBERS)})(?=\s[0-9]++(?! ?d\b)))",
    re.MULTILINE,
)


def label_of(found: re.Match[str]) -> str:
    return " ".join(found[found.lastindex or 0].split())


# Not standard, so never rolled unless listed, but common enough that their attribute is no guess.
_OTHER_SKILLS = {
    phrase: attribute
    for attribute, phrases in {
        DEXTERITY: """acrobatics, archaic guns, blaster artillery, bowcaster, bows, flamethrower, parry,
            throwing, acrobatie, arc, archerie, armes archaiques, artillerie blaster""",
        KNOWLEDGE: "agriculture, art, navigation, technology, technologie",
        MECHANICAL: "piloting, pilot, driving, pilotage, conduite",
        PERCEPTION: "disguise, hide sneak, tracking, deguisement, pistage",
        STRENGTH: "climbing, jumping, escalade, saut",
        TECHNICAL: "droid programming, computer programming, medicine, medecine, informatique",
    }.items()
    for phrase in _phrases(phrases)
}
_TRADES = (
    (re.compile(r"\b(?:repair|programming|engineering|reparation|programmation|ingenierie)\b"), TECHNICAL),
    (re.compile(r"\b(?:operation|ops|piloting|gunnery|shields|pilotage|conduite|canons|ecrans)\b"), MECHANICAL),
)
FORCE_SKILLS = ("control", "sense", "alter", "controle", "sens", "alteration")


def is_skill(name: str) -> bool:
    return skill_named(name) is not None or trait_key(name) in _OTHER_SKILLS


def usual_attribute(name: str) -> Word | None:
    if standard := skill_named(name):
        return ATTRIBUTE_OF[standard]
    key = trait_key(name)
    return _OTHER_SKILLS.get(key) or next((attribute for trade, attribute in _TRADES if trade.search(key)), None)


# What a broken line may have cut in two.
PHRASES = frozenset([*LABELS, *_OTHER_SKILLS, *(form for word in (*ATTRIBUTES, *ATTRIBUTE_OF) for form in word.forms)])
WORDS = frozenset(word for phrase in PHRASES for word in re.findall("[a-z]+", phrase)) | frozenset(
    _phrases("except, sauf, toutes, physical, energy, physique, energie, damage, pistol, pistolet, rifle, fusil")
)
