"""The lab's answers as files."""

from typing import Literal

from fastapi import Response

from paravent.analysis.drawing import Drawing
from paravent.analysis.spreadsheet import write_csv
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.rules.figures import Figure
from paravent.workers.pool import Workers
from paravent.workers.turns import Who

_ = Messages(__file__)

Format = Literal["png", "svg", "csv"]
_MEDIA = {"png": "image/png", "svg": "image/svg+xml"}


async def as_file(workers: Workers, result: Result, format: Format, who: Who) -> Response:
    figure = result.fields.get("figure")
    if figure is None:
        raise ParaventError(Code.USAGE, _("This answer has no chart and no table."))
    if format == "csv":
        return Response(write_csv(Figure.from_json(figure)), media_type="text/csv")
    return Response(await workers.run(Drawing(figure, format), who=who), media_type=_MEDIA[format])
