"""A message about to be sent, as plain data."""

import re
from collections.abc import Mapping
from enum import StrEnum
from hashlib import sha256
from typing import Any, NamedTuple

from paravent.discord.markdown import escaped

BUTTONS = 25  # Discord's limit for a message: five rows of five
LABEL = 80


class Act(StrEnum):
    """What a button does. The letters stay in old messages, so they never change."""

    CHOOSE = "c"
    AGAIN = "a"
    UNDO = "u"
    READ = "r"
    MOVES = "f"
    MOVE = "m"
    TELL = "t"
    EXPORT = "x"
    RESET = "n"
    RESTORE = "b"
    ANSWER = "w"
    WAY = "y"
    CLOSE = "z"
    RESULTS = "s"
    SHOW = "h"


class Press(NamedTuple):
    """All that a button knows. It is kept in the button itself, which therefore outlives the bot."""

    act: Act
    table: str
    entry: int = 0
    mark: str = ""  # which of several choices or moves

    def custom_id(self) -> str:
        return f"paravent:{self.act}:{self.table}:{self.entry}:{self.mark}"

    @classmethod
    def read(cls, custom_id: str) -> "Press | None":
        found = re.fullmatch(f"paravent:([{''.join(Act)}]):([0-9a-f]+):([0-9]{{1,18}}):([0-9a-f]*)", custom_id)
        return cls(Act(found[1]), found[2], int(found[3]), found[4]) if found else None


def mark(*parts: object) -> str:
    """A short name for a choice or a move, whose own words may not fit in a button."""
    return sha256(ascii(parts).encode()).hexdigest()[:16]


class Button(NamedTuple):
    label: str
    press: Press


class File(NamedTuple):
    name: str
    content: bytes


class Chart(NamedTuple):
    figure: Mapping[str, Any]
    language: str


class Reply(NamedTuple):
    content: str
    private: bool = False
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    chart: Chart | None = None  # added once drawn, so that the numbers never wait for it
    refusal: bool = False
    # Discord lets the readers of a command's answer see how it was filled in, so some are sent on their own.
    apart: "Reply | None" = None  # what its author is then told, if the bot cannot write there
    pings: tuple[int, ...] = ()  # the only people whom it notifies


def said(text: str, *, private: bool = True) -> list[Reply]:
    """An answer of the bot's own, in plain words."""
    return [Reply(escaped(text, 1_900), private)]
