"""What a phone must keep in view, and what it must not lose."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsers import LANDSCAPE, PHONE, agree, device, newest, press, serious_faults, tab
from tests.web.characters import SELMA, TROLL
from tests.web.servers import new_table
from tests.web.test_call_pages import picture
from tests.web.test_tracker import JUNO, SENTRY, VEX, fight_tab


@pytest.fixture
def second(server):
    """A GM and a player, under D6's second edition."""
    gm = new_table(server.url, "d6")
    ann = gm.seat("Ann")
    gm.play("set edition 2e"), ann.play("sheet import", VEX), gm.play("sheet import", SENTRY)
    return gm, ann


def to_her_turn(gm):
    gm.play("as Sentry standing none"), gm.play("fight start Vex against 5 Sentry guided")
    if "Vex" not in gm.play("fight initiative")["awaited"]["fighters"]:
        gm.play("fight swap")


def test_an_option_lasts_until_the_move_that_uses_it(second, seated):
    gm, ann = second
    to_her_turn(gm)
    page = fight_tab(seated, ann)
    prompt = page.locator(".prompt")
    prompt.get_by_text("Range, cover, real dice…").click()
    prompt.get_by_label("Range", exact=True).select_option("other…")
    expect(prompt.get_by_text("metres")).to_be_visible()
    box, card = prompt.get_by_label("range: value").bounding_box(), prompt.bounding_box()
    assert box["width"] > 100
    assert box["x"] + box["width"] < card["x"] + card["width"]
    picture(page, "01")
    prompt.get_by_label("Range", exact=True).select_option("long")
    press(prompt, "Declare 2 actions")
    expect(prompt.get_by_role("button", name="Declare 3 actions")).to_be_hidden()
    prompt.locator(".move.attack").first.click()
    expect(newest(page)).to_contain_text("Vex attacks")
    assert gm.log()[-1]["line"].endswith(" range long")
    page.wait_for_function("() => !Object.values(localStorage).some((kept) => kept.includes('\"long\"'))")


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE], ids=["upright", "sideways"])
def test_a_result_opens_at_its_verdict_and_the_end_replaces_it(second, seated, size):
    gm, ann = second
    to_her_turn(gm)
    page = fight_tab(seated, gm, size)
    toast, width = page.locator("#toast"), size["viewport"]["width"]
    ann.play("as Vex attack Sentry-1 vs 1")
    expect(toast.locator(".verdict")).to_have_text("SUCCESS")
    for part in (toast.locator(".title"), toast.locator(".verdict"), toast.locator(".note", has_text="Sentry-1: ")):
        expect(part).to_be_in_viewport(ratio=1)
    assert serious_faults(page) == []
    picture(page, f"02-{width}")
    gm.play("fight end")
    expect(toast.locator(".title")).to_have_text("The fight is over")
    picture(page, f"03-{width}")


def test_the_gm_sees_a_called_rolls_complication_and_open_choice(second, seated):
    gm, ann = second
    bob = gm.seat("Bob")
    ann.play("sheet set Vex counters character-points 5")
    bob.play("sheet import", JUNO), gm.play('ask Vex, Juno blaster vs 30 no "The alarm"')
    ann.play("as Vex answer dice 1,2,2,2,2")
    page = seated(gm, LANDSCAPE)
    row = page.locator("#log [data-name=Vex]")
    expect(row.get_by_text("Complication!")).to_be_visible()
    expect(row.get_by_text("Ann may still choose.")).to_be_visible()
    picture(page, "04")
    gm.play("ask Vex, Juno blaster vs 300 hidden"), ann.play("as Vex answer")
    card = newest(seated(bob))
    expect(card.locator("[data-name=Vex]")).to_have_text(re.compile(r"^\s*Vex\s*has rolled\s*$"))


def test_the_log_follows_through_a_change_of_size_but_not_a_reader_going_up(gm, seated):
    for _ in range(12):
        gm.play("1d6")
    page = seated(gm)
    tab(page, "play")
    expect(newest(page)).to_be_in_viewport(ratio=1)
    page.evaluate("""async () => {
        const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        await frame(); await frame();
        document.querySelector("#log").style.overflowAnchor = "none"; // as when its anchor is drawn anew
        // As when a prompt goes, and a card comes before the browser has told of the scroll.
        document.querySelector("#roller").style.display = "none";
        await frame();
        document.querySelector("#log .card:last-child").style.paddingTop = "200px";
        await frame(); await frame();
    }""")
    gm.play("1d6")
    expect(page.locator("[data-id='13']")).to_be_in_viewport(ratio=1)
    page.locator("#log").hover()
    page.mouse.wheel(0, -300)
    expect(page.locator("#below")).to_be_visible()


def test_a_new_table_is_asked_for_its_edition(browser, faults, server):
    page = device(browser, faults)
    page.goto(server.url)
    tab(page, "start")
    page.get_by_role("radio", name=re.compile("^D6")).check()
    edition = page.get_by_label("Edition")
    expect(edition).to_be_in_viewport(ratio=1)
    expect(edition.locator("option")).to_have_text([re.compile(r"^\w+: ")] * 5)
    expect(edition.locator(":checked")).to_have_text("1987: first edition")
    picture(page, "05")


def test_the_tracker_takes_back_only_the_fights_steps(gm, seated):
    lea = gm.seat("Léa")
    lea.play("sheet import", SELMA), gm.play("sheet import", TROLL)
    lea.play("1d6"), gm.play("fight start Selma against Troll")
    page = fight_tab(seated, lea)
    undo = page.locator("#fight").get_by_role("button", name="Undo", exact=True)
    expect(page.locator("#undo")).to_be_visible()
    expect(undo).to_have_count(0)
    lea.play("as Selma pass")
    undo.click()
    agree(page)
    expect(undo).to_have_count(0)


def test_the_undo_question_reads_an_entry_that_the_page_does_not_hold(gm, seated):
    lea = gm.seat("Léa")
    lea.play("3d6")
    for _ in range(41):
        gm.play("1d4")
    page = seated(lea)
    page.locator("#undo").click()
    expect(page.get_by_role("dialog")).to_contain_text("Léa · 3d6")


def test_counters_keep_their_order_and_a_duel_is_of_the_tables_game(gm, seated):
    gm.seat("Léa").play("sheet import", SELMA.replace("hp = 11", ""))
    gm.play("sheet set Selma counters stress 1")
    page = seated(gm)
    tab(page, "sheets")
    press(page, "Points for all")
    chips = page.get_by_role("group", name="Counter").get_by_role("button")
    expect(chips.filter(has_text="Stress")).to_have_attribute("aria-pressed", "false")
    picture(page, "06")
    page.keyboard.press("Escape")
    tab(page, "lab")
    press(page, "Duel")
    expect(page.get_by_label("The question, as a line")).to_have_value(re.compile("^duel fish8"))
