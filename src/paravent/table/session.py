"""One table as a front end holds it. Every method is one transaction, and any thread may call it."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeVar

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, speaking
from paravent.base.locale import language as spoken
from paravent.base.result import Result
from paravent.dice.sources import Chance, Repeating, seeded
from paravent.rules.catalogue import Catalogue
from paravent.storage.store import Documents, Memory, Steps, Store, Transaction, alone, encode
from paravent.systems import INSTALLED
from paravent.table import dispatch, entries, playing, refusals, seats
from paravent.table.command import Access
from paravent.table.context import Context, NewEntry, Upload
from paravent.table.documents import PIN, TABLE, TOKEN, Draft, Pin
from paravent.table.entries import Page, Seen
from paravent.table.jobs import Job
from paravent.table.prompts import Offer
from paravent.table.seating import Seating, holder
from paravent.table.seats import HOST, ONLOOKER, Seat
from paravent.table.seats import checked as checked_name

# With the values that its methods take and give.
__all__ = [
    "HOST",
    "ONLOOKER",
    "Job",
    "Offer",
    "Page",
    "Pin",
    "Seat",
    "Seen",
    "Session",
    "Steps",
    "Upload",
    "checked_name",
    "scratch",
    "trial",
]

_ = Messages(__file__)

T = TypeVar("T")


class About(NamedTuple):
    id: str
    name: str
    system: str | None
    language: str | None
    key: str | None
    last: int


def _language(documents: Documents) -> str | None:
    text = documents.get("setting", {}).get("language")
    return json.loads(text) if text else None


class _Guarded(NamedTuple):
    """A table's store, open only to a token that still holds."""

    store: Store
    token: str
    refusal: Callable[[ParaventError], Exception]

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Transaction]:
        with self.store.transaction(write=write) as transaction:
            yield self._checked(transaction)

    def update(self, work: Callable[[Transaction], T]) -> Steps[T]:
        return self.store.update(lambda transaction: work(self._checked(transaction)))

    def _checked(self, transaction: Transaction) -> Transaction:
        try:
            holder(transaction.documents, self.token)
        except ParaventError as error:
            raise self.refusal(error) from None
        return transaction


class Session(Seating):
    def __init__(
        self,
        store: Store,
        id: str = "",
        key: str | None = None,
        seed: int | None = None,
        chance: Chance | None = None,
        games: Catalogue = INSTALLED,
    ) -> None:
        self.store = store
        self.id = id
        self.key = key
        self.games = games
        self._seed = seed
        self._chance = chance or seeded(seed)

    def about(self) -> About:
        with self.store.transaction(write=False) as transaction:
            own = Draft(transaction.documents).get(TABLE) or {"name": "", "system": None}
            language = _language(transaction.documents)
            return About(self.id, own["name"], own["system"], language, self.key, transaction.last)

    def guard(self, token: str, refusal: Callable[[ParaventError], Exception]) -> None:
        """From now on, each transaction first checks that the token still holds, or raises `refusal`."""
        self.store = _Guarded(self.store, token, refusal)

    def require_gm(self, seat: Seat) -> None:
        self.look(seat, lambda context: context.rights.require_gm())

    def lacks_gm(self, refusal: ParaventError) -> bool:
        """Whether only a GM would have been spared this refusal, at a table that has none."""
        return refusal.message == seats.gm_only().message and not any(seat.gm for seat in self.seats())

    def rename(self, seat: Seat, name: str) -> None:
        with self.store.transaction(write=True) as transaction:
            context = Context(transaction, self.games, seats.present(transaction.documents, seat))
            context.rights.require_gm()
            transaction.save({(TABLE.name, ""): encode({"name": checked_name(name), "system": context.system})})

    def pins(self) -> dict[str, Pin]:
        return Draft(self._documents()).all(PIN)

    def pin(self, pins: Mapping[str, Pin | None]) -> None:
        """Remember, or with None forget, the messages that show things. This is in no log."""
        with self.store.transaction(write=True) as transaction:
            transaction.save({(PIN.name, name): None if pin is None else encode(pin) for name, pin in pins.items()})

    def play(
        self,
        line: str,
        seat: Seat = HOST,
        upload: Upload | None = None,
        key: str | None = None,
        language: str | None = None,
    ) -> Result:
        """Answer a line. Whatever it changed is on disk by then, and if it is refused it changed nothing."""
        begun = self.begin(line, seat, upload, key, language)
        return begun.run() if isinstance(begun, Job) else begun

    def begin(
        self,
        line: str,
        seat: Seat = HOST,
        upload: Upload | None = None,
        key: str | None = None,
        language: str | None = None,
    ) -> Result | Job:
        """Like `play`, but a heavy question comes back as a job, for the caller to run where it suits."""
        return alone(self.steps(line, seat, upload, key, language))

    def steps(
        self, line: str, seat: Seat, upload: Upload | None, key: str | None, language: str | None = None
    ) -> Steps[Result | Job]:
        """Like `begin`, for a caller that saves many tables' lines at once, with `Tables.save_together`."""
        if seat == ONLOOKER:
            raise seats.no_seat()
        with speaking(language):
            order = self._read(line, language)
            dice = Repeating(self._chance)
            tried: list[NewEntry] = []

            def attempt(transaction: Transaction, fault: ParaventError | None = None) -> Result | Job:
                """It may run again if the table moves meanwhile, so it must have no effect but `save`."""
                with speaking(language or _language(transaction.documents)):
                    present = seats.present(transaction.documents, seat)
                    context = Context(transaction, self.games, present, order.text, dice.from_the_start(), upload)
                    tried.append(context.entry)
                    return self._answer(context, order, None if fault else key, fault)

            fault = None
            if key is not None or order.command.access is Access.WRITE:
                try:
                    return (yield from self.store.update(attempt))
                except ParaventError as error:
                    if dice.fell and error.code is not Code.STORAGE:
                        with suppress(ParaventError):
                            alone(self.store.update(lambda transaction: refusals.count(transaction, seat)))
                    if error.code is not Code.STORAGE or not tried or tried[-1].kind:
                        raise
                    fault = error  # only its key could not be kept, which a line that changes nothing can do without
            with self.store.transaction(write=False) as transaction:
                return attempt(transaction, fault)

    def _answer(
        self, context: Context, order: dispatch.Order, key: str | None, fault: ParaventError | None
    ) -> Result | Job:
        transaction = context.transaction
        answer, replayed = (None, False) if key is None else playing.claim(context, key)
        if order.command.access is Access.HEAVY:
            if answer and not replayed:
                transaction.save({}, answer=answer)
            documents = {kind: found for kind, found in transaction.documents.items() if kind != TOKEN.name}
            luck = transaction.luck() if order.command.luck else {}
            copied = documents, transaction.shared, luck
            return Job(order.text, context.games, context.seat, spoken(), self._seed, *copied, replayed)
        if answer and replayed:
            return (playing.first_answer(context, answer) or dispatch.carry_out(context, order)).adding(replayed=True)
        return playing.play(context, order, answer, fault)

    def _read(self, line: str, language: str | None) -> dispatch.Order:
        try:
            return dispatch.read(line)
        except ParaventError:
            with speaking(language or self.about().language):  # again, to be refused in the table's language
                return dispatch.read(line)

    def look(self, seat: Seat, function: Callable[[Context], T]) -> T:
        """What `function` makes of the table, as this seat. Nothing is kept. Front ends use `views` instead."""
        with self.store.transaction(write=False) as transaction:
            return function(Context(transaction, self.games, seats.present(transaction.documents, seat)))

    def complete(self, text: str, seat: Seat = HOST) -> list[str]:
        """Whole lines that carry on a partial one."""
        from paravent.table.completion import complete

        return self.look(seat, lambda context: complete(context, text))

    def page(self, after: int = 0, limit: int = 100, room: int = limits.PAGE) -> Page:
        """Fewer than `limit` if they would weigh more than `room` bytes, but never none for that."""
        with self.store.transaction(write=False) as transaction:
            after = min(max(0, after), transaction.last)
            count = transaction.fitting(after, min(transaction.last, after + limit), room)
            return entries.page(transaction, after, count)

    def log(self, seat: Seat, after: int = 0, limit: int = 100) -> list[Seen]:
        return self.page(after, limit).seen_by(seat)

    def latest(self, seat: Seat, count: int, before: int | None = None) -> list[Seen]:
        """The `count` newest entries, or those just before an id, as far as they fit in a page; oldest first."""
        with self.store.transaction(write=False) as transaction:
            end = transaction.last if before is None else min(transaction.last, before - 1)
            count = transaction.fitting(max(0, end - count), end, newest=True)
            return entries.page(transaction, end - count, count).seen_by(seat)

    def entry(self, id: int, seat: Seat) -> Seen:
        with self.store.transaction(write=False) as transaction:
            return entries.single(transaction, id).seen_by(seat)[0]


def scratch(seed: int | None = None) -> Session:
    """A table in memory: nothing is written, and no storage library is imported."""
    return Session(Memory(), seed=seed)


def trial(file: str, line: str = "", seed: int | None = None) -> Job:
    """A question about a ruleset's text, at no table. The job reads the file; with no line, it only describes it."""
    if line.strip() and dispatch.read(line).command.access is not Access.HEAVY:
        raise ParaventError(Code.USAGE, _("Only a question can be asked of a file, like “odds”."))
    session = scratch(seed)
    seat = session.add_seat("?")  # not the terminal's, so that no line reads a file
    documents = session.look(seat, lambda context: context.documents.texts)
    return Job(line, INSTALLED, seat, spoken(), seed, documents, {}, {}, file=file)
