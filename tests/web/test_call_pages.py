"""Calls in the browser, with no line typed."""

import os
import re

from playwright.sync_api import expect

from tests.web.browsers import PHONE, device, double_tap, press, serious_faults, tab
from tests.web.test_evenings import sit

FELT = "navigator.vibrate = (pattern) => { window.felt = pattern; }; 0"


def picture(page, name):
    if folder := os.environ.get("PARAVENT_TEST_PICTURES"):
        page.screenshot(path=f"{folder}/{name}.png")


def test_from_an_empty_table_to_a_group_test_with_stakes(browser, faults, server):
    gm = device(browser, faults, PHONE, "fr-FR")
    gm.goto(server.url)
    press(gm, "Ouvrir une table")
    gm.get_by_label("Nom de la table").fill("La corniche")
    gm.get_by_role("radio", name="Fish8").check()
    press(gm, "Ouvrir la table")
    invitation = gm.get_by_label("Lien d’invitation").input_value()
    lea, tom, zoe = players = [sit(browser, faults, invitation, name, "fr-FR") for name in ("Léa", "Tom", "Zoé")]
    for place, (page, hero) in enumerate(zip(players, ("Aude", "Éloi", "Nour"), strict=True)):
        page.locator("#pregen-offer .primary").click()
        page.locator("dialog li button").nth(place).click()
        page.get_by_role("dialog").get_by_label("Nom").fill(hero)
        press(page, "Jouer ce personnage")
        expect(page.get_by_role("dialog")).to_have_count(0)
    tab(lea, "sheets")
    lea.evaluate(FELT)

    tab(gm, "play")
    press(gm, "Demander")
    form = gm.get_by_role("dialog")
    form.get_by_role("group", name="Trait").get_by_role("button").nth(1).click()
    press(form.get_by_role("group", name="Difficulté"), "4")
    form.get_by_label("En cas de réussite").fill("Vous passez « sans bruit » <b>")
    form.get_by_label("En cas d'échec").fill("Le garde # se retourne")
    expect(form.locator(".odds-each strong")).to_have_text([re.compile("%")] * 3)
    picture(gm, "form")
    assert serious_faults(gm) == []
    double_tap(form.get_by_role("button", name="Demander le test"))

    # It reaches her on another tab, with her odds, and she throws real dice.
    prompt = lea.locator("#called")
    expect(prompt.locator(".stakes li")).to_contain_text(["Vous passez 'sans bruit' <b>", "Le garde # se retourne"])
    expect(prompt.locator(".odds")).to_contain_text("Réussite")
    assert lea.evaluate("window.felt")
    picture(lea, "prompt")
    press(prompt, "Options")
    dice = int(re.search(r"\((\d+)\)", prompt.locator(".primary small").inner_text())[1])
    prompt.get_by_role("textbox", name="Vrais dés").fill(",".join("1" * dice))
    press(prompt, re.compile("^Lancer"))
    expect(prompt).to_have_count(0)

    # He has nothing to set, and taps once. The third is away, so the GM rolls for her.
    expect(tom.locator("#called .odds")).to_contain_text("Réussite")
    picture(tom, "one-tap")
    assert serious_faults(tom) == []
    double_tap(tom.locator("#called .primary"))
    card = gm.locator("#log .call")
    expect(card.locator(".verdict")).to_have_count(2)
    expect(card.locator("[data-name=Aude] .came-true")).to_have_text("→ Le garde # se retourne")
    expect(card.locator("[data-name=Nour]")).to_contain_text("en attente")
    picture(gm, "card")
    press(card, "Lancer pour Nour")
    expect(zoe.locator("#called")).to_have_count(0)
    for page in (gm, tom, zoe):
        expect(page.locator("#log .call")).to_have_count(1)
        expect(page.locator("#log .call .came-true")).to_have_count(3)
    picture(tom, "card-done")
    assert serious_faults(gm) == []

    # A hidden call leaves the trait to them, and the GM closes it on those who are slow.
    press(gm, "Demander")
    press(form.get_by_role("group", name="Difficulté"), "7")
    form.get_by_role("switch").check()
    press(form, "Demander en secret")
    tom.locator("#called select").select_option(index=1)
    picture(tom, "hidden")
    tom.locator("#called .primary").click()
    expect(card.last.locator(".verdict")).to_have_count(1)
    expect(tom.locator("#log .call").last.locator("[data-name=Éloi]")).to_have_text(re.compile("a lancé"))
    expect(tom.locator("#log .call").last).not_to_contain_text("7")
    press(card.last, "Fermer la demande")
    expect(zoe.locator("#called")).to_have_count(0)


def test_a_usual_call_is_three_taps_and_its_answer_one(gm, seated):
    lea = gm.seat("Léa")
    lea.play("pregen Aude Verlaine")
    phone, page = seated(lea), seated(gm)
    expect(phone.locator("#log .card").last).to_contain_text("Aude Verlaine is at the table.")
    tab(page, "play")
    for within, name in (("#quick-call", "fencing"), ("dialog", "5"), ("dialog", "Call for the test")):
        press(page.locator(within), name)
    prompt = phone.locator("#called")
    press(prompt, "Options")
    expect(prompt.get_by_label("Real dice")).to_be_visible()
    expect(prompt.get_by_label("Scores")).to_have_count(0)
    press(prompt, re.compile("^Answer, no roll"))
    expect(page.locator("#log .call")).to_contain_text("Fencing vs 5")
    expect(page.locator("#log .call .verdict")).to_have_text("YES")
