"""Files that are nearly right: good ones, with one value, key, word or byte changed."""

import copy
import json
import re
import tomllib

import tomli_w

from paravent.systems import INSTALLED
from paravent.table.archive.rows import checksum
from paravent.table.characters import repository as characters
from paravent.table.commands.ruleset.handlers import library
from paravent.table.context import Upload
from paravent.table.documents import CHARACTER
from tests.fuzz.evenings import CODES, LARGE, SIGNS, SMALL, answer
from tests.imports.test_any_form import document
from tests.imports.test_foundry import COPY, GUNNER, actor, effect, item, suit
from tests.sheets.people import CAST

RULESET = r"""name = "Salt"
system = "{game}"
options = {{ {options} }}
points = {{ attributes = 5 }}
counters = {{ salt = 5 }}
[derived]
breath = "${{salt}} * 3 / 2"
counters.nerve = "2 * ${{breath}}"
[macros]
gasp = "1d6 + ${{breath}}"
"([0-9]+)salt" = {{ body = '\1d4 + ${{salt}}', regex = true }}
"""
OPTIONS = {"d6": 'edition = "reup", wild = true', "face8": "classic = true", "ghostbusters": "", "fish8": "chain = 1"}
MACROS = r"""My macros
- `!macro add gasp 1d12+3 # breath`
!macro add ([0-9]+)salt(\+[0-9]{1,2})? "\1d10c[>=8];\"$1 hits\"" True
!macro add (?i)^(?:a|b)+(?P<x>\p{L})(?=1) gasp False
"""
ALIASES = [
    {"pattern": "([0-9]+)salt", "cmd": r"\1d10", "comment": "pool", "regexp": True},
    {"pattern": "gasp", "command": "2d6", "replace": True, "enabled": True},
]
RIFLE = item("weapon", "Rifle", stats={"skill": "Blaster", "attribute": "agi"}, damage={"score": 15, "type": "e"})
ACTOR = actor(*GUNNER, RIFLE, suit(effect()), item("gear", "Rope"), effects=[effect(**COPY)])

# For each reader: the line that calls it, and a good file, as text or as data.
READERS = {
    "sheet": ("sheet import", lambda rng: rng.choice(CAST)),
    "stat block": ("sheet import", lambda rng: document(rng.randrange(10_000))[0]),
    "foundry": ("sheet import", lambda rng: rng.choice([ACTOR, [ACTOR, ACTOR]])),
    "ruleset": ("ruleset import", lambda rng: rng.choice([*library(INSTALLED).values(), *map(ruleset, OPTIONS)])),
    "macro lines": ("macro import", lambda rng: MACROS),
    "aliases": ("macro import", lambda rng: ALIASES),
}

VALUES = [None, True, False, 0, 1, 2, -1, 10**9, 10**30, 1.5, 1e308, float("nan"), [], {}, "", "x", "\ud800", "a\0"]
VALUES += [[[]], [None], [1], ["x"], [["x", 1]], {"x": 1}, {"x": {}}, {"x": {"y": {"z": "1D"}}}]


def places(data):
    """Each container, with one of its keys."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def reshaped(rng, data):
    data = copy.deepcopy(data)
    if not (found := list(places(data))):
        return data
    (holder, key), (other, its), pick = rng.choice(found), rng.choice(found), rng.random()
    if pick < 0.15:
        del holder[key]
    elif pick < 0.3 and isinstance(holder, dict):
        holder[rng.choice([str(its), str(its), rng.choice(SIGNS), f"{key} "])] = rng.choice([holder.pop, holder.get])(
            key
        )
    elif pick < 0.45:
        holder[key] = copy.deepcopy(other[its])
    elif pick < 0.6:
        holder[key] = retyped(rng, holder[key]) if isinstance(holder[key], str) else rng.choice(SMALL + CODES)
    else:
        holder[key] = copy.deepcopy(rng.choice(VALUES))
    return data


def retyped(rng, text):
    parts = re.findall(r"[0-9]+D?|\w+|[\s\S]", text) or [""]
    place, pick = rng.randrange(len(parts)), rng.random()
    if pick < 0.25 and (numbers := [at for at, part in enumerate(parts) if part[:1].isdigit()]):
        parts[rng.choice(numbers)] = rng.choice([*SMALL, *LARGE, *CODES, "9" * 5000])
    elif pick < 0.45:
        del parts[place : place + rng.choice([1, 1, 3, 10, 100])]
    elif pick < 0.65:
        start = rng.randrange(len(parts))
        parts[place:place] = parts[start : start + rng.choice([1, 2, 5, 20])] * rng.choice([1, 1, 1, 60])
    else:
        parts[place : place + rng.randint(0, 1)] = [rng.choice([*SIGNS, *"\n\n|\t", "\\ud800", "\\u0000"])]
    return "".join(parts)


def ruleset(game):
    return RULESET.format(game=game, options=OPTIONS[game])


def spoilt(rng, good):
    times = range(rng.choice([1, 1, 2, 4]))
    toml = isinstance(good, str) and "system =" in good and rng.random() < 0.6
    if toml or (not isinstance(good, str) and rng.random() < 0.8):
        data = tomllib.loads(good) if toml else good
        for _time in times:
            data = reshaped(rng, data)
        try:
            text = tomli_w.dumps(data) if toml else json.dumps(data)
        except TypeError:  # TOML has no null, but a sheet may be JSON
            text = json.dumps(data)
    else:
        text = good if isinstance(good, str) else json.dumps(good, indent=1)
        for _time in times:
            text = retyped(rng, text)
    content = bytearray(text.encode(rng.choice(["utf-8"] * 6 + ["utf-16", "cp1252"]), "replace"))
    if content and rng.random() < 0.05:
        content[rng.randrange(len(content))] = rng.randrange(256)
    return Upload(rng.choice(["file.toml", "file.txt"]), bytes(content))


def use(rng, room, seat):
    """Lines that lean on what a file brought."""
    yield from ("gasp", "3salt", "macro list", "macro export", "ruleset show", "ruleset export", "set")
    answer(room, f"sheet new Newcomer {rng.choice(list(OPTIONS))}", seat)
    for name in room.look(seat, lambda context: context.documents.keys(CHARACTER))[:3]:
        yield from (f'sheet show "{name}"', f'sheet export "{name}"', f'as "{name}" gasp')
        sheet = room.look(seat, lambda context, name=name: characters.load(context, name))
        for trait in rng.sample(sheet.traits, min(3, len(sheet.traits))):
            yield f'as "{name}" "{trait.name}"'
        yield from (f'as "{name}" damage "{weapon}"' for weapon in sheet.weapons)
        yield from (f'fight start "{name}" against 1 "{name}"', f'as "{name}" attack', "fight next", "fight end")


def edited(rng, export):
    """An export with one row changed, and its checksums made right again."""
    rows = [json.loads(line) for line in export.splitlines()]
    for row in rows:
        del row["check"]
    kind = rng.choice([None, None, None, *sorted({row["kind"] for row in rows if "kind" in row})])
    place = rng.choice([at for at, row in enumerate(rows) if row.get("kind") == kind])
    kept = [before for row in rows for before in row.get("backing", {}).get("before", ()) if before[2]]
    if kept and rng.random() < 0.15:
        before = rng.choice(kept)
        before[2] = json.dumps(next(iter(reshaped(rng, [json.loads(before[2])])), None))
    elif kind and rng.random() < 0.05:
        del rows[place]
    else:
        rows[place] = reshaped(rng, rows[place])
    return signed(rows)


def signed(rows):
    check, lines = 0, []
    for row in rows:
        check = checksum(row, check)
        lines.append(json.dumps(row | {"check": check}) + "\n")
    return "".join(lines)
