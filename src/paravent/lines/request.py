"""What a line asks to roll, through a table's macros and other tools' habits."""

from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.lines.line import Line, roll_start, split
from paravent.lines.plain import Plain
from paravent.lines.recognition import Commands as Commands
from paravent.lines.recognition import Reading as Reading
from paravent.lines.recognition import Request as Request
from paravent.lines.recognition import Setting as Setting
from paravent.lines.recognition import as_written
from paravent.lines.recognition import read_roll as read_roll
from paravent.lines.recognition import with_variables as with_variables
from paravent.rules.catalogue import Catalogue

_ = Messages(__file__)


def read_request(body: str, at: int, setting: Setting) -> Request:
    """Read `body` from `at` to its end."""
    reading = reading_of(body, at, setting)
    if setting.heard and (reading.borrowed or reading.clashes):
        setting.heard(reading, Reader(body, at))
    return reading.request


def reading_of(body: str, at: int, setting: Setting) -> Reading:
    expansion = setting.macros.expand(body[at:]) if setting.macros else None
    if expansion is None or not expansion.used:
        return _read(body, at, setting)
    try:
        return _read(expansion.text, 0, setting)
    except ParaventError as error:
        raise expansion.explain(error) from None


def settled(line: Line, setting: Setting) -> Line:
    """The line, once it is known whether what follows `3#` is a label, or a roll by a macro's name or a game's."""
    start = roll_start(line.body)
    times = line.body[start:]
    if not (times.isdecimal() and line.faces is None):
        return line
    try:
        rest = split(line.glued)
        reading = reading_of(rest.body, 0, setting._replace(variable=lambda _name: 1))
    except ParaventError:
        return line
    request, roll = reading.request, rest.body.strip().removesuffix(reading.label or "").strip()
    if isinstance(request, Plain) and not request.expression.has_dice:
        return line
    if not isinstance(request, Plain) or request.difficulty is not None:
        message = _("“{times}#” repeats plain dice with nothing to beat. Roll this once a line.", times=times)
        raise ParaventError(Code.USAGE, message)
    return Line(f"{line.body[:start]}repeat({roll},{times})", rest.faces, reading.labelled(rest.label))


def _read(body: str, at: int, setting: Setting) -> Reading:
    if setting.variable and "${" in body:
        return _understand(body, at, setting)
    return _remembered(body, at, setting.games, setting.commands, tuple(setting.defaults.items()))


@bounded(4, per_character=200)
def _remembered(
    body: str, at: int, games: Catalogue, commands: Commands, defaults: tuple[tuple[str, str], ...]
) -> Reading:
    return _understand(body, at, Setting(games, defaults=dict(defaults), commands=commands))


def _understand(body: str, at: int, setting: Setting) -> Reading:
    """Other tools' ways with a whole line are tried only on one that is refused, so they change no meaning."""
    try:
        return as_written(body, at, setting)
    except ParaventError as error:
        from paravent.lines.habits import reread

        return reread(body, at, setting, error)
