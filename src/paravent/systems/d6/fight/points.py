"""Character points once the dice have fallen: on an attack or skill, on the reaction that it beat, on resistance."""

from fractions import Fraction
from typing import NamedTuple

from paravent.dice.pools import Tally, pool
from paravent.dice.tallies import distribution_of_die
from paravent.rules.rolls import Dice, Roll, Rolled, Verdict
from paravent.systems.d6.base_roll import POINT, D6Roll
from paravent.systems.d6.campaign import MOST_POINTS
from paravent.systems.d6.fight.state import Action, Blow, Contest, Round, Shot
from paravent.systems.d6.fight.status import paying
from paravent.systems.d6.pools import POINT_DIE
from paravent.systems.d6.rolls import D6, Test

ROLL, REACTION, RESISTANCE = "roll", "reaction", "resistance"
_FURTHEST = 200  # no die is worth offering for more than this


class _Die(Roll):
    words = (D6, POINT)
    summary = D6Roll.points.help

    def dice(self) -> Dice:
        return Dice(pool(1, POINT_DIE))

    def judge(self, own: Tally, opposing: Tally) -> Verdict:
        return Verdict()


DIE = _Die()


class Doubt(NamedTuple):
    """A total that its owner may still add a die to."""

    who: int
    on: str  # `ROLL`, `REACTION` or `RESISTANCE`
    action: Action
    total: int
    short: int  # by how much

    @property
    def chance(self) -> Fraction:
        return distribution_of_die(POINT_DIE).at_least(min(self.short, _FURTHEST))


def difficulty(now: Round, action: Action, more: int = 0) -> int:
    """Of an action in contest, were the reaction that it met that much higher."""
    assert action.contest
    plain, cover, _met_by, guard, _left = action.contest
    return cover + (
        plain if guard is None or action.target is None else now.against(action.target, plain, guard + more)
    )


def _doubt(now: Round, action: Action) -> Doubt | None:
    contest, total, target = action.contest, action.total, action.target
    if contest is None or total is None:
        return None
    if not action.success:
        may = contest.left > 0 and now.statuses[action.who].may_pay
        return Doubt(action.who, ROLL, action, total, difficulty(now, action) - total) if may else None
    if target is None or contest.guard is None:
        return None
    if not now.statuses[target].may_pay or now.statuses[target].guard_points >= MOST_POINTS:
        return None
    short = next((more for more in range(1, _FURTHEST) if difficulty(now, action, more) > total), _FURTHEST)
    return Doubt(target, REACTION, action, contest.guard, short)


def kept(now: Round, action: Action) -> Action:
    """With its contest, only if someone can be asked."""
    return action if not action.contest or (now.rules.points and _doubt(now, action)) else action._replace(contest=None)


def _left(now: Round, action: Action, trait: str, rolled: Rolled) -> int:
    assert isinstance(rolled.roll, Test)
    return now.fighters[action.who].point_limit(trait) - rolled.roll.spent


def of_shot(now: Round, action: Action, shot: Shot, rolled: Rolled) -> Action:
    target = now.statuses[shot.target]
    if not (now.statuses[shot.who].points or target.points):
        return action
    guard = target.guard(shot.arm.met_by)
    cover = (rolled.verdict.difficulty or 0) - now.against(shot.target, shot.difficulty, guard)
    contest = Contest(shot.difficulty, cover, shot.arm.met_by, guard, _left(now, action, shot.arm.trait, rolled))
    return kept(now, action._replace(contest=contest))


def of_skill(now: Round, action: Action, rolled: Rolled) -> Action:
    needed = rolled.opposing.tally.total + 1 if rolled.opposing else rolled.verdict.difficulty
    contest = None if needed is None else Contest(needed, 0, "", None, _left(now, action, action.name, rolled))
    return kept(now, action._replace(contest=contest))


def judged(now: Round, blow: Blow, more: int = 0) -> Rolled:
    roll = now.damage(blow.action)
    return Rolled(roll, roll.judge(Tally(blow.dealt), Tally(blow.resisted + more)))


def to_lessen(now: Round, blow: Blow) -> int | None:
    """What the resistance lacks for a lighter wound. None if there is none, or if no point may be spent on it."""
    assert blow.action.target is not None
    if blow.spent >= MOST_POINTS or not now.statuses[blow.action.target].may_pay:
        return None
    wound, most = judged(now, blow).verdict.outcome, min(_FURTHEST, blow.dealt - blow.resisted + 1)
    return next((more for more in range(1, most + 1) if judged(now, blow, more).verdict.outcome is not wound), None)


def doubt(now: Round) -> Doubt | None:
    """The one that is asked now."""
    for blow in now.blows[:1]:
        assert blow.action.target is not None
        if short := to_lessen(now, blow):
            return Doubt(blow.action.target, RESISTANCE, blow.action, blow.resisted, short)
    return next(filter(None, (_doubt(now, action) for action in now.taken if action.contest)), None)


def raised(now: Round, asked: Doubt, action: Action, more: int) -> Action:
    """An action of the segment, judged again with the point's die. A reaction covers every attack that it met."""
    contest, theirs = action.contest, asked.action.contest
    if contest is None or theirs is None or action.total is None:
        return action
    total = action.total
    if asked.on == ROLL and action.who == asked.who:
        total, contest = total + more, contest._replace(left=contest.left - 1)
    elif asked.on == REACTION and _meets(action, asked):
        contest = contest._replace(guard=asked.total + more)
    action = action._replace(total=total, contest=contest)
    return action._replace(success=total >= difficulty(now, action))


def _meets(action: Action, asked: Doubt) -> bool:
    own, theirs = action.contest, asked.action.contest
    if own is None or theirs is None:
        return False
    return (action.target, own.met_by, own.guard) == (asked.who, theirs.met_by, theirs.guard)


def answered(now: Round, die: int | None) -> Round:
    """After the doubt's owner has added that die, or let the total stand. To let a reaction stand is for all."""
    asked = doubt(now)
    if asked is None:  # a blow whose target can no longer pay
        return now
    if die is not None:
        status = paying(now.statuses[asked.who], (("character_points", 1),))
        if asked.on == REACTION and (contest := asked.action.contest):
            guards = tuple((kind, total + die * (kind == contest.met_by)) for kind, total in status.guards)
            status = status._replace(guards=guards, guard_points=status.guard_points + 1)
        now = now.having(asked.who, status)
    if asked.on == RESISTANCE:
        blow = now.blows[0]
        blow = blow._replace(resisted=blow.resisted + (die or 0), spent=blow.spent + 1 if die else MOST_POINTS)
        return now._replace(blows=(blow, *now.blows[1:]))

    def after(action: Action) -> Action:
        if die is not None:
            return kept(now, raised(now, asked, action, die))
        stands = action is asked.action or (asked.on == REACTION and action.success and _meets(action, asked))
        return action._replace(contest=None) if stands else action

    return now._replace(taken=tuple(map(after, now.taken)))
