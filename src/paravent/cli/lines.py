"""The subcommands whose words are a line: `paravent odds fish8 4 vs 5`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from paravent import roll
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.cli import flags
from paravent.cli.output import Output
from paravent.lines.words import AS, ROLL

if TYPE_CHECKING:
    from paravent.table.language import Command

_ = Messages(__file__)


def declared() -> list["Command"]:
    """Every command of a line. This imports the table, which a plain roll does without."""
    from paravent.table.language import commands

    return commands()


def command(word: Word, summary: str = "", *, figure: bool = False) -> click.Command:
    def answer(
        words: Sequence[str], json: bool, seed: int | None, table: str | None, db: str | None, **files: Any
    ) -> None:
        if word is ROLL and table is None and not (words and AS.matches(words[0])):
            Output(json).result(roll(" ".join([str(word), *words]), seed))
            return
        from paravent.cli.figures import save
        from paravent.cli.open_table import opened
        from paravent.cli.progress import play

        with opened(table, db, seed) as session:
            result = play(session, _line([str(word), *words]))
        save(result, **files)
        Output(json).result(result)

    function = answer
    if figure:
        function = click.option("--csv", metavar=_("FILE"), help=_("Write the figures as CSV."))(function)
        function = click.option("--chart", metavar=_("FILE"), help=_("Write a chart, PNG or SVG."))(function)
    for flag in (flags.db, flags.table, flags.seed, flags.lang, flags.json):
        function = flag(function)
    function = click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar=_("LINE…"))(function)
    # Unknown flags belong to the line: `--vs 5`, `mod -1`.
    settings = {"ignore_unknown_options": True}
    return click.command(word.en, flags.Command, help=summary, context_settings=settings)(function)


def _line(words: Sequence[str]) -> str:
    """The shell takes the quotes off "Pump Guard": where names may stand, put them back."""
    line, names = [], False
    for place, word in enumerate(words):
        is_name = names and place > 1 and " " in word and not any(sign in word for sign in '"#')
        line.append(f'"{word}"' if is_name else word)
        names = (names or any(one.word.matches(word) for one in declared() if one.names)) and "#" not in word
    return " ".join(line)
