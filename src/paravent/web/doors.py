"""The ways in that the host opens and shuts while the server runs, and how the host is told from everyone else."""

import asyncio
from contextlib import suppress
from ipaddress import ip_address, ip_network
from secrets import compare_digest, token_urlsafe
from typing import Protocol

from starlette.datastructures import Headers
from starlette.types import Scope

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.web import addresses
from paravent.web.addresses import LOOPBACK, Reach, is_everywhere, is_loopback, origin_of
from paravent.web.tunnel import Tunnel

_ = Messages(__file__)

HEADER = "paravent-host"  # not a cookie, which a browser would hand to every other port of this computer
_RELAYED = ("forwarded", "x-forwarded-for", "cf-connecting-ip")


class Listener(Protocol):
    port: int
    should_exit: bool

    async def listen_also(self, host: str, port: int) -> tuple[str, int]: ...

    def stop_listening(self, place: tuple[str, int]) -> None: ...


class Doors:
    server: Listener  # once there is one

    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        # A public server has no host: nobody sits at it, and its tables are other people's.
        self.secret = None if reach.url else token_urlsafe(32)
        self._tunnel: Tunnel | None = None
        # A port of the tunnel's own: what comes by it is known for sure, and it leads nowhere once we have stopped.
        self._tunnels_end: tuple[str, int] | None = None
        self._turn = asyncio.Lock()

    def is_host(self, scope: Scope) -> bool:
        """The secret is the proof. It is also refused from afar, so that a link pasted by mistake gives nothing."""
        headers = Headers(scope=scope)
        if not self.secret or not compare_digest(headers.get(HEADER, "").encode(), self.secret.encode()):
            return False
        if self._tunnelled(scope) or any(name in headers for name in _RELAYED):
            return False
        return bool(scope["client"]) and (is_loopback(scope["client"][0]) or scope["client"][0] == scope["server"][0])

    def visitor(self, scope: Scope) -> str | None:
        """The address that limits count by. Cloudflare writes this header itself, whatever the visitor sent."""
        if self._tunnelled(scope):
            with suppress(ValueError):
                address = ip_address(Headers(scope=scope).get("cf-connecting-ip", ""))
                return str(ip_network((address, 64), strict=False) if address.version == 6 else address)  # one home
            return "tunnel"
        return scope["client"][0] if scope["client"] else None

    def refuse_stranger(self, scope: Scope) -> None:
        """For what costs this computer disk or time, asked by someone with no seat."""
        if self._tunnels_end and not self.is_host(scope):
            message = _("While this server is open to the internet, that is for its host. Ask for an invitation.")
            raise ParaventError(Code.FORBIDDEN, message)

    def _tunnelled(self, scope: Scope) -> bool:
        return self._tunnels_end is not None and tuple(scope["server"]) == self._tunnels_end

    def room(self) -> list[str]:
        """The addresses by which the local network reaches us, the likeliest first."""
        host = self.reach.host
        hosts = addresses.lan_addresses() if is_everywhere(host) else self.reach.room if is_loopback(host) else [host]
        return [origin_of(one, self.server.port) for one in hosts]

    async def open_room(self) -> None:
        """On the networks that this computer is on now, so it may be asked again after a change of Wi-Fi."""
        async with self._turn:
            if is_loopback(self.reach.host):
                found, held = addresses.lan_addresses(), set(self.reach.room)
                for address in held.difference(found):
                    self.server.stop_listening((address, self.server.port))
                refused = None
                for address in set(found) - held:
                    try:
                        await self.server.listen_also(address, self.server.port)
                        held.add(address)
                    except ParaventError as error:  # an adapter that is down must not shut the others
                        refused = error
                self.reach = self.reach._replace(room=tuple(address for address in found if address in held))
                if refused and not self.reach.room:
                    raise refused
        if not self.room():
            raise no_network()

    def shut_room(self) -> None:
        for address in self.reach.room:
            self.server.stop_listening((address, self.server.port))
        self.reach = self.reach._replace(room=())

    async def open_tunnel(self) -> str:
        async with self._turn:
            if self.reach.tunnel:
                return self.reach.tunnel
            loop = asyncio.get_running_loop()

            def shut() -> None:
                if self._tunnel is tunnel:
                    self.shut_tunnel()

            def ended() -> None:
                with suppress(RuntimeError):  # the server has stopped first
                    loop.call_soon_threadsafe(shut)

            try:
                self._tunnels_end = await self.server.listen_also(LOOPBACK, 0)
                tunnel = self._tunnel = Tunnel(self._tunnels_end[1], ended)
                address = await asyncio.to_thread(tunnel.address)
                if self._tunnel is not tunnel:
                    raise ParaventError(Code.CONFLICT, _("The tunnel closed as soon as it opened. Try again."))
            except BaseException:
                self.shut_tunnel()
                raise
            self.reach = self.reach._replace(tunnel=address)
            return address

    def shut_tunnel(self) -> None:
        if self._tunnel:
            self._tunnel.stop()
        if self._tunnels_end:
            self.server.stop_listening(self._tunnels_end)
        self._tunnel = self._tunnels_end = None
        self.reach = self.reach._replace(tunnel=None)


def no_network() -> ParaventError:
    message = _("This computer is on no network yet. Join the players' Wi-Fi, or a phone's hotspot.")
    return ParaventError(Code.CONFLICT, message)
