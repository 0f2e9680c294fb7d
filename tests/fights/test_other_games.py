from tests.fights.cast import play, refusal


def test_ghostbusters_opposes_totals(table):
    table.play("fight start Egon against Slime")
    won = table.play("as Egon attack Slime with wrestle brownie 1 dice 2,2,2,2,2,2,3,3,3")
    assert (won.pool, won.outcome, won.counters["brownie"]) == ("6D", "success", 19)
    assert table.play("as Slime attack Egon with moves defence muscle dice 4,2,2").outcome == "tie"
    assert "the trait to roll" in refusal(table, "as Egon attack Slime")
    assert "stands at 19" in refusal(table, "as Egon attack Slime with cool brownie 20")


def test_sagas_rolls_the_skill_and_then_open_damage(table):
    table.play("fight start Basile against 1 Basile")
    hit = table.play("as Basile attack Basile-1 dice 2,2,6,3,4")
    assert (hit.degree, hit.dealt) == (3, 13)
    assert table.play("as Basile attack Basile-1 mod -1 dice 5,5").dealt is None
    assert table.play("fight show").fight["round"] == 2


def test_sagas_damage_shows_the_figure_that_it_reads_on_the_sheet(table):
    table.play("sheet new Odile sagas force 7, skills boxe 12, weapon poing roll boxe damage 1D6*+${force}")
    hit = play(table, "fight start Odile against 1 Odile", "as Odile attack Odile-1 dice 2,2,3")
    assert hit.dealt == 10
    for text in (hit.text, table.play("sheet show Odile").text):
        assert "1D6*+7" in text
        assert "${" not in text


def test_face8_is_a_plain_test(table):
    result = play(table, "fight start Noa against 1 Noa", "as Noa attack Noa-1 with action reserve 1 dice 2,4,6,1")
    assert (result.outcome, result.counters) == ("superior", {"reserve": 1})
    assert table.play("as Noa-1 attack Noa with action+street brawler dice 2,2,2,2").outcome == "extraordinary"
    assert "plain roll" in refusal(table, "as Noa attack Noa-1 with action defence action")


def test_no_winner_is_invented(table):
    assert "do not say when a fighter is beaten" in refusal(table, "duel Egon against Slime")
    table.play("fight start Egon against Slime")
    assert "do not say when a fighter is beaten" in refusal(table, "simulate")


def test_the_start_says_how_to_attack_without_a_weapon(table):
    assert "with TRAIT" in table.play("fight start Egon against Slime").text
    assert "with TRAIT" not in table.play("as Egon attack Slime with moves").text
