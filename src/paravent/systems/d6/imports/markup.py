"""Pasted text made plain: no Markdown, tables or odd signs, and no known word cut by the end of a line."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import PLAIN
from paravent.systems.d6.imports.words import AMOUNT, ATTRIBUTE, LABELS, NUMBERS, PHRASES, WORDS, Section, any_of, plain

_ = Messages(__file__)

ROWS = 30_000  # that are not empty
_CELLS = 20  # past this, bars are not a table

_SIGNS = {
    **{point: sign for point, sign in PLAIN.items() if point not in (9, 10)},
    **dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]),
    **dict.fromkeys(map(ord, "·●◦▪■‣►▶→∙□▫○◆◇♦❖➢➤▸★❑◼◾"), "•"),
    **dict.fromkeys(range(0xF020, 0xF100), "•"),  # a PDF's symbol fonts
    **dict.fromkeys(map(ord, "⁃﹣－"), "-"),
    **str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "＋": "+", "：": ":"}),
}
_BREAK = re.compile(r"<(?:br|/p|/li|/tr|/h[1-6]|/div) ?/?>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:[abiup]|em|strong|span|div|[uo]l|li|h[1-6]|t[rdh]|table|tbody)\b[^<>\n]{0,200}>"
    r"|\[/?(?:[biu*]|quote|code|list|size|url|color|center)(?:=[^\[\]\n]{0,300})?\]|\\(?=[^\w\n]|_|$)",
    re.IGNORECASE | re.MULTILINE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_LINK = re.compile(
    r"!\[[^\[\]\n]{0,100}\]\([^()\n]{0,300}\)|\[\[(?:[^\[\]|\n]{1,100}\|)?([^\[\]|\n]{1,100})\]\]"
    r"|\[([^\[\]\n]{1,100})\](?:\((?![-+]|[0-9]+ ?[dD]\b|\w+ ?\+)(?:[^()\n]|\([^()\n]{0,60}\)){0,300}+\)|\[\w{0,20}\])"
)
_NUMBER = any_of(NUMBERS)
_PAIRED = re.compile(rf"\b({_NUMBER}(?: ?/ ?{_NUMBER}){{1,3}}) ?:? ?([0-9]+(?: ?/ ?[0-9]+){{1,3}})")
_ROW = re.compile(r"\S[^\n]*")
_RULE = re.compile(r"(?:(?!:\*)[-=*_~|:+ \t]{3,}+|(?:```|~~~)\w*)$")
_HEADING = re.compile(r"#{1,6}(?![0-9#])|={2,6}")
_BULLET = re.compile(r"(?:-{0,2}•|\*(?=\s)|-++(?!\s?[0-9]+ ?[dD]\b|[0-9])|\+(?=\s[^0-9]))\s*")
_NUMBERED = re.compile(r"[0-9]{1,2}[.)]\s+")
_WANTS_NUMBER = re.compile(rf"(?:\+|\b{_NUMBER} ?:?)$")
_UNFINISHED = re.compile(r"(?:,|\b(?:all|other|and|les|autres|et))$")
_EMPHASIS = re.compile(r"[*`]+|(?<![^\W_])_++|(?<!_)_++(?![^\W_])")
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1[.:]?")
_ITALIC = re.compile(r"([*_])[^*_]+\1")
_CELL = re.compile(r"[|\t]")
_AMOUNT = re.compile(rf"\(?{AMOUNT}")
_ATTRIBUTE = re.compile(rf"{ATTRIBUTE}\.?")
_COLUMN = re.compile(
    r"(?:attribut|skill|competence|caracteristique|stat|code|dice|de|die code|value|valeur|score|total|rating|trait"
    r"|name|nom|item|objet|weapon|arme|damage|degat|dommage|niveau)e?s?"
)
_TAIL = re.compile(r"\b([a-z]+)(-?)$")
_HEAD = re.compile(r"[a-z]+")
_DIE = re.compile(r"d(?![\w'])")
_PHRASE_END = re.compile(r"[^a-z/' ]")
_BEGINNINGS = {phrase[: gap.start()] for phrase in PHRASES for gap in re.finditer(" ", phrase)}


@dataclass(slots=True)
class Row:
    text: str
    line: int
    width: int = 0  # as typed
    indent: int = 0
    gap: bool = False  # an empty line or a rule comes before it
    bullet: bool = False
    heading: bool = False  # or all in bold
    aside: bool = False  # all in italics


def rows_of(text: str) -> list[Row]:
    rows: list[Row] = []
    for row in _rows(_without_tags(text)):
        if rows and not (row.gap or row.bullet or row.heading or rows[-1].heading) and len(rows[-1].text) < 2_000:
            joined = _mended(rows[-1].text, row.text)
            if joined:
                rows[-1].text = joined
                continue
        rows.append(row)
    for place, row in enumerate(rows):
        if len(row.text) < 40 and plain(row.text) in LABELS and _is_label(rows, place):
            row.text += ":"
    return rows


def _is_label(rows: list[Row], place: int) -> bool:
    """Whether a word like "Equipment", alone on its row, is a label, or was left there by a broken line."""
    row = rows[place]
    above = plain(rows[place - 1].text[-20:]) if place and not row.gap else ""
    below = rows[place + 1].text if place + 1 < len(rows) else ""
    if below.startswith(("(", ":", ",", ".")) or (LABELS[plain(row.text)] is Section.ROLE and not row.heading):
        return False
    if plain(f"{row.text} {below[:20].split(' ')[0]}") in _BEGINNINGS:
        return False
    opens = not row.text.islower() or not above[-2:].isalpha()
    return row.heading or row.bullet or (opens and not _UNFINISHED.search(above))


def _without_tags(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).translate(_SIGNS)
    text = _TAG.sub("", _LINK.sub(r"\1\2", _BREAK.sub("•", text)))
    return text.replace("[", "(").replace("]", ")")


def _rows(text: str) -> Iterator[Row]:
    line, end, gap, above = 1, 0, True, ""
    columns: list[str] = []
    for count, found in enumerate(_ROW.finditer(text)):
        if count > ROWS:
            raise ParaventError(Code.LIMIT, _("A file of stat blocks may have at most {most} lines.", most=ROWS))
        breaks = text.count("\n", end, found.start())
        line, end, gap = line + breaks, found.end(), gap or breaks > 1
        typed = found[0].lstrip("> \t").rstrip()
        if not typed or _RULE.match(typed):
            gap = gap or "|" not in typed
            continue
        margin = text[text.rfind("\n", 0, found.start()) + 1 : found.end() - len(found[0].lstrip("> \t"))]
        row = Row("", line, len(found[0]), len(margin[:200].expandtabs(4)), gap)
        if mark := _HEADING.match(typed):
            row.heading, typed = True, typed[mark.end() :].rstrip("#= ").lstrip()
        if mark := _BULLET.match(typed) or _numbered(typed, "" if gap else above):
            row.bullet, typed = not row.heading, typed[mark.end() :]
        row.heading |= bool(_BOLD.fullmatch(typed))
        row.aside = bool(_ITALIC.fullmatch(typed))
        typed = _EMPHASIS.sub("", typed.rstrip("_") + " -" if typed.endswith("___") else typed)
        cells = [" ".join(cell.split()) for cell in _CELL.split(typed.removeprefix("|").removesuffix("|"), _CELLS)]
        words = cells if len(cells) > 1 else typed.split(None, _CELLS)
        if _names_columns(words):
            columns = words
            continue
        if len(words) == len(columns) and sum(bool(_AMOUNT.match(plain(word))) for word in words) >= 3:
            row.text = _under(columns, words)
        else:
            columns = []
            row.text = _across(cells) if len(cells) > 1 else cells[0]
            row.bullet |= len(cells) > 1 and "|" in typed
        row.text = _unpaired(row.text.strip("• "))
        if row.text:
            gap, above = False, f"{above} {row.text}"[-40:]
            yield row


def _unpaired(text: str) -> str:
    """`CP/FP: 7/2` is `CP: 7 • FP: 2`."""
    if found := "/" in text and _PAIRED.search(plain(text)):
        pairs = zip_longest(text[slice(*found.span(1))].split("/"), found[2].split("/"), fillvalue="")
        apart = " • ".join(f"{label.strip()}: {number.strip()}" for label, number in pairs)
        return text[: found.start()] + apart + text[found.end() :]
    return text


def _numbered(typed: str, above: str) -> re.Match[str] | None:
    """The number of a list's item, unless it is the end of "Move: 10." or of a code."""
    mark = _NUMBERED.match(typed)
    return None if mark and _WANTS_NUMBER.search(plain(above)) else mark


def _names_columns(cells: list[str]) -> bool:
    """A table's first row, with the attributes side by side and their codes beneath."""
    short = [plain(cell) for cell in cells if len(cell) < 20]
    return sum(bool(_ATTRIBUTE.fullmatch(cell)) for cell in short) >= 3 and not any(map(_AMOUNT.search, short))


def _under(columns: list[str], cells: list[str]) -> str:
    parts = []
    for place, (column, cell) in enumerate(zip(columns, cells, strict=True)):
        if place == 0 and not _AMOUNT.match(plain(cell)):
            parts.append(f"Name: {cell}" if cell else "")
        elif cell.strip("-"):
            parts.append(f"{column}: {cell}")
    return " • ".join(filter(None, parts))


def _across(cells: list[str]) -> str:
    cells = [cell for cell in cells if cell.strip("-")]
    if len(cells) > 1 and all(_COLUMN.fullmatch(plain(cell)) for cell in cells):
        return ""
    text = before = ""
    for cell in cells:
        if plain(before) in LABELS:
            text += ": "
        elif before:
            text += " " if before[-1] in ":," or _AMOUNT.match(plain(cell)) or cell[0] in "(+" else " • "
        text, before = text + cell, cell
    return text


def _mended(above: str, below: str) -> str | None:
    """The two rows as one, if the break between them falls inside a code, a known word or a known name."""
    left, right = plain(above[-50:]), plain(below[:50])
    if left[-1].isdigit() and _DIE.match(right):
        return above + below
    if right.rstrip(".").isdigit() and _WANTS_NUMBER.search(left):
        return f"{above} {below}"
    tail, head = _TAIL.search(left), _HEAD.match(right)
    if not (tail and head):
        return above + below if "/" in (left[-1], right[0]) else None
    two_words = tail[1] in WORDS and head[0] in WORDS and (":" in right[:12] or not below[0].islower())
    if tail[1] + head[0] in WORDS and (tail[2] or not two_words):
        return above.removesuffix("-") + below
    if tail[2]:
        return above + below
    before, after = _PHRASE_END.split(left)[-1].split(), _PHRASE_END.split(right)[0].split()
    for start in (" ".join(before[-count:]) for count in (1, 2, 3, 4)):
        if start in _BEGINNINGS and any(" ".join([start, *after[:count]]) in PHRASES for count in (1, 2, 3, 4)):
            return f"{above} {below}"
    return None
