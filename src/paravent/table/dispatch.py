"""From the first word of a line to its command. Importing this module loads the declarations in `commands/`."""

import re
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import fold
from paravent.dice.sources import Source
from paravent.lines.line import Line, cleaned, split, unprefixed
from paravent.lines.request import Setting, settled
from paravent.lines.words import ROLL, SECRET
from paravent.table import commands
from paravent.table.characters.trait_rolls import knows
from paravent.table.command import COMMANDS, Access, Command, find
from paravent.table.context import Context
from paravent.table.macros import in_force, opens_with_macro

_ = Messages(__file__)

# A command is one module, or a folder in which `command.py` declares it.
for _module in iter_modules(commands.__path__, f"{commands.__name__}."):
    import_module(_module.name + ".command" * _module.ispkg)


class Order(NamedTuple):
    """A line, and the command that answers it: `roll`, if it names none."""

    text: str
    line: Line
    command: Command
    literal: Line | None = None  # with its `/r` or the like left in, for a table where that is a name


@bounded(1, per_character=16)
def read(text: str) -> Order:
    text = cleaned(text)
    plain = unprefixed(text)
    command = find(Reader(plain).peek()) or COMMANDS["roll"]
    if command.word is SECRET and (hidden := find(_unsecret(plain).peek())) and hidden.after_secret:
        command = hidden
    line = split(plain) if command.dice else _with_label(plain) if command.label else Line(plain)
    literal = split(text) if plain != text and command.word in (ROLL, SECRET) else None
    if Reader(line.body).done and not literal:
        message = _("The line is empty. Try “3d6”, or “{help}”.", help=COMMANDS["help"].word)
        raise ParaventError(Code.MISSING, message)
    return Order(text, line, command, literal)


def _unsecret(text: str) -> Reader:
    reader = Reader(text)
    reader.take(SECRET)
    return reader


def _with_label(text: str) -> Line:
    """For a line that throws no dice, in which “dice” is a word like another and a path may hold a `#`."""
    for mark in re.finditer(r'"[^"]*"| #', Reader(text).text):
        if mark[0] == " #":
            return Line(text[: mark.start()], None, text[mark.end() :].strip() or None)
    return Line(text)


def writes(text: str) -> bool:
    """Whether a line may change its table, from its first word alone."""
    command = find(fold(unprefixed(text[:200])).removeprefix("!").lstrip().partition(" ")[0])
    return command is None or command.access is Access.WRITE


def _is_name(context: Context, word: str) -> bool:
    """Whether the table has a macro, or the seat a trait, that is named like a prefix."""
    macros = in_force(context)
    expansion = macros.expand(word) if macros else None
    if expansion and expansion.used and not expansion.text.startswith("/"):
        return True
    return bool(context.rights.bound) and knows(context, word)


def is_taken(context: Context, text: str) -> bool:
    """Whether the first word of this text is the name of a macro, or of a trait of the seat's character."""
    return opens_with_macro(context, text) or (bool(context.rights.bound) and knows(context, Reader(text).peek()))


def meant(context: Context, order: Order) -> Order:
    """The order at this table, whose own names come before another tool's prefix and before a newer command."""
    if order.literal and _is_name(context, Reader(order.text).peek()):
        return Order(order.text, order.literal, COMMANDS["roll"])
    if order.command.yields and is_taken(context, _unsecret(order.line.body).rest()):
        secret = Reader(order.line.body).take(SECRET)
        return Order(order.text, split(unprefixed(order.text)), COMMANDS["secret" if secret else "roll"])
    return order


def carry_out(context: Context, order: Order) -> Result:
    order = meant(context, order)
    line = order.line
    context.line = line = settled(line, Setting(context.games, in_force(context))) if line.glued else line
    context.source = Source(context.chance, line.faces)
    reader = Reader(line.body)
    reader.take(order.command.word)
    result = order.command.run(context, reader)
    context.source.finish()
    return result.adding(*context.line.notes) if context.line.notes else result
