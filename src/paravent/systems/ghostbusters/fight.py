"""Ghostbusters fights: each side rolls a trait, and the higher total wins. The document gives no more."""

from collections.abc import Mapping

from paravent.base.locale import Messages
from paravent.rules.fights.moves import Aim
from paravent.rules.fights.turn_order import PlainFight
from paravent.rules.rolls import forbidden
from paravent.systems.d6.codes import DiceCode

_ = Messages(__file__)


class GhostbustersFight(PlainFight):
    """The GM says which traits are rolled, so the defender is not asked."""

    def opposition(self, aim: Aim, defence: str | None) -> Mapping[str, object]:
        if "vs" in aim.values:
            if defence:
                raise forbidden(_("Give either the defender's trait or “vs”, not both."))
            return {}
        attacker, defender = self.sheets[aim.who], self.sheets[aim.target]
        # Ruling: unless the GM names another, the defender rolls the same one of the four traits.
        same = attacker.lineage(attacker.trait(self.used(aim).split("+")[0]))[-1].name
        return {"vs": DiceCode(defender.number(defender.trait(defence or same)) or 0)}
