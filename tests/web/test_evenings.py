"""Whole evenings in a real browser, against a real server."""

import re

from playwright.sync_api import expect

from tests.web.browsers import LAN_NAME, LAPTOP, PHONE, agree, device, newest, press, tab, type_line
from tests.web.characters import SELMA, TROLL
from tests.web.servers import Process


def sit(browser, faults, invitation, name, locale="en-GB"):
    phone = device(browser, faults, PHONE, locale)
    phone.goto(invitation.replace("127.0.0.1", LAN_NAME))
    phone.locator("#join input").fill(name)
    phone.keyboard.press("Enter")
    expect(phone.locator("#roller")).to_be_visible()
    assert "#" not in phone.url
    assert phone.evaluate("isSecureContext") is False
    return phone


def test_a_gm_and_two_players(browser, faults, tmp_path):
    with Process(tmp_path / "tables.db") as server:
        gm = device(browser, faults, LAPTOP)
        gm.goto(server.url)
        gm.get_by_label("Table name").fill("The Salt Road")
        gm.get_by_role("radio", name="Fish8").check()
        expect(gm.get_by_label("Ruleset")).to_have_value("starter")
        gm.get_by_label("Ruleset").select_option("")
        press(gm, "Start the table")
        invitation = gm.get_by_label("Invitation link").input_value()
        lea, tom = sit(browser, faults, invitation, "Léa"), sit(browser, faults, invitation, "Tom")
        everyone = (gm, lea, tom)
        expect(gm.locator("#seated strong")).to_have_text(["GM", "Léa", "Tom"])

        # One sheet comes as a file, and one is pasted.
        tab(lea, "sheets")
        press(lea, "Import")
        with lea.expect_file_chooser() as picker:
            press(lea, "Choose files")
        picker.value.set_files({"name": "selma.toml", "mimeType": "text/plain", "buffer": SELMA.encode("utf-8-sig")})
        press(lea, "Import 1 character")
        tab(gm, "sheets")
        press(gm, "Import")
        gm.get_by_label("Paste stat blocks or a sheet").fill(TROLL)
        press(gm, "Import 1 character")
        expect(gm.locator(".sheet h2")).to_contain_text("Troll")

        # A tapped skill is rolled with real dice, and all see it.
        press(lea, re.compile("^Archery"))
        lea.get_by_label("Vs", exact=True).fill("6")
        expect(lea.locator(".odds summary")).to_have_text("Success: 41%")
        press(lea, "Options")
        lea.get_by_role("textbox", name="Real dice").fill("7 7 4 5 1")
        press(lea, re.compile("^Roll$"))
        for page in everyone:
            expect(newest(page).locator(".verdict")).to_have_text("YES, BUT…")
            expect(newest(page).get_by_role("img")).to_have_count(5)

        # The choice is hers alone.
        expect(lea.locator("#log .offers button")).to_have_count(1)
        expect(tom.locator("#log .offers button")).to_have_count(0)
        press(lea, "Take a plain NO instead")
        expect(newest(tom).locator(".verdict")).to_have_text("NO")

        press(gm, "Secret")
        type_line(gm, "1d1000000 dice 765432 # ambush")
        expect(newest(gm).locator(".verdict")).to_have_text("765432")
        for page in (lea, tom):
            expect(newest(page)).to_contain_text("A secret roll.")
            assert not re.search("765432|ambush|goats", page.content())
        press(gm, "Secret")

        tab(gm, "fight")
        gm.get_by_role("radiogroup", name="Troll").get_by_label("Side B").check()
        press(gm, "Start the fight")
        tab(lea, "fight")
        expect(lea.locator(".fighter[aria-current]")).to_contain_text("Selma")
        press(lea.locator(".prompt"), "Pass")
        expect(gm.locator(".move.attack").first).to_contain_text(re.compile(r"Selma.*\d+%"))
        gm.get_by_text("Real dice and options").click()
        gm.locator("#fight").get_by_role("textbox", name="Real dice").fill("7,4,4,4")
        gm.locator(".move.attack").first.click()
        expect(lea.locator("#fight .move.choose")).to_have_count(2)

        # The server dies while the attack waits for its defence, which she gives before it is back.
        server.stop(kill=True)
        expect(lea.locator("#connection")).to_have_text("Reconnecting…")
        press(lea.locator(".prompt"), re.compile("esquive"))
        server.start()
        expect(lea.locator(".fighter").first).to_contain_text("5 hp")
        expect(lea.locator("#connection")).to_be_empty()
        assert "9173" not in lea.content()

        tom.reload()
        type_line(tom, "2d6 dice 3,4")
        tab(lea, "play")
        for page in everyone:
            expect(newest(page).locator(".verdict")).to_have_text("7")
            shown = page.locator("#log .card").evaluate_all("cards => cards.map(card => +card.dataset.id)")
            assert shown == [1, 2, 3, 5, 6, 7, 8, 9, 10]  # the choice, entry 4, is on its roll's card

        tab(gm, "seats")
        press(gm, "Remove Tom")
        agree(gm)
        expect(tom.get_by_role("alert")).to_contain_text("You have no seat at this table.")


def make_character(page, name, attribute, skill, *, npc=False):
    tab(page, "sheets")
    press(page, "Nouveau personnage")
    form = page.locator(".editor")
    form.get_by_label("Nom", exact=True).fill(name)
    if npc:
        form.get_by_role("switch").check()
    for what, called in (("attribut", attribute), ("compétence", skill)):
        press(form, f"Ajouter\xa0: {what}")
        page.keyboard.type(called)
        press(form, f"{called}\xa0: plus")
    form.get_by_label("Esquive", exact=True).fill("4")
    press(form, "Ajouter\xa0: arme")
    page.keyboard.type("bâton")
    form.get_by_label("Jet", exact=True).fill(skill)
    form.get_by_label("Dégâts", exact=True).fill("3")
    form.get_by_label("Pv", exact=True).fill("10")
    press(form, "Enregistrer")
    expect(page.locator(".sheet .pool").nth(1)).to_have_text("4")


def test_a_one_shot_in_french_on_phones(browser, faults, tmp_path):
    with Process(tmp_path / "tables.db") as server:
        gm = device(browser, faults, PHONE, "fr-FR")
        gm.goto(server.url)
        press(gm, "Ouvrir une table")
        gm.get_by_label("Nom de la table").fill("La route du sel")
        gm.get_by_role("radio", name="Fish8").check()
        gm.get_by_text("Variantes", exact=True).click()
        gm.locator("#create").get_by_label("Variante").select_option("b")
        gm.locator("#create [data-key=ruleset]").select_option("")
        press(gm, "Ouvrir la table")
        invitation = gm.get_by_label("Lien d’invitation").input_value()
        lea, tom = (sit(browser, faults, invitation, name, "fr-FR") for name in ("Léa", "Tom"))
        make_character(lea, "Aude la Rousse", "adresse", "escrime")
        make_character(tom, "Éloi", "vigueur", "lutte")
        make_character(gm, "Brigand", "ruse", "bagarre", npc=True)

        # Variant B waits, and the bonus die is a real one too.
        press(lea, re.compile("^Escrime"))
        lea.get_by_label("Contre", exact=True).fill("5")
        press(lea, "Options")
        lea.get_by_role("textbox", name="Vrais dés").fill("8.4.2.3")
        press(lea, "Lancer")
        newest(lea).get_by_role("textbox").fill("8,2")
        newest(lea).locator(".offers button").first.click()
        expect(tom.locator("#toast .verdict")).to_have_text("OUI")

        tab(gm, "fight")
        gm.get_by_label(re.compile("^Brigand.: combien")).fill("2")
        gm.get_by_role("radiogroup", name="Brigand").get_by_label("Camp B").check()
        press(gm, "Commencer le combat")
        tab(lea, "fight")
        expect(lea.locator(".fighter")).to_have_count(4)
        lea.get_by_text("Vrais dés et options").click()
        lea.locator("#fight").get_by_role("textbox", name="Vrais dés").fill("1,2,3,3")
        lea.locator(".move.attack").first.click()
        expect(lea.locator(".fighter progress")).to_have_attribute("value", "7")

        tab(gm, "play")
        press(newest(gm), re.compile("^Annuler l'entrée"))
        expect(lea.locator(".fighter progress")).to_have_attribute("value", "10")
        expect(gm.locator(".card.undone")).to_contain_text("annulé")

        server.stop()
        server.start()
        tom.reload()
        press(tom, re.compile(r"^Pv\s: moins"))
        expect(tom.locator(".counter output")).to_have_text("9")

        tab(gm, "seats")
        with gm.expect_download() as download:
            press(gm.locator("#players-copy"), "En texte (Markdown)")
        kept = download.value.path().read_text()
        assert download.value.suggested_filename == "journal-public.md"
        assert all(part in kept for part in ("# La route du sel", "variante b", "Aude la Rousse", "annulé"))
