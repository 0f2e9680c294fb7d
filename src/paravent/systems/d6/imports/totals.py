"""From a stat block's attributes and skills as they are written, to totals before armour."""

from difflib import get_close_matches
from typing import NamedTuple

from paravent.base.locale import Messages
from paravent.base.words import Word, fold
from paravent.systems.d6.imports.draft import Trait, code, one_line
from paravent.systems.d6.imports.page import Block
from paravent.systems.d6.imports.words import is_skill, usual_attribute
from paravent.systems.d6.skills import ATTRIBUTE_OF, ATTRIBUTES, DEXTERITY, STRENGTH, skill_key, skill_named, trait_key

_ = Messages(__file__)

_FORCE_SKILLS = ("control", "sense", "alter", "controle", "sens", "alteration")
_SPELLINGS = {fold(name): name for skill in ATTRIBUTE_OF for name in (skill.en, skill.fr)}


class Entry(NamedTuple):
    name: str
    at: int
    pips: int
    added: bool  # "+1D": to the attribute
    bracket: int | None  # the second code of "4D (3D)"
    placed: Word | None  # the attribute written before it
    skill: str | None = None  # of a specialisation; empty if the block does not say
    indented: bool = False  # under its skill, to which its bonus adds
    alone: bool = False  # an advanced skill or a Force skill, which has no attribute


class Totals:
    def __init__(self, draft: Block) -> None:
        self.draft = draft
        self.default: int | None = None  # of "All stats are 2D"
        self.attributes: dict[Word, Entry] = {}
        self.skills: list[Entry] = []

    def warn(self, entry: Entry, message: str, **values: object) -> None:
        """`{name}` is the entry's."""
        self.draft.warn_at(entry.at, message.format(name=entry.name, **values))

    def add_attribute(self, attribute: Word, entry: Entry) -> None:
        if entry.added and self.default is not None:
            entry = entry._replace(pips=self.default + entry.pips, added=False)
        if entry.added:
            self.warn(entry, _("“{name}” has a bonus but no code, and is left out."))
        else:
            self.draft.repeated(entry.name, self.attributes.setdefault(attribute, entry).pips, entry.pips)

    def settle(self) -> None:
        """Fill the draft, whose armour is already known."""
        draft = self.draft
        dexterity, strength = self.attributes.get(DEXTERITY), self.attributes.get(STRENGTH)
        if dexterity and dexterity.bracket is not None and not draft.penalty:
            draft.penalty = max(0, dexterity.pips - dexterity.bracket)
        if strength and (bonus := (strength.bracket or 0) - strength.pips) > 0:  # what resists damage
            self.attributes[STRENGTH] = strength._replace(bracket=None)
            if not (draft.physical or draft.energy):
                draft.physical = draft.energy = bonus
            elif bonus not in (draft.physical, draft.energy):
                self.warn(strength, _("The bracket after “{name}” is not what the armour gives."))
        for attribute in ATTRIBUTES:
            if entry := self.attributes.get(attribute):
                draft.attributes[attribute.en] = self.before_armor(entry, entry.pips, attribute)
            elif self.default is not None:
                draft.attributes[attribute.en] = self.default
        by_place = self.is_laid_out_by_attribute()
        for entry in sorted(self.skills, key=lambda entry: entry.skill is not None):
            self.settle_skill(entry, by_place)

    def before_armor(self, entry: Entry, pips: int, attribute: Word | None) -> int:
        """A lower bracket is what is rolled, whatever the armour says."""
        if entry.bracket is None or (entry.added and entry.bracket == pips):
            return pips
        if entry.bracket > pips:
            self.warn(entry, _("The higher code in brackets after “{name}” is not applied."))
            return pips
        total = entry.bracket + (self.draft.penalty if attribute is DEXTERITY else 0)
        if total != pips:
            message = _("“{name}” rolls its bracket, {code}, which the armour does not explain.")
            self.warn(entry, message, code=code(entry.bracket))
        return total

    def is_laid_out_by_attribute(self) -> bool:
        """Whether skills follow their attribute, and do not all come at the end or in any order."""
        if self.default is not None:
            return False
        last = max((entry.at for entry in self.attributes.values()), default=0)
        usual = [(entry, usual_attribute(entry.skill or entry.name)) for entry in self.skills]
        fits = [entry.placed is attribute for entry, attribute in usual if attribute]
        return any(entry.at < last for entry in self.skills) and 3 * sum(fits) >= 2 * len(fits)

    def attribute_of(self, entry: Entry, by_place: bool) -> Word | None:
        skill = entry.skill or entry.name
        usual = usual_attribute(skill)
        if entry.alone or trait_key(skill) in _FORCE_SKILLS:
            return None
        if listed := self.draft.skills.get(skill_key(entry.skill or "")):
            return next((attribute for attribute in ATTRIBUTES if attribute.en == listed.under), None)
        placed = entry.placed if by_place else None
        if not usual:
            self.suspect_slip(entry, skill)
            lowered = self.draft.penalty and entry.bracket == entry.pips - self.draft.penalty
            if not (placed or lowered):
                self.warn(entry, _("The attribute of “{name}” is not known."))
            return placed or (DEXTERITY if lowered else None)
        # After the last attribute, a skill may be under it, or merely come late.
        later = any(other.at > entry.at for other in self.attributes.values())
        if placed in (None, usual) or not later or usual.en not in self.draft.attributes:
            return usual
        if skill_named(skill):
            self.warn(entry, _("“{name}” is kept under {attribute}."), attribute=placed)
        return placed

    def suspect_slip(self, entry: Entry, skill: str) -> None:
        """With `blastr 5D` on the sheet, `blaster` would quietly roll Dexterity."""
        self.draft.page.spend(10)
        for meant in get_close_matches(fold(skill), _SPELLINGS, n=1, cutoff=0.82):
            message = _("“{name}” is kept as a skill of its own. Is it “{meant}”?", name=skill, meant=_SPELLINGS[meant])
            self.draft.warn_at(entry.at, message)

    def settle_skill(self, entry: Entry, by_place: bool) -> None:
        draft = self.draft
        attribute = self.attribute_of(entry, by_place)
        base = draft.attributes.get(attribute.en) if attribute else None
        parent = draft.skills.get(skill_key(entry.skill or ""))
        if entry.added and base is None and not entry.alone:
            self.warn(entry, _("“{name}” has a bonus but no code, and is left out."))
            return
        pips = entry.pips + (0 if not entry.added else parent.pips if parent and entry.indented else base or 0)
        if entry.added and parent and pips <= parent.pips and not entry.indented:
            pips = parent.pips + entry.pips
            self.warn(entry, _("The bonus of “{name}” is added to its skill."))
        pips = self.before_armor(entry, pips, attribute)
        if base is not None and pips < base:
            self.warn(entry, _("“{name}” is below its attribute. Write +1D for a bonus."))
        if entry.skill is None or attribute is None or base is None:
            name = one_line(f"{entry.skill}: {entry.name}") if entry.skill and is_skill(entry.name) else entry.name
            draft.add_skill(Trait(name, pips, attribute.en if attribute else None))
            return
        if entry.skill and not parent and not (skill_named(entry.skill) and usual_attribute(entry.skill) is attribute):
            draft.add_skill(Trait(entry.skill, base, attribute.en))
            parent = draft.skills.get(skill_key(entry.skill))
        skill = parent.name if parent else entry.skill if entry.skill and skill_named(entry.skill) else attribute.en
        draft.add_specialisation(Trait(entry.name, pips, skill))
