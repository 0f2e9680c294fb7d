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
_CODE = re.compile(r"```.*?```|`[^`]*`|^> [^\n]*", re.DOTALL | re.MULTILINE)  # shown or quoted, and so not asked for
_INLINE = re.compile(r"(?<![\w\\])\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")
_THROWS = re.compile(r"\b[0-9]+d[0-9]", re.IGNORECASE)


class Typed(NamedTuple):
    line: str
    addressed: bool  # by a mention or a direct message, so certainly to this bot
    pasted: str = ""  # what follows an `import` line, in place of a file
    crowded: bool = False  # it is the first of too many
    inline: bool = False  # between `[[` and `]]`, which other bots use for cards and pages
    prefixed: str = ""  # as it was typed, if that was `!r 1d20` or the like: a table may have a macro named `r`

    @property
    def imports(self) -> bool:
        return _takes_import(Reader(self.line))

    @property
    def doubtful(self) -> bool:
        """Only the table can tell whether it is ours."""
        if self.inline:
            return not (self.addressed or _THROWS.search(self.line))
        return not (self.addressed or self.imports or language.is_unmistakable(self.line, INSTALLED))


def _opens(line: str, *words: Word) -> bool:
    return all(map(Reader(line).take, words))


def _takes_import(reader: Reader) -> bool:
    return bool(reader.take(*(one.word for one in language.commands() if one.upload)) and reader.take(_IMPORT))


def _typed(row: str, addressed: bool) -> Typed:
    line, bare = language.plain(row), row.removeprefix("!").strip()
    return Typed(line, addressed, prefixed=bare if line != bare and not bare.startswith("/") else "")


def _within_limit(lines: list[Typed]) -> list[Typed]:
    return lines if len(lines) <= MOST else [lines[0]._replace(crowded=True)]


def _inline(text: str, addressed: bool) -> list[Typed]:
    """Only rolls: no command is played from the middle of a sentence."""
    found = (_typed(row.strip(), addressed) for row in _INLINE.findall(_CODE.sub(" ", text)))
    return _within_limit([one._replace(inline=True) for one in found if one.line and language.only_rolls(one.line)])


def lines_in(content: str, mention: re.Pattern[str], *, direct: bool) -> list[Typed]:
    """Nothing for ordinary chat. Several only if every row starts with `!`. A list of macros is one import."""
    called = mention.match(content.lstrip())
    text = content.lstrip()[called.end() if called else 0 :].strip()
    addressed = direct or bool(called)
    if called and not text:
        return [Typed(_HELP.en, addressed)]
    if text.startswith("!!") or not any(map(str.isalnum, text)):
        return []
    # `/r 1d20` comes as a message, since Discord has no such command.
    if not (text.startswith("!") or (text.startswith("/") and language.plain(text) != text)):
        talk = not addressed or (language.only_rolls(text) and not language.is_unmistakable(text, INSTALLED))
        if (inline := _inline(text, addressed) if talk else []) or not addressed:
            return inline
    if len(text) > limits.LINE + 1:  # more than Discord delivers: only enough is kept to have it refused
        return [Typed(text.removeprefix("!")[: limits.LINE + 1], addressed)]
    rows = [row.strip() for row in text.split("\n") if row.strip()]
    added = [_opens(row.removeprefix("!"), _MACRO, word("macro", "add")) for row in rows]
    marked = all(row.startswith("!") for row in rows)
    # Copied from a document, a list has prose between its rows, which must not end up in the first macro.
    if len(rows) > 1 and added[0] and (all(added) or (any(added[1:]) and not marked)):
        return [Typed(f"{_MACRO.en} {_IMPORT.en}", addressed, text)]
    if marked and len(rows) > 1:
        return _within_limit([_typed(row, addressed) for row in rows])
    reader = Reader(text.removeprefix("!"))
    if _takes_import(reader) and len(reader.line[reader.at :].split()) > 1:
        line, rest = reader.line[: reader.at].strip(), reader.line[reader.at :]  # a single word is a file's name
        fenced = _FENCE.fullmatch(rest)
        return [Typed(line, addressed, fenced[1] if fenced else rest)]
    return [_typed(text, addressed)]


def answer(typed: Typed, upload: Upload | None, caller: Caller) -> Answer:
    """A line that is plainly ours is told its mistake. One that only might be is answered if it works."""
    seat = _seat(caller)
    if typed.prefixed and _whose(caller, seat, typed.prefixed) is Whose.OURS:
        typed = Typed(typed.prefixed, typed.addressed, crowded=typed.crowded)
    line = typed.line
    if _HELP.matches(line):
        return guide(private=False)
    whose = Whose.OURS
    if typed.doubtful:
        whose = _whose(caller, seat, line)
        if typed.inline and whose is not Whose.OURS:
            whose = Whose.PERHAPS if _is_dice(line) else Whose.OTHERS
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


def _whose(caller: Caller, seat: Seat, line: str) -> Whose:
    return views.whose(caller.found or caller.tables.find(caller.event.place.server_key) or scratch(), seat, line)


def _is_dice(line: str) -> bool:
    """Unlike a page's title: `[[Fish8]]`, `[[D20 Modern]]`, `[[2026-12-25]]`. It is tried at no table."""
    if any(game.matches(line) for game in INSTALLED.words()) or not language.is_unmistakable(line, INSTALLED):
        return line == "d6"  # a die before it is a game
    try:
        return "#" in line or not scratch().play(line).label
    except ParaventError:
        return False


def _seat(caller: Caller) -> Seat:
    """Without making one for someone who is only passing by."""
    seats = caller.found.seats() if caller.found else ()
    return next((seat for seat in seats if seat.identity == caller.event.person.identity), ONLOOKER)
