"""`sheet import`."""

from paravent.base.display import Display
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.table import files
from paravent.table.characters import reading, showing
from paravent.table.characters import repository as characters
from paravent.table.commands.sheet.seating import hidden_namesake, keep, warned
from paravent.table.context import Context

_ = Messages(__file__)

MOST_SHOWN = 5  # sheets, in full, after one import


def import_file(context: Context, reader: Reader) -> Result:
    found = reading.sheets_in(context, files.received(context, reader))
    notes, warnings, replaced = [], [], False
    for one, own in sorted(found, key=lambda pair: hidden_namesake(context, pair.sheet)):  # see `require_unclaimed`
        replaced = keep(context, one)
        notes.append(
            _("{name} is replaced. “undo” brings back the old sheet.", name=one.name)
            if replaced
            else _("{name} is at the table.", name=one.name)
        )
        warnings += [reading.about(one.name, warning) if len(found) > 1 else warning for warning in own]
    characters.tell_others(context, *(characters.key_of(one.name) for one, _own in found), new=not replaced)
    more = {
        "warnings": warnings,
        "characters": [{"name": one.name, "system": one.data["system"]} for one, _own in found],
    }
    if len(found) == 1:
        return showing.answer(found[0].sheet, None, **more).adding(*notes, *warned(warnings))
    body = "\n\n".join(showing.display(one).text() for one, _own in found) if len(found) <= MOST_SHOWN else ""
    return Result(more, Display(body=body)).adding(*notes, *warned(warnings))
