"""Write docs/findings.md with its charts and tables, from every study.

python tools/findings.py
"""

import csv
import io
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

What the games' rules come to, computed from the definitions that roll the dice. Each line also runs in the Lab or
at the terminal, with the options listed. `python tools/findings.py` writes this page.
"""


def page(*, simulated: bool = True) -> Iterator[tuple[str, str | None, Figure | None]]:
    """Each part of the page, with the name of its files and their figure."""
    yield OPENING, None, None
    for title, studies in groupby(studies_of(INSTALLED), key=lambda entry: entry[0].title):
        yield f"## {title}\n", None, None
        for system, study in (entry for entry in studies if simulated or not entry[1].simulated):
            result = run(system, study, study.roll)
            figure, name = Figure.from_json(result.figure), f"findings/{study.word}"
            takes = " ".join(f"`{option.word}`" for option in study.options)
            parts = (
                f"### {study.summary}",
                f"`study {study.word}` " + (f"takes {takes}. " if takes else "") + f"[Table]({name}.csv)",
                result.conclusion,
                f"![{figure.charts[0].title}]({name}.png)",
            )
            yield "\n\n".join(parts) + "\n", name, figure


def table(figure: Figure) -> str:
    """As the terminal writes it, for reading: `--csv` gives the unrounded numbers."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(figure.table.written())
    return text.getvalue()


def main() -> None:
    (DOCS / "findings").mkdir(parents=True, exist_ok=True)
    with speaking("en"):
        parts = list(page())
        for _text, name, figure in parts:
            if name and figure:
                (DOCS / f"{name}.png").write_bytes(draw(figure, "png"))
                (DOCS / f"{name}.csv").write_text(table(figure), encoding="utf-8")
    (DOCS / "findings.md").write_text("\n".join(text for text, _name, _figure in parts), encoding="utf-8")


if __name__ == "__main__":
    main()
