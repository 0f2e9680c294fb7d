"""The table's characters, and one sheet with what a form needs to roll from it."""

from hashlib import sha256

from paravent.base.reader import Reader
from paravent.rules.sheets.layout import Data, Group, Value, quoted
from paravent.rules.sheets.sections import ATTRIBUTES, COUNTERS, FINISHED, INVENTORY, NOTES, STATE, UNIQUE
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import deeds, gm_notes, showing, words
from paravent.table.characters import repository as characters
from paravent.table.commands.sheet import handlers
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, PLAYED, RULESET
from paravent.table.fights import repository as fights
from paravent.table.views.fields import choices, field, key_of


def listing(context: Context) -> dict[str, object]:
    """What `sheet list` says. A sheet's `stamp` changes when it does, so that a page fetches it only then."""
    listed = handlers.sheet(context, Reader(words.LIST.en))
    ruleset = context.documents.of(RULESET).get("", "")

    data: dict[str, Data] = {key: context.documents.need(CHARACTER, key) for key in characters.in_view(context)}
    states = repr([(key, one[STATE.en]) for key, one in data.items() if STATE.en in one])  # whom a deed can help

    def stamp(name: str) -> str:
        key = characters.key_of(name)
        own = context.documents.of(CHARACTER)[key], context.documents.of(PLAYED).get(key, "")
        return sha256("".join([*own, ruleset, gm_notes.of(context, key), states]).encode()).hexdigest()[:16]

    fighting = {row["key"] for row in fights.roster(context)}

    rows = [
        one
        | {"word": quoted(one["name"]), "stamp": stamp(one["name"]) if one["yours"] else None}
        | {"fighting": one["yours"] and characters.key_of(one["name"]) in fighting}
        | {"unique": data[characters.key_of(one["name"])].get(UNIQUE.en) if one["yours"] else None}
        for one in listed.characters
    ]
    house = characters.ruleset_of(context)
    return {
        "characters": rows,
        "speaker": speaker(context),
        "counters": listed.table_counters,
        "ruleset": house and house.name,
    }


def speaker(context: Context) -> str | None:
    """The name of the character for whom this seat speaks when it names none."""
    key = characters.speaker(context)
    return key and characters.name_of(context, key)


def described(context: Context, name: str) -> dict[str, object]:
    """A sheet, for a seat that may play it."""
    sheet = characters.named(context, name)
    characters.require_playing(context, characters.key_of(sheet.name))
    about = showing.described(sheet)
    state = next((field for field in sheet.fields if field.word is STATE), None)
    # On a sheet with a trait of that name, the word in a line means the trait.
    carries = any(field.word is INVENTORY for field in sheet.layout().root.fields) and not sheet.locate(INVENTORY.en)
    controls = [str(word).capitalize() for word in (COUNTERS, STATE, *[INVENTORY] * carries)]  # the page draws these
    fighting = fights.involves(context, characters.key_of(sheet.name))
    moves = fights.kind_of(sheet.system).verbs if fighting else ()
    return {
        **about,
        "word": quoted(sheet.name),
        "creating": sheet.creating,
        "finish": f"{words.SHEET} {words.SET} {quoted(sheet.name)} {FINISHED}",
        "traits": [_trait(sheet, trait) for trait in about["traits"]],
        "sections": {field.key: field.label for field in sheet.fields if isinstance(field, Group)},
        "details": [row for row in about["details"] if row["label"] not in controls],
        "states": choices(state.kind.words) if isinstance(state, Value) else [],
        "notes": sheet.full.get(NOTES.en, ""),
        "inventory": sheet.full.get(INVENTORY.en, []) if carries else None,
        "gmNotes": gm_notes.of(context, characters.key_of(sheet.name)) if context.seat.gm else None,
        "deeds": [
            {"label": label, "line": line, "opposed": opposed, "fields": list(map(field, options))}
            | {"picks": [{"label": shown, "words": typed} for shown, typed in picks]}
            for label, line, picks, opposed, options in deeds.forms(context, sheet, moves)
        ],
        "footnote": showing.footnote(sheet),
    }


def _trait(sheet: Sheet, about: showing.TraitView) -> dict[str, object]:
    """With its label, the form that rolls it, and the options that the sheet fills in."""
    trait = sheet.trait(about["name"])
    label = showing.trait_label(sheet, trait) if trait.section == ATTRIBUTES.en else trait.name
    plan = sheet.plan([trait]) if about["line"] else None
    if plan is None or plan.roll is None:
        return {**about, "label": label, "roll": None, "given": []}
    given = [plan.roll.options[name].word.en for name in plan.values]
    return {**about, "label": label, "roll": key_of(plan.roll), "given": given}
