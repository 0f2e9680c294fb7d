"""A Fish8 fight at a table. Hit points are on the sheets."""

from collections.abc import Iterable, Sequence
from typing import Any

from paravent.base.display import Row
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.fights.moves import Aim, Condition, Roller, Scene, Sees, Step, listed, rows_of
from paravent.rules.fights.turn_order import StoredTurns, TakingTurns, Turns
from paravent.rules.options import Option
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.traits import Weapon
from paravent.systems.fish8.melee import Melee, Strike, apply, attack_on, check_fit, wielded
from paravent.systems.fish8.rolls import Attack
from paravent.systems.fish8.sheet import DEFENCE_WORDS, FULL_HP, HP, Fish8Sheet

_ = Messages(__file__)

BEST = Word("best", "meilleure", "highest")
_UNREACHED = 999_999  # a defence that calls for every die


def _word(defence: str) -> Word:
    """A defence under the sheet's name for it, and under its usual ones."""
    return Word(defence, defence, *(form for word in DEFENCE_WORDS if word.matches(defence) for form in word.forms))


class StoredMelee(StoredTurns, total=False):
    held: dict[str, str]  # by fighter's key: the weapon in hand
    most: dict[str, int]  # and the most hit points so far


class Fish8Fight(TakingTurns[Fish8Sheet]):
    state: StoredMelee
    shape = StoredMelee

    @classmethod
    def admit(cls, sheet: Fish8Sheet) -> None:
        check_fit(sheet)

    @classmethod
    def answers(cls, sheet: Fish8Sheet) -> Sequence[Word]:
        return (BEST, *map(_word, sheet.defences))

    @property
    def in_turn(self) -> bool:
        return True

    def kept(self) -> StoredMelee:
        held = {key: weapon for key, weapon in self.state.get("held", {}).items() if key in self.keys}
        return {**super().kept(), "held": held, "most": {key: self.most(who) for who, key in enumerate(self.keys)}}

    def hp(self, who: int) -> int:
        return self.sheets[who].counters.get(HP.en, 0)

    def most(self, who: int) -> int:
        """The sheet's full hit points, or the most that the fighter has had in this fight."""
        return max(self.sheets[who].full_hp, self.state.get("most", {}).get(self.keys[who], 0))

    def parting(self, who: int) -> Fish8Sheet:
        sheet, most = self.sheets[who], self.most(who)
        return sheet.changed((FULL_HP.en,), most) if most > sheet.full_hp else sheet

    def out(self, who: int) -> bool:
        return not self.hp(who)

    def condition(self, who: int, *, seen: bool) -> Condition:
        hp, most = self.hp(who), self.most(who)
        if not hp:
            condition = Condition("out", "bad", _("out"))
        else:
            condition = (
                Condition("hurt", "mixed", _("hurt")) if hp < most else Condition("unharmed", "good", _("unharmed"))
            )
        if not seen:
            return condition
        summary = _("{hp} hp", hp=hp) + ("" if hp else f", {condition.summary}")
        return condition._replace(summary=summary, more={"hp": hp, "gauge": [hp, most]})

    def may_act(self, who: int) -> bool:
        queue = self.to_act()
        return who in queue and (who != self.turns.last or len(queue) == 1)

    def check_player(self, who: int) -> None:
        if who not in self.to_act():
            name, others = self.names[who], listed(self.names[other] for other in self.to_act())
            raise forbidden(_("{name} has had a turn in this round. Still to act: {others}.", name=name, others=others))

    def turn(self, who: int) -> Turns:
        name = self.names[who]
        if self.out(who):
            raise forbidden(_("{name} has no hit points left, and cannot act.", name=name))
        if who == self.turns.last and not self.may_act(who):
            others = listed(self.names[other] for other in self.to_act() if other != who)
            message = _(
                "Attacks alternate, and {name} has had a turn. Still to act: {others}. “fight next” skips them.",
                name=name,
                others=others,
            )
            raise forbidden(message)
        return super().turn(who)

    def in_hand(self, who: int) -> Weapon | None:
        """The weapon that the fighter last attacked with, or else the first on the sheet."""
        weapons = self.sheets[who].weapons
        return weapons.get(self.state.get("held", {}).get(self.keys[who], "")) or next(iter(weapons.values()), None)

    def weapon(self, aim: Aim) -> Weapon:
        return (aim.weapon is None and self.in_hand(aim.who)) or wielded(self.sheets[aim.who], aim.weapon)

    def used(self, aim: Aim) -> str:
        return self.weapon(aim).name

    def options(self) -> Iterable[Option[Any]]:
        return [option for option in Attack.options.values() if option not in (Attack.vs, Attack.counter)]

    def check(self, aim: Aim) -> None:
        self.turn(aim.who)
        super().check(aim)
        if self.out(aim.target):
            raise forbidden(_("{name} is already out of the fight.", name=self.names[aim.target]))
        self.roll(aim, None)

    def defences(self, aim: Aim) -> Sequence[tuple[Word, str]]:
        names = self.sheets[aim.target].defences
        return [(_word(name), _("Defend with {defence}", defence=name)) for name in names]

    def _defence(self, aim: Aim, typed: str | None) -> tuple[str, int]:
        return self.sheets[aim.target].defence(None if typed and BEST.matches(typed) else typed)

    def roll(self, aim: Aim, defence: str | None) -> tuple[Attack, bool]:
        theirs, sheet = self.in_hand(aim.target), self.sheets[aim.who]
        counter = (theirs and theirs.damage) or 0
        return attack_on(
            self._defence(aim, defence)[1], counter, sheet, self.weapon(aim), aim.values, self.defaults
        ), True

    def blind(self, aim: Aim) -> Attack:
        return attack_on(_UNREACHED, 0, self.sheets[aim.who], self.weapon(aim), aim.values, self.defaults)

    def attack(self, aim: Aim, defence: str | None, dice: Roller, defenders_dice: Roller) -> Step:
        sheet, weapon = self.sheets[aim.who], self.weapon(aim)
        before = Melee(tuple(map(self.hp, range(len(self.keys)))), self.turn(aim.who))
        after, rolled = apply(before, Strike(aim.who, aim.target, self.roll(aim, defence)[0]), dice)
        hurt, points = aim.target, rolled.verdict.details["dealt"]
        if not points:
            hurt, points = aim.who, rolled.verdict.details["taken"]

        def tell(sees: Sees) -> Scene:
            rows = [Row(_("defence"), note="{} {}".format(*self._defence(aim, defence))), *rows_of(rolled)]
            if sees(aim.who):
                plan = sheet.plan([sheet.trait(weapon.roll or weapon.name)])
                rows.insert(
                    0, Row(_("aptitude"), note=f"{plan.working} = {plan.pool}" if "+" in plan.working else plan.working)
                )
            notes, name = list(rolled.roll.notes(rolled)), self.names[hurt]
            if points and sees(hurt):
                sums = {"before": before.hp[hurt], "points": points, "after": after.hp[hurt]}
                notes.append(_("{name}: {before} - {points} → {after} hp.", name=name, **sums))
            elif points:
                notes.append(_("{name} loses {points} hp.", name=name, points=points))
            if not after.hp[hurt]:
                notes.append(_("{name} is out.", name=name))
            return Scene(self.attacks(aim), tuple(rows), (*notes, *self.skipped(aim.who)))

        kept = self.kept()
        held = {**kept["held"], self.keys[aim.who]: weapon.name}
        state = {**self.stored(after.turns), "held": held, "most": kept["most"]}
        sheets, roll = {hurt: self.sheets[hurt].counting(HP.en, after.hp[hurt] - before.hp[hurt])}, rolled.roll
        assert isinstance(roll, Attack)
        harder = (roll.damage or 0) > (weapon.damage or 0)
        raised = self.raised(aim, ("bonus", "damage") if harder else ("bonus",))
        return Step(state, tell, sheets, rolled, raised={aim.who: raised})
