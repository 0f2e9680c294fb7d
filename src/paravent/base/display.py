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


_Span = tuple[str, Style, str]  # a `Span` takes longer to make, and every line needs its text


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

    def _laid_out(self) -> Iterator[list[_Span]]:
        if self.title:
            yield [(self.title, "title", "")]
        width = max([len(row.label) for row in self.rows if len(row.label) <= 24], default=0)
        for row in self.rows:
            yield _row(row, width)
        for line in self.body.split("\n") if self.body else ():
            yield [(line, "plain", "")]
        if self.verdict:
            yield [(f"▶ {self.verdict}", self.tone or "verdict", "")]
        for note in self.notes:
            yield [(f"  {note}", "note", "")]

    def lines(self) -> Iterator[list[Span]]:
        return ([Span(*span) for span in line] for line in self._laid_out())

    def text(self) -> str:
        return "\n".join(["".join([span[0] for span in line]) for line in self._laid_out()])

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


def _row(row: Row, width: int) -> list[_Span]:
    spans: list[_Span] = [("  " + row.label.ljust(width), "label", "")]
    for heap in row.heaps:
        spans.append(("  [", "note", ""))
        for place, die in enumerate(heap.dice):
            if place:
                spans.append((" ", "plain", ""))
            spans.append((_SIGNS.get(die.look, "{}").format(die.face), die.look or "plain", die.colour))
        spans.append((f"] {heap.note}".rstrip(), "note", ""))
    if row.note:
        spans.append(("  " + row.note, "plain", ""))
    return spans
