"""Runs short pieces of work one after another in one thread, so that they can share a step, like a commit.

Threads that take turns at one interpreter cost more than a roll does. A piece that is slow is left behind with its
thread, and another thread goes on with the rest.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from time import monotonic, thread_time
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Part = TypeVar("Part")
Reply = TypeVar("Reply")


class Piece(Generic[T]):
    """Work for a thread. `ended` is called on the event loop, with the seconds of processor that it took."""

    def __init__(self, steps: Generator[Any, Any, T], ended: Callable[[float], None]) -> None:
        self.done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.steps, self.ended = steps, ended
        self.step: Callable[[], Any] = steps.__next__
        self.part: Any = None
        self._context = copy_context()
        self._end: BaseException | None = None
        self._used = 0.0

    def advance(self) -> bool:
        """Run it until it yields a part, or ends. Says whether it has ended."""
        start = thread_time()
        try:
            self.part = self._context.run(self.step)
        except BaseException as end:
            self._end = end
        self._used += thread_time() - start
        return self._end is not None

    def answer(self) -> None:
        end, self._end = self._end, None  # its traceback holds this piece
        self.ended(self._used)
        if self.done.cancelled():
            return
        if isinstance(end, StopIteration):
            self.done.set_result(end.value)
        else:
            assert end is not None
            self.done.set_exception(end)


class Convoy(Generic[Part, Reply]):
    """A piece may yield a part. `share` is given those that are ready, and has a reply for each. For one event loop."""

    PATIENCE = 0.002  # seconds for which one step may hold up the others

    def __init__(self, pool: Executor, share: Callable[[list[Part]], Sequence[Reply]]) -> None:
        self._pool, self._share = pool, share
        self._new: deque[Piece[Any]] = deque()
        self._halfway: deque[Piece[Any]] = deque()
        self._resumed: deque[Piece[Any]] = deque()
        self._ended: deque[Piece[Any]] = deque()
        self._count = 0
        self._lead: object = None  # stands for the round that is counted on to take what waits
        self._moved: float | None = None  # when it began its present step; None until it has a thread
        self._next_look: asyncio.Handle | None = None

    def add(self, piece: Piece[Any]) -> None:
        self._new.append(piece)
        self._count += 1
        if self._next_look is None:  # soon, and not now: those that came with it go in the same round
            self._next_look = asyncio.get_running_loop().call_soon(self._look)

    def _look(self, finished: object = None) -> None:
        loop = asyncio.get_running_loop()
        if self._next_look:
            self._next_look.cancel()
        if finished is self._lead:
            self._lead = None
        for piece in _taken(self._ended):
            self._count -= 1
            piece.answer()
        held_up = self._moved is not None and monotonic() - self._moved > self.PATIENCE
        if (self._new or self._halfway or self._resumed) and (self._lead is None or held_up):
            self._lead, self._moved = object(), None
            self._pool.submit(self._round, loop, self._lead)
        self._next_look = loop.call_later(self.PATIENCE, self._look) if self._count > 1 else None

    def _round(self, loop: asyncio.AbstractEventLoop, token: object) -> None:
        def stepping() -> None:
            if self._lead is token:
                self._moved = monotonic()

        def advance(pieces: deque[Piece[Any]]) -> None:
            for piece in _taken(pieces):
                stepping()
                (self._ended if piece.advance() else self._halfway).append(piece)

        advance(self._new)
        if ready := list(_taken(self._halfway)):
            stepping()
            try:
                for piece, reply in zip(ready, self._share([piece.part for piece in ready]), strict=True):
                    piece.step = partial(piece.steps.send, reply)
            except Exception as problem:
                for piece in ready:
                    piece.step = partial(piece.steps.throw, problem)
            self._resumed.extend(ready)
        advance(self._resumed)
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(self._look, token)


def _taken(pieces: deque[T]) -> Iterator[T]:
    """Other threads may be taking from it too."""
    with suppress(IndexError):
        while pieces:
            yield pieces.popleft()
