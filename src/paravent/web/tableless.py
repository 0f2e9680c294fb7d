"""Lines that change nothing: those of someone with no table, and those that a page or a link asks by itself."""

from functools import cache

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.dice.sources import seeded
from paravent.lines.results import roll_line
from paravent.systems import INSTALLED
from paravent.table import language
from paravent.table.session import Job, Seat, Session, scratch

_ = Messages(__file__)

_chance = cache(seeded)


def empty_table(seed: int | None = None) -> tuple[Session, Seat]:
    """With a seat that is not the terminal's, so that no line reads a file."""
    session = scratch(seed)
    return session, session.add_seat("?")


def begin(line: str, seed: int | None) -> Result | Job:
    if language.is_roll(line):
        return roll_line(line, INSTALLED, language.openers, _chance(seed))
    if word := language.changing(line):
        raise ParaventError(Code.USAGE, _("“{word}” needs a table.", word=word))
    session, seat = empty_table(seed)
    return session.begin(line, seat)


def question(line: str) -> str:
    """The line, if it only asks. A link that someone was sent must not roll or change anything in their name."""
    if language.changing(line):
        raise ParaventError(Code.USAGE, _("Only a question can be asked here: odds, a comparison, a study, a duel…"))
    return line
