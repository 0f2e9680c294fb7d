"""Fish8's choices: how many dice to hold, and whether to roll the bonus dice."""

from collections.abc import Iterator
from fractions import Fraction

from paravent.base.locale import Messages
from paravent.rules.advice import Advice
from paravent.rules.figures import Column, Grid, percent
from paravent.rules.odds import chances, succeeds
from paravent.systems.fish8.rolls import MOST_DICE, NO_BUT, YES, YES_AND, YES_BUT, Test, most_held

_ = Messages(__file__)


def advise(roll: Test) -> Iterator[Advice]:
    if roll.vs is None or roll.automatic():
        return
    holds = range(max(0, roll.aptitude - MOST_DICE), most_held(roll.aptitude) + 1)
    if len(holds) > 1:
        yield _holding(roll, holds)
    if roll.has_twists and roll.variant == "b":
        yield _bonus_dice(roll)


def _holding(roll: Test, holds: range) -> Advice:
    odds = {held: chances(roll.replace(hold=held)) for held in holds}
    success = {held: found.of(succeeds) for held, found in odds.items()}
    safest = max(holds, key=success.__getitem__)
    columns = [Column("hold", _("held"), "number"), Column("dice", _("rolled"), "number")]
    columns.append(Column("success", _("success")))
    rows: list[list[int | Fraction]] = [[held, roll.aptitude - held, success[held]] for held in holds]
    best, said = {"success": safest}, _("For success, hold {n} ({chance}).", n=safest, chance=percent(success[safest]))
    # With twists there is no critical: the best that can happen is a YES with no BUT.
    top = YES if roll.has_twists else YES_AND
    finest = {held: found.of(top.__eq__) for held, found in odds.items()}
    if any(finest.values()):
        best[top.code] = boldest = max(holds, key=finest.__getitem__)
        columns.append(Column(top.code, str(top.label)))
        rows = [[*row, finest[held]] for held, row in zip(holds, rows, strict=True)]
        chance = percent(finest[boldest])
        said += " " + _("For “{outcome}”, hold {n} ({chance}).", outcome=top.label, n=boldest, chance=chance)
    return Advice("hold", Grid(columns, rows), said, best)


def _bonus_dice(roll: Test) -> Advice:
    names = {"yes": _("always rolled"), "needed": _("only if short"), "no": _("never rolled")}
    odds = {way: chances(roll.replace(bonus_dice=way)) for way in names}
    success = {way: found.of(succeeds) for way, found in odds.items()}
    clean = {way: found.of(YES.__eq__) for way, found in odds.items()}
    columns = [
        Column("choice", _("bonus dice"), "text"),
        Column("success", _("success")),
        Column("yes", str(YES.label)),
    ]
    columns.append(Column("twist", _("twist")))
    rows = [
        (name, success[way], clean[way], odds[way].of((YES_BUT, NO_BUT).__contains__)) for way, name in names.items()
    ]
    best = max(("needed", "yes", "no"), key=lambda way: (success[way], clean[way]))
    said = _(
        "Bonus dice are best {way}: {best} of success, against {stop} if you stop; "
        "{clean} of a plain YES, against {always} if you always roll them.",
        way=names[best],
        best=percent(success[best]),
        stop=percent(success["no"]),
        clean=percent(clean[best]),
        always=percent(clean["yes"]),
    )
    return Advice("bonus-dice", Grid(columns, rows), said, {"success": best})
