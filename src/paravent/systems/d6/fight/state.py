"""The state of a D6 fight, as immutable values: the rules in force, what has been rolled, and the round."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.rules.kinds import Switch, named
from paravent.rules.options import Option, Options
from paravent.systems.d6.base_roll import ByEdition
from paravent.systems.d6.campaign import doubled
from paravent.systems.d6.codes import NONE, DiceCode
from paravent.systems.d6.editions import EDITIONS
from paravent.systems.d6.fight.fighters import DODGE, Arm, Fighter
from paravent.systems.d6.fight.status import (
    FULLY,
    WITH_SABER,
    Given,
    Status,
    declaring,
    guarded,
    paying,
    reacting,
    taking,
)
from paravent.systems.d6.rolls import TO_HIT, Damage, Test
from paravent.systems.d6.sheet import Skill

_ = Messages(__file__)

Vs = int | DiceCode | None
AID = "aid"  # the `kind` of an action that heals its target


class Reactions(Options):
    """The settings of an edition that only a fight knows. The others are options of its rolls."""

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
    initiative = ByEdition(
        Word("initiative"),
        Switch(),
        _.later("D6 fights: the sides roll Perception each round, fighters take turns, and a hit is resolved at once."),
        None,
        origin=Origin.OUTSIDE,
        setting=True,
    )


@dataclass(frozen=True, eq=False)  # part of many cache keys, so it is hashed by identity
class Rules:
    edition: str
    declared: bool
    lasts: str
    wounds: str
    initiative: bool
    points: bool
    defaults: Mapping[str, str]

    @classmethod
    def of(cls, defaults: Mapping[str, str]) -> "Rules":
        """The table's edition, with whichever of its settings the table has changed."""
        return _rules(tuple(sorted(defaults.items())))


@lru_cache(maxsize=128)
def _rules(given: tuple[tuple[str, str], ...]) -> Rules:
    defaults = dict(given)
    test, own = Test.over({"code": DiceCode(1)}, defaults), Reactions.over({}, defaults)
    edition = EDITIONS[test.edition]
    return Rules(
        test.edition,
        own.made == "declared" if own.made else edition.declared,
        own.lasts or edition.lasts,
        Damage.over({"code": test.code, "vs": test.code}, defaults).table,
        edition.initiative if own.initiative is None else own.initiative,
        test.points,
        defaults,
    )


@lru_cache(maxsize=4096)
def _test(
    rules: Rules, skill: Skill, wounds: int, stuns: int, actions: int, reactions: int, force: bool, vs: Vs, given: Given
) -> Test | None:
    more, code = dict(given), skill.less(wounds, stuns)
    if more.pop("force_point", False) or force:  # the round pays for it, not the roll
        code = doubled(code, skill.base)
    code = code.plus(more.pop("mod", NONE))
    if not actions:  # the first reaction of one who declared nothing else is the round's one action
        actions, reactions = 1, max(0, reactions - 1)
    values: dict[str, object] = {"code": code}
    if actions + reactions > 1:
        values |= {"actions": actions, "reactions": reactions}
    try:
        Test(**values)
    except ParaventError:
        if code.dice > actions + reactions:
            raise  # too many dice, not too few
        return None
    return Test.over({**values, **more, "vs": vs}, rules.defaults)


@lru_cache(maxsize=1024)
def dodged(rules: Rules, difficulty: int, reaction: int, full: bool) -> int:
    return _any_test(rules).replace(vs=difficulty, full_dodge=full).dodged(reaction)


def dodge_rule(rules: Rules) -> str:
    """As people read it."""
    return _any_test(rules).dodging


def _any_test(rules: Rules) -> Test:
    return Test.over({"code": DiceCode(1)}, rules.defaults)


@lru_cache(maxsize=1024)
def _damage(rules: Rules, code: DiceCode, strength: DiceCode, armor: DiceCode, stun: bool, force: bool) -> Damage:
    values = {"code": code, "vs": doubled(strength) if force else strength, "armor": armor, "stun": stun or None}
    return Damage.over(values, rules.defaults)


class Contest(NamedTuple):
    """What is kept of a roll for as long as a character point may turn it: the roller's, or else the target's."""

    plain: int  # the difficulty, before any reaction and cover
    cover: int
    met_by: str
    guard: int | None
    left: int  # the points that the roll may still take


class Action(NamedTuple):
    """What a fighter does in a segment. It takes effect when the segment closes, or under initiative at once."""

    who: int
    total: int | None = None  # None for a move, a pass, or what has taken effect
    success: bool = False
    target: int | None = None
    damage: DiceCode = NONE
    kind: str = ""  # of damage, or `AID`
    name: str = ""  # of the weapon or skill
    stun: bool = False
    splash: tuple[tuple[int, DiceCode], ...] = ()  # whom else a blast catches, and the damage there
    contest: Contest | None = None
    muscle: DiceCode = NONE  # the Strength in its damage, which a Force point doubles until that is rolled


class Blow(NamedTuple):
    """Damage that has been rolled, and waits while its target may add to the resistance."""

    action: Action  # with no total, if it comes from no attack
    dealt: int
    resisted: int
    spent: int = 0


class Shot(NamedTuple):
    """An attack with any weapon, not yet rolled."""

    who: int
    target: int
    arm: Arm
    answered: bool = False  # the target rolls a reaction first
    difficulty: int = TO_HIT
    given: Given = ()
    splash: tuple[tuple[int, DiceCode], ...] = ()
    stance: str = ""  # of the target's reaction
    answering: Given = ()  # and its options
    reach: str = ""  # the range that gave the difficulty, as it is shown

    def action(self, total: int | None, success: bool) -> Action:
        who, target, arm = self[:3]
        return Action(
            who, total, success, target, arm.damage, arm.kind, arm.name, arm.stun, self.splash, None, arm.muscle
        )


class Round(NamedTuple):
    rules: Rules
    fighters: tuple[Fighter, ...]
    statuses: tuple[Status, ...]
    number: int = 1
    segment: int = 1
    taken: tuple[Action, ...] = ()
    order: tuple[int, ...] = ()  # of turns, once initiative has been rolled
    blows: tuple[Blow, ...] = ()

    @property
    def segments(self) -> int:
        return max(self.segment, *map(_ACTIONS, self.statuses), 1)

    @property
    def unopened(self) -> bool:
        return self.rules.initiative and not self.order

    @property
    def begun(self) -> bool:
        return self.segment > 1 or bool(self.taken)

    @property
    def halted(self) -> bool:
        """Whether nobody acts until a question of points is answered."""
        return bool(self.blows) or (self.rules.initiative and any(action.contest for action in self.taken))

    def ready(self) -> list[int]:
        """Those with an action left in this segment: under initiative, in the order of their turns."""
        acted, segment, statuses = {action.who for action in self.taken}, self.segment, self.statuses
        return [
            who
            for who in self.order or range(len(statuses))
            if (status := statuses[who]).actions >= segment and not (status.stopped or status.fallen or who in acted)
        ]

    def to_act(self) -> list[int]:
        return [] if self.halted else self.ready()[:1] if self.order else self.ready()

    def led_by(self, side: int) -> "Round":
        """With that side first, and within a side by falling Perception."""
        ranks = [(fighter.side != side, -fighter.perception.base.in_pips) for fighter in self.fighters]
        return self._replace(order=tuple(sorted(range(len(ranks)), key=ranks.__getitem__)))

    def may_declare(self, who: int) -> bool:
        """Until the fighter has done something in the round, or been attacked. Under initiative, on their turn."""
        status = self.statuses[who]
        if self.segment > 1 or status.fallen or status.stance == FULLY or self.halted:
            return False
        if self.order:
            # One who declared no action has no turn, and may think again until someone else has had theirs.
            early = (self.rules.declared or not status.actions) and not (self.taken or status.guards)
            return early or who in self.to_act()
        return not (status.guards or any(who in (action.who, action.target) for action in self.taken))

    def may_dodge_fully(self, who: int) -> bool:
        """While the fighter has done nothing else in the round."""
        status = self.statuses[who]
        idle = self.segment == 1 and status.reactions == len(status.owed) and all(a.who != who for a in self.taken)
        return idle and (not self.rules.declared or self.may_declare(who))

    def test(self, status: Status, skill: Skill, vs: Vs = None, given: Given = ()) -> Test | None:
        """The roll of a skill by a fighter in that status. None if it falls below 1D."""
        stuns = status.dazed(self.rules.wounds)
        return _test(self.rules, skill, status.wounds, stuns, status.actions, status.reactions, status.force, vs, given)

    def threats(self, foes: Iterable[int]) -> set[str]:
        """The reactions that meet their weapons."""
        return {arm.met_by for foe in foes for arm in self.fighters[foe].favoured.values()}

    def undeclared(self, status: Status, kind: str) -> bool:
        return self.rules.declared and kind not in status.declared and not status.due(kind)

    def reacts_with(self, who: int, kind: str, stance: str = "") -> str:
        """The trait that a reaction rolls."""
        if kind == DODGE:
            return kind
        fighter, stance = self.fighters[who], stance or self.statuses[who].stance
        saber = stance == WITH_SABER if stance else self.rules.edition == "2e" and fighter.wields_saber
        return (saber and fighter.saber) or kind

    def reaction(self, who: int, kind: str, given: Given = (), stance: str = "", *, anew: bool = False) -> Test | None:
        """The roll of that reaction, if it may be made now. A free one that still covers can be made `anew`."""
        status = self.statuses[who]
        if status.stance == FULLY or (stance == FULLY and not self.may_dodge_fully(who)):
            return None
        if status.guard(kind) is not None and (self.rules.declared or not anew):
            return None
        status, fighter = taking(status, stance), self.fighters[who]
        if kind not in fighter.reactions or status.stopped or status.fallen or self.undeclared(status, kind):
            return None
        return self.test(reacting(status, kind), fighter.skill(self.reacts_with(who, kind, stance)), None, given)

    def against(self, target: int, plain: int, reaction: int | None) -> int:
        """The difficulty of an attack that meets this total of its target's reaction, if any."""
        full = self.statuses[target].stance == FULLY
        return plain if reaction is None else dodged(self.rules, plain, reaction, full)

    def aimed(self, shot: Shot, reaction: int | None = None) -> Test | None:
        """The roll of an attack, against that total of a reaction, or else the one that now covers its target."""
        if reaction is None:
            reaction = self.statuses[shot.target].guard(shot.arm.met_by)
        vs = shot.difficulty if reaction is None else self.against(shot.target, shot.difficulty, reaction)
        return self.test(self.statuses[shot.who], shot.arm.skill, vs, shot.given)

    def damage(self, hit: Action) -> Damage:
        assert hit.target is not None
        target, force = self.fighters[hit.target], self.statuses[hit.target].force
        code = doubled(hit.damage, hit.muscle) if self.statuses[hit.who].force else hit.damage
        return _damage(self.rules, code, target.strength, target.armor[hit.kind], hit.stun, force)

    def having(self, who: int, status: Status) -> "Round":
        rules, fighters, statuses, number, segment, taken, order, blows = self
        statuses = (*statuses[:who], status, *statuses[who + 1 :])
        return Round(rules, fighters, statuses, number, segment, taken, order, blows)

    def declare(self, who: int, actions: int, reactions: tuple[str, ...] = ()) -> "Round":
        return self.having(who, declaring(self.statuses[who], actions, reactions))

    def pay(self, who: int, given: Given) -> "Round":
        return self.having(who, paying(self.statuses[who], given)) if given else self

    def react(self, who: int, kind: str, total: int, given: Given = (), stance: str = "") -> "Round":
        status = reacting(taking(self.statuses[who], stance), kind)
        if given:
            status = paying(status, given)._replace(guard_points=dict(given).get("character_points", 0))
        others = status.guards and tuple(guard for guard in status.guards if guard[0] != kind)
        return self.having(who, guarded(status, (*others, (kind, total))))

    def take(self, *actions: Action) -> "Round":
        rules, fighters, statuses, number, segment, taken, order, blows = self
        return Round(rules, fighters, statuses, number, segment, taken + actions, order, blows)


_ACTIONS = attrgetter("actions")
