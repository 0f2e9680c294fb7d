"""Tables, their documents, their log, and the answers to idempotency keys."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text, text

revision = "1"
down_revision = None


def _of_table() -> Column[int]:
    return Column("table_id", Integer, ForeignKey("paravent_tables.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "paravent_tables",
        Column("id", Integer, primary_key=True),
        Column("public", Text, nullable=False, unique=True),
        Column("key", Text, unique=True),
        Column("parent", Integer, ForeignKey("paravent_tables.id", ondelete="SET NULL")),
        *(Column(name, BigInteger, nullable=False) for name in ("last", "revision")),
    )
    op.create_table(
        "paravent_documents",
        _of_table(),
        *(Column(name, Text, primary_key=True) for name in ("kind", "key")),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "paravent_entries",
        _of_table(),
        Column("id", BigInteger, primary_key=True),
        Column("seat", Integer, nullable=False),
        *(Column(name, Text, nullable=False) for name in ("state", "result", "backing")),
        Column("luck", Text),
    )
    live = text("state = 'live'")
    op.create_index("paravent_live", "paravent_entries", ["table_id", "id"], sqlite_where=live, postgresql_where=live)
    op.create_table(
        "paravent_answers",
        _of_table(),
        *(Column(name, kind, primary_key=True) for name, kind in (("seat", Integer), ("key", Text))),
        Column("fingerprint", Text, nullable=False),
        Column("entry", BigInteger),
        Column("result", Text),
        Column("day", Integer, nullable=False),
    )
