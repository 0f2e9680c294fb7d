"""The table's tracker, with what a page needs to draw its forms."""

from collections.abc import Iterator
from typing import Any

from paravent.rules.fights.moves import Fight
from paravent.table.context import Context
from paravent.table.fights import pending_attacks
from paravent.table.fights import repository as fights
from paravent.table.fights.tracking import tracker
from paravent.web.forms import fields


def tracked(context: Context) -> dict[str, Any] | None:
    fight, seen = fights.load(context), tracker(context)
    if fight is None or seen is None:
        return None
    own = [who for who, key in enumerate(fight.keys) if context.rights.may_play(key)]
    copied = {entry["key"] for entry in fights.roster(context) if entry.get("copy")}
    return seen | {
        "options": fields(option for option in fight.options() if not (option.subject or option.setting)),
        "unarmed": [fight.names[who] for who in own if not fight.weapons(who)],
        "copies": [fight.names[who] for who in own if fight.keys[who] in copied],
        "ratings": dict(_ratings(context, fight)),
    }


def _ratings(context: Context, fight: Fight[Any]) -> Iterator[tuple[str, int]]:
    """By its line, the number that a defender's own sheet gives to each answer. One that is rolled has none."""
    for wait, aim in pending_attacks.announced(context, fight):
        sheet = fight.sheets[aim.target]
        for offer in wait.offers() if context.rights.may_play(fight.keys[aim.target]) else ():
            if not sheet.find(offer["choice"]) and (rating := sheet.variable(offer["choice"])) is not None:
                yield offer["line"], rating
