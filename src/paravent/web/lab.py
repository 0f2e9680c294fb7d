"""The lab's routes: questions about a file that is being written, and any answer as a file."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from paravent.analysis.drawing import Drawing
from paravent.analysis.spreadsheet import write_csv
from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.files import decode
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.rules.figures import Figure
from paravent.table.session import Job, trial
from paravent.web import schemas, tableless
from paravent.web.refusals import Json
from paravent.web.service import Anyone, Asker, WithSeat

_ = Messages(__file__)

Format = Literal["png", "svg", "csv"]
_MEDIA = {"png": "image/png", "svg": "image/svg+xml"}


router = APIRouter(responses=schemas.REFUSALS, default_response_class=Json)


class Question(schemas.Line):
    format: Format | None = None  # for the answer's chart or table, in place of the answer


class Trial(Question):
    file: str = Field(max_length=limits.FILE)


class Example(schemas.Body):
    name: str = Field(pattern=r"^[\w-]+$", max_length=60)


async def answer(asker: Asker, begun: Result | Job, format: Format | None) -> Response:
    result = await asker.finish(begun)
    if format is None:
        return Json(result.to_json())
    figure = result.fields.get("figure")
    if figure is None:
        raise ParaventError(Code.USAGE, _("This answer has no chart and no table."))
    if format == "csv":
        return Response(write_csv(Figure.from_json(figure)), media_type="text/csv")
    picture = await asker.heavy(lambda workers: workers.run(Drawing(figure, format), who=asker.who))
    return Response(picture, media_type=_MEDIA[format])


@router.post("/trials")
async def ask_of_file(asker: Anyone, body: Trial) -> Response:
    """A question about a ruleset's text; with an empty line, the forms of its rolls."""
    job = await asker.in_thread(lambda: trial(body.file, body.line, asker.service.seed))
    return await answer(asker, job, body.format)


@router.post("/tables/{id}/trials")
async def ask_of_file_at_table(caller: WithSeat, body: Trial) -> Response:
    """The same from a seat, who may ask while strangers may not."""
    job = await caller.do(lambda _session, _seat: trial(body.file, body.line, caller.service.seed))
    return await answer(caller, job, body.format)


@router.post("/texts")
async def read_text(asker: Anyone, body: schemas.File) -> Response:
    """A file's text, however it was saved."""
    return Json({"text": await asker.in_thread(lambda: decode(body.upload().content))})


@router.post("/examples")
async def read_example(asker: Anyone, body: Example) -> Response:
    """The text of a ruleset that comes with paravent."""

    def export() -> Result:
        session, seat = tableless.empty_table()
        return session.play(f"ruleset export {body.name}", seat)

    return Json((await asker.in_thread(export)).to_json())
