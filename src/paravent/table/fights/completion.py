"""What may come next in a fight's lines. Nothing is offered that the seat may not know."""

from collections.abc import Iterable, Sequence
from typing import Any

from paravent import systems
from paravent.analysis import lineups, simulation
from paravent.base.reader import Reader
from paravent.base.words import Word, fold
from paravent.lines import commands
from paravent.rules.fights.autoplay import AGAINST
from paravent.rules.fights.moves import ATTACK, PASS, Attacking
from paravent.rules.options import Option
from paravent.rules.sheets.sheet import WITH
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.fights import repository as fights
from paravent.table.fights.tracking import seat_sees
from paravent.table.fights.words import ADD, ASK, END, KEEP, NEXT, REMOVE, SHOW, STANDING, START

Candidates = Iterable[Word | str]


def complete(context: Context, words: list[str]) -> Candidates:
    command, *rest = words
    if command == commands.AS.en:
        return _move(context, rest)
    return _fight(context, rest) if command == commands.FIGHT.en else _forecast(context, command, rest)


def _characters(context: Context) -> list[str]:
    return [characters.name_of(context, key) for key in characters.playable(context)]


def _options(options: Iterable[Option[Any]], words: Sequence[str]) -> list[Word]:
    """The values of the option just typed, or else the options not yet given."""
    known = [option for option in options if not (option.subject or option.hidden)]
    last = next((option for option in known if option.word.matches(words[-1]) and option.kind.placeholder), None)
    return list(last.kind.words) if last else [o.word for o in known if not any(map(o.word.matches, words))]


def _fight(context: Context, words: list[str]) -> Candidates:
    fight = fights.load(context)
    if not words:
        if not context.seat.gm:
            return SHOW, PASS
        return (SHOW, NEXT, ADD, REMOVE, PASS, END) if fight else (START,)
    action, last = words[0], words[-1]
    after_name = len(words) > 1 and characters.key_of(last) in context.keys(characters.CHARACTER)
    if START.matches(action):
        return [*([AGAINST] if after_name and not any(map(AGAINST.matches, words)) else []), *_characters(context)]
    if fight and ADD.matches(action):
        if WITH.matches(last) or AGAINST.matches(last):
            return fight.names
        return (WITH, AGAINST) if after_name else _characters(context)
    if fight and len(words) == 1 and (REMOVE.matches(action) or PASS.matches(action)):
        return fight.names
    return (KEEP,) if END.matches(" ".join(words)) else ()


def _move(context: Context, words: list[str]) -> Candidates:
    fight = fights.load(context)
    if fight is None:
        return ()
    named = words and characters.key_of(words[0]) in fight.keys
    key, words = (characters.key_of(words[0]), words[1:]) if named else (characters.speaker(context), words)
    if key not in fight.keys or not context.may_play(key):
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
            fight.answers(fight.sheets[target]) if target is not None and context.may_play(fight.keys[target]) else ()
        )
    return _options([*Attacking.options.values(), *fight.options()], words[1:])


def _forecast(context: Context, command: str, words: list[str]) -> Candidates:
    games = [system for system in systems.every() if system.part("arena")]
    if not words:
        return [*_characters(context), *(system.word for system in games)]
    sheets = (characters.load(context, key) for key in map(characters.key_of, words) if context.may_play(key))
    sheet = next(filter(None, sheets), None)
    system = next((game for game in games if (game is sheet.system if sheet else game.word.matches(words[0]))), None)
    if AGAINST.matches(words[-1]) or system is None:
        return () if system and not sheet else _characters(context)
    kind = lineups.arena_of(system)
    options = [
        *({} if sheet else kind.numbers.options).values(),
        *kind.orders.options.values(),
        *lineups.settings_of(system),
    ]
    options += simulation.Asked.options.values() if command == commands.SIMULATE.en else ()
    split = next((place for place, word in enumerate(words) if AGAINST.matches(word)), None)
    following = _options(options, words[split or 0 :])
    wants_value = any(option.word.matches(words[-1]) and option.kind.placeholder for option in options)
    return following if wants_value or split else [AGAINST, *following]
