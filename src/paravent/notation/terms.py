"""The terms that a plain roll has no use for: a game's dice, lists of words, made pools, texts and `repeat`."""

from collections.abc import Callable, Iterable

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.dice import pools, throws
from paravent.notation import tree
from paravent.notation.arithmetic import compute, decimal
from paravent.notation.evaluate import count_of, play, value_of
from paravent.notation.run import Pool, RolledDie, Run, Value
from paravent.notation.texts import spoken, within_branch
from paravent.notation.throwing import check_count, throw, throw_unique
from paravent.notation.tree import Faces, Number, Text

_ = Messages(__file__)


def _named(node: tree.Named, run: Run) -> int:
    many = count_of(node.many, run)
    check_count(many)
    thrown = throws.throw(pools.pool(many, node.die), run.source)
    pool = Pool([RolledDie(die.number, Faces(1, die.die.sides)) for die in (*thrown.first, *thrown.extra)], node.at)
    pool.scored, pool.result = thrown, thrown.tally.total
    run.pools.append(pool)
    run.terms.append((node.at, pool.result))
    return thrown.tally.total


def _picks(node: tree.Picks, run: Run) -> Text:
    many = count_of(node.many, run)
    check_count(many, node.faces if node.unique else None)
    run.spend(many * len(node.faces.weights) >> 4)
    if node.unique:
        places = [rolls[-1] for rolls in throw_unique(node.faces, many, run.source)]
    else:
        places = throw(node.faces, many, run.source)
    return _text([node.items[place - 1] for place in places], node.between, run)


def _text(pieces: list[str], between: str, run: Run, speaks: bool = False) -> Text:
    run.write(sum(map(len, pieces)) + len(pieces))
    return Text((between.join(pieces),), speaks)


def spend_pools(spent: Iterable[Pool]) -> None:
    for pool in spent:
        pool.spent = True


def _made(node: tree.Made, run: Run) -> Pool:
    before, dice = len(run.pools), []
    for item in node.items:
        value = value_of(item, run)
        dice.append(RolledDie(run.roll_of(run.number(value)), None))
        if isinstance(value, Pool) and len(value.dice) == 1 and not value.copied:
            dice[-1].origin = value.dice[0].key
    spend_pools(run.pools[before:])
    run.pools.append(Pool(dice, node.at))
    run.terms.append((node.at, run.pools[-1]))
    return run.pools[-1]


def _repeat(node: tree.Repeat, run: Run) -> Value:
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


RUNS: dict[type, Callable[..., Value]] = {
    tree.Named: _named,
    tree.Picks: _picks,
    tree.Made: _made,
    tree.Repeat: _repeat,
    Text: within_branch,
}
