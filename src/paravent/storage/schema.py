"""The database as it is today. Changing it takes a new file in `migrations/versions`, and a new `VERSION`."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, MetaData, Table, Text, text

VERSION = "1"
VERSION_TABLE = "paravent_version"

metadata = MetaData()


def _of_table() -> Column[int]:
    return Column("table_id", Integer, ForeignKey("paravent_tables.id", ondelete="CASCADE"), primary_key=True)


# Locking a table's row is what makes its writers take turns, so entry ids rise in commit order.
tables = Table(
    "paravent_tables",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("public", Text, nullable=False, unique=True),
    Column("key", Text, unique=True),  # a terminal's name for it, or a Discord channel
    Column("parent", Integer, ForeignKey("paravent_tables.id", ondelete="SET NULL")),
    Column("last", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),  # random, and drawn again whenever a document changes
)

documents = Table(
    "paravent_documents",
    metadata,
    _of_table(),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

IS_LIVE = text("state = 'live'")  # a literal, or SQLite would not see that the index serves

entries = Table(
    "paravent_entries",
    metadata,
    _of_table(),
    Column("id", BigInteger, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("result", Text, nullable=False),
    Column("backing", Text, nullable=False),
    Column("luck", Text),
    Index("paravent_live", "table_id", "id", sqlite_where=IS_LIVE, postgresql_where=IS_LIVE),
)

answers = Table(
    "paravent_answers",
    metadata,
    _of_table(),
    Column("seat", Integer, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("entry", BigInteger),
    Column("result", Text),
    Column("day", Integer, nullable=False),  # since 1970: old ones are forgotten
)
