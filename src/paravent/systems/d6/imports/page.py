"""Cleaned rows as one text, in which any place can be traced to its line in the file."""

from bisect import bisect_right

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.rules.sheets.found import Mark
from paravent.systems.d6.imports.draft import Draft, one_line
from paravent.systems.d6.imports.markup import Row
from paravent.systems.d6.imports.words import HAS_CODE, plain

_ = Messages(__file__)

_PIECES = 25_000  # skills, labels and items in one file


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

    def warn(self, draft: Draft, at: int, message: str, end: int = 0) -> None:
        """`end` is that of the words at fault, if they are not the whole row."""
        line = self.line_at(at)
        placed = _("Line {line}: {message}", line=line, message=message)
        draft.warn(placed, Mark(line - draft.line, self.text[at : min(end, at + 200)].partition("\n")[0], placed))

    def not_understood(self, draft: Draft, start: int, end: int) -> None:
        self.warn(draft, start, _("“{text}” is not understood.", text=self.excerpt(start, end)), end)

    def not_applied(self, draft: Draft, start: int, end: int) -> None:
        self.warn(draft, start, _("“{text}” is not applied to any roll.", text=self.excerpt(start, end)), end)

    def warn_of_codes(self, draft: Draft, start: int, end: int) -> None:
        """Prose is free, but a code in it may be a rule that the writer expects to count."""
        for row in dict.fromkeys(self.row_at(code.start()) for code in HAS_CODE.finditer(self.plain, start, end)):
            first = self.starts[row]
            self.not_applied(draft, max(start, first), min(end, first + len(self.rows[row].text)))
