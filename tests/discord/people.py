"""People on the stand-in, who can do only what Discord's apps let them, and the bot that they talk to."""

import asyncio
import re
import threading
import time
from contextlib import suppress
from typing import NamedTuple

from paravent.discord import running
from paravent.discord.client import Bot
from paravent.table.tables import Tables
from tests.discord.standin import BOT, EXTERNAL_APPS, TOKEN, point_at

SERVER, OTHER_SERVER = 2 << 22, 3 << 22  # on shards 0 and 1, of two
TAVERN, CELLAR, THREAD, OLD_THREAD, FORUM, POST, ABROAD, OTHER_POST = range(101, 109)
# Where the bot is not: a group message that Gaël owns, two people's direct messages, another server and its thread.
GROUP, PAIR, FOREIGN, FOREIGN_THREAD = range(201, 205)
FOREIGN_SERVER, ROLE = 4 << 22, 77
MANAGE_CHANNELS, MANAGE_SERVER = 1 << 4, 1 << 5
URL = "https://dice.example.org"


def channel(id, name, server=SERVER, type=0, parent=None):
    own = {"id": str(id), "guild_id": str(server), "name": name, "type": type, "position": 0}
    if parent is None:
        return own
    about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    return own | {
        "parent_id": str(parent),
        "owner_id": "1",
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": about,
    }


def furnish(standin, channels=None):
    channels = channels or [
        channel(TAVERN, "tavern"),
        channel(CELLAR, "cellar"),
        channel(THREAD, "aside", type=11, parent=TAVERN),
        channel(OLD_THREAD, "old", type=11, parent=TAVERN),  # which the gateway does not announce
        channel(FORUM, "games", type=15),
        channel(POST, "a game", type=11, parent=FORUM),
        channel(OTHER_POST, "another game", type=11, parent=FORUM),
        channel(ABROAD, "abroad", OTHER_SERVER),
    ]
    standin.channels = {int(one["id"]): one for one in channels}
    for server in sorted({one["guild_id"] for one in channels}):
        own = [one for one in channels if one["guild_id"] == server and one["id"] != str(OLD_THREAD)]
        threads, plain = ([one for one in own if (one["type"] == 11) is thread] for thread in (True, False))
        roles = [{"id": str(ROLE), "name": "Rebels", "colors": {"primary_color": 0}}]
        standin.guilds.append(
            {"id": server, "name": "The Guild", "channels": plain, "threads": threads, "roles": roles}
        )
    elsewhere = [
        {"id": str(GROUP), "type": 3, "name": "friends", "owner_id": "1"},
        {"id": str(PAIR), "type": 1},
        channel(FOREIGN, "far", FOREIGN_SERVER),
        channel(FOREIGN_THREAD, "farther", FOREIGN_SERVER, type=11, parent=FOREIGN),
    ]
    standin.foreign = {int(one["id"]) for one in elsewhere}
    standin.channels |= {int(one["id"]): one for one in elsewhere}
    return standin


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return found


class Running:
    """The real bot, on an event loop of its own."""

    def __init__(self, standin, db, **options):
        point_at(standin.port)
        self.standin, self.said, self.error = standin, [], None
        self.tables = Tables(db, seed=1)
        self.bot = Bot(self.tables, URL, guild_ready_timeout=0.01, **options)
        sessions = len(standin.sessions)
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._thread.start()
        until(lambda: self.error or (len(standin.sessions) > sessions and self.bot.is_ready()))

    async def _run(self):
        self.loop, self._stopped = asyncio.get_running_loop(), asyncio.Event()
        try:
            await running.serve(self.bot, TOKEN, self.said.append, self._stopped)
        except Exception as error:
            self.error = error

    def settle(self):
        """Wait until the bot has done all that it will do about the last event sent."""
        shard = (self.bot.shard_ids or [0])[0]
        session = next(one for one in reversed(self.standin.sessions) if one.shard[0] == shard)
        until(lambda: self.bot._get_websocket(shard_id=shard).sequence == len(session.events))
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0.001), self.loop).result()
        until(lambda: not self.bot.in_hand)

    def stop(self):
        with suppress(RuntimeError):  # it has stopped by itself
            self.loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join(30)
        assert not self._thread.is_alive()
        self.tables.close()


class Seen(list):
    """The messages that an event brought."""

    @property
    def public(self):
        return Seen(message for message in self if not message.only_for and message.channel > 100)

    @property
    def private(self):
        return Seen(message for message in self if message not in self.public)

    @property
    def text(self):
        return "\n".join(message.text for message in self)

    @property
    def one(self):
        assert len(self) == 1, self
        return self[0]


class File(NamedTuple):
    name: str
    content: bytes | None
    size: int | None = None


class Person(NamedTuple):
    """Ids are under 100, and are also those of their direct messages' channels."""

    world: object  # with `standin`, and `settle()`
    id: int
    name: str
    rights: int = 0
    locale: str = "en-US"
    channel: int = TAVERN
    bot: bool = False
    external_apps: bool = True

    def at(self, channel):
        return self._replace(channel=channel)

    @property
    def alone(self):
        return self.at(self.id)

    @property
    def french(self):
        return self._replace(locale="fr")

    @property
    def user(self):
        return {
            "id": str(self.id),
            "username": f"user{self.id}",
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def send(self, kind, event):
        standin = self.world.standin
        before = len(standin.messages)
        standin.dispatch(kind, event)
        self.world.settle()
        return Seen(message for message in standin.messages[before:] if not (message.deleted or message.board))

    def _attached(self, file):
        standin = self.world.standin
        id = str(next(standin.ids))
        standin.uploads[id] = file.content
        url = f"http://127.0.0.1:{standin.port}/files/{id}"
        return {"id": id, "filename": file.name, "size": file.size or len(file.content), "url": url, "proxy_url": url}

    def message(self, content, file=None):
        event = {"id": str(next(self.world.standin.ids)), "channel_id": str(self.channel), "type": 0}
        event |= {"content": content, "author": self.user, "attachments": [self._attached(file)] if file else []}
        named = map(int, re.findall(r"<@!?([0-9]+)>", content))
        event["mentions"] = [BOT if id == int(BOT["id"]) else self.world.person(id).user for id in named]
        server = self.world.standin.channels.get(self.channel, {}).get("guild_id")
        return event | {"guild_id": server, "member": {"roles": [], "flags": 0}} if server else event

    def says(self, content, file=None):
        return self.send("MESSAGE_CREATE", self.message(content, file))

    def interaction(self, type, data, **more):
        standin = self.world.standin
        id = str(next(standin.ids))
        event = {"id": id, "application_id": BOT["id"], "type": type, "token": f"token{id}", "version": 1, "data": data}
        event |= {"attachment_size_limit": 10 * 2**20, "locale": self.locale, **more}
        where = standin.channels.get(self.channel) or {"id": str(self.id), "type": 1, "recipients": [self.user]}
        guest, server = self.channel in standin.foreign, where.get("guild_id")
        owners = {"1": str(self.id)} if guest else {"0": server or "0"}
        event |= {"channel": where, "authorizing_integration_owners": owners, "context": 0 if server else 1 + guest}
        if not server:
            return event | {"user": self.user}
        rights = self.rights | EXTERNAL_APPS * self.external_apps
        member = {"user": self.user, "roles": [], "flags": 0, "permissions": str(rights)}
        return event | {"guild_id": server, "member": member}

    def command(self, path, focused=None, /, **values):
        """The event for `/path`, with fields checked against the commands that the bot registered."""
        listed = {"options": self.world.standin.commands}
        for name in path.split():
            listed = next(one for one in listed["options"] if one["name"] == name)
        declared = {option["name"]: option for option in listed["options"]}
        assert all(option["type"] > 2 for option in declared.values()), "a command with subcommands is not run bare"
        values = {name.strip("_").replace("_", "-"): value for name, value in values.items()}
        assert focused or all(name in values for name, option in declared.items() if option["required"])
        options, resolved = [], {}
        for name, value in values.items():
            option = declared[name]
            assert type(value) is {3: str, 4: int, 5: bool, 6: Person, 11: File}[option["type"]], name
            assert "choices" not in option or value in [choice["value"] for choice in option["choices"]]
            assert "min_value" not in option or option["min_value"] <= value <= option["max_value"]
            assert name != focused or option["autocomplete"]
            if option["type"] in (6, 11):
                kind, whole = ("users", value.user) if option["type"] == 6 else ("attachments", self._attached(value))
                value = resolved.setdefault(kind, {}).setdefault(whole["id"], whole)["id"]
            options.append({"name": name, "type": option["type"], "value": value, "focused": name == focused})
        top, *inner = path.split()
        options = [{"name": inner[0], "type": 1, "options": options}] if inner else options
        event = self.interaction(
            4 if focused else 2, {"name": top, "type": 1, "options": options, "resolved": resolved}
        )
        command = next(one for one in self.world.standin.commands if one["name"] == top)
        assert event["context"] in command["contexts"]
        assert set(map(int, event["authorizing_integration_owners"])) <= set(command["integration_types"])
        return event

    def slash(self, path, /, **values):
        return self.send("INTERACTION_CREATE", self.command(path, **values))

    def rolls(self, line):
        return self.slash("roll", line=line)

    def types(self, path, /, **values):
        """The suggestions for the last field given."""
        event = self.command(path, list(values)[-1], **values)
        self.send("INTERACTION_CREATE", event)
        return self.world.standin.interactions[event["token"]].choices

    def pastes(self, path, text):
        """Write in the box that a command opens."""
        assert len(text) <= 4000
        event = self.command(path)
        self.send("INTERACTION_CREATE", event)
        form = self.world.standin.interactions[event["token"]].form
        box = {"type": 4, "id": 2, "custom_id": form["components"][0]["component"]["custom_id"], "value": text}
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "id": 1, "component": box}]}
        return self.send("INTERACTION_CREATE", self.interaction(5, data))

    def press(self, message, label):
        assert message.only_for in (None, self.id)
        custom_id = next((id for text, id in message.buttons.items() if text.startswith(label)), None)
        assert custom_id, message.buttons
        data = {"custom_id": custom_id, "component_type": 2}
        return self.at(message.channel).interaction(3, data, message=message.payload())

    def presses(self, message, label):
        return self.send("INTERACTION_CREATE", self.press(message, label))


class World:
    """A stand-in, a bot on it, and three people, of whom Gaël manages the server."""

    def __init__(self, standin, db):
        self.standin, self.db, self.running = standin, db, None
        self.gael = Person(self, 1, "Gaël", MANAGE_CHANNELS | MANAGE_SERVER)
        self.lea, self.tom = Person(self, 2, "Léa"), Person(self, 3, "Tom")

    def start(self):
        self.stop()
        self.running = Running(self.standin, self.db)

    def stop(self):
        if self.running:
            self.running.stop()

    def settle(self):
        self.running.settle()

    def person(self, id):
        return next(person for person in (self.gael, self.lea, self.tom) if person.id == id)

    def room(self, channel=TAVERN):
        return self.running.tables.find(f"discord:{SERVER}:{channel}")
