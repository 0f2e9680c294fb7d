"""Sheets in and out of files."""

import json
import tomllib
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent import ParaventError
from paravent.table.session import scratch
from tests.sheets.people import ANSELME, CAST, INES, RUTH, VEX, bring, data, upload
from tests.table.helpers import refused


@pytest.mark.parametrize("text", CAST)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_export_gives_back_what_was_imported(empty, text, language):
    assert empty.play("sheet import", upload=upload(text), language=language).warnings == []
    exported = empty.play("sheet export", language=language).file["content"]
    assert tomllib.loads(exported) == tomllib.loads(text)


def test_a_path_is_read_and_written(table, tmp_path):
    path = tmp_path / "Inès de l'été.toml"
    before = data(table, "Inès")
    table.play(f"sheet export Inès {path}")
    table.play("sheet set Inès hp 1")
    assert "replaced" in table.play(f'sheet import "{path}"').text
    assert data(table, "Inès") == before
    assert "no file" in refused(table, f"sheet import {tmp_path / 'absent.toml'}").message
    assert "not a file" in refused(table, f"sheet import {tmp_path}").message


SAVED = {
    "bom": INES.encode("utf-8-sig"),
    "windows": INES.replace("\n", "\r\n").encode("cp1252"),
    "old mac": INES.replace("\n", "\r").encode(),
    "utf-16": INES.encode("utf-16"),
    "utf-16 with no mark": INES.encode("utf-16-be"),
    "decomposed": unicodedata.normalize("NFD", INES),
    "curly apostrophe": INES.replace("'", "’"),
    "curly quotes": INES.replace('"Inès"', "“Inès”").replace('"sabre"', "«\xa0sabre\xa0»"),
    "no-break spaces": INES.replace(" = ", "\xa0=\xa0"),
    "no quotes": INES.replace('"', ""),
    "capitals": INES.replace("[attributes]", "[Attributes]").replace("fish8", "Fish8").replace("hp", "HP"),
    "french": INES.replace("name", "nom").replace("[skills", "[compétences").replace("damage", "dégâts"),
    "attribute spelt otherwise": INES.replace('skills."agilité"', "skills.AGILITE"),
    "numbers as text": INES.replace("= 9", '= "9"').replace("= 6", "= 6.0"),
    "fenced": f"```toml\n{INES}```\n",
    "json": json.dumps(tomllib.loads(INES)),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(empty, way):
    assert bring(empty, SAVED[way]).sheet["data"] == tomllib.loads(INES)


BROKEN = [
    (INES.replace("lames = 3", "lames = = 3"), "Line 7"),
    (INES.replace("carrure = 1", "carrure = 1\ncarrure = 2"), "Line 6 repeats"),
    (INES.replace("carrure = 1", "carrure = 1\nCarrure = 2"), "attributes.Carrure"),
    (INES.replace("lames = 3", 'lames = "good"'), "skills.agilité.lames"),
    (INES.replace("hp = 9", "hp = -1"), "counters.hp"),
    (INES.replace("hp = 9", "hp = 1.5"), "counters.hp"),
    (INES.replace("hp = 9", "hp = true"), "counters.hp"),
    (INES.replace("hp = 9", "hp = 0x" + "f" * 9000), "counters.hp"),
    (INES.replace("[skills.", "[skils."), "“skills”"),
    (INES.replace('skills."agilité"', "skills.agility"), "“agilité”"),
    (INES.replace('[skills."agilité"]', "[skills]"), "skills.lames"),
    (INES.replace("specialisations.lames", "specialisations.lances"), "specialisations.lances"),
    (INES.replace('roll = "sabre"', 'roll = "sable"'), "weapons.coutelas.roll"),
    (INES + "[skills.carrure]\nlames = 1", "skills.carrure.lames"),
    (INES.replace("fish8", "fish9"), "“fish8”"),
    (INES.replace('system = "fish8"', ""), "“system”"),
    (INES.replace('name = "Inès"', ""), "“name”"),
    (INES.replace("Inès", "\\u001b[2J"), "“name”"),
    (VEX.replace('"3D+1"', "3"), "attributes.dexterity"),
    (RUTH.replace('brains = "botany"', 'cool = "botany"'), "talents.cool"),
    (ANSELME.replace("2D6*+", "2D6*+)"), "weapons.fusil.damage"),
    (INES + "[options]\nvariant = 'a'", "ruleset import"),
    ("", "empty"),
    (b"\x89PNG\r\n\x1a\n\x00\x00", "not text"),
    (INES + "#" * 2_000_000, "2 MB"),
    (INES + "deep = " + "[" * 100_000, "50 deep"),
    (INES + "[" + "a." * 100_000 + "a]", "50 deep"),
    ('{"system": "d6", "a": ' + "[" * 100_000, "50 deep"),
    (INES + "\n".join(f"c{n} = 1" for n in range(1001)), "1000 values"),
]


@pytest.mark.parametrize(("text", "said"), BROKEN, ids=[said for _text, said in BROKEN])
def test_a_bad_file_is_refused_by_its_line_or_key(table, text, said):
    assert said in refused(table, "sheet import", upload=upload(text)).message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (INES.replace("carrure = 1", "carrure = 4"), "“carrure” is at 4"),
        (INES + "[skills.carrure]\nlutte = 3", "“lutte” at 3 needs “carrure” at 2"),
        (INES.replace("lames = 3", "lames = 2"), "“sabre” needs"),
        (RUTH.replace("brains = 4", "brains = 6"), "1 to 5"),
        (RUTH.replace("moves = 2", "moves = 5\ncool = 4"), "13 spent"),
        (VEX.replace('"3D"', '"12D+1"'), "18D+1 spent"),
        (VEX.replace('blaster = "5D"', 'blaster = "5D+2"'), "2D+1 above"),
    ],
)
def test_creation_rules_warn_and_do_not_bind_an_npc(empty, text, said):
    (warning,) = bring(empty, text).warnings
    assert said in warning
    assert bring(empty, "npc = true\n" + text).warnings == []


def test_two_of_one_name_in_a_file_are_both_kept(empty):
    block = "Guard. All stats are 2D except: blaster {}D. Move: 10.\n\n"
    empty.play("sheet import", upload=upload(block.format(4) + block.format(5), "guards.txt"))
    assert [empty.play(f"as {name} blaster").pool for name in ("Guard", "Guard 2")] == ["4D", "5D"]


VALUES = st.recursive(
    st.integers(-2, 9) | st.sampled_from(["2D", "lames", "", "d6", True, 1.5, None]) | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["roll", "damage", "lames", "dexterity", "brains", "hp", "é"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)
SECTIONS = ["name", "npc", "attributes", "skills", "specialisations", "weapons", "armor", "talents", "specialties"]


@settings(max_examples=300)
@given(st.sampled_from(CAST), st.sampled_from(SECTIONS), VALUES)
def test_any_data_is_refused_or_round_trips(text, key, value):
    table = scratch()
    try:
        first = bring(table, json.dumps(tomllib.loads(text) | {key: value}))
    except ParaventError:
        return
    assert bring(table, table.play("sheet export").file["content"]).sheet == first.sheet


def test_a_file_of_too_many_values_is_refused_before_it_is_parsed(empty):
    head = 'name = "Jo"\nsystem = "fish8"\n'
    crowded = head + "a = 1\n" * 50_000  # which parsing would refuse for its repeated key
    assert refused(empty, "sheet import", upload=upload(crowded)).code == "limit"
    assert bring(empty, head + "# a remark\n\n" * 50_000).character == "Jo"
