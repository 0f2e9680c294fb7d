"""The body of one stat block: its labelled sections, and the attributes and skills that they list."""

import re
from collections.abc import Iterator

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.systems.d6.imports.draft import ENTRIES, Draft, is_name, one_line
from paravent.systems.d6.imports.gear import Gear
from paravent.systems.d6.imports.page import Page
from paravent.systems.d6.imports.totals import Entry, Totals
from paravent.systems.d6.imports.words import (
    ATTRIBUTE,
    BONUS,
    CODE,
    DEFAULT,
    HAS_CODE,
    LABEL,
    LABELS,
    NUMBERS,
    Section,
    is_skill,
    label_of,
    pips_of,
    plain,
)
from paravent.systems.d6.skills import TECHNOLOGY, attribute_named

_ = Messages(__file__)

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
    def __init__(self, page: Page, draft: Draft) -> None:
        self.page = page
        self.draft = draft
        self.totals = Totals(page, draft)
        self.gear = Gear(page, draft)
        self.attribute: Word | None = None  # the last one met
        self.skill = ""  # likewise
        self.indent: int | None = None  # of that skill, if it opens its row
        self.technique = False  # the attribute is given under that name, so that Technologie is a skill
        self.nested = False  # in the bracket after a skill

    def read(self, start: int, end: int, attributes: list[int]) -> None:
        """`attributes` are the places where one is given: there, whatever section was open gives way."""
        labels = {label.start(): label for label in self.labels(start, end)}
        self.technique = bool(_TECHNIQUE.search(self.page.plain, start, end))
        inside = Section.ROLE
        cuts: list[tuple[int, int, Section, str]] = [(start, start, inside, "")]
        for at in sorted({*labels, *attributes}):
            if label := labels.get(at):
                if inside is Section.ABILITIES and LABELS[label_of(label)] is Section.ARMOR:
                    continue  # a creature's hide is one of its abilities
                inside = LABELS[label_of(label)]
                cuts.append((at, label.end(), inside, label_of(label)))
            elif inside is not Section.STATS:
                inside = Section.STATS
                cuts.append((at, at, inside, ""))
        for (at, first, section, label_word), last in zip(cuts, [cut[0] for cut in cuts[1:]] + [end], strict=True):
            self.section(section, label_word, at, first, last, above=at < attributes[0])
        self.gear.wear()
        self.totals.settle()
        self.gear.arm()

    def labels(self, start: int, end: int) -> Iterator[re.Match[str]]:
        text = self.page.plain
        for label in LABEL.finditer(text, start, end):
            self.page.spend()
            before = text[max(start, label.start() - 200) : label.start()]
            bracketed = before.rfind("(") > before.rfind(")") and ")" in text[label.end() : label.end() + 200]
            if not bracketed:
                yield label

    def section(self, section: Section, label: str, at: int, start: int, end: int, above: bool) -> None:
        page = self.page
        if section is Section.NUMBER:
            self.traits(self.number(NUMBERS[label], at, start, end), end, loose=True)
        elif section in (Section.ROLE, Section.NAME) and not above:
            stop = _end(_VALUE, page.plain, start, end)
            self.note(at, stop)
            page.warn_of_codes(self.draft, at, stop)
            self.traits(stop, end, loose=True)
        elif section is Section.ABILITIES or (section is Section.ARMOR and self.gear.is_sentence(start, end)):
            self.note(at, end)
            self.gear.describe(start if section is Section.ABILITIES else at, end)
        elif section in (Section.GEAR, Section.ARMOR):
            gap = _PARAGRAPH.search(page.plain, _end(_BETWEEN, page.plain, start, end), end)
            stop = gap.start() if gap else end
            self.gear.read(start, stop, worn=section is Section.ARMOR)
            self.traits(stop, end, loose=True)
        elif section in (Section.STATS, Section.SPECIALISATIONS, Section.FORCE_SKILLS):
            self.traits(start, end, section)
        else:
            self.note(at, end)
            page.warn_of_codes(self.draft, at, end)

    def note(self, start: int, end: int) -> None:
        text = self.page.text[start:end].replace("•", " ").lstrip("\n -.,:;").rstrip()
        if _LETTERS.search(text):
            self.draft.notes.append(text)

    def number(self, key: str, at: int, start: int, end: int) -> int:
        """Read a move or a count of points, and give the place after it."""
        text = self.page.plain
        number = _NUMBER.match(text, start, end)
        if not number:
            stop = _end(_VALUE, text, start, end)
            if _LETTERS.search(text, start, stop) and not _NONE.match(text, start, stop):
                self.page.not_understood(self.draft, at, stop)
            return stop
        value, stop = int(number[1]), _end(_MORE, text, number.end(), end)
        kept = (self.draft.move if key == "move" else self.draft.counters.get(key)) or value
        if key == "move":
            self.draft.move = kept
        else:
            self.draft.counters[key] = kept
        if stop > number.end() or kept != value:
            message = _("Of “{text}”, {number} is kept.", text=self.page.excerpt(at, stop), number=kept)
            self.page.warn(self.draft, at, message)
        return stop

    def traits(self, at: int, end: int, section: Section = Section.STATS, loose: bool = False) -> None:
        """Read attributes and skills. Once a sentence has ended, the list is `loose`: gear needs no label there."""
        page, text = self.page, self.page.plain
        while (start := _end(_BETWEEN, text, at, end)) < end:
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
        stop = max(start + 1, _end(_CLAUSE, text, start, end))
        page.spend((stop - start) // 20)
        apart = page.starts[row] == start and (page.rows[row].gap or page.rows[row].heading)
        if apart and end < len(text) and not HAS_CODE.search(text, start, end):
            return end
        if loose and not apart and (":" not in text[start:stop] or HAS_CODE.search(text, start, stop)):
            gap = _PARAGRAPH.search(text, start, end)
            stop = gap.start() if gap else end
            self.gear.read(start, stop, labelled=False)
        elif self.gear.is_armed(start, stop):
            while more := _ANOTHER_AMOUNT.match(text, stop, end):
                stop = _end(_CLAUSE, text, more.end(), end)
            self.gear.read(start, stop, labelled=False)
        else:
            if apart and not HAS_CODE.search(text, start, stop):
                gap = _PARAGRAPH.search(text, start, end)
                paragraph = gap.start() if gap else end
                stop = stop if HAS_CODE.search(text, start, paragraph) else paragraph
            if _LETTERS.search(text, start, stop) or text[start] == "+":
                page.not_understood(self.draft, start, stop)
                self.note(start, stop)
        return stop

    def entry(self, start: int, end: int, section: Section, loose: bool) -> int | None:
        """Read a name with its code and bracket, and give the place after them."""
        page, text = self.page, self.page.plain
        found = _ENTRY.match(text, start, end)
        if not found or HAS_CODE.search(found["name"]) or _GOES_ON.match(text, found.end(), end):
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
        if found["held"] and (loose or not known or self.totals.lists(name)):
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
        if len(self.totals.skills) >= ENTRIES:
            message = _("“{name}” has more than {most} skills.", name=self.draft.name, most=ENTRIES)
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
        if (
            self.nested
            or not first
            or not (first["code"] or of_attribute)
            or _GOES_ON.match(bracket[1], first.end() - start)
        ):
            self.page.not_applied(self.draft, start, end)
            return
        self.nested = not of_attribute
        self.traits(start, end, Section.STATS if of_attribute else Section.SPECIALISATIONS)
        self.nested = False


def _end(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = pattern.match(text, start, end)
    return found.end() if found else start
