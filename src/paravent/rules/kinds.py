"""The kinds of value that an option takes: how each is read, checked, written and described."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from paravent.base import limits
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word

_ = Messages(__file__)

T = TypeVar("T")


class Kind(ABC, Generic[T]):
    placeholder = "N"  # stands for the value in `help`
    words: tuple[Word, ...] = ()  # the values that are words, for completion and menus
    first = "1"  # where the plus of an empty box starts, if the kind takes it

    @abstractmethod
    def read(self, reader: Reader) -> T: ...

    @abstractmethod
    def describe(self) -> str:
        """What it takes, to follow “is not” or “takes”: “a whole number from 1 to 3”."""

    def allows(self, value: T) -> bool:
        return True

    def write(self, value: T) -> str:
        """The value as `read` takes it back."""
        return str(value)


_WHOLE = re.compile(r"([+-]?) *([0-9]+)(?= |$)")


def whole(reader: Reader) -> int | None:
    found = reader.match(_WHOLE)
    return int(found[1] + found[2]) if found else None


class Number(Kind[int]):
    def __init__(self, low: int = 0, high: int = limits.NUMBER) -> None:
        self.low = low
        self.high = high
        self.placeholder = "±N" if low < 0 else "N" if high > 9 else f"{low}-{high}"

    def read(self, reader: Reader) -> int:
        number = whole(reader)
        if number is None:
            raise reader.wanted(_("a whole number"))
        return number

    def describe(self) -> str:
        return _("a whole number from {low} to {high}", low=self.low, high=self.high)

    def allows(self, value: int) -> bool:
        return self.low <= value <= self.high


_SERIES = re.compile(r"[0-9]{1,9}(?: *, *[0-9]{1,9})*(?= |$)")


class Numbers(Kind[tuple[int, ...]]):
    """Whole numbers with commas between them: from `fewest` to `most` of them, none above `high`."""

    def __init__(self, fewest: int, most: int, high: int, placeholder: str = "N,N,…") -> None:
        self.counts = range(fewest, most + 1)
        self.high = high
        self.placeholder = placeholder

    def read(self, reader: Reader) -> tuple[int, ...]:
        found = reader.match(_SERIES)
        if not found:
            raise reader.wanted(self.describe())
        return tuple(map(int, found[0].split(",")))

    def describe(self) -> str:
        count = str(self.counts[0]) + (f"–{self.counts[-1]}" if len(self.counts) > 1 else "")
        return _("{count} whole numbers from 0 to {high}, with commas between them", count=count, high=self.high)

    def allows(self, value: tuple[int, ...]) -> bool:
        return len(value) in self.counts and all(0 <= number <= self.high for number in value)

    def write(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value))


class OneOf(Kind[T]):
    """One of a few values, each with its word."""

    def __init__(self, values: Mapping[Word, T]) -> None:
        self.values = dict(values)
        self.words = tuple(values)

    @property
    def placeholder(self) -> str:  # type: ignore[override]
        return "|".join(map(str, self.words))

    def read(self, reader: Reader) -> T:
        if word := reader.take(*self.words):
            return self.values[word]
        raise reader.wanted(self.describe(), self.words)

    def describe(self) -> str:
        return _("one of {words}", words=", ".join(map(str, self.words)))

    def allows(self, value: T) -> bool:
        return value in self.values.values()

    def write(self, value: T) -> str:
        return next(str(word) for word, known in self.values.items() if known == value)


class Titled(OneOf[str]):
    """Words that mean nothing to a newcomer, each with a title for menus. A new table is asked for it outright."""

    def __init__(self, titles: Mapping[str, object]) -> None:
        super().__init__({Word(word): word for word in titles})
        self.titles = titles


def named(*words: Word) -> OneOf[str]:
    """Words that stand for their own English form."""
    return OneOf({word: word.en for word in words})


def numbers(*allowed: int) -> OneOf[int]:
    return OneOf({Word(str(number)): number for number in allowed})


YES = Word("yes", "oui", "true", "on")
NO = Word("no", "non", "false", "off")


class Switch(OneOf[bool]):
    """On when its word stands alone. `no` turns off a table's default."""

    placeholder: Any = ""

    def __init__(self) -> None:
        super().__init__({YES: True, NO: False})

    def read(self, reader: Reader) -> bool:
        return reader.take(YES, NO) is not NO
