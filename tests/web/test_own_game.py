"""A game in a file, from the Table tab to a player's roll, with no line typed."""

from playwright.sync_api import expect

from tests.web.browsers import newest, press, serious_faults, tab


def test_a_shipped_game_is_picked_and_played(gm, seated):
    page, lea = seated(gm), seated(gm.seat("Léa"))
    tab(page, "seats")
    page.locator("#settings [data-key=ruleset]").select_option("gambit")
    press(page, "Use this ruleset")
    expect(newest(lea)).to_contain_text("Gambit")
    lea.locator(".go .primary").click()
    expect(newest(page)).to_contain_text("gambit 3")
    tab(lea, "sheets")
    press(lea, "New character")
    lea.get_by_label("Name", exact=True).fill("Vey")
    expect(lea.locator("#sheets")).to_contain_text("ntrigue")
    assert serious_faults(lea) == []
    press(lea, "Save")
    lea.locator(".trait", has_text="intrigue").click()
    lea.locator("#roller .go .primary").click()
    expect(newest(page)).to_contain_text("Vey · intrigue · gambit 2")
    lea.get_by_role("button", name="Spend 1 audace").locator("visible=true").last.click()
    expect(newest(page)).to_contain_text("encore 1")
    assert gm.play("sheet show Vey")["counters"] == {"audace": 2}
