"""A result's display as Discord text: compact, and within the limits by pages or by a summary."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from paravent.base.display import Display, Heap, Row, Shown
from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.discord.markdown import cut, escaped, fenced, size

_ = Messages(__file__)

CONTENT = 2_000  # Discord's limit for a message

# A channel is for talking, so an answer is summed up well before that limit.
TALL = 30  # lines of one message in a channel
DICE = 100
BRIEF_DICE = 12  # of each heap, in a summary
BRIEF_LINES = 10
BRIEF = 700  # characters of a summary, between its title and its verdict
NARROW = 60  # characters that a phone shows on a line or two
WIDE = 100

_MARKS = {"good": "✅", "mixed": "🔸", "bad": "❌", "": "🎲"}
_LOOKS = {"opens": "**{}!**", "marked": "__**{}**__", "dropped": "~~{}~~", "rerolled": "~~{}~~→"}
_COLOURS = {"red": "🔴", "green": "🟢", "yellow": "🟡", "blue": "🔵", "magenta": "🟣", "white": "⚪", "black": "⚫"}
_GAP = re.compile(r"(?<=\S) {2,}")


class _Line(NamedTuple):
    text: str
    fixed: bool = False  # part of a block in a fixed-width font, and so not escaped


class Laid(NamedTuple):
    pages: list[str]
    whole: bool  # if not, the full text must come as a file


def lay_out(display: Display, who: str = "", foot: str = "", total: object = None, pages: int = 1) -> Laid:
    """`who` opens it and `foot` ends it. Only a private answer may take several `pages`."""
    if len(display.rows) == 1 and f"{display.title} ".startswith(f"{display.rows[0].label} "):
        display = display._replace(rows=(display.rows[0]._replace(label=""),))  # the title has just said it
    dice = sum(len(heap.dice) for row in display.rows for heap in row.heaps)
    if dice <= DICE and len(display.body) <= pages * CONTENT:
        rows, body = _rows(display.rows), list(_body(display.body))
        # A macro that words its own answer is read first, as with DiceParser. Its dice follow in small print.
        small = [_Line(f"-# {row.text}") for row in rows]
        middle = [*body, *small] if body and not display.verdict else [*rows, *body]
        lines = _one_line(display, who, foot) or _framed(display, who, foot, middle)
        laid = _paged(lines)
        if len(laid) <= pages and all(size(page) <= CONTENT for page in laid) and (pages > 1 or len(lines) <= TALL):
            return Laid(laid, True)
    return Laid([_summary(display, who, foot, total)], False)


def refusal(error: ParaventError) -> str:
    """The cause, and the line with the faulty place underlined."""
    said = "⚠️ " + escaped(error.message, 1_200)
    if error.at is None or not error.line or not error.line.strip():
        return said
    line, (start, end) = re.sub(r"\s", " ", error.line), error.at
    before = ("…" if start > NARROW else "") + line[max(0, start - NARROW) : start].lstrip()
    faulty = escaped(cut(line[start:end].strip(), NARROW)) or "…"
    after = line[start + len(line[start:end].rstrip()) :].rstrip()
    gap = " " if start >= len(line) and before else ""
    return f"{said}\n> {escaped(before)}{gap}__**{faulty}**__{escaped(cut(after, NARROW))}"


def _one_line(display: Display, who: str, foot: str) -> list[_Line]:
    """A short roll whose answer is only a number. Nothing is said twice."""
    if not display.rows or display.body or display.tone or not re.fullmatch(r"-?[0-9./]+", display.verdict):
        return []
    *first, last = display.rows
    if summed := last.note.endswith(f"= {display.verdict}"):
        last = last._replace(note=last.note.removesuffix(f"= {display.verdict}"), label=last.label * bool(last.heaps))
    if sum(bool(row.heaps) for row in display.rows) == 1 and not last.heaps:
        first = [row._replace(label="") if row.heaps else row for row in first]  # the title names those dice
    # The sum that follows repeats what each heap is worth.
    first = [row._replace(note="") if not last.heaps and row.note[2:] in last.note.split() else row for row in first]
    title, *working = (escaped(" ".join(display.title.split())), *(_row(row, DICE) for row in (*first, last)))
    text = " · ".join(filter(None, (title, *working)))
    if len(re.sub(r"[*_~\\]", "", text)) > 2 * NARROW:
        return []
    text = f"{text} {'=' if summed else '·'} {_MARKS['']} **{escaped(display.verdict)}**"
    notes = _notes([note for note in display.notes if note.strip()], None)
    line = " · ".join(filter(None, (who and f"**{escaped(who, 130)}**", text, foot and f"*{escaped(foot)}*")))
    return [_Line(line), *(_Line(f"-# {note}") for note in notes if note)]


def _framed(display: Display, who: str, foot: str, middle: list[_Line], most: int | None = None) -> list[_Line]:
    """The title, verdict and notes around `middle`, each within `most`."""
    title = escaped(" ".join(display.title.split()), most)
    title = f"**{title}**" if title and not who else title
    only_dice = len(middle) == len(display.rows) == 1 and not display.rows[0].label
    if (only_dice and size(title + middle[0].text) <= 2 * NARROW) or (
        who and not title and middle and not middle[0].fixed
    ):
        title, middle = " · ".join(filter(None, (title, middle[0].text))), middle[1:]
    head = " · ".join(filter(None, (who and f"**{escaped(who, 130)}**", title)))
    verdict = escaped(" ".join(display.verdict.split()), most)
    small = _notes([note for note in display.notes if note.strip()], most) or [""]
    small[-1] = " · ".join(filter(None, (small[-1], escaped(foot))))
    ending = [verdict and f"{_MARKS[display.tone]} **{verdict}**", *(f"-# {note}" for note in small if note)]
    return [*([_Line(head)] if head else ()), *middle, *map(_Line, filter(None, ending))]


def _notes(notes: list[str], most: int | None) -> list[str]:
    """On one line if they are few. One that is set in is a line to type."""
    texts = [" ".join(note.split()) for note in notes]
    typed = [note.startswith(" ") and "`" not in note for note in notes]
    if most or (sum(map(len, texts)) <= 3 * NARROW and not any(typed)):
        joined = " ".join(text if text.endswith((".", "!", "?")) else f"{text} ·" for text in texts)
        return [escaped(joined.removesuffix(" ·"), most)]
    return [f"`{text}`" if code else escaped(text) for text, code in zip(texts, typed, strict=True)]


def _rows(rows: Sequence[Row], most: int = DICE) -> list[_Line]:
    """Short rows of a kind share a line, and the last one joins any."""
    lines: list[str] = []
    for place, row in enumerate(rows):
        text = _row(row, most)
        joins = place and (bool(row.heaps) == bool(rows[place - 1].heaps) or place == len(rows) - 1)
        if joins and len(re.sub(r"[*_~\\]", "", lines[-1] + text)) <= NARROW:
            lines[-1] += f" · {text}"
        else:
            lines.append(text)
    return list(map(_Line, lines))


def _row(row: Row, most: int) -> str:
    # Where some dice are worth nothing, those that count stand out.
    contrast = any(die.look == "blank" for heap in row.heaps for die in heap.dice)
    label, note = (" ".join(text.split()) for text in (row.label, row.note))
    heaps = [_heap(heap, most, contrast=contrast) for heap in row.heaps[:most]]
    if len(row.heaps) > most:
        heaps.append("…")
    bound = None if most == DICE else NARROW
    return " ".join(filter(None, (escaped(label, bound), *heaps, escaped(note, bound))))


def _heap(heap: Heap, most: int, *, contrast: bool) -> str:
    faces = [_die(die, contrast=contrast) for die in heap.dice[:most]]
    if len(heap.dice) > most:
        faces.append(_("… {n} more", n=len(heap.dice) - most))
    return f"\\[{' '.join(faces)}] {escaped(heap.note)}".rstrip()


def _die(die: Shown, *, contrast: bool) -> str:
    form = _LOOKS.get(die.look, "**{}**" if contrast and not die.look else "{}")
    return _COLOURS.get(die.colour, "") + form.format(escaped(str(die.face).strip()))


def _body(body: str) -> Iterator[_Line]:
    """Columns keep their font, unless they would wrap into a muddle."""
    for in_columns, run in groupby(body.strip("\n").split("\n") if body.strip() else (), _in_columns):
        rows = list(run)
        width, count = max(map(len, rows)), max(len(_GAP.split(row.strip())) for row in rows)
        if not in_columns:
            yield from (_Line(escaped(row.strip())) for row in rows)
        elif width > WIDE or (count <= 2 and (width > NARROW or len(rows) == 1)):
            for term, *rest in _unwrapped(rows):
                meaning = "".join(f" · {escaped(cell)}" for cell in rest).replace(" · → · ", " → ")
                yield _Line(f"**{escaped(term)}**{meaning}" if rest else escaped(term))
        else:
            margin = min(map(_indent, rows))
            yield from (_Line(row[margin:].rstrip(), fixed=True) for row in rows)


def _unwrapped(rows: list[str]) -> list[list[str]]:
    """The cells of each row. One that is set further in carries on the row above, and Discord does its own wrapping."""
    found: list[list[str]] = []
    margin = min(map(_indent, rows))
    for row in rows:
        cells = _GAP.split(row.strip())
        if not found or len(cells) > 1 or _indent(row) == margin:
            found.append(cells)
        elif len(found[-1]) == 1 and _indent(row) > margin + 2:  # under a term too long for its column
            found[-1] += cells
        else:
            found[-1][-1] += f" {cells[0]}"
    return found


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _in_columns(row: str) -> bool:
    return bool(row.strip()) and (row.startswith("  ") or _GAP.search(row.rstrip()) is not None)


def _joined(lines: Sequence[_Line]) -> str:
    runs = ((fixed, "\n".join(line.text for line in run)) for fixed, run in groupby(lines, lambda line: line.fixed))
    text = "\n".join(filter(None, (fenced(text) if fixed else text.strip() for fixed, text in runs)))
    return text.replace("\n```\n```\n", "\n\n")  # two blocks in a row are one


def _paged(lines: list[_Line]) -> list[str]:
    if size(whole := _joined(lines)) <= CONTENT:
        return [whole or "…"]
    pages: list[list[_Line]] = [[]]
    for line in lines:
        if pages[-1] and size(_joined([*pages[-1], line])) > CONTENT:
            pages.append([])
        pages[-1].append(line)
    return list(filter(None, map(_joined, pages)))


def _summary(display: Display, who: str, foot: str, total: object) -> str:
    """The beginning, then the total and the verdict whatever comes before them."""
    body = "\n".join(cut(row, 3 * NARROW) for row in display.body.split("\n", BRIEF_LINES + 1)[: BRIEF_LINES + 1])
    # A text in the body is often the answer itself, so the dice leave it half the room.
    share = 2 if display.rows and body else 1
    kept = [
        *_beginning(_rows(display.rows[:DICE], BRIEF_DICE), share, more=len(display.rows) > DICE),
        *_beginning(list(_body(body)), share, more=display.body.count("\n") > BRIEF_LINES),
    ]
    if total is not None and str(total) != display.verdict:
        kept.append(_Line(escaped(_("total {total}", total=total), 200)))
    foot = " · ".join(filter(None, (_("The file has all of it."), foot)))
    return _joined(_framed(display, who, foot, kept, most=250))


def _beginning(lines: list[_Line], share: int, *, more: bool) -> list[_Line]:
    kept = lines[: BRIEF_LINES // share]
    while size(_joined(kept)) > BRIEF // share:
        kept.pop()
    return [*kept, _Line("…")] if more or len(kept) < len(lines) else kept
