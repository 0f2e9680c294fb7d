"""Who a fight waits for, and for what. Nothing here depends on the seat that asks, so every seat is told the same."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, Literal, NamedTuple, TypedDict

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.fights.moves import Fight, listed
from paravent.table import prompts
from paravent.table.context import Context
from paravent.table.documents import FIGHT
from paravent.table.fights import pending_attacks
from paravent.table.fights import repository as fights
from paravent.table.prompts import Prompt
from paravent.table.seats import HOST, Seat

_ = Messages(__file__)

What = Literal["answer", "open", "declare", "act", "close", "end"]

DECLARE = "declare"  # the English of that verb, in a game that has it


class Awaited(TypedDict):
    what: What
    fighters: list[str]  # none for a step of the GM's
    seats: list[int]
    text: str


class Question(NamedTuple):
    """A prompt that holds the fight up, and the fighter who must answer it."""

    prompt: Prompt[Any]
    who: int
    attackers: Sequence[int] = ()


def sides_standing(fight: Fight[Any]) -> set[int]:
    return {side for who, side in enumerate(fight.sides) if not fight.out(who)}


def questions(context: Context, fight: Fight[Any]) -> list[Question]:
    attacks = [
        Question(one.prompt, one.aim.target, one.attackers(fight)) for one in pending_attacks.announced(context, fight)
    ]
    others = (one for one in prompts.pending(context) if one.kind is not pending_attacks.ATTACKS)
    own = (one for one in others if one.kind.name.startswith("fight") and one.key in fight.keys)
    return [*attacks, *(Question(prompt, fight.keys.index(prompt.key)) for prompt in own)]


def to_declare(context: Context, fight: Fight[Any]) -> list[int]:
    """Those whose declarations the round waits for. Where each acts in turn, each declares in turn."""
    if fight.in_turn or not fights.guided(context) or context.documents.need(FIGHT).get("opened") == fight.clock()[0]:
        return []
    return list(fight.to_declare()) if len(sides_standing(fight)) == 2 else []


def open_round(context: Context, fight: Fight[Any]) -> None:
    """Stop asking for this round's declarations."""
    context.documents.put(FIGHT, "", context.documents.need(FIGHT) | {"opened": fight.clock()[0]})


def require_declared(context: Context, fight: Fight[Any], verb: Word) -> None:
    """In a guided fight, a quick first shot must not cost its target the round's dodge."""
    if verb.en == DECLARE or not fights.guided(context):
        return
    if late := to_declare(context, fight):
        message = _(
            "The round opens with the declarations. Still to declare: {names}. The GM may skip them with “fight skip”.",
            names=listed(fight.names[who] for who in late),
        )
        raise ParaventError(Code.CONFLICT, message)
    open_round(context, fight)  # so that a newcomer does not stop it


def seat_of(context: Context, key: str) -> Seat:
    return context.rights.owner(key) or _gm(context)


def _gm(context: Context) -> Seat:
    return next((seat for seat in context.rights.seats() if seat.gm), HOST)


def _due(context: Context, fight: Fight[Any]) -> tuple[What, list[int]]:
    if asked := questions(context, fight):
        return "answer", list(dict.fromkeys(question.who for question in asked))
    if len(sides_standing(fight)) < 2:
        return "end", []
    if fight.unopened():
        return "open", []
    if late := to_declare(context, fight):  # the players, and then the GM
        return "declare", [who for who in late if fights.played(context, fight.keys[who])] or late
    if not (queue := list(fight.to_act())):
        return "close", []
    # Where a blow does not land at once, allies need not wait for one another.
    together = takewhile(lambda who: fight.sides[who] == fight.sides[queue[0]], queue)
    return "act", queue[:1] if fight.in_turn else list(together)


def awaited(context: Context, fight: Fight[Any]) -> Awaited:
    what, due = _due(context, fight)
    names, asked = [fight.names[who] for who in due], questions(context, fight) if what == "answer" else []
    if attackers := [fight.names[who] for one in asked for who in one.attackers]:
        text = _("Waiting for {names} to answer {attackers}.", names=listed(names, 80), attackers=listed(attackers, 80))
    else:
        text = {
            "answer": _("Waiting for {names} to choose."),
            "open": _("Waiting for the GM to roll the initiative."),
            "declare": _("Waiting for {names} to declare."),
            "act": _("Waiting for {names} to act."),
            "close": _("Waiting for the GM to close the segment."),
            "end": _("Waiting for the GM to end the fight."),
        }[what].format(names=listed(names, 80))
    seats = {seat_of(context, fight.keys[who]).number for who in due} or {_gm(context).number}
    return Awaited(what=what, fighters=names, seats=sorted(seats), text=text)


def closes_itself(context: Context, fight: Fight[Any]) -> bool:
    """Whether the segment has nothing left to decide, at a table that wants no line for that."""
    return fights.guided(context) and bool(context.rights.seats()) and _due(context, fight)[0] == "close"
