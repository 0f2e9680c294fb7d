"""What a button does. The table decides whether the person who pressed it may."""

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.discord import fights
from paravent.discord.context import Answer, Visit
from paravent.discord.replies import Act, Press, Reply, mark
from paravent.discord.showing import PAGES, buttons, play, replies
from paravent.lines.commands import UNDO
from paravent.table.prompts import ID

_ = Messages(__file__)

# Once a press has worked, these buttons of its message have no more use.
SPENT = {
    Act.CHOOSE: {Act.CHOOSE},
    Act.UNDO: {Act.CHOOSE, Act.UNDO},
    Act.MOVE: {Act.MOVE},
}


def pressed(press: Press, visit: Visit) -> Answer:
    if visit.found is None or visit.found.id != press.table:
        raise ParaventError(Code.NOT_FOUND, _("This button belongs to a table that is no longer here."))
    match press.act:
        case Act.CHOOSE:
            return play(visit, _chosen(visit, press))
        case Act.UNDO:
            return play(visit, f"{UNDO} {ID} {press.entry}")
        case Act.AGAIN:
            entry = visit.session.entry(press.entry, visit.seat)
            if entry["seat"] != visit.seat.number:
                raise ParaventError(Code.FORBIDDEN, _("That roll is not yours."))
            return play(visit, entry["again"])
        case Act.READ:
            return _read(visit, press.entry)
        case Act.MOVES:
            return fights.moves(visit)
        case Act.MOVE:
            return play(visit, fights.line_of(visit, press))


def _chosen(visit: Visit, press: Press) -> str:
    offers = visit.session.entry(press.entry, visit.seat).get("offers", ())
    for offer in offers:
        if mark(offer["choice"]) == press.mark:
            return str(offer["line"])
    raise ParaventError(Code.CONFLICT, _("That choice is no longer open."))


def _read(visit: Visit, number: int) -> list[Reply]:
    entry = Result.from_json(visit.session.entry(number, visit.seat))
    if entry.fields.get("hidden"):
        raise ParaventError(Code.FORBIDDEN, _("Only the GM and the one who rolled may read a secret roll."))
    # Otherwise the channel's own message has the buttons.
    own = entry.fields["seat"] == visit.seat.number and entry.fields["secret"]
    return replies(entry, buttons(visit.session, entry) if own else (), private=True, pages=PAGES)
