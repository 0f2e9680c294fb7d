"""An evening as Markdown, to read before the next: notes as prose, and between them what the dice decided."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from paravent.base.locale import LANGUAGES, Messages, speaking
from paravent.lines.results import so_far
from paravent.rules.fights.moves import Beat
from paravent.table import entries
from paravent.table.folding import folded
from paravent.table.telling import Told, inert, told

_ = Messages(__file__)


class _Beat(NamedTuple):
    when: datetime
    who: str
    text: str
    prose: bool = False  # a paragraph, and not an item of a list
    call: int = 0  # the id of the one that `text` is the heading of
    answer: dict[str, str] | None = None  # to that call, by name
    story: Sequence[Beat] = ()  # in place of `text`


def recap(table: str, title: str, seen: Iterable[entries.Seen]) -> str:
    beats = [beat for beat in folded(seen, _beat) if beat]
    days = dict.fromkeys(str(beat.when.date()) for beat in (*beats[:1], *beats[-1:]))
    present = ", ".join(dict.fromkeys(beat.who for beat in beats if beat.who))
    about = " · ".join(filter(None, (table if table != title else "", " – ".join(days), present)))
    parts = [f"# {inert(title)}", about and f"*{inert(about)}*"]
    for prose, run in groupby(_gathered(_threaded(beats)), key=lambda beat: beat.prose):
        parts.append(("\n\n" if prose else "\n").join(beat.text for beat in run))
    return "\n\n".join(filter(None, parts)) + "\n"


def _threaded(beats: list[_Beat]) -> list[_Beat]:
    """An attack is one row, however many lines it took to settle."""
    rows: list[_Beat] = []
    latest: dict[str, tuple[int, Beat]] = {}  # by thread: its row, and what that says so far
    for beat in beats:
        rows.append(beat)
        for part in beat.story:
            if part.title or part.thread not in latest:
                latest[part.thread] = len(rows), part._replace(notes=())
                rows.append(beat)
            place, known = latest[part.thread]
            known = known._replace(verdict=part.verdict or known.verdict, notes=(*known.notes, *part.notes))
            latest[part.thread] = place, known
            text = _row(known.title or known.thread, known.verdict, " ".join(known.notes))
            rows[place] = rows[place]._replace(text=text and f"- {text}")
    return rows


def _row(title: str, *outcome: str) -> str:
    return _paragraph(" ▶ ".join(filter(None, (title, " · ".join(filter(None, outcome))))))


def _aside(word: str) -> str:
    return f" *({word})*"


def _gathered(beats: list[_Beat]) -> Iterator[_Beat]:
    """With each call's answers under it, whatever came between them. Each answer is as its last choice left it."""
    answers: dict[int, dict[str, str]] = {}
    for beat in beats:
        if beat.call:
            answers.setdefault(beat.call, {}).update(beat.answer or {})
    for beat in beats:
        if beat.call in answers:
            yield beat._replace(text="\n  - ".join((beat.text, *answers.pop(beat.call).values())))
        elif beat.text and not beat.call:
            yield beat


def _beat(entry: entries.Seen) -> _Beat | None:
    """None for what is no part of the story: what was taken back, is hidden from this reader, or is bookkeeping."""
    kind = entry["kind"]
    bookkeeping = kind == "change" and not entry.keys() & {"fighters", "call", "party", "story"}
    if entry["undone"] or entry.get("hidden") or kind == "undo" or bookkeeping:
        return None
    row = told(entry)
    beat, secret = _Beat(row.when, row.who, ""), _aside(_("secret")) if entry["secret"] else ""
    call: Any = entry.get("call")
    if kind == "session":
        return beat
    if kind == "note":
        lines = (_paragraph(line.strip()) for line in entry["text"].splitlines() if line.strip())
        return beat._replace(text="  \n".join(lines) + secret + (row.who and f" — *{inert(row.who)}*"), prose=True)
    if "story" in entry:
        story = [Beat._make(part[key] for key in Beat._fields) for part in entry["story"]]
        if (label := entry.get("label")) and story and story[0].title:
            story[0] = story[0]._replace(title=f"{story[0].title} ({label})")
        return beat._replace(story=story)
    if call and not call["asked"]:  # it is all behind the screen
        return None
    if call:
        heading = f"- **{inert(_capital(call['title']))}**" + (_aside(_("hidden")) if call["hidden"] else "")
        return beat._replace(text=heading, call=call["id"], answer=None if kind == "change" else _answer(call))
    text = _move(entry, row) if "fighters" in entry else _roll(entry, row) if kind != "change" else inert(row.result)
    return beat._replace(text=text and f"- {text}{secret}")


def _answer(call: Any) -> dict[str, str]:
    """The newest of its answers is that of the entry that holds it."""
    row = max(call["asked"], key=lambda row: row["entry"] or 0)
    name = f"{row['name']} ({row['trait']})" if row["trait"] else row["name"]
    said = _("{name}: {said}", name=name, said=row["said"]) + (f" → {row['stake']}" if row["stake"] else "")
    return {row["name"]: _paragraph(" ".join(said.split()))}


def _move(entry: entries.Seen, row: Told) -> str:
    """Of an entry with no `story`. An attack that waits for its defence is told once that has been chosen."""
    title, verdict = entry["display"]["title"], entry["display"]["verdict"]
    awaited: Any = entry.get("awaited")
    fighters: Any = entry.get("fighters")
    if entry["kind"] == "change" and entry["display"]["body"]:  # its start, or its end
        return _paragraph(_("{name}: {said}", name=title, said=", ".join(fighters)) if awaited else title)
    if entry["kind"] == "change" and awaited and awaited["what"] == "answer" and not row.story:
        return ""
    return _row(title, verdict, row.story.removeprefix(f"{title}.").strip())


def _roll(entry: entries.Seen, row: Told) -> str:
    """A character's roll is named by its trait, and not by the line that the sheet made of it."""
    actor, label = str(entry.get("character") or row.who), str(entry.get("label") or "")
    tried = entry["display"]["title"].removeprefix(f"{actor} · ") or row.line
    if entry.get("character"):
        tried = tried.partition(" · ")[0]
        if difficulty := entry.get("difficulty"):
            tried = _("{trait}, difficulty {difficulty}", trait=tried, difficulty=difficulty)
    if label:
        tried = f"{label} ({tried})" if entry.get("character") else label
    result = row.result
    if entry.get("outcome") and not entry.get("difficulty"):  # a total says nothing without what it had to reach
        result = result.removesuffix(f" ({entry.get('total')})")
    elif result in _provisional(entry.get("total")):
        result = str(entry["total"])
    story = row.story.replace(str(entry.get("working") or ""), "").strip()
    opening = " · ".join(filter(None, (actor and f"**{inert(actor)}**", inert(" ".join(tried.split())))))
    return " ▶ ".join(filter(None, (opening, inert(" · ".join(filter(None, (result, story)))))))


def _provisional(total: object) -> Iterator[str]:
    """The verdict of a total that could still grow, in whichever language it was rolled."""
    for code in LANGUAGES:
        with speaking(code):
            said = so_far(total)
        yield said


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _paragraph(text: str) -> str:
    """At the start of a line, more signs mean something: a list, a rule, a heading's underline."""
    return re.sub(r"^([0-9]*)([-+=]|(?<=[0-9])[.)])", r"\1\\\2", inert(text))
