import pytest

from tests.table.fixtures import *  # noqa: F403
from tests.web.browsers import MISSING, PHONE, chromium, chromium_path, device
from tests.web.proxy import Proxy
from tests.web.servers import new_table, serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server") / "tables.db") as service:
        yield service


@pytest.fixture
def gm(server):
    return new_table(server.url)


@pytest.fixture
def proxy(server):
    with Proxy(server.url) as between:
        yield between


@pytest.fixture(scope="module")
def browser():
    if chromium_path() is None:
        pytest.skip(MISSING)
    with chromium() as launched:
        yield launched


@pytest.fixture
def faults(browser):
    """What went wrong in any page, which must be nothing."""
    found = []
    yield found
    for context in browser.contexts:
        context.close()
    assert found == []


@pytest.fixture
def seated(browser, faults):
    def open_page(seat, size=PHONE, **more):
        page = device(browser, faults, size, **more)
        page.goto(f"{seat.url}/t/{seat.id}#token={seat.token}")
        page.locator("#main").wait_for()
        return page

    return open_page
