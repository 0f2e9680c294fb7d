"""The table that `--table`, `--db` and `--seed` ask for."""

from collections.abc import Iterator
from contextlib import contextmanager

from paravent.table.session import Session, scratch


@contextmanager
def opened(table: str | None, db: str | None, seed: int | None) -> Iterator[Session]:
    if table is None:
        yield scratch(seed)
        return
    from paravent.table.tables import Tables  # storage is slow to import

    with Tables(db, seed) as tables:
        yield tables.named(table)
