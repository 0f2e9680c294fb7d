"""Shares a few threads or workers fairly: between tables first, then between the seats of each."""

import asyncio
import sys
from collections import Counter, deque
from collections.abc import Callable, Generator, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from paravent.workers.convoy import Convoy, Piece

T = TypeVar("T")


class Who(NamedTuple):
    """Someone with no table counts as a table of their own."""

    table: Hashable = None
    seat: Hashable = None


ANYONE = Who()


class Turns:
    """`size` places, of which a table holds at most `per_table`, and a seat one. For one event loop.

    Tables are served in rotation, as are the seats of each, and a seat's own requests in their order.
    """

    def __init__(self, size: int, per_table: int) -> None:
        self._size, self._per_table = size, per_table
        self._seats: set[Who] = set()  # that hold a place
        self._tables = Counter[Hashable]()
        self._queues: dict[Hashable, dict[Who, deque[asyncio.Future[None]]]] = {}
        self.waiting = 0

    def is_free(self, who: Who) -> bool:
        return len(self._seats) < self._size and self._tables[who.table] < self._per_table and who not in self._seats

    def knows(self, table: Hashable) -> bool:
        """Whether it holds a place or waits for one."""
        return table in self._tables or table in self._queues

    async def take(self, who: Who) -> None:
        if self.is_free(who):
            self._hold(who)
            return
        granted = asyncio.get_running_loop().create_future()
        self._queues.setdefault(who.table, {}).setdefault(who, deque()).append(granted)
        self.waiting += 1
        try:
            await asyncio.shield(granted)
        except asyncio.CancelledError:
            if granted.done():
                self.give_back(who)
            else:
                self._leave(who, granted)
            raise

    def give_back(self, who: Who) -> None:
        self._seats.remove(who)
        self._tables[who.table] -= 1
        if not self._tables[who.table]:
            del self._tables[who.table]
        if seats := self._queues.pop(who.table, None):  # whoever was just served goes to the back
            self._queues[who.table] = seats
            if who in seats:
                seats[who] = seats.pop(who)
        waiting = (other for seats in self._queues.values() for other in seats)
        if following := next(filter(self.is_free, waiting), None):
            granted = self._queues[following.table][following][0]
            self._leave(following, granted)
            self._hold(following)
            granted.set_result(None)

    def _hold(self, who: Who) -> None:
        self._seats.add(who)
        self._tables[who.table] += 1

    def _leave(self, who: Who, granted: asyncio.Future[None]) -> None:
        seats = self._queues[who.table]
        seats[who].remove(granted)
        self.waiting -= 1
        if not seats[who]:
            del seats[who]
        if not seats:
            del self._queues[who.table]


class Threads:
    """Threads for blocking work, shared by turns.

    Any busy thread slows the others, since they share one interpreter. So while other tables play, a seat that
    keeps sending slow work rests after each piece.
    """

    PROMPT = 0.01  # seconds of processor that are never counted
    SHARE, BURST = 0.1, 0.5  # beyond that: a seat's share of the time, and the seconds that it may take at once
    LONGEST_REST = 2.0
    STUCK = 0.25  # seconds, after which work still under way is taken for slow

    def __init__(self, size: int, per_table: int, name: str, places: int = 0) -> None:
        """There may be more `places` than threads, for the pieces of a convoy."""
        self._turns = Turns(places or size, per_table)
        self._pool = ThreadPoolExecutor(size, name)
        self._clear_at: dict[Who, float] = {}  # when each slow seat's burst is whole again
        self._latest: deque[tuple[Hashable, float]] = deque(maxlen=2)  # the last two tables to ask, and when
        self._usual_switch = sys.getswitchinterval()
        self._calm: asyncio.TimerHandle | None = None

    def convoy(self, share: Callable[[list[Any]], Sequence[Any]]) -> Convoy[Any, Any]:
        return Convoy(self._pool, share)

    async def run(self, who: Who, work: Callable[[], T]) -> T:
        def steps() -> Generator[Any, Any, T]:
            yield from ()
            return work()

        return await self.run_steps(who, steps(), self._alone)

    def _alone(self, piece: Piece[Any]) -> None:
        running = asyncio.get_running_loop().run_in_executor(self._pool, piece.advance)
        running.add_done_callback(lambda _running: piece.done.cancel() if running.cancelled() else piece.answer())

    async def run_steps(self, who: Who, steps: Generator[Any, Any, T], start: Callable[[Piece[T]], None]) -> T:
        """A thread cannot be stopped, so work keeps its place if its asker leaves."""
        if self._latest and self._latest[-1][0] == who.table:
            self._latest.pop()
        self._latest.append((who.table, monotonic()))
        await self._turns.take(who)
        loop = asyncio.get_running_loop()

        def ended(used: float) -> None:
            stuck.cancel()
            if used > self.PROMPT:
                self._switch_often()
            if used > self.PROMPT and (rest := self._rest(who, used - self.PROMPT)):
                loop.call_later(rest, self._turns.give_back, who)
            else:
                self._turns.give_back(who)

        stuck = loop.call_later(self.STUCK, self._switch_often)
        start(piece := Piece(steps, ended))
        return await piece.done

    def _switch_often(self) -> None:
        """A roll gives up Python's lock many times, and a busy thread would keep it 5 ms each time.

        Switching often costs a fifth more processor under load, so it ends a few seconds after the slow work.
        """
        sys.setswitchinterval(0.000_2)
        if self._calm:
            self._calm.cancel()
        self._calm = asyncio.get_running_loop().call_later(4, sys.setswitchinterval, self._usual_switch)

    def _rest(self, who: Who, used: float) -> float:
        now = monotonic()
        if not any(table != who.table and at > now - used - 1 for table, at in self._latest):
            return 0
        self._clear_at = {other: at for other, at in self._clear_at.items() if at > now}
        free_until = now + self.BURST / self.SHARE
        self._clear_at[who] = min(self._clear_at.get(who, now) + used / self.SHARE, free_until + self.LONGEST_REST)
        return max(0, self._clear_at[who] - free_until)

    async def close(self) -> None:
        await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)
