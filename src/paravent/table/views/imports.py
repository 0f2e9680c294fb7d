"""A file's characters before they are saved, each beside its source.

A page sends them back, corrected, as one list of sheets: here to be checked, then to `sheet import`.
"""

import re
from collections.abc import Iterator, Mapping

from paravent.rules.sheets.found import Found
from paravent.rules.sheets.layout import Group, Name, Path, Value
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import gm_notes, reading, showing
from paravent.table.characters import repository as characters
from paravent.table.characters.reading import Read
from paravent.table.commands.sheet import importing
from paravent.table.context import Context, Upload

MOST_ROWS = 300  # of one character's source
LONGEST_ROW = 3_000


def preview(context: Context, upload: Upload) -> list[dict[str, object]]:
    return [_card(context, one) for one in reading.read_file(context, upload).read]


def _card(context: Context, one: Read) -> dict[str, object]:
    sheet, found = one.sheet, one.found
    refusal = importing.tried(context, one).found.refusal
    replaces = None if refusal else importing.replacement(context, one.name)
    noted = gm_notes.in_file(found.data) if sheet and context.seat.gm else ""
    source = list(_source(found))
    placed = {mark.warning for mark in found.marks if mark.row < len(source)}
    return {
        "name": one.name,
        "refusal": refusal,
        "replaces": replaces,
        "free": replaces and reading.free_name(one.name, characters.in_view(context)),
        "keepable": "" if refusal else importing.keepable(context, sheet),
        "data": sheet and {**sheet.data, **({gm_notes.GM_NOTES.en: noted} if noted else {})},
        "npc": bool(sheet and sheet.npc) or (found.block and context.seat.gm),
        "values": list(_values(sheet, sheet.layout().root, sheet.data)) if sheet else [],
        "notes": sheet.data.get("notes", "") if sheet else "",
        "source": source,
        "warnings": [warning for warning in found.warnings if warning not in placed],
    }


def _values(sheet: Sheet, group: Group, held: Mapping[str, object], above: Path = ()) -> Iterator[dict[str, object]]:
    """Headings and values, in the sheet's order. One with a `path` can be corrected."""
    order = {field.key: place for place, field in enumerate(group.fields)}
    for key in sorted(held, key=lambda key: order.get(key, len(order))):
        path, value = (*above, key), held[key]
        if path in (("name",), ("system",), ("npc",), ("finished",), ("unique",), ("notes",)):
            continue
        field = sheet.layout().field(path)
        parent = sheet.find(key) if isinstance(value, Mapping) and group.under else None
        label = showing.trait_label(sheet, parent) if parent else showing.label(sheet, path)
        row: dict[str, object] = {"label": label, "depth": len(above)}
        if isinstance(value, Mapping) and isinstance(field, Group):
            yield row
            yield from _values(sheet, field, value, path)
        else:
            typed = isinstance(field, Value) and type(value) in (int, str)
            wide = isinstance(field, Value) and isinstance(field.kind, Name)
            yield row | {"text": showing.written(field, value), "path": path if typed else None, "wide": wide}


def _source(found: Found) -> Iterator[dict[str, object]]:
    """Each row in pieces, of which every second one is marked, and the warnings that arose there."""
    for number, whole in enumerate(found.source[:MOST_ROWS]):
        row, marks = whole[:LONGEST_ROW], [mark for mark in found.marks if mark.row == number]
        # A mark's words were read without the row's Markdown and odd signs.
        sought = "|".join(r"[\W_]{0,8}".join(words) for mark in marks if (words := re.findall(r"[^\W_]+", mark.text)))
        pieces = re.split(f"({sought})", row) if sought else [row]
        yield {
            "pieces": ["", row] if marks and len(pieces) == 1 else pieces,
            "warnings": [mark.warning for mark in marks],
        }
