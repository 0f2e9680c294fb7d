"""Turns the drivers' exceptions into messages that a player can act on."""

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import shortened

_ = Messages(__file__)

_FULL = _.later("The disk is full. Nothing was changed: free some space, then try again.")
_READ_ONLY = _.later("The database is read-only. Nothing was changed.")
_BUSY = _.later("Another program has kept the database for too long. Nothing was changed: try again.")
_DAMAGED = _.later("The database is damaged, or is not a database. It was left as it is: go back to a backup.")
_REFUSED = _.later("The disk refused to read or write the database, and may be full. Nothing was changed.")
_CLOSED = _.later("The database cannot be opened: check its path and its permissions.")

# By the start of SQLite's error name, or of PostgreSQL's SQLSTATE.
_KNOWN = {
    **dict.fromkeys(("SQLITE_FULL", "53100"), _FULL),
    **dict.fromkeys(("SQLITE_READONLY", "25006"), _READ_ONLY),
    **dict.fromkeys(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL", "55P03", "40P01"), _BUSY),
    **dict.fromkeys(("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"), _DAMAGED),
    **dict.fromkeys(("SQLITE_CANTOPEN", "SQLITE_PERM"), _CLOSED),
    "SQLITE_IOERR": _REFUSED,
}


class StorageError(ParaventError):
    """`detail` says where and why, for whoever runs the database. It is kept out of what a remote seat is told."""

    detail = ""

    @property
    def stale(self) -> bool:
        """A pooled connection was found dead, as each is once PostgreSQL has restarted. A new one may work."""
        return getattr(self.__cause__, "connection_invalidated", False)

    def in_full(self) -> ParaventError:
        return ParaventError(self.code, f"{self.message} ({self.detail})")


def fault(message: object, detail: str) -> StorageError:
    error = StorageError(Code.STORAGE, str(message))
    error.detail = detail
    return error


def damaged(where: str) -> StorageError:
    return fault(_DAMAGED, where)


def busy(where: str) -> StorageError:
    return fault(_BUSY, where)


def explained(problem: BaseException, where: str, *, remote: bool, committing: bool = False) -> StorageError:
    """`problem` is the driver's own exception."""
    state = getattr(problem, "sqlite_errorname", None) or getattr(problem, "sqlstate", None) or ""
    why = shortened(str(problem).strip().partition("\n")[0], 300)
    message: object = next((known for start, known in _KNOWN.items() if state.startswith(start)), None)
    if message is None and remote and (not state or state.startswith(("08", "57"))):
        message = (
            _("PostgreSQL went away while saving. Once it is back, see in the log whether the line was kept.")
            if committing
            else _("PostgreSQL cannot be reached. Nothing was changed.")
        )
    return fault(message or _("The database cannot be used. Nothing was changed."), f"{where}: {why}")
