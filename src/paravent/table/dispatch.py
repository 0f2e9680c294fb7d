"""From the first word of a line to its command. Importing this module loads the declarations in `commands/`."""

import re
from functools import lru_cache
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import fold
from paravent.dice.sources import Source
from paravent.lines.line import Line, cleaned, split
from paravent.table import commands
from paravent.table.command import COMMANDS, Access, Command, find
from paravent.table.context import Context

_ = Messages(__file__)

# A command is one module, or a folder in which `command.py` declares it.
for _module in iter_modules(commands.__path__, f"{commands.__name__}."):
    import_module(_module.name + ".command" * _module.ispkg)


class Order(NamedTuple):
    """A line, and the command that answers it: `roll`, if it names none."""

    text: str
    line: Line
    command: Command


@lru_cache(maxsize=256)
def read(text: str) -> Order:
    text = cleaned(text)
    command = find(Reader(text).peek()) or COMMANDS["roll"]
    line = split(text) if command.dice else _with_label(text) if command.label else Line(text)
    if Reader(line.body).done:
        message = _("The line is empty. Try “3d6”, or “{help}”.", help=COMMANDS["help"].word)
        raise ParaventError(Code.MISSING, message)
    return Order(text, line, command)


def _with_label(text: str) -> Line:
    """For a line that throws no dice, in which “dice” is a word like another and a path may hold a `#`."""
    for mark in re.finditer(r'"[^"]*"| #', Reader(text).text):
        if mark[0] == " #":
            return Line(text[: mark.start()], None, text[mark.end() :].strip() or None)
    return Line(text)


def writes(text: str) -> bool:
    """Whether a line may change its table, from its first word alone."""
    command = find(fold(text[:200]).removeprefix("!").lstrip().partition(" ")[0])
    return command is None or command.access is Access.WRITE


def carry_out(context: Context, order: Order) -> Result:
    context.line = order.line
    context.source = Source(context.chance, order.line.faces)
    reader = Reader(order.line.body)
    reader.take(order.command.word)
    result = order.command.run(context, reader)
    context.source.finish()
    return result
