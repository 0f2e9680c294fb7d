"""Evaluates if (`i`) and switch (`S`), on a pool or on a number."""

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.notation import tree
from paravent.notation.run import Handler, Pool, RolledDie, Run, Value, spend_pools
from paravent.notation.texts import joined, within_branch
from paravent.notation.tree import Node, Text
from paravent.notation.validators import on_pool

_ = Messages(__file__)


def _dice(value: Value, run: Run) -> list[RolledDie]:
    """A number counts as one die."""
    return value.dice if isinstance(value, Pool) else [RolledDie(run.number(value), None)]


def _branch(branch: Node, carried: Value, run: Run) -> Value:
    outer = run.tested
    # The branch may change the pool that it carries on from, but `%1` stays what was tested.
    run.tested = run.copy(carried.dice, carried.at) if isinstance(carried, Pool) else carried
    run.carried = carried
    value = run.value_of(branch)
    run.tested = outer
    return value


def _if(operator: tree.If, value: Value, run: Run) -> Value:
    dice = _dice(value, run)
    if isinstance(value, Pool) and not on_pool(operator.validator):
        return _each(operator, value, run)
    passes = run.passes(operator.validator, dice)
    number = run.number(value)
    branch = operator.then if passes(number, number) else operator.otherwise
    if branch is None:
        return value
    result = _branch(branch, value, run)
    if isinstance(value, Pool) and value.copied and isinstance(result, Pool) and result is not value:
        value.spent = True  # it was only looked at: the instruction's dice are the branch's
    return result


def _each(operator: tree.If, pool: Pool, run: Run) -> Value:
    dice, before = pool.dice, len(run.pools)
    run.spend(len(dice) * operator.length >> 1)
    results: list[Value | None] = []
    for die, passes in zip(dice, run.passing(operator.validator, dice), strict=True):
        branch = operator.then if passes else operator.otherwise
        results.append(None if branch is None else _branch(branch, run.copy([die], pool.at), run))
    if any(isinstance(result, Text) for result in results):
        told = [die.value if result is None else result for die, result in zip(dice, results, strict=True)]
        return joined([result if isinstance(result, Text) else run.number(result) for result in told], run)
    spend_pools(run.pools[before:])
    for die, result in zip(dice, results, strict=True):
        if result is not None:
            _become(die, result, run)
    pool.result = pool
    return pool


def _become(die: RolledDie, result: Value, run: Run) -> None:
    other = result.dice[0] if isinstance(result, Pool) and len(result.dice) == 1 else None
    if other and other.key == die.key:
        die.replaced = other.replaced
    else:
        run.spend(len(die.replaced) + len(die.rolls) >> 2)
        die.replaced = (*((0, roll) for _place, roll in die.replaced), *((0, roll) for roll in die.rolls))
    if other:
        die.rolls, die.value, die.faces, die.colour = other.rolls, other.value, other.faces, other.colour or die.colour
        other.origin = die.key
    else:
        die.value = run.roll_of(run.number(result))
        die.rolls = (die.value,)


def _switch(operator: tree.Switch, value: Value, run: Run) -> Text:
    dice, outer = _dice(value, run), run.tested
    passing = [(run.passing(validator, dice), text) for validator, text in operator.cases]
    texts: list[Text] = []
    for place, die in enumerate(dice):
        chosen = [text for passes, text in passing if passes[place]][: 1 if operator.first_only else None]
        run.tested = die.value
        for text in chosen or ([] if operator.otherwise is None else [operator.otherwise]):
            run.spend(len(text.parts))
            texts.append(within_branch(text, run))
    run.tested = outer
    if not texts:
        raise ParaventError(Code.MISSING, _('No case of “S” fits the dice. End it with {"…"} for all the others.'))
    return joined(texts, run)


HANDLERS: dict[type, Handler] = {tree.If: _if, tree.Switch: _switch}
