"""The words and codes of stat blocks. Patterns here are matched against `plain` text."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum

from paravent.base.words import Word
from paravent.systems.d6.codes import PIPS_TO_A_DIE
from paravent.systems.d6.skills import ATTRIBUTE_OF, ATTRIBUTES, attribute_named, skill_named, trait_key

_LATIN = {point: unicodedata.normalize("NFD", chr(point))[0].lower() for point in range(0x41, 0x250)}


def plain(text: str) -> str:
    """In small letters and without accents, one character for one, so that places match the original's."""
    return text.translate(_LATIN)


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
_STRANGERS = """coordination, physique, intellect, acumen, charisma, reflexes, presence, might, wit, charm, brains,
    muscle, muscles, moves, cool, destreza, conocimiento, conocimientos, mecanica, percepcion, fortaleza, tecnica,
    fuerza, conhecimento, percepcao, forca, destrezza, conoscenza, conoscenze, meccanica, percezione, forza,
    geschicklichkeit, wissen, mechanik, wahrnehmung, starke, technik"""
STRANGER = any_of(_phrases(_STRANGERS))
_STATS = r"(?:stats?|statistics|attributes|skills|abilities|caracteristiques?|caracs?|attributs|competences)"
_ALL = r"(?:all|toutes|tous)(?:\s(?:the|of|his|her|its|their|les|ses|leurs|other|autres|remaining)){0,3}"
# "All stats are 2D except", and "all other attributes 2D".
DEFAULT = (
    rf"\b(?P<all>{_ALL}\s{_STATS}(?:\s(?:and|et)\s{_STATS})?|tout|everything)\s?:?"
    rf"(?:\s(?:are|is|at|sont|est|valent|a|de)){{0,2}}\s?(?P<default>{CODE})"
    r"(?P<but>[\s,]{0,2}\(?(?:except(?:\sfor)?|but|save|sauf|excepte|hormis)\b\s?:?)?"
)


_NUMBERS = {
    "move": "move, movement, deplacement, mouvement, vitesse",
    "character-points": "character points, character point, points de personnage, point de personnage, cp, pp",
    "force-points": "force points, force point, fate points, points de force, point de force, fp, pf",
    "dark-side-points": "dark side points, dark side point, points du cote obscur, points de cote obscur, dsp",
}
NUMBERS = {phrase: key for key, phrases in _NUMBERS.items() for phrase in _phrases(phrases)}


class Section(Enum):
    """The parts of a block, each with the labels that open it. A role may come between the name and the attributes."""

    NAME = "name, character name, nom, nom du personnage"
    ROLE = """type, template, template type, character type, archetype, role, occupation, profession, species, race,
        espece, sex, gender, sexe, age, height, size, taille, weight, poids, homeworld, player, joueur, affiliation,
        source, scale, echelle, force sensitive, force-sensitive, sensible a la force, credits, wound status"""
    STATS = """skills, attributes, stats, attributes and skills, attributes & skills, competences, attributs,
        caracteristiques, attributs et competences, caracteristiques et competences"""
    SPECIALISATIONS = "specializations, specialisations, specialties, specialites"
    FORCE_SKILLS = "force skills, competences de la force, competences de force"
    NUMBER = ", ".join(NUMBERS)
    GEAR = """equipment, gear, weapons, weapon, possessions, equipped with, attacks, equipement, equipements, materiel,
        armes, arme, attaques"""
    ARMOR = "armor, armour, armure"
    ABILITIES = """special abilities, special ability, abilities, special, story factors, force powers, game notes,
        capacites speciales, capacite speciale, capacites, aptitudes speciales, pouvoirs, pouvoirs de la force"""
    PROSE = """capsule, description, physical description, appearance, background, history, personality, objectives,
        quote, a quote, notes, note, apparence, historique, histoire, personnalite, objectifs, citation"""


LABELS = {phrase: section for section in Section for phrase in _phrases(section.value)}
# A label opens a row or follows a sign. It takes a colon, unless it comes before its number.
LABEL = re.compile(
    rf"(?:^|(?<=[.,;•)0-9] )|(?<=[0-9]d )|(?<=[.,;•]))"
    rf"(?:({any_of(LABELS)})\s?[:?]|({any_of(NUMBERS)})(?=\s[0-9]++(?! ?d\b)))",
    re.MULTILINE,
)

# Not standard, so never rolled unless listed, but common enough that their attribute is no guess.
_OTHERS = {
    "dexterity": """acrobatics, archaic guns, blaster artillery, bowcaster, bows, flamethrower, parry,
        throwing, acrobatie, arc, archerie, armes archaiques, artillerie blaster""",
    "knowledge": "agriculture, art, navigation, technology, technologie",
    "mechanical": "piloting, pilot, driving, pilotage, conduite",
    "perception": "disguise, hide sneak, tracking, deguisement, pistage",
    "strength": "climbing, jumping, escalade, saut",
    "technical": "droid programming, computer programming, medicine, medecine, informatique",
}
_OTHER_SKILLS = {phrase: attribute for attribute, phrases in _OTHERS.items() for phrase in _phrases(phrases)}
_TRADES = {
    "technical": re.compile(r"\b(?:repair|programming|engineering|reparation|programmation|ingenierie)\b"),
    "mechanical": re.compile(r"\b(?:operation|ops|piloting|gunnery|shields|pilotage|conduite|canons|ecrans)\b"),
}


def is_skill(name: str) -> bool:
    return skill_named(name) is not None or trait_key(name) in _OTHER_SKILLS


def standard_attribute(name: str) -> str | None:
    """That of a standard skill, which a sheet rolls without listing it."""
    return ATTRIBUTE_OF[standard].en if (standard := skill_named(name)) else None


def usual_attribute(name: str) -> Word | None:
    key = trait_key(name)
    by_trade = (attribute for attribute, trade in _TRADES.items() if trade.search(key))
    return attribute_named(standard_attribute(name) or _OTHER_SKILLS.get(key) or next(by_trade, ""))


# What a broken line may have cut in two.
PHRASES = frozenset([*LABELS, *_OTHER_SKILLS, *(form for word in (*ATTRIBUTES, *ATTRIBUTE_OF) for form in word.forms)])
WORDS = frozenset(word for phrase in PHRASES for word in re.findall("[a-z]+", phrase)) | frozenset(
    _phrases("except, sauf, toutes, physical, energy, physique, energie, damage, pistol, pistolet, rifle, fusil")
)
