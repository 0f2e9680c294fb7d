"""A command's one declaration, which dispatch, help, completion, the shell, the pages and the bot all read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cache
from pkgutil import resolve_name
from typing import Any

from paravent.base.locale import Text
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.topics import Topic
from paravent.base.words import Word, fold
from paravent.table.context import Context
from paravent.table.prompts import ID

Candidates = Iterable[Word | str]


class Access(Enum):
    WRITE = auto()
    READ = auto()
    HEAVY = auto()  # read-only and perhaps slow: it is run as a job, outside any transaction


class Secrecy(Enum):
    """Whether a line's refusal may give something away, by a name that it suggests or a value that it quotes."""

    NONE = auto()
    GM = auto()  # when it is the GM's, who may name a character that the players have not met
    ALWAYS = auto()


COMMANDS: dict[str, "Command"] = {}  # by English word
_BY_FORM: dict[str, "Command"] = {}


@dataclass(frozen=True, eq=False)
class Command:
    """Declaring a command registers it."""

    word: Word
    _: KW_ONLY
    run: Callable[[Context, Reader], Result]  # the reader is past the word
    help: Topic | None
    access: Access = Access.WRITE
    secrecy: Secrecy = Secrecy.NONE
    actions: tuple[Word, ...] = ()  # the words that may come next, and that a button may write
    complete: Callable[[Context, list[str]], Candidates] | None = None  # from the words after it; else its actions
    yields: bool = False  # its word is newer than some tables: a macro or a trait of that name keeps it
    dice: bool = False  # the line may give `dice`
    label: bool = True  # a `#` opens a label
    before_roll: bool = False  # a roll follows the word
    after_secret: bool = False  # `secret` may come before its word, and its handler then reads both
    names: bool = False  # characters' names follow the word
    upload: bool = False  # its `import` takes a file
    figure: bool = False  # its answer can be a chart or a CSV file
    luck: bool = False  # its job is given the log's random rolls
    shell: Text | None = None  # its summary, if it is a subcommand of `paravent`
    slash: Text | None = None  # its summary, if it asks for a slash command that takes the rest of its line

    def __post_init__(self) -> None:
        COMMANDS[self.word.en] = self
        _BY_FORM.update(dict.fromkeys(self.word.forms, self))


def find(typed: str) -> Command | None:
    return _BY_FORM.get(fold(typed))


def words() -> list[Word]:
    return [command.word for command in COMMANDS.values()]


def lazy(name: str) -> Callable[..., Any]:
    """The function `module:name`, imported at its first call. Every table loads every declaration, but no more."""
    return lambda *arguments: _resolved(name)(*arguments)


_resolved = cache(resolve_name)
_ID = re.compile(r"(?<![^ ])-{0,2}([^ =]+)[ =]+([0-9]{1,18}) *$")


def take_id(reader: Reader) -> tuple[Reader, int | None]:
    """The reader without the `id N` that may end its line."""
    found = _ID.search(reader.text, reader.at)
    if found and ID.matches(found[1]):
        return Reader(reader.line[: found.start()], min(reader.at, found.start())), int(found[2])
    return reader, None
