"""Changing which table is a channel's. The one that it had is set aside, never deleted, and can be brought back."""

from pathlib import Path
from tempfile import TemporaryDirectory

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.discord.context import Answer, Caller
from paravent.discord.markdown import escaped
from paravent.discord.replies import BUTTONS, Act, Button, Press, Reply, said
from paravent.discord.showing import FILE, attached
from paravent.discord.slash import Slash, Values
from paravent.table.session import Session

_ = Messages(__file__)


def _ask(caller: Caller, _values: Values) -> Answer:
    session = caller.session
    session.require_gm(caller.seat)
    question = _(
        "Start a new table here, with no characters, macros, settings or log? The GM stays. "
        "This table is set aside, and “/table restore” brings it back. Its export holds every secret."
    )
    offered = (_("Export this table"), Act.EXPORT), (_("Start a new table"), Act.RESET)
    return [Reply(escaped(question), True, tuple(Button(label, Press(act, session.id)) for label, act in offered))]


def export(caller: Caller) -> Answer:
    caller.session.require_gm(caller.seat)
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.jsonl")
        caller.tables.export(caller.session, str(path))
        file = attached(path.name, path.read_text(encoding="utf-8"))
    if len(file.content) > FILE:
        raise ParaventError(Code.LIMIT, _("It is too big for Discord. Use “paravent tables export” beside the bot."))
    how = _("The whole table, secrets included. “paravent tables import FILE --as NAME” opens it.")
    return [Reply(escaped(how), True, files=(file,))]


def reset(caller: Caller) -> Answer:
    old = caller.session
    old.require_gm(caller.seat)
    about = old.about()
    new = caller.tables.create(about.name, language=about.language, parent=caller.parent())
    for seat in old.seats():
        if seat.gm and seat.identity:
            new.identify(seat.identity, seat.name, gm=True)
    _install(caller, new)
    return _told(_("{name} started a new table here. “/table restore” brings back the earlier one.", name=_who(caller)))


def _earlier(caller: Caller) -> list[tuple[str, str]]:
    """The id and a description of each table that may be brought here, newest first."""
    event = caller.event
    return [
        (table.id, _("{name}, last played on {day}", name=table.name, day=table.played[:10]))
        for table in reversed(caller.tables.all())
        if table.played and table.key in (_aside(caller, table.id), (event.former or event.place).key)
        if table.key != event.place.key
    ]


def _offer(caller: Caller, _values: Values) -> Answer:
    if not (earlier := _earlier(caller)):
        raise ParaventError(Code.NOT_FOUND, _("No earlier table was played here."))
    question = _("Which table comes back here, with its GM, characters and log? The present one is set aside.")
    return [
        Reply(escaped(question), True, tuple(Button(text, Press(Act.RESTORE, id)) for id, text in earlier[:BUTTONS]))
    ]


def restore(caller: Caller, table: str) -> Answer:
    if table not in dict(_earlier(caller)):
        raise ParaventError(Code.NOT_FOUND, _("This button belongs to a table that is no longer here."))
    wanted = caller.tables.open(table)
    # In a new post nobody is GM yet, so a table with no GM is not asked.
    if not (caller.event.manages_channel or caller.alone):
        ruled = [one for one in (caller.found,) if one and any(seat.gm for seat in one.seats())]
        if not all(_is_gm(caller, one) for one in (wanted, *ruled)):
            message = _("Only the GM of both tables, or someone who manages this channel, may do that.")
            raise ParaventError(Code.FORBIDDEN, message)
    _install(caller, wanted)
    return _told(_("{name} brought back an earlier table, with its GM, characters and log.", name=_who(caller)))


def _is_gm(caller: Caller, session: Session) -> bool:
    return any(seat.gm and seat.identity == caller.event.person.identity for seat in session.seats())


def _aside(caller: Caller, table: str) -> str:
    return f"{caller.event.place.key}:{table}"


def _install(caller: Caller, session: Session) -> None:
    leaving = [(caller.found, _aside(caller, caller.found.id))] if caller.found else []
    caller.tables.rekey(*leaving, (session, caller.event.place.key))


def _who(caller: Caller) -> str:
    return caller.event.person.name


def _told(text: str) -> list[Reply]:
    return said(text, private=False)


COMMANDS = (
    Slash(Word("reset", "réinitialise"), _.later("GM: start a new table here. It asks first."), (), _ask, quiet=True),
    Slash(
        Word("restore", "restaure"),
        _.later("Bring back an earlier table of this channel, or the one that this forum's posts shared."),
        (),
        _offer,
        quiet=True,
    ),
)
