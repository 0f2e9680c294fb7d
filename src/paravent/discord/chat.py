"""Lines typed as ordinary messages. `!` opens many things that are not for this bot, and those must get silence."""

import re
from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import PLAIN, Word, fold
from paravent.discord.context import Answer, Visit
from paravent.discord.fights import board, moves
from paravent.discord.hosting import guide
from paravent.discord.showing import play
from paravent.lines import commands
from paravent.systems import INSTALLED
from paravent.table.characters.trait_rolls import knows
from paravent.table.commands import macro as macros
from paravent.table.context import Context, Upload
from paravent.table.fights import repository as fights
from paravent.table.fights.acting import claims
from paravent.table.fights.words import SHOW
from paravent.table.macros import in_force as macros_in_force
from paravent.table.seats import ONLOOKER, Seat
from paravent.table.session import scratch

_ = Messages(__file__)

MOST = 10  # lines in one message

_DICE = re.compile(
    r"\(*[0-9]*(d[0-9%\[$]|du[0-9]|l[un]*\[)|\(*[0-9]+d(?![a-z]{2})|(repeat|floor|ceil|round)\(", re.IGNORECASE
)
_EXPRESSION = re.compile(r'[(\[$]|"[^"]*" *;|-[0-9]*[d(]|-?[0-9]+ *[-+*x×/÷|;]')
_BEFORE_A_ROLL = (commands.ROLL, commands.SECRET, commands.ODDS, commands.COMPARE, commands.DUEL, commands.SIMULATE)
_NAMING = (commands.AS, commands.DUEL, commands.SIMULATE)
_WITH_FILE = (commands.SHEET, commands.MACRO, commands.RULESET)
_FENCE = re.compile(r"\s*```(?:\w*\n)?(.*?)```\s*", re.DOTALL)


class _Whose(Enum):
    OURS = auto()
    PERHAPS = auto()
    OTHERS = auto()


class Typed(NamedTuple):
    line: str
    addressed: bool  # by a mention or a direct message, so certainly to this bot
    pasted: str = ""  # what follows an `import` line, in place of a file
    crowded: bool = False  # it is the first of too many

    @property
    def imports(self) -> bool:
        return any(_opens(self.line, command, macros.IMPORT) for command in _WITH_FILE)

    @property
    def doubtful(self) -> bool:
        """Only the table can tell whether it is ours."""
        return not (self.addressed or self.imports or _plainly_ours(self.line))


def _opens(line: str, *words: Word) -> bool:
    return all(map(Reader(line).take, words))


def lines_in(content: str, mention: re.Pattern[str], *, direct: bool) -> list[Typed]:
    """Nothing for ordinary chat. Several only if every row starts with `!`. A list of macros is one import."""
    called = mention.match(content.lstrip())
    text = content.lstrip()[called.end() if called else 0 :].strip()
    addressed = direct or bool(called)
    if called and not text:
        return [Typed(commands.HELP.en, addressed)]
    if not (addressed or text.startswith("!")) or text.startswith("!!") or not any(map(str.isalnum, text)):
        return []
    if len(text) > limits.LINE + 1:  # more than Discord delivers: only enough is kept to have it refused
        return [Typed(text.removeprefix("!")[: limits.LINE + 1], addressed)]
    rows = [row.strip() for row in text.split("\n") if row.strip()]
    added = [_opens(row.removeprefix("!"), commands.MACRO, macros.ADD) for row in rows]
    marked = all(row.startswith("!") for row in rows)
    # Copied from a document, a list has prose between its rows, which must not end up in the first macro.
    if len(rows) > 1 and added[0] and (all(added) or (any(added[1:]) and not marked)):
        return [Typed(f"{commands.MACRO.en} {macros.IMPORT.en}", addressed, text)]
    if marked and len(rows) > 1:
        several = [Typed(row[1:], addressed) for row in rows]
        return several if len(rows) <= MOST else [several[0]._replace(crowded=True)]
    reader = Reader(text.removeprefix("!"))
    if reader.take(*_WITH_FILE) and reader.take(macros.IMPORT) and len(reader.line[reader.at :].split()) > 1:
        line, rest = reader.line[: reader.at].strip(), reader.line[reader.at :]  # a single word is a file's name
        fenced = _FENCE.fullmatch(rest)
        return [Typed(line, addressed, fenced[1] if fenced else rest)]
    return [Typed(reader.line, addressed)]


def answer(typed: Typed, upload: Upload | None, visit: Visit) -> Answer:
    """A line that is plainly ours is told its mistake. One that only might be is answered if it works."""
    line, seat = typed.line, _seat(visit)
    if commands.HELP.matches(line):
        return guide(private=False)
    whose = _whose(visit, seat, line) if typed.doubtful else _Whose.OURS
    if whose is _Whose.OTHERS or (typed.crowded and whose is _Whose.PERHAPS):
        return []
    visit.hushed, visit.delicate = whose is _Whose.PERHAPS, _delicate(line, seat)
    if typed.crowded:
        raise ParaventError(Code.LIMIT, _("A message may hold at most {most} lines.", most=MOST))
    reader = Reader(line)
    if reader.take(commands.FIGHT) and (reader.done or (reader.take(SHOW) and reader.done)):
        return moves(visit) if visit.alone else board(visit)
    upload = upload or (Upload("message.txt", typed.pasted.encode(errors="replace")) if typed.pasted else None)
    return play(visit, line, upload, quiet=_opens(line, commands.HELP))


def _delicate(line: str, seat: Seat) -> Collection[Code]:
    """The kinds of mistake that may give away a secret, by a name that they suggest or a value that they quote."""
    reader = Reader(line)
    reader.take(commands.ROLL, commands.ODDS, commands.COMPARE, commands.STUDY)
    if reader.take(commands.SECRET, commands.SHEET) or (seat.gm and reader.take(*_NAMING)):
        return set(Code) - {Code.FORBIDDEN, Code.CONFLICT}
    return () if _plainly_ours(line) else {Code.RULE}  # a character's counter that cannot pay


def _seat(visit: Visit) -> Seat:
    """Without making one for someone who is only passing by."""
    seats = visit.found.seats() if visit.found else ()
    return next((seat for seat in seats if seat.identity == visit.event.person.identity), ONLOOKER)


def _plainly_ours(line: str) -> bool:
    reader = Reader(line)
    if reader.take(commands.MACRO):
        return bool(reader.take(*macros.ACTIONS))
    while reader.take(*_BEFORE_A_ROLL):
        pass
    return bool(_DICE.match(reader.text, reader.at)) or any(game.word.matches(reader.peek()) for game in INSTALLED)


def _whose(visit: Visit, seat: Seat, line: str) -> _Whose:
    """Does it open with a macro, with one of this person's traits or moves, or with two of our words in a row?"""
    session = visit.found or visit.tables.find(visit.event.place.server_key) or scratch()
    first, second, *_rest = [*line[: limits.LINE].translate(PLAIN).split(), "", ""]
    if any(command.matches(first) for command in commands.COMMANDS):
        if not second:
            return _Whose.OTHERS if seat == ONLOOKER else _Whose.OURS
        # `!set variant z` is ours, and `!set prefix ?` is not.
        if _two_words(line) in map(_two_words, session.complete(f"{first} {second}", seat)):
            return _Whose.OURS
        return _Whose.OTHERS if seat == ONLOOKER else _Whose.PERHAPS

    def known(context: Context) -> _Whose | None:
        if knows(context, first.split("+")[0]) or (
            context.rights.bound and fights.load(context) and claims(context, Reader(first))
        ):
            return _Whose.OURS
        in_force = macros_in_force(context)
        if not (used := in_force and in_force.expand(first).used):
            return None
        # A macro may stand for a single letter, which `!kick` and `!rank` hold too.
        return _Whose.PERHAPS if first.isalpha() and first not in used else _Whose.OURS

    return session.look(seat, known) or (_Whose.PERHAPS if _computes(line, seat) else _Whose.OTHERS)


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
