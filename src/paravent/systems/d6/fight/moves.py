"""The moves of a D6 fight as values, and `apply`, which plays one. Nothing here parses, words or refuses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from paravent.rules.fights.moves import Roller
from paravent.rules.rolls import SUCCESS, TIE, Rolled
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.fight import points
from paravent.systems.d6.fight.effects import Effect, advanced, resolved, settled, suffered
from paravent.systems.d6.fight.state import AID, Action, Round, Rules, Shot, Vs
from paravent.systems.d6.fight.status import Given, taking
from paravent.systems.d6.rolls import Test
from paravent.systems.d6.sheet import Skill


class Declare(NamedTuple):
    who: int
    actions: int
    reactions: tuple[str, ...] = ()
    given: Given = ()
    stance: str = ""


class Force(NamedTuple):
    """A Force point, for the rest of the round."""

    who: int


class React(NamedTuple):
    """A dodge or parry, made ahead of any attack."""

    who: int
    kind: str
    given: Given = ()
    stance: str = ""

    def roll(self, now: Round) -> Test | None:
        return now.reaction(*self, anew=True)


class Use(NamedTuple):
    """A skill as the segment's action."""

    who: int
    trait: str
    vs: Vs = None
    given: Given = ()
    patient: int | None = None  # of first aid

    def roll(self, now: Round) -> Test | None:
        return now.test(now.statuses[self.who], now.fighters[self.who].skill(self.trait), self.vs, self.given)


class Suffer(NamedTuple):
    """Damage from no attack: a fall, or a grenade that missed."""

    who: int
    damage: DiceCode
    kind: str
    stun: bool = False
    given: Given = ()


class Pass(NamedTuple):
    who: int
    moving: bool = False


class Volley(NamedTuple):
    """One attack, or several made together. Every reaction is rolled before any of them."""

    shots: Sequence[Shot]


class Reply(NamedTuple):
    """The answer to `points.doubt`: one more die for a character point, or none."""

    spends: bool


class Initiative(NamedTuple):
    """The sides' best Perception, one against the other."""

    def roll(self, now: Round) -> Test:
        best = [DiceCode(1), DiceCode(1)]
        for fighter, status in zip(now.fighters, now.statuses, strict=True):
            if not status.fallen:
                code = _perceiving(fighter.perception, status.wounds, status.dazed(now.rules.wounds))
                best[fighter.side] = max(best[fighter.side], code)
        return _opposed(now.rules, *best)


class Swap(NamedTuple):
    """The other side goes first."""


class Close(NamedTuple):
    """The end of a segment, when its actions take effect."""


Move = Declare | Force | React | Use | Suffer | Pass | Volley | Reply | Initiative | Swap | Close
FORCE: Given = (("force_point", True),)

_perceiving = lru_cache(maxsize=1024)(Skill.less)


@lru_cache(maxsize=1024)
def _opposed(rules: Rules, first: DiceCode, second: DiceCode) -> Test:
    return Test.over({"code": first, "vs": second}, rules.defaults)


class Applied(NamedTuple):
    state: Round
    rolls: Sequence[Rolled] = ()  # of those who moved, in order
    reactions: Sequence[Rolled] = ()  # of their targets, in order
    effects: Sequence[Effect] = ()
    rolled: Round | None = None  # once those dice had fallen, if `state` has gone further


def apply(now: Round, move: Move, dice: Roller, defenders_dice: Roller | None = None) -> Applied:
    """Play a legal move. At a table, a target's reaction may be rolled with other dice than the attack."""
    if isinstance(move, Close):
        now, effects = resolved(now, dice)
        now = now if now.blows else advanced(now)
        return Applied(settled(now, dice)[0] if now.order else now, (), (), effects)
    played = _played(now, move, dice, defenders_dice or dice)
    if not (now.order or now.blows):
        return played
    after, effects = settled(played.state, dice)
    return Applied(after, played.rolls, played.reactions, [*played.effects, *effects], played.state)


def _played(now: Round, move: Move, dice: Roller, defenders_dice: Roller) -> Applied:
    match move:
        case Volley():
            return _volley(now, move.shots, dice, defenders_dice)
        case Declare(who, actions, reactions, given, stance):
            now = now.declare(who, actions, reactions).pay(who, given)
            return Applied(now.having(who, taking(now.statuses[who], stance)) if stance else now)
        case Pass():
            return Applied(now.take(Action(move.who)))
        case Force():
            return Applied(now.pay(move.who, FORCE))
        case Suffer(who, damage, kind, stun, given):
            now, hit = now.pay(who, given), Action(who, None, True, who, damage, kind, str(damage), stun)
            harm = now.damage(hit).replace(**dict(given) | {"force_point": None})  # the round pays for it
            rolled = dice(harm)
            now, effect = suffered(now, hit, rolled, harm.spent)
            return Applied(now, [rolled], (), [effect])
        case Reply(spends):
            rolls = [dice(points.DIE)] if spends else []
            return Applied(points.answered(now, rolls[0].total if rolls else None), rolls)
        case Initiative():
            rolled = dice(move.roll(now))
            return Applied(now.led_by(leader(now, rolled)), [rolled])
        case Swap():
            return Applied(now.led_by(1 - now.fighters[now.order[0]].side))
    assert isinstance(move, React | Use)
    roll = move.roll(now)
    assert roll, "the move is legal"
    rolled = dice(roll)
    if isinstance(move, React):
        return Applied(now.react(move.who, move.kind, rolled.total or 0, move.given, move.stance), [rolled])
    now, success = now.pay(move.who, move.given), rolled.verdict.outcome in (None, SUCCESS)
    kind = "" if move.patient is None else AID
    action = Action(move.who, rolled.total, success, move.patient, kind=kind, name=move.trait)
    return Applied(now.take(points.of_skill(now, action, rolled)), [rolled])


def leader(now: Round, rolled: Rolled) -> int:
    """The side that an initiative roll puts first. Equal rolls favour the players."""
    if rolled.verdict.outcome is TIE:
        return min((fighter.side for fighter in now.fighters if not fighter.sheet.npc), default=0)
    return 0 if rolled.verdict.outcome is SUCCESS else 1


def _volley(now: Round, shots: Sequence[Shot], dice: Roller, defenders_dice: Roller) -> Applied:
    reactions, rolls, actions = [], [], []
    for shot in shots:
        if shot.answered and (roll := now.reaction(shot.target, shot.arm.met_by, shot.answering, shot.stance)):
            reactions.append(rolled := defenders_dice(roll))
            now = now.react(shot.target, shot.arm.met_by, rolled.total or 0, shot.answering, shot.stance)
    for shot in shots:
        if roll := now.aimed(shot):
            rolls.append(rolled := dice(roll))
            if shot.given:
                now = now.pay(shot.who, shot.given)
            action = shot.action(rolled.total, rolled.verdict.outcome is SUCCESS)
            actions.append(points.of_shot(now, action, shot, rolled) if now.rules.points else action)
    return Applied(now.take(*actions), rolls, reactions)
