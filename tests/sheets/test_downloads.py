"""Sheets that travel between tables, and rulesets that come and go."""

import pytest

from paravent.table import views
from paravent.table.session import HOST, scratch
from tests.sheets.people import INES, bring, counters, data

OLD_DOWNLOAD = """name = "Iris"
system = "fish8"
attributes = { agility = 1, vigour = 3, lore = 1, presence = 1 }
[skills]
agility = { fencing = 0, shooting = 0, stealth = 0 }
vigour = { athletics = 0, brawling = 2, survival = 0 }
lore = { medicine = 0, searching = 0, tinkering = 0 }
presence = { bluff = 0, charm = 0, command = 0 }
"""


def under(ruleset, language="en"):
    table = scratch(seed=1)
    table.play(f"ruleset use {ruleset}", language=language)
    return table


@pytest.fixture
def download():
    table = under("one-shot")
    table.play("sheet new Iris vigour 3, brawling 2, weapon fist roll brawling damage 1")
    return table.play("sheet export Iris").file["content"]


def test_a_download_is_whole_with_no_ruleset(empty, download):
    bring(empty, download)
    assert counters(empty, "Iris") == {"hp": 12}
    assert data(empty, "Iris")["defences"] == {"parer": 2, "esquive": 3, "encaisser": 5}


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize(
    ("language", "vigour", "brawling"), [("en", "vigour", "brawling"), ("fr", "vigueur", "bagarre")]
)
def test_it_follows_its_formulas_in_either_language(download, old, language, vigour, brawling):
    table = under("one-shot", language)
    bring(table, OLD_DOWNLOAD if old else download)
    assert len(data(table, "Iris")["attributes"]) == 4
    assert table.play(f"as Iris {brawling} dice 4,4,4,4,4").working.endswith("= 5")
    assert table.play(f"sheet set Iris {vigour} 2").counters == {"hp": 10}


def test_a_number_changed_in_the_file_stands(download):
    table = under("one-shot")
    bring(table, download.replace("hp = 12", "hp = 7", 1))
    assert table.play("sheet set Iris vigour 2").counters == {"hp": 7}


def test_another_sheet_keeps_its_own_names():
    table = under("one-shot")
    bring(table, INES.replace("agilité", "adresse"))
    assert data(table, "Inès")["attributes"]["adresse"] == 3


def test_counters_of_a_ruleset_are_not_doubled():
    english, french = under("sagas-example"), under("sagas-example", "fr")
    english.play("sheet new Jo")
    bring(french, english.play("sheet export Jo").file["content"])
    assert counters(french, "Jo") == {"destin": 3, "santé": 15}


def test_a_table_that_changes_its_rulesets_language_doubles_nothing():
    table = under("one-shot")
    table.play("sheet new Iris vigour 3")
    table.play("ruleset use one-shot", language="fr")
    assert data(table, "Iris")["attributes"] == {"adresse": 1, "vigueur": 3, "savoir": 1, "présence": 1}


def test_a_ruleset_says_what_it_changes_and_comes_off_cleanly(empty):
    bring(empty, INES)
    before = data(empty, "Inès")
    (use,) = views.ruleset_changes(empty, HOST, "one-shot")["ways"]
    assert use["notes"][0].startswith("Inès gains: agility 1, vigour 1")
    assert data(empty, "Inès") == before
    empty.play(use["line"])
    empty.play("sheet new Iris vigour 3")
    empty.play("sheet set Inès name Ana")

    clean, kept = views.ruleset_changes(empty, HOST, "")["ways"]
    assert any(note.startswith("Ana loses: agility 1") for note in clean["notes"])
    assert not any("loses" in note for note in kept["notes"])
    assert any(note.startswith("Iris keeps, as plain numbers:") and "hp 12" in note for note in clean["notes"])
    empty.play(clean["line"])
    assert data(empty, "Ana") == before | {"name": "Ana"}
    assert counters(empty, "Iris") == {"hp": 12}


def test_a_skill_raised_meanwhile_keeps_its_attribute(empty):
    empty.play("sheet new Jo fish8 attributes flair 2")
    empty.play("ruleset use one-shot")
    empty.play("sheet set Jo brawling 2")
    empty.play("ruleset remove clean")
    assert data(empty, "Jo")["attributes"] == {"flair": 2, "vigour": 1}
    assert data(empty, "Jo")["skills"] == {"vigour": {"brawling": 2}}
