"""Shares the numbered pieces of one job between this process and a worker on each other core."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import islice
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

from paravent.base.errors import ParaventError
from paravent.workers.process import Progress, Worker

T = TypeVar("T")
Prepare = Callable[[], Callable[[int], T]]

MOST_CORES = 16  # each takes some 40 MB
_AHEAD = 8  # pieces for each core, that may be done while an earlier one is awaited
_WORTH_HELP = 0.6  # seconds of work left; a worker takes a third of that to start


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(prepare: Prepare[T], count: int, cores: int | None = None) -> Generator[T, None, None]:
    """Yields `prepare()(n)` for each `n` below `count`. Each process calls `prepare` once. Close it to stop early.

    This process never waits: it does whatever a worker is late with, so one that fails costs only time.
    """
    cores = min(MOST_CORES, cores or available_cores())
    own, began, helped = prepare(), monotonic(), False
    untaken, brought, done = iter(range(count)), SimpleQueue[tuple[int, T]](), dict[int, T]()
    with ExitStack() as cleanup:
        for piece in range(count):
            while piece not in done:
                if brought.empty():
                    number = next(untaken, piece) if len(done) < _AHEAD * cores else piece
                    value = own(number)
                else:
                    number, value = brought.get()
                if number >= piece:
                    done[number] = value
            if not helped and (monotonic() - began) * (count / (piece + 1) - 1) > _WORTH_HELP:
                helped = True
                with suppress(ParaventError):  # no more processes can be started
                    for _core in range(1, cores):
                        worker = Worker(silent=True)
                        feeder = Thread(target=_feed, args=(worker, prepare, untaken, brought), daemon=True)
                        feeder.start()
                        cleanup.callback(feeder.join)
                        cleanup.callback(worker.close)
            yield done.pop(piece)


def _feed(worker: Worker, prepare: Prepare[T], untaken: Iterator[int], brought: SimpleQueue[tuple[int, T]]) -> None:
    with suppress(ParaventError):  # it has died, or was closed
        worker.ask(partial(_prepare, prepare))
        wanted = 2  # one in hand, so that it never waits for this thread
        while True:
            for number in islice(untaken, wanted):
                worker.send(partial(_do, number))
            brought.put(worker.receive())
            wanted = 1


_prepared: Callable[[int], Any]  # in a worker


def _prepare(prepare: Prepare[Any], progress: Progress) -> None:
    global _prepared
    _prepared = prepare()


def _do(number: int, progress: Progress) -> tuple[int, Any]:
    return number, _prepared(number)
