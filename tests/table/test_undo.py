from hypothesis import given, settings
from hypothesis import strategies as st

from paravent import ParaventError
from paravent.table.seats import HOST
from paravent.table.session import scratch
from tests.table.helpers import BRAN, ORLA, WAITING, YES_BUT, refused, reserve, state


def test_undo_repeats_and_the_log_keeps_what_was_undone(table):
    table.play("sheet import", upload=ORLA)
    table.play("as Orla action reserve 1")
    table.play("as Orla action reserve 2")
    table.play("log")
    assert reserve(table) == 1
    assert [(table.play("undo").undoes, reserve(table)) for _time in range(2)] == [([3], 3), ([2], 4)]
    table.play("annule")
    assert refused(table, "undo").code == "conflict"
    assert [entry["undone"] for entry in table.log(HOST)] == [True] * 3 + [False] * 3


def test_an_id_never_reaches_another_entry(table):
    table.play("1d6"), table.play("1d8")
    assert "before entry 2" in refused(table, "undo id 1").message
    assert refused(table, "undo id 3").code == "not-found"
    assert refused(table, "undo id 0").code == "not-found"
    for line in ("undo id", "undo id x", "undo 2", "undo id " + "9" * 30, "undo dice 1"):
        refused(table, line)
    table.play("undo id=2")
    assert "already" in refused(table, "undo id 2").message
    assert "cannot" in refused(table, "undo id 3").message


def test_a_player_undoes_only_their_own_line_even_under_others(table):
    ana, ben = table.add_seat("Ana"), table.add_seat("Ben")
    table.play("1d6", ana), table.play("1d8", ben)
    assert refused(table, "undo id 2", ana).code == "forbidden"
    assert "undo id 1" in refused(table, "undo", ana).message
    table.play("undo id 1", ana)
    assert [entry["undone"] for entry in table.log(ben)] == [True, False, False]


def test_a_line_is_not_taken_from_under_one_that_built_on_it(table):
    ana = table.add_seat("Ana")
    table.play("sheet import", ana, ORLA)
    table.play("as Orla action")
    assert refused(table, "undo id 1", ana).code == "conflict"
    spent = table.play("as Orla action reserve 1", ana)
    table.play("sheet set Orla reserve 1")
    assert refused(table, f"undo id {spent.id}", ana).code == "conflict"


LINES = [
    *(YES_BUT, WAITING, "choose decline", "choose roll", "choose stop", "secret 2d6", "fish8 9 vs 2"),
    *("set variant c", "set variant b", "set six 2", "set chain 1", "unset variant", "set language fr"),
    *("macro add axe 1d12", "macro add axe 1d10", "macro add bow 1d8", "macro rm 0", "axe"),
    *("as Orla action reserve 2", "as Orla action flaw 1", "as Bran vigueur vs 4", "sheet rm Bran"),
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(LINES), max_size=20), st.integers(0, 99))
def test_each_undo_gives_back_the_state_before_its_line(lines, seed):
    table = scratch(seed)
    for sheet in (ORLA, BRAN):
        table.play("sheet import", upload=sheet)
    states = []
    for line in lines:
        before = state(table)
        try:
            logged = table.play(line).id
        except ParaventError:
            logged = None
        if logged:
            states.append(before)
        else:
            assert state(table) == before
    for before in reversed(states):
        table.play("undo")
        assert state(table) == before
