"""The games. Each folder here is one, and so is each `paravent.systems` entry point of another package.

A game is imported only when a line names it, and entry points are read only when no folder answers.
"""

import os
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import fold
from paravent.rules.catalogue import Catalogue
from paravent.rules.system import System

_ = Messages(__file__)


@cache
def _folders() -> tuple[str, ...]:
    return tuple(sorted(entry.name for entry in os.scandir(__path__[0]) if entry.is_dir() and entry.name[0].isalpha()))


@cache
def _built_in(name: str) -> System:
    system: System = import_module(f"{__name__}.{name}").SYSTEM
    system.found_by = INSTALLED.find
    return system


@cache
def _plug_ins() -> dict[str, System | ParaventError]:
    from importlib.metadata import entry_points

    found: dict[str, System | ParaventError] = {}
    for entry in entry_points(group=__name__):
        try:
            system = entry.load()
            if not isinstance(system, System):
                raise TypeError(f"{entry.value} is not a System")
            system.found_by = INSTALLED.find
            found[fold(entry.name)] = system
        except Exception as problem:  # one broken package must not stop the other games
            message = _("The game “{name}” is installed but cannot be loaded: {why}", name=entry.name, why=problem)
            found[fold(entry.name)] = ParaventError(Code.USAGE, message)
    return found


class _Installed(Catalogue):
    def __iter__(self) -> Iterator[System]:
        yield from map(_built_in, _folders())
        yield from (system for system in _plug_ins().values() if isinstance(system, System))

    def find(self, name: str) -> System | None:
        folded = fold(name)
        if folded in _folders():
            return _built_in(folded)
        system = super().find(name)
        if system is None and isinstance(broken := _plug_ins().get(folded), ParaventError):
            raise broken
        return system

    def __reduce__(self) -> str:
        return "INSTALLED"


INSTALLED: Catalogue = _Installed()
