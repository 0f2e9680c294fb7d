"""A fight as one seat sees it, with a button for each of its legal moves."""

from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.discord.context import Caller
from paravent.discord.markdown import cut
from paravent.discord.replies import BUTTONS, LABEL, Act, Button, Press, Reply, mark
from paravent.discord.showing import PAGES, replies
from paravent.rules.figures import percent
from paravent.table import views
from paravent.table.session import ONLOOKER, Seat
from paravent.table.views import Move, Tracker

_ = Messages(__file__)


def _seen(caller: Caller, seat: Seat) -> Tracker:
    if seen := caller.found and views.fight(caller.found, seat):
        return seen
    raise ParaventError(Code.CONFLICT, _("There is no fight. The GM starts one with “/fight start”."))


def _shown(seen: Tracker) -> Result:
    fight = seen["fight"]
    rows = [
        [("▶ " if name in fight["to_act"] else "  ") + name, seen["fighters"][name]["summary"]] if name else ["  —"]
        for name in (*fight["sides"][0], "", *fight["sides"][1])
    ]
    return Result({}, Display(fight["title"], body=columns(rows), notes=tuple(fight["notes"])))


def board(caller: Caller) -> list[Reply]:
    """For the whole channel."""
    return replies(_shown(_seen(caller, ONLOOKER)), (Button(_("My moves"), Press(Act.MOVES, caller.session.id)),))


def _marked(caller: Caller, seen: Tracker) -> dict[str, Move]:
    """A mark holds only for that seat and that moment of the fight."""
    moment = caller.seat.number, seen["fight"]["sides"], seen["fight"]["title"]
    return {mark(moment, move["line"]): move for move in seen["moves"]}


def moves(caller: Caller) -> list[Reply]:
    seen = _seen(caller, caller.seat)
    legal, shown = _marked(caller, seen), _shown(seen)
    several = len({move["fighter"] for move in legal.values()} - {None}) > 1
    gms = [key for key, move in legal.items() if not move["fighter"]]
    # A whole cast's preferences would bury its moves.
    own = [key for key, move in legal.items() if move["fighter"] and not (several and move["kind"] == "standing")]
    if len(own) + len(gms) > BUTTONS:  # the GM may move anyone, but the players have their own buttons
        theirs = views.played_by_others(caller.session, caller.seat)
        own.sort(key=lambda key: legal[key]["fighter"] in theirs)
        shown = shown.adding(_("Only the first moves have a button. “/fight attack” and “/roll” play any other."))
    elif not legal:
        shown = shown.adding(_("You have no move to make now."))
    offered = tuple(
        Button(_label(legal[key], named=several), Press(Act.MOVE, caller.session.id, 0, key))
        for key in (*own[: BUTTONS - len(gms)], *gms)
    )
    return replies(shown, offered, private=True, pages=PAGES)


def _label(move: Move, *, named: bool) -> str:
    chance = "" if move["chance"] is None else f" · {percent(move['chance'])}"
    fighter = f"{move['fighter']} · " if named and move["fighter"] else ""
    return cut(fighter + move["label"], LABEL - len(chance)) + chance


def line_of(caller: Caller, press: Press) -> str:
    if move := _marked(caller, _seen(caller, caller.seat)).get(press.mark):
        return move["line"]
    raise ParaventError(Code.CONFLICT, _("The fight has moved on. “My moves” shows what you may do now."))
