import pytest

from paravent.systems import INSTALLED
from paravent.table.commands.settings import known
from paravent.table.context import Upload
from paravent.table.session import scratch
from tests.table.helpers import refused

DODGE = "d6 2D vs 10 dodge 2D dice 1,2,2,2"


def test_a_default_serves_until_it_is_unset_and_the_line_wins(table):
    table.play("set edition reup")
    assert (table.play(DODGE).difficulty, table.play(f"{DODGE} edition 1987").difficulty) == (3, 13)
    table.play("unset edition")
    assert table.play(DODGE).difficulty == 13


@pytest.mark.parametrize("line", ["set wild", "set wild yes", "SET wild=oui", "règle --wild # house style"])
def test_ways_to_write_it(line):
    assert scratch().play(line).settings == {"wild": "yes"}


def test_a_default_drops_the_one_that_it_displaces():
    table = scratch()
    table.play("set chain 1")
    assert table.play("set six 2").settings == {"six": "2"}


def test_a_rulesets_defaults_give_way_like_any_other():
    table = scratch()
    table.play(
        "ruleset import",
        upload=Upload("ours.toml", b'name = "Ours"\nsystem = "fish8"\n[options]\nchain = 1\nvariant = "a"'),
    )
    assert table.play("set six 2").settings == {"six": "2", "variant": "a"}
    assert table.play("unset variant").settings == {"six": "2"}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("set varient a", "“variant”"),
        ("set variant e", "one of"),
        ("set variant", "one of"),
        ("set variant a b", "“b”"),
        ("set bonus 2", "roll by roll"),
        ("unset", "A table can set"),
        ("unset variant a", "“a”"),
    ],
)
def test_mistakes(line, said):
    assert said in refused(scratch(), line).message


def test_help_explains_every_setting():
    table = scratch()
    assert all(word in table.play(f"help {word}").text for word in known(INSTALLED))


def test_only_the_gm_sets_but_anyone_may_look(table):
    ana = table.add_seat("Ana")
    table.play("set variant a")
    assert {refused(table, line, ana).code for line in ("set variant b", "unset variant")} == {"forbidden"}
    assert table.play("set", ana).settings == {"variant": "a"}


def test_the_tables_language_yields_only_to_one_that_is_asked_for(table):
    table.play("set langue français")
    assert table.about().language == "fr"
    assert "OUI" in table.play("fish8 9 vs 2").text
    assert "YES" in table.play("fish8 9 vs 2", language="en").text
    assert "caractères" in refused(table, "1" * 5000).message
