"""A built-in rule, written as a file, is the same rule."""

import pytest

from tests.homebrew.files import playing

FISH8 = """
name = "Plain test"
dice.first.faces = [0, 0, 0, 1, 1, 1, 2, { value = 3, then = "bonus" }]
dice.bonus.faces = [0, 0, 0, 0, 0, 0, 0, { value = 3, then = "bonus" }]
[rolls.plain]
options.aptitude = { from = 1, to = 8 }
options.vs = { from = 1, to = 12 }
pools.hand = { count = "aptitude", die = "first" }
total = "sum(hand)"
outcomes = [
  { name = "yes-and", when = "sum(hand) >= 2 * vs", success = true },
  { name = "yes", when = "sum(hand) > vs", success = true },
  { name = "yes-but", when = "sum(hand) == vs", success = true },
  { name = "no-but", when = "sum(hand) == vs - 1", success = false },
  { name = "no", success = false },
]
"""


@pytest.mark.parametrize("asked", ["1 vs 1", "2 vs 7", "4 vs 5", "6 vs 2", "8 vs 12"])
def test_fish8_has_the_same_exact_odds(asked):
    table = playing(FISH8)
    own, built_in = (table.play(line).fields for line in (f"odds plain {asked}", f"odds fish8 {asked} always-roll"))
    assert own["method"] == "exact"
    assert [own[key] for key in ("outcomes", "success", "mean")] == [
        built_in[k] for k in ("outcomes", "success", "mean")
    ]


def test_fish8_has_the_same_verdict():
    table = playing(FISH8)
    own, built_in = (table.play(f"{roll} 3 vs 5 dice 8,4,8,8,2,7") for roll in ("plain", "fish8"))
    assert (own.total, own.outcome) == (built_in.total, built_in.outcome) == (10, "yes-and")


def test_luck_weighs_a_files_rolls():
    table = playing(FISH8)
    for _roll in range(3):
        table.play("plain 4 vs 5")
    (player,) = table.play("luck").players
    assert (player["rolls"], player["expected"]) == (3, round(3 * float(table.play("odds fish8 4 vs 5").success), 4))
