"""How a worker starts and ends, and one job spread over several."""

import os
import subprocess
import sys
from contextlib import closing
from functools import partial
from itertools import islice

import pytest

from paravent.base.errors import ParaventError
from paravent.workers import spread
from paravent.workers.process import Worker

ASKS = "from paravent.workers.process import Worker; print(Worker().ask(bool))"

# Like a frozen program, it is `sys.executable`, and takes its arguments for its own.
FROZEN = """#!{python}
import sys
sys.frozen, sys.executable = True, __file__
if sys.argv[1:] == ["ask"]:
    import atexit
    atexit.register(lambda: exec({asks!r}))
    sys.argv[1:] = ["--version"]
from paravent.cli import main
main()
"""


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=60, check=True).stdout.splitlines()


def test_an_unguarded_script_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"open(__file__ + '.runs', 'a').write('once'); {ASKS}")
    assert output(sys.executable, script) == ["True"]
    assert (tmp_path / "script.py.runs").read_text() == "once"


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in starts with #!")
def test_a_frozen_program_is_its_own_worker(tmp_path):
    program = tmp_path / "paravent"
    program.write_text(FROZEN.format(python=sys.executable, asks=ASKS))
    program.chmod(0o755)
    assert output(program, "ask")[-1] == "True"


def test_someone_elses_frozen_program_is_not_run_again(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(ParaventError, match=r"could not start.*serve_if_asked"):
        Worker()


def test_a_worker_ends_with_its_input():
    with closing(Worker()) as worker:
        assert worker.ask(bool) is True
        worker.child.stdin.close()
        assert worker.child.wait(timeout=30) == 0


def signing(parent, deadly):
    def piece(number):
        if deadly and os.getpid() != parent:
            os._exit(9)
        sum(range(100_000))
        return number, os.getpid()

    return piece


@pytest.fixture
def started(monkeypatch):
    workers = []
    monkeypatch.setattr(spread, "_WORTH_HELP", 0)
    monkeypatch.setattr(spread, "Worker", lambda **more: workers.append(Worker(**more)) or workers[-1])
    return workers


def test_pieces_come_in_order_from_each_process(started):
    signers = set()
    with closing(spread.in_order(partial(signing, os.getpid(), False), 30_000, 2)) as pieces:
        for expected, (number, signer) in enumerate(pieces):
            assert number == expected
            signers.add(signer)
            if len(signers) == 2:
                break
    assert len(signers - {os.getpid()}) == 1
    assert started[0].child.returncode is not None


def test_a_worker_that_dies_with_its_pieces_costs_only_time(started):
    with closing(spread.in_order(partial(signing, os.getpid(), True), 30_000, 2)) as pieces:
        last = next(number for number, _signer in pieces if started and not started[0].alive)
        assert [number for number, _signer in islice(pieces, 50)] == list(range(last + 1, last + 51))
    assert started[0].child.returncode == 9
