"""What rolled actions come to, and how a D6 round moves on from there."""

from operator import attrgetter

from paravent.rules.fights.moves import Roller
from paravent.rules.rolls import Rolled
from paravent.systems.d6.editions import Wound
from paravent.systems.d6.fight import points
from paravent.systems.d6.fight.state import AID, Action, Blow, Round
from paravent.systems.d6.fight.status import FULLY, Status, guarded, rested, suffering, tended

# What came of a rolled action: whether it was cancelled; for a hit, the damage; and its target's status afterwards,
# unless the damage still waits. A plain tuple, as a simulation makes millions.
Effect = tuple[Action, bool, Rolled | None, Status | None]

_TOTAL, _WOUNDS = attrgetter("total"), {wound.value: wound for wound in Wound}


def _hurt(now: Round, target: int, status: Status, blow: Rolled) -> Status:
    assert blow.verdict.outcome
    wound, rules = _WOUNDS[blow.verdict.outcome.code], now.rules
    return suffering(status, wound, rules.wounds, rules.edition, now.fighters[target].strength.dice)


def resolved(now: Round, dice: Roller) -> tuple[Round, list[Effect]]:
    """The higher roll acts first, and a hit cancels what its target rolled lower. Equal rolls are simultaneous."""
    rules, fighters, statuses, blows = now.rules, now.fighters, list(now.statuses), now.blows
    effects: list[Effect] = []
    hit_by: dict[int, int] = {}  # the highest roll that hit each fighter
    for action in sorted([action for action in now.taken if action.total is not None], key=_TOTAL, reverse=True):
        who, total, success, target = action[:4]
        assert total is not None
        if hit_by.get(who, total) > total:
            effects.append((action, True, None, None))
        elif not success or target is None:
            effects.append((action, False, None, None))
        elif action.kind == AID:
            statuses[target] = tended(statuses[target], rules.wounds)
            effects.append((action, False, None, statuses[target]))
        else:
            hit = action
            for struck, damage in ((target, None), *action.splash):
                if damage:
                    hit = action._replace(target=struck, damage=damage)
                rolled = dice(now.damage(hit))
                hit_by.setdefault(struck, total)
                if rules.points and statuses[struck].may_pay:
                    assert rolled.own and rolled.opposing
                    blow = Blow(
                        hit._replace(splash=(), contest=None), rolled.own.tally.total, rolled.opposing.tally.total
                    )
                    # Wounds add up in the order of the hits, so one that waits holds back the next.
                    if points.to_lessen(now, blow) or any(other.action.target == struck for other in blows):
                        blows += (blow,)
                        effects.append((hit, False, rolled, None))
                        continue
                statuses[struck] = _hurt(now, struck, statuses[struck], rolled)
                effects.append((hit, False, rolled, statuses[struck]))
    done = tuple([Action(action.who) for action in now.taken]) if blows or now.order else ()
    return Round(rules, fighters, tuple(statuses), now.number, now.segment, done, now.order, blows), effects


def suffered(now: Round, hit: Action, rolled: Rolled, spent: int) -> tuple[Round, Effect]:
    """Damage that comes from no attack lands at once, unless its target may still add to the resistance."""
    assert rolled.own and rolled.opposing
    blow = Blow(hit, rolled.own.tally.total, rolled.opposing.tally.total, spent)
    if now.rules.points and points.to_lessen(now, blow):
        return now._replace(blows=(blow,)), (hit, False, rolled, None)
    status = _hurt(now, hit.who, now.statuses[hit.who], rolled)
    return now.having(hit.who, status), (hit, False, rolled, status)


def advanced(now: Round) -> Round:
    """The next segment, or after the last the next round."""
    rules, fighters, statuses, number, segment = now[:5]
    if segment >= now.segments:
        return Round(rules, fighters, tuple(map(rested, statuses)), number + 1)
    if rules.lasts == "segment":
        statuses = tuple([status if status.stance == FULLY else guarded(status, ()) for status in statuses])
    return Round(rules, fighters, statuses, number, segment + 1, (), now.order)


def settled(now: Round, dice: Roller) -> tuple[Round, list[Effect]]:
    """All that follows a move with no one's say: blows land, and under initiative hits are resolved and turns go by."""
    effects: list[Effect] = []
    stray = now.blows and now.blows[0].action.total is None
    if now.order and now.taken and now.taken[-1].total is not None and not now.halted:
        now, effects = resolved(now, dice)
    while now.blows and not points.to_lessen(now, blow := now.blows[0]):
        target, rolled = blow.action.target, points.judged(now, blow)
        assert target is not None
        now = now.having(target, _hurt(now, target, now.statuses[target], rolled))._replace(blows=now.blows[1:])
        effects.append((blow.action, False, rolled, now.statuses[target]))
    if now.halted:
        return now, effects
    if not (now.order or stray):  # the last blow of a closed segment has landed
        return advanced(now), effects
    while now.order and not now.ready():
        now = advanced(now)
    return now, effects
