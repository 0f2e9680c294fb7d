"""The D6 round, which the table, duels and simulations all play. Every transition returns a new `Round`."""

from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.fights.moves import Roller
from paravent.rules.kinds import named
from paravent.rules.options import Option, Options
from paravent.rules.rolls import SUCCESS, Outcome, Rolled
from paravent.systems.d6.codes import NONE, DiceCode
from paravent.systems.d6.editions import EDITIONS
from paravent.systems.d6.fighters import Arm, Fighter, Status, declaring, guarded, reacting, rested, suffering
from paravent.systems.d6.rolls import TO_HIT, Damage, Test

_ = Messages(__file__)

Given = tuple[tuple[str, Any], ...]  # options of a roll, in a form that can be remembered


class Reactions(Options):
    """The two settings of an edition that only a fight knows. `dodge-rule` and `wounds` are the other two."""

    made = Option(
        Word("reaction", "réaction"),
        named(Word("free", "libre"), Word("declared", "déclarée")),
        _.later("D6 fights: a dodge or parry is made at any time, or must be declared at the round's start."),
        None,
        setting=True,
    )
    lasts = Option(
        Word("reaction-lasts", "durée-réaction"),
        named(Word("segment"), Word("round")),
        _.later("D6 fights: a dodge or parry covers the segment, or the whole round."),
        None,
        setting=True,
    )


class Rules(NamedTuple):
    edition: str
    declared: bool
    dodge_rule: str
    lasts: str
    wounds: str
    defaults: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, defaults: Mapping[str, str]) -> "Rules":
        """The table's edition, with whichever of its four settings the table has changed."""
        test, own = Test.over({"code": DiceCode(1)}, defaults), Reactions.over({}, defaults)
        edition = EDITIONS[test.edition]
        return cls(
            test.edition,
            own.made == "declared" if own.made else edition.declared,
            test.dodge_rule or edition.dodge_rule,
            own.lasts or edition.lasts,
            Damage.over({"code": test.code, "vs": test.code}, defaults).table,
            tuple(defaults.items()),
        )


@lru_cache(maxsize=4096)
def _test(rules: Rules, code: DiceCode, lost: int, actions: int, reactions: int, vs: Any, given: Given) -> Test | None:
    more = dict(given)
    code = code.minus(DiceCode(lost)).plus(more.pop("mod", NONE))
    if not actions:  # the first reaction of one who declared nothing else is the round's one action
        actions, reactions = 1, max(0, reactions - 1)
    values: dict[str, Any] = {"code": code}
    if actions + reactions > 1:
        values |= {"actions": actions, "reactions": reactions}
    try:
        Test(**values)
    except ParaventError:
        if code.dice > actions + reactions:
            raise  # too many dice, not too few
        return None
    return Test.over({**values, **more, "vs": vs}, dict(rules.defaults))


@lru_cache(maxsize=1024)
def dodged(rules: Rules, difficulty: int, reaction: int) -> int:
    return Test(code=DiceCode(1), vs=difficulty, dodge_rule=rules.dodge_rule).dodged(reaction)


@lru_cache(maxsize=1024)
def _damage(rules: Rules, code: DiceCode, strength: DiceCode, armor: DiceCode) -> Damage:
    return Damage.over({"code": code, "vs": strength, "armor": armor}, dict(rules.defaults))


class Action(NamedTuple):
    """What a fighter does in a segment. It takes effect when the segment closes."""

    who: int
    total: int | None = None  # None for a move or a pass
    success: bool = False
    target: int | None = None
    damage: DiceCode = NONE
    kind: str = ""  # of damage
    name: str = ""  # of the weapon or skill


class Effect(NamedTuple):
    """What came of a rolled action."""

    action: Action
    cancelled: bool = False
    rolled: Rolled | None = None  # a hit's damage
    status: Status | None = None  # its target's, afterwards


class Round(NamedTuple):
    rules: Rules
    fighters: tuple[Fighter, ...]
    statuses: tuple[Status, ...]
    number: int = 1
    segment: int = 1
    taken: tuple[Action, ...] = ()

    @property
    def segments(self) -> int:
        return max(self.segment, *map(_ACTIONS, self.statuses), 1)

    def to_act(self) -> list[int]:
        acted, segment = {action.who for action in self.taken}, self.segment
        return [
            who
            for who, status in enumerate(self.statuses)
            if status.actions >= segment and not (status.stopped or status.fallen or who in acted)
        ]

    def may_declare(self, who: int) -> bool:
        """Until the fighter has done something in the round, or been attacked."""
        status = self.statuses[who]
        involved = any(who in (action.who, action.target) for action in self.taken)
        return self.segment == 1 and not (involved or status.guards or status.fallen)

    def test(self, status: Status, code: DiceCode, vs: Any = None, given: Given = ()) -> Test | None:
        """The roll of a code by a fighter in that status. None if it falls below 1D."""
        lost = status.wounds + status.dazed(self.rules.wounds)
        return _test(self.rules, code, lost, status.actions, status.reactions, vs, given)

    def undeclared(self, status: Status, kind: str) -> bool:
        return self.rules.declared and kind not in status.declared and not status.due(kind)

    def reaction(self, who: int, kind: str, given: Given = (), *, anew: bool = False) -> Test | None:
        """The roll of that reaction, if it may be made now. A free one that still covers can be made `anew`."""
        status = self.statuses[who]
        if status.guard(kind) is not None and (self.rules.declared or not anew):
            return None
        code = self.fighters[who].reactions.get(kind)
        if code is None or status.stopped or status.fallen or self.undeclared(status, kind):
            return None
        return self.test(reacting(status, kind), code, None, given)

    def shot(
        self, who: int, arm: Arm, reaction: int | None, difficulty: int = TO_HIT, given: Given = ()
    ) -> Test | None:
        """The roll of an attack on someone whose reaction, if any, came to that total."""
        vs = difficulty if reaction is None else dodged(self.rules, difficulty, reaction)
        return self.test(self.statuses[who], arm.code, vs, given)

    def _with(self, who: int, status: Status) -> "Round":
        rules, fighters, statuses, number, segment, taken = self
        return Round(rules, fighters, (*statuses[:who], status, *statuses[who + 1 :]), number, segment, taken)

    def declare(self, who: int, actions: int, reactions: tuple[str, ...] = ()) -> "Round":
        return self._with(who, declaring(self.statuses[who], actions, reactions))

    def react(self, who: int, kind: str, total: int) -> "Round":
        status = self.statuses[who]
        others = status.guards and tuple(guard for guard in status.guards if guard[0] != kind)
        return self._with(who, guarded(reacting(status, kind), (*others, (kind, total))))

    def take(self, action: Action) -> "Round":
        rules, fighters, statuses, number, segment, taken = self
        return Round(rules, fighters, statuses, number, segment, (*taken, action))

    def attack(self, who: int, arm: Arm, target: int, total: int | None, outcome: Outcome | None) -> "Round":
        return self.take(Action(who, total, outcome is SUCCESS, target, arm.damage, arm.kind, arm.name))

    def close(self, dice: Roller) -> tuple["Round", list[Effect]]:
        """The higher roll acts first, and a hit cancels what its target rolled lower. Equal rolls are simultaneous."""
        rules, fighters, statuses = self.rules, self.fighters, list(self.statuses)
        rolled = sorted([action for action in self.taken if action.total is not None], key=_TOTAL, reverse=True)
        effects: list[Effect] = []
        hit_by: dict[int, int] = {}  # the highest roll that hit each fighter
        for action in rolled:
            who, total, success, target, damage, kind, _name = action
            assert total is not None
            if hit_by.get(who, total) > total:
                effects.append(Effect(action, True))
            elif success and target is not None:
                blow = dice(_damage(rules, damage, fighters[target].strength, fighters[target].armor[kind]))
                assert blow.verdict.outcome
                statuses[target] = suffering(statuses[target], blow.verdict.outcome.code, rules.wounds)
                hit_by.setdefault(target, total)
                effects.append(Effect(action, False, blow, statuses[target]))
            else:
                effects.append(Effect(action))
        if self.segment >= self.segments:
            return Round(rules, fighters, tuple(map(rested, statuses)), self.number + 1), effects
        if rules.lasts == "segment":
            statuses = [guarded(status, ()) for status in statuses]
        return Round(rules, fighters, tuple(statuses), self.number, self.segment + 1), effects


_ACTIONS, _TOTAL = attrgetter("actions"), attrgetter("total")
