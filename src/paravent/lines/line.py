"""The parts that any line may have: `[!] BODY [dice F,F,…] [# label]`."""

import re
import unicodedata
from typing import NamedTuple

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import PLAIN, WIDE
from paravent.lines.words import AS, ODDS, ROLL, SECRET
from paravent.notation.labels import with_repeat

_ = Messages(__file__)

# Control characters would drive a terminal; halves of a surrogate pair can be neither printed nor stored.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_MARK = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{}#]|(?<![^ ])-{0,2}(dice|d[eéè]s)(?=[ =]|$) *=? *', re.IGNORECASE)
_PREFIX = re.compile(r" *!? *(?:(/?r|/roll)|(/?gmroll|/gm?r)|/(macro))(?= +[^ ])", re.IGNORECASE)
_AGAINST = re.compile(r"[^#]*#[^#]* (?:vs|contre|under|sous)[ =]+[0-9]", re.IGNORECASE)  # cannot be repeated
_FACES = re.compile(r"-?[0-9]+(?:(?: *, *| +)-?[0-9]+(?![^ ,#]))*(?![^ #])")


class Line(NamedTuple):
    """`body` has spaces where the other parts were, so that its places are those of the typed line."""

    body: str
    faces: tuple[int, ...] | None = None
    label: str | None = None
    notes: tuple[str, ...] = ()  # on how the line was read
    glued: str = ""  # all that follows the `#`, if it touches a digit before it and a word after it


def too_long() -> ParaventError:
    return ParaventError(Code.LIMIT, _("A line may have at most {most} characters.", most=limits.LINE))


def cleaned(text: str) -> str:
    """The line within its limit, fit to be shown, with a space in place of its leading `!`."""
    if len(text) > limits.LINE:
        raise too_long()
    if found := _UNPRINTABLE.search(text):
        message = _("Character number {place} is not text (U+{code:04X}).", place=found.start() + 1, code=ord(found[0]))
        raise ParaventError(Code.SYNTAX, message)
    text = unicodedata.normalize("NFC", text)
    return text.replace("!", " ", 1) if text.translate(PLAIN).lstrip().startswith("!") else text


def unprefixed(text: str) -> str:
    """The line with our word, if any, in place of another tool's: `/r`, `!r`, `/roll`, `/gmroll` or `/macro`."""
    found = _PREFIX.match(Reader(text).text)
    return ("secret" if found[2] else found[3] or "").rjust(found.end()) + text[found.end() :] if found else text


def roll_start(text: str) -> int:
    reader = Reader(text)
    while reader.take(ROLL, SECRET, ODDS):
        pass
    if reader.take(AS):
        reader.match(re.compile(r'"[^"]*"|(?:[^ 0-9#][^ #]* +){1,3}'))  # the character's name
    return reader.at


def split(text: str) -> Line:
    text = cleaned(text)
    if "#" in text and not _AGAINST.match(text):
        text = with_repeat(text, roll_start(text))
    reader = Reader(text)
    body, faces, depth = text, None, 0
    for mark in _MARK.finditer(reader.text):
        if mark[0] in "[{":
            depth += 1
        elif mark[0] in "]}":
            depth = max(0, depth - 1)
        elif depth == 0 and mark[0] == "#":
            head, rest = body[: mark.start()], text[mark.end() :]
            return Line(head, faces, rest.strip() or None, (), rest if head[-1:].isdigit() and rest[:1].strip() else "")
        elif depth == 0 and mark[1]:
            if faces is not None:
                reader.move(mark.start())
                raise reader.error(Code.REPEATED_WORD, _("“{option}” is given twice.", option=mark[1]))
            reader.move(mark.end())
            found = _FACES.match(reader.text.translate(WIDE), reader.at)
            if not found:
                raise reader.wanted(_("a list of faces, like {example}", example="3,5,6"))
            faces = tuple(int(face) for face in found[0].replace(",", " ").split())
            body = body[: mark.start()] + " " * (found.end() - mark.start()) + body[found.end() :]
    return Line(body, faces)
