"""What may come next in a fight's lines. Nothing is offered that the seat may not know."""

from paravent.base.reader import Reader
from paravent.base.words import fold
from paravent.lines.completion import open_options
from paravent.rules.fights.autoplay import AGAINST
from paravent.rules.fights.moves import ATTACK, PASS, Attacking
from paravent.rules.sheets.traits import WITH
from paravent.table.characters import repository as characters
from paravent.table.command import Candidates
from paravent.table.context import Context
from paravent.table.fights import repository as fights
from paravent.table.fights.awaiting import to_declare
from paravent.table.fights.tracking import seat_sees
from paravent.table.fights.words import ADD, ASK, END, KEEP, NEXT, REMOVE, SHOW, SKIP, STANDING, START


def after_fight(context: Context, words: list[str]) -> Candidates:
    fight = fights.load(context)
    if not words:
        if not context.seat.gm:
            return SHOW, PASS
        skip = [SKIP] if fight and to_declare(context, fight) else []
        return (SHOW, NEXT, *fight.gm_verbs, *skip, ADD, REMOVE, PASS, END) if fight else (START,)
    action, last = words[0], words[-1]
    after_name = len(words) > 1 and characters.known(context, characters.key_of(last))
    if START.matches(action):
        return [
            *([AGAINST] if after_name and not any(map(AGAINST.matches, words)) else []),
            *characters.own_names(context),
        ]
    if fight and ADD.matches(action):
        if WITH.matches(last) or AGAINST.matches(last):
            return fight.names
        return (WITH, AGAINST) if after_name else characters.own_names(context)
    if fight and len(words) == 1 and (REMOVE.matches(action) or PASS.matches(action)):
        return fight.names
    return (KEEP,) if END.matches(" ".join(words)) else ()


def after_as(context: Context, words: list[str]) -> Candidates:
    fight = fights.load(context)
    if fight is None:
        return ()
    named = words and characters.key_of(words[0]) in fight.keys
    key, words = (characters.key_of(words[0]), words[1:]) if named else (characters.speaker(context), words)
    if key not in fight.keys or not context.rights.may_play(key):
        return ()
    who = fight.keys.index(key)
    answers = fight.answers(fight.sheets[who])
    if not words:
        return ATTACK, *fight.verbs, *([STANDING] if answers else [])
    if STANDING.matches(words[0]):
        return (*answers, ASK) if len(words) == 1 else ()
    if not ATTACK.matches(words[0]):
        typed = [fold(word) for word in words[1:]]
        rests = (
            offer.rest.split() for offer in fight.offers(who, seat_sees(context, fight)) if offer.verb.matches(words[0])
        )
        return [
            rest[len(typed)]
            for rest in rests
            if list(map(fold, rest[:-1]))[: len(typed)] == typed and rest[len(typed) :]
        ]
    if len(words) == 1:
        return [fight.names[foe] for foe in fight.foes(who)]
    if WITH.matches(words[-1]):
        return fight.weapons(who)
    if Attacking.defence.word.matches(words[-1]):
        target = fights.take_fighter(fight, Reader(f'"{words[1]}"'))
        return (
            fight.answers(fight.sheets[target])
            if target is not None and context.rights.may_play(fight.keys[target])
            else ()
        )
    return open_options([*Attacking.options.values(), *fight.options()], words[1:])
