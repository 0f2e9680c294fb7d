"""A filled-in form, as a change to the table's characters.

A form sends what it opened with beside what it holds. Only the difference is kept, so a blow taken meanwhile stands.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.files import parse_json, unreadable
from paravent.base.locale import Messages
from paravent.rules.sheets.layout import Data, Fault, Layout, Path, fault, found_at, leaves, placed
from paravent.rules.sheets.sections import NAME, SYSTEM
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import reading, showing
from paravent.table.characters import repository as characters
from paravent.table.context import Context, Upload
from paravent.table.documents import CHARACTER

_ = Messages(__file__)


class Filled(NamedTuple):
    sheet: Sheet
    questions: list[str]  # what saving it would overwrite


def kind_of(context: Context, form: Data) -> type[Sheet]:
    if not (isinstance(form.get("data"), Mapping) and isinstance(form.get("base", {}), Mapping)):
        raise unreadable(_("This file is not a filled-in form: a sheet comes in with “sheet import”."))
    return characters.kind_named(context.games, str(form["data"].get(SYSTEM.en)))


def filled(context: Context, form: Data, present: Sheet | None) -> Filled:
    """What the form makes of the `present` sheet, or else of a new one."""
    kind = kind_of(context, form)
    layout, house = kind.layout(), characters.house_for(context, kind)
    if present and type(present) is not kind:
        raise ParaventError(Code.CONFLICT, _("{name} is now a character of another game.", name=present.name))
    edited = layout.read(form["data"])
    base = layout.read(form.get("base", {})) if present else house.template
    data: Data = present.data if present else {}
    questions = []
    for path in differences(base, edited):
        was, wanted = found_at(base, path), found_at(edited, path)
        if present and (now := found_at(present.stated, path)) not in (was, wanted):
            change = showing.change(present, path, now, wanted)
            questions.append(
                _("This changed while the form was open, and saving replaces it: {change}.", change=change)
            )
        data = placed(data, path, wanted)
    sheet = kind.read(_ordered(data, edited), house)
    return Filled(sheet, [*questions, *_namesake(context, sheet, present)])


def differences(base: Data, edited: Data) -> list[Path]:
    paths = dict.fromkeys(path for data in (base, edited) for path, _value in leaves(data))
    return [path for path in paths if found_at(base, path) != found_at(edited, path)]


def _ordered(data: Data, model: Data) -> Data:
    """In the form's order, so that a renamed trait keeps its place."""
    keys = [*(key for key in model if key in data), *(key for key in data if key not in model)]
    return {
        key: _ordered(data[key], model.get(key, {})) if isinstance(data[key], Mapping) else data[key] for key in keys
    }


def _namesake(context: Context, sheet: Sheet, present: Sheet | None) -> Iterator[str]:
    key = characters.key_of(sheet.name)
    if key not in context.documents.of(CHARACTER) or (present and key == characters.key_of(present.name)):
        return
    if not characters.known(context, key):  # only saving refuses it, so that a draft finds no hidden name
        return
    if not context.rights.may_play(key):
        raise fault((NAME.en,), _("“{name}” is taken: choose another name.", name=sheet.name))
    name, owner = characters.name_of(context, key), context.rights.owner(key)
    yield _("A character is already named {name}. Saving replaces that sheet.", name=name)
    if owner and owner.number != context.seat.number:
        yield (
            _("{player} plays it, and will lose it.", player=owner.name)
            if present
            else _("{player} plays it, and will see this sheet, notes included.", player=owner.name)
        )


def agreed(context: Context, upload: Upload, present: Sheet | None) -> Sheet:
    """The sheet of a form that is sent to be saved. It overwrites only what its sender was asked about."""
    parsed = parse_json(reading.text_of(upload))
    form = parsed if isinstance(parsed, Mapping) else {}
    sheet, questions = filled(context, form, present)
    if questions and form.get("agreed") != questions:
        raise ParaventError(Code.CONFLICT, " ".join([*questions, _("Nothing is saved yet: save again.")]))
    return sheet


def pointed(layout: Layout, error: Fault) -> dict[str, object]:
    """A refusal, with the place of the box that it is about."""
    return {"code": str(error.code), "message": error.naming(layout), "path": error.path, "problem": error.problem}
