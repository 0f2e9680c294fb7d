"""A heavy question, with a copy of what it may read, so that it holds no lock and can go to another process."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from paravent.base.locale import speaking
from paravent.base.result import Result
from paravent.dice.sources import seeded
from paravent.lines.words import ODDS
from paravent.rules.catalogue import Catalogue
from paravent.storage.store import Documents, Memory
from paravent.table import dispatch
from paravent.table.context import Context, Pace
from paravent.table.seats import Seat


class Job(NamedTuple):
    text: str
    games: Catalogue
    seat: Seat
    language: str
    seed: int | None
    documents: Documents
    shared: Mapping[str, str]
    luck: Mapping[str, int]
    replayed: bool = False  # its idempotency key was seen before
    file: str | None = None  # a ruleset to try the question under. With no question, the answer describes it.

    @property
    def quick(self) -> bool:
        """It usually takes a moment, and someone is waiting for it in mid-play."""
        return not self.text.strip() or dispatch.read(self.text).command.word is ODDS

    def run(self, progress: Callable[[int, int], None] | None = None, *, patient: bool = True) -> Result:
        context = Context(
            _Snapshot(self),
            self.games,
            self.seat,
            self.text,
            seeded(self.seed),
            pace=Pace(self.seed, progress, patient),
        )
        with speaking(self.language):
            if self.file is not None:
                from paravent.table.views.workshop import try_on

                described = try_on(context, self.file)
                if not self.text.strip():
                    return described
            result = dispatch.carry_out(context, dispatch.read(self.text))
            marks = {"private": bool(context.entry.privacy), "replayed": self.replayed}
            return result.adding(**{name: True for name, true in marks.items() if true})


class _Snapshot(Memory):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self.documents, self.shared, self._luck = job.documents, job.shared, job.luck

    def luck(self) -> Mapping[str, int]:
        return self._luck
