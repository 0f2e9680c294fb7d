"""Adding, finding, listing and removing whole tables."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from sqlalchemy import Connection, and_, bindparam, delete, exc, func, insert, select, update

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.storage.database import Database
from paravent.storage.faults import StorageError
from paravent.storage.schema import documents, entries, tables
from paravent.storage.store import Entry
from paravent.storage.transactions import CHANNEL, revision

_ = Messages(__file__)

_FIND = {
    by: select(tables.c.public, tables.c.key).where(tables.c[by] == bindparam("value")) for by in ("public", "key")
}


def find(
    database: Database, by: Literal["public", "key"], value: str, *, again: bool = True
) -> tuple[str, str | None] | None:
    """A table's id and key."""
    try:
        with database.transaction(write=False) as connection:
            row = connection.execute(_FIND[by], {"value": value}).first()
    except StorageError as error:
        if again and error.stale:
            return find(database, by, value, again=False)
        raise
    return (row[0], row[1]) if row else None


def parent_of(connection: Connection, table: int) -> str | None:
    parent = select(tables.c.parent).where(tables.c.id == table).scalar_subquery()
    return connection.execute(select(tables.c.public).where(tables.c.id == parent)).scalar()


def listed(connection: Connection) -> Sequence[Sequence[Any]]:
    """Each table's id, key, last entry's id, own document and last result."""
    query = (
        select(tables.c.public, tables.c.key, tables.c.last, documents.c.value, entries.c.result)
        .join_from(tables, documents, and_(documents.c.table_id == tables.c.id, documents.c.kind == "table"))
        .outerjoin(entries, and_(entries.c.table_id == tables.c.id, entries.c.id == tables.c.last))
    )
    return connection.execute(query.order_by(tables.c.id)).all()


def count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(tables)).scalar_one()


def add(connection: Connection, public: str, key: str | None, parent: str | None) -> int:
    above = parent and connection.execute(select(tables.c.id).where(tables.c.public == parent)).scalar()
    row = {"public": public, "key": key, "parent": above, "last": 0, "revision": revision()}
    try:
        connection.execute(insert(tables), row)
    except exc.IntegrityError:
        raise ParaventError(Code.CONFLICT, _("This table is already in the database.")) from None
    table: int = connection.execute(select(tables.c.id).where(tables.c.public == public)).scalar_one()
    return table


def add_documents(connection: Connection, table: int, texts: Mapping[tuple[str, str], str]) -> None:
    rows = [{"table_id": table, "kind": kind, "key": key, "value": text} for (kind, key), text in texts.items()]
    connection.execute(insert(documents), rows)


def add_entries(connection: Connection, table: int, log: Sequence[Entry]) -> None:
    connection.execute(insert(entries), [{"table_id": table, **entry._asdict()} for entry in log])
    connection.execute(update(tables).where(tables.c.id == table).values(last=log[-1].id))


def rekey(connection: Connection, public: str, key: str) -> None:
    connection.execute(update(tables).where(tables.c.public == public).values(key=key))


def remove(connection: Connection, public: str) -> None:
    connection.execute(delete(tables).where(tables.c.public == public))
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_notify(CHANNEL, public)))
