import pytest

from paravent.table.session import scratch
from tests.sheets.people import CAST, bring


@pytest.fixture
def empty():
    return scratch(seed=1)


@pytest.fixture
def table(empty):
    for text in CAST:
        bring(empty, text)
    return empty
