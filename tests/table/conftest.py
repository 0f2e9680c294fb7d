import pytest

from paravent.table.session import scratch
from paravent.table.tables import Tables
from tests.table.fixtures import *  # noqa: F403
from tests.table.fixtures import cleared


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def anywhere(request):
    return request.param


@pytest.fixture
def table(anywhere, request, tmp_path):
    """One table, in each of the three stores: lines must not be able to tell them apart."""
    if anywhere == "memory":
        yield scratch(seed=1)
        return
    with Tables(cleared(anywhere, request, tmp_path), seed=1) as tables:
        yield tables.create("The Salt Road")
