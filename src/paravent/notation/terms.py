"""Evaluates a game's dice, lists of words, pools made of values, and texts."""

from paravent.dice import pools, throws
from paravent.notation import tree
from paravent.notation.run import Handler, Pool, RolledDie, Run, spend_pools
from paravent.notation.texts import within_branch
from paravent.notation.throwing import check_count, throw, throw_unique
from paravent.notation.tree import Faces, Text


def _named(node: tree.Named, run: Run) -> int:
    many = run.count_of(node.many)
    check_count(many)
    thrown = throws.throw(pools.pool(many, node.die), run.source)
    pool = Pool([RolledDie(die.number, Faces(1, die.die.sides)) for die in (*thrown.first, *thrown.extra)], node.at)
    pool.scored, pool.result = thrown, thrown.tally.total
    run.pools.append(pool)
    run.terms.append((node.at, pool.result))
    return thrown.tally.total


def _picks(node: tree.Picks, run: Run) -> Text:
    many = run.count_of(node.many)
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


def _made(node: tree.Made, run: Run) -> Pool:
    before, dice = len(run.pools), []
    for item in node.items:
        value = run.value_of(item)
        dice.append(RolledDie(run.roll_of(run.number(value)), None))
        if isinstance(value, Pool) and len(value.dice) == 1 and not value.copied:
            dice[-1].origin = value.dice[0].key
    spend_pools(run.pools[before:])
    run.pools.append(Pool(dice, node.at))
    run.terms.append((node.at, run.pools[-1]))
    return run.pools[-1]


HANDLERS: dict[type, Handler] = {
    tree.Named: _named,
    tree.Picks: _picks,
    tree.Made: _made,
    Text: within_branch,
}
