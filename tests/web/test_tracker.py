"""The Fight tab."""

import re

import pytest
from playwright.sync_api import expect

from tests.fights.cast import SHEETS
from tests.web.browsers import LANDSCAPE, agree, double_tap, newest, press, serious_faults, tab
from tests.web.characters import SELMA, TROLL
from tests.web.servers import new_table

VEX, JUNO, SENTRY = SHEETS.split("---")[3:6]


@pytest.fixture
def lea(gm):
    seat = gm.seat("Léa")
    seat.play("sheet import", SELMA), gm.play("sheet import", TROLL)
    gm.play("fight start Selma against 2 Troll")
    return seat


@pytest.fixture
def squad(server):
    """A GM with a model trooper, and two players."""
    gm = new_table(server.url, "d6")
    ann, bob = gm.seat("Ann"), gm.seat("Bob")
    ann.play("sheet import", VEX), bob.play("sheet import", JUNO), gm.play("sheet import", SENTRY)
    return gm, ann, bob


def fight_tab(seated, seat, *size):
    page = seated(seat, *size)
    tab(page, "fight")
    return page


def test_a_round_of_two_heroes_against_five_troopers_costs_the_gm_four_taps(squad, seated):
    gm, ann, bob = squad
    page = fight_tab(seated, gm)
    page.get_by_label("How many of Sentry").fill("5")
    page.get_by_role("radiogroup", name="Sentry").get_by_label("Side B").check()
    press(page, "Start the fight")
    line = page.locator("#awaited")
    expect(line).to_contain_text("Waiting for Juno, Vex to declare.")
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")

    def tap(name):
        button = page.locator(".prompt").get_by_role("button", name=re.compile(name))
        expect(button).to_be_in_viewport(ratio=1)
        button.click()

    ann.play("as Vex declare 1"), bob.play("as Juno declare 1")
    tap("Declare 1 action")
    expect(line).to_contain_text("Waiting for Juno, Vex to act.")
    bob.play("as Juno attack Sentry-1"), ann.play("as Vex attack Sentry-2")
    tap("Against Juno: none")
    tap("Against Vex: dodge")
    tap(r"All attack Vex.*%")
    expect(line).to_contain_text("Waiting for Vex to answer Sentry-1…5.")
    ended = ann.play("choose dodge")
    assert "End of round 1" in ended["text"]
    assert ended["text"].count("→ Vex") >= 5
    expect(line).to_contain_text("Round 2")
    assert page.evaluate("window.taps") == 4
    assert "Waiting for" not in page.locator("#log").text_content()


@pytest.mark.parametrize("first", ["heroes", "troopers"])
def test_under_the_second_edition_too(squad, seated, first):
    """Each hero shoots and nobody is hit, so that the GM has every answer to give."""
    gm, ann, bob = squad
    gm.play("set edition 2e"), gm.play("fight start Vex, Juno against 5 Sentry guided")
    page = fight_tab(seated, gm)
    line = page.locator("#awaited")
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")

    def tap(name):
        button = page.locator(".prompt").get_by_role("button", name=re.compile(name))
        expect(button).to_be_in_viewport(ratio=1)
        button.click()

    def heroes():
        for seat, name in ((bob, "Juno"), (ann, "Vex")):
            expect(line).to_contain_text(f"Waiting for {name} to act.")
            seat.play(f"as {name} attack Sentry-1 vs 900")
            tap(f"Against {name}: none")

    def troopers():
        tap(r"All attack Vex.*%")
        expect(line).to_contain_text("Waiting for Vex to answer Sentry-1…5.")
        ann.play("choose dodge mod +100D")

    tap("Roll initiative")
    expect(line).to_contain_text("to act.")
    if ("Sentry" in line.text_content()) != (first == "troopers"):
        gm.play("fight swap")  # stands for the other fall of the dice
    for side in (heroes, troopers) if first == "heroes" else (troopers, heroes):
        side()
    expect(line).to_contain_text("Round 2")
    assert page.evaluate("window.taps") == 4


def test_actions_range_and_cover_are_tapped_and_the_defender_is_told(squad, seated):
    gm, ann, _bob = squad
    gm.play("set initiative yes"), gm.play("fight start Vex against 2 Sentry")
    if "Vex" not in gm.play("fight initiative")["awaited"]["fighters"]:
        gm.play("fight swap")
    page = fight_tab(seated, ann)
    prompt = page.locator(".prompt")
    expect(prompt.get_by_role("button", name="Declare 2 actions")).to_be_in_viewport(ratio=1)
    press(prompt, "Declare 2 actions")
    expect(prompt.get_by_role("button", name="Declare 3 actions")).to_be_hidden()
    prompt.get_by_text("Range, cover, real dice…").click()
    prompt.get_by_label("Range", exact=True).select_option("medium")
    prompt.get_by_label("Cover", exact=True).select_option("other…")
    prompt.get_by_label("cover: value").fill("3D")
    press(prompt, "mod +1D"), press(prompt, "mod: more")
    assert serious_faults(page) == []
    prompt.locator(".move.attack").first.click()
    expect(page.locator(".prompt.idle")).to_be_visible()
    assert gm.log()[-1]["line"].endswith(" mod +1D+1 range medium cover 3D")
    asked = fight_tab(seated, gm).locator(".prompt")
    expect(asked).to_contain_text(re.compile(r"Attacked by Vex: .+, mod \+1D\+1, range medium, cover 3D\."))
    expect(asked.locator(".move.choose").first).to_contain_text("1D off it")


def test_a_grenade_catches_those_who_are_picked(squad, seated):
    gm, ann, _bob = squad
    ann.play("sheet set Vex weapon grenade roll grenade damage 5D blast 5D/4D/3D")
    gm.play("as Sentry standing none"), gm.play("fight start Vex against 3 Sentry")
    prompt = fight_tab(seated, ann).locator(".prompt")
    prompt.get_by_text("Caught in the blast").click()
    prompt.get_by_label("Sentry-3").select_option("zone 2")
    press(prompt, re.compile("^Grenade → Sentry-1 Sentry-1 zone 1, Sentry-3 zone 2"))
    expect(prompt).to_contain_text("Nothing for you")
    assert gm.log()[-1]["line"] == 'as Vex attack "Sentry-1" zone 1, "Sentry-3" zone 2 with grenade'


def test_a_groups_chance_is_that_of_all_its_copies(squad):
    gm, _ann, _bob = squad
    gm.play("set initiative yes"), gm.play("fight start 2 Sentry against Vex")
    gm.play("sheet set Sentry-2 state wounded")
    if "Vex" in gm.play("fight initiative")["awaited"]["fighters"]:
        gm.play("fight swap")
    group, first = gm.get(under="ui").json()["fight"]["hands"][:2]
    together, alone = (next(move["chance"] for move in hand["moves"] if move["target"]) for hand in (group, first))
    assert min(alone, 1 - alone) > 0
    assert abs(together - alone) > 0.05


def test_the_table_keeps_who_is_unique_and_the_copies_if_asked(squad, seated):
    gm, ann, _bob = squad
    fight_tab(seated, gm).get_by_label("Sentry is unique").click()
    elsewhere = fight_tab(seated, gm)
    expect(elsewhere.get_by_label("Sentry is unique")).to_be_checked()
    assert "Sentry" not in str(ann.log())
    elsewhere.get_by_label("Sentry is unique").click()
    expect(elsewhere.get_by_label("How many of Sentry")).to_be_visible()
    press(elsewhere, "Start the fight")
    elsewhere.get_by_text("Add or remove fighters").click()
    press(elsewhere, "End the fight, and keep the copies")
    agree(elsewhere)
    expect(elsewhere.locator(".sides li", has_text="Sentry-1")).to_be_visible()


def test_a_deed_is_offered_only_when_it_can_be_done(squad, seated):
    gm, ann, _bob = squad
    ann.play("sheet set Vex technical 2D")
    page = seated(ann)
    tab(page, "sheets")
    page.locator("summary", has_text="Take damage").click()
    expect(page.get_by_role("button", name="Take damage")).to_be_disabled()
    for _die in range(4):
        press(page.locator(".deed[open]"), "code +1D")
    expect(page.locator(".deed[open]").get_by_label("Code", exact=True)).to_have_value("4D")
    expect(page.get_by_role("button", name="Take damage")).to_be_enabled()
    aid = page.locator(".deed", has_text="Give first aid")
    expect(aid).to_have_count(0)
    gm.play("sheet set Sentry state wounded"), gm.play("sheet set Juno state wounded")
    expect(aid.locator("option")).to_have_text(["Juno"])


def test_an_edition_shows_the_switches_that_it_turns_on(squad, seated):
    page = seated(squad[0])
    tab(page, "seats")
    rules = page.get_by_role("group", name="Rules in force")
    expect(rules.get_by_label("Initiative")).not_to_be_checked()
    rules.get_by_label("Edition").select_option("2e")
    expect(rules.get_by_label("Initiative")).to_be_checked()
    rules.get_by_label("Wild", exact=True).uncheck()
    press(page, "Apply the changes")
    expect(page.get_by_role("button", name="Apply the changes")).to_be_hidden()
    assert squad[0].get(under="ui").json()["defaults"] == {"edition": "2e", "wild": "no"}


def test_a_second_tap_does_not_answer_for_a_player_but_the_gm_may(gm, lea, seated):
    lea.play("as Selma pass")
    page = fight_tab(seated, gm)
    press(page.locator(".prompt"), "Troll-1")
    double_tap(page.locator(".move.attack"))
    expect(page.locator("#awaited")).to_contain_text("Waiting for Selma to answer Troll-1.")
    expect(page.locator("#fight .move.choose")).to_have_count(0)
    press(page, "Play for Selma…")
    press(page.locator("dialog"), "Against Troll-1: esquive (4)")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Next round")
    expect(page.locator("dialog")).to_contain_text("Go on without Troll-2?")
    agree(page)
    expect(page.locator("#awaited")).to_contain_text("Round 2")


def test_options_last_one_move_of_one_fighter(squad, seated):
    gm, ann, _bob = squad
    gm.play("set edition reup"), gm.play("fight start 2 Sentry against Vex")
    ann.play("as Vex declare 2"), ann.play("as Vex move")
    page = fight_tab(seated, gm)
    prompt = page.locator(".prompt")

    def options_of(name):
        press(prompt, name)
        prompt.get_by_text("Range, cover, real dice…").click()
        return prompt.get_by_label("Mod", exact=True)

    options_of("Sentry-1").fill("+1D")
    expect(options_of("Sentry-2")).to_have_value("")
    expect(options_of("Sentry-1")).to_have_value("+1D")
    prompt.get_by_text("Other moves").click()
    press(prompt, re.compile("^Dodge"))
    expect(prompt.get_by_label("Mod", exact=True)).to_have_value("")
    assert gm.log()[-1]["line"] == "as Sentry-1 dodge mod +1D"


def test_a_player_taps_a_target_then_a_weapon(gm, lea, seated):
    gm.play("set typed-dice no")
    page = fight_tab(seated, lea, LANDSCAPE)
    press(page, "Aim at Troll-2")
    page.locator(".prompt summary", has_text="Options").click()
    expect(page.locator("#fight").get_by_label("Real dice")).to_have_count(0)
    press(page.locator(".prompt"), "hold: more")
    page.locator(".move.attack").click()
    expect(page.locator(".prompt.idle")).to_be_visible()
    assert gm.log()[-1]["line"] == "as Selma attack Troll-2 with bow hold 1"
    press(page.get_by_role("group", name="When Selma is attacked"), "parer")
    expect(page.locator(".standing [aria-pressed=true]")).to_have_text("parer")


def test_only_the_defender_sees_what_each_defence_is_worth(gm, lea, seated):
    tom = gm.seat("Tom")
    gm.play("as Troll-1 attack Selma")
    page = seated(lea)
    expect(newest(page).locator(".choice")).to_have_text(["Defend with parer (3)", "Defend with esquive (4)"])
    # It stays over the cards that follow, which must not show through.
    expect(newest(page)).to_have_css("background-color", "rgb(255, 252, 244)")
    press(page.locator("#awaited"), "Your move")
    expect(page.locator(".move.choose").last).to_have_text("Against Troll-1: esquive (4)")
    expect(page.locator(".move.choose").last).to_be_in_viewport(ratio=1)
    others = tom.get(under="ui").json()["fight"]
    assert (others["ratings"], others["hands"], others["copies"]) == ({}, [], [])


def test_a_fighter_with_no_weapon_is_told_what_to_do(gm, lea, seated):
    lea.play("sheet import", SELMA.replace('[weapons.bow]\nroll = "archery"\ndamage = 4\n', ""))
    expect(fight_tab(seated, lea).locator(".prompt")).to_contain_text("No weapon to attack with.")


def test_an_npc_fights_as_copies_unless_it_is_unique(squad, seated):
    gm, _ann, _bob = squad
    gm.play("sheet set Sentry state wounded")
    page = fight_tab(seated, gm)
    expect(page.locator(".sides li", has_text="Sentry")).to_contain_text("wounded")
    press(page, "Start the fight")
    expect(page.locator(".fighter").last).to_have_text(re.compile("Sentry-1.*unharmed"))
    page.get_by_text("Add or remove fighters").click()
    press(page, "Add beside Sentry-1")
    expect(page.locator(".fighter").last).to_contain_text("Sentry-2")
    page.get_by_label("Sentry is unique").click()
    expect(page.get_by_label("Sentry is unique")).to_be_checked()
    press(page, "Add beside Sentry-1")
    expect(page.locator(".fighter").last).to_have_text(re.compile(r"Sentry\W*wounded"))
    for name in ("Vex", "Juno", "Sentry-1", "Sentry-2"):
        gm.play(f"fight remove {name}")
    expect(page.locator(".fighter")).to_have_count(1)
    expect(page.get_by_role("button", name=re.compile("^Remove"))).to_have_count(0)
