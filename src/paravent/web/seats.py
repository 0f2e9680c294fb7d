"""The public routes that give and take away seats."""

from typing import Annotated

from fastapi import APIRouter, Header, Path, Response

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.table.session import Seat, Session
from paravent.web import schemas
from paravent.web.refusals import Json
from paravent.web.service import Anyone, Caller, WithSeat

_ = Messages(__file__)

router = APIRouter(responses=schemas.REFUSALS, default_response_class=Json)
SeatNumber = Annotated[int, Path(ge=1, le=2**53)]
Key = Annotated[str | None, Header(alias="Idempotency-Key")]


@router.post("/api/tables/{id}/seats", response_model=schemas.Token)
async def take_seat(asker: Anyone, id: str, body: schemas.NewSeat, key: Key = None) -> Response:
    """Sit down as a player. For an hour, the same `Idempotency-Key` gets the same token: make it hard to guess."""
    _seat, token = await asker.in_thread(
        lambda: asker.service.tables.open(id).join(body.invite, body.name, key, exact=body.exact)
    )
    return Json({"token": token})


@router.post("/api/tables/{id}/claims", response_model=schemas.Claimed)
async def claim_seat(asker: Anyone, id: str, body: schemas.Claim) -> Response:
    """Ask for the seat of that name back. Send it again until it gives a token, which the GM must first allow."""
    code, token = await asker.in_thread(
        lambda: asker.service.tables.open(id).claim(body.invite, body.name, body.secret)
    )
    return Json({"code": code, "token": token})


@router.get("/api/tables/{id}/claims", response_model=schemas.Claims)
async def list_claims(caller: WithSeat) -> Response:
    """The claims that this seat may answer, oldest first."""
    return Json({"claims": await caller.do(lambda session, seat: session.claims(seat))})


@router.post("/api/tables/{id}/claims/{claim}", status_code=204)
async def answer_claim(caller: WithSeat, claim: str, body: schemas.ClaimAnswer) -> Response:
    """The GM confirms or refuses a claim."""
    await caller.do(lambda session, seat: session.answer_claim(seat, claim, body.confirm))
    return Response(status_code=204)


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
async def grant_token(caller: WithSeat, number: SeatNumber, body: schemas.TokenRenewal) -> Response:
    """One more token, for another device: for one's own seat, or from the GM for a player who lost theirs."""

    def make(session: Session, seat: Seat) -> dict[str, str]:
        holder = seat if number == seat.number else _player(session, seat, number)
        caller.service.links.spend(caller.who)
        if body.renew:
            session.revoke(holder, keep=caller.seated.token, spare=body.keep)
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
