"""A `Round` as plain data, and back. Wounds are left to the sheets, which the GM may change between two lines."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from paravent.systems.d6.editions import Wound
from paravent.systems.d6.fight.fighters import Fighter
from paravent.systems.d6.fight.state import Action, Round, Rules, Status
from paravent.systems.d6.sheet import D6Sheet, code_of


class StoredStatus(TypedDict):
    state: str  # a `Wound`, kept only to tell whether the sheet has changed since
    actions: int
    reactions: int
    declared: Sequence[str]
    owed: Sequence[str]
    guards: Sequence[tuple[str, int]]
    stopped: bool
    stuns: int
    old_stuns: int


class StoredRound(TypedDict, total=False):
    round: int
    segment: int
    fighters: dict[str, StoredStatus]  # by key
    taken: list[tuple[str, int | None, bool, str | None, str, str, str]]  # each `Action`, with keys for places


def stored(now: Round, keys: Sequence[str]) -> StoredRound:
    fighters = {
        key: StoredStatus(
            state=status.state.value,
            actions=status.actions,
            reactions=status.reactions,
            declared=status.declared,
            owed=status.owed,
            guards=status.guards,
            stopped=status.stopped,
            stuns=status.stuns,
            old_stuns=status.old_stuns,
        )
        for key, status in zip(keys, now.statuses, strict=True)
    }
    taken = [
        (keys[who], total, success, None if target is None else keys[target], str(damage), kind, name)
        for who, total, success, target, damage, kind, name in now.taken
    ]
    return {"round": now.number, "segment": now.segment, "fighters": fighters, "taken": taken}


def restored(state: StoredRound, keys: Sequence[str], fighters: tuple[Fighter, ...], rules: Rules) -> Round:
    places, held = {key: who for who, key in enumerate(keys)}, state.get("fighters", {})
    statuses = tuple(_status(fighter.sheet, held.get(key)) for key, fighter in zip(keys, fighters, strict=True))
    taken = tuple(
        Action(places[key], total, success, places.get(target or ""), code_of(damage), kind, name)
        for key, total, success, target, damage, kind, name in state.get("taken", ())
        if key in places
    )
    # What was rolled by one whom the GM has since put out, or at one who has left, comes to nothing.
    taken = tuple(
        Action(action.who) if statuses[action.who].fallen or (action.kind and action.target is None) else action
        for action in taken
    )
    return Round(rules, fighters, statuses, state.get("round", 1), state.get("segment", 1), taken)


def _status(sheet: D6Sheet, data: StoredStatus | None) -> Status:
    status = Status.of(sheet)
    if data is None:
        return status
    if data["state"] == status.state:  # or else the GM has healed or hurt the fighter since
        status = status._replace(stuns=data["stuns"], old_stuns=data["old_stuns"], stopped=data["stopped"])
    elif status.state is not Wound.UNHARMED:
        status = status._replace(stopped=data["stopped"])
    status = status._replace(declared=tuple(data["declared"]), owed=tuple(data["owed"]))
    guards = tuple((kind, total) for kind, total in data["guards"])
    return status._replace(actions=data["actions"], reactions=data["reactions"], guards=guards)
