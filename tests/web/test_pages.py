"""What the pages promise beyond an evening's path."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.web.browsers import LAPTOP, agree, device, newest, press, tab, type_line
from tests.web.characters import SELMA, TROLL
from tests.web.servers import Process, new_table


def test_what_people_type_stays_text(server, seated):
    tag = "<img src=x onerror=alert(1)>"
    gm = new_table(server.url, name=tag, gm=tag)
    gm.play("sheet import", SELMA.replace("Selma", tag).replace("Owes", tag).replace("vigour", f'"{tag}"'))
    gm.play(f"1L[{tag.replace('(1)', '')}] # {tag}")
    page = seated(gm, LAPTOP)
    expect(page.locator("h1")).to_have_text(tag)
    expect(newest(page)).to_contain_text(f"# {tag}")
    tab(page, "sheets")
    page.locator("#sheets .list button.grow").click()
    expect(page.locator(".sheet h2")).to_contain_text(tag)
    assert page.locator("img[src=x]").count() == 0


def test_a_phone_that_loses_the_network_misses_nothing_and_rolls_once(gm, seated):
    page = seated(gm.seat("Léa"))
    lost = []

    def lose_the_answer(route):
        lost.append(route.fetch().json()["id"])
        route.abort()

    page.route("**/lines", lose_the_answer, times=2)
    with page.expect_response("**/lines"):
        press(page, "Roll")
    assert (lost, len(gm.log())) == ([1, 1], 1)

    def sleep(hidden):
        page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    expect(page.locator("#log .card")).to_have_count(1)
    sleep(True)
    page.context.set_offline(True)
    gm.play("d6"), gm.play("d6")
    sleep(False)
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    page.context.set_offline(False)
    gm.play("d6")
    expect(newest(page)).to_have_attribute("data-id", "4")
    expect(page.locator("#log .card")).to_have_count(4)


def test_a_long_log_opens_at_its_end(gm, seated):
    for _ in range(50):
        gm.play("d6")
    page = seated(gm.seat("Léa"))
    expect(page.locator('[data-id="50"]')).to_be_in_viewport(ratio=0.9)
    press(page, "Earlier entries")
    expect(page.locator("#log .card")).to_have_count(50)


def test_the_line_box_completes_and_remembers(browser, faults, server):
    page = device(browser, faults, LAPTOP)
    page.goto(server.url)
    type_line(page, "fish8 4 vs 5 bonnus 1")
    expect(page.locator("#roller mark")).to_have_text("bonnus")
    box = page.get_by_label("Line", exact=True)
    box.fill("fish8 4 vs 5 ho")
    expect(page.locator(".chips button")).to_have_text(["hold"])
    page.keyboard.press("Tab")
    page.keyboard.type("1 dice 7,7,4")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_text("YES")
    expect(box).to_be_empty()
    page.keyboard.press("ArrowUp")
    expect(box).to_have_value("fish8 4 vs 5 hold 1 dice 7,7,4")


def test_the_language_and_the_theme_are_kept(browser, faults, server):
    page = device(browser, faults, color_scheme="dark")
    page.goto(server.url)
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    press(page, "Light or dark")
    press(page, "FR, français")
    expect(page.get_by_role("button", name="Lancer", exact=True)).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    type_line(page, "chances 2d6")
    expect(newest(page).locator(".plot rect")).to_have_count(11)


def test_the_editor_counts_points_and_keeps_a_blow_taken_meanwhile(server, seated):
    gm = new_table(server.url, "d6")
    page = seated(gm.seat("Léa"))
    tab(page, "sheets")
    press(page, "New character")
    page.get_by_label("Name", exact=True).first.fill("Oduya")
    expect(page.locator(".left")).to_contain_text("Attributes: 6D left")
    press(page, "dexterity: more")
    expect(page.locator(".left")).to_contain_text("Attributes: 5D+2 left")
    press(page, "Save")
    press(page, "Edit")
    page.get_by_label("Name", exact=True).first.fill("Oduya Marsh")
    gm.play("sheet set Oduya state wounded")
    press(page, "dexterity: more")
    press(page, "Save")
    expect(page.locator(".sheet h2")).to_contain_text("Oduya Marsh")
    [kept] = gm.play("sheet list")["characters"]
    assert (kept["name"], kept["state"], kept["owner"]) == ("Oduya Marsh", "wounded", "Léa")
    assert gm.play('sheet show "Oduya Marsh"')["sheet"]["data"]["attributes"]["dexterity"] == "2D+2"


def test_a_full_sheet_downloads_and_prints_on_one_page(server, seated):
    gm = new_table(server.url, "d6")
    names = ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")
    skills = (f"[skills.{name}]\n" + "".join(f'"{name} art {n}" = "4D"\n' for n in range(12)) for name in names)
    head = f'name = "Oduya"\nsystem = "d6"\nnotes = "{"A long story. " * 60}"\n[attributes]\n'
    lea = gm.seat("Léa")
    lea.play("sheet import", head + "".join(f'{name} = "3D"\n' for name in names) + "".join(skills))
    page = seated(lea)
    tab(page, "sheets")
    with page.expect_download() as download:
        press(page, "Download")
    assert "technical art 11" in download.value.path().read_text()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    page.emulate_media(media="print")
    expect(page.locator(".sheet").get_by_text("Technical art 11", exact=True)).to_be_visible()
    expect(page.locator("#tabs")).to_be_hidden()


def test_the_gm_sets_the_rules_and_players_read_them(gm, seated):
    page, player = seated(gm, LAPTOP), seated(gm.seat("Léa"))
    tab(page, "seats"), tab(player, "seats")
    page.locator("#settings").get_by_label("Ruleset").select_option("one-shot")
    agree(page)
    expect(player.locator("#settings").get_by_label("Variant")).to_have_value("a")
    expect(player.locator("#settings").get_by_label("Variant")).to_be_disabled()
    page.locator("#settings").get_by_label("Variant").select_option("")
    press(page, "Apply the changes")
    expect(player.locator("#settings").get_by_label("Variant")).to_have_value("")
    assert "yes-and" in gm.play("odds fish8 4 vs 5")["outcomes"]


def test_the_lab_draws_and_its_link_opens_for_anyone(browser, faults, gm, seated):
    page = seated(gm)
    tab(page, "lab")
    page.get_by_label("Roll A").fill("2d6")
    page.get_by_label("Roll B").fill("1d12")
    press(page, "Work it out")
    expect(page.locator(".plot polyline")).to_have_count(2)
    with page.expect_download() as download:
        press(page, "CSV")
    assert "2d6,1d12" in download.value.path().read_text()
    press(page, "Link")
    other = device(browser, faults)
    other.goto(page.get_by_role("dialog").get_by_role("textbox").input_value())
    expect(other.locator(".legend li")).to_have_text(["A. 2d6", "B. 1d12"])
    for tool in ("Studies", "Duel"):
        press(other, tool)
        asking = other.get_by_label("The question, as a line")
        expect(asking).to_have_value(re.compile(f"^{tool[:4].lower()}"))
        line = asking.input_value()
        with other.expect_response(lambda answer, line=line: line in (answer.request.post_data or "")) as asked:
            press(other, "Work it out")
        expect(other.locator(".chart figcaption").first).to_contain_text(
            asked.value.json()["figure"]["charts"][0]["title"]
        )


def test_the_lab_opens_on_a_duel_and_a_simulation_that_can_be_run(gm, seated):
    gm.play("sheet import", TROLL.replace("9173", "12")), gm.seat("Léa").play("sheet import", SELMA)
    page = seated(gm)
    tab(page, "lab")
    press(page, "Duel")
    press(page, "Work it out")
    expect(page.locator(".answer h2")).to_have_text("Selma against Troll")
    press(page, "Link")
    expect(page.get_by_role("dialog")).to_contain_text("only for those seated here")
    page.keyboard.press("Escape")
    press(page, "Simulate")
    expect(page.locator("#lab textarea")).to_have_value("simulate Selma against Troll")
    expect(page.locator(".answer")).to_have_count(0)


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_each_panel_fits_a_phone_and_names_its_controls(gm, seated, locale):
    gm.play("sheet import", SELMA), gm.play("sheet import", TROLL)
    gm.play("fight start Selma against 3 Troll")
    gm.play("200d6 # " + "long" * 50)
    page = seated(gm, locale=locale)
    expect(newest(page)).to_have_attribute("data-id", "4")
    for name in ("play", "sheets", "fight", "lab", "seats"):
        tab(page, name)
        wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.id)"
        assert page.locator("body, #log, #roller, #side > section").evaluate_all(wide) == []
        roles = page.locator("body").aria_snapshot()
        assert not re.findall(
            r"- (?:button|textbox|combobox|switch|radio|link|img)(?::.*| \[.*)?$", roles, re.MULTILINE
        )


GAME = """
from paravent.kit import *
_ = Messages(__file__)

class Toss(Roll):
    words = (Word("coins"),)
    summary = _.later("Toss coins.")
    count = Option(Word("count"), Number(1, 9), _.later("How many."), subject=True)
    lucky = Option(Word("lucky"), Switch(), _.later("One more."), False, common=True, origin=Origin.HOUSE)

    def dice(self):
        return Dice(pool(self.count + self.lucky, numbered(2)))

    def judge(self, own, opposing):
        return Verdict(SUCCESS if own.total > 2 else FAILURE)

SYSTEM = System(Toss.words[0], "Coins", Toss.summary, (Toss,))
"""


def test_a_game_from_another_package_gets_its_form(browser, faults, tmp_path):
    (tmp_path / "coins.py").write_text(GAME)
    (about := tmp_path / "coins-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: coins\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[paravent.systems]\ncoins = coins:SYSTEM\n")
    with Process(tmp_path / "tables.db", env=os.environ | {"PYTHONPATH": str(tmp_path)}) as server:
        page = device(browser, faults)
        page.goto(server.url)
        page.get_by_label("What to roll").select_option(label="Coins")
        press(page, "count: more")
        page.get_by_role("switch", name="Lucky house rule").check()
        expect(page.locator(".odds summary")).to_have_text("Success: 75%")
        press(page, "Roll")
        expect(newest(page).get_by_role("img")).to_have_count(2)
