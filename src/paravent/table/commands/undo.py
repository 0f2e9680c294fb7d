"""`undo`: an entry keeps what its documents held before it, so taking back any line is the same few steps."""

import json
from collections.abc import Iterator

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.topics import Example, Topic
from paravent.base.words import Word, shortened
from paravent.storage.store import LIVE, UNDONE, Entry
from paravent.table import entries, permissions
from paravent.table.characters.repository import key_of
from paravent.table.command import Command, take_id
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, OWNER
from paravent.table.prompts import ID
from paravent.table.seats import ONLOOKER

_ = Messages(__file__)

UNDO = Word("undo", "annule", "annuler")
REACH = 200  # how far back a seat may reach past other seats' lines
STRIDE = 20


def undo(context: Context, reader: Reader) -> Result:
    permissions.require(context, permissions.PLAYER_UNDO)
    reader, number = take_id(reader)
    if reader.take(ID):
        raise reader.wanted(_("an entry's number"))
    reader.finish([ID])
    top = context.transaction.last_live()
    entry = top if number is None else entries.single(context.transaction, number).entries[0]
    if entry is None or top is None:
        raise ParaventError(Code.CONFLICT, _("There is nothing to undo."))
    if not context.seat.gm and entry.seat != context.seat.number:
        raise _not_yours(context)
    if entry.state == UNDONE:
        raise ParaventError(Code.CONFLICT, _("Entry {id} is already undone.", id=entry.id))
    if entry.state != LIVE:
        raise ParaventError(Code.CONFLICT, _("Entry {id} cannot be undone.", id=entry.id))
    if entry.id != top.id and (later := _in_the_way(context, entry, top)):
        message = _("Entry {id} cannot be undone before entry {later}.", id=entry.id, later=later.id)
        raise ParaventError(Code.CONFLICT, message)

    backing = json.loads(entry.backing)
    context.documents.write({(kind, key): before for kind, key, before in backing["before"]})
    context.entry.undone = (*backing.get("closed", ()), entry.id)
    context.entry.record("undo")
    mine, theirs = (entries.seen(entry, entries.audience_of(entry, seat)) for seat in (context.seat, ONLOOKER))
    own, public = (_said(seen).adding(undoes=list(context.entry.undone)) for seen in (mine, theirs))
    if own.text != public.text or mine.get("line") != theirs.get("line"):
        context.entry.privately(public)
    return own


def _said(seen: entries.Seen) -> Result:
    """What the entry's card told a seat, in short."""
    title, body, verdict = (" ".join(seen["display"][key].split()) for key in ("title", "body", "verdict"))
    if not seen.get("hidden") and (said := " ▶ ".join(shortened(one, 200) for one in (title or body, verdict) if one)):
        return say(_("Entry {id} is undone: {line}", id=seen["id"], line=said))
    return say(_("Entry {id} is undone.", id=seen["id"]))


def undoable(context: Context) -> list[int]:
    """The entries that this seat may undo now, newest first. Only a seat's last can be one."""
    top = context.transaction.last_live()
    if top is None or not permissions.allows(context, permissions.PLAYER_UNDO):
        return []
    own = context.seat.number
    wanted = {own, top.seat, *(seat.number for seat in context.rights.seats())} if context.seat.gm else {own}
    found = []
    for entry in _backwards(context, top):
        if entry.state == LIVE and entry.seat in wanted:
            wanted.remove(entry.seat)
            found += [entry.id] if entry.id == top.id or not _in_the_way(context, entry, top) else []
        if not wanted:
            break
    return found


def _backwards(context: Context, top: Entry) -> Iterator[Entry]:
    """Those within reach, a few at a time: the ones sought are seldom far."""
    yield top
    for end in range(top.id - 1, max(0, top.id - 1 - REACH), -STRIDE):
        yield from context.transaction.walk(max(0, end - STRIDE), end, newest=True)


def _not_yours(context: Context) -> ParaventError:
    message = _("Only the GM may undo another seat's line.")
    if own := undoable(context):
        message += " " + _("To take back your own, write “undo id {id}”.", id=own[0])
    return ParaventError(Code.FORBIDDEN, message)


def _in_the_way(context: Context, entry: Entry, top: Entry) -> Entry | None:
    """Only a roll can be taken from under later lines, and only if they are other seats' and changed other things."""
    result = json.loads(entry.result)
    if top.id - entry.id > REACH or result["kind"] == "change":
        return top
    touched, later = _touched(entry), context.transaction.walk(entry.id, top.id, newest=True)
    if not context.seat.gm:  # a player's line stands once a character that it concerns has changed hands
        concerned = {key for kind, key in touched if kind == CHARACTER.name} | {key_of(result.get("character") or "")}
        touched |= {(OWNER.name, key) for key in concerned}
    live = (other for other in later if other.state == LIVE)
    return next((other for other in live if other.seat == entry.seat or touched & _touched(other)), None)


def _touched(entry: Entry) -> set[tuple[str, str]]:
    return {(kind, key) for kind, key, _before in json.loads(entry.backing).get("before", ())}


Command(
    UNDO,
    run=undo,
    help=Topic(
        UNDO,
        _.later("Take back the last line that rolled or changed something. The log keeps it, marked as undone."),
        forms=(
            (_.later("undo"), _.later("Repeat it to go further back. A player undoes only their own lines.")),
            (_.later("undo id N"), _.later("Entry N, if it is its seat's last and nothing since depends on it.")),
        ),
        examples=(
            Example(_.later("3d6"), _.later("A roll made by mistake.")),
            Example(_.later("undo"), _.later("It no longer counts.")),
        ),
    ),
)
