"""The roller and the log, in a browser."""

from playwright.sync_api import expect

from tests.web.browsers import double_tap, newest


def test_a_double_tap_on_a_bad_network_rolls_once(gm, proxy, seated):
    page = seated(gm.at(proxy.url))
    proxy.drop()
    double_tap(page.locator(".go .primary"))
    expect(newest(page)).to_contain_text("fish8 4 vs 5")
    expect(page.locator(".go .primary")).to_be_enabled()
    assert len(gm.log()) == 1
