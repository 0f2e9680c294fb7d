"""A difficulty with its usual values, some of which have a name."""

from collections.abc import Iterable, Mapping

from paravent.base import limits
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.kinds import Number


class Scale(Number):
    """A line may give a name for its number. The GM's form offers the `steps`."""

    def __init__(self, low: int, high: int = limits.NUMBER, *, steps: Iterable[int], names: Mapping[Word, int]) -> None:
        super().__init__(low, high)
        self.steps, self.names = tuple(steps), dict(names)

    def read(self, reader: Reader) -> int:
        word = reader.take(*self.names)
        return self.names[word] if word else super().read(reader)
