import pytest

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import speaking
from paravent.systems.d6.imports import read
from paravent.systems.d6.sheet import D6Sheet

SIX = "Dex 3D, Kno 2D, Mec 2D, Per 2D+1, Str 2D, Tec 2D"


def one(text):
    ((data, warnings, *_more),) = read(text)
    return D6Sheet.read(data), warnings


def pools(sheet, *traits):
    return [str(sheet.code(trait)) for trait in traits]


def resistances(sheet):
    return str(sheet.resistance("physical")), str(sheet.resistance("energy"))


@pytest.mark.parametrize(
    ("head", "name"),
    [
        ("THE LAST FERRY\nFor the first evening\n\nIria Voss\n", "Iria Voss"),
        ("THE LAST FERRY\nIria Voss — pilot\n", "Iria Voss"),
        ("Chapter 2 — The Docks\nIria Voss\nType: Harbour\nPilot\n", "Iria Voss"),
        ("# The last ferry\n## Iria Voss\n*Harbour pilot*\n\n### Attributes\n", "Iria Voss"),
        ("## Iria Voss\n\nShe knows every sandbank in the bay.\n\n", "Iria Voss"),
        ("**Iria Voss.** A pilot of long standing, who knows the bay. ", "Iria Voss"),
        ("Name: Iria Voss\nSpecies: Human\nAge: 40\n", "Iria Voss"),
        ("[b]Iria Voss[/b] (pilot)\n", "Iria Voss"),
        ("1. Iria Voss: ", "Iria Voss"),
        ("Sgt. J. Hale. ", "Sgt. J. Hale"),
        ("Unit 4D\n", "Unit 4D"),
        ("THE LAST FERRY\nScholar\n", "Scholar"),
        ("Jean-\nLoup\n", "Jean-Loup"),
        ("Garde du\nport. ", "Garde du port"),
    ],
)
def test_the_name_is_found(head, name):
    sheet, warnings = one(head + SIX)
    assert (sheet.name, warnings) == (name, [])


@pytest.mark.parametrize(("head", "name"), [("Iria Voss\nPilot\n", "Iria Voss"), ("Iria\nVoss. ", "Iria Voss")])
def test_a_doubtful_name_is_said(head, name):
    sheet, (warning,) = one(head + SIX)
    assert sheet.name == name
    assert f"name is read as “{name}”" in warning


def test_blocks_need_no_empty_line_between_them():
    text = (
        f"Ann\n{SIX}\nGear: rope, lamp\nBo\nType: Cook\n{SIX}\nCapsule: He cooks.\nCy. All stats 2D. Di. All stats 3D."
    )
    assert [data["name"] for data, *_ in read(text)] == ["Ann", "Bo", "Cy", "Di"]


def test_a_page_break_does_not_part_a_block():
    sheet, warnings = one("Ann\nDEX 3D\nKNO 2D\nMEC 2D\n\nPage 12\n\nPER 4D\nSTR 2D\nTEC 2D")
    assert pools(sheet, "search") == ["4D"]
    assert warnings == ["Line 6: “Page 12” is not understood."]


def test_attributes_named_in_prose_are_not_read():
    sheet, warnings = one("Ann. All stats are 2D except dodge 3D.\nSpecial Abilities:\nRage: Strength 5D for a round.")
    assert pools(sheet, "strength") == ["2D"]
    assert warnings == ["Line 3: “Rage: Strength 5D for a round.” is not applied to any roll."]


def test_a_line_may_break_inside_a_word_or_a_code():
    text = "Ann. Dex 3\nD+\n1, brawling\nparry 4D\n+2, Know-\nledge 2D\nsur\nvival 3D, Mec 2D, Per 2D, Str 2D, Tec 2D."
    sheet, warnings = one(text + " Move:\n12. Scale\narmor\n(+1D physical,\n-1D\nDexterity).")
    assert pools(sheet, "dexterity", "brawling parry", "survival") == ["2D+1", "3D+2", "3D"]
    assert (sheet.data["move"], warnings) == (12, [])


@pytest.mark.parametrize(
    "table",
    [
        "Ann\n\n| DEX | KNO | MEC | PER | STR | TEC |\n|-|-|-|-|-|-|\n|3D|2D|2D|4D|2D|2D|\n\nSkills: dodge 5D",
        "| Name | DEX | KNO | MEC | PER | STR | TEC | Skills | Gear |\n|Ann|3D|2D|2D|4D|2D|2D|dodge +2D| |",
        "Ann\nDEX\tKNO\tMEC\tPER\tSTR\tTEC\n3D\t2D\t2D\t4D\t2D\t2D\ndodge\t5D",
        "Ann\n| Attribute | Code | Skills |\n|--|--|--|\n| **Dex** | 3D | dodge 5D |\n| Kno | 2D | — |\n|Mec|2D||\n"
        "|Per|4D||\n|Str|2D||\n|Tec|2D||\n| Move | 10 |",
        "Ann\nDEX 3D (dodge 5D), KNO 2D, MEC 2D, PER 4D, STR 2D, TEC 2D",
        "Ann\nPERCEPTION 4D   DEXTERITY 3D\nKNOWLEDGE 2D   STRENGTH 2D\nDodge 5D\nMECHANICAL 2D   TECHNICAL 2D",
    ],
)
def test_tables_and_columns(table):
    sheet, warnings = one(table)
    assert (sheet.name, pools(sheet, "dodge", "grenade", "search"), warnings) == ("Ann", ["5D", "3D", "4D"], [])


@pytest.mark.parametrize(
    "typed", ["blaster: rifle 6D", "(s) Blaster : Rifle +3D", "blaster (rifle) 6D", "blaster 3D (rifle 6D)"]
)
def test_a_specialisation_serves_its_weapon(typed):
    sheet, warnings = one(f"Ann\n{SIX}\nSkills: {typed}\nGear: blaster rifle (5D), blaster pistol (4D)")
    assert pools(sheet, "rifle", "blaster : rifle", "blaster rifle", "blaster pistol") == ["6D", "6D", "6D", "3D"]
    assert warnings == []


def test_a_specialisation_never_hides_another_trait():
    skills = "scholar: tactics 5D, blaster: rifle 6D, blaster repair: rifle 4D"
    sheet, _ = one(f"Ann\n{SIX}\nSkills: {skills}\nGear: blaster rifle (5D)")
    assert pools(sheet, "tactics", "scholar: tactics", "blaster repair: rifle", "blaster rifle") == [
        "2D",
        "5D",
        "4D",
        "6D",
    ]


def test_advanced_and_force_skills_stand_alone():
    sheet, warnings = one(f"Ann\n{SIX}\n(A) Medicine 1D\nForce Skills: Control 2D\nGear: mail (+1D, -1D Dex)")
    assert (pools(sheet, "medicine", "control"), warnings) == (["1D", "2D"], [])


@pytest.mark.parametrize(
    ("armor", "resists", "dodge"),
    [
        ("Gear: coat (+2D physical, +1D energy, –1D Dexterity and related skills)", ("4D", "3D"), "2D"),
        ("Gear: coat (physical +2D; energy +1; Dexterity -2)", ("4D", "2D+1"), "2D+1"),
        ("Gear: coat (+1D physical and energy)", ("3D", "3D"), "3D"),
        ("Gear: coat (+1D to Strength to resist damage, -1D to Dexterity)", ("3D", "3D"), "2D"),
        ("Gear: coat (+2 physical)", ("2D+2", "2D"), "3D"),
        ("Riot armor: +2D physical, +1D energy, -1D Dexterity", ("4D", "3D"), "2D"),
        ("Armor: +1D", ("3D", "3D"), "3D"),
        ("Équipement : veste (+1D contre les attaques physiques, −1D à la Dextérité)", ("3D", "2D"), "2D"),
    ],
)
def test_armor(armor, resists, dodge):
    sheet, warnings = one(f"Ann\n{SIX}\n{armor}")
    assert (resistances(sheet), pools(sheet, "dodge", "search"), warnings) == (resists, [dodge, "2D+1"], [])


def test_brackets_alone_tell_the_armor():
    sheet, warnings = one("Ann. All stats are 2D except: Dexterity 3D (2D), dodge 5D (4D), Strength 2D (3D+1).")
    assert pools(sheet, "dodge", "grenade", "lifting") == ["4D", "2D", "2D"]
    assert (resistances(sheet), warnings) == (("3D+1", "3D+1"), [])


def test_a_bracket_wins_over_the_stated_penalty():
    sheet, (warning,) = one(f"Ann\n{SIX}\ndodge 5D (3D)\nGear: mail (+1D physical, -1D Dexterity)")
    assert pools(sheet, "dodge") == ["3D"]
    assert "does not explain" in warning


@pytest.mark.parametrize(
    ("typed", "name", "damage", "skill"),
    [
        ("Blaster (4D)", "blaster", "4D", "blaster"),
        ("2 grenades (5D damage)", "grenades", "5D", "grenade"),
        ("rope and tackle, carbine (damage 5D, 3-25/50/250)", "carbine", "5D", "blaster"),
        ("boat hook (STR +1D+1)", "boat hook", "3D+1", "melee combat"),
        ("Claws STR+2", "claws", "2D+2", "brawling"),
        ("épée (dégâts : FOR+2D) et dague (VIG+1D)", "dague", "3D", "melee combat"),
        ("Crossbow: 4D damage", "crossbow", "4D", "missile weapons"),
    ],
)
@pytest.mark.parametrize("label", ["\nEquipment: ", ". Move: 10. "])
def test_weapons(label, typed, name, damage, skill):
    sheet, warnings = one(f"Ann\n{SIX}{label}{typed}")
    weapon = sheet.weapon(name)
    assert (str(sheet.damage(weapon)), sheet.skill(weapon.roll), warnings) == (damage, skill, [])


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Skills: dodge lots", "Line 3: “dodge lots” is not understood."),
        ("Skills: dodge 3D+", "“+” is not understood"),
        ("Skills: doge 5D", "Is it “dodge”?"),
        ("Skills: dodge 3D, esquive 5D", "given twice"),
        ("Skills: dodge 3D (5D)", "higher code"),
        ("Skills: dodge 3D (5D in water)", "“5D in water” is not applied"),
        ("Skills: search 1D", "below its attribute"),
        ("Skills: juggling +1D", "left out"),
        ("Skills: juggling 999D", "out of range"),
        ("Dexterity 5D", "given twice"),
        ("Move: fast", "“Move: fast” is not understood"),
        ("Character Points: 3-5", "3 is kept"),
        ("Move: 10\nFavourite colour: blue", "not understood"),
        ("Gear: boots (+1D to dodge on ice)", "not applied"),
        ("Gear: shield belt (+2D energy when charged)", "not applied"),
        ("Gear: baton (5D stun, or 3D)", "first damage"),
        ("Gear: Old Faithful (5D)", "No skill is known"),
    ],
)
def test_what_is_unclear_is_said_and_changes_no_other_roll(typed, said):
    sheet, warnings = one(f"Ann\n{SIX}\n{typed}")
    assert said in "\n".join(warnings)
    assert (pools(sheet, "dodge"), resistances(sheet)) == (["3D"], ("2D", "2D"))


def test_a_creature_has_only_some_attributes():
    sheet, warnings = one("Marsh Eel\nDEX 3D · PER 2D · STR 4D · dodge 4D · swimming 6D · Bite STR+1D · Move 12")
    assert pools(sheet, "dodge", "swimming", "bite") == ["4D", "6D", "4D"]
    assert warnings == ["Not given, so not to be rolled: knowledge, mechanical, technical."]


def test_warnings_are_in_french_too():
    with speaking("fr"):
        assert "n'est pas compris" in one(f"Léa\n{SIX}\nesquive beaucoup")[1][0]


@pytest.mark.parametrize(
    "text",
    ["", "Milk, eggs, flour.", "We rolled 3D. His Strength 4D was no help.", f'name = "Ann\n[attributes]\n{SIX}'],
)
def test_other_text_is_not_ours(text):
    assert read(text) is None


def test_a_block_needs_a_name():
    ann, nameless = read(f"Ann\n{SIX}\n\n{SIX}")
    assert (ann.refusal, nameless.refusal) == ("", "Line 4: This stat block has no name. Write one above it.")


@pytest.mark.parametrize(
    "text",
    [
        f"Ann\n{SIX}\n\n" * 201,
        f"Ann\n{SIX}\n" + "dodge 3D, " * 501,
        f"Ann\n{SIX}\nGear: " + "," * 30_000 + "rope",
        f"Ann\n{SIX}\n" + "a\n" * 30_001,
        "1D " * 20_001,
    ],
    ids=["characters", "skills", "entries", "lines", "codes"],
)
def test_limits(text):
    with pytest.raises(ParaventError) as refusal:
        read(text)
    assert refusal.value.code is Code.LIMIT


@pytest.mark.parametrize("name", ["Dr.\nAnh Solace", "Gaspard Le\nRouge", "Keeper of the\nLight"])
def test_a_name_goes_on_after_a_word_that_cannot_end_it(name):
    assert [data["name"] for data, *_ in read(f"{name}\n{SIX}")] == [name.replace("\n", " ")]


def test_a_number_left_alone_on_its_row_is_no_name():
    found = read(f"Ada\n{SIX}\n* Move:\n10\n\n1. Bo Rin - her brother\n{SIX}")
    assert [(data["name"], data.get("move")) for data, *_ in found] == [("Ada", 10), ("Bo Rin", None)]
