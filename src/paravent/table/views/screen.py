"""The GM's screen: the party at a glance, the rules, and the evenings to recap."""

from paravent.base.topics import Origin
from paravent.rules.sheets.layout import quoted
from paravent.rules.sheets.sections import COUNTERS, WEAPONS
from paravent.rules.sheets.sheet import Sheet
from paravent.table import evenings
from paravent.table.characters import repository as characters
from paravent.table.characters import showing
from paravent.table.commands.sheet.party import members
from paravent.table.context import Context

MOST_BROAD, MOST_NARROW = 8, 3


def party(context: Context) -> list[dict[str, object]]:
    context.rights.require_gm()
    return [_member(sheet) for sheet in members(context)]


def rules(context: Context, game: str) -> dict[str, object]:
    """A game's short rules. One that is not its document's says whose it is."""
    system = characters.game_named(context.games, game)
    listed = [{"text": str(text), "origin": "" if by is Origin.DOCUMENT else str(by)} for text, by in system.rules]
    return {"summary": str(system.summary), "rules": listed, "credit": str(system.credit or "")}


def sessions(context: Context) -> list[dict[str, object]]:
    every = filter(None, (evenings.before_the_first(context), *evenings.every(context)))
    return [{"number": one.number, "title": one.title} for one in every]


def _member(sheet: Sheet) -> dict[str, object]:
    return {
        "name": sheet.name,
        "word": quoted(sheet.name),
        "traits": _chief(sheet),
        "counters": list(showing.counters(sheet)),
        "usual": [{"key": field.key, "label": field.label} for field in sheet.layout().group(COUNTERS.en).fields],
    }


def _chief(sheet: Sheet) -> list[dict[str, str | None]]:
    """The traits that others are filed under, then the best of the rest. A weapon's damage is neither."""
    own = (trait for trait in sheet.traits if trait.listed and trait.section != WEAPONS.en)
    rolled = [trait for trait in own if sheet.pool([trait])]
    first = next((trait.section for trait in rolled if not trait.parent), None)
    broad = [trait for trait in rolled if not trait.parent and trait.section == first][:MOST_BROAD]
    narrow = sorted((trait for trait in rolled if trait not in broad), key=lambda trait: -(sheet.number(trait) or 0))
    return [
        {"name": one.name, "label": showing.trait_label(sheet, one), "pool": sheet.pool([one])}
        for one in (*broad, *narrow[:MOST_NARROW])
    ]
