"""A game's dice inside an expression follow the table's defaults, as they do alone: `(4df)` scores like `4df`."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from paravent.dice.pools import Die
from paravent.rules.catalogue import Catalogue
from paravent.rules.system import System

Defaults = tuple[tuple[str, str], ...]


def under_defaults(games: Catalogue, defaults: Mapping[str, str]) -> Catalogue:
    return _ruled(games, tuple(defaults.items())) if defaults else games


class _Ruled(Catalogue):
    def __init__(self, games: Catalogue, defaults: Defaults) -> None:
        self._games, self._defaults = games, defaults

    def __iter__(self) -> Iterator[System]:
        return iter(self._games)

    def die(self, letters: str) -> Die | None:
        """The die of the roll that one such die stands for."""
        system = next((system for system in self if letters in system.dice), None)
        short = system.shorthand(1, letters, None) if system and system.shorthand else None
        if short is None or short.needs_options:
            return self._games.die(letters)
        return short.roll.over(short.values, dict(self._defaults)).dice().own.dice[0][0]

    def __reduce__(self) -> tuple[object, ...]:
        return under_defaults, (self._games, dict(self._defaults))


_ruled = lru_cache(maxsize=64)(_Ruled)
