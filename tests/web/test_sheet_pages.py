"""Making a character in the form, and rolling from its sheet."""

import pytest
from playwright.sync_api import expect

from tests.web.browsers import LAPTOP, agree, double_tap, newest, press, serious_faults, tab
from tests.web.characters import SELMA
from tests.web.servers import new_table


def test_the_editor_follows_a_ruleset(gm, seated):
    gm.play("ruleset use one-shot")
    lea, tom = gm.seat("Léa"), gm.seat("Tom")
    page = seated(lea, LAPTOP)
    press(page, "New character")
    form = page.locator(".editor")
    form.get_by_label("Name", exact=True).fill("Iris")
    expect(form.locator("h3")).to_have_text(["agility", "vigour", "lore", "presence"])
    expect(form.get_by_role("button", name="Remove")).to_have_count(0)
    form.get_by_label("Vigour", exact=True).fill("6")
    press(form, "brawling: more")
    expect(form.get_by_label("Hp", exact=True)).to_have_attribute("placeholder", "18")
    expect(form.locator(".left")).to_contain_text("Attributes: 1 too many")
    press(form, "Remarks: 2")
    expect(form.locator(".warning").first).to_be_in_viewport()
    press(form, "hp: more")
    press(form, "Save")

    expect(page.locator(".counter output")).to_have_text("19")
    expect(page.locator(".sheet")).to_contain_text("* From a formula")
    expect(newest(page)).to_contain_text("Iris is at the table.")
    expect(newest(page)).not_to_contain_text("formula")
    assert lea.play("odds as Iris brawling")["text"].count("fish8 7") == 1
    assert tom.log()[-1]["text"] == "Iris is at the table."


@pytest.mark.parametrize("typed", ["Sneak", "sneak "])
def test_a_skill_that_the_game_knows_files_itself(server, seated, typed):
    page = seated(new_table(server.url, "d6").seat("Léa"), LAPTOP)
    press(page, "New character")
    skills = page.get_by_role("group", name="Skills", exact=True)
    press(skills, "Add: skill")
    expect(skills.locator("datalist option", has_text="sneak")).to_have_count(1)
    page.keyboard.type(typed)
    expect(page.locator(".named select")).to_have_value("perception")
    press(page, f"{typed.strip()}: more")
    expect(page.locator(".named .stepper input")).to_have_value("2D+1")


def test_a_tapped_trait_is_rolled_and_that_ends_creation(gm, seated):
    lea = gm.seat("Léa")
    lea.play("sheet new Orla face8 action 3, savoir 2, reserve 3")
    page = seated(lea, LAPTOP)
    expect(page.locator(".sheet .left")).to_contain_text("4 left")
    page.locator(".trait", has_text="Savoir (knowledge)").click()
    press(page.locator("#roller"), "reserve: more")
    page.locator("#roller .go .primary").click()
    expect(page.locator(".counter output")).to_have_text("2")
    expect(page.locator(".sheet .left")).to_have_count(0)


def test_a_sheet_that_is_handed_over_opens_and_the_gm_sees_how_everyone_is(gm, seated):
    gm.play("sheet import", SELMA)
    player, page = seated(gm.seat("Léa"), LAPTOP), seated(gm)
    gm.play("sheet give Selma Léa")
    expect(player.locator(".sheet h2")).to_contain_text("Selma")
    tab(page, "sheets")
    expect(page.locator("#sheets .list small")).to_have_text("Léa · hp 11")


def test_the_list_leads_to_an_import(gm, seated):
    page = seated(gm, LAPTOP)
    tab(page, "sheets")
    press(page, "Import")
    page.locator("#sheets textarea").fill(SELMA)
    press(page, "Import 1 character")
    expect(page.locator(".sheet h2")).to_contain_text("Selma")


def test_a_ruleset_from_a_file_says_first_what_will_change(gm, seated):
    gm.play("sheet import", SELMA)
    file = gm.play("ruleset export one-shot")["file"]["content"].encode()
    page = seated(gm)
    page.locator("#ruleset + input").set_input_files({"name": "ours.toml", "mimeType": "text/plain", "buffer": file})
    expect(page.get_by_role("dialog")).to_contain_text("Selma gains:")
    assert len(gm.log()) == 1
    agree(page)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert gm.log()[-1]["ruleset"]["name"] == "One evening of Fish8"


def test_a_setting_that_outlasts_a_ruleset_is_named_in_french(gm):
    gm.play("set variant b")
    answer = gm.play("ruleset use one-shot", headers={"Accept-Language": "fr"})
    assert "variante" in answer["display"]["notes"][-1]


def test_a_half_made_character_outlasts_the_page_and_is_saved_once(gm, seated, proxy):
    lea = gm.seat("Léa")
    page = seated(lea.at(proxy.url), LAPTOP)
    press(page, "New character")
    page.get_by_label("Name", exact=True).fill("Iris")
    press(page, "Add: weapon")
    page.get_by_label("Damage", exact=True).fill("3")
    page.locator("#language").click()
    expect(page.get_by_label("Nom", exact=True)).to_have_value("Iris")
    page.locator("#language").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Iris")
    page.goto(proxy.url)
    page.go_back()

    press(page, "Save")
    expect(page.locator(".named .problem")).to_have_text("A name is needed.")
    weapon = page.get_by_label("Weapon", exact=True)
    expect(weapon).to_be_focused()
    assert serious_faults(page) == []
    page.keyboard.type("ax")
    gm.play("sheet new Brute fish8")
    expect(newest(page)).to_be_visible()
    page.keyboard.type("e")
    expect(weapon).to_have_value("axe")

    proxy.drop(pattern=r"POST /api/.*/lines")
    double_tap(page.get_by_role("button", name="Save"))
    expect(page.locator(".sheet")).to_contain_text("axe: damage 3")
    assert [entry["text"] for entry in lea.log()].count("Iris is at the table.") == 1


def test_the_editor_points_at_faults_and_respects_what_happens_meanwhile(server, seated):
    gm = new_table(server.url, "d6")
    lea = gm.seat("Léa")
    lea.play("sheet new Jo d6 dexterity 3D+1, armor 1D, cp 5")
    page = seated(lea, LAPTOP)
    expect(page.locator(".trait").first).to_have_text("Dexterity3D+1 →2D+1")
    assert serious_faults(page) == []
    press(page, "Edit")
    knowledge = page.get_by_label("Knowledge", exact=True)
    knowledge.fill("")
    press(page, "Save")
    expect(knowledge).to_have_accessible_description("“knowledge” has no value.")
    knowledge.fill("lots")
    expect(page.locator(".box .problem")).to_contain_text("It takes a dice code")
    expect(page.locator(".editor")).not_to_contain_text("attributes.knowledge")
    knowledge.fill("3D")
    gm.play("sheet set Jo state wounded, cp 2")
    press(page, "Save")
    expect(page.locator(".counter output")).to_have_text("2")
    expect(page.get_by_label("State")).to_have_value("wounded")

    press(page, "Edit")
    knowledge.fill("4D")
    gm.play("sheet remove Jo")
    expect(page.locator(".editor footer")).to_contain_text("Jo was removed")
    expect(page.get_by_role("button", name="Save")).to_have_count(0)
    expect(knowledge).to_have_value("4D")


def test_replacing_giving_and_removing_ask_first(gm, seated):
    gm.seat("Léa").play("sheet import", SELMA)
    gm.play("sheet new Brute fish8")
    page = seated(gm, LAPTOP)
    question = page.locator("dialog")

    def owners():
        return {one["name"]: one["owner"] for one in gm.play("sheet list")["characters"]}

    page.locator("#sheets button", has_text="Brute").click()
    press(page, "Edit")
    page.get_by_label("Name", exact=True).fill("selma")
    press(page, "Save")
    expect(question).to_contain_text("Léa plays it, and will lose it.")
    press(question, "Cancel")
    press(page, "Cancel")
    agree(page)
    page.get_by_label("Played by").select_option("Léa")
    expect(question).to_contain_text("notes included")
    press(question, "Cancel")
    expect(page.get_by_label("Played by")).to_have_value("")
    double_tap(page.get_by_role("button", name="Remove"))
    assert owners() == {"Brute": None, "Selma": "Léa"}
    agree(page)
    expect(page.locator("#sheets .list li")).to_have_count(1)
