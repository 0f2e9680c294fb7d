"""A table's export whose checksums are sound, and whose rows are not."""

import json
from zlib import crc32

import pytest

from paravent import ParaventError
from paravent.rules.sheets.layout import placed
from paravent.table import archive
from paravent.table.tables import Tables


@pytest.mark.parametrize(
    ("marker", "path", "value"),
    [
        ('"kind":"table"', ("value", "system"), None),
        ('"kind":"character"', ("value", "name"), 3),
        ('"kind":"wait"', ("value", "choices"), 1.5),
        ('"result"', ("result", "at"), "soon"),
        ('"result"', ("result", "display", "rows"), 1),
        ('"result"', ("id",), 2),
        ('"result"', ("seat",), 10**30),
        ('"result"', ("backing", "before"), [["character", "jo", 1]]),
        ('{"end"', ("end",), 9),
    ],
)
def test_a_misshapen_row_is_named_and_nothing_is_restored(tmp_path, marker, path, value):
    file = tmp_path / "table.jsonl"
    with Tables(tmp_path / "tables.db") as tables:
        room = tables.named("Home")
        room.play("sheet new Jo d6")
        room.play("fish8 2 vs 5 variant b dice 8,1")
        archive.export(tables, room, str(file))
        lines, check = file.read_text().splitlines(), 0
        spoilt = next(place for place, line in enumerate(lines) if marker in line)
        with file.open("w") as out:
            for place, row in enumerate(map(json.loads, lines)):
                del row["check"]
                written = placed(row, path, value) if place == spoilt else row
                check = crc32(json.dumps(written, sort_keys=True).encode(), check)
                print(json.dumps(written | {"check": check}), file=out)
        with pytest.raises(ParaventError, match=f"Line {spoilt + 1} "):
            archive.import_(tables, str(file), "Copy")
        assert tables.count() == 1
