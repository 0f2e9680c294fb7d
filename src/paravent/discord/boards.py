"""Messages that are kept up to date, such as the one that shows a fight. The bot forgets them when it stops."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

import discord

from paravent.base.locale import Messages
from paravent.discord import fights, sending
from paravent.discord.layout import CONTENT
from paravent.discord.markdown import cut, escaped
from paravent.discord.replies import Reply
from paravent.table.session import Session

_ = Messages(__file__)

Drawn = Mapping[str, Reply]  # by the name of each board that a table now has


def drawn(session: Session) -> Drawn:
    """To add a board, name here what draws it."""
    foot = "\n-# " + escaped(_("This message is kept up to date."))
    found = {"fight": fights.for_all(session)}
    return {
        name: reply._replace(content=cut(reply.content, CONTENT - len(foot)) + foot, files=())
        for name, reply in found.items()
        if reply
    }


class Boards:
    """Those of one channel."""

    def __init__(self) -> None:
        self._posted: dict[str, tuple[Reply, sending.Edit]] = {}

    async def show(self, boards: Drawn, ended: str, post: Callable[[Reply], Awaitable[sending.Edit | None]]) -> None:
        """A board that the table no longer has now reads `ended`."""
        for name in self._posted.keys() - boards.keys():
            with suppress(*sending.FAULTS):
                await sending.redraw(self._posted.pop(name)[1], Reply(f"-# {escaped(ended)}"))
        for name, reply in boards.items():
            if name not in self._posted:
                if edit := await post(reply):
                    self._posted[name] = reply, edit
            elif self._posted[name][0] != reply:
                edit = self._posted[name][1]
                try:
                    await sending.redraw(edit, reply)
                    self._posted[name] = reply, edit
                except discord.NotFound:  # someone has deleted it, so the next move posts another
                    del self._posted[name]
                except sending.FAULTS:
                    continue  # and the next move tries again
