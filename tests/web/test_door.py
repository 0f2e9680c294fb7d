"""Getting a seat, getting it back and losing it, in a browser."""

from playwright.sync_api import expect

from tests.web.browsers import agree, device, double_tap, press, serious_faults, tab


def invited(browser, faults, gm, name):
    page = device(browser, faults)
    page.goto(f"{gm.url}/t/{gm.id}#invite={gm.invite}")
    page.get_by_label("Your name").fill(name)
    return page


def test_a_join_takes_one_seat_through_a_double_tap_lost_answers_and_a_reload(gm, proxy, browser, faults):
    page = invited(browser, faults, gm.at(proxy.url), "Yann")
    proxy.drop(), proxy.hang()
    double_tap(page.get_by_role("button", name="Take a seat"))
    while len(proxy.acts()) < 2:
        page.wait_for_timeout(50)
    page.reload()
    assert serious_faults(page) == []
    press(page, "Take a seat")
    expect(page.locator("#main")).to_be_visible()
    assert [seat["name"] for seat in gm.get().json()["seats"]] == ["GM", "Yann"]


def test_a_table_is_made_once_with_what_was_typed_before_a_reload(server, proxy, browser, faults):
    page, before = device(browser, faults), server.tables.count()
    page.goto(proxy.url)
    press(page, "Start a table")
    page.get_by_label("Table name").fill("The Salt Road")
    page.get_by_role("radio", name="Fish8").check()
    page.get_by_label("Ruleset").select_option("one-shot")
    page.reload()
    assert serious_faults(page) == []
    proxy.drop(times=2)
    double_tap(page.get_by_role("button", name="Start the table"))
    expect(page.get_by_label("Ruleset")).to_have_value("one-shot")
    expect(page.get_by_label("Invitation link")).to_be_visible()
    expect(page.locator("h1")).to_have_text("The Salt Road")
    assert server.tables.count() == before + 1


def test_thats_me_is_confirmed_in_one_tap_from_any_tab(gm, seated, browser, faults):
    gm.seat("Léa")
    screen, phone = seated(gm), invited(browser, faults, gm, "lea")
    tab(screen, "lab")
    press(phone, "Take a seat")
    press(phone, "That’s me")
    expect(screen.locator("#claim")).to_contain_text(phone.locator(".code").inner_text())
    phone.reload()
    expect(phone.locator(".code")).to_be_visible()
    press(screen, "Confirm")
    tab(phone, "seats")
    expect(phone.locator("#seated li")).to_have_text(["GM", "Léayou"])
    expect(screen.locator("#claim")).to_have_count(0)

    # The GM's own seat is worth a second question.
    other = invited(browser, faults, gm, "GM")
    press(other, "Take a seat")
    press(other, "That’s me")
    press(screen, "Confirm")
    expect(screen.get_by_role("dialog")).to_contain_text("every secret")
    press(screen, "Cancel")
    press(screen, "Refuse")
    expect(other.get_by_role("alert")).to_contain_text("did not confirm")


def test_a_reseated_phone_stays_and_a_removed_one_stays_out(gm, seated, browser, faults):
    lost = gm.seat("Léa")
    screen, phone = seated(gm), device(browser, faults)
    tab(screen, "seats")
    press(screen, "The seat of Léa")
    phone.goto(screen.get_by_label("Private link").input_value())
    expect(phone.locator("#main")).to_be_visible()
    press(screen, "Sign out the seat's other devices")
    press(screen, "Sign them out")
    expect(screen.locator("#toast")).to_contain_text("signed out")
    phone.reload()
    expect(phone.locator("#main")).to_be_visible()
    assert lost.get().status_code == 401

    press(screen, "Remove Léa")
    agree(screen)
    expect(phone.get_by_role("alert")).to_contain_text("You have no seat")
    assert gm.post("/seats", {"invite": gm.invite, "name": "Léa"}).status_code == 403
    renewed = screen.get_by_label("Invitation link").input_value().partition("=")[2]
    assert gm.post("/seats", {"invite": renewed, "name": "Tom"}).status_code == 200


def test_the_log_with_secrets_comes_second_and_asks_first(gm, seated):
    gm.play("secret 1d1000000 dice 765432")
    page = seated(gm)
    for name in ("As text (Markdown)", "For a spreadsheet (CSV)"):
        with page.expect_download() as players:
            page.get_by_role("button", name=name).first.click()
        page.get_by_role("button", name=name).last.click()
        with page.expect_download() as own:
            agree(page)
        assert ["765432" in file.value.path().read_text() for file in (players, own)] == [False, True]
