"""Blocks in the shapes that people find them in, and the preview that shows what was made of them."""

import json

import pytest

from paravent.systems.d6.imports import read
from paravent.table import views
from paravent.table.session import scratch
from tests.imports.test_stat_blocks import SIX, one, pools, resistances
from tests.sheets.people import upload
from tests.table.helpers import refused

REST = "KNOWLEDGE 2D\nMECHANICAL 2D\nPERCEPTION 2D\nSTRENGTH 2D\nTECHNICAL 2D\n"
EEL = "Eel\nDEXTERITY 2D\nPERCEPTION 2D\nSTRENGTH 4D\n"
GERMAN = "Jutta\nGESCHICKLICHKEIT 3D\nAusweichen 4D\nWISSEN 2D\nMECHANIK 2D\nWAHRNEHMUNG 2D\nSTÄRKE 2D\nTECHNIK 2D\n"


@pytest.mark.parametrize(
    "head",
    [
        "\uf06e Iria Voss\nType: Pilot\n",
        "■ Iria Voss\n",
        "n Iria Voss\n",
        "🎲 Iria Voss\n",
        "## [Iria Voss](people/iria.md)\n",
        '[Iria Voss](https://example.org/Iria_(pilot) "her page")\n',
        "[[people/iria|Iria Voss]]\n",
        "NPC: Iria Voss\n",
        "PNJ 2 : Iria Voss\n",
        "Here are the stats for Iria Voss:\n",
        "Iria Voss\nSmuggler\nHuman (Coast)\n\n",
        "Iria Voss\nDebt collector\n",
        "Cantina Patrons\nIria Voss\n",
        "## Iria Voss\n\nUse these numbers:\n\n",
        "## Iria Voss\nBorn on a barge, she has spent thirty years on the waters of\nPort Sable.\n",
        "Iria Voss\n\nShe has spent thirty years guiding ore barges into the docks at\nPort Sable\n",
        "Iria Voss — a pilot who has spent her life on the waters around\nPort Sable\n",
    ],
)
@pytest.mark.parametrize("before", ["", f"Ann\n{SIX}\nMove: 10\n\n"])
def test_a_name_is_only_the_name(before, head):
    assert read(before + head + SIX)[-1].data["name"] == "Iria Voss"


@pytest.mark.parametrize(
    "skills",
    [
        "Dodge +1D\n    Grenades only +1D",
        "  Dodge 4D\n\t\tGrenades only 5D",
        "- Dodge +1D\n  - Grenades only +1D",
        "Dodge +1D\n  Darts +2\n  Grenades only +1D\nJuggling +1D",
    ],
)
def test_an_indented_specialisation_adds_to_its_skill(skills):
    sheet, warnings = one(f"Ann\nDEXTERITY 3D\n{skills}\n{REST}")
    assert (sheet.data["specialisations"]["Dodge"]["Grenades only"], warnings) == ("5D", [])


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("Fouille", "search"),
        ("Stealth", "sneak"),
        ("Comp. Prog/Repair", "computer programming/repair"),
        ("Astrog.", "astrogation"),
        ("Space Trans.", "space transports"),
        ("Starship Gun", "starship gunnery"),
        ("[Dodge](skills.md#dodge)", "esquive"),
        ("[[Dodge]]", "esquive"),
        ("Sabre laser", "lightsaber"),
    ],
)
def test_a_skill_under_another_name_is_the_standard_one(written, standard):
    sheet, warnings = one(f"Ann\n{SIX}\nSkills: {written} 6D, con 3D")
    assert (pools(sheet, standard), warnings) == (["6D"], [])


def test_two_names_of_one_skill_stay_two_skills():
    sheet, _ = one(f"Ann\n{SIX}\nSkills: fouille 4D, recherche 5D")
    assert pools(sheet, "fouille", "recherche", "search") == ["4D", "5D", "5D"]


@pytest.mark.parametrize(("more", "technical"), [("Technologie 4D", "4D"), ("Technologie 4D, Technique 3D", "3D")])
def test_technologie_is_the_attribute_only_where_technique_is_not_given(more, technical):
    sheet, warnings = one(f"Léa\nDex 2D, Mec 2D, Per 2D, Vig 2D, Savoir 2D, {more}")
    assert (pools(sheet, "technologie", "technique"), warnings) == (["4D", technical], [])


@pytest.mark.parametrize("blank", ["Grenade -\n", "Grenade: —\n", "Grenade ____\n", "Grenade –, ", "Juggling --\n"])
def test_a_blank_skill_is_no_part_of_the_next(blank):
    sheet, warnings = one(f"Ann\nDEXTERITY 3D\n{blank}Dodge 5D\n{REST}")
    assert (sheet.data["skills"], warnings) == ({"dexterity": {"Dodge": "5D"}}, [])


def test_short_labels():
    sheet, warnings = one(f"Ann\nFP / CP / DSP: 1 / 9 / 0\n{SIX}\nArmor: vest (+2 Phys., +1D Eng)")
    assert sheet.counters == {"force-points": 1, "character-points": 9, "dark-side-points": 0}
    assert (resistances(sheet), warnings) == (("2D+2", "3D"), [])


@pytest.mark.parametrize(
    ("ability", "resists"),
    [
        ("Special Abilities:\nArmor: Its plates give it +2D against physical and\nenergy attacks.", ("6D", "6D")),
        ("Special Abilities:\nThick skin: Adds +1D to Strength to resist damage.", ("5D", "5D")),
        ("Special Abilities:\nShell: +2D physical, +1 energy.", ("6D", "4D+1")),
        ("Armor: Its scales grant a +1D bonus when resisting energy damage.", ("4D", "5D")),
        ("Capacités spéciales :\nCarapace : Elle lui donne +1D contre les dégâts physiques.", ("5D", "4D")),
        ("Special Abilities:\nThick fur: +2D to resist cold.", ("4D", "4D")),
        ("Special Abilities:\nMottled skin: Gives +2D to sneak.", ("4D", "4D")),
    ],
)
@pytest.mark.parametrize("attack", ["Sting: Does Strength+1D damage.", "Sting: 5D damage", "Sting : inflige VIG+1D."])
def test_armour_and_attacks_in_a_sentence(ability, resists, attack):
    sheet, _ = one(f"{EEL}{ability}\n{attack}\nVenom: The victim takes 3D damage a round.\nMove: 9")
    assert (resistances(sheet), sheet.data["move"]) == (resists, 9)
    assert {name: str(sheet.damage(weapon)) for name, weapon in sheet.weapons.items()} == {"Sting": "5D"}


@pytest.mark.parametrize(
    ("block", "seen"),
    [
        (GERMAN, "WAHRNEHMUNG"),
        ("Cop\nReflexes 2D, Coordination 2D, Physique 3D, Knowledge 2D, Perception 2D, Presence 2D\n", "Presence"),
        ("Orc\nMight 4D, Agility 2D, Wit 1D, Charm 1D\n", "Might"),
    ],
)
def test_a_strange_block_is_refused_alone_and_by_its_attributes(block, seen):
    ann, strange, bo = read(f"Ann\n{SIX}\n\n{block}\nBo\n{SIX}")
    assert seen in strange.refusal
    assert ann.data | {"name": "Bo"} == bo.data


def test_attributes_in_any_language_are_named():
    (found,) = read("Ola\nZWINNOSC 3D\nWIEDZA 2D\nSILA 2D\nPERCEPCJA 2D\n")
    assert "WIEDZA" in found.refusal


def test_a_nickname_can_be_typed_with_any_quotes():
    table = scratch()
    table.play("sheet import", upload=upload(f"Jo “Clou” Marin\n{SIX}"))
    for name in ("Jo « Clou » Marin", '"Jo "Clou" Marin"', "Jo 'Clou' Marin", "Jo Clou Marin"):
        assert table.play(f"as {name} dodge").pool == "3D"


def test_a_bad_block_stops_no_other():
    result = scratch().play("sheet import", upload=upload(f"{GERMAN}\nAnn\n{SIX}"))
    assert [one["name"] for one in result.characters] == ["Ann"]
    assert result.warnings[0].startswith("Left out. Jutta: Line 2")


@pytest.mark.parametrize("line", ["sheet import {} preview", 'sheet preview "{}"', "fiche importe {} aperçu"])
def test_a_preview_saves_nothing(tmp_path, line):
    table, path = scratch(), tmp_path / "my cast.txt"
    path.write_text(f"Ann\n{SIX}")
    assert table.play(line.format(path)).character == "Ann"
    assert (table.play("sheet list").characters, table.about().last) == ([], 0)


def test_a_character_named_preview_is_still_shown():
    table = scratch()
    table.play("sheet new Preview d6")
    assert table.play("sheet Preview").character == "Preview"


def test_a_preview_marks_what_was_not_understood_and_tells_of_no_hidden_character():
    table = scratch()
    gm, player = table.add_seat("Gwen", gm=True), table.add_seat("Léa")
    file = upload(f"Ann\n{SIX}\nSkills: con 3D, **dodge** lots")
    table.play("sheet import", gm, upload=file)
    (his,), (hers,) = (views.import_preview(table, seat, file) for seat in (gm, player))
    assert his["source"][2]["pieces"] == ["Skills: con 3D, **", "dodge** lots", ""]
    assert (his["npc"], his["free"]) == (True, "Ann 2")
    assert (hers["npc"], hers["replaces"], hers["refusal"]) == (False, None, "")


def test_a_previewed_list_replaces_only_what_was_agreed():
    table = scratch()
    table.play("sheet new Ann d6")
    sheets = [{"name": name, "system": "d6"} for name in ("Bo", "Ann")]
    listed = upload(json.dumps({"characters": sheets, "replacing": []}))
    assert "already named" in refused(table, "sheet import", upload=listed).message
    assert len(table.play("sheet list").characters) == 1


@pytest.mark.parametrize(
    "gear",
    [
        "Weapons: Long blaster, damage 5D, range 3-20/40/90, knife (STR+1D)",
        "Weapons:\nLong blaster - damage 5D, range 3-20/40/90\nKnife - damage Str+1D",
        "Weapons:\nLong blaster: 5D, 3-20/40/90\nKnife: STR+1D",
        "Weapons:\n- Long blaster — 5D — 3-20/40/90\n- Knife — STR+1D",
        "Weapons:\nLong blaster\nDamage: 5D\nRange: 3-20/40/90\nKnife\nDamage: STR+1D",
        "Armes : Long blaster dégâts 5D, portée 3-20/40/90 ; knife dégâts VIG+1D",
    ],
)
def test_a_weapon_s_figures_need_no_brackets(gear):
    (found,) = read(f"Iria\nDEXTERITY 2D\n{REST}{gear}\n")
    weapons = {name.lower(): (more["damage"], more.get("ranges")) for name, more in found.data["weapons"].items()}
    assert (weapons, list(found.warnings)) == ({"long blaster": ("5D", "3-20/40/90"), "knife": ("1D", None)}, [])


@pytest.mark.parametrize(
    "armor",
    [
        "Armor: Phys +2D, Eng +1D, Dex -1D",
        "Armor: Dock plates, physical: +2D; energy: +1D; Dexterity: -1D",
        "Armor: +2D physical; +1D energy; -1D Dexterity",
        "Armure : physique +2D, énergie +1D, Dextérité -1D",
    ],
)
def test_nor_do_those_of_an_armour(armor):
    (found,) = read(f"Iria\nDEXTERITY 2D\n{REST}{armor}\n")
    codes = [found.data["armor"][part] for part in ("physical", "energy", "penalty")]
    assert (codes, list(found.warnings)) == (["2D", "1D", "1D"], [])
