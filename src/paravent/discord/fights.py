"""A fight as one seat sees it: a few buttons for the move that is awaited, and menus for all the rest."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.discord.context import Caller
from paravent.discord.markdown import cut
from paravent.discord.replies import LABEL, Act, Button, Press, Reply, mark
from paravent.discord.showing import PAGES, replies
from paravent.rules.figures import percent
from paravent.table import views
from paravent.table.session import ONLOOKER, Session
from paravent.table.views import Board, Hand, Move, WithForms

_ = Messages(__file__)

ATTACKS = 4  # past which the target is picked first
MENU = 15  # buttons


class Item(NamedTuple):
    """A move, which has a line, or else a menu."""

    label: str
    line: str = ""
    items: Sequence["Item"] = ()
    title: str = ""


def _no_fight() -> ParaventError:
    return ParaventError(Code.CONFLICT, _("There is no fight. The GM starts one with “/fight start”."))


def _moved_on() -> ParaventError:
    return ParaventError(Code.CONFLICT, _("The fight has moved on. “My moves” shows what you may do now."))


def _shown(seen: Board) -> Result:
    fight, fighters = seen["fight"], seen["fighters"]
    first, second = ([name for name in fight["order"] if fighters[name]["side"] == side] for side in (0, 1))
    rows = [
        [("▶ " if name in fight["awaited"]["fighters"] else "  ") + name, fighters[name]["summary"]]
        if name
        else ["  —"]
        for name in (*first, "", *second)
    ]
    return Result({}, Display(fight["title"], body=columns(rows), notes=(fight["awaited"]["text"], *fight["notes"])))


def for_all(session: Session) -> Reply | None:
    """The fight in one message, for the whole channel."""
    seen = views.fight_board(session, ONLOOKER)
    return seen and replies(_shown(seen), (Button(_("My moves"), Press(Act.MOVES, session.id)),))[0]


def board(caller: Caller) -> list[Reply]:
    if reply := caller.found and for_all(caller.found):
        return [reply]
    raise _no_fight()


def _played(moves: Iterable[Move]) -> list[Item]:
    def item(move: Move) -> Item:
        chance = "" if move["chance"] is None else f" · {percent(move['chance'])}"
        return Item(cut(move["label"], LABEL - len(chance)) + chance, move["line"])

    return list(map(item, moves))


def _paged(items: Sequence[Item], title: str) -> Sequence[Item]:
    return items if len(items) <= MENU else [*items[: MENU - 1], *_menu(_("More"), items[MENU - 1 :], title)]


def _menu(label: str, items: Sequence[Item], title: str = "") -> list[Item]:
    """Nothing, if it would be empty."""
    return [Item(f"{label}…", "", _paged(items, title or label), title or label)] if items else []


def _of_hand(hand: Hand) -> list[Item]:
    attacks = [move for move in hand["moves"] if move["target"] and not move.get("rare")]
    others = [move for move in hand["moves"] if move not in attacks]
    acting = any(not (move.get("parts") or move.get("rare")) for move in hand["moves"])
    usual = [move for move in others if not (move.get("rare") or (acting and move.get("parts")))]
    aimed = _played(attacks)
    if len(attacks) > ATTACKS:
        aimed = []
        for target in dict.fromkeys(move["target"] for move in attacks):
            own = _played(move for move in attacks if move["target"] == target)
            aimed += own if len(own) == 1 else _menu(_("Attack {target}", target=target), own, hand["name"])
        if len(aimed) > ATTACKS + 1:
            aimed = _menu(_("Attack"), aimed, hand["name"])
    rest = _played(move for move in others if move not in usual)
    return [*aimed, *_played(usual), *_menu(_("Other moves"), rest, hand["name"])]


def _root(seen: WithForms) -> Item:
    """Another's move is never among the first buttons, and whatever ends something early asks first."""
    first = next((hand for hand in seen["hands"] if hand["own"] and hand["due"]), None)
    rest = sorted((hand for hand in seen["hands"] if hand is not first), key=lambda hand: not hand["due"])
    hands = [item for hand in rest for item in _menu(hand["name"], _of_hand(hand))]
    standing = [
        Item(f"{one['name']} · {answer['label']}", answer["line"])
        for one in seen["standing"]
        for answer in one["answers"]
        if not answer["chosen"]
    ]
    items = [*(_of_hand(first) if first else ()), *(hands if len(hands) == 1 else _menu(_("Play for"), hands))]
    items += _menu(_("When attacked"), standing)
    for step in seen["moves"]:
        items += _menu(step["label"], _played([step]), step["warning"]) if "warning" in step else _played([step])
    title = (
        _("The moves of {name}", name=first["name"]) if first else "" if items else _("You have no move to make now.")
    )
    return Item("", "", _paged(items, title), title)


class _Menus:
    """A mark holds only for that seat and that moment of the fight."""

    def __init__(self, caller: Caller) -> None:
        seen = caller.found and views.fight_forms(caller.found, caller.seat)
        if not seen:
            raise _no_fight()
        self.seen, self.root = seen, _root(seen)
        self._moment = caller.seat.number, seen["fight"]["sides"], seen["moment"]

    def mark(self, item: Item) -> str:
        return mark(self._moment, item.line or (item.label, item.title, item.items[0].line or item.items[0].label))

    def _under(self, menu: Item) -> Iterator[Item]:
        for item in menu.items:
            yield item
            yield from self._under(item)

    def find(self, wanted: str) -> Item:
        if found := next((item for item in self._under(self.root) if self.mark(item) == wanted), None):
            return found
        raise _moved_on()


def moves(caller: Caller, wanted: str = "") -> list[Reply]:
    """The seat's first menu, under the fight; or the one with that mark."""
    menus = _Menus(caller)
    menu = menus.find(wanted) if wanted else menus.root
    offered = tuple(
        Button(item.label, Press(Act.MOVE if item.line else Act.MOVES, caller.session.id, 0, menus.mark(item)))
        for item in menu.items
    )
    shown = Result({}, Display(menu.title)) if wanted else _shown(menus.seen).adding(*filter(None, [menu.title]))
    return replies(shown, offered, private=True, pages=PAGES)


def line_of(caller: Caller, press: Press) -> str:
    return _Menus(caller).find(press.mark).line
