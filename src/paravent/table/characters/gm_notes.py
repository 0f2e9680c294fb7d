"""What the GM notes of a character. It is kept beside the sheet, so no route that shows or replaces a sheet has it."""

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.sheets.layout import LONGEST_NOTES, Data, Prose, read_value
from paravent.table.context import Context
from paravent.table.documents import DocumentKind

_ = Messages(__file__)

GM_NOTES = Word("gm-notes", "notes-mj", "gm-note", "gm_notes", "note-mj")
TEXT = Prose(LONGEST_NOTES)

KEPT = DocumentKind[str]("gm-notes", str)  # by character


def of(context: Context, key: str) -> str:
    """As this seat sees them: a player sees none."""
    return (context.seat.gm and context.documents.get(KEPT, key)) or ""


def write(context: Context, key: str, text: str) -> None:
    context.rights.require_gm()
    if text and not TEXT.allows(text):
        raise ParaventError(Code.RANGE, _("“{name}” takes {what}.", name=GM_NOTES, what=TEXT.describe()))
    if text:
        context.documents.put(KEPT, key, text)
    else:
        context.documents.delete(KEPT, key)


def move(context: Context, old: str, new: str) -> None:
    """They follow a renamed character, whoever renames it, and join any that the new name had."""
    if old != new and (moved := context.documents.get(KEPT, old)):
        context.documents.put(KEPT, new, "\n".join(filter(None, (context.documents.get(KEPT, new), moved))))
        context.documents.delete(KEPT, old)


def in_file(data: Data) -> str:
    """Those of a sheet as the GM downloaded it."""
    held = ((key, raw) for key, raw in data.items() if GM_NOTES.matches(key) and raw not in (None, ""))
    return next((str(read_value(TEXT, raw, (key,))) for key, raw in held), "")


def without(data: Data) -> Data:
    return {key: raw for key, raw in data.items() if not GM_NOTES.matches(key)}
