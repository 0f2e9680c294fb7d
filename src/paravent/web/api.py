"""The public routes. Who may do or see what is the table's business: a route only finds the seat."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response

from paravent.base.locale import Messages
from paravent.table import views
from paravent.table.session import checked_name
from paravent.web import schemas, tableless
from paravent.web.limits import too_many
from paravent.web.refusals import Json
from paravent.web.seats import Key
from paravent.web.service import Anyone, Caller, WithSeat
from paravent.web.streams import Stream

_ = Messages(__file__)

LONGEST_PAGE = 1_000

router = APIRouter(responses=schemas.REFUSALS, default_response_class=Json)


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
    begun = await caller.play(lambda session, seat: session.steps(body.line, seat, upload, key))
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
async def create_table(asker: Anyone, body: schemas.NewTable, key: Key = None) -> Response:
    """Make a table, and take its GM's seat. Sent again under its `Idempotency-Key`, it gets the same table."""
    asker.refuse_stranger()
    tables, most = asker.service.tables, asker.service.limits.tables

    def create() -> dict[str, str]:
        name = checked_name(body.gm or _("GM"))
        asker.service.creation.spend(asker.who)
        if tables.count() >= most:
            raise too_many(_("This server already holds {most} tables.", most=most), 3600)
        session = tables.create(body.name, body.system)
        gm = session.add_seat(name, gm=True)
        return {"id": session.id, "token": session.grant(gm), "invite": session.invite(gm)}

    if not key:
        return Json(await asker.in_thread(create))
    request = asker.who, key, body.name, body.system, body.gm
    return Json(await asker.in_thread(lambda: asker.request.app.state.creations.once(request, create)))


@router.get("/api/tables/{id}", response_model=schemas.About)
async def describe_table(caller: WithSeat) -> Response:
    """The table's name and game, and who sits at it."""
    return Json(await caller.do(views.roster))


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
