"""A table's saved macros. The GM's serve every seat, and a player's serve that player."""

import json
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from paravent.base.caches import bounded
from paravent.base.reader import Reader
from paravent.base.words import fold
from paravent.table.context import Context, NewEntry
from paravent.table.documents import MACRO, RULESET

if TYPE_CHECKING:
    from paravent.notation.macros import Expansion, Macro, Macros


_KINDS: dict[bool | None, Literal["regex", "text", "word"]] = {True: "regex", False: "text", None: "word"}


class Saved(NamedTuple):
    key: str  # keys sort in order of adding
    seat: int | None  # None if it is everyone's
    macro: "Macro"


def _restored(key: str, text: str) -> Saved:
    from paravent.notation.macros import Macro

    data = json.loads(text)
    return Saved(key, data.pop("seat"), Macro(**data))


def numbered(context: Context) -> list[Saved]:
    """The macros that `macro list` numbers for this seat."""
    every = (_restored(*pair) for pair in sorted(context.documents.of(MACRO).items()))
    return [saved for saved in every if context.seat.gm or saved.seat in (None, context.seat.number)]


def in_force(context: Context) -> "Macros | None":
    own, ruleset = context.documents.of(MACRO), context.documents.of(RULESET).get("", "{}")
    if not (own or context.transaction.shared or ruleset != "{}"):
        return None
    return _layered(tuple(context.transaction.shared.items()), ruleset, tuple(own.items()), context.seat.number)


def opens_with_macro(context: Context, text: str) -> bool:
    """Whether a macro is named by the first word. One that stands for a few of its letters is not."""
    macros, word = in_force(context), fold(Reader(text).peek())
    if not (macros and any(word in fold(macro.pattern) for macro in macros)):
        return False
    expansion = macros.expand(text.strip())
    return fold(Reader(expansion.text).peek()) != word and any(word in fold(pattern) for pattern in expansion.used)


class Logged(NamedTuple):
    """Macros whose work goes into the log: one that was since removed could otherwise have loaded a roll unseen."""

    macros: "Macros"
    entry: NewEntry

    def expand(self, text: str) -> "Expansion":
        expansion = self.macros.expand(text)
        if expansion.used and expansion.text not in self.entry.expanded:
            self.entry.expanded += (expansion.text,)
        return expansion


def logged(context: Context) -> "Macros | None":
    """For the reading of a line, which only expands."""
    macros = in_force(context)
    return macros and cast("Macros", Logged(macros, context.entry))


@bounded(8)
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
