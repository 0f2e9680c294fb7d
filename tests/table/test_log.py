import csv
import io

import pytest

from paravent.table.commands import log
from paravent.table.seats import HOST
from paravent.table.session import scratch
from tests.table.helpers import refused


def test_the_last_entries_come_oldest_first_with_their_lines(table):
    assert table.play("log").entries == table.play("log all").entries == []
    for face in range(1, 26):
        table.play(f"d100 dice {face}")
    table.play("7/2")
    assert [entry["line"] for entry in table.play("log 2").entries] == ["d100 dice 25", "7/2"]
    assert [(entry["total"], entry["typed"]) for entry in table.play("log 2").entries] == [(25, True), ("7/2", False)]
    sizes = [len(table.play(line).entries) for line in ("log", "journal tout", "log " + "9" * 40)]
    assert sizes == [20, 26, 26]
    assert [entry["id"] for entry in table.log(HOST, after=3, limit=2)] == [4, 5]
    assert [entry["id"] for entry in table.latest(HOST, 5, before=3)] == [1, 2]
    assert table.log(HOST, after=10**30) == []


@pytest.mark.parametrize("line", ["log 0", "log -1", "log al", "log 2 3", "log export notes.doc"])
def test_mistakes(line):
    refused(scratch(), line)


def test_text_stays_text_in_a_spreadsheet():
    table = scratch()
    table.play('-1d4 dice 3 # =HYPERLINK("x"),1;@SUM(A1)', table.add_seat("+Zoé"))
    (row,) = csv.DictReader(io.StringIO(table.play("log export csv").file["content"].removeprefix("\ufeff")))
    assert (row["who"], row["total"], row["label"]) == ("'+Zoé", "-3", "'=HYPERLINK(\"x\"),1;'@SUM(A1)")
    assert row["line"].startswith("'-1d4")


def test_text_stays_text_in_markdown():
    table = scratch()
    table.play("2d6*2*3 # <b>a|b</b> [x](http://y) `z`")
    row = table.play("log export").file["content"].splitlines()[-1]
    assert r"2d6\*2\*3 \# &lt;b&gt;a\|b&lt;/b&gt; \[x\](http\://y) \`z\`" in row


def test_a_file_is_never_replaced_unasked(tmp_path):
    table, path = scratch(), tmp_path / "séance 1.csv"
    path.write_text("precious")
    assert "overwrite" in refused(table, f"log export {path}").message
    assert path.read_text() == "precious"
    table.play(f"log export {path} overwrite")
    assert path.read_text("utf-8-sig").startswith("id,at,who")
    assert refused(table, f"log export csv {tmp_path}").code == "file"
    assert refused(table, f"log export {tmp_path}/nowhere/log.md").code == "file"
    assert list(tmp_path.iterdir()) == [path]


def test_a_public_export_has_no_secret_roll(table):
    table.play("2d6 # seen"), table.play("secret 2d6 # hush")
    for form in ("markdown", "csv"):
        shared = table.play(f"log export public {form}").file["content"]
        assert "seen" in shared
        assert "hush" not in shared
        assert "hush" in table.play(f"log export {form}").file["content"]


def test_an_answer_holds_only_so_much_of_a_long_log(table, monkeypatch, tmp_path):
    for _roll in range(50):
        table.play("d6 dice 1")
    monkeypatch.setattr(log, "WEIGHT", 30 * table.page(49).entries[0].weight)
    error = refused(table, "log all")
    assert (error.code, "“log 30”" in error.message) == ("limit", True)
    assert len(table.play("log 30").entries) == 30
    sent = table.play("log export csv", table.add_seat("Ana"))
    assert (sent.file["content"].count("d6 dice 1"), "starts at entry 21" in sent.text) == (30, True)
    table.play(f"log export {tmp_path}/all.csv")
    assert (tmp_path / "all.csv").read_text().count("d6 dice 1") == 50
