"""Lines typed as ordinary messages. `!` opens many things that are not for this bot, and those must get silence."""

import re
from typing import NamedTuple

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.discord.context import Answer, Caller
from paravent.discord.fights import board, moves
from paravent.discord.hosting import guide
from paravent.discord.showing import play
from paravent.systems import INSTALLED
from paravent.table import language, views
from paravent.table.language import word
from paravent.table.session import ONLOOKER, Seat, Upload, scratch
from paravent.table.views import Whose

_ = Messages(__file__)

MOST = 10  # lines in one message

_HELP, _MACRO, _IMPORT = word("help"), word("macro"), word("macro", "import")
_FENCE = re.compile(r"\s*```(?:\w*\n)?(.*?)```\s*", re.DOTALL)


class Typed(NamedTuple):
    line: str
    addressed: bool  # by a mention or a direct message, so certainly to this bot
    pasted: str = ""  # what follows an `import` line, in place of a file
    crowded: bool = False  # it is the first of too many

    @property
    def imports(self) -> bool:
        return _takes_import(Reader(self.line))

    @property
    def doubtful(self) -> bool:
        """Only the table can tell whether it is ours."""
        return not (self.addressed or self.imports or language.is_unmistakable(self.line, INSTALLED))


def _opens(line: str, *words: Word) -> bool:
    return all(map(Reader(line).take, words))


def _takes_import(reader: Reader) -> bool:
    return bool(reader.take(*(one.word for one in language.commands() if one.upload)) and reader.take(_IMPORT))


def lines_in(content: str, mention: re.Pattern[str], *, direct: bool) -> list[Typed]:
    """Nothing for ordinary chat. Several only if every row starts with `!`. A list of macros is one import."""
    called = mention.match(content.lstrip())
    text = content.lstrip()[called.end() if called else 0 :].strip()
    addressed = direct or bool(called)
    if called and not text:
        return [Typed(_HELP.en, addressed)]
    if not (addressed or text.startswith("!")) or text.startswith("!!") or not any(map(str.isalnum, text)):
        return []
    if len(text) > limits.LINE + 1:  # more than Discord delivers: only enough is kept to have it refused
        return [Typed(text.removeprefix("!")[: limits.LINE + 1], addressed)]
    rows = [row.strip() for row in text.split("\n") if row.strip()]
    added = [_opens(row.removeprefix("!"), _MACRO, word("macro", "add")) for row in rows]
    marked = all(row.startswith("!") for row in rows)
    # Copied from a document, a list has prose between its rows, which must not end up in the first macro.
    if len(rows) > 1 and added[0] and (all(added) or (any(added[1:]) and not marked)):
        return [Typed(f"{_MACRO.en} {_IMPORT.en}", addressed, text)]
    if marked and len(rows) > 1:
        several = [Typed(row[1:], addressed) for row in rows]
        return several if len(rows) <= MOST else [several[0]._replace(crowded=True)]
    reader = Reader(text.removeprefix("!"))
    if _takes_import(reader) and len(reader.line[reader.at :].split()) > 1:
        line, rest = reader.line[: reader.at].strip(), reader.line[reader.at :]  # a single word is a file's name
        fenced = _FENCE.fullmatch(rest)
        return [Typed(line, addressed, fenced[1] if fenced else rest)]
    return [Typed(reader.line, addressed)]


def answer(typed: Typed, upload: Upload | None, caller: Caller) -> Answer:
    """A line that is plainly ours is told its mistake. One that only might be is answered if it works."""
    line, seat = typed.line, _seat(caller)
    if _HELP.matches(line):
        return guide(private=False)
    whose = Whose.OURS
    if typed.doubtful:
        whose = views.whose(caller.found or caller.tables.find(caller.event.place.server_key) or scratch(), seat, line)
    if whose is Whose.OTHERS or (typed.crowded and whose is Whose.PERHAPS):
        return []
    caller.hushed = whose is Whose.PERHAPS
    caller.delicate = language.telling_refusals(line, INSTALLED, gm=seat.gm)
    if typed.crowded:
        raise ParaventError(Code.LIMIT, _("A message may hold at most {most} lines.", most=MOST))
    reader = Reader(line)
    if reader.take(word("fight")) and (reader.done or (reader.take(word("fight", "show")) and reader.done)):
        return moves(caller) if caller.alone else board(caller)
    upload = upload or (Upload("message.txt", typed.pasted.encode(errors="replace")) if typed.pasted else None)
    return play(caller, line, upload, quiet=_opens(line, _HELP))


def _seat(caller: Caller) -> Seat:
    """Without making one for someone who is only passing by."""
    seats = caller.found.seats() if caller.found else ()
    return next((seat for seat in seats if seat.identity == caller.event.person.identity), ONLOOKER)
