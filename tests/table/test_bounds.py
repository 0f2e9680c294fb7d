"""No seat fills the disk or the memory."""

import json
from pathlib import Path

import pytest

from paravent.base import limits
from paravent.base.result import Result
from paravent.storage import transactions
from paravent.table import quota
from paravent.table.seats import HOST
from paravent.table.tables import Tables
from tests.table.helpers import ORLA, refused

HUGE = 'repeat("' + "🎲" * 400 + '",300)'
LARGE = 'repeat("' + "🎲" * 100 + '",100)'  # kept whole, in 360 kB


def test_a_huge_answer_is_given_whole_and_kept_short(table):
    ana, ben = table.add_seat("Ana"), table.add_seat("Ben")
    table.play("sheet import", ana, ORLA)
    for line in (HUGE, f"as Orla 1d6;{HUGE}"):
        answer = table.play(line, ana)
        assert answer.text.count("🎲") >= 120_000
        assert table.page(answer.id - 1).entries[0].weight < limits.ENTRY
        kept = table.entry(answer.id, ben)
        assert (kept["abridged"], kept["line"], Result.from_json(kept).text) == (True, line, kept["text"])


def test_the_most_dice_are_kept_whole(table):
    answer = table.play("10000d1000000")
    assert table.entry(answer.id, HOST)["display"] == answer.to_json()["display"]


def test_pages_are_cut_by_bytes_and_miss_nothing(table):
    for line in ("1d6", *[LARGE] * 12, "1d6"):
        table.play(line)
    first = table.page(0, 1_000)
    assert limits.PAGE / 2 < sum(entry.weight for entry in first.entries) <= limits.PAGE
    rest = table.page(first.entries[-1].id, 1_000)
    assert [entry.id for entry in first.entries + rest.entries] == list(range(1, 15))
    assert [entry["id"] for entry in table.latest(HOST, 100)] == list(range(15 - len(first.entries), 15))
    assert [entry.id for entry in table.page(1, 1_000, room=10).entries] == [2]
    with table.store.transaction(write=False) as transaction:
        assert [entry.id for entry in transaction.walk(1, 14, newest=True)] == list(range(14, 1, -1))


def test_a_table_past_its_quota_is_read_until_its_host_raises_it(table, monkeypatch):
    monkeypatch.setenv("PARAVENT_QUOTA", "1")
    for _time in range(3):
        table.play(LARGE)
    for line in ("1d6", "macro add go 1d6"):
        error = refused(table, line)
        assert (error.code, "--quota" in error.message) == ("limit", True)
    assert len(table.play("log", key="k").entries) == 3
    assert table.play("odds 2d6").text
    monkeypatch.setenv("PARAVENT_QUOTA", "2 GB")
    assert "megabytes" in refused(table, "1d6").message
    monkeypatch.setenv("PARAVENT_QUOTA", "2")
    assert table.play("1d6").id == 4


def test_small_lines_count_too(table, monkeypatch):
    monkeypatch.setattr(quota, "EVERY", 5)
    for _time in range(12):
        table.play("1d6")
    page = table.page()
    weighed = json.loads(page.documents["weighed"][""])
    assert (weighed["last"], weighed["log"]) == (10, sum(entry.weight for entry in page.entries[:10]))


def test_large_entries_from_before_the_limits_open_export_and_count(tmp_path, monkeypatch):
    with Tables(tmp_path / "t.db") as tables:
        table = tables.create("Old")
        with monkeypatch.context() as before:
            before.setattr(limits, "ENTRY", 10**9)
            before.setattr(quota, "admit", lambda *_arguments: {})
            text = table.play(HUGE).text
        monkeypatch.setenv("PARAVENT_QUOTA", "4")
        table.play(LARGE)
        assert refused(table, "1d6").code == "limit"
        tables.export(table, str(tmp_path / "old.jsonl"))
        copy = tables.import_(str(tmp_path / "old.jsonl"), "Copy")
        assert [[entry["text"] for entry in one.log(HOST)] for one in (table, copy)] == [[text], [text]]
        assert refused(copy, "1d6").code == "limit"


def test_a_saved_table_keeps_its_counts_and_what_the_gm_is_told(tmp_path):
    """formats/1-watched.jsonl was written once, and stays as it is."""
    with Tables(tmp_path / "t.db") as tables:
        table = tables.import_(str(Path(__file__).parent / "formats" / "1-watched.jsonl"))
        (ana,) = table.seats()
        assert (table.entry(2, HOST)["expanded"], table.entry(2, HOST)["refused"]) == ("1d20+2", 1)
        assert json.loads(table.page().documents["weighed"][""])["last"] == 2
        assert table.entry(table.play("1d6", ana).id, HOST)["refused"] == 2


def test_keys_of_lines_that_change_nothing_do_not_pile_up(table, anywhere, monkeypatch):
    if anywhere == "memory":
        pytest.skip("nothing is stored")
    monkeypatch.setattr(transactions, "IDLE", 100)
    table.play("1d6", key="roll"), table.play("log", key="first")
    with monkeypatch.context() as lucky:
        lucky.setattr(transactions, "revision", lambda: 0)
        table.play("log", key="second")
    lines = {"roll": "1d6", "second": "log", "first": "log"}
    assert ["replayed" in table.play(line, key=key).fields for key, line in lines.items()] == [True, True, False]


@pytest.mark.parametrize("line", ["log 1", "sheet show Orla", "odds 2d6", "help", "set"])
def test_a_keyed_read_is_answered_on_a_full_disk(tmp_path, line):
    with Tables(tmp_path / "t.db") as tables:
        table = tables.create("Full")
        table.play("sheet import", upload=ORLA)
        with tables.database.transaction(write=True) as connection:
            for name in ("answers", "entries"):
                connection.exec_driver_sql(
                    f"CREATE TRIGGER no_{name} BEFORE INSERT ON paravent_{name} BEGIN SELECT RAISE(ABORT, ''); END"
                )
        assert table.play(line, key="read").text == table.play(line).text
        assert refused(table, "1d6", key="roll").code == "storage"
