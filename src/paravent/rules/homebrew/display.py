"""Shows a file's roll: each pool with the dice that counted, its symbols, and each value."""

from collections import Counter
from collections.abc import Iterator, Mapping

from paravent.base.display import Heap, Look, Row, Shown
from paravent.base.locale import Messages
from paravent.rules.homebrew.formulas import Count, Highest, Lowest, Match, Run, Sum, Worth
from paravent.rules.homebrew.model import Die, Judged
from paravent.rules.homebrew.throwing import Chain, Fallen, Pools, Readings

_ = Messages(__file__)


def rows(pools: Pools, readings: Readings, judged: Judged) -> Iterator[Row]:
    looks = _looks(readings)
    for name, chains in pools.items():
        if not chains:
            continue
        heaps: dict[tuple[str, int], list[Shown]] = {}  # by what each die is worth; one that added others stands apart
        for place, (chain, worth) in enumerate(zip(chains, readings.worths[name], strict=True)):
            note = _written(worth) if len(chain.dice) > 1 or _by_position(chain.dice[0].die) else ""
            heap = heaps.setdefault((note, place if len(chain.dice) > 1 else -1), [])
            heap += _shown(chain, looks.get((name, place), ""))
        symbols: Counter[str] = Counter()
        for worth in readings.worths[name]:
            symbols.update(dict(worth.symbols))
        told = tuple(Heap(tuple(dice), note) for (note, _place), dice in heaps.items())
        yield Row(name, told, "= " + _written(Worth(0, tuple(symbols.items()))) if any(symbols.values()) else "")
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


def _by_position(die: Die) -> bool:
    """A face that is more than a number shows its position, as it is typed, with what it is worth beside it."""
    return bool(die.name) and any(face.symbols or face.then is not None for face in die.faces)


def _face(fallen: Fallen) -> int:
    return fallen.number if _by_position(fallen.die) else fallen.face.value


def _written(worth: Worth) -> str:
    symbols = (f"{count} {name}" for name, count in sorted(worth.symbols) if count)
    return ", ".join([*([str(worth.value)] if worth.value else []), *symbols])
