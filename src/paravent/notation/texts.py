"""Filling the placeholders of texts."""

from collections.abc import Iterable, Sequence

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import shortened
from paravent.notation.arithmetic import decimal
from paravent.notation.run import Pool, RolledDie, Run, once
from paravent.notation.tree import Hole, Number, Text

_ = Messages(__file__)


def within_branch(text: Text, run: Run) -> Text:
    """Inside a branch, `%1`, `%3` and the instruction's own `$n` are the tested value."""
    if run.tested is None or not text.speaks:
        return text
    tested = decimal(run.number(run.tested))
    own = (("%", 1), ("%", 3), ("$", len(run.done) + 1))
    parts = (_shaped(tested, part, run) if isinstance(part, Hole) and part[:2] in own else part for part in text.parts)
    return Text(tuple(parts), True)


def joined(items: Sequence["Text | Number"], run: Run) -> Text:
    parts: list[str | Hole] = []
    for item in items:
        pieces = item.parts if isinstance(item, Text) else (decimal(item),)
        run.write(1 + sum(len(piece) for piece in pieces))
        parts += [*pieces, ","]
    return Text(tuple(parts[:-1]), any(isinstance(item, Text) and item.speaks for item in items))


def spoken(values: Sequence["Number | str"], run: Run) -> list[str]:
    """The texts that held a placeholder. When there are some, they stand for the line's results."""
    pairs = zip(values, run.done, strict=True)
    return [str(value) for value, done in pairs if isinstance(done.value, Text) and done.value.speaks]


def filled(values: Sequence["Number | Text"], run: Run) -> list["Number | str"]:
    """The values of a line that has run, with its texts written out."""
    written: dict[int, str] = {}

    def result(place: int, within: tuple[int, ...]) -> str:
        value = values[place]
        if not isinstance(value, Text):
            return decimal(value)
        if place not in written:
            pieces = []
            for part in value.parts:
                pieces.append(part if isinstance(part, str) else _shaped(hole(part, (*within, place)), part, run))
                run.write(len(pieces[-1]))
            written[place] = "".join(pieces)
        return written[place]

    def hole(part: Hole, within: tuple[int, ...]) -> str:
        run.spend(1 + (len(values) if part.sign == "%" else 0))
        if part.sign == "%":
            if part.number == 2:
                pools = [pool for done in (*run.merged, *run.done) for pool in done.pools]
                return _dice(_once(pools, (pool.order for pool in pools), run), run)
            numbers = [value for value in values if not isinstance(value, Text)]
            return ",".join(map(decimal, numbers if part.number == 1 else numbers[-1:]))
        place = part.number - 1
        if not 0 <= place < len(values):
            name = shortened(f"{part.sign}{part.number}")
            raise ParaventError(Code.NOT_FOUND, _("{name} names no instruction.", name=name), part.at)
        if part.sign == "@":
            return _dice(_counted(run.done[place].pools, run), run)
        if place in within:
            raise ParaventError(Code.ENDLESS, _("This text would have to contain itself."), part.at)
        if len(within) > limits.NESTING:
            raise ParaventError(Code.LIMIT, _("Texts may be nested at most {most} deep.", most=limits.NESTING), part.at)
        return result(place, within)

    return [result(place, ()) if isinstance(value, Text) else value for place, value in enumerate(values)]


def _shaped(text: str, hole: Hole, run: Run) -> str:
    run.spend(len(text) >> 4)
    if hole.part is not None:
        parts = text.split(",")
        if hole.part >= len(parts):
            message = _("“{text}” has parts from 0 to {last} only.", text=shortened(text), last=len(parts) - 1)
            raise ParaventError(Code.RANGE, message, hole.at)
        text = parts[hole.part]
    run.write(hole.width)
    return text.zfill(hole.width)


def _once(pools: Sequence[Pool], lists: Iterable[list[RolledDie]], run: Run) -> list[RolledDie]:
    run.spend(sum(1 + len(pool.order) for pool in pools))
    return once(die for dice in lists for die in dice)


def _counted(pools: Sequence[Pool], run: Run) -> list[RolledDie]:
    run.spend(len(pools))
    pools = [pool for pool in pools if not pool.spent]
    counted = {die.key for pool in pools for die in (pool.dice if pool.counted is None else pool.counted)}
    return [die for die in _once(pools, (pool.dice for pool in pools), run) if die.key in counted]


def _dice(dice: Iterable[RolledDie], run: Run) -> str:
    written = []
    for die in dice:
        rolls = f" [{','.join(map(decimal, die.rolls))}]" if len(die.rolls) > 1 else ""
        written.append(decimal(die.value) + rolls)
        run.spend(len(written[-1]))
    return ",".join(written)
