"""Reading who is on a side: `Mira, Tom`, `5 Garde`."""

import re

from paravent.base.errors import Code
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.fights.autoplay import MOST_FIGHTERS, Party
from paravent.rules.sheets.sections import NPC
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.fights.repository import played

_ = Messages(__file__)

_AND = Word("and", "et")
_BEFORE = re.compile(r"([0-9]{1,9}) ?[x×*]? +")
_AFTER = re.compile(r"[x×*] ?([0-9]{1,9})(?=[ ,]|$)")


def read_party(context: Context, reader: Reader) -> Party:
    """Only of characters whose sheets this seat may see."""
    party: Party = []
    while not party or reader.sign(",") or reader.take(_AND):
        start = reader.at
        key = characters.take_key(context, reader)
        number = None if key else reader.match(_BEFORE)
        key = key or characters.read_key(context, reader)
        characters.require_playing(context, key)
        number = number or reader.match(_AFTER)
        if number and not 1 <= int(number[1]) <= MOST_FIGHTERS:
            raise reader.error(Code.RANGE, _("There may be from 1 to {most} copies.", most=MOST_FIGHTERS), start)
        sheet = characters.named(context, key)
        if number and not played(context, key):  # a stat block does not say that it is an NPC's, but a crowd of it is
            sheet = sheet.changed((NPC.en,), True)
        party.append((sheet, int(number[1]) if number else None))
    return party
