"""Lines that arrive while a commit is under way share the next one.

SQLite has one writer, and a commit costs more than a roll. A line that finds the server idle waits for nothing.
"""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar

from paravent.table.tables import Tables

T = TypeVar("T")

MOST = 32  # in one commit


class Batches:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._waiting: list[tuple[Callable[[], Any], asyncio.Future[Any]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], T]) -> T:
        """What `work` returns, once what it wrote is on disk."""
        if not self._tables.one_writer:
            return await asyncio.to_thread(work)
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((partial(copy_context().run, work), done))
        self._writer = self._writer or asyncio.create_task(self._write())
        return await done

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MOST], self._waiting[MOST:]
            try:
                outcomes = await asyncio.to_thread(self._tables.together, [work for work, _done in batch])
            except Exception as problem:
                outcomes = [problem] * len(batch)
            for (_work, done), outcome in zip(batch, outcomes, strict=True):
                if not done.cancelled():
                    (done.set_exception if isinstance(outcome, Exception) else done.set_result)(outcome)
        self._writer = None
