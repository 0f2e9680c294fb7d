"""The names, traits and words that may come next in an `as`, `sheet` or `ruleset` line."""

from collections.abc import Iterable

from paravent.base.words import Word
from paravent.lines import commands
from paravent.lines.completion import options_after
from paravent.rules.kinds import OneOf
from paravent.rules.sheets.layout import Group, Value
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import repository as characters
from paravent.table.characters import words
from paravent.table.context import Context

Next = Iterable[Word | str]


def complete(context: Context, typed: list[str]) -> Next:
    command, *rest = typed
    if commands.AS.matches(command):
        return _after_as(context, rest)
    if commands.SHEET.matches(command):
        return _after_sheet(context, rest)
    if len(rest) == 1 and any(word.matches(rest[0]) for word in (words.USE, words.SHOW, words.EXPORT)):
        from paravent.table.commands.ruleset.handlers import library

        return library()
    return () if rest else words.OF_RULESET


def _names(context: Context) -> list[str]:
    return [characters.name_of(context, key) for key in characters.playable(context)]


def _own(context: Context, name: str) -> Sheet | None:
    key = characters.key_of(name)
    return characters.load(context, key) if context.may_play(key) else None


def _traits(sheet: Sheet) -> list[str]:
    listed = (trait.name for trait in sheet.traits if trait.listed)
    return list(dict.fromkeys([*listed, *sheet.weapons, *(trait.name for trait in sheet.traits)]))


def _after_as(context: Context, rest: list[str]) -> Next:
    bound = characters.load(context, context.bound) if context.bound else None
    if not rest:
        return [*_names(context), *(_traits(bound) if bound else ())]
    sheet, rest = (named, rest[1:]) if (named := _own(context, rest[0])) else (bound, rest)
    if sheet is None:
        return ()
    if not rest:
        return _traits(sheet)
    found = [trait for word in rest if (trait := sheet.find(word))]
    if not sheet.find(rest[0]):
        return ()
    joining = []
    if len(found) == len(rest):  # nothing but traits so far, so a + may have been typed
        joining = [trait.name for trait in sheet.traits if trait not in found and sheet.pool([*found, trait])]
    roll = sheet.plan(found[:1]).roll if sheet.pool(found[:1]) else None
    return [*(options_after(roll, rest) if roll else ()), *joining]


def _after_sheet(context: Context, rest: list[str]) -> Next:
    action = next((word for word in words.OF_SHEET if rest and word.matches(rest[0])), None)
    if action is None:
        return () if rest else words.OF_SHEET
    if action is words.NEW:
        return [kind.system.word for kind in characters.kinds()] if len(rest) == 2 else ()
    if len(rest) == 1:
        return () if action in (words.LIST, words.IMPORT) else _names(context)
    if action is words.GIVE and len(rest) == 2:
        return [seat.name for seat in context.seats() if seat.name]
    sheet = _own(context, rest[1])
    return _after_set(sheet, rest[2:]) if sheet and action is words.SET else ()


def _after_set(sheet: Sheet, rest: list[str]) -> Next:
    layout = sheet.layout()
    field = layout.fixed(layout.root, rest[-1]) if rest else None
    if isinstance(field, Value):
        return field.kind.words if isinstance(field.kind, OneOf) else ()
    if isinstance(field, Group):
        held = sheet.heads(field) if field.under else sheet.section(field.word)
        return [*(own.word for own in field.fields), *(name for name in held if not layout.fixed(field, name))]
    if rest and sheet.locate(rest[-1]):
        return ()
    placed = (trait.name for trait in sheet.traits if sheet.locate(trait.name))
    return [*sheet.counters, *(own.word for own in layout.root.fields if own.key != "system"), *placed]
