"""The evaluator: rolls an expression's tree. `HANDLERS` gives the function for each kind of node."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.dice.sources import Source
from paravent.notation import tree
from paravent.notation.arithmetic import LARGEST, bits, compute, decimal, power, rounded
from paravent.notation.run import VALUE, Done, Handler, Pool, RolledDie, Run, Value, faces_of, roll_again
from paravent.notation.throwing import check_count, kept, needs_pool, ranged, throw, throw_unique
from paravent.notation.tree import Faces, Number, Text
from paravent.notation.validators import count, endless, modes, never_stops

_ = Messages(__file__)

# The number added, and each term's sign, count, sides and lowest face.
SimpleSum = tuple[int, tuple[tuple[int, int, int, int], ...]]


# The total, which is the last instruction that is not a text; the value of each instruction; and how it all went.
Evaluated = tuple["Number | None", list["Number | str"], Run]


def evaluate(expression: tree.Expression, source: Source) -> Evaluated:
    run = Run(source, HANDLERS)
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
            value = HANDLERS[type(node)](node, run)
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


def _dice(node: tree.Numbered, run: Run) -> Pool:
    many, faces, unique, at = node
    try:
        if type(many) is not int or type(faces) is not Faces:
            many = run.count_of(many)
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
        left = run.number_of(node.first)
        for sign, term in node.rest:
            right = term if type(term) is int else run.number_of(term)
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
    *bases, (sign, result) = [(sign, run.number_of(term)) for sign, term in node.terms]
    result *= sign
    for sign, base in reversed(bases):
        result = sign * power(base, result)
        run.spend(2 + (bits(result) >> 6))
    return result


def _stages(node: tree.Stages, run: Run) -> Value:
    value = run.value_of(node.stages[0])
    for stage in node.stages[1:]:
        run.carried = value
        value = run.value_of(stage)
    return value


def _operated(node: tree.Operated, run: Run) -> Value:
    term = node.term
    value = HANDLERS[type(term)](term, run)
    if type(term) is tree.Implied and not term.first_pool:
        run.terms.append((term.at, run.number(value)))
    for operator, at in node.operators:
        kind = type(operator)
        try:
            if type(value) is Pool:
                run.spend(1 + len(value.dice))
            elif kind is not tree.If and kind is not tree.Switch:
                raise needs_pool()
            pool, value = value, HANDLERS[kind](operator, value, run)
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
    most = -1 if limit is None else run.count_of(limit)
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


def _repeat(node: tree.Repeat, run: Run) -> Value:
    from paravent.notation.texts import spoken

    times = run.whole(node.times)
    if times < 1:
        raise ParaventError(Code.RANGE, _("“repeat” must run at least once."), node.at)
    run.spend(times * (4 + node.instructions[-1].at[1] - node.instructions[0].at[0]))
    outer = run.done, run.merged, run.tested, run.pools, run.terms
    thrown: list[Pool] = []
    rows: list[str] = []
    summed: Number = 0
    speaks = False
    for _time in range(times):
        run.done, run.merged, run.tested = [], (), None
        total, values = play(node.instructions, run)
        thrown += [pool for done in (*run.merged, *run.done) for pool in done.pools]
        if not node.summed:
            said = spoken(values, run)
            speaks = speaks or bool(said)
            rows.append(" ; ".join(said or [v if isinstance(v, str) else decimal(v) for v in values]))
            run.write(len(rows[-1]))
        elif total is None:
            raise ParaventError(Code.ARITHMETIC, _("A text cannot be computed with."), node.at)
        else:
            run.spend(total.denominator.bit_length() >> 4)
            summed = compute(summed, "+", total)
    run.done, run.merged, run.tested, run.pools, run.terms = outer
    run.spend(len(thrown))
    run.pools += thrown
    value = summed if node.summed else Text(("\n".join(rows),), speaks)
    run.terms.append((node.at, value))
    return value


class _Handlers(dict[type, Handler]):
    """The function that evaluates each kind of node. The rarer ones are imported when one is met."""

    def __missing__(self, kind: type) -> Handler:
        from paravent.notation import branches, operators, terms

        self.update(terms.HANDLERS | operators.HANDLERS | branches.HANDLERS)
        return dict(self)[kind]


HANDLERS = _Handlers(
    {
        int: lambda number, run: number,
        tree.Numbered: _dice,
        tree.Earlier: _earlier,
        tree.Implied: _implied,
        tree.Chain: _chain,
        tree.Power: _power,
        tree.Rounded: lambda node, run: rounded(node.way, run.number_of(node.inner)),
        tree.Stages: _stages,
        tree.Operated: _operated,
        tree.Keep: _keep,
        tree.Sift: _sift,
        tree.Again: _again,
        tree.Repeat: _repeat,
    }
)
