"""`sheet set all`: one change to every character that is no NPC, or to none."""

import re

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.rules.sheets.sections import COUNTERS
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import reading, showing
from paravent.table.characters import repository as characters
from paravent.table.commands.sheet import editing
from paravent.table.commands.sheet.seating import require_fit
from paravent.table.context import Context
from paravent.table.documents import CHARACTER

_ = Messages(__file__)


def members(context: Context) -> list[Sheet]:
    """The characters that are no NPC, of those that this seat may play."""
    stored = (context.documents.need(CHARACTER, key) for key in characters.playable(context))
    sheets = (characters.named(context, data["name"]) for data in stored if context.games.find(data["system"]))
    return [sheet for sheet in sheets if not sheet.npc]


def _in_words(typed: str, sheet: Sheet, changes: list[editing.Change]) -> str:
    """Points given or taken are named as the sheet names them. Anything else stays as it was typed."""
    award = re.fullmatch(r'(?:\w+ )?(?:"[^"]*"|\S+) ([+-]\d+)', typed)
    if award and len(changes) == 1 and changes[0].path[0] == COUNTERS.en:
        return f"{showing.label(sheet, changes[0].path).replace('-', ' ')} {award[1]}"
    return typed


def set_all(context: Context, reader: Reader) -> Result:
    context.rights.require_gm()
    party, rows, hidden = members(context), [], False
    if not party:
        raise ParaventError(Code.NOT_FOUND, _("Every character here is an NPC, or there is none."))
    if reader.done:
        raise reader.error(Code.MISSING, _("Say what changes, and its new value: “sheet set NAME TRAIT VALUE”."))
    for before in party:
        try:
            after, changes, noted = editing.with_gm_notes(context, before, Reader(reader.line, reader.at))
            if after.name != before.name:
                raise ParaventError(Code.RULE, _("Characters are renamed one by one."))
            require_fit(context, after)
        except ParaventError as error:
            message = reading.about(before.name, error.message) + " " + _("No sheet has changed.")
            raise ParaventError(error.code, message, error.at, error.line) from None
        characters.save(context, after)
        rows.append(reading.about(after.name, ", ".join([*(showing.change(after, *one) for one in changes), *noted])))
        hidden |= bool(noted)
    context.entry.record("change")
    if hidden:
        context.entry.privately(_("A sheet has changed."), line=False)
    else:  # what each sheet now holds is for its own player
        change = _in_words(reader.rest(), after, changes)
        context.entry.privately(say(_("For the whole party: {change}", change=change), party=True))
    return say("\n".join(rows), party=True)
