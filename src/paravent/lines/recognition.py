"""Recognises a roll that is written in our own forms: one of a game's rolls, or a plain expression."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word, fold, hint
from paravent.lines.plain import Plain, read_plain
from paravent.lines.table_dice import under_defaults
from paravent.notation.tree import Clash
from paravent.rules.catalogue import Catalogue
from paravent.rules.options import UNDER, read_options
from paravent.rules.rolls import NOTHING, Roll
from paravent.rules.system import System

if TYPE_CHECKING:
    from paravent.notation.macros import Macros

_ = Messages(__file__)

Request = Roll | Plain
Variables = Callable[[str], int | None]
Commands = Callable[[], Iterable[Word]]


class Reading(NamedTuple):
    """A request, and what else its words held."""

    request: Request
    label: str | None = None  # typed with no `#`
    borrowed: bool = False  # it is in another tool's form
    clashes: tuple[tuple[str, str], ...] = ()  # each kind of `Clash`, and the roll for the other meaning

    def labelled(self, label: str | None) -> str | None:
        """With the label that follows a `#`."""
        if self.label and label:
            return label if label.startswith(self.label) else f"{self.label} {label}"
        return label or self.label

    def notes(self, but: str = "") -> list[str]:
        from paravent.lines.foreign import note

        return [note(kind, other) for kind, other in self.clashes if kind != but]


class Setting(NamedTuple):
    """What a line is read with: the games, and what a table adds."""

    games: Catalogue
    macros: "Macros | None" = None
    defaults: Mapping[str, str] = NOTHING  # by the option's English word
    variable: Variables | None = None  # the value of `${name}`
    commands: Commands = tuple  # called only to explain a line that opens with no roll
    heard: Callable[[Reading, Reader], None] | None = None  # told of each reading that is more than its request


_NAME = re.compile(r"[^\W\d_][\w-]*")
_DIE = re.compile(r"d[0-9]+")
_CODE = re.compile(r"[0-9]+ ?[dD]|\$")
_SHORTHAND = re.compile(r"([1-9][0-9]{0,8})[dD]([a-zA-Z]*)(?: *\+ *([0-9]{1,9}))?(?= |$)")
_VARIABLE = re.compile(r"\$\{([^{}]*)\}")
_FATE = r'"[^"]*"|(?<![^\W\d])([dD]F)(?![^\W\d_])'
_WORDS = re.compile(r"[^ =-][^ =]*")


def as_written(body: str, at: int, setting: Setting) -> Reading:
    request = _recognise(Reader(body, at), setting)
    if isinstance(request, Plain):
        line, clashes, instructions = (
            request.expression.line,
            request.expression.clashes,
            request.expression.instructions,
        )
        start, end = instructions[0].at[0], instructions[-1].at[1]
    elif found := _SHORTHAND.match(Reader(body).text, Reader(body, at).at):
        line, clashes, (start, end) = body, (), found.span()
    else:
        return Reading(request)
    if "F" in line:
        clashes += tuple(
            Clash("fate", one.span(), "dfate") for one in re.compile(_FATE).finditer(line, start, end) if one[1]
        )
    others: dict[str, str] = {}
    for kind, (left, right), other in clashes:
        others.setdefault(kind, line[start:left] + other + line[right:end])
    return Reading(request, None, line != body, tuple(others.items()))


def names_game(body: str, at: int, games: Catalogue) -> bool:
    return _system(Reader(body, at), games) is not None


def _recognise(reader: Reader, setting: Setting) -> Request:
    games, defaults, variable = setting.games, setting.defaults, setting.variable
    if reader.done:
        raise reader.error(Code.MISSING, _("What shall be rolled? Try “2d6+1” or “fish8 4 vs 5”."))
    if system := _system(reader, games):
        reader = with_variables(reader, variable)
        roll = _roll_of(system, reader)
        return read_roll(roll, reader, _subjects(roll, system, reader), defaults)
    if shorthand := _shorthand(reader, setting):
        return shorthand
    start, first = reader.at, reader.peek()
    try:
        return read_plain(reader, under_defaults(games, defaults), variable)
    except ParaventError as error:
        if error.code is Code.UNKNOWN_WORD and error.at and error.at[0] == start:
            raise _unknown_opening(first, start, reader.line, setting) from None
        raise


def _system(reader: Reader, games: Catalogue) -> System | None:
    """The game that the next word names. `d6` is also a die: it names the game only before a code or a roll's word."""
    word = reader.peek()
    if not _NAME.fullmatch(word):
        return None
    end = reader.at + len(word)
    if _DIE.fullmatch(word.lower()) and not _CODE.match(reader.text, (after := Reader(reader.line, end)).at):
        system = games.find(word) if after.peek().isalpha() else None
        system = system if system and after.take(*_own_words(system)) else None
    else:
        system = games.find(word)
    if system:
        reader.move(end)
    return system


def _own_words(system: System) -> list[Word]:
    return [roll.words[1] for roll in system.rolls if len(roll.words) > 1]


def _roll_of(system: System, reader: Reader) -> type[Roll]:
    words, rolls = _own_words(system), {roll.words[1:]: roll for roll in system.rolls}
    word = reader.take(*words) if () in rolls else reader.expect(*words)
    return rolls[(word,) if word else ()]


def _subjects(roll: type[Roll], system: System, reader: Reader) -> dict[str, object]:
    values = {}
    for option in roll.options.values():
        if not option.subject:  # subjects come first
            break
        if getattr(roll, "in_file", False):
            reader.take(option.word)
        typed = reader.peek()
        if not option.required and (reader.done or any(one.word.matches(typed) for one in roll.options.values())):
            continue
        try:
            values[option.name] = option.read(reader)
        except ParaventError as error:
            if error.code is Code.RANGE:
                raise
            needs = _("“{roll}” starts with “{option}”.", roll=" ".join(map(str, roll.words)), option=option.word)
            message = f"{needs} {error.message}{hint(typed, _own_words(system))}"
            raise ParaventError(error.code, message, error.at, error.line) from None
    return values


def read_roll(roll: type[Roll], reader: Reader, given: Mapping[str, object], defaults: Mapping[str, str]) -> Roll:
    """The roll with the values already `given`, the options left on the line, and the table's defaults."""
    return roll.over(read_options(reader, roll.options.values(), given=given), defaults)


def with_variables(reader: Reader, variable: Variables | None) -> Reader:
    """A reader on the same line, with the number of each `${name}` in its place."""

    def number(found: re.Match[str]) -> str:
        value = variable(found[1]) if variable else None
        if value is None:
            message = _("No character is speaking who has “{name}”.", name=found[1])
            raise ParaventError(Code.NOT_FOUND, message, found.span(), reader.line)
        return str(value)

    return Reader(_VARIABLE.sub(number, reader.line), reader.at) if "${" in reader.line else reader


def _shorthand(reader: Reader, setting: Setting) -> Roll | None:
    """The game's roll that a whole expression stands for, if nothing but that roll's options follows."""
    if setting.variable and '"' not in reader.text:  # a text keeps its `${name}`
        reader = with_variables(reader, setting.variable)
    found = _SHORTHAND.match(reader.text, reader.at)
    if not found:
        return None
    rest = Reader(reader.line, found.end())
    words = [fold(word) for word in _WORDS.findall(rest.text, rest.at)]
    shape = int(found[1]), found[2].lower(), int(found[3]) if found[3] else None
    short = next(filter(None, (system.shorthand and system.shorthand(*shape) for system in setting.games)), None)
    if short is None or any(word in UNDER.forms for word in words):
        return None
    opens_with_option = words and any(words[0] in option.word.forms for option in short.roll.options.values())
    if not (opens_with_option or (rest.done and not short.needs_options)):
        return None
    return read_roll(short.roll, rest, short.values, setting.defaults)


def _unknown_opening(word: str, start: int, line: str, setting: Setting) -> ParaventError:
    reader = Reader(line, start)
    if any(command.matches(word) for command in setting.commands()):
        return reader.error(Code.USAGE, _("“{word}” is a command, and a roll is needed here.", word=word))
    return reader.unknown([*setting.games.words(), *setting.commands()])
