"""Two solvers of absorbing Markov chains, for a duel's chances of each ending. They know no game."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from paravent.dice.budget import afford, out_of_reach
from paravent.rules.fights.autoplay import Attrition, Chain

_EXACT_BITS = 60_000  # of one exact number
_BOUNDED_BITS = 56
_MOST_VALUES = 5_000  # that one side's hit points can take
_MOST_STATES = 2_000  # of a chain
_ROUNDING = 1e-12  # far more than floats lose in a round
_LENGTH, _STUCK = "length", "stuck"

Number = Fraction | float


class Solved(NamedTuple):
    outcomes: dict[str, Fraction]  # first, second and tie, where they can happen
    length: Fraction
    margin: Fraction = Fraction(0)  # of each chance; 0 when all is exact
    stuck: Fraction = Fraction(0)  # the part of a tie in which both stand, and neither can ever win


def _rounded(outcomes: Mapping[str, Number], length: Number, unknown: Number, stuck: Number = 0) -> Solved:
    """Rounds a bounded answer to twelve decimals, and its margin upwards."""

    def short(value: Number) -> Fraction:
        return Fraction(round(value * 10**12), 10**12)

    margin = Fraction(int(unknown * 10**9) + 2, 10**9)
    return Solved(
        {name: short(chance) for name, chance in outcomes.items() if chance}, short(length), margin, short(stuck)
    )


def attrition(duel: Attrition, *, exact: bool) -> Solved:
    """Solves a duel of hit points. They only fall, so one pass from the highest to the lowest is enough.

    Chances are whole numbers over one scale. An exact scale has a die's denominator for each attack that the duel can
    last, and every division comes out even. On a small one, what the divisions drop is the margin.
    """
    whole = lcm(*(blow.chance.denominator for blows in duel.blows for blow in blows))
    # For each turn and each fighter: the weight of each loss.
    losses: list[list[dict[int, int]]] = [[defaultdict(int), defaultdict(int)] for _turn in (0, 1)]
    for turn, blows in enumerate(duel.blows):
        for chance, dealt, taken in blows:
            losses[turn][1 - turn if dealt else turn][dealt or taken] += int(chance * whole)
    sizes = [{*losses[0][who], *losses[1][who]} for who in (0, 1)]
    rows, columns = (_reachable(hp, own) for hp, own in zip(duel.hp, sizes, strict=True))
    longest = sum(-(-hp // min(own)) for hp, own in zip(duel.hp, sizes, strict=True) if own)
    bits = longest * whole.bit_length() if exact else _BOUNDED_BITS + whole.bit_length()
    if bits > _EXACT_BITS:
        raise out_of_reach()
    afford(
        len(rows) * len(columns) * (16 if exact else 4),
        bits * exact,
        held=4 * len(columns) * (len(rows) if exact else 1),
        by=30,
    )
    scale = whole**longest if exact else 1 << bits

    # The last place of a row, and the last row, gather the chance that a fighter is out.
    row_of, column_of = ({hp: place for place, hp in enumerate(values)} for values in (rows, columns))
    across = [
        [(weight, [column_of.get(hp - loss, -1) for hp in columns]) for loss, weight in losses[turn][1].items()]
        for turn in (0, 1)
    ]
    ahead: dict[int, list[list[int]]] = defaultdict(lambda: [[0] * (len(columns) + 1) for _turn in (0, 1)])
    ahead[0][0][0] = scale
    shift = whole.bit_length() - 1 if whole.bit_count() == 1 else 0  # much faster than a division
    first = visits = 0
    for place, hp in enumerate(rows):
        afford(0)
        row = ahead.pop(place, None)
        if row is None:
            continue
        moves = []
        for turn in (0, 1):
            down = [(weight, ahead[row_of.get(hp - loss, -1)][1 - turn]) for loss, weight in losses[turn][0].items()]
            moves.append((row[turn], row[1 - turn], across[turn], down))
        for column in range(len(columns)):
            for here, beside, sideways, down in moves:
                if share := here[column] >> shift if shift else here[column] // whole:
                    visits += share
                    for weight, following in sideways:
                        beside[following[column]] += share * weight
                    for weight, below in down:
                        below[column] += share * weight
        first += row[0][-1] + row[1][-1]
    second = sum(map(sum, ahead[-1]))
    outcomes = {name: Fraction(mass, scale) for name, mass in (("first", first), ("second", second)) if mass}
    length = Fraction(visits * whole, scale)
    return (
        Solved(outcomes, length) if first + second == scale else _rounded(outcomes, length, 1 - sum(outcomes.values()))
    )


def _reachable(hp: int, losses: set[int]) -> list[int]:
    """The hit points that a fighter can stand with, highest first."""
    found, fresh = {hp}, {hp}
    while fresh:
        fresh = {left - loss for left in fresh for loss in losses if left > loss} - found
        found |= fresh
        if len(found) > _MOST_VALUES:
            raise out_of_reach()
    return sorted(found, reverse=True)


def chain(duel: Chain, ending: Callable[[Any], str | None]) -> Solved:
    """Solves any chain by state elimination: each state in turn hands its chance on to its successors."""
    states, places, rows = [duel.start], {duel.start: 0}, list[dict[int | str, Any]]()
    for state in states:  # which grows
        row: dict[int | str, Any] = defaultdict(int, {_LENGTH: 1})
        for following, chance in duel.step(state).items():
            end = ending(following)
            if end is None and places.setdefault(following, len(states)) == len(states):
                states.append(following)
            row[end or places[following]] += chance
        rows.append(row)
        if len(states) > _MOST_STATES:
            raise out_of_reach()
    reach = [_reach(rows, place) for place in range(len(rows))]
    for place, reached in enumerate(reach):
        if reached.isdisjoint(("first", "second", "tie")):
            rows[place] = {_STUCK: 1}
    total: dict[int | str, Any] = defaultdict(int, {0: 1})
    # A state reaches more than any that cannot lead back to it, so in this order only loops need solving.
    left = {place: rows[place] for place in sorted(range(len(rows)), key=lambda place: -len(reach[place]))}
    for place in list(left):
        afford(0)
        row = left.pop(place)
        leaving = 1 - row.pop(place, 0)
        if leaving <= 0:  # a float that could not tell a way out from none
            raise out_of_reach()
        for earlier in (total, *left.values()):
            if arriving := earlier.pop(place, 0):
                visits = arriving / leaving if leaving != 1 else arriving
                for following, chance in row.items():
                    earlier[following] += visits * chance
    stuck, length = total[_STUCK], total[_LENGTH]
    outcomes = {"first": total["first"], "second": total["second"], "tie": total["tie"] + stuck}
    if duel.exact:
        return Solved({name: Fraction(p) for name, p in outcomes.items() if p}, Fraction(length), stuck=Fraction(stuck))
    # With totals left out, a duel that looks stuck may not be.
    return _rounded(outcomes, length, abs(1 - sum(outcomes.values())) + stuck + _ROUNDING * length, stuck)


def _reach(rows: Sequence[Mapping[int | str, Number]], start: int) -> set[int | str]:
    found: set[int | str] = {start}
    fresh = [start]
    while fresh:
        new = rows[fresh.pop()].keys() - found
        found |= new
        fresh += [place for place in new if isinstance(place, int)]
    return found
