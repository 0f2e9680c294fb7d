"""A slow line keeps nobody waiting, and is still saved as if it had had the table to itself."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from paravent import ParaventError
from paravent.notation import macros
from paravent.storage import optimistic
from paravent.table import dispatch
from paravent.table.seats import HOST
from paravent.table.tables import Tables
from tests.table.helpers import ORLA, refused, reserve


@pytest.fixture
def meanwhile(monkeypatch):
    """Has another thread do something in the middle of a line, so many times. Gives the faces of each try."""

    def arrange(line, action, times=1):
        carry_out, tries = dispatch.carry_out, []

        def interrupted(context, order):
            result = carry_out(context, order)
            if order.text == line:
                tries.append(context.source.thrown)
                if len(tries) <= times:
                    pool.submit(action).result(5)
            return result

        monkeypatch.setattr(dispatch, "carry_out", interrupted)
        return tries

    with ThreadPoolExecutor(1) as pool:
        yield arrange


def test_other_tables_play_during_a_line(tables, room, meanwhile):
    other = tables.create("Next door")
    tries = meanwhile("2d6", lambda: other.play("d6"))
    assert (room.play("2d6").id, other.about().last, len(tries)) == (1, 1, 1)


def test_an_overtaken_line_keeps_its_dice_and_expands_its_macros_once(room, meanwhile, monkeypatch):
    room.play(f"macro add (a|aa)+$ 9d100 # {room.id} True")  # unlike any that was expanded before
    expanded, expander = [], macros._Expander.__init__
    monkeypatch.setattr(macros._Expander, "__init__", lambda *given: expanded.append(1) or expander(*given))
    player = room.add_seat("Ana")
    tries = meanwhile("aaa", lambda: room.play("d100", player))
    assert room.play("aaa").id == 3
    assert tries == [tries[0]] * 2
    assert len(expanded) == 2  # one for each line


def test_a_line_that_another_process_keeps_overtaking_still_ends(db, room, meanwhile):
    with Tables(db) as elsewhere:
        tries = meanwhile("2d6", lambda: elsewhere.open(room.id).rename(HOST, f"Name {len(tries)}"), optimistic.TRIES)
        assert room.play("2d6").id == 1
    assert len(tries) == optimistic.TRIES + 1


def test_what_was_spent_meanwhile_is_not_spent_twice(room, meanwhile):
    room.play("sheet import", upload=ORLA)
    meanwhile("as Orla action reserve 3", lambda: room.play("as Orla action reserve 2"))
    with pytest.raises(ParaventError):
        room.play("as Orla action reserve 3")
    assert reserve(room) == 2


def test_no_answer_comes_from_what_this_process_last_knew(db, room):
    room.play("2d6")
    with Tables(db) as elsewhere:
        same = elsewhere.open(room.id)
        same.play("macro add axe 7")
        assert room.play("axe").total == 7
        first = same.play("9d100", key="once")
        room.about()
        assert room.play("9d100", key="once").total == first.total
        same.play("set", key="read")
        assert refused(room, "2d6", key="read").code == "conflict"
    assert room.about().last == first.id
