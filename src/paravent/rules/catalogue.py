"""The games that a line may name: the installed ones, and perhaps a table's own."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache

from paravent.base.words import Word
from paravent.dice.pools import Die
from paravent.rules.rolls import Roll
from paravent.rules.system import System


class Catalogue:
    """An immutable collection of games, empty unless a subclass fills it. It can be a cache key, and be pickled."""

    def __iter__(self) -> Iterator[System]:
        return iter(())

    def find(self, name: str) -> System | None:
        """The game of that name, in either language."""
        return next((system for system in self if system.word.matches(name)), None)

    def words(self) -> list[Word]:
        return [system.word for system in self]

    def rolls(self) -> list[type[Roll]]:
        return [roll for system in self for roll in system.rolls]

    def die(self, letters: str) -> Die | None:
        """The die that these letters stand for after `d`: "f" in `4df`."""
        return next((system.dice[letters] for system in self if letters in system.dice), None)

    def adding(self, make: Callable[..., System], *sources: Hashable) -> "Catalogue":
        """These games and `make(*sources)`, which takes the place of any game of the same name.

        Classes made at run time cannot be pickled, so a worker makes the game again: `make` must be a module's
        function, and `sources` plain data. The same arguments give the same catalogue, which keeps caches warm.
        """
        return _extended(self, make, sources)


class _Extended(Catalogue):
    def __init__(self, base: Catalogue, make: Callable[..., System], sources: tuple[Hashable, ...]) -> None:
        self._base, self._own, self._recipe = base, make(*sources), (base, make, *sources)
        self._own.found_by = self.find

    def __iter__(self) -> Iterator[System]:
        yield from (system for system in self._base if system.word.en != self._own.word.en)
        yield self._own

    def find(self, name: str) -> System | None:
        found = self._own if self._own.word.matches(name) else self._base.find(name)
        return self._own if found and found.word.en == self._own.word.en else found

    def __reduce__(self) -> tuple[object, ...]:
        return Catalogue.adding, self._recipe


_extended = lru_cache(maxsize=64)(_Extended)
