"""A table's log as server-sent events.

The database is the only queue. A stream is a place in the log, so a reader that stalls or sleeps holds one page at
most, and misses nothing. A commit's entries serve all the streams that are up to date: handed over if it was made in
this process, and otherwise read once.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Literal, NamedTuple

from fastapi import Response
from starlette.types import Message, Receive, Scope, Send

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.table.session import Page, Seat, Seen, Session
from paravent.table.tables import Tables
from paravent.web.limits import Limits, too_many
from paravent.web.refusals import encode

_ = Messages(__file__)

PAGE, ROOM = 20, 200_000  # entries and bytes read at once
PIECE = 65_536  # bytes sent at once, since a socket copies what it cannot send yet
HEARTBEAT = 15  # seconds; the pages take twice that of silence for a lost connection

# Comments, which a reader of events ignores. The pages look at the table again after the second.
_ALIVE, _CHANGED = b": alive\n\n", b": changed\n\n"

Poll = Literal["now", "wait"]  # whether it waits, up to a heartbeat, for something to say


class Seated(NamedTuple):
    session: Session
    seat: Seat
    token: str


class _Events:
    """A page as events. Most seats see the same of it, which is then written once."""

    def __init__(self, page: Page) -> None:
        self.page = page.shared()
        self._written: dict[object, tuple[list[Seen], bytes]] = {}

    def following(self, after: int, seat: Seat) -> bytes:
        view = after, self.page.audiences(seat)
        if view not in self._written:
            fresh = [entry for entry in self.page.seen_by(seat) if entry["id"] > after]
            alike = next((text for other, text in self._written.values() if other == fresh), None)
            text = alike or "".join([f"id: {entry['id']}\ndata: {encode(entry)}\n\n" for entry in fresh]).encode()
            self._written[view] = fresh, text
        return self._written[view][1]


class _Feed:
    """The streams of one table, and the page read after its last commit."""

    def __init__(self, session: Session, last: int) -> None:
        self.session = session
        self.last = last
        self.events: _Events | None = None
        self.streams: set[Stream] = set()

    def read(self) -> Page | None:
        try:
            return self.session.page(self.last, PAGE, ROOM)
        except ParaventError:  # the table is gone, or the database: each stream finds that out for itself
            return None

    def publish(self, page: Page | None) -> None:
        if page and page.last < self.last:  # a later commit overtook its reading
            return
        self.events = _Events(page) if page else None
        if page:
            self.last = page.last
        for stream in self.streams:
            stream.wake(news=True)


class Hub:
    def __init__(self, tables: Tables, limits: Limits) -> None:
        self._tables = tables
        self._limits = limits
        self._feeds: dict[str, _Feed] = {}
        self._stale: set[str] = set()
        self._woken = asyncio.Event()
        self._count = 0
        self.closed = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def committed(table: str, page: Page | None) -> None:
            if table in self._feeds:
                loop.call_soon_threadsafe(self._notice, table, page)

        stop = self._tables.follow(committed)
        tasks = [loop.create_task(self._pump()), loop.create_task(self._beat())]
        try:
            yield
        finally:
            stop()
            for task in tasks:
                task.cancel()

    def close(self) -> None:
        """End every stream, or the server would wait for them for ever."""
        self.closed = True
        self._wake_all()

    def connected(self, table: str) -> list[int]:
        """The seats that follow a table through this process."""
        streams = self._feeds[table].streams if table in self._feeds else ()
        return sorted({stream.seated.seat.number for stream in streams})

    @contextmanager
    def joined(self, stream: "Stream", last: int) -> Iterator[_Feed]:
        session, seat, _token = stream.seated
        feed = self._feeds.get(session.id) or _Feed(session, last)
        if self._count >= self._limits.streams:
            raise too_many(_("This server already has {most} streams open.", most=self._limits.streams))
        if sum(other.seated.seat.number == seat.number for other in feed.streams) >= self._limits.seat_streams:
            raise too_many(_("A seat may have at most {most} streams open.", most=self._limits.seat_streams))
        self._feeds[session.id] = feed
        feed.streams.add(stream)
        self._count += 1
        try:
            yield feed
        finally:
            self._count -= 1
            feed.streams.remove(stream)
            if not feed.streams:
                del self._feeds[session.id]

    def _notice(self, table: str, page: Page | None) -> None:
        feed = self._feeds.get(table)
        # Threads may tell of their commits out of order. Only the very next entry proves that a page is the newest.
        if feed and page and page.entries and page.entries[0].id == feed.last + 1:
            feed.publish(page)
        else:
            self._stale.add(table)
            self._woken.set()

    async def _pump(self) -> None:
        while await self._woken.wait():
            self._woken.clear()
            feeds = [self._feeds[table] for table in self._stale if table in self._feeds]
            self._stale.clear()
            for feed, page in zip(feeds, await asyncio.to_thread(list, map(_Feed.read, feeds)), strict=True):
                feed.publish(page)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            self._wake_all()

    def _wake_all(self) -> None:
        for feed in self._feeds.values():
            for stream in feed.streams:
                stream.wake()


class Stream(Response):
    """What one seat may see of the entries after `after`, for as long as it reads and keeps its seat.

    With `poll` it ends as soon as it has said something, for a proxy that holds an answer back until then.
    """

    media_type = "text/event-stream"

    def __init__(self, hub: Hub, seated: Seated, after: int, last: int, poll: Poll | None = None) -> None:
        super().__init__(headers={"X-Accel-Buffering": "no"})
        del self.headers["content-length"]
        self.seated = seated
        self._hub = hub
        self._after = min(after, last)
        self._last = last
        self._woken = asyncio.Event()
        self._news = False
        self._poll = poll

    def wake(self, news: bool = False) -> None:
        self._news |= news
        self._woken.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._hub.joined(self, self._last) as feed:
            left = asyncio.create_task(hung_up(receive))
            left.add_done_callback(lambda _task: self.wake())
            try:
                await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
                with suppress(ParaventError):  # its seat or its table is gone; coming back, it is told so
                    # In a task of its own, or each event would go down through every middleware's frame.
                    await asyncio.create_task(self._pour(feed, left, send))
                await send({"type": "http.response.body", "body": b""})
            finally:
                left.cancel()

    async def _pour(self, feed: _Feed, left: asyncio.Task[None], send: Send) -> None:
        session, seat, token = self.seated
        events: _Events | None = None
        checked = object()  # the documents in which the token was last found
        await send(_chunk(_ALIVE))
        while not (left.done() or self._hub.closed):
            if events is None or any(entry.id > self._after + 1 for entry in events.page.entries[:1]):
                events = _Events(await asyncio.to_thread(session.page, self._after, PAGE, ROOM))
            if events.page.documents is not checked:
                seat, checked = events.page.holder(token), events.page.documents
            written, last = events.following(self._after, seat), events.page.last
            if written:
                self._after = events.page.entries[-1].id
            events = None  # a reader may stall below, and then holds only the bytes that it is owed
            for start in range(0, len(written) or 1, PIECE):
                await send(_chunk(written[start : start + PIECE] or _CHANGED))
            if self._poll == "now" or (self._poll and written):
                return
            written = b""
            if self._after < last:
                continue
            while not (self._news or left.done() or self._hub.closed):
                await self._woken.wait()
                self._woken.clear()
                if not self._news:
                    await send(_chunk(_ALIVE))
                    if self._poll:
                        return
            self._poll = self._poll and "now"
            self._news, events = False, feed.events


def _chunk(body: bytes) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": True}


async def hung_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
