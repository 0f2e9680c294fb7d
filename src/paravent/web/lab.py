"""What the lab offers, and its answers as files."""

from typing import Any, Literal

from fastapi import Response

from paravent.analysis import study
from paravent.analysis.drawing import Drawing
from paravent.analysis.spreadsheet import write_csv
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.lines.commands import COMPARE, DUEL, SIMULATE, STUDY
from paravent.rules.figures import Figure
from paravent.rules.studies import Study
from paravent.systems import INSTALLED
from paravent.table.commands.help import topics
from paravent.web.forms import fields
from paravent.workers.pool import Workers

_ = Messages(__file__)

Format = Literal["png", "svg", "csv"]
_MEDIA = {"png": "image/png", "svg": "image/svg+xml"}


def offered() -> dict[str, Any]:
    studies = [
        {"game": system.title, "line": f"{STUDY} {one.word}", "summary": str(one.summary), "fields": _fields(one)}
        for system, one in study.studies_of(INSTALLED)
    ]
    every = [example for topic in topics(INSTALLED) for example in topic.examples]
    examples = {
        word.en: [
            {"line": str(example.line), "summary": str(example.meaning)}
            for example in every
            if word.matches(str(example.line).split()[0])
        ]
        for word in (COMPARE, DUEL, SIMULATE)
    }
    return {"studies": studies, "examples": examples}


def _fields(one: Study) -> list[dict[str, Any]]:
    """A study has a value of its own for each option, and each is given by its word."""
    own = one.roll.to_json()
    return [
        form | {"subject": False, "required": False} | ({"default": own[form["key"]]} if form["key"] in own else {})
        for form in fields(one.options)
    ]


async def as_file(workers: Workers, result: Result, format: Format) -> Response:
    figure = result.fields.get("figure")
    if figure is None:
        raise ParaventError(Code.USAGE, _("This answer has no chart and no table."))
    if format == "csv":
        return Response(write_csv(Figure.from_json(figure)), media_type="text/csv")
    return Response(await workers.run(Drawing(figure, format)), media_type=_MEDIA[format])
