"""Lines that share a commit must not be able to tell."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from paravent.base.errors import Code


@pytest.fixture
def engine():
    return "sqlite"


def in_one_commit(tables, *works):
    """What each returned or raised. They all arrive while another commit is under way."""
    with ThreadPoolExecutor(len(works)) as pool, tables.database.transaction(write=True):
        outcomes = []
        for work in works:
            outcomes.append(pool.submit(work))
            deadline = time.monotonic() + 10
            while len(tables.database._group) < len(outcomes):
                assert time.monotonic() < deadline
                time.sleep(0.001)
    return [outcome.exception() or outcome.result() for outcome in outcomes]


def test_one_that_fails_leaves_nothing_and_spares_the_others(tables, room):
    def half_done(connection):
        connection.exec_driver_sql("DELETE FROM paravent_entries")
        raise KeyError

    told, other = [], tables.create("Next door")
    tables.follow(lambda id, page: page and told.append((page.last, len(tables.open(id).page().entries))))
    first, bug, last = in_one_commit(
        tables, lambda: room.play("d6"), lambda: tables.database.grouped(half_done), lambda: other.play("d6")
    )
    assert (first.id, type(bug), last.id) == (1, KeyError, 1)
    assert told == [(1, 1), (1, 1)]  # only once it is all committed


def test_if_the_database_fails_none_is_kept_or_told(tables, room):
    def full(connection):
        raise sqlite3.OperationalError("database or disk is full")

    told = []
    tables.listen(told.append)
    refused = in_one_commit(tables, lambda: room.play("d6"), lambda: tables.database.grouped(full))
    assert ([error.code for error in refused], room.about().last, told) == ([Code.STORAGE] * 2, 0, [])
    assert room.play("d6").id == 1


def test_each_keeps_its_own_language_and_answer(gm):
    gm.play("d6")
    asked = [("en", "d6 vs 1"), ("fr", "d6 vs 1"), ("en", "d6 vs")] * 20
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda one: gm.send(one[1], headers={"Accept-Language": one[0]}).json(), asked))
    assert [answer.get("display", {}).get("verdict") for answer in answers] == ["SUCCESS", "RÉUSSITE", None] * 20
    assert len(gm.log()) == 41
