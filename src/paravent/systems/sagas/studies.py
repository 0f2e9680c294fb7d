"""What SagaS's exploding dice and degrees come to."""

from collections import defaultdict
from fractions import Fraction

from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.dice.pools import Tally, numbered, pool
from paravent.dice.tallies import distribution_of
from paravent.rules.figures import Chart, Column, Grid, Series, number, percent
from paravent.rules.odds import success, total_of
from paravent.rules.probes import sweep
from paravent.rules.studies import Finding, Study
from paravent.systems.sagas.rolls import Skill

_ = Messages(__file__)

SKILLS = range(1, 21)
ORDINARY = 5


def _degrees(roll: Skill) -> dict[int, Fraction]:
    distribution, found = total_of(roll), defaultdict[int, Fraction](Fraction)
    pieces = sweep(
        lambda total, zero: roll.judge(Tally(total), Tally(zero)).details["degree"], distribution.lowest, None
    )
    tails = [*(distribution.at_least(start) for start, _slope, _degree in pieces), Fraction(0)]
    for place, (_start, _slope, degree) in enumerate(pieces):
        found[degree] += tails[place] - tails[place + 1]
    return found


def degrees(roll: Skill) -> Finding:
    rows = []
    for skill in SKILLS:
        own = roll.replace(skill=skill)
        found = _degrees(own).items()
        tails = [sum((chance for degree, chance in found if degree >= least), Fraction(0)) for least in (2, 3, 4)]
        rows.append([skill, success(own), *tails, sum(degree * chance for degree, chance in found)])
    columns = [Column("skill", _("skill"), "number"), Column("success", _("success"))]
    columns += [Column(f"degree-{least}", _("degree {n} or more", n=least)) for least in (2, 3, 4)]
    table = Grid([*columns, Column("mean", _("mean degree"), "number")], rows)
    ordinary = percent(rows[ORDINARY - 1][1])
    conclusion = _("Skill {skill} succeeds {chance} of the time.", skill=ORDINARY, chance=ordinary)
    for share in (Fraction(1, 2), Fraction(9, 10)):
        if skill := next((row[0] for row in rows if row[1] >= share), None):  # type: ignore[assignment]
            conclusion += " " + _(
                "It takes skill {skill} to succeed {share} times in 10.", skill=skill, share=share * 10
            )
    caption = _("Chance of success and of higher degrees, by skill")
    chart = table.chart("lines", caption, _("chance"), [column.key for column in columns])
    return Finding(caption, table, [chart], conclusion)


def open_damage(_roll: Skill) -> Finding:
    distributions = {
        dice: [distribution_of(pool(dice, numbered(6, opening=opens))) for opens in (False, True)]
        for dice in range(1, 9)
    }
    columns = [
        Column("dice", _("dice"), "number"),
        Column("closed", _("closed mean"), "number"),
        Column("open", _("open mean"), "number"),
        Column("highest", _("closed maximum"), "number"),
        Column("beyond", _("open dice pass it")),
    ]
    rows = [
        (n, shut.mean, free.mean, shut.highest, free.at_least(shut.highest + 1))
        for n, (shut, free) in distributions.items()
    ]
    closed, opened = distributions[4]
    conclusion = _(
        "Open dice deal {gain} more on average, and spread {wider} times as wide. "
        "4D6* passes the {highest} of 4D6 {chance} of the time.",
        gain=percent(opened.mean / closed.mean - 1),
        wider=number(float(opened.variance / closed.variance) ** 0.5),
        highest=closed.highest,
        chance=percent(rows[3][4]),
    )
    totals = range(closed.lowest, 41)
    curves = [
        Series(name, list(map(distribution.at_least, totals)))
        for name, distribution in (("4D6", closed), ("4D6*", opened))
    ]
    chart = Chart("lines", _("Four dice of damage"), _("damage"), _("chance of at least this damage"), totals, curves)
    return Finding(_("Damage of closed and of open d6s"), Grid(columns, rows), [chart], conclusion)


_ROLL = Skill(skill=ORDINARY)

STUDIES = (
    Study(Word("degrees", "degrés"), _.later("Success and degrees by skill"), _ROLL, ("mod",), degrees),
    Study(Word("open-damage", "dégâts-ouverts"), _.later("Open against closed damage"), _ROLL, (), open_damage),
)
