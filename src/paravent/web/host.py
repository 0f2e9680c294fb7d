"""The host's routes: the ways in, and every table on this computer. They serve our pages alone, and may change."""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.table.session import Session
from paravent.web import backups, schemas, tunnel
from paravent.web.addresses import is_loopback, shown
from paravent.web.refusals import Json
from paravent.web.seats import Key
from paravent.web.service import Asker

_ = Messages(__file__)


async def _host(request: Request) -> Asker:
    asker = Asker(request)
    if not asker.service.doors.is_host(request.scope):
        asker.service.by_address.spend(asker.who)
        raise ParaventError(Code.FORBIDDEN, _("Only the host may do this, from the link that paravent opened."))
    return asker


Host = Annotated[Asker, Depends(_host)]
router = APIRouter(prefix="/host", dependencies=[Depends(_host)], default_response_class=Json)


class Link(schemas.Body):
    link: str = Field(max_length=1_000)


def gms_path(session: Session) -> str:
    """A new private link to the GM's seat, which a table made at the terminal may still lack."""
    gm = next((seat for seat in session.seats() if seat.gm), None) or session.add_seat(_("GM"), gm=True)
    return f"/t/{session.id}#token={session.grant(gm)}"


@router.get("")
async def describe_doors(host: Host) -> Response:
    doors = host.service.doors
    wanted = {"page": tunnel.DOWNLOADS, "command": tunnel.INSTALL.get(sys.platform)}
    return Json(
        {
            "room": doors.room(),
            "fixed": not is_loopback(doors.reach.host),  # by a flag, so the room cannot be shut
            "tunnel": doors.reach.tunnel,
            "install": None if tunnel.program() else wanted,
        }
    )


@router.put("/room")
async def open_room(host: Host) -> Response:
    await host.service.doors.open_room()
    return await describe_doors(host)


@router.delete("/room")
async def shut_room(host: Host) -> Response:
    host.service.doors.shut_room()
    return await describe_doors(host)


@router.put("/tunnel")
async def open_tunnel(host: Host) -> Response:
    await host.service.doors.open_tunnel()
    return await describe_doors(host)


@router.delete("/tunnel")
async def shut_tunnel(host: Host) -> Response:
    host.service.doors.shut_tunnel()
    return await describe_doors(host)


@router.post("/links")
async def show_link(host: Host, body: Link) -> Response:
    return Json(await host.in_thread(lambda: shown(body.link)))


@router.post("/stop", status_code=204)
async def stop(host: Host) -> Response:
    host.service.doors.server.should_exit = True
    return Response(status_code=204)


@router.get("/tables")
async def list_tables(host: Host) -> Response:
    """The last played first, after those that have just been made."""
    kept = host.service.backups
    every = sorted(await host.in_thread(host.service.tables.all), key=lambda table: table.played or "~")[::-1]
    return Json(
        {
            "tables": [{"id": one.id, "name": one.name, "system": one.system, "played": one.played} for one in every],
            "backups": kept.folder and {"folder": str(kept.folder), "kept": backups.KEPT, "problem": kept.problem},
        }
    )


@router.post("/tables/{id}/seat")
async def sit_as_gm(host: Host, id: str) -> Response:
    return Json({"path": await host.in_thread(lambda: gms_path(host.service.tables.open(id)))})


def _with_file(work: Callable[[Path], Any]) -> Any:
    with TemporaryDirectory(prefix="paravent-") as folder:
        return work(Path(folder, "table.jsonl"))


@router.post("/tables/{id}/export")
async def export_table(host: Host, id: str) -> Response:
    tables = host.service.tables

    def export(path: Path) -> bytes:
        tables.export(tables.open(id), str(path))
        return path.read_bytes()

    return Response(await host.in_thread(lambda: _with_file(export)), media_type="application/jsonl")


@router.post("/tables")
async def import_table(host: Host, name: str | None = None, key: Key = None) -> Response:
    """The body is an export. With a name it makes a copy, and with none it is refused if the table is here."""
    content = await host.request.body()

    def restore(path: Path) -> dict[str, str]:
        path.write_bytes(content)
        about = host.service.tables.import_(str(path), name).about()
        return {"id": about.id, "name": about.name}

    def once() -> dict[str, str]:
        made: dict[str, str] = host.request.app.state.creations.once(
            ("import", key or object(), name), lambda: _with_file(restore)
        )
        return made

    try:
        return Json(await host.in_thread(once))
    except ParaventError as error:
        if error.code is not Code.CONFLICT:
            raise
        # The archive's own words name a flag.
        raise ParaventError(Code.CONFLICT, _("This table, or one of that name, is already here.")) from None


@router.delete("/tables/{id}", status_code=204)
async def delete_table(host: Host, id: str) -> Response:
    """After one last backup. A table that is gone already, as when an answer was lost, is no fault."""
    tables = host.service.tables

    def delete() -> None:
        for table in tables.all():
            if table.id == id:
                host.service.backups.save(id, table.name, table.played)
                tables.delete(tables.open(id))

    await host.in_thread(delete)
    return Response(status_code=204)
