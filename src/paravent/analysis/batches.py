"""Sharing batches of fights among the cores.

The batches are numbered, and added up in that order, so the answer does not depend on who played which. A helper is a
new interpreter that runs this module: unlike `multiprocessing`, that works from any process, daemons included, and
never runs a user's script again. It ends when its pipes close, so it outlives its parent by one batch at most.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import islice
from queue import SimpleQueue
from time import monotonic
from typing import Any, NamedTuple

from paravent import systems
from paravent.analysis import fight_batch, lineups
from paravent.base.result import plain
from paravent.rules.fights.autoplay import Encounter, Score, Side
from paravent.rules.sheets.sheet import sheet_of

MOST_CORES = 16  # each takes some 40 MB
_AHEAD = 8  # batches for each core, that may be played while an earlier one is awaited
_PILOT = 5
_BATCH_WORK = 15_000
_WORTH_HELP = 0.6  # seconds of work left; a helper takes a third of that to start


class Plan(NamedTuple):
    """Batch `n` is of encounter `n % len(encounters)`, so that all advance together."""

    encounters: Sequence[Encounter]
    seed: str
    fights: int  # of each encounter
    size: int = 100  # of a batch, at most
    work: int | None = None  # stop once this much is done: unlike time, it is the same on every run

    @property
    def batches(self) -> int:
        return len(self.encounters) * -(-self.fights // self.size)

    def player(self) -> Callable[[int], Score]:
        arenas, dice = list(map(lineups.arena, self.encounters)), fight_batch.Dice()

        def play(batch: int) -> Score:
            lap, which = divmod(batch, len(arenas))
            fights = min(self.size, self.fights - lap * self.size)
            return fight_batch.play(arenas[which], dice, f"{self.seed}:{batch}", fights)

        return play

    def to_json(self) -> dict[str, Any]:
        encounters = [
            [[[[plain(sheet.full) for sheet in sheets], orders.to_json()] for sheets, orders in sides], dict(defaults)]
            for sides, defaults in self.encounters
        ]
        return self._asdict() | {"encounters": encounters}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Plan":
        encounters = [Encounter([_side(*side) for side in sides], defaults) for sides, defaults in data["encounters"]]
        return cls(**data)._replace(encounters=encounters)


def _side(sheets: list[dict[str, Any]], orders: dict[str, str]) -> Side:
    system = systems.find(sheets[0]["system"])
    kind = system and sheet_of(system)
    assert system and kind
    return Side(list(map(kind, sheets)), lineups.arena_of(system).orders.from_json(orders))


class Played(NamedTuple):
    scores: list[Score]  # of each encounter that was reached
    cut: str | None  # why not all were played: "work", "time" or "interrupt"


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play(
    plan: Plan,
    seconds: float | None = None,
    progress: Callable[[int, int], None] | None = None,
    cores: int | None = None,
) -> Played:
    """Ctrl-C ends it early, with what has been played."""
    began, count, scores = monotonic(), len(plan.encounters), list[Score]()
    # A few fights tell how many make a short batch, and whether any ends.
    pilot = fight_batch.play(lineups.arena(plan.encounters[-1]), fight_batch.Dice(), "pilot", _PILOT)
    if pilot.chance("undecided") == 1:
        return Played([pilot], "work")
    plan = plan._replace(size=max(1, min(plan.size, _BATCH_WORK * _PILOT // pilot.work)))
    with ExitStack() as cleanup:
        try:
            for batch, score in enumerate(_in_order(plan, min(MOST_CORES, cores or available_cores()), cleanup)):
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


def _in_order(plan: Plan, cores: int, cleanup: ExitStack) -> Iterator[Score]:
    """Whoever is free takes the next batch. This process never waits: it plays what a helper is late with."""
    own, began, helped = plan.player(), monotonic(), False
    untaken, brought, done = iter(range(plan.batches)), SimpleQueue[tuple[int, Score]](), dict[int, Score]()
    for batch in range(plan.batches):
        while batch not in done:
            if brought.empty():
                number = next(untaken, batch) if len(done) < _AHEAD * cores else batch
                score = own(number)
            else:
                number, score = brought.get()
            if number >= batch:
                done[number] = score
        yield done.pop(batch)
        if not helped and (monotonic() - began) * (plan.batches / (batch + 1) - 1) > _WORTH_HELP:
            helped = True
            with suppress(OSError):  # no more processes may be started
                for _core in range(1, cores):
                    cleanup.enter_context(closing(_Helper(plan, untaken, brought)))


class _Helper:
    """A process that gets the plan and then numbers of batches, and a thread that keeps it fed."""

    def __init__(self, plan: Plan, untaken: Iterator[int], brought: SimpleQueue[tuple[int, Score]]) -> None:
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._feeder = threading.Thread(target=self._feed, args=(plan, untaken, brought), daemon=True)
        self._feeder.start()

    def _feed(self, plan: Plan, untaken: Iterator[int], brought: SimpleQueue[tuple[int, Score]]) -> None:
        assert self.child.stdin and self.child.stdout
        with suppress(OSError, ValueError):  # it has died, which costs only time
            self._send([plan.to_json()])
            self.child.stdout.readline()
            self._send(islice(untaken, 2))  # one in hand, so that it never waits for this thread
            for row in self.child.stdout:
                number, score = json.loads(row)
                brought.put((number, Score(*score)))
                self._send(islice(untaken, 1))

    def _send(self, messages: Iterable[object]) -> None:
        assert self.child.stdin
        self.child.stdin.write(b"".join(json.dumps(message).encode() + b"\n" for message in messages))
        self.child.stdin.flush()

    def close(self) -> None:
        self.child.kill()
        self._feeder.join()
        with suppress(OSError), self.child:  # which closes its pipes and waits for it
            pass


def _help() -> None:
    own = Plan.from_json(json.loads(sys.stdin.readline())).player()
    print("ready", flush=True)
    for number in map(int, sys.stdin):
        print(json.dumps([number, own(number)]), flush=True)


if __name__ == "__main__":
    _help()
