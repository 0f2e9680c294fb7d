"""`as NAME attack …` and a fighter's other moves, and the defender's `choose`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from paravent.base import names
from paravent.base.display import Display, Row
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import Word
from paravent.dice.sources import Source
from paravent.lines.request import Setting, read_request, with_variables
from paravent.lines.results import labelled, perform, result_of
from paravent.rules.fights.moves import ATTACK, PASS, Aim, Fight, Roller, Sees, Step, listed
from paravent.rules.options import VS
from paravent.rules.rolls import Roll, Rolled, forbidden
from paravent.rules.sheets.sheet import Sheet
from paravent.table import documents
from paravent.table.characters import counters
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.fights import pending_attacks, tracking
from paravent.table.fights import repository as fights
from paravent.table.fights.tracking import Told
from paravent.table.fights.words import ALWAYS, ASK, STANDING
from paravent.table.prompts import Prompt
from paravent.table.saved_rolls import note_luck, stored

_ = Messages(__file__)


def dice_from(source: Source) -> Roller:
    return lambda roll: roll.make(source)


def _actor(context: Context, reader: Reader) -> Sheet | None:
    """The character that the line names, or else the seat's own."""
    key = characters.take_key(context, reader) or characters.speaker(context)
    return characters.load(context, key) if key else None


def _verbs(sheet: Sheet) -> tuple[Word, ...]:
    return ATTACK, STANDING, *fights.kind_of(sheet.system).verbs


def _place(context: Context, fight: Fight[Any], sheet: Sheet) -> int | None:
    """The character's own place in the fight, or that of its first copy."""
    key = characters.key_of(sheet.name)
    return (
        fight.keys.index(key) if key in fight.keys else fights.copies(context, fight, range(len(fight.keys))).get(key)
    )


def claims(context: Context, reader: Reader) -> bool:
    """A word that is also a trait, like `dodge`, is a move only in a fight, and only with no `vs`."""
    sheet = _actor(context, reader)
    if sheet is None:
        return False
    probe = Reader(reader.line, reader.at)
    trait, verb = names.known(probe, sheet.find), reader.take(*_verbs(sheet))
    if trait is None:
        return verb is not None
    fight = fights.load(context)
    who = None if fight is None else _place(context, fight, sheet)
    if fight is None or who is None:
        return False
    if probe.at > reader.at and (probe.peek().startswith("+") or not fight.implied(who, trait.name)):
        return False
    if verb is ATTACK:
        return pending_attacks.take_target(context, fight, who, reader) is not None
    return not any(VS.matches(word.strip("-")) for word in probe.rest().replace("=", " ").split())


def _fighter(context: Context, sheet: Sheet, verb: Word) -> tuple[Fight[Any], int]:
    """The name of a model stands for the next of its copies who has an action to take."""
    fight, key = fights.running(context), characters.key_of(sheet.name)
    if key not in fight.keys:
        ready = fights.copies(context, fight, tracking.to_act(fight, pending_attacks.announced(context, fight)))
        if key in ready and verb in (ATTACK, PASS):
            characters.require_playing(context, fight.keys[ready[key]])
            return fight, ready[key]
        copies = [
            characters.name_of(context, entry["key"]) for entry in fights.roster(context) if entry.get("copy") == key
        ]
        if not copies:
            message = _("“{name}” is not in the fight.", name=sheet.name) + " " + _("The GM may use “fight add”.")
        elif verb in (ATTACK, PASS):
            message = _("None of {names} has an action to take now.", names=listed(copies))
        else:
            message = _("Say which: {names}.", names=listed(copies))
        raise ParaventError(Code.CONFLICT, message)
    return fight, fight.keys.index(key)


def _opening(context: Context, reader: Reader) -> tuple[Sheet, Word]:
    sheet = _actor(context, reader)
    assert sheet, "`claims` has read it"
    characters.require_playing(context, characters.key_of(sheet.name))
    start, probe = reader.at, Reader(reader.line, reader.at)
    trait, verb = names.known(probe, sheet.find), reader.take(*_verbs(sheet))
    if trait and probe.at > reader.at:
        fight = fights.running(context)
        verb = fight.implied(_place(context, fight, sheet) or 0, trait.name)
        reader.move(start)
    assert verb, "`claims` has read it"
    return sheet, verb


def act(context: Context, reader: Reader) -> Result:
    sheet, verb = _opening(context, reader)
    if verb is STANDING:
        return _standing(context, sheet, reader)
    return move(context, *_fighter(context, sheet, verb), verb, with_variables(reader, sheet.variable))


def move(context: Context, fight: Fight[Any], who: int, verb: Word, reader: Reader) -> Result:
    characters.require_playing(context, fight.keys[who])
    waiting = [attack.aim for attack in pending_attacks.announced(context, fight)]
    if any(aim.who == who for aim in waiting) and verb not in (PASS, *fight.reactions):
        message = _("The attack of {name} still waits for its defender. “pass” drops it.", name=fight.names[who])
        raise ParaventError(Code.CONFLICT, message)
    if fight.in_turn and not fight.out(who):
        _require_turn(context, fight, who, waiting if verb is ATTACK else ())
    for prompt in pending_attacks.ATTACKS.pending(context):
        if prompt.key == fight.keys[who] and verb not in fight.reactions:
            prompt.close(context)
    if verb is ATTACK:
        return _attack(context, fight, who, reader)
    return conclude(context, fight, who, fight.act(who, verb, reader, dice_from(context.source)))


def _require_turn(context: Context, fight: Fight[Any], who: int, waiting: Sequence[Aim]) -> None:
    """Being quick to type must win nothing: neither a blow before one that is on its way, nor the others' turns."""
    name = fight.names[who]
    if aim := next((aim for aim in waiting if aim.target == who), None):
        message = _(
            "{target} must first answer {name}'s attack, with “choose”.", target=name, name=fight.names[aim.who]
        )
        raise ParaventError(Code.CONFLICT, message)
    if not context.seat.gm and who not in fight.to_act():
        others = listed(fight.names[other] for other in fight.to_act())
        raise forbidden(_("{name} has had a turn in this round. Still to act: {others}.", name=name, others=others))


def request(context: Context, reader: Reader) -> Roll:
    """The roll of a move, for its odds."""
    sheet, verb = _opening(context, reader)
    fight, who = _fighter(context, sheet, verb)
    if context.rights.seats():
        context.entry.privately()
    if verb is not ATTACK:
        step = None if verb is STANDING else fight.act(who, verb, reader, dice_from(Source()))
        if step is None or step.rolled is None:
            raise ParaventError(Code.USAGE, _("“{word}” throws no dice, so it has no odds.", word=verb))
        return step.rolled.roll
    aim, defence = pending_attacks.read(context, fight, who, reader)
    if roll := tracking.foreseen(context, fight, aim, defence):
        return roll
    raise ParaventError(Code.FORBIDDEN, _("These odds would tell you of {name}'s sheet.", name=fight.names[aim.target]))


def _attack(context: Context, fight: Fight[Any], who: int, reader: Reader) -> Result:
    options = Reader(reader.line, reader.at)
    pending_attacks.take_target(context, fight, who, options)
    aim, defence = pending_attacks.read(context, fight, who, reader)
    key = fight.keys[aim.target]
    owner = context.rights.owner(key)
    own = context.seat.gm if owner is None or owner.gm else owner.number == context.seat.number
    if not (defence or own) and pending_attacks.choices(context, fight, aim):
        pending_attacks.announce(context, fight, aim, options.rest())
        context.entry.record("change")
        fields = {"total": None, "outcome": None, "success": None, "character": fight.names[who]}
        told = labelled(Result(fields, Display(fight.attacks(aim))), context.line.label)
        return tracking.answer(context, lambda _sees: told, line=not context.line.faces)
    # Nobody types the dice of a character that is not theirs.
    theirs = context.source if context.rights.may_play(key) else Source(context.chance)
    defence = defence or pending_attacks.usual(context, fight, aim)
    (roll, telling), source = fight.roll(aim, defence), context.source
    counters.check(context, fight.sheets[who], roll)
    if telling and context.line.faces and not context.rights.may_play(key):
        fight.blind(aim).make(source)
        source = pending_attacks.foretold(context, context.line.faces)
    context.entry.record()
    return conclude(context, fight, who, fight.attack(aim, defence, dice_from(source), dice_from(theirs)))


@pending_attacks.ATTACKS.resumes
def _defended(context: Context, prompt: Prompt[pending_attacks.PendingAttack], choice: str, reader: Reader) -> Result:
    """Typed dice go to the defender's reaction. What is left goes to the attack, if this seat may roll that."""
    always, fight = reader.take(ALWAYS), fights.running(context)
    reader.finish([ALWAYS])
    attack = pending_attacks.revived(context, fight, prompt)
    if attack is None:
        return tracking.answer(context, lambda _sees: say(_("That attack can no longer be made.")))
    if always:
        answers = fight.answers(fight.sheets[attack.aim.target])
        context.documents.put(
            documents.STANDING, prompt.data["target"], next((w.en for w in answers if w.matches(choice)), choice)
        )

    def dice(roll: Roll) -> Rolled:
        left = len(context.source.thrown) < len(context.line.faces or ())
        random = not (context.source.typed or prompt.data["faces"])
        return (
            roll.make(context.source)
            if random or (left and context.rights.may_play(prompt.key))
            else attack.make(context, roll)
        )

    context.line = context.line._replace(label=context.line.label or prompt.data["label"])
    still = next((choice for word, _help in fight.defences(attack.aim) if word.matches(choice)), None)
    step = fight.attack(attack.aim, still, dice, dice_from(context.source))
    if prompt.data["faces"] and not context.source.typed:
        context.source = Source(context.chance, ())  # so that the log marks the roll as typed
    return conclude(context, fight, attack.aim.who, step)


def conclude(context: Context, fight: Fight[Any], who: int | None, step: Step) -> Result:
    """Carry out a step, and then any waiting attack that it has left nothing to choose for."""
    first, others = _carried_out(context, fight, who, step), list[Told]()
    dropped = list[str]()
    if step.rolled and step.rolled.own and who is not None:
        owner = context.rights.owner(fight.keys[who])
        roller = owner.name if owner and not owner.gm else fight.names[who]
        note_luck(context, (roller, stored(step.rolled.roll)), result_of(step.rolled))
    for prompt in pending_attacks.ATTACKS.pending(context):
        fight = fights.running(context)
        attack = pending_attacks.revived(context, fight, prompt)
        if attack and pending_attacks.choices(context, fight, attack.aim):
            continue
        prompt.close(context)
        if attack:
            defence, theirs = pending_attacks.usual(context, fight, attack.aim), dice_from(Source(context.chance))
            step = fight.attack(attack.aim, defence, partial(attack.make, context), theirs)
            others.append(_carried_out(context, fight, attack.aim.who, step))
        elif prompt.key in fight.keys:
            dropped.append(
                _(
                    "The attack that {name} announced is dropped: things have changed since.",
                    name=characters.name_of(context, prompt.key),
                )
            )

    def told(sees: Sees) -> Result:
        result = labelled(first(sees), context.line.label)
        return result.adding(*(row for other in others for row in other(sees).text.split("\n")), *dropped)

    return tracking.answer(context, told)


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
    more: dict[str, object] = {} if who is None else {"character": fight.names[who]}
    if step.flags:
        more["flags"] = list(step.flags)
    if step.damage:
        damage = perform(read_request(step.damage, 0, Setting(context.games)), context.source)
        heaps = tuple(heap for row in damage.display.rows for heap in row.heaps)
        rows, more["dealt"] = (Row(_("damage {code}", code=step.damage), heaps, f"= {damage.total}"),), damage.total

    def told(sees: Sees) -> Result:
        scene, kept = step.tell(sees), own if who is not None and sees(who) else public
        notes = scene.notes + kept.display.notes
        return Result(
            {**kept.fields, **more}, kept.display._replace(title=scene.title, rows=scene.rows + rows, notes=notes)
        )

    return told


def _standing(context: Context, sheet: Sheet, reader: Reader) -> Result:
    key, answers = characters.key_of(sheet.name), fights.kind_of(sheet.system).answers(sheet)
    if not answers:
        raise ParaventError(Code.USAGE, _("In {game} a defender has nothing to choose.", game=sheet.system.title))
    word = names.known(reader, lambda typed: next((word for word in (ASK, *answers) if word.matches(typed)), None))
    word = word or reader.expect(*answers, ASK)
    reader.finish()
    context.documents.put(documents.STANDING, key, word.en)
    if word is ASK:
        said = _("{name} is asked at each attack from another seat.", name=sheet.name)
    else:
        said = _("{name} now answers every attack with “{answer}”.", name=sheet.name, answer=word)
    context.entry.record("change")
    context.entry.privately(_("A standing answer has changed."), [context.rights.owner(key)], line=False)
    return say(said, character=sheet.name)
