"""What the routes share: the tables, the workers, the streams and the rates, and the way from a token to a seat."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Path, Request
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.table.session import Job, Seat, Session, Steps
from paravent.table.tables import Tables
from paravent.web.addresses import Reach, shown
from paravent.web.backups import Backups
from paravent.web.doors import Doors
from paravent.web.limits import Limits, Rate, too_many
from paravent.web.refusals import Refusal
from paravent.web.streams import Hub, Seated, hung_up
from paravent.workers.pool import Busy, Workers
from paravent.workers.turns import Threads, Who

_ = Messages(__file__)

T = TypeVar("T")

THREADS = 8  # a table may hold two, so that one slow seat stops no other
PLACES = 32  # and so the most lines in one commit


class Service:
    def __init__(self, tables: Tables, reach: Reach, limits: Limits, seed: int | None = None) -> None:
        self.tables = tables
        self.doors = Doors(reach)
        self.backups = Backups(tables, None if reach.url else tables.database.path)
        self.limits = limits
        self.seed = seed
        self.workers = Workers()
        self.hub = Hub(tables, limits)
        self.threads = Threads(THREADS, 2, "paravent-table", PLACES)
        self.lines = self.threads.convoy(tables.save_together)
        self.by_seat = Rate(limits.seat)
        self.by_address = Rate(limits.address)
        self.creation = Rate(limits.creation)
        self.links = Rate(limits.links)
        self.asking = Counter[Hashable]()  # the heavy questions that each asker waits for
        self.known: dict[tuple[str, str], Seated] = {}

    @property
    def reach(self) -> Reach:
        return self.doors.reach

    def seated(self, table: str, token: str) -> Seated:
        """A token never changes seats, so that is remembered. Whether it still holds is checked at each transaction."""

        def refusal(error: ParaventError) -> Refusal:
            self.known.pop((table, token), None)
            return _unseated(error.message)

        session = self.tables.open(table)
        session.guard(token, refusal)
        if len(self.known) >= 2 * self.limits.streams:
            self.known.clear()
        known = self.known[table, token] = Seated(session, session.authenticate(token), token)
        return known


class Asker:
    """Whoever sent a request. With no seat, they are known only by their address."""

    def __init__(self, request: Request) -> None:
        self.service: Service = request.app.state.service
        self.request = request
        self.who = Who(self.service.doors.visitor(request.scope))

    def link(self, path: str) -> dict[str, str]:
        """The address of a page for other people, and its QR code."""
        return shown(self.service.reach.for_others(str(self.request.base_url).rstrip("/")) + path)

    def refuse_stranger(self) -> None:
        self.service.doors.refuse_stranger(self.request.scope)

    async def in_thread(self, work: Callable[[], T]) -> T:
        return await self.service.threads.run(self.who, work)

    async def finish(self, begun: Result | Job) -> Result:
        return await self.heavy(lambda workers: workers.run(begun, who=self.who)) if isinstance(begun, Job) else begun

    async def heavy(self, work: Callable[[Workers], Coroutine[Any, Any, T]]) -> T:
        """Wait for a worker's answer, and stop the worker if the asker leaves."""
        self.refuse_stranger()
        service, most = self.service, self.service.limits.questions
        if service.asking[self.who] >= most:
            raise too_many(_("At most {most} heavy questions may be asked at a time.", most=most))
        service.asking[self.who] += 1
        working, left = asyncio.create_task(work(service.workers)), asyncio.create_task(hung_up(self.request.receive))
        try:
            await asyncio.wait((working, left), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise Refusal(408, Code.USAGE, _("The question was withdrawn."))
            return working.result()
        except Busy as busy:
            raise too_many(busy.message) from None
        finally:
            working.cancel()
            left.cancel()
            service.asking -= Counter([self.who])


class Caller(Asker):
    """Someone who says that they have a seat at a table."""

    seated: Seated  # once `do` has checked it

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self._table: str = request.path_params["id"]
        scheme, self._token = get_authorization_scheme_param(request.headers.get("authorization"))
        if scheme.lower() != "bearer" or not self._token:
            raise _unseated(_("A seat's token is needed, in the header “Authorization: Bearer”."))

    def refuse_stranger(self) -> None:
        """`do` has, by checking the token."""

    async def do(self, action: Callable[[Session, Seat], T]) -> T:
        """Check the token and act as its seat."""
        session, seat = await self._sit()
        return await self.in_thread(lambda: action(session, seat))

    async def play(self, steps: Callable[[Session, Seat], Steps[T]]) -> T:
        """Like `do`, for a line: those that arrive together share a thread and a commit."""
        session, seat = await self._sit()
        return await self.service.threads.run_steps(self.who, steps(session, seat), self.service.lines.add)

    async def _sit(self) -> tuple[Session, Seat]:
        """A stranger's token takes no turn from the table that it names."""
        service, named = self.service, (self._table, self._token)
        self.seated = service.known.get(named) or await service.threads.run(
            Who(self.who.table, named), lambda: service.seated(*named)
        )
        session, seat, _token = self.seated
        self.who = Who(session.id, seat.number)
        service.by_seat.spend(self.who)
        return session, seat


def _unseated(message: str) -> Refusal:
    return Refusal(401, Code.FORBIDDEN, message, {"WWW-Authenticate": "Bearer"})


class _Bearer(HTTPBearer):
    """The token of a seat."""

    async def __call__(self, request: Request, id: Annotated[str, Path()]) -> Caller:  # type: ignore[override]
        return Caller(request)


async def _anyone(request: Request) -> Asker:
    asker = Asker(request)
    asker.service.by_address.spend(asker.who)
    return asker


Anyone = Annotated[Asker, Depends(_anyone)]
WithSeat = Annotated[Caller, Depends(_Bearer(scheme_name="token"))]
