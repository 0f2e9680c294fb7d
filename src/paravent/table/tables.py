"""A database of tables, as a front end holds it."""

from collections.abc import Iterator
from contextlib import contextmanager

from paravent.storage.faults import StorageError
from paravent.table.registry import Registry
from paravent.table.session import Session


class Tables(Registry):
    """With its exports and backups, whose code is slow to import and so is loaded on first use."""

    def export(self, session: Session, path: str, *, overwrite: bool = False) -> None:
        from paravent.table import archive

        archive.export(self, session, path, overwrite=overwrite)

    def back_up(self, path: str, *, overwrite: bool = False) -> int:
        from paravent.table import archive

        return archive.back_up(self, path, overwrite=overwrite)

    def import_(self, path: str, name: str | None = None) -> Session:
        from paravent.table import archive

        return archive.import_(self, path, name)


@contextmanager
def administered(db: str | None) -> Iterator[Tables]:
    """For the database's owner, who is told its faults in full."""
    try:
        with Tables(db) as tables:
            yield tables
    except StorageError as error:
        raise error.in_full() from None
