"""The chances of one die of a file, with all the dice that it adds."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import inf, lcm
from typing import Any

from paravent.dice import series
from paravent.dice.budget import afford, out_of_reach
from paravent.dice.distributions import Distribution, rational
from paravent.dice.face_by_face import Sums, added
from paravent.dice.series import Poly
from paravent.dice.walks import ends
from paravent.rules.homebrew.model import Face, Hand

State = tuple[int | None, Sums]  # the die to throw next, and what the chain has come to


def weighed(hand: Hand, die: int) -> dict[Face, int]:
    """The weight of each face, once those that are thrown again have been."""
    faces = hand.dice[die].faces
    again = {number for number in hand.again if number <= len(faces)} if die == 0 else set()
    weights: dict[Face, int] = defaultdict(int)
    for number, face in enumerate(faces, 1):
        weights[face] += len(again) + len(faces) * (number not in again) if again else 1
    return weights


def reached(hand: Hand, start: int) -> set[int]:
    """The dice that this one may add, however far down its chain."""
    found, waiting = set[int](), [start]
    while waiting:
        new = {face.then for face in hand.dice[waiting.pop()].faces if face.then is not None} - found
        found |= new
        waiting += new
    return found


def looping(hand: Hand) -> list[Face]:
    """The faces that one chain may show again and again."""
    onward = {die: reached(hand, die) for die in reached(hand, 0)}
    return [face for die in onward for face in hand.dice[die].faces if die in onward.get(face.then, ())]  # type: ignore[arg-type]


def distribution(hand: Hand, worth: Callable[[Face], int]) -> Distribution:
    """Of the chain's worth, uncut. Each die's generating function is linear in the others', and they are eliminated."""
    rows: dict[int, dict[int | None, Poly]] = {}  # Σ row[die] × die's function + row[None] = 0
    for die in sorted({0} | reached(hand, 0)):
        faces = weighed(hand, die)
        row = rows[die] = {die: {0: -sum(faces.values())}}
        for face, weight in faces.items():
            row[face.then] = series.plus(row.get(face.then, {}), {worth(face): weight})
    while len(rows) > 1:
        die, gone = rows.popitem()
        for row in rows.values():
            if scale := row.pop(die, None):
                for key in (row.keys() | gone.keys()) - {die}:
                    afford(0)
                    own, through = series.times(row.get(key, {}), gone[die]), series.times(gone.get(key, {}), scale)
                    row[key] = series.plus(own, through, -1)
    return rational(rows[0][None], rows[0][0])


def chain_weights(
    hand: Hand, worth: Callable[[Face], Sums], caps: Sequence[float], leeway: Fraction
) -> dict[Sums, int]:
    """The weight of all that a chain can come to, each sum stopped at its cap.

    A sum with no cap may grow for ever. Then the longest chains are cut short, if their chance is within `leeway`.
    """
    tables = {die: [(f.then, worth(f), n) for f, n in weighed(hand, die).items()] for die in {0} | reached(hand, 0)}

    def moves(state: State) -> dict[State, Fraction] | None:
        die, sums = state
        if die is None:
            return None
        ways: dict[State, int] = defaultdict(int)
        for then, more, weight in tables[die]:
            ways[then, added(sums, more, caps)] += weight
        whole = sum(ways.values())
        return {following: Fraction(weight, whole) for following, weight in ways.items()}

    chances: dict[State, Fraction] = {(0, (0,) * len(caps)): Fraction(1)}
    if not any(n and cap == inf for face in looping(hand) for n, cap in zip(worth(face), caps, strict=True)):
        chances = ends(chances, moves)
    elif not leeway:
        raise out_of_reach()
    else:
        chances = _followed(chances, moves, leeway)
    whole = lcm(*{chance.denominator for chance in chances.values()})
    afford(3 * len(chances), whole.bit_length(), held=len(chances))
    weights: dict[Sums, int] = defaultdict(int)
    for (_die, sums), chance in chances.items():
        weights[sums] += chance.numerator * (whole // chance.denominator)
    return weights


def _followed(going: dict[State, Fraction], moves: Callable[[State], Any], leeway: Fraction) -> dict[State, Fraction]:
    ended: dict[State, Fraction] = defaultdict(Fraction)
    while sum(going.values()) > leeway:
        wave, going = going, defaultdict(Fraction)
        for state, chance in wave.items():
            afford(0, chance.denominator.bit_length(), held=8 * (len(ended) + len(going)))
            for following, share in moves(state).items():
                (ended if following[0] is None else going)[following] += chance * share
    return ended | going
