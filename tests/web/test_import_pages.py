"""An import is shown, corrected and agreed to before it is saved."""

from playwright.sync_api import expect

from tests.web.browsers import LAPTOP, agree, double_tap, press, serious_faults, tab

SIX = "Dex 3D, Kno 2D, Mec 2D, Per 2D, Str 2D, Tec 2D"
CAST = f"Ann\n{SIX}\nSkills: con 4D, dodge lots\n\nOrc\nMight 4D, Agility 2D, Wit 1D, Charm 1D\n\nBo\n{SIX}\n"


def importing(page, text):
    tab(page, "sheets")
    press(page.locator("#sheets"), "Import")
    page.get_by_label("Paste stat blocks or a sheet").fill(text)
    return page


def test_a_corrected_preview_outlives_a_reload_and_is_saved_by_one_line(gm, seated):
    page = importing(seated(gm), CAST)
    files = {"cy.txt": f"Cy\n{SIX}", "milk.txt": "Milk, eggs."}
    page.locator(".importer [type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    )
    expect(page.locator(".importer mark")).to_have_text("dodge lots")
    expect(page.locator(".importer")).to_contain_text("Might, Agility, Wit, Charm")
    expect(page.locator(".importer")).to_contain_text("No character was found")
    ann = page.get_by_role("article", name="Ann")
    ann.get_by_label("Con", exact=True).fill("lots")
    expect(ann.get_by_role("alert")).to_be_visible()
    ann.get_by_label("Con", exact=True).fill("5D")
    ann.get_by_label("Name").fill("Anna")
    page.get_by_label("Import Bo").uncheck()
    page.reload()
    tab(page, "sheets")
    expect(page.locator(".importer mark")).to_be_visible()
    assert (serious_faults(page), gm.log()) == ([], [])
    double_tap(page.get_by_role("button", name="Import 2 characters"))
    expect(page.locator("#toast")).to_contain_text("Anna, Cy")
    assert len(gm.log()) == 1
    assert [one["npc"] for one in gm.play("sheet list")["characters"]] == [True, True]
    assert gm.play("as Anna con")["pool"] == "5D"


def test_a_players_character_is_replaced_only_on_a_yes(gm, seated):
    lea = gm.seat("Léa")
    lea.play("sheet import", f"Ann\n{SIX}")
    page = importing(seated(gm), f"Ann\n{SIX}\nCapsule: A traitor.")
    press(page, "Import 1 character")
    expect(page.locator("dialog")).to_contain_text("Léa will see the new sheet, with its notes")
    assert "traitor" not in lea.play("sheet show Ann")["text"]
    agree(page)
    expect(page.locator("#toast")).to_contain_text("Ann")
    assert "traitor" in lea.play("sheet show Ann")["text"]


def test_on_a_wide_screen_the_source_stands_beside_what_was_read(gm, seated):
    found = importing(seated(gm, LAPTOP), f"Ann\n{SIX}").get_by_role("article", name="Ann")
    source, values = (found.locator(part).bounding_box() for part in (".source", ".values"))
    assert source["x"] + source["width"] <= values["x"]
    expect(found.locator(".source > div").first).not_to_have_css("color", "rgba(0, 0, 0, 0)")
