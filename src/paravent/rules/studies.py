"""Studies of a game's rules, which it lists in `System.studies`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from paravent.base.locale import Text
from paravent.base.words import Word
from paravent.rules.figures import Chart, Grid
from paravent.rules.options import Option
from paravent.rules.rolls import Roll


class Finding(NamedTuple):
    caption: str  # what the table holds
    table: Grid
    charts: Sequence[Chart]
    conclusion: str
    margin: Fraction | None = None  # if its chances are estimates


class Study(NamedTuple):
    """`run` gets `roll` with the options that the line gave, and varies the others itself."""

    word: Word
    summary: Text
    roll: Roll
    takes: tuple[str, ...]  # the names of the roll's options that a line may give
    run: Callable[..., Finding]
    simulated: bool = False  # `run` also gets an `encounters.Simulator`, and takes a few seconds

    @property
    def options(self) -> list[Option[Any]]:
        return [self.option(name) for name in self.takes]

    def option(self, name: str) -> Option[Any]:
        """As a study's line reads it: it is optional, and a subject too comes after its word."""
        option: Option[Any] = object.__new__(Option)
        vars(option).update(
            vars(self.roll.options[name]), default=getattr(self.roll, name), subject=False, required=False
        )
        return option
