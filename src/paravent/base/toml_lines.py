"""Finds the line of a key in a TOML file, which tomllib does not tell."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from paravent.base.words import fold

Path = tuple[str, ...]

_TOKEN = re.compile(
    r'''#.*|"""(?:[^\\]|\\[\s\S])*?(?:"{3,5}|\\?\Z)|\'\'\'[\s\S]*?(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'|'''
    r"""[\[\]{}.,=\n]|[^\[\]{}.,=\n"#\s][^\[\]{}.,=\n"#]*"""
)


def line_of(text: str, path: Sequence[str]) -> int | None:
    """The first line of that key, or else of the nearest one that would hold it. A list's items count from "1"."""
    wanted, best, found = tuple(map(fold, path)), 0, None
    for keys, line in _keys(text):
        shared = next((n for n, (a, b) in enumerate(zip(keys, wanted, strict=False)) if a != b), None)
        if (depth := min(len(keys), len(wanted)) if shared is None else shared) > best:
            best, found = depth, line
    return found


def _keys(text: str) -> Iterator[tuple[Path, int]]:
    table: Path = ()
    repeats: Counter[Path] = Counter()  # of each [[header]]
    opened: list[tuple[Path, int | None]] = []  # each bracket's path, and for a list how many items it has had
    parts: list[str] = []
    value: Path | None = None  # the key whose value comes next
    header, line = 0, 1
    for token in (found[0] for found in _TOKEN.finditer(text)):
        above, items = opened[-1] if opened else (table, None)
        if items is not None and value is None and token[0] not in "#\n,]":
            value, opened[-1] = (*above, str(items + 1)), (above, items + 1)
            yield value, line
        if token == "[" and value is None:
            header += 1
        elif token == "]" and header:
            table = ()
            for place, part in enumerate(parts, 1):
                table += (part,)
                repeats[table] += header > 1 and place == len(parts)
                table += (str(repeats[table]),) if repeats[table] else ()
            parts, header = [], 0
            yield table, line
        elif token in ("[", "{") and value is not None:
            opened.append((value, 0 if token == "[" else None))
            value = None
        elif token in ("]", "}"):
            opened, value = opened[:-1], ()
        elif token == "," or (token == "\n" and not opened):
            parts, value = [], None
        elif token == "=" and value is None:
            parts, value = [], (*above, *parts)
            yield value, line
        elif value is None and token[0] not in "#.\n":
            parts.append(fold(token.strip().strip("\"'")))
        line += token.count("\n")
