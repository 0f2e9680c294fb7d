"""Validators, the conditions such as `[>=5]`: which dice pass one, and whether rerolling on it can ever stop."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import lcm

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.notation.tree import Again, Amount, Faces, Number, Test, Validator

_ = Messages(__file__)

POOL_MODES = ("*", ".", ":")

Predicate = Callable[[Number], bool]
Passes = Callable[[Number, Number], bool]  # of a roll, and of the whole value of its die
Seen = tuple[Sequence[Number], Number]  # a die: the rolls that are looked at, and its whole value

# The test's own number comes first, so each comparison is turned round.
_COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    ">": operator.lt,
    ">=": operator.le,
    "<": operator.gt,
    "<=": operator.ge,
}
_JOIN = {"&": operator.and_, "|": operator.or_, "^": operator.xor}


def validator(tests: tuple[Test, ...], mode: str = "") -> Validator:
    made = Validator(tests, mode)
    if mode or any(test.mode for test in tests) or not is_fixed(made):
        return made
    if len(tests) == 1:
        return Validator(tests, mode, holds(tests[0], fixed))
    passes = bind(made, fixed, ())
    return Validator(tests, mode, lambda roll: passes(roll, roll))


def is_fixed(validator: Validator) -> bool:
    """Whether it holds no `$n`."""
    return all(isinstance(n, int | None) for test in validator.tests for n in (test.number, test.high, test.modulus))


def fixed(amount: Amount) -> int:
    assert isinstance(amount, int)
    return amount


def modes(validator: Validator) -> set[str]:
    if validator.mode in POOL_MODES:
        return {validator.mode}
    return {test.mode or validator.mode for test in validator.tests}


def on_pool(validator: Validator) -> bool:
    """Whether it gives one answer for the whole pool."""
    return modes(validator) <= set(POOL_MODES)


def holds(test: Test, amount: Callable[[Amount], Number] = fixed) -> Predicate:
    number = amount(test.number)
    if test.sign == "..":
        high = amount(test.high)
        return lambda value: number <= value <= high
    compare: Predicate = partial(_COMPARE[test.sign], number)
    if test.modulus is None:
        return compare
    modulus = amount(test.modulus)
    if not modulus:
        from paravent.notation.arithmetic import by_zero

        raise by_zero()
    return lambda value: compare(value % modulus)


def _in_mode(mode: str, test: Predicate, pool: Sequence[Seen]) -> Passes:
    if mode in POOL_MODES:
        return _settled(mode, _in_mode("", test, ()), pool)
    return (lambda roll, whole: test(whole)) if mode else (lambda roll, whole: test(roll))


def _settled(mode: str, passes: Passes, pool: Sequence[Seen]) -> Passes:
    if mode == ":":
        total = sum(whole for _rolls, whole in pool)
        answer = passes(total, total)
    else:
        answer = (all if mode == "*" else any)(any(passes(roll, whole) for roll in rolls) for rolls, whole in pool)
    return lambda roll, whole: answer


def _joined(tests: Iterable[tuple[str, Passes]]) -> Passes:
    row = [(_JOIN[join], passes) for join, passes in tests]

    def all_told(roll: Number, whole: Number) -> bool:
        answer = True
        for join, passes in row:
            answer = join(answer, passes(roll, whole))
        return answer

    return row[0][1] if len(row) == 1 else all_told


def joined(validator: Validator, answers: int) -> bool:
    """The validator's answer, given those of its tests as bits."""
    answer = True
    for place, test in enumerate(validator.tests):
        answer = _JOIN[test.join](answer, bool(answers >> place & 1))
    return answer


def bind(validator: Validator, amount: Callable[[Amount], Number], pool: Sequence[Seen]) -> Passes:
    """The validator for this pool, with its `$n` looked up and its tests on the whole pool answered."""
    on_whole = validator.mode if validator.mode == "?" else ""
    passes = _joined((t.join, _in_mode(t.mode or on_whole, holds(t, amount), pool)) for t in validator.tests)
    return _settled(validator.mode, passes, pool) if validator.mode in POOL_MODES else passes


def count(validator: Validator, passes: Passes, pool: Sequence[Seen]) -> tuple[int, list[int]]:
    """What `c` gives, and how many rolls of each die pass."""
    counts = [sum([passes(roll, whole) for roll in rolls]) for rolls, whole in pool]
    tested = modes(validator)
    return sum(counts) if "" in tested else sum(map(bool, counts)) if "?" in tested else int(passes(0, 0)), counts


def endless() -> ParaventError:
    return ParaventError(Code.ENDLESS, _("This could never end: whatever is rolled calls for another roll."))


def never_stops(again: Again, faces: Faces, amount: Callable[[Amount], Number], dice: int = 1) -> bool:
    """Whether `dice` fresh dice could be rolled again for ever. When it cannot tell, the limit on dice stops them."""
    if again.validator is None:
        return len(set(faces.items)) == 1 if faces.items else faces.sides == 1
    tests = again.validator.tests
    low, high = min(faces.items, default=faces.low), faces.highest
    sums = [test for test in tests if test.mode == ":" or (again.adds and test.mode == "?")]
    far: Number = 0
    if sums and again.adds:
        if low < 0 or high == 0 or any(test.modulus is not None for test in sums):
            return False
        far = 1 + max(max(amount(test.number), amount(test.high)) for test in sums)  # where a growing sum ends up
    elif sums:
        if len(sums) < len(tests) or (faces.items and dice > 1):
            return False
        low, high, sums = low * dice, high * dice, []
    passes = _joined((t.join, _in_mode("?" if t in sums else "", holds(t, amount), ())) for t in tests)
    # Between two numbers of the tests, the answers repeat with the remainders.
    period = lcm(*(amount(test.modulus).numerator for test in tests if test.modulus is not None))
    edges = {low} | {amount(n) // 1 for test in tests for n in (test.number, test.high)}
    if len(tests) * (len(faces.items) or len(edges) * (period + 1)) > 20_000:
        return False
    rolls = faces.items or [roll for edge in edges for roll in range(edge, edge + period + 1) if low <= roll <= high]
    return all(passes(roll, far) for roll in rolls)
