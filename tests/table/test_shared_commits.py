"""Lines that arrive together share one commit, and each still ends as if it had been played alone."""

from paravent.storage.store import alone
from paravent.table.seats import HOST
from paravent.table.tables import Tables
from tests.table.helpers import ORLA, reserve, state


def together(tables, *lines, meanwhile=lambda: None):
    """For each table, line and key: whether it was in the shared commit, and its result."""
    begun = [table.steps(line, HOST, None, key) for table, line, key in lines]
    appends = [next(steps) for steps in begun]
    meanwhile()
    saved = tables.save_together(appends)

    def rest(steps, reply):
        try:
            steps.send(reply)
        except StopIteration as end:
            return end.value
        return alone(steps)

    return saved, [rest(*pair) for pair in zip(begun, saved, strict=True)]


def test_each_table_gets_its_entry_its_changes_and_its_key(db, tables, room):
    other = tables.create("Next door")
    room.play("sheet import", upload=ORLA)
    other.play("macro add zap 1d1")
    spend = "as Orla action reserve 3"
    saved, (spent, _removed) = together(tables, (room, spend, "k1"), (other, "macro remove zap", None))
    assert saved == [True, True]
    with Tables(db) as elsewhere:
        assert reserve(elsewhere.open(room.id)) == 1
        assert state(elsewhere.open(other.id)) == state(other)
        assert "zap" not in elsewhere.open(other.id).play("macro list").text
        again = elsewhere.open(room.id).play(spend, key="k1")
    assert (again.replayed, again.id, again.text) == (True, spent.id, spent.text)


def test_two_lines_of_one_table_are_saved_one_after_the_other(tables, room):
    room.play("sheet import", upload=ORLA)
    saved, results = together(tables, *[(room, "as Orla action reserve 2", key) for key in ("k1", "k2")])
    assert (saved, [result.id for result in results], reserve(room)) == ([True, False], [2, 3], 0)


def test_a_table_that_moved_meanwhile_is_played_again_and_the_others_are_not(db, tables, room):
    other = tables.create("Next door")
    with Tables(db) as elsewhere:
        lines = (room, "2d6", None), (other, "2d6", None)
        saved, results = together(tables, *lines, meanwhile=lambda: elsewhere.open(room.id).play("d4"))
    assert (saved, [result.id for result in results]) == ([False, True], [2, 1])


def test_a_key_that_was_used_rolls_nothing_again_and_harms_no_other_table(tables, room):
    other = tables.create("Next door")
    first = room.play("9d100", key="k1")
    _saved, (again, new) = together(tables, (room, "9d100", "k1"), (other, "2d6", "k1"))
    assert (again.replayed, again.total, new.id) == (True, first.total, 1)
    assert (room.about().last, other.about().last) == (1, 1)
