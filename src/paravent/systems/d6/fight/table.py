"""A D6 fight at a table: what it shows and offers, and each line parsed, applied, stored and worded."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import takewhile
from typing import Any

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.fights.moves import PASS, Aim, Condition, Fight, Offer, Question, Roller, Sees, Step, quoted
from paravent.rules.options import Option
from paravent.rules.rolls import FAILURE, SUCCESS, forbidden
from paravent.systems.d6.base_roll import POINT, D6Roll, point_label
from paravent.systems.d6.campaign import CHARACTER_POINTS, FORCE_POINTS
from paravent.systems.d6.codes import NONE, DiceCode
from paravent.systems.d6.deeds import SUFFER
from paravent.systems.d6.editions import Wound
from paravent.systems.d6.fight import offers, parse, points, refusals, saving, text, words
from paravent.systems.d6.fight.fighters import DODGE, Fighter, check_fit, skill_name
from paravent.systems.d6.fight.moves import (
    Applied,
    Close,
    Initiative,
    Move,
    React,
    Reply,
    Suffer,
    Swap,
    Use,
    Volley,
    apply,
)
from paravent.systems.d6.fight.state import Reactions, Round, Rules
from paravent.systems.d6.fight.status import FULLY, Given, Status
from paravent.systems.d6.fight.words import DODGES, FORCE_POINT, FULL_DODGE, HEAL, MOVE, PARRIES, USE, verb_of
from paravent.systems.d6.rolls import TO_HIT, Test
from paravent.systems.d6.sheet import D6Sheet

_ = Messages(__file__)


class D6Fight(Fight[D6Sheet]):
    state: saving.StoredRound
    shape = saving.StoredRound
    verbs = (PASS, words.DECLARE, DODGES, PARRIES, MOVE, USE, HEAL, FULL_DODGE, FORCE_POINT)
    actions = (MOVE, USE, HEAL)
    reactions = (DODGES, PARRIES)
    gm_verbs = (words.INITIATIVE, words.SWAP)
    on_fighters = (HEAL,)
    mishaps = (SUFFER,)
    settings = tuple(Reactions.options.values())

    @classmethod
    def admit(cls, sheet: D6Sheet) -> None:
        check_fit(sheet)

    @classmethod
    def answers(cls, sheet: D6Sheet) -> Sequence[Word]:
        return words.REACT, words.NO_REACTION

    @classmethod
    def fresh(cls, sheet: D6Sheet) -> D6Sheet:
        return sheet if sheet.wound is Wound.UNHARMED else sheet.hurt(Wound.UNHARMED)

    @cached_property
    def now(self) -> Round:
        fighters = tuple(map(Fighter, self.sheets, self.sides))
        return saving.restored(self.state, self.keys, fighters, Rules.of(self.defaults))

    def kept(self) -> saving.StoredRound:
        return saving.stored(self.now, self.keys)

    def parting(self, who: int) -> D6Sheet:
        sheet = self.sheets[who]
        return sheet.hurt(Wound.UNHARMED) if sheet.wound is Wound.STUNNED else sheet

    # How things stand

    def clock(self) -> tuple[int, int, int]:
        return self.now.number, self.now.segment, self.now.segments

    @property
    def in_turn(self) -> bool:
        return self.now.rules.initiative

    @cached_property
    def _order(self) -> Sequence[int]:
        """With no initiative: players from the highest Perception down, and then the GM's characters."""

        def rank(who: int) -> tuple[bool, int]:
            npc = self.sheets[who].npc
            return npc, 0 if npc else -self.now.fighters[who].perception.base.in_pips

        return self.now.order or sorted(range(len(self.keys)), key=rank)

    def order(self) -> Sequence[int]:
        return self._order

    @cached_property
    def _queue(self) -> list[int]:
        return sorted(self.now.to_act(), key=self._order.index)

    def to_act(self) -> list[int]:
        return self._queue

    def turns_of(self, group: Sequence[int]) -> list[int]:
        if self.now.order and not self.now.halted:
            return list(takewhile(group.__contains__, self.now.ready()))
        return super().turns_of(group)

    def to_declare(self) -> Sequence[int]:
        now = self.now
        if now.begun or (now.rules.initiative and not now.rules.declared):
            return ()
        return [who for who in self._order if not now.statuses[who].said and now.may_declare(who)]

    def unopened(self) -> Word | None:
        return words.INITIATIVE if self.now.unopened else None

    def questions(self) -> Sequence[Question]:
        doubt = points.doubt(self.now)
        return [Question(doubt.who, text.question(self.now, doubt), POINT, point_label(doubt.chance))] if doubt else []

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
        if now.unopened:
            yield _("“fight initiative” rolls the round's order. Otherwise the first move does.")
        if now.begun or now.rules.initiative or not queue or any(s.actions != 1 or s.reactions for s in now.statuses):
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
        now, fighter = self.now, self.now.fighters[who]
        if now.halted or ((doubt := points.doubt(now)) and (doubt.who == who or not self.to_act())):
            return  # the question comes first
        met, hidden = now.threats(self.foes(who)), not all(map(sees, self.foes(who)))
        kinds = [kind for kind in fighter.reactions if hidden or kind in met]
        if now.may_declare(who):
            yield from offers.declarations(now, who, kinds)
        for offer in super().offers(who, sees):
            if offer.verb is PASS:
                yield Offer(MOVE, _("Move"))
            if offer.aim:
                arm = fighter.arms[str(offer.aim.weapon)]
                offer = offer._replace(
                    number=(Test.vs, TO_HIT), rare=arm.name not in fighter.favoured, zones=len(arm.blast)
                )
            yield offer
        if exposed := self._exposed(who):
            yield from offers.reactions(now, who, kinds)
        if exposed or self.may_act(who) or any(action.target == who for action in now.taken):
            yield from offers.force_point(now, who)
        if self.may_act(who):
            yield from offers.skills(now, who)

    def gm_offers(self) -> Iterator[Offer]:
        if self.now.unopened:
            yield Offer(words.INITIATIVE, _("Roll initiative"))
        elif self.now.order and not self.now.begun:
            yield Offer(words.SWAP, _("Let the other side go first"))

    def _exposed(self, who: int) -> bool:
        """Could a foe still attack while a reaction made now would last?"""
        now = self.now
        later = (foe for foe, status in enumerate(now.statuses) if status.actions > now.segment and not status.stopped)
        return not {*now.ready(), *(later if now.rules.lasts == "round" else ())}.isdisjoint(self.foes(who))

    # Attacks

    def options(self) -> Iterable[Option[Any]]:
        return words.OF_ATTACKS

    def options_of(self, verb: Word) -> Iterable[Option[Any]]:
        return (
            words.OF_SKILLS if verb is USE else words.OF_ANY_ROLL if verb in (DODGES, PARRIES, FULL_DODGE, HEAL) else ()
        )

    def answer_options(self) -> Iterable[Option[Any]]:
        return words.OF_ANY_ROLL

    def used(self, aim: Aim) -> str:
        return parse.shot(self.now, aim).arm.name

    def check(self, aim: Aim) -> None:
        parse.require_action(self.now, aim.who)
        super().check(aim._replace(others=()))
        if self.sheets[aim.target].wound is Wound.KILLED:
            raise forbidden(_("{name} is already dead.", name=self.names[aim.target]))
        shot = parse.shot(self.now, aim)
        parse.require_points(self.now, aim.who, shot.given, self.now.fighters[aim.who].point_limit(shot.arm.trait))
        self.blind(aim)

    def defences(self, aim: Aim) -> Sequence[tuple[Word, str]]:
        now, target, kind = self.now, aim.target, parse.shot(self.now, aim).arm.met_by
        if now.statuses[target].due(kind) or not now.reaction(target, kind):
            return ()
        cost = _("Roll {reaction} first: 1D off it, and off the rest of the round", reaction=skill_name(kind))
        found = [(verb_of(kind), cost)]
        if kind == DODGE and now.rules.initiative and now.reaction(target, kind, (), FULLY):
            found.append((FULL_DODGE, _("Do nothing else this round: the dodge adds to the difficulty")))
        if kind != DODGE and now.fighters[target].wields_saber and now.reacts_with(target, kind) == kind:
            found.append((words.SABER, _("Parry with the lightsaber")))
        return *found, (words.NO_REACTION, _("Do not react"))

    def usual(self, aim: Aim, standing: str) -> str | None:
        reacts = words.REACT.matches(standing)
        return super().usual(aim, verb_of(parse.shot(self.now, aim).arm.met_by).en) if reacts else None

    def roll(self, aim: Aim, defence: str | None) -> tuple[Test, bool]:
        roll, shot = self.blind(aim), parse.answered(self.now, parse.shot(self.now, aim), defence, aim.answering)
        answer = shot.answered and self.now.reaction(shot.target, shot.arm.met_by, shot.answering, shot.stance)
        return (
            (roll.replace(dodge=answer.pool, full_dodge=shot.stance == FULLY or None), True)
            if answer
            else (roll, False)
        )

    def blind(self, aim: Aim) -> Test:
        now, shot = self.now, parse.shot(self.now, aim)
        if roll := now.aimed(shot):
            return roll
        raise refusals.too_few_dice(now, aim.who, now.statuses[aim.who], shot.arm.trait, shot.given)

    # Moves

    def implied(self, who: int, trait: str) -> Word | None:
        return USE if self.sheets[who].skill(trait) in (DODGE, *words.PARRY_KINDS.values()) else None

    def _play(self, move: Move, dice: Roller, defenders_dice: Roller | None = None) -> Step:
        applied = apply(self.now, move, dice, defenders_dice)
        rolled = None if isinstance(move, Reply | Initiative) else next(iter(applied.rolls), None)
        sheets = dict(enumerate(map(_marked, self.sheets, self.now.statuses, applied.state.statuses)))
        if rolled and isinstance(rolled.roll, D6Roll) and rolled.roll.spent:
            # The table charges the points of a step's own roll, as it does outside a fight.
            assert isinstance(move, Volley | React | Use | Suffer)
            who = move.shots[0].who if isinstance(move, Volley) else move.who
            sheets[who] = sheets[who].counting(CHARACTER_POINTS.en, rolled.roll.spent)
        changed = {who: sheet for who, sheet in sheets.items() if sheet is not self.sheets[who]}
        blows = (blow for *_action, blow, _status in applied.effects if blow)
        flags = dict.fromkeys(flag for one in (*filter(None, [rolled]), *blows) for flag in one.verdict.flags)
        state, tell = saving.stored(applied.state, self.keys), partial(text.scene, self.now, move, applied)
        return Step(state, tell, changed, rolled, flags=tuple(flags), fields=self._bought(move, applied))

    def _bought(self, move: Move, applied: Applied) -> Mapping[str, object]:
        """The keys of a total that was in doubt."""
        doubt = points.doubt(self.now) if isinstance(move, Reply) else None
        if doubt is None:
            return {}
        more = sum(rolled.total or 0 for rolled in applied.rolls)
        outcome = SUCCESS if more >= doubt.short else FAILURE
        return {"total": doubt.total + more, "outcome": outcome.code, "success": outcome.success}

    def attack(self, aim: Aim, defence: str | None, dice: Roller, defenders_dice: Roller) -> Step:
        shot = parse.answered(self.now, parse.shot(self.now, aim), defence, aim.answering)
        raised = _raised(shot.given) + ((Test.vs.write(shot.difficulty),) if shot.difficulty < TO_HIT else ())
        by_fighter = {aim.who: raised, aim.target: _raised(shot.answering)}
        return self._play(Volley([shot]), dice, defenders_dice)._replace(raised=by_fighter)

    def act(self, who: int, verb: Word, reader: Reader, dice: Roller) -> Step:
        move = parse.read(self.now, who, verb, reader, self.foes(who), self.read_fighter)
        return self._play(move, dice)._replace(
            raised={who: _raised(move.given)} if isinstance(move, React | Use) else {}
        )

    def reply(self, who: int, dice: Roller, *, accepts: bool) -> Step:
        return self._play(Reply(accepts), dice)

    def direct(self, verb: Word, dice: Roller) -> Step:
        now = self.now
        if not now.rules.initiative:
            raise forbidden(_("This table plays with no initiative. “set initiative yes” turns it on."))
        if now.order and now.begun:
            raise forbidden(_("The round has begun, so its order stands."))
        if verb is words.SWAP and now.unopened:
            raise forbidden(_("There is no order yet: “fight initiative” rolls it."))
        return self._play(Swap() if verb is words.SWAP else Initiative(), dice)

    def close(self, dice: Roller) -> Step:
        """What holds up the round goes first: initiative that is not rolled, or a hit that is not settled."""
        if self.now.unopened and not self.now.begun:
            return self._play(Initiative(), dice)
        if self.now.halted:
            return self._play(Reply(spends=False), dice)
        try:
            return self._play(Close(), dice)
        except ParaventError as error:
            raise ParaventError(error.code, f"{error.message} {text.dice_to_close(self.now)}") from None


def _raised(given: Given) -> tuple[str, ...]:
    mod: DiceCode = dict(given).get("mod", NONE)
    return (Test.mod.write(mod),) if mod.in_pips > 0 else ()


def _marked(sheet: D6Sheet, before: Status, after: Status) -> D6Sheet:
    """With a move's wounds, and less the points that it spent."""
    wounds = after.wounds if after.fallen in (None, Wound.UNCONSCIOUS) else 0
    if (sheet.wound, sheet.wounds) != (after.state, wounds):
        sheet = sheet.hurt(after.state, wounds)
    changes = {CHARACTER_POINTS: after.points - before.points, FORCE_POINTS: after.force_points - before.force_points}
    for counter, change in changes.items():
        sheet = sheet.counting(counter.en, change) if change else sheet
    return sheet
