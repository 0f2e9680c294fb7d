"""Actors exported from Foundry VTT's `od6s` system. Its numbers are pips."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from paravent.base.errors import Code, ParaventError
from paravent.base.files import parse_json, unreadable
from paravent.base.locale import Messages
from paravent.base.words import PLAIN, fold
from paravent.rules.sheets.found import Found, Mark
from paravent.rules.sheets.layout import found_at
from paravent.systems.d6.campaign import Ranges
from paravent.systems.d6.imports.draft import Draft, Trait, Weapon, check_count, is_name, one_line
from paravent.systems.d6.imports.gear import is_stunner
from paravent.systems.d6.imports.words import standard_attribute
from paravent.systems.d6.skills import attribute_named, skill_key, trait_key

_ = Messages(__file__)

_PARTS = 30_000  # items, effects and changes in one file; a real export spends some 300 bytes on each
_ATTRIBUTES = {
    "agi": "dexterity",
    "kno": "knowledge",
    "mec": "mechanical",
    "per": "perception",
    "str": "strength",
    "tec": "technical",
    "met": "psychic",
}
_COUNTERS = {"characterpoints": "character-points", "fatepoints": "force-points"}
_PEOPLE = ("character", "npc", "creature")
_BELONGINGS = re.compile("gear|advantage|ability|cybernetic|manifestation|template|action|vehicle|starship|group")
_KINDS = {"e": "energy", "p": "physical"}
_MELEE = re.compile("melee|corps|contact")
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0*)?")
_NAMED = re.compile(r"[“«]\s?(.*?)\s?[”»]")
_ROW_OF_ONE_ACTOR = re.compile(r"(?<=\})[ \t\r]*\n(?=\{)")


def read(text: str) -> list[Found]:
    actors = _actors(text)
    check_count(len(actors))
    if not any(map(_is_person, actors)):
        raise unreadable(
            _("This JSON file holds no character of Foundry's od6s system. Use “Export Data” on the actor.")
        )
    if sum(map(_size, actors)) > _PARTS:
        raise ParaventError(Code.LIMIT, _("A file may hold at most {most} items and effects.", most=_PARTS))
    return [_found(actor) for actor in actors]


def _found(actor: Any) -> Found:
    """Its source is its attributes and its items, a row each: the rest of an export is noise."""
    try:
        found = _Actor(actor).read().finish()
    except ParaventError as error:
        return Found({"name": _text(actor, "name")}, refusal=error.message)
    parts = [*_fields(actor)["attributes"].items(), *((_text(i, "name"), _fields(i)) for i in _list(actor, "items"))]
    rows = {name: row for row, (name, _part) in enumerate(parts)}
    marks = [Mark(rows[name], name, said) for said in found.warnings for name in _NAMED.findall(said) if name in rows]
    source = [one_line(f"{name}: {json.dumps(part, ensure_ascii=False)}", 160) for name, part in parts]
    return found._replace(source=source, marks=marks)


def _actors(text: str) -> list[Any]:
    """One actor, a list of them, an adventure's `actors`, or a world's database with an actor a row."""
    if _ROW_OF_ONE_ACTOR.search(text):
        text = "[" + _ROW_OF_ONE_ACTOR.sub(",\n", text) + "]"
    found = parse_json(text)
    found = _at(found, "actors") or found
    return found if isinstance(found, list) else [found]


def _at(value: Any, *path: str) -> Any:
    return found_at(value, path)


def _text(value: Any, *path: str) -> str:
    found = _at(value, *path)
    return one_line(str(found)) if isinstance(found, str | int) and not isinstance(found, bool) else ""


def _flag(value: Any, *path: str) -> bool:
    found = _at(value, *path)
    return found.strip().lower() not in ("", "false", "0") if isinstance(found, str) else bool(found)


def _list(value: Any, key: str) -> list[Any]:
    found = _at(value, key)
    return list(found.values()) if isinstance(found, dict) else found if isinstance(found, list) else []


def _fields(document: Any) -> Any:
    return _at(document, "system") or _at(document, "data")


def _changes(effect: Any) -> list[Any]:
    return _list(effect, "changes") or _list(_fields(effect), "changes")


def _key(change: Any) -> str:
    key = _at(change, "key")
    return one_line(key, 120).removeprefix("system.").removeprefix("data.") if isinstance(key, str) else ""


def _is_worn(fields: Any) -> bool:
    return _flag(fields, "equipped", "value") or _at(fields, "equipped") is True


def _size(actor: Any) -> int:
    holders = [actor, *_list(actor, "items")]
    return len(holders) + sum(1 + len(_changes(effect)) for holder in holders for effect in _list(holder, "effects"))


def _is_person(actor: Any) -> bool:
    # Other systems have an `attributes.str` too, but none of these.
    ours = any(_at(_fields(actor), "attributes", key, "base") is not None for key in ("agi", "kno", "mec", "tec"))
    return ours and (_text(actor, "type").lower() or "character") in _PEOPLE


def _attribute(holder: Any) -> str | None:
    typed = _text(holder, "attribute").lower()
    word = attribute_named(typed)
    return word.en if word else _ATTRIBUTES.get(typed)


class _Actor:
    def __init__(self, actor: Any) -> None:
        self.actor = actor
        self.fields = _fields(actor)
        self.draft = Draft(_text(actor, "name"), npc=_text(actor, "type").lower() in _PEOPLE[1:])
        if not _is_person(actor):
            raise unreadable(_("This actor is not a character."))
        if not is_name(self.draft.name):
            raise unreadable(_("An actor of this file has no “name”."))
        self.items: dict[str, list[tuple[str, Any]]] = defaultdict(list)  # names and fields, by type
        self.bonuses: Counter[str] = Counter()  # pips by key; each is taken out as it is used
        self.dormant: set[str] = set()  # the keys of effects that are switched off
        self.specialisations: dict[str, Trait] = {}  # by the key of Foundry's name

    def read(self) -> Draft:
        for key in ("items", "effects"):
            if not isinstance(self.actor.get(key), list | dict | None):
                self.draft.warn(_("“{key}” is not a list, and is left out.", key=key))
        for item in _list(self.actor, "items"):
            if is_name(name := _text(item, "name")) and isinstance(fields := _fields(item), dict):
                self.items[_text(item, "type").lower()].append((name, fields))
            else:
                self.draft.warn(_("The item “{name}” cannot be read.", name=name or "?"))
        for effect, item in self.effects():
            self.gather(effect, item)
        self.read_attributes()
        self.read_skills()
        self.read_armor()
        for name, fields in self.items.pop("weapon", ()):
            self.read_weapon(name, fields)
        self.read_the_rest()
        return self.draft

    def number(self, name: str, holder: Any, *path: str) -> int:
        value = _at(holder, *path)
        typed = "" if value is None else str(value)[:40].translate(PLAIN).replace(" ", "")
        if whole := _WHOLE.fullmatch(typed):
            return int(whole[1])
        if typed:
            message = _(
                "“{name}”: {key} is “{value}”, not a whole number, and counts as 0.",
                name=name,
                key=".".join(path),
                value=one_line(str(value)),
            )
            self.draft.warn(message)
        return 0

    def effects(self) -> Iterator[tuple[Any, Any]]:
        """Each effect once, with its item. Where the actor holds a copy, that is the one Foundry applies."""
        items = _list(self.actor, "items")
        places = {_text(item, "_id"): place for place, item in enumerate(items) if _text(item, "_id")}
        copies: Counter[tuple[int, frozenset[str]]] = Counter()
        for effect in _list(self.actor, "effects"):
            origin = str(_at(effect, "origin"))[-200:].split(".")
            place = next((places[part] for part in reversed(origin) if part in places), -1)
            copies[place, frozenset(map(_key, _changes(effect)))] += 1
            yield effect, items[place] if place >= 0 else None
        for place, item in enumerate(items):
            for effect in _list(item, "effects"):
                same = place, frozenset(map(_key, _changes(effect)))
                copies[same] -= 1
                if copies[same] < 0:
                    yield effect, item

    def gather(self, effect: Any, item: Any) -> None:
        if _flag(effect, "disabled"):
            self.dormant.update(map(_key, _changes(effect)))
            return
        name = _text(effect, "name") or _text(effect, "label") or _text(item, "name") or "?"
        armor = _text(item, "name") if _text(item, "type").lower() == "armor" else ""
        if armor and _changes(effect) and not _is_worn(_fields(item)):
            self.draft.warn(_("“{name}” is not worn, but its effect is switched on, and counts.", name=armor))
            armor = ""
        for change in _changes(effect):
            key = _key(change)
            if _text(change, "type") != "add" and self.number(name, change, "mode") != 2:
                self.draft.warn(_("The effect “{name}” does not add to {key}: it is left out.", name=name, key=key))
                continue
            pips = self.number(name, change, "value")
            # The sheet keeps the armour's penalty apart from the attribute that it lowers.
            penalty = min(pips, 0) if armor and key == "attributes.agi.mod" else 0
            self.draft.penalty -= penalty
            self.bonuses[key] += pips - penalty

    def bonus(self, key: str) -> int:
        return self.bonuses.pop(key, 0)

    def read_attributes(self) -> None:
        for key, stored in self.fields["attributes"].items():
            key = one_line(key)
            path = f"attributes.{key}"
            name = _ATTRIBUTES.get(key, key)
            pips = self.number(name, stored, "base") + self.bonus(f"{path}.base")
            if f"{path}.mod" in self.bonuses:
                pips += self.bonus(f"{path}.mod")
            elif mod := self.number(name, stored, "mod"):
                pips += mod
                if f"{path}.mod" in self.dormant:
                    self.draft.warn(_("The stored {key}.mod counts, though its effect is switched off.", key=path))
            if key in _ATTRIBUTES and (pips or key != "met"):
                self.draft.attributes[name] = pips
                if not pips and (not self.draft.npc or _at(stored, "base") is None):
                    self.draft.warn(_("{key} has no “base”, and counts as 0D.", key=path))
            elif pips:
                self.draft.warn(_("The attribute “{name}” is unknown, and is left out.", name=name))
        if not any(self.draft.attributes.values()):
            raise unreadable(_("No attribute of “{name}” has a “base”.", name=self.draft.name))

    def total(self, name: str, fields: Any, usual: str | None, bonus: int) -> Trait | None:
        """A skill or specialisation, with its attribute added: the `usual` one, if it names none."""
        attribute = _attribute(fields) or usual
        pips = self.number(name, fields, "base") + self.number(name, fields, "mod") + bonus
        if _flag(fields, "isAdvancedSkill"):
            return Trait(name, pips, None)
        if attribute not in self.draft.attributes and attribute != "psychic":
            self.draft.warn(_("“{name}” has no known attribute, and is left out.", name=name))
            return None
        return Trait(name, pips + self.draft.attributes.get(attribute or "", 0), attribute)

    def read_skills(self) -> None:
        draft = self.draft
        bonuses = {}
        for name, fields in self.items.pop("skill", ()):
            bonus = bonuses[name] = self.bonus(f"customeffects.skills.{name}")
            skill = self.total(name, fields, standard_attribute(name), bonus)
            # Force skills sit at 0 on every actor of some worlds.
            if skill and (skill.pips or skill.under in draft.attributes):
                draft.add_skill(skill)
        for name, fields in self.items.pop("specialization", ()):
            parent = _text(fields, "skill")
            listed = draft.skills.get(skill_key(parent))
            usual = listed.under if listed else standard_attribute(parent)
            bonus = self.bonus(f"customeffects.specializations.{name}") or bonuses.get(parent, 0)
            special = self.total(name, fields, usual, bonus)
            if not special:
                continue
            if special.under not in draft.attributes:
                draft.add_skill(special)
                continue
            prefix, _colon, short = name.partition(":")
            if is_name(short) and trait_key(prefix) == trait_key(parent):
                special = special._replace(name=short.strip())
            if usual == special.under:
                special = special._replace(under=listed.name if listed else parent)
            draft.add_specialisation(special)
            self.specialisations[trait_key(name)] = special

    def read_armor(self) -> None:
        draft = self.draft
        draft.physical, draft.energy = self.bonus("pr.mod"), self.bonus("er.mod")
        for name, fields in self.items.pop("armor", ()):
            if _is_worn(fields):
                draft.armor.append(name)
                draft.physical += self.number(name, fields, "pr")
                draft.energy += self.number(name, fields, "er")
            else:
                draft.notes.append(_("Not worn: {name}", name=name))

    def read_weapon(self, name: str, fields: Any) -> None:
        stats, damage = _at(fields, "stats"), _at(fields, "damage")
        attribute, skill = _attribute(stats), _text(stats, "skill")
        special, skills = trait_key(_text(stats, "specialization")), self.draft.skills
        roll: str | Trait | None = self.specialisations.get(special)
        if not roll and (listed := skills.get(skill_key(special)) or skills.get(skill_key(skill))):
            roll = listed.name
        # An unlisted standard skill rolls the same dice as its attribute, and tells a fight which reaction answers it.
        usual = standard_attribute(skill)
        if not roll and (attribute or usual) in self.draft.attributes:
            roll = skill if usual and attribute in (usual, None) else attribute
        if not roll:
            self.draft.warn(_("No skill is known for the weapon “{name}”.", name=name))
        subtype = fold(_text(fields, "subtype"))
        strength = _flag(damage, "muscle") or (bool(_MELEE.search(subtype)) and _flag(damage, "str"))
        # An explosive has its damage in dice, ring by ring. That of the nearest is the weapon's.
        rings = tuple(3 * self.number(name, fields, "blast_radius", ring, "damage") for ring in "1234")
        pips, zones = self.number(name, fields, "damage", "score"), tuple[int, ...]()
        if rings[0] and ("explos" in subtype or not (pips or strength)):
            pips, strength, zones = rings[0], False, rings
        stun = _flag(_at(fields, "stun"), "stun_only") or is_stunner(name)
        if stun and (stunning := self.number(name, fields, "stun", "score")):
            pips, strength, zones = stunning, False, ()
        # A thrown weapon's ranges may be formulas, which are left to the GM.
        bands = [str(_at(fields, "range", band)) for band in ("short", "medium", "long")]
        metres = [int(band) for band in bands if re.fullmatch("[0-9]{1,6}", band)]
        ranges = Ranges(min(3, metres[0]), *metres) if len(metres) == 3 and all(metres) else None
        if any(self.number(name, fields, "mods", key) for key in ("attack", "damage", "difficulty")):
            self.draft.warn(_("The modifiers of the weapon “{name}” are not applied.", name=name))
        if pips or strength:
            kind = _KINDS.get(_text(damage, "type").lower())
            self.draft.add_weapon(Weapon(name, roll, pips, strength, kind, ranges, zones, stun))
        else:
            self.draft.warn(_("The weapon “{name}” has no damage, and is left out.", name=name))

    def read_the_rest(self) -> None:
        draft, fields = self.draft, self.fields
        for key, counter in _COUNTERS.items():
            if _at(fields, key, "value") not in (None, ""):
                draft.numbers[counter] = max(0, self.number(draft.name, fields, key, "value"))
        if (move := self.number(draft.name, fields, "move", "value") + self.bonus("move.mod")) > 0:
            draft.numbers["move"] = move
        draft.notes[:0] = filter(None, (_text(fields, key, "content") for key in ("chartype", "species")))
        for kind, items in self.items.items():
            if not _BELONGINGS.search(kind):
                draft.warn(_("The item “{name}” is of an unknown type, “{type}”.", name=items[0][0], type=kind))
        if others := [name for items in self.items.values() for name, _item in items]:
            draft.notes.append(", ".join(others))
        if _text(fields, "wounds", "value") not in ("", "0"):
            draft.warn(_("Foundry's wounds are not carried over."))
        for key in self.bonuses:
            draft.warn(_("An effect on {key} is not applied.", key=key or "?"))
