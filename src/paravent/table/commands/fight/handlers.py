"""`fight …`: the GM starts a fight, changes who is in it, moves it on and ends it."""

from collections.abc import Sequence
from itertools import compress, count
from typing import Any

from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import Word
from paravent.rules.fights.autoplay import AGAINST, Party, check_size, numbered
from paravent.rules.fights.moves import PASS, Beat, Entrant, Fight, Sees, listed, require_one_game
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import WITH
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, FIGHT, STANDING, RosterRow, StoredFight
from paravent.table.fights import acting, awaiting, pending_attacks, points, steps, tracking
from paravent.table.fights import repository as fights
from paravent.table.fights.parties import read_party
from paravent.table.fights.words import ADD, END, GUIDED, KEEP, NEXT, REMOVE, SHOW, SKIP, START

_ = Messages(__file__)


def fight(context: Context, reader: Reader) -> Result:
    if (running := fights.load(context)) and (verb := reader.take(*running.gm_verbs)):
        return _direct(context, running, verb, reader)
    word = SHOW if reader.done else reader.expect(START, SHOW, NEXT, SKIP, ADD, REMOVE, PASS, END)
    if word is SHOW:
        reader.finish()
        return tracking.show(context)
    if word is PASS:
        running = fights.running(context)
        return acting.move(context, running, fights.read_fighter(running, reader), PASS, reader)
    context.rights.require_gm()
    return {START: _start, NEXT: _next, SKIP: _skip, ADD: _add, REMOVE: _remove, END: _end}[word](context, reader)


def _start(context: Context, reader: Reader) -> Result:
    if context.documents.get(FIGHT):
        raise ParaventError(Code.CONFLICT, _("A fight is going on. “fight end” ends it, and “fight add” joins it."))
    if reader.done:
        raise reader.error(Code.MISSING, _("Say who fights: “fight start NAME, NAME against NAME”."))
    first = read_party(context, reader)
    if reader.done:
        raise reader.error(Code.MISSING, _("Name the other side too: “against NAME”."))
    reader.expect(AGAINST)
    second = read_party(context, reader)
    asked = GUIDED.read(reader) if reader.take(GUIDED.word) else None
    reader.finish()
    require_one_game([sheet for sheet, _count in (*first, *second)])
    stored = StoredFight(system=first[0][0].system.word.en, roster=[], state={})
    if asked is not None:
        stored["guided"] = asked
    context.documents.put(FIGHT, "", stored)
    _enter(context, first, 0)
    _enter(context, second, 1)
    running = fights.running(context)
    one, other = (listed(compress(running.names, (own == side for own in running.sides))) for side in (0, 1))
    told = _("A fight starts: {one} against {other}", one=one, other=other)
    return _called(context, _("The fight starts"), *running.premises(), told=told)


def _enter(context: Context, party: Party, side: int) -> list[str]:
    """A number before a name brings in that many copies, which are characters like any other until the fight ends."""
    roster, entered = fights.roster(context), []
    check_size([*((characters.named(context, entry["key"]), None) for entry in roster), *party])
    for sheet, copies in party:
        key = characters.key_of(sheet.name)
        fights.kind_of(sheet.system).admit(sheet)
        if copies is None:
            if any(entry["key"] == key for entry in roster):
                raise forbidden(
                    _("{name} is already in the fight. A number before the name makes copies.", name=sheet.name)
                )
            roster.append({"key": key, "side": side})
            entered.append(sheet.name)
        for _copy in range(copies or 0):
            copy = fights.kind_of(sheet.system).fresh(sheet).renamed(_free_name(context, sheet))
            characters.save(context, copy)
            context.rights.give(characters.key_of(copy.name), context.rights.owner(key))
            roster.append({"key": characters.key_of(copy.name), "side": side, "copy": key})
            entered.append(copy.name)
    fights.save_roster(context, roster)
    return entered


def _free_name(context: Context, sheet: Sheet) -> str:
    taken = set(context.documents.keys(CHARACTER))
    return next(name for n in count(1) if characters.key_of(name := numbered(sheet.name, n)) not in taken)


def _called(context: Context, title: str, *notes: str, told: str = "") -> Result:
    running, fields = fights.running(context), {"story": [Beat("", told or title)._asdict()]}
    return tracking.answer(
        context, lambda sees: Result(fields, Display(title, (), tracking.roll_call(running, sees), notes=notes))
    )


def _add(context: Context, reader: Reader) -> Result:
    running, party = fights.running(context), read_party(context, reader)
    require_one_game([*running.sheets[:1], *(sheet for sheet, _count in party)])
    if word := reader.take(WITH, AGAINST):
        side = running.sides[fights.read_fighter(running, reader)] ^ (word is AGAINST)
    else:
        side = _natural_side(context, party[0][0], running.sheets, running.sides)
    reader.finish([WITH, AGAINST])
    names = _enter(context, party, side)
    return _called(
        context, _.plural("{names} joins the fight", "{names} join the fight", len(names), names=listed(names))
    )


def _natural_side(context: Context, sheet: Sheet, others: Sequence[Sheet], sides: Sequence[int]) -> int:
    """With its model or other copies; else a player's character with the players, and the GM's against them."""
    key = characters.key_of(sheet.name)
    for entry in fights.roster(context):
        if key in (entry["key"], entry.get("copy")):
            return entry["side"]
    players = {side for other, side in zip(others, sides, strict=True) if not other.npc}
    return min(players) ^ sheet.npc if len(players) == 1 else 1


def _leave(context: Context, entry: RosterRow, sheet: Sheet | None, *, keep: bool) -> None:
    key = entry["key"]
    if question := points.POINTS.find(context, key):
        question.close(context)
    for prompt in pending_attacks.ATTACKS.pending(context):
        if key in (prompt.key, prompt.data["target"]):
            prompt.close(context)
    if "copy" in entry and not keep:
        context.rights.give(key, None)
        context.documents.delete(CHARACTER, key)
        context.documents.delete(STANDING, key)
    elif sheet:
        characters.save(context, sheet)


def _remove(context: Context, reader: Reader) -> Result:
    running = fights.running(context)
    who = fights.read_fighter(running, reader)
    keep, key, roster = bool(reader.take(KEEP)), running.keys[who], fights.roster(context)
    reader.finish([KEEP])
    if len(running.keys) == 1:
        raise forbidden(_("{name} is the last one in the fight: “fight end” ends it.", name=running.names[who]))
    _leave(context, next(entry for entry in roster if entry["key"] == key), running.parting(who), keep=keep)
    fights.save_roster(context, [entry for entry in roster if entry["key"] != key])
    fights.save_state(context, fights.running(context).kept())
    points.ask(context, fights.running(context))
    return _called(context, _("{name} leaves the fight", name=running.names[who]))


def _next(context: Context, reader: Reader) -> Result:
    running = fights.running(context)
    reader.finish()
    if attacks := pending_attacks.announced(context, running):
        name = running.names[attacks[0].aim.who]
        message = _(
            "The attack of {name} waits for an answer. Give it with “choose”, or drop it with “fight pass”.", name=name
        )
        raise ParaventError(Code.CONFLICT, message)
    for lapsed in pending_attacks.ATTACKS.pending(context):
        lapsed.close(context)
    return steps.conclude(context, running, None, running.close(steps.dice_from(context.source)))


def _skip(context: Context, reader: Reader) -> Result:
    running = fights.running(context)
    reader.finish()
    if not (late := awaiting.to_declare(context, running)):
        raise ParaventError(Code.CONFLICT, _("The fight is not waiting for any declaration."))
    awaiting.open_round(context, running)
    note = _("One action each for {names}.", names=listed(running.names[who] for who in late))
    play, said = steps.Play(context), Result({}, Display(_("The declarations are over"), notes=(note,)))
    play.moves.append(lambda _sees: said)
    return play.finish()


def _direct(context: Context, running: Fight[Any], verb: Word, reader: Reader) -> Result:
    context.rights.require_gm()
    reader.finish()
    return steps.conclude(context, running, None, running.direct(verb, steps.dice_from(context.source)))


def _end(context: Context, reader: Reader) -> Result:
    running, keep = fights.running(context), bool(reader.take(KEEP))
    reader.finish([KEEP])
    sheets, roster = {key: running.parting(who) for who, key in enumerate(running.keys)}, fights.roster(context)

    def told(sees: Sees) -> Result:
        gone = not keep and any("copy" in entry for entry in roster)
        hints = [_("The copies are gone. To keep them: “undo”, then “fight end keep”.")] * gone
        notes = (_("Wounds and hit points stay on the sheets."), *hints)
        display = Display(_("The fight is over"), body=tracking.roll_call(parted, sees), notes=notes)
        return Result({"fighters": tracking.fighters(parted, sees), "hints": hints}, display)

    parted = type(running)(list(map(Entrant, running.keys, sheets.values(), running.sides)), {}, running.defaults)
    own, public = told(lambda _who: True), told(lambda _who: False)
    if own.text != public.text:
        context.entry.privately(public)
    for entry in roster:
        _leave(context, entry, sheets.get(entry["key"]), keep=keep)
    context.documents.delete(FIGHT)
    return own
