"""An import is checked against the shapes that documents and prompts declare."""

import pytest
from typing_extensions import TypedDict

from paravent.table.archive.check import is_valid
from paravent.table.documents import KINDS, NUMBER, DocumentKind
from paravent.table.prompts import PROMPTS, PromptKind


class Clock(TypedDict):
    ticks: tuple[int, int]


def valid(kind, key, value):
    return is_valid({"kind": kind, "key": key, "value": value}, 0)


def prompt(by, data, **more):
    return {"by": by, "key": "", "seat": 1, "entry": 1, "choices": [[["yes", "oui"], ""]], "data": data} | more


@pytest.fixture
def clocks():
    DocumentKind("clock", Clock, NUMBER)
    PromptKind("clock", Clock)
    yield
    del KINDS["clock"], PROMPTS["clock"]


def test_declaring_a_kind_is_enough_to_have_it_checked(clocks):
    assert valid("clock", "1", {"ticks": [1, 4]})
    assert not valid("clock", "1", {"ticks": [1, "4"]})
    assert not valid("clock", "first", {"ticks": [1, 4]})
    assert valid("wait", "clock:", prompt("clock", {"ticks": [1, 4]}))
    assert not valid("wait", "clock:", prompt("clock", {"ticks": [1]}))


@pytest.mark.parametrize(
    ("kind", "key", "right", "wrong"),
    [
        ("counter", "doom", 1, True),
        ("counter", "doom", 10**30, 1.0),
        ("owner", "vex", 2000, 2001),
        ("token", "hash", None, -1),
        ("setting", "language", "fr", "de"),
        ("standing", "vex", "half a pair: \ud800", None),
        ("table", "", {"name": "A b", "system": None}, {"name": "A\ud800", "system": None}),
        ("wait", "clock:", prompt("clock", {"ticks": [1, 4]}), prompt("clock", {"ticks": [1, 4]}, choices=[])),
        ("wait", "clock:", prompt("clock", {"ticks": [1, 4]}), prompt("unknown", {"ticks": [1, 4]})),
    ],
)
def test_types_are_strict_and_ranges_hold(clocks, kind, key, right, wrong):
    assert valid(kind, key, right)
    assert not valid(kind, key, wrong)


@pytest.mark.parametrize("key", ["\0", "\ud800", "x" * 501, 1])
def test_a_key_is_one_that_either_database_can_hold(key):
    assert not valid("counter", key, 1)
