import asyncio
import shutil
import sys

import pytest

from paravent.base.errors import Code, ParaventError
from paravent.table.jobs import Job
from paravent.table.session import scratch
from paravent.workers.pool import Busy, Workers
from tests.workers.jobs import Buggy, Dying, Sketch, Stuck, is_alive


def job(line="odds 1d4", kind=Job, language="en"):
    return kind(*scratch().begin(line, language=language))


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


def test_a_slow_start_is_not_counted_against_the_question(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import time; time.sleep(2)")
    monkeypatch.syspath_prepend(tmp_path)

    async def scene():
        async with Workers(1, slow_seconds=1.9) as workers:
            assert await workers.run(Sketch({})) == b"a chart"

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


@pytest.mark.parametrize("program", ["/no/such/python", shutil.which("false") or shutil.which("hostname")])
def test_a_worker_that_cannot_start_is_reported_as_that(program, monkeypatch):
    async def scene():
        async with Workers(1, waiting=0) as workers:
            with monkeypatch.context() as patch, pytest.raises(ParaventError, match="could not start") as refused:
                patch.setattr(sys, "executable", program)
                await workers.run(job())
            assert refused.value.code is Code.INTERNAL
            assert (await workers.run(job())).method == "exact"

    asyncio.run(scene())
