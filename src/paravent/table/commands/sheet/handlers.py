"""The `sheet` line."""

from collections.abc import Callable, Iterable

from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import Word, shortened
from paravent.rules.sheets.layout import Name, found_at
from paravent.rules.sheets.sections import COUNT, COUNTERS
from paravent.rules.sheets.sheet import Sheet
from paravent.table import rolling
from paravent.table.calls import repository as calls
from paravent.table.characters import forms, gm_notes, reading, showing, words
from paravent.table.characters import repository as characters
from paravent.table.commands.sheet import editing, exporting, guide, importing, party, raising
from paravent.table.commands.sheet.seating import (
    forget,
    keep,
    means,
    require_at_rest,
    require_fit,
    require_unclaimed,
    warned,
)
from paravent.table.context import Context
from paravent.table.documents import BOUND, CHARACTER, COUNTER, PREDATES, STANDING
from paravent.table.fights import pending_attacks
from paravent.table.fights import repository as fights
from paravent.table.seats import Seat

_ = Messages(__file__)


def sheet(context: Context, reader: Reader) -> Result:
    if reader.done:
        return _list(context, reader)
    # A character named Preview or Raise keeps its line.
    probe = Reader(reader.line, reader.at)
    shared = any(word.matches(probe.peek()) for word in (words.PREVIEW, words.RAISE))
    named = shared and characters.take_key(context, probe) and probe.done
    word = None if named and context.upload is None else reader.take(*words.OF_SHEET)
    if word is None and not characters.take_key(context, Reader(reader.line, reader.at)):
        raise reader.unknown(
            [*words.OF_SHEET, *(characters.name_of(context, key) for key in characters.playable(context))]
        )
    return _HANDLERS[word or words.SHOW](context, reader)


def _show(context: Context, reader: Reader) -> Result:
    if means(context, reader, words.TABLE):
        reader.finish()
        return _shared(context)
    shown = characters.read_own(context, reader)
    reader.finish()
    context.entry.privately()
    unspent = shown.creating and any(budget.left > 0 for budget in shown.budgets())
    whole = showing.display(shown, gm_notes.of(context, characters.key_of(shown.name)))
    return showing.answer(shown, whole).adding(*[guide.points_left(shown)] * unspent)


def _shared(context: Context) -> Result:
    held = context.documents.all(COUNTER)
    listed = ", ".join(f"{name} {value}" for name, value in held.items())
    return say(reading.about(_("The table"), listed or "—"), table_counters=held)


def _list(context: Context, reader: Reader) -> Result:
    reader.finish()
    context.entry.privately()
    listed, rows = [], []
    for key in characters.in_view(context):
        data, owner = context.documents.need(CHARACTER, key), context.rights.owner(key)
        entry: dict[str, object] = {
            "name": data["name"],
            "system": data["system"],
            "owner": owner and owner.name,
            "yours": context.rights.may_play(key),
        }
        if context.rights.may_play(key) and context.games.find(data["system"]):  # its game may have been uninstalled
            one = characters.named(context, key)
            entry |= {"npc": one.npc, "state": one.state, "counters": one.counters, "status": showing.status(one)}
        listed.append(entry | {"bound": key == context.rights.bound})
        rows.append(
            [
                data["name"] + " ◀" * (key == context.rights.bound),
                data["system"],
                entry["owner"] or "",
                entry.get("status", ""),
            ]
        )
    body = columns(rows) or _("No character yet. Make one with “sheet new”, or bring one with “sheet import”.")
    shared = _shared(context)
    notes = (shared.text,) if shared.table_counters else ()
    return Result({"characters": listed, **shared.fields}, Display(body=body, notes=notes))


def _free_name(context: Context, reader: Reader, name: str, start: int | None = None) -> str:
    if not Name().allows(name):
        raise reader.error(Code.RANGE, _("A name must be {what}.", what=Name().describe()), start)
    if characters.known(context, characters.key_of(name)):
        raise ParaventError(Code.CONFLICT, _("A character is already named “{name}”.", name=name))
    return name


def _take_game(context: Context, reader: Reader) -> str | None:
    word = reader.take(*(kind.system.word for kind in characters.kinds(context.games)))
    return word.en if word else None


def _new(context: Context, reader: Reader) -> Result:
    if reader.done and context.upload:
        return _new_from_form(context, forms.agreed(context, context.upload, None))
    game, start = _take_game(context, reader), reader.at
    games = ", ".join(str(kind.system.word) for kind in characters.kinds(context.games))
    how = _("Give a name and a game: “sheet new NAME GAME”. The games are {games}.", games=games)
    if reader.done:
        raise reader.error(Code.MISSING, how)
    name = _free_name(context, reader, Name().read(reader), start)
    ruleset = characters.ruleset_of(context)
    game = game or _take_game(context, reader) or (ruleset.system if ruleset else context.system)
    if game is None:
        error = (
            reader.error(Code.MISSING, "")
            if reader.done
            else reader.unknown(kind.system.word for kind in characters.kinds(context.games))
        )
        spaces = "" if reader.done else " " + _("A name with spaces goes in double quotes.")
        raise ParaventError(error.code, f"{error.message} {how}{spaces}".strip(), error.at, error.line)
    kind = characters.kind_named(context.games, game)
    made, _changes, _noted = editing.with_gm_notes(context, kind.new(name, characters.house_for(context, kind)), reader)
    keep(context, made)
    if made.name != name and context.seat.gm:
        gm_notes.move(context, characters.key_of(name), characters.key_of(made.name))
    characters.tell_others(context, characters.key_of(made.name), new=True)
    return _guided(made, showing.display(made))


def _new_from_form(context: Context, made: Sheet) -> Result:
    replaced = keep(context, made)
    characters.tell_others(context, characters.key_of(made.name), new=not replaced)
    return say(_("{name} is at the table.", name=made.name), character=made.name, counters=made.counters)


def _set_from_form(context: Context, before: Sheet, after: Sheet) -> Result:
    key, old = characters.key_of(after.name), characters.key_of(before.name)
    if key != old:
        if context.rights.may_play(key):  # any namesake is one that its sender has agreed to replace
            require_at_rest(context, key)
            _drop(context, key)
        _rename(context, old, after)
    require_fit(context, after)
    characters.save(context, after)
    context.entry.record("change")
    characters.tell_others(context, key)
    paths = forms.differences(before.stated, after.stated)
    changes = (showing.change(after, path, found_at(before.full, path), found_at(after.full, path)) for path in paths)
    return say(reading.about(after.name, ", ".join(changes) or "—"), character=after.name, counters=after.counters)


def _guided(one: Sheet, shown: Display, reached: Iterable[str] = ()) -> Result:
    steps, warnings = guide.steps(one, reached), one.warnings()
    hints = list(guide.guidance(one, steps))
    notes = filter(None, (guide.points_left(one), *warned(warnings), *hints))
    return showing.answer(one, shown, warnings=warnings, steps=steps, hints=hints).adding(*notes)


def _set(context: Context, reader: Reader) -> Result:
    if means(context, reader, words.TABLE):
        return _set_shared(context, reader)
    if means(context, reader, words.ALL):
        return party.set_all(context, reader)
    before = characters.read_own(context, reader)
    if reader.done and context.upload:
        return _set_from_form(context, before, forms.agreed(context, context.upload, before))
    if reader.done:
        raise reader.error(Code.MISSING, _("Say what changes, and its new value: “sheet set NAME TRAIT VALUE”."))
    after, changes, noted = editing.with_gm_notes(context, before, reader)
    key = characters.key_of(after.name)
    if key != (old := characters.key_of(before.name)):
        _free_name(context, reader, after.name)
        _rename(context, old, after)
    require_fit(context, after)
    characters.save(context, after)
    context.entry.record("change")
    characters.tell_others(context, *[key] * (not noted))  # not even its player is told of the GM's notes
    said = [*(showing.change(after, *change) for change in changes), *noted]
    shown = Display(body=reading.about(after.name, ", ".join(said)))
    building = {field.key for field in after.fields if field.step} - {COUNTERS.en}
    # A counter's first value is part of making the character. After that it is play, which needs no guide.
    if any(
        path[0] in building or (was is None and path[0] == COUNTERS.en and not before.counters)
        for path, was, _now in changes
    ):
        return _guided(after, shown, building & {path[0] for path, _was, _now in changes})
    return Result(
        {"character": after.name, "counters": after.counters, **({"state": after.state} if after.state else {})}, shown
    )


def _rename(context: Context, old: str, renamed: Sheet) -> None:
    require_at_rest(context, old)
    require_unclaimed(context, renamed)
    key, owner = characters.key_of(renamed.name), context.rights.owner(old)
    standing = context.documents.get(STANDING, old)
    bound = [number for number, character in context.documents.all(BOUND).items() if character == old]
    gm_notes.move(context, old, key)
    rolling.follow(context, old, key, renamed.name)
    _drop(context, old)
    characters.save(context, renamed)
    if standing:
        context.documents.put(STANDING, key, standing)
    context.rights.give(key, owner)
    if fights.played(context, key):  # a call is public, and the new name of one of the GM's own is not
        calls.follow(context, old, key, renamed.name)
    forget(context, key)
    if context.documents.get(PREDATES, old):
        context.documents.put(PREDATES, key, True)
    for number in bound:
        context.documents.put(BOUND, number, key)


def _drop(context: Context, key: str) -> None:
    fights.part_from_copies(context, key)
    context.rights.give(key, None)
    context.documents.delete(CHARACTER, key)
    context.documents.delete(STANDING, key)
    if context.seat.gm:  # a player who removes a sheet to import it again must not wipe them
        gm_notes.write(context, key, "")


def _hand_over(context: Context, key: str, seat: Seat | None) -> None:
    fights.part_from_copies(context, key)
    context.rights.give(key, seat)
    pending_attacks.readdress(context, key)


def _set_shared(context: Context, reader: Reader) -> Result:
    context.rights.require_gm()
    name = Name().read(reader)
    key, signed, start = characters.key_of(name), reader.text.startswith(("+", "-"), reader.at), reader.at
    if reader.take(words.NONE):
        context.documents.delete(COUNTER, key)
    else:
        value = max(0, COUNT.read(reader) + ((context.documents.get(COUNTER, key) or 0) if signed else 0))
        if not (COUNT.allows(value) and Name().allows(name)):
            raise reader.error(
                Code.RANGE, _("“{name}” takes {what}.", name=shortened(name), what=COUNT.describe()), start
            )
        context.documents.put(COUNTER, key, value)
    reader.finish()
    return _shared(context)


def _copy(context: Context, reader: Reader) -> Result:
    model = characters.read_own(context, reader)
    start = reader.at
    copy = model.renamed(_free_name(context, reader, Name().read(reader), start))
    reader.finish()
    keep(context, copy)
    if noted := gm_notes.of(context, characters.key_of(model.name)):
        gm_notes.write(context, characters.key_of(copy.name), noted)
    characters.tell_others(context, characters.key_of(copy.name), new=True)
    return say(_("{name} is at the table.", name=copy.name), character=copy.name, counters=copy.counters)


def _remove(context: Context, reader: Reader) -> Result:
    key = characters.read_key(context, reader)
    reader.finish()
    characters.require_playing(context, key)
    require_at_rest(context, key)
    characters.tell_others(context, key)
    name = characters.name_of(context, key)
    _drop(context, key)
    return say(_("{name} is removed. “undo” brings the sheet back.", name=name), character=name)


def _use(context: Context, reader: Reader) -> Result:
    if not characters.take_key(context, Reader(reader.line, reader.at)) and reader.take(words.NONE):
        reader.finish()
        context.rights.bind(None)
        return say(_("You no longer speak for a character."))
    one = characters.read_own(context, reader)
    reader.finish()
    context.rights.bind(characters.key_of(one.name))
    context.entry.privately(_("A seat has picked its character."), line=False)
    return say(_("You now speak for {name}: a trait's name is enough to roll it.", name=one.name), character=one.name)


def _give(context: Context, reader: Reader) -> Result:
    context.rights.require_gm()
    key = characters.read_key(context, reader)
    name = characters.name_of(context, key)
    if reader.done:
        raise reader.wanted(_("a player's name"))
    typed = reader.text[reader.at :].strip().strip('"')
    if words.NONE.matches(typed):
        _hand_over(context, key, None)
        context.entry.privately(_("A sheet has changed."), line=False)
        return say(_("{name} is now the GM's alone.", name=name), character=name)
    seat = context.rights.seat_named(typed)
    _hand_over(context, key, seat)
    if context.documents.get(BOUND, str(seat.number)) is None:
        context.rights.bind(key, seat)
    return say(_("{player} now plays {name}.", player=seat.name, name=name), character=name)


_HANDLERS: dict[Word, Callable[[Context, Reader], Result]] = {
    words.SHOW: _show,
    words.LIST: _list,
    words.NEW: _new,
    words.SET: _set,
    words.IMPORT: importing.import_file,
    words.PREVIEW: importing.preview,
    words.EXPORT: exporting.export,
    words.COPY: _copy,
    words.REMOVE: _remove,
    words.USE: _use,
    words.GIVE: _give,
    words.RAISE: raising.raise_trait,
}
