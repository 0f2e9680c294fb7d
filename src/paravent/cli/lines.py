"""The subcommands whose words are a line: `paravent odds fish8 4 vs 5`."""

from collections.abc import Sequence
from typing import Any

import click

from paravent import roll
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.cli import flags
from paravent.cli.output import Output
from paravent.lines import commands

_ = Messages(__file__)

SUMMARIES = {
    commands.ROLL: _.later("Roll a line, like “fish8 4 vs 5” or “2d6+1”."),
    commands.ODDS: _.later("The chances of a roll."),
    commands.COMPARE: _.later("The chances of several rolls, side by side."),
    commands.STUDY: _.later("Answer one of the rule documents' own questions."),
    commands.DUEL: _.later("Who wins, one against one."),
    commands.SIMULATE: _.later("Play a whole encounter many times."),
    commands.SHEET: _.later("Import, show and change characters."),
    commands.LOG: _.later("Show or export a saved table's log."),
    commands.HELP: _.later("The games, their rules and the commands."),
}
_WITH_FIGURES = (commands.ODDS, commands.COMPARE, commands.STUDY, commands.DUEL, commands.SIMULATE)
_WITH_NAMES = (commands.SHEET, commands.DUEL, commands.SIMULATE, commands.AS)


def command(word: Word) -> click.Command:
    def answer(
        words: Sequence[str], json: bool, seed: int | None, table: str | None, db: str | None, **files: Any
    ) -> None:
        line = _line([str(word), *words])
        if word is commands.ROLL and table is None and not (words and commands.AS.matches(words[0])):
            Output(json).result(roll(line, seed))
            return
        from paravent.cli.figures import save
        from paravent.cli.open_table import opened
        from paravent.cli.progress import play

        with opened(table, db, seed) as session:
            result = play(session, line)
        save(result, **files)
        Output(json).result(result)

    function = answer
    if word in _WITH_FIGURES:
        function = click.option("--csv", metavar=_("FILE"), help=_("Write the figures as CSV."))(function)
        function = click.option("--chart", metavar=_("FILE"), help=_("Write a chart, PNG or SVG."))(function)
    for flag in (flags.db, flags.table, flags.seed, flags.lang, flags.json):
        function = flag(function)
    function = click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar=_("LINE…"))(function)
    # Unknown flags belong to the line: `--vs 5`, `mod -1`.
    settings = {"ignore_unknown_options": True}
    return click.command(word.en, flags.Command, help=str(SUMMARIES[word]), context_settings=settings)(function)


def _line(words: Sequence[str]) -> str:
    """The shell takes the quotes off "Pump Guard": where names may stand, put them back."""
    line, names = [], False
    for place, word in enumerate(words):
        is_name = names and place > 1 and " " in word and not any(sign in word for sign in '"#')
        line.append(f'"{word}"' if is_name else word)
        names = (names or any(command.matches(word) for command in _WITH_NAMES)) and "#" not in word
    return " ".join(line)
