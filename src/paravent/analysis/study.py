"""`study NAME`: the games' own questions, answered by computation."""

from collections.abc import Iterable, Iterator
from importlib import import_module

from paravent.analysis.estimates import as_estimate
from paravent.analysis.odds import Resolve
from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.dice.budget import Budget
from paravent.lines.words import STUDY
from paravent.rules.catalogue import Catalogue
from paravent.rules.figures import Figure
from paravent.rules.options import read_options
from paravent.rules.rolls import Roll
from paravent.rules.studies import Finding, Study
from paravent.rules.system import System

_ = Messages(__file__)

_SECONDS = 4.4


def studies_of(games: Iterable[System]) -> Iterator[tuple[System, Study]]:
    """Every study, with its game."""
    for system in games:
        yield from ((system, study) for study in system.studies or ())


def answer(reader: Reader, resolve: Resolve, games: Catalogue) -> Result:
    """`study [GAME] [NAME [OPTIONS]]`"""
    game = next((system for system in games if reader.take(system.word)), None)
    known = list(studies_of([game] if game else games))
    if reader.done:
        return _listing(known)
    for system, study in known:
        if reader.take(study.word):
            return run(system, study, _roll(study, reader, resolve))
    raise reader.unknown([study.word for _system, study in known])


def _roll(study: Study, reader: Reader, resolve: Resolve) -> Roll:
    """The study's roll, with the line's options over the table's defaults."""
    start = reader.at
    given = read_options(reader, map(study.option, study.roll.options) if not reader.done else ())
    if refused := [study.roll.options[name].word for name in given if name not in study.takes]:
        words = ", ".join(str(option.word) for option in study.options)
        message = _("This study varies “{option}” itself, or has no use for it.", option=refused[0])
        raise reader.error(Code.USAGE, message + (" " + _("It takes: {words}.", words=words) if words else ""), start)
    at_table = resolve(study.roll.line(), 0)
    taken = {study.roll.options[name].word.en for name in study.takes if study.roll.options[name].setting}
    defaults = at_table.to_json() if isinstance(at_table, Roll) else {}
    return study.roll.over(vars(study.roll) | given, {word: text for word, text in defaults.items() if word in taken})


def run(system: System, study: Study, roll: Roll) -> Result:
    simulation = import_module("paravent.analysis.simulation") if study.simulated else None
    with Budget(simulation.STUDY_PATIENCE if simulation else _SECONDS):
        found = Finding(*(study.run(roll, simulation.for_study) if simulation else study.run(roll)))
    caption, table, charts, conclusion, margin = found
    given = [option for option in study.options if getattr(roll, option.name) != option.default]
    options = ", ".join(option.write(getattr(roll, option.name)) for option in given)
    title = f"{system.title} · {study.summary}" + (f" ({options})" if options else "")
    figure = Figure(title, table, charts)
    fields = {
        "study": study.word.en,
        "system": system.word.en,
        "caption": caption,
        "rows": table.records(),
        "conclusion": conclusion,
        "figure": (as_estimate(figure, margin) if margin else figure).to_json(),
    } | ({"method": "sampled", "margin": margin} if margin else {})
    return Result(fields, lambda: Display(title, body=f"  {caption}\n{table.text()}", verdict=conclusion))


def _listing(known: list[tuple[System, Study]]) -> Result:
    entries = [
        {
            "study": study.word.en,
            "system": system.word.en,
            "line": f"{STUDY} {study.word}",
            "summary": str(study.summary),
            "options": [str(option.word) for option in study.options],
        }
        for system, study in known
    ]
    body = columns([(system.title, study.word, study.summary) for system, study in known])
    notes = (_("Type “study NAME”, then any options of its game: “study aptitudes chain 1”."),)
    display = Display(_("Studies"), body=body, notes=notes) if known else Display(body=_("This game has no study."))
    return Result({"studies": entries}, display)
