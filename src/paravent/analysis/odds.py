"""The odds of any roll."""

from collections.abc import Callable
from fractions import Fraction

from paravent.analysis.method import Method, Reckoning
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.lines.request import Request
from paravent.rules.catalogue import Catalogue

Resolve = Callable[[str, int], Request]  # reads the roll that starts at this place of a line, as a table would


class Odds:
    """The chances of one roll. Each figure is computed when it is first read, or refused, within about five seconds."""

    __slots__ = ("_games", "_work")

    def __init__(self, request: Request, games: Catalogue) -> None:
        self._work, self._games = Reckoning(request), games

    def __repr__(self) -> str:
        return f"<Odds of {self._work.request.line()}>"

    def __str__(self) -> str:
        from paravent.analysis.reports import report

        return report(self._work.request, self._games).text

    @property
    def method(self) -> Method:
        return self._work.method

    @property
    def margin(self) -> Fraction | None:
        """How far a chance may be from the truth: for certain if `bounded`, 99 times in 100 if `sampled`."""
        return self._work.margin

    @property
    def outcomes(self) -> dict[str, Fraction]:
        """The chance of each possible outcome, by its code."""
        return self._work.outcomes

    @property
    def success(self) -> Fraction | None:
        """The chance of success. None with no difficulty, or if outcomes are neither good nor bad, like wounds."""
        return self._work.success

    @property
    def mean(self) -> Fraction | None:
        """The mean total. None if no dice are thrown, or if the chances are exact but this is out of reach."""
        return self._work.mean

    @property
    def variance(self) -> Fraction | None:
        return self._work.variance

    def at_least(self, total: int | Fraction) -> Fraction:
        return self._work.read(lambda distribution: distribution.at_least(total))

    def at_most(self, total: int | Fraction) -> Fraction:
        return self._work.read(lambda distribution: distribution.at_most(total))


def odds_of(request: Request, games: Catalogue | None = None) -> Odds:
    """`games` matter only to its text, which has their advice."""
    return Odds(request, games or Catalogue())


def answer(reader: Reader, resolve: Resolve, games: Catalogue) -> Result:
    """`odds ROLL`"""
    from paravent.analysis.reports import report

    return report(resolve(reader.line, reader.at), games)
