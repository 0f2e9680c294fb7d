"""What a table wrote is taken back. Once edited, checksums and all, it is refused or it plays on."""

import json
import random

import pytest

from paravent import ParaventError
from paravent.rules.sheets.layout import placed
from paravent.table import archive
from paravent.table.tables import Tables
from tests.fights.cast import documents, play, seated, sheets
from tests.fuzz import files
from tests.fuzz.evenings import answer, any_line, offered, party


@pytest.fixture
def tables(tmp_path):
    with Tables(tmp_path / "tables.db", seed=1) as opened:
        yield opened


@pytest.fixture
def file(tmp_path):
    return tmp_path / "table.jsonl"


@pytest.fixture
def export(tables, file):
    table = seated(sheets(tables.create("Evening")))
    play(table.room, "ruleset use one-shot", "set edition reup", "macro add axe 1d12", "2d6", "sheet set Vex move 9")
    play(table.room, "fight start Vex against 2 Sentry", "as Vex attack Sentry-1", "fish8 2 vs 5 variant b dice 8,1")
    table.room.play("as Sentry-2 attack Vex", table.gm)
    archive.export(tables, table.room, str(file))
    tables.delete(table.room)
    return file.read_text()


@pytest.mark.parametrize("seed", range(4))
def test_any_evening_is_taken_back(tables, file, seed):
    rng = random.Random(seed)
    room, seats = party(rng, tables.create("Evening"))
    for _line in range(150):
        seat = rng.choice(seats)
        answer(room, (rng.random() < 0.15 and offered(rng, room, seat)) or any_line(rng, questions=0), seat)
    archive.export(tables, room, str(file))
    before = documents(room)
    tables.delete(room)
    assert documents(archive.import_(tables, str(file))) == before


def test_any_edit_is_refused_or_harmless(tables, file, export):
    refusals = 0
    for seed in range(50):
        file.write_text(files.edited(random.Random(seed), export))
        try:
            room = archive.import_(tables, str(file))
        except ParaventError as error:
            assert (error.code, tables.count()) == ("file", 0)
            refusals += 1
            continue
        for line in ("log all", "log export csv", "luck", "set", "axe", "fight show", "choose dodge", "fight next"):
            answer(room, line)
        while answer(room, "undo"):
            answer(room, "sheet list")
        tables.delete(room)
    assert 25 < refusals < 50


@pytest.mark.parametrize(
    ("kind", "path", "value"),
    [
        ("character", ("attributes",), {"dexterity": []}),
        ("character", ("name",), "Somebody else"),
        ("fight", ("state", "taken"), [["vex"]]),
        ("fight", ("state", "fighters", "vex", "actions"), "2"),
        ("fight", ("roster",), []),
        ("fight", ("roster",), [{"key": "nobody", "side": 0}]),
        ("ruleset", ("derived",), [[["nowhere", "hp"], "1"]]),
        ("macro", ("pattern",), ""),
        ("seat", ("colour",), "red"),
    ],
)
def test_what_a_game_cannot_read_is_named(tables, file, export, kind, path, value):
    rows = [placed(json.loads(line), ("check",), None) for line in export.splitlines()]
    place = next(place for place, row in enumerate(rows) if row.get("kind") == kind)
    rows[place] = placed(rows[place], ("value", *path), value)
    file.write_text(files.signed(rows))
    with pytest.raises(ParaventError, match=f"In this export, “{kind}"):
        archive.import_(tables, str(file))
    assert tables.count() == 0


def test_what_undo_would_put_back_is_tried_too(tables, file, export):
    rows = [placed(json.loads(line), ("check",), None) for line in export.splitlines()]
    entry = next(row for row in rows if row.get("result", {}).get("line") == "sheet set Vex move 9")
    entry["backing"]["before"] = [["character", "vex", '{"name": "Vex", "system": "d6", "skills": 3}']]
    file.write_text(files.signed(rows))
    with pytest.raises(ParaventError, match="character vex"):
        archive.import_(tables, str(file))
