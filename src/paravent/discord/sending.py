"""Getting replies to Discord: in time, and never a private one where others can read it."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import Any

import aiohttp
import discord
from discord.abc import Messageable

from paravent.base.locale import Messages
from paravent.discord.backpressure import Backpressure
from paravent.discord.layout import CONTENT
from paravent.discord.markdown import cut, escaped
from paravent.discord.replies import LABEL, Act, Button, Press, Reply

_ = Messages(__file__)

FORM_LABEL = 45
FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)

Edit = Callable[..., Awaitable[object]]
Sent = list[tuple[Reply, Edit]]  # each with the way to change it


def _view(buttons: Iterable[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for label, press in buttons:
        leading = press.act in (Act.CHOOSE, Act.ANSWER, Act.MOVES)
        style = discord.ButtonStyle.primary if leading else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=cut(label, LABEL), custom_id=press.custom_id(), style=style))
    view.stop()  # so that the library keeps none in memory: a press is read from its `custom_id`
    return view


def files(reply: Reply) -> list[discord.File]:
    return [discord.File(io.BytesIO(content), name) for name, content in reply.files]


def _parts(reply: Reply, files_as: str = "files") -> dict[str, Any]:
    parts: dict[str, Any] = {"view": reply.buttons and _view(reply.buttons), files_as: files(reply)}
    if reply.pings:
        people = list(map(discord.Object, reply.pings))
        parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=people, roles=False)
    return {"content": reply.content} | {name: part for name, part in parts.items() if part}


async def redraw(edit: Edit, reply: Reply) -> None:
    await edit(content=reply.content, view=_view(reply.buttons) if reply.buttons else None)


def form(custom_id: str, title: str, label: str) -> discord.ui.Modal:
    """A box for a text of several rows, which no field of a command takes."""
    modal = discord.ui.Modal(title=cut(title, FORM_LABEL), custom_id=custom_id, timeout=None)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(style=discord.TextStyle.long, custom_id="text")
    modal.add_item(discord.ui.Label(text=cut(label, FORM_LABEL), component=box))
    modal.stop()
    return modal


def _without(message: discord.Message, spent: Collection[Act]) -> discord.ui.View:
    items = (item for row in message.components for item in getattr(row, "children", ()))
    presses = ((item.label, Press.read(item.custom_id or "")) for item in items)
    return _view(Button(label, press) for label, press in presses if press and press.act not in spent)


async def respond(
    interaction: discord.Interaction,
    backpressure: Backpressure,
    answer: Awaitable[list[Reply]],
    *,
    quiet: bool = False,
    spent: Collection[Act] = (),
) -> Sent:
    """Answer at once if the answer comes soon enough; else tell Discord to wait, privately if `quiet`.

    The buttons that are `spent` leave the message that was pressed, unless the press is refused.
    """
    coming, response, pressed = asyncio.ensure_future(answer), interaction.response, interaction.message
    try:
        with backpressure.owing():
            await backpressure.wait_for(coming)
            if late := not coming.done():
                await (response.defer() if pressed else response.defer(ephemeral=quiet, thinking=True))
    finally:
        await asyncio.wait([coming])  # a line that has been taken is played, whatever becomes of its answer
    replies, original, placeholder = [reply for reply in coming.result() if not reply.apart], None, False
    if not replies:
        return []
    if not late and replies[0].files and not (pressed and spent):
        # An upload may outlast the three seconds that a first response has.
        await response.defer(ephemeral=replies[0].private, thinking=True)
        late, quiet, pressed = True, replies[0].private, None
    if pressed and spent and not replies[0].refusal:
        await (interaction.edit_original_response if late else response.edit_message)(view=_without(pressed, spent))
    elif not late:
        original = replies.pop(0)
        await response.send_message(**_parts(original), ephemeral=original.private)
    elif not pressed:
        # Who sees the waiting message is fixed, and a follow-up sent before it is filled would take its place.
        placeholder = replies[0].private != quiet
        original = Reply("…") if placeholder else replies.pop(0)
        await interaction.edit_original_response(**_parts(original, "attachments"))
    sent: Sent = [(original, interaction.edit_original_response)] if original else []
    for reply in replies:
        message = await interaction.followup.send(**_parts(reply), ephemeral=reply.private, wait=True)
        sent.append((reply, message.edit))
    if placeholder:
        await interaction.delete_original_response()
    for reply in coming.result():
        if reply.apart and not await _posted(interaction, reply):
            await interaction.followup.send(**_parts(reply.apart), ephemeral=True)
            break
    return sent


def is_member(interaction: discord.Interaction) -> bool:
    """Whether the bot is in that conversation. Where only a person has installed it, it can do nothing but answer."""
    if interaction.guild_id:
        return interaction.client.get_guild(interaction.guild_id) is not None
    return not interaction.context.private_channel


async def _posted(interaction: discord.Interaction, reply: Reply) -> bool:
    if not is_member(interaction):
        return False
    try:
        await post(interaction.client.get_partial_messageable(interaction.channel_id or 0), reply)
    except discord.HTTPException:
        return False
    return True


async def post(channel: Messageable, reply: Reply, to: discord.Message | None = None, nonce: str | None = None) -> Edit:
    return (await send(channel, reply, to, nonce)).edit


async def send(
    channel: Messageable, reply: Reply, to: discord.Message | None = None, nonce: str | None = None
) -> discord.Message:
    """Discord drops a message whose `nonce` it has just seen, as happens when a request is tried again."""
    more: dict[str, Any] = {"nonce": nonce} if nonce else {}
    # Replying and attaching each take a permission that a channel may deny. The verdict needs neither.
    try:
        more |= {"reference": to.to_reference(fail_if_not_exists=False)} if to else {}
        return await channel.send(**_parts(reply), **more)
    except discord.Forbidden:
        if to:
            return await send(channel, reply, None, nonce)
        if not reply.files or isinstance(channel, discord.abc.User):
            raise
    lacking = reply.content + "\n-# " + _("The file could not be attached: the bot may not do that here.")
    return await send(channel, reply._replace(content=cut(lacking, CONTENT), files=()), None, nonce)


async def answer_message(message: discord.Message, replies: list[Reply], nonce: str) -> Sent:
    """No reply to a message can be for one reader, so what is private goes by direct message."""
    sent, notice = Sent(), None
    for place, reply in enumerate(replies):
        if not reply.private or isinstance(message.channel, discord.DMChannel):
            try:
                sent.append((reply, await post(message.channel, reply, message, f"{nonce}.{place}")))
            except discord.Forbidden:
                advice = _("I may not write in that channel. Ask for me to be let in, or play there with “/roll”.")
                content = cut(f"⚠️ {escaped(advice)}\n{reply.content}", CONTENT)
                await post(message.author, Reply(content, files=reply.files), None, f"{nonce}.{place}")
            continue
        try:
            sent.append((reply, await post(message.author, reply, None, f"{nonce}.{place}")))
            notice = _("That is for you alone: I sent it as a direct message.")
        except discord.Forbidden:
            notice = _("That is for you alone, and your direct messages are closed. Play the same line with “/roll”.")
            break
    if notice:
        opening = "⚠️ " + _("That line was not played.") + "\n" if replies[0].refusal else ""
        await post(message.channel, Reply(f"{opening}-# {escaped(notice)}"), message, f"{nonce}.n")
    return sent
