"""`simulate`: a whole encounter, played many times by the table's own fight code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from paravent.analysis import batches, lineups
from paravent.analysis.batches import Plan
from paravent.analysis.estimates import as_estimate
from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.base.words import Word
from paravent.dice.budget import out_of_reach
from paravent.rules.fights.autoplay import Arena, Encounter, Score
from paravent.rules.fights.moves import listed
from paravent.rules.figures import Chart, Column, Figure, Grid, Series, bar, number, percent
from paravent.rules.kinds import Number
from paravent.rules.options import Option, Options

_ = Messages(__file__)

FIGHTS = 10_000
WORK = 1_000_000  # what a line may cost unless the person at the terminal asks for more: a few seconds of one core
SECONDS = 6  # after which it stops all the same, on a slow or busy machine
PATIENCE = 25  # the same, where stopping would change figures that must be the same each time
STUDY_PATIENCE = 55  # the same, where stopping leaves no answer: just short of a server's own limit
SEED = 1  # unless the line or the terminal gives another: a question asked twice has one answer


class Asked(Options):
    fights = Option(Word("fights", "combats"), Number(1, 100_000_000), _.later("How many fights to play."), None)
    seed = Option(Word("seed", "graine"), Number(), _.later("The same seed gives the same fights."), None)


def answer(
    lineup: lineups.Lineup,
    seed: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    *,
    local: bool = False,
    patient: bool = False,
) -> Result:
    """Simulates a lineup. `fights N` may exceed `WORK` only if `local`, and `SECONDS` only if also `patient`."""
    arena, fights = lineups.arena(lineup.encounter), lineup.values.get("fights")
    lineups.require_standing(arena)
    seed = lineup.values.get("seed", SEED if seed is None else seed)
    seconds = PATIENCE if fights and "seed" in lineup.values else SECONDS
    unlimited = local and fights
    plan = Plan([lineup.encounter], str(seed), fights or FIGHTS)
    (score,), cut = batches.play(
        plan if unlimited else plan._replace(work=WORK), None if unlimited and patient else seconds, progress
    )
    require_ending(score)
    # The words that, added to the line, play these very fights again, however busy the machine.
    played = {Asked.fights: score.fights, Asked.seed: seed}
    again = (one.write(n) for one, n in played.items() if one.name not in lineup.values and one.kind.allows(n))
    return _report(arena, score, cut, seed).adding(seed=seed, again=" ".join(again))


def for_study(encounters: Sequence[Encounter]) -> list[Score]:
    """Simulates encounters for a fixed seed and amount of work: a study's figures are the same, or it is refused."""
    scores, cut = batches.play(Plan(encounters, "study", FIGHTS, 25, 2 * WORK // 3), STUDY_PATIENCE)
    require_ending(scores[0])
    if cut == "time" or len(scores) < len(encounters):
        raise out_of_reach()
    return scores


def endless() -> ParaventError:
    return ParaventError(
        Code.ENDLESS, _("This fight does not end: neither side brings the other down, or it takes far too long.")
    )


def require_ending(score: Score) -> None:
    if score.chance("undecided") == 1:
        raise endless()


def mean_length(score: Score) -> Fraction:
    return Fraction(score.length, score.fights - score.endings.get("undecided", 0))


def side_names(arena: Arena[Any, Any]) -> list[str]:
    return [listed((sheet.name for sheet in side.sheets), 48) for side in arena.encounter.sides]


def endings(arena: Arena[Any, Any]) -> dict[str, str]:
    first, second = side_names(arena)
    return {"first": first, "second": second, "tie": _("tie"), "undecided": _("undecided")}


def verdict(arena: Arena[Any, Any], outcomes: Mapping[str, Fraction], margin: Fraction | None = None) -> str:
    likelier = max(("first", "second"), key=lambda ending: outcomes.get(ending, 0))
    chance = percent(outcomes.get(likelier, 0)) + (f" ± {number(100 * margin)}" if margin else "")
    return _("Victory for {names}: {chance}", names=endings(arena)[likelier], chance=chance)


def conditions(arena: Arena[Any, Any], length: Fraction) -> Iterator[str]:
    yield str(arena.length).format(n=number(length, 1))
    for side, names in enumerate(side_names(arena)):
        yield _("Tactic of {names}: {tactic}.", names=names, tactic=arena.tactic(side)[1])
    yield from arena.premises()


def title(arena: Arena[Any, Any]) -> str:
    first, second = side_names(arena)
    return _("{first} against {second}", first=first, second=second)


def _shown(
    arena: Arena[Any, Any], score: Score, parts: Mapping[str, Sequence[tuple[str, Fraction]]]
) -> tuple[str, Figure]:
    """Lays out chances under their headings, as text and as a figure."""
    lines: list[Sequence[str]] = []
    for heading, part in parts.items():
        lines.append((heading,))
        lines += [(f"  {name}", percent(p), f"± {number(100 * score.margin(p))}", bar(p)) for name, p in part]
    heads = [Column("question", _("question"), "text"), Column("name", _("name"), "text")]
    heads += [Column("chance", _("chance")), Column("margin", _("margin"))]
    rows = [(heading, name, p, score.margin(p)) for heading, part in parts.items() for name, p in part]
    charts = [chart(heading, part) for heading, part in parts.items()]
    return columns(lines, [1]), Figure(title(arena), Grid(heads, rows), charts)


def chart(heading: str, chances: Sequence[tuple[str, Fraction]]) -> Chart:
    names, values = zip(*chances, strict=True)
    return Chart("bars", heading, "", _("chance"), names, [Series(_("chance"), values)])


def _report(arena: Arena[Any, Any], score: Score, cut: str | None, seed: int) -> Result:
    labels = endings(arena)
    outcomes = {ending: chance for ending in labels if (chance := score.chance(ending))}
    wins = {"first": Fraction(0), "second": Fraction(0)} | outcomes
    down = {sheet.name: Fraction(count, score.fights) for sheet, count in zip(arena.sheets, score.down, strict=True)}
    parts = {_("Who wins"): [(labels[end], p) for end, p in wins.items()], _("Who goes down"): list(down.items())}
    body, figure = _shown(arena, score, parts)
    played = _.plural("Sampled: {n} fight played.", "Sampled: {n} fights played.", score.fights)
    notes = [*conditions(arena, mean_length(score)), played + " " + _("A margin holds the truth 99 times in 100.")]
    if cut == "interrupt":
        notes.append(_("Stopped early, as asked."))
    elif cut:
        notes.append(_("Stopped early, to answer in time. At the terminal, “fights N” plays them all."))
    if "undecided" in outcomes:
        notes.append(_("An undecided fight was given up as too long. It is not in the mean length."))
    margin = max(map(score.margin, (*wins.values(), *down.values())))
    fields = {
        "method": "sampled",
        "margin": margin,
        "fights": score.fights,
        "stopped": cut is not None,
        "outcomes": outcomes,
        "rounds": mean_length(score),
        "down": down,
        "sides": [[sheet.name for sheet in side.sheets] for side in arena.encounter.sides],
        "tactics": [arena.tactic(side)[0] for side in (0, 1)],
        "figure": as_estimate(figure, margin, f"{Asked.fights.write(score.fights)} {Asked.seed.write(seed)}").to_json(),
    }
    said = verdict(arena, wins, score.margin(max(wins["first"], wins["second"])))
    return Result(fields, Display(figure.title, body=body, verdict=said, notes=tuple(notes)))
