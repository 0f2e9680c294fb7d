"""Someone on Discord at the table of their channel. All of this waits on the database, so it runs in a thread."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.discord.replies import Reply
from paravent.table.session import Job, Seat, Session, Upload
from paravent.table.tables import Tables

_ = Messages(__file__)


class Place(NamedTuple):
    """The channel whose table it is: for a thread, its parent, unless it is a forum. Direct messages have server 0."""

    server: int
    channel: int
    group: bool = False  # direct messages between people, where the bot is no member and only answers commands

    @property
    def key(self) -> str:
        return f"discord:{'group' if self.group else self.server}:{self.channel}"

    @property
    def server_key(self) -> str:
        """That of the table which only holds the macros shared by the server's channels."""
        return f"discord:{self.server}"

    @classmethod
    def of(cls, key: str | None) -> "Place | None":
        """The channel that can be told of that table."""
        found = re.fullmatch("discord:([0-9]+):([0-9]+)", key or "")
        return cls(int(found[1]), int(found[2])) if found else None


class Person(NamedTuple):
    id: int
    name: str
    bot: bool = False

    def human(self) -> "Person":
        if self.bot:
            raise ParaventError(Code.USAGE, _("That is a bot. Pick a person."))
        return self

    @property
    def identity(self) -> str:
        return f"discord:{self.id}"


class Event(NamedTuple):
    """What Discord tells of a command, a press or a message."""

    id: str
    place: Place
    person: Person
    language: str
    channel_name: str = ""
    server_name: str = ""
    whispers: bool = True  # an answer can be shown to this person alone, which is not so for a message
    doubtful: bool = False  # a message that may be chat, or meant for another bot
    manages_channel: bool = False
    manages_server: bool = False
    unowned: bool = False  # direct messages between people, of whom Discord names none as the owner
    former: Place | None = None  # whose table may have been played here before: for a post, its forum
    thread: int = 0  # if it happened in one that shares its parent's table
    people: tuple[Person, ...] = ()  # those mentioned
    names: Callable[[int], str | None] = lambda _id: None  # of roles and channels


class Question(NamedTuple):
    """A heavy line, to be answered by a worker, and how to show that answer."""

    job: Job
    show: Callable[[Result], list[Reply]]


Answer = list[Reply] | Question


class Caller:
    """The table and the seat are made when first needed, so that an event which gets silence leaves no trace."""

    def __init__(self, tables: Tables, event: Event) -> None:
        self.tables = tables
        self.event = event
        self.alone = not (event.place.server or event.place.group)
        self.found = tables.find(event.place.key)
        self.language = (self.found and self.found.about().language) or event.language
        self.logged: list[int] = []
        self.hushed = event.doubtful  # no refusal is told, until the table knows the line for its own
        self.delicate: Collection[Code] = ()  # refusals that a channel must not read, though they answer a message
        self._seat: Seat | None = None

    # Not `cached_property`: in Python 3.11 it has one lock for all instances, so a slow table would stop the others.
    @property
    def session(self) -> Session:
        if self.found is None:
            event = self.event
            name = f"#{event.channel_name}" if event.place.server else f"@{event.channel_name or event.person.name}"
            self.found = self.tables.ensure(event.place.key, name, self.parent())
        return self.found

    @property
    def seat(self) -> Seat:
        if self._seat is None:
            person = self.event.person
            self._seat = self.session.identify(person.identity, person.name, gm=True if self.alone else None)
        return self._seat

    def parent(self) -> Session | None:
        return self._server() if self.event.place.server else None

    def left_behind(self) -> tuple[str, ...]:
        """A note for a table that has only just begun, where another one used to be played."""
        former = self.event.former and self.tables.find(self.event.former.key)
        if former and former.about().last and not (self.found and self.found.about().last > 1):
            return (_("This table is new. “/table restore” brings back the one that was played here before."),)
        return ()

    def _server(self) -> Session:
        return self.tables.ensure(self.event.place.server_key, self.event.server_name or "Discord")

    def begin(self, line: str, upload: Upload | None = None) -> Result | Job:
        begun = self.session.begin(line, self.seat, upload, self.event.id)
        if isinstance(begun, Result) and begun.id:
            self.logged += filter(None, (begun.fields.get("closes"), begun.id))
        return begun

    def play_for_server(self, line: str, upload: Upload | None = None, *, changes: bool = True) -> Result:
        """Play a `macro` line on the macros that the server's channels share."""
        if not self.event.place.server:
            raise ParaventError(Code.USAGE, _("A direct message has no server to share macros with."))
        if changes and not self.event.manages_server:
            raise ParaventError(Code.FORBIDDEN, _("Only someone who manages the server may change its macros."))
        person, server = self.event.person, self._server()
        seat = server.identify(person.identity, person.name, gm=self.event.manages_server)
        return server.play(line, seat, upload, self.event.id)
