"""Holding a port and serving on it, until the process is told to stop."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.web.app import create_app
from paravent.web.service import Service

_ = Messages(__file__)


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _kind, _protocol, _name, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = host == "::" and socket.has_dualstack_ipv6()
        held = socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, UnicodeError) as problem:
        if getattr(problem, "errno", None) == errno.EADDRINUSE:
            message = _("Port {port} is already in use. Stop what uses it, or pick another with “--port”.", port=port)
            raise ParaventError(Code.CONFLICT, message) from None
        why = str(getattr(problem, "strerror", None) or problem).partition(" (")[0]
        message = _("Cannot listen on {host}, port {port}: {why}.", host=host, port=port, why=why)
        raise ParaventError(Code.USAGE, message) from None
    # Connections inherit it. asyncio sets it only on sockets of its own making, and each answer would wait 40 ms.
    held.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return held


class Server(uvicorn.Server):
    def __init__(self, service: Service, ready: Callable[[], object]) -> None:
        """`ready` is called once it listens. If that gives a coroutine, it runs beside the server."""
        config = uvicorn.Config(
            create_app(service),
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=75,  # longer than a proxy's, so that it never writes to a connection being closed
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._service = service
        self._ready = ready
        self._others: dict[tuple[str, int], asyncio.Server] = {}
        self._opening: asyncio.Future[object] | None = None
        self.port = 0
        service.doors.server = self

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        _allow_many_connections(self._service.limits.streams * 2)
        await super().startup(sockets)
        if self.started:
            self.port = self.servers[0].sockets[0].getsockname()[1]
            spare_collections()
            if asyncio.iscoroutine(rest := self._ready()):
                self._opening = asyncio.ensure_future(rest)

    async def listen_also(self, host: str, port: int) -> tuple[str, int]:
        def connection() -> asyncio.Protocol:
            protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
            return protocol(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)

        held = listen(host, port)
        place = host, held.getsockname()[1]
        self._others[place] = await asyncio.get_running_loop().create_server(connection, sock=held)
        return place

    def stop_listening(self, place: tuple[str, int]) -> None:
        """And drop those who came in by it."""
        self._others.pop(place).close()
        for connection in list(self.server_state.connections):
            if getattr(connection, "server", None) == place:
                connection.transport.abort()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._opening:
            self._opening.cancel()
        self._service.doors.shut_tunnel()
        self._service.doors.shut_room()
        self._service.hub.close()
        await self._service.workers.close()
        await super().shutdown(sockets)


def spare_collections() -> None:
    """What was imported is here to stay, and so are the streams: the collector need not walk them between rolls."""
    gc.freeze()
    gc.set_threshold(20_000)


def _allow_many_connections(wanted: int) -> None:
    """A process usually starts with a right to 1,024 open files, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
