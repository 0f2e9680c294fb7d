"""Fish8 duels and simulations."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache

from paravent.base.locale import Messages
from paravent.base.words import Word, shortened
from paravent.rules.fights import autoplay
from paravent.rules.fights.autoplay import TACTIC, Arena, Attrition, Blow, Encounter, Picker, Weighing
from paravent.rules.fights.moves import Attacking, Roller
from paravent.rules.kinds import Number, named
from paravent.rules.odds import chances
from paravent.rules.options import Option
from paravent.rules.rolls import forbidden
from paravent.systems.fish8.melee import Melee, Strike, apply, attack_on, check_fit, wielded
from paravent.systems.fish8.rolls import Attack, most_held, wounds
from paravent.systems.fish8.sheet import HP, Fish8Sheet

_ = Messages(__file__)


class Numbers(autoplay.Numbers):
    aptitude = Option(Attack.aptitude.word, Attack.aptitude.kind, Attack.aptitude.help, subject=True)
    defence = Option(Attacking.defence.word, Number(1), _.later("The fighter's best defence."))
    damage = Option(Attack.damage.word, Number(1), _.later("The fighter's normal damage."))
    hp = Option(HP, Number(1), _.later("The fighter's hit points."))

    def sheet(self, name: str) -> Fish8Sheet:
        return Fish8Sheet(
            {
                "name": name,
                "system": "fish8",
                "attributes": {"aptitude": self.aptitude},
                "defences": {"defence": self.defence},
                "weapons": {"weapon": {"roll": "aptitude", "damage": self.damage}},
                "counters": {HP.en: self.hp},
            }
        )


class Orders(autoplay.Orders):
    tactic = Option(
        TACTIC,
        named(Word("roll-all", "tout-lancer"), Word("best-hold", "garde-au-mieux")),
        _.later("Roll every die, or hold as many as make each attack pay most on average."),
        "roll-all",
    )
    hold = Option(Attack.hold.word, Attack.hold.kind, Attack.hold.help, None)
    bonus = Option(Attack.bonus.word, Attack.bonus.kind, Attack.bonus.help, 0)
    malus = Option(Attack.malus.word, Attack.malus.kind, Attack.malus.help, 0)

    def check(self) -> None:
        if self.hold is not None and self.tactic == "best-hold":
            raise forbidden(_("Give either “hold” or “tactic best-hold”, not both."))


def _blows(attack: Attack) -> Iterator[Blow]:
    for outcome, chance in chances(attack).outcomes.items():
        yield Blow(chance, *wounds(outcome, attack.damage or 0, attack.counter or 0))


def _holds(attack: Attack) -> range:
    return range(attack.replace(hold=0).held, most_held(attack.aptitude) + 1)


@lru_cache(maxsize=256)
def _best(attack: Attack) -> Attack:
    def gain(held: Attack) -> Fraction:
        return sum((chance * (dealt - taken) for chance, dealt, taken in _blows(held)), Fraction(0))

    return max((attack.replace(hold=hold) for hold in _holds(attack)), key=gain)


class Fish8Arena(Arena[Fish8Sheet, Melee]):
    numbers = Numbers
    orders = Orders
    length = _.later("The fight lasts {n} attacks on average.")

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        asked = (self.asked_weapon(who, lambda other: self.sheets[other].weapons) for who in range(len(self.sheets)))
        self.weapons = list(map(wielded, self.sheets, asked))
        self.strike = cache(self._strike)
        for who, sheet in enumerate(self.sheets):
            check_fit(sheet)
            if not self.weapons[who].damage:
                raise forbidden(_("{name}'s weapon deals no damage.", name=sheet.name))
            self.strike(who, self.sides.index(1 - self.sides[who]))

    def _orders(self, side: int) -> Orders:
        orders = self.encounter.sides[side].orders
        assert isinstance(orders, Orders)
        return orders

    def _strike(self, who: int, target: int) -> Strike:
        """The defender picks the highest defence."""
        orders = self._orders(self.sides[who])
        values = {"hold": orders.hold, "bonus": orders.bonus, "malus": orders.malus}
        defence, counter = self.sheets[target].defence()[1], self.weapons[target].damage
        attack = attack_on(defence, counter, self.sheets[who], self.weapons[who], values, self.encounter.defaults)
        return Strike(who, target, _best(attack) if orders.tactic == "best-hold" else attack)

    def start(self) -> Melee:
        return Melee(tuple(sheet.counters[HP.en] for sheet in self.sheets))

    def standing(self, state: Melee) -> Sequence[int]:
        return state.standing

    def advance(self, state: Melee, dice: Roller, pick: Picker) -> Melee:
        standing, sides = state.standing, self.sides
        who = state.turns.next(standing, sides)
        target = pick(who, [other for other in standing if sides[other] != sides[who]])
        return apply(state, self.strike(who, target), dice)[0]

    def tactic(self, side: int) -> tuple[str, str]:
        orders = self._orders(side)
        if orders.hold:
            return f"hold {orders.hold}", Orders.hold.write(orders.hold)
        return orders.tactic, Orders.tactic.kind.write(orders.tactic)

    def premises(self) -> Iterator[str]:
        each = ", ".join(f"{sheet.name} {sheet.counters[HP.en]}" for sheet in self.sheets)
        yield _("Hit points at the start: {each}.", each=shortened(each, 200))
        yield from self.armed([len(sheet.weapons) for sheet in self.sheets], [weapon.name for weapon in self.weapons])

    def duel(self) -> Attrition:
        return Attrition(self.start().hp, [list(_blows(self.strike(who, 1 - who).roll)) for who in (0, 1)])

    def weighing(self) -> Weighing:
        attacks = (self.strike(who, 1 - who).roll for who in (0, 1))
        values = [[] if attack.automatic() else _holds(attack) for attack in attacks]
        return Weighing(
            "holding", Attack.hold.word, values, lambda orders, hold: orders.replace(hold=hold, tactic=None)
        )
