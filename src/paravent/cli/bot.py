"""`paravent discord`: the bot."""

import os
import re

import click

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.cli import flags, serve
from paravent.cli.output import has_keyboard

_ = Messages(__file__)

MOST_SHARDS = 10_000


@click.command(
    "discord", flags.Command, help=_("Run the Discord bot. It asks for its token, unless DISCORD_TOKEN holds it.")
)
@click.option(
    "--url", envvar="PARAVENT_URL", metavar="URL", help=_("The address of “paravent serve”, for the GM's link.")
)
@click.option("--shards", type=click.IntRange(1, MOST_SHARDS), metavar="N", help=_("How many shards there are in all."))
@click.option("--shard", metavar="A-B", help=_("The shards of this process, like 0 or 2-3. Default: all."))
@flags.lang
@flags.seed
@flags.db
@flags.quota
def command(url: str | None, shards: int | None, shard: str | None, seed: int | None, db: str | None) -> None:
    own = _own(shard, shards)
    address = serve.public(url) if url else f"http://{serve.LOOPBACK}:{serve.PORT}"
    token = _token()

    import asyncio

    from paravent.discord import running
    from paravent.discord.client import Bot
    from paravent.table.tables import Tables

    running.keep_log(token)
    with Tables(db, seed) as tables:
        asyncio.run(running.run(Bot(tables, address, shards, own), token, click.echo))


def _token() -> str:
    # Taken out of the environment, so that no worker process has it.
    given = os.environ.pop("DISCORD_TOKEN", "")
    if asked := not given and has_keyboard():
        question = _("Paste the bot's token, which stays unseen, and press Enter")
        given = click.prompt(question, default="", show_default=False, hide_input=True)
    token = given.strip().strip("\"'“”«» ").removeprefix("Bot ")
    if re.fullmatch(r"[A-Za-z0-9._-]+", token):
        return token
    problem = _("DISCORD_TOKEN holds something that is not a token.") if token else _("DISCORD_TOKEN is not set.")
    problem = _("That is not a token.") if asked else problem
    how = _(
        "To get a token:\n"
        "1. Open https://discord.com/developers/applications and press “New Application”.\n"
        "2. Under Bot, press “Reset Token”, and copy it.\n"
        "3. Start again in a terminal and paste it when asked, or put it in DISCORD_TOKEN.\n"
        "docs/discord.md has every step."
    )
    raise ParaventError(Code.USAGE, f"{problem} {how}")


def _own(shard: str | None, shards: int | None) -> range:
    if shard is None:
        return range(0)
    if shards is None:
        raise ParaventError(Code.USAGE, _("With --shard, say how many there are in all with --shards."))
    found = re.fullmatch("([0-9]{1,5})(?:-([0-9]{1,5}))?", shard)
    own = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
    if not own or own[-1] >= shards:
        raise ParaventError(Code.USAGE, _("--shard takes a number or a range from 0 to {last}.", last=shards - 1))
    return own
