"""What taking up a ruleset, or taking it off, would change. The GM reads it before deciding."""

from typing import TypedDict

from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.rules.sheets.rulesets import Ruleset
from paravent.table.characters import repository as characters
from paravent.table.characters import words
from paravent.table.characters.reading import text_of
from paravent.table.commands.ruleset import handlers, switching
from paravent.table.commands.ruleset.command import RULESET
from paravent.table.context import Context, Upload
from paravent.table.documents import Draft

_ = Messages(__file__)


class Way(TypedDict):
    line: str
    label: str
    notes: list[str]


def changes(context: Context, name: str) -> dict[str, list[Way]]:
    """The ways to play with the shipped ruleset of that name, or with none."""
    context.rights.require_gm()
    if name:
        notes = _notes(context, handlers.read_shipped(context, Reader(name)))
        return {"ways": [Way(line=f"{RULESET} {words.USE} {name}", label=_("Use this ruleset"), notes=notes)]}
    line = f"{RULESET} {words.REMOVE}"
    clean = Way(
        line=f"{line} {switching.CLEAN}", label=_("Take it off cleanly"), notes=_notes(context, None, clean=True)
    )
    kept = Way(line=line, label=_("Take it off, and keep its values"), notes=_notes(context, None))
    return {"ways": [clean] if clean["notes"] == kept["notes"] else [clean, kept]}


def changes_by(context: Context, file: Upload) -> dict[str, list[Way]]:
    """The same for a file, which goes with the line."""
    context.rights.require_gm()
    notes = _notes(context, handlers.read(context, text_of(file)))
    return {"ways": [Way(line=f"{RULESET} {words.IMPORT}", label=_("Use this ruleset"), notes=notes)]}


def _notes(context: Context, new: Ruleset | None, *, clean: bool = False) -> list[str]:
    """The switch is really made, on documents that are then thrown away."""
    old, documents = characters.ruleset_of(context), context.documents
    before = switching.sheets_of(context, old, new)
    context.documents = Draft(documents.texts)
    switching.switch(context, new, clean=clean)
    after = switching.sheets_of(context, old, new)
    context.documents = documents
    notes = list(switching.changes(before, after)) or [_("No sheet changes.")]
    if old and new:
        notes.insert(0, _("It takes the place of “{name}”.", name=old.name))
    if old and old.defaults:
        notes.append(_("Rolls lose its options: {options}.", options=handlers.options_of(context.games, old)))
    if new and new.defaults:
        notes.append(_("Rolls take its options: {options}.", options=handlers.options_of(context.games, new)))
    return notes
