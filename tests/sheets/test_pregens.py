import pytest

from paravent import ParaventError
from paravent.base.locale import speaking
from paravent.rules.sheets.pregens import pregens
from paravent.rules.sheets.ruleset_defaults import NO_HOUSE
from paravent.systems import INSTALLED
from paravent.table import views
from paravent.table.characters import repository as characters
from paravent.table.seats import HOST
from paravent.table.session import scratch

GAMES = ["fish8", "face8", "d6", "ghostbusters", "sagas"]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_six_legal_heroes_and_six_foes(game, language):
    table, system = scratch(), INSTALLED.find(game)
    with speaking(language):
        if game == "fish8":
            table.play("ruleset use starter")
        house = table.look(HOST, lambda context: characters.house_for(context, system.sheet))
        sheets = [system.sheet.read({"system": game} | data, house) for data in pregens(system, house)]
        assert [sheet.npc for sheet in sheets] == [False] * 6 + [True] * 6
        for hero in sheets[:6]:
            assert hero.creating
            assert (hero.warnings(), [budget.left for budget in hero.budgets() if budget.left]) == ([], [])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_all_can_share_a_table_and_roll_their_weapons(language):
    table = scratch()
    assert len(table.play("pregen all", language=language).characters) == 60
    with speaking(language):
        for data in (data for game in GAMES for data in pregens(INSTALLED.find(game), NO_HOUSE)):
            for weapon in data.get("weapons", ()):
                assert table.play(f'as "{data["name"]}" "{weapon}"').total is not None


def test_a_player_renames_a_hero_and_meets_no_foe():
    table = scratch()
    table.play("ruleset use starter", language="fr")
    ana, ben = table.add_seat("Ana"), table.add_seat("Ben")
    assert [one["npc"] for one in views.ready_made(table, ana)] == [False] * 6
    table.play('pregen Aude Verlaine name "Iris d\'Or"', ana, language="en")
    assert table.play("escrime vs 6 dice 4,4,4,4,4,7", ana).outcome == "yes"  # in the words of the table's ruleset
    table.play("pregen Aude Verlaine", ana)
    for line in ("pregen Footpad", "pregen all", "pregen Aude Verlaine", 'pregen Bastien Roc name "Iris d\'Or"'):
        with pytest.raises(ParaventError):
            table.play(line, ben, language="en")


def test_a_player_takes_a_hero_that_the_gm_laid_out_unless_it_was_changed():
    table = scratch()
    ana = table.add_seat("Ana")
    table.play("ruleset use starter"), table.play("pregen all"), table.play("sheet set Bastien Roc notes A traitor")
    assert [one["free"] for one in views.ready_made(table, ana)][:2] == [True, False]
    with pytest.raises(ParaventError):
        table.play("pregen Bastien Roc", ana)
    table.play("pregen Aude Verlaine", ana)
    assert table.play("fencing vs 2", ana).character == "Aude Verlaine"
    assert not views.ready_made(table, table.add_seat("Ben"))[0]["free"]


def test_every_hero_has_a_preview_and_a_place_on_the_gms_screen():
    table = scratch()
    table.play("pregen all", language="fr")
    assert [bool(one["traits"]) for one in views.party(table, HOST)] == [True] * 30
    assert [bool(one["traits"]) for one in views.ready_made(table, HOST)] == [True] * 60
    assert "santé" in table.play("sheet show Adèle Roussin").counters


def test_the_starter_has_the_base_ladder_and_bare_hands():
    table = scratch()
    for line in ("ruleset use starter", "sheet new Iris", "sheet new Tom", "fight start Iris against Tom"):
        table.play(line, language="en")
    blow = table.play('as Iris attack Tom with "bare hands" dice 8,8,8,1')
    assert (blow.outcome, blow.dealt) == ("yes-and", 4)


def test_a_sheet_offers_only_the_raises_that_it_can_pay():
    table = scratch()
    table.play("pregen Tavi Orrin", language="en")
    with speaking("en"):
        offered = str(views.sheet(table, HOST, "Tavi Orrin"))
    assert ("blaster 4D+1: costs 4" in offered, "costs 30" in offered) == (True, False)


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_s_screen_shows_armed_heroes(game):
    table = scratch()
    for data in pregens(INSTALLED.find(game), NO_HOUSE):
        table.play(f'pregen "{data["name"]}"')
    labels = [[trait["label"] for trait in member["traits"]] for member in views.party(table, HOST)]
    assert (len(labels), all(labels), "damage" in str(labels).lower()) == (6, True, False)
