"""The words with which the pages' buttons write their lines, so that the log reads in the player's language."""

from paravent.analysis.compare import OR
from paravent.lines.commands import COMMANDS
from paravent.rules.fights.autoplay import AGAINST
from paravent.rules.options import DICE
from paravent.rules.sheets.sections import NAME, STATE
from paravent.rules.sheets.traits import WITH
from paravent.table.characters.words import OF_SHEET, TABLE
from paravent.table.commands.sheet.editing import NONE
from paravent.table.fights.words import ADD, REMOVE, START
from paravent.table.prompts import ID


def words() -> dict[str, str]:
    known = (*OF_SHEET, *COMMANDS, ADD, AGAINST, DICE, ID, NAME, NONE, OR, START, STATE, TABLE, WITH)
    return {word.en: str(word) for word in known} | {"leave": str(REMOVE)}  # a sheet's `remove` has another French
