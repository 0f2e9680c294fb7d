"""`as NAME attack …` and a fighter's other moves, and the answers to a fight's prompts."""

from collections.abc import Sequence
from typing import Any

from paravent.base import names
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import Word
from paravent.dice.sources import Source
from paravent.lines.request import with_variables
from paravent.rules.fights.moves import ALL, ATTACK, PASS, STOP, Aim, Fight, listed
from paravent.rules.options import VS, read_options
from paravent.rules.rolls import Roll, Rolled, forbidden
from paravent.rules.sheets.sheet import Sheet
from paravent.table import documents
from paravent.table.characters import counters
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.fights import awaiting, groups, pending_attacks, tracking
from paravent.table.fights import repository as fights
from paravent.table.fights.points import POINTS, Barrage, PendingPoint
from paravent.table.fights.steps import Play, conclude, dice_from
from paravent.table.fights.words import ALWAYS, ASK, STANDING
from paravent.table.macros import opens_with_macro
from paravent.table.prompts import Prompt

_ = Messages(__file__)


def _actor(context: Context, reader: Reader) -> Sheet | None:
    """The character that the line names, or else the seat's own."""
    key = characters.take_key(context, reader) or characters.speaker(context)
    return characters.load(context, key) if key else None


def _verbs(sheet: Sheet) -> tuple[Word, ...]:
    kind = fights.kind_of(sheet.system)
    return ATTACK, STANDING, *kind.verbs, *kind.mishaps


def _place(context: Context, fight: Fight[Any], sheet: Sheet) -> int | None:
    """The character's own place in the fight, or that of its first copy."""
    key = characters.key_of(sheet.name)
    return (
        fight.keys.index(key) if key in fight.keys else fights.copies(context, fight, range(len(fight.keys))).get(key)
    )


def _for_all(sheet: Sheet, reader: Reader) -> Word | None:
    """The verb after `all`, unless the sheet has a trait of that name. With none, nothing is read."""
    probe = Reader(reader.line, reader.at)
    if not probe.take(ALL) or names.known(Reader(reader.line, reader.at), sheet.find) is not None:
        return None
    if verb := probe.take(ATTACK, *fights.kind_of(sheet.system).verbs):
        reader.move(probe.at)
    return verb


def claims(context: Context, reader: Reader) -> bool:
    """A word that is also a trait, like `dodge`, is a move only in a fight, and only with no `vs`."""
    sheet = _actor(context, reader)
    if sheet is None:
        return False
    if _for_all(sheet, reader):
        return True
    probe, word = Reader(reader.line, reader.at), reader.peek()
    trait, verb = names.known(probe, sheet.find), reader.take(*_verbs(sheet))
    if verb in fights.kind_of(sheet.system).mishaps:
        fight = None if trait or opens_with_macro(context, word) else fights.load(context)
        return fight is not None and characters.key_of(sheet.name) in fight.keys
    on_fighter = verb in fights.kind_of(sheet.system).on_fighters
    if trait is None and not on_fighter:
        return verb is not None
    fight = fights.load(context)
    who = None if fight is None else _place(context, fight, sheet)
    if fight is None or who is None:
        return False
    if on_fighter or trait is None:
        return trait is None and fight.take_fighter(reader) is not None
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


def _opening(context: Context, reader: Reader) -> tuple[Sheet, Word, bool]:
    """The character, the verb, and whether it is for all the copies."""
    sheet = _actor(context, reader)
    assert sheet, "`claims` has read it"
    characters.require_playing(context, characters.key_of(sheet.name))
    if verb := _for_all(sheet, reader):
        return sheet, verb, True
    start, probe = reader.at, Reader(reader.line, reader.at)
    trait, verb = names.known(probe, sheet.find), reader.take(*_verbs(sheet))
    if trait and probe.at > reader.at:
        fight = fights.running(context)
        verb = fight.implied(_place(context, fight, sheet) or 0, trait.name)
        reader.move(start)
    assert verb, "`claims` has read it"
    return sheet, verb, False


def act(context: Context, reader: Reader) -> Result:
    sheet, verb, everyone = _opening(context, reader)
    if verb is STANDING:
        return _standing(context, sheet, reader)
    play, fight, key = Play(context), fights.running(context), characters.key_of(sheet.name)
    reader = with_variables(reader, sheet.variable)
    if verb in fight.mishaps:
        who = fight.keys.index(key)
        return conclude(context, fight, who, fight.act(who, verb, reader, dice_from(context.source)))
    model = next((entry.get("copy", key) for entry in fights.roster(context) if entry["key"] == key), key)
    moving = groups.members(context, fight, model) if everyone or key not in fight.keys else [fight.keys.index(key)]
    fight = play.make_way(fight, moving) if moving else fight
    if play.opened and verb not in fight.reactions and not any(map(fight.may_act, moving)):
        # A refusal would take the roll back, and the line could be sent until its side won.
        context.source = Source(context.chance)
        return play.finish(_("{name} must wait: the move is not played.", name=sheet.name))
    if not everyone:
        return _move(context, fight, [_fighter(context, sheet, verb)[1]], verb, reader, play)
    if group := groups.ready(context, fight, model, verb):
        return _move(context, fight, group, verb, reader, play)
    raise ParaventError(Code.CONFLICT, _("No copy of {name} can play “{word}” now.", name=sheet.name, word=verb))


def move(context: Context, fight: Fight[Any], who: int, verb: Word, reader: Reader) -> Result:
    characters.require_playing(context, fight.keys[who])
    play = Play(context)
    return _move(context, fight if fight.unopened() else play.make_way(fight, [who]), [who], verb, reader, play)


def _move(context: Context, fight: Fight[Any], group: Sequence[int], verb: Word, reader: Reader, play: Play) -> Result:
    """The same move by each of the group."""
    awaiting.require_declared(context, fight, verb)
    attacks = pending_attacks.announced(context, fight)
    for who in group:
        characters.require_playing(context, fight.keys[who])
        if any(who in attack.attackers(fight) for attack in attacks) and verb not in (PASS, *fight.reactions):
            message = _("The attack of {name} still waits for its defender. “pass” drops it.", name=fight.names[who])
            raise ParaventError(Code.CONFLICT, message)
        if fight.in_turn and not fight.out(who):
            _require_turn(context, fight, who, [attack.aim for attack in attacks if verb is ATTACK])
    for prompt in pending_attacks.ATTACKS.pending(context):
        if prompt.key in (fight.keys[who] for who in group) and verb not in fight.reactions:
            prompt.close(context)
    if verb is ATTACK:
        return _attack(context, fight, group, reader, play)
    for place, who in enumerate(group):
        fight = fights.running(context) if place else fight
        if place and fight.in_turn and fight.questions():
            break
        play.add(fight, who, fight.act(who, verb, Reader(reader.line, reader.at), dice_from(context.source)))
    return play.finish()


def _require_turn(context: Context, fight: Fight[Any], who: int, waiting: Sequence[Aim]) -> None:
    """Being quick to type must win nothing: neither a blow before one that is on its way, nor the others' turns."""
    if aim := next((aim for aim in waiting if aim.target == who), None):
        both = {"target": fight.names[who], "name": fight.names[aim.who]}
        raise ParaventError(Code.CONFLICT, _("{target} must first answer {name}'s attack, with “choose”.", **both))
    if not context.seat.gm:
        fight.check_player(who)


def request(context: Context, reader: Reader) -> Roll:
    """The roll of a move, for its odds."""
    sheet, verb, _everyone = _opening(context, reader)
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


def _attack(context: Context, fight: Fight[Any], group: Sequence[int], reader: Reader, play: Play) -> Result:
    who, options = group[0], Reader(reader.line, reader.at)
    pending_attacks.take_target(context, fight, who, options)
    aim, defence = pending_attacks.read(context, fight, who, reader)
    key, more = fight.keys[aim.target], [fight.keys[other] for other in group[1:]]
    text = f'"{key}" {options.rest()}'
    if more:
        play.title = _(
            "{names} attack {target}", names=listed(fight.names[one] for one in group), target=fight.names[aim.target]
        )
    owner = context.rights.owner(key)
    own = context.seat.gm if owner is None or owner.gm else owner.number == context.seat.number
    if not (defence or own) and pending_attacks.choices(context, fight, aim):
        pending_attacks.announce(context, fight, aim, text, more)
        context.entry.record("change")
        fields = {"total": None, "outcome": None, "success": None, "character": fight.names[who]}
        announced = Result(fields, Display(play.title or fight.attacks(aim)))
        play.moves.append(lambda _sees: announced)
        return play.answer(line=not context.line.faces)
    # Nobody types the dice of a character that is not theirs.
    theirs = context.source if context.rights.may_play(key) else Source(context.chance)
    defence = defence or pending_attacks.usual(context, fight, aim)
    (roll, telling), source = fight.roll(aim, defence), context.source
    counters.check(context, fight.sheets[who], roll)
    if (telling or fight.in_turn) and context.line.faces and not context.rights.may_play(key):
        fight.blind(aim).make(source)
        source = pending_attacks.foretold(context, context.line.faces)
    context.entry.record()
    play.add(fight, who, fight.attack(aim, defence, dice_from(source), dice_from(theirs)))
    play.barrage(Barrage(attackers=more, text=text, defence=defence), dice_from(source))
    return play.finish()


@pending_attacks.ATTACKS.resumes
def _defended(context: Context, prompt: Prompt[pending_attacks.PendingAttack], choice: str, reader: Reader) -> Result:
    """Typed dice go to the defender's reaction. What is left goes to the attack, if this seat may roll that."""
    fight = fights.running(context)
    answering = read_options(reader, fight.answer_options(), until=[ALWAYS])
    always = reader.take(ALWAYS)
    answering = read_options(reader, fight.answer_options(), given=answering)
    attack = pending_attacks.revived(context, fight, prompt)
    if attack is None:
        return tracking.answer(context, lambda _sees: say(_("That attack can no longer be made.")))
    aim, play, more = attack.aim._replace(answering=answering), Play(context), prompt.data.get("more", [])
    if always:
        answers = fight.answers(fight.sheets[aim.target])
        standing = next((word.en for word in answers if word.matches(choice)), None)
        if standing is None:
            raise forbidden(_("“{answer}” cannot be a standing answer.", answer=choice))
        context.documents.put(documents.STANDING, prompt.data["target"], standing)
    foretold = pending_attacks.foretold(context, prompt.data["faces"])

    def dice(roll: Roll) -> Rolled:
        random = not (context.source.typed or prompt.data["faces"])
        typed = play.faces_left and context.rights.may_play(prompt.key)
        return roll.make(context.source if random or typed else foretold)

    context.line = context.line._replace(label=context.line.label or prompt.data["label"])
    still = next((choice for word, _help in fight.defences(aim) if word.matches(choice)), None)
    if more:
        attackers = listed(fight.names[who] for who in attack.attackers(fight))
        play.title = _("{names} attack {target}", names=attackers, target=fight.names[aim.target])
    play.add(fight, aim.who, fight.attack(aim, still, dice, dice_from(context.source)))
    play.barrage(Barrage(attackers=more, text=prompt.data["text"], defence=still), dice)
    if prompt.data["faces"] and not context.source.typed:
        context.source = Source(context.chance, ())  # so that the log marks the roll as typed
    return play.finish()


@POINTS.resumes
def _replied(context: Context, prompt: Prompt[PendingPoint], choice: str, reader: Reader) -> Result:
    """Typed dice go to the point's die, and then to any damage that follows, if they are the GM's."""
    reader.finish()
    fight, play = fights.running(context), Play(context)
    question = next((one for one in fight.questions() if fight.keys[one.who] == prompt.key), None)
    if question is None:
        play.moves.append(lambda _sees: say(_("There is nothing left to add to that roll.")))
        return play.finish()
    accepts, thrown = not STOP.matches(choice), len(context.source.thrown)

    def dice(roll: Roll) -> Rolled:
        own = accepts and len(context.source.thrown) == thrown
        return roll.make(context.source if own or (context.seat.gm and play.faces_left) else Source(context.chance))

    play.add(fight, question.who, fight.reply(question.who, dice, accepts=accepts))
    if rest := prompt.data["rest"]:
        play.barrage(rest, dice)
    return play.finish()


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
