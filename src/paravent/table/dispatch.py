"""From the first word of a line to its handler, which is imported only then."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cache, lru_cache
from importlib import import_module
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import Word, fold
from paravent.dice.sources import Source
from paravent.lines import commands
from paravent.lines.line import Line, cleaned, split
from paravent.table.context import Context

_ = Messages(__file__)


class Access(Enum):
    WRITE = auto()
    READ = auto()
    HEAVY = auto()  # read-only and perhaps slow: it is run as a job, outside any transaction


def _with_label(text: str) -> Line:
    """For a line that throws no dice, in which “dice” is a word like another and a path may hold a `#`."""
    for mark in re.finditer(r'"[^"]*"| #', Reader(text).text):
        if mark[0] == " #":
            return Line(text[: mark.start()], None, text[mark.end() :].strip() or None)
    return Line(text)


class Command(NamedTuple):
    handler: str  # module.function, under this package
    access: Access = Access.WRITE
    dice: bool = True  # the line may give `dice`


_ROLL = Command("rolling.roll")
_COMMANDS: dict[Word, Command] = {
    commands.ROLL: _ROLL,
    commands.SECRET: Command("rolling.secret"),
    commands.CHOOSE: Command("rolling.choose"),
    commands.UNDO: Command("commands.undo.undo", dice=False),
    commands.SET: Command("settings.set_", dice=False),
    commands.UNSET: Command("settings.unset", dice=False),
    commands.MACRO: Command("macros.macro", dice=False),
    commands.SHEET: Command("commands.sheet.handlers.sheet", dice=False),
    commands.RULESET: Command("commands.ruleset.handlers.ruleset", dice=False),
    commands.FIGHT: Command("commands.fight.handlers.fight"),
    commands.LOG: Command("commands.log.log", Access.READ, dice=False),
    commands.HELP: Command("commands.odds.help_", Access.READ, dice=False),
    commands.LUCK: Command("commands.luck.luck", Access.HEAVY, dice=False),
    commands.ODDS: Command("commands.odds.odds", Access.HEAVY),
    commands.COMPARE: Command("commands.odds.compare", Access.HEAVY),
    commands.STUDY: Command("commands.odds.study", Access.HEAVY),
    commands.DUEL: Command("commands.simulate.handlers.duel", Access.HEAVY),
    commands.SIMULATE: Command("commands.simulate.handlers.simulate", Access.HEAVY),
}
_BY_FORM = {form: word for word in _COMMANDS for form in word.forms}


class Order(NamedTuple):
    """A line, and who is to answer it."""

    text: str
    line: Line
    word: Word | None
    command: Command


@lru_cache(maxsize=256)
def read(text: str) -> Order:
    text = cleaned(text)
    word = _BY_FORM.get(fold(Reader(text).peek()))
    command = _COMMANDS[word] if word else _ROLL
    # A macro's body is kept whole, with its own `#` and `dice`.
    line = split(text) if command.dice else Line(text) if word is commands.MACRO else _with_label(text)
    if Reader(line.body).done:
        message = _("The line is empty. Try “3d6”, or “{help}”.", help=commands.HELP)
        raise ParaventError(Code.MISSING, message)
    return Order(text, line, word, command)


def writes(text: str) -> bool:
    """Whether a line may change its table, from its first word alone."""
    word = _BY_FORM.get(fold(text[:200]).removeprefix("!").lstrip().partition(" ")[0])
    return word is None or _COMMANDS[word].access is Access.WRITE


def carry_out(context: Context, order: Order) -> Result:
    context.line = order.line
    context.source = Source(context.chance, order.line.faces)
    reader = Reader(order.line.body)
    if order.word:
        reader.take(order.word)
    result = _handler(order.command.handler)(context, reader)
    context.source.finish()
    return result


@cache
def _handler(name: str) -> Callable[[Context, Reader], Result]:
    module, _dot, function = name.rpartition(".")
    handler: Callable[[Context, Reader], Result] = getattr(import_module(f"{__package__}.{module}"), function)
    return handler
