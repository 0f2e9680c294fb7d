"""A character as a reader gathers it, in pips, and its sheet data once it is whole."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import shortened
from paravent.rules.sheets.found import Found, Mark
from paravent.systems.d6.campaign import Ranges, RangesKind
from paravent.systems.d6.codes import PIPS_TO_A_DIE, DiceCode
from paravent.systems.d6.sheet_fields import CODE
from paravent.systems.d6.skills import ATTRIBUTES, TECHNOLOGY, attribute_named, skill_key, skill_named, trait_key

_ = Messages(__file__)

CHARACTERS = 200  # in one file
PIPS = 299  # 99D+2
_NAME = 60
_NOTES = 20_000
_WARNINGS = 30  # for one character; the others are counted
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Trait(NamedTuple):
    name: str
    pips: int  # the total, before armour
    under: str | None  # a skill's attribute or a specialisation's skill; None for a code that stands alone


class Weapon(NamedTuple):
    name: str
    roll: str | Trait | None  # an attribute or skill by its name, or a specialisation
    damage: int
    strength: bool = False
    kind: str | None = None
    ranges: Ranges | None = None
    blast: tuple[int, ...] = ()  # the damage in each zone
    stun: bool = False  # and nothing else


def code(pips: int) -> str:
    return CODE.write(DiceCode.of(pips))


def one_line(text: str, most: int = _NAME) -> str:
    """A name or an excerpt, fit to store and to show."""
    return shortened(" ".join(_UNPRINTABLE.sub(" ", text[: 4 * most]).split()), most)


def is_name(text: str) -> bool:
    return any(map(str.isalnum, trait_key(text)))


def check_count(characters: int) -> None:
    if characters > CHARACTERS:
        raise ParaventError(Code.LIMIT, _("A file may hold at most {most} characters. Split it.", most=CHARACTERS))


def _key(special: Trait) -> tuple[str, str]:
    return skill_key(special.under or ""), trait_key(special.name)


@dataclass
class Draft:
    name: str
    npc: bool = False
    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, Trait] = field(default_factory=dict)
    specialisations: dict[tuple[str, str], Trait] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    armor: list[str] = field(default_factory=list)
    physical: int = 0
    energy: int = 0
    penalty: int = 0
    numbers: dict[str, int] = field(default_factory=dict)  # the move, and counters
    notes: list[str] = field(default_factory=list)
    warnings: dict[str, Mark | None] = field(default_factory=dict)

    def warn(self, message: str, mark: Mark | None = None) -> None:
        self.warnings[message] = mark

    def add_skill(self, skill: Trait) -> None:
        key, own = skill_key(skill.name), trait_key(skill.name)
        if key in self.skills and trait_key(self.skills[key].name) != own:  # `fouille` beside `recherche`
            key = f"{key}: {own}"
        if key in self.attributes or (attribute_named(key) and key != TECHNOLOGY) or not is_name(skill.name):
            self.warn(_("“{name}” cannot be a skill's name, and is left out.", name=skill.name))
        else:
            self.repeated(skill.name, self.skills.setdefault(key, skill).pips, skill.pips)

    def add_specialisation(self, special: Trait) -> None:
        self.repeated(special.name, self.specialisations.setdefault(_key(special), special).pips, special.pips)

    def repeated(self, name: str, kept: int, given: int) -> None:
        if kept != given:
            self.warn(_("“{name}” is given twice: the first, {code}, is kept.", name=name, code=code(kept)))

    def add_weapon(self, weapon: Weapon) -> None:
        """Two weapons of one name are both kept, if they differ."""
        kept = self.weapons.setdefault(trait_key(weapon.name), weapon)
        if kept[1:] != weapon[1:]:
            name = f"{shortened(weapon.name, _NAME - 5)} {len(self.weapons) + 1}"
            self.weapons[trait_key(name)] = weapon._replace(name=name)
            self.warn(_("Two weapons are named “{name}”: one becomes “{other}”.", name=weapon.name, other=name))

    def finish(self) -> Found:
        if missing := [attribute for attribute in ATTRIBUTES if attribute.en not in self.attributes]:
            self.warn(_("Not given, so not to be rolled: {names}.", names=", ".join(map(str, missing))))
        notes = "\n".join(one_line(note, _NOTES) for note in self.notes)
        if len(notes) >= _NOTES:
            self.warn(_("The notes are cut at {most} letters.", most=_NOTES))
        head = {"npc": self.npc or None, "move": self.numbers.pop("move", None), "notes": shortened(notes, _NOTES)}
        data: dict[str, Any] = {"name": self.name, "system": "d6"}
        data |= {key: value for key, value in head.items() if value not in (None, "")}
        data["attributes"] = {name: self._code(name, pips) for name, pips in self.attributes.items()}
        for name, pips, under in self.skills.values():
            if under in self.attributes:
                data.setdefault("skills", {}).setdefault(under, {})[name] = self._code(name, pips)
            else:
                data.setdefault("advanced", {})[name] = self._code(name, pips)
        names = self._specialisation_names()
        for key, (name, pips, under) in self.specialisations.items():
            data.setdefault("specialisations", {}).setdefault(under, {})[names[key]] = self._code(name, pips)
        if self.physical or self.energy or self.penalty:
            name = one_line(", ".join(self.armor))
            codes = {"physical": self.physical, "energy": self.energy, "penalty": self.penalty}
            data["armor"] = {key: self._code(name, pips) for key, pips in codes.items()}
            data["armor"] |= {"name": name} if name else {}
        for name, roll, damage, strength, kind, ranges, blast, stun in self.weapons.values():
            roll = names[_key(roll)] if isinstance(roll, Trait) else roll
            weapon = {"roll": roll, "damage": self._code(name, damage), "strength": strength, "kind": kind}
            weapon["ranges"] = str(ranges) if ranges and RangesKind().allows(ranges) else None
            zones = [self._code(name, pips) for pips in takewhile(lambda pips: pips >= PIPS_TO_A_DIE, blast[:4])]
            weapon |= {"blast": "/".join(zones) if len(zones) > 1 else None, "stun": stun}
            data.setdefault("weapons", {})[name] = {key: value for key, value in weapon.items() if value}
        if self.numbers:
            data["counters"] = self.numbers
        warnings = list(self.warnings)
        if (more := len(warnings) - _WARNINGS) > 0:
            warnings[_WARNINGS:] = [_.plural("And {n} more warning.", "And {n} more warnings.", more)]
        return Found(data, warnings, marks=[*filter(None, self.warnings.values())][:_WARNINGS])

    def _specialisation_names(self) -> dict[tuple[str, str], str]:
        """`scholar: tactics` keeps its skill in its name, or it would be rolled for the skill `tactics`."""
        bearers = Counter([*self.attributes, *self.skills, *(own for _skill, own in self.specialisations)])
        return {
            key: one_line(f"{shortened(under or '', 28)}: {name}")
            if bearers[key[1]] > 1 or skill_named(name) or attribute_named(name)
            else name
            for key, (name, _pips, under) in self.specialisations.items()
        }

    def _code(self, name: str, pips: int) -> str:
        within = min(max(pips, 0), PIPS)
        if within != pips:
            self.warn(_("The code of “{name}” is out of range: {code} is used.", name=name, code=code(within)))
        return code(within)
