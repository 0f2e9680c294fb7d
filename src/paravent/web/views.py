"""What the pages read beyond the public API. These routes change nothing, and may differ from release to release."""

from typing import Annotated

from fastapi import APIRouter, Header, Response
from pydantic import Field

from paravent.base import limits
from paravent.table import views
from paravent.web import lab, schemas, tableless
from paravent.web.refusals import Json
from paravent.web.service import Anyone, WithSeat
from paravent.web.streams import Poll, Stream

router = APIRouter(prefix="/ui", responses=schemas.REFUSALS, default_response_class=Json)
router.include_router(lab.router)

SUGGESTIONS = 30


class Named(schemas.Body):
    name: str


class Place(schemas.Body):
    path: str = Field(pattern="^/", max_length=12 * limits.LINE)


class Draft(schemas.Body):
    data: dict[str, object]


@router.get("/tables/{id}")
async def read_state(caller: WithSeat) -> Response:
    """All that a seat's page shows, but for the log and the sheets themselves."""
    return Json(await caller.do(views.state))


@router.get("/tables/{id}/events")
async def poll_log(caller: WithSeat, last_event_id: Annotated[int, Header(ge=0)], poll: Poll) -> Response:
    last = await caller.do(lambda session, _seat: session.about().last)
    return Stream(caller.service.hub, caller.seated, last_event_id, last, poll)


@router.get("/tables/{id}/pregens")
async def read_pregens(caller: WithSeat) -> Response:
    return Json(await caller.do(views.ready_made))


@router.post("/tables/{id}/sheet")
async def read_sheet(caller: WithSeat, body: Named) -> Response:
    return Json(await caller.do(lambda session, seat: views.sheet(session, seat, body.name)))


@router.post("/tables/{id}/traits")
async def read_traits(caller: WithSeat, body: Named) -> Response:
    return Json(await caller.do(lambda session, seat: views.traits(session, seat, body.name)))


@router.post("/tables/{id}/helpers")
async def read_helpers(caller: WithSeat, body: Named) -> Response:
    return Json(await caller.do(lambda session, seat: views.helpers(session, seat, body.name)))


@router.post("/tables/{id}/layout")
async def read_layout(caller: WithSeat, body: Named) -> Response:
    return Json(await caller.do(lambda session, seat: views.sheet_form(session, seat, body.name)))


@router.post("/tables/{id}/ruleset-changes")
async def read_ruleset_changes(caller: WithSeat, body: Named) -> Response:
    return Json(await caller.do(lambda session, seat: views.ruleset_changes(session, seat, body.name)))


@router.post("/tables/{id}/ruleset-file-changes")
async def read_ruleset_file_changes(caller: WithSeat, body: schemas.File) -> Response:
    return Json(await caller.do(lambda session, seat: views.ruleset_file_changes(session, seat, body.upload())))


@router.post("/tables/{id}/draft")
async def check_draft(caller: WithSeat, body: Draft) -> Response:
    return Json(await caller.do(lambda session, seat: views.sheet_draft(session, seat, body.data)))


@router.post("/tables/{id}/import")
async def preview_import(caller: WithSeat, body: schemas.File) -> Response:
    return Json(await caller.do(lambda session, seat: views.import_preview(session, seat, body.upload())))


@router.post("/tables/{id}/questions")
async def ask_at_table(caller: WithSeat, body: lab.Question) -> Response:
    begun = await caller.do(lambda session, seat: session.begin(tableless.question(body.line), seat))
    return await lab.answer(caller, begun, body.format)


@router.post("/questions")
async def ask(asker: Anyone, body: lab.Question) -> Response:
    begun = await asker.in_thread(lambda: tableless.begin(tableless.question(body.line), asker.service.seed))
    return await lab.answer(asker, begun, body.format)


@router.post("/tables/{id}/completions")
async def complete_at_table(caller: WithSeat, body: schemas.Line) -> Response:
    return Json((await caller.do(lambda session, seat: session.complete(body.line, seat)))[:SUGGESTIONS])


@router.post("/links")
async def make_link(asker: Anyone, body: Place) -> Response:
    """A page's address as other people can open it."""
    return Json(await asker.in_thread(lambda: asker.link(body.path)))


@router.post("/completions")
async def complete(asker: Anyone, body: schemas.Line) -> Response:
    session, seat = tableless.empty_table()
    return Json((await asker.in_thread(lambda: session.complete(body.line, seat)))[:SUGGESTIONS])
