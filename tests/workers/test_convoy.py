import asyncio
from threading import Event

from paravent.workers.turns import Threads, Who


def in_convoy(share, *pieces):
    """What each piece returns or raises. Each is of its own table."""

    async def scene():
        threads = Threads(2, 1, "test", 8)
        convoy = threads.convoy(share)
        running = (threads.run_steps(Who(table), steps, convoy.add) for table, steps in enumerate(pieces))
        try:
            return await asyncio.wait_for(asyncio.gather(*running, return_exceptions=True), 30)
        finally:
            await threads.close()

    return asyncio.run(scene())


def asking(part):
    return (yield part)


def test_each_piece_gets_its_own_reply_or_its_own_error(monkeypatch):
    monkeypatch.setattr("paravent.workers.convoy.Convoy.PATIENCE", 60)
    shared, problem = [], ValueError()

    def failing():
        yield from ()
        raise problem

    def share(parts):
        shared.append(parts)
        return [10 * part for part in parts]

    assert in_convoy(share, asking(1), failing(), asking(2)) == [10, problem, 20]
    assert shared == [[1, 2]]


def test_a_shared_step_that_fails_is_told_to_all_who_were_in_it():
    problem = OSError()

    def share(_parts):
        raise problem

    assert in_convoy(share, asking(1), asking(2)) == [problem, problem]


def test_a_slow_piece_is_left_behind():
    overtaken = Event()

    def slow():
        waited = overtaken.wait(20)
        yield 1
        return waited

    def quick():
        yield 2
        overtaken.set()

    assert in_convoy(list, slow(), quick()) == [True, None]
