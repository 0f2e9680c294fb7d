"""The ready-made characters that a seat may take."""

from typing import TypedDict

from paravent.rules.sheets.layout import quoted
from paravent.rules.sheets.sections import WEAPONS
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import showing
from paravent.table.commands.pregen import PREGEN, is_free, offered
from paravent.table.context import Context


class Pregen(TypedDict):
    name: str
    game: str
    npc: bool
    about: str
    traits: list[list[dict[str, str | None]]]  # in rows: one that others are filed under comes first in its own
    details: list[dict[str, str]]
    line: str
    free: bool  # to take under its own name


def listing(context: Context) -> list[Pregen]:
    return [
        Pregen(
            name=sheet.name,
            game=sheet.system.title,
            npc=sheet.npc,
            about=sheet.data["notes"],
            traits=_traits(sheet),
            details=showing.described(sheet)["details"],
            line=f"{PREGEN} {quoted(sheet.name)}",
            free=is_free(context, sheet),
        )
        for sheet in offered(context)
    ]


def _traits(sheet: Sheet) -> list[list[dict[str, str | None]]]:
    """Only those that set it apart: a skill that it has not learnt rolls as its attribute."""
    own = [one for one in sheet.traits if one.listed and one.value and one.section != WEAPONS.en and sheet.pool([one])]
    heads = {sheet.lineage(one)[-1].name for one in own if one.parent}
    rows: dict[str, list[dict[str, str | None]]] = {}
    for trait in sorted(own, key=lambda one: bool(one.parent)):
        head = sheet.lineage(trait)[-1]
        row = rows.setdefault(head.name if heads else head.section, [])
        row.append({"label": showing.trait_label(sheet, trait), "pool": sheet.pool([trait])})
    return list(rows.values())
