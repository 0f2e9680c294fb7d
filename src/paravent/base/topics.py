"""Help topics: each part of the product declares its own topics."""

from enum import Enum
from typing import NamedTuple

from paravent.base.locale import Messages, Text
from paravent.base.words import Word

_ = Messages(__file__)


class Origin(Enum):
    """Whose rule it is. A house rule is never presented as the game's."""

    DOCUMENT = _.later("document")
    RULING = _.later("ruling")
    OUTSIDE = _.later("outside")
    HOUSE = _.later("house rule")

    def __str__(self) -> str:
        return str(self.value)


class Rule(NamedTuple):
    text: Text
    origin: Origin = Origin.DOCUMENT


class Example(NamedTuple):
    """A line that works, which a test proves. It is a message too, so that French readers get French words."""

    line: Text
    meaning: Text


class Topic(NamedTuple):
    """A page of `help`. Its examples are played in order, at an empty table."""

    word: Word
    summary: Text
    forms: tuple[tuple[Text, Text], ...] = ()  # how to write it, and what it does
    rules: tuple[Rule, ...] = ()
    examples: tuple[Example, ...] = ()
