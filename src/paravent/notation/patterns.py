"""Users' regular expressions: checked before they are compiled, and compiled only when a line may need them."""

import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from paravent.base import limits
from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, language
from paravent.base.words import shortened

if TYPE_CHECKING:
    import regex

_ = Messages(__file__)

_SIZE = 20_000  # of a pattern with its repeats written out, which is what compiling it does
_FEW = 16  # repeats
_REPEAT = re.compile(r"([)\]]?)(?:\+|\{0*([0-9]{1,9}))")
_FLAGS = re.compile(r"\(\?[a-zA-Z0-9]*[fxV]")  # full case folding, or blanks that may hide what is repeated
_CALL = re.compile(r"(?<!\\)(?:\\\\)*\(\?(?:[R&]|P[>&]|[-+]?[0-9])|\\g<")
_TOKEN = re.compile(r"\\[^0-9a-zA-Z]|\\[dDsSwWbB]|\[\^?(?:[^\[\]\\]|\\.)+\]|\(\?:|\{[0-9]+(?:,[0-9]*)?\}|\([?*]|.")


def _invalid(pattern: str, why: str) -> ParaventError:
    message = _("“{pattern}” is not a valid regular expression: {why}.", pattern=shortened(pattern), why=why)
    return ParaventError(Code.MACRO, message)


def _size(pattern: str) -> int:
    """An upper bound: groups are taken as if they were all inside one another, and so are sets."""
    size, times, first_set = len(pattern), 1, pattern.find("[")
    odd = first_set >= 0 and _FLAGS.search(pattern)
    for found in _REPEAT.finditer(pattern):
        count = 1 + int(found[2] or 1)
        if found[1] == ")":
            times *= count
        elif count > _FEW and (found[1] or odd):  # each copy of a set holds all its members
            size += count * max(1, found.start() - first_set)
        else:
            size += count
    return size * times * (100 if odd and (times > _FEW or size > len(pattern) + 4 * _FEW) else 1)


def too_large(pattern: str) -> bool:
    return _size(pattern) > _SIZE


def refuse_endless(pattern: str) -> None:
    """Refuse, without compiling it, a pattern that asks for more than a line can hold."""
    if any(int(least or 1) > limits.LINE for _repeated, least in _REPEAT.findall(pattern)):
        raise _invalid(pattern, _("it repeats too much"))


@bounded(16, per_character=100, size=sys.getsizeof)
def compiled(pattern: str) -> "regex.Pattern[str]":
    import regex

    if too_large(pattern):
        raise _invalid(pattern, _("it repeats too much"))
    if _CALL.search(pattern):
        raise _invalid(pattern, _("it calls itself"))
    try:
        made = regex.compile(pattern, cache_pattern=False)
    except regex.error as problem:
        place = min((getattr(problem, "pos", None) or 0) + 1, len(pattern))
        where = _("look at character {place}", place=place)
        raise _invalid(pattern, f"{where} ({getattr(problem, 'msg', '')})" if language() == "en" else where) from None
    except Exception:  # the library has other ways to fail on a strange pattern, deep nesting among them
        raise _invalid(pattern, _("it cannot be compiled")) from None
    if made.flags & regex.REVERSE:
        raise _invalid(pattern, _("it searches backwards"))
    return made


@bounded(4)
def clue(pattern: str) -> str | None:
    """A text that every match holds, so that most lines never meet the pattern.

    It is empty if there is none, and None if the pattern has flags, references or anything else that is not plain.
    """
    runs, depth, forks = [""], 0, False
    for token in _TOKEN.findall(pattern):
        if token in ("\\", "[", "{", "(?", "(*"):
            return None
        forks = forks or (token == "|" and not depth)
        depth += (token in ("(", "(?:")) - (token == ")")
        if token in ("?", "*") or token[0] == "{":
            runs[-1] = runs[-1][:-1]  # what comes before may be left out
        if not depth and (token not in "^$.?*+)" if len(token) == 1 else token[0] == "\\" and not token[1].isalnum()):
            runs[-1] += token[-1]
        else:
            runs.append("")
    return "" if forks else max(runs, key=len)


@bounded(12, per_character=100, size=sys.getsizeof)
def _gate(patterns: tuple[str, ...]) -> "regex.Pattern[str] | None":
    import regex

    if sum(map(_size, patterns)) > 5 * _SIZE:
        return None
    # Groups are slow, and only the answer matters.
    plain = ("".join("(?:" if token == "(" else token for token in _TOKEN.findall(pattern)) for pattern in patterns)
    try:
        return regex.compile("|".join(plain), cache_pattern=False)
    except Exception:  # each is then tried alone, and says what is wrong with it
        return None


def none_match(patterns: tuple[str, ...], text: str, stretches: Iterable[tuple[int, int]]) -> bool:
    """Whether one quick search rules out all these plain patterns."""
    gate = _gate(patterns)
    try:
        return gate is not None and not any(gate.search(text, start, end, timeout=0.02) for start, end in stretches)
    except TimeoutError:
        return False
