from paravent.dice.sources import Chance
from paravent.storage.store import Memory
from paravent.table.session import Session, scratch


def loaded(word):
    """A table whose dice all show the same face: the lowest for 0."""
    return Session(Memory(), chance=Chance(lambda: [word]))


def test_ranks_and_expected_successes_come_from_the_exact_odds():
    table = loaded(0)
    for _roll in range(12):
        table.play("1d4 vs 4")
    (player,) = table.play("luck").players
    assert (player["rolls"], player["successes"], player["expected"], player["rank"]) == (12, 0, 3, 3 / 8)


def test_a_failure_that_a_game_words_in_two_ways_is_ranked_once():
    table = loaded(0)
    table.play("face8 1")
    assert table.play("luck").players[0]["rank"] == 1 / 4


def test_low_is_lucky_where_low_is_good():
    table = loaded(0)
    ana, ben = table.add_seat("Ana"), table.add_seat("Ben")
    for _roll in range(12):
        table.play("3d6 under 6", ana), table.play("3d6", ben)
    said = [(player["name"], player["luck"]) for player in table.play("luck").players]
    assert said == [("Ana", "lucky"), ("Ben", "unlucky")]


def test_fair_dice_come_out_near_the_middle():
    table = scratch(seed=3)
    for line in ("fish8 4 vs 5", "2d6*", "face8 3", "d6 3D vs 10", "sagas 9", "4df") * 100:
        table.play(line)
    (player,) = table.play("luck").players
    assert player["rolls"] == 600
    assert abs(player["rank"] - 0.5) < 0.03


def test_only_random_rolls_that_everyone_saw_and_that_stand_are_counted(table):
    for line in ("2d6 dice 6,6", "secret 2d6", "fish8 9 vs 2", "3+4", "2d6", "undo"):
        table.play(line)
    assert table.play("luck").players == []
    table.play("2d6")
    assert [(player["rolls"], player["luck"]) for player in table.play("luck").players] == [(1, None)]


def test_a_roll_with_a_choice_counts_once():
    table = loaded(3)
    assert table.play("fish8 3 vs 3").choices == ["decline"]
    table.play("choose decline")
    assert [(player["rolls"], player["successes"]) for player in table.play("luck").players] == [(1, 1)]

    table = loaded(7)
    assert table.play("fish8 3 vs 5 variant b").outcome is None
    table.play("choose stop")
    assert [player["rolls"] for player in table.play("luck").players] == [1]
