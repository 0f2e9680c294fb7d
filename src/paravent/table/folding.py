"""The log as people read it: a roll and its choices are one row, and so is a spell of “A sheet has changed”."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any, TypeVar, cast

from paravent.table.entries import Seen

T = TypeVar("T")

SPELL = timedelta(minutes=30)  # as on the page


def folded(entries: Iterable[Seen], draw: Callable[[Seen], T]) -> list[T]:
    """Each row is drawn as it comes, and again if a later entry joins it: whole entries would not fit in memory."""
    rows: list[T] = []
    rolls: dict[tuple[int, bool], tuple[int, dict[str, Any]]] = {}  # by id and undone: its row, and how that opens
    spells: dict[tuple[str, bool], tuple[int, Seen, list[str | None]]] = {}  # by text and undone: with who did it
    for entry in entries:
        undone = entry["undone"]
        if _mute(entry):
            spell = spells.get((entry["text"], undone))
            if spell and _when(entry) - _when(spell[1]) < SPELL:
                place, first, authors = spell
                authors.append(entry["who"])
                rows[place] = draw(_repeated(first, authors))
                continue
            spells[entry["text"], undone] = len(rows), entry, [entry["who"]]
        elif _revises(entry) and (earlier := rolls.get((entry["answers"], undone))):
            place, opening = earlier
            line = " → ".join(filter(None, (opening["line"], entry.get("line"))))
            notes = [*opening["gm_notes"], *entry.get("gm_notes", ())]
            opening = opening | {"line": line, "gm_notes": notes}
            rolls[entry["id"], undone] = place, opening
            rows[place] = draw(cast(Seen, {**entry, **opening}))
            continue
        elif entry["kind"] in ("roll", "choice"):
            opening = {key: entry.get(key) for key in ("id", "at", "kind", "line")}
            rolls[entry["id"], undone] = len(rows), opening | {"gm_notes": entry.get("gm_notes", ())}
        rows.append(draw(entry))
    return rows


def _mute(entry: Seen) -> bool:
    """It tells this seat only that something changed."""
    return entry["kind"] == "change" and entry.get("line") is None and "fighters" not in entry


def _revises(entry: Seen) -> bool:
    """A choice makes the same roll again. In a fight it is a move of its own."""
    return entry["kind"] == "choice" and "answers" in entry and "fighters" not in entry


def _when(entry: Seen) -> datetime:
    return datetime.fromisoformat(entry["at"])


def _repeated(first: Seen, authors: list[str | None]) -> Seen:
    text = f"{first['text']} (× {len(authors)})"
    who = ", ".join(dict.fromkeys(filter(None, authors))) or None
    return {**first, "who": who, "text": text, "display": first["display"] | {"body": text}}
