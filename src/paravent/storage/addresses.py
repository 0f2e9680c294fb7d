"""Reads `--db`: the path of a SQLite file, or the URL of a PostgreSQL database."""

import os
import re
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, exc, make_url

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages

_ = Messages(__file__)

_SCHEME = re.compile(r"(sqlite|postgres|postgresql)(?:\+\w+)?://", re.IGNORECASE)
_PLAINLY_A_PATH = re.compile(r"(\.{0,2}|~|[a-zA-Z]:)(/(?!/)|\\)")
# What other tools take for a server's address, which would otherwise name a new file.
_CONNECTION_STRING = re.compile(
    r"""
      ://
    | ^\W* (jdbc|r2dbc|odbc|dbi|postgres|postgresql|pgsql|pg|mysql|mariadb|sqlite3?|file) (\+\w+)? (:|//)
    | (^|[\s;:?&"']) (pg)? (host|hostaddr|port|dbname|database|user|username|password|pwd|service|sslmode
                            |server|dsn|driver|data\ source) \s*=
    | ^(//)? [^/\\:]+ : .* @           # user:password@host
    | ^[\w.-]+ @ [\w.-]+ / \w+ $       # user@host/name
    | ^(//)? [\w.@-]+ : \d+ (/|$)      # host:port/name
    | ^psql\s
    """,
    re.IGNORECASE | re.VERBOSE,
)
# In a URL's host or name, which errors show.
_STRAY_PASSWORD = re.compile(r"@.*/|(password|pwd)\s*=", re.IGNORECASE)


def locate(db: str | os.PathLike[str] | None) -> Path | URL:
    """No error repeats the address, since it may hold a password."""
    given = (os.environ.get("PARAVENT_DB", "") if db is None else os.fspath(db)).strip()
    if not given:
        from platformdirs import user_data_path

        return user_data_path("paravent", appauthor=False) / "tables.db"
    scheme = _SCHEME.match(given)
    if scheme and scheme[1].lower() != "sqlite":
        with suppress(exc.ArgumentError, ValueError):
            url = make_url(given).set(drivername="postgresql+psycopg")
            if not _STRAY_PASSWORD.search(f"{url.host}/{url.database}"):
                return url
    elif (path := given[scheme.end() :].removeprefix("/") if scheme else given) and _is_path(path):
        return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 - it leaves an unknown ~name alone
    message = _(
        "A database is an address like postgresql://user@host/name, or the path of a SQLite file. "
        "Put ./ before a file's name if it looks like an address."
    )
    raise ParaventError(Code.USAGE, message)


def _is_path(text: str) -> bool:
    if text == ":memory:" or "\0" in text:
        return False
    return bool(_PLAINLY_A_PATH.match(text)) or not _CONNECTION_STRING.search(text)
