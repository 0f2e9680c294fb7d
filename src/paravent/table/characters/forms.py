"""For a form that makes or edits a character and knows no rules. It saves by sending its data to `sheet import`."""

from typing import Any

from paravent.base.errors import ParaventError
from paravent.rules.sheets.layout import Data
from paravent.rules.sheets.sections import NAME, SYSTEM
from paravent.table.characters import reading, showing
from paravent.table.characters import repository as characters
from paravent.table.context import Context


def form(context: Context, system: str) -> dict[str, Any]:
    """The fields of a game's sheet, and what a new one holds at this table."""
    kind = characters.kind_named(context.games, system)
    blank = kind.new("?", characters.house_for(context, kind))
    return {
        "system": kind.system.word.en,
        "title": kind.system.title,
        "fields": [field for field in kind.layout().to_json() if field["key"] != SYSTEM.en],
        "data": {**blank.stated, NAME.en: ""},
        "given": dict(blank.house.template),  # the ruleset's own names, which no sheet can do without
        "points": showing.points(blank),
    }


def preview(context: Context, data: Data) -> dict[str, Any]:
    """A draft as `sheet show` would describe it, or its `error`. Nothing is saved, and it needs no name yet."""
    try:
        return showing.described(reading.from_data(context, {**data, NAME.en: data.get(NAME.en) or "?"}))
    except ParaventError as error:
        return error.to_json()
