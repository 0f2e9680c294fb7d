"""A stat block's equipment: weapons by their damage, armour by what it adds, and the rest as notes."""

import re
from collections.abc import Iterator

from paravent.base.locale import Messages
from paravent.systems.d6.campaign import Ranges
from paravent.systems.d6.imports.draft import Trait, Weapon, is_name, one_line
from paravent.systems.d6.imports.page import Block
from paravent.systems.d6.imports.words import AMOUNT, BONUS, CODE, HAS_CODE, pips_of, plain, standard_attribute
from paravent.systems.d6.skills import DEXTERITY, skill_key, trait_key

_ = Messages(__file__)

_ITEM = 600  # characters read of one piece
_STRENGTH = r"\b(?:str|strength|vig|vigueur|for|force)\.?"
_SEPARATOR = re.compile(
    # A bracket is skipped whole. After it, "and", a line break or another thing with a bracket starts an item.
    r"\([^()]*+(?:\([^()]*+\)[^()]*+)*+\)(?P<after>\s(?:and|et|or|ou)\s|\n(?!\()|(?= [^\W\d][^,;.()]{0,40}\())?"
    # Not the comma of "1,000" or of "+2D physical, +1D energy", nor the dot of "Mk. 2".
    r"|(?P<sign>[;•]|,(?![0-9]{3}\b|[0-9](?! ?d\b)|\s?[+-]\s?[0-9])|(?<!\b[a-z])(?<!\bmk)\.(?!\S))"
    r"|(?P<row>\n)"
)
_OF_DAMAGE = r"(?:(?:damages?|dmg|dam|degats?|dommages?)\b\.?)"
_REACH = r"(?:(?:ranges?|portees?)[ :]{0,3})?[0-9]{1,5}(?: ?- ?[0-9]{1,5})? ?/ ?[0-9]"
# A word that names the figure after it, and so is no thing's name.
_FIGURE = rf"\b(?:{_OF_DAMAGE}[ :]{{0,3}}(?:[0-9]|{_STRENGTH})|(?:phys\w*|energ\w*|eng)[ :]{{0,3}}\+)"
_GOES_ON = re.compile(rf" ?(?:{_FIGURE}|{_REACH}|dex\w*[ :]{{0,3}}-|[+-][0-9][0-9d+]* (?:phys|ener|dex))")
_DETAILS = re.compile(rf"\((?=[^()]*?(?:[0-9] ?d|\+|{_STRENGTH}\)))|:|{_STRENGTH}\s?\+|(?<=\s){AMOUNT}|{_FIGURE}")
_COUNT = re.compile(
    r"(?:(?:[0-9]{1,3} ?x?|an?|une?|two|three|deux|trois|and|et|or|ou|s?he|they|il|elle|is|carr(?:y|ies)|wears?|wields?"
    r"|armed with|porte|manie)\s)+"
)
_HARM = rf"(?:(?P<strength>{_STRENGTH})(?:\s?(?P<bonus>{BONUS}))?|(?P<code>{CODE}))"
_DAMAGE = re.compile(
    rf"(?:^|^-(?= [0-9d+]+ - {_REACH})|[(,;:]|{_OF_DAMAGE}|\b(?:does|inflige))[\s:]*+{_HARM}"
    rf"(?=\s?(?:$|[,;)/(]|(?:- )?{_REACH}|(?:de\s)?{_OF_DAMAGE}|stun|energ|physi|paralys|etourdi|assomm|max))"
)
_AMOUNT = re.compile(AMOUNT)
_CLAUSE = re.compile(r"[^,;/()]+")
_PHYSICAL = re.compile(r"\b(?:phys|phy\b)")
_ENERGY = re.compile(r"\b(?:ener|(?:eng|engy|enr?g|nrg)\b)")
_DEXTERITY = re.compile(r"\b(?:dex|dexterity|dexterite|agility)\b")
_RESISTS = re.compile(
    r"\b(?:resist\w*|protection|armou?r|armure|soak|encaiss\w*|(?:against|vs\.?|contre\sles)\sd[ae]\w+)\b"
)
_CONDITION = re.compile(
    r"\b(?:when|while|if|unless|once|quand|lorsqu\w*|si|cold|heat|fire|froid|chaleur|feu|poisons?)\b"
)
_ARMOR = re.compile(
    r"armou?r|\b(?:vest|helmet|plate|mail|jacket|flak|armure|gilet|casque|cuirasse|plastron|veste|cotte|carapace)"
)
_ARMOR_WORDS = re.compile(
    r"\b(?:phys\w*|ener\w*|dex\w*|agility|resist\w*|protection|armou?r|armure|soak|encaiss\w*|damages?|attacks?|str"
    r"|strength|vig|vigueur|to|and|all|its|related|skills?|rolls?|actions?|vs|against|from|for|on|penalty|bonus|en|et|a"
    r"|la|le|les|l|aux?|de|des|ses|pour|contre|toutes|competences|liees|associees|degats|dommages|attaques|jets|malus)\b"
)
# In a list of abilities, each opens a row or a sentence with its name and a colon.
_ABILITY = re.compile(r"(?:^•?|(?<=[.:•] )|(?<=•))([a-z][a-z '/-]{1,30}):", re.MULTILINE)
_SENTENCE = re.compile(r"(?:[^.]|\.(?=\S)){0,400}")
_GIVES = re.compile(r"\b(?:gives?|grants?|provides?|adds?|gets?|ha(?:s|ve)|confere\w*|donne\w*|offre\w*|ajoute\w*)\b")
_ATTACK = re.compile(
    rf"(?:^|\b(?:do|does|doing|deals?|inflicts?|causes?|causing|inflige\w*|f(?:ai|on)t|{_OF_DAMAGE}:?) ?)"
    rf"{_HARM}(?= ?(?:$|[,;(]|(?:\w+ )?{_OF_DAMAGE}))"
)
_HIDE = re.compile(r"\b(?:hide|skin|shell|scales?|fur|exoskeleton|peau|cuir|ecailles)\b")
_RESISTING = re.compile(r"\b(?:when|while|quand|lorsqu\w*)\W(?:\w+ ){0,2}(?:resist|encaiss)\w*")
_TELLING = re.compile(
    "|".join([AMOUNT, r",(?= [+-][0-9])", *(one.pattern for one in (_PHYSICAL, _ENERGY, _DEXTERITY, _CONDITION))])
)
_STUN = re.compile(r"\b(?:stun|paralys|etourdi|assomm)")
# Four figures would be a blast's radii.
_RANGES = re.compile(
    r"(?<![0-9/-])(?:([0-9]{1,5}) ?- ?)?([0-9]{1,5})"
    + r" ?/ ?(?:[0-9]{1,5} ?- ?)?([0-9]{1,5})" * 2
    + r"(?![0-9d-]| ?/)"
)
_ZONES = re.compile(rf"(?: ?/ ?{CODE}){{1,3}}")
_STUN_ONLY = re.compile(rf"\s?(?:(?:de\s)?{_OF_DAMAGE}\s?)?\(?(?:stun|paralys|etourdi|assomm)(?!\w* ?(?:setting|mode))")
_LETTER = re.compile(r"[^\W\d_]")
# The first that fits a weapon's name gives its skill.
_SKILLS = {
    "lightsaber": r"light ?sab|sabre.?laser|sabrolaser",
    "heavy weapons": r"launcher|cannon|bazooka|mortar|flamethrower|\blance-|\bcanon\b|mortier|mitrailleuse",
    "grenade": r"grenade|detonat",
    "blaster": r"blaster|laser|hold.?out|disrupt",
    "thrown weapons": r"\bthrow|javel|shuriken|\bbolas?\b|de (?:jet|lancer)",
    "missile weapons": r"bows?\b|bowcaster|\bsling|blowgun|\barc\b|arbalete|fronde|sarbacane",
    "firearms": r"slug|revolver|shotgun|musket|mousquet|a poudre|de chasse",
    "brawling": r"\b(?:claw|bite|teeth|fang|tail|horn|tusk|talon|fist|griffe|morsure|croc|queue|corne|poing)s?\b",
    "melee combat": r"vibro|knife|sword|blade|axe\b|club|baton|spear|dagger|couteau|epee|lame\b|hache|matraque",
}
_GUN = re.compile(r"pistol|rifle|carbine|gun\b|fusil|carabine")


class Gear:
    def __init__(self, block: Block) -> None:
        self.block, self.page = block, block.page
        self.weapons: list[tuple[Weapon, int]] = []  # with their places, until the skills are known

    def read(self, start: int, end: int, worn: bool = False, labelled: bool = True) -> None:
        """`worn` under an Armor label. With no label, only what looks like a thing is taken for one."""
        kept = []
        for first, last in self.items(start, end):
            if not self.item(first, last, worn):
                kept.append(self.page.excerpt(first, last, _ITEM))
                text = self.page.plain[first:last]
                if not (labelled or _AMOUNT.search(text) or (len(text.split()) <= 6 and ":" not in text)):
                    self.block.not_understood(first, last)
        if kept:
            self.block.notes.append(", ".join(kept))

    def is_sentence(self, start: int, end: int) -> bool:
        first = HAS_CODE.search(self.page.plain, start, end)
        lead = self.page.plain[start : first.start() if first else end][:200]
        return bool(_GIVES.search(lead)) and "(" not in lead

    def describe(self, start: int, end: int) -> None:
        """Abilities, of which some are an attack or an armour told in a sentence."""
        page = self.page
        names = list(_ABILITY.finditer(page.plain, start, end))
        for name, last in zip(names, [*(name.start() for name in names[1:]), end], strict=False):
            page.spend()
            first = name.end() + len(_SENTENCE.findall(page.plain, name.end(), min(last, name.end() + 400))[0])
            if self.ability(page.excerpt(*name.span(1)), name.start(1), page.plain[name.end() : first]):
                self.block.warn_of_codes(start, name.start())
                start = first
        self.block.warn_of_codes(start, end)

    def ability(self, name: str, at: int, sentence: str) -> bool:
        """Whether it is wholly understood."""
        said = " ".join(sentence.replace("•", " ").split())
        if (attack := _ATTACK.search(said)) and not (_ARMOR.search(plain(name)) or _STUN.search(said)):
            if not (attack["strength"] or re.search(_OF_DAMAGE, said)):
                return False
            pips = pips_of(attack["code"] or attack["bonus"] or "")
            self.weapons.append((Weapon(name, "brawling", pips, bool(attack["strength"])), at))
            return not HAS_CODE.search(said[: attack.start()] + said[attack.end() :])
        tough = _HIDE.search(plain(name)) and any(one.search(said) for one in (_RESISTS, _PHYSICAL, _ENERGY))
        protection = _protection(" ".join(_TELLING.findall(_RESISTING.sub("", said))), True)
        if not (protection and protection[3] and (tough or _ARMOR.search(plain(name)))):
            return False
        self.wear(name, at, *protection[:3])
        return True

    def is_armed(self, start: int, end: int) -> bool:
        """Whether this is plainly a weapon or an armour, even amid skills."""
        name, details = self.split(start, end)
        return bool(name and (_DAMAGE.search(details) or _protection(details, _ARMOR.search(plain(name)) is not None)))

    def items(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        text = self.page.plain
        for found in _SEPARATOR.finditer(text, start, end):
            self.page.spend()
            group = found.lastgroup
            if group and _GOES_ON.match(text, found.end(), end):
                continue
            if group and (group != "row" or self.parts_items(start, found.start())):
                yield from self.trimmed(start, found.start(group))
                start = found.end()
        yield from self.trimmed(start, end)

    def parts_items(self, start: int, at: int) -> bool:
        """Whether a line break ends an item, as in a list without commas, or merely falls inside it."""
        text = self.page.text
        below = text[at + 1 : at + 20]
        if below.startswith("\n") or self.page.rows[self.page.row_at(at)].heading:
            return True
        listed = text[start - 1] != "," and not text[max(start, at - 20) : at].isupper()
        return listed and text[at - 1] not in ":+-" and below[:1].isupper() and not _DETAILS.match(plain(below))

    def trimmed(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        piece = self.page.plain[start:end]
        if piece.strip("\n :-."):
            yield end - len(piece.lstrip()), start + len(piece.rstrip())

    def split(self, start: int, end: int) -> tuple[str, str]:
        """An item's name, and what is said of it."""
        page, end = self.page, min(end, start + _ITEM)
        details = _DETAILS.search(page.plain, start, end)
        cut = details.start() if details else end
        count = _COUNT.match(page.plain, start, cut)
        name = one_line(page.text[count.end() if count else start : cut]).strip("-:,; ")
        return name if is_name(name) else "", " ".join(page.plain[cut:end].split())

    def item(self, start: int, end: int, worn: bool) -> bool:
        """Take an item as a weapon or an armour. False if it is neither, or says more than that."""
        page = self.page
        name, details = self.split(start, end)
        if worn and not details.startswith(("(", ":")) and _AMOUNT.match(page.plain, start, end):
            name, details = "", " ".join(page.plain[start : min(end, start + _ITEM)].split())
        damage = _DAMAGE.search(details)
        is_armor = worn or (bool(_ARMOR.search(plain(name))) and not (damage and damage["strength"]))
        if damage and name and not is_armor:
            weapon, whole = _weapon(name, damage)
            self.weapons.append((weapon, start))
            message = _("Of “{text}”, only the first damage counts.", text=page.excerpt(start, end))
        elif protection := _protection(details, is_armor):
            whole = protection[3]
            self.wear(name, start, *protection[:3])
            message = _("Of “{text}”, only resistance and Dexterity count.", text=page.excerpt(start, end, 100))
        else:
            if page.has_code(start, end) or re.search(BONUS, details):
                self.block.not_applied(start, end)
            return False
        if not whole:
            self.block.warn_at(start, message)
        return whole

    def wear(self, name: str, at: int, physical: int, energy: int, penalty: int) -> None:
        """Pieces add up, as they do in Foundry."""
        if self.block.physical or self.block.energy:
            self.block.warn_at(at, _("“{name}” is added to the other armour.", name=name))
        self.block.armor += [name] if name else []
        self.block.physical += physical
        self.block.energy += energy
        self.block.penalty += penalty

    def arm(self) -> None:
        """Give each weapon its skill, once the skills are known."""
        draft = self.block
        specialisations = [(_words(key), skill, trait) for (skill, key), trait in draft.specialisations.items()]
        for weapon, at in self.weapons:
            self.page.spend(len(specialisations) // 20)
            name = plain(weapon.name)
            skill = self.skill_of(weapon)
            words = _words(trait_key(name))
            fitting = [
                (len(own), special)
                for own, parent, special in specialisations
                if (own == words and _is_for_fighting(parent, draft)) or (own <= words and parent == skill)
            ]
            roll: str | Trait | None
            if fitting:
                roll = max(fitting, key=lambda fit: fit[0])[1]
            elif listed := draft.skills.get(skill):
                roll = listed.name
            elif standard_attribute(skill) in draft.attributes and skill_key(name) != "lightsaber":
                roll = skill_key(skill)
            else:
                roll = DEXTERITY.en if DEXTERITY.en in draft.attributes else None
                draft.warn_at(at, _("No skill is known for the weapon “{name}”.", name=weapon.name))
            energy = skill in ("blaster", "lightsaber")
            draft.add_weapon(weapon._replace(roll=roll, kind=weapon.kind or ("energy" if energy else None)))

    def skill_of(self, weapon: Weapon) -> str:
        """The key of the skill that a weapon's name suggests, if any."""
        skills, name, key = self.block.skills, plain(weapon.name), trait_key(weapon.name)
        if key in skills or (key := skill_key(key)) in skills:
            return key
        skill = next((skill for skill, pattern in _SKILLS.items() if re.search(pattern, name)), "")
        if isinstance(weapon.roll, str) and not skill:  # a creature's own
            return weapon.roll
        if weapon.strength and skill in ("", "blaster", "firearms", "heavy weapons"):
            return "melee combat"
        if not skill and _GUN.search(name):
            return "firearms" if "firearms" in skills and "blaster" not in skills else "blaster"
        return skill


def _weapon(name: str, damage: re.Match[str]) -> tuple[Weapon, bool]:
    """From an item's damage and the words around it, with whether every code was understood."""
    details, pips = damage.string, pips_of(damage["code"] or damage["bonus"] or "")
    before, after = details[: damage.start()], details[damage.end() :]
    zones = _ZONES.match(after) if damage["code"] else None
    blast = (pips, *map(pips_of, zones[0].split("/")[1:])) if zones else ()
    after = after[zones.end() if zones else 0 :]
    kind = "energy" if _ENERGY.search(details) else "physical" if _PHYSICAL.search(details) else None
    stun = bool(is_stunner(name) or _STUN_ONLY.match(after) or _STUN.search(before) or "stun only" in after)
    ranges = Ranges(*map(int, found.groups("0"))) if (found := _RANGES.search(before + after)) else None
    weapon = Weapon(name, None, pips, bool(damage["strength"]), kind, ranges, blast, stun)
    return weapon, not HAS_CODE.search(before + after)


def is_stunner(name: str) -> bool:
    return bool(_STUN.search(plain(name)))


def _words(key: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in key.split())


def _is_for_fighting(skill: str, draft: Block) -> bool:
    """Repairing or parrying with a weapon is not attacking with it."""
    under = draft.skills[skill].under if skill in draft.skills else standard_attribute(skill) or skill
    return under in ("dexterity", "strength") and "parry" not in skill


def _protection(details: str, is_armor: bool) -> tuple[int, int, int, bool] | None:
    """Physical and energy resistance, the penalty, and whether every code was understood."""
    physical = energy = both = None
    penalty, whole = 0, True
    for amount, words in _amounts(details):
        pips = pips_of(amount)
        bare = not _LETTER.search(_ARMOR_WORDS.sub("", words))
        if _CONDITION.search(words) or not (is_armor or amount[0] in "+-" or _RESISTS.search(words) or words.strip()):
            whole = False
        elif _DEXTERITY.search(words) and (pips < 0 or "penalty" in words or "malus" in words):
            penalty, whole = penalty + abs(pips), whole and bare
        elif pips < 0 or _DEXTERITY.search(words):
            whole = False
        elif _PHYSICAL.search(words) or _ENERGY.search(words):
            physical = pips if _PHYSICAL.search(words) else physical
            energy = pips if _ENERGY.search(words) else energy
        elif bare and both is None and (is_armor or _RESISTS.search(words)):
            both = pips
        elif bare and is_armor and energy is None:  # "+2D/+1D"
            energy = pips
        else:
            whole = False
    if physical is energy is both is None and not penalty:
        return None
    return (both or 0) if physical is None else physical, (both or 0) if energy is None else energy, penalty, whole


def _amounts(details: str) -> Iterator[tuple[str, str]]:
    """Each amount with its own words, which come after it or before it."""
    for clause in _CLAUSE.findall(re.sub(r"(phys\w*) ?/ ?(?=ener)", r"\1 ", details)):
        amounts = _AMOUNT.findall(clause)
        words = _AMOUNT.split(clause)
        if len(amounts) == 1:
            yield amounts[0], " ".join(words)
        else:
            yield from zip(amounts, words[1:] if _LETTER.search(words[-1]) else words, strict=False)
