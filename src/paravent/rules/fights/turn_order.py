"""Fights in which everyone takes a turn, and the fight of a game whose documents give no combat rules."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from typing_extensions import TypedDict

from paravent.base.display import Row
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.fights.moves import Aim, Attacking, Fight, Roller, S, Scene, Sees, Step, listed, rows_of
from paravent.rules.options import Option
from paravent.rules.rolls import Roll, forbidden
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import WITH, Plan

_ = Messages(__file__)


_HELPS = ("mod", "bonus")  # the options that a game of plain rolls has for an advantage


class Turns(NamedTuple):
    """Each fighter acts once a round. `standing` is always those who are not out."""

    round: int = 1
    acted: frozenset[int] = frozenset()
    last: int | None = None

    def settled(self, standing: Sequence[int]) -> "Turns":
        """The next round, if nobody is left to act in this one."""
        over = self.acted and self.acted.issuperset(standing)
        return Turns(self.round + 1, frozenset(), self.last) if over else self

    def after(self, who: int, standing: Sequence[int]) -> "Turns":
        return Turns(self.round, self.acted | {who}, who).settled(standing)

    def next(self, standing: Sequence[int], sides: Sequence[int]) -> int:
        """The sides take turns, as long as each has someone left to act."""
        _round, acted, last = self
        waiting = 1 if last is None else sides[last]
        for who in standing:
            if sides[who] != waiting and who not in acted:
                return who
        return min((who for who in standing if who not in acted), key=lambda who: who == last)

    def queue(self, standing: Sequence[int], sides: Sequence[int]) -> list[int]:
        """Those still to act, in order."""
        turns, queue = self, []
        while not turns.acted.issuperset(standing):
            queue.append(turns.next(standing, sides))
            turns = Turns(turns.round, turns.acted | {queue[-1]}, queue[-1])
        return queue


class StoredTurns(TypedDict, total=False):
    round: int
    acted: list[str]  # fighters' keys
    last: str


class TakingTurns(Fight[S]):
    state: StoredTurns
    shape: ClassVar[type] = StoredTurns

    @cached_property
    def standing(self) -> list[int]:
        return [who for who in range(len(self.keys)) if not self.out(who)]

    @cached_property
    def turns(self) -> Turns:
        places = {key: who for who, key in enumerate(self.keys)}
        acted = frozenset(places[key] for key in self.state.get("acted", ()) if key in places)
        return Turns(self.state.get("round", 1), acted, places.get(self.state.get("last", ""))).settled(self.standing)

    def stored(self, turns: Turns) -> StoredTurns:
        last = "" if turns.last is None else self.keys[turns.last]
        acted = sorted(self.keys[who] for who in turns.acted)
        return {**self.state, "round": turns.round, "acted": acted, "last": last}

    def kept(self) -> StoredTurns:
        return self.stored(self.turns)

    def clock(self) -> tuple[int, None, None]:
        return self.turns.round, None, None

    @cached_property
    def _queue(self) -> list[int]:
        return self.turns.queue(self.standing, self.sides)

    def to_act(self) -> list[int]:
        return self._queue

    def turns_of(self, group: Sequence[int]) -> list[int]:
        ready = super().turns_of(group)
        return ready[:1] if self.in_turn and len(ready) < len(self.to_act()) else ready

    def turn(self, who: int) -> Turns:
        """The turns as this fighter is about to act. One who has acted already opens the next round."""
        return Turns(self.turns.round + 1) if who in self.turns.acted else self.turns

    def skipped(self, who: int) -> tuple[str, ...]:
        """A note of those whose turn goes by if this fighter acts now."""
        names = listed(self.names[other] for other in self.to_act())
        return (_("Did not act in the last round: {names}.", names=names),) if who in self.turns.acted else ()

    def act(self, who: int, verb: Word, reader: Reader, dice: Roller) -> Step:
        reader.finish()
        scene = Scene(_("{name} passes", name=self.names[who]), notes=self.skipped(who))
        return Step(self.stored(self.turn(who).after(who, self.standing)), lambda _sees: scene)

    def raised(self, aim: Aim, names: Iterable[str]) -> tuple[str, ...]:
        """Those of these options that the attack gives above 0, as a line spells them."""
        given = ((option, aim.values.get(option.name)) for option in self.options() if option.name in names)
        return tuple(option.write(value) for option, value in given if isinstance(value, int) and value > 0)

    def close(self, dice: Roller) -> Step:
        scene = Scene(_("Round {round} is over", round=self.turns.round))
        return Step(self.stored(Turns(self.turns.round + 1)), lambda _sees: scene)


class PlainFight(TakingTurns[Sheet]):
    """An attack is a plain roll of a trait, and what it does is the GM's to say. The round is only a reminder."""

    def weapons(self, who: int) -> Sequence[str]:
        sheet = self.sheets[who]
        return list(sheet.weapons) or [trait.name for trait in sheet.traits if trait.listed]

    def may_act(self, who: int) -> bool:
        return True

    def hints(self) -> Iterable[str]:
        if self.turns == Turns():
            yield _("An attack is one roll, of a weapon or “with TRAIT”. The GM says what it does.")

    def options(self) -> Iterable[Option[Any]]:
        rolls = self.sheets[0].system.rolls
        return {option.word.en: option for roll in rolls for option in roll.options.values()}.values()

    def used(self, aim: Aim) -> str:
        """The weapon of an attack, or its traits joined by `+`."""
        sheet = self.sheets[aim.who]
        if weapon := aim.weapon or next(iter(sheet.weapons), None):
            traits = (sheet.trait(trait).name for trait in weapon.split("+"))
            return sheet.layout().spelled(weapon, sheet.weapons) or "+".join(traits)
        message = _("{name} has no weapon: add “{word}” and the trait to roll.", name=sheet.name, word=WITH)
        raise ParaventError(Code.MISSING, message)

    def plan(self, aim: Aim) -> Plan:
        sheet, used = self.sheets[aim.who], self.used(aim)
        weapon = sheet.weapons.get(used)
        return sheet.plan(list(map(sheet.trait, [weapon.roll] if weapon and weapon.roll else used.split("+"))))

    def opposition(self, aim: Aim, defence: str | None) -> Mapping[str, object]:
        """The options that the target's sheet gives to the roll."""
        if defence:
            game = self.sheets[0].system.title
            raise forbidden(
                _("In {game} an attack is a plain roll: it takes no “{word}”.", game=game, word=Attacking.defence.word)
            )
        return {}

    def check(self, aim: Aim) -> None:
        super().check(aim)
        self.roll(aim, None)

    def roll(self, aim: Aim, defence: str | None) -> tuple[Roll, bool]:
        opposition = self.opposition(aim, defence)
        return self._opposed(aim, opposition), bool(opposition)

    def blind(self, aim: Aim) -> Roll:
        return self._opposed(aim, {})

    def _opposed(self, aim: Aim, opposition: Mapping[str, object]) -> Roll:
        plan = self.plan(aim)
        if plan.roll is None:
            raise forbidden(_("“{trait}” is not a roll to attack with.", trait=self.used(aim)))
        for option in self.options():
            if option.name in aim.values and (option.name in plan.values or option.name not in plan.roll.options):
                message = _("A roll of “{trait}” takes no “{option}”.", trait=self.used(aim), option=option.word)
                raise ParaventError(Code.USAGE, message)
        return plan.roll.over({**plan.values, **opposition, **aim.values}, self.defaults)

    def attack(self, aim: Aim, defence: str | None, dice: Roller, defenders_dice: Roller) -> Step:
        rolled, used, working = dice(self.roll(aim, defence)[0]), self.used(aim), self.plan(aim).working
        weapon, outcome = self.sheets[aim.who].weapons.get(used), rolled.verdict.outcome
        damage = weapon.damage if weapon and outcome and outcome.success else None

        def tell(sees: Sees) -> Scene:
            pool = (Row(_("pool"), note=working),) if working and sees(aim.who) else ()
            return Scene(self.attacks(aim), (*pool, *rows_of(rolled)), tuple(rolled.roll.notes(rolled)))

        state = self.stored(self.turn(aim.who).after(aim.who, self.standing))
        raised = {aim.who: self.raised(aim, _HELPS)}
        return Step(state, tell, rolled=rolled, damage=None if damage is None else str(damage), raised=raised)
