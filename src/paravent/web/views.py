"""What the pages read beyond the public API. These routes change nothing, and may differ from release to release."""

import asyncio
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field

from paravent.base import limits
from paravent.base.result import Result
from paravent.table.context import Context
from paravent.table.jobs import Job
from paravent.table.seats import Seat
from paravent.table.session import Session
from paravent.web import api, fights, lab, schemas, sheets, tableless
from paravent.web.refusals import Json
from paravent.web.service import Anyone, Asker, WithSeat

router = APIRouter(prefix="/ui", responses=schemas.REFUSALS, default_response_class=Json)

SUGGESTIONS = 30


class Question(schemas.Line):
    format: lab.Format | None = None  # for the answer's chart or table, in place of the answer


class Named(schemas.Body):
    name: str


class Place(schemas.Body):
    path: str = Field(pattern="^/", max_length=12 * limits.LINE)


class Draft(schemas.Body):
    data: dict[str, Any]


@router.get("/tables/{id}")
async def read_state(caller: WithSeat) -> Response:
    """All that a seat's page shows, but for the log and the sheets themselves."""

    def look(context: Context) -> dict[str, Any]:
        return sheets.listing(context) | {"defaults": context.defaults, "fight": fights.tracked(context)}

    def read(session: Session, seat: Seat) -> dict[str, Any]:
        return api.about(session, seat) | session.look(seat, look) | {"waiting": session.page(0, 0).waiting(seat)}

    return Json(await caller.do(read))


@router.post("/tables/{id}/sheet")
async def read_sheet(caller: WithSeat, body: Named) -> Response:
    return Json(await caller.look(lambda context: sheets.described(context, body.name)))


@router.post("/tables/{id}/layout")
async def read_layout(caller: WithSeat, body: Named) -> Response:
    return Json(await caller.look(lambda context: sheets.layout(context, body.name)))


@router.post("/tables/{id}/draft")
async def check_draft(caller: WithSeat, body: Draft) -> Response:
    return Json(await caller.look(lambda context: sheets.draft(context, body.data)))


async def _answer(asker: Asker, begun: Result | Job, format: lab.Format | None) -> Response:
    result = await asker.finish(begun)
    if format is None:
        return Json(result.to_json())
    return await asker.heavy(lambda workers: lab.as_file(workers, result, format))


@router.post("/tables/{id}/questions")
async def ask_at_table(caller: WithSeat, body: Question) -> Response:
    begun = await caller.do(lambda session, seat: session.begin(tableless.question(body.line), seat))
    return await _answer(caller, begun, body.format)


@router.post("/questions")
async def ask(visitor: Anyone, body: Question) -> Response:
    begun = await asyncio.to_thread(lambda: tableless.begin(tableless.question(body.line), visitor.service.seed))
    return await _answer(visitor, begun, body.format)


@router.post("/tables/{id}/completions")
async def complete_at_table(caller: WithSeat, body: schemas.Line) -> Response:
    return Json((await caller.do(lambda session, seat: session.complete(body.line, seat)))[:SUGGESTIONS])


@router.post("/links")
def make_link(visitor: Anyone, body: Place) -> Response:
    """A page's address as other people can open it."""
    return Json(visitor.link(body.path))


@router.post("/completions")
def complete(visitor: Anyone, body: schemas.Line) -> Response:
    session, seat = tableless.empty_table()
    return Json(session.complete(body.line, seat)[:SUGGESTIONS])
