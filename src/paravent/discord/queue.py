"""A queue of events for each table, so that the event loop never waits on the database or on odds."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from paravent.base.errors import ParaventError, internal
from paravent.base.locale import speaking
from paravent.discord import layout
from paravent.discord.backpressure import Backpressure
from paravent.discord.context import Answer, Caller, Event, Place, Question
from paravent.discord.hosting import advised
from paravent.discord.replies import Reply
from paravent.table.tables import Tables
from paravent.workers.pool import Workers
from paravent.workers.turns import Threads, Who

_log = logging.getLogger(__name__)

T = TypeVar("T")

THREADS = 4  # more would only take the interpreter from the event loop more often


def refused(error: ParaventError, *, private: bool) -> list[Reply]:
    return [Reply(layout.refusal(error), private, refusal=True)]


def _failed(event: Event, caller: Caller | None, problem: Exception) -> list[Reply]:
    if not isinstance(problem, ParaventError):
        _log.error("An event could not be answered", exc_info=problem)
        problem = internal(problem)
    if caller.hushed if caller else event.doubtful:
        return []
    return refused(problem, private=event.whispers or bool(caller and problem.code in caller.delicate))


def _channel(event: Event) -> Who:
    """Threads go by server, then by channel: one person may type in many channels, and each is a table."""
    return Who(event.place.server or event.place, event.place)


class Queues:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.workers = Workers(1)  # with matplotlib, one worker weighs as much as the bot
        self.answered: Callable[[str, Event, list[int]], None] = lambda table, event, entries: None
        self.backpressure = Backpressure()
        self._threads = Threads(THREADS, THREADS // 2, "paravent-table")
        self._glances = Threads(2, 1, "paravent-glance")
        self._queues: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()

    def queue(self, place: Place) -> asyncio.Lock:
        """A channel's lines are played in the order in which they came, and hold at most one thread."""
        return self._queues.setdefault(place, asyncio.Lock())

    async def in_thread(self, work: Callable[[], T], who: Who | None = None) -> T:
        return await self._threads.run(who or Who(object()), work)

    async def answer(self, event: Event, action: Callable[[Caller], Answer]) -> list[Reply]:
        """The replies to an event, which are a refusal if anything goes wrong."""
        channel = _channel(event)
        async with self.queue(event.place):
            await self.backpressure.give_way()
            caller, answer = await self.in_thread(lambda: self._act(event, action), channel)
            if caller and caller.logged:
                self.answered(caller.session.id, event, caller.logged)
        if not isinstance(answer, Question):
            return answer
        job, show = answer
        with speaking(job.language):
            try:
                result = await self.workers.run(job, who=Who(event.place, event.person.id))
                return await self.in_thread(partial(show, result), channel)
            except Exception as problem:
                return _failed(event, caller, problem)

    def _act(self, event: Event, action: Callable[[Caller], Answer]) -> tuple[Caller | None, Answer]:
        caller = None
        try:
            with speaking(event.language):
                caller = Caller(self.tables, event)
            with speaking(caller.language):
                try:
                    return caller, action(caller)
                except ParaventError as error:
                    raise advised(caller, error) from None
        except Exception as problem:
            with speaking(caller.language if caller else event.language):
                return caller, _failed(event, caller, problem)

    async def glance(self, event: Event, look: Callable[[Caller], list[str]]) -> list[str]:
        """Suggestions cannot be put off, so they stand in no queue."""

        def looked() -> list[str]:
            try:
                with speaking(event.language):
                    return look(Caller(self.tables, event))
            except ParaventError:  # playing the line will say what is wrong
                return []
            except Exception:
                _log.exception("A field could not be completed")
                return []

        return await self._glances.run(Who(event.place, event.person.id), looked)

    async def close(self) -> None:
        await self.workers.close()
        for threads in (self._threads, self._glances):
            await threads.close()
