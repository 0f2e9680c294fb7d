"""Whether the time to read or refuse a D6 file grows in step with its size, whatever it holds.

    python benchmarks/imports.py

Each file is a sound stat block or Foundry actor, filled out with one awkward pattern to 250 kB and to 2 MB.
The ratio is of the processor time for the two, best of three: 8 is linear and 64 quadratic. Less than 8 means that a
limit refused the file early.
"""

import json
import time
from contextlib import suppress

from paravent.base.errors import ParaventError
from paravent.systems.d6.imports import read

SMALL, LARGE, TARGET = 250_000, 2_000_000, 12
BLOCK = "Ann\nDex 3D, Kno 2D, Mec 2D, Per 2D, Str 2D, Tec 2D\n"
ACTOR = '{"name": "Ann", "system": {"attributes": {"kno": {"base": 6}}}, "items": ['
SKILL = json.dumps({"name": "Scholar", "type": "skill", "system": {"attribute": "kno", "base": 3}})
FILES = {
    "prose": (BLOCK + "Capsule: ", "She knows every sandbank in the bay, and tells nobody about any of them.\n", ""),
    "blanks": (BLOCK, " ", "x"),
    "open brackets": (BLOCK + "Equipment: rope ", "(", ""),
    "one word": (BLOCK, "a", " 3D"),
    "skills with no code": (BLOCK, "blaster " * 9 + "\n", ""),
    "emphasis": ("", "_ *", "\n" + BLOCK),
    "entities": ("", "&amp;", "\n" + BLOCK),
    "abilities": (BLOCK + "Special Abilities:\n", "Hide: it is thick, and of no use at all against anything.\n", ""),
    "links": ("", "[a](b", "\n" + BLOCK),
    "Foundry items": (ACTOR, SKILL + ",", SKILL + "]}"),
}


def seconds(text: str) -> float:
    start = time.process_time()
    with suppress(ParaventError):
        read(text)
    return time.process_time() - start


print("| Filled with | 2 MB, seconds | 2 MB over 250 kB | Target |\n|---|---|---|---|")
for name, (head, filling, tail) in FILES.items():
    texts = (head + filling * (size // len(filling)) + tail for size in (SMALL, LARGE))
    small, large = (min(seconds(text) for _ in range(3)) for text in texts)
    print(f"| {name} | {large:.2f} | {large / small:.1f} | ≤ {TARGET} |")
