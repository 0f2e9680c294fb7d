"""Messages that are kept up to date, such as the one that shows a fight. The table keeps their ids, for a restart."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

import discord

from paravent.base.locale import Messages
from paravent.discord import calls, fights, sending
from paravent.discord.context import Place
from paravent.discord.layout import CONTENT
from paravent.discord.markdown import cut, escaped
from paravent.discord.replies import Reply
from paravent.table.session import Pin, Session

_ = Messages(__file__)


class Board(NamedTuple):
    reply: Reply
    settled: bool = False  # it is only worth drawing in a message that is already there


Drawn = Mapping[str, Board]  # by the name of each board that a table now has


def drawn(session: Session) -> Drawn:
    """To add a board, name here what draws it."""
    foot = "\n-# " + escaped(_("This message is kept up to date."))
    found = {f"call {number}": (reply, settled) for number, reply, settled in calls.for_all(session)}
    if fight := fights.for_all(session):
        found["fight"] = fight, False
    return {
        name: Board(reply._replace(content=cut(reply.content, CONTENT - len(foot)) + foot, files=()), settled)
        for name, (reply, settled) in found.items()
    }


class Boards:
    """Those of one channel."""

    def __init__(self) -> None:
        self.thread = 0  # a new board goes where the last line was played
        self._pins: dict[str, Pin] = {}
        self._shown: dict[str, Reply] = {}

    def recall(self, pins: Mapping[str, Pin]) -> None:
        self._pins = {**pins, **self._pins}

    async def show(
        self,
        place: Place,
        boards: Drawn,
        ended: str,
        post: Callable[[Place, Reply], Awaitable[int | None]],
        redraw: Callable[[Place, int, Reply], Awaitable[None]],
    ) -> dict[str, Pin | None]:
        """A board that the table no longer has now reads `ended`. The answer is the pins that have changed."""
        before = dict(self._pins)

        def within(thread: int | None) -> Place:
            return place._replace(channel=thread or place.channel)

        for name in self._pins.keys() - boards.keys():
            self._shown.pop(name, None)
            if not (pin := self._pins.pop(name))["settled"]:
                with suppress(*sending.FAULTS):
                    await redraw(within(pin.get("thread")), pin["message"], Reply(f"-# {escaped(ended)}"))
        for name, (reply, settled) in boards.items():
            thread = self._pins[name].get("thread") if name in self._pins else self.thread
            try:
                if name not in self._pins:
                    message = None if settled else await post(within(thread), reply)
                elif self._shown.get(name) != reply:
                    await redraw(within(thread), message := self._pins[name]["message"], reply)
                else:
                    continue
            except discord.NotFound:  # someone has deleted it, so the next move posts another
                del self._pins[name]
            except sending.FAULTS:
                continue  # and the next move tries again
            else:
                if message:
                    pin = Pin(message=message, settled=settled)
                    self._pins[name], self._shown[name] = pin | {"thread": thread} if thread else pin, reply
        return {name: now for name in before | self._pins if (now := self._pins.get(name)) != before.get(name)}
