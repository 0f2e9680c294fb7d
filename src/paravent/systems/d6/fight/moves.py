"""The moves of a D6 fight as values, and `apply`, which plays one. Nothing here parses, words or refuses."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from paravent.rules.fights.moves import Roller
from paravent.rules.rolls import SUCCESS, Rolled
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.editions import Wound
from paravent.systems.d6.fight.state import Action, Given, Round, Rules, Shot, Status, Vs, guarded, rested, suffering
from paravent.systems.d6.rolls import Damage, Test


class Declare(NamedTuple):
    who: int
    actions: int
    reactions: tuple[str, ...] = ()


class React(NamedTuple):
    """A dodge or parry, made ahead of any attack."""

    who: int
    kind: str
    given: Given = ()

    def roll(self, now: Round) -> Test | None:
        return now.reaction(*self, anew=True)


class Use(NamedTuple):
    """A skill as the segment's action."""

    who: int
    trait: str
    vs: Vs = None
    given: Given = ()

    def roll(self, now: Round) -> Test | None:
        return now.test(now.statuses[self.who], now.fighters[self.who].skill(self.trait), self.vs, self.given)


class Pass(NamedTuple):
    who: int
    moving: bool = False


class Volley(NamedTuple):
    """One attack, or several made together. Every reaction is rolled before any of them."""

    shots: Sequence[Shot]


class Close(NamedTuple):
    """The end of a segment, when its actions take effect."""


Move = Declare | React | Use | Pass | Volley | Close


# What came of a rolled action: whether it was cancelled, and for a hit the damage and its target's status afterwards.
# A plain tuple, as a simulation makes millions.
Effect = tuple[Action, bool, Rolled | None, Status | None]


class Applied(NamedTuple):
    state: Round
    rolls: Sequence[Rolled] = ()  # of those who moved, in order
    reactions: Sequence[Rolled] = ()  # of their targets, in order
    effects: Sequence[Effect] = ()


def apply(now: Round, move: Move, dice: Roller, defenders_dice: Roller | None = None) -> Applied:
    """Play a legal move. At a table, a target's reaction may be rolled with other dice than the attack."""
    match move:
        case Volley():
            return _volley(now, move.shots, dice, defenders_dice or dice)
        case Close():
            return _close(now, dice)
        case Declare():
            return Applied(now.declare(*move))
        case Pass():
            return Applied(now.take(Action(move.who)))
    roll = move.roll(now)
    assert roll, "the move is legal"
    rolled = dice(roll)
    if isinstance(move, React):
        return Applied(now.react(move.who, move.kind, rolled.total or 0), [rolled])
    success = rolled.verdict.outcome in (None, SUCCESS)
    return Applied(now.take(Action(move.who, rolled.total, success, name=move.trait)), [rolled])


def _volley(now: Round, shots: Sequence[Shot], dice: Roller, defenders_dice: Roller) -> Applied:
    reactions, rolls, actions = [], [], []
    for shot in shots:
        if shot.answered and (roll := now.reaction(shot.target, shot.arm.met_by)):
            reactions.append(rolled := defenders_dice(roll))
            now = now.react(shot.target, shot.arm.met_by, rolled.total or 0)
    for shot in shots:
        if roll := now.aimed(shot):
            rolls.append(rolled := dice(roll))
            actions.append(shot.action(rolled.total, rolled.verdict.outcome is SUCCESS))
    return Applied(now.take(*actions), rolls, reactions)


@lru_cache(maxsize=1024)
def _damage(rules: Rules, code: DiceCode, strength: DiceCode, armor: DiceCode) -> Damage:
    return Damage.over({"code": code, "vs": strength, "armor": armor}, dict(rules.defaults))


_TOTAL, _WOUNDS = attrgetter("total"), {wound.value: wound for wound in Wound}


def _close(now: Round, dice: Roller) -> Applied:
    """The higher roll acts first, and a hit cancels what its target rolled lower. Equal rolls are simultaneous."""
    rules, fighters, statuses = now.rules, now.fighters, list(now.statuses)
    effects: list[Effect] = []
    hit_by: dict[int, int] = {}  # the highest roll that hit each fighter
    for action in sorted([action for action in now.taken if action.total is not None], key=_TOTAL, reverse=True):
        who, total, success, target, damage, kind, _name = action
        assert total is not None
        if hit_by.get(who, total) > total:
            effects.append((action, True, None, None))
        elif success and target is not None:
            blow = dice(_damage(rules, damage, fighters[target].strength, fighters[target].armor[kind]))
            assert blow.verdict.outcome
            statuses[target] = suffering(statuses[target], _WOUNDS[blow.verdict.outcome.code], rules.wounds)
            hit_by.setdefault(target, total)
            effects.append((action, False, blow, statuses[target]))
        else:
            effects.append((action, False, None, None))
    if now.segment >= now.segments:
        return Applied(Round(rules, fighters, tuple(map(rested, statuses)), now.number + 1), (), (), effects)
    if rules.lasts == "segment":
        statuses = [guarded(status, ()) for status in statuses]
    return Applied(Round(rules, fighters, tuple(statuses), now.number, now.segment + 1), (), (), effects)
