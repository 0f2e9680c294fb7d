"""Where faces come from: the system's entropy, a seed, or real dice that someone typed in."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import count as counting

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages

_ = Messages(__file__)

_WORD = 1 << 32


class Chance:
    """An endless stream of unbiased whole numbers. It lasts over many lines."""

    __slots__ = ("_blocks", "_words")

    def __init__(self, blocks: Callable[[], Sequence[int]]) -> None:
        self._blocks = blocks
        self._words: list[int] = []

    def below(self, bound: int) -> int:
        """One of 0 … bound − 1."""
        if bound > _WORD:
            return self._large(bound)
        fair = _WORD - _WORD % bound  # words from here up would favour the low faces
        while True:
            try:
                word = self._words.pop()  # atomic, so two threads never share a word
            except IndexError:
                self._words.extend(self._blocks())
                continue
            if word < fair:
                return word % bound

    def _large(self, bound: int) -> int:
        while True:
            number = self.below(-(-bound // _WORD)) * _WORD + self.below(_WORD)
            if number < bound:
                return number


class Repeating(Chance):
    """The dice of a line that may have to be played again. Playing it again must never be a way to roll again."""

    __slots__ = ("_chance", "_drawn", "_left")

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._drawn: dict[int, list[int]] = {}  # by bound
        self._left: dict[int, list[int]] = {}

    @property
    def fell(self) -> bool:
        return bool(self._drawn)

    def from_the_start(self) -> "Repeating":
        self._left = {bound: numbers[::-1] for bound, numbers in self._drawn.items()}
        return self

    def below(self, bound: int) -> int:
        if left := self._left.get(bound):
            return left.pop()
        number = self._chance.below(bound)
        self._drawn.setdefault(bound, []).append(number)
        return number


ENTROPY = Chance(lambda: memoryview(os.urandom(4096)).cast("I").tolist())
if hasattr(os, "register_at_fork"):  # or a child would roll its parent's next dice
    os.register_at_fork(after_in_child=ENTROPY._words.clear)


def seeded(seed: int | str | None) -> Chance:
    """Repeatable dice, or the system's entropy for None.

    A hash of the seed and a counter, which unlike `random` is fixed for every Python and machine.
    """
    if seed is None:
        return ENTROPY
    from hashlib import shake_128
    from struct import unpack

    blocks: Iterator[int] = counting()
    return Chance(lambda: unpack("<128I", shake_128(f"{seed}:{next(blocks)}".encode()).digest(512)))


class Source:
    """The faces of one line. It counts them against the limit, and keeps them in `thrown`.

    `earlier` faces are served first: a choice replays its roll over the dice that are already on the table.
    """

    __slots__ = ("_chance", "_given", "_replayed", "thrown", "typed")

    def __init__(
        self, chance: Chance = ENTROPY, typed: Sequence[int] | None = None, earlier: Sequence[int] = ()
    ) -> None:
        self._chance = chance
        self._given = (*earlier, *typed) if typed else earlier
        self._replayed = len(earlier)
        self.typed = typed is not None
        self.thrown: list[int] = []

    def faces(self, count: int, sides: int, lowest: int = 1, *, any_size: bool = False) -> list[int]:
        """Throw `count` dice numbered from `lowest`. With `any_size`, typed faces may exceed `sides`."""
        done = len(self.thrown)
        if done + count > limits.DICE:
            raise too_many_dice()
        below = self._chance.below
        if self.typed or done < self._replayed:
            faces = self._read(count, sides, lowest, limits.SIDES if any_size else lowest + sides - 1)
            faces += [below(sides) + lowest for _die in range(count - len(faces))]
        else:
            faces = [below(sides) + lowest for _die in range(count)]
        self.thrown += faces
        return faces

    def pick(self, weights: Sequence[int]) -> int:
        """One item of a weighted list. Its face is its position from 1, whatever the weights."""
        if self.typed or len(self.thrown) < self._replayed:
            return self.faces(1, len(weights))[0]
        if len(self.thrown) >= limits.DICE:
            raise too_many_dice()
        left, position = self._chance.below(sum(weights)), 0
        while left >= 0:
            left -= weights[position]
            position += 1
        self.thrown.append(position)
        return position

    def finish(self) -> None:
        """Refuse typed faces that no die took."""
        used, given = len(self.thrown) - self._replayed, len(self._given) - self._replayed
        if used < given:
            message = (
                _.plural(
                    "Too many dice: this roll takes {n} face, not {given}.",
                    "Too many dice: this roll takes {n} faces, not {given}.",
                    used,
                    given=given,
                )
                if used > 0
                else _("No dice are thrown here, so none can be typed.")
            )
            raise ParaventError(Code.DICE, message)

    def _read(self, count: int, sides: int, lowest: int, highest: int) -> list[int]:
        done = len(self.thrown)
        faces = list(self._given[done : done + count])
        for place, face in enumerate(faces, done - self._replayed + 1):
            if not lowest <= face <= highest:
                message = _(
                    "Typed die number {place} cannot show {face}: its faces go from {low} to {high}.",
                    place=place,
                    face=face,
                    low=lowest,
                    high=highest,
                )
                raise ParaventError(Code.DICE, message)
        if self.typed and len(faces) < count:
            die = f"d{sides}" if lowest == 1 else f"d[{lowest}..{highest}]"
            message = _.plural(
                "Too few dice: after the {given} typed, throw {n} more {die} and add its face.",
                "Too few dice: after the {given} typed, throw {n} more {die} and add their faces.",
                count - len(faces),
                given=len(self._given) - self._replayed,
                die=die,
            )
            raise ParaventError(Code.DICE, message)
        return faces


def too_many_dice() -> ParaventError:
    return ParaventError(Code.LIMIT, _("One line may throw at most {most} dice.", most=limits.DICE))
