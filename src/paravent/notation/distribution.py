"""The exact distribution of an expression's total: from those of its terms if possible, or else by enumeration."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import pairwise

from paravent.base import limits
from paravent.base.errors import ParaventError
from paravent.dice.budget import Budget, OutOfReach, afford, out_of_reach
from paravent.dice.cuts import leeway, repeated, trimmed
from paravent.dice.distributions import Distribution, constant, weighted
from paravent.dice.keep_highest import Unlike
from paravent.dice.mixtures import mixture
from paravent.dice.tallies import distribution_of_die
from paravent.notation import tree
from paravent.notation.arithmetic import LARGEST, by_zero, compute, power, rounded, too_large
from paravent.notation.enumeration import enumerated
from paravent.notation.hands import hands_distribution, opens
from paravent.notation.pool_distributions import Worth, dice_counted, places_kept, pool_distribution
from paravent.notation.reshaping import merged, reshaped, reshapes
from paravent.notation.simplifying import SORTS, simplified
from paravent.notation.throwing import check_count
from paravent.notation.tree import Faces, Node, Number, Operator, Validator
from paravent.notation.validators import POOL_MODES, bind, fixed, modes

_NOWHERE = (0, 0)


def distribution_of(expression: tree.Expression) -> Distribution | None:
    """None when the total can only be sampled. A fall of the dice that would be refused refuses the question."""
    try:
        return _line(expression.instructions)
    except OutOfReach:
        return None
    except ParaventError as error:
        raise ParaventError(error.code, error.message, error.at, expression.line) from None


def near_distribution_of(expression: tree.Expression) -> tuple[Distribution, Fraction] | None:
    """A finite distribution for exploding dice, and the most by which any of its chances may be wrong."""
    if not _holds(expression.instructions, lambda part: isinstance(part, tree.Named) or opens(part)):
        return None
    with leeway() as left_out:
        distribution = distribution_of(expression)
    return (distribution, sum(left_out, Fraction(0))) if distribution and left_out else None


def _line(instructions: Sequence[tree.Instruction]) -> Distribution:
    if (together := merged(instructions)) is not None:
        with suppress(OutOfReach):
            return _distribution(together, None)
    totals = [instruction.node for instruction in instructions if not _is_text(instruction.node)]
    if totals and not _holds(tuple(instructions), lambda part: part == tree.Bare("m")):
        try:
            return _distribution(totals[-1], None)
        except OutOfReach:
            if len(instructions) == 1 and not _leans(totals[-1]):
                raise  # it has been tried in every way already
    return enumerated(instructions)


def _is_text(node: Node | None) -> bool:
    if isinstance(node, tree.Stages):
        return _is_text(node.stages[-1])
    if isinstance(node, tree.Operated):
        last = node.operators[-1][0]
        if isinstance(last, tree.If):
            return _is_text(last.then) and _is_text(last.otherwise)
        return isinstance(last, tree.Switch) or (isinstance(last, tree.Sets) and not last.as_pool)
    return isinstance(node, tree.Text | tree.Picks) or (isinstance(node, tree.Repeat) and not node.summed)


def _holds(node: object, wanted: Callable[[object], bool]) -> bool:
    return any(map(wanted, tree.within(node)))


def _leans(node: object) -> bool:
    """Whether it looks at other dice of the line."""
    return _holds(
        node,
        lambda part: (
            isinstance(part, tree.Earlier)
            or (isinstance(part, tree.Implied) and part.first_pool)
            or (isinstance(part, tree.Bare) and part.letter in ("b", "m"))
        ),
    )


def _distribution(node: Node, carried: Distribution | None) -> Distribution:
    afford(0)
    try:
        distribution = trimmed(_composed(node, carried))
    except OutOfReach:
        if carried is not None or _leans(node):
            raise
        return enumerated([tree.Instruction(_as_picked(node), _NOWHERE)])
    if any(end is not None and abs(end) >= LARGEST for end in (distribution.lowest, distribution.highest)):
        raise too_large()
    return distribution


def _as_picked(node: Node) -> Node:
    """Dice that all differ, as picks from a weighted list: the same chances, with no repeat to throw again."""
    if isinstance(node, tree.Operated):
        return node._replace(term=_as_picked(node.term))
    if (
        isinstance(node, tree.Numbered)
        and node.unique
        and isinstance(faces := node.faces, Faces)
        and faces.sides <= 300
    ):
        items = faces.items or tuple(range(faces.low, faces.highest + 1))
        return node._replace(faces=Faces(1, faces.sides, items, faces.weights or (1,) * faces.sides))
    return node


def _composed(node: Node, carried: Distribution | None) -> Distribution:
    if isinstance(node, int):
        return constant(node)
    if isinstance(node, tree.Implied) and not node.first_pool and carried is not None:
        return carried
    if isinstance(node, tree.Named):
        return _for_each_count(node.many, distribution_of_die(node.die).copies)
    if isinstance(node, tree.Numbered):
        return _pool(node, (), pool_distribution)
    if isinstance(node, tree.Operated):
        return _operated(node.term, [operator for operator, _at in node.operators], carried)
    if isinstance(node, tree.Made):
        return sum((_distribution(item, None) for item in node.items), constant(0))
    if isinstance(node, tree.Chain):
        return _chain(node, carried)
    if isinstance(node, tree.Power):
        return _power(node, carried)
    if isinstance(node, tree.Rounded):
        distribution = _distribution(node.inner, None)
        whole = distribution.unit == 1 and node.way != "abs"
        return distribution if whole else distribution.map(partial(rounded, node.way))
    if isinstance(node, tree.Stages):
        distribution = _distribution(node.stages[0], carried)
        for stage in node.stages[1:]:
            distribution = _distribution(stage, distribution)
        return distribution
    if isinstance(node, tree.Repeat) and node.summed and isinstance(node.times, int) and 0 < node.times <= limits.DICE:
        return repeated(partial(_line, node.instructions), node.times)
    raise out_of_reach()


def _power(node: tree.Power, carried: Distribution | None) -> Distribution:
    *bases, (sign, distribution) = [
        (sign, _distribution(term, None if n else carried)) for n, (sign, term) in enumerate(node.terms)
    ]
    distribution = distribution.scaled(sign)
    for sign, base in reversed(bases):
        distribution = base.combine(distribution, power).scaled(sign)
    return distribution


def _for_each_count(many: Node, distribution: Callable[[int], Distribution]) -> Distribution:
    counts = {many: 1} if isinstance(many, int) else _distribution(many, None).map(lambda total: total // 1).items()
    for count in counts:
        check_count(count)
    return mixture((weight, distribution(count)) for count, weight in counts.items())


def _chain(node: tree.Chain, carried: Distribution | None) -> Distribution:
    distribution, rest = _recounted(node) or (_distribution(node.first, carried), node.rest)
    for sign, term in rest:
        right = _distribution(term, None)
        if sign in "+-":
            distribution = distribution + right if sign == "+" else distribution - right
        elif sign == "*" and _only(distribution) is not None:
            distribution = right.scaled(distribution.lowest)
        elif sign != "|" and (by := _only(right)) is not None:
            if sign == "/" and not by:
                raise by_zero()
            distribution = distribution.scaled(by if sign == "*" else 1 / Fraction(by))
        else:
            distribution = distribution.combine(right, lambda left, other, sign=sign: compute(left, sign, other))  # type: ignore[misc]
        if distribution.unit >= LARGEST:
            raise too_large()
    return distribution


def _only(distribution: Distribution) -> "Number | None":
    only: Number | None = distribution.lowest if distribution.lowest == distribution.highest else None
    return only


def _count(operator: Operator) -> Worth | None:
    """What a roll is worth to this operator, if it is a `c` that looks at rolls alone."""
    return operator.validator.quick if isinstance(operator, tree.Sift) and operator.counts else None


def _recounted(node: tree.Chain) -> tuple[Distribution, tuple[tuple[str, Node], ...]] | None:
    """`8d10c[>6]-@c1`: all the counts are about the same rolls, so each roll is worth their sum."""
    first, counts, rest = node.first, [], []
    for sign, term in node.rest:
        count = None
        if isinstance(term, tree.Operated) and isinstance(term.term, tree.Implied) and len(term.operators) == 1:
            count = _count(term.operators[0][0])
        if count and sign in "+-":
            counts.append((1 if sign == "+" else -1, count))
        else:
            rest.append((sign, term))
    if not (counts and isinstance(first, tree.Operated) and isinstance(first.term, tree.Numbered)):
        return None
    *operators, last = [operator for operator, _at in first.operators]
    if not (own := _count(last)) or len(counts) > 20:
        return None
    method = partial(
        pool_distribution, worth=lambda roll: own(roll) + sum(sign * count(roll) for sign, count in counts)
    )
    return _pool(first.term, operators, method), tuple(rest)


def _pool(
    dice: tree.Numbered, operators: Sequence[Operator], method: Callable[[int, Faces, list[Operator]], Distribution]
) -> Distribution:
    faces = dice.faces
    if dice.unique or not isinstance(faces, Faces):
        raise out_of_reach()
    return _for_each_count(dice.many, lambda many: method(many, faces, simplified(many, faces, operators)))


def _operated(term: Node, operators: list[Operator], carried: Distribution | None) -> Distribution:
    if not operators:
        return _distribution(term, carried)
    *earlier, last = operators
    if len(earlier) > 30 or _leans(tuple(operators)):
        raise out_of_reach()
    if isinstance(last, tree.If) and (modes(last.validator) == {":"} or _is_number(term, earlier)):
        return _branched(last, _operated(term, earlier, carried))
    counted = last.validator if isinstance(last, tree.Sift) and last.counts else None
    if counted and modes(counted) == {":"}:
        with suppress(OutOfReach):
            return _passing(counted, _operated(term, earlier, carried))
    if isinstance(term, tree.Made):
        return _made(term, operators, counted)
    if not isinstance(term, tree.Numbered):
        raise out_of_reach()
    if any(map(reshapes, operators)) and isinstance(faces := term.faces, Faces) and not term.unique:
        with suppress(OutOfReach), Budget(share=0.6):
            return _for_each_count(term.many, lambda many: reshaped(many, faces, operators))
    with suppress(OutOfReach):
        if passes := _count(last):
            return _pool(term, earlier, partial(pool_distribution, worth=lambda roll: int(passes(roll))))
        if counted and modes(counted) == {"?"}:
            return _pool(term, earlier, partial(dice_counted, stretches=partial(_stretches, counted)))
        return _pool(term, operators, pool_distribution)
    if term.many != 1 and not term.unique and all(map(_die_by_die, operators)) and all(map(_keeps_pool, earlier)):
        alone = tree.Operated(term._replace(many=1), tuple((operator, term.at) for operator in operators), term.at)
        with suppress(OutOfReach):
            return _for_each_count(term.many, partial(repeated, partial(_distribution, alone, None)))
    return _pool(term, operators, hands_distribution)


def _made(term: tree.Made, operators: Sequence[Operator], counted: Validator | None) -> Distribution:
    """`[1d6!,1d8!]k1`"""
    keeps = [operator for operator in operators[: -1 if counted else None] if operator not in SORTS]
    places = places_kept(len(term.items), keeps)
    distributions = [_distribution(item, None) for item in term.items]
    if not counted:
        return Unlike(distributions, places) if places else constant(0)
    if len(places) == 1:
        return _passing(counted, Unlike(distributions, places))
    items = []
    for distribution in distributions:  # one value stands for all those that pass the same tests
        values = weighted(_starts(counted, distribution) if ":" not in modes(counted) else distribution.items()).items()
        items.append(tree.Numbered(1, Faces(1, len(values), tuple(values), tuple(values.values())), False, term.at))
    pool = tree.Operated(tree.Made(tuple(items), term.at), tuple((step, term.at) for step in operators), term.at)
    return enumerated([tree.Instruction(pool, term.at)])


def _keeps_pool(operator: Operator) -> bool:
    return not (isinstance(operator, tree.Sift) and operator.counts)


def _is_number(term: Node, operators: Sequence[Operator]) -> bool:
    return not _keeps_pool(operators[-1]) if operators else isinstance(term, tree.Named | tree.Chain | int)


def _die_by_die(operator: Operator) -> bool:
    """Whether what it does to a die does not depend on the others."""
    if isinstance(operator, tree.Again) and not isinstance(operator.most, int | None):
        return False
    if _holds(operator, lambda part: isinstance(part, Validator) and bool(modes(part) & set(POOL_MODES))):
        return False
    if isinstance(operator, tree.Bare):
        return operator.letter in ("s", "sl", "y")
    return isinstance(operator, tree.Again | tree.Sift | tree.Transform | tree.If | tree.Paint)


def _test(validator: Validator, total: Number) -> bool:
    return bind(validator, fixed, [((total,), total)])(total, total)


def _stretches(validator: Validator, distribution: Distribution) -> Sequence[tuple[Number, bool]]:
    """The chance of each stretch of totals that fare alike, from the highest, and whether they pass."""
    starts = sorted(_starts(validator, distribution).items(), reverse=True)
    afford(200 * len(starts) * len(validator.tests))
    return [(weight, _test(validator, total)) for total, weight in starts]


def _starts(validator: Validator, distribution: Distribution) -> Mapping[Number, Number]:
    """One total of each stretch, with the weight of them all."""
    if distribution.unit > 1 or any(test.modulus is not None for test in validator.tests):
        return distribution.items()
    afford(400 * len(validator.tests) ** 2)
    edges = sorted({fixed(n) + step for test in validator.tests for n in (test.number, test.high) for step in (0, 1)})
    reached = pairwise([Fraction(1), *map(distribution.at_least, edges), Fraction(0)])
    starts = zip([edges[0] - 1, *edges], reached, strict=True)
    return {start: here - above for start, (here, above) in starts if here > above}


def _passing(validator: Validator, distribution: Distribution) -> Distribution:
    """1 when the total passes, else 0."""
    stretches = _stretches(validator, distribution)
    return weighted({int(side): sum(n for n, passes in stretches if passes == side) for side in (False, True)})


def _branched(operator: tree.If, tested: Distribution) -> Distribution:
    """An `i` on a total. A branch that needs the dice themselves is out of this method's reach."""
    branches = {True: operator.then, False: operator.otherwise}
    if not _holds(operator, lambda part: isinstance(part, tree.Implied)) and operator.otherwise is not None:
        passing = _passing(operator.validator, tested).items()
        return mixture(
            (n, _distribution(operator.then if passes else operator.otherwise, None)) for passes, n in passing.items()
        )
    totals = tested.items()
    afford(len(totals) * operator.length * 50)
    parts = []
    for total, weight in totals.items():
        branch = branches[_test(operator.validator, total)]
        parts.append((weight, constant(total) if branch is None else _distribution(branch, constant(total))))
    return mixture(parts)
