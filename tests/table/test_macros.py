from paravent.table.context import Upload
from paravent.table.session import scratch
from tests.table.helpers import ORLA, refused, reserve


def patterns(result):
    return [macro["pattern"] for macro in result.macros]


def test_macros_are_numbered_in_order_and_keep_their_place_when_replaced(table):
    for line in ("macro add axe 1d12+3", "macro add bow 1d8", "macro add club 1d4", "macro add axe 1d10"):
        table.play(line)
    assert table.play("axe dice 7").total == 7
    table.play("macro rm 1")
    assert patterns(table.play("macro list")) == ["axe", "club"]
    assert refused(table, "macro rm 2").code == "not-found"
    table.play("undo")
    table.play("macro retire axe")
    assert patterns(table.play("macro")) == ["bow", "club"]


def test_a_macro_may_bring_a_label_or_speak_for_a_character():
    table = scratch()
    table.play("sheet import", upload=ORLA)
    table.play("macro add leap as Orla action reserve 1 # over the gap")
    assert table.play("leap difficulty 1").label == "over the gap"
    assert table.play("leap # mine").label == "mine"
    assert reserve(table) == 2


def test_a_players_macro_changes_nobody_elses_rolls(table):
    gm, ana, ben = table.add_seat("Gwen", gm=True), table.add_seat("Ana"), table.add_seat("Ben")
    table.play("macro add axe 1d12", gm)
    table.play("macro add axe 1d12+100", ana)
    assert [table.play("axe dice 1", seat).total for seat in (ana, ben, gm)] == [101, 1, 1]
    assert refused(table, "macro rm 0", ana).code == "forbidden"
    assert refused(table, "macro rm 1", ben).code == "not-found"
    assert "For Ana only: 1" in table.play("macro list", gm).text
    table.play("macro rm 1", gm)
    assert table.play("axe dice 1", ana).total == 1


def test_with_no_gm_everyones_macros_are_shared(table):
    table.play("macro add axe 1d12", table.add_seat("Ana"))
    assert table.play("axe dice 5", table.add_seat("Ben")).total == 5


def test_a_parent_shares_its_macros_and_the_tables_own_win(tables):
    server = tables.ensure("server:1", "Server")
    channel = tables.ensure("channel:1", "Channel", server)
    assert refused(channel, "axe").code == "unknown-word"
    server.play("macro add axe 1d12+1"), server.play("macro add bow 1d8+1")
    channel.play("macro add bow 1d8+2")
    assert [channel.play(f"{name} dice 1").total for name in ("axe", "bow")] == [2, 3]
    assert "1d12+1" in channel.play("macro list").text
    tables.delete(server)
    assert channel.play("bow dice 1").total == 3


def test_export_and_import_round_trip_in_both_forms(tmp_path):
    table = scratch()
    table.play(r'macro add ([0-9]+)hit \1d8;"é # dice" True'), table.play("macro add Z d10 False")
    for name in ("my macros.txt", "macros.json"):
        table.play(f"macro export {tmp_path / name}")
        other = scratch()
        other.play(f'macro import "{tmp_path / name}"')
        assert other.play("macro list").macros == table.play("macro list").macros


def test_the_limit_refuses_a_whole_import():
    table = scratch()
    table.play("macro add axe 1d12")
    many = Upload("many.txt", "".join(f"macro add m{n} 1d6\n" for n in range(500)).encode())
    assert "500" in refused(table, "macro import", upload=many).message
    table.play("macro rm 0")
    table.play("macro import", upload=many)
    table.play("macro add m7 1d8")
    assert refused(table, "macro add axe 1d12").code == "limit"
