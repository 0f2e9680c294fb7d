import asyncio
from itertools import count

import pytest

from paravent.workers.pool import Busy, Workers
from paravent.workers.turns import Threads, Turns, Who
from tests.workers.jobs import Stuck
from tests.workers.test_pool import job


def test_tables_are_served_in_rotation_and_then_their_seats():
    async def scene():
        turns, served = Turns(1, 1), []

        async def ask(name):
            await turns.take(Who(*name))
            served.append(name)
            await asyncio.sleep(0)
            turns.give_back(Who(*name))

        await asyncio.gather(*map(ask, ["a1", "a1", "a1", "a2", "b1", "b1"]))
        return served

    assert asyncio.run(scene()) == ["a1", "b1", "a2", "b1", "a1", "a1"]


@pytest.mark.parametrize("granted", [False, True])
def test_one_who_leaves_keeps_no_place(granted):
    async def scene():
        turns = Turns(1, 1)
        await turns.take(Who("a"))
        leaver = asyncio.create_task(turns.take(Who("b")))
        await asyncio.sleep(0)
        leaver.cancel()
        if not granted:
            await asyncio.wait([leaver])
        turns.give_back(Who("a"))
        await asyncio.wait([leaver])
        assert (turns.is_free(Who("c")), turns.waiting, turns.knows("b")) == (True, 0, False)

    asyncio.run(scene())


@pytest.mark.parametrize("company", [False, True])
def test_a_slow_seat_rests_only_while_other_tables_play(company, monkeypatch):
    monkeypatch.setattr("paravent.workers.convoy.thread_time", count().__next__)  # each piece of work takes a second

    async def scene():
        threads = Threads(4, 2, "test")
        if company:
            await threads.run(Who("b", 1), int)
        await threads.run(Who("a", 1), int)
        assert (threads._turns.is_free(Who("a", 1)), threads._turns.is_free(Who("a", 2))) == (not company, True)
        await threads.close()

    asyncio.run(scene())


def test_a_table_that_fills_the_queue_of_odds_delays_no_other():
    async def scene():
        async with Workers(1, quick_seconds=60, waiting=7) as workers:
            heavy = [workers.run(job(kind=Stuck), lambda *_told: None, who=Who("a", n % 2)) for n in range(8)]
            asked = list(map(asyncio.create_task, heavy))
            await asyncio.sleep(0.2)
            with pytest.raises(Busy):
                await workers.run(job(), who=Who("a", 3))
            assert (await workers.run(job(), who=Who("b", 1))).mean * 2 == 5
            assert not any(task.done() for task in asked)
            for task in asked:
                task.cancel()
            await asyncio.wait(asked)

    asyncio.run(scene())
