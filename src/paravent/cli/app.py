"""The list of subcommands, and the one place where a refusal becomes a message and an exit status."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from paravent.base.errors import Code, ParaventError, internal
from paravent.base.locale import LANGUAGES, Messages, speaking
from paravent.base.words import Word, hint, shortened
from paravent.cli import lines
from paravent.cli.flags import Group
from paravent.cli.output import Output, use_utf8
from paravent.lines.words import ROLL

_ = Messages(__file__)

REFUSED, BUG, INTERRUPTED = 2, 1, 130

# Each module has a `command`, and is imported only when it is asked for.
_MODULES = {
    Word("play", "joue", "jouer"): "play",
    Word("serve", "sers", "servir"): "serve",
    Word("discord"): "bot",
    Word("tables"): "tables",
}


def _words() -> list[Word]:
    return [*(one.word for one in lines.declared() if one.shell), *_MODULES]


class Paravent(Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if ROLL.matches(args[0]) and "--help" not in args:  # a roll starts without the commands' declarations
            return args[0], lines.command(ROLL), args[1:]
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [word.en for word in _words()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        for word, module in _MODULES.items():
            if word.matches(cmd_name):
                command: click.Command = import_module(f"paravent.cli.{module}").command
                return command
        for one in lines.declared():
            if one.shell and one.word.matches(cmd_name):
                return lines.command(one.word, str(one.shell), figure=one.figure)
        message = _("“{word}” is not a command.", word=shortened(cmd_name))
        advice = hint(cmd_name, _words()) or " " + _("To roll it, put “roll” before it.")
        raise ParaventError(Code.USAGE, message + advice)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    words = list(sys.argv[1:] if arguments is None else arguments)
    use_utf8()
    # Read ahead of Click, so that its own refusals come in the right language and form.
    output = Output(json="--json" in words)
    with speaking(_language(words)):
        try:
            status = _run(words, output)
            sys.stdout.flush()
        except BrokenPipeError:  # the reader has left, as `head` does
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = 0
    sys.exit(status)


def _run(words: list[str], output: Output) -> int:
    if words == ["--version"]:
        from importlib.metadata import version

        print("paravent", version("paravent"))
        return 0
    group = Paravent(help=_("Dice, verdicts and exact odds for Fish8, Face8, the D6 family and SagaS."))
    try:
        with group.make_context("paravent", words or ["serve", "--open"]) as context:
            return int(group.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.UsageError as misuse:
        output.error(ParaventError(Code.USAGE, _misuse(misuse)))
    except ParaventError as error:
        output.error(error)
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        raise
    except Exception as problem:
        if os.environ.get("PARAVENT_DEBUG"):
            raise
        output.error(internal(problem))
        return BUG
    return REFUSED


def _language(words: list[str]) -> str | None:
    flags = [part for word in words for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    asked = flags[flags.index("--lang") + 1].lower() if "--lang" in flags[:-1] else None
    return asked if asked in LANGUAGES else None


def _misuse(error: click.UsageError) -> str:
    """Click's refusals, which it words in English only."""
    command = error.ctx.command_path if error.ctx else "paravent"
    see = _("See “{command} --help”.", command=command)
    if isinstance(error, click.NoSuchOption):
        close = hint(error.option_name, error.possibilities or ())
        return _("“{flag}” is not an option here.", flag=error.option_name) + (close or f" {see}")
    if isinstance(error, click.BadOptionUsage):
        return _("“{flag}” is not given the value that it takes.", flag=error.option_name) + f" {see}"
    if isinstance(error, click.MissingParameter) and error.param:
        return _("“{option}” is needed.", option=error.param.human_readable_name) + f" {see}"
    if isinstance(error, click.BadParameter) and error.param:
        return _("“{flag}” is not given the value that it takes.", flag=error.param.opts[0]) + f" {see}"
    return _("The command is not used that way.") + f" {see}"
