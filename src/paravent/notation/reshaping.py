"""The distributions of pools that `f`, `T`, `u`, `o` or `m` reshape, where their falls are too many to enumerate."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import takewhile
from math import lcm

from paravent.dice import series
from paravent.dice.budget import afford, out_of_reach
from paravent.dice.distributions import Distribution, rational, weighted
from paravent.dice.face_by_face import Kind, Sets, joint
from paravent.dice.keep_highest import keep
from paravent.notation import tree
from paravent.notation.pool_distributions import Rolls, places_kept
from paravent.notation.tree import Again, Faces, Keep, Node, Operator, Validator

_UNIQUE, _MERGE = tree.Bare("u"), tree.Bare("m")


def reshapes(operator: Operator) -> bool:
    filters = isinstance(operator, tree.Sift) and not operator.counts
    return filters or isinstance(operator, tree.Transform | tree.Sets) or _is(operator, _UNIQUE)


def _is(operator: Operator, bare: tree.Bare) -> bool:
    return isinstance(operator, tree.Bare) and operator == bare


def reshaped(many: int, faces: Faces, operators: Sequence[Operator]) -> Distribution:
    """Rerolls, then `T` and `f` on each die, then either a keep or what looks at sets of equal dice."""
    agains = list(takewhile(lambda operator: isinstance(operator, Again), operators))
    each = list(takewhile(_die_by_die, operators[len(agains) :]))
    rest = operators[len(agains) + len(each) :]
    rolls = Rolls(faces, None)
    replacing = [again for again in agains if isinstance(again, Again) and not again.adds]
    if len(replacing) < len(agains):
        if len(agains) > 1 or len(each) != 1:
            raise out_of_reach()
        return _kept(_exploded(rolls, agains[0], each[0]), many, rest, each)
    values: Counter[int | None] = Counter()
    chances = rolls.rerolled(replacing, rolls.fresh)
    whole = lcm(*(chance.denominator for chance in chances.values()))
    for roll, chance in chances.items():
        values[_becomes(roll, each)] += int(chance * whole)
    if all(isinstance(operator, Keep) for operator in rest):
        worths = Counter({value: weight for value, weight in values.items() if value})
        worths[0] = values[0] + values[None]
        return _kept(weighted(worths), many, rest, each)
    return _by_sets(many, values, rest)


def _die_by_die(operator: Operator) -> bool:
    return isinstance(operator, tree.Transform) or (isinstance(operator, tree.Sift) and not operator.counts)


def _passes(validator: Validator | None, roll: int) -> bool:
    if validator and not validator.quick:
        raise out_of_reach()
    return not (validator and validator.quick) or validator.quick(roll)


def _becomes(roll: int, operators: Sequence[Operator]) -> int | None:
    """A die of one roll, after `T` and `f`. None if it is gone."""
    afford(0)
    for operator in operators:
        if isinstance(operator, tree.Transform):
            turned = next((to for test, to in operator.cases if _passes(test, roll)), operator.otherwise)
            if not isinstance(turned, int | None):
                raise out_of_reach()
            roll = roll if turned is None else turned
        elif not isinstance(operator, tree.Sift):
            raise out_of_reach()
        elif not _passes(operator.validator, roll):
            return None
    return roll


def _exploded(rolls: Rolls, again: Operator, operator: Operator) -> Distribution:
    """One open die. `T` turns its last roll alone, and `f` leaves nothing of a die none of whose rolls pass."""
    if not isinstance(again, Again) or again.most is not None:
        raise out_of_reach()
    goes_on, stops = rolls.parted(rolls.fresh, again)
    if not stops:
        raise out_of_reach()
    bottom = series.plus(series.ONE, goes_on, -1)
    if isinstance(operator, tree.Transform):
        top: series.Poly = {}
        for roll, chance in stops.items():
            top = series.plus(top, {_becomes(roll, [operator]) or 0: chance})
        return rational(top, bottom)
    goes_failing, stops_failing = (
        {r: n for r, n in part.items() if _becomes(r, [operator]) is None} for part in (goes_on, stops)
    )
    failing = series.plus(series.ONE, goes_failing, -1)
    lost = sum(stops_failing.values(), Fraction(0)) / sum(failing.values())
    moved = series.plus(series.times(failing, {0: lost}), stops_failing, -1)  # the dice that fail count as 0
    return rational(
        series.plus(series.times(stops, failing), series.times(moved, bottom)), series.times(bottom, failing)
    )


def _kept(die: Distribution, many: int, keeps: Sequence[Operator], each: Sequence[Operator]) -> Distribution:
    places = places_kept(many, keeps)
    # After `f`, a keep may find too few dice and be refused: only the evaluator can tell.
    if (keeps and any(isinstance(operator, tree.Sift) for operator in each)) or (places.start and places.stop < many):
        raise out_of_reach()
    return keep(die, many, len(places), highest=places.start == 0)


def _by_sets(many: int, values: Counter[int | None], operators: Sequence[Operator]) -> Distribution:
    """`u` or `o`, or neither; `T` and `f`; then the sum or a count."""
    last = operators[-1]
    counted = last.validator if isinstance(last, tree.Sift) and last.counts else None
    acting = operators[:-1] if counted else operators
    dice_of = _set_rule(acting[0]) if acting else lambda value, dice: [value] * dice
    gone = min((value for value in values if value is not None), default=0) - 1

    @cache
    def worth(value: int, dice: int) -> int:
        left = [] if value == gone else [_becomes(die, acting[1:]) for die in dice_of(value, dice)]
        return sum(_passes(counted, roll) if counted else roll for roll in left if roll is not None)

    die = Kind(many, {gone if value is None else value: {(): weight} for value, weight in values.items()})
    sets = Sets(frozenset({0}), join=lambda total, value, dice: total + worth(value, dice))
    return weighted({total: weight for (total,), weight in joint([die], [sets]).items()})


def _set_rule(operator: Operator) -> Callable[[int, int], list[int]]:
    """The dice that are left of a set of equal ones."""
    if _is(operator, _UNIQUE):
        return lambda value, _dice: [value]
    if not (isinstance(operator, tree.Sets) and operator.as_pool and isinstance(size := operator.size, int)):
        raise out_of_reach()
    return lambda value, dice: [value * dice] if dice >= size and _passes(operator.validator, value) else []


def merged(instructions: Sequence[tree.Instruction]) -> Node | None:
    """`1d8!;2d6!mk1` as `[1d8!,1d6!,1d6!]k1`. None unless the line only rolls dice, merges them and keeps some."""
    dice: list[Node] = []
    after: tuple[tuple[Operator, tree.Span], ...] = ()
    for place, (node, _at) in enumerate(instructions, 1):
        term, operators = (node.term, node.operators) if isinstance(node, tree.Operated) else (node, ())
        own = tuple(takewhile(lambda step: _alone(step[0]), operators))
        after = operators[len(own) :]
        if not (isinstance(term, tree.Numbered) and isinstance(term.many, int) and isinstance(term.faces, Faces)):
            return None
        if term.unique or not 0 < term.many <= 100 or bool(after) != (place == len(instructions)):
            return None
        dice += [tree.Operated(term._replace(many=1), own, term.at) if own else term._replace(many=1)] * term.many
    if not _is(after[0][0], _MERGE) or not all(isinstance(step, Keep) for step, _at in after[1:]):
        return None
    made = tree.Made(tuple(dice), after[0][1])
    return tree.Operated(made, after[1:], made.at) if after[1:] else made


def _alone(operator: Operator) -> bool:
    fixed = isinstance(operator, Again) and isinstance(operator.most, int | None)
    return fixed and isinstance(operator, Again) and (not operator.validator or operator.validator.quick is not None)
