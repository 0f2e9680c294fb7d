"""A stand-in for Discord's gateway, API and file server, on loopback, that refuses what Discord would.

It runs in a thread of its own. `point_at` must be called before any client starts.
"""

import asyncio
import itertools
import json
import threading
import time
from dataclasses import dataclass, field

import discord
import yarl
from aiohttp import WSMsgType, web

from tests.discord import rules
from tests.discord.rules import RefusedError, require

TOKEN = "c3RhbmQtaW4.only.for-the-stand-in_0123456789"
BOT = {"id": "900", "username": "paravent", "discriminator": "0", "avatar": None, "bot": True}
MESSAGE_CONTENT, CONTENT_ALLOWED, EPHEMERAL = 1 << 15, 1 << 19, 64
EXTERNAL_APPS = 1 << 50


def point_at(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/files"
    assert yarl.URL(discord.http.Route("GET", "/users/@me").url).host == "127.0.0.1"
    assert yarl.URL(discord.webhook.async_.Route("POST", "/interactions").url).host == "127.0.0.1"
    assert discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY.host == "127.0.0.1"


@dataclass
class Message:
    id: int
    channel: int
    only_for: int | None = None  # an ephemeral one's reader
    content: str = ""
    components: list = field(default_factory=list)
    files: dict = field(default_factory=dict)
    of_command: bool = False  # its readers can then see the fields that the command was given
    loading: bool = False
    deleted: bool = False
    pinged: list = field(default_factory=list)  # people's ids

    @property
    def board(self):
        """One that the bot posts a moment after its answer, and keeps up to date."""
        return self.content.endswith(("kept up to date.", "tenu à jour."))

    @property
    def text(self):
        return rules.rendered(self.content)

    @property
    def buttons(self):
        return {button["label"]: button["custom_id"] for row in self.components for button in row["components"]}

    def payload(self):
        own = {"id": str(self.id), "channel_id": str(self.channel), "content": self.content, "type": 0, "author": BOT}
        return own | {"components": self.components, "flags": EPHEMERAL if self.only_for else 0}


@dataclass
class Interaction:
    user: int
    channel: int
    type: int
    original: Message | None = None  # until a response makes one, that of the button pressed
    sent: float = field(default_factory=time.monotonic)
    delay: float | None = None  # of its first response
    response: int | None = None
    choices: list | None = None
    form: dict | None = None
    guest: bool = False  # the app is installed by a person, and not where the command was given
    muted: bool = False  # that person may not use external apps there, so every answer is ephemeral
    follow_ups: int = 0


@dataclass
class Session:
    socket: web.WebSocketResponse | None
    shard: list
    intents: int
    events: list = field(default_factory=list)


def _json(data, status=200, **headers):
    return web.Response(
        body=json.dumps(data).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


class StandIn:
    def __init__(self, guilds=(), *, content=True):
        self.guilds = list(guilds)
        self.content = content  # the owner has turned on the message-content intent
        self.refuse_with = None  # a close code, in answer to IDENTIFY
        self.failures = []  # statuses to answer the next sends with
        self.closed_dms = set()
        self.locked = set()  # channels and threads in which the bot may not write
        self.foreign = set()  # conversations and channels that it is not in, and must not try
        self.user_install = True  # the owner lets people add the app to their account
        self.commands, self.syncs, self.resumes = [], 0, 0
        self.messages, self.interactions, self.sessions = [], {}, []
        self.uploads, self.fetched, self.channels = {}, [], {}
        self.violations = []
        self.ids = itertools.count(1_450_000_000_000_000_000)
        self._nonces = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.do(self._start())
        return self

    def __exit__(self, *raised):
        self.drop()
        self.do(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def do(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    async def _start(self):
        app = web.Application(middlewares=[self._guard], client_max_size=200 * 2**20)
        hook = "/api/webhooks/{app}/{token}"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/files/{id}", self._file),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._shards),
                web.put("/api/applications/{app}/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(hook, self._follow_up),
                web.patch(hook + "/messages/{message}", self._edit),
                web.delete(hook + "/messages/@original", self._delete),
                web.post("/api/users/@me/channels", self._open_dm),
                web.get("/api/channels/{channel}", self._channel),
                web.post("/api/channels/{channel}/messages", self._create),
                web.patch("/api/channels/{channel}/messages/{message}", self._edit),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        self.gateway = f"ws://127.0.0.1:{self.port}/gateway"

    @web.middleware
    async def _guard(self, request, handler):
        own_token = request.path.startswith(("/api/interactions", "/api/webhooks")) or "/api/" not in request.path
        if not own_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if self.failures and request.method == "POST":
            return _json({"message": "Not now", "code": 0, "retry_after": 0.05}, self.failures.pop(0), Via="1.1 google")
        try:
            return await handler(request)
        except (RefusedError, web.HTTPException) as refusal:
            self.violations.append(f"{request.method} {request.path}: {refusal}")
            return _json({"message": str(refusal), "code": 50035}, 400)

    # The gateway

    async def _gateway(self, request):
        socket, session = web.WebSocketResponse(), None
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            sent = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                session = await self._identify(socket, sent["d"])
            elif sent["op"] == 6:
                session = self.sessions[int(sent["d"]["session_id"])]
                for event in session.events[sent["d"]["seq"] :]:
                    await socket.send_json(event)
                session.socket = socket
                await self._tell(session, "RESUMED", {})
                self.resumes += 1
        if session and session.socket is socket:
            session.socket = None
        return socket

    async def _identify(self, socket, asked):
        forbidden = asked["intents"] & MESSAGE_CONTENT and not self.content
        if code := 4004 if asked["token"] != TOKEN else 4014 if forbidden else self.refuse_with:
            await socket.close(code=code)
            return None
        session = Session(socket, asked.get("shard", [0, 1]), asked["intents"])
        guilds = [guild for guild in self.guilds if _serves(session, guild["id"])]
        ready = {"user": BOT, "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds]}
        ready |= {"session_id": str(len(self.sessions)), "resume_gateway_url": self.gateway, "shard": session.shard}
        await self._tell(session, "READY", ready)
        for guild in guilds:
            await self._tell(session, "GUILD_CREATE", guild | {"unavailable": False})
        self.sessions.append(session)
        return session

    async def _tell(self, session, kind, data):
        session.events.append({"op": 0, "t": kind, "s": len(session.events) + 1, "d": data})
        if session.socket is not None and not session.socket.closed:
            await session.socket.send_json(session.events[-1])

    def dispatch(self, kind, *events):
        """Send events, each to the shard of its server. Those that a dropped connection misses wait for its return."""

        async def send():
            for data in events:
                session = next(one for one in reversed(self.sessions) if _serves(one, data.get("guild_id", 0)))
                if kind == "INTERACTION_CREATE":
                    pressed = self.message(data["message"]["id"]) if "message" in data else None
                    user = int(data.get("member", data)["user"]["id"])
                    asked = Interaction(user, int(data["channel"]["id"]), data["type"], pressed)
                    asked.guest = set(data["authorizing_integration_owners"]) == {"1"}
                    asked.muted = asked.guest and not int(data.get("member", {}).get("permissions", -1)) & EXTERNAL_APPS
                    self.interactions.setdefault(data["token"], asked)
                elif int(data["channel_id"]) in self.foreign:
                    continue
                elif "guild_id" in data and not (
                    session.intents & MESSAGE_CONTENT or f"<@{BOT['id']}>" in data["content"]
                ):
                    data = data | {"content": "", "attachments": []}
                await self._tell(session, kind, data)

        self.do(send())

    def drop(self, code=4000):
        async def close():
            for session in self.sessions:
                socket, session.socket = session.socket, None
                if socket is not None:
                    await socket.close(code=code)

        self.do(close())

    # The API

    def message(self, id):
        return next(message for message in reversed(self.messages) if message.id == int(id))

    async def _me(self, request):
        return _json(BOT)

    async def _application(self, request):
        about = {"id": BOT["id"], "name": "paravent", "description": "", "icon": None, "owner": BOT, "verify_key": ""}
        about["integration_types_config"] = {"0": {}, "1": {}} if self.user_install else {"0": {}}
        return _json(
            about | {"bot_public": True, "bot_require_code_grant": False, "flags": CONTENT_ALLOWED * self.content}
        )

    async def _shards(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self.gateway, "shards": 1, "session_start_limit": limit})

    async def _sync(self, request):
        rules.check_commands(commands := await request.json())
        rules.check_installs(commands, [0, 1] if self.user_install else [0])
        self.commands = commands
        self.syncs += 1
        return _json([command | {"id": "1", "application_id": BOT["id"]} for command in commands])

    async def _file(self, request):
        self.fetched.append(request.match_info["id"])
        content = self.uploads.get(request.match_info["id"])
        return web.Response(status=404) if content is None else web.Response(body=content)

    async def _channel(self, request):
        require(int(request.match_info["channel"]) not in self.foreign, "a look at a channel where the bot is not")
        return _json(self.channels[int(request.match_info["channel"])])

    async def _open_dm(self, request):
        """The channel of someone's direct messages has their own id."""
        user = str((await request.json())["recipient_id"])
        return _json({"id": user, "type": 1, "recipients": [BOT | {"id": user, "bot": False}]})

    def _fill(self, message, body, files, *, plain=False):
        content, components = body.get("content", message.content) or "", body.get("components", message.components)
        files = files if "attachments" in body else message.files | files
        rules.check_message(content, components, files)
        require(not rules.pings(body, plain=plain), f"it pings {rules.pings(body, plain=plain)}")
        require(not body.get("embeds"), "an embed, for which the invitation asks no permission")
        message.pinged += map(int, (body.get("allowed_mentions") or {}).get("users", ()))
        message.content, message.components, message.files, message.loading = content, components, files, False
        return message

    def _new(self, channel, body, files, asked=None):
        only_for = asked.user if asked and (asked.muted or body.get("flags", 0) & EPHEMERAL) else None
        message = Message(next(self.ids), channel, only_for, of_command=asked is not None and asked.type != 3)
        self.messages.append(self._fill(message, body, files, plain=asked is None))
        return self.messages[-1]

    async def _callback(self, request):
        asked, (body, files) = self.interactions[request.match_info["token"]], await _read(request)
        kind, data, delay = body["type"], body.get("data") or {}, time.monotonic() - asked.sent
        require(asked.response is None, "already acknowledged")
        require(
            kind in {2: (4, 5, 9), 3: (4, 5, 6, 7, 9), 4: (8,), 5: (4, 5)}[asked.type],
            f"response {kind} to type {asked.type}",
        )
        asked.delay = delay
        require(delay <= 3, f"a first response after {delay:.1f} s")
        if kind == 4:
            asked.original = self._new(asked.channel, data, files, asked)
        elif kind == 5:
            asked.original = self._new(asked.channel, data | {"content": "thinking"}, {}, asked)
            asked.original.loading = True
        elif kind == 7:
            self._fill(asked.original, data, files)
        elif kind == 8:
            rules.check_choices(data["choices"])
            asked.choices = [choice["value"] for choice in data["choices"]]
        elif kind == 9:
            rules.check_form(data)
            asked.form = data
        asked.response = kind
        return _json({"interaction": {"id": request.match_info["id"]}})

    def _acknowledged(self, request):
        asked = self.interactions[request.match_info["token"]]
        require(asked.response, "no first response yet")
        return asked

    async def _follow_up(self, request):
        asked, (body, files) = self._acknowledged(request), await _read(request)
        if asked.original.loading:  # it takes the waiting message's place, and its own flag is ignored
            return _json(self._fill(asked.original, body, files).payload())
        asked.follow_ups += 1
        require(not asked.guest or asked.follow_ups <= 5, "over 5 follow-ups from a user-installed app")
        return _json(self._new(asked.channel, body, files, asked).payload())

    async def _edit(self, request):
        which = request.match_info["message"]
        require(int(request.match_info.get("channel", 0)) not in self.foreign, "an edit where the bot is not")
        message = self._acknowledged(request).original if which == "@original" else self.message(which)
        return _json(self._fill(message, *await _read(request)).payload())

    async def _delete(self, request):
        self._acknowledged(request).original.deleted = True
        return web.Response(status=204)

    async def _create(self, request):
        channel, (body, files) = int(request.match_info["channel"]), await _read(request)
        if channel in self.closed_dms:
            return _json({"message": "Cannot send messages to this user", "code": 50007}, 403)
        if channel in self.locked:
            return _json({"message": "Missing Access", "code": 50001}, 403)
        require(channel not in self.foreign, "a message where the bot is not")
        require(self.channels.get(channel, {}).get("type") != 15, "a forum takes no message")
        require(len(nonce := str(body.get("nonce", ""))) <= 25, "a nonce over 25 characters")
        if not (body.get("enforce_nonce") and nonce in self._nonces):
            self._nonces[nonce] = self._new(channel, body, files)
        return _json(self._nonces[nonce].payload())


def _serves(session, guild):
    return (int(guild) >> 22) % session.shard[1] == session.shard[0]


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    form = await request.post()
    files = {}
    for part in form.values():
        if isinstance(part, web.FileField):
            with part.file:
                files[part.filename] = part.file.read()
    return json.loads(form["payload_json"]), files
