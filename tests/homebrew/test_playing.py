import pickle
from pathlib import Path

import pytest

from paravent.base.errors import ParaventError
from paravent.rules.sheets.rulesets import examples
from paravent.table import archive, views
from paravent.table.session import HOST, scratch, trial
from paravent.table.tables import Tables
from tests.homebrew.files import RAID, adopt, game, playing

SAVED = Path(__file__).parents[1] / "table" / "formats" / "1-own-game.jsonl"


@pytest.mark.parametrize(
    ("formula", "total"),
    [
        ("sum(hand)", 16),
        ("highest(hand) * 10 + lowest(hand)", 61),
        ("highest(hand, 2) - lowest(hand, 2)", 8),
        ("highest(hand, 9) + lowest(hand, -1)", 16),
        ("count(hand, 2) * 10 + count(hand, 3, 6)", 22),
        ("count(hand, lowest(hand) + 1)", 2),
        ("match(hand) * 10 + run(hand)", 22),
        ("-7 // 2 + -7 % 3", -2),
        ("(1 < n <= 5) + (2 and 3) + (0 or 4) + (not n) + True", 4),
        ("min(n, 2, 3) + max(1, abs(-n)) if n ≥ 5 else 0", 7),
        ("+".join("1" * 250), 250),
    ],
)
def test_what_a_formula_comes_to(formula, total):
    assert playing(game(formula)).play("test 5 dice 2,6,1,5,2").total == total


def test_an_empty_pool_gives_0():
    every = "sum(hand) + highest(hand) + lowest(hand) + count(hand, 0) + match(hand) + run(hand)"
    assert playing(game(every)).play("test 0").total == 0


def test_faces_are_typed_first_dice_then_waves_by_pool_then_those_thrown_again():
    table = playing("""
        name = "Order"
        dice.sign.faces = [{ value = 10, star = 2, then = "plain" }, -1]
        dice.plain.faces = [{ star = 1 }, 100]
        [rolls.order]
        pools.a = { count = 1, sides = 6, again = { faces = [1] } }
        pools.b = { count = 2, sides = 4, open = true }
        pools.c = { count = 1, die = "sign" }
        values = { x = "sum(a)", y = "highest(b)", z = "sum(c)", stars = "sum(c.star)" }
        total = "x"
    """)
    result = table.play("order dice 1, 4,4, 1, 4,2,3, 1, 5")
    assert result.details == {"x": 5, "y": 11, "z": 10, "stars": 3}
    assert "[1→ 5]" in result.text
    assert "[4! 4! 3] 11  [~4~ ~2~] 6" in result.text
    assert "[1! 1] 10, 3 star" in result.text


def test_a_choice_after_the_roll_leaves_the_other_dice_where_they_lie_and_is_paid_once():
    table = playing(RAID)
    table.play("sheet new Vey")
    assert table.play("as Vey nerve dice 1,3,7").choices == ["dare", "ally"]
    dared = table.play("choose dare dice 5")
    assert (dared.total, dared.counters, dared.choices) == (2, {"grit": 0}, ["ally"])
    helped = table.play("choose ally dice 6")
    assert (helped.total, helped.counters, helped.choices) == (3, {"grit": 0}, [])
    table.play("as Vey nerve+guile dice 1,1")
    for line in ("choose dare", "as Vey nerve dare 1"):
        with pytest.raises(ParaventError, match="cannot spend 1"):
            table.play(line)


def test_a_roll_joins_a_game_and_spends_from_its_sheets():
    text = game(option='from = 0, to = 3, spend = "réserve"').replace("\n", '\nsystem = "face8"\n', 1)
    table = playing(text)
    table.play("sheet new Orla action 3, reserve 3")
    assert table.play("as Orla test 2 dice 1,2").counters == {"reserve": 1}
    assert table.play("as Orla action dice 2,2,1").outcome == "normal"


def test_a_trait_does_not_stand_for_a_roll_that_lacks_an_option():
    table = playing(RAID.replace("to = 6, default = 1", "to = 6"))
    table.play("sheet new Vey")
    with pytest.raises(ParaventError, match="“vs” is needed"):
        table.play("as Vey nerve")


def test_it_is_a_roll_like_any_other():
    table = playing(RAID)
    ana, bo = table.add_seat("Ana"), table.add_seat("Bo")
    assert table.play("raid 1 contre 1 dés 5,1", language="fr").display.verdict == "DEDANS"
    assert table.play("loot dice 4,1,2").total == table.play("loot size 1 dice 4,2").total == 6
    assert "Throw the 1s and 2s again." in table.play("help raid").text
    assert (table.complete("loo"), table.complete("raid 2 da")) == (["loot"], ["raid 2 dare"])
    assert [one["key"] for one in views.state(table, ana)["games"]] == ["raid", "loot"]
    assert views.sheet_form(table, ana, "raid")["data"]["attributes"] == {"nerve": 2, "guile": -1}
    assert views.whose(table, ana, "raid 2") is views.Whose.OURS
    secret = table.play("secret raid 2", ana)
    assert "hits" not in str(table.entry(secret.id, bo))
    with pytest.raises(ParaventError, match="means nothing"):
        scratch().play("raid 2")


def test_the_gm_calls_for_it():
    table = playing(RAID)
    ana = table.add_seat("Ana")
    table.play("sheet new Vey", ana)
    table.play('ask Vey nerve vs 2 yes "over the wall" no "seen"')
    assert table.play("answer dice 1,5,1", ana).stake == "seen"
    assert table.play("choose dare dice 6", ana).stake == "over the wall"


def test_characters_wait_for_their_game_and_follow_its_next_version():
    table = playing(RAID)
    table.play("sheet new Vey nerve 3")
    table.play("raid 2 vs 2")
    adopt(table, RAID.replace("rolls.raid", "rolls.sortie"))
    assert table.play("as Vey nerve dice 5,5,5,5").total == 4
    assert "are kept" in table.play("ruleset use duo").text
    assert [one["name"] for one in views.state(table, HOST)["characters"]] == ["Vey"]
    for line, said in (("as Vey nerve", "Vey plays “sortie”"), ("nonsense", "means nothing")):
        with pytest.raises(ParaventError, match=said):
            table.play(line)
    table.play("undo")
    assert table.play("as Vey nerve dice 5,5,5,1").total == 3


def test_a_waiting_choice_is_refused_once_its_option_is_gone():
    table = playing(RAID)
    table.play("raid 2")
    adopt(table, RAID.replace("dare", "risk"))
    with pytest.raises(ParaventError, match="has changed"):
        table.play("choose dare")


def test_a_file_is_tried_in_another_process_with_no_table():
    job = pickle.loads(pickle.dumps(trial(RAID)))
    assert [one["key"] for one in job.run().games] == ["raid", "loot"]
    with pytest.raises(ParaventError, match="Only a question"):
        trial(RAID, "ruleset import /etc/hosts")


@pytest.mark.parametrize("name", examples())
def test_each_example_plays_from_a_sheet(name):
    table = scratch(1)
    table.play(f"ruleset use {name}")
    table.play("sheet new Vey")
    trait = views.traits(table, HOST, "Vey")["traits"][0]
    assert table.play(trait["line"]).outcome


def save():
    """How the fixture was written, once."""
    import tempfile

    with tempfile.TemporaryDirectory() as folder, Tables(Path(folder, "t.db"), seed=1) as tables:
        table = tables.create("Raid")
        adopt(table, RAID)
        for line in ("sheet new Vey", "loot 3", "as Vey nerve dice 1,3,7"):
            table.play(line)
        archive.export(tables, table, str(SAVED))


def test_a_saved_game_goes_on(tmp_path):
    with Tables(tmp_path / "t.db") as tables:
        archive.import_(tables, str(SAVED))
        dared = tables.named("Raid", create=False).play("choose dare dice 6")
        assert (dared.total, dared.counters) == (2, {"grit": 0})


def test_an_import_checks_the_game(tmp_path):
    with Tables(tmp_path / "a.db") as tables, Tables(tmp_path / "b.db") as others:
        table = tables.create("Raid")
        adopt(table, RAID)
        with table.store.transaction(write=True) as transaction:
            stored = transaction.documents["ruleset"][""]
            transaction.save({("ruleset", ""): stored.replace("hits >= vs", "1 // hits")})
        archive.export(tables, table, str(tmp_path / "t.jsonl"))
        with pytest.raises(ParaventError, match="ruleset"):
            archive.import_(others, str(tmp_path / "t.jsonl"))


def test_the_guide_shows_its_ten_line_game_as_it_is():
    root = Path(__file__).parents[2]
    text = (root / "examples/lantern.toml").read_text("utf-8")
    assert (text.count("\n"), text in (root / "docs/designing.md").read_text("utf-8")) == (10, True)
