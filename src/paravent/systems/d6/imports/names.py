"""A stat block's name, among the titles, roles and remarks above its first attribute."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paravent.systems.d6.imports.draft import is_name, one_line
from paravent.systems.d6.imports.markup import Row
from paravent.systems.d6.imports.page import Label, Page
from paravent.systems.d6.imports.words import HAS_CODE, LABEL, Section, is_skill, plain
from paravent.systems.d6.skills import attribute_named

_REACH = 3_000  # characters above the first attribute
_ROWS = 60
_TITLES = "dr|mr|mrs|ms|mme|mlle|st|ste|sgt|lt|cpl|cpt|capt|cdr|cmdr|col|gen|adm|maj|pvt|prof|pr|jr|sr|mk|no"
# Where a name stops: at its role, a bracket or the end of its sentence, but not at "Dr." or an initial.
_STOP = re.compile(rf"\s-|-\s|--|\s?[(,;:•]|\.(?!\S)|(?P<short>\b(?:{_TITLES}|[a-z])\.(?=\s\S))")
_CUT = re.compile(rf"(?:^(?:{_TITLES})\.|\b(?:the|of|le|la|de|du|des|van|von))$")  # no name or title ends so
_ROLE = re.compile(r"\s-\s|\s-$")
_CHAPTER = re.compile(r"(?:chap\w+|acte?|scene|episode|part|partie|session|appendix|annexe|scenario|npcs?|pnjs?)\b")
_PROSE = re.compile(r"(?:an?|une?|he|she|it|they|this|these|his|her|il|elle|ils|ce|cet|cette|ces|son|sa) ")
_VERB = re.compile(
    r"\b(?:is|are|was|has|have|uses?|will|can|these|following|est|sont|ont|utilise[rz]?|voici|suivantes)\b"
)
_TITLE = re.compile(r"^(?:the|an?|les?|la|une?)\b|\b(?:at|in|on|for|dans|sur|pour)\b|[^siu]s$|(?: \S+){4}")
_ROLES = re.compile(
    r"\b(?:human|humaine?|male|female|homme|femme|droide?|wookiee|twi'lek|rodi[ae]n|pilote?|smuggler|contrebandier"
    r"|hunter|chasseur|jedi|scout|gambler|merc\w+|soldier|soldat|officer|officier|engineer|ingenieur|pirate)\b"
)
# What comes before a name and is no part of it: signs, a symbol font's bullet read as a letter, and introductions.
_LEAD = re.compile(
    r"""(?:[^\w"'(]|(?:npc|pnj|pc|pj|character|personnage|creature|enemy|ennemi|villain|boss|example|exemple) ?[0-9]*"""
    r" ?(?::|- )|(?:here(?: are|'s| is) |use |utilisez )?(?:the |these |les )?(?:game )?"
    r"(?:stats?|statistics|stat block|caracteristiques|profil) (?:(?:for|of|pour|de) (?:the )?|d')|(?:meet|voici) )*+"
)
_SENTENCE = re.compile(r"(?:(?<=[0-9]d)|(?<=[0-9)])|(?<=\w{4}))\. (?=\S)")


class Name(NamedTuple):
    text: str
    start: int
    end: int  # what follows is the block's
    opens_paragraph: bool
    doubt: bool


@dataclass
class _Line:
    """Rows that read as one."""

    start: int
    end: int
    row: Row
    guessed: bool = False


def name_above(page: Page, at: int, floor: int) -> Name | None:
    """The name of the block whose first attribute is at `at`. Up to `floor`, the text is another's."""
    fallback = None
    for paragraph, shared in _paragraphs(page, at, floor):
        page.spend(1 + (paragraph[-1].end - paragraph[0].start) // 40)
        labels = page.labels(paragraph[0].start, paragraph[-1].end)
        for label in reversed(labels):
            if label.section is Section.NAME:
                start = label.end + page.text[label.end].isspace()
                end = page.text.find("\n", start, at)
                line = _Line(start, at if end < 0 else end, paragraph[0].row)
                if name := _name(page, line):
                    return name._replace(start=label.start, opens_paragraph=True)
        # What follows a label of this block is its value. Of labels that may be the block's above, few open a block.
        ours = [label.start for label in labels if not shared or _opens_block(page, label, at)]
        end = min(ours, default=at)
        lines = _lines(page, [line for line in paragraph if line.start < end], end, at, shared)
        for place, line in reversed(list(enumerate(lines))):
            if shared and not line.row.gap and line.end >= at - 2:
                line = _last_sentence(page, line)
            name = _name(page, line)
            if not name or _is_stat(page, line, name):
                if shared and not line.row.bullet:
                    return fallback
            elif _is_remark(page, line, name, at):
                fallback = fallback or (None if shared else name._replace(doubt=True))
            else:
                # A name that opens its block's own row, or that follows another block, has no role under it.
                alone = shared or page.row_at(line.end - 1) == page.row_at(at)
                return name if alone else _over_roles(page, name, line, lines[:place])
    return fallback


def _paragraphs(page: Page, at: int, floor: int) -> Iterator[tuple[list[_Line], bool]]:
    """From the nearest, each with whether the block above has a part of it. That one is the last."""
    lines: list[_Line] = []
    last = page.row_at(at)
    for place in range(last, max(last - _ROWS, -1), -1):
        row, start = page.rows[place], page.starts[place]
        end = min(start + len(row.text), at)
        first = max(start, floor, at - _REACH)
        if first < end:
            lines.insert(0, _Line(first, end, row if first == start else Row("", row.line)))
        if first > start or row.gap or row.heading:
            if first > start or (floor and lines and _holds_stats(page, lines[0].start, lines[-1].end, at)):
                break
            if lines:
                yield lines, False
            lines = []
    if lines:
        yield lines, True


def _holds_stats(page: Page, start: int, end: int, at: int) -> bool:
    """Whether a paragraph ends the block above. Force skills may come between a name and its attributes."""
    labels = {label.start: label.section for label in page.labels(start, end)}
    if start not in labels and end >= at - 2:
        end = min((place for place, section in labels.items() if section is Section.FORCE_SKILLS), default=end)
    return page.has_code(start, end) or labels.get(start) in (Section.GEAR, Section.ABILITIES)


def _opens_block(page: Page, label: Label, at: int) -> bool:
    """Whether nothing but such labels and their values comes between this one and the attributes."""
    if label.section not in (Section.ROLE, Section.STATS) or page.has_code(label.end, at):
        return False
    rows = page.plain[label.start : at].strip("\n• ").split("\n")
    return label.word == "type" or all(LABEL.match(row.lstrip("•")) for row in rows)


def _lines(page: Page, rows: list[_Line], end: int, at: int, shared: bool) -> list[_Line]:
    """Join the rows that a narrow column has broken."""
    lines: list[_Line] = []
    width = _width(page, at)
    for row in rows:
        line = _Line(row.start, min(row.end, end), row.row)
        # The dash of "Name — role" looks like a bullet when it opens a row.
        bullet = line.row.bullet and not (len(lines) == 1 and not shared and page.text[line.start].islower())
        if lines and not (bullet or line.row.heading or lines[-1].row.heading):
            above, below = lines[-1], page.text[line.start : line.end]
            text = page.text[above.start : above.end]
            mixed = text != text.lower() or below != below.lower()
            open_ended = text[-1] in "-(" or below[0] in "(." or (below[0].islower() and mixed)
            if len(text) > 45 and not (shared or _proper(text) or text[-1] in '.!?:")'):  # a wrapped sentence
                ended = below[-1] in "!?" or page.text[line.end - 1 : line.end + 1] == ".\n"
                open_ended |= ended or ((last := text.split()[-1]).islower() and len(last) <= 3)
            if (open_ended and not text.endswith(".")) or (not shared and _CUT.search(plain(text[-60:]))):
                above.end = line.end
                continue
            if not (shared and _is_stat(page, above, None)) and _was_broken(page, above, below, width):
                above.end, above.guessed = line.end, not (width and _ROLE.search(text))
                continue
        lines.append(line)
    return lines


def _width(page: Page, at: int) -> int:
    """The width at which the block's rows were broken, or 0 if they break only between entries."""
    first = page.row_at(at)
    rows = [page.rows[first]]
    for row in page.rows[first + 1 : first + 30]:
        if row.gap:
            break
        rows.append(row)
    broken = any(row.text[-1] in ",+" or row.text.count("(") > row.text.count(")") for row in rows[:-1]) or any(
        row.text[0] in "+(" or HAS_CODE.match(plain(row.text[:8])) for row in rows[1:]
    )
    return sorted(row.width for row in rows)[len(rows) * 3 // 4] if broken else 0


def _was_broken(page: Page, above: _Line, below: str, width: int) -> bool:
    text = page.text[above.start : above.end]
    if text[-1] in ".!?:" or text.isupper() != below.isupper() or _CHAPTER.match(plain(text)):
        return False
    words = _STOP.split(below, 1)[0].split()
    full = 0 < width <= page.rows[page.row_at(above.end - 1)].width + 1 + len(below.split()[0])
    if _ROLE.search(text):
        return full or text.isupper() or text.islower()
    # An inline block is one paragraph, which opens with its name.
    inline = "." in below and above.row.gap and len(text.split()) + len(words) <= 4
    narrow = full or (width > 0 and " " not in text and len(words) == 1)
    return _proper(text) and len(text.split()) <= 3 and len(words) <= 2 and (inline or (narrow and above.row.gap))


def _last_sentence(page: Page, line: _Line) -> _Line:
    """A block may begin on the row where the one above ends."""
    if line.start == page.starts[page.row_at(line.start)] and not _is_stat(page, line, None):
        return line
    stops = list(_SENTENCE.finditer(page.plain, line.start, line.end))
    return _Line(stops[-1].end(), line.end, line.row) if stops and page.text[line.end - 2] == "." else line


def _name(page: Page, line: _Line) -> Name | None:
    start = page.skip(_LEAD, line.start, line.end)
    start += 2 * (page.text[start : start + 2] in ("n ", "l ", "o ") and page.text[start + 2 : start + 3].isupper())
    stops = (stop for stop in _STOP.finditer(page.plain, start, line.end) if not stop["short"])
    end = next((stop.start() for stop in stops), line.end)
    typed = re.sub(r'" ?([^"]*?) ?"', r'"\1"', page.text[start:end].strip())
    text = one_line(typed[1:-1] if typed.count('"') == 2 and typed[0] == typed[-1] == '"' else typed)
    if not is_name(text):
        return None
    return Name(text, line.start, end, line.row.gap or line.row.heading, line.guessed or len(typed) > len(text) + 2)


def _is_stat(page: Page, line: _Line, name: Name | None) -> bool:
    if LABEL.match(page.plain, line.start):
        return True
    if code := HAS_CODE.search(page.plain, line.start, name.end if name else line.end):
        # A droid may well be "Unit 4D".
        before = page.text[line.start : code.start()]
        trait = is_skill(before) or attribute_named(before)
        return bool(trait) or not (name and name.opens_paragraph and _proper(name.text))
    return bool(name and not name.opens_paragraph and page.has_code(name.end, line.end))  # gear, in the block above


def _is_remark(page: Page, line: _Line, name: Name, at: int) -> bool:
    if line.row.heading:
        return False
    words = name.text.split()
    row = page.row_at(line.end - 1)
    # One bullet over plain rows is a heading's ornament. Among others it is an item.
    listed = line.row.bullet and row != page.row_at(at) and (page.rows[row + 1].bullet or not _proper(name.text))
    if line.row.aside or len(words) > 8 or listed:
        return True
    sentence = page.text[line.end - 1] in '.!?"' or page.text[name.end] in ".,"
    told = _PROSE.match(plain(name.text)) or _VERB.search(plain(name.text))
    return not _proper(name.text) and (bool(told) or (sentence and len(words) > 5))


def _proper(name: str) -> bool:
    """Capitalised as names are, short words aside."""
    words = name.split()
    return not words[0][0].islower() and not any(word.islower() and len(word) > 3 for word in words)


def _over_roles(page: Page, name: Name, line: _Line, above: list[_Line]) -> Name:
    """Of "Ona Marr" over "Debt collector", the second may be the name under a title, or a role under the name."""
    for upper in reversed(above):
        other = _name(page, upper)
        if not other or _is_stat(page, upper, other) or _is_remark(page, upper, other, 0):
            break
        title, text = plain(other.text), plain(name.text)
        if _CHAPTER.match(title) or _ROLE.search(page.plain, line.start, line.end) or line.row.heading:
            break
        alike = other.text.isupper() == name.text.isupper() and (_proper(other.text) or other.text.islower())
        role = " " not in text or not _proper(name.text) or _ROLES.search(text) or upper.row.width > 55
        if _TITLE.search(title.partition(" -")[0]) or not (role and _proper(other.text)):
            return name._replace(doubt=name.doubt or alike)
        name, line = other._replace(doubt=True), upper
    return name
