"""Builds the display of a rolled expression: what happened to each die, the arithmetic, and the texts."""

import re
from collections.abc import Iterator
from itertools import groupby

from paravent.base import limits
from paravent.base.display import Display, Heap, Look, Row, Shown
from paravent.base.locale import Messages
from paravent.base.words import shortened
from paravent.notation.arithmetic import decimal
from paravent.notation.evaluate import Evaluated
from paravent.notation.run import Done, Pool, RolledDie, Value, worth
from paravent.notation.tree import Expression, Number, Text

_ = Messages(__file__)

_LABEL = 24


def display(expression: Expression, evaluated: Evaluated, title: str) -> Display:
    """Texts that hold a placeholder speak for the results; the dice are shown all the same."""
    total, values, run = evaluated
    spoken = [str(value) for value, done in zip(values, run.done, strict=True) if _speaks(done)]
    rows: list[Row] = []
    room = limits.DICE  # for dice that are copied or made, of which a line can have many more than it throws
    every = (*run.merged, *run.done)
    for place, done in enumerate(every, 1 - len(run.merged)):
        own: list[Row] = []
        for pool in done.pools:
            if pool.copied and (pool.result is None or (spoken and pool.counted is not None)):
                continue
            thrown = not pool.copied and pool.order and pool.order[0].faces
            if not thrown and room > 0:
                room -= 10 + sum(len(die.rolls) + len(die.replaced) for die in pool.order)
            if thrown or room > 0:
                own.append(_row(pool, expression.line))
        if not spoken and place > 0:
            own += _arithmetic(done, expression, f"${place}" if len(run.done) > 1 else _("total"), own)
        rows += own
    if spoken:
        return Display(title if len(title) <= 80 else "", tuple(rows), "\n".join(spoken))
    body = "\n".join(value for value in values if isinstance(value, str))
    return Display(shortened(title, 200), tuple(rows), body, "" if total is None else exactly(total))


def exactly(number: Number) -> str:
    if isinstance(number, int):
        return str(number)
    from fractions import Fraction

    text = decimal(number)
    return text if Fraction(text) == number else f"{number} ≈ {text}"


def _speaks(done: Done) -> bool:
    return isinstance(done.value, Text) and done.value.speaks


def _number(value: Value) -> "Number | None":
    return worth(value) if isinstance(value, Pool) else None if isinstance(value, Text) else value


def _row(pool: Pool, line: str) -> Row:
    number = _number(pool if pool.result is None else pool.result)
    notes = [] if number is None else [f"= {decimal(number)}"]
    if pool.counted and len(pool.counted) < len(pool.dice):
        notes.append(f"({' '.join(decimal(die.value) for die in pool.counted)})")
    if pool.groups:
        notes.append(" ".join(f"({'+'.join(map(decimal, group))})" for group in pool.groups))
    for colour, dice in groupby(pool.order, lambda die: die.colour):
        if colour:  # for a reader who has no colours
            notes.append(f"{colour}: {' '.join(decimal(die.value) for die in dice)}")
    return Row(shortened(" ".join(line[slice(*pool.at)].split()), _LABEL), tuple(_heaps(pool)), "  ".join(notes))


def _heaps(pool: Pool) -> Iterator[Heap]:
    """Dice of one roll lie together; a die of several is set apart, with its value."""
    if pool.scored:
        for thrown in filter(None, (pool.scored.first, pool.scored.extra)):
            yield Heap(tuple(Shown(die.number, die.die.sides, _scored(die.face, die.dropped)) for die in thrown))
        return
    kept, counted = set(pool.dice), None if pool.counted is None else set(pool.counted)

    def shown(die: RolledDie) -> Iterator[Shown]:
        look: Look = "" if counted is None else "marked" if die in counted else "blank"
        return _faces(die, look if die in kept else "dropped")

    for several, dice in groupby(pool.order, lambda die: len(die.rolls) > 1):
        if several:
            yield from (Heap(tuple(shown(die)), decimal(die.value)) for die in dice)
        else:
            yield Heap(tuple(face for die in dice for face in shown(die)))


def _scored(face: tuple[int, int, bool, bool], dropped: bool) -> Look:
    points, marks, opens, _spoils = face
    return "dropped" if dropped else "opens" if opens else "marked" if marks else "" if points else "blank"


def _faces(die: RolledDie, look: Look) -> Iterator[Shown]:
    sides = die.faces.sides if die.faces else 0
    replaced: dict[int, list[Number]] = {}
    for place, roll in die.replaced:
        replaced.setdefault(place, []).append(roll)
    for place, roll in enumerate(die.rolls):
        yield from (Shown(_face(old), sides, "rerolled", die.colour) for old in replaced.get(place, ()))
        opens = place < len(die.rolls) - 1 and look != "dropped"
        yield Shown(_face(roll), sides, "opens" if opens else look, die.colour)


def _face(roll: Number) -> int | str:
    # A computed roll can be too long for a browser's numbers, or to read.
    return roll if isinstance(roll, int) and abs(roll) < 10**15 else shortened(decimal(roll), 16)


def _arithmetic(done: Done, expression: Expression, label: str, rows: list[Row]) -> list[Row]:
    """The instruction with each term's value in its place, unless its last row of dice says it all."""
    start, end = done.at
    named = [(at, value) for _name, value, at in expression.variables if start <= at[0] < end]
    steps, text, at = [], "", start
    # A term of no length is a value that `i` or `S` tests: the arithmetic so far ends there.
    for (left, right), value in sorted([*done.terms, *named], key=_outermost_first):
        if left >= at:
            number = _number(value)
            text += expression.line[at:left]
            at = right
            if left == right:
                steps.append(_equation(text, number))
                text = ""
            else:
                text += "…" if number is None else decimal(number) if number >= 0 else f"({decimal(number)})"
    number = _number(done.value)
    if number is not None:
        steps.append(_equation(text + expression.line[at:end], number))
    note = " → ".join(steps)
    if number is None and " " not in note:
        return []
    said = (
        rows[-1].note.split("  ")[0] == f"= {note}" if rows else len(expression.instructions) == 1 and " " not in note
    )
    return [Row(label, (), note)] if note and not said else []


def _outermost_first(term: tuple[tuple[int, int], Value]) -> tuple[int, bool, int]:
    start, end = term[0]
    return start, start < end, -end


def _equation(text: str, number: "Number | None") -> str:
    result = "…" if number is None else decimal(number)
    text = re.sub(r"(?<=[0-9)]) *(\*\*|[-−–—+*/xX×÷|]) *", r" \1 ", " ".join(text.split()))
    return result if text.strip("()") == result else f"{shortened(text, 200)} = {result}"
