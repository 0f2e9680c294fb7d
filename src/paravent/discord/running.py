"""Starting the bot, and stopping it with a remedy when only a person can mend what is wrong."""

import asyncio
import logging
import re
import signal
import ssl
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord
import truststore

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.discord.client import Bot
from paravent.discord.sending import FAULTS

_ = Messages(__file__)

PORTAL = "https://discord.com/developers/applications"
STAGGER = 5  # seconds that Discord wants between two shards' starts

# Reading the history is what replying to a message takes.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, read_message_history=True
)


class _Discreet(logging.Formatter):
    """A traceback may quote a request, with the bot's token or an interaction's."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = re.compile(rf"{re.escape(token)}|(?<=/)[\w.-]{{60,}}")

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("***", super().format(record))


def keep_log(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no use for voice


async def run(bot: Bot, token: str, say: Callable[[str], None]) -> None:
    """Until it is interrupted or terminated."""
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    await serve(bot, token, say, stopped)


async def serve(bot: Bot, token: str, say: Callable[[str], None], stopped: asyncio.Event) -> None:
    async with bot:
        tasks = [asyncio.create_task(work) for work in (_connect(bot, token, say), stopped.wait())]
        try:
            done, _going = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            await bot.finish()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def _connect(bot: Bot, token: str, say: Callable[[str], None]) -> None:
    # The system's certificates: Python from python.org has none of its own on macOS.
    bot.http.connector = aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    try:
        await bot.login(token)
        _welcome(bot, say)
        # The library spaces out its own shards, and knows nothing of other processes.
        await asyncio.sleep(STAGGER * min(bot.shard_ids or [0]))
        await bot.connect()
    except discord.LoginFailure:
        raise _bad_token() from None
    except discord.PrivilegedIntentsRequired:
        message = _(
            "Discord refused to let the bot read messages. At {portal}, open the application, then Bot, turn on "
            "“Message Content Intent”, and start again. If it is off, starting again runs the bot without it.",
            portal=PORTAL,
        )
        raise ParaventError(Code.USAGE, message) from None
    except discord.ConnectionClosed as closed:
        raise _closed(closed.code) from None
    except (*FAULTS, discord.GatewayNotFound) as fault:
        message = _("Discord cannot be reached, or does not accept the bot. Check the connection, and start again.")
        raise ParaventError(Code.USAGE, f"{message} ({str(fault).replace(token, '***')[:300]})") from None


def _welcome(bot: Bot, say: Callable[[str], None]) -> None:
    assert bot.application and bot.user
    link = discord.utils.oauth_url(bot.application.id, permissions=PERMISSIONS)
    say(_("Signed in as {name}. To invite the bot to a server, open this link:", name=bot.user.name))
    say(link)
    if bot.application.user_integration_config:
        say(_("To use its commands in group messages and other servers, add it to your account with this one:"))
        say(discord.utils.oauth_url(bot.application.id, scopes=["applications.commands"]) + "&integration_type=1")
    if bot.application.bot_public:
        say(_("Anyone may invite it to their server. To prevent that, turn off “Public Bot”: see docs/discord.md."))
    if bot.intents.message_content:
        say(_("It answers slash commands, mentions, direct messages, and messages that start with “!”."))
    else:
        say(_("It answers slash commands, mentions and direct messages."))
        say(
            _("For “!3d6” too, turn on “Message Content Intent” under Bot at {portal}, and start again.", portal=PORTAL)
        )
    say(_("Leave this window open. Ctrl-C stops the bot."))


def _bad_token() -> ParaventError:
    message = _(
        "Discord refused the token. At {portal}, open the application, then Bot, press “Reset Token”, "
        "and use the new one.",
        portal=PORTAL,
    )
    return ParaventError(Code.USAGE, message)


def _closed(code: int) -> ParaventError:
    if code == 4004:
        return _bad_token()
    if code in (4010, 4011):
        return ParaventError(Code.USAGE, _("Discord wants other shards. Raise --shards, or leave it out."))
    return ParaventError(Code.USAGE, _("Discord closed the connection with code {code}. Update paravent.", code=code))
