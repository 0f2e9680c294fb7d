import asyncio
import os
import socket
import time

import pytest

from paravent.base.errors import Code, ParaventError
from paravent.table.jobs import Job
from paravent.table.session import scratch
from paravent.table.workers import Busy, Workers


class Stuck(Job):
    """It tells its process's id, then never ends."""

    def run(self, progress=None):
        progress(os.getpid(), 0)
        time.sleep(600)


class Dying(Job):
    def run(self, progress=None):
        os._exit(9)


class Buggy(Job):
    def run(self, progress=None):
        print("a stray line")
        raise KeyError


def job(line="odds 1d4", kind=Job, language="en"):
    return kind(*scratch().begin(line, language=language))


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def stuck(workers):
    """A study under way, and its process's id."""
    started = asyncio.get_running_loop().create_future()
    task = asyncio.create_task(workers.run(job("study", Stuck), lambda pid, _total: started.set_result(pid)))
    return task, await started


def test_a_study_delays_no_odds_and_stops_when_it_is_cancelled():
    async def scene():
        async with Workers(1, waiting=0) as workers:
            study, pid = await stuck(workers)
            assert (await workers.run(job())).mean * 2 == 5
            with pytest.raises(Busy):
                await workers.run(job("study"))
            study.cancel()
            await asyncio.wait([study])
            assert not is_alive(pid)
            assert (await workers.run(job("study"))).studies

    asyncio.run(scene())


def test_a_question_is_stopped_at_its_time_limit():
    async def scene():
        async with Workers(1, slow_seconds=0.3) as workers:
            with pytest.raises(ParaventError, match="secondes et a été arrêté") as refused:
                await workers.run(job("study", Stuck, "fr"))
            assert refused.value.code is Code.LIMIT

    asyncio.run(scene())


@pytest.mark.parametrize(("kind", "code"), [(Dying, Code.LIMIT), (Buggy, Code.INTERNAL)])
def test_the_next_question_works_after_a_workers_trouble(kind, code):
    async def scene():
        async with Workers(1) as workers:
            with pytest.raises(ParaventError) as refused:
                await workers.run(job(kind=kind))
            assert refused.value.code is code
            assert (await workers.run(job())).method == "exact"

    asyncio.run(scene())


def test_closing_leaves_no_process():
    async def scene():
        async with Workers(1) as workers:
            study, pid = await stuck(workers)
        await asyncio.gather(study, return_exceptions=True)
        assert not is_alive(pid)

    asyncio.run(scene())


def test_rolls_go_on_during_a_study_which_stops_when_its_asker_leaves(server, gm, monkeypatch):
    pids, run = [], server.workers.run
    monkeypatch.setattr(server.workers, "run", lambda asked: run(Stuck(*asked), lambda pid, _total: pids.append(pid)))

    def wait_until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as asker:
        head = "POST /api/lines HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 17"
        asker.sendall(f'{head}\r\n\r\n{{"line": "study"}}'.encode())
        wait_until(lambda: pids)
        assert gm.play("d6")["id"] == 1
        assert is_alive(pids[0])
    wait_until(lambda: not is_alive(pids[0]))
