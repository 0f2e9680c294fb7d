"""Heavy questions and charts, in processes that can be stopped, for the front ends that serve many people at once.

There are two lanes, so that a long study never keeps anyone's odds waiting. Rolls use neither.
"""

import asyncio
import os
import pickle
import signal
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, BinaryIO, Self

from paravent.base.errors import Code, ParaventError, internal
from paravent.base.locale import Messages, language, speaking
from paravent.base.result import Result
from paravent.lines.commands import ODDS
from paravent.table import dispatch
from paravent.table.jobs import Job

_ = Messages(__file__)

Progress = Callable[[int, int], None]

QUICK_SECONDS = 8
SLOW_SECONDS = 60
WAITING = 32  # questions in one lane's queue
_HEAD = 4  # bytes, that give the length of each message


class Busy(ParaventError):
    """The queue is full. The same question may succeed in a moment."""


class Workers:
    """`async with Workers() as workers`, on one event loop. A process starts when it is first needed.

    Cancelling a call stops its process.
    """

    def __init__(
        self,
        size: int | None = None,
        *,
        quick_seconds: float = QUICK_SECONDS,
        slow_seconds: float = SLOW_SECONDS,
        waiting: int = WAITING,
    ) -> None:
        size = size or max(2, min(4, (os.cpu_count() or 1) // 2))
        self._quick = _Lane(size, quick_seconds, waiting)
        self._slow = _Lane(size, slow_seconds, waiting)

    async def run(self, job: Job, progress: Progress | None = None) -> Result:
        lane = self._quick if dispatch.read(job.text).command.word is ODDS else self._slow
        with speaking(job.language):
            result: Result = await lane.ask(_run, job, progress)
        return result

    async def draw(self, figure: Mapping[str, Any], format: str = "png") -> bytes:
        """The chart of a result's `figure`, as `png` or `svg`."""
        picture: bytes = await self._slow.ask(_draw, (figure, format), None)
        return picture

    async def close(self) -> None:
        await self._quick.close()
        await self._slow.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *raised: object) -> None:
        await self.close()


class _Lane:
    def __init__(self, size: int, seconds: float, waiting: int) -> None:
        self._seconds = seconds
        self._places = size + waiting
        self._turns = asyncio.Semaphore(size)
        self._idle: list[asyncio.subprocess.Process] = []
        self._all: set[asyncio.subprocess.Process] = set()

    async def ask(self, task: Callable[[Any, Progress], Any], argument: Any, progress: Progress | None) -> Any:
        async with self._turn(), self._process() as process:
            assert process.stdin and process.stdout
            process.stdin.write(_framed((task, argument, language(), self._seconds)))
            while True:
                size = int.from_bytes(await process.stdout.readexactly(_HEAD))
                finished, value = pickle.loads(await process.stdout.readexactly(size))
                if finished:
                    break
                if progress:
                    progress(*value)
        if isinstance(value, ParaventError):
            raise value
        return value

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        busy = Busy(Code.LIMIT, _("Too many heavy questions are waiting. Try again in a moment."))
        if not self._places:
            raise busy
        self._places -= 1
        try:
            try:
                async with asyncio.timeout(self._seconds):
                    await self._turns.acquire()
            except TimeoutError:
                raise busy from None
            try:
                yield
            finally:
                self._turns.release()
        finally:
            self._places += 1

    @asynccontextmanager
    async def _process(self) -> AsyncIterator[asyncio.subprocess.Process]:
        """A worker, which serves again only if the block ends well: otherwise it may be halfway through an answer."""
        self._idle = [process for process in self._idle if process.returncode is None]
        process = self._idle.pop() if self._idle else await _start()
        self._all.add(process)
        try:
            async with asyncio.timeout(self._seconds):
                yield process
        except BaseException as problem:
            await self._stop(process)
            if isinstance(problem, TimeoutError):
                message = _("That took more than {n} seconds, and was stopped.", n=format(self._seconds, "g"))
                raise ParaventError(Code.LIMIT, message) from None
            if isinstance(problem, asyncio.IncompleteReadError):  # most likely killed for its memory
                raise _too_big() from None
            raise
        self._idle.append(process)

    async def _stop(self, process: asyncio.subprocess.Process) -> None:
        self._all.discard(process)
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()

    async def close(self) -> None:
        idle, self._idle = self._idle, []
        for process in self._all.difference(idle):  # whoever waits for its answer reaps it
            with suppress(ProcessLookupError):
                process.kill()
        for process in idle:
            await self._stop(process)


async def _start() -> asyncio.subprocess.Process:
    # Not multiprocessing, which would import the caller's main module again, and a web server with it.
    program = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(sys.executable, "-c", program, *sys.path, stdin=pipe, stdout=pipe)


def _framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(_HEAD) + data


def _too_big() -> ParaventError:
    return ParaventError(Code.LIMIT, _("That is too big to be worked out here."))


# What follows runs in a worker.


def _run(job: Job, progress: Progress) -> Result:
    return job.run(progress)


def _draw(asked: tuple[Mapping[str, Any], str], progress: Progress) -> bytes:
    from paravent.analysis.charts import draw
    from paravent.rules.figures import Figure

    figure, format = asked
    return draw(Figure.from_json(figure), format)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops its workers
    if sys.platform != "win32":
        os.nice(10)  # rolls come first
    questions, answers = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr  # a game's stray `print` must not get in among the answers
    with suppress(BrokenPipeError), answers:
        while head := questions.read(_HEAD):
            _answer(answers, *pickle.loads(questions.read(int.from_bytes(head))))


def _answer(to: BinaryIO, task: Callable[[Any, Progress], Any], argument: Any, spoken: str, seconds: float) -> None:
    def send(data: bytes) -> None:
        to.write(data)
        to.flush()

    if sys.platform != "win32":
        signal.alarm(int(seconds) + 5)  # ends this process if the server was killed, and so cannot
    with speaking(spoken):
        try:
            answer = _framed((True, task(argument, lambda done, total: send(_framed((False, (done, total)))))))
        except ParaventError as refusal:
            answer = _framed((True, ParaventError(*refusal.args)))
        except MemoryError:
            answer = _framed((True, _too_big()))
        except Exception as problem:
            sys.excepthook(type(problem), problem, problem.__traceback__)
            answer = _framed((True, internal(problem)))
    if sys.platform != "win32":
        signal.alarm(0)
    send(answer)
