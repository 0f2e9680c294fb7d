"""Tables and charts as plain data: text, CSV, pictures and JSON are all made from these."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from paravent.base.columns import columns
from paravent.base.locale import language

Cell = str | int | float | Fraction | None
# A precise number has three decimals, not two. A change is a difference of chances.
Unit = Literal["text", "number", "precise", "chance", "change"]

_UP = 1 + 2**-50  # so that an exact half rounds up, as people do


def number(value: float | Fraction, places: int = 2) -> str:
    """As the reader's language writes it. An `int` has no decimals."""
    if not -(10**15) < value < 10**15:
        from decimal import Decimal

        written = f"{Decimal(int(value)):.3e}"
    else:
        written = str(value) if isinstance(value, int) else f"{float(value) * _UP:.{places}f}"
    return _local(written)


def percent(chance: float | Fraction) -> str:
    """Only the certain is 100 %, and only the impossible 0 %."""
    written = f"{100 * _UP * float(chance):.2f}"
    if chance in (0, 1):
        written = str(100 * int(chance))
    elif written in ("0.00", "100.00"):
        written = "<0.01" if written == "0.00" else ">99.99"
    return _local(written) + ("\xa0%" if language() == "fr" else "%")


def points(change: float | Fraction) -> str:
    """A difference of chances, in points of percentage."""
    return _local(f"{100 * float(change):+.2f}") if change else "0"


def _local(written: str) -> str:
    return written.replace(".", ",") if language() == "fr" else written


def bar(share: float | Fraction, width: int = 20) -> str:
    eighths = round(float(share) * width * 8) or int(share > 0)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


class Column(NamedTuple):
    key: str  # in JSON, in every language
    name: str
    unit: Unit = "chance"

    def write(self, cell: Cell) -> str:
        if cell is None or isinstance(cell, str):
            return "–" if cell is None else cell
        if self.unit in ("chance", "change"):
            return percent(cell) if self.unit == "chance" else points(cell)
        return number(cell, 3 if self.unit == "precise" else 2)


class Grid(NamedTuple):
    """Rows of figures under named columns."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]

    def written(self) -> list[list[str]]:
        cells = [[column.write(cell) for column, cell in zip(self.columns, row, strict=True)] for row in self.rows]
        return [[column.name for column in self.columns], *cells]

    def text(self) -> str:
        return columns(self.written(), [place for place, column in enumerate(self.columns) if column.unit != "text"])

    def records(self) -> list[dict[str, Cell]]:
        """The rows by their columns' keys, with exact fractions."""
        keys = [column.key for column in self.columns]
        return [dict(zip(keys, row, strict=True)) for row in self.rows]

    def chart(self, kind: "Form", title: str, y: str, keys: Sequence[str] | None = None) -> "Chart":
        """The columns named by `keys`, or all the others, against the first."""
        drawn = [(i, col) for i, col in enumerate(self.columns) if i and (keys is None or col.key in keys)]
        series = [Series(column.name, [row[place] for row in self.rows]) for place, column in drawn]
        return Chart(kind, title, self.columns[0].name, y, [row[0] for row in self.rows], series, drawn[0][1].unit)


Form = Literal["bars", "lines", "grid"]


class Series(NamedTuple):
    name: str
    values: Sequence[Cell]  # None leaves a gap


class Chart(NamedTuple):
    """Each series has a value for each of `xs`. In a grid a series is a column, and `y` says what the columns are."""

    kind: Form
    title: str
    x: str
    y: str
    xs: Sequence[Cell]  # numbers make a scale, and texts categories
    series: Sequence[Series]
    unit: Unit = "chance"


class Figure(NamedTuple):
    """A titled grid, which `--csv` writes, and its charts, which `--chart` draws."""

    title: str
    table: Grid
    charts: Sequence[Chart]

    def to_json(self) -> dict[str, object]:
        charts = [
            chart._asdict()
            | {"xs": _plain(chart.xs), "series": [{"name": n, "values": _plain(v)} for n, v in chart.series]}
            for chart in self.charts
        ]
        heads = [column._asdict() for column in self.table.columns]
        return {"title": self.title, "columns": heads, "rows": list(map(_plain, self.table.rows)), "charts": charts}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Figure":
        charts = [Chart(**chart | {"series": [Series(**one) for one in chart["series"]]}) for chart in data["charts"]]
        return cls(data["title"], Grid([Column(**column) for column in data["columns"]], data["rows"]), charts)


def _plain(cells: Sequence[Cell]) -> list[Any]:
    return [cell.numerator / cell.denominator if type(cell) is Fraction else cell for cell in cells]
