"""One use of each dependency. tools/smoke.sh runs this on the newest Python and on the lowest declared versions."""

import subprocess
import sys
from importlib import import_module

from tests.table.fixtures import *  # noqa: F403
from tests.web.servers import Process, http, new_table

SHEET = 'name = "Orla"\nsystem = "face8"\n[attributes]\naction = 2\n'


def paravent(*words, given=""):
    command = [sys.executable, "-m", "paravent", *map(str, words)]
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def test_a_table_is_played_exported_and_imported(empty_db, tmp_path):
    (tmp_path / "orla.toml").write_text(SHEET)
    lines = [f'sheet import "{tmp_path}/orla.toml"', "sheet export Orla", r"macro add zap(\d) 1d1+\1 True", "zap6"]
    played = paravent("play", "--table", "t", "--db", empty_db, "--json", given="\n".join(lines)).splitlines()
    assert ("action = 2" in played[1], '"total": 7' in played[3]) == (True, True)
    paravent("tables", "export", "t", tmp_path / "t.jsonl", "--db", empty_db)
    assert "is restored" in paravent("tables", "import", tmp_path / "t.jsonl", "--as", "Copy", "--db", empty_db)


def test_the_server_gives_pages_rolls_events_and_charts(tmp_path):
    with Process(tmp_path / "tables.db") as server:
        for path in ("/", "/openapi.json"):
            assert http.get(server.url + path).status_code == 200
        gm = new_table(server.url)
        assert gm.post("/invitations", {}).json()["qr"].startswith("data:image/svg")
        with gm.events() as events:
            gm.seat("Ana").play("2d6 dice 3,4")
            assert next(events)["total"] == 7
        chart = gm.post("/questions", {"line": "odds 2d6", "format": "png"}, under="ui")
        assert chart.content.startswith(b"\x89PNG")


def test_the_prompt_and_the_bot_load():
    for name in ("paravent.cli.prompt", "paravent.discord.running"):
        assert import_module(name).__doc__
