"""The log in words: an entry as one row, and an evening as a recap."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from paravent.base.display import Display
from paravent.base.locale import Messages
from paravent.table import entries
from paravent.table.folding import folded

_ = Messages(__file__)


class Told(NamedTuple):
    """An entry in a few words."""

    id: int
    when: datetime
    who: str
    line: str
    dice: str
    result: str
    marks: str
    story: str  # what followed from it
    asides: str  # for the GM


def told(entry: entries.Seen) -> Told:
    display = Display.from_json(entry["display"] | {"rows": ()})
    verdict = display.verdict
    if verdict and entry.get("outcome") and entry.get("total") is not None:
        verdict += f" ({entry['total']})"
    # A roll's title only repeats its line. Under a change's title comes a whole sheet or ruleset.
    body = "" if entry["kind"] == "change" and display.title else display.body
    result = " · ".join(filter(str.strip, (*body.split("\n"), verdict))) or entry["text"].strip().partition("\n")[0]
    line, label = entry.get("line") or "", str(entry.get("label") or "")
    # The rows are cut out of the text as it was given: drawing each die again would take most of an export's time.
    rows = entry["text"].removeprefix(display.title).removesuffix(display._replace(title="").text())
    dice = rows.strip("\n").split("\n") if entry["display"]["rows"] else []
    marks = ((entry.get("typed"), _("typed")), (entry.get("line") and entry["secret"], _("secret")))
    awaited = entry.get("choices") and not entry.get("outcome")
    said = [word for true, word in (*marks, (entry["undone"], _("undone")), (awaited, _("awaits a choice"))) if true]
    if entry["kind"] in ("note", "session"):  # its result is its line
        line = ""
    return Told(
        entry["id"],
        datetime.fromisoformat(entry["at"]).astimezone(),
        entry["who"] or "",
        " ".join((line if label in line else f"{line} # {label}").split()),  # a macro may bring its label
        "; ".join(" ".join(row.split()) for row in dice),
        " ".join(result.split()),
        ", ".join(said),
        " ".join(_story(entry, display).split()),
        " ".join(" ".join(entry.get("gm_notes", ())).split()),
    )


def _story(entry: entries.Seen, display: Display) -> str:
    """A line like `choose parer` does not say who struck whom."""
    fight, hints = "fighters" in entry, [*entry.get("hints", ()), *entry.get("status", ())]
    notes = [note for note in display.notes if note not in hints] if fight or entry["kind"] != "change" else []
    if fight and display.verdict:
        notes.insert(0, f"{display.title}.")
    return " ".join(notes)


_ESCAPES = str.maketrans({"<": "&lt;", ">": "&gt;", "&": "&amp;"} | {sign: "\\" + sign for sign in "\\`*_[]|~$#@"})


def inert(text: str) -> str:
    """Text that Markdown shows as it is: no emphasis, link, image, tag, formula or further column."""
    return text.translate(_ESCAPES).replace("://", "\\://").replace("www.", "www\\.")


class _Beat(NamedTuple):
    when: datetime
    who: str
    prose: bool  # a paragraph, and not an item of a list
    text: str


def recap(table: str, title: str, seen: Iterable[entries.Seen]) -> str:
    """Markdown to read before the next evening: notes as prose, and between them what the dice decided."""
    beats = [beat for beat in folded(seen, _beat) if beat]
    days = dict.fromkeys(str(beat.when.date()) for beat in (*beats[:1], *beats[-1:]))
    present = ", ".join(dict.fromkeys(beat.who for beat in beats if beat.who))
    about = " · ".join(filter(None, (table if table != title else "", " – ".join(days), present)))
    parts = [f"# {inert(title)}", about and f"*{inert(about)}*"]
    for prose, run in groupby((beat for beat in beats if beat.text), key=lambda beat: beat.prose):
        parts.append(("\n\n" if prose else "\n").join(beat.text for beat in run))
    return "\n\n".join(filter(None, parts)) + "\n"


def _beat(entry: entries.Seen) -> _Beat | None:
    """None for what is no part of the story: what was taken back, is hidden from this reader, or is bookkeeping."""
    kind = entry["kind"]
    bookkeeping = kind == "change" and not entry.keys() & {"fighters", "call", "party"}
    if entry["undone"] or entry.get("hidden") or kind == "undo" or bookkeeping:
        return None
    row = told(entry)
    secret = f" *({_('secret')})*" if entry["secret"] else ""
    if kind == "session":
        return _Beat(row.when, row.who, True, "")
    if kind == "note":
        lines = (_paragraph(line.strip()) for line in entry["text"].splitlines() if line.strip())
        return _Beat(row.when, row.who, True, "  \n".join(lines) + secret + (row.who and f" — *{inert(row.who)}*"))
    actor = str(entry.get("character") or row.who) if kind != "change" else ""
    heading = entry["display"]["title"].removeprefix(f"{actor} · ") if "fighters" not in entry else ""
    label = str(entry.get("label") or "")
    tried = label or heading or ("" if kind == "change" or "fighters" in entry else row.line)
    if label and entry.get("character") and heading:
        tried += f" ({heading.partition(' · ')[0]})"
    opening = " · ".join(filter(None, (actor and f"**{inert(actor)}**", inert(" ".join(tried.split())))))
    outcome = inert(" · ".join(filter(None, ("" if row.result.split() == heading.split() else row.result, row.story))))
    return _Beat(row.when, row.who, False, "- " + " ▶ ".join(filter(None, (opening, outcome))) + secret)


def _paragraph(text: str) -> str:
    """At the start of a line, more signs mean something: a list, a rule, a heading's underline."""
    return re.sub(r"^([0-9]*)([-+=]|(?<=[0-9])[.)])", r"\1\\\2", inert(text))
