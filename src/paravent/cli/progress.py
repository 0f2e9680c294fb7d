"""Playing a line that may take a while."""

import sys

from paravent.base.result import Result
from paravent.table.session import Session

_BAR = 30


def play(session: Session, line: str, *, patient: bool = True) -> Result:
    """On a terminal, a long job shows how far it has got."""
    begun = session.begin(line)
    if isinstance(begun, Result):
        return begun
    if not sys.stderr.isatty():
        return begun.run(patient=patient)
    try:
        return begun.run(_show, patient=patient)
    finally:
        print("\r" + " " * (2 * _BAR) + "\r", end="", file=sys.stderr, flush=True)


def _show(done: int, total: int) -> None:
    filled = _BAR * done // max(1, total)
    print(f"\r  {'█' * filled}{'░' * (_BAR - filled)} {done}/{total}", end="", file=sys.stderr, flush=True)
