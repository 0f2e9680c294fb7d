"""Putting a ruleset on and taking it off, and what that does to the table's sheets."""

from collections.abc import Iterator
from typing import cast

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.sheets import downloads
from paravent.rules.sheets.layout import Path, Value, found_at, leaves, placed
from paravent.rules.sheets.rulesets import Ruleset, translations
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import repository as characters
from paravent.table.characters import showing
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, FIGHT, PREDATES, RULESET, SETTING, StoredRuleset

_ = Messages(__file__)

CLEAN = Word("clean", "proprement")


def sheets_of(context: Context, *rulesets: Ruleset | None) -> dict[str, Sheet]:
    """By key, the sheets of these rulesets' games."""
    playable = (one for one in rulesets if one and context.games.find(one.system))
    return {key: characters.named(context, key) for key in keys_of(context, *playable)}


def keys_of(context: Context, *rulesets: Ruleset | None) -> list[str]:
    games = {one.system for one in rulesets if one}
    return [key for key, data in context.documents.all(CHARACTER).items() if data["system"] in games]


def _succeeds(context: Context, new: Ruleset, old: Ruleset) -> bool:
    """A game of its own is known by its first roll. A new version of it may have changed that, and kept its name."""
    own = not (context.installed.find(new.system) or context.installed.find(old.system))
    return new.system == old.system or (own and new.name == old.name)


def switch(context: Context, new: Ruleset | None, *, clean: bool = False) -> None:
    """A sheet keeps what the old ruleset gave it, unless the new one takes its place and suits it.

    With `clean`, so does only a character who was made under the old one.
    """
    old = characters.ruleset_of(context)
    successor = new if new and old and _succeeds(context, new, old) else None
    for key, sheet in sheets_of(context, old).items():
        if successor:
            characters.save(context, _handed_on(sheet, successor).changed(("system",), successor.system))
        elif clean and context.documents.get(PREDATES, key):
            characters.save(context, _own(sheet))
        else:
            characters.save(context, type(sheet)(sheet.full))
    if not successor:
        for key in context.documents.keys(PREDATES):
            context.documents.delete(PREDATES, key)
        for key in keys_of(context, new):
            context.documents.put(PREDATES, key, True)
    for word, value in context.documents.all(SETTING).items():
        if value is None:  # it only set aside a default of the old ruleset
            context.documents.delete(SETTING, word)
    if new:
        context.documents.put(RULESET, "", cast(StoredRuleset, new.to_json()))
    else:
        context.documents.delete(RULESET)
    if (fight := context.documents.get(FIGHT)) and old and old.game and not context.games.find(fight["system"]):
        raise ParaventError(Code.CONFLICT, _("A fight is under way in “{name}”: end it first.", name=old.name))
    context.entry.record("change")


def _handed_on(sheet: Sheet, new: Ruleset) -> Sheet:
    kind, data = type(sheet), sheet.data
    for template, names in translations(sheet.system, new.house):
        if template == sheet.house.template:  # the same ruleset, in another language
            data = downloads.translated(sheet.layout(), data, names)
    return kind(sheet.full if any(kind(data, new.house).faults()) else data)


def _own(sheet: Sheet) -> Sheet:
    """What the sheet says itself, and of its ruleset only what that rests on, like a raised skill's attribute."""
    data = sheet.data
    for path, value in leaves(sheet.data):
        field = sheet.layout().field(path)
        named = value if isinstance(field, Value) and field.names_trait else path[1] if len(path) > 2 else ""
        trait = sheet.find(named)
        for needed in sheet.lineage(trait) if trait else ():
            if (held := found_at(sheet.full, needed.path)) is not None:
                data = placed(data, needed.path, held)
    own = type(sheet)(data)
    return type(sheet)(sheet.full) if any(own.faults()) else own


def changes(before: dict[str, Sheet], after: dict[str, Sheet]) -> Iterator[str]:
    """What a switch does to each sheet, in words."""
    for key, was in before.items():
        now = after.get(key)
        if now is None:
            yield set_aside(was.name)
            continue
        old, new = dict(leaves(was.full)), dict(leaves(now.full))
        if gained := [path for path in new if new[path] != old.get(path)]:
            yield _("{name} gains: {values}.", name=now.name, values=_listed(now, gained))
        if lost := [path for path in old if path not in new]:
            yield _("{name} loses: {values}.", name=now.name, values=_listed(was, lost))
        if frozen := [path for path in new if path[-1] in was.derived and found_at(now.data, path) is not None]:
            yield _("{name} keeps, as plain numbers: {values}.", name=now.name, values=_listed(now, frozen))


def set_aside(name: str) -> str:
    return _("{name} is kept, but cannot be played until their game is back.", name=name)


def _listed(sheet: Sheet, paths: list[Path]) -> str:
    return ", ".join(showing.change(sheet, path, None, found_at(sheet.full, path)) for path in paths)
