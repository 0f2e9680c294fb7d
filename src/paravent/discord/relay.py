"""Telling a channel of what is played at its table elsewhere: in a browser, or at a terminal."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, speaking
from paravent.base.result import Result
from paravent.discord.boards import Boards, Drawn, drawn
from paravent.discord.context import Event, Place
from paravent.discord.queue import Queues
from paravent.discord.replies import Reply, said
from paravent.discord.showing import to_channel
from paravent.table.session import ONLOOKER

_ = Messages(__file__)
_log = logging.getLogger(__name__)

PAUSE = 0.2  # seconds between two looks at one table
RETRY = 5
MOST = 20  # entries told at once, so that a script cannot flood a channel for an hour


@dataclass(slots=True)
class _Followed:
    place: Place | None  # None if it is no channel's
    last: int = 0  # every entry up to this one is dealt with
    answered: set[int] = field(default_factory=set)  # later ones, that came from Discord
    boards: Boards = field(default_factory=Boards)


class Relay:
    """One process gets all the events of a channel, so it knows which entries it has answered, and tells the rest."""

    def __init__(
        self,
        queues: Queues,
        serves: Callable[[Place], bool],
        language: Callable[[Place], str],
        post: Callable[[Place, Reply], Awaitable[int | None]],
        redraw: Callable[[Place, int, Reply], Awaitable[None]],
    ) -> None:
        self._redraw = redraw
        self._queues, self._serves, self._language, self._post = queues, serves, language, post
        self._tables: dict[str, _Followed] = {}
        self._woken: set[str] = set()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._stop: Callable[[], None] = lambda: None

    async def start(self) -> None:
        """What was played while the bot was away stays in the log, and is not told."""
        tables, loop = self._queues.tables, asyncio.get_running_loop()
        await self.survey()

        def heard(table: str) -> None:
            loop.call_soon_threadsafe(self._wake, table)

        self._stop = await self._queues.in_thread(lambda: tables.listen(heard))

    async def survey(self) -> None:
        """Learn which table is each channel's. One that has moved is followed from its present entry."""
        for table in await self._queues.in_thread(self._queues.tables.all):
            known, place = self._tables.get(table.id), Place.of(table.key)
            if known is None or known.place != place:
                self._tables[table.id] = _Followed(place, table.entries)

    async def close(self) -> None:
        self._stop()
        self._woken.clear()
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def answered(self, table: str, event: Event, entries: list[int]) -> None:
        followed = self._tables.setdefault(table, _Followed(Place.of(event.place.key)))
        followed.boards.thread = event.thread
        followed.answered.update(entries)
        while followed.last + 1 in followed.answered:
            followed.last += 1
            followed.answered.remove(followed.last)

    def _wake(self, table: str) -> None:
        known = self._tables.get(table)
        if known is None or (known.place and self._serves(known.place)):
            self._woken.add(table)
            if table not in self._tasks:
                self._tasks[table] = asyncio.create_task(self._follow(table))

    async def _follow(self, table: str) -> None:
        try:
            while table in self._woken:
                await asyncio.sleep(PAUSE)
                self._woken.discard(table)
                try:
                    await self._tell(table)
                except ParaventError as error:
                    if error.code is not Code.STORAGE:  # the table is gone
                        return
                    self._woken.add(table)
                    await asyncio.sleep(RETRY)
        except Exception:
            _log.exception("A table could not be relayed")
        finally:
            del self._tasks[table]

    async def _tell(self, table: str) -> None:
        queues = self._queues
        if table not in self._tables:
            session = await queues.in_thread(partial(queues.tables.open, table))
            self._tables.setdefault(table, _Followed(Place.of(session.key)))
        followed = self._tables[table]
        if (place := followed.place) is None or not self._serves(place):
            return
        async with queues.queue(place):  # no line of Discord's is then between its commit and `answered`
            news, boards, ended = await queues.in_thread(partial(self._news, table, followed, self._language(place)))
        for reply in news:
            await self._post(place, reply)
        if pins := await followed.boards.show(place, boards, ended, self._post, self._redraw):
            await queues.in_thread(lambda: queues.tables.open(table).pin(pins))

    def _news(self, table: str, followed: _Followed, language: str) -> tuple[list[Reply], Drawn, str]:
        session = self._queues.tables.open(table)
        about = session.about()
        new = [number for number in range(followed.last + 1, about.last + 1) if number not in followed.answered]
        if new:  # these are told in the channel, so their boards go there too
            followed.boards.thread = 0
        replies: list[Reply] = []
        with speaking(about.language or language):
            if len(new) > MOST:
                replies += said(_("More was played elsewhere than is shown here: see “/table log”."), private=False)
            for number in new[-MOST:]:
                replies += to_channel(session, Result.from_json(session.entry(number, ONLOOKER)))
            followed.boards.recall(session.pins())
            boards, ended = drawn(session), _("This is over.")
        followed.last, followed.answered = about.last, set()
        return replies, boards, ended
