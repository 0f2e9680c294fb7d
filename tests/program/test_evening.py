"""A short evening on the single program, with no Python in reach. tools/package.py builds it and runs this."""

import ctypes
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.discord.people import World, furnish, until
from tests.discord.standin import TOKEN, StandIn
from tests.web import cloudflared
from tests.web.servers import http, new_table
from tests.workers.jobs import is_alive

BUILT = os.environ.get("PARAVENT_TEST_PROGRAM")
WINDOWS = sys.platform == "win32"
SOURCE = Path(__file__).parents[2] / "src/paravent"
PATIENCE = 180  # seconds, for a busy machine under Wine

pytestmark = pytest.mark.skipif(not BUILT, reason="no program was built: tools/package.py runs these")


class Computer:
    """A GM's: the program in a folder of downloads, a browser, and a stand-in for cloudflared."""

    def __init__(self, home):
        self.home, self.temporary, self.opened = home, home / "temporary", home / "opened"
        downloads, tools = home / "Téléchargements de Léa", home / "tools"
        for folder in (downloads, tools, self.temporary):
            folder.mkdir()
        self.program = shutil.copy(BUILT, downloads)
        cloudflared.install(tools)
        browser = tools / ("browser.cmd" if WINDOWS else "browser")
        script = '#!/bin/sh\necho "$1" >"{0}"; export -p >>"{0}"\n'
        if WINDOWS:
            script = '@echo off\necho %* >"{0}"\nset >>"{0}"\n'
            ctypes.windll.user32.GetDesktopWindow()  # or Wine would start it from the program, holding its pipes open
        browser.write_text(f'{script}echo ended >>"{{0}}"\n'.format(self.opened))
        browser.chmod(0o755)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.url = f"http://127.0.0.1:{(port := free.getsockname()[1])}"
        system = ("SYSTEMROOT", "COMSPEC", "PATHEXT", "WINE")
        self.env = {name: value for name, value in os.environ.items() if name.startswith(system)}
        self.env |= dict.fromkeys(("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home))
        self.env |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.temporary))
        self.env |= {"PATH": str(tools), "BROWSER": str(browser), "PARAVENT_PORT": str(port), "LANGUAGE": "en"}

    def run(self, *words, given="", **env):
        where = {"cwd": self.home, "env": self.env | env, "timeout": PATIENCE}
        return subprocess.run([self.program, *words], input=given, capture_output=True, encoding="utf-8", **where)

    def play(self, *lines, flags=()):
        done = self.run("play", "--json", *flags, given="\n".join(lines))
        answers = [json.loads(row) for row in done.stdout.splitlines()]
        assert (done.stderr, [one for one in answers if "error" in one], len(answers)) == ("", [], len(lines))
        return answers

    @contextmanager
    def started(self, *words, stdin=subprocess.DEVNULL, **env):
        pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        with subprocess.Popen([self.program, *words], cwd=self.home, env=self.env | env, **pipes) as process:
            try:
                yield process
            finally:
                if WINDOWS and process.poll() is None:  # where the launcher does not pass a signal on
                    _end_children(process.pid)
                else:
                    process.terminate()

    def browsed(self):
        """The link that the browser was given, and its environment."""
        until(lambda: self.opened.exists() and b"ended" in self.opened.read_bytes()[-10:], PATIENCE)
        link, _, environment = self.opened.read_text(errors="replace").partition("\n")
        self.opened.unlink()
        return link.strip('" '), environment

    @contextmanager
    def evening(self):
        """From the double click to the home page's button that stops it."""
        with self.started() as process:
            assert process.stdout.readline() == f"paravent is at {self.url}\n"
            self.link, self.inherited = self.browsed()
            self.as_host = {"Paravent-Host": self.link.removeprefix(f"{self.url}/#host=")}
            yield
            assert http.post(f"{self.url}/host/stop", headers=self.as_host).status_code == 204
            said = process.stdout.read()
            assert process.wait(PATIENCE) == 0
        assert said.strip().endswith("To stop it, press Ctrl-C or close this window. The tables are saved as you play.")


def _end_children(parent):
    """On Windows, by a snapshot of the processes: each entry is a PROCESSENTRY32, on 64 bits."""
    kernel, entry = ctypes.windll.kernel32, (ctypes.c_uint32 * 76)(304)
    snapshot = kernel.CreateToolhelp32Snapshot(2, 0)
    more = kernel.Process32First(snapshot, entry)
    while more:
        if entry[8] == parent:
            os.kill(entry[2], signal.SIGTERM)
        more = kernel.Process32Next(snapshot, entry)


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_it_is_under_80_mb():
    assert Path(BUILT).stat().st_size < 80e6


def test_an_evening_is_played_and_found_again(computer):
    url = computer.url
    with computer.evening():
        assert 'lang="fr"' in http.get(url, headers={"Accept-Language": "fr"}).text
        for file in (SOURCE / "web/static").rglob("*.*s"):
            if file.suffix != ".ts":
                served = http.get(f"{url}/{file.relative_to(SOURCE / 'web').as_posix()}")
                assert served.content == file.read_bytes()
                assert served.headers["content-type"].startswith(("text/javascript", "text/css"))
        assert http.get(f"{url}/openapi.json").json()["paths"]

        gm = new_table(url)
        assert http.get(f"{url}/t/{gm.id}").status_code == 200
        assert gm.post("/invitations", {}).json()["qr"].startswith("data:image/svg")
        lea = gm.seat("Léa")
        lea.play("pregen Aude Verlaine name Iris")
        gm.play("pregen Footpad")
        with lea.events() as events:
            gm.play("ask Iris agility vs 3")
            assert next(entry for entry in events if "call" in entry)["call"]["waiting"] == ["Iris"]
        assert lea.play("as Iris answer dice 7,7,1")["success"]
        assert gm.play("simulate Iris against 2 Footpad fights 200")["fights"] == 200
        gm.play("fight start Iris against Footpad")
        lea.play("as Iris attack Footpad")
        assert gm.play("choose esquive")["dealt"] == 4

        # A server works out every chance, and draws every chart, in a worker.
        assert gm.play("odds 2d6 vs 7")["success"] == "7/12"
        assert gm.play("odds 1000d6 vs 3600")["method"] == "exact"
        for format, start in (("png", b"\x89PNG"), ("svg", b"<?xml")):
            for line in ("odds 2d6", "study aptitudes"):
                assert gm.post("/questions", {"line": line, "format": format}, under="ui").content.startswith(start)
        assert "OUI, ET…" in lea.play("fish8 1 contre 1 dés 7", headers={"Accept-Language": "fr"})["text"]

        again = computer.run()
        assert (again.returncode, computer.browsed()[0]) == (0, computer.link)
        assert "already running" in again.stdout
        played = [entry["line"] for entry in gm.log()]

    assert not list(computer.temporary.iterdir())
    with computer.evening():
        assert [entry["line"] for entry in gm.log()] == played
        assert gm.play("fight show")["fighters"]["Footpad"]["hp"] == 2


def test_other_programs_get_none_of_its_libraries_and_the_tunnel_ends_with_it(computer):
    computer.env["LD_LIBRARY_PATH"] = "/the/users/own"
    with computer.evening():
        assert "/the/users/own" in computer.inherited
        assert not re.search("_MEI|_PYI", computer.inherited)
        assert cloudflared.ADDRESS in http.put(f"{computer.url}/host/tunnel", headers=computer.as_host).text
        tunnel = cloudflared.started(computer.home / "tools")[0]
        assert is_alive(tunnel)
    until(lambda: not is_alive(tunnel))


def test_what_is_loaded_by_name_is_there(computer):
    games = ("fish8", "face8", "d6", "ghostbusters", "sagas")
    *pages, heroes, rulesets = computer.play(*(f"help {game}" for game in games), "pregen all", "ruleset list")
    assert all(page["text"] for page in pages)
    assert {hero["system"] for hero in heroes["characters"]} == set(games)
    assert {"one-shot", "sagas-example", "gambit"} <= {one["name"] for one in rulesets["rulesets"]}

    block = "Gaël\nDEXTERITY 2D\nblaster 3D\nKNOWLEDGE 2D\nMECHANICAL 2D\nPERCEPTION 2D\nSTRENGTH 2D\nTECHNICAL 2D\n"
    (computer.home / "block.txt").write_text(block, encoding="cp1252")
    lines = "sheet import block.txt", "sheet export Gaël", r"macro add zap(\d) 1d1+\1 True", "zap6", "luck"
    _sheet, exported, _macro, zapped, _luck = computer.play(*lines, flags=("--table", "soirée"))
    assert ("blaster" in exported["text"], zapped["total"]) == (True, 7)
    assert computer.run("tables", "export", "soirée", "copy.jsonl").returncode == 0
    assert "is restored" in computer.run("tables", "import", "copy.jsonl", "--as", "Copy").stdout
    assert "Lancer le bot" in computer.run("--help", LANGUAGE="fr").stdout


def test_it_says_what_it_lacks_and_what_it_bundles(computer):
    refused = computer.run("tables", "list", "--db", "postgresql://127.0.0.1:1/none")
    assert (refused.returncode, "comes without PostgreSQL" in refused.stderr) == (2, True)
    titles = re.findall(r"^={79}\n(\S+)", computer.run("--licences").stdout, re.MULTILINE)
    assert {"paravent", "Python", "numpy", "matplotlib", "discord.py", "pyinstaller"} <= set(titles)
    assert not [title for title in titles if re.search("readline|psycopg|pytest", title)]


@pytest.mark.skipif(WINDOWS, reason="needs a pseudo-terminal")
def test_a_window_stays_open_on_an_error(computer):
    keyboard, terminal = os.openpty()
    with (
        os.fdopen(keyboard, "wb", 0) as keys,
        os.fdopen(terminal, "rb") as stdin,
        computer.started(stdin=stdin, PARAVENT_DB=str(computer.home)) as process,
    ):
        assert "is not a database file" in process.stdout.readline()
        assert process.stdout.read(21) == "Press Enter to close."
        assert process.poll() is None
        keys.write(b"\n")
        assert process.wait(PATIENCE) == 2


def test_the_bot_rolls_and_draws(computer):
    # A program that ignored this setting would call the real Discord.
    assert computer.run("--version", PARAVENT_TEST_DISCORD="no port").returncode
    with (
        furnish(StandIn()) as standin,
        computer.started("discord", DISCORD_TOKEN=TOKEN, PARAVENT_TEST_DISCORD=str(standin.port)) as process,
    ):
        assert process.stdout.readline().startswith("Signed in as paravent")
        until(lambda: standin.sessions, PATIENCE)
        lea = World(standin, None).lea
        standin.dispatch("MESSAGE_CREATE", lea.message("!2d6 dice 3,4"))
        assert "🎲 7" in until(lambda: standin.messages, PATIENCE)[0].text
        standin.dispatch("MESSAGE_CREATE", lea.message("!odds 2d6"))
        drawn = until(lambda: [file for message in standin.messages for file in message.files.values()], PATIENCE)
        assert drawn[0].startswith(b"\x89PNG")
    assert not standin.violations
