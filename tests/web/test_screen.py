"""The GM's screen, and the story, by taps."""

from pathlib import Path

from playwright.sync_api import expect

from tests.web.browsers import newest, press, serious_faults, tab
from tests.web.characters import SELMA, TROLL


def test_the_gm_awards_points_and_keeps_the_story(gm, seated):
    lea = gm.seat("Léa")
    gm.seat("Tom"), lea.play("sheet import", SELMA), gm.play("sheet import", TROLL)
    phone, page = seated(lea), seated(gm)
    tab(page, "seats")
    page.get_by_label("A session's title").fill("The <i>mill")
    press(page, "Start a new session")
    expect(newest(phone).locator(".evening")).to_have_text("Session 1 · The <i>mill")

    tab(page, "sheets")
    panel = page.locator("#sheets")
    expect(panel.locator(".presence li")).to_have_text(["Léa: connected", "Tom: away"])
    expect(panel.locator(".glance")).to_have_count(1)
    assert not serious_faults(page)
    press(panel, "Points for all")
    press(panel, "Another counter")
    panel.get_by_label("The counter's name").fill("fame")
    press(panel, "Points: more")
    press(panel, "Award")
    expect(panel.locator(".list li").first).to_contain_text("fame 2")

    press(panel, "Write a note")
    panel.get_by_label("What happened").fill("The miller lies.\nTwice.")
    panel.get_by_label("Secret").check()
    press(panel, "Add to the log")
    expect(newest(phone).locator(".said")).to_have_text("A secret note.")

    panel.locator(".list button.grow").first.click()
    panel.get_by_label("A new item").fill("rope, long")
    press(panel.locator(".belongings"), "Add")
    panel.get_by_label("The GM's notes").fill("a spy")
    press(panel, "Save the notes")
    expect(panel.get_by_role("button", name="Download with the GM's notes")).to_be_visible()
    tab(phone, "sheets")
    expect(phone.locator(".belongings li")).to_have_text(["rope, long"])
    assert "a spy" not in phone.content()
    phone.get_by_label("A new item").fill("lamp")
    press(phone.locator(".belongings"), "Add")
    expect(phone.locator(".belongings li")).to_have_count(2)
    press(phone, "Remove rope, long")
    expect(phone.locator(".belongings li")).to_have_text(["lamp"])

    tab(page, "seats")
    page.get_by_label("A session's title").fill("The miller")
    press(page, "Name the present session")
    expect(page.locator("#sessions option")).to_have_text(["1. The miller", "Before the first session"])
    with page.expect_download() as download:
        press(page, "The players’ recap")
    recap = Path(download.value.path()).read_text(encoding="utf-8")
    assert ("fame" in recap, "miller lies" in recap) == (True, False)
