"""A D6 fight at a table: from lines to the moves of a `Round`. `saving` keeps it, and `telling` words it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from paravent.base import names
from paravent.base.display import Row
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word, hint, shortened
from paravent.rules.fights.moves import PASS, Aim, Condition, Fight, Offer, Roller, Scene, Sees, Step, quoted
from paravent.rules.kinds import Number
from paravent.rules.options import VS, Option, read_options
from paravent.rules.rolls import SUCCESS, forbidden
from paravent.rules.sheets.layout import Data
from paravent.systems.d6 import saving, telling
from paravent.systems.d6.codes import NONE, DiceCode
from paravent.systems.d6.fighters import (
    BRAWLING_PARRY,
    DODGE,
    MELEE_PARRY,
    PARRY,
    Arm,
    Fighter,
    check_fit,
    skill_name,
)
from paravent.systems.d6.rolls import TO_HIT, Test
from paravent.systems.d6.rounds import Action, Given, Reactions, Round, Rules
from paravent.systems.d6.sheet import D6Sheet, code_of
from paravent.systems.d6.skills import PERCEPTION
from paravent.systems.d6.verbs import (
    DECLARE,
    DODGES,
    MOVE,
    NO_REACTION,
    PARRIES,
    PARRY_KINDS,
    REACT,
    USE,
    after_verb,
    read_declared,
    verb_of,
)

_ = Messages(__file__)

_ACTIONS = Option(Test.actions.word, Number(0, 20), Test.actions.help)
_ANY_ROLL: tuple[Option[Any], ...] = (Test.mod, Test.wild, Test.wild_one)


class D6Fight(Fight[D6Sheet]):
    verbs = (PASS, DECLARE, DODGES, PARRIES, MOVE, USE)
    reactions = (DODGES, PARRIES)
    settings = tuple(Reactions.options.values())

    @classmethod
    def admit(cls, sheet: D6Sheet) -> None:
        check_fit(sheet)

    @classmethod
    def answers(cls, sheet: D6Sheet) -> Sequence[Word]:
        return REACT, NO_REACTION

    @cached_property
    def now(self) -> Round:
        fighters = tuple(map(Fighter, self.sheets, self.sides))
        return saving.restored(self.state, self.keys, fighters, Rules.of(self.defaults))

    def _stored(self, now: Round) -> Data:
        return saving.stored(now, self.keys)

    def kept(self) -> Data:
        return self._stored(self.now)

    def parting(self, who: int) -> D6Sheet:
        sheet = self.sheets[who]
        return sheet.hurt("unharmed") if sheet.state == "stunned" else sheet

    # How things stand

    def clock(self) -> tuple[int, int, int]:
        return self.now.number, self.now.segment, self.now.segments

    @cached_property
    def _queue(self) -> list[int]:
        """Players from the highest Perception down, and then the GM's characters."""

        def rank(who: int) -> tuple[bool, int]:
            sheet = self.sheets[who]
            trait = not sheet.npc and sheet.find(PERCEPTION.en)
            return sheet.npc, -code_of(trait.value).in_pips if trait else 0

        return sorted(self.now.to_act(), key=rank)

    def to_act(self) -> list[int]:
        return self._queue

    def out(self, who: int) -> bool:
        return self.sheets[who].out

    def condition(self, who: int, *, seen: bool) -> Condition:
        status = self.now.statuses[who]
        penalty = 0 if status.fallen else sum(dice for dice, _cause in telling.losses(self.now, status))
        more = {"penalty": penalty, "actions": status.actions, "reactions": status.reactions, "wounds": status.wounds}
        summary = telling.summary(self.now, status)
        if status.fallen:
            return Condition(status.state, "bad", summary, more)
        return Condition(status.state, "good" if status.state == "unharmed" else "mixed", summary, more)

    def premises(self) -> Iterator[str]:
        yield telling.rules(self.now.rules)

    def hints(self) -> Iterator[str]:
        now, queue = self.now, self.to_act()
        if now.segment > 1 or now.taken or not queue or any(s.actions != 1 or s.reactions for s in now.statuses):
            return
        name = quoted(self.names[queue[0]])
        if now.rules.declared:  # in every round: a dodge that is forgotten now cannot be made later
            line = _("as {name} declare 1 dodge", name=name)
            yield _(
                "A reaction must be declared now, like “{line}”. Whoever declares nothing has one action.", line=line
            )
        elif now.number == 1:
            line = _("as {name} declare 2", name=name)
            yield _("Declarations come first, like “{line}”. Whoever makes none has one action.", line=line)
            yield _("Reactions come before the attack is rolled, like “as {name} dodge”.", name=name)

    def pending(self) -> Iterator[str]:
        return telling.pending(self.now)

    def weapons(self, who: int) -> Sequence[str]:
        return list(self.now.fighters[who].arms)

    def offers(self, who: int, sees: Sees) -> Iterator[Offer]:
        """The reactions that meet the foes' weapons. A foe whose sheet is hidden may have any."""
        now, status = self.now, self.now.statuses[who]
        met, hidden = self._threats(who), not all(map(sees, self.foes(who)))
        kinds = [kind for kind in now.fighters[who].reactions if hidden or kind in met]
        if now.may_declare(who):
            declared = dict.fromkeys(kind if kind == DODGE else PARRY for kind in kinds if now.rules.declared)
            for reactions in [(), *((kind,) for kind in declared)]:
                for actions in (n for n in (1, 2, 3) if (n, reactions) != (status.actions, status.declared)):
                    label = " + ".join(
                        [_.plural("Declare {n} action", "Declare {n} actions", actions), *map(skill_name, reactions)]
                    )
                    rest = " ".join([str(actions), *(f"{verb_of(kind)} {after_verb(kind)}" for kind in reactions)])
                    yield Offer(DECLARE, label, rest.rstrip())
        for offer in super().offers(who, sees):
            if offer.verb is PASS:
                yield Offer(MOVE, _("Move"))
            if not offer.aim:
                yield offer
            elif offer.aim.weapon in now.fighters[who].favoured:
                yield offer._replace(number=(Test.vs, TO_HIT))
        for kind in kinds if self._exposed(who) else ():
            if roll := now.reaction(who, kind):
                yield Offer(verb_of(kind), f"{skill_name(kind).capitalize()} ({roll.pool})", after_verb(kind))

    def _exposed(self, who: int) -> bool:
        """Could a foe still attack while a reaction made now would last?"""
        now = self.now
        later = (foe for foe, status in enumerate(now.statuses) if status.actions > now.segment and not status.stopped)
        return not {*now.to_act(), *(later if now.rules.lasts == "round" else ())}.isdisjoint(self.foes(who))

    # Attacks

    def options(self) -> Iterable[Option[Any]]:
        return (Test.vs, *_ANY_ROLL)

    def _aimed(self, aim: Aim) -> tuple[Arm, int, Given]:
        values = dict(aim.values)
        difficulty = values.pop("vs", TO_HIT)
        if isinstance(difficulty, DiceCode):
            raise forbidden(
                _("An attack is rolled against a difficulty, like “vs 15”. The target answers with a reaction.")
            )
        return self.now.fighters[aim.who].arm(aim.weapon), difficulty, tuple(values.items())

    def used(self, aim: Aim) -> str:
        return self._aimed(aim)[0].name

    def _shot(self, now: Round, aim: Aim) -> Test:
        arm, difficulty, given = self._aimed(aim)
        if roll := now.shot(aim.who, arm, now.statuses[aim.target].guard(arm.met_by), difficulty, given):
            return roll
        raise telling.too_few_dice(now, aim.who, now.statuses[aim.who], arm.trait, given)

    def _require_action(self, who: int) -> None:
        if not self.may_act(who):
            raise telling.no_action(self.now, who)

    def check(self, aim: Aim) -> None:
        self._require_action(aim.who)
        super().check(aim)
        if self.sheets[aim.target].state == "killed":
            raise forbidden(_("{name} is already dead.", name=self.names[aim.target]))
        self._shot(self.now, aim)

    def defences(self, aim: Aim) -> Sequence[tuple[Word, str]]:
        kind = self._aimed(aim)[0].met_by
        if self.now.statuses[aim.target].due(kind) or not self.now.reaction(aim.target, kind):
            return ()
        cost = _("Roll {reaction} first: 1D off it, and off the rest of the round", reaction=skill_name(kind))
        return (verb_of(kind), cost), (NO_REACTION, _("Do not react"))

    def usual(self, aim: Aim, standing: str) -> str | None:
        return super().usual(aim, verb_of(self._aimed(aim)[0].met_by).en) if REACT.matches(standing) else None

    def _answer(self, aim: Aim, defence: str | None) -> Test | None:
        """The reaction that is rolled before this attack: one that was declared, or that the defender now picks."""
        kind, status = self._aimed(aim)[0].met_by, self.now.statuses[aim.target]
        roll = self.now.reaction(aim.target, kind)
        if defence is None or NO_REACTION.matches(defence):
            return roll if status.due(kind) else None
        if not (verb_of(kind).matches(defence) or defence.lower() in (REACT.en, REACT.fr)):
            words = {"one": verb_of(kind), "other": NO_REACTION}
            message = _(
                "This attack is answered by “{one}” or “{other}”, not “{typed}”.", typed=shortened(defence), **words
            )
            raise forbidden(message + hint(defence, words.values()))
        if roll is None and status.guard(kind) is None:
            raise telling.no_reaction(self.now, aim.target, kind)
        return roll

    def roll(self, aim: Aim, defence: str | None) -> tuple[Test, bool]:
        roll, answer = self._shot(self.now, aim), self._answer(aim, defence)
        return (roll.replace(dodge=answer.pool), True) if answer else (roll, False)

    def blind(self, aim: Aim) -> Test:
        return self._shot(self.now, aim)

    def attack(self, aim: Aim, defence: str | None, dice: Roller, defenders_dice: Roller) -> Step:
        (arm, difficulty, given), now, answer = self._aimed(aim), self.now, self._answer(aim, defence)
        reaction = defenders_dice(answer) if answer else None
        if reaction:
            now = now.react(aim.target, arm.met_by, reaction.total or 0)
        rolled = dice(self._shot(now, aim))

        def tell(sees: Sees) -> Scene:
            rows, notes = list[Row](), list(rolled.roll.notes(rolled))
            if reaction:
                label = skill_name(arm.met_by)
                rows += telling.roll_rows(now, aim.target, arm.met_by, (), reaction, sees, label)
                notes += telling.notes_of(self.names[aim.target], reaction)
            rows += telling.roll_rows(now, aim.who, arm.trait, given, rolled, sees)
            rows.append(telling.difficulty_row(now, aim.target, arm.met_by, difficulty, rolled))
            if rolled.verdict.outcome is SUCCESS:
                notes.append(_("Damage is rolled when the segment closes, unless a higher hit cancels this one."))
            return Scene(self.attacks(aim), tuple(rows), tuple(notes))

        after = now.attack(aim.who, arm, aim.target, rolled.total, rolled.verdict.outcome)
        return Step(self._stored(after), tell, rolled=rolled)

    # Other moves

    def implied(self, who: int, trait: str) -> Word | None:
        return USE if self.sheets[who].skill(trait) in (DODGE, *PARRY_KINDS.values()) else None

    def act(self, who: int, verb: Word, reader: Reader, dice: Roller) -> Step:
        if verb is DECLARE:
            return self._declare(who, reader)
        if verb in self.reactions:
            return self._react(who, self._kind(who, verb, reader), reader, dice)
        if verb is USE:
            return self._use(who, reader, dice)
        self._require_action(who)
        reader.finish()
        name = self.names[who]
        scene = Scene(_("{name} moves", name=name) if verb is MOVE else _("{name} passes", name=name))
        return Step(self._stored(self.now.take(Action(who))), lambda _sees: scene)

    def _kind(self, who: int, verb: Word, reader: Reader) -> str:
        """A parry that does not say which is the one declared, or that the foes' weapons call for, or the better."""
        if verb is DODGES:
            return DODGE
        if word := reader.take(*PARRY_KINDS):
            return PARRY_KINDS[word]
        for kinds in (self.now.statuses[who].owed, self._threats(who)):
            if kind := next((kind for kind in PARRY_KINDS.values() if kind in kinds), None):
                return kind
        codes = self.now.fighters[who].reactions
        return max(BRAWLING_PARRY, MELEE_PARRY, key=lambda kind: codes.get(kind, NONE).in_pips)

    def _threats(self, who: int) -> set[str]:
        return {arm.met_by for foe in self.foes(who) for arm in self.now.fighters[foe].favoured.values()}

    def _declare(self, who: int, reader: Reader) -> Step:
        actions = (
            1
            if reader.done or any(verb.matches(reader.peek()) for verb in (DODGES, PARRIES))
            else _ACTIONS.read(reader)
        )
        reader.take(_ACTIONS.word)
        reactions: list[str] = []
        while not reader.done:
            start = reader.at
            kind = read_declared(reader)
            if kind in reactions:
                raise reader.error(Code.REPEATED_WORD, _("“{option}” is given twice.", option=skill_name(kind)), start)
            reactions.append(kind)
        if not self.now.may_declare(who):
            raise telling.no_declaration(self.now, who)
        now = self.now.declare(who, actions, tuple(reactions))
        return Step(self._stored(now), lambda _sees: telling.declaration(now, who))

    def _react(self, who: int, kind: str, reader: Reader, dice: Roller) -> Step:
        given = tuple(read_options(reader, _ANY_ROLL).items())
        roll = self.now.reaction(who, kind, given, anew=True)
        if roll is None:
            raise telling.no_reaction(self.now, who, kind, given)
        rolled = dice(roll)
        now = self.now.react(who, kind, rolled.total or 0)
        return Step(self._stored(now), partial(telling.reaction, now, who, kind, given, rolled), rolled=rolled)

    def _use(self, who: int, reader: Reader, dice: Roller) -> Step:
        """A skill as the segment's action, with the round's penalties."""
        now, sheet = self.now, self.sheets[who]
        trait = names.known(reader, sheet.find) or sheet.trait(reader.name())
        if (kind := sheet.skill(trait.name)) in now.fighters[who].reactions and not VS.matches(reader.peek()):
            return self._react(who, str(kind), reader, dice)
        self._require_action(who)
        values = read_options(reader, self.options())
        vs, given = values.pop("vs", None), tuple(values.items())
        if not isinstance(trait.value, str):
            raise forbidden(_("“{trait}” is not a skill or an attribute.", trait=trait.name))
        roll = now.test(now.statuses[who], now.fighters[who].code(trait.name), vs, given)
        if roll is None:
            raise telling.too_few_dice(now, who, now.statuses[who], trait.name, given)
        rolled = dice(roll)
        outcome = rolled.verdict.outcome
        action = Action(who, rolled.total, outcome is None or bool(outcome.success), name=trait.name)
        return Step(
            self._stored(now.take(action)), partial(telling.use, now, who, trait.name, given, rolled), rolled=rolled
        )

    def close(self, dice: Roller) -> Step:
        try:
            after, effects = self.now.close(dice)
        except ParaventError as error:
            raise ParaventError(error.code, f"{error.message} {telling.dice_to_close(self.now)}") from None
        sheets = {
            who: sheet.hurt(status.state, status.wounds)
            for who, (sheet, status) in enumerate(zip(self.sheets, after.statuses, strict=True))
            if (sheet.state, sheet.wounds) != (status.state, 0 if status.fallen else status.wounds)
        }
        flags = tuple({flag: None for effect in effects if effect.rolled for flag in effect.rolled.verdict.flags})
        return Step(self._stored(after), lambda _sees: telling.closing(self.now, after, effects), sheets, flags=flags)
