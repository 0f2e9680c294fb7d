import pytest

from paravent.table.session import scratch
from tests.fights.cast import seated, sheets


@pytest.fixture
def table():
    return sheets(scratch(seed=1))


@pytest.fixture
def party(table):
    return seated(table)
