"""The display of an answer, as data: the terminal, the browser and Discord each draw it their own way."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypedDict

Tone = Literal["good", "mixed", "bad", ""]
# blank: shown, but worth nothing. marked: the game looks out for this face. opens: it calls for another die.
Look = Literal["", "blank", "marked", "opens", "dropped", "rerolled"]
Style = Literal["title", "label", "note", "verdict", "plain"] | Look | Tone


class Shown(NamedTuple):
    """One face on the table."""

    face: int | str
    sides: int
    look: Look = ""
    colour: str = ""  # a colour's name, or #rrggbb


class Heap(NamedTuple):
    """Dice that the game reads together, and what they are worth."""

    dice: tuple[Shown, ...]
    note: str = ""


class Row(NamedTuple):
    label: str
    heaps: tuple[Heap, ...] = ()
    note: str = ""


class Span(NamedTuple):
    text: str
    style: Style = "plain"
    colour: str = ""


class _HeapJson(TypedDict):
    dice: list[list[Any]]  # the fields of each `Shown`
    note: str


class _RowJson(TypedDict):
    label: str
    heaps: list[_HeapJson]
    note: str


class DisplayJson(TypedDict):
    title: str
    rows: list[_RowJson]
    body: str
    verdict: str
    tone: Tone
    notes: list[str]


# Without colour, these say what happened to a die.
_SIGNS = {"opens": "{}!", "dropped": "~{}~", "rerolled": "{}→"}


class Display(NamedTuple):
    title: str = ""
    rows: tuple[Row, ...] = ()
    body: str = ""  # free text, or columns laid out for a fixed-width font
    verdict: str = ""
    tone: Tone = ""
    notes: tuple[str, ...] = ()

    def lines(self) -> Iterator[list[Span]]:
        if self.title:
            yield [Span(self.title, "title")]
        width = max((len(row.label) for row in self.rows if len(row.label) <= 24), default=0)
        for row in self.rows:
            yield list(_row(row, width))
        if self.body:
            yield from ([Span(line)] for line in self.body.split("\n"))
        if self.verdict:
            yield [Span(f"▶ {self.verdict}", self.tone or "verdict")]
        yield from ([Span(f"  {note}", "note")] for note in self.notes)

    def text(self) -> str:
        return "\n".join("".join(span.text for span in line) for line in self.lines())

    def to_json(self) -> DisplayJson:
        rows: list[_RowJson] = [
            {
                "label": row.label,
                "heaps": [{"dice": [list(die) for die in heap.dice], "note": heap.note} for heap in row.heaps],
                "note": row.note,
            }
            for row in self.rows
        ]
        title, _rows, body, verdict, tone, notes = self
        return {"title": title, "rows": rows, "body": body, "verdict": verdict, "tone": tone, "notes": list(notes)}

    @classmethod
    def from_json(cls, data: DisplayJson) -> "Display":
        rows = tuple(
            Row(
                row["label"],
                tuple(Heap(tuple(Shown(*die) for die in heap["dice"]), heap["note"]) for heap in row["heaps"]),
                row["note"],
            )
            for row in data["rows"]
        )
        return cls(data["title"], rows, data["body"], data["verdict"], data["tone"], tuple(data["notes"]))


def _row(row: Row, width: int) -> Iterator[Span]:
    yield Span("  " + row.label.ljust(width), "label")
    for heap in row.heaps:
        yield Span("  [", "note")
        for place, die in enumerate(heap.dice):
            if place:
                yield Span(" ")
            yield Span(_SIGNS.get(die.look, "{}").format(die.face), die.look or "plain", die.colour)
        yield Span(f"] {heap.note}".rstrip(), "note")
    if row.note:
        yield Span("  " + row.note)
