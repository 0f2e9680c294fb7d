"""The six attributes and the standard skills, under every spelling that people use."""

import re
from functools import lru_cache

from paravent.base.words import Word, fold

DEXTERITY = Word("dexterity", "dextérité", "dex", "agility", "agilité", "agi")
KNOWLEDGE = Word("knowledge", "savoir", "kno", "know", "sav", "connaissance", "connaissances")
MECHANICAL = Word("mechanical", "mécanique", "mec", "mech")
PERCEPTION = Word("perception", "perception", "per", "perc")
STRENGTH = Word("strength", "vigueur", "str", "vig", "force")
TECHNICAL = Word("technical", "technique", "tec", "tech", "technologie")
TECHNOLOGY = "technologie"  # names the attribute only where no skill has that name
LIGHTSABER = Word("lightsaber", "sabre laser", "lightsabre", "light saber", "sabrolaser")

# A sheet that does not list one of these rolls its attribute.
STANDARD: dict[Word, tuple[Word, ...]] = {
    DEXTERITY: (
        Word("blaster", "blaster", "blasters"),
        Word("brawling parry", "parade mains nues", "brawl parry", "parade à mains nues"),
        Word("dodge", "esquive"),
        Word("firearms", "armes à feu", "firearm"),
        Word("grenade", "grenade", "grenades"),
        Word("heavy weapons", "armes lourdes", "arme lourde"),
        LIGHTSABER,
        Word("melee combat", "arme blanche", "melee", "armes blanches"),
        Word("melee parry", "parade arme blanche", "parade armes blanches", "parade à l'arme blanche"),
        Word("missile weapons", "lance-projectiles", "lance-projectile"),
        Word("pick pocket", "vol à la tire", "pickpocket", "pick pockets"),
        Word("running", "course à pied"),
        Word("thrown weapons", "armes de jet"),
        Word("vehicle blasters", "blasters de véhicule", "vehicle blaster"),
    ),
    KNOWLEDGE: (
        Word("alien species", "races extraterrestres", "alien races", "espèces extraterrestres"),
        Word("bureaucracy", "bureaucratie"),
        Word("business", "affaires"),
        Word("cultures", "cultures", "culture"),
        Word("intimidation"),
        Word("languages", "langages", "langues"),
        Word("law enforcement", "maintien de l'ordre"),
        Word("planetary systems", "systèmes planétaires"),
        Word("scholar", "érudition"),
        Word("streetwise", "illégalité"),
        Word("survival", "survie"),
        Word("tactics", "tactique"),
        Word("value", "évaluation"),
        Word("willpower", "volonté"),
    ),
    MECHANICAL: (
        Word("astrogation"),
        Word("beast riding", "équitation"),
        Word("communications", "communications", "communication"),
        Word("repulsorlift operation", "véhicules à répulseurs", "repulsorlift operations", "repulsorlift ops"),
        Word("sensors", "senseurs"),
        Word("space transports", "transports spatiaux", "space transport"),
        Word("starfighter piloting", "pilotage de chasseurs"),
        Word("starship gunnery", "canons de vaisseau"),
        Word("starship piloting", "pilotage de vaisseaux"),
        Word("starship shields", "écrans de vaisseau"),
    ),
    PERCEPTION: (
        Word("bargain", "marchandage"),
        Word("command", "commandement"),
        Word("con", "escroquerie"),
        Word("forgery", "falsification"),
        Word("gambling", "jeu"),
        Word("hide", "dissimulation"),
        Word("investigation", "enquête"),
        Word("persuasion"),
        Word("search", "recherche"),
        Word("sneak", "discrétion"),
    ),
    STRENGTH: (
        Word("brawling", "combat à mains nues", "brawl", "bagarre"),
        Word("climbing/jumping", "escalade/saut", "climb/jump"),
        Word("lifting", "levage"),
        Word("stamina", "résistance"),
        Word("swimming", "natation"),
    ),
    TECHNICAL: (
        Word("blaster repair", "réparation de blasters"),
        Word("computer programming/repair", "programmation/réparation d'ordinateurs", "computer prog/repair"),
        Word("demolitions", "démolition"),
        Word("first aid", "premiers soins"),
        Word("security", "sécurité"),
        Word("starship repair", "réparation de vaisseaux"),
    ),
}
ATTRIBUTES = tuple(STANDARD)
ATTRIBUTE_OF = {skill: attribute for attribute, skills in STANDARD.items() for skill in skills}

# A skill listed under one of these names counts as the standard one. A sheet may list both, and then they are two.
_ALSO = {
    "brawling parry": "parade bagarre, parade au corps à corps, unarmed parry",
    "dodge": "dodging, esquiver",
    "melee combat": "melee weapons, mêlée, combat à l'arme blanche, armes de mêlée",
    "melee parry": "parade de mêlée",
    "pick pocket": "pickpocketing, pick pocketing",
    "running": "run, course",
    "thrown weapons": "throwing weapons, armes de lancer",
    "alien species": "aliens, espèces, races extra-terrestres, xénologie",
    "languages": "language, langage",
    "planetary systems": "planets, planètes",
    "beast riding": "riding, monte",
    "communications": "comms, coms",
    "repulsorlift operation": "repulsorlift, repulsorlifts, répulseurs",
    "sensors": "sensor, capteurs, détecteurs",
    "starfighter piloting": "starfighter, starfighters",
    "starship shields": "boucliers de vaisseau",
    "bargain": "bargaining, marchander",
    "forgery": "contrefaçon",
    "gambling": "gamble, jeux",
    "hide": "hiding, se cacher",
    "persuasion": "persuade",
    "search": "fouille, searching, recherches, chercher",
    "sneak": "stealth, sneaking, furtivité",
    "brawling": "unarmed combat, combat mains nues, mains nues",
    "climbing/jumping": "climbing & jumping, climbing and jumping, escalade et saut, grimper/sauter",
    "lifting": "lift, soulever",
    "stamina": "endurance",
    "swimming": "swim, nage",
    "computer programming/repair": "computer programming & repair, computer programming and repair, computers",
    "demolitions": "démolitions, explosives, explosifs",
    "first aid": "premiers secours",
}
_JOINTS = re.compile(r"[ ./_-]+")


def _bare(typed: str) -> str:
    bare = fold(typed).removeprefix("(a)")  # the mark of an advanced skill
    return _JOINTS.sub(" ", bare.replace(":", ": ")).replace(" :", ":").strip()


_ATTRIBUTES = {form: word for word in ATTRIBUTES for form in word.forms}
_SKILLS = {_bare(form): word for word in ATTRIBUTE_OF for form in word.forms}
_KEYS = {
    form: word.en for form, word in (_ATTRIBUTES | _SKILLS).items() if form != TECHNOLOGY and word is not LIGHTSABER
}
_USUAL = _SKILLS | {_bare(name): _SKILLS[_bare(skill)] for skill, names in _ALSO.items() for name in names.split(",")}


def attribute_named(typed: str) -> Word | None:
    return _ATTRIBUTES.get(_bare(typed))


@lru_cache(maxsize=4096)
def skill_named(typed: str) -> Word | None:
    """The standard skill of that name, or the only one that it abbreviates: `Comp. Prog/Rep`, `Astrog.`."""
    bare = _bare(typed)
    words = bare.split()
    if bare in _USUAL or not (1 < len(words) < 5 or "." in typed) or min(map(len, words), default=0) < 2:
        return _USUAL.get(bare)
    alike = (form for form in _SKILLS if form.startswith(words[0]) and form.count(" ") == len(words) - 1)
    fitting = {_SKILLS[form] for form in alike if all(map(str.startswith, form.split(), words))}
    return fitting.pop() if len(fitting) == 1 else None


def trait_key(typed: str) -> str:
    """What two names of one trait share: the English name of an attribute or standard skill, else the bare name."""
    bare = _bare(typed)
    return _KEYS.get(bare, bare)


def skill_key(typed: str) -> str:
    """Like `trait_key`, for all the names that a standard skill goes by."""
    word = skill_named(typed)
    return word.en if word else trait_key(typed)
