"""D6 fights that play themselves, each side by a named tactic."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from paravent.base.locale import Messages
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.dice.budget import out_of_reach
from paravent.rules.fights import autoplay
from paravent.rules.fights.autoplay import TACTIC, Arena, Chain, Encounter, Picker
from paravent.rules.fights.moves import Roller
from paravent.rules.kinds import Number, Switch, named
from paravent.rules.options import Option
from paravent.systems.d6 import codes
from paravent.systems.d6.campaign import CHARACTER_POINTS
from paravent.systems.d6.codes import NONE
from paravent.systems.d6.fight import points, text
from paravent.systems.d6.fight.duel import Duel
from paravent.systems.d6.fight.fighters import Fighter, check_fit
from paravent.systems.d6.fight.moves import Close, Declare, Initiative, Pass, Reply, Volley, apply
from paravent.systems.d6.fight.state import Reactions, Round, Rules, Shot
from paravent.systems.d6.fight.status import Status, declaring
from paravent.systems.d6.rolls import Damage, Test
from paravent.systems.d6.sheet import D6Sheet
from paravent.systems.d6.sheet_fields import CODE
from paravent.systems.d6.skills import STRENGTH

_ = Messages(__file__)


class Tactic(NamedTuple):
    shots: int  # fewer, if the pool would be too small to hit
    dodges: bool  # or parries, whenever attacked, unless that leaves no die for one's own attack


TACTICS = {
    Word("always-dodge", "toujours-esquiver"): Tactic(1, dodges=True),
    Word("never-dodge", "jamais-esquiver"): Tactic(1, dodges=False),
    Word("two-shots", "deux-tirs"): Tactic(2, dodges=False),
    Word("two-shots-dodge", "deux-tirs-esquive"): Tactic(2, dodges=True),
}
TACTIC_NAMED = {word.en: tactic for word, tactic in TACTICS.items()}
_CLOSE, _INITIATIVE, _SPEND = Close(), Initiative(), Reply(spends=True)


class Numbers(autoplay.Numbers):
    """The codes are those really rolled: armour takes nothing more off them."""

    code = Option(Test.code.word, codes.Rollable(), _.later("The fighter's attack."), subject=True)
    dodge = Option(Test.dodge.word, codes.Rollable(), _.later("The fighter's dodge."), None)
    damage = Option(Damage.words[1], codes.Rollable(), Damage.code.help)
    strength = Option(STRENGTH, codes.Rollable(), _.later("The fighter's Strength."))
    armor = Option(Damage.armor.word, Damage.armor.kind, _.later("The fighter's armour, added to Strength."), NONE)

    def sheet(self, name: str) -> D6Sheet:
        attack, dodge, damage, strength, armor = (
            CODE.write(NONE.plus(code))
            for code in (self.code, self.dodge or NONE, self.damage, self.strength, self.armor)
        )
        return D6Sheet(
            {
                "name": name,
                "system": "d6",
                "npc": self.dodge is None,
                "attributes": {"dexterity": dodge, "strength": strength},
                "skills": {"dexterity": {"blaster": attack}},
                "weapons": {"blaster": {"roll": "blaster", "damage": damage}},
                "armor": {"physical": armor, "penalty": "0D"},
            }
        )


class Orders(autoplay.Orders):
    tactic = Option(
        TACTIC,
        named(*TACTICS),
        _.later("One shot or two, and whether to dodge. By default only a side with a player's character dodges."),
        None,
    )
    range = Option(
        Test.range.word, Test.range.kind, _.later("The range of this side's attacks."), None, origin=Origin.OUTSIDE
    )
    cover = Option(
        Test.cover.word, Test.cover.kind, _.later("The cover that this side is behind."), None, origin=Origin.OUTSIDE
    )
    stun = Option(Damage.stun.word, Switch(), Damage.stun.help, False, origin=Origin.OUTSIDE)
    character_points = Option(
        CHARACTER_POINTS,
        Number(0, 100),
        _.later("The character points of each fighter, who spends one whenever it is offered."),
        0,
        origin=Origin.OUTSIDE,
    )
    force_point = Option(
        Test.force_point.word,
        Switch(),
        _.later("Each spends a Force point in the first round."),
        False,
        origin=Origin.OUTSIDE,
    )


class D6Arena(Arena[D6Sheet, Round]):
    numbers = Numbers
    orders = Orders
    settings = tuple(Reactions.options.values())
    length = _.later("The fight lasts {n} rounds on average.")

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        for sheet in self.sheets:
            check_fit(sheet)
        fighters, orders = tuple(map(Fighter, self.sheets, self.sides)), list(map(self._orders, self.sides))
        self._spending = any(own.character_points for own in orders)
        statuses = tuple(
            Status.of(sheet)._replace(points=own.character_points, force_points=0, force=own.force_point)
            for sheet, own in zip(self.sheets, orders, strict=True)
        )
        rules = Rules.of({**encounter.defaults, **({Test.points.word.en: "yes"} if self._spending else {})})
        self._start = Round(rules, fighters, statuses)
        arms = (
            fighter.arm(self.asked_weapon(who, lambda other: fighters[other].arms))
            for who, fighter in enumerate(fighters)
        )
        self.arms = [arm._replace(stun=arm.stun or own.stun) for arm, own in zip(arms, orders, strict=True)]
        self._difficulties = [arm.difficulty(own.range) for arm, own in zip(self.arms, orders, strict=True)]
        self._covers = [(("cover", own.cover),) if own.cover else () for own in orders]
        self.tactics = [TACTIC_NAMED[self.tactic(side)[0]] for side in self.sides]
        # Where reactions are declared, a fighter declares the one that meets most of the foes' weapons.
        met = [
            Counter(arm.met_by for arm, own in zip(self.arms, self.sides, strict=True) if own != side)
            for side in (0, 1)
        ]
        self._feared = [met[side].most_common(1)[0][0] for side in self.sides]
        self._planning = [
            who
            for who, tactic in enumerate(self.tactics)
            if tactic.shots > 1 or (tactic.dodges and self._start.rules.declared)
        ]
        # A choice depends on little but the chooser's status, so it is seldom worked out twice.
        self._declaration, self._shot = lru_cache(4096)(self._declare), lru_cache(4096)(self._aim)
        self._able = lru_cache(4096)(lambda who, status: self._start.test(status, self.arms[who].skill) is not None)

    def _orders(self, side: int) -> Orders:
        orders = self.encounter.sides[side].orders
        assert isinstance(orders, Orders)
        return orders

    def tactic(self, side: int) -> tuple[str, str]:
        sheets, orders = self.encounter.sides[side].sheets, self._orders(side)
        code = orders.tactic or ("never-dodge" if all(sheet.npc for sheet in sheets) else "always-dodge")
        return code, Orders.tactic.kind.write(code)

    def premises(self) -> Iterator[str]:
        if not any(isinstance(orders, Orders) and orders.tactic for _sheets, orders in self.encounter.sides):
            yield _("After a side, “tactic” picks another: {tactics}.", tactics=", ".join(map(str, TACTICS)))
        yield text.rules(self._start.rules)
        if self._start.rules.points and not self._spending:
            yield _("Nobody spends a point. “character-points N” or “force-point” after a side changes that.")
        yield from self.armed([len(fighter.favoured) for fighter in self._start.fighters], [a.name for a in self.arms])
        for sheet, status in zip(self.sheets, self._start.statuses, strict=True):
            if status.wounds or status.dazed(self._start.rules.wounds):
                yield _("{name} starts {state}.", name=sheet.name, state=text.state(status))

    def start(self) -> Round:
        return self._start

    def standing(self, state: Round) -> Sequence[int]:
        return [who for who, status in enumerate(state.statuses) if not status.fallen]

    def declarations(self, now: Round) -> list[Declare]:
        """Those that are due: at the round's start, or under initiative on a fighter's first turn."""
        if now.segment > 1 or not self._planning:
            return []
        due = self._planning
        if now.rules.initiative and not now.rules.declared:
            due = [who for who in now.to_act() if who in due] if now.order else []
        statuses = now.statuses
        return [
            self._declaration(who, statuses[who]) for who in due if not (statuses[who].fallen or statuses[who].said)
        ]

    def _declare(self, who: int, status: Status) -> Declare:
        """As much of the tactic as leaves 1D for each roll. The second shot is given up first, or if it cannot hit."""
        now, (shots, dodges), kind = self._start, self.tactics[who], self._feared[who]
        attack, dodge = self.arms[who].skill, now.fighters[who].reactions.get(kind)
        for kinds in [(kind,), ()] if dodges and dodge and not status.reactions else [()]:
            for actions in range(shots, 0, -1):
                planned = declaring(status, actions, kinds)
                shot = now.test(planned, attack)
                useful = shot and (actions == 1 or 6 * shot.pool.dice + shot.pool.pips >= self._difficulties[who])
                if useful and not (kinds and dodge and not now.test(planned, dodge)):
                    return Declare(who, actions, kinds if now.rules.declared else ())
        return Declare(who, 1, (kind,) if dodges and now.rules.declared else ())

    def volley(self, now: Round, pick: Picker) -> Volley:
        """Who attacks whom in this segment, and who reacts."""
        foes: tuple[list[int], list[int]] = ([], [])
        sides, statuses, shots = self.sides, list(now.statuses), []
        for who in self.standing(now):
            foes[1 - sides[who]].append(who)
        done = [action.who for action in now.taken]  # under initiative, those whose turn is past
        for who in now.to_act():
            if foes[sides[who]] and self._able(who, now.statuses[who]):
                target = pick(who, foes[sides[who]])
                shot, statuses[target] = self._shot(who, target, statuses[target], now.segment + (target in done))
                shots.append(shot)
        return Volley(shots)

    def _aim(self, who: int, target: int, status: Status, segment: int) -> tuple[Shot, Status]:
        """A shot at a target in that status, and the status in which the target faces the volley's next shot."""
        now, arm = self._start.having(target, status), self.arms[who]
        after = now.react(target, arm.met_by, 0).statuses[target]
        disarms = status.actions >= segment and self._able(target, status) and not self._able(target, after)
        shot = Shot(who, target, arm, False, self._difficulties[who], self._covers[target])
        if self.tactics[target].dodges and not disarms and now.reaction(target, arm.met_by):
            return shot._replace(answered=True), after
        return shot, status

    def advance(self, state: Round, dice: Roller, pick: Picker) -> Round:
        now = self._declared(state, dice)
        if now.unopened:
            now = apply(now, _INITIATIVE, dice).state
        while now.number == state.number:
            if now.order:
                now = self._declared(now, dice)
                volley = self.volley(now, pick)
                now = apply(now, volley if volley.shots else Pass(now.to_act()[0]), dice).state
            else:
                now = apply(now, self.volley(now, pick), dice).state
                now = apply(self._spent(now, dice) if self._spending else now, _CLOSE, dice).state
            if self._spending:
                now = self._spent(now, dice)
        return now

    def _declared(self, now: Round, dice: Roller) -> Round:
        for declaration in self.declarations(now):
            now = apply(now, declaration, dice).state
        return now

    def _spent(self, now: Round, dice: Roller) -> Round:
        while points.doubt(now):
            now = apply(now, _SPEND, dice).state
        return now

    def duel(self) -> Chain:
        if self._spending:
            raise out_of_reach()  # every total would count, so the duel is sampled
        duel = Duel(self._start, self.declarations, lambda now: self.volley(now, lambda _who, foes: foes[0]))
        return Chain(self._start, duel.round, duel.exact)
