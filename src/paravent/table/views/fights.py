"""The fight's tracker, and what a front end needs besides to draw its buttons and forms."""

from collections.abc import Iterator
from typing import Any

from paravent.rules.fights.moves import Fight
from paravent.table.context import Context
from paravent.table.fights import pending_attacks
from paravent.table.fights import repository as fights
from paravent.table.fights.tracking import Tracker, tracker
from paravent.table.views.fields import Field, fields


class WithForms(Tracker):
    options: list[Field]
    unarmed: list[str]
    copies: list[str]
    ratings: dict[str, int]


def with_forms(context: Context) -> WithForms | None:
    fight, seen = fights.load(context), tracker(context)
    if fight is None or seen is None:
        return None
    own = [who for who, key in enumerate(fight.keys) if context.rights.may_play(key)]
    copied = {entry["key"] for entry in fights.roster(context) if entry.get("copy")}
    return {
        **seen,
        "options": fields(option for option in fight.options() if not (option.subject or option.setting)),
        "unarmed": [fight.names[who] for who in own if not fight.weapons(who)],
        "copies": [fight.names[who] for who in own if fight.keys[who] in copied],
        "ratings": dict(_ratings(context, fight)),
    }


def _ratings(context: Context, fight: Fight[Any]) -> Iterator[tuple[str, int]]:
    """By its line, the number that a defender's own sheet gives to each answer. One that is rolled has none."""
    for prompt, aim in pending_attacks.announced(context, fight):
        sheet = fight.sheets[aim.target]
        for offer in prompt.offers() if context.rights.may_play(fight.keys[aim.target]) else ():
            if not sheet.find(offer["choice"]) and (rating := sheet.variable(offer["choice"])) is not None:
                yield offer["line"], rating


def played_by_others(context: Context) -> set[str]:
    """The names of the fighters that belong to another seat."""
    fight = fights.running(context)
    owners = zip(fight.names, map(context.rights.owner, fight.keys), strict=True)
    return {name for name, owner in owners if owner and owner.number != context.seat.number}
