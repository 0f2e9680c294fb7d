"""Who can be asked, and what each of them rolls for a trait that the GM names."""

from paravent.base.words import fold
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import Trait
from paravent.table.calls.repository import Asked
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.documents import BOUND, CHARACTER, OWNER
from paravent.table.seats import Seat


def of_character(context: Context, key: str) -> Asked:
    return Asked(name=characters.name_of(context, key), character=key, seat=None, traits=[])


def _of_seat(seat: Seat) -> Asked:
    return Asked(name=seat.name, character=None, seat=seat.number, traits=[])


def _owned(context: Context, seat: Seat) -> list[str]:
    owners = context.documents.all(OWNER)
    return [key for key, number in owners.items() if number == seat.number and characters.has_game(context, key)]


def askable(context: Context) -> list[str]:
    """Not those who are set aside until their game is back."""
    return [key for key in context.documents.keys(CHARACTER) if characters.has_game(context, key)]


def everyone(context: Context) -> list[Asked]:
    """Every character that is no NPC, and every player who has none."""
    heroes = [key for key in askable(context) if not characters.named(context, key).npc]
    playing = {context.documents.get(OWNER, key) for key in heroes}
    idle = [seat for seat in context.rights.seats() if not (seat.gm or seat.number in playing)]
    return [*(of_character(context, key) for key in heroes), *map(_of_seat, idle)]


def named(context: Context, typed: str) -> list[Asked] | None:
    """A character, or else a player."""
    if characters.known(context, key := characters.key_of(typed)):
        return [of_character(context, key)]
    seat = next((seat for seat in context.rights.seats() if fold(seat.name) == fold(typed) and not seat.gm), None)
    return seat and of_player(context, seat)


def of_player(context: Context, seat: Seat) -> list[Asked]:
    """The character that they speak for, or all of theirs, or themselves if they have none."""
    owned, bound = _owned(context, seat), context.documents.get(BOUND, str(seat.number))
    return [of_character(context, key) for key in owned if bound == key or bound not in owned] or [_of_seat(seat)]


def nearest(sheet: Sheet, wanted: list[str], others: list[Sheet]) -> list[Trait]:
    """For a trait that this sheet lacks, what another files it under. Empty if nothing comes near."""
    found: list[Trait] = []
    for name in wanted:
        above = (one.name for other in others if (trait := other.find(name)) for one in other.lineage(trait))
        if own := sheet.find(name):
            found.append(own)
        elif len(wanted) == 1:
            found += [trait for parent in above if (trait := sheet.find(parent))][:1]
    return found
