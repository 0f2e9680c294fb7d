"""Whether a chat message is a line for this table, or talk, or meant for another bot."""

import re
from enum import Enum, auto

from paravent.base import limits
from paravent.base.errors import ParaventError
from paravent.base.reader import Reader
from paravent.base.words import PLAIN, fold
from paravent.table import command, macros
from paravent.table.characters.trait_rolls import knows
from paravent.table.context import Context
from paravent.table.fights import repository as fights
from paravent.table.fights.acting import claims
from paravent.table.seats import ONLOOKER, Seat
from paravent.table.session import Session, scratch

_EXPRESSION = re.compile(r'[(\[$]|"[^"]*" *;|-[0-9]*[d(]|-?[0-9]+ *[-+*x×/÷|;]')


class Whose(Enum):
    OURS = auto()
    PERHAPS = auto()
    OTHERS = auto()


def whose(session: Session, seat: Seat, line: str) -> Whose:
    """Does it open with a macro, with one of this seat's traits or moves, or with two of our words in a row?"""
    first, second, *_rest = [*line[: limits.LINE].translate(PLAIN).split(), "", ""]
    if command.find(first):
        if not second:
            return Whose.OTHERS if seat == ONLOOKER else Whose.OURS
        # `!set variant z` is ours, and `!set prefix ?` is not.
        if _two_words(line) in map(_two_words, session.complete(f"{first} {second}", seat)):
            return Whose.OURS
        return Whose.OTHERS if seat == ONLOOKER else Whose.PERHAPS
    known = session.look(seat, lambda context: _known(context, first))
    return known or (Whose.PERHAPS if _computes(line, seat) else Whose.OTHERS)


def _known(context: Context, word: str) -> Whose | None:
    if knows(context, word.split("+")[0]) or any(game.word.matches(word) for game in context.games.own):
        return Whose.OURS
    if context.rights.bound and fights.load(context) and claims(context, Reader(word)):
        return Whose.OURS
    in_force = macros.in_force(context)
    if not (used := in_force and in_force.expand(word).used):
        return None
    # A macro may stand for a single letter, which `!kick` and `!rank` hold too.
    return Whose.PERHAPS if word.isalpha() and word not in used else Whose.OURS


def _two_words(line: str) -> list[str]:
    """The second may be the start of a name in quotes."""
    return fold(line[: limits.LINE].translate(PLAIN).replace('"', "")).split()[:2]


def _computes(line: str, seat: Seat) -> bool:
    """A stranger's line is tried at no table first, so that `!(just saying)` does not give them a seat."""
    if not _EXPRESSION.match(Reader(line).text.strip()):
        return False
    try:
        return seat != ONLOOKER or bool(scratch().begin(line))
    except ParaventError:
        return False
