"""The note that a server leaves beside its database, by which a second start finds it."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from paravent.web.doors import HEADER

PATIENCE = 4  # seconds: after a double click too many, the first may still be starting


def _note(database: Path, port: int) -> Path:
    return database.with_name(f"{database.name}.{port}.host")


@contextmanager
def noted(database: Path | None, port: int, secret: str | None) -> Iterator[None]:
    """Only its owner may read it, as for the database, which holds all that the secret opens."""
    if not (database and secret and port):
        yield
        return
    note = _note(database, port)
    with suppress(OSError):  # a folder that is read-only
        note.unlink(missing_ok=True)
        note.touch(mode=0o600, exist_ok=False)
        note.write_text(json.dumps(secret), encoding="ascii")
    try:
        yield
    finally:
        with suppress(OSError):
            note.unlink()


def secret_of(database: Path | None, host: str, port: int) -> str | None:
    """That of the server on this port, if it serves this database. One left by a crash opens nothing any more."""
    deadline = time.monotonic() + PATIENCE
    while database and time.monotonic() < deadline:
        with suppress(OSError, ValueError, HTTPException), closing(HTTPConnection(host, port, timeout=15)) as server:
            secret = str(json.loads(_note(database, port).read_bytes()))
            server.request("GET", "/host", headers={HEADER: secret})
            answer = server.getresponse()
            if answer.status == 200 and b'"tunnel"' in answer.read():
                return secret
        time.sleep(0.2)
    return None
