"""D6's choices: how many actions to declare, and whether to dodge."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction

from paravent.base.locale import Messages
from paravent.dice.budget import afford
from paravent.dice.tallies import distribution_of
from paravent.rules.advice import Advice
from paravent.rules.figures import Cell, Column, Grid, number, percent
from paravent.rules.odds import success
from paravent.rules.rolls import Roll
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.rolls import Test

_ = Messages(__file__)

_MOST_ROWS = 12
_DODGES = tuple(map(DiceCode, range(1, 6)))


def advise(roll: Roll) -> Iterator[Advice]:
    if not isinstance(roll, Test) or (roll.target is None and roll.dodge is None):
        return
    if (most := roll.pool.dice + roll.actions - 1) > 1:
        yield _actions(roll, min(most, _MOST_ROWS))
    # With no dodge on the line, an edition or a dodge rule is the sign of a fight.
    if roll.dodge or (isinstance(roll.target, int) and {"edition", "dodge_rule", "dodge_table"} & set(vars(roll))):
        yield _dodging(roll)


def _actions(roll: Test, most: int) -> Advice:
    rolls = {count: roll.replace(actions=count) for count in range(1, most + 1)}
    each = {count: success(own) for count, own in rolls.items()}
    afford(most, 4 * most * max(chance.denominator for chance in each.values()).bit_length())
    columns = [
        Column("actions", _("actions"), "number"),
        Column("pool", _("pool"), "text"),
        Column("each", _("each succeeds")),
        Column("all", _("all succeed")),
        Column("mean", _("mean successes"), "number"),
    ]
    rows = [(count, str(rolls[count].pool), chance, chance**count, count * chance) for count, chance in each.items()]
    best = max(each, key=lambda count: count * each[count])
    said = _.plural(
        "{n} action gives the most successes on average: {mean}.",
        "{n} actions give the most successes on average: {mean}.",
        best,
        mean=number(best * each[best]),
    )
    if roll.dice().opposing:
        said += " " + _("Each action is taken to meet a new roll of the other side.")
    return Advice("actions", Grid(columns, rows), said, {"mean": best}, asked=roll.actions > 1)


def worse(roll: Test) -> Fraction:
    """The chance that the dodge leaves its maker easier to hit."""
    dodge = roll.dice().opposing
    assert dodge
    distribution = distribution_of(dodge)
    totals = range(distribution.lowest, max(distribution.lowest, roll.undodged) + 1)
    return 1 - distribution.at_least(distribution.lowest + bisect_left(totals, roll.undodged, key=roll.dodged))


def _dodging(roll: Test) -> Advice:
    still = success(roll.replace(dodge=None, range=None, vs=roll.undodged))
    rolls = {str(code): roll.replace(dodge=code) for code in ((roll.dodge,) if roll.dodge else _DODGES)}
    hits = {code: success(own) for code, own in rolls.items()}
    columns = [
        Column("dodge", _("dodge"), "text"),
        Column("hit", _("hit")),
        Column("worse", _("lowers the difficulty")),
    ]
    rows: list[tuple[Cell, ...]] = [(_("none"), still, None)]
    rows += [(code, hits[code], worse(own)) for code, own in rolls.items()]
    helping = next((code for code, hit in hits.items() if hit < still), None)
    code = helping or list(hits)[-1]
    if helping:
        said = _("Dodging with {code} helps: the attack hits {dodged} of the time, not {still}.")
    elif hits[code] > still:
        said = _("Dodging with {code} does harm: the attack hits {dodged} of the time, not {still}.")
    else:
        said = _("Dodging with {code} changes nothing: the attack hits {still} of the time.")
    said = said.format(code=code, dodged=percent(hits[code]), still=percent(still))
    return Advice("dodge", Grid(columns, rows), said, {"dodge": helping}, asked=bool(roll.dodge))
