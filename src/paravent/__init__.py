"""Dice, verdicts and exact odds for Fish8, Face8, the D6 family and SagaS.

The names in `__all__` are the public API. `paravent.kit` has those for writing a game.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from paravent.base.errors import ParaventError
from paravent.base.result import Result
from paravent.dice.sources import seeded as _seeded

if TYPE_CHECKING:
    from paravent.analysis.odds import Odds
    from paravent.base.words import Word
    from paravent.rules.rolls import Roll
    from paravent.table.api import Table

__all__ = ["Odds", "ParaventError", "Result", "Table", "odds", "roll"]

# Imported on first use, so that a roll does not wait for them.
_LATE = {"Odds": "paravent.analysis.odds", "Table": "paravent.table.api"}


def roll(line: str, seed: int | None = None) -> Result:
    """Roll a line, such as "fish8 4 vs 5". The same seed gives the same dice."""
    from paravent.lines.results import roll_line
    from paravent.systems import INSTALLED

    return roll_line(line, INSTALLED, _commands, _seeded(seed))


def odds(line: "str | Roll") -> "Odds":
    """The chances of a line, or of a rule of your own written with `paravent.kit`, as fractions."""
    from paravent.analysis.odds import odds_of
    from paravent.lines.results import unrolled
    from paravent.systems import INSTALLED

    return odds_of(unrolled(line, INSTALLED, _commands) if isinstance(line, str) else line, INSTALLED)


def _commands() -> "list[Word]":
    from paravent.table import command, dispatch  # noqa: F401 - it loads the declarations

    return command.words()


def __getattr__(name: str) -> Any:
    if name in _LATE:
        return getattr(import_module(_LATE[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
