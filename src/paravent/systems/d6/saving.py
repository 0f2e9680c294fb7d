"""A `Round` as plain data, and back. Wounds are left to the sheets, which the GM may change between two lines."""

from collections.abc import Sequence
from typing import Any

from paravent.rules.sheets.layout import Data
from paravent.systems.d6.fighters import Fighter, Status
from paravent.systems.d6.rounds import Action, Round, Rules
from paravent.systems.d6.sheet import D6Sheet, code_of

_ROUND = ("actions", "reactions", "declared", "owed", "guards", "stopped", "stuns", "old_stuns")  # not on the sheet


def stored(now: Round, keys: Sequence[str]) -> Data:
    fighters = {
        key: {"state": status.state, **{name: getattr(status, name) for name in _ROUND}}
        for key, status in zip(keys, now.statuses, strict=True)
    }
    taken = [
        [keys[who], total, success, None if target is None else keys[target], str(damage), kind, name]
        for who, total, success, target, damage, kind, name in now.taken
    ]
    return {"round": now.number, "segment": now.segment, "fighters": fighters, "taken": taken}


def restored(state: Data, keys: Sequence[str], fighters: tuple[Fighter, ...], rules: Rules) -> Round:
    places, held = {key: who for who, key in enumerate(keys)}, state.get("fighters", {})
    statuses = tuple(_status(fighter.sheet, held.get(key)) for key, fighter in zip(keys, fighters, strict=True))
    taken = tuple(
        Action(places[key], total, success, places.get(target), code_of(damage), kind, name)
        for key, total, success, target, damage, kind, name in state.get("taken", ())
        if key in places
    )
    # What was rolled by one whom the GM has since put out, or at one who has left, comes to nothing.
    taken = tuple(
        Action(action.who) if statuses[action.who].fallen or (action.kind and action.target is None) else action
        for action in taken
    )
    return Round(rules, fighters, statuses, state.get("round", 1), state.get("segment", 1), taken)


def _status(sheet: D6Sheet, data: Data | None) -> Status:
    status = Status.of(sheet)
    if data is None:
        return status
    kept: dict[str, Any] = {name: tuple(data[name]) if isinstance(data[name], list) else data[name] for name in _ROUND}
    kept["guards"] = tuple(map(tuple, kept["guards"]))
    if data["state"] != status.state:  # the GM has healed or hurt the fighter since
        kept |= {"stuns": status.stuns, "old_stuns": 0, "stopped": kept["stopped"] and status.state != "unharmed"}
    return status._replace(**kept)
