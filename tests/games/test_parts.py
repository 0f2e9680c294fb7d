"""A game's optional parts: given outright, named for a later import, or found in a package."""

import sys

import pytest

from paravent import kit
from paravent.rules.sheets.rulesets import shipped
from paravent.systems import INSTALLED

PARTS = ("sheet", "fight", "arena", "fight_topics", "advice", "studies")
OLD_GAME = """
from paravent import kit
SYSTEM = kit.System(kit.Word("old", "vieux"), "Old", "A game.", (), package=__name__)
"""


def game(**parts):
    return kit.System(kit.Word("made", "fait"), "Made", "A game.", (), **parts)


@pytest.mark.parametrize("name", ["d6", "face8", "fish8", "ghostbusters", "sagas"])
def test_every_part_of_a_built_in_game_imports(name):
    system = INSTALLED.find(name)
    assert not any(isinstance(getattr(system, part), str) for part in PARTS)
    assert system.sheet.system is system


def test_a_part_may_be_a_plain_object():
    assert (game(sheet=kit.Sheet).sheet, game().sheet, game().fight) == (kit.Sheet, None, None)


def test_package_finds_parts_by_their_usual_names_and_imports_them_late(tmp_path, monkeypatch):
    (tmp_path / "old_game/rulesets").mkdir(parents=True)
    (tmp_path / "old_game/__init__.py").write_text(OLD_GAME)
    (tmp_path / "old_game/sheet.py").write_text("from old_game import SYSTEM\nclass SHEET: system = SYSTEM")
    (tmp_path / "old_game/rulesets/quick.toml").write_text('name = "Quick"')
    monkeypatch.syspath_prepend(tmp_path)
    system = __import__("old_game").SYSTEM
    assert "old_game.sheet" not in sys.modules
    assert (system.sheet.system, system.fight, shipped(system)) == (system, None, {"quick": 'name = "Quick"'})


def test_package_may_be_a_lone_module():
    assert game(package="colorsys").sheet is None
