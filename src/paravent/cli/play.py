"""`paravent play`: line after line, from a person or from a pipe."""

import codecs
import io
import os
import sys
from collections.abc import Iterator

import click

from paravent.base import limits
from paravent.base.errors import ParaventError, internal
from paravent.base.locale import Messages
from paravent.base.words import PLAIN
from paravent.cli import flags
from paravent.cli.output import Output, has_keyboard

_ = Messages(__file__)


@click.command("play", flags.Command, help=_("Play line after line: a prompt, or standard input."))
@flags.json
@flags.lang
@flags.seed
@flags.table
@flags.db
def command(json: bool, seed: int | None, table: str | None, db: str | None) -> int:
    from paravent.cli.open_table import opened
    from paravent.cli.progress import play

    output, refused, person = Output(json), False, has_keyboard()
    with opened(table, db, seed) as session:
        if person and not json:
            from paravent.cli.prompt import prompted

            lines = prompted(session, table)
        else:
            lines = _piped()
        for line in lines:
            if _is_silent(line):
                continue
            try:
                output.result(play(session, line, patient=person))
            except ParaventError as error:
                output.error(error)
                refused = True
            except KeyboardInterrupt:
                if not person:
                    raise
            except Exception as problem:
                if isinstance(problem, BrokenPipeError) or os.environ.get("PARAVENT_DEBUG"):
                    raise
                output.error(internal(problem))
                refused = True
    # A person has seen the refusal and moved on; a script needs to be told.
    return 2 if refused and not person else 0


def _is_silent(line: str) -> bool:
    text = line.translate(PLAIN).strip()
    return text.startswith("#") or (not text and len(line) <= limits.LINE)


def _piped() -> Iterator[str]:
    """Each line of standard input. Of one that is too long, only enough is kept to have it refused."""
    raw = sys.stdin.buffer
    wide = isinstance(raw, io.BufferedReader) and raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    stream = io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", "replace" if wide else "surrogateescape")
    while line := stream.readline(limits.LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(1 << 16)
        try:
            line.encode()
        except UnicodeEncodeError:  # not UTF-8, so saved by an older Windows program
            line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
        yield line.removesuffix("\n")
