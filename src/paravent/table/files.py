"""Files that come with a line, and files that an answer leaves on this machine."""

from paravent.base.errors import Code
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import Word
from paravent.table.context import Context, Upload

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
    from paravent.base.writing import replacing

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
