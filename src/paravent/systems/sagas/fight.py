"""SagaS fights, which are all house rules: the document gives none."""

from collections.abc import Iterable
from functools import cached_property

from paravent.base.locale import Messages
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.rules.fights.moves import Aim, Condition, Roller, Step, listed
from paravent.rules.fights.turn_order import PlainFight
from paravent.rules.options import Option, Options
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.layout import Name

_ = Messages(__file__)


class House(Options):
    counter = Option(
        Word("damage-counter", "compteur-dégâts"),
        Name(),
        _.later("SagaS fights: damage comes off this counter, and at 0 the fighter is out."),
        None,
        origin=Origin.HOUSE,
        setting=True,
    )


class SagasFight(PlainFight):
    settings = (House.counter,)

    @cached_property
    def _order(self) -> list[int]:
        return sorted(range(len(self.keys)), key=lambda who: -(self.sheets[who].variable("initiative") or 0))

    def order(self) -> list[int]:
        return self._order

    def to_act(self) -> list[int]:
        return sorted(super().to_act(), key=self._order.index)

    @cached_property
    def _asked(self) -> str | None:
        counter: str | None = House.over({}, self.defaults).counter
        return counter

    def _counter(self, who: int) -> str | None:
        """As the sheet spells it. A fighter who lacks it is left to the GM."""
        sheet = self.sheets[who]
        return sheet.layout().spelled(self._asked, sheet.counters) if self._asked else None

    def out(self, who: int) -> bool:
        counter = self._counter(who)
        return counter is not None and not self.sheets[who].counters[counter]

    def condition(self, who: int, *, seen: bool) -> Condition:
        counter = self._counter(who)
        if counter is None:
            return Condition()
        left = self.sheets[who].counters[counter]
        condition = Condition() if left else Condition("out", "bad", _("out"))
        summary = ", ".join(filter(None, [f"{counter} {left}", condition.summary]))
        return condition._replace(summary=summary, more={"hp": left}) if seen else condition

    def premises(self) -> list[str]:
        if self._asked is None:
            return []
        lacking = listed(name for who, name in enumerate(self.names) if self._counter(who) is None)
        rule = _("House rule: damage comes off “{counter}”, and at 0 a fighter is out.", counter=self._asked)
        return [rule, *([_("No such counter for {names}: the GM keeps track.", names=lacking)] if lacking else [])]

    def hints(self) -> Iterable[str]:
        return () if self._asked else super().hints()

    def may_act(self, who: int) -> bool:
        return not self.out(who)

    def check(self, aim: Aim) -> None:
        for who in (aim.who, aim.target):
            if self.out(who):
                raise forbidden(_("{name} is already out of the fight.", name=self.names[who]))
        super().check(aim)

    def attack(self, aim: Aim, defence: str | None, dice: Roller, defenders_dice: Roller) -> Step:
        step, counter = super().attack(aim, defence, dice, defenders_dice), self._counter(aim.target)
        return step._replace(drained=(aim.target, counter)) if counter else step
