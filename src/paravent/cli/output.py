"""Answers and refusals, on a terminal or a pipe."""

import io
import os
import re
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple, TextIO

import click

from paravent.base.display import Span
from paravent.base.errors import ParaventError
from paravent.base.result import Result

_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "label": {"fg": "cyan"},
    "note": {"dim": True},
    "blank": {"dim": True},
    "marked": {"fg": "magenta", "bold": True},
    "opens": {"fg": "yellow", "bold": True},
    "dropped": {"dim": True},
    "rerolled": {"dim": True},
    "verdict": {"bold": True},
    "good": {"fg": "green", "bold": True},
    "mixed": {"fg": "yellow", "bold": True},
    "bad": {"fg": "red", "bold": True},
}
_COLOURS = {"red", "green", "yellow", "blue", "magenta", "cyan", "white", "black"}
# Names and texts may come from a file or another seat, and must not drive the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# Legal inside a JSON string, but a line break to many readers.
_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_SEEN = 36  # characters shown on each side of an error's place


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


class Output(NamedTuple):
    json: bool = False

    def result(self, result: Result) -> None:
        if self.json:
            _write_json(result.to_json())
        else:
            _write(result.display.lines(), sys.stdout)

    def error(self, error: ParaventError) -> None:
        if self.json:
            _write_json(error.to_json())
        else:
            _write([[Span("✗ ", "bad"), Span(error.message)], *_pointer(error)], sys.stderr)


def _write_json(data: dict[str, object]) -> None:
    import json

    print(json.dumps(data, ensure_ascii=False).translate(_BREAKS), flush=True)


def _write(lines: Iterable[list[Span]], stream: TextIO) -> None:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    text = "\n".join("".join(_styled(span, coloured) for span in line) for line in lines)
    click.echo(text, stream, color=coloured)


def _styled(span: Span, coloured: bool) -> str:
    text = _CONTROL.sub("\ufffd", span.text)
    style = _STYLES.get(span.style, {})
    if span.colour in _COLOURS:
        style = {**style, "fg": span.colour}
    elif re.fullmatch("#[0-9a-fA-F]{6}", span.colour):
        style = {**style, "fg": tuple(bytes.fromhex(span.colour[1:]))}
    return click.style(text, **style) if coloured and style else text


def _pointer(error: ParaventError) -> list[list[Span]]:
    """The line, with the faulty place underlined."""
    if error.at is None or not error.line or not error.line.strip():
        return []
    line = re.sub(r"\s", " ", error.line)
    start, end = error.at[0], min(error.at[1], error.at[0] + _SEEN)
    before = "…" + line[start - _SEEN : start] if start > _SEEN else line[:start].lstrip()
    after = line[start : end + _SEEN].rstrip() + ("…" if line[end + _SEEN :].strip() else "")
    return [[Span(f"  {before}{after}")], [Span("  " + " " * len(before) + "^" * max(1, end - start), "bad")]]


def has_keyboard() -> bool:
    """Whether someone can answer a question. On Windows, `isatty` is also true of NUL, which a service is given."""
    if sys.platform == "win32" and sys.stdin and sys.stdin.isatty():
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return bool(sys.stdin and sys.stdin.isatty())
