"""Reading names from a line. One that is known needs no quotes, however many words it has."""

import re
from collections.abc import Callable
from typing import TypeVar

from paravent.base.reader import Reader

T = TypeVar("T")

MOST_WORDS = 8

_PIECE = re.compile(r'"([^"]*)"|([^ ",+=]+)')


def piece(reader: Reader) -> str | None:
    """Read a word, or several in quotes."""
    found = reader.match(_PIECE)
    return found[found.lastindex or 0] if found else None


def known(reader: Reader, find: Callable[[str], T | None]) -> T | None:
    """Read the longest run of words that `find` knows. If there is none, nothing is read."""
    probe, words, best = Reader(reader.line, reader.at), list[str](), None
    while len(words) < MOST_WORDS and (word := piece(probe)) is not None:
        words.append(word)
        found = find(" ".join(words))
        # Names match whatever their dashes, but the one that follows a name is a minus sign.
        if found is not None and (word.strip("-") or found != best):
            best = found
            reader.move(probe.at)
    return best
