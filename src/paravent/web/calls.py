"""What the pages read to make a call, and to answer one."""

from fastapi import APIRouter, Response
from pydantic import Field

from paravent.table import views
from paravent.web import schemas
from paravent.web.refusals import Json
from paravent.web.service import WithSeat

router = APIRouter(prefix="/ui", responses=schemas.REFUSALS, default_response_class=Json)


class Wish(schemas.Body):
    names: list[str] = Field(max_length=500)
    trait: str


class Slot(schemas.Body):
    id: int
    place: int


@router.post("/tables/{id}/call")
async def read_call_form(caller: WithSeat, body: Wish) -> Response:
    return Json(await caller.do(lambda session, seat: views.call_form(session, seat, body.names, body.trait)))


@router.post("/tables/{id}/answer")
async def read_answer_form(caller: WithSeat, body: Slot) -> Response:
    return Json(await caller.do(lambda session, seat: views.answer_form(session, seat, body.id, body.place)))
