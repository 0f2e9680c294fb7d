"""Carrying out the steps of one line of a fight, with all that follows from them by itself."""

from collections.abc import Sequence
from typing import Any

from paravent.base.display import Display, Row
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.dice.sources import Source
from paravent.lines.request import Setting, read_request, with_variables
from paravent.lines.results import labelled, perform, result_of
from paravent.rules.fights.moves import STOP, Beat, Fight, Roller, Sees, Step
from paravent.table.characters import counters
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.fights import awaiting, pending_attacks, points, tracking
from paravent.table.fights import repository as fights
from paravent.table.fights.points import Barrage
from paravent.table.fights.tracking import Told
from paravent.table.saved_rolls import note_luck, stored

_ = Messages(__file__)


def dice_from(source: Source) -> Roller:
    return lambda roll: roll.make(source)


def conclude(context: Context, fight: Fight[Any], who: int | None, step: Step) -> Result:
    play = Play(context)
    play.add(fight, who, step)
    return play.finish()


class Play:
    """The steps of one line: those that cleared its way, its own, and those that came of them."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.before: list[Told] = []
        self.moves: list[Told] = []
        self.after: list[Told] = []
        self.title = ""  # of a group's attack
        self.opened = False  # the line has opened the round
        self._rest: Barrage | None = None
        self._random = dice_from(Source(context.chance))

    @property
    def faces_left(self) -> bool:
        return len(self.context.source.thrown) < len(self.context.line.faces or ())

    def make_way(self, fight: Fight[Any], moving: Sequence[int]) -> Fight[Any]:
        """A seat that moves on lets its own dice stand, and the round's first move opens it."""
        context = self.context
        for question in fight.questions():
            if question.who in moving or not fight.to_act():
                if pending_attacks.seat_of(context, fight.keys[question.who]).number != context.seat.number:
                    raise ParaventError(Code.CONFLICT, question.about + " " + _("The fight waits for that choice."))
                step = fight.reply(question.who, self._random, accepts=False)
                self.before.append(_carried_out(context, fight, question.who, step))
                return self.make_way(fights.running(context), moving)
        if verb := fight.unopened():
            self.before.append(_carried_out(context, fight, None, fight.direct(verb, self._random)))
            self.opened = True
            return fights.running(context)
        return fight

    def add(self, fight: Fight[Any], who: int | None, step: Step) -> None:
        context = self.context
        self.moves.append(_carried_out(context, fight, who, step))
        if step.rolled and step.rolled.own and who is not None and len(self.moves) == 1:
            owner = context.rights.owner(fight.keys[who])
            roller = owner.name if owner and not owner.gm else fight.names[who]
            note_luck(context, (roller, stored(step.rolled.roll)), result_of(step.rolled))
        # Dice that are typed for what comes next say that nobody adds to these.
        while self.faces_left and context.seat.gm and (fight := fights.running(context)).in_turn and fight.questions():
            asked = fight.questions()[0].who
            self.moves.append(
                _carried_out(context, fight, asked, fight.reply(asked, dice_from(context.source), accepts=False))
            )

    def barrage(self, barrage: Barrage, dice: Roller, told: list[Told] | None = None) -> None:
        """The defender is not asked again. Those who can no longer attack keep their action."""
        context = self.context
        for place, key in enumerate(barrage["attackers"]):
            fight = fights.running(context)
            if fight.in_turn and fight.questions():
                self._rest = barrage | {"attackers": barrage["attackers"][place:]}
                return
            try:
                aim, _defence = pending_attacks.read(context, fight, fight.keys.index(key), Reader(barrage["text"]))
            except (ParaventError, ValueError):
                continue
            if not fight.out(aim.target):
                defence = barrage["defence"]
                spent = fight.reactions and not any(word.matches(defence or "") for word, _help in fight.defences(aim))
                same = None if spent else defence  # a reaction is rolled once, and covers the rest
                step = fight.attack(aim, same, dice, self._random)
                (self.moves if told is None else told).append(_carried_out(context, fight, aim.who, step))

    def finish(self, *notes: str) -> Result:
        """Then each waiting attack that has nothing left to choose for, and the close of a segment that is over."""
        context, dropped = self.context, list[str]()
        for prompt in pending_attacks.ATTACKS.pending(context):
            fight = fights.running(context)
            attack = pending_attacks.revived(context, fight, prompt)
            if attack and pending_attacks.choices(context, fight, attack.aim):
                continue
            prompt.close(context)
            if attack:
                defence = pending_attacks.usual(context, fight, attack.aim)
                dice = dice_from(pending_attacks.foretold(context, prompt.data["faces"]))
                step = fight.attack(attack.aim, defence, dice, self._random)
                self.after.append(_carried_out(context, fight, attack.aim.who, step))
                rest = Barrage(attackers=prompt.data.get("more", []), text=prompt.data["text"], defence=defence)
                self.barrage(rest, dice, self.after)
            elif prompt.key in fight.keys:
                name = characters.name_of(context, prompt.key)
                dropped.append(_("The attack that {name} announced is dropped: things have changed since.", name=name))
        points.ask(context, fight := fights.running(context), self._rest)
        while awaiting.closes_itself(context, fight):
            self.after.append(_carried_out(context, fight, None, fight.close(self._random)))
            number = fight.clock()[0]
            points.ask(context, fight := fights.running(context))
            if fight.clock()[0] != number:
                break
        return self.answer(*notes, *dropped, fight=fight)

    def answer(self, *notes: str, fight: Fight[Any] | None = None, line: bool = True) -> Result:
        context = self.context
        if fight is None:
            points.ask(context, fight := fights.running(context))
        asked = fight.questions()

        def told(sees: Sees) -> Result:
            before, moves, after = ([one(sees) for one in some] for some in (self.before, self.moves, self.after))
            result = _joined(moves or before, self.title)
            if moves and before:
                rows = (*(row for one in before for row in _as_rows(one, noted=True)), *result.display.rows)
                result = Result(result.fields, result.display._replace(rows=rows))
            following = (row for one in after for row in one.text.split("\n"))
            story = [beat for one in (*before, *moves, *after) for beat in one.fields.get("story", ())]
            result = labelled(result, context.line.label).adding(*following, *notes, story=story)
            for _who, about, word, label in asked:
                result = result.adding(f"{about} {label}", choices=[word.en, STOP.en])
            return result

        return tracking.answer(context, told, line=line)


def _as_rows(result: Result, *, noted: bool = False) -> list[Row]:
    title, rows, _body, verdict, _tone, notes = result.display
    inner = [row._replace(label=f"  {row.label}") for row in rows]
    return [Row(title, note=verdict), *inner, *(Row("", note=note) for note in notes if noted)]


def _joined(results: Sequence[Result], title: str) -> Result:
    """Several steps as one answer. It has the first one's keys, and of a group's attack each outcome."""
    first = results[0]
    if len(results) == 1:
        return first
    if not title:
        notes = tuple(dict.fromkeys(note for one in results for note in one.display.notes))
        rows = (*first.display.rows, *(row for one in results[1:] for row in _as_rows(one)))
        return Result(first.fields, first.display._replace(rows=rows, notes=notes))
    attacks = [one for one in results if "difficulty" in one.fields or "degree" in one.fields or "dealt" in one.fields]
    hits = sum(bool(one.success) for one in attacks)
    verdict = _.plural("{n} hit of {count}", "{n} hits of {count}", hits, count=len(attacks))
    # A note on a flag, like a complication, stays beside the roll that raised it.
    rows = tuple(row for one in results for row in _as_rows(one, noted=bool(one.flags)))
    notes = tuple(dict.fromkeys(note for one in results if not one.flags for note in one.display.notes))
    display = Display(title, rows, "", verdict, "", notes)
    return Result({**first.fields, "results": {one.character: one.outcome for one in attacks}}, display)


def _carried_out(context: Context, fight: Fight[Any], who: int | None, step: Step) -> Told:
    """Save a step, and move the counters of its roll."""
    fights.save(context, step)
    rolled, rows = step.rolled, tuple[Row, ...]()
    own = public = Result({}, Display())
    if rolled and who is not None:
        bare = result_of(rolled)
        bare = Result(bare.fields, Display(verdict=bare.display.verdict, tone=bare.display.tone))
        own = counters.keep(context, {"character": fight.keys[who], "what": "", "working": ""}, bare, None, rolled.roll)
        public, context.entry.privacy = (context.entry.privacy and context.entry.privacy.public) or own, None
    elif who is not None and who in step.sheets:
        own = Result({"counters": step.sheets[who].counters}, Display())
    more: dict[str, object] = {**step.fields} if who is None else {**step.fields, "character": fight.names[who]}
    marks, losses = list[str](), {True: list[str](), False: list[str]()}
    if step.flags:
        more["flags"] = list(step.flags)
    if raised := [
        option for one, own in step.raised.items() if fights.played(context, fight.keys[one]) for option in own
    ]:
        more["raised"] = raised
        marks.append("⚠ " + _("For the GM: this was raised on the line ({options}).", options=", ".join(raised)))
    if step.damage:
        code = with_variables(Reader(step.damage), None if who is None else fight.sheets[who].variable).line
        damage = perform(read_request(code, 0, Setting(context.games)), context.source)
        heaps = tuple(heap for row in damage.display.rows for heap in row.heaps)
        rows, more["dealt"] = (Row(_("damage {code}", code=code), heaps, f"= {damage.total}"),), damage.total
        if step.drained:
            losses = _drain(context, fight, *step.drained, max(0, int(damage.total or 0)))

    def told(sees: Sees) -> Result:
        scene, kept = step.tell(sees), own if who is not None and sees(who) else public
        lost, story = losses[bool(step.drained and sees(step.drained[0]))], scene.story
        if story is None:
            story = (Beat("", scene.title, kept.display.verdict, (*scene.notes, *lost)),) if rolled else ()
        notes = (*marks, *scene.notes, *kept.display.notes, *lost)
        display = kept.display._replace(title=scene.title, rows=scene.rows + rows, notes=notes)
        return Result({**kept.fields, **more, "story": [beat._asdict() for beat in story]}, display)

    return told


def _drain(context: Context, fight: Fight[Any], target: int, counter: str, damage: int) -> dict[bool, list[str]]:
    """Take damage off a counter. What to say of it, to those who see the target's sheet and to the others."""
    before, name = fight.sheets[target], fight.names[target]
    characters.save(context, after := before.counting(counter, -damage))
    out = [] if after.counters[counter] else [_("{name} is out.", name=name)]
    changes = {True: f"{before.counters[counter]} → {after.counters[counter]}", False: f"-{damage}"}
    return {
        seen: [_("{name}: {counter} {change}", name=name, counter=counter, change=change), *out]
        for seen, change in changes.items()
    }
