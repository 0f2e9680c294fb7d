"""`paravent discord` itself, in a process of its own."""

import logging
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import discord
import pytest
import truststore

from paravent.discord import running
from tests.discord.people import File, until
from tests.discord.standin import TOKEN
from tests.install.test_packages import Installed

ROOT = Path(__file__).parents[2]


@pytest.fixture
def launch(unstarted):
    @contextmanager
    def launched(*flags, token=TOKEN, port=unstarted.standin.port, stdin=subprocess.DEVNULL, **more):
        command = [sys.executable, "-m", "tests.discord.launch", str(port), "--db", str(unstarted.db), *flags]
        own = {name: value for name, value in os.environ.items() if name not in ("DISCORD_TOKEN", "PARAVENT_URL")}
        own |= {"DISCORD_TOKEN": token, **more} if token else more
        with subprocess.Popen(
            command,
            cwd=ROOT,
            env=own,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,  # away from the terminal of whoever runs the tests
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return launched


def refusal(launched):
    with launched as process:
        said = process.communicate(timeout=60)[0]
    assert process.returncode == 2, said
    assert "Traceback" not in said
    assert TOKEN not in said
    return said


def test_this_folder_does_not_hide_the_library():
    assert "site-packages" in discord.__file__
    assert not Path(__file__).with_name("__init__.py").exists()


def test_with_no_token_it_says_how_to_get_one(launch):
    said = refusal(launch(token=None))
    assert "DISCORD_TOKEN" in said
    assert "Reset Token" in said


def test_on_a_terminal_it_asks_for_the_token_and_does_not_echo_it(unstarted, launch):
    termios = pytest.importorskip("termios")
    keyboard, terminal = os.openpty()
    with (
        os.fdopen(keyboard, "wb", 0) as keys,
        os.fdopen(terminal, "rb") as stdin,
        launch(token=None, stdin=stdin) as process,
    ):
        until(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO)
        keys.write(f"{TOKEN}\n".encode())
        until(lambda: unstarted.standin.sessions)
        process.send_signal(signal.SIGTERM)
        said = process.communicate(timeout=30)[0]
    assert "Paste the bot's token" in said
    assert TOKEN not in said


def test_it_trusts_the_systems_certificates(world):
    assert isinstance(world.running.bot.http.connector._ssl, truststore.SSLContext)


def test_a_bad_token_is_refused_and_never_shown(launch):
    for token in ("wrong.token.here", "wrong token\nhere"):
        said = refusal(launch(token=token))
        assert "Reset Token" in said
        assert "wrong" not in said


@pytest.mark.parametrize(
    ("code", "remedy"), [(4004, "Reset Token"), (4014, "Message Content Intent"), (4011, "--shards")]
)
def test_what_only_a_person_can_mend_ends_with_its_remedy(unstarted, code, remedy):
    unstarted.standin.refuse_with = code
    unstarted.start()
    assert remedy in unstarted.running.error.message


def test_a_refused_intent_exits(unstarted, launch):
    unstarted.standin.refuse_with = 4014
    assert "Message Content Intent" in refusal(launch())


def test_a_logged_traceback_hides_tokens():
    quoted = f"Authorization: Bot {TOKEN} at /webhooks/900/{'aW50ZXJhY3Rpb24' * 9}/messages"
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (OSError, OSError(quoted), None)})
    assert running._Discreet(TOKEN).format(record).endswith("Bot *** at /webhooks/900/***/messages")


def test_no_connection(launch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "cannot be reached" in refusal(launch(port=deaf.getsockname()[1]))


@pytest.mark.parametrize("flags", ["--shard 1", "--shards 2 --shard 1-2", "--url dice.example.org"])
def test_bad_flags(launch, flags):
    assert flags.split()[-2] in refusal(launch(*flags.split()))


def test_it_prints_its_invitation_answers_and_stops_cleanly(unstarted, launch):
    standin = unstarted.standin
    with launch("--lang", "fr", token=f' "Bot {TOKEN}"\n') as process:
        until(lambda: standin.sessions)
        standin.failures = [404]
        for line in ("!1d6", "!2d6 vs 2"):
            standin.dispatch("MESSAGE_CREATE", unstarted.lea.message(line))
        until(lambda: standin.messages and not standin.failures)
        process.send_signal(signal.SIGTERM)
        said = process.communicate(timeout=30)[0]
    assert process.returncode == 0 or sys.platform == "win32"  # where that signal cannot be caught
    assert "Traceback" not in said
    assert TOKEN not in said
    assert "Relancer" in standin.messages[0].buttons
    asked = re.search(r"client_id=900&scope=bot\+applications.commands&permissions=(\d+)", said)
    assert {name for name, wanted in discord.Permissions(int(asked[1])) if wanted} == {
        "read_messages",
        "read_message_history",
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
    }


GAME = """
from paravent.kit import *
_ = Messages(__file__)

def many(count, text):
    kind = named(*(Word(f"choice-number-{n}", f"choix-numéro-{n}") for n in range(20)))
    return {f"o{n}": Option(Word(f"option{n}", "même"), kind, _.later(text), "") for n in range(count)}

class Toss(Roll):
    words = (Word("coins", "pièces"),)
    summary = _.later("Toss coins. " * 20)
    count = Option(Word("count", "nombre"), Number(1, 9), _.later("How many."), subject=True)
    label = Option(Word("label"), Number(0, 9), _.later("Added."), 0)
    vars().update(many(40, "A long description. " * 8))

    def dice(self):
        return Dice(pool(self.count, numbered(2), self.label + int(self.o39[-2:])))

    def judge(self, own, opposing):
        return Verdict(None)

SYSTEM = System(Toss.words[0], "Coins", Toss.summary, (Toss,))
"""


def test_the_example_game_is_played_by_its_own_command(unstarted, launch, tmp_path):
    standin, lea = unstarted.standin, unstarted.lea

    def answer(person, path, /, **values):
        standin.dispatch("INTERACTION_CREATE", event := person.command(path, **values))
        asked = standin.interactions[event["token"]]
        until(lambda: asked.original and not asked.original.loading)
        return asked.original.text

    with launch(PYTHONPATH=str(Installed(ROOT / "examples/embers", tmp_path).site)) as process:
        until(lambda: standin.sessions or process.poll())
        listed = next(command for command in standin.commands if command["name"] == "embers")
        assert listed["name_localizations"] == {"fr": "braises"}
        assert listed["options"][0]["name_localizations"] == {"fr": "chaleur"}
        assert "BRASIER" in answer(lea.french, "embers", heat="2", dice="6,5,5")
        sheet = File("ash.toml", b'name = "Ash"\nsystem = "embers"\n[attributes]\nnerve = 2\n')
        assert "Ash is at the table" in answer(lea, "sheet import", file=sheet)
        assert "FAILURE" in answer(lea, "embers", heat="nerve", vs=2, dice="5,1")
        standin.dispatch("INTERACTION_CREATE", typing := lea.command("embers", "heat", heat="ne"))
        assert until(lambda: standin.interactions[typing["token"]].choices) == ["nerve"]


def test_a_game_from_another_package_gets_its_command_however_big(unstarted, launch, tmp_path):
    (tmp_path / "coins.py").write_text(GAME, encoding="utf-8")
    (about := tmp_path / "coins-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: coins\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[paravent.systems]\ncoins = coins:SYSTEM\n")
    standin = unstarted.standin
    with launch(PYTHONPATH=str(tmp_path)) as process:
        until(lambda: standin.sessions or process.poll())
        listed = next(command for command in standin.commands if command["name"] == "coins")
        assert listed["name_localizations"] == {"fr": "pièces"}
        added = next(option["name"] for option in listed["options"] if option["description"] == "Added.")
        values = {"count": 2, added: 3, "options": "option39 choice-number-10", "dice": "1,2", "label": "luck"}
        standin.dispatch("INTERACTION_CREATE", unstarted.lea.command("coins", **values))
        until(lambda: standin.messages and not standin.messages[0].loading)
    assert "🎲 16" in standin.messages[0].text
    assert "# luck" in standin.messages[0].text
