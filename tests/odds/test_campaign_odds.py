"""The campaign's options are one rule: the roller, the odds, a duel and a simulation agree on them."""

import pytest

from paravent.analysis.fight_batch import Sampler
from paravent.rules.odds import chances
from paravent.systems.d6 import rolls
from paravent.systems.d6.codes import DiceCode
from paravent.table.session import scratch

FIRST, SECOND = "d6 4D dodge 2D damage 5D strength 1D", "4D damage 5D strength 1D"


@pytest.mark.parametrize(
    "more",
    [
        {"edition": "2e"},
        {"edition": "2e", "wild_one": "drop"},
        {"edition": "2e", "full_dodge": True, "range": "point-blank"},
        {"wild": True, "dodge_rule": "half"},
    ],
)
def test_thrown_dice_agree_with_the_odds_of_cover_a_dodge_points_and_wild_dice(more):
    roll = rolls.Test(code=DiceCode(3), dodge=DiceCode(2, 1), cover=DiceCode(2), character_points=2, **more)
    chance = float(sum(share for outcome, share in chances(roll, bounded=True).outcomes.items() if outcome.success))
    dice, throws = Sampler(), 2500
    dice.reseed("cover")
    dice.limit = 10**9
    made = [dice.roll(roll) for _throw in range(throws)]
    assert all(len(rolled.verdict.details["difficulty_dice"]) == 2 for rolled in made)
    share = sum(rolled.verdict.outcome.success for rolled in made) / throws
    assert abs(share - chance) < 3.5 * (chance * (1 - chance) / throws) ** 0.5


@pytest.mark.parametrize(
    ("side", "rules", "helps"),
    [("cover quarter", "edition reup", True), ("range medium", "", False), ("stun", "", True)],
)
def test_a_duel_and_a_simulation_follow_a_side_s_orders(side, rules, helps):
    play, sides = scratch(seed=1).play, f"{FIRST} {side} against {SECOND} {rules}"
    usual, exact = (play(f"duel {one}").outcomes["first"] for one in (sides.replace(side, ""), sides))
    assert exact > usual if helps else exact < usual
    assert abs(play(f"simulate {sides} fights 1000").outcomes["first"] - exact) < 0.05


def test_a_duel_and_a_simulation_agree_with_the_second_edition_s_wild_dice():
    play, sides = scratch(seed=1).play, "d6 3D damage 5D strength 1D cover quarter against 3D damage 5D strength 1D"
    duel, sample = play(f"duel {sides} edition 2e"), play(f"simulate {sides} edition 2e fights 1000")
    assert duel.method == "bounded"
    assert abs(duel.outcomes["first"] - sample.outcomes["first"]) < 0.05
