"""One line, from its text to what is saved of it, inside one transaction."""

import json
from hashlib import sha256

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.storage.store import Answer, Entry, encode
from paravent.table import dispatch, entries, permissions, quota, refusals
from paravent.table.context import Context, Upload
from paravent.table.prompts import PROMPT

_ = Messages(__file__)

KEY = 255  # characters of an idempotency key
KEPT = 64_000  # a longer answer that changed nothing is computed again rather than kept


def claim(context: Context, key: str) -> tuple[Answer, bool]:
    """The record for an idempotency key, and whether the key was seen before."""
    if not 0 < len(key) <= KEY:
        raise ParaventError(Code.LIMIT, _("An idempotency key has from 1 to {most} characters.", most=KEY))
    key = _digest(key)
    fingerprint = _digest(context.text, context.upload)
    earlier = context.transaction.answer(context.seat.number, key)
    if earlier and earlier.fingerprint != fingerprint:
        raise ParaventError(Code.CONFLICT, _("This idempotency key was already used for another line."))
    return earlier or Answer(context.seat.number, key, fingerprint, None, None), earlier is not None


def _digest(text: str, upload: Upload | None = None) -> str:
    return sha256(ascii(text).encode() + (upload.content if upload else b"")).hexdigest()[:32]


def first_answer(context: Context, answer: Answer) -> Result | None:
    if answer.entry is None:
        return Result.from_json(json.loads(answer.result)) if answer.result else None
    data = json.loads(entries.single(context.transaction, answer.entry).entries[0].result)
    return Result.from_json(data | json.loads(answer.result or "{}"))


def play(context: Context, order: dispatch.Order, answer: Answer | None, fault: ParaventError | None = None) -> Result:
    """Carry out the line, and save it with its `answer` record. After a `fault` of storage, it may only read."""
    order = dispatch.meant(context, order)
    if order.line.faces is not None:
        permissions.require(context, permissions.TYPED_DICE)
    result = dispatch.carry_out(context, order)
    before = context.transaction.documents
    changes = {
        place: text
        for place, text in context.documents.changes.items()
        if text != before.get(place[0], {}).get(place[1])
    }
    # A line that sets a value to what it already was is still the line that the next `undo` takes back.
    context.entry.kind = context.entry.kind or (
        "roll" if context.source.thrown else "change" if context.documents.changes else None
    )
    if context.entry.kind is None:
        if context.entry.privacy:
            result = result.adding(private=True)
        if answer:
            text = encode(result.to_json())
            context.transaction.save({}, answer=answer._replace(result=text if len(text) <= KEPT else None))
        return result
    if fault:
        raise fault

    log: list[Entry] = []
    backing: dict[str, object] = {"before": [[kind, key, before.get(kind, {}).get(key)] for kind, key in changes]}
    refused, settled = refusals.owed(context)
    if refused:
        backing["refused"] = refused
    if context.entry.closed:
        log.append(context.entry.closed)
        backing["closed"] = [log[0].id]
        result = result.adding(closes=log[0].id)
    entry, result = entries.written(
        context, result, live=not context.entry.undone, **({} if context.entry.undone else backing)
    )
    asked = {key: text for (kind, key), text in changes.items() if kind == PROMPT.name and text}
    still_open = entries.open_keys({PROMPT.name: asked}).get(entry.id, {})
    answer = answer and answer._replace(entry=entry.id, result=encode(still_open))
    log.append(entry)
    weighed = quota.admit(context.transaction, changes, log)
    context.transaction.save({**changes, **settled, **weighed}, log, context.entry.undone, answer)
    return result.adding(**still_open) if still_open else result
