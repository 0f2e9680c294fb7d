"""Remake docs/images from the real pages: `python tools/screenshots.py`. It needs Chromium, like the pages' tests."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.web.browsers import PHONE, chromium, device, newest, tab  # noqa: E402
from tests.web.servers import Process, new_table  # noqa: E402

SCALE, GAP = 1.5, 30
SELMA = """
name = "Selma"
system = "fish8"
attributes = { agility = 3, vigour = 2, lore = 1, presence = 2 }
skills = { agility = { archery = 2, stealth = 1 }, presence = { haggling = 2 } }
defences = { parer = 3, esquive = 5 }
weapons.bow = { roll = "archery", damage = 4 }
counters = { hp = 11, arrows = 7 }
"""
BRIGAND = """
name = "Brigand"
system = "fish8"
npc = true
attributes = { vigour = 4 }
defences = { bloquer = 5 }
weapons.cudgel = { roll = "vigour", damage = 3 }
counters = { hp = 8 }
"""


def picture(page):
    page.evaluate("document.activeElement.blur()")
    page.wait_for_timeout(1500)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGBA")


def save(name, *pictures):
    """Side by side, with round corners."""
    width, height = pictures[0].size
    whole, corners = Image.new("RGBA", ((width + GAP) * len(pictures) - GAP, height)), Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), 24, fill=255)
    for place, one in enumerate(pictures):
        whole.paste(one, (place * (width + GAP), 0), corners)
    path = ROOT / "docs" / "images" / f"{name}.webp"
    path.parent.mkdir(exist_ok=True)
    whole.save(path, quality=85, method=6)


def main(browser, server):
    def opened(seat, **more):
        page = device(browser, [], PHONE, device_scale_factor=SCALE, **more)
        page.goto(f"{server.url}/t/{seat.id}#token={seat.token}")
        expect(newest(page)).to_be_attached()
        return page

    gm = new_table(server.url, gm="Noor")
    lea, tom = gm.seat("Léa"), gm.seat("Tom")
    lea.play("sheet import", SELMA)
    gm.play("sheet import", BRIGAND)
    gm.play("fight start Selma against 2 Brigand")
    gm.play("as Brigand-1 attack Selma with cudgel dice 1,2,4,7")
    lea.play("choose esquive")
    tom.play("2d6+1 dice 3,5 # the rope holds?")
    gm.play("secret 1d20")
    lea.play("as Selma archery vs 6 dice 8,7,5,2,3,4 # the lantern")

    gm.play('ask Selma stealth vs 5 yes "You reach the gate unseen" no "The dogs wake"')
    phone = opened(lea)
    rolling = picture(phone)
    gm.play("ask end")
    tab(phone, "sheets")
    sheet = picture(phone)
    dark = opened(gm, color_scheme="dark")
    tab(dark, "fight")
    save("phones", rolling, sheet, picture(dark))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Process(f"{folder}/tables.db") as started, chromium() as launched:
        main(launched, started)
