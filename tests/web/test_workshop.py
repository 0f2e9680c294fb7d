"""The lab's workshop and estimates, in a browser."""

import re

from playwright.sync_api import expect

from tests.web.browsers import device, press, serious_faults, tab


def workshop(browser, faults, url):
    page = device(browser, faults)
    page.goto(url)
    tab(page, "lab")
    press(page, "Workshop")
    return page


def test_a_game_made_in_the_form_is_rolled_from_a_second_phone(browser, faults, server):
    gm = workshop(browser, faults, server.url)
    gm.get_by_label("Name", exact=True).fill("Salt & <Iron>")
    gm.get_by_label("Sides of a die", exact=True).fill("8")
    gm.get_by_label("Outcome 1", exact=True).fill("Éclat")
    gm.get_by_label("Outcome 1: at least").fill("7")
    # One d8: a success from 4, and the best outcome from 7.
    expect(gm.locator("[data-stale=false]")).to_be_visible(timeout=60_000)  # two workers start cold
    expect(gm.locator(".heat tr").nth(1).locator("td")).to_have_text(["63%", "25%", "38%", "38%"])
    assert serious_faults(gm) == []
    gm.reload()
    expect(gm.get_by_label("Outcome 1", exact=True)).to_have_value("Éclat")
    press(gm, "Play this")
    expect(gm.locator("#title")).to_have_text("Salt & <Iron>")
    tab(gm, "seats")

    lea = device(browser, faults)
    lea.goto(gm.get_by_label("Invitation link").input_value())
    lea.get_by_label("Your name").fill("Léa")
    lea.keyboard.press("Enter")
    lea.get_by_label("Pool", exact=True).fill("3")
    press(lea, re.compile("^Roll"))
    tab(gm, "play")
    for page in (lea, gm):
        expect(page.locator("#log .card").last).to_contain_text(re.compile("ÉCLAT|AT A PRICE|SETBACK"))


def test_the_form_keeps_a_game_playable_and_names_its_own_boxes(browser, faults, server):
    page = device(browser, faults, locale="fr-FR")
    page.goto(server.url)
    tab(page, "lab")
    press(page, "Atelier")
    page.get_by_label("Le score").select_option("count")
    # One d6 that hits from 5, in a row that stays in view over the form.
    expect(page.locator(".glimpse > span").first).to_have_text(re.compile(r"^133\s%$"), timeout=60_000)
    expect(page.locator(".glimpse")).to_be_in_viewport()
    expect(page.locator(".glimpse")).to_contain_text("réserve")
    problem = page.locator(".workshop > .stack > .problem")
    for sides, said in (("", "«\xa0Faces d’un dé\xa0» demande un nombre entier."), ("0", "Faces d’un dé\xa0: il faut")):
        page.get_by_label("Faces d’un dé", exact=True).fill(sides)
        expect(problem).to_contain_text(said)


def test_a_fault_is_marked_and_a_link_carries_the_file_over_no_ones_work(browser, faults, server):
    author = workshop(browser, faults, server.url)
    press(author, "Text")
    box = author.get_by_label("The game's file")
    file = box.input_value() + "# " + "long " * 500
    box.fill(file.replace("highest(hand)", "highest(hnad)"))
    expect(author.locator(".faulty")).to_contain_text("hnad")
    expect(author.get_by_role("button", name="Play this")).to_be_disabled()
    box.fill(file)
    with author.expect_download() as download:
        press(author, "Download")
    assert download.value.path().read_text() == file
    press(author, "Link")
    link = author.get_by_role("dialog").get_by_role("textbox").input_value()

    friend = workshop(browser, faults, server.url)
    friend.get_by_label("Name", exact=True).fill("Mine")
    sent = []
    friend.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    friend.goto(link)
    expect(friend.get_by_label("The game's file")).to_have_value(file)
    expect(friend.locator(".heat")).to_be_visible()
    assert set(sent) - {f"{server.url}/ui/questions"} == {f"{server.url}/ui/trials"}  # the dice form asks its odds
    friend.get_by_label("Start from…").select_option(label="1. Mine")
    expect(friend.get_by_label("Name", exact=True)).to_have_value("Mine")


def test_tactics_are_tapped_and_an_estimate_is_the_same_in_its_file_and_by_its_link(browser, faults, server):
    page = workshop(browser, faults, server.url)
    press(page, "Simulate")
    page.get_by_text("Tactics of side B").click()
    page.locator("details[open]").get_by_label("Target").select_option("focus")
    line = page.locator("#lab textarea")
    expect(line).to_have_value(re.compile("against .* target focus$"))
    line.fill("simulate fish8 4 hp 6 defence 4 damage 3 against 4 hp 6 defence 4 damage 3 fights 200")
    with page.expect_response("**/questions") as asked:
        press(page, "Work it out")
    shown = asked.value.json()
    with page.expect_download() as download:
        press(page, "CSV")
    first = download.value.path().read_text("utf-8-sig").splitlines()[1]
    assert f",{shown['figure']['rows'][0][2]}," in first
    assert "estimate, ±" in first
    press(page, "Link")
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    assert "fights+200+seed+" in link
    other = device(browser, faults)
    other.goto(link)
    expect(other.locator(".answer .verdict")).to_have_text(shown["display"]["verdict"])
