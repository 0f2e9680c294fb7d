"""Rolling a tree."""

from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import compress
from operator import attrgetter
from typing import Any

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.dice.sources import Source
from paravent.notation import tree
from paravent.notation.arithmetic import LARGEST, bits, compute, power, rounded
from paravent.notation.run import Done, Pool, RolledDie, Run, Value
from paravent.notation.throwing import check_count, kept, needs_pool, ranged, throw, throw_unique
from paravent.notation.tree import Faces, Node, Number, Text
from paravent.notation.validators import count, endless, modes, never_stops

_ = Messages(__file__)

VALUE = attrgetter("value")

# The number added, and each term's sign, count, sides and lowest face.
SimpleSum = tuple[int, tuple[tuple[int, int, int, int], ...]]


# The total, which is the last instruction that is not a text; the value of each instruction; and how it all went.
Evaluated = tuple["Number | None", list["Number | str"], Run]


def evaluate(expression: tree.Expression, source: Source) -> Evaluated:
    run = Run(source)
    try:
        total, values = play(expression.instructions, run)
    except ParaventError as error:
        raise ParaventError(error.code, error.message, error.at, expression.line) from None
    return total, values, run


def play(instructions: Sequence[tree.Instruction], run: Run) -> tuple["Number | None", list["Number | str"]]:
    """Run a line, for its total and the value of each instruction."""
    for node, at in instructions:
        pools = run.pools = []
        terms = run.terms = []
        try:
            value = RUNS[type(node)](node, run)
        except ParaventError as error:
            error.at = error.at or at
            raise
        run.done.append(Done(value, pools, terms, at))
    total: Number | None = None
    values: list[Any] = []
    texts = False
    for done in run.done:
        value = done.value
        if type(value) is Text:
            texts = True
        else:
            total = value = value if type(value) is int else run.number(value)
        values.append(value)
    if texts:
        from paravent.notation.texts import filled

        values = filled(values, run)
    return total, values


def simple_sum(expression: tree.Expression) -> SimpleSum | None:
    """The expression, if it only adds and takes away numbers and ordinary dice."""
    node = expression.instructions[0].node
    plus, throws = 0, []
    for sign, term in (("+", node.first), *node.rest) if isinstance(node, tree.Chain) else (("+", node),):
        by = {"+": 1, "-": -1}.get(sign)
        if by and isinstance(term, int) and abs(term) <= limits.NUMBER:
            plus += by * term
        elif by and isinstance(term, tree.Numbered) and isinstance(term.many, int) and isinstance(term.faces, Faces):
            if term.unique or term.faces.items or abs(term.faces.low) > limits.NUMBER:
                return None
            throws.append((by, term.many, term.faces.sides, term.faces.low))
        else:
            return None
    return (plus, tuple(throws)) if len(expression.instructions) == 1 else None


def value_of(node: Node, run: Run) -> Value:
    return RUNS[type(node)](node, run)


def number_of(node: Node, run: Run) -> Number:
    return node if type(node) is int else run.number(RUNS[type(node)](node, run))


def count_of(node: Node, run: Run) -> int:
    """How many dice, rounded down. Dice thrown to find it are set aside."""
    if isinstance(node, int | tree.Earlier):
        return run.amount(node) // 1
    before = len(run.pools)
    many = number_of(node, run) // 1
    for pool in run.pools[before:]:
        pool.aside = True
    return many


def _dice(node: tree.Numbered, run: Run) -> Pool:
    many, faces, unique, at = node
    try:
        if type(many) is not int or type(faces) is not Faces:
            many = count_of(many, run)
            faces = faces if isinstance(faces, Faces) else ranged(run.whole(faces[0]), run.whole(faces[1]))
            check_count(many, faces if unique else None)
        if faces.weights:
            run.spend(many * faces.sides >> 4)
        if unique:
            dice = [_discarding(rolls, faces) for rolls in throw_unique(faces, many, run.source)]
        else:
            dice = [RolledDie(roll, faces) for roll in throw(faces, many, run.source)]
    except ParaventError as error:
        error.at = error.at or at
        raise
    pool = Pool(dice, at)
    run.pools.append(pool)
    run.terms.append((at, pool))
    return pool


def _discarding(rolls: list[int], faces: Faces) -> RolledDie:
    die = RolledDie(rolls[-1], faces)
    die.replaced = tuple((0, roll) for roll in rolls[:-1])
    return die


def _earlier(node: tree.Earlier, run: Run) -> Value:
    value = run.earlier(node.number)
    if isinstance(value, Pool):
        value = run.copy(value.dice, node.at)
        run.pools.append(value)
    run.terms.append((node.at, value))
    return value


def _implied(node: tree.Implied, run: Run) -> Value:
    if not node.first_pool:
        return run.carried
    run.spend(len(run.pools) >> 3)
    first = next((pool for pool in run.pools if not (pool.aside or pool.spent or pool.scored)), None)
    if first is None:
        raise ParaventError(Code.MISSING, _("“@” needs dice before it, in the same instruction."), node.at)
    run.pools.append(run.copy(first.dice, node.at))
    return run.pools[-1]


def _chain(node: tree.Chain, run: Run) -> Number:
    try:
        left = number_of(node.first, run)
        for sign, term in node.rest:
            right = term if type(term) is int else number_of(term, run)
            if sign == "+" and type(left) is type(right) is int and abs(total := left + right) < LARGEST:
                left = total
            else:
                run.spend(2 + (bits(left) + bits(right) >> 6))
                left = compute(left, sign, right)
    except ParaventError as error:
        error.at = error.at or node.at
        raise
    return left


def _power(node: tree.Power, run: Run) -> Number:
    *bases, (sign, result) = [(sign, number_of(term, run)) for sign, term in node.terms]
    result *= sign
    for sign, base in reversed(bases):
        result = sign * power(base, result)
        run.spend(2 + (bits(result) >> 6))
    return result


def _stages(node: tree.Stages, run: Run) -> Value:
    value = value_of(node.stages[0], run)
    for stage in node.stages[1:]:
        run.carried = value
        value = value_of(stage, run)
    return value


def _operated(node: tree.Operated, run: Run) -> Value:
    term = node.term
    value = RUNS[type(term)](term, run)
    if type(term) is tree.Implied and not term.first_pool:
        run.terms.append((term.at, run.number(value)))
    for operator, at in node.operators:
        kind = type(operator)
        try:
            if type(value) is Pool:
                run.spend(1 + len(value.dice))
            elif kind is not tree.If and kind is not tree.Switch:
                raise needs_pool()
            pool, value = value, RUNS[kind](operator, value, run)
        except ParaventError as error:
            error.at = error.at or at
            raise
        if type(pool) is Pool and kind is not tree.If and kind is not tree.Switch:
            pool = value if type(value) is Pool else pool
            pool.result = value
            if pool.at[1] == at[0] or pool.at[0] == node.at[0]:
                pool.at = pool.at[0], at[1]
    run.terms.append((node.at, value))
    return value


def _keep(operator: tree.Keep, pool: Pool, run: Run) -> Pool:
    many = kept(run.whole(operator.many), len(pool.dice))
    pool.arrange(sorted(pool.dice, key=VALUE, reverse=not operator.lowest))
    pool.dice = pool.dice[:many]
    return pool


def _sift(operator: tree.Sift, pool: Pool, run: Run) -> Value:
    validator, dice = operator.validator, pool.dice
    total, counts = count(validator, run.passes(validator, dice), [(die.rolls, die.value) for die in dice])
    passing = list(compress(dice, counts))
    if not operator.counts:
        pool.dice = passing
        return pool
    pool.counted = passing
    return total


def _again(operator: tree.Again, pool: Pool, run: Run) -> Pool:
    validator, adds, limit, ends = operator
    wave = pool.dice
    most = -1 if limit is None else count_of(limit, run)
    if limit is None and not ends:
        _check_ends(operator, wave, run)
    elif limit is not None and most < 0:
        raise ParaventError(Code.RANGE, _("The most extra rolls a die may take cannot be negative."))
    while most and wave:
        if validator is None:
            wave = [die for die in wave if die.rolls[-1] == faces_of(die).highest]
        elif quick := validator.quick:
            if len(validator.tests) > 1:  # or the limit on dice is bound enough
                run.spend(len(wave) * len(validator.tests))
            wave = [die for die in wave if quick(die.rolls[-1])]
        else:
            passes = run.passes(validator, pool.dice if modes(validator) - {"", "?"} else wave, latest=True)
            wave = [die for die in wave if passes(die.rolls[-1], die.value)]
        if wave:
            roll_again(wave, adds, run)
        most -= 1
    return pool


def _check_ends(operator: tree.Again, dice: list[RolledDie], run: Run) -> None:
    tests = operator.validator.tests if operator.validator else ()
    kinds = {id(die.faces): die.faces for die in dice if die.faces}.values()
    fresh = len(kinds) == 1 and all(len(die.rolls) == 1 for die in dice)
    if fresh or operator.adds or not any(test.mode in ("?", ":") for test in tests):
        for faces in kinds:
            run.spend(min(20_000, len(tests) * (len(faces.items) + 4 * len(tests))))
            if never_stops(operator, faces, run.amount, len(dice)):
                raise endless()


def faces_of(die: RolledDie) -> Faces:
    if die.faces is None:
        raise ParaventError(Code.RULE, _("A die made from a value has no faces, so it cannot be rolled again."))
    return die.faces


def roll_again(dice: list[RolledDie], adds: bool, run: Run) -> None:
    """One wave. Dice of a kind are thrown together, so that a refusal tells how many faces are missing."""
    start, change = 0, RolledDie.add if adds else RolledDie.replace
    while start < len(dice):
        faces, end = faces_of(dice[start]), start + 1
        while end < len(dice) and dice[end].faces is faces:
            end += 1
        run.steps -= (end - start) * len(faces.weights) >> 4
        for place, roll in enumerate(throw(faces, end - start, run.source), start):
            change(dice[place], roll)
        start = end


class _Late(dict[type, Callable[..., Value]]):
    """The function that runs each kind of node. What a plain roll has no use for is imported when it is met."""

    def __missing__(self, kind: type) -> Callable[..., Value]:
        for module in ("terms", "operators", "branches"):
            self.update(import_module(f"{__package__}.{module}").RUNS)
        return dict(self)[kind]


RUNS = _Late(
    {
        int: lambda number, run: number,
        tree.Numbered: _dice,
        tree.Earlier: _earlier,
        tree.Implied: _implied,
        tree.Chain: _chain,
        tree.Power: _power,
        tree.Rounded: lambda node, run: rounded(node.way, number_of(node.inner, run)),
        tree.Stages: _stages,
        tree.Operated: _operated,
        tree.Keep: _keep,
        tree.Sift: _sift,
        tree.Again: _again,
    }
)
