"""The evenings of play into which `session` parts the log."""

from typing import NamedTuple

from paravent.base.locale import Messages
from paravent.table.context import Context
from paravent.table.documents import NUMBER, DocumentKind

_ = Messages(__file__)

EVENING = DocumentKind[str]("evening", str, NUMBER)  # by the entry that opens it: its title


class Evening(NamedTuple):
    number: int  # from 1; what was played before the first is 0
    title: str
    after: int  # its entries are past this one
    end: int  # and up to this one


def before_the_first(context: Context) -> Evening | None:
    """A group often plays before anyone thinks of starting a session."""
    started = every(context)
    return Evening(0, _("Before the first session"), 0, started[0].after) if started and started[0].after else None


def every(context: Context) -> list[Evening]:
    last = context.transaction.last
    starts = sorted((min(last, max(0, int(key) - 1)), title) for key, title in context.documents.all(EVENING).items())
    ends = [*(after for after, _title in starts[1:]), last]
    return [Evening(place + 1, title, after, ends[place]) for place, (after, title) in enumerate(starts)]
