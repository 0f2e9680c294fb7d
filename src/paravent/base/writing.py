"""Writes a file whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import shortened

_ = Messages(__file__)


@contextmanager
def replacing(path: str, *, overwrite: bool, advice: str = "", mode: int = 0o666) -> Iterator[Path]:
    """A temporary file to fill, which becomes `path` only once it is whole and on disk."""
    name = shortened(path, 200)
    try:
        place = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - it leaves an unknown ~name alone
        if place.exists() and not place.is_file():
            raise ParaventError(Code.FILE, _("“{path}” is not a file.", path=name))
        if place.exists() and not overwrite:
            raise ParaventError(Code.FILE, _("“{path}” already exists.", path=name) + " " + advice)
        draft = place.with_name(f".paravent-{os.urandom(6).hex()}")
        try:
            draft.touch(mode, exist_ok=False)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(place)
            if os.name == "posix":  # its new name must be on disk too, before anyone deletes what it is a copy of
                folder = os.open(place.parent, os.O_RDONLY)
                with suppress(OSError):
                    os.fsync(folder)
                os.close(folder)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as problem:
        why = _("its folder does not exist") if isinstance(problem, FileNotFoundError) else problem.strerror
        raise ParaventError(Code.FILE, _("“{path}” cannot be written: {why}.", path=name, why=why)) from None
