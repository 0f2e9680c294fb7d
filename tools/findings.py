"""Write docs/findings.md and its charts, from every study.

python tools/findings.py
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from paravent.analysis.charts import draw
from paravent.analysis.study import run, studies_of
from paravent.base.locale import speaking
from paravent.rules.figures import Figure
from paravent.systems import INSTALLED

DOCS = Path(__file__).resolve().parent.parent / "docs"
OPENING = """# Findings

What the games' rules come to, computed from the definitions that roll the dice. Each study also runs with other
options: see [Odds](odds.md#studies). `python tools/findings.py` writes this page and its charts.
"""


def page(*, simulated: bool = True) -> Iterator[tuple[str, str | None, Figure | None]]:
    """Each part of the page, with the name and the figure of its chart."""
    yield OPENING, None, None
    for title, studies in groupby(studies_of(INSTALLED), key=lambda entry: entry[0].title):
        yield f"## {title}\n", None, None
        for system, study in (entry for entry in studies if simulated or not entry[1].simulated):
            result = run(system, study, study.roll)
            figure, name = Figure.from_json(result.figure), f"findings/{study.word}.png"
            heads, *rows = figure.table.written()
            rule = [":--" if column.unit == "text" else "--:" for column in figure.table.columns]
            table = "\n".join(f"| {' | '.join(row)} |" for row in (heads, rule, *rows))
            parts = (f"### {study.summary}", f"`study {study.word}`", f"**{result.conclusion}**")
            parts += (f"![{figure.charts[0].title}]({name})", f"{result.caption}:", table)
            yield "\n\n".join(parts) + "\n", name, figure


def main() -> None:
    (DOCS / "findings").mkdir(parents=True, exist_ok=True)
    with speaking("en"):
        parts = list(page())
        for _text, name, figure in parts:
            if name and figure:
                (DOCS / name).write_bytes(draw(figure, "png"))
    (DOCS / "findings.md").write_text("\n".join(text for text, _name, _figure in parts), encoding="utf-8")


if __name__ == "__main__":
    main()
