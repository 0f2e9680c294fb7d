"""A line of several rolls, like `1d20+5;2d6+3` or `repeat(4d6k3,6)`, as a display that gives each one's result."""

import re
from collections.abc import Sequence

from paravent.base.display import Display, Row

_NUMBERS = re.compile(r"-?[0-9./]+(?:\n-?[0-9./]+)+")


def each(display: Display, values: Sequence[object]) -> Display:
    if display.rows and not display.verdict and _NUMBERS.fullmatch(display.body):
        return display._replace(body="", verdict=" · ".join(display.body.split()))
    if len(values) < 2 or display.body or not display.verdict:
        return display
    totals = list(map(str, values))
    verdict = " · ".join(totals) if display.verdict == totals[-1] else display.verdict
    return display._replace(rows=_by_roll(display, totals) or display.rows, verdict=verdict)


def _by_roll(display: Display, totals: list[str]) -> tuple[Row, ...]:
    """One row for each roll of the title. Nothing if the rows are not plainly theirs, as after a macro."""
    rolls = [roll.strip() for roll in display.title.partition("  # ")[0].split(";")]
    rows, joined = list(display.rows), []
    if len(rolls) != len(totals):
        return ()
    for number, (roll, total) in enumerate(zip(rolls, totals, strict=True), 1):
        labels = [row.label for row in rows]
        # A roll's sum has a row of its own, named after its place, unless it is one heap of dice.
        count = labels.index(f"${number}") + 1 if f"${number}" in labels else int(labels[:1] == [roll])
        own, rows = rows[:count], rows[count:]
        joined.append(Row(roll, tuple(heap for row in own for heap in row.heaps), f"= {total}"))
    return () if rows else tuple(joined)
