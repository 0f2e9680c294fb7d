"""`duel` and `simulate` at a table: its sheets, its defaults, and the fight that is going on."""

from collections.abc import Iterable, Sequence
from typing import Any

from paravent.analysis import lineups, simulation
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.lines.completion import open_options
from paravent.rules.fights.autoplay import AGAINST, Party
from paravent.rules.options import Option
from paravent.rules.sheets.sections import NPC
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import repository as characters
from paravent.table.command import Candidates
from paravent.table.context import Context
from paravent.table.fights import repository as fights
from paravent.table.fights.parties import read_party

_ = Messages(__file__)


def _lineup(context: Context, reader: Reader, own: Sequence[Option[Any]] = ()) -> lineups.Lineup:
    if reader.done:
        raise reader.error(Code.MISSING, _("Say who fights, like “NAME against NAME”. “help duel” tells more."))
    named = characters.take_key(context, Reader(reader.line, reader.at))
    if not named and any(system.word.matches(reader.peek()) for system in context.games):
        return lineups.read(reader, context.games, None, context.defaults, own)
    if context.rights.seats():
        context.entry.privately()

    def party(rest: Reader) -> Party:
        return [(_cast(context, sheet), copies) for sheet, copies in read_party(context, rest)]

    return lineups.read(reader, context.games, party, context.defaults, own)


def _cast(context: Context, sheet: Sheet) -> Sheet:
    """A stat block does not say that it is an NPC's. Where players have characters, any other is one, like a copy."""
    players = (key for key in characters.playable(context) if fights.played(context, key))
    if sheet.npc or fights.played(context, characters.key_of(sheet.name)) or not any(players):
        return sheet
    return sheet.changed((NPC.en,), True)


def duel(context: Context, reader: Reader) -> Result:
    from paravent.analysis.duel import answer

    return answer(_lineup(context, reader).encounter)


def simulate(context: Context, reader: Reader) -> Result:
    own = list(simulation.Asked.options.values())
    lineup = _ongoing(context, reader, own) or _lineup(context, reader, own)
    return simulation.answer(
        lineup, context.pace.seed, context.pace.progress, local=context.seat.local, patient=context.pace.patient
    )


def _ongoing(context: Context, reader: Reader, own: Sequence[Option[Any]]) -> lineups.Lineup | None:
    """The fight that is going on, from a new round, if the line names nobody."""
    fight = fights.load(context)
    if fight is None or not fight.sheets or characters.take_key(context, Reader(reader.line, reader.at)):
        return None
    system = fight.sheets[0].system
    options = (
        [*own, *lineups.arena_of(system).orders.options.values(), *lineups.settings_of(system)] if system.arena else own
    )
    if not (
        reader.done or any(word.matches(reader.peek().strip("-")) for word in (AGAINST, *(o.word for o in options)))
    ):
        return None
    context.rights.require_gm()
    standing = [who for who in range(len(fight.keys)) if not fight.out(who)]
    sides = [[_cast(context, fight.sheets[who]) for who in standing if fight.sides[who] == side] for side in (0, 1)]
    if not all(sides):
        raise ParaventError(Code.CONFLICT, _("This fight is already decided."))
    if context.rights.seats():
        context.entry.privately()
    return lineups.read_ready(reader, sides, context.defaults, own)


def after_simulate(context: Context, words: list[str]) -> Candidates:
    return after_duel(context, words, simulation.Asked.options.values())


def after_duel(context: Context, words: list[str], own: Iterable[Option[Any]] = ()) -> Candidates:
    games = [system for system in context.games if system.arena]
    if not words:
        return [*characters.own_names(context), *(system.word for system in games)]
    sheets = (characters.load(context, key) for key in map(characters.key_of, words) if context.rights.may_play(key))
    sheet = next(filter(None, sheets), None)
    system = next((game for game in games if (game is sheet.system if sheet else game.word.matches(words[0]))), None)
    if AGAINST.matches(words[-1]) or system is None:
        return () if system and not sheet else characters.own_names(context)
    kind = lineups.arena_of(system)
    options = [
        *({} if sheet else kind.numbers.options).values(),
        *kind.orders.options.values(),
        *lineups.settings_of(system),
    ]
    options += own
    split = next((place for place, word in enumerate(words) if AGAINST.matches(word)), None)
    following = open_options(options, words[split or 0 :])
    wants_value = any(option.word.matches(words[-1]) and option.kind.placeholder for option in options)
    return following if wants_value or split else [AGAINST, *following]
