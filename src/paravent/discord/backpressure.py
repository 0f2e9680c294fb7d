"""Discord gives each interaction three seconds for a first response. When many are owed at once, those come first."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

CROWD = 40  # first responses owed


class Backpressure:
    patience = 1.0  # seconds spent waiting for the answer itself, before Discord is told to wait

    def __init__(self) -> None:
        self._owed = 0
        self._begun, self._over = asyncio.Event(), asyncio.Event()
        self._over.set()

    @contextmanager
    def owing(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def _count(self, change: int) -> None:
        self._owed += change
        if self._owed >= CROWD:
            self._begun.set()
            self._over.clear()
        elif self._owed <= CROWD // 2:
            self._begun.clear()
            self._over.set()

    async def wait_for(self, answer: asyncio.Future[Any]) -> None:
        """For as long as can be afforded, which in a rush is not at all."""
        if not self._begun.is_set():
            begun = asyncio.create_task(self._begun.wait())
            await asyncio.wait([answer, begun], timeout=self.patience, return_when=asyncio.FIRST_COMPLETED)
            begun.cancel()

    async def give_way(self) -> None:
        """Tables' threads would take the interpreter from the event loop. They wait, but never on a stalled Discord."""
        if not self._over.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._over.wait(), 3)
