"""A D6 fight at a table: what it shows and offers, and each line parsed, applied, stored and worded."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.fights.moves import PASS, Aim, Condition, Fight, Offer, Roller, Sees, Step, quoted
from paravent.rules.options import Option
from paravent.rules.rolls import forbidden
from paravent.systems.d6.editions import Wound
from paravent.systems.d6.fight import parse, saving, text
from paravent.systems.d6.fight.fighters import DODGE, PARRY, Fighter, check_fit, skill_name
from paravent.systems.d6.fight.moves import Close, Move, Volley, apply
from paravent.systems.d6.fight.parse import DECLARE, DODGES, MOVE, NO_REACTION, PARRIES, REACT, USE, after_verb, verb_of
from paravent.systems.d6.fight.state import Reactions, Round, Rules
from paravent.systems.d6.rolls import TO_HIT, Test
from paravent.systems.d6.sheet import D6Sheet, code_of
from paravent.systems.d6.skills import PERCEPTION

_ = Messages(__file__)


class D6Fight(Fight[D6Sheet]):
    state: saving.StoredRound
    shape = saving.StoredRound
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
        fighters = tuple(map(Fighter, self.sheets))
        return saving.restored(self.state, self.keys, fighters, Rules.of(self.defaults))

    def kept(self) -> saving.StoredRound:
        return saving.stored(self.now, self.keys)

    def parting(self, who: int) -> D6Sheet:
        sheet = self.sheets[who]
        return sheet.hurt(Wound.UNHARMED) if sheet.wound is Wound.STUNNED else sheet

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
        penalty = 0 if status.fallen else sum(dice for dice, _cause in text.losses(self.now, status))
        more = {"penalty": penalty, "actions": status.actions, "reactions": status.reactions, "wounds": status.wounds}
        summary = text.summary(self.now, status)
        if status.fallen:
            return Condition(status.state.value, "bad", summary, more)
        return Condition(status.state.value, "good" if status.state is Wound.UNHARMED else "mixed", summary, more)

    def premises(self) -> Iterator[str]:
        yield text.rules(self.now.rules)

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
        return text.pending(self.now)

    def weapons(self, who: int) -> Sequence[str]:
        return list(self.now.fighters[who].arms)

    def offers(self, who: int, sees: Sees) -> Iterator[Offer]:
        """The reactions that meet the foes' weapons. A foe whose sheet is hidden may have any."""
        now, status = self.now, self.now.statuses[who]
        met, hidden = now.threats(self.foes(who)), not all(map(sees, self.foes(who)))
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
        return parse.OPTIONS

    def used(self, aim: Aim) -> str:
        return parse.shot(self.now, aim).arm.name

    def check(self, aim: Aim) -> None:
        parse.require_action(self.now, aim.who)
        super().check(aim)
        if self.sheets[aim.target].wound is Wound.KILLED:
            raise forbidden(_("{name} is already dead.", name=self.names[aim.target]))
        self.blind(aim)

    def defences(self, aim: Aim) -> Sequence[tuple[Word, str]]:
        kind = parse.shot(self.now, aim).arm.met_by
        if self.now.statuses[aim.target].due(kind) or not self.now.reaction(aim.target, kind):
            return ()
        cost = _("Roll {reaction} first: 1D off it, and off the rest of the round", reaction=skill_name(kind))
        return (verb_of(kind), cost), (NO_REACTION, _("Do not react"))

    def usual(self, aim: Aim, standing: str) -> str | None:
        return super().usual(aim, verb_of(parse.shot(self.now, aim).arm.met_by).en) if REACT.matches(standing) else None

    def roll(self, aim: Aim, defence: str | None) -> tuple[Test, bool]:
        roll, answer = self.blind(aim), parse.answer(self.now, parse.shot(self.now, aim), defence)
        return (roll.replace(dodge=answer.pool), True) if answer else (roll, False)

    def blind(self, aim: Aim) -> Test:
        now, shot = self.now, parse.shot(self.now, aim)
        if roll := now.aimed(shot):
            return roll
        raise text.too_few_dice(now, aim.who, now.statuses[aim.who], shot.arm.trait, shot.given)

    # Moves

    def implied(self, who: int, trait: str) -> Word | None:
        return USE if self.sheets[who].skill(trait) in (DODGE, *parse.PARRY_KINDS.values()) else None

    def _play(self, move: Move, dice: Roller, defenders_dice: Roller | None = None) -> Step:
        applied = apply(self.now, move, dice, defenders_dice)
        sheets = {
            who: sheet.hurt(status.state, status.wounds)
            for who, (sheet, status) in enumerate(zip(self.sheets, applied.state.statuses, strict=True))
            if isinstance(move, Close)
            and (sheet.wound, sheet.wounds) != (status.state, 0 if status.fallen else status.wounds)
        }
        flags = {flag: None for *_action, blow, _status in applied.effects if blow for flag in blow.verdict.flags}
        state, tell = saving.stored(applied.state, self.keys), partial(text.scene, self.now, move, applied)
        return Step(state, tell, sheets, next(iter(applied.rolls), None), flags=tuple(flags))

    def attack(self, aim: Aim, defence: str | None, dice: Roller, defenders_dice: Roller) -> Step:
        shot = parse.shot(self.now, aim)._replace(answered=self.roll(aim, defence)[1])
        return self._play(Volley([shot]), dice, defenders_dice)

    def act(self, who: int, verb: Word, reader: Reader, dice: Roller) -> Step:
        return self._play(parse.read(self.now, who, verb, reader, self.foes(who)), dice)

    def close(self, dice: Roller) -> Step:
        try:
            return self._play(Close(), dice)
        except ParaventError as error:
            raise ParaventError(error.code, f"{error.message} {text.dice_to_close(self.now)}") from None
