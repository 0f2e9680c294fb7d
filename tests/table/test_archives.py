import json
import shutil
import sys
import unicodedata
from pathlib import Path

import pytest

from paravent import ParaventError
from paravent.cli import main
from paravent.table import archive
from paravent.table.seats import HOST
from paravent.table.tables import Tables
from tests.table.helpers import ORLA, WAITING, reserve, state

FORMATS = Path(__file__).parent / "formats"


@pytest.fixture
def lived(tables):
    room = tables.named("Été")
    ana, token = room.join(room.invite(HOST), "Ana")
    room.play("sheet import", ana, ORLA)
    for line in ("as Orla action reserve 1 # 🐟 é", "secret 2d6", "undo", WAITING):
        room.play(line, ana)
    return room, token


@pytest.fixture
def exported(tables, lived, tmp_path):
    archive.export(tables, lived[0], str(tmp_path / "table.jsonl"))
    return tmp_path / "table.jsonl"


def test_an_export_restores_the_whole_table_on_either_database(tables, lived, exported, tmp_path):
    room, token = lived
    whole = room.page().entries, state(room)
    with Tables(tmp_path / "other.db") as other:
        archive.export(other, archive.import_(other, str(exported)), str(exported), overwrite=True)
    tables.delete(room)
    restored = archive.import_(tables, str(exported))
    assert (restored.id, restored.page().entries, state(restored)) == (room.id, *whole)
    assert tables.named("ete").play("choose stop", restored.authenticate(token)).id == 6


def test_a_table_is_never_replaced_and_a_copy_has_no_old_token(tables, lived, exported):
    for name in (None, "ÉTÉ"):
        with pytest.raises(ParaventError, match="already here"):
            archive.import_(tables, str(exported), name)
    copy = archive.import_(tables, str(exported), "Copy")
    assert copy.log(HOST) == lived[0].log(HOST)
    with pytest.raises(ParaventError):
        copy.authenticate(lived[1])


def test_an_export_saved_again_by_an_editor_still_reads(tables, exported):
    text = unicodedata.normalize("NFD", exported.read_text()).replace("\n", "\r\n") + "\r\n"
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        exported.write_bytes(text.encode(encoding))
        assert archive.import_(tables, str(exported), encoding).entry(2, HOST)["label"] == "🐟 é"


def test_a_harmed_export_is_refused_whole(tables, exported, monkeypatch):
    monkeypatch.setattr(archive.imports.limits, "PAGE", 2_000)
    rows = exported.read_text().splitlines(keepends=True)
    for harmed, said in (
        (rows[:-1], "cut short"),
        ([*rows[:-2], rows[-2][:50]], f"Line {len(rows) - 1} "),
        (rows[:3] + rows[4:], "Line 4 "),
        ([*rows[:-2], rows[-2].replace('"total":4', '"total":9'), rows[-1]], f"Line {len(rows) - 1} "),
        (rows + rows, f"Line {len(rows) + 1} "),
        ([rows[0].replace('"version":1', '"version":2')], "newer paravent"),
        (["[" * 100_000], "not a table"),
        ([rows[0], "[" * 100_000], "Line 2 "),
        ([], "not a table"),
    ):
        exported.write_text("".join(harmed))
        with pytest.raises(ParaventError, match=said):
            archive.import_(tables, str(exported), "Copy")
        assert tables.count() == 1


def test_a_backup_is_a_database_with_every_table(tables, lived, tmp_path):
    server = tables.ensure("server:1", "Server")
    tables.ensure("channel:1", "Channel", server)
    server.play("macro add axe 1d12")
    folder = tmp_path / "backups"
    folder.mkdir()
    assert archive.back_up(tables, str(folder / "all.db")) == 3
    assert [path.name for path in folder.iterdir()] == ["all.db"]
    assert (folder / "all.db").stat().st_mode & 0o077 == 0 or sys.platform == "win32"
    with Tables(folder / "all.db") as copy:
        assert copy.all() == tables.all()
        assert copy.find("channel:1").play("axe dice 3").total == 3


def goes_on_as_it_was_left(room):
    """What every version must still make of the table that was saved in the first format."""
    ana = room.identify("chat:1", "Ana")
    assert [entry.get("total") for entry in room.log(ana)][3:] == [2, None, 12, None, 12, 4]
    assert (room.entry(5, HOST)["label"], room.entry(6, ana)["undone"]) == ("the guard's ear", True)
    assert [(player["name"], player["rolls"]) for player in room.play("luck").players] == [("Ana", 1)]
    assert room.play("choose roll dice 8,1", ana).total == 7
    assert room.play("axe dice 4").total == 7
    assert room.play("d6 2D vs 10 dodge 2D dice 1,2,2,2").difficulty == 3
    assert room.play("as action reserve 1", ana).counters == {"reserve": 2}
    while reserve(room) != 4:
        room.play("undo")
    assert room.entry(4, ana)["undone"]


def test_the_first_database_format_still_opens(tmp_path):
    with Tables(shutil.copy(FORMATS / "1.db", tmp_path)) as tables:
        goes_on_as_it_was_left(tables.named("The Salt Road", create=False))


def test_the_first_export_format_still_imports(tables):
    goes_on_as_it_was_left(archive.import_(tables, str(FORMATS / "1.jsonl")))


def test_the_tables_command(db, lived, tmp_path, capsys):
    def run(*words):
        with pytest.raises(SystemExit) as done:
            main(["tables", *map(str, words), "--db", db, "--json"])
        answer = json.loads(capsys.readouterr().out)
        assert done.value.code == (2 if "error" in answer else 0)
        return answer.get("error", answer)

    file = tmp_path / "été.jsonl"
    assert [(table["name"], table["entries"]) for table in run()["tables"]] == [("Été", 5)]
    assert run("export", "Hiver", file)["code"] == "not-found"
    run("export", "ete", file)
    assert "--force" in run("export", "ete", file)["message"]
    assert "--yes" in run("delete", "ete")["message"]
    run("delete", "ete", "--yes")
    assert run("list")["tables"] == []
    assert "5 entries" in run("import", file)["text"]
    assert "1 table" in run("backup", tmp_path / "all.db")["text"]
    assert "--db" in run("import", tmp_path / "all.db")["message"]
    if not db.startswith("postgres"):
        assert "a database in use" in run("backup", db, "--force")["message"]
