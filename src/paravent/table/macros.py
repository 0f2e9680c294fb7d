"""`macro`: a table's saved macros. The GM's serve every seat, and a player's serve that player."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import Word, hint, shortened
from paravent.table.context import Context
from paravent.table.files import read_path

if TYPE_CHECKING:
    from paravent.notation.macros import Macro, Macros

_ = Messages(__file__)

ADD = Word("add", "ajoute", "ajouter")
LIST = Word("list", "liste", "lister")
REMOVE = Word("rm", "retire", "remove", "retirer", "supprime", "supprimer")
IMPORT = Word("import", "importe", "importer")
EXPORT = Word("export", "exporte", "exporter")
ACTIONS = (ADD, LIST, REMOVE, IMPORT, EXPORT)
JSON = Word("json")

PERSONAL = 50  # for one player, so that none can use up the table's
_KINDS: dict[bool | None, Literal["regex", "text", "word"]] = {True: "regex", False: "text", None: "word"}


class Saved(NamedTuple):
    key: str  # keys sort in order of adding
    seat: int | None  # None if it is everyone's
    macro: "Macro"


def _restored(key: str, text: str) -> Saved:
    from paravent.notation.macros import Macro

    data = json.loads(text)
    return Saved(key, data.pop("seat"), Macro(**data))


def _saved(context: Context) -> list[Saved]:
    """The macros that `macro list` numbers for this seat."""
    every = (_restored(*pair) for pair in sorted(context.documents.get("macro", {}).items()))
    return [saved for saved in every if context.seat.gm or saved.seat in (None, context.seat.number)]


def in_force(context: Context) -> "Macros | None":
    own, ruleset = context.documents.get("macro", {}), context.documents.get("ruleset", {}).get("", "{}")
    if not (own or context.transaction.shared or ruleset != "{}"):
        return None
    return _layered(tuple(context.transaction.shared.items()), ruleset, tuple(own.items()), context.seat.number)


@lru_cache(maxsize=64)
def _layered(
    shared: tuple[tuple[str, str], ...], ruleset: str, own: tuple[tuple[str, str], ...], seat: int
) -> "Macros | None":
    """Of two macros with one pattern, the nearer wins: the parent table's, the ruleset's, the table's, the seat's."""
    from paravent.notation.macros import Macro, Macros

    above, here = ([_restored(*pair) for pair in sorted(texts)] for texts in (shared, own))
    layers = (
        *(saved.macro for saved in above if saved.seat is None),
        *(Macro(pattern, body, _KINDS[kind]) for pattern, body, kind in json.loads(ruleset).get("macros", ())),
        *(saved.macro for saved in here if saved.seat is None),
        *(saved.macro for saved in here if saved.seat == seat),
    )
    return Macros({macro.pattern: macro for macro in layers}.values()) or None


def names(context: Context) -> list[str]:
    return [macro.pattern for macro in in_force(context) or () if macro.enabled and macro.kind != "regex"]


def patterns(context: Context) -> list[str]:
    return [saved.macro.pattern for saved in _saved(context)]


def macro(context: Context, reader: Reader) -> Result:
    from paravent.notation.macros import read_macro

    action = LIST if reader.done else reader.expect(*ACTIONS)
    if action is ADD:
        return _added(context, [read_macro(reader)])
    if action is IMPORT:
        from paravent.base.files import decode
        from paravent.notation.macro_lists import left_out, read_list

        text = decode(context.file(reader).content)
        macros, warnings = read_list(text), left_out(text)
        return _added(context, macros).adding(*warnings, warnings=warnings)
    return {LIST: _list, REMOVE: _remove, EXPORT: _export}[action](context, reader)


def _holder(context: Context) -> int | None:
    """Whose the macros of this seat are. A channel that has named no GM shares them all, as DiceParser does."""
    return None if context.seat.gm or not any(seat.gm for seat in context.seats()) else context.seat.number


def _added(context: Context, macros: Iterable["Macro"]) -> Result:
    from paravent.notation.macros import Macros, too_many

    holder, keys = _holder(context), context.keys("macro")
    held = {saved.macro.pattern: saved.key for saved in _saved(context) if saved.seat == holder}
    total, serial, new = len(keys), int(keys[-1]) if keys else 0, list(Macros().extended(list(macros)))
    replaced = sum(macro.pattern in held for macro in new)
    if total + len(new) - replaced > limits.MACROS:
        raise too_many()
    if holder is not None and len(held) + len(new) - replaced > PERSONAL:
        raise ParaventError(Code.LIMIT, _("A player may have at most {most} macros.", most=PERSONAL))
    for place, macro in enumerate(new, serial + 1):
        context.put("macro", held.get(macro.pattern, f"{place:09}"), {"seat": holder, **macro._asdict()})

    if len(new) == 1:
        number = [saved.macro.pattern if saved.seat == holder else None for saved in _saved(context)].index(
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
    context.privately(_("A player's own macros changed."), line=False)
    return result.adding(_("For your lines only: the GM's macros serve everyone."))


def _remove(context: Context, reader: Reader) -> Result:
    if reader.done:
        raise reader.wanted(_("a macro's number"))
    start, typed, listed, known = reader.at, reader.rest(), _saved(context), patterns(context)
    named = (known.index(spelling) for spelling in (typed, typed.strip('"')) if spelling in known)
    number = int(typed) if re.fullmatch("[0-9]{1,9}", typed) else next(named, None)
    if number is None or number >= len(listed):
        message = _("There is no macro “{name}”. “macro list” gives their numbers.", name=shortened(typed))
        raise reader.error(Code.NOT_FOUND, message + hint(typed, known), start)
    if listed[number].seat is None and _holder(context) is not None:
        raise ParaventError(Code.FORBIDDEN, _("Only the GM may remove one of the table's macros."))
    if listed[number].seat is not None:
        context.privately(_("A player's own macros changed."), line=False)
    context.delete("macro", listed[number].key)
    return say(_("Macro {number} is removed: {pattern}", number=number, pattern=known[number]))


def _list(context: Context, reader: Reader) -> Result:
    from paravent.notation.macros import Macros

    reader.finish()
    listed = _saved(context)
    sections = [Macros(saved.macro for saved in listed).listing()]
    for seat in context.seats():
        if numbers := [str(number) for number, saved in enumerate(listed) if saved.seat == seat.number]:
            sections.append(_("For {name} only: {numbers}", name=seat.name, numbers=", ".join(numbers)))
            context.privately()
    own = {saved.macro for saved in listed}
    if others := [macro for macro in in_force(context) or () if macro not in own]:
        rows = "\n".join(f"  {macro.pattern}  {macro.body}" for macro in others)
        sections = [*(sections if listed else ()), _("From the ruleset, or shared with other tables:") + "\n" + rows]
    rows_of = [{"number": number, "seat": saved.seat, **saved.macro._asdict()} for number, saved in enumerate(listed)]
    return say("\n".join(sections), macros=rows_of)


def _export(context: Context, reader: Reader) -> Result:
    from paravent.notation.macro_lists import as_json, as_lines
    from paravent.notation.macros import Macros

    macros = Macros({saved.macro.pattern: saved.macro for saved in _saved(context)}.values())
    if not macros:
        raise ParaventError(Code.NOT_FOUND, _("There is no macro to export."))
    if reader.take(JSON) or read_path(Reader(reader.line, reader.at))[0].lower().endswith(".json"):
        return context.deliver(reader, "macros.json", as_json(macros), "application/json")
    return context.deliver(reader, "macros.txt", as_lines(macros))
