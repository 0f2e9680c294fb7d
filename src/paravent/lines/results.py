"""From a roll to its result."""

from paravent.base.caches import bounded
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.dice.sources import Chance, Source
from paravent.lines.line import Line, split, unprefixed
from paravent.lines.request import Commands, Reading, Request, Setting, read_request, reading_of, settled
from paravent.lines.words import ODDS, ROLL, SECRET
from paravent.rules.catalogue import Catalogue
from paravent.rules.rolls import Roll, Rolled

_ = Messages(__file__)


def roll_line(text: str, games: Catalogue, commands: Commands, chance: Chance) -> Result:
    """Roll a whole line, away from any table."""
    reading, line = _asked(text, games, commands)
    result = perform(reading.request, Source(chance, line.faces), line.label)
    return _noted(result, reading) if reading.clashes else result


def _noted(result: Result, reading: Reading) -> Result:
    return Result(result.fields, lambda: result.adding(*reading.notes()).display)


def _parts(text: str, games: Catalogue) -> Line:
    line = split(unprefixed(text))
    return settled(line, Setting(games)) if line.glued else line


@bounded(4, per_character=200)
def _asked(text: str, games: Catalogue, commands: Commands) -> tuple[Reading, Line]:
    line = _parts(text, games)
    reader = Reader(line.body)
    reader.take(ROLL, SECRET)
    reading = reading_of(line.body, reader.at, Setting(games, commands=commands))
    return reading, line._replace(label=reading.labelled(line.label))


def unrolled(text: str, games: Catalogue, commands: Commands = tuple) -> Request:
    """What a whole line asks for, in order to know its odds."""
    line = _parts(text, games)
    if line.faces is not None:
        raise ParaventError(Code.DICE, _("Odds are about dice that are not yet thrown: leave out “dice”."))
    reader = Reader(line.body)
    reader.take(ODDS, ROLL)
    return read_request(line.body, reader.at, Setting(games, commands=commands))


def perform(request: Request, source: Source, label: str | None = None) -> Result:
    result = result_of(request.make(source)) if isinstance(request, Roll) else request.perform(source)
    if source.typed:
        source.finish()
    return labelled(result, label) if label else result


def result_of(rolled: Rolled) -> Result:
    verdict = rolled.verdict
    fields = {
        "total": rolled.total,
        "outcome": verdict.outcome and verdict.outcome.code,
        "success": verdict.outcome and verdict.outcome.success,
        "difficulty": verdict.difficulty,
        "flags": list(verdict.flags),
        "choices": [choice.word.en for choice in verdict.choices],
        "values": [] if rolled.total is None else [rolled.total],
        **verdict.details,
    }
    return Result(fields, lambda: _display(rolled))


def labelled(result: Result, label: str | None) -> Result:
    if not label:
        return result
    display = result.display
    title = f"{display.title}  # {label}".lstrip()
    return Result({**result.fields, "label": label}, display._replace(title=title))


def so_far(total: object) -> str:
    return _("{total} so far", total=total)


def _display(rolled: Rolled) -> Display:
    roll, verdict, own, opposing = rolled
    rows = tuple(roll.rows(own, opposing, verdict) if own else getattr(rolled, "rows", tuple)())  # a file's has pools
    notes = tuple(roll.notes(rolled))
    if verdict.outcome:
        return Display(roll.line(), rows, "", str(verdict.outcome.label), verdict.outcome.tone, notes)
    said = so_far(rolled.total) if verdict.choices else str(rolled.total)
    return Display(roll.line(), rows, "", said, "", notes)
