"""`sheet import` and `sheet preview`."""

from pathlib import Path

from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.files import unreadable
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import Word
from paravent.rules.sheets.layout import found_at
from paravent.rules.sheets.sections import COUNTERS, STATE
from paravent.rules.sheets.sheet import Sheet
from paravent.table import files
from paravent.table.characters import gm_notes, reading, showing, words
from paravent.table.characters import repository as characters
from paravent.table.characters.reading import Batch, Read
from paravent.table.commands.sheet.seating import hidden_namesake, keep, require_unclaimed, warned
from paravent.table.context import Context
from paravent.table.documents import CHARACTER

_ = Messages(__file__)

MOST_SHOWN = 5  # sheets, in full, after one import


def import_file(context: Context, reader: Reader) -> Result:
    if shorter := _before(context, reader, words.PREVIEW):
        return preview(context, shorter)
    keeping = _before(context, reader, words.KEEP)
    batch = _batch(context, keeping or reader)
    if keeping:
        batch = batch._replace(keeping=context.documents.of(CHARACTER))
    lost = any(keepable(context, one.sheet) for one in batch.read if characters.key_of(one.name) not in batch.keeping)
    read = [_kept(context, batch, one) for one in batch.read]
    sheets = _require_some(batch, [one for one, _replaced in read])
    for sheet in sheets:
        require_unclaimed(context, sheet)  # last of all: see there
    notes = [
        _("{name} is replaced. “undo” brings back the old sheet.", name=one.name)
        if replaced
        else _("{name} is at the table.", name=one.name)
        for one, replaced in read
        if one.sheet
    ]
    if lost and batch.replacing is None:  # a preview has made the offer already
        notes.append(_("To keep the present wounds and counters: “undo”, then the same line ending in “keep”."))
    keys = (characters.key_of(sheet.name) for sheet in sheets)
    characters.tell_others(context, *keys, new=not any(replaced for _one, replaced in read))
    return _answer([one for one, _replaced in read], notes, MOST_SHOWN)


def preview(context: Context, reader: Reader) -> Result:
    """What `sheet import` would bring. Nothing is saved."""
    batch = _batch(context, reader)
    read = [tried(context, one) for one in batch.read]
    notes = [*filter(None, (replacement(context, sheet.name) for sheet in _require_some(batch, read)))]
    context.entry.privately()
    notes.append(_("Nothing is saved yet: “sheet import” brings this in."))
    return _answer(read, notes, len(read), preview=True)


def _before(context: Context, reader: Reader, last: Word) -> Reader | None:
    """The line without its last word, if that is `last` and no part of a file's name."""
    rest = reader.line[reader.at :].rstrip()
    path, _space, word = rest.rpartition(" ")
    if not last.matches(word):
        return None
    if context.upload is None and (not path or (context.seat.local and len(rest) < 250 and Path(rest).is_file())):
        return None
    return Reader(reader.line[: reader.at + len(path)], reader.at)


def _batch(context: Context, reader: Reader) -> Batch:
    return reading.read_file(context, files.received(context, reader))


def _kept(context: Context, batch: Batch, one: Read) -> tuple[Read, bool]:
    """Save one character, and say whether it replaced another. In a file of several, its refusal stops no other."""
    if one.sheet is None or hidden_namesake(context, one.sheet):
        return one, False
    key = characters.key_of(one.name)
    if batch.replacing is not None and key not in batch.replacing and key in context.documents.of(CHARACTER):
        raise ParaventError(Code.CONFLICT, _("A character is already named “{name}”.", name=one.name))
    sheet = _as_it_stands(context, one.sheet) if key in batch.keeping else one.sheet
    try:
        replaced = keep(context, sheet)
        if context.seat.gm and (noted := gm_notes.in_file(one.found.data)):
            gm_notes.write(context, key, noted)
        return one._replace(sheet=sheet), replaced
    except ParaventError as error:
        if len(batch.read) == 1 or error.code is Code.LIMIT:
            raise
        return Read(one.found._replace(refusal=error.message), None), False


def _present(context: Context, sheet: Sheet) -> Sheet | None:
    """The sheet of the same game that this one would replace."""
    key = characters.key_of(sheet.name)
    stored = context.documents.get(CHARACTER, key) if context.rights.may_play(key) else None
    return characters.load(context, key) if stored and stored["system"] == sheet.data["system"] else None


def _as_it_stands(context: Context, sheet: Sheet) -> Sheet:
    """With the present wounds and counters. A counter that still follows its formula goes on doing so."""
    if present := _present(context, sheet):
        for key in present.counters:
            spelled = sheet.layout().spelled(key, sheet.counters) or key
            sheet = sheet.changed((COUNTERS.en, spelled), found_at(present.stated, (COUNTERS.en, key)))
        if any(field.word is STATE for field in sheet.fields):
            sheet = sheet.changed((STATE.en,), present.data.get(STATE.en))
    return sheet


def keepable(context: Context, sheet: Sheet | None) -> str:
    """The present wounds and counters in words, if saving this sheet would change them."""
    present = sheet and _present(context, sheet)
    if not (sheet and present):
        return ""
    kept = _as_it_stands(context, sheet)
    return "" if (kept.counters, kept.state) == (sheet.counters, sheet.state) else showing.status(present)


def tried(context: Context, one: Read) -> Read:
    """The character, or the refusal that saving it would meet. It is saved in a context that is thrown away."""
    try:
        if one.sheet and not hidden_namesake(context, one.sheet):  # a preview is in no log, so it gives none away
            keep(Context(context.transaction, context.games, context.seat), one.sheet)
    except ParaventError as error:
        return Read(one.found._replace(refusal=error.message), None)
    return one


def replacement(context: Context, name: str) -> str | None:
    """What is lost or shown by saving a character under this name, if anything."""
    key = characters.key_of(name)
    if not characters.known(context, key):
        return None
    name, owner = characters.name_of(context, key), context.rights.owner(key)
    if owner and owner.number != context.seat.number and not owner.gm:
        return _(
            "This replaces {name}, whom {player} plays. {player} will see the new sheet, with its notes.",
            name=name,
            player=owner.name,
        )
    return _("This replaces {name}, who is already at the table.", name=name)


def _require_some(batch: Batch, read: list[Read]) -> list[Sheet]:
    """What a preview sends is saved whole, as it was shown, or not at all."""
    sheets = [one.sheet for one in read if one.sheet]
    if not sheets or (batch.replacing is not None and len(sheets) < len(read)):
        raise unreadable(" ".join([one.refusal for one in read if not one.sheet][:MOST_SHOWN]))
    return sheets


def _answer(read: list[Read], notes: list[str], most: int, **more: object) -> Result:
    sheets = [one.sheet for one in read if one.sheet]
    warnings = [_("Left out. {why}", why=one.refusal) for one in read if not one.sheet]
    for one in read:
        own = one.found.warnings if one.sheet else ()
        warnings += [reading.about(one.name, warning) if len(read) > 1 else warning for warning in own]
    more |= {"warnings": warnings, "characters": [{"name": one.name, "system": one.data["system"]} for one in sheets]}
    if len(sheets) == 1:
        return showing.answer(sheets[0], None, **more).adding(*notes, *warned(warnings))
    body = "\n\n".join(showing.display(one).text() for one in sheets) if len(sheets) <= most else ""
    return Result(more, Display(body=body)).adding(*notes, *warned(warnings))
