"""paravent as an installed package, outside the checkout, and a game installed beside it."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


class Installed:
    """A folder of packages that comes before the checkout on Python's path."""

    def __init__(self, source, folder):
        subprocess.run([*PIP, "install", *OFFLINE, "--target", folder / "site", source], check=True)
        self.site = folder / "site"
        self.where = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(self.site)}}

    def python(self, *words, given=""):
        done = subprocess.run(
            [sys.executable, *words], input=given, capture_output=True, encoding="utf-8", check=False, **self.where
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def play(self, lines, *flags):
        return [
            json.loads(row)
            for row in self.python("-m", "paravent", "play", "--json", *flags, given="\n".join(lines)).splitlines()
        ]


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "git":
        if not ((ROOT / ".git").exists() and shutil.which("git")):
            pytest.skip("this copy is not a git clone")
        return Installed(f"git+{ROOT.as_uri()}", folder)
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT], check=True)
    return Installed(next(folder.glob("*.whl")), folder)


def test_it_rolls_in_french_and_opens_a_saved_table(installed):
    assert installed.python("-c", "import paravent; print(paravent.__file__)").startswith(str(installed.site))
    assert (installed.site / "paravent/py.typed").exists()
    flags = ("--lang", "fr", "--table", "soirée", "--db", "tables.db")
    assert "OUI, ET…" in installed.play(["fish8 1 contre 1 dés 7"], *flags)[0]["text"]
    assert [entry["total"] for entry in installed.play(["journal"], *flags)[0]["entries"]] == [2]


def test_it_serves_its_pages(installed):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "paravent", "serve", "--port", str(port), "--db", "web.db"]
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, **installed.where)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
            for _attempt in range(300):
                try:
                    page = client.get("/", headers={"Accept-Language": "fr"})
                    break
                except httpx.TransportError:
                    time.sleep(0.2)
            assert 'lang="fr"' in page.text
            script = page.text.split('type="module" src="')[1].split('"')[0]
            assert client.get(script).status_code == 200
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture(scope="module")
def embers(tmp_path_factory):
    return Installed(ROOT / "examples/embers", tmp_path_factory.mktemp("embers"))


def test_a_game_from_another_package_is_played_like_the_others(embers):
    (embers.site.parent / "ash.toml").write_text('name = "Ash"\nsystem = "embers"\n[attributes]\nnerve = 2\n')
    lines = [
        "braises 2 dice 6,5,5",
        "odds embers 1 vs 2",
        "help",
        "help embers",
        "sheet import ash.toml",
        "as Ash nerve vs 2 dice 5,1",
    ]
    roll, odds, index, page, _sheet, by_sheet = embers.play(lines, "--lang", "fr")
    assert (roll["total"], roll["outcome"], roll["display"]["verdict"]) == (3, "blaze", "BRASIER")
    assert (odds["method"], odds["success"], odds["mean"]) == ("exact", "1/18", "2/5")
    assert "On compte les étincelles." in index["text"]
    assert "Les étincelles qu'il faut." in page["text"]
    assert (by_sheet["total"], by_sheet["outcome"]) == (1, "failure")
