"""The rules of every page, held on whatever each tab shows: a new screen is covered with no new test."""

import pytest
from playwright.sync_api import expect

from tests.web.browsers import LANDSCAPE, PHONE, double_tap, newest, serious_faults, tab
from tests.web.characters import SELMA, TROLL

TABS = ["play", "sheets", "fight", "lab", "seats"]
BOXES = "input:not([type], [readonly]):visible, input[type=text]:visible, textarea:visible"
# A button that asks a question stays busy until it is answered.
IDLE = "() => !([...document.querySelectorAll('dialog[open]')].at(-1) ?? document).querySelector('[aria-busy=true]')"

# Buttons that look alike and stand in a like place share their code, so one of each kind is tried. Those that are
# deepest in a screen come first: in a dialog, then whatever the last tap brought. Left out are file pickers, and
# a counter's minus and plus, where two quick taps mean two points.
NEXT_BUTTON = """(panel) => {
    const { tried, met } = (window.crawl ??= { tried: new Set(), met: new Map() });
    const within = [...document.querySelectorAll("dialog[open]")].at(-1);
    const kind = (one) => [
        panel.id, within?.ariaLabel, one.parentElement.closest("[id]:not([id^=P]), form")?.id,
        one.parentElement.className, one.className, one.querySelector("use")?.href.baseVal,
        one.className || one.parentElement.matches(".chips") ? "" : one.textContent,
    ].join();
    const leaves = (one) => one.matches("[aria-label=Close], :has([href='#i-back'])") || one.textContent === "Cancel";
    for (const section of (within ?? panel).querySelectorAll("details")) section.open = true;
    const fresh = [...(within ?? panel).querySelectorAll("button:enabled")]
        .filter((one) => one.checkVisibility() && !tried.has(kind(one)))
        .filter((one) => !one.matches(":has(+ [type=file]), .counter *"));
    for (const one of fresh) if (!met.has(kind(one))) met.set(kind(one), tried.size);
    const [next] = fresh.sort((a, b) => leaves(a) - leaves(b) || met.get(kind(b)) - met.get(kind(a)));
    if (next) tried.add(kind(next));
    return next;
}"""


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


@pytest.mark.parametrize("name", TABS)
def test_a_double_tap_whose_answer_is_lost_acts_once(gm, lea, proxy, seated, name):
    page = seated(gm.at(proxy.url))
    panel, tried = opened(page, name), []
    while True:
        page.wait_for_function(IDLE)
        if not (panel.is_visible() or page.locator("dialog[open]").count()):  # the last button led elsewhere
            tab(page, name)
        button = panel.evaluate_handle(NEXT_BUTTON).as_element()
        if button is None:
            if not page.locator("dialog[open]").count():
                break
            page.keyboard.press("Escape")
            continue
        label, sent, logged = button.evaluate("one => one.ariaLabel ?? one.textContent"), len(proxy.acts()), gm.log()
        proxy.mend(), proxy.drop(r"^(POST .*/lines|DELETE )")
        double_tap(button, page)
        page.wait_for_function(IDLE)
        # A button that its own deed took away may still be asking for its lost answer.
        earlier = {act.key for act in proxy.acts()[:sent]} - {None}
        acts = [act for act in proxy.acts()[sent:] if act.key not in earlier]
        assert len({(act.request, act.key) for act in acts}) == len({act.request for act in acts}), (label, acts)
        assert all(act.key for act in acts), label
        assert len(gm.log()) <= len(logged) + 1, label
        assert page.locator("#toast .problem").all_inner_texts() in ([], [""]), f"{label} was offered, and refused"
        tried.append(label)
    assert len(tried) >= 3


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
