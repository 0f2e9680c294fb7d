"""The names, traits and words that may come next in an `as` or `sheet` line."""

from paravent.lines.completion import options_after
from paravent.rules.kinds import OneOf
from paravent.rules.sheets.layout import Group, Value
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import repository as characters
from paravent.table.characters import words
from paravent.table.command import Candidates
from paravent.table.context import Context


def _own(context: Context, name: str) -> Sheet | None:
    key = characters.key_of(name)
    return characters.load(context, key) if context.rights.may_play(key) else None


def _traits(sheet: Sheet) -> list[str]:
    listed = (trait.name for trait in sheet.traits if trait.listed)
    return list(dict.fromkeys([*listed, *sheet.weapons, *(trait.name for trait in sheet.traits)]))


def after_as(context: Context, rest: list[str]) -> Candidates:
    bound = characters.load(context, context.rights.bound) if context.rights.bound else None
    if not rest:
        return [*characters.own_names(context), *(_traits(bound) if bound else ())]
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


def after_sheet(context: Context, rest: list[str]) -> Candidates:
    action = next((word for word in words.OF_SHEET if rest and word.matches(rest[0])), None)
    if action is None:
        return () if rest else words.OF_SHEET
    if action is words.NEW:
        return [kind.system.word for kind in characters.kinds(context.games)] if len(rest) == 2 else ()
    if len(rest) == 1:
        every = [words.ALL] * (action is words.EXPORT or (action is words.SET and context.seat.gm))
        return () if action in (words.LIST, words.IMPORT, words.PREVIEW) else [*characters.own_names(context), *every]
    if action is words.GIVE and len(rest) == 2:
        return [seat.name for seat in context.rights.seats() if seat.name]
    sheet = _own(context, rest[1])
    return _after_set(sheet, rest[2:]) if sheet and action is words.SET else ()


def _after_set(sheet: Sheet, rest: list[str]) -> Candidates:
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
