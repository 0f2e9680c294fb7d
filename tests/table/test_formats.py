"""A campaign saved in the first format: a sheet of each game, a ruleset, and fights left in the middle.

formats/1-campaign.* were written by `save`, once. A later format adds files of its own, and these stay as they are.
"""

import json
import shutil
from pathlib import Path

import pytest

from paravent.table import archive
from paravent.table.documents import KINDS
from paravent.table.seats import HOST
from paravent.table.tables import Tables

FORMATS = Path(__file__).parent / "formats"
EVENINGS = {
    "Firefight": """
        set edition reup
        sheet new Rey d6 dexterity 3D, strength 3D, blaster 5D, dodge 4D, weapon pistol roll blaster damage 4D
        sheet new Guard d6 npc, blaster 4D, armor 1D, weapon rifle roll blaster damage 5D
        sheet new Orla face8 action 3, reserve 3, specialties Pickpocket
        sheet new Ruth ghostbusters brains 4, talents brains botany
        sheet new Anselme sagas skills fusil 12, weapon fusil roll fusil damage 3D6*
        sheet give Rey Ana
        fight start Rey against 2 Guard
        as Rey declare 2
        as Guard-1 standing none
        as Rey attack Guard-1 dice 4,4,4,4
        as Guard-2 attack Rey dice 5,5,5
    """,
    "One-shot": """
        ruleset use one-shot
        set variant c
        sheet new Iris fish8 vigour 3, brawling 2, weapon fists roll brawling damage 4
        sheet new Wolf fish8 npc, vigour 3, dodge 5, parry 5, soak 5, hp 9, weapon fangs roll vigour damage 3
        fight start Iris against Wolf
        as Iris attack Wolf dice 1,4,4,7,7
    """,
}


def played(tables, name):
    room = tables.named(name)
    room.identify("chat:1", "Ana")
    for line in EVENINGS[name].strip().split("\n"):
        room.play(line.strip())
    return room


def save():
    with Tables(FORMATS / "1-campaign.db") as tables:
        for name in EVENINGS:
            archive.export(tables, played(tables, name), str(FORMATS / f"1-campaign-{name.lower()}.jsonl"))


@pytest.fixture(params=["database", "export"])
def saved(request, tmp_path):
    if request.param == "database":
        with Tables(shutil.copy(FORMATS / "1-campaign.db", tmp_path)) as opened:
            yield opened
        return
    with Tables(tmp_path / "imported.db") as opened:
        for path in FORMATS.glob("1-campaign-*.jsonl"):
            archive.import_(opened, str(path))
        yield opened


def test_the_firefight_goes_on(saved):
    room = saved.named("Firefight", create=False)
    attack = room.play("choose dodge dice 2,3", room.identify("chat:1", "Ana"))
    assert (attack.total, attack.difficulty) == (15, 5)
    hits = room.play("fight next dice 3,3,3,3,2,2,2 , 1,1,1,1,1,6,6,6")
    assert {name: fighter["state"] for name, fighter in hits.fighters.items()} == {
        "Rey": "unharmed",
        "Guard-1": "wounded",
        "Guard-2": "unharmed",
    }
    assert room.play("as Orla action+pickpocket reserve 1").counters == {"reserve": 2}
    assert room.play("as Ruth botany").pool == "7D"
    assert room.play("as Anselme fusil dice 1,3").degree == 3


def test_the_one_shot_goes_on_and_back(saved):
    room = saved.named("One-shot", create=False)
    assert room.play("sheet show Iris").counters == {"hp": 12, "stress": 1}
    assert room.play("as Wolf attack Iris dice 1,2,3").fighters["Wolf"]["hp"] == 1
    room.play("undo"), room.play("undo")
    assert room.play("fight show").fighters["Wolf"]["hp"] == 9


@pytest.mark.parametrize("name", EVENINGS)
def test_the_fixtures_hold_what_is_written_today(saved, name, tmp_path):
    """When this fails, the format has changed: it needs a migration, and fixtures of its own."""

    def kept(room):
        # A ruleset keeps its file's text, and a wait its labels: their wording may change.
        documents = room.look(
            HOST, lambda context: {kind: context.documents.all(KINDS[kind]) for kind in context.documents.texts}
        )
        # These tables do without the later marks of a finished character, which 1-ready-made.jsonl holds.
        documents.pop("played", None)
        for sheet in documents["character"].values():
            sheet.pop("finished", None)
            sheet.pop("full-hp", None)  # and 1-wounded.jsonl holds this one
        return {
            kind: {key: sorted(value) for key, value in found.items()} if kind in ("ruleset", "wait") else found
            for kind, found in documents.items()
        }

    with Tables(tmp_path / "today.db") as today:
        assert kept(played(today, name)) == kept(saved.named(name, create=False))


def test_a_second_edition_round_goes_on(tmp_path):
    """It was saved while the first hit of a group's attack waited for a point of resistance."""
    with Tables(tmp_path / "imported.db") as tables:
        archive.import_(tables, str(FORMATS / "1-second-edition.jsonl"))
        done = tables.named("Second", create=False).play("choose point dice 5,1,1,1,1")
    assert (done.total, done.counters, done.fighters["Rey"]["state"]) == (14, {"character-points": 1}, "unharmed")
    assert "Guard-2 attacks Rey" in done.text


def test_damage_that_waits_for_a_point_goes_on(tmp_path):
    """It was saved once `suffer` had wounded her, while a point of resistance could still lessen that."""
    with Tables(tmp_path / "imported.db") as tables:
        room = tables.import_(str(FORMATS / "1-deed.jsonl"))
        assert room.play("sheet show Rey").sheet["state"] == "wounded"
        assert room.play("choose point dice 3").outcome == room.play("sheet show Rey").sheet["state"] == "stunned"


def test_the_ready_made_table_goes_on(tmp_path):
    with Tables(tmp_path / "imported.db") as tables:
        room = tables.import_(str(FORMATS / "1-ready-made.jsonl"))
        assert room.pins()["fight"]["settled"] is False
        assert room.play("as Iris fencing vs 6 dice 4,4,4,4,4,7").outcome == "yes"
        room.play("ruleset remove clean")
        assert [trait["name"] for trait in room.play("sheet show Tom").sheet["traits"]] == ["vigour"]


def test_a_wounded_character_keeps_its_full_hit_points(tmp_path):
    with Tables(tmp_path / "imported.db") as tables:
        room = tables.import_(str(FORMATS / "1-wounded.jsonl"))
        assert room.play("fight start Iris against 1 Iris").fighters["Iris"]["gauge"] == [5, 12]


def test_every_kind_of_document_has_a_fixture():
    rows = (json.loads(row) for path in FORMATS.glob("*.jsonl") for row in path.read_text("ascii").splitlines())
    assert KINDS.keys() - {row.get("kind") for row in rows} == set()
