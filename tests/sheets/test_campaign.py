"""A D6 campaign between fights: points, range, cover, damage, first aid and advancing."""

from fractions import Fraction
from itertools import product

import pytest

from paravent.dice.sources import Source
from paravent.rules.odds import success
from paravent.systems.d6 import imports, rolls
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.fight.state import Reactions
from paravent.table.views.fields import field
from tests.sheets.people import bring, counters, data
from tests.table.helpers import refused

RHEA = """
name = "Rhea"
system = "d6"
attributes = { dexterity = "3D", strength = "2D", technical = "2D", perception = "2D" }
skills = { dexterity = { blaster = "4D" } }
weapons = { carbine = { roll = "blaster", damage = "5D", ranges = "3-25/50/250" } }
counters = { character-points = 40, force-points = 1 }
"""


@pytest.fixture
def crew(empty):
    bring(empty, RHEA)
    bring(empty, RHEA.replace("Rhea", "Tov"))
    return empty


def test_metres_are_read_against_the_weapon(crew):
    assert [crew.play(f"as Rhea carbine range {n}").difficulty for n in (2, 25, 26, 250)] == [5, 10, 15, 20]
    refused(crew, "as Rhea carbine range 251")


def test_a_point_on_resistance_takes_back_the_wound(crew):
    crew.play("set points yes")
    assert crew.play("as Rhea suffer 2D dice 4,4,3,3").outcome == "wounded"
    assert crew.play("choose point dice 3").outcome == "stunned"
    assert (data(crew, "Rhea")["state"], counters(crew, "Rhea")["character-points"]) == ("stunned", 39)


def test_a_point_that_is_gone_is_refused(crew):
    crew.play("set points yes")
    assert "(50%)" in crew.play("as Rhea blaster vs 8 dice 1,1,1,1").text
    crew.play("sheet set Rhea character-points 0")
    refused(crew, "choose point dice 5")


def test_one_wakes_with_the_wounds_that_one_had(crew):
    crew.play("as Rhea suffer 2D dice 4,4,3,3")
    assert crew.play("as Rhea suffer 2D stun dice 6,6,1,1").outcome == "unconscious"
    assert crew.play("as Tov heal Rhea dice 2,3").difficulty == 5
    assert data(crew, "Rhea")["state"] == "wounded"


def test_a_force_point_doubles_before_a_wound(crew):
    crew.play("sheet set Rhea state wounded")
    assert crew.play("as Rhea blaster force-point").pool == "7D"


def test_skills_rise_with_their_attribute(crew):
    crew.play("sheet raise Rhea dexterity")
    assert (crew.play("as Rhea blaster").pool, counters(crew, "Rhea")["character-points"]) == ("4D+1", 10)
    refused(crew, "sheet raise Rhea dexterity")


def test_two_sheets_are_opposed(crew):
    assert crew.play("as Rhea con vs Tov perception dice 3,3,2,4").outcome == "tie"


def test_the_odds_of_cover_and_a_point_are_those_of_the_dice():
    """Any die that explodes here has already succeeded, so extra dice may all show 1."""
    roll = rolls.Test(code=DiceCode(2), vs=1, cover=DiceCode(1), character_points=1, wild=True, wild_one="drop")
    plain = rolls.Test(code=DiceCode(3), vs=6, cover=DiceCode(1))
    for one in (roll, plain):
        made = (one.make(Source(typed=[*faces, 1, 1])) for faces in product(range(1, 7), repeat=4))
        assert success(one) == Fraction(sum(rolled.verdict.outcome.success for rolled in made), 6**4)


def test_a_stat_block_gives_ranges_blasts_and_stun():
    (found,) = imports.read(
        "Warden\nDEXTERITY 3D\nKNOWLEDGE 2D\nMECHANICAL 2D\nPERCEPTION 2D\nSTRENGTH 2D\nTECHNICAL 2D\n"
        "Equipment: blaster pistol (4D, 3-10/30/120), grenade (5D/4D/3D/2D), baton (5D stun)"
    )
    pistol, grenade, baton = found.data["weapons"].values()
    assert (pistol["ranges"], grenade["blast"], baton["stun"]) == ("3-10/30/120", "5D/4D/3D/2D", True)
    assert "stun" not in pistol


def test_a_form_knows_which_editions_turn_a_switch_on():
    options = (rolls.Test.wild, rolls.Test.points, rolls.INITIATIVE, Reactions.initiative, rolls.Test.force_point)
    assert [field(option)["onWith"] for option in options] == [("edition", ["2e"])] * 4 + [None]
