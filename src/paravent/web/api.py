"""The public routes. Who may do or see what is the table's business: a route only finds the seat."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Header, Path, Query, Request, Response

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.table import views
from paravent.table.session import Seat, Session, checked_name
from paravent.web import schemas, tableless
from paravent.web.limits import too_many
from paravent.web.refusals import Json
from paravent.web.service import Anyone, Caller, WithSeat
from paravent.web.streams import Stream

_ = Messages(__file__)

LONGEST_PAGE = 1_000
_ID = 2**53

router = APIRouter(responses=schemas.REFUSALS, default_response_class=Json)
SeatNumber = Annotated[int, Path(ge=1, le=_ID)]


# The busiest route reads its own token, id and key: FastAPI's way of passing them costs as much as the roll.
_LINES_TAKE = {
    "security": [{"token": []}],
    "parameters": [
        {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}},
        {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}},
    ],
}


@router.post("/api/tables/{id}/lines", response_model=schemas.Result, openapi_extra=_LINES_TAKE)
async def play_line(request: Request, body: schemas.LineAtTable) -> Response:
    """Play a line. A seat's repeated `Idempotency-Key` gets the first answer again; with another line it is refused."""
    caller, upload, key = Caller(request), body.upload(), request.headers.get("idempotency-key")
    begun = await caller.do(lambda session, seat: session.begin(body.line, seat, upload, key))
    return Json((await caller.finish(begun)).to_json())


@router.get("/api/tables/{id}/log", response_model=schemas.Log)
async def read_log(
    caller: WithSeat, after: Annotated[int, Query(ge=0)] = 0, limit: Annotated[int, Query(ge=1)] = 100
) -> Response:
    """The entries after an id, oldest first, as this seat may see them: at most 1,000 at a time."""
    return await caller.do(lambda session, seat: Json({"entries": session.log(seat, after, min(limit, LONGEST_PAGE))}))


@router.get(
    "/api/tables/{id}/events",
    response_class=Response,
    responses={200: {"content": {Stream.media_type: {}}, "description": "One event for each log entry."}},
)
async def follow_log(caller: WithSeat, last_event_id: Annotated[int | None, Header(ge=0)] = None) -> Response:
    """Server-sent events: the entries after `Last-Event-ID`, or with no such header those still to come."""
    last = await caller.do(lambda session, _seat: session.about().last)
    return Stream(caller.service.hub, caller.seated, last if last_event_id is None else last_event_id, last)


@router.post("/api/tables", response_model=schemas.CreatedTable)
async def create_table(asker: Anyone, body: schemas.NewTable) -> Response:
    """Make a table, and take its GM's seat."""
    tables, most = asker.service.tables, asker.service.limits.tables

    def create() -> dict[str, str]:
        name = checked_name(body.gm or _("GM"))
        asker.service.creation.spend(asker.who)
        if tables.count() >= most:
            raise too_many(_("This server already holds {most} tables.", most=most), 3600)
        session = tables.create(body.name, body.system)
        gm = session.add_seat(name, gm=True)
        return {"id": session.id, "token": session.grant(gm), "invite": session.invite(gm)}

    return Json(await asker.in_thread(create))


@router.get("/api/tables/{id}", response_model=schemas.About)
async def describe_table(caller: WithSeat) -> Response:
    """The table's name and game, and who sits at it."""
    return Json(await caller.do(views.roster))


@router.post("/api/tables/{id}/seats", response_model=schemas.Token)
async def take_seat(asker: Anyone, id: str, body: schemas.NewSeat) -> Response:
    """Sit down as a player."""
    _seat, token = await asker.in_thread(lambda: asker.service.tables.open(id).join(body.invite, body.name))
    return Json({"token": token})


@router.delete("/api/tables/{id}/seats/{number}", status_code=204)
async def remove_seat(caller: WithSeat, number: SeatNumber) -> Response:
    """The GM removes a seat, or a player leaves. Its tokens stop working and its streams end."""
    await caller.do(lambda session, seat: session.remove_seat(seat, number))
    return Response(status_code=204)


@router.post("/api/tables/{id}/invitations", response_model=schemas.Invitation)
async def invite(caller: WithSeat, body: schemas.Renewal) -> Response:
    """The GM makes one more invitation."""

    def make(session: Session, seat: Seat) -> dict[str, str]:
        caller.service.links.spend(caller.who)
        return _link(caller, "invite", session.invite(seat, body.renew))

    return Json(await caller.do(make))


@router.post("/api/tables/{id}/seats/{number}/tokens", response_model=schemas.PrivateLink)
async def grant_token(caller: WithSeat, number: SeatNumber, body: schemas.Renewal) -> Response:
    """One more token, for another device: for one's own seat, or from the GM for a player who lost theirs."""

    def make(session: Session, seat: Seat) -> dict[str, str]:
        holder = seat if number == seat.number else _player(session, seat, number)
        caller.service.links.spend(caller.who)
        if body.renew:
            session.revoke(holder, keep=caller.seated.token)
        return _link(caller, "token", session.grant(holder))

    return Json(await caller.do(make))


def _player(session: Session, gm: Seat, number: int) -> Seat:
    session.require_gm(gm)
    found = next((seat for seat in session.seats() if seat.number == number and not seat.gm), None)
    if found is None:
        raise ParaventError(Code.NOT_FOUND, _("No player has seat number {number}.", number=number))
    return found


def _link(caller: Caller, kind: str, secret: str) -> dict[str, str]:
    return {kind: secret, **caller.link(f"/t/{caller.seated.session.id}#{kind}={secret}")}


@router.post("/api/lines", response_model=schemas.Result)
async def play_line_without_table(asker: Anyone, body: schemas.Line) -> Response:
    """A roll or a question, away from any table. Nothing is kept."""
    begun = await asker.in_thread(lambda: tableless.begin(body.line, asker.service.seed))
    return Json((await asker.finish(begun)).to_json())


@router.get("/healthz")
async def check_health(request: Request) -> Response:
    """200 while the database answers."""
    await asyncio.to_thread(request.app.state.service.tables.ping)
    return Json({"ok": True})
