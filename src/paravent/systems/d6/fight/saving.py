"""A `Round` as plain data, and back. Wounds are left to the sheets, which the GM may change between two lines."""

from collections.abc import Sequence
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from paravent.systems.d6.editions import Wound
from paravent.systems.d6.fight import points
from paravent.systems.d6.fight.fighters import Fighter
from paravent.systems.d6.fight.state import Action, Blow, Contest, Round, Rules
from paravent.systems.d6.fight.status import Status
from paravent.systems.d6.sheet import D6Sheet
from paravent.systems.d6.sheet_fields import code_of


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
    all_stuns: NotRequired[int]
    said: NotRequired[bool]
    stance: NotRequired[str]
    force: NotRequired[bool]
    paid: NotRequired[bool]
    guard_points: NotRequired[int]


_SELDOM = ("all_stuns", "said", "stance", "force", "paid", "guard_points")  # stored only when they are set

StoredAction = tuple[str, int | None, bool, str | None, str, str, str]  # the first fields, with keys for places


class StoredRest(TypedDict):
    """The other fields of an `Action`."""

    stun: bool
    splash: list[tuple[str, str]]
    contest: tuple[int, int, str, int | None, int] | None
    muscle: NotRequired[str]


class StoredRound(TypedDict, total=False):
    round: int
    segment: int
    fighters: dict[str, StoredStatus]  # by key
    taken: list[StoredAction]
    rest: dict[str, StoredRest]  # by the key of who acted
    first: int  # the side that has the initiative
    blows: list[tuple[StoredAction, bool, int, int, int]]  # whether it stuns, then the fields of a `Blow`


def _shows_declaration(status: Status) -> bool:
    return status.actions != 1 or bool(status.declared)


def _stored_status(status: Status) -> StoredStatus:
    always = ("actions", "reactions", "declared", "owed", "guards", "stopped", "stuns", "old_stuns")
    status = status._replace(said=status.said and not _shows_declaration(status))
    fields = {name: getattr(status, name) for name in (*always, *_SELDOM) if name in always or getattr(status, name)}
    return cast(StoredStatus, {"state": status.state.value, **fields})


def stored(now: Round, keys: Sequence[str]) -> StoredRound:
    def row(action: Action) -> StoredAction:
        who, total, success, target, damage, kind, name = action[:7]
        return keys[who], total, success, None if target is None else keys[target], str(damage), kind, name

    fighters = dict(zip(keys, map(_stored_status, now.statuses), strict=True))
    state = StoredRound(round=now.number, segment=now.segment, fighters=fighters, taken=list(map(row, now.taken)))
    for action in now.taken:
        who, stun, splash, contest = action.who, action.stun, action.splash, action.contest
        if stun or splash or contest or any(action.muscle):
            caught = [(keys[target], str(damage)) for target, damage in splash]
            rest = StoredRest(stun=stun, splash=caught, contest=contest)
            if any(action.muscle):
                rest["muscle"] = str(action.muscle)
            state.setdefault("rest", {})[keys[who]] = rest
    if now.order:
        state["first"] = now.fighters[now.order[0]].side
    if now.blows:
        state["blows"] = [(row(hit), hit.stun, dealt, resisted, spent) for hit, dealt, resisted, spent in now.blows]
    return state


def restored(state: StoredRound, keys: Sequence[str], fighters: tuple[Fighter, ...], rules: Rules) -> Round:
    places, held = {key: who for who, key in enumerate(keys)}, state.get("fighters", {})
    statuses = tuple(_status(fighter.sheet, held.get(key)) for key, fighter in zip(keys, fighters, strict=True))
    now = Round(rules, fighters, statuses, state.get("round", 1), state.get("segment", 1))

    def action_of(row: StoredAction) -> Action:
        key, total, success, target, damage, kind, name = row
        who = places.get(key, places.get(target or "", 0))  # a blow lands even if who dealt it has left
        return Action(who, total, success, places.get(target or ""), code_of(damage), kind, name)

    def taken(row: StoredAction) -> Action:
        action, rest = action_of(row), state.get("rest", {}).get(row[0])
        # What was rolled by one whom the GM has since put out, or at one who has left, comes to nothing.
        if statuses[action.who].fallen or (action.kind and action.target is None):
            return Action(action.who)
        if rest is None:
            return action
        splash = tuple((places[key], code_of(damage)) for key, damage in rest["splash"] if key in places)
        contest = Contest(*rest["contest"]) if rest["contest"] else None
        muscle = code_of(rest.get("muscle"))
        return points.kept(now, action._replace(stun=rest["stun"], splash=splash, contest=contest, muscle=muscle))

    blows = (Blow(action_of(row)._replace(stun=stun), *sums) for row, stun, *sums in state.get("blows", ()))
    now = now._replace(
        taken=tuple(taken(row) for row in state.get("taken", ()) if row[0] in places),
        blows=tuple(blow for blow in blows if blow.action.target is not None),
    )
    return now.led_by(state["first"]) if rules.initiative and "first" in state else now


def _status(sheet: D6Sheet, data: StoredStatus | None) -> Status:
    status = Status.of(sheet)
    if data is None:
        return status
    seldom: dict[str, Any] = {name: value for name, value in data.items() if name in _SELDOM}
    status = status._replace(**seldom)
    if data["state"] == status.state:  # or else the GM has healed or hurt the fighter since
        status = status._replace(stuns=data["stuns"], old_stuns=data["old_stuns"], stopped=data["stopped"])
    elif status.state is not Wound.UNHARMED:
        status = status._replace(stopped=data["stopped"])
    else:
        status = status._replace(all_stuns=0)
    status = status._replace(declared=tuple(data["declared"]), owed=tuple(data["owed"]))
    guards = tuple((kind, total) for kind, total in data["guards"])
    status = status._replace(actions=data["actions"], reactions=data["reactions"], guards=guards)
    return status._replace(said=status.said or _shows_declaration(status))
