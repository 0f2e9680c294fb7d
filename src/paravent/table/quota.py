"""How much a table may store. Its log is weighed now and then, so that most lines pay nothing for it."""

import json
import os
import re
from collections.abc import Sequence

from typing_extensions import TypedDict

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import shortened
from paravent.storage.store import Changes, Entry, Transaction, changed, encode
from paravent.table.documents import SINGLE, DocumentKind

_ = Messages(__file__)

VARIABLE = "PARAVENT_QUOTA"  # in megabytes
# The log is weighed at one entry in so many, and at any line that stores so many bytes: 2 MB at most go uncounted.
EVERY, HEAVY = 100, 20_000


class Weighed(TypedDict):
    last: int  # the entries up to this one
    log: int  # weigh so many bytes
    documents: int


WEIGHED = DocumentKind[Weighed]("weighed", Weighed, SINGLE, undoable=False)


def megabytes() -> int:
    text = os.environ.get(VARIABLE, "").strip() or str(limits.QUOTA)
    if not re.fullmatch("0*[1-9][0-9]{0,11}", text):
        message = _("{name} is a number of megabytes, like 5000, not “{text}”.", name=VARIABLE, text=shortened(text))
        raise ParaventError(Code.USAGE, message)
    return int(text)


def admit(transaction: Transaction, changes: Changes, log: Sequence[Entry]) -> Changes:
    """Refuse to add to a table that is past its quota. Gives what is to be saved with this line, if it was weighed."""
    text = transaction.documents.get(WEIGHED.name, {}).get(SINGLE)
    known: Weighed = json.loads(text) if text else Weighed(last=0, log=0, documents=0)
    if known["log"] + known["documents"] > (most := megabytes()) * 1_000_000:
        message = _(
            "This table has filled its {most} MB, so nothing more is kept. It can still be read and exported. "
            "Whoever hosts it can allow more, with “--quota” or {name}.",
            most=most,
            name=VARIABLE,
        )
        raise ParaventError(Code.LIMIT, message)
    added = sum(entry.weight for entry in log)
    if log[-1].id - known["last"] < EVERY and added + sum(len(text or "") for text in changes.values()) < HEAVY:
        return {}
    since = sum(transaction.weights(known["last"], transaction.last - known["last"]))
    documents = sum(len(text) for kind in changed(transaction.documents, changes).values() for text in kind.values())
    now = Weighed(last=log[-1].id, log=known["log"] + since + added, documents=documents)
    return {(WEIGHED.name, SINGLE): encode(now)}
