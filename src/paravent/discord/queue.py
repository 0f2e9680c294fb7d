"""Where events wait their turn at a table, so that the event loop never waits on the database or on odds."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from paravent.base.errors import ParaventError, internal
from paravent.base.locale import speaking
from paravent.discord import layout
from paravent.discord.backpressure import Rush
from paravent.discord.context import Answer, Event, Place, Question, Visit
from paravent.discord.hosting import advised
from paravent.discord.replies import Reply
from paravent.table.tables import Tables
from paravent.workers.pool import Workers

_log = logging.getLogger(__name__)

T = TypeVar("T")

THREADS = 4  # more would only take the interpreter from the event loop more often


def refused(error: ParaventError, *, private: bool) -> list[Reply]:
    return [Reply(layout.refusal(error), private, refusal=True)]


def _failed(event: Event, visit: Visit | None, problem: Exception) -> list[Reply]:
    if not isinstance(problem, ParaventError):
        _log.error("An event could not be answered", exc_info=problem)
        problem = internal(problem)
    if visit.hushed if visit else event.doubtful:
        return []
    return refused(problem, private=event.whispers or bool(visit and problem.code in visit.delicate))


class Desk:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.workers = Workers(1)  # for each lane: with matplotlib, one worker weighs as much as the bot
        self.answered: Callable[[str, Place, list[int]], None] = lambda table, place, entries: None
        self.rush = Rush()
        self._threads = ThreadPoolExecutor(THREADS, "paravent-table")
        self._glances = ThreadPoolExecutor(2, "paravent-glance")
        self._queues: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()

    def queue(self, place: Place) -> asyncio.Lock:
        """A channel's lines are played in the order in which they came, and hold at most one thread."""
        return self._queues.setdefault(place, asyncio.Lock())

    async def in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, work)

    async def answer(self, event: Event, action: Callable[[Visit], Answer]) -> list[Reply]:
        """The replies to an event, which are a refusal if anything goes wrong."""
        async with self.queue(event.place):
            await self.rush.give_way()
            visit, answer = await self.in_thread(lambda: self._visit(event, action))
            if visit and visit.logged:
                self.answered(visit.session.id, event.place, visit.logged)
        if not isinstance(answer, Question):
            return answer
        job, show = answer
        with speaking(job.language):
            try:
                return await self.in_thread(partial(show, await self.workers.run(job)))
            except Exception as problem:
                return _failed(event, visit, problem)

    def _visit(self, event: Event, action: Callable[[Visit], Answer]) -> tuple[Visit | None, Answer]:
        visit = None
        try:
            with speaking(event.language):
                visit = Visit(self.tables, event)
            with speaking(visit.language):
                try:
                    return visit, action(visit)
                except ParaventError as error:
                    raise advised(visit, error) from None
        except Exception as problem:
            with speaking(visit.language if visit else event.language):
                return visit, _failed(event, visit, problem)

    async def glance(self, event: Event, look: Callable[[Visit], list[str]]) -> list[str]:
        """Suggestions cannot be put off, so they stand in no queue."""

        def looked() -> list[str]:
            try:
                with speaking(event.language):
                    return look(Visit(self.tables, event))
            except ParaventError:  # playing the line will say what is wrong
                return []
            except Exception:
                _log.exception("A field could not be completed")
                return []

        return await asyncio.get_running_loop().run_in_executor(self._glances, looked)

    async def close(self) -> None:
        await self.workers.close()
        for threads in (self._threads, self._glances):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
