"""The games that a line may name: the installed ones, and perhaps a table's own."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache

from paravent.base.words import Word
from paravent.dice.pools import Die
from paravent.rules.rolls import Roll
from paravent.rules.system import System

Make = Callable[..., System | tuple[System, ...]]


class Catalogue:
    """An immutable collection of games, empty unless a subclass fills it. It can be a cache key, and be pickled."""

    own: tuple[System, ...] = ()  # what `adding` added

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

    def adding(self, make: Make, *sources: Hashable) -> "Catalogue":
        """These games and `make(*sources)`, one or several, each in place of any game of the same name.

        Classes made at run time cannot be pickled, so a worker makes the game again: `make` must be a module's
        function, and `sources` plain data. The same arguments give the same catalogue, which keeps caches warm.
        """
        return _extended(self, make, sources)


class _Extended(Catalogue):
    def __init__(self, base: Catalogue, make: Make, sources: tuple[Hashable, ...]) -> None:
        made = make(*sources)
        self._base, self._recipe = base, (base, make, *sources)
        self.own = made if isinstance(made, tuple) else (made,)
        self._by_word = {system.word.en: system for system in self.own}
        for system in self.own:
            system.found_by = self.find

    def __iter__(self) -> Iterator[System]:
        yield from (system for system in self._base if system.word.en not in self._by_word)
        yield from self.own

    def find(self, name: str) -> System | None:
        found = next((system for system in self.own if system.word.matches(name)), None) or self._base.find(name)
        return found and self._by_word.get(found.word.en, found)

    def adding(self, make: Make, *sources: Hashable) -> Catalogue:
        return self if (make, *sources) == self._recipe[1:] else super().adding(make, *sources)

    def __reduce__(self) -> tuple[object, ...]:
        return Catalogue.adding, self._recipe


_extended = lru_cache(maxsize=64)(_Extended)
