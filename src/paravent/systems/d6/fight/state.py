"""The state of a D6 fight, as immutable values: the rules in force, each fighter's status, and the round."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.kinds import named
from paravent.rules.options import Option, Options
from paravent.systems.d6 import editions
from paravent.systems.d6.codes import NONE, DiceCode
from paravent.systems.d6.editions import EDITIONS, OUT, Wound
from paravent.systems.d6.fight.fighters import DODGE, PARRY, Arm, Fighter
from paravent.systems.d6.rolls import TO_HIT, Damage, Test
from paravent.systems.d6.sheet import D6Sheet, Skill

_ = Messages(__file__)

Given = tuple[tuple[str, Any], ...]  # options of a roll, in a form that can be cached
Vs = int | DiceCode | None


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


class Status(NamedTuple):
    wounds: int = 0
    fallen: Wound | None = None  # one of `OUT`
    stuns: int = 0  # taken this round
    old_stuns: int = 0  # taken in the round before
    # The rest lasts one round.
    actions: int = 1
    reactions: int = 0  # made or declared
    declared: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()  # declared and not yet rolled
    guards: tuple[tuple[str, int], ...] = ()  # each reaction that still covers the fighter, and its total
    stopped: bool = False  # a hit has ended the fighter's round

    @classmethod
    def of(cls, sheet: D6Sheet) -> "Status":
        return cls(sheet.wounds, sheet.wound if sheet.out else None, stuns=int(sheet.wound is Wound.STUNNED))

    @property
    def state(self) -> Wound:
        lightest = Wound.STUNNED if self.stuns or self.old_stuns else Wound.UNHARMED
        return self.fallen or (Wound.WOUNDED if self.wounds else lightest)

    @property
    def penalty(self) -> int:
        """In dice, for doing several things in the round."""
        return editions.penalty(self.actions, self.reactions)

    def dazed(self, table: str) -> int:
        """In dice. By ratio a stun ends the round instead."""
        return self.stuns + self.old_stuns if table == "margin" else 0

    def due(self, kind: str) -> str | None:
        """The declaration, still unrolled, that this reaction would make good."""
        return kind if kind in self.owed else PARRY if kind != DODGE and PARRY in self.owed else None

    def guard(self, kind: str) -> int | None:
        for held, total in self.guards:
            if held == kind:
                return total
        return None


# A status has few values and these are pure, so a simulation seldom works one out twice.


@lru_cache(maxsize=4096)
def declaring(status: Status, actions: int, reactions: tuple[str, ...]) -> Status:
    return status._replace(actions=actions, reactions=len(reactions), declared=reactions, owed=reactions)


@lru_cache(maxsize=4096)
def reacting(status: Status, kind: str) -> Status:
    """A declared reaction has counted since the round's start. Any other counts from now."""
    if due := status.due(kind):
        declared = tuple(kind if other == due else other for other in status.declared)
        return status._replace(declared=declared, owed=tuple(other for other in status.owed if other != due))
    return status._replace(reactions=status.reactions + 1)


@lru_cache(maxsize=4096)
def guarded(status: Status, guards: tuple[tuple[str, int], ...]) -> Status:
    return status._replace(guards=guards)


@lru_cache(maxsize=4096)
def rested(status: Status) -> Status:
    """The status at the start of the next round."""
    return Status(status.wounds, status.fallen, old_stuns=status.stuns)


@lru_cache(maxsize=4096)
def suffering(status: Status, wound: Wound, table: str) -> Status:
    """The status after one more hit, which the wound table read as `wound`."""
    if wound is Wound.UNHARMED:
        return status
    if wound is Wound.STUNNED:
        return status._replace(stuns=status.stuns + 1, stopped=status.stopped or table == "ratio")
    if wound is Wound.WOUNDED and not status.fallen and status.wounds < (1 if table == "ratio" else 2):
        return status._replace(wounds=status.wounds + 1, stopped=True)
    worst = [wound if wound in OUT else Wound.INCAPACITATED, *((status.fallen, Wound.MORTAL) if status.fallen else ())]
    return status._replace(fallen=max(worst, key=OUT.index), stopped=True)


@lru_cache(maxsize=4096)
def _test(
    rules: Rules, skill: Skill, wounds: int, stuns: int, actions: int, reactions: int, vs: Vs, given: Given
) -> Test | None:
    more = dict(given)
    code = skill.less(wounds, stuns).plus(more.pop("mod", NONE))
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
    return Test.over({**values, **more, "vs": vs}, dict(rules.defaults))


@lru_cache(maxsize=1024)
def dodged(rules: Rules, difficulty: int, reaction: int) -> int:
    return Test(code=DiceCode(1), vs=difficulty, dodge_rule=rules.dodge_rule).dodged(reaction)


class Action(NamedTuple):
    """What a fighter does in a segment. It takes effect when the segment closes."""

    who: int
    total: int | None = None  # None for a move or a pass
    success: bool = False
    target: int | None = None
    damage: DiceCode = NONE
    kind: str = ""  # of damage
    name: str = ""  # of the weapon or skill


class Shot(NamedTuple):
    """An attack with any weapon, not yet rolled."""

    who: int
    target: int
    arm: Arm
    answered: bool = False  # the target rolls a reaction first
    difficulty: int = TO_HIT
    given: Given = ()

    def action(self, total: int | None, success: bool) -> Action:
        arm = self.arm
        return Action(self.who, total, success, self.target, arm.damage, arm.kind, arm.name)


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

    def test(self, status: Status, skill: Skill, vs: Vs = None, given: Given = ()) -> Test | None:
        """The roll of a skill by a fighter in that status. None if it falls below 1D."""
        stuns = status.dazed(self.rules.wounds)
        return _test(self.rules, skill, status.wounds, stuns, status.actions, status.reactions, vs, given)

    def threats(self, foes: Iterable[int]) -> set[str]:
        """The reactions that meet their weapons."""
        return {arm.met_by for foe in foes for arm in self.fighters[foe].favoured.values()}

    def undeclared(self, status: Status, kind: str) -> bool:
        return self.rules.declared and kind not in status.declared and not status.due(kind)

    def reaction(self, who: int, kind: str, given: Given = (), *, anew: bool = False) -> Test | None:
        """The roll of that reaction, if it may be made now. A free one that still covers can be made `anew`."""
        status = self.statuses[who]
        if status.guard(kind) is not None and (self.rules.declared or not anew):
            return None
        skill = self.fighters[who].reactions.get(kind)
        if skill is None or status.stopped or status.fallen or self.undeclared(status, kind):
            return None
        return self.test(reacting(status, kind), skill, None, given)

    def aimed(self, shot: Shot, reaction: int | None = None) -> Test | None:
        """The roll of an attack, against that total of a reaction, or else the one that now covers its target."""
        who, target, arm, _answered, vs, given = shot
        if reaction is None:
            reaction = self.statuses[target].guard(arm.met_by)
        vs = vs if reaction is None else dodged(self.rules, vs, reaction)
        return self.test(self.statuses[who], arm.skill, vs, given)

    def having(self, who: int, status: Status) -> "Round":
        rules, fighters, statuses, number, segment, taken = self
        return Round(rules, fighters, (*statuses[:who], status, *statuses[who + 1 :]), number, segment, taken)

    def declare(self, who: int, actions: int, reactions: tuple[str, ...] = ()) -> "Round":
        return self.having(who, declaring(self.statuses[who], actions, reactions))

    def react(self, who: int, kind: str, total: int) -> "Round":
        status = self.statuses[who]
        others = status.guards and tuple(guard for guard in status.guards if guard[0] != kind)
        return self.having(who, guarded(reacting(status, kind), (*others, (kind, total))))

    def take(self, *actions: Action) -> "Round":
        rules, fighters, statuses, number, segment, taken = self
        return Round(rules, fighters, statuses, number, segment, taken + actions)


_ACTIONS = attrgetter("actions")
