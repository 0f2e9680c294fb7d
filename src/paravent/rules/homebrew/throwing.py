"""Throws the pools of a file's roll, and reads them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from paravent.dice.sources import Source
from paravent.rules.homebrew.formulas import Reading, Worth
from paravent.rules.homebrew.model import Die, Face, Hand


class Fallen(NamedTuple):
    die: Die
    number: int  # from 1

    @property
    def face(self) -> Face:
        return self.die.faces[self.number - 1]


class Chain(NamedTuple):
    """One die of a pool, with those that it added."""

    dice: tuple[Fallen, ...]
    replaced: Fallen | None = None  # what it showed before it was thrown again

    @property
    def worth(self) -> Worth:
        symbols: Counter[str] = Counter()
        for fallen in self.dice:
            symbols.update(dict(fallen.face.symbols))
        return Worth(sum(fallen.face.value for fallen in self.dice), tuple(symbols.items()))


Pools = Mapping[str, Sequence[Chain]]


def throw(hands: Sequence[Hand], source: Source, lying: Pools) -> Pools:
    """In the order of typed faces. The dice already `lying` there stay, as far as the hands still call for them."""
    pools = {}
    for hand in hands:
        kept = [chain for chain in lying.get(hand.name, ())[: hand.size] if chain.dice[0].die == hand.dice[0]]
        pools[hand.name] = kept + [Chain((one,)) for one in _cast([hand.dice[0]] * (hand.size - len(kept)), source)]
    for hand in hands:
        _add_waves(hand, pools[hand.name], source)
    for hand in hands:
        chains = pools[hand.name]
        places = [n for n, chain in enumerate(chains) if not chain.replaced and chain.dice[0].number in hand.again]
        for place, fallen in zip(places, _cast([hand.dice[0]] * len(places), source), strict=True):
            chains[place] = Chain((fallen,), chains[place].dice[0])
    return pools


def _add_waves(hand: Hand, chains: list[Chain], source: Source) -> None:
    places: Iterable[int] = range(len(chains))
    while wave := {n: hand.dice[then] for n in places if (then := chains[n].dice[-1].face.then) is not None}:
        for place, fallen in zip(wave, _cast(wave.values(), source), strict=True):
            chains[place] = Chain((*chains[place].dice, fallen))
        places = wave


def _cast(dice: Iterable[Die], source: Source) -> list[Fallen]:
    rows = [(die, len(list(same))) for die, same in groupby(dice)]
    return [Fallen(die, number) for die, count in rows for number in source.faces(count, len(die.faces))]


class Readings:
    """The `read` of real dice. It remembers what it was asked, for the display."""

    def __init__(self, pools: Pools) -> None:
        self.worths = {name: [chain.worth for chain in chains] for name, chains in pools.items()}
        self.made: dict[tuple[Reading, tuple[int, ...]], int] = {}

    def dice(self, reading: Reading) -> list[Worth]:
        return [worth for name in reading.pools for worth in self.worths[name]]

    def __call__(self, reading: Reading, numbers: tuple[int, ...]) -> int:
        if (reading, numbers) not in self.made:
            self.made[reading, numbers] = reading.of(self.dice(reading), numbers)
        return self.made[reading, numbers]
