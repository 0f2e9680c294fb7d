"""Lists of macros: the `!macro add …` lines that people keep in their notes, and DiceParser's JSON alias file.

DiceParser's `--alias` file is an array of {pattern, cmd, comment, regexp}. Rolisteam, the tabletop that it comes from,
saves {pattern, command, comment, replace, enabled}, which is read too.
"""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from time import monotonic
from typing import Any

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.files import parse_json, unreadable
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word, shortened
from paravent.notation.macros import FALSE, TRUE, Macro, checked, read_macro, too_many

_ = Messages(__file__)

ADD = Word("add", "ajoute", "ajouter")

_ROWS = 30_000  # of one list, notes included
_SECONDS = 3  # to check the patterns of one list
_JSON = re.compile(r'\s*(?:\[\s*[{\]]|\{\s*["}])')
# What notes and chat put before a line: a bullet or a number, a quote mark, the backticks of code.
_MACRO = re.compile(r" *+(?:(?:[-*•>+]|[0-9]+[.)]) *+){0,3}(`{0,3}) *+([!/]?) *+macro +", re.IGNORECASE)
# Markdown's code, anywhere in a line: after a title, or in a cell of a table.
_CODE = re.compile(r"(?<!`)(`{1,3}) *+([!/]? *+macro +[^ `]+ +[^ `]+ +[^ `].*?)(?<!`)\1(?!`)", re.IGNORECASE)
_TITLED = re.compile(r"[^`:]{1,200}:[ *_]++([!/]macro +.*)", re.IGNORECASE)  # Skilled roll: !macro add …
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")
_FLAGS = {"regex": f" {TRUE.en}", "text": f" {FALSE.en}", "word": ""}


def read_list(text: str) -> list[Macro]:
    """The macros of a list in either format. One that cannot be read refuses the whole list."""
    if text.count("\n") > _ROWS:
        raise ParaventError(Code.LIMIT, _("A list of macros may have at most {most} lines.", most=_ROWS))
    if data := _json(text):
        entries = parse_json(data)
        entries = entries if isinstance(entries, list) else [entries]
        if len(entries) > _ROWS:
            raise too_many()
        readings = [(place, partial(_from_entry, entry)) for place, entry in enumerate(entries, 1)]
        return _read(readings, lambda place: _("Entry {place}:", place=place))
    lines = enumerate(text.split("\n"), 1)
    rows = [(place, partial(_from_row, macro)) for place, row in lines for macro in _macros_in(row)]
    return _read(rows, lambda place: _("Line {place}:", place=place))


def left_out(text: str) -> list[str]:
    """A warning for each line of notes that was not read as a macro, up to ten."""
    rows = () if _json(text) else enumerate(text.split("\n"), 1)
    notes = [(place, row) for place, row in rows if row.strip()[:1] not in ("", "#") and not _macros_in(row)]
    return [
        _("Line {place} is not a macro, and was left out: {text}", place=place, text=shortened(row.strip()))
        for place, row in [note for note in notes if note[1].strip(" `~|:-\r")][:10]
    ]


def _json(text: str) -> str | None:
    """The text if it is JSON, less the code fence or the comment lines that may have come with it."""
    bare = re.sub(r"(?m)^[ \t]*+(?:```|//|#).*", "", text)
    return bare if _JSON.match(bare) else None


def _read(readings: Sequence[tuple[int, Callable[[], Macro]]], where: Callable[[int], str]) -> list[Macro]:
    if not readings:
        raise unreadable(_("There is no macro here. Give “!macro add …” lines, or DiceParser's JSON alias file."))
    macros: dict[str, Macro] = {}
    deadline = monotonic() + _SECONDS
    for place, reading in readings:
        try:
            macro = reading()
        except ParaventError as error:
            raise ParaventError(error.code, f"{where(place)} {error.message}", error.at, error.line) from None
        macros[macro.pattern] = macro
        if len(macros) > limits.MACROS:
            raise too_many()
        if monotonic() > deadline:
            message = _(
                "A list's patterns may take {seconds} seconds to check, and these take longer.", seconds=_SECONDS
            )
            raise ParaventError(Code.LIMIT, message)
    return list(macros.values())


def _macros_in(row: str) -> list[str]:
    """The macro lines that a row of notes holds. One that opens with `#` is switched off, unless it is in code."""
    if _is_macro(row) and not (row.count("`") > 1 and _CODE.search(row[: 2 * limits.LINE])):
        return [row]
    if "macro" not in row.lower():
        return []
    found = [code[2] for code in _CODE.finditer(row[: 2 * limits.LINE])]
    if _is_macro(row) and "`" not in row[: row.lower().index("macro")]:
        found = [row]  # the backticks are in its body
    elif row.lstrip().startswith("|"):
        found = [macro.replace("\\|", "|") for macro in found]
    elif not found and not row.lstrip().startswith("#") and (titled := _TITLED.match(row)):
        found = [titled[1]]
    return [macro for macro in found if _is_macro(macro) and not _is_placeholder(macro)]


def _is_placeholder(macro: str) -> bool:
    """Notes explain the command, too: `!macro add <pattern> <body>`."""
    return bool(re.search(r"add +(?:<\w+> +<|PATTERN +[A-Z]+|\[\w+\] +\[)", macro[:100]))


def _is_macro(row: str) -> bool:
    """Prose may start with the word “macro” too; with a `!`, it is meant as a line."""
    reader = Reader(row[:200])
    found = reader.match(_MACRO)
    return bool(found and (reader.take(ADD) or (found[2] and reader.peek().strip("`") not in ("list", "liste"))))


def _from_row(row: str) -> Macro:
    if len(row) > limits.LINE + 100:
        raise ParaventError(Code.LIMIT, _("A macro may have at most {most} characters.", most=limits.LINE))
    found = Reader(row).match(_MACRO)
    assert found
    reader = Reader(row.rstrip().removesuffix(found[1]), found.end())
    reader.expect(ADD)
    return _printable(read_macro(reader))


def _from_entry(entry: Any) -> Macro:
    fields = (
        {key.lower(): value for key, value in entry.items() if value is not None} if isinstance(entry, dict) else {}
    )
    pattern, body = fields.get("pattern"), fields.get("cmd", fields.get("command"))
    if not (isinstance(pattern, str) and isinstance(body, str) and body.strip()):
        raise unreadable(_("A macro needs the texts “pattern” and “cmd”."))

    def flag(name: str, absent: bool) -> bool:
        value = str(fields.get(name, absent)).lower()
        if value not in ("true", "false", "1", "0"):
            raise unreadable(_("“{name}” must be true or false.", name=name))
        return value in ("true", "1")

    regular = flag("regexp", not flag("replace", True))
    macro = Macro(
        Reader(pattern).text.strip(),
        "\\n".join(body.strip().splitlines()),
        "regex" if regular else "word" if flag("word", False) else "text",
        flag("enabled", True),
        " ".join(str(fields.get("comment", "")).split()),
    )
    return checked(_printable(macro))


def _printable(macro: Macro) -> Macro:
    if _UNPRINTABLE.search(macro.pattern + macro.body + macro.comment):
        raise unreadable(_("This macro holds a character that is not text."))
    return macro


def as_lines(macros: Iterable[Macro]) -> str:
    """Lines to paste here or to DiceParser. A macro that is switched off is written as a note."""
    rows = []
    for macro in macros:
        words = f"{macro.pattern} {macro.body}{_FLAGS[macro.kind]}"
        try:
            plain = read_macro(Reader(words))[:3] == macro[:3]
        except ParaventError:
            plain = False
        if not plain:
            quoted = re.sub('(["“”])', r"\\\1", macro.body)
            words = f'{macro.pattern} "{quoted}"{_FLAGS[macro.kind]}'
        rows += [f"# {macro.comment}"] if macro.comment else []
        rows.append(f"{'' if macro.enabled else '# '}!macro add {words}")
    return "".join(row + "\n" for row in rows)


def as_json(macros: Iterable[Macro]) -> str:
    """DiceParser's alias file. It ignores `word` and `enabled`, which are there so that nothing is lost."""
    entries = [
        {"pattern": macro.pattern, "cmd": macro.body, "comment": macro.comment, "regexp": macro.kind == "regex"}
        | ({"word": True} if macro.kind == "word" else {})
        | ({} if macro.enabled else {"enabled": False})
        for macro in macros
    ]
    return json.dumps(entries, ensure_ascii=False, indent=2) + "\n"
