"""The ready-made characters that a seat may take."""

from typing import TypedDict

from paravent.rules.sheets.layout import quoted
from paravent.table.characters import showing
from paravent.table.commands.pregen import PREGEN, is_free, offered
from paravent.table.context import Context


class Pregen(TypedDict):
    name: str
    game: str
    npc: bool
    about: str
    sheet: str
    line: str
    free: bool  # no character has its name yet


def listing(context: Context) -> list[Pregen]:
    return [
        Pregen(
            name=sheet.name,
            game=sheet.system.title,
            npc=sheet.npc,
            about=sheet.data["notes"],
            sheet=showing.display(sheet).body,
            line=f"{PREGEN} {quoted(sheet.name)}",
            free=is_free(context, sheet),
        )
        for sheet in offered(context)
    ]
