"""Making and changing characters, by lines and by a form."""

import json

import pytest

from paravent.table import views
from paravent.table.seats import HOST
from tests.sheets.people import bring, counters, data
from tests.table.helpers import refused

GAMES = ["fish8", "face8", "d6", "ghostbusters", "sagas"]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("game", "ruleset"), [*((game, None) for game in GAMES), ("fish8", "one-shot"), ("sagas", "sagas-example")]
)
def test_typing_what_the_guide_says_makes_a_legal_character(empty, game, ruleset, language):
    if ruleset:
        empty.play(f"ruleset use {ruleset}", language=language)
    answer = empty.play(f'sheet new "Jo Lin" {game}', language=language)
    for _step in range(30):
        line = next((step["line"] for step in answer.fields.get("steps", ()) if step["line"]), None)
        if line is None:
            break
        assert line in answer.text
        answer = empty.play(line, language=language)
        assert answer.warnings == []
    sheet = empty.play('sheet show "Jo Lin"', language=language).sheet
    assert line is None
    assert all(budget["left"] in ("0", "0D") for budget in sheet["points"])
    for trait in sheet["traits"]:
        if trait["line"] and trait["listed"]:
            assert empty.play(trait["line"]).total is not None


def test_the_points_left_stay_in_view(empty):
    assert "attributes 6D of 18D, skills 7D of 7D" in empty.play("sheet new d6 Jo").text
    assert "attributes 4D+2 of 18D, skills 5D of 7D" in empty.play("sheet set Jo dex +1D+1, dodge +2D").text
    assert empty.play("as Jo dodge").pool == "5D+1"


def test_counters_move_and_stop_at_zero(table):
    lines = ["hp 5", "hp +2", "PV -1", "hp=3", "hp -99"]
    assert [table.play(f"sheet set Inès {line}").counters["hp"] for line in lines] == [5, 7, 6, 3, 0]
    table.play("sheet set Inès counters flèches 12, gold 3")
    assert table.play("sheet set Inès fleches -1 gold none").counters == {"hp": 0, "flèches": 11}


@pytest.mark.parametrize(
    ("name", "line", "section", "expected"),
    [
        ("Inès", "carrure lutte 2, course à pied 1", "skills", {"carrure": {"lutte": 2, "course à pied": 1}}),
        ("Inès", "skills carrure nage 1 lames 2", "skills", {"agilité": {"lames": 2, "tir à l'arc": 1}}),
        ("Inès", "lames dague 1", "specialisations", {"lames": {"sabre": 2, "dague": 1}}),
        ("Inès", "dodge 3", "defences", {"esquive": 3}),
        ("Inès", "coutelas damage +1", "weapons", {"coutelas": {"roll": "sabre", "damage": 5}}),
        ("Inès", "weapon arc roll tir à l'arc damage 3", "weapons", {"arc": {"roll": "tir à l'arc", "damage": 3}}),
        ("Orla", "specialties +Cook, -pickpocket", None, {"specialties": ["Old soldier", "Cook"]}),
        ("Orla", "specialties Ship's cook, flaw Too kind", None, {"specialties": ["Ship's cook"], "flaw": "Too kind"}),
        ("Orla", "notes Left, then right", None, {"notes": "Left, then right"}),
        ("Orla", "npc", None, {"npc": True}),
        ("Ruth", "talents moves sprint", "talents", {"brains": "botany", "moves": "sprint"}),
        ("Vex Tarn", "armor penalty 0D", "armor", {"physical": "2D", "penalty": "0D"}),
        ("Anselme", "fusil damage 4D6*, fusil 13", "skills", {"fusil": 13}),
    ],
)
def test_any_part_of_a_sheet_can_be_set(table, name, line, section, expected):
    table.play(f"sheet set {name} {line}")
    held = data(table, name)[section] if section else data(table, name)
    assert {key: held[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("sheet set Orla reserv 1", "“reserve”"),
        ("sheet set Orla reserve", "whole number"),
        ("sheet set Orla reserve 2, action many", "whole number"),
        ("sheet set Orla reserve 99999999999", "from 0 to"),
        ("sheet set Orla", "Say what changes"),
        ("sheet set Orla system d6", "cannot change games"),
        ("sheet set Orla name Ruth", "already named"),
        ("sheet set Orla counters 3", "not a name"),
        ("sheet set Inès skills nage 1", "First name the attribute"),
        ("sheet set Inès lames none", "Specialisations, lames: "),
        ("sheet set Vex Tarn state wonded", "“wounded”"),
        ("sheet set Vex Tarn blaster 5", "dice code"),
        ("sheet new Orla face8", "already named"),
        ("sheet new Jo", "fish8"),
        ("sheet new Jo Lin d6", "double quotes"),
        ("sheet shwo Orla", "“show”"),
        ("sheet remove", "name is needed"),
    ],
)
def test_a_bad_change_changes_nothing(table, line, said):
    assert said in refused(table, line).message


def test_copying_renaming_and_removing(table):
    table.play("sheet copy Orla Bea")
    table.play("sheet set Bea name Béatrice, reserve 1")
    table.play("sheet remove Orla")
    names = [one["name"] for one in table.play("sheet list").characters]
    assert names == ["Anselme", "Béatrice", "Inès", "Ruth", "Vex Tarn"]
    table.play("undo")
    assert (counters(table, "Orla"), counters(table, "beatrice")) == ({"reserve": 3}, {"reserve": 1})


def test_a_sheet_shows_each_pool(table):
    rows = [row.split() for row in table.play("sheet Vex Tarn").text.split("\n")]
    assert ["carbine", "6D", "→", "5D+1"] in rows
    assert ["Resist", "physical", "4D+2,", "energy", "3D+2"] in rows


@pytest.mark.parametrize("game", GAMES)
def test_a_forms_data_is_previewed_and_then_saved(empty, game):
    form = json.loads(json.dumps(views.sheet_form(empty, HOST, game)))
    assert {"name", "npc", "attributes", "counters", "notes"} <= {field["key"] for field in form["fields"]}
    assert views.sheet_draft(empty, HOST, {"data": form["data"]})["creating"]
    wrong = form["data"] | {"counters": {"luck": "some"}}
    error = views.sheet_draft(empty, HOST, {"data": wrong})["error"]
    assert (error["path"], error["message"][:15]) == (("counters", "luck"), "Counters, luck:")
    assert empty.play("sheet list").characters == []
    assert bring(empty, json.dumps(form["data"] | {"name": "Jo", "notes": ""})).character == "Jo"


@pytest.mark.parametrize("changes", ["dexterity 3D, strenght 3D", "dodge +1D, serach +1D", "cp 3, fpp 1"])
def test_a_misspelt_name_adds_nothing(empty, changes):
    empty.play("sheet new Jo d6")
    assert refused(empty, f"sheet set Jo {changes}").code == "not-found"


def test_a_line_stays_in_the_section_that_it_names(empty):
    made = empty.play("sheet new Jo d6 skills knowledge value 3D, tactics 3D, heraldry 4D, blaster: rifle 5D")
    assert made.sheet["data"]["skills"]["knowledge"]["heraldry"] == "4D"
    assert empty.play("as Jo rifle").pool == "5D"


def test_a_switch_ends_a_list(empty):
    data = empty.play("sheet new Jo face8 specialties Cook, npc").sheet["data"]
    assert (data["specialties"], data["npc"]) == (["Cook"], True)


def test_the_guide_neither_undoes_a_choice_nor_goes_back(empty):
    first = empty.play("sheet new Jo d6 dexterity 4D").steps[0]
    empty.play(first["line"])
    assert empty.play("as Jo dexterity").pool == "4D"
    assert "attributes" not in [step["section"] for step in empty.play("sheet set Jo blaster +1D").steps]
