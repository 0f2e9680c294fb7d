"""The pool that runs a server's heavy jobs, with limits on their time and on how many may wait.

It has two lanes, so that a long study never keeps anyone's odds waiting. Rolls use neither.
In each, a table leaves a worker for the others.
"""

import asyncio
import os
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from typing import Protocol, Self, TypeVar

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, speaking
from paravent.workers.process import Progress, Worker
from paravent.workers.turns import ANYONE, Turns, Who

_ = Messages(__file__)

T_co = TypeVar("T_co", covariant=True)

_LONG = 0.1  # seconds, after which a job is likely to be in someone's way
_STARTING = 60  # seconds for a new process, which a slow disk or an antivirus may hold up: not the question's fault


class Job(Protocol[T_co]):
    """Anything picklable with these members."""

    @property
    def quick(self) -> bool: ...  # which lane it takes

    @property
    def language(self) -> str | None: ...  # None for the caller's

    def run(self, progress: Progress, /) -> T_co: ...


class Busy(ParaventError):
    """The queue is full. The same job may succeed in a moment."""


class Workers:
    """Use as `async with Workers() as workers`, on one event loop. A process starts when it is first needed."""

    def __init__(
        self, size: int | None = None, *, quick_seconds: float = 8, slow_seconds: float = 60, waiting: int = 32
    ) -> None:
        """Each lane has `size` workers, two at least for odds, and room for `waiting` more jobs."""
        size = size or max(2, min(4, (os.cpu_count() or 1) // 2))
        self._quick = _Lane(max(2, size), quick_seconds, waiting, spare=True)
        self._slow = _Lane(size, slow_seconds, waiting, spare=False)

    async def run(self, job: Job[T_co], progress: Progress | None = None, *, who: Who = ANYONE) -> T_co:
        """Cancelling this call stops the job's process."""
        lane = self._quick if job.quick else self._slow
        with speaking(job.language):
            async with lane.turn(who):
                return await lane.run(job, progress)

    async def close(self) -> None:
        await self._quick.close()
        await self._slow.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *raised: object) -> None:
        await self.close()


class _Lane:
    def __init__(self, size: int, seconds: float, waiting: int, *, spare: bool) -> None:
        self._size, self._seconds, self._waiting, self._spare = size, seconds, waiting, spare
        self._turns = Turns(size, max(1, size - 1))
        self._threads = ThreadPoolExecutor(size)  # to wait on pipes without holding the threads that rolls use
        self._idle: list[Worker] = []
        self._working: set[Worker] = set()

    @asynccontextmanager
    async def turn(self, who: Who) -> AsyncIterator[None]:
        """Waits for the right to a worker. A full queue still has room for a table that is not in it."""
        busy = Busy(Code.LIMIT, _("Too many heavy questions are waiting. Try again in a moment."))
        turns = self._turns
        if turns.waiting >= self._waiting and turns.knows(who.table) and not turns.is_free(who):
            raise busy
        try:
            async with asyncio.timeout(self._seconds):
                await turns.take(who)
        except TimeoutError:
            raise busy from None
        try:
            yield
        finally:
            turns.give_back(who)

    def _start_spare(self, module: str) -> None:
        """So that the next table's question does not wait for a process to start."""
        if self._spare and not self._idle and 0 < len(self._working) < self._size:
            with suppress(ParaventError):  # whoever needs it will be told
                self._idle.append(Worker())
                self._idle[-1].warm_up(module)

    async def run(self, job: Job[T_co], progress: Progress | None) -> T_co:
        loop = asyncio.get_running_loop()

        def tell(done: int, total: int) -> None:
            if progress:
                loop.call_soon_threadsafe(progress, done, total)

        while self._idle and not self._idle[-1].alive:
            self._idle.pop().close()
        worker = self._idle.pop() if self._idle else Worker()
        self._working.add(worker)
        spare = loop.call_later(_LONG, self._start_spare, type(job).__module__)
        try:
            async with asyncio.timeout(_STARTING) as clock:
                if not worker.warm:
                    warming = worker.wait_until_warm, type(job).__module__
                    await loop.run_in_executor(self._threads, copy_context().run, *warming)
                clock.reschedule(loop.time() + self._seconds)
                asked = worker.ask, job.run, tell, self._seconds
                answer: T_co = await loop.run_in_executor(self._threads, copy_context().run, *asked)
                return answer
        except ParaventError:
            raise
        except BaseException as problem:  # it may be halfway through an answer, so it cannot serve again
            worker.kill()
            await asyncio.to_thread(worker.close)
            if isinstance(problem, TimeoutError):
                message = _("That took more than {n} seconds, and was stopped.", n=format(self._seconds, "g"))
                raise ParaventError(Code.LIMIT, message) from None
            raise
        finally:
            spare.cancel()
            self._working.remove(worker)
            self._idle.append(worker)

    async def close(self) -> None:
        self._spare = False
        workers, self._idle = [*self._idle, *self._working], []
        for worker in workers:
            worker.kill()
        for worker in workers:
            await asyncio.to_thread(worker.close)
