"""The table's characters as the pages draw them. The table describes each sheet, and says who may see it."""

from hashlib import sha256
from typing import Any

from paravent.base.reader import Reader
from paravent.rules.sheets.layout import Group, Name, Value, quoted
from paravent.rules.sheets.sections import ATTRIBUTES, COUNTERS, NOTES, STATE
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import forms, showing, words
from paravent.table.characters import repository as characters
from paravent.table.commands.sheet import handlers
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, RULESET
from paravent.web.forms import first_step, key_of


def listing(context: Context) -> dict[str, Any]:
    """What `sheet list` says. A sheet's `stamp` changes when it does, so that a page fetches it only then."""
    listed = handlers.sheet(context, Reader(words.LIST.en))
    ruleset = context.documents.of(RULESET).get("", "")

    def stamp(name: str) -> str:
        return sha256((context.documents.of(CHARACTER)[characters.key_of(name)] + ruleset).encode()).hexdigest()[:16]

    rows = [
        one | {"word": quoted(one["name"]), "stamp": stamp(one["name"]) if one["yours"] else None}
        for one in listed.characters
    ]
    speaker, house = characters.speaker(context), characters.ruleset_of(context)
    return {
        "characters": rows,
        "speaker": speaker and characters.name_of(context, speaker),
        "counters": listed.table_counters,
        "ruleset": house and house.name,
    }


def described(context: Context, name: str) -> dict[str, Any]:
    sheet = characters.named(context, name)
    characters.require_playing(context, characters.key_of(sheet.name))
    about = showing.described(sheet)
    sections = {field.key: field.label for field in sheet.fields if isinstance(field, Group)}
    state = next((field for field in sheet.fields if field.word is STATE), None)
    controls = (str(COUNTERS).capitalize(), str(STATE).capitalize())  # the page draws these two itself
    return about | {
        "word": quoted(sheet.name),
        "traits": [trait | _label_of(sheet, trait) | _form_of(sheet, trait) for trait in about["traits"]],
        "sections": sections,
        "details": [row for row in about["details"] if row["label"] not in controls],
        "states": [{"value": word.en, "label": str(word)} for word in state.kind.words]
        if isinstance(state, Value)
        else [],
        "notes": sheet.full.get(NOTES.en, ""),
        "footnote": showing.footnote(sheet),
    }


def _label_of(sheet: Sheet, about: dict[str, Any]) -> dict[str, str]:
    trait = sheet.trait(about["name"])
    own = trait.section == ATTRIBUTES.en
    return {"label": showing.trait_label(sheet, trait) if own else trait.name}


def _form_of(sheet: Sheet, trait: dict[str, Any]) -> dict[str, Any]:
    """Which of the game's forms rolls a trait, and the options that the sheet fills in."""
    plan = sheet.plan([sheet.trait(trait["name"])]) if trait["line"] else None
    if plan is None or plan.roll is None:
        return {"roll": None, "given": []}
    return {"roll": key_of(plan.roll), "given": [plan.roll.options[name].word.en for name in plan.values]}


def layout(context: Context, system: str) -> dict[str, Any]:
    """The table's description of a game's sheet, where each box that holds a code like `3D+2` has its `first` step."""
    form = forms.form(context, system)
    fields = {field.key: field for field in characters.kind_named(context.games, system).layout().root.fields}
    return form | {"fields": [_marked(fields[about["key"]], about) for about in form["fields"]]}


def _marked(field: Value | Group, about: dict[str, Any]) -> dict[str, Any]:
    if isinstance(field, Value):
        coded = about["type"] == "text" and not isinstance(field.kind, Name)
        return about | {"first": first_step(field.kind, "1D", "1") if coded else None}
    inner = [_marked(*pair) for pair in zip(field.fields, about["fields"], strict=True)]
    return about | {"fields": inner, "each": field.each and _marked(field.each, about["each"])}


def draft(context: Context, data: dict[str, Any]) -> dict[str, Any]:
    """What the editor shows beside a sheet being filled in."""
    seen = forms.preview(context, data)
    traits = [trait for trait in seen.get("traits", ()) if trait["line"]]
    return {key: seen[key] for key in ("error", "points", "warnings", "derived") if key in seen} | {
        "traits": [trait["name"] for trait in traits if trait["value"] is not None],
        "usual": [
            {"name": trait["name"], "section": trait["section"], "head": trait["parent"], "pool": trait["pool"]}
            for trait in traits
            if not trait["listed"]
        ],
    }
