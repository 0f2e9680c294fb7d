"""What no line can answer, since it rests on how Discord is used and on who is who there."""

from functools import partial
from urllib.parse import urlsplit

from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.base.words import Word
from paravent.discord import resetting
from paravent.discord.context import Answer, Caller, Person
from paravent.discord.layout import lay_out
from paravent.discord.markdown import escaped
from paravent.discord.replies import Reply, said
from paravent.discord.showing import PAGES, replies
from paravent.discord.slash import Field, Slash, Type, Values
from paravent.systems import INSTALLED
from paravent.table.language import word

_ = Messages(__file__)

_WHO = Field(Word("who", "qui"), _.later("The new GM. Default: you."), Type.USER)
_ALSO = Field(Word("also", "aussi"), _.later("The present GM stays one too."), Type.BOOLEAN)
_RENEW = Field(Word("renew", "renouveler"), _.later("Your earlier links stop working."), Type.BOOLEAN)


def commands(url: str) -> tuple[Slash, ...]:
    linked = _.later("GM: your private link to this table in the browser.")
    return (
        Slash(word("sheet", "show"), _.later("The GM, the players and the settings."), (), _show, quiet=True),
        Slash(Word("gm", "mj"), _.later("Name the GM, if you manage this channel."), (_WHO, _ALSO), _name_gm),
        Slash(Word("link", "lien"), linked, (_RENEW,), partial(_link, url), quiet=True),
        *resetting.COMMANDS,
    )


def guide(*, private: bool) -> list[Reply]:
    named = ", ".join(f"/{system.word}" for system in INSTALLED)
    rows = (
        _("“/roll” takes any line, like 3d6+2. So does a message that mentions me, or one sent to me directly."),
        _("Each game has its command: {commands}.", commands=named),
        _("“/sheet import” or “/sheet new” brings your character. Then “/as” rolls a skill by its name."),
        _("“/odds” gives the chances, “/fight” runs a fight, and “/macro” keeps your shortcuts."),
        _("Each channel is a table. Whoever manages the channel names its GM with “/table gm”."),
    )
    laid = lay_out(Display("paravent", body="\n".join(rows), notes=(_("“/help” with a topic says more."),)))
    return [Reply(page, private) for page in laid.pages]


def advised(caller: Caller, error: ParaventError) -> ParaventError:
    """A refusal that only a GM would have been spared says how to get one, at a table that has none."""
    if error.code in (Code.FORBIDDEN, Code.MISSING, Code.NOT_FOUND) and (notes := caller.left_behind()):
        return ParaventError(error.code, " ".join((error.message, *notes)))
    if error.code is Code.FORBIDDEN and caller.found and caller.found.lacks_gm(error):
        return ParaventError(error.code, f"{error.message} {_no_gm()}")
    return error


def _no_gm() -> str:
    return _("This table has no GM yet. Whoever manages the channel names one with “/table gm”.")


def _show(caller: Caller, _values: Values) -> Answer:
    settings = caller.session.play(str(word("set")), caller.seat)
    seats = caller.session.seats()
    gms, players = (", ".join(seat.name for seat in seats if seat.gm is gm) for gm in (True, False))
    rows = (
        _("GM: {names}", names=gms) if gms else _no_gm(),
        _("Players: {names}", names=players or "—"),
        *caller.left_behind(),
        settings.display.body,
    )
    display = settings.display._replace(title=caller.session.about().name, body="\n".join(rows))
    return replies(Result({}, display), private=True, pages=PAGES)


def _name_gm(caller: Caller, values: Values) -> Answer:
    if caller.alone:
        raise ParaventError(Code.USAGE, _("In a direct message you are the GM already."))
    named: Person = values.get(_WHO.name, caller.event.person)
    if not caller.event.manages_channel:
        _require_say(caller, named)
    session = caller.session
    gm = session.identify(named.identity, named.name, gm=True)
    for seat in () if values.get(_ALSO.name) else session.seats():
        if seat.gm and seat.number != gm.number:
            session.set_gm(seat.number, gm=False)
    # In public, since the GM reads everyone's sheets and secret rolls.
    return said(_("{name} is now the GM of this table.", name=gm.name), private=False)


def _require_say(caller: Caller, named: Person) -> None:
    """Direct messages have no permissions. There the GM hands over, and with no owner anyone names the first."""
    event = caller.event
    if event.place.group and caller.seat.gm:
        return
    if not event.unowned:
        raise ParaventError(Code.FORBIDDEN, _("Only someone who manages this channel may name its GM."))
    session = caller.session
    if any(seat.gm for seat in session.seats()):
        session.require_gm(caller.seat)
    log = session.latest(caller.seat, session.about().last) if named.id == event.person.id else ()
    if any(entry.get("hidden") for entry in log):
        raise ParaventError(Code.FORBIDDEN, _("The GM reads secret rolls, so ask whoever made some here to name you."))


def _link(url: str, caller: Caller, values: Values) -> Answer:
    session, seat = caller.session, caller.seat
    session.require_gm(seat)
    if values.get(_RENEW.name):
        session.revoke(seat)
    warning = _("This link opens the table as you, with every secret. Keep it to yourself.")
    rows = [escaped(warning), f"<{url}/t/{session.id}#token={session.grant(seat)}>"]
    if urlsplit(url).hostname in ("127.0.0.1", "localhost"):
        rows.append("-# " + escaped(_("It works on the bot's own computer only, while “paravent serve” runs there.")))
    return [Reply("\n".join(rows), private=True)]
