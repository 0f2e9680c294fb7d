"""The Fish8 document's questions."""

from collections.abc import Iterator
from fractions import Fraction
from math import exp, factorial
from typing import Any

from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.dice.distributions import Distribution
from paravent.dice.tallies import by_marks
from paravent.rules.figures import Chart, Column, Grid, Series, number, percent
from paravent.rules.odds import chances, succeeds, total_of
from paravent.rules.studies import Finding, Study
from paravent.systems.fish8.rolls import MOST_DICE, Test, most_held

_ = Messages(__file__)

APTITUDES = DIFFICULTIES = range(1, MOST_DICE + 1)
CHAINS = (("chain", 3), ("chain", 1), ("six", 1), ("six", 2))


def _with(roll: Test, aptitude: int, **more: Any) -> Test:
    """A low aptitude holds only as many dice as it may."""
    return roll.replace(aptitude=aptitude, hold=min(roll.hold, most_held(aptitude)) or None, **more)


def _name(chain: tuple[str, int]) -> str:
    return Test.options[chain[0]].write(chain[1])


def _score(roll: Test, aptitude: int, chain: tuple[str, int]) -> Distribution:
    plain: dict[str, object] = {"chain": None, "six": None, "variant": None}
    return total_of(_with(roll, aptitude, **plain | dict([chain])))


def _aptitude() -> Column:
    return Column("aptitude", _("aptitude"), "number")


def _successes(roll: Test) -> Iterator[list[Fraction]]:
    # Without twists, the verdict on a score depends on the difficulty alone, and the dice on the aptitude alone.
    judged = {} if roll.has_twists else {vs: chances(_with(roll, 1, vs=vs)) for vs in DIFFICULTIES}
    for aptitude in APTITUDES:
        row = _with(roll, aptitude)
        distribution, cells = total_of(row), {vs: row.replace(vs=vs) for vs in DIFFICULTIES}
        odds = (
            judged[vs].given(distribution) if judged and not cell.automatic() else chances(cell)
            for vs, cell in cells.items()
        )
        yield [found.of(succeeds) for found in odds]


def aptitudes(roll: Test) -> Finding:
    cells = list(_successes(roll))
    columns = [_aptitude(), *(Column(str(vs), str(vs)) for vs in DIFFICULTIES)]
    table = Grid(columns, [[aptitude, *row] for aptitude, row in zip(APTITUDES, cells, strict=True)])
    equal, harder = ([row[place + more] for place, row in enumerate(cells[: len(cells) - more])] for more in (0, 1))
    conclusion = _(
        "Against a difficulty equal to the aptitude, success is from {low} to {high}; "
        "one step harder, from {least} to {most}.",
        low=percent(min(equal)),
        high=percent(max(equal)),
        least=percent(min(harder)),
        most=percent(max(harder)),
    )
    caption = _("Chance of success, by aptitude (rows) and difficulty (columns)")
    return Finding(caption, table, [table.chart("grid", caption, _("difficulty"))], conclusion)


def _poisson(mean: int, score: int) -> float:
    return exp(-mean) * mean**score / factorial(score)  # type: ignore[no-any-return]


def _distance(distribution: Distribution, mean: int) -> float:
    """In total variation. Past 60, Poisson's law has less left than a float can show."""
    return sum(max(0, _poisson(mean, score) - distribution.chance(score)) for score in range(60))


def poisson(roll: Test) -> Finding:
    six = roll.six or (2 if roll.variant == "d" else None)
    chains = [("six", six)] if six else [("chain", roll.chain)] if roll.chain else list(CHAINS)
    distances = {chain: [_distance(_score(roll, n, chain), n) for n in APTITUDES] for chain in chains}
    columns = [_aptitude(), *(Column(f"{name}-{score}", _name((name, score))) for name, score in chains)]
    table = Grid(columns, list(zip(APTITUDES, *distances.values(), strict=True)))
    closest = min(chains, key=lambda chain: sum(distances[chain]))
    worst = percent(max(map(max, distances.values())))
    conclusion = _("No event's chance is further than {gap} from Poisson's law.", gap=worst)
    if len(chains) > 1:
        gap = percent(max(distances[closest]))
        conclusion += " " + _("“{rule}” is the closest overall, within {gap}.", rule=_name(closest), gap=gap)
    scores, distribution = range(13), _score(roll, 4, chains[0])
    shapes = [
        Series(f"Fish8, {_name(chains[0])}", [distribution.chance(score) for score in scores]),
        Series(_("Poisson's law"), [_poisson(4, score) for score in scores]),
    ]
    caption = _("Largest gap, on any event, from the Poisson law whose mean is the aptitude")
    charts = [
        table.chart("lines", caption, _("total variation distance")),
        Chart("bars", _("Scores of aptitude 4"), _("score"), _("chance"), scores, shapes),
    ]
    return Finding(caption, table, charts, conclusion)


def variant_d(roll: Test) -> Finding:
    eights, sixes = (
        [one for one in CHAINS if one[0] == name and getattr(roll, name) in (None, one[1])] for name in ("chain", "six")
    )
    means = {chain: [_score(roll, aptitude, chain).mean for aptitude in APTITUDES] for chain in eights + sixes}
    columns = [_aptitude(), *(Column(f"{name}-{score}", _name((name, score)), "precise") for name, score in means)]
    table = Grid(columns, list(zip(APTITUDES, *means.values(), strict=True)))
    said = []
    for eight in eights:
        above = {means[six][0] > means[eight][0] for six in sixes}
        if len(above) > 1:
            verdict = _("Against “{rule}” ({mean} a die), it depends on what a 6 is worth.")
        elif True in above:
            verdict = _("Against “{rule}” ({mean} a die), variant D scores higher.")
        else:
            verdict = _("Against “{rule}” ({mean} a die), variant D scores lower.")
        said.append(verdict.format(rule=_name(eight), mean=number(means[eight][0], 3)))
    gains = [
        Series(_name(chain), [mean - aptitude for aptitude, mean in zip(APTITUDES, own, strict=True)])
        for chain, own in means.items()
    ]
    title = _("How far the mean score is above the aptitude")
    chart = Chart("lines", title, _("aptitude"), _("mean score − aptitude"), APTITUDES, gains, "number")
    return Finding(_("Mean score, with d8 bonus dice (chain) and with d6s (six)"), table, [chart], " ".join(said))


def twists(roll: Test) -> Finding:
    rows: list[list[Any]] = []
    for aptitude in APTITUDES:
        own = _with(roll, aptitude)
        parts = by_marks(own.dice().own).items()
        counts = [(own.details(None, ones).get("twists") or 0, chance) for ones, (chance, _distribution) in parts]
        tails = (sum((chance for count, chance in counts if count >= least), Fraction(0)) for least in (1, 2, 3))
        rows.append([aptitude, *tails])
    names = (_("1 twist or more"), _("2 or more"), _("3 or more"))
    table = Grid([_aptitude(), *(Column(f"at-least-{n}", name) for n, name in enumerate(names, 1))], rows)
    conclusion = _(
        "Aptitude 2 twists on {two} of its rolls, aptitude 4 on {four}, and aptitude 8 on {eight}.",
        two=percent(rows[1][1]),
        four=percent(rows[3][1]),
        eight=percent(rows[7][1]),
    )
    caption = _("Chance of twists, when the dice are rolled")
    return Finding(caption, table, [table.chart("lines", caption, _("chance"))], conclusion)


_ROLL = Test(aptitude=MOST_DICE, vs=MOST_DICE)

STUDIES = (
    Study(
        Word("aptitudes", "aptitudes", "aptitude-table"),
        _.later("Success by aptitude and difficulty"),
        _ROLL,
        ("chain", "six", "scores", "variant", "hold", "bonus", "malus", "always_roll", "bonus_dice"),
        aptitudes,
    ),
    Study(
        Word("poisson"),
        _.later("How far is it from Poisson's law?"),
        _ROLL,
        ("chain", "six", "scores", "variant", "hold"),
        poisson,
    ),
    Study(
        Word("variant-d", "variante-d"),
        _.later("Does variant D score higher?"),
        _ROLL,
        ("chain", "six", "scores", "hold"),
        variant_d,
    ),
    Study(
        Word("twists", "retournements"),
        _.later("How often does variant A twist?"),
        _ROLL.replace(variant="a"),
        ("chain", "six", "scores", "variant", "hold", "vs", "bonus_dice"),
        twists,
    ),
)
