"""Random characters, written in every form with every quirk at once, must read back as they are."""

import random
import re
import textwrap

import pytest

from paravent.systems.d6.imports import read
from paravent.systems.d6.skills import ATTRIBUTES, DEXTERITY, STANDARD, STRENGTH, skill_key, trait_key

NAMES = {
    "en": ["Tam", "Iria Voss", "Dock Guard", "Captain Orlo Fenn", "K-9T", "Dr. Selk", "Jorra O'Dell", "Old Dex Marrow"],
    "fr": ["Léon", "Anaïs d'Orme", "Garde du port", "Capitaine Éloi Brun", "Sœur Agathe", "Jean-Loup", "Contrebandier"],
}
WORDS = {
    "en": {
        "title": "A NIGHT ON THE DOCKS",
        "role": "keeper of the old lighthouse",
        "type": "Type: Harbour pilot",
        "except": "All stats are 2D except:",
        "skills": "Skills:",
        "short": ["Dex", "Kno", "Mec", "Per", "Str", "Tec"],
        "numbers": ["Move: 12", "Force Points: 1", "Character Points: 4"],
        "gear": "Equipment:",
        "armor": "scale coat (+2D physical, +1D energy, -1D Dexterity)",
        "items": ["heavy blaster pistol (5D)", "boat hook (STR+1D+1)", "spyglass (+1D to search at sea)", "tin cup"],
        "special": "long rifle",
        "prose": "Capsule: Born at sea, and never dry since. Nobody knows where the money goes.",
    },
    "fr": {
        "title": "UNE NUIT SUR LES QUAIS",
        "role": "gardien du vieux phare",
        "type": "Type : Pilote du port",
        "except": "Toutes les caractéristiques à 2D sauf :",
        "skills": "Compétences :",
        "short": ["DEX", "SAV", "MEC", "PER", "VIG", "TEC"],
        "numbers": ["Déplacement : 12", "Points de Force : 1", "Points de personnage : 4"],
        "gear": "Équipement :",
        "armor": "manteau d'écailles (+2D physique, +1D énergie, -1D en Dextérité)",
        "items": ["pistolet blaster lourd (5D)", "gaffe (VIG+1D+1)", "lunette (+1D en recherche en mer)", "gobelet"],
        "special": "fusil long",
        "prose": "Description : Né en mer, jamais sec depuis. Personne ne sait où va son argent.",
    },
}


def code(pips):
    return f"{pips // 3}D+{pips % 3}" if pips % 3 else f"{pips // 3}D"


def block(rng, language, name, markdown):
    """The rows of one character's block, and what it should be read as."""
    words, form = WORDS[language], rng.choice(["vertical", "inline", "except", "short"])
    armor = rng.random() < 0.5
    brackets = armor and rng.random() < 0.5
    totals = {attribute.en: rng.choice([6, rng.randint(6, 13)]) for attribute in ATTRIBUTES}

    def bold(text):
        return f"**{text}**" if markdown else text

    def typed(pips, attribute):
        text = code(pips).replace("+", rng.choice(["+", "+", " +", "+ ", " + "])).replace("D", rng.choice("DDd"))
        return f"{text} ({code(pips - 3)})" if brackets and attribute is DEXTERITY else text

    groups, expected = [], dict(totals)
    for attribute, short in zip(ATTRIBUTES, words["short"], strict=True):
        base, skills = totals[attribute.en], []
        title = short if form == "short" else getattr(attribute, language).capitalize()
        head = f"{bold(title)} {typed(base, attribute)}"
        head += f" ({code(base + 6)})" if brackets and attribute is STRENGTH else ""
        for skill in rng.sample(STANDARD[attribute], rng.randint(0, 3)):
            more = rng.randint(3, 8)
            expected[f"{attribute.en} > {skill.en}"] = base + more
            written = f"+{code(more)}" if rng.random() < 0.2 else typed(base + more, attribute)
            skills.append(f"{getattr(skill, language)} {written}")
        if attribute is DEXTERITY and rng.random() < 0.4:
            expected[f"blaster > {words['special']}"] = base + 9
            skills.append(f"blaster{rng.choice([':', ' :'])} {words['special']} {typed(base + 9, attribute)}")
        groups.append((head, skills, base))

    items = rng.sample(words["items"], rng.randint(1, 4)) + [words["armor"]] * armor
    rng.shuffle(items)
    skills = [skill for _, own, _ in groups for skill in own]
    role = f" — {words['role']}" if rng.random() < 0.3 else ""
    gear = f"{bold(words['gear'])} {', '.join(items)}"
    if form in ("inline", "except"):
        if form == "inline":
            stats = ", ".join(entry for head, own, _ in groups for entry in (head, *own))
        else:
            entries = [head for head, _, base in groups if base != 6 or "(" in head] + skills
            stats = f"{words['except']} {', '.join(rng.sample(entries, len(entries)))}"
        rest = f"{stats}. {'. '.join(words['numbers'])}. {rng.choice([gear, ', '.join(items)])}."
        rows = [f"{bold(name)}{role}. {rest}"] if rng.random() < 0.7 else [bold(name) + role, rest]
    else:
        bullet = rng.choice(["- ", "* ", ""]) if markdown else ""
        rows = [rng.choice([f"## {name}", bold(name)]) + role if markdown else name + role]
        rows += [""] * (rng.random() < 0.2) + [words["type"]] * (rng.random() < 0.5)
        if form == "short":
            rows += [", ".join(head for head, _, _ in groups), f"{bold(words['skills'])} {', '.join(skills)}"]
        for head, own, _ in groups if form == "vertical" else ():
            rows += [head, *(bullet + skill for skill in (own if rng.random() < 0.4 else [", ".join(own)]) if skill)]
        rows += [bullet + row for row in (*words["numbers"], gear)] + [words["prose"]] * (rng.random() < 0.5)
    damages = sorted(["5D"] * (words["items"][0] in items) + ["STR+1D+1"] * (words["items"][1] in items))
    traits = {key: code(pips) for key, pips in expected.items()}
    return rows, (trait_key(name), traits, ("2D", "1D", "1D") if armor else None, damages, 12, [1, 4])


def document(seed):
    rng = random.Random(seed)
    language, markdown = rng.choice(["en", "fr"]), rng.random() < 0.3
    blocks = [block(rng, language, name, markdown) for name in rng.sample(NAMES[language], rng.randint(1, 3))]
    rows = ["# " * markdown + WORDS[language]["title"], ""] if rng.random() < 0.4 else []
    for own, _ in blocks:
        rows += [*own, ""]
    if rng.random() < 0.5:
        width = rng.randint(28, 80)
        rows = [row if row[:1] == "#" else textwrap.fill(row, width) for row in rows]
    text = "\n".join(rows)
    if rng.random() < 0.3:  # any blank but a name's
        keep = "|".join(map(re.escape, [*NAMES[language], WORDS[language]["title"], WORDS[language]["role"]]))
        breaks = lambda found: found[1] or (" " if rng.random() < 0.85 else "\n")  # noqa: E731
        text = re.sub(rf"({keep}|[#*-] | — |\s*\n\s*)| ", breaks, text)
    text = rng.choice([str, str, str, str.upper, str.lower])(text)
    text = text.replace("-1", rng.choice("-–−") + "1").replace(" :", rng.choice(" \xa0\u202f") + ":")
    return text.replace("'", rng.choice("'’")), [expected for _, expected in blocks]


def summary(data):
    traits = dict(data["attributes"]) | data.get("advanced", {})
    for section in ("skills", "specialisations"):
        for above, group in data.get(section, {}).items():
            traits |= {f"{trait_key(above)} > {skill_key(name)}": value for name, value in group.items()}
    armor = tuple(data["armor"][key] for key in ("physical", "energy", "penalty")) if "armor" in data else None
    damages = sorted("STR+" * ("strength" in weapon) + weapon["damage"] for weapon in data.get("weapons", {}).values())
    return trait_key(data["name"]), traits, armor, damages, data.get("move"), list(data.get("counters", {}).values())


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_every_form_reads_back(first):
    for seed in range(first, first + 100):
        text, expected = document(seed)
        characters = read(text)
        assert [summary(data) for data, *_ in characters] == expected, text
        assert not [warning for one in characters for warning in one.warnings if "understood" in warning], text
