"""A fight as one seat sees it, with a button for each of its legal moves."""

from typing import Any

from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.discord.context import Visit
from paravent.discord.markdown import cut
from paravent.discord.replies import BUTTONS, LABEL, Act, Button, Press, Reply, mark
from paravent.discord.showing import PAGES, replies
from paravent.rules.figures import percent
from paravent.table.context import Context
from paravent.table.fights import repository as fights
from paravent.table.fights.tracking import tracker
from paravent.table.fights.words import STANDING
from paravent.table.seats import ONLOOKER, Seat

_ = Messages(__file__)

Move = dict[str, Any]


def _seen(visit: Visit, seat: Seat) -> dict[str, Any]:
    if seen := visit.found and visit.found.look(seat, tracker):
        return seen
    raise ParaventError(Code.CONFLICT, _("There is no fight. The GM starts one with “/fight start”."))


def _shown(seen: dict[str, Any]) -> Result:
    fight = seen["fight"]
    rows = [
        [("▶ " if name in fight["to_act"] else "  ") + name, seen["fighters"][name]["summary"]] if name else ["  —"]
        for name in (*fight["sides"][0], "", *fight["sides"][1])
    ]
    return Result({}, Display(fight["title"], body=columns(rows), notes=tuple(fight["notes"])))


def board(visit: Visit) -> list[Reply]:
    """For the whole channel."""
    return replies(_shown(_seen(visit, ONLOOKER)), (Button(_("My moves"), Press(Act.MOVES, visit.session.id)),))


def _marked(visit: Visit, seen: dict[str, Any]) -> dict[str, Move]:
    """A mark holds only for that seat and that moment of the fight."""
    moment = visit.seat.number, seen["fight"]["sides"], seen["fight"]["title"]
    return {mark(moment, move["line"]): move for move in seen["moves"]}


def moves(visit: Visit) -> list[Reply]:
    seen = _seen(visit, visit.seat)
    legal, shown = _marked(visit, seen), _shown(seen)
    several = len({move["fighter"] for move in legal.values()} - {None}) > 1
    gms = [key for key, move in legal.items() if not move["fighter"]]
    # A whole cast's preferences would bury its moves.
    own = [key for key, move in legal.items() if move["fighter"] and not (several and move["kind"] == STANDING.en)]
    if len(own) + len(gms) > BUTTONS:  # the GM may move anyone, but the players have their own buttons
        theirs = visit.session.look(visit.seat, _played_by_others)
        own.sort(key=lambda key: legal[key]["fighter"] in theirs)
        shown = shown.adding(_("Only the first moves have a button. “/fight attack” and “/roll” play any other."))
    elif not legal:
        shown = shown.adding(_("You have no move to make now."))
    offered = tuple(
        Button(_label(legal[key], named=several), Press(Act.MOVE, visit.session.id, 0, key))
        for key in (*own[: BUTTONS - len(gms)], *gms)
    )
    return replies(shown, offered, private=True, pages=PAGES)


def _played_by_others(context: Context) -> set[str]:
    fight = fights.running(context)
    owners = zip(fight.names, map(context.rights.owner, fight.keys), strict=True)
    return {name for name, owner in owners if owner and owner.number != context.seat.number}


def _label(move: Move, *, named: bool) -> str:
    chance = "" if move["chance"] is None else f" · {percent(move['chance'])}"
    fighter = f"{move['fighter']} · " if named and move["fighter"] else ""
    return cut(fighter + move["label"], LABEL - len(chance)) + chance


def line_of(visit: Visit, press: Press) -> str:
    if move := _marked(visit, _seen(visit, visit.seat)).get(press.mark):
        return str(move["line"])
    raise ParaventError(Code.CONFLICT, _("The fight has moved on. “My moves” shows what you may do now."))
