"""Refusals: one exception, and the codes that scripts may rely on."""

from enum import StrEnum

from paravent.base.locale import Messages, Text

_ = Messages(__file__)


class Code(StrEnum):
    SYNTAX = "syntax"
    UNKNOWN_WORD = "unknown-word"
    REPEATED_WORD = "repeated-word"
    MISSING = "missing"
    RANGE = "range"
    RULE = "rule"
    DICE = "dice"
    ARITHMETIC = "arithmetic"
    ENDLESS = "endless"
    LIMIT = "limit"
    MACRO = "macro"
    NOT_FOUND = "not-found"
    FORBIDDEN = "forbidden"
    CONFLICT = "conflict"
    FILE = "file"
    STORAGE = "storage"
    USAGE = "usage"
    INTERNAL = "internal"


MEANINGS: dict[Code, Text] = {
    Code.SYNTAX: _.later("The line cannot be read at this place."),
    Code.UNKNOWN_WORD: _.later("A word means nothing here."),
    Code.REPEATED_WORD: _.later("An option is given twice."),
    Code.MISSING: _.later("Something that the line needs is not there."),
    Code.RANGE: _.later("A value is outside what the option takes."),
    Code.RULE: _.later("The game's rules forbid it."),
    Code.DICE: _.later("The typed dice are too few, too many or impossible."),
    Code.ARITHMETIC: _.later("It cannot be computed, like a division by zero."),
    Code.ENDLESS: _.later("The roll could never end."),
    Code.LIMIT: _.later("It is past one of the limits."),
    Code.MACRO: _.later("A macro cannot be added or expanded."),
    Code.NOT_FOUND: _.later("No character, trait, macro, entry or table has that name."),
    Code.FORBIDDEN: _.later("This seat may not do that."),
    Code.CONFLICT: _.later("It does not fit the table's present state."),
    Code.FILE: _.later("A file cannot be read or written."),
    Code.STORAGE: _.later("The database cannot be used."),
    Code.USAGE: _.later("The command is not used that way."),
    Code.INTERNAL: _.later("A bug in paravent."),
}


class ParaventError(Exception):
    """A refused line. Nothing was changed.

    `at` is the span of `line` to point at. After a macro, `line` is the expansion.
    """

    file_line: int | None = None  # of a refused file, from 1

    def __init__(self, code: Code, message: str, at: tuple[int, int] | None = None, line: str | None = None) -> None:
        super().__init__(code, message, at, line)  # all four, so that it crosses to and from a worker process
        self.code = code
        self.message = message
        self.at = at
        self.line = line

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> dict[str, object]:
        error: dict[str, object] = {"code": str(self.code), "message": self.message}
        if self.at and self.line is not None:
            error |= {"line": self.line, "at": list(self.at)}
        if self.file_line:
            error["file_line"] = self.file_line
        return {"error": error}


def internal(problem: Exception) -> ParaventError:
    """What a front end answers when it meets a bug, so that it can go on."""
    kind = type(problem).__name__
    return ParaventError(Code.INTERNAL, _("This is a bug in paravent ({kind}). Please report the line.", kind=kind))
