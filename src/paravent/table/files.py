"""Files that come with a line, and files that an answer leaves on this machine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import Word, shortened
from paravent.table.context import Context, Upload

if TYPE_CHECKING:
    from pathlib import Path

_ = Messages(__file__)

OVERWRITE = Word("overwrite", "écraser", "écrase")


def read_path(reader: Reader) -> tuple[str, bool]:
    """The rest of the line as a path, in quotes or not, and whether `overwrite` follows it."""
    start, path = reader.at, reader.rest()
    before, _space, word = reader.text[start : start + len(path)].rpartition(" ")
    overwrite = bool(before.strip()) and OVERWRITE.matches(word)
    if overwrite:
        path = path[: len(before.rstrip())]
    plain = reader.text[start : start + len(path)]
    if len(path) > 1 and plain[0] == plain[-1] and plain[0] in "\"'":
        path = path[1:-1].strip()
    return path, overwrite


def received(context: Context, reader: Reader) -> Upload:
    """The upload that came with the line, or else the file that the rest of the line names."""
    from paravent.base.files import read_bytes

    start = reader.at
    path, _overwrite = read_path(reader)
    if context.upload is not None:
        return context.upload
    if not context.seat.local:
        raise reader.error(Code.FORBIDDEN, _("Files are not read by their path here: send the file itself."), start)
    if not path:
        raise reader.wanted(_("a file's path"))
    return Upload(path, read_bytes(path))


def deliver(context: Context, reader: Reader, name: str, text: str, media: str = "text/plain") -> Result:
    """Write `text` to the path that ends the line. With no path, the answer shows it and offers it as `name`."""
    start = reader.at
    path, overwrite = read_path(reader)
    if not path:
        shown = text.removeprefix("\ufeff").replace("\r\n", "\n").rstrip("\n")
        return say(shown, file={"name": name, "media": media, "content": text})
    if not context.seat.local:
        message = _("Files are not written here: leave out the path, and the answer brings the file.")
        raise reader.error(Code.FORBIDDEN, message, start)
    context.source.finish()  # the last refusal that could still come
    advice = _("End the line with “{word}” to replace it.", word=OVERWRITE)
    with replacing(path, overwrite=overwrite, advice=advice) as draft:
        draft.write_bytes(text.encode())
    return say(_("Written to {path}.", path=path), path=path)


@contextmanager
def replacing(path: str, *, overwrite: bool, advice: str, mode: int = 0o666) -> Iterator["Path"]:
    """A temporary file to fill, which becomes `path` only once it is whole and on disk."""
    from pathlib import Path

    name = shortened(path, 200)
    try:
        place = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - it leaves an unknown ~name alone
        if place.exists() and not place.is_file():
            raise ParaventError(Code.FILE, _("“{path}” is not a file's name.", path=name))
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
        message = _("“{path}” cannot be written: {why}.", path=name, why=problem.strerror)
        raise ParaventError(Code.FILE, message) from None
