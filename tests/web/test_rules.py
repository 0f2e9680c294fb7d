"""The rules of every page, held on whatever the pages show: a new form or button is covered with no new test."""

from operator import itemgetter

import pytest
from playwright.sync_api import expect

from paravent.systems import INSTALLED
from tests.web import cloudflared
from tests.web.browsers import LANDSCAPE, PHONE, newest, serious_faults, tab
from tests.web.characters import SELMA, TROLL
from tests.web.crawl import SECRET, Crawler, Findings
from tests.web.proxy import Proxy
from tests.web.servers import http, new_table, serving

TABS = ["play", "sheets", "fight", "lab", "seats"]
BOXES = "input:not([type], [readonly]):visible, input[type=text]:visible, textarea:visible"
RULESET = 'name = "Ours"\nsystem = "fish8"\n'
FILES = {"play": "", "fight": "", "sheets": SELMA, "lab": RULESET, "seats": RULESET}

# The least number of times that each must be put to the test, or the crawl has lost its way.
RULES = {"once": 60, "option": 10, "kept": 200, "asks": 40, "works": 200, "network": 150, "syntax": 500}
LOOKS = {"axe": 30, "fits": 50}


def evening(url, game):
    """A GM and three players, with characters, secrets, a call that waits and, if the game has them, a fight."""
    built_in = game in [system.word.en for system in INSTALLED]
    gm = new_table(url, game if built_in else None)
    _tom, lea, zoe = map(gm.seat, ("Tom", "Léa", "Zoé"))
    if built_in:
        gm.play("pregen all")
    else:
        gm.play(f"ruleset use {game}"), gm.play("sheet new Ada"), gm.play("sheet new Bo")
    hero, *_, foe = (one["word"] for one in sorted(gm.get(under="ui").json()["characters"], key=itemgetter("npc")))
    gm.play(f"sheet give {hero} Léa")
    for one in (hero, foe):
        gm.play(f"sheet set {one} gm-notes", SECRET)
    gm.play(f"secret 1d20 # {SECRET}"), lea.play("2d6")
    gm.play(f'ask {hero}, Tom yes "Across" no "A fall"')
    gm.send(f"fight start {hero} against 2 {foe}")
    return gm, lea, zoe


@pytest.fixture(scope="module")
def findings(browser, tmp_path_factory):
    found, faults, folder = Findings(), [], tmp_path_factory.mktemp("crawl")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", cloudflared.install(folder))
        patch.setattr("paravent.web.addresses.lan_addresses", lambda: ["127.0.0.2"])
        with serving(folder / "tables.db") as server, Proxy(server.url) as proxy:
            master, player, visitor = (Crawler(browser, faults, proxy, found) for _ in range(3))
            for place, game in enumerate([*(system.word.en for system in INSTALLED), "gambit"]):
                tabs = {name: file for name, file in FILES.items() if not place or name != "lab"}
                gm, lea, zoe = evening(server.url, game)
                master.visit(f"/t/{gm.id}#token={gm.token}", tabs, gm, zoe, zoe)
                gm, lea, zoe = evening(server.url, game)
                tabs.pop("lab", None)
                player.visit(f"/t/{gm.id}#token={lea.token}", tabs, gm, zoe, zoe)
            visitor.visit(f"/t/{gm.id}#invite={gm.invite}", {"play": ""})
            visitor.visit("/", {"start": "", "play": ""})
            host = server.doors.secret
            master.visit(f"/t/{gm.id}#token={gm.token}&host={host}", {"seats": RULESET}, gm, zoe, zoe)
            export = http.post(f"{server.url}/host/tables/{gm.id}/export", headers={"Paravent-Host": host}).text
            visitor.visit(f"/#host={host}", {"start": export})
    assert faults == []
    return found


@pytest.mark.parametrize(("rule", "least"), (RULES | LOOKS).items())
def test_a_rule_holds_on_every_kind_of_control(findings, rule, least):
    assert findings.broken[rule] == {}
    assert findings.checked[rule] >= least


@pytest.fixture
def lea(gm):
    """The second seat, at a table in the middle of a fight."""
    lea = gm.seat("Léa")
    lea.play("sheet import", SELMA), gm.play("sheet import", TROLL)
    gm.play("fight start Troll against Selma")
    lea.play("2d6"), gm.play("secret 1d20")
    return lea


def opened(page, name):
    tab(page, name)
    panel = page.locator(f"#{name}")
    expect(panel.locator("button:visible").first).to_be_visible()
    panel.locator("details").evaluate_all("all => all.forEach(one => { one.open = true })")
    return panel


def test_every_tab_is_listed_here(gm, seated):
    assert seated(gm).locator("#tabs button").evaluate_all("all => all.map(one => one.dataset.tab)") == TABS


def test_what_is_typed_outlives_another_seat_a_reload_and_the_language_button(gm, lea, seated):
    page, typed = seated(gm), {}
    for name in TABS:
        panel = opened(page, name)
        for box in (boxes := panel.locator(BOXES)).all():
            box.fill("3")
        typed[name] = boxes.count()
        focused = (boxes if typed[name] else panel.locator("button:visible")).last
        focused.focus()
        expect(page.locator(f'#log [data-id="{lea.play("d6")["id"]}"]')).to_be_attached()
        expect(focused).to_be_focused()
        assert panel.locator("details:not([open]):visible").count() == 0
    assert sum(typed.values()) >= 3
    with page.expect_navigation():
        page.locator("#language").click()
    for name in TABS:
        boxes = opened(page, name).locator(BOXES)
        expect(boxes).to_have_count(typed[name])
        assert boxes.evaluate_all("all => all.map(one => one.value)") == ["3"] * typed[name], name


@pytest.mark.parametrize(("size", "scheme", "locale"), [(PHONE, "light", "en-GB"), (LANDSCAPE, "dark", "fr-FR")])
def test_every_tab_fits_and_axe_finds_nothing_serious(gm, lea, seated, size, scheme, locale):
    page, found = seated(gm, size, color_scheme=scheme, locale=locale), []
    expect(newest(page)).to_be_in_viewport()
    expect(page.locator("#roller .go .primary")).to_be_in_viewport(ratio=1)
    assert page.locator("#log").bounding_box()["height"] > 200
    for name in TABS:
        opened(page, name)
        wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.id)"
        assert page.locator("body, #log, #roller, #side > section").evaluate_all(wide) == []
        found += serious_faults(page)
    assert found == []
