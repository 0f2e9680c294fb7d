"""Getting a seat, and getting it back, in a browser."""

from playwright.sync_api import expect

from tests.web.browsers import device, double_tap, serious_faults


def test_a_double_tap_on_a_bad_network_takes_one_seat(gm, proxy, browser, faults):
    page = device(browser, faults)
    page.goto(f"{proxy.url}/t/{gm.id}#invite={gm.invite}")
    page.get_by_label("Your name").fill("Yann")
    page.reload()
    assert serious_faults(page) == []
    proxy.drop("^GET /api/tables/[^/]+$")
    double_tap(page.get_by_role("button", name="Take a seat"))
    expect(page.locator("#main")).to_be_visible()
    assert [seat["name"] for seat in gm.get().json()["seats"]] == ["GM", "Yann"]
