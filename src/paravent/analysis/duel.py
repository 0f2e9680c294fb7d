"""`duel`: who wins one against one. Exact if it can be, else bounded, else sampled."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from paravent.analysis import lineups, markov, simulation
from paravent.analysis.estimates import as_estimate
from paravent.analysis.markov import Solved
from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.dice.budget import Budget, OutOfReach
from paravent.rules.fights.autoplay import Arena, Attrition, Encounter, Weighing
from paravent.rules.figures import Column, Figure, Grid, bar, number, percent, points

_ = Messages(__file__)

_SECONDS = 1.5  # for each way of answering
_WIDEST = Fraction(1, 1000)  # a bounded answer with a wider margin is no better than a sample


def solve(arena: Arena[Any, Any], *, exact: bool = True) -> Solved:
    """Solves the duel as a Markov chain, or raises `OutOfReach`."""
    duel = arena.duel()
    if not isinstance(duel, Attrition):
        with Budget(2 * _SECONDS):
            return markov.chain(duel, lambda state: arena.ending(arena.standing(state)))
    if exact:
        with suppress(OutOfReach), Budget(_SECONDS):
            return markov.attrition(duel, exact=True)
    with Budget(_SECONDS):
        return markov.attrition(duel, exact=False)


def answer(encounter: Encounter) -> Result:
    if any(len(side.sheets) != 1 for side in encounter.sides):
        raise ParaventError(Code.USAGE, _("A duel is one against one. “simulate” plays several against several."))
    arena = lineups.arena(encounter)
    lineups.require_standing(arena)
    with suppress(OutOfReach):
        solved = solve(arena)
        if solved.stuck == 1:
            raise simulation.endless()
        if solved.margin <= _WIDEST:
            return _report(arena, solved, "bounded" if solved.margin else "exact")
    return _sampled(arena)


def _sampled(arena: Arena[Any, Any]) -> Result:
    from paravent.analysis import batches

    plan = batches.Plan([arena.encounter], "duel", simulation.FIGHTS, work=simulation.WORK // 8)
    (score,), _cut = batches.play(plan, 3 * _SECONDS)  # the work ends it first, but on a very busy machine
    if score.chance("undecided") > Fraction(1, 2):
        raise ParaventError(Code.LIMIT, _("This duel is too long to work out in a few seconds, or even to play out."))
    outcomes = {ending: chance for ending in simulation.endings(arena) if (chance := score.chance(ending))}
    solved = Solved(outcomes, simulation.mean_length(score), max(map(score.margin, outcomes.values())))
    return _report(arena, solved, "sampled", fights=score.fights)


def _weighed(arena: Arena[Any, Any], solved: Solved, weighing: Weighing) -> Iterator[tuple[int, int, Fraction]]:
    """Each side's chance under each value of an order, when the other side changes nothing."""
    for side, values in enumerate(weighing.values):
        for value in values if len(values) > 1 else ():
            sides = list(arena.encounter.sides)
            sides[side] = sides[side]._replace(orders=weighing.giving(sides[side].orders, value))
            other = lineups.arena(arena.encounter._replace(sides=sides))
            outcomes = (solved if other.duel() == arena.duel() else solve(other, exact=False)).outcomes
            yield side, value, outcomes.get(("first", "second")[side], Fraction(0))


def _advice(arena: Arena[Any, Any], solved: Solved) -> tuple[dict[str, object], list[str]]:
    weighing, names = arena.weighing(), simulation.side_names(arena)
    if weighing is None:
        return {}, []
    try:
        with Budget(_SECONDS):
            rows = list(_weighed(arena, solved, weighing))
    except OutOfReach:
        return {}, [_("The duel is too long to weigh “{option}” as well: give it on the line.", option=weighing.word)]
    notes = []
    for side, name in enumerate(names):
        if own := {value: chance for whose, value, chance in rows if whose == side}:
            best, usual, write = max(own, key=own.__getitem__), min(own), f"{weighing.word} {{}}".format
            each = ", ".join(f"{write(value)} → {percent(chance)}" for value, chance in own.items())
            gain = points(own[best] - own[usual])
            worth = (
                _("Best: {choice} ({gain} points).", choice=write(best), gain=gain)
                if best != usual
                else _("“{option}” does not pay.", option=weighing.word)
            )
            notes.append(_("Chances of {name}: {each}.", name=name, each=each) + " " + worth)
    key = weighing.word.en
    return {weighing.key: [{"side": side, key: value, "chance": float(chance)} for side, value, chance in rows]}, notes


def _report(arena: Arena[Any, Any], solved: Solved, method: str, **more: Any) -> Result:
    labels = simulation.endings(arena)
    shown = {"first": Fraction(0), "second": Fraction(0)} | solved.outcomes
    title, wins = simulation.title(arena), [(labels[ending], chance) for ending, chance in shown.items()]
    table = Grid([Column("name", _("name"), "text"), Column("chance", _("chance"))], wins)
    figure = Figure(title, table, [simulation.chart(_("Who wins"), wins)])
    advice, notes = ({}, []) if method == "sampled" else _advice(arena, solved)
    notes[:0] = simulation.conditions(arena, solved.length)
    if solved.stuck:
        notes.append(
            _("In {chance} of duels, counted as ties, both stand and neither can win.", chance=percent(solved.stuck))
        )
    if method == "bounded":
        margin = number(solved.margin, 9)
        notes.append(_("Bounded: each chance is within {margin} of the truth.", margin=margin))
    elif method == "sampled":
        notes.append(_("Sampled from {n} duels: the margin holds the truth 99 times in 100.", n=more["fights"]))
    fields = {
        "method": method,
        **({"margin": solved.margin} if solved.margin else {}),
        "outcomes": solved.outcomes,
        "rounds": solved.length,
        "names": [sheet.name for sheet in arena.sheets],
        "tactics": [arena.tactic(side)[0] for side in (0, 1)],
        **advice,
        **more,
        "figure": (as_estimate(figure, solved.margin) if method == "sampled" else figure).to_json(),
    }
    body = columns([(name, percent(chance), bar(chance)) for name, chance in wins], [1])
    said = simulation.verdict(arena, shown, solved.margin if method == "sampled" else None)
    return Result(fields, Display(title, body=body, verdict=said, notes=tuple(notes)))
