"""From a file to sheets. A file is recognised by its shape, whatever its name."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import count, starmap
from typing import Any, NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.files import decode, parse_json, parse_toml, unreadable
from paravent.base.locale import Messages
from paravent.rules.sheets import downloads
from paravent.rules.sheets.found import Found
from paravent.rules.sheets.layout import LONGEST_NAME, Data, Name, fault, read_value, tidy
from paravent.rules.sheets.rulesets import OWN_SECTIONS
from paravent.rules.sheets.sections import FINISHED, SYSTEM
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.system import System
from paravent.table.characters import gm_notes
from paravent.table.characters import repository as characters
from paravent.table.context import Context, Upload

_ = Messages(__file__)

_TOML = re.compile(r"""^[^\S\n]*["']?(?:syst[eè]me?|name|nom)["']?[^\S\n]*=""", re.IGNORECASE | re.MULTILINE)
_JSON = re.compile(r'\s*\{.*?"(?:system"\s*:\s*"|characters"\s*:\s*\[)', re.DOTALL)
SEVERAL = "characters"


class Read(NamedTuple):
    found: Found
    sheet: Sheet | None  # None if it is refused

    @property
    def name(self) -> str:
        return self.sheet.name if self.sheet else tidy(str(self.found.data.get("name") or "")[:LONGEST_NAME])

    @property
    def refusal(self) -> str:
        return about(self.name, self.found.refusal) if self.name else self.found.refusal


class Batch(NamedTuple):
    """What one file holds."""

    read: list[Read]
    replacing: set[str] | None = None  # the keys that it may replace, if it comes from a preview
    keeping: Container[str] = ()  # the keys whose present wounds and counters stay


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
    gm_notes.in_file(data)  # refused now, if ever, before anything is saved
    return downloads.read(kind, gm_notes.without(data), characters.house_for(context, kind))


def read_file(context: Context, upload: Upload) -> Batch:
    text = text_of(upload)
    toml = _TOML.search(text)
    data: Any = parse_json(text) if _JSON.match(text) else parse_toml(text) if toml else None
    if isinstance(data, Mapping) and isinstance(data.get(SEVERAL), list):
        return _several(context, data)
    if not (isinstance(data, Mapping) and (toml or isinstance(data.get(SYSTEM.en), str))):
        if found := _foreign(context, text):
            return Batch(found)
        if not upload.name.lower().endswith(".toml"):
            raise unreadable(_("No character was found: this is not a sheet, nor any form that a game here can read."))
        data = parse_toml(text)
    sheet = from_data(context, data)
    return Batch([Read(Found(data, sheet.warnings(), text.split("\n")), sheet)])


def _each(context: Context, listed: Sequence[Found]) -> Iterator[Read]:
    """They have been played, so creation rules are not held against them."""
    if len(listed) > characters.MOST_CHARACTERS:
        raise ParaventError(
            Code.LIMIT, _("A table may have at most {most} characters.", most=characters.MOST_CHARACTERS)
        )
    for found in listed:
        try:
            yield Read(found, None if found.refusal else from_data(context, found.data))
        except ParaventError as error:
            yield Read(found._replace(refusal=error.message), None)


def _several(context: Context, data: Data) -> Batch:
    """Sheets in a list. A preview adds `replacing`: the only characters that its reader has agreed to lose."""
    listed, agreed = data[SEVERAL], data.get("replacing")
    if not (listed and all(isinstance(one, Mapping) for one in listed) and isinstance(agreed, list | None)):
        raise fault((SEVERAL,), _("this must be a list of sheets."))
    read, taken = [], set()
    for one in _each(context, [Found(one) for one in listed]):
        twin = (key := characters.key_of(one.name)) in taken
        taken.add(key)
        refusal = _("Another character here has the same name.")
        read.append(Read(one.found._replace(refusal=refusal), None) if twin and one.sheet else one)
    kept = data["keeping"] if isinstance(data.get("keeping"), list) else []
    return Batch(read, None if agreed is None else _keys(agreed), _keys(kept))


def _keys(names: list[object]) -> set[str]:
    return {characters.key_of(str(name)) for name in names}


def _foreign(context: Context, text: str) -> list[Read]:
    for kind in characters.kinds(context.games):
        if listed := kind.foreign(text):
            break
    else:
        return []
    game, read, taken = {SYSTEM.en: kind.system.word.en, FINISHED.en: True}, [], set[str]()
    for found, sheet in _each(context, [one._replace(data={**one.data, **game}) for one in starmap(Found, listed)]):
        if sheet and characters.key_of(sheet.name) in taken:
            twin = _("The file has several named “{name}”.", name=sheet.name)
            found = found._replace(warnings=[twin, *found.warnings])
            sheet = sheet.renamed(free_name(sheet.name, taken))
        taken.update([characters.key_of(sheet.name)] if sheet else [])
        read.append(Read(found, sheet))
    return read


def free_name(name: str, taken: Container[str]) -> str:
    """“Guard 2”, or the first such name whose key is not taken."""
    names = (f"{name[: LONGEST_NAME - 4]} {number}" for number in count(2))
    return next(name for name in names if characters.key_of(name) not in taken)


def about(name: str, text: str) -> str:
    return _("{name}: {about}", name=name, about=text)
