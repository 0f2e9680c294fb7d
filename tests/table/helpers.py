"""What the tests of tables share."""

import pytest

from paravent import ParaventError
from paravent.table.context import Upload
from paravent.table.seats import HOST

ORLA = Upload("orla.toml", b'name = "Orla"\nsystem = "face8"\n[attributes]\naction = 2\n[counters]\nreserve = 4\n')
BRAN = Upload("bran.toml", b'name = "Bran"\nsystem = "fish8"\n[attributes]\nvigueur = 3\n')

YES_BUT = "fish8 3 vs 3 dice 4,4,4"
WAITING = "fish8 3 vs 5 variant b dice 8,1,4"


def refused(table, line, seat=HOST, **more):
    """The error for a line, once it is sure that the line changed nothing."""
    before = _kept(table)
    with pytest.raises(ParaventError) as caught:
        table.play(line, seat, **more)
    assert _kept(table) == before
    assert caught.value.code != "internal"
    return caught.value


def _kept(table):
    return table.page(0, 10_000, 10**9).entries, state(table)


def state(table):
    """The documents, but for the counts of refusals and of bytes, which no `undo` or refusal leaves alone."""
    documents = table.page().documents
    return {kind: found for kind, found in documents.items() if found and kind not in ("refused", "weighed")}


def reserve(table):
    return table.play("sheet show Orla").counters["reserve"]
