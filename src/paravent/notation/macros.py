"""A table's macros, and their expansion in a line."""

import re
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Literal, NamedTuple

from paravent.base import limits
from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word, shortened
from paravent.notation.labels import with_repeat
from paravent.notation.patterns import clue, compiled, none_match, refuse_endless, too_large
from paravent.notation.scanner import QUOTED

_ = Messages(__file__)

SECONDS = 1  # that the patterns may take over one line
_REPLACEMENTS = 4_000

TRUE = Word("True", "Vrai")
FALSE = Word("False", "Faux")
_DICE = Word("dice", "dés")

_GUARDED = re.compile(rf"{QUOTED}|\$\{{[^{{}}]*\}}|[\[\]{{}}#]")
_GROUP = re.compile(r"\\([1-9])([0-9]?)")


class Macro(NamedTuple):
    pattern: str
    body: str
    kind: Literal["regex", "text", "word"] = "word"
    enabled: bool = True  # an imported list may hold macros that are switched off
    comment: str = ""


def read_macro(reader: Reader) -> Macro:
    """Read the words after `macro add`: PATTERN BODY [True|False]."""
    start = reader.at
    pattern = reader.text[start:].partition(" ")[0]
    reader.move(start + len(pattern))
    at = reader.at
    text = reader.text[at:].rstrip()
    before, _space, last = text.rpartition(" ")
    kind: Literal["regex", "text", "word"] = (
        "regex" if TRUE.matches(last) else "text" if FALSE.matches(last) else "word"
    )
    if kind != "word":
        text = before.rstrip()
        if text.endswith(' True"') and len(re.findall(r'(?<!\\)"', text)) % 2:  # a doubled ending
            text = text.removesuffix('True"').rstrip()
    body = reader.rest()[: len(text)]
    if len(text) > 1 and text[0] == text[-1] == '"' and not re.search(r'(?<!\\)["“”]', body[1:-1]):
        body = re.sub(r'\\(["“”])', r"\1", body[1:-1]).strip()
    if not body:
        example = _("macro add axe 1d12+3")
        raise reader.error(Code.MISSING, _("A macro needs a pattern and a body, like “{example}”.", example=example))
    try:
        return checked(Macro(pattern, body, kind))
    except ParaventError as error:
        raise ParaventError(error.code, error.message, (start, start + len(pattern)), reader.line) from None


def checked(macro: Macro, *, stored: bool = False) -> Macro:
    """One that is already `stored` is let through if it is only useless or too large, so that its table still opens."""
    if not macro.pattern or " " in macro.pattern:
        raise ParaventError(Code.MACRO, _("A macro's pattern is one word, with no spaces."))
    if len(macro.pattern) + len(macro.body) > limits.LINE or len(macro.comment) > limits.LINE:
        raise ParaventError(Code.LIMIT, _("A macro may have at most {most} characters.", most=limits.LINE))
    if macro.kind == "regex":
        if not stored:
            refuse_endless(macro.pattern)
        if not (stored and too_large(macro.pattern)):
            compiled(macro.pattern)
    return macro


class Expansion(NamedTuple):
    text: str
    used: tuple[str, ...] = ()  # the patterns of the macros that made it
    label: str | None = None  # the first that a body holds

    def explain(self, error: ParaventError) -> ParaventError:
        """The same error, telling where the line that it is about came from."""
        names = ", ".join(_("“{sign}”", sign=shortened(pattern)) for pattern in self.used[:5])
        through = _.plural(
            "Through the macro {names}, the line reads: {text}",
            "Through the macros {names}, the line reads: {text}",
            len(self.used),
            names=names + ("…" if self.used[5:] else ""),
            text=shortened(self.text, 500),
        )
        line, message = error.line or self.text, error.message
        if error.code is Code.UNKNOWN_WORD and error.at and _DICE.matches(line[slice(*error.at)]):
            message = _("A macro cannot hold typed dice: take them out of it, and type them after it on the line.")
        return ParaventError(error.code, f"{message} {through}", error.at, line)


class Macros:
    """Macros in the order of their adding. Changing them gives another `Macros`."""

    __slots__ = ("_index", "_latest", "_macros")

    def __init__(self, macros: Iterable[Macro] = ()) -> None:
        self._macros = tuple(macros)
        self._index: _Index | None = None
        self._latest: tuple[str, Expansion] | None = None  # for a line that is played again

    def __iter__(self) -> Iterator[Macro]:
        return iter(self._macros)

    def __len__(self) -> int:
        return len(self._macros)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Macros) and other._macros == self._macros

    def __hash__(self) -> int:
        return hash(self._macros)

    def extended(self, macros: Iterable[Macro]) -> "Macros":
        """With these too. One that has the pattern of an earlier macro replaces it, and keeps its number."""
        by_pattern = {macro.pattern: macro for macro in (*self._macros, *macros)}
        if len(by_pattern) > limits.MACROS:
            raise too_many()
        return Macros(by_pattern.values())

    def listing(self) -> str:
        """Each macro's number, pattern and body."""
        kinds = {"regex": _("regular expression"), "text": _("anywhere"), "word": _("word")}
        rows = []
        for number, macro in enumerate(self):
            about = ", ".join(filter(None, (kinds[macro.kind], "" if macro.enabled else _("off"), macro.comment)))
            rows.append(f"{number:>3}  {macro.pattern}  →  {macro.body}  ({about})")
        return "\n".join(rows) or _("There are no macros yet. Try “{example}”.", example=_("macro add axe 1d12+3"))

    def expand(self, text: str) -> Expansion:
        """`text` is a line without its typed dice and its label."""
        if (latest := self._latest) and latest[0] == text:
            return latest[1]
        if self._index is None:
            self._index = _index(self._macros)
        expander = _Expander(self._macros, self._index)
        expanded = expander.expand(text.strip(), 0, 0)
        expansion = Expansion(expanded, tuple(expander.used), expander.label) if expander.used else Expansion(text)
        self._latest = text, expansion
        return expansion


def too_many() -> ParaventError:
    return ParaventError(Code.LIMIT, _("A table may have at most {most} macros.", most=limits.MACROS))


class _Index(NamedTuple):
    """An index of the macros, so that a line is not tried against each in turn."""

    clues: tuple[tuple[int, str], ...]  # the numbers of macros, and a text that must be there for each to match
    gated: tuple[int, ...]  # plain regular expressions with no such text
    patterns: tuple[str, ...]  # theirs


@bounded(8)
def _index(macros: tuple[Macro, ...]) -> _Index:
    clues = {n: clue(m.pattern) if m.kind == "regex" else m.pattern for n, m in enumerate(macros) if m.enabled}
    gated = tuple(number for number, text in clues.items() if text == "")
    others = tuple((number, text or "") for number, text in clues.items() if text != "")
    return _Index(others, gated, tuple(macros[number].pattern for number in gated))


class _Match(NamedTuple):
    """A macro found in a line. The leftmost wins, then the longest, then the oldest."""

    start: int
    shortness: int
    number: int
    groups: tuple[tuple[int, int], ...] = ()


class _Expander:
    def __init__(self, macros: tuple[Macro, ...], index: _Index) -> None:
        self.macros = macros
        self.index = index
        self.used: dict[str, None] = {}
        self.label: str | None = None
        self.replacements = 0
        self.deadline = monotonic() + SECONDS

    def expand(self, line: str, oldest: int, depth: int) -> str:
        """`line`, through the macros from number `oldest` on."""
        line, stretches = self._stretches(with_repeat(line) if depth and "#" in line else line)
        text = Reader(line).text
        clues, gated, patterns = self.index
        numbers = [number for number, clue in clues if clue in text and number >= oldest]
        if gated and (depth or len(stretches) > 10 or not none_match(patterns, text, stretches)):
            numbers += [number for number in gated if number >= oldest]
        expanded, done = "", 0
        for start, end in stretches if numbers else ():
            matches = [found for number in numbers if (found := self._find(number, text, start, end))]
            while matches:
                first = min(matches)
                expanded += line[done : first.start] + self._body(first, line, depth)
                done = first.start - first.shortness
                if len(expanded) > limits.LINE:
                    raise self._too_much()
                later = (m if m.start >= done else self._find(m.number, text, done, end) for m in matches)
                matches = [found for found in later if found]
        if len(expanded) + len(line) - done > limits.LINE:
            raise self._too_much()
        return expanded + line[done:]

    def _stretches(self, line: str) -> tuple[str, list[tuple[int, int]]]:
        """The line without its label, and the spans of it that macros may touch."""
        stretches, start, depth = [], 0, 0
        for found in _GUARDED.finditer(line):
            if len(found[0]) > 1:
                stretches.append((start, found.start()))
                start = found.end()
            elif found[0] != "#":
                depth = depth + 1 if found[0] in "[{" else max(0, depth - 1)
            elif not depth:
                self.label = self.label or line[found.end() :].strip() or None
                line = line[: found.start()].rstrip()
                break
        return line, [(start, end) for start, end in (*stretches, (start, len(line))) if start < end]

    def _find(self, number: int, text: str, start: int, end: int) -> _Match | None:
        pattern, _body, kind, *_more = self.macros[number]
        try:
            if (left := self.deadline - monotonic()) <= 0:
                raise TimeoutError
            if kind == "regex":
                for found in compiled(pattern).finditer(text, start, end, timeout=left):
                    if start <= found.start() < found.end() <= end:
                        return _Match(found.start(), found.start() - found.end(), number, found.regs)
                return None
        except (TimeoutError, MemoryError):
            message = _(
                "Macros may take {seconds} second over a line, and “{pattern}” took longer.",
                seconds=SECONDS,
                pattern=shortened(pattern),
            )
            raise ParaventError(Code.LIMIT, message) from None
        while (at := text.find(pattern, start, end)) >= 0:
            touching = text[max(0, at - 1) : at] + text[at + len(pattern) : at + len(pattern) + 1]
            if kind == "text" or not any(sign.isalnum() or sign == "_" for sign in touching):
                return _Match(at, -len(pattern), number)
            start = at + 1
        return None

    def _body(self, found: _Match, line: str, depth: int) -> str:
        macro = self.macros[found.number]
        self.used[macro.pattern] = None
        self.replacements += 1
        if self.replacements > _REPLACEMENTS:
            raise self._too_much()
        if depth == limits.NESTING:
            message = _("Macros may call one another at most {most} deep.", most=limits.NESTING)
            raise ParaventError(Code.LIMIT, message)

        def group(asked: re.Match[str]) -> str:
            for number, rest in ((asked[1] + asked[2], ""), (asked[1], asked[2])):
                if int(number) < len(found.groups):
                    start, end = found.groups[int(number)]
                    return line[start:end] + rest
            return asked[0]

        body = _GROUP.sub(group, macro.body) if found.groups else macro.body
        if len(body) > limits.LINE:
            raise self._too_much()
        return self.expand(body, found.number + 1, depth + 1)

    def _too_much(self) -> ParaventError:
        pattern = shortened(next(iter(self.used), ""))
        message = _("The macro “{pattern}” grows past {most} characters.", pattern=pattern, most=limits.LINE)
        return ParaventError(Code.LIMIT, message)
