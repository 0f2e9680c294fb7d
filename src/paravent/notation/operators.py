"""Evaluates sort, doubles, split, unique, bind, merge, transform, groups, sets and paint."""

from collections import Counter
from itertools import islice

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.notation import tree
from paravent.notation.arithmetic import decimal, sized
from paravent.notation.groups import most_groups
from paravent.notation.run import VALUE, Handler, Pool, RolledDie, Run, Value, faces_of, once, roll_again, spend_pools
from paravent.notation.throwing import check_doubles
from paravent.notation.tree import Number, Text

_ = Messages(__file__)


def _bare(operator: tree.Bare, pool: Pool, run: Run) -> Pool:
    match operator.letter:
        case "s" | "sl":
            pool.arrange(sorted(pool.dice, key=VALUE, reverse=operator.letter == "s"))
        case "t":
            kinds = {id(die.faces): faces_of(die) for die in pool.dice}.values()
            run.spend(sum(len(faces.items) for faces in kinds))
            check_doubles(len(pool.dice), kinds)
            while len({die.rolls[-1] for die in pool.dice}) == 1:
                roll_again(pool.dice, True, run)
        case "y":
            run.spend(2 * sum(len(die.rolls) for die in pool.dice))
            pool.arrange([part for die in pool.dice for part in _split(die)])
        case "u":
            first: dict[Number, RolledDie] = {}
            pool.dice = [die for die in pool.dice if first.setdefault(die.value, die) is die]
        case _:
            return _bind(pool, run, merge=operator.letter == "m")
    return pool


def _split(die: RolledDie) -> list[RolledDie]:
    if len(die.rolls) == 1:
        return [die]
    parts = [RolledDie(roll, die.faces) for roll in die.rolls]
    for place, part in enumerate(parts):
        part.colour, part.origin = die.colour, (die.key, place) if place else die.key
    for place, roll in die.replaced:
        parts[place].replaced += ((0, roll),)
    return parts


def _bind(pool: Pool, run: Run, merge: bool) -> Pool:
    pools = [*(pool for done in run.done for pool in done.pools), *run.pools]
    run.spend(sum(1 + len(pool.dice) for pool in pools))
    bound = run.copy(once(die for pool in pools if not (pool.spent or pool.scored) for die in pool.dice), pool.at)
    spend_pools(run.pools)
    run.pools.append(bound)
    if merge:
        run.merged, run.done = [*run.merged, *run.done], []
    return bound


def _transform(operator: tree.Transform, pool: Pool, run: Run) -> Pool:
    cases = [(run.passing(test, pool.dice, latest=True), run.amount(amount)) for test, amount in operator.cases]
    otherwise = None if operator.otherwise is None else run.amount(operator.otherwise)
    for place, die in enumerate(pool.dice):
        roll = next((roll for passes, roll in cases if passes[place]), otherwise)
        if roll is not None and roll != die.rolls[-1]:
            run.spend(len(die.rolls) + len(die.replaced) >> 4)
            die.replace(run.roll_of(roll))
    return pool


def _groups(operator: tree.Groups, pool: Pool, run: Run) -> int:
    target = run.amount(operator.target)
    if target <= 0:
        raise ParaventError(Code.RANGE, _("A group must sum to 1 or more."))
    run.spend(sum(len(die.rolls) for die in pool.dice))
    groups = most_groups([roll for die in pool.dice for roll in die.rolls], target, run.spend)
    if operator.shown:
        pool.groups = groups
    return len(groups)


def _sets(operator: tree.Sets, pool: Pool, run: Run) -> Value:
    size = run.amount(operator.size)
    values = sorted(map(VALUE, pool.dice))
    passes = run.passes(operator.validator, pool.dice) if operator.validator else lambda roll, whole: True
    sets = [(many, value) for value, many in Counter(values).items() if many >= size and passes(value, value)]
    if operator.as_pool:
        pool.spent = True
        run.pools.append(Pool([RolledDie(sized(many * value), None) for many, value in sets], pool.at))
        return run.pools[-1]
    # Macros and their readers rely on this text, so it is the same in every language.
    found = ",".join(f"{many}x{decimal(value)}" for many, value in sets) or "No matching result"
    text = f"{found} - [{','.join(map(decimal, values))}]"
    run.write(len(text))
    return Text((text,))


def _paint(operator: tree.Paint, pool: Pool, run: Run) -> Pool:
    dice = iter(pool.dice)
    for amount, colour in operator.colours:
        many = run.whole(amount)
        if many < 0:
            raise ParaventError(Code.RANGE, _("The number of dice to colour cannot be negative."))
        for die in islice(dice, min(many, len(pool.dice))):
            die.colour = colour
    return pool


HANDLERS: dict[type, Handler] = {
    tree.Bare: _bare,
    tree.Transform: _transform,
    tree.Groups: _groups,
    tree.Sets: _sets,
    tree.Paint: _paint,
}
