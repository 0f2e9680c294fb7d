"""From a file to sheets. A file is recognised by its shape, whatever its name."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.files import decode, parse_json, parse_toml, unreadable
from paravent.base.locale import Messages
from paravent.rules.sheets.layout import LONGEST_NAME, Data, Name, fault, read_value
from paravent.rules.sheets.rulesets import OWN_SECTIONS
from paravent.rules.sheets.sections import SYSTEM
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.system import System
from paravent.table.characters import repository as characters
from paravent.table.context import Context, Upload

_ = Messages(__file__)

_TOML = re.compile(r"""^[^\S\n]*["']?(?:syst[eè]me?|name|nom)["']?[^\S\n]*=""", re.IGNORECASE | re.MULTILINE)
_JSON = re.compile(r'\s*\{.*?"system"\s*:\s*"', re.DOTALL)


class Read(NamedTuple):
    sheet: Sheet
    warnings: list[str]


def text_of(upload: Upload) -> str:
    text = decode(upload.content)
    if not text.strip():
        raise unreadable(_("This file is empty."))
    return text


def game_of(context: Context, data: Data) -> System:
    """The game that a file names, or else the table's."""
    ruleset = characters.ruleset_of(context)
    typed = next(
        (raw for key, raw in data.items() if SYSTEM.matches(key)), ruleset.system if ruleset else context.system
    )
    if typed is None:
        raise fault(
            (SYSTEM.en,),
            _(
                'the file must name its game, like system = "{game}".',
                game=next(characters.kinds(context.games)).system.word,
            ),
        )
    name = read_value(Name(), typed, (SYSTEM.en,))
    try:
        return characters.game_named(context.games, name)
    except ParaventError as error:
        raise fault((SYSTEM.en,), error.message) from None


def from_data(context: Context, data: Data) -> Sheet:
    if any(word.matches(key) for key in data for word in OWN_SECTIONS):
        raise unreadable(_("This file is a ruleset: bring it in with “ruleset import”."))
    kind = characters.kind_named(context.games, game_of(context, data).word.en)
    return kind.read(data, characters.house_for(context, kind))


def sheets_in(context: Context, upload: Upload) -> list[Read]:
    text = text_of(upload)
    data: Any = parse_json(text) if _JSON.match(text) else parse_toml(text) if _TOML.search(text) else None
    if not (isinstance(data, Mapping) and (_TOML.search(text) or isinstance(data.get(SYSTEM.en), str))):
        if found := list(_foreign(context, text)):
            return found
        if not upload.name.lower().endswith(".toml"):
            raise unreadable(_("No character was found: this is not a sheet, nor any form that a game here can read."))
        data = parse_toml(text)
    sheet = from_data(context, data)
    return [Read(sheet, sheet.warnings())]


def _foreign(context: Context, text: str) -> Iterator[Read]:
    """Characters that come from other tools have been played, so creation rules are not held against them."""
    kind, found = next(
        ((kind, found) for kind in characters.kinds(context.games) if (found := kind.foreign(text))), (None, ())
    )
    if len(found) > characters.MOST_CHARACTERS:
        raise ParaventError(
            Code.LIMIT, _("A table may have at most {most} characters.", most=characters.MOST_CHARACTERS)
        )
    taken: set[str] = set()
    for data, warnings in found:
        assert kind
        try:
            sheet = kind.read(data, characters.house_for(context, kind))
        except ParaventError as error:
            raise ParaventError(error.code, about(str(data.get("name"))[:LONGEST_NAME], error.message)) from None
        name, number = sheet.name, 1
        while characters.key_of(sheet.name) in taken:
            number += 1
            sheet = sheet.renamed(f"{name[: LONGEST_NAME - 4]} {number}")
        taken.add(characters.key_of(sheet.name))
        twin = [_("The file has several named “{name}”.", name=name)] if number > 1 else []
        yield Read(sheet, [*twin, *warnings])


def about(name: str, text: str) -> str:
    return _("{name}: {about}", name=name, about=text)
