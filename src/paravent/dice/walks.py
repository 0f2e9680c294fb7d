"""The exact absorption chances of a Markov chain, which may have cycles."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from heapq import heappop, heappush
from typing import Any, TypeVar

from paravent.dice.budget import afford

S = TypeVar("S", bound=Hashable)


class Trapped(Exception):
    """The walk can come to states that it never leaves."""


def ends(start: Mapping[S, Fraction], moves: Callable[[S], dict[S, Fraction] | None]) -> dict[S, Fraction]:
    """The chance of stopping at each state that has no moves.

    States are eliminated in the order that they are met, but those that start a circle come last.
    """
    rows: dict[S, dict[S, Fraction] | None] = {}
    order: dict[S, None] = {}
    circles: dict[S, None] = {}
    path: list[tuple[Any, Iterator[S]]] = [(None, iter(start))]
    while path:
        for state in path[-1][1]:
            if state not in rows:
                afford(0, held=30 * len(rows))
                rows[state] = row = moves(state)
                if row is not None:
                    path.append((state, iter(row)))
                    break
            elif state not in order and rows[state] is not None:
                circles[state] = None
        else:
            order[path.pop()[0]] = None
    reached = dict(start)
    gone: dict[S, int] = {}
    states = [state for state in reversed(order) if state in rows and state not in circles] + list(circles)
    for state in states:
        afford(0)
        row = rows[state] or {}
        back = sorted(gone[other] for other in row if other in gone)
        while back:
            afford(0)
            first = states[heappop(back)]
            onward = rows[first] or {}
            for other in onward:
                if other in gone and other not in row:
                    heappush(back, gone[other])
            spread(row, onward, row.pop(first))
        if stays := row.pop(state, 0):
            if stays == 1:
                raise Trapped
            rows[state] = row = {other: chance / (1 - stays) for other, chance in row.items()}
        spread(reached, row, reached.pop(state, Fraction(0)))
        gone[state] = len(gone)
    return reached


def spread(into: dict[S, Fraction], chances: Mapping[S, Fraction], share: Fraction) -> None:
    for state, chance in chances.items():
        into[state] = into[state] + share * chance if state in into else share * chance
