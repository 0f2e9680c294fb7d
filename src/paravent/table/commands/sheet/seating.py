"""What every line that brings or changes a sheet must check."""

from collections.abc import Iterable

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, PLAYED, PREDATES
from paravent.table.fights import repository as fights

_ = Messages(__file__)

MOST_OWNED = 50  # by one player, so that none can fill the table


def keep(context: Context, newcomer: Sheet) -> bool:
    """Keep a sheet that this seat brings, and say whether it replaces another. A player owns what they bring."""
    key = characters.key_of(newcomer.name)
    before = context.documents.get(CHARACTER, key) if characters.known(context, key) else None
    if before:
        require_unclaimed(context, newcomer)
    else:
        characters.require_room(context)
    if before and before["system"] != newcomer.data["system"]:
        require_at_rest(context, key)
    if not (before or context.seat.gm) and len(characters.playable(context)) >= MOST_OWNED:
        raise ParaventError(Code.LIMIT, _("A player may have at most {most} characters.", most=MOST_OWNED))
    require_unclaimed(context, newcomer)
    require_fit(context, newcomer)
    if not before:
        forget(context, key)
    characters.save(context, newcomer)
    if not context.seat.gm:
        context.rights.give(key, context.seat)
        if context.rights.bound is None:
            context.rights.bind(key)
    context.entry.record("change")
    return bool(before)


def means(context: Context, reader: Reader, word: Word) -> bool:
    """Read a word that stands in place of a name, like `all`. A character of that name keeps it."""
    return not characters.take_key(context, Reader(reader.line, reader.at)) and bool(reader.take(word))


def hidden_namesake(context: Context, sheet: Sheet) -> bool:
    key = characters.key_of(sheet.name)
    return key in context.documents.of(CHARACTER) and not characters.known(context, key)


def require_unclaimed(context: Context, sheet: Sheet) -> None:
    """This refusal gives away a hidden character's name, so it comes last: a wrong guess then shows in the log."""
    key = characters.key_of(sheet.name)
    if key in context.documents.of(CHARACTER) and not context.rights.may_play(key):
        message = _("The name “{name}” is taken by a character that is not yours.", name=sheet.name)
        raise ParaventError(Code.FORBIDDEN, message)


def forget(context: Context, key: str) -> None:
    """What was noted of a character must not pass to the next of that name."""
    for kind in (PLAYED, PREDATES):
        context.documents.delete(kind, key)


def warned(warnings: Iterable[str]) -> list[str]:
    return [f"⚠ {warning}" for warning in warnings]


def require_at_rest(context: Context, key: str) -> None:
    """A fight must not lose one of its fighters."""
    if fights.involves(context, key):
        message = _("{name} is in the fight, and must leave it first.", name=characters.name_of(context, key))
        raise ParaventError(Code.CONFLICT, message)


def require_fit(context: Context, sheet: Sheet) -> None:
    """A fighter keeps what the fight asked for at the door."""
    if fights.involves(context, characters.key_of(sheet.name)):
        fights.kind_of(sheet.system).admit(sheet)
