"""Playing one batch of fights. A batch depends on nothing but its encounter, its number and the seed."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any

from paravent.dice.budget import OutOfReach
from paravent.dice.pools import Pool, Tally
from paravent.dice.sources import Chance, Source
from paravent.dice.tallies import by_marks
from paravent.dice.throws import Throw
from paravent.rules.fights.autoplay import Arena, Score, spread
from paravent.rules.rolls import Roll, Rolled

LONGEST = 20_000  # the work after which a fight is left undecided

_TABULATED = 24  # dice in a pool; more are thrown one by one
_UNREACHED = Fraction(1, 2**56)  # less than a draw can tell from nothing
_REMEMBERED = 200_000
_NO_POOL: tuple[list[float], list[Tally]] = ([], [Tally(0)])


class _Overlong(Exception):
    pass


@lru_cache(maxsize=256)
def _tabulated(pool: Pool) -> tuple[list[float], list[Tally]]:
    """A pool's tallies, and where each ends on the line from 0 to 1."""
    shares = {
        Tally(total, marks): share * chance
        for marks, (share, distribution) in by_marks(pool).items()
        for total, chance in spread(distribution, _UNREACHED).items()
    }
    return list(map(float, accumulate(shares.values())))[:-1], list(shares)


class Sampler:
    """Makes rolls fast: one draw from a pool's exact distribution stands for all its dice, and the roll judges it."""

    def __init__(self) -> None:
        self._random = Random()  # `random()` alone is promised to repeat on every Python
        self._makers: dict[int, Callable[[], Rolled]] = {}  # by the identity of a roll, which its maker keeps alive
        self._held = 0
        self.work = self.limit = 0

    def reseed(self, seed: str) -> None:
        self._random.seed(seed)
        self.work = 0
        if self._held > _REMEMBERED:
            self._makers, self._held = {}, 0

    def roll(self, roll: Roll) -> Rolled:
        self.work += 1
        maker = self._makers.get(id(roll))
        if maker is None:
            maker = self._makers[id(roll)] = self._maker(roll)
            self._held += 10
        return maker()

    def pick(self, foes: Sequence[int]) -> int:
        return foes[int(self._random.random() * len(foes))]

    def _maker(self, roll: Roll) -> Callable[[], Rolled]:
        if roll.difficulty_dice():
            return lambda: self._thrown(roll)
        if roll.automatic():
            automatic = roll.make(Source())
            return lambda: automatic
        own, opposing, _first = roll.dice()
        try:
            if max(own.size, opposing.size if opposing else 0) > _TABULATED:
                return lambda: self._thrown(roll)
            (ends, tallies), (their_ends, theirs) = _tabulated(own), _tabulated(opposing) if opposing else _NO_POOL
        except OutOfReach:
            return lambda: self._thrown(roll)
        draw, size, made = self._random.random, len(tallies), dict[int, Rolled]()

        def make() -> Rolled:
            case = bisect(ends, draw()) + (size * bisect(their_ends, draw()) if opposing else 0)
            if (rolled := made.get(case)) is None:
                tally, other = tallies[case % size], theirs[case // size]
                throws = Throw((), (), tally), Throw((), (), other) if opposing else None
                rolled = made[case] = Rolled(roll, roll.judge(tally, other), *throws)
                self._held += 1
            return rolled

        return make

    def _thrown(self, roll: Roll) -> Rolled:
        source = Source(Chance(lambda: [int(self._random.random() * 2**32) for _word in range(32)]))
        rolled = roll.make(source)
        self.work += len(source.thrown) // 3
        if self.work > self.limit:
            raise _Overlong
        return rolled


def play(arena: Arena[Any, Any], dice: Sampler, seed: str, fights: int) -> Score:
    dice.reseed(seed)
    focused = [arena.encounter.sides[side].orders.target == "focus" for side in arena.sides]
    start, advance, standing_in, ending_of, roll = arena.start(), arena.advance, arena.standing, arena.ending, dice.roll
    effort = 1 + len(focused) // 8  # of a round, besides its rolls

    def pick(who: int, foes: Sequence[int]) -> int:
        return foes[0] if focused[who] else dice.pick(foes)

    endings, survivals, lengths = Counter[str](), Counter[int](), 0
    for _fight in range(fights):
        state, ending, length, dice.limit = start, None, 0, dice.work + LONGEST
        try:
            while ending is None and dice.work < dice.limit:
                state = advance(state, roll, pick)
                ending = ending_of(standing_in(state))
                dice.work += effort
                length += 1
        except _Overlong:
            pass
        endings[ending or "undecided"] += 1
        survivals.update(standing_in(state))
        lengths += length if ending else 0
    return Score(fights, dict(endings), lengths, [fights - survivals[who] for who in range(len(focused))], dice.work)


def added(one: Score, other: Score) -> Score:
    endings = dict(Counter(one.endings) + Counter(other.endings))
    down = [own + more for own, more in zip(one.down, other.down, strict=True)]
    return Score(one.fights + other.fights, endings, one.length + other.length, down, one.work + other.work)
