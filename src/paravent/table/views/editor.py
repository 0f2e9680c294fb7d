"""For a form that makes or edits a character. It saves by sending its data to `sheet import`."""

from typing import Any

from paravent.base.errors import ParaventError
from paravent.rules.sheets.layout import Data, Group, Name, Value
from paravent.rules.sheets.sections import NAME, SYSTEM
from paravent.table.characters import reading, showing
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.views.fields import first_step


def form(context: Context, system: str) -> dict[str, object]:
    """The fields of a game's sheet, and what a new one holds at this table."""
    kind = characters.kind_named(context.games, system)
    blank, layout = kind.new("?", characters.house_for(context, kind)), kind.layout()
    described = zip(layout.root.fields, layout.to_json(), strict=True)
    return {
        "system": kind.system.word.en,
        "title": kind.system.title,
        "fields": [_stepped(field, about) for field, about in described if field.key != SYSTEM.en],
        "data": {**blank.stated, NAME.en: ""},
        "given": dict(blank.house.template),  # the ruleset's own names, which no sheet can do without
        "points": showing.points(blank),
    }


def _stepped(field: Value | Group, about: dict[str, Any]) -> dict[str, object]:
    """Give each box that holds a code like `3D+2` its `first` step."""
    if isinstance(field, Value):
        coded = about["type"] == "text" and not isinstance(field.kind, Name)
        return about | {"first": first_step(field.kind, "1D", "1") if coded else None}
    inner = [_stepped(*pair) for pair in zip(field.fields, about["fields"], strict=True)]
    return about | {"fields": inner, "each": field.each and _stepped(field.each, about["each"])}


def draft(context: Context, data: Data) -> dict[str, object]:
    """What to show beside a sheet being filled in, or its `error`. Nothing is saved, and it needs no name yet."""
    try:
        seen = showing.described(reading.from_data(context, {**data, NAME.en: data.get(NAME.en) or "?"}))
    except ParaventError as error:
        return error.to_json() | {"traits": [], "usual": []}
    traits = [trait for trait in seen["traits"] if trait["line"]]
    return {
        "points": seen["points"],
        "warnings": seen["warnings"],
        "derived": seen["derived"],
        "traits": [trait["name"] for trait in traits if trait["value"] is not None],
        "usual": [
            {"name": trait["name"], "section": trait["section"], "head": trait["parent"], "pool": trait["pool"]}
            for trait in traits
            if not trait["listed"]
        ],
    }
