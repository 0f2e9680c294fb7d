"""The roller and the log, in a browser."""

import re

from playwright.sync_api import expect

from tests.web.browsers import LANDSCAPE, agree, double_tap, newest, press, serious_faults, tab, type_line
from tests.web.servers import new_table


def test_a_double_tap_on_a_bad_network_rolls_once(gm, proxy, seated):
    page = seated(gm.at(proxy.url))
    tab(page, "play")
    proxy.drop()
    double_tap(page.locator(".go .primary"))
    expect(newest(page)).to_contain_text("fish8 4 vs 5")
    expect(page.locator(".go .primary")).to_be_enabled()
    assert len(gm.log()) == 1


def roll(page):
    cards = page.locator("#log .card").count()
    page.locator(".go .primary").click()
    expect(page.locator("#log .card")).to_have_count(cards + 1)
    expect(page.locator(".go .primary")).to_be_enabled()


def test_a_choice_updates_its_card_and_is_seen_from_any_tab_and_seat(gm, proxy, seated):
    lea = gm.seat("Léa")
    page, other = seated(lea.at(proxy.url)), seated(gm)
    tab(page, "lab")
    lea.play("fish8 3 vs 4 variant b dice 8,1,4")
    expect(newest(other)).to_contain_text("Waiting for Léa")
    assert serious_faults(page) == []
    proxy.drop()
    double_tap(page.locator("#asked").get_by_role("button", name="Stop here"))
    expect(other.locator("#log .card .number")).to_have_text(["#1 #2"])
    expect(newest(other)).to_contain_text("YES")
    expect(page.locator("#asked")).to_have_count(0)
    press(page, "Take back the last move")
    agree(page)
    expect(page.locator("#asked")).to_contain_text("Roll the bonus dice")
    assert [entry["kind"] for entry in gm.log()] == ["roll", "choice", "undo"]


def test_the_gm_has_an_arrow_wherever_undo_works(gm, seated):
    lea = gm.seat("Léa")
    for seat in (lea, lea, gm):
        seat.play("2d6")
    page = seated(gm)
    arrows = page.locator("#log [aria-label^=Undo]")
    expect(arrows).to_have_count(2)
    double_tap(page.get_by_role("button", name="Undo entry 2"))
    expect(page.get_by_role("button", name="Undo entry 1")).to_be_visible()
    assert [entry["id"] for entry in gm.log() if entry["undone"]] == [2]


def test_secret_and_what_was_typed_survive_a_reload_and_spare_commands(gm, seated):
    page = seated(gm)
    tab(page, "play")
    press(page, "Secret")
    press(page, "Options")
    page.get_by_label("Label").fill("ambush")
    page.reload()
    roll(page)
    type_line(page, "annule")
    expect(newest(page)).to_contain_text("Entry 1 is undone")
    expect(page.locator("#roller .line")).to_have_value("")
    type_line(page, "help")
    expect(page.locator(".card.aside")).to_be_visible()
    assert [entry["line"] for entry in gm.log()] == ["secret fish8 4 vs 5 # ambush", "annule"]


def test_d6_steps_by_pips_and_a_dodge_lasts_one_roll(server, seated):
    gm = new_table(server.url, "d6")
    page = seated(gm, LANDSCAPE)
    tab(page, "play")
    for name in ("code: more", "code: more", "dodge: more", "dodge: more"):
        press(page, name)
    roll(page)
    roll(page)
    assert [entry["line"] for entry in gm.log()] == ["d6 4D+1 vs 10 dodge 1D+1", "d6 4D+1 vs 10"]
    expect(page.locator(".common .kept")).to_have_count(1)
    assert page.locator("#log").bounding_box()["height"] > 200
    expect(page.get_by_label("Dodge", exact=True)).to_be_in_viewport(ratio=1)
    assert serious_faults(page) == []


def test_a_fish8_skill_takes_another_attribute_by_a_tap(gm, seated):
    lea = gm.seat("Léa")
    lea.play("sheet new Mira fish8 attributes body 2, attributes mind 3, skills body fencing 1")
    page = seated(lea)
    page.get_by_label("What to roll").select_option("as Mira fencing")
    press(page, "mind")
    expect(page.locator("#log .card")).to_have_count(1)
    roll(page)
    expect(newest(page)).to_contain_text("mind 3 + fencing 1")
    expect(page.locator(".go small")).to_have_text("as Mira fencing")


def test_face8_specialties_and_helpers_are_tapped_and_last_one_roll(server, seated):
    gm = new_table(server.url, "face8")
    lea, tom = gm.seat("Léa"), gm.seat("Tom")
    lea.play("sheet new Noa face8 specialties Juggler, Climber")
    tom.play('sheet new "Tom Leroy" face8 reserve 3, specialties Porter')
    page, helper = seated(lea), seated(tom)
    press(page, "Juggler")
    press(page, "Options")
    press(page, "Tom Leroy")
    expect(page.get_by_label(re.compile("^(Flaw|Help reserve)"))).to_have_count(0)
    press(helper, "Options")
    double_tap(helper.get_by_role("group", name="Tom Leroy offers").get_by_role("button", name="2"))
    press(page, "Tom Leroy: reserve 2")
    expect(page.get_by_role("button", name="Tom Leroy: reserve 3")).to_have_count(0)
    assert serious_faults(page) == []
    roll(page)
    roll(page)
    lines = [entry["line"] for entry in gm.log()[3:]]
    assert lines == ['as Noa perception+Juggler helpers "Tom Leroy":2', "as Noa perception"]
    assert tom.play("sheet show")["counters"]["reserve"] == 1


def test_the_page_holds_a_bounded_log_and_says_that_there_is_more(gm, seated):
    for _ in range(210):
        gm.play("1d6")
    page = seated(gm)
    tab(page, "play")
    cards = page.locator("#log .card")
    for count in (40, 80, 120, 160, 200):
        expect(cards).to_have_count(count)
        press(page, "Earlier entries")
    expect(cards.first).to_have_attribute("data-id", "1")
    expect(cards).to_have_count(200)
    gm.play("1d6")
    page.locator("#below").click()
    expect(page.locator("[data-id='211']")).to_be_in_viewport()
    expect(page.locator("#below")).to_have_count(0)
