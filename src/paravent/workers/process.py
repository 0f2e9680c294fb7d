"""A worker: a child process that reads pickled tasks from one pipe and writes their answers to another.

It is not `multiprocessing`, which runs the user's script again in each child and cannot be used from a daemon.
A worker ends when its input closes, so it outlives its parent by one task at most.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from typing import IO, Any

from paravent.base.errors import Code, ParaventError, internal
from paravent.base.locale import Messages, language, speaking

_ = Messages(__file__)

Progress = Callable[[int, int], None]  # how much is done, out of how much
Task = Callable[[Progress], Any]

_FLAG = "--worker"
_READY = b"paravent worker ready\n"
_program_serves = False
launcher_settings: dict[str, str] = {}  # by which a frozen worker finds the files that its parent has unpacked


def serve_if_asked() -> None:
    """A frozen program has no `python` to start, so it is its own worker, and must call this before anything else."""
    global _program_serves
    _program_serves = True
    if sys.argv[1:] == [_FLAG]:
        serve()
        sys.exit()


class Worker:
    """Answers come in the order of the tasks. Calls block, and `kill` or `close` from another thread ends the wait."""

    def __init__(self, *, silent: bool = False) -> None:
        command = [sys.executable, _FLAG]
        if not getattr(sys, "frozen", False):
            command = [sys.executable, "-P", "-m", __name__]
        elif not _program_serves:  # someone else's program, which would run again from its start
            raise _not_started("serve_if_asked() was not called")
        pipe, errors = subprocess.PIPE, subprocess.DEVNULL if silent else None
        environment = os.environ | launcher_settings | {"PYTHONPATH": os.pathsep.join(sys.path)}
        try:
            self.child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, env=environment)
        except OSError as problem:
            raise _not_started(str(problem)) from None
        self.warm = self._ready = self._killed = False
        self._unwanted = 0  # answers to pass over

    @property
    def alive(self) -> bool:
        return not self._killed and self.child.poll() is None

    def warm_up(self, module: str) -> None:
        """Have it import what its tasks will need. This does not wait."""
        self.send(partial(_import, module), 60)
        self._unwanted += 1

    def wait_until_warm(self, module: str) -> None:
        self.ask(partial(_import, module))
        self.warm = True

    def ask(self, task: Task, progress: Progress | None = None, seconds: float | None = None) -> Any:
        self.send(task, seconds)
        return self.receive(progress)

    def send(self, task: Task, seconds: float | None = None) -> None:
        """A task with a time limit is a server's: it runs at low priority, and ends even if the server is killed."""
        assert self.child.stdin
        message = pickle.dumps(task), language(), seconds
        with suppress(OSError, ValueError):  # it has died, which `receive` reports
            _write(self.child.stdin, message)

    def receive(self, progress: Progress | None = None) -> Any:
        """The next answer. A task's refusal is raised."""
        while True:
            finished, value = self._read()
            if self._unwanted:
                self._unwanted -= 1
                continue
            if isinstance(value, ParaventError):
                raise value
            if finished:
                return value
            if progress:
                progress(*value)

    def _read(self) -> Any:
        assert self.child.stdout
        with suppress(EOFError, pickle.UnpicklingError, OSError, ValueError):
            self._ready = self._ready or any(line.endswith(_READY) for line in self.child.stdout)
            return pickle.load(self.child.stdout)
        self.close()
        # One that had started was most likely killed for its memory.
        raise _too_big() if self._ready else _not_started(_("exit code {code}", code=self.child.returncode))

    def kill(self) -> None:
        self._killed = True
        self.child.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self.child:  # which closes its pipes and waits for it
            pass


def _import(module: str, progress: Progress) -> None:
    import_module(module)


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _not_started(reason: str) -> ParaventError:
    return ParaventError(Code.INTERNAL, _("The process that works this out could not start ({reason}).", reason=reason))


def _too_big() -> ParaventError:
    return ParaventError(Code.LIMIT, _("That is too big to be worked out here."))


def serve() -> None:
    """The main loop of a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops its workers
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr  # a game's stray `print` must not get in among the answers
    with suppress(BrokenPipeError, EOFError), answers:
        answers.write(_READY)
        answers.flush()
        while True:
            task, spoken, seconds = pickle.load(sys.stdin.buffer)
            with speaking(spoken):
                _answer(answers, task, seconds)


def _answer(answers: IO[bytes], pickled: bytes, seconds: float | None) -> None:
    try:
        task = pickle.loads(pickled)
        if seconds and sys.platform != "win32":
            _lower_priority()
            signal.alarm(int(seconds) + 5)
        _write(answers, (True, task(lambda done, total: _write(answers, (False, (done, total))))))
    except BrokenPipeError:
        raise
    except ParaventError as refusal:
        plain = ParaventError(*refusal.args)
        plain.file_line = refusal.file_line
        _write(answers, (True, plain))
    except MemoryError:
        _write(answers, (True, _too_big()))
    except Exception as problem:
        sys.excepthook(type(problem), problem, problem.__traceback__)
        _write(answers, (True, internal(problem)))
    if sys.platform != "win32":
        signal.alarm(0)


@cache  # once, since each call would lower it further
def _lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(10)


if __name__ == "__main__":
    serve()
