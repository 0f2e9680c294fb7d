"""The log and its exports, as people read them; and what the pages are told will work."""

import csv
import io
import re

import pytest

from paravent.base.errors import ParaventError
from paravent.table import views
from paravent.table.session import scratch


@pytest.fixture
def table():
    session = scratch(1)
    return session, session.add_seat("GM", gm=True), session.add_seat("Léa"), session.add_seat("Tom")


def rows(session, seat):
    return list(csv.DictReader(io.StringIO(session.play("log export csv", seat).file["content"].lstrip("\ufeff"))))


def texts(session, seat):
    return session.play("log all", seat).text, session.play("log export markdown", seat).file["content"]


def test_a_declined_roll_is_one_row_and_no_success(table):
    session, gm, lea, tom = table
    session.play("fish8 3 vs 3 dice 4,4,4", lea)
    session.play("2d6", tom)
    session.play("choose decline", lea)
    first, _other = rows(session, gm)
    assert (first["id"], first["outcome"], first["success"]) == ("1", "no", "false")
    assert first["line"] == "fish8 3 vs 3 dice 4,4,4 → choose decline"
    assert all("▶ YES" not in text and "| YES" not in text for text in texts(session, gm))
    assert len(session.play("log", gm).entries) == 3
    session.play("undo", lea)
    assert [(row["outcome"], row["undone"]) for row in rows(session, gm)[::2]] == [("yes-but", "false"), ("no", "true")]


def test_lines_that_tell_nothing_are_folded(table):
    session, gm, _lea, tom = table
    session.play("sheet new Noa face8", gm)
    for points in range(1, 6):
        session.play(f"sheet set Noa reserve {points}", gm)
        session.play("2d6", tom)
    assert [row["text"] for row in rows(session, tom) if "sheet has" in row["text"]] == ["A sheet has changed. (× 6)"]
    assert [text.count("A sheet has changed") for text in texts(session, tom)] == [1, 1]
    assert len(rows(session, gm)) == 11


def test_a_text_result_a_zone_and_an_awaited_choice_are_told(table):
    session, gm, lea, _tom = table
    session.play('1d6;"first\\nsecond" # loot', gm)
    session.play("fish8 3 vs 5 variant b dice 8,1,4", lea)
    for text in texts(session, gm):
        assert "first · second" in text
        assert "awaits a choice" in text
        assert re.search(r"\(UTC([+-]\d\d:\d\d)?\)", text)


def test_the_undo_of_a_secret_roll_is_secret(table):
    session, gm, lea, _tom = table
    for line in ("secret 2d6 # ambush", "undo", "2d6", "undo"):
        session.play(line, gm)
    assert [row["secret"] for row in rows(session, gm)] == ["true", "true", "false", "false"]
    assert "ambush" not in str(rows(session, lea))


def test_undoable_lists_exactly_what_undo_takes():
    script = [(1, "sheet new Noa face8 reserve 3"), (2, "2d6"), (1, "as Noa action reserve 1"), (0, "3d6"), (2, "1d6")]
    script += [(0, "sheet set Noa reserve 9"), (0, "undo"), (1, "fish8 3 vs 3 dice 4,4,4"), (1, "choose decline")]

    def played(count):
        session = scratch(1)
        seats = [session.add_seat("GM", gm=True), session.add_seat("Léa"), session.add_seat("Tom")]
        for who, line in script[:count]:
            session.play(line, seats[who])
        return session, seats

    def works(count, who, id):
        session, seats = played(count)
        try:
            return bool(session.play(f"undo id {id}", seats[who]))
        except ParaventError:
            return False

    for count in (5, 6, 9):
        session, seats = played(count)
        for who, seat in enumerate(seats):
            taken = [id for id in range(count, 0, -1) if works(count, who, id)]
            assert views.state(session, seat)["undoable"] == taken


def test_a_secret_choice_is_awaited_by_nobody_else(table):
    session, gm, lea, tom = table
    session.play("secret fish8 3 vs 5 variant b dice 8,1,4", lea)
    assert [len(views.state(session, seat)["awaited"]) for seat in (gm, tom)] == [1, 0]


@pytest.mark.parametrize("claim", ["specialties 3", "flaw 1", "help 1 help-reserve 2"])
def test_a_character_cannot_claim_what_nobody_has_or_pays(table, claim):
    session, _gm, lea, _tom = table
    session.play("sheet new Noa face8 action 4, specialties Juggler, Climber", lea)
    assert session.play("as Noa action specialties 2", lea).outcome
    with pytest.raises(ParaventError, match=claim.split()[-2]):
        session.play(f"as Noa action {claim}", lea)


def test_other_seats_too_see_a_characters_roll_and_its_choice_as_one(table):
    session, _gm, lea, tom = table
    session.play("pregen Aude Verlaine name Iris", lea)
    session.play("as Iris agility vs 3 dice 4,4,4", lea)
    session.play("choose decline", lea)
    assert [row["outcome"] for row in rows(session, tom)] == ["", "no"]
