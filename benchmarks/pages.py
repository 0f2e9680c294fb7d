"""How long a table takes to open on a slow phone, and what a first visit loads.

    python benchmarks/pages.py

The real `paravent serve` runs on loopback, and Chromium has a phone's screen and its processor slowed four times. Each
visit is a first one, with an empty cache, and lasts until the newest entry is drawn. The two tables take turns, and
the median counts. Bytes are all that came over the network by then, with headers and the end of the log.
"""

import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from paravent.table.tables import Tables

if TYPE_CHECKING:
    from playwright.sync_api import Browser

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.web.browsers import chromium, device
from tests.web.servers import Process

SMALL, LARGE, TURNS, SLOWED = 100, 10_000, 3, 4
RATIO, KILOBYTES = 1.5, 300
LINES = ("fish8 4 vs 5", "4d6k3", "face8 3", "d6 4D+1 vs 15", "2d6+3")


def fill(tables: Tables, size: int) -> str:
    """The path of a player's link to a table of so many entries."""
    session = tables.create(f"{size} entries", "fish8")
    seat = session.add_seat("Léa")
    for n in range(size):
        session.play(LINES[n % len(LINES)], seat)
    assert session.about().last == size
    return f"/t/{session.id}#token={session.grant(seat)}"


def visit(browser: "Browser", link: str, last: int) -> tuple[float, int]:
    page, loaded = device(browser, []), Counter[str]()
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    tools.on("Network.dataReceived", lambda part: loaded.update({part["requestId"]: part["encodedDataLength"]}))
    tools.on("Network.loadingFinished", lambda end: loaded.__setitem__(end["requestId"], end["encodedDataLength"]))
    start = time.perf_counter()
    page.goto(link, wait_until="commit")
    page.wait_for_function(f"() => document.querySelector('#log [data-id=\"{last}\"]')", timeout=60_000)
    seconds = time.perf_counter() - start
    page.context.close()
    return seconds, loaded.total()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Tables(f"{folder}/tables.db", seed=1) as tables:
            paths = {size: fill(tables, size) for size in (SMALL, LARGE)}
        with Process(f"{folder}/tables.db") as server, chromium() as browser:
            turns = [[visit(browser, server.url + path, size) for size, path in paths.items()] for _ in range(TURNS)]
    small, large = (statistics.median(seconds for seconds, _bytes in visits) for visits in zip(*turns, strict=True))
    most = max(loaded for turn in turns for _seconds, loaded in turn)
    print("| Measure | Measured | Target |\n|---|---|---|")
    times = f"{large / small:.2f}× ({large:.2f} / {small:.2f} s)"
    print(f"| Opening {LARGE:,} entries over opening {SMALL} | {times} | ≤ {RATIO}× |")
    print(f"| A first visit | {most / 1000:.0f} kB | < {KILOBYTES} kB |")


if __name__ == "__main__":
    main()
