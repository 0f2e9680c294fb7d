"""The single program against the installed command: the time from its start to its first page, and its size.

Each figure is the median of seven starts, taken in turn after one that fills the disk's cache. A first start makes
its database, and a later one finds it. CPU time runs to the end of the process, so it counts the tidying up too.

Run, on Linux or macOS: python tools/package.py --no-test, then .venv/bin/python benchmarks/package.py
"""

import os
import re
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

INSTALLED, PACKAGED = Path(sys.executable).with_name("paravent"), Path(__file__).parents[1] / "dist/paravent"
TIMES, MEGABYTES, STARTS = 3, 80, 7


def start(program, database):
    """Seconds to the first page, and seconds of CPU."""
    before, began = os.times(), time.perf_counter()
    command = [program, "serve", "--port", "0", "--db", database]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)$", server.stdout.readline())[1])
            with closing(HTTPConnection("127.0.0.1", port)) as browser:
                browser.request("GET", "/")
                page = browser.getresponse().read()
            waited = time.perf_counter() - began
            assert b"<title>paravent" in page
        finally:
            server.terminate()
            server.stdout.read()
    after = os.times()
    return waited, after.children_user + after.children_system - before.children_user - before.children_system


def main():
    runs = {}
    for _run in range(1 + STARTS):
        for program in (INSTALLED, PACKAGED):
            with TemporaryDirectory() as folder:
                for which in ("First", "Later"):
                    runs.setdefault((which, program), []).append(start(program, Path(folder, "tables.db")))
    print(f"| Start | Installed | Packaged | Times (at most {TIMES}) |")
    print("|---|--:|--:|--:|")
    for column, measure in enumerate(("to the first page", "CPU")):
        for which in ("First", "Later"):
            own, packed = (median(run[column] for run in runs[which, one][1:]) for one in (INSTALLED, PACKAGED))
            missed = " (missed)" if packed / own > TIMES else ""
            print(f"| {which}, {measure} | {own:.2f} s | {packed:.2f} s | {packed / own:.2f}{missed} |")
    size = PACKAGED.stat().st_size / 1e6
    print(f"\nSize: {size:.1f} MB (under {MEGABYTES}){' (missed)' if size >= MEGABYTES else ''}")


if __name__ == "__main__":
    main()
