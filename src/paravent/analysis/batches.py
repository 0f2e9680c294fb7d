"""Plays many fights, in numbered batches that are shared among the cores.

Batches are added up in order, so the answer does not depend on which process played which.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from time import monotonic
from typing import Any, NamedTuple

from paravent.analysis import fight_batch, lineups
from paravent.base.result import plain
from paravent.rules.fights.autoplay import Encounter, Score, Side
from paravent.rules.system import System
from paravent.workers.spread import in_order

_PILOT = 5  # fights
_BATCH_WORK = 15_000


class Plan(NamedTuple):
    """The fights to play. Batch `n` is of encounter `n % len(encounters)`, so that all advance together."""

    encounters: Sequence[Encounter]
    seed: str
    fights: int  # of each encounter
    size: int = 100  # of a batch, at most
    work: int | None = None  # stop once this much is done: unlike time, it is the same on every run

    @property
    def batches(self) -> int:
        return len(self.encounters) * -(-self.fights // self.size)

    def player(self) -> Callable[[int], Score]:
        arenas, dice = list(map(lineups.arena, self.encounters)), fight_batch.Sampler()

        def play(batch: int) -> Score:
            lap, which = divmod(batch, len(arenas))
            fights = min(self.size, self.fights - lap * self.size)
            return fight_batch.play(arenas[which], dice, f"{self.seed}:{batch}", fights)

        return play

    def __reduce__(self) -> tuple[Any, ...]:
        """Sheets and orders cross to a worker as plain data."""
        encounters = [
            (
                [
                    (sheets[0].system, [plain(sheet.full) for sheet in sheets], orders.to_json())
                    for sheets, orders in sides
                ],
                dict(defaults),
            )
            for sides, defaults in self.encounters
        ]
        return _plan, (encounters, *self[1:])


def _plan(encounters: list[Any], *rest: Any) -> Plan:
    return Plan([Encounter([_side(*side) for side in sides], defaults) for sides, defaults in encounters], *rest)


def _side(system: System, sheets: list[dict[str, object]], orders: dict[str, str]) -> Side:
    assert system.sheet
    return Side(list(map(system.sheet, sheets)), lineups.arena_of(system).orders.from_json(orders))


class Played(NamedTuple):
    scores: list[Score]  # of each encounter that was reached
    cut: str | None  # why not all were played: "work", "time" or "interrupt"


def play(
    plan: Plan,
    seconds: float | None = None,
    progress: Callable[[int, int], None] | None = None,
    cores: int | None = None,
) -> Played:
    """Plays the plan. Ctrl-C ends it early, with what has been played."""
    began, count, scores = monotonic(), len(plan.encounters), list[Score]()
    # A few fights tell how many make a short batch, and whether any ends.
    pilot = fight_batch.play(lineups.arena(plan.encounters[-1]), fight_batch.Sampler(), "pilot", _PILOT)
    if pilot.chance("undecided") == 1:
        return Played([pilot], "work")
    plan = plan._replace(size=max(1, min(plan.size, _BATCH_WORK * _PILOT // pilot.work)))
    with closing(in_order(plan.player, plan.batches, cores)) as played:
        try:
            for batch, score in enumerate(played):
                if batch < count:
                    scores.append(score)
                else:
                    scores[batch % count] = fight_batch.added(scores[batch % count], score)
                if batch + 1 == plan.batches:
                    break
                if seconds and monotonic() - began > seconds:
                    return Played(scores, "time")
                if (batch + 1) % count:
                    continue
                if progress:
                    progress(sum(score.fights for score in scores), plan.fights * count)
                if plan.work and sum(score.work for score in scores) >= plan.work:
                    return Played(scores, "work")
        except KeyboardInterrupt:
            if len(scores) < count:
                raise
            return Played(scores, "interrupt")
    return Played(scores, None)
