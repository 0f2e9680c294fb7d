"""The body of one stat block: its labelled sections, and the attributes and skills that they list."""

import re
from itertools import pairwise

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.systems.d6.imports.draft import is_name, one_line
from paravent.systems.d6.imports.gear import Gear
from paravent.systems.d6.imports.page import Block, Label
from paravent.systems.d6.imports.totals import Entry, Totals
from paravent.systems.d6.imports.words import (
    ATTRIBUTE,
    BONUS,
    CODE,
    DEFAULT,
    NUMBERS,
    Section,
    is_skill,
    pips_of,
    plain,
)
from paravent.systems.d6.skills import TECHNOLOGY, attribute_named

_ = Messages(__file__)

_SKILLS = 500  # in one block
_BETWEEN = re.compile(r"(?:[\s,;.:•/)]|-(?!\s?[0-9]+d[\s,]+[a-z])|(?:and|et|&)\s)*+")
_DEFAULT = re.compile(DEFAULT)
# A name holds no separator, but may hold a short bracket, an abbreviation's dot, or a single line break.
_DOT = r"\.(?=\S|\s[a-z]{0,12}\.?\s?[0-9/]| [a-z]{2,12}\.? ?\+[0-9]| [a-z]{2,5}\. [a-z]{2,12}\.? [0-9+])"
_LETTER = rf"(?:[^,;.•()+\n]|\n(?![\n•])|{_DOT}|\((?:(?![0-9] ?d\b)[^()]){{1,40}}\))"
_ENTRY = re.compile(
    rf"(?P<name>{_LETTER}{{1,90}}?)(?:\s?\.{{2,}}+|\.)?\s?"
    rf"(?:(?P<code>{CODE})|(?P<bonus>{BONUS})|\(\s?(?P<held>{CODE})\s?\))"
)
_BLANK = re.compile(r"([a-z][a-z ./'&]{1,40}?)(?::? |:)-++(?=\n(?![0-9+])| ?[,;•]|\Z)")  # a skill with no code
_TECHNIQUE = re.compile(r"\btec(?:h|hnique|hnical)?\W{0,4}[0-9]")
_BRACKET = re.compile(r"\s?\((?![as]\))((?:[^()]|\([^()]*+\))*+)\)")
_LOWERED = re.compile(
    rf"\s?(?:(?:reduced|reduite?|to|a|en|in|with|avec|armou?r|armure)\s){{0,3}}({CODE})"
    r"(?:\s(?:in|with|by|due|to|for|vs\.?|against|resist|resisting|resistance|damage|purposes|armou?r|armou?red|worn"
    r"|en|avec|pour|contre|resister|aux|les|l'armure|son|armure|degats|dommages)){0,6}\s?"
)
# After a code, these words make it a condition or a damage, and not a skill's total.
_GOES_ON = re.compile(
    r" (?:to|when|if|vs|against|for|only|damage|physical|energy"
    r"|pour|quand|si|contre|aux?|en|de|degats|physique|energie)\b"
)
_DAMAGE = re.compile(r"\b(?:str|strength|vig|vigueur|for|force|damage|degats|dommages)\W*$")
_SPECIAL = re.compile(r"\(s\)\s?|s: ")
_ADVANCED = re.compile(r"\(a\)|\(advanced\)|\(avancee\)")
_HEADING = re.compile(rf"({ATTRIBUTE})(?:\s(?:skills|competences))?\s?(?::|•|\n|-\s)\s?")
_CLAUSE = re.compile(r"(?:[^,;.•()\n]|\([^()]{0,300}+\)|[()]|[.,](?=\w)|\n(?=[a-z]*+\s?\())*+")
_ANOTHER_AMOUNT = re.compile(r",\s?[+-]")
_NUMBER = re.compile(r"[\s•]*+([0-9]{1,6})(?![0-9]|\s?d\b|[.,][0-9])(?:\s?(?:m|meters|metres)\b)?")
_NONE = re.compile(r"\s?(?:none|aucun|-|n/a)(?!\w)")
_VALUE = re.compile(r"\s?(?:[^.;•()\n]|\([^()]*+\)|\.(?=\S))*+")
_MORE = re.compile(r"(?: ?(?:\([^()]{0,80}\)|[-/] ?[0-9]+(?: [a-z]+\b(?! ?[(:]))?))*")
_PARAGRAPH = re.compile(r"\n\n(?!•)")
_LETTERS = re.compile(r"[^\W_]")


class Body:
    def __init__(self, block: Block) -> None:
        self.block, self.page = block, block.page
        self.totals, self.gear = Totals(block), Gear(block)
        self.attribute: Word | None = None  # the last one met
        self.skill = ""  # likewise
        self.indent: int | None = None  # of that skill, if it opens its row
        self.technique = False  # the attribute is given under that name, so that Technologie is a skill
        self.nested = False  # in the bracket after a skill

    def read(self, start: int, end: int, attributes: list[int]) -> None:
        """`attributes` are the places where one is given: there, whatever section was open gives way."""
        labels = {label.start: label for label in self.page.labels(start, end) if not self.is_bracketed(label, start)}
        self.technique = bool(_TECHNIQUE.search(self.page.plain, start, end))
        cuts = [Label(start, start, "", Section.ROLE)]
        for at in sorted({*labels, *attributes}):
            cut, inside = labels.get(at) or Label(at, at, "", Section.STATS), cuts[-1].section
            hide = inside is Section.ABILITIES and cut.section is Section.ARMOR  # one of a creature's abilities
            if not hide and (cut.word or inside is not Section.STATS):
                cuts.append(cut)
        for label, following in pairwise([*cuts, Label(end, end, "", Section.PROSE)]):
            self.section(label, following.start, above=label.start < attributes[0])
        self.totals.settle()
        self.gear.arm()

    def is_bracketed(self, label: Label, floor: int) -> bool:
        self.page.spend()
        before = self.page.plain[max(floor, label.start - 200) : label.start]
        return before.rfind("(") > before.rfind(")") and ")" in self.page.plain[label.end : label.end + 200]

    def paragraph_end(self, start: int, end: int) -> int:
        return gap.start() if (gap := _PARAGRAPH.search(self.page.plain, start, end)) else end

    def section(self, label: Label, end: int, above: bool) -> None:
        """What a label's value leaves of its section is read as a loose list."""
        at, start, _word, section = label
        stop = end
        if section in (Section.STATS, Section.SPECIALISATIONS, Section.FORCE_SKILLS):
            self.traits(start, end, section)
        elif section is Section.NUMBER:
            stop = self.number(label, end)
        elif section is Section.ABILITIES or (section is Section.ARMOR and self.gear.is_sentence(start, end)):
            self.note(at, end)
            self.gear.describe(start if section is Section.ABILITIES else at, end)
        elif section in (Section.GEAR, Section.ARMOR):
            stop = self.paragraph_end(self.page.skip(_BETWEEN, start, end), end)
            self.gear.read(start, stop, worn=section is Section.ARMOR)
        else:
            stop = end if above or section is Section.PROSE else self.page.skip(_VALUE, start, end)
            self.note(at, stop)
            self.block.warn_of_codes(at, stop)
        self.traits(stop, end, loose=True)

    def note(self, start: int, end: int) -> None:
        text = self.page.text[start:end].replace("•", " ").lstrip("\n -.,:;").rstrip()
        if _LETTERS.search(text):
            self.block.notes.append(text)

    def number(self, label: Label, end: int) -> int:
        """Read a move or a count of points, and give the place after it."""
        page, key = self.page, NUMBERS[label.word]
        number = _NUMBER.match(page.plain, label.end, end)
        if not number:
            stop = page.skip(_VALUE, label.end, end)
            if _LETTERS.search(page.plain, label.end, stop) and not _NONE.match(page.plain, label.end, stop):
                self.block.not_understood(label.start, stop)
            return stop
        stop = page.skip(_MORE, number.end(), end)
        kept = self.block.numbers[key] = self.block.numbers.get(key) or int(number[1])
        if stop > number.end() or kept != int(number[1]):
            message = _("Of “{text}”, {number} is kept.", text=page.excerpt(label.start, stop), number=kept)
            self.block.warn_at(label.start, message)
        return stop

    def traits(self, at: int, end: int, section: Section = Section.STATS, loose: bool = False) -> None:
        """Read attributes and skills. Once a sentence has ended, the list is `loose`: gear needs no label there."""
        page, text = self.page, self.page.plain
        while (start := page.skip(_BETWEEN, at, end)) < end:
            page.spend()
            loose = loose or "." in text[at:start]
            if default := _DEFAULT.match(text, start, end):
                self.totals.default = pips_of(default["default"])
                at, loose = default.end(), False
            elif (blank := _BLANK.match(text, start, end)) and not attribute_named(blank[1]):
                self.skill, self.indent = page.text[start : blank.end(1)], self.indent_at(start)
                at = blank.end()
            elif stop := self.entry(start, end, section, loose):
                at, loose = stop, False
            elif heading := _HEADING.match(text, start, end):
                self.attribute, at = attribute_named(heading[1]), heading.end()
            else:
                at = self.other(start, end, loose)

    def other(self, start: int, end: int, loose: bool) -> int:
        """What is no skill is gear, the title of the next block, or not understood."""
        page, text = self.page, self.page.plain
        row = page.row_at(start)
        stop = max(start + 1, page.skip(_CLAUSE, start, end))
        page.spend((stop - start) // 20)
        apart = page.starts[row] == start and (page.rows[row].gap or page.rows[row].heading)
        if apart and end < len(text) and not page.has_code(start, end):
            return end
        if loose and not apart and (":" not in text[start:stop] or page.has_code(start, stop)):
            stop = self.paragraph_end(start, end)
            self.gear.read(start, stop, labelled=False)
        elif self.gear.is_armed(start, stop):
            while more := _ANOTHER_AMOUNT.match(text, stop, end):
                stop = page.skip(_CLAUSE, more.end(), end)
            self.gear.read(start, stop, labelled=False)
        else:
            if apart and not page.has_code(start, stop):
                paragraph = self.paragraph_end(start, end)
                stop = stop if page.has_code(start, paragraph) else paragraph
            if _LETTERS.search(text, start, stop) or text[start] == "+":
                self.block.not_understood(start, stop)
                self.note(start, stop)
        return stop

    def entry(self, start: int, end: int, section: Section, loose: bool) -> int | None:
        """Read a name with its code and bracket, and give the place after them."""
        page, text = self.page, self.page.plain
        found = _ENTRY.match(text, start, end)
        if not found or page.has_code(*found.span("name")) or _GOES_ON.match(text, found.end(), end):
            return None
        typed = page.text[start : found.end("name")]
        name = " ".join(typed.split()).rstrip(":=- ")
        if not is_skill(name) and text[found.end("name")] == "." and is_skill(name + "."):
            name += "."  # an abbreviation
        first = plain(name).partition(":")[0]
        known = bool(attribute_named(name)) or is_skill(_SPECIAL.sub("", first).partition("(")[0])
        if not is_name(name) or (not known and self.has_stray_start(typed)):
            return None
        if _DAMAGE.search(plain(name)) and not (attribute_named(name) and not found["bonus"]):
            return None
        listed = (entry.name.lower() for entry in self.totals.skills)
        if found["held"] and (loose or not known or name.lower() in listed):
            return None
        bracket = _BRACKET.match(text, found.end(), end)
        lowered = _LOWERED.fullmatch(bracket[1]) if bracket else None
        entry = Entry(
            name=one_line(name),
            at=start,
            pips=pips_of(found["code"] or found["bonus"] or found["held"]),
            added=bool(found["bonus"]),
            bracket=pips_of(lowered[1]) if lowered else None,
            placed=self.attribute,
        )
        self.add(entry, section)
        if bracket and not lowered:
            self.inside(bracket, of_attribute=bool(attribute_named(name)))
        return (bracket or found).end()

    def has_stray_start(self, typed: str) -> bool:
        """Whether a known name ends `typed`, on a row or after a heading of its own, and so is not part of it."""
        first, _break, last = typed.rpartition("\n")
        last = last.strip(":=- ")
        if _HEADING.match(plain(typed)):
            return True
        if first and ":" in first:
            return bool(attribute_named(last)) or not is_skill(first.partition(":")[0])
        return bool(first) and bool(attribute_named(last) or is_skill(last.partition(":")[0]))

    def add(self, entry: Entry, section: Section) -> None:
        if len(self.totals.skills) >= _SKILLS:
            message = _("“{name}” has more than {most} skills.", name=self.block.name, most=_SKILLS)
            raise ParaventError(Code.LIMIT, message)
        if (attribute := attribute_named(entry.name)) and not (self.technique and plain(entry.name) == TECHNOLOGY):
            self.attribute, self.skill, self.indent = attribute, "", None
            self.totals.add_attribute(attribute, entry)
            return
        marked = _SPECIAL.match(plain(entry.name))
        name = entry.name[marked.end() if marked else 0 :]
        alone = section is Section.FORCE_SKILLS or bool(_ADVANCED.search(plain(name)))
        parts = [name] if alone else re.split(r"[:(]| - ", name.rstrip(")"), maxsplit=1)
        if len(parts) == 2 and plain(parts[1]).strip() == "s":
            marked, parts = _SPECIAL.match("(s)"), parts[:1]
        indent = self.indent_at(entry.at)
        under = self.indent is not None and (indent or 0) > self.indent and not (alone or is_skill(name))
        if len(parts) == 2 and all(map(is_name, parts)):
            entry = entry._replace(name=parts[1].strip(), skill=parts[0].strip())
        elif (marked or under or section is Section.SPECIALISATIONS) and is_name(parts[0]):
            entry = entry._replace(name=parts[0].strip(), skill=self.skill if marked or under or self.nested else "")
        else:
            self.skill, self.indent = entry.name, indent
        self.totals.skills.append(entry._replace(alone=alone, indented=under))

    def indent_at(self, at: int) -> int | None:
        """That of the row which opens here, unless it carries on a list from the row above."""
        page, row = self.page, self.page.row_at(at)
        return page.rows[row].indent if page.starts[row] == at and page.rows[row - 1].text[-1] != "," else None

    def inside(self, bracket: re.Match[str], of_attribute: bool) -> None:
        """A bracket may list an attribute's skills, or a skill's specialisations."""
        start, end = bracket.span(1)
        first = _ENTRY.match(self.page.plain, start, end)
        lists = first and (first["code"] or of_attribute) and not _GOES_ON.match(self.page.plain, first.end(), end)
        if self.nested or not lists:
            self.block.not_applied(start, end)
            return
        self.nested = not of_attribute
        self.traits(start, end, Section.STATS if of_attribute else Section.SPECIALISATIONS)
        self.nested = False
