"""The connection to Discord: each of its events goes to the queues, and the replies come back."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypedDict

import discord

from paravent.analysis.drawing import Drawing
from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.files import too_big
from paravent.base.locale import Messages, language, speaking
from paravent.discord import buttons, chat, commands, sending
from paravent.discord.context import Event, Person, Place
from paravent.discord.queue import Queues, refused
from paravent.discord.relay import Relay
from paravent.discord.replies import File, Press, Reply
from paravent.discord.sending import FAULTS
from paravent.discord.slash import Given, Slash, Type, called, payloads
from paravent.discord.suggestions import suggested
from paravent.table.session import Upload
from paravent.table.tables import Tables

_ = Messages(__file__)
_log = logging.getLogger(__name__)

REMEMBERED = 20_000  # events, and people's languages


class Attachment(TypedDict):
    filename: str
    size: int
    url: str


class Resolved(TypedDict, total=False):
    """The people and files that a command's options name, by id."""

    users: dict[str, dict[str, str]]
    members: dict[str, dict[str, str]]
    attachments: dict[str, Attachment]


def _remember(memory: dict[int, Any], key: int, value: object) -> None:
    memory[key] = value
    if len(memory) > REMEMBERED:
        del memory[next(iter(memory))]


def _language(locale: discord.Locale | None) -> str:
    return "fr" if locale is discord.Locale.french else "en"


class Bot(discord.AutoShardedClient):
    def __init__(
        self, tables: Tables, url: str, shards: int | None = None, own: Sequence[int] = (), **more: Any
    ) -> None:
        """`own` are the shards that this process serves, of `shards` in all. By default it serves them all."""
        self._asked = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)
        if own:
            more["shard_ids"] = list(own)
        super().__init__(
            intents=self._asked,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_count=shards,
            **more,
        )
        self.commands = commands.every(url)
        self.queues = Queues(tables)
        self.relay = Relay(self.queues, self._serves, self._language_of, self._post, self._redraw)
        self.queues.answered = self.relay.answered
        self.seen: dict[int, None] = {}
        self.in_hand: set[asyncio.Task[Any]] = set()
        self._languages: dict[int, str] = {}  # a message does not tell its author's, but their last command did
        self._language = language()

    async def setup_hook(self) -> None:
        assert self.application
        flags = self.application.flags
        # Asking for an intent that the owner has not turned on would have the connection refused.
        self._asked.message_content = flags.gateway_message_content or flags.gateway_message_content_limited
        await self.relay.start()
        if 0 in (self.shard_ids or [0]):
            # In servers and the bot's direct messages; and in any conversation, if its owner lets people install it.
            where = {"contexts": [0, 1], "integration_types": [0]}
            if self.application.user_integration_config:
                where = {"contexts": [0, 1, 2], "integration_types": [0, 1]}
            listed: Any = [{**own, **where} for own in payloads(self.commands)]
            await self.http.bulk_upsert_global_commands(self.application.id, listed)

    async def finish(self, seconds: float = 5) -> None:
        """Leave Discord, once the events in hand are answered."""
        if self.in_hand:
            await asyncio.wait(self.in_hand, timeout=seconds)
        await self.relay.close()
        await self.close()
        for task in self.in_hand:
            task.cancel()
        await self.queues.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._once(interaction.id, partial(self._interact, interaction))

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system() or not message.content:
            return
        # The bot's role has its name, so people mention that one too.
        role = message.guild and message.content.startswith("<@&") and message.guild.self_role
        mention = re.compile(f"<@!?{self.user and self.user.id}>|<@&{role and role.id}>")
        if typed := chat.lines_in(message.content, mention, direct=isinstance(message.channel, discord.DMChannel)):
            await self._once(message.id, partial(self._chat, message, typed))

    async def _once(self, id: int, handle: Callable[[], Awaitable[None]]) -> None:
        """The table never plays an event twice. This spares a repeated one a second refusal, too."""
        task = asyncio.current_task()
        if id in self.seen or task is None:
            return
        self.in_hand.add(task)
        _remember(self.seen, id, None)
        try:
            await handle()
        except FAULTS as fault:
            _log.warning(_("An answer could not be sent. What was played is in the table's log. ({why})", why=fault))
        finally:
            self.in_hand.discard(task)

    async def _interact(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        event = self._event(interaction)
        respond = partial(sending.respond, interaction, self.queues.backpressure)
        if interaction.type is discord.InteractionType.modal_submit:
            text = data["components"][0]["component"]["value"]
            await respond(self.queues.answer(event, partial(commands.pasted, text)), quiet=True)
        elif "custom_id" in data:
            if (press := Press.read(data["custom_id"])) is None:
                return
            await self._chart(await respond(self._press(event, press), spent=buttons.SPENT.get(press.act, ())))
        elif interaction.type is discord.InteractionType.autocomplete:
            await self._suggest(interaction, event, data)
        elif (found := called(self.commands, data)) and found[0] is commands.PASTE:
            with speaking(event.language):
                form = sending.form("paravent:paste", _("Bring a character"), _("A stat block or a sheet"))
            await interaction.response.send_modal(form)
        else:
            quiet = found is None or commands.likely_private(found[0], _values(found[1]))
            await self._chart(await respond(self._command(event, found, data.get("resolved", {})), quiet=quiet))

    async def _press(self, event: Event, press: Press) -> list[Reply]:
        replies = await self.queues.answer(event, partial(buttons.pressed, press))
        if press.act in buttons.SWAPPING and not replies[0].refusal:
            await self.relay.survey()
        return replies

    def _event(self, interaction: discord.Interaction) -> Event:
        user, rights, spoken = interaction.user, interaction.permissions, _language(interaction.locale)
        _remember(self._languages, user.id, spoken)
        event = self._at(interaction.channel, interaction.id, user, spoken)
        data: Any = interaction.data
        resolved: Resolved = data.get("resolved", {})
        event = event._replace(people=tuple(_person(id, resolved) for id in resolved.get("users", ())))
        if interaction.context.private_channel:
            owner = getattr(interaction.channel, "owner_id", None)
            place = event.place._replace(group=True)
            return event._replace(place=place, manages_channel=owner == user.id, unowned=owner is None)
        return event._replace(
            manages_channel=rights.manage_channels or rights.administrator,
            manages_server=rights.manage_guild or rights.administrator,
        )

    def _at(self, channel: Any, id: int, user: discord.abc.User, spoken: str) -> Event:
        guild, former, where = getattr(channel, "guild", None), None, channel
        # In a server that the bot is not in, a thread's parent is unknown. It may be a forum, so none is shared.
        if isinstance(channel, discord.Thread) and (parent := channel.parent):
            channel, other = (channel, parent) if isinstance(parent, discord.ForumChannel) else (parent, channel)
            former = Place(parent.guild.id, other.id)

        def names(id: int) -> str | None:
            return getattr(guild and (guild.get_role(id) or guild.get_channel_or_thread(id)), "name", None)

        place, person = Place(guild.id if guild else 0, channel.id), Person(user.id, user.display_name)
        here, server = (getattr(one, "name", None) or "" for one in (channel, guild))
        thread = 0 if where is channel else where.id
        return Event(str(id), place, person, spoken, here, server, former=former, thread=thread, names=names)

    async def _command(self, event: Event, found: tuple[Slash, list[Given]] | None, resolved: Resolved) -> list[Reply]:
        try:
            with speaking(event.language):
                if found is None or (run := found[0].run) is None:
                    raise ParaventError(Code.USAGE, _("This command has changed. Restart Discord, and try again."))
                values = _values(found[1])
                for option in found[1]:
                    if option["type"] == Type.USER:
                        values[option["name"]] = _person(option["value"], resolved).human()
                    elif option["type"] == Type.ATTACHMENT:
                        file = resolved["attachments"][option["value"]]
                        values[option["name"]] = await self._fetch(file["filename"], file["size"], file["url"])
        except ParaventError as error:
            return refused(error, private=True)
        return await self.queues.answer(event, lambda caller: run(caller, values))

    async def _fetch(self, name: str, size: int, url: str) -> Upload:
        if size > limits.FILE:
            raise too_big()
        try:
            return Upload(name, await self.http.get_from_cdn(url))
        except FAULTS:
            raise ParaventError(Code.FILE, _("Discord did not hand over the file. Send it again.")) from None

    async def _suggest(self, interaction: discord.Interaction, event: Event, data: Given) -> None:
        texts: list[str] = []
        if found := called(self.commands, data):
            slash, given = found
            focused = next(option["name"] for option in given if option.get("focused"))
            field = next(field for field in slash.fields if field.name == focused)
            with suppress(TimeoutError):
                texts = await asyncio.wait_for(self.queues.glance(event, partial(suggested, field, _values(given))), 2)
        await interaction.response.autocomplete([discord.app_commands.Choice(name=text, value=text) for text in texts])

    async def _chat(self, message: discord.Message, lines: list[chat.Typed]) -> None:
        channel: Any = message.channel
        if isinstance(channel, discord.PartialMessageable):  # a thread, most often, whose parent must be known
            channel = await self.fetch_channel(channel.id)
        event = self._at(channel, message.id, message.author, "")
        event = event._replace(people=tuple(Person(one.id, one.display_name, one.bot) for one in message.mentions))
        spoken = self._languages.get(message.author.id) or self._language_of(event.place)
        for place, typed in enumerate(lines):
            event = event._replace(id=f"{message.id}.{place}", language=spoken, whispers=False, doubtful=typed.doubtful)
            with speaking(spoken):
                try:
                    file = message.attachments[0] if typed.imports and message.attachments else None
                    upload = await self._fetch(file.filename, file.size, file.url) if file else None
                except ParaventError as error:
                    replies = refused(error, private=False)
                else:
                    replies = await self.queues.answer(event, partial(chat.answer, typed, upload))
                await self._chart(await sending.answer_message(message, replies, event.id))

    async def _chart(self, sent: sending.Sent) -> None:
        for reply, edit in sent:
            if reply.chart:
                with suppress(ParaventError), speaking(reply.chart.language):  # the numbers are there without it
                    chart = File("chart.png", await self.queues.workers.run(Drawing(reply.chart.figure)))
                    await edit(attachments=sending.files(reply._replace(files=(*reply.files, chart))))

    def _serves(self, place: Place) -> bool:
        return not self.shard_ids or (place.server >> 22) % (self.shard_count or 1) in self.shard_ids

    def _language_of(self, place: Place) -> str:
        """A server that has chosen no language says English, so only French is taken from it."""
        guild = self.get_guild(place.server)
        return "fr" if guild and _language(guild.preferred_locale) == "fr" else self._language

    async def _post(self, place: Place, reply: Reply) -> int | None:
        """The id of the message, if it could be posted."""
        absent = place.server and self.is_ready() and self.get_guild(place.server) is None
        if absent or isinstance(self.get_channel(place.channel), discord.ForumChannel):  # neither takes a message
            return None
        try:
            return (await sending.send(self.get_partial_messageable(place.channel), reply)).id
        except FAULTS as fault:
            _log.warning(_("An answer could not be sent. What was played is in the table's log. ({why})", why=fault))
            return None

    async def _redraw(self, place: Place, message: int, reply: Reply) -> None:
        await sending.redraw(self.get_partial_messageable(place.channel).get_partial_message(message).edit, reply)


def _values(given: Iterable[Given]) -> dict[str, object]:
    return {option["name"]: option["value"] for option in given}


def _person(id: str, resolved: Resolved) -> Person:
    user, member = resolved["users"][id], resolved.get("members", {}).get(id, {})
    return Person(int(id), member.get("nick") or user.get("global_name") or user["username"], bool(user.get("bot")))
