"""The copies of one model, moved by one line: `as Guard all attack Kael`."""

from typing import Any

from paravent.base.words import Word
from paravent.rules.fights.moves import ATTACK, PASS, Fight
from paravent.table.context import Context
from paravent.table.fights import pending_attacks
from paravent.table.fights import repository as fights


def members(context: Context, fight: Fight[Any], model: str) -> list[int]:
    """Those still standing that this seat plays, with the model itself if it fights."""
    keys = {entry["key"] for entry in fights.roster(context) if model in (entry["key"], entry.get("copy"))}
    own = (who for who in fight.order() if fight.keys[who] in keys and not fight.out(who))
    return [who for who in own if context.rights.may_play(fight.keys[who])]


def ready(context: Context, fight: Fight[Any], model: str, verb: Word = ATTACK) -> list[int]:
    """Those whom that move is played for, as long as the turn is theirs."""
    group = members(context, fight, model)
    if verb not in (ATTACK, PASS, *fight.actions):
        return [who for who in group if fight.may(who, verb)]
    busy = {who for attack in pending_attacks.announced(context, fight) for who in attack.attackers(fight)}
    return [who for who in fight.turns_of(group) if who not in busy or verb is PASS]
