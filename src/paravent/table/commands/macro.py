"""`macro`: add, list, remove, import and export a table's macros."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import Word, hint, shortened
from paravent.notation.topics import MACROS
from paravent.table import files
from paravent.table.command import Candidates, Command
from paravent.table.context import Context
from paravent.table.documents import MACRO, StoredMacro
from paravent.table.files import read_path
from paravent.table.macros import in_force, numbered

if TYPE_CHECKING:
    from paravent.notation.macros import Macro

_ = Messages(__file__)

ADD = Word("add", "ajoute", "ajouter")
LIST = Word("list", "liste", "lister")
REMOVE = Word("rm", "retire", "remove", "retirer", "supprime", "supprimer")
IMPORT = Word("import", "importe", "importer")
EXPORT = Word("export", "exporte", "exporter")
ACTIONS = (ADD, LIST, REMOVE, IMPORT, EXPORT)
JSON = Word("json")

PERSONAL = 50  # for one player, so that none can use up the table's


def patterns(context: Context) -> list[str]:
    return [saved.macro.pattern for saved in numbered(context)]


def macro(context: Context, reader: Reader) -> Result:
    from paravent.notation.macros import read_macro

    action = LIST if reader.done else reader.expect(*ACTIONS)
    if action is ADD:
        return _added(context, [read_macro(reader)])
    if action is IMPORT:
        from paravent.base.files import decode
        from paravent.notation.macro_lists import left_out, read_list

        text = decode(files.received(context, reader).content)
        macros, warnings = read_list(text), left_out(text)
        return _added(context, macros).adding(*warnings, warnings=warnings)
    return {LIST: _list, REMOVE: _remove, EXPORT: _export}[action](context, reader)


def _holder(context: Context) -> int | None:
    """Whose the macros of this seat are. A channel that has named no GM shares them all, as DiceParser does."""
    return None if context.seat.gm or not any(seat.gm for seat in context.rights.seats()) else context.seat.number


def _added(context: Context, macros: Iterable["Macro"]) -> Result:
    from paravent.notation.macros import Macros, too_many

    holder, keys = _holder(context), context.documents.keys(MACRO)
    held = {saved.macro.pattern: saved.key for saved in numbered(context) if saved.seat == holder}
    total, serial, new = len(keys), int(keys[-1]) if keys else 0, list(Macros().extended(list(macros)))
    replaced = sum(macro.pattern in held for macro in new)
    if total + len(new) - replaced > limits.MACROS:
        raise too_many()
    if holder is not None and len(held) + len(new) - replaced > PERSONAL:
        raise ParaventError(Code.LIMIT, _("A player may have at most {most} macros.", most=PERSONAL))
    for place, macro in enumerate(new, serial + 1):
        context.documents.put(
            MACRO, held.get(macro.pattern, f"{place:09}"), cast(StoredMacro, {"seat": holder, **macro._asdict()})
        )

    if len(new) == 1:
        number = [saved.macro.pattern if saved.seat == holder else None for saved in numbered(context)].index(
            new[0].pattern
        )
        text = _("Macro {number} is replaced: {pattern}") if replaced else _("Macro {number} is added: {pattern}")
        result = say(text.format(number=number, pattern=new[0].pattern))
    else:
        result = say(_.plural("{n} macro is read.", "{n} macros are read.", len(new)))
        if replaced:
            result = result.adding(_.plural("{n} replaces an earlier one.", "{n} replace earlier ones.", replaced))
    if holder is None:
        return result
    context.entry.privately(_("A player's own macros changed."), line=False)
    return result.adding(_("For your lines only: the GM's macros serve everyone."))


def _remove(context: Context, reader: Reader) -> Result:
    if reader.done:
        raise reader.wanted(_("a macro's number"))
    start, typed, listed, known = reader.at, reader.rest(), numbered(context), patterns(context)
    named = (known.index(spelling) for spelling in (typed, typed.strip('"')) if spelling in known)
    number = int(typed) if re.fullmatch("[0-9]{1,9}", typed) else next(named, None)
    if number is None or number >= len(listed):
        message = _("There is no macro “{name}”. “macro list” gives their numbers.", name=shortened(typed))
        raise reader.error(Code.NOT_FOUND, message + hint(typed, known), start)
    if listed[number].seat is None and _holder(context) is not None:
        raise ParaventError(Code.FORBIDDEN, _("Only the GM may remove one of the table's macros."))
    if listed[number].seat is not None:
        context.entry.privately(_("A player's own macros changed."), line=False)
    context.documents.delete(MACRO, listed[number].key)
    return say(_("Macro {number} is removed: {pattern}", number=number, pattern=known[number]))


def _list(context: Context, reader: Reader) -> Result:
    from paravent.notation.macros import Macros

    reader.finish()
    listed = numbered(context)
    sections = [Macros(saved.macro for saved in listed).listing()]
    for seat in context.rights.seats():
        if numbers := [str(number) for number, saved in enumerate(listed) if saved.seat == seat.number]:
            sections.append(_("For {name} only: {numbers}", name=seat.name, numbers=", ".join(numbers)))
            context.entry.privately()
    own = {saved.macro for saved in listed}
    if others := [macro for macro in in_force(context) or () if macro not in own]:
        rows = "\n".join(f"  {macro.pattern}  {macro.body}" for macro in others)
        sections = [*(sections if listed else ()), _("From the ruleset, or shared with other tables:") + "\n" + rows]
    rows_of = [{"number": number, "seat": saved.seat, **saved.macro._asdict()} for number, saved in enumerate(listed)]
    return say("\n".join(sections), macros=rows_of)


def _export(context: Context, reader: Reader) -> Result:
    from paravent.notation.macro_lists import as_json, as_lines
    from paravent.notation.macros import Macros

    macros = Macros({saved.macro.pattern: saved.macro for saved in numbered(context)}.values())
    if not macros:
        raise ParaventError(Code.NOT_FOUND, _("There is no macro to export."))
    if reader.take(JSON) or read_path(Reader(reader.line, reader.at))[0].lower().endswith(".json"):
        return files.deliver(context, reader, "macros.json", as_json(macros), "application/json")
    return files.deliver(context, reader, "macros.txt", as_lines(macros))


def _complete(context: Context, words: list[str]) -> Candidates:
    return patterns(context) if REMOVE.matches(" ".join(words)) else () if words else ACTIONS


# A macro's body is kept whole, with its own `#` and `dice`.
Command(Word("macro"), run=macro, actions=ACTIONS, complete=_complete, label=False, upload=True, help=MACROS)
