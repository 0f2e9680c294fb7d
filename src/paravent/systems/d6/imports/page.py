"""Cleaned rows as one text, in which any place can be traced to its line in the file."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.rules.sheets.found import Mark
from paravent.systems.d6.imports.draft import Draft, one_line
from paravent.systems.d6.imports.markup import Row
from paravent.systems.d6.imports.words import HAS_CODE, LABEL, LABELS, Section, plain

_ = Messages(__file__)

_PIECES = 25_000  # skills, labels and items in one file


class Label(NamedTuple):
    start: int
    end: int
    word: str
    section: Section


class Page:
    """In `text`, an empty line parts paragraphs and `•` parts the items of a list. `plain` has the same places."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.starts: list[int] = []
        pieces, size = [], 0
        for row in rows:
            lead = ("\n\n" if row.gap else "\n") + ("•" if row.bullet else "")
            self.starts.append(size + len(lead))
            pieces.append(lead + row.text)
            size += len(pieces[-1])
        self.text = "".join(pieces)
        self.plain = plain(self.text)
        self._left = _PIECES

    def spend(self, pieces: int = 1) -> None:
        """Count a piece read, so that no file takes long."""
        self._left -= pieces
        if self._left < 0:
            raise ParaventError(Code.LIMIT, _("This file has too many entries to read at once. Split it."))

    def row_at(self, at: int) -> int:
        return max(0, bisect_right(self.starts, at) - 1)

    def opens_clause(self, at: int) -> bool:
        before = self.plain[max(0, at - 3) : at].rstrip(" ")
        return not before or not before[-1].isalpha() or before[-2:-1].isdigit()

    def line_at(self, at: int) -> int:
        return self.rows[self.row_at(at)].line

    def excerpt(self, start: int, end: int, most: int = 60) -> str:
        return one_line(self.text[start : min(end, start + 4 * most)].replace("•", " "), most)

    def has_code(self, start: int, end: int) -> bool:
        return HAS_CODE.search(self.plain, start, end) is not None

    def skip(self, pattern: re.Pattern[str], start: int, end: int) -> int:
        return found.end() if (found := pattern.match(self.plain, start, end)) else start

    def labels(self, start: int, end: int) -> list[Label]:
        found = [(one, " ".join((one[1] or one[2]).split())) for one in LABEL.finditer(self.plain, start, end)]
        return [Label(*one.span(), word, LABELS[word]) for one, word in found]


@dataclass(kw_only=True)
class Block(Draft):
    """A character being read from a page, so that each warning has its place."""

    page: Page
    line: int  # of the file, where its source starts

    def warn_at(self, at: int, message: str, end: int = 0) -> None:
        """`end` is that of the words at fault, if they are not the whole row."""
        line, words = self.page.line_at(at), self.page.text[at : min(end, at + 200)].partition("\n")[0]
        placed = _("Line {line}: {message}", line=line, message=message)
        self.warn(placed, Mark(line - self.line, words, placed))

    def not_understood(self, start: int, end: int) -> None:
        self.warn_at(start, _("“{text}” is not understood.", text=self.page.excerpt(start, end)), end)

    def not_applied(self, start: int, end: int) -> None:
        self.warn_at(start, _("“{text}” is not applied to any roll.", text=self.page.excerpt(start, end)), end)

    def warn_of_codes(self, start: int, end: int) -> None:
        """Prose is free, but a code in it may be a rule that the writer expects to count."""
        page = self.page
        for row in dict.fromkeys(page.row_at(code.start()) for code in HAS_CODE.finditer(page.plain, start, end)):
            self.not_applied(max(start, page.starts[row]), min(end, page.starts[row] + len(page.rows[row].text)))
