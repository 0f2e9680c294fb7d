from playwright.sync_api import expect

from tests.web.browsers import newest


def test_a_page_stays_live_behind_a_proxy_that_buffers(gm, seated, proxy):
    lea = gm.seat("Léa")
    gm.play("1d100 dice 11")
    proxy.buffering = True
    page = seated(lea.at(proxy.url))
    assert page.locator("#log .verdict").all_inner_texts() == ["11"]  # with no wait for the stream
    for face in range(12, 17):
        gm.play(f"1d100 dice {face}")
    gm.play("secret 1d1000000 dice 765432")
    expect(newest(page)).to_contain_text("A secret roll.")

    proxy.cut()
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    gm.play("1d100 dice 17")
    proxy.mend()
    expect(page.locator("#log .verdict")).to_have_text([str(face) for face in range(11, 18)])
    expect(page.locator("#connection")).to_be_empty()
    assert "765432" not in page.content()
    assert any("poll=wait" in sent.request for sent in proxy.sent)

    gm.play("1d100 dice 18")
    expect(newest(page).locator(".verdict")).to_have_text("18")


def test_the_manifest_and_its_icons_are_served(gm, seated):
    page = seated(gm)
    manifest = page.request.get(gm.url + page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert [page.request.get(f"{gm.url}/static/{icon['src']}").status for icon in manifest["icons"]] == [200, 200]
