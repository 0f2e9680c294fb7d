"""For a form that makes or edits a character. It saves by sending itself with `sheet new` or `sheet set`."""

from typing import Any

from paravent.base.errors import ParaventError
from paravent.rules.sheets.layout import Data, Fault, Group, Name, Value, bare
from paravent.rules.sheets.sections import FINISHED, NAME, SYSTEM, UNIQUE, WEAPONS
from paravent.table.characters import forms, showing
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.views.fields import first_step

_UNASKED = (SYSTEM, FINISHED, UNIQUE)


def form(context: Context, system: str) -> dict[str, object]:
    """The fields of a game's sheet, and what a new one holds at this table."""
    kind = characters.kind_named(context.games, system)
    blank, layout = kind.new("?", characters.house_for(context, kind)), kind.layout()
    described = zip(layout.root.fields, layout.to_json(), strict=True)
    return {
        "system": kind.system.word.en,
        "title": kind.system.title,
        "fields": [_stepped(field, about) for field, about in described if field.word not in _UNASKED],
        "data": {**blank.stated, NAME.en: ""},
        "given": dict(blank.house.template),  # the ruleset's own names, which no sheet can do without
        "formulas": [path[-1] for path, _formula in blank.house.derived],
        "usual": [
            {"name": one.name, "spellings": list(map(bare, one.also)), "section": one.section, "head": one.parent}
            for one in blank.traits
            if one.parent and not one.listed
        ],
    }


def _stepped(field: Value | Group, about: dict[str, Any]) -> dict[str, object]:
    """Give each box that holds a code like `3D+2` its `first` step, and any other that has a syntax an `example`."""
    if isinstance(field, Value):
        coded = about["type"] == "text" and not isinstance(field.kind, Name)
        first = first_step(field.kind, "1D", "1") if coded else None
        return about | {"first": first, "example": field.kind.placeholder if coded and not first else None}
    inner = [_stepped(*pair) for pair in zip(field.fields, about["fields"], strict=True)]
    each = field.each and _stepped(field.each, about["each"])
    return about | {"fields": inner, "each": each, "rolled": field.rolled}


def draft(context: Context, form: Data) -> dict[str, object]:
    """What to show beside a form being filled in, or its `error`. Nothing is saved, and it needs no name yet."""
    kind, present = forms.kind_of(context, form), None
    try:
        if form.get("name"):
            present = characters.named(context, str(form["name"]))
            characters.require_playing(context, characters.key_of(present.name))
        name = str(form["data"].get(NAME.en) or "").strip() or "?"
        sheet, questions = forms.filled(context, {**form, "data": {**form["data"], NAME.en: name}}, present)
    except Fault as error:
        return {"error": forms.pointed(kind.layout(), error)}
    except ParaventError as error:
        return error.to_json()
    rollable = (trait for trait in sheet.traits if trait.value is not None and trait.section != WEAPONS.en)
    return {
        "creating": sheet.creating,
        "points": showing.points(sheet),
        "warnings": sheet.warnings(),
        "derived": dict(sheet.derived),
        "traits": [trait.name for trait in rollable],
        "questions": questions,
    }
