"""Saving a form, and the end of a character's creation."""

import json

import pytest

from paravent.base.errors import ParaventError
from paravent.table import views
from paravent.table.session import HOST
from tests.sheets.people import counters, data, upload


def save(table, line, **form):
    return table.play(line, upload=upload(json.dumps(form)))


def test_a_form_keeps_only_its_difference(table):
    base = data(table, "Inès")
    table.play("sheet set Inès hp 2")
    save(table, "sheet set Inès", base=base, data=base | {"name": "Ana", "notes": "Tall"})
    assert data(table, "Ana") == base | {"name": "Ana", "notes": "Tall", "counters": base["counters"] | {"hp": 2}}
    with pytest.raises(ParaventError, match="No character is named"):
        save(table, "sheet set Inès", base=base, data=base)


@pytest.mark.parametrize(("edit", "asked"), [({"counters": {"hp": 30}}, "hp 2 → 30"), ({"name": "orla"}, "named Orla")])
def test_it_overwrites_only_what_was_agreed(table, edit, asked):
    base = data(table, "Inès")
    table.play("sheet set Inès hp 2")
    form = {"base": base, "data": base | edit}
    with pytest.raises(ParaventError, match=asked):
        save(table, "sheet set Inès", **form)
    questions = views.sheet_draft(table, HOST, form | {"name": "Inès"})["questions"]
    saved = save(table, "sheet set Inès", **form, agreed=questions)
    assert counters(table, saved.character)["hp"] == edit.get("counters", {"hp": 2})["hp"]


@pytest.mark.parametrize("text", ["[]", '{"data": 3}', '{"data": {}}', '{"data": {"system": "d6"}, "base": 1}', "x"])
def test_a_file_that_is_no_form_is_refused(table, text):
    for line in ("sheet new", "sheet set Inès"):
        with pytest.raises(ParaventError):
            table.play(line, upload=upload(text))


@pytest.mark.parametrize(
    "ending", ["as Jo dodge", "sheet set Jo finished", "sheet set Jo npc", "fight start Jo against Vex Tarn"]
)
def test_creation_ends(table, ending):
    assert table.play("sheet new Jo d6 blaster +3D").warnings
    table.play(ending)
    answer = table.play("sheet set Jo dodge +3D")
    assert (answer.warnings, answer.steps, answer.display.notes) == ([], [], ())
    assert bool(answer.sheet["points"]) == ("npc" not in ending)
    assert "Points left" not in table.play("sheet show Jo").text


def test_a_namesake_starts_afresh(empty):
    for line in ("sheet new Jo d6", "as Jo dodge", "sheet remove Jo", "sheet new Jo d6"):
        empty.play(line)
    assert "Points left" in empty.play("sheet show Jo").text


def test_a_counter_named_finished_keeps_its_name(empty):
    empty.play("sheet new Jo d6 counters finished 1")
    assert empty.play("sheet set Jo finished +1").counters == {"finished": 2}
