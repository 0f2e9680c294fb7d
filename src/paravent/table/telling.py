"""The log in words: an entry as one row."""

from datetime import datetime
from typing import NamedTuple

from paravent.base.display import Display
from paravent.base.locale import Messages
from paravent.table import entries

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
    if verdict and entry.get("outcome") and entry.get("total") is not None and "winner" not in entry:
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
