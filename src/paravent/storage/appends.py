"""Saves the commonest lines, which add one entry and change little, in one commit and few statements.

Each is saved only if its table is still as the line found it, and its idempotency key is new.
"""

from collections.abc import Sequence
from typing import Any

from paravent.storage.database import Database
from paravent.storage.store import Append, encode
from paravent.storage.transactions import CHANNEL, today

_ENTRY = "INSERT INTO paravent_entries (table_id, id, seat, state, result, backing, luck)"
_ANSWER = "INSERT INTO paravent_answers (table_id, seat, key, fingerprint, entry, result, day)"
_DOCUMENT = "INSERT INTO paravent_documents (table_id, kind, key, value)"
_OR_REPLACE = "ON CONFLICT (table_id, kind, key) DO UPDATE SET value = excluded.value"

_PUT = f"{_DOCUMENT} VALUES (?, ?, ?, ?) {_OR_REPLACE}"
_DROP = "DELETE FROM paravent_documents WHERE table_id = ? AND kind = ? AND key = ?"
_ADVANCE = """
UPDATE paravent_tables SET last = ?, revision = ? WHERE id = ? AND last = ? AND revision = ?
AND NOT EXISTS (SELECT 1 FROM paravent_answers WHERE table_id = paravent_tables.id AND seat = ? AND key = ?)"""
_ADD_ENTRY, _ADD_ANSWER = (f"{insert} VALUES (?, ?, ?, ?, ?, ?, ?)" for insert in (_ENTRY, _ANSWER))

# On PostgreSQL, an update that waited for the row's lock tests its condition again.
_ONE = f"""
WITH moved AS (
    UPDATE paravent_tables SET last = %s WHERE id = %s AND last = %s AND revision = %s RETURNING id, last, public
), logged AS (
    {_ENTRY} SELECT id, last, %s, %s, %s, %s, %s FROM moved
){{}} SELECT pg_notify('{CHANNEL}', public || %s) FROM moved"""
_ONE_ALONE = _ONE.format("")
_ONE_ANSWERED = _ONE.format(f", answered AS ({_ANSWER} SELECT id, %s, %s, %s, %s, %s, %s FROM moved)")

# A table that is locked is left out, or the others would wait with it.
_MANY = f"""
WITH free AS (
    SELECT asked.*, public FROM json_to_recordset(%s::json) AS asked (
        table_id integer, revision bigint, drawn bigint, changes json,
        id bigint, seat integer, state text, result text, backing text, luck text,
        key text, fingerprint text, answer text, day integer
    ) JOIN paravent_tables AS held ON held.id = table_id AND held.last = asked.id - 1 AND held.revision = asked.revision
    FOR NO KEY UPDATE OF held SKIP LOCKED
), moved AS (
    UPDATE paravent_tables SET last = free.id, revision = drawn FROM free WHERE paravent_tables.id = table_id
), logged AS (
    {_ENTRY} SELECT table_id, id, seat, state, result, backing, luck FROM free
), answered AS (
    {_ANSWER} SELECT table_id, seat, key, fingerprint, id, answer, day FROM free WHERE key IS NOT NULL
), changed AS (
    SELECT table_id, one ->> 0 AS kind, one ->> 1 AS key, one ->> 2 AS value FROM free, json_array_elements(changes) one
), put AS (
    {_DOCUMENT} SELECT * FROM changed WHERE value IS NOT NULL {_OR_REPLACE}
), dropped AS (
    DELETE FROM paravent_documents AS old USING changed
    WHERE changed.value IS NULL AND (old.table_id, old.kind, old.key) = (changed.table_id, changed.kind, changed.key)
) SELECT table_id, pg_notify('{CHANNEL}', public || %s) FROM free"""


def save(database: Database, appends: Sequence[Append], sender: str) -> list[Append] | None:
    """Those that are now on disk, after one commit. Each is for another table. None if it could not be tried."""
    if database.path is not None:
        return database.grouped(lambda connection: [one for one in appends if _in_sqlite(connection.connection, one)])
    with database.statement() as driver:
        if driver is None:
            return None
        try:
            if appends[1:] or appends[0].changes:
                return _many(driver, appends, sender)
            return [one for one in appends if _one(driver, one, sender)]
        except driver.IntegrityError:  # a key is taken
            return []


def _in_sqlite(driver: Any, append: Append) -> bool:
    _public, head, entry, answer, changes, _documents, drawn = append
    values = entry.id, drawn, head.table, head.last, head.revision, entry.seat, answer and answer.key
    if not driver.execute(_ADVANCE, values).rowcount:
        return False
    driver.execute(_ADD_ENTRY, (head.table, *entry))
    if answer:
        driver.execute(_ADD_ANSWER, (head.table, *answer, today()))
    for place, text in changes.items():
        if text is None:
            driver.execute(_DROP, (head.table, *place))
        else:
            driver.execute(_PUT, (head.table, *place, text))
    return True


def _one(driver: Any, append: Append, sender: str) -> bool:
    head, entry, answer = append.head, append.entry, append.answer
    values = entry.id, head.table, head.last, head.revision, *entry[1:], *((*answer, today()) if answer else ())
    return bool(driver.execute(_ONE_ANSWERED if answer else _ONE_ALONE, (*values, f" {sender}")).rowcount)


def _many(driver: Any, appends: Sequence[Append], sender: str) -> list[Append]:
    rows = []
    for _public, head, entry, answer, changes, _documents, drawn in appends:
        row = {"table_id": head.table, "revision": head.revision, "drawn": drawn, **entry._asdict()}
        row["changes"] = [[*place, text] for place, text in changes.items()]
        if answer:
            row.update(key=answer.key, fingerprint=answer.fingerprint, answer=answer.result, day=today())
        rows.append(row)
    moved = dict(driver.execute(_MANY, (encode(rows), f" {sender}")).fetchall())
    return [one for one in appends if one.head.table in moved]
