"""What a button does. The table decides whether the person who pressed it may."""

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.discord import calls, fights, resetting
from paravent.discord.context import Answer, Caller
from paravent.discord.replies import Act, Press, Reply, mark
from paravent.discord.showing import PAGES, announce, buttons, play, replies
from paravent.table.language import word

_ = Messages(__file__)

# Once a press has worked, these buttons of its message have no more use.
SPENT = {
    Act.CHOOSE: {Act.CHOOSE},
    Act.UNDO: {Act.CHOOSE, Act.UNDO},
    Act.MOVE: {Act.MOVE, Act.MOVES},
    Act.WAY: {Act.WAY},
    Act.SHOW: {Act.SHOW},
    Act.TELL: {Act.TELL},
    Act.RESET: {Act.RESET, Act.EXPORT},
    Act.RESTORE: {Act.RESTORE},
}
SWAPPING = (Act.RESET, Act.RESTORE)  # they change which table is the channel's


def pressed(press: Press, caller: Caller) -> Answer:
    if press.act is Act.RESTORE:
        return resetting.restore(caller, press.table)
    if caller.found is None or caller.found.id != press.table:
        raise ParaventError(Code.NOT_FOUND, _("This button belongs to a table that is no longer here."))
    match press.act:
        case Act.CHOOSE:
            return play(caller, _chosen(caller, press))
        case Act.UNDO:
            return play(caller, f"{word('undo')} {word('id')} {press.entry}")
        case Act.AGAIN:
            entry = caller.session.entry(press.entry, caller.seat)
            if entry["seat"] != caller.seat.number:
                raise ParaventError(Code.FORBIDDEN, _("That roll is not yours."))
            return play(caller, entry["again"])
        case Act.READ:
            return _read(caller, press.entry)
        case Act.MOVES:
            return fights.moves(caller, press.mark)
        case Act.MOVE:
            return play(caller, fights.line_of(caller, press))
        case Act.ANSWER | Act.WAY:
            return calls.pressed(caller, press)
        case Act.CLOSE | Act.RESULTS | Act.SHOW:
            return calls.manage(caller, press)
        case Act.TELL:
            return announce(caller.session, press)
        case Act.EXPORT:
            return resetting.export(caller)
        case Act.RESET:
            return resetting.reset(caller)


def _chosen(caller: Caller, press: Press) -> str:
    offers = caller.session.entry(press.entry, caller.seat).get("offers", ())
    for offer in offers:
        if mark(offer["choice"]) == press.mark:
            return str(offer["line"])
    raise ParaventError(Code.CONFLICT, _("That choice is no longer open."))


def _read(caller: Caller, number: int) -> list[Reply]:
    entry = Result.from_json(caller.session.entry(number, caller.seat))
    if entry.fields.get("hidden"):
        raise ParaventError(Code.FORBIDDEN, _("Only the GM and the one who rolled may read a secret roll."))
    # Otherwise the channel's own message has the buttons.
    own = entry.fields["seat"] == caller.seat.number and entry.fields["secret"]
    return replies(entry, buttons(caller.session, entry) if own else (), private=True, pages=PAGES)
