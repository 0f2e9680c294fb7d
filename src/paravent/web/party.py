"""What the GM's screen and the recaps read."""

from fastapi import APIRouter, Response

from paravent.table import views
from paravent.web import schemas
from paravent.web.refusals import Json
from paravent.web.service import WithSeat

router = APIRouter(prefix="/ui", responses=schemas.REFUSALS, default_response_class=Json)


@router.get("/tables/{id}/party")
async def read_party(caller: WithSeat) -> Response:
    members = await caller.do(views.party)
    return Json({"members": members, "connected": caller.service.hub.connected(caller.seated.session.id)})


@router.get("/tables/{id}/rules")
async def read_rules(caller: WithSeat, game: str) -> Response:
    return Json(await caller.do(lambda session, seat: views.rules(session, seat, game)))


@router.get("/tables/{id}/sessions")
async def read_sessions(caller: WithSeat) -> Response:
    return Json(await caller.do(views.sessions))
