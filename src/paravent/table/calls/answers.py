"""`[as NAME] answer …`: which call it answers, the roll that it makes, and what the call keeps of it."""

import re
from typing import NamedTuple

from paravent.base import names
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import fold
from paravent.lines.request import read_request
from paravent.lines.words import AS
from paravent.rules.sheets.layout import quoted
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import Trait
from paravent.table.calls import repository as calls
from paravent.table.calls import showing, terms
from paravent.table.calls.repository import ANSWERED, Asked, Call, StoredAnswer
from paravent.table.calls.words import ANSWER
from paravent.table.characters import repository as characters
from paravent.table.characters import trait_rolls
from paravent.table.characters.trait_rolls import Attempt
from paravent.table.context import Context
from paravent.table.macros import opens_with_macro
from paravent.table.prompts import ID
from paravent.table.seats import Seat

_ = Messages(__file__)

SLOT = ANSWERED.keys or ""
_MENTION = re.compile("answer|r[eéè]pond", re.IGNORECASE)  # spares every other line the rest
_ID = re.compile(r'"[^"]*"|(?<![^ ])-{0,2}([^ =]+)[ =]+(?=([0-9]{1,18})(?![^ ]))')


class Answer(NamedTuple):
    call: Call
    place: int
    attempt: Attempt
    notes: tuple[str, ...] = ()


def read(context: Context, reader: Reader) -> Answer | None:
    """None if the line is no answer, or if a trait or a macro has that name."""
    if not _MENTION.search(reader.text):
        return None
    reader, who = Reader(reader.line, reader.at), None
    if reader.take(AS):
        who = characters.take_key(context, reader) or names.known(reader, lambda name: _seat_named(context, name))
    if not ANSWER.matches(reader.peek()) or _is_taken(context, who, reader):
        return None
    reader.take(ANSWER)
    reader, number = _without_id(reader)
    if isinstance(who, str):
        characters.require_playing(context, who)
    elif who and who.number != context.seat.number:
        context.rights.require_gm()
    call, place = _meant(context, who, number)
    one, hidden = call.data["asked"][place], call.data["hidden"] and not context.seat.gm
    if hidden and context.line.faces is not None:
        raise ParaventError(Code.FORBIDDEN, _("This call is hidden: only the GM may give its dice."))
    key = who if isinstance(who, str) else one["character"]
    sheet = characters.named(context, key) if key else None
    if not terms.has_traits(sheet):
        if reader.done:
            raise reader.error(Code.MISSING, _("With no sheet, give the roll too, like “answer fish8 4”."))
        request = read_request(reader.line, reader.at, trait_rolls.setting_of(context))
        request = terms.of_request(context, request, call.data["terms"], hidden=hidden)
        return Answer(
            call, place, trait_rolls.charged(context, sheet, request, [], None) if sheet else Attempt(request)
        )
    called = called_traits(sheet, call, one)
    traits = _traits(sheet, called, reader)
    sheet.check_able(traits, f"{call.data['terms']} {reader.text[reader.at :]}")
    request = terms.of_traits(context, sheet, traits, call.data["terms"], reader, hidden=hidden)
    attempt = trait_rolls.charged(context, sheet, request, traits, sheet.plan(traits))
    if called and len(traits) > len(called):
        note = _("The call was for {called}: {name} adds to it.", called=_joined(called), name=sheet.name)
        return Answer(call, place, attempt, (note,))
    return Answer(call, place, attempt)


def require_open(context: Context) -> None:
    if context.entry.secret:
        raise ParaventError(Code.USAGE, _("An answer cannot be secret, unless the GM's call is hidden."))


def require_told(context: Context, answer: Answer) -> None:
    if answer.call.data["hidden"] and not context.seat.gm:
        raise ParaventError(Code.FORBIDDEN, _("This call is hidden: only the GM may know its odds."))


def _seat_named(context: Context, name: str) -> Seat | None:
    return next((seat for seat in context.rights.seats() if fold(seat.name) == fold(name)), None)


def _is_taken(context: Context, who: str | Seat | None, reader: Reader) -> bool:
    key = who if isinstance(who, str) else context.rights.bound
    own = key and context.rights.may_play(key) and characters.has_game(context, key)
    sheet = characters.load(context, key) if key and own else None
    if sheet and names.known(Reader(reader.line, reader.at), sheet.find):
        return True
    return opens_with_macro(context, reader.line[reader.at :])


def _without_id(reader: Reader) -> tuple[Reader, int | None]:
    """`id N` may stand anywhere, so that a form can write it before the trait."""
    for found in _ID.finditer(reader.text, reader.at):
        if found[1] and ID.matches(found[1]):
            start, end = found.start(), found.end(2)
            return Reader(reader.line[:start] + " " * (end - start) + reader.line[end:], reader.at), int(found[2])
    return reader, None


def _meant(context: Context, who: str | Seat | None, number: int | None) -> tuple[Call, int]:
    """The newest call that waits for them. A seat that was asked may since have been given a character."""
    seat = context.rights.owner(who) if isinstance(who, str) else who or context.seat
    bound = who or characters.speaker(context)

    def places(call: Call) -> list[int]:
        def rank(one: Asked) -> int:
            if one["character"] is not None and one["character"] == bound:
                return 1
            if isinstance(who, str) and one["character"] is not None:
                return 0
            return 2 if seat and calls.player(context, one) == seat else 0

        ranked = sorted((rank(one), place) for place, one in enumerate(call.data["asked"]))
        return [place for order, place in ranked if order]

    name = characters.name_of(context, who) if isinstance(who, str) else seat.name if seat else ""
    for call in calls.every(context) if number is None else [calls.numbered(context, number)]:
        awaited = calls.awaited(context, call)
        if (place := next((place for place in places(call) if place in awaited), None)) is not None:
            return call, place
        if number and any(call.slot(place) in context.documents.of(ANSWERED) for place in places(call)):
            raise ParaventError(Code.CONFLICT, _("{name} has already answered that call.", name=name))
        if number and call.data["ended"]:
            raise ParaventError(Code.CONFLICT, _("That call is closed."))
    if not name:
        raise ParaventError(Code.MISSING, _("Say who answers: “as NAME answer”."))
    raise ParaventError(Code.CONFLICT, _("No call waits for {name}.", name=name))


def called_traits(sheet: Sheet, call: Call, one: Asked) -> list[Trait]:
    """None if the choice is the answer's, or if the sheet has lost one since the call."""
    found = [sheet.find(name) for name in (one["traits"] if one["character"] else call.data["trait"].split("+"))]
    return [trait for trait in found if trait] if all(found) else []


def _traits(sheet: Sheet, called: list[Trait], reader: Reader) -> list[Trait]:
    start = reader.at
    if names.known(Reader(reader.line, start), sheet.find) is None and (called or reader.done):
        if not called:
            raise reader.error(
                Code.MISSING, _("The call leaves the trait open: say what {name} rolls.", name=sheet.name)
            )
        return called
    traits = trait_rolls.read_traits(sheet, reader)
    joins = [other for trait in called if (offer := sheet.joins(trait)) for other in offer.traits]
    if called and (any(one not in traits for one in called) or any(one not in called + joins for one in traits)):
        message = _("The call is for {called}, which an answer cannot change.", called=_joined(called))
        raise reader.error(Code.FORBIDDEN, message, start)
    return traits


def _joined(traits: list[Trait]) -> str:
    return "+".join(trait.name for trait in traits)


def record(context: Context, slot: str, result: Result, traits: str) -> Result:
    """Put a roll in its call, or the same roll again after a choice."""
    number, place = map(int, slot.split(":"))
    call = calls.find(context, number)
    if call is None or place >= len(call.data["asked"]):  # a choice may outlast it
        return result
    shown = result.display
    verdict = shown.verdict or shown.body[: calls.STAKE]
    kept = StoredAnswer(
        entry=context.entry.id, outcome=result.outcome, success=result.success, verdict=verdict, tone=shown.tone
    )
    context.documents.put(ANSWERED, slot, kept | {"traits": traits} if traits else kept)
    if call.data["hidden"]:
        context.entry.veil = _veil(context, call, call.data["asked"][place])
    seen, stake = showing.standing(context, call, gm=True), call.stake(result.success)
    return result.adding(*([f"→ {stake}"] if stake else []), call=seen, stake=stake)


def _veil(context: Context, call: Call, one: Asked) -> Result:
    if not calls.is_played(context, one):
        return say(_("A secret roll."), line=None, hidden=True)
    return say(
        _("{name} has rolled. Only the GM sees the result.", name=one["name"]),
        call=showing.standing(context, call, gm=False),
        line=f"{AS} {quoted(one['name'])} {ANSWER} {ID} {call.id}",
    )
