"""The flags that several subcommands share, and help pages in the reader's language."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from paravent.base import limits
from paravent.base.locale import LANGUAGES, Messages

_ = Messages(__file__)

F = TypeVar("F", bound=Callable[..., Any])


class Command(click.Command):
    """A command whose `--help` has no English of Click's own."""

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = [piece for param in self.get_params(ctx) for piece in param.get_usage_pieces(ctx)]
        if isinstance(self, click.Group):
            pieces.append(_("COMMAND"))
        formatter.write_usage(ctx.command_path, " ".join([*pieces, "[OPTIONS]"]), prefix=_("Usage:") + " ")
        self.format_help_text(ctx, formatter)
        options = (param for param in self.params if isinstance(param, click.Option))
        records = [record for option in options if (record := option.get_help_record(ctx))]
        if records:
            with formatter.section("Options"):
                formatter.write_dl(records)
        if isinstance(self, click.Group):
            commands = ((name, self.get_command(ctx, name)) for name in self.list_commands(ctx))
            with formatter.section(_("Commands")):
                formatter.write_dl([(name, one.get_short_help_str(90)) for name, one in commands if one])


class Group(Command, click.Group):
    command_class = Command


def json(function: F) -> F:
    return click.option("--json", is_flag=True, help=_("One JSON object for each result."))(function)


def lang(function: F) -> F:
    """Checked here, and acted on by `main`, which must know it first."""
    kind = click.Choice(LANGUAGES, case_sensitive=False)
    return click.option("--lang", type=kind, expose_value=False, help=_("The language of messages."))(function)


def seed(function: F) -> F:
    return click.option("--seed", type=int, metavar="N", help=_("Repeatable dice."))(function)


def table(function: F) -> F:
    return click.option("--table", metavar=_("NAME"), help=_("A saved table, made on first use."))(function)


def quota(function: F) -> F:
    """Tables read it from the environment, whichever program opens them."""

    def keep(_context: click.Context, _option: click.Parameter, megabytes: int | None) -> None:
        if megabytes:
            os.environ["PARAVENT_QUOTA"] = str(megabytes)

    text = _("The megabytes that a table may store. Default: PARAVENT_QUOTA, or {most}.", most=limits.QUOTA)
    kind = click.IntRange(1, 10**11)
    return click.option(
        "--quota", type=kind, envvar="PARAVENT_QUOTA", metavar="N", callback=keep, expose_value=False, help=text
    )(function)


def db(function: F) -> F:
    text = _("A SQLite path or a PostgreSQL URL. Default: PARAVENT_DB, or your data folder.")
    return click.option("--db", metavar="URL", help=text)(function)
