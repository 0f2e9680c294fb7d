import json

import pytest

from paravent import ParaventError
from paravent.table.seats import HOST, ONLOOKER
from paravent.table.session import scratch
from tests.table.helpers import BRAN, ORLA, YES_BUT, refused, state


def code_of(function, *arguments):
    with pytest.raises(ParaventError) as caught:
        function(*arguments)
    return caught.value.code


def test_an_invitation_seats_players_until_it_is_renewed(table):
    gm = table.add_seat("Gwen", gm=True)
    first, second = table.invite(gm), table.invite(gm)
    ana, token = table.join(first, "  Ana\u202e ")
    assert table.authenticate(token) == ana
    assert (ana.name, ana.gm, table.join(second, "ANA")[0].name) == ("Ana", False, "ANA 2")
    assert code_of(table.invite, ana) == code_of(table.authenticate, first) == "forbidden"
    assert code_of(table.join, token, "Ben") == "forbidden"
    renewed = table.invite(gm, renew=True)
    assert code_of(table.join, first, "Ben") == "forbidden"
    assert [code_of(table.join, renewed, name) for name in (" \0", "x" * 61)] == ["missing", "limit"]
    assert table.authenticate(token) == ana
    assert not any(secret in json.dumps(state(table)) for secret in (token, renewed))


def test_a_token_is_good_for_one_table(tables):
    one, other = tables.create("One"), tables.create("Other")
    token, _token = (room.grant(room.add_seat("Gwen", gm=True)) for room in (one, other))
    assert code_of(other.authenticate, token) == code_of(one.authenticate, "\ud800") == "forbidden"


def test_a_removed_seat_can_do_nothing_more(table):
    gm, ana, ben = table.add_seat("Gwen", gm=True), table.add_seat("Ana"), table.add_seat("Ben")
    token = table.grant(ana)
    assert code_of(table.remove_seat, ben, ana.number) == "forbidden"
    assert code_of(table.remove_seat, gm, gm.number) == "conflict"
    table.remove_seat(gm, ana.number)
    assert code_of(table.authenticate, token) == code_of(table.log, ana) == refused(table, "2d6", ana).code
    assert [seat.name for seat in table.seats()] == ["Gwen", "Ben"]


def test_the_other_devices_of_a_seat_can_be_shut_out(table):
    gm = table.add_seat("Gwen", gm=True)
    here, lost = table.grant(gm), table.grant(gm)
    table.revoke(gm, keep=here)
    assert (table.authenticate(here), code_of(table.authenticate, lost)) == (gm, "forbidden")


def test_someone_known_elsewhere_keeps_one_seat_and_rights_are_read_at_each_line(table):
    ana = table.identify("chat:1", "Ana")
    assert table.identify("chat:1", "Anaïs") == ana._replace(name="Anaïs")
    assert table.identify("chat:2", "anais").name == table.identify("chat:2", "anais").name == "anais 2"
    as_gm = table.set_gm(ana.number)
    table.play("set wild", ana)
    table.set_gm(ana.number, False)
    assert refused(table, "unset wild", as_gm).code == "forbidden"


def all_that_reaches(table, seat):
    answers = [table.play(line, seat).to_json() for line in ("log all", "log export", "log export csv", "luck")]
    answers += [refused(table, line, seat).to_json() for line in ("choose decline", "choose decline id 2", "undo id 2")]
    page = table.page()
    seen = [answers, page.seen_by(seat), page.waiting(seat), page.seen_by(ONLOOKER), table.complete("choose ", seat)]
    return json.dumps(seen)


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize("by_gm", [False, True])
def test_other_seats_cannot_tell_one_secret_roll_from_another(by_gm, undone, monkeypatch):
    monkeypatch.setattr("time.gmtime", lambda: (2026, 1, 1, 20, 0, 0, 3, 1, 0))
    reaching = set()
    for line in (f"{YES_BUT} # the trap", "20d100", "as Bran vigueur vs 4 variant c dice 1,1,8,2", "fish8 9 vs 2"):
        table = scratch()
        gm, ana, ben = table.add_seat("Gwen", gm=True), table.add_seat("Ana"), table.add_seat("Ben")
        table.play("sheet import", ana, BRAN)
        assert table.play(f"secret {line}", gm if by_gm else ana).private
        if undone:
            table.play("undo", gm)
        assert table.entry(2, gm)["line"] == f"secret {line}"
        assert ("line" in table.entry(2, ana)) is not by_gm
        reaching.add(all_that_reaches(table, ben))
        if by_gm:
            assert table.play("sheet show Bran", ana).counters.get("stress", 0) == 0
    assert len(reaching) == 1


def test_a_choice_on_a_secret_roll_is_secret(table):
    ana, ben = table.add_seat("Ana"), table.add_seat("Ben")
    table.play(f"secret {YES_BUT}", ana)
    assert table.play("choose decline", ana).secret
    first, second = (entry | {"id": 0, "at": ""} for entry in table.log(ben))
    assert first == second
    assert first["hidden"]


def test_others_see_a_characters_roll_but_not_its_sheet(table):
    ana, ben = table.add_seat("Ana"), table.add_seat("Ben")
    table.play("sheet import", ana, ORLA)
    table.play("sheet set Orla reserve 77")
    table.play("undo"), table.play("sheet set Orla reserve 77")
    rolled = table.play("as Orla action reserve 1 dice 2,4,1")
    assert table.entry(rolled.id, ana)["counters"] == {"reserve": 76}
    assert table.entry(rolled.id, ben)["total"] == 2
    seen = json.dumps([entry | {"at": ""} for entry in table.log(ben)])
    assert not any(hidden in seen for hidden in ("76", "77", "counters"))


@pytest.mark.parametrize("line", ["sheet import", "macro import", "log export csv", "macro export"])
def test_a_remote_seat_never_touches_this_machines_files(line, tmp_path):
    table, path = scratch(), tmp_path / "orla.toml"
    table.play("macro add axe 1d12")
    path.write_bytes(ORLA.content)
    gm = table.add_seat("Gwen", gm=True)
    assert refused(table, f"{line} {path} overwrite", gm).code == "forbidden"
    assert path.read_bytes() == ORLA.content


def test_an_onlooker_plays_nothing(table):
    assert refused(table, "2d6", ONLOOKER).code == "forbidden"
    assert table.log(HOST) == []
