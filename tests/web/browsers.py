"""Chromium, and one person's device in it."""

import os
import shutil
import socket
import time
from contextlib import contextmanager
from pathlib import Path

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
LANDSCAPE = PHONE | {"viewport": {"width": 667, "height": 340}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PATIENCE = 20_000  # milliseconds, for a busy machine
MISSING = (
    "no Chromium on PATH, so the pages were not tested: install it (apt-get install chromium), "
    "or give the path of Chrome in PARAVENT_TEST_CHROMIUM"
)
# Chromium is told that this is loopback. As for a phone on the local network, the page is then no secure context.
LAN_NAME = socket.gethostname().lower().partition(".")[0] + ".local"
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def chromium_path():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the lightest first
    return os.environ.get("PARAVENT_TEST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS)
        yield browser
        browser.close()


def device(browser, faults, size=PHONE, locale="en-GB", **more):
    """A page with storage of its own. A script's errors and what the security policy blocks go to `faults`."""
    page = browser.new_context(**size, locale=locale, reduced_motion="reduce", **more).new_page()
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: faults.append(error.stack or error.message))
    # Chromium logs each refused line, and each try to reach a stopped server, as a failed load.
    page.on(
        "console", lambda said: said.type == "error" and "Failed to load" not in said.text and faults.append(said.text)
    )
    page.on("response", lambda answer: answer.status == 500 and faults.append(answer.url))
    return page


def press(within, name):
    within.get_by_role("button", name=name, exact=isinstance(name, str)).click()


def agree(page):
    """Say yes to the question that the page asks."""
    page.locator("dialog .primary").last.click()


def double_tap(control, page=None):
    """A finger that bounces: two taps at one place, whatever is there by the second."""
    control.click(trial=True)  # waits until it is in view and ready
    box, page = control.bounding_box(), page or control.page
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tap = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    start = time.monotonic()
    tap(x, y)
    time.sleep(max(0, start + 0.12 - time.monotonic()))
    tap(x, y)


def serious_faults(page, within="document", rules=None):
    """What axe-core finds serious or critical in what the page now shows. `within` is an expression."""
    assert AXE.exists(), "axe-core is missing: run npm install"
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    options = {"resultTypes": ["violations"], "preload": False} | ({"runOnly": rules} if rules else {})
    found = page.evaluate(f"(options) => axe.run({within}, options).then((all) => all.violations)", options)
    return [
        f"{rule['id']}: {node['html'][:120]}: {node['failureSummary']}"
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]


def newest(page):
    return page.locator("#log .card").last


def tab(page, name):
    """On a wide screen the dice have no tab, since they are always in view."""
    if name != "play" or page.viewport_size["width"] < 760 or page.viewport_size["height"] <= 480:
        page.locator(f"#tabs [data-tab={name}]").click()


def type_line(page, line):
    tab(page, "play")
    if not page.locator("#roller .line").is_visible():
        page.locator("#roller .head > button").click()
    page.locator("#roller .line").fill(line)
    page.keyboard.press("Enter")
