"""Shows a file's roll: each pool with the dice that counted, its symbols, and each value."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from paravent.base.display import Heap, Look, Row, Shown
from paravent.base.locale import Messages
from paravent.rules.homebrew.formulas import Count, Highest, Lowest, Match, Run, Sum
from paravent.rules.homebrew.model import Judged
from paravent.rules.homebrew.throwing import Chain, Fallen, Pools, Readings

_ = Messages(__file__)


def rows(pools: Pools, readings: Readings, judged: Judged) -> Iterator[Row]:
    looks = _looks(readings)
    for name, chains in pools.items():
        if not chains:
            continue
        shown = [(chain, list(_shown(chain, looks.get((name, n), "")))) for n, chain in enumerate(chains)]
        alone = tuple(die for chain, dice in shown if len(chain.dice) == 1 for die in dice)
        heaps = [Heap(alone)] if alone else []
        heaps += [Heap(tuple(dice), _worth(chain)) for chain, dice in shown if len(chain.dice) > 1]
        symbols: Counter[str] = Counter()
        for worth in readings.worths[name]:
            symbols.update(dict(worth.symbols))
        yield Row(name, tuple(heaps), _listed(symbols.items()))
    for name, value in judged.values.items():
        yield Row(name, note=f"= {value}")
    if judged.outcome and judged.total is not None:
        yield Row(_("total"), note=f"= {judged.total}")


def _looks(readings: Readings) -> Mapping[tuple[str, int], Look]:
    """A die is marked if a count, a set or a row took it, and dropped if a keep left it and nothing else read it."""
    looks: dict[tuple[str, int], Look] = {}
    stages: tuple[tuple[tuple[type, ...], bool, Look], ...] = (
        ((Count, Match, Run), False, "blank"),
        ((Highest, Lowest), False, "dropped"),
        ((Highest, Lowest, Sum), True, ""),
        ((Count, Match, Run), True, "marked"),
    )
    read = [(one, set(one.counted(readings.dice(one), numbers))) for one, numbers in readings.made]
    for kinds, taken, look in stages:
        for reading, counted in read:
            if isinstance(reading, kinds):
                dice = ((name, n) for name in reading.pools for n in range(len(readings.worths[name])))
                looks.update({die: look for place, die in enumerate(dice) if (place in counted) is taken})
    return looks


def _shown(chain: Chain, look: Look) -> Iterator[Shown]:
    if chain.replaced:
        yield Shown(_face(chain.replaced), len(chain.replaced.die.faces), "rerolled")
    for fallen in chain.dice:
        face, own = fallen.face, look
        if look != "dropped" and face.then is not None:
            own = "opens"
        elif not look and not (face.value or face.symbols):
            own = "blank"
        yield Shown(_face(fallen), len(fallen.die.faces), own)


def _face(fallen: Fallen) -> int | str:
    """What is written on it: `3`, `hit`, `2×hit`, `1/-luck`."""
    value, symbols, _then = fallen.face
    if not symbols:
        return value if any(face.value for face in fallen.die.faces) else "·"
    signs = (name if count == 1 else f"-{name}" if count == -1 else f"{count}×{name}" for name, count in symbols)
    return "/".join([*([str(value)] if value else []), *signs])


def _worth(chain: Chain) -> str:
    return str(chain.worth.value or "")


def _listed(symbols: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {count}" for name, count in sorted(symbols))
