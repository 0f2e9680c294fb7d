"""Reads users' files as text, JSON or TOML, within size limits and with errors that name the line."""

import json
import math
import os
import re
import stat
import unicodedata
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import PLAIN, shortened

_ = Messages(__file__)

T = TypeVar("T")

_MOST_MENDED = 20_000  # lines: a longer file was not typed by hand
_MOST_MARKS = 40_000  # of TOML, which is slow to parse; the largest sheet or ruleset has a third of that
_NEWLINE = re.compile("(?<!\r)\r++\n|[\r\x0b\x0c\x85\u2028\u2029]")
_RUN = re.compile("[^\x00-\u02ff]{100}")  # of what may be accents with no letter
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_JSON_MARK = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]|,(?=\s*+[\]}])')
_TOML_MARK = re.compile(
    r'''#.*|"""(?:[^\\]|\\[\s\S])*?(?:"""|\\?\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'|[\[\]{}.,=]|\n(?:\s++|#.*)*+'''
)


def unreadable(message: str, line: int | None = None) -> ParaventError:
    error = ParaventError(Code.FILE, message)
    error.file_line = line
    return error


def _not_text() -> ParaventError:
    return unreadable(_("This file is not text, or is damaged. Save it as plain text, in UTF-8."))


def too_big() -> ParaventError:
    return ParaventError(Code.LIMIT, _("A file may weigh at most {most} MB.", most=limits.FILE // 1_000_000))


def too_deep() -> ParaventError:
    return ParaventError(Code.LIMIT, _("A file may nest at most {most} deep.", most=limits.NESTING))


def read_bytes(path: str | Path) -> bytes:
    """A file's content, refused before it is read if it is past the limit."""
    name = shortened(str(path), 200)
    try:
        place = Path(os.path.expanduser(path))  # noqa: PTH111 - unlike Path's, it leaves an unknown ~name alone
        if not stat.S_ISREG(place.stat().st_mode):  # a pipe or a device could keep us waiting for ever
            raise unreadable(_("“{path}” is not a file.", path=name))
        with place.open("rb") as file:
            content = file.read(limits.FILE + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise unreadable(_("There is no file “{path}”.", path=name)) from None
    except OSError as problem:
        raise unreadable(_("“{path}” cannot be read: {why}.", path=name, why=problem.strerror)) from None
    if len(content) > limits.FILE:
        raise too_big()
    return content


def decode(content: bytes) -> str:
    """Text with plain line ends and composed accents, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    if len(content) > limits.FILE:
        raise too_big()
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4").setLevel(logging.ERROR)  # it would warn on the terminal, even of an empty file
    read = UnicodeDammit(content, user_encodings=[json.detect_encoding(content), "windows-1252"])
    text = read.unicode_markup or ""
    if text and (read.contains_replacement_characters or not re.match("utf|windows-1252", str(read.original_encoding))):
        raise _not_text()  # the library guessed, and a wrong guess would garble names without a word
    text = _NEWLINE.sub("\n", text.replace("\ufeff", "").rstrip("\x00\x1a"))
    if found := _NOT_TEXT.search(text):
        line = text.count("\n", 0, found.start()) + 1
        where = _("Line {line} holds a control character (U+{code:04X}).", line=line, code=ord(found[0]))
        raise unreadable(f"{_not_text()} {where}", line)
    _check_accents(text)
    return unicodedata.normalize("NFC", text)


def _check_accents(text: str) -> None:
    """Composing or comparing a heap of accents on one letter takes a time that grows with its square."""
    if any(all(unicodedata.category(sign)[0] == "M" for sign in run[0]) for run in _RUN.finditer(text)):
        raise _not_text()


def _unescaped(data: T, text: str) -> T:
    """`data`, whose escapes may have hidden such a heap in `text`."""
    if "\\u" in text or "\\U" in text:
        _check_accents(repr(data))
    return data


def parse_json(text: str) -> Any:
    """JSON, and also the comma that people leave before a closing bracket."""
    depth, spare = 0, []
    for mark in _JSON_MARK.finditer(text):
        if mark[0] == ",":
            spare.append(mark.start())
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        if depth > limits.NESTING:
            raise too_deep()
    text = " ".join(text[start + 1 : end] for start, end in pairwise([-1, *spare, len(text)]))
    try:
        return _unescaped(json.loads(text, parse_float=_finite, parse_constant=_finite), text)
    except json.JSONDecodeError as problem:
        raise _broken("JSON", text, problem.lineno, problem.colno) from None
    except ValueError:
        raise unreadable(_("This file holds a number that is too long.")) from None


def _finite(text: str) -> float | None:
    """`NaN` and `1e999` could not be written as JSON again. JavaScript writes null for them."""
    number = float(text)
    return number if math.isfinite(number) else None


def parse_toml(text: str) -> dict[str, Any]:
    """TOML, and also what people type for it: accents or spaces in keys, curly quotes, no-break spaces."""
    import tomllib

    for mend in (False, True) if text.count("\n") < _MOST_MENDED else (False,):
        source = "\n".join(map(_mended, text.split("\n"))) if mend else text
        _check_toml_size(source)
        try:
            return _unescaped(tomllib.loads(source), source)
        except tomllib.TOMLDecodeError as problem:
            fault = str(problem)
        except ValueError:
            raise unreadable(_("This file holds a number that is too long.")) from None
    place = re.search(r"line (\d+), column (\d+)\)$", fault)
    line = int(place[1]) if place else text.rstrip().count("\n") + 1
    if re.match("Cannot (overwrite|declare|redefine|mutate)|Duplicate", fault):
        raise unreadable(_("Line {line} repeats an earlier key: {text}", line=line, text=_excerpt(text, line)), line)
    raise _broken("TOML", text, line)


def _check_toml_size(text: str) -> None:
    """Brackets and the dots of a key both nest, and tomllib is slow or overflows on either."""
    depth = dots = 0
    for count, found in enumerate(_TOML_MARK.finditer(text)):
        if count > _MOST_MARKS:
            raise ParaventError(Code.LIMIT, _("This file holds far more values than a sheet or a ruleset may."))
        mark = found[0][0]
        depth += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else 0 if mark in ",=\n" else dots
        if depth + dots > limits.NESTING:
            raise too_deep()


_KEY_PART = re.compile(r'"[^"]*"|[^."]+')
_HEADER = re.compile(r"(\s*\[+)([^\[\]]+)(\].*)")
_PAIR = re.compile(r'(\s*)((?:"[^"]*"|[^="#\[{])++)(=.*)')
_UNQUOTED = re.compile(r"= *((?:[0-9]+ ?[dD]|[^\W\d])[^\"#]*+)(#.*)?")


def _mended(line: str) -> str:
    """One line of TOML with plain signs, and quotes wherever they were left out."""
    if len(line) > limits.LINE:
        return line
    if line.startswith("```"):  # pasted from a chat or a manual
        return ""
    if line.count('"') < 2:
        line = re.sub("«[ \xa0\u202f]*|[ \xa0\u202f]*»", '"', line).translate(PLAIN)
    else:  # what is between straight quotes is the writer's own text
        line = '"'.join(part if place % 2 else part.translate(PLAIN) for place, part in enumerate(line.split('"')))
    found = _HEADER.fullmatch(line) or _PAIR.fullmatch(line)
    if not found:
        return line
    parts = filter(None, map(str.strip, _KEY_PART.findall(found[2])))
    key = ".".join(part if part[0] == '"' or part[0] == part[-1] == "'" else f'"{part}"' for part in parts)
    rest = found[3]
    if (bare := _UNQUOTED.fullmatch(rest)) and bare[1].strip() not in ("true", "false"):
        rest = f'= "{bare[1].strip()}"'
    return found[1] + key + rest


def _excerpt(text: str, line: int, column: int = 1) -> str:
    row = text.split("\n", line)[line - 1]
    return shortened(row[max(0, column - 30) :].strip(), 60)


def _broken(form: str, text: str, line: int, column: int = 1) -> ParaventError:
    shown = _excerpt(text, line, column) or _("the file ends too soon.")
    return unreadable(_("Line {line} is not valid {form}: {text}", line=line, form=form, text=shown), line)
