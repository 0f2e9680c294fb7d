"""`--chart FILE` and `--csv FILE`."""

from contextlib import ExitStack

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result

_ = Messages(__file__)


def save(result: Result, chart: str | None = None, csv: str | None = None) -> None:
    if chart is None and csv is None:
        return
    from paravent.base.writing import replacing
    from paravent.rules.figures import Figure

    if "figure" not in result.fields:
        raise ParaventError(Code.USAGE, _("This answer has no figures to write."))
    figure = Figure.from_json(result.fields["figure"])
    files = {}
    if chart is not None:
        form = chart.rpartition(".")[2].lower()
        if form not in ("png", "svg") or "." not in chart:
            raise ParaventError(Code.USAGE, _("A chart's name ends in .png or .svg, unlike “{path}”.", path=chart))
        from paravent.analysis.charts import draw

        files[chart] = draw(figure, form)
    if csv is not None:
        from paravent.analysis.spreadsheet import write_csv

        if csv in files:
            raise ParaventError(Code.USAGE, _("The chart and the CSV need two different files."))
        files[csv] = write_csv(figure)
    with ExitStack() as drafts:  # none moves in until all are whole
        for path, content in files.items():
            drafts.enter_context(replacing(path, overwrite=True)).write_bytes(content)
