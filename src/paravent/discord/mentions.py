"""Discord sends a mention or a custom emoji as a code, like `<@12>`. A table gets it as its author saw it."""

import re
from collections.abc import Iterable

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.discord.context import Caller, Person
from paravent.discord.layout import CONTENT
from paravent.discord.markdown import EMOJI, escaped, size
from paravent.discord.replies import Reply
from paravent.discord.slash import quoted
from paravent.table.language import word
from paravent.table.session import Seat

_ = Messages(__file__)

_MENTION = re.compile(r"<(@&|@|#)!?([0-9]{1,20})>")
_RECEIVER = re.compile(r"(?:<@!?([0-9]{1,20})>|(?<= )@(?=\w)([^@\"<>]+))\s*$")


def readable(caller: Caller, line: str) -> str:
    """The line with names in place of codes, so that the log reads well in a browser and in a file too."""
    reader = Reader(line)
    if reader.take(word("sheet")) and reader.take(word("sheet", "give")) and (found := _RECEIVER.search(line)):
        return f"{line[: found.start()]} {seated(caller, _person(caller, int(found[1]))) if found[1] else found[2]}"
    if not Reader(line).take(word("macro")):  # a macro keeps its emoji, which its answers will show
        line = EMOJI.sub(r"\1", line)
    return _MENTION.sub(lambda found: found[1][0] + _name(caller, found[1], int(found[2])), line)


def seated(caller: Caller, person: Person) -> str:
    """Someone to whom the GM gives a character, as a line names them. They need not have played yet."""
    caller.session.require_gm(caller.seat)  # before a seat is made for someone else
    return quoted(caller.session.identify(person.human().identity, person.name).name)


def names(caller: Caller, text: str) -> str:
    """A list of those whom the GM asks, in which mentions need no commas."""
    listed = re.sub("<@!?([0-9]{1,20})>", lambda found: f",{seated(caller, _person(caller, int(found[1])))},", text)
    return ", ".join(filter(None, map(str.strip, listed.split(","))))


def with_emoji(reply: Reply, line: str) -> Reply:
    """The custom emoji of a line, drawn again in its answer if there is room."""
    codes = {escaped(found[1]): found[0] for found in EMOJI.finditer(line)}
    if not codes:
        return reply
    content = re.sub("|".join(map(re.escape, codes)), lambda found: codes[found[0]], reply.content)
    return reply._replace(content=content) if size(content) <= CONTENT else reply


def pinging(reply: Reply, seats: Iterable[Seat]) -> Reply:
    """With a row that notifies those of these seats who are on Discord, if there is room."""
    people = tuple(int(found[1]) for seat in seats if (found := re.fullmatch("discord:([0-9]+)", seat.identity or "")))
    content = "\n".join([reply.content, " ".join([*(f"<@{id}>" for id in people), escaped(_("Your move."))])])
    return reply._replace(content=content, pings=people) if people and size(content) <= CONTENT else reply


def _known(caller: Caller, id: int) -> Person | None:
    """Discord names those whom an event mentions. If it has not, they may have a seat."""
    seats = caller.found.seats() if caller.found else ()
    people = (*caller.event.people, *(Person(id, one.name) for one in seats if one.identity == Person(id, "").identity))
    return next((person for person in people if person.id == id), None)


def _person(caller: Caller, id: int) -> Person:
    if person := _known(caller, id):
        return person
    raise ParaventError(Code.NOT_FOUND, _("Discord did not say who that is. Use “/sheet give”."))


def _name(caller: Caller, kind: str, id: int) -> str:
    if kind == "@":
        return person.name if (person := _known(caller, id)) else "?"
    return caller.event.names(id) or "?"
