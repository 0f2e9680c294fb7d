"""What every request passes before it is routed: its host, its origin, its size and its language."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError, internal
from paravent.base.locale import LANGUAGES, Messages, speaking
from paravent.base.words import shortened
from paravent.web import refusals
from paravent.web.doors import Doors
from paravent.web.limits import Limits
from paravent.web.refusals import Refusal
from paravent.workers.turns import Turns, Who

_ = Messages(__file__)

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_NEVER_KEPT = [*_HEADERS, (b"cache-control", b"no-store")]
_ALWAYS_CHECKED = [*_HEADERS, (b"cache-control", b"no-cache")]  # so that an upgrade never mixes old and new modules

_SMALL = 65_536  # bytes, which the server buffers for any connection anyway
_CHOSEN = re.compile(r"(?:^|; *)paravent-language=(\w+)")
_ACCEPTED = re.compile(r"(?:^|,) *([a-z]+)[^,;]*(?:; *q=([01](?:\.[0-9]*)?))?")


class Guard:
    def __init__(self, app: ASGIApp, doors: Doors, limits: Limits, language: str) -> None:
        self._app = app
        self._doors = doors
        self._limits = limits
        self._language = language
        self._uploads = Turns(limits.uploads, 2)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        started = False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                added = _ALWAYS_CHECKED if scope["path"].startswith("/static/") else _NEVER_KEPT
                message = {**message, "headers": [*message["headers"], *added]}
            await send(message)

        with speaking(_language(headers.get("cookie", ""), headers.get("accept-language", "")) or self._language):
            try:
                self._check_sender(scope, headers)
                async with self._room_for_body(scope, headers):
                    await self._app(scope, await self._read_ahead(scope, headers, receive), send_guarded)
            except Exception as problem:
                if not isinstance(problem, ParaventError):
                    logging.getLogger("paravent").exception("%s %a", scope["method"], scope["path"])
                if not started:
                    error = problem if isinstance(problem, ParaventError) else internal(problem)
                    await refusals.response(error)(scope, receive, send_guarded)

    def _check_sender(self, scope: Scope, headers: Mapping[str, str]) -> None:
        host = headers.get("host", "")
        if scope["path"] != "/healthz" and not self._doors.reach.knows(host):
            message = _(
                "This server does not answer to the name “{host}”. To allow it, start it with “--url”.",
                host=shortened(host),
            )
            raise Refusal(403, Code.FORBIDDEN, message)
        # Another site may link to a page, and nothing more. A browser names the origin of all that could do more.
        origin = headers.get("origin")
        if origin is not None and origin != self._doors.reach.url and origin.partition("://")[2] != host:
            raise Refusal(403, Code.FORBIDDEN, _("Requests from another site are refused."))

    @asynccontextmanager
    async def _room_for_body(self, scope: Scope, headers: Mapping[str, str]) -> AsyncIterator[None]:
        """Large bodies wait unread for their turn, or one seat could fill the memory with those that queue."""
        if "transfer-encoding" not in headers and int(headers.get("content-length", 0)) <= _SMALL:
            yield
            return
        who = Who(self._doors.visitor(scope), headers.get("authorization"))
        await self._uploads.take(who)
        try:
            yield
        finally:
            self._uploads.give_back(who)

    async def _read_ahead(self, scope: Scope, headers: Mapping[str, str], receive: Receive) -> Receive:
        """Read the whole body, within the limits, and give it again to whoever asks."""
        importing = scope["path"] == "/host/tables" and self._doors.is_host(scope)
        most, body = self._limits.hosts_body if importing else self._limits.body, bytearray()
        message: Message = {"more_body": True}
        try:
            async with asyncio.timeout(self._limits.body_seconds):
                size = int(headers.get("content-length", 0))
                while size <= most and message.get("more_body"):
                    message = await receive()
                    body += message.get("body", b"")
                    size = len(body)
        except TimeoutError:
            raise Refusal(408, Code.LIMIT, _("The request took too long to arrive."), {"Connection": "close"}) from None
        if size > most:
            raise Refusal(413, Code.LIMIT, _("A request may have at most {most} bytes.", most=most))
        waiting = [{**message, "body": bytes(body)}]

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        return replay


@bounded(1)
def _language(cookies: str, accept: str) -> str | None:
    """The one picked on a page, or else the first of ours that the browser asks for."""
    if (chosen := _CHOSEN.search(cookies)) and chosen[1] in LANGUAGES:
        return chosen[1]
    accepted = _ACCEPTED.findall(accept[:200].lower())
    ranked = sorted(accepted, key=lambda pair: -float(pair[1] or 1))
    return next((code for code, _weight in ranked if code in LANGUAGES), None)
