"""The campaign rules in a fight, a group's moves, and the house rules of the other games."""

import re

import pytest

from paravent.table.context import Upload
from tests.fights.cast import faces, play, refusal

SECOND = ("set edition 2e", "set wild no")
POINTS = "sheet set Vex counters character-points 3, force-points 1"
VEX_FIRST, SENTRY_FIRST = "fight initiative dice 6,6,1,1,1,1,1", "fight initiative dice 1,1,2,2,2,2,2"


def turn(table):
    return table.play("fight show").fight["to_act"]


def held(table, counter="character-points"):
    return table.play("sheet show Vex").counters[counter]


def test_initiative_gives_each_a_turn_and_resolves_a_hit_at_once(table):
    play(table, *SECOND, "fight start Vex, Juno against Sentry", "fight initiative dice 2,1,1,1,1,1,1,1,1")
    assert turn(table) == ["Juno"]  # equal rolls favour the players, and she has the better Perception
    assert "Juno's turn" in refusal(table, "as Vex attack Sentry")
    assert "Juno's turn" in refusal(table, "as Vex declare 2")
    table.play("fight swap")
    play(table, "as Sentry declare 2", "as Sentry pass", "as Juno pass")
    assert "stands" in refusal(table, "fight swap")
    hit = table.play("as Vex attack Sentry " + faces((5, 3), (4, 3), (3, 4)))
    assert (hit.outcome, hit.fighters["Sentry"]["state"], turn(table)) == ("success", "stunned", ["Sentry"])
    assert table.play("as Sentry pass").awaited["what"] == "open"


def test_a_first_move_out_of_turn_keeps_the_initiative_that_it_rolled(table):
    play(table, *SECOND, "sheet set Sentry perception 13D", "fight start Vex against Sentry")
    assert "not played" in table.play("as Vex attack Sentry " + faces((5, 6))).text
    assert turn(table) == ["Sentry"]


def test_stuns_add_up_to_unconsciousness(table):
    play(table, *SECOND, "fight start Vex against Sentry", VEX_FIRST, "as Vex declare 2")
    stun = "as Vex attack Sentry " + faces((4, 3), (4, 3), (3, 4))
    assert play(table, stun, "as Sentry pass", stun).fighters["Sentry"]["state"] == "unconscious"


def test_points_after_the_roll_come_before_the_hit(table):
    play(table, *SECOND, POINTS, "fight start Vex against Sentry", VEX_FIRST)
    missed = table.play("as Vex attack Sentry dice 1,1,1,2,2")
    assert (missed.choices, "(67%)" in missed.text) == (["point", "stop"], True)
    assert table.play("choose point dice 1").outcome == "failure"
    done = table.play("choose point " + faces((1, 2), (4, 4), (3, 3)))
    assert (done.total, done.fighters["Sentry"]["state"], held(table)) == (10, "wounded", 1)


def test_points_on_a_dodge_and_on_resistance(party):
    room = party.room
    play(room, *SECOND, POINTS, "sheet set Sentry weapon carbine damage 40D")
    play(room, "fight start Vex against Sentry", SENTRY_FIRST)
    asked = room.play("as Sentry attack Vex dice 4,4,4", party.gm)
    assert asked.choices == ["dodge", "full-dodge", "none"]
    assert room.play("choose dodge mod +1D dice 2,2,2,2", party.ann).raised == ["mod +1D"]
    assert "waits for that choice" in refusal(room, "as Sentry pass", party.gm)
    assert room.play("choose point dice 5", party.ann).fighters["Vex"]["summary"].endswith("dodge 13")
    room.play("undo")
    assert room.play("choose stop", party.ann).fighters["Vex"]["state"] == "unharmed"
    assert (room.play("choose stop", party.ann).fighters["Vex"]["state"], held(room)) == ("killed", 3)


def test_a_closed_segment_waits_for_a_resistance(table):
    play(table, "set edition reup", "set points yes", POINTS, "fight start Vex against Sentry")
    play(table, "as Sentry attack Vex dice 4,4,4")
    assert table.play("fight next " + faces((5, 3), (3, 3))).fighters["Vex"]["state"] == "unharmed"
    assert play(table, "choose point dice 3", "choose stop").fighters["Vex"]["state"] == "stunned"
    assert (table.play("fight show").fight["round"], held(table)) == (2, 2)


def test_points_before_the_roll_are_paid_once(table):
    play(table, POINTS, "fight start Vex against Sentry")
    assert "at most 2" in refusal(table, "as Vex attack Sentry character-points 3")
    assert "stands at 3" in refusal(table, "as Vex dodge character-points 4")
    assert "Force point" in refusal(table, "as Vex attack Sentry character-points 1 force-point")
    assert table.play("as Vex attack Sentry character-points 2 " + faces((7, 2))).total == 14
    assert held(table) == 1
    assert "Force point" in refusal(table, "as Vex force-point")


def test_a_force_point_lasts_the_round_and_doubles_strength(table):
    play(table, POINTS, "fight start Vex against Sentry", "as Vex declare 2 force-point")
    assert table.play("as Vex attack Sentry with brawling " + faces((5, 2))).pool == "5D"
    table.play("as Sentry attack Vex dice 4,3,3")
    assert "damage 6D then resistance 4D" in (needs := refusal(table, "fight next dice 1"))
    assert "damage 5D then resistance 6D" in needs
    assert held(table, "force-points") == 0


def test_range_cover_and_a_full_dodge(table):
    play(table, "set edition reup", "sheet set Vex weapon pistol ranges 3-10/30/120", "fight start Vex against Sentry")
    assert "past" in refusal(table, "as Vex attack Sentry range 121")
    assert table.play("as Sentry full-dodge dice 3,3").pool == "2D"
    assert "only action" in refusal(table, "as Sentry attack Vex")
    assert table.play("as Vex attack Sentry range 25 cover half " + faces((2, 2), (5, 5))).difficulty == 15 + 6 + 4


def test_a_stun_leaves_no_wound_and_first_aid_wakes(table):
    play(
        table,
        "sheet set Vex technical 2D",
        "fight start Vex, Juno against Sentry",
        "as Sentry attack Juno stun dice 4,4,4",
    )
    assert table.play("fight next " + faces((5, 6), (2, 1))).fighters["Juno"]["state"] == "unconscious"
    assert "can do nothing" in refusal(table, "as Vex heal Sentry")
    aid = table.play("as Vex heal Juno dice 3,3")
    assert (aid.difficulty, aid.fighters["Juno"]["state"]) == (5, "unconscious")
    assert table.play("fight next").fighters["Juno"]["state"] == "unharmed"


def test_a_blast_hurts_each_target_by_its_zone(table):
    play(table, "sheet set Vex weapon bomb roll blaster blast 5D/2D", "fight start Vex against 2 Sentry")
    assert "no blast" in refusal(table, "as Vex attack Sentry-1, Sentry-2 with pistol")
    assert "ends at zone 2" in refusal(table, "as Vex attack Sentry-1 with bomb zone 3")
    table.play("as Vex attack Sentry-1, Sentry-2 zone 2 with bomb " + faces((5, 3)))
    after = table.play("fight next " + faces((5, 3), (3, 3), (2, 3), (3, 3))).fighters
    assert (after["Sentry-1"]["state"], after["Sentry-2"]["state"]) == ("wounded", "stunned")


@pytest.mark.parametrize(
    ("edition", "line", "pool"), [("2e", "", "5D"), ("reup", "", "3D+2"), ("reup", "lightsaber", "5D")]
)
def test_a_lightsaber_parries(table, edition, line, pool):
    play(table, f"set edition {edition}", "sheet set Vex lightsaber 6D, weapon blade roll lightsaber damage 5D")
    assert play(table, "fight start Vex against Sentry", f"as Vex parry {line}").pool == pool


@pytest.mark.parametrize("opening", [(), (*SECOND, SENTRY_FIRST)])
def test_a_group_attacks_with_one_line_and_one_answer(party, opening):
    room = party.room
    play(room, "sheet set Sentry state killed", "fight start Vex against 3 Sentry", *opening)
    assert room.play("as Sentry all attack Vex vs 40", party.gm).chooser == party.ann.number
    done = room.play("choose none", party.ann)
    assert (list(done.results), turn(room)) == (["Sentry-1", "Sentry-2", "Sentry-3"], ["Vex"])


def test_a_groups_attack_goes_on_after_a_question(table):
    play(table, *SECOND, POINTS, "fight start Vex against 2 Sentry", SENTRY_FIRST)
    assert table.play("as Sentry all attack Vex " + faces((3, 4), (5, 2), (3, 3))).choices == ["point", "stop"]
    assert "Sentry-2 attacks Vex" in table.play("choose stop").text


def test_what_a_player_raises_is_marked(party):
    play(party.room, "fight start Iris against Rat")
    assert party.room.play("as Iris attack Rat damage 9 bonus 1", party.ann).raised == ["bonus 1", "damage 9"]


@pytest.mark.parametrize("side", ["tactic two-shots-dodge", "force-point stun", "cover quarter range point-blank"])
def test_a_duel_and_a_simulation_agree_under_initiative(table, side):
    sides = f"d6 4D dodge 2D damage 5D strength 1D {side} against 3D damage 5D strength 2D edition 2e wild no"
    duel, sample = table.play(f"duel {sides}"), table.play(f"simulate {sides} fights 1000")
    assert duel.method == "exact"
    assert abs(duel.outcomes["first"] - sample.outcomes["first"]) < 0.05


def test_points_help_in_a_simulation(table):
    line = "simulate d6 3D damage 4D strength 2D {} against 3D damage 4D strength 2D edition 2e fights 300"
    poor, rich = (table.play(line.format(more)).outcomes["first"] for more in ("", "character-points 20"))
    assert rich > poor + 0.2


def test_sagas_damage_comes_off_the_counter(table):
    play(
        table, "ruleset use sagas-example", "sheet new Ghoul sagas npc, instinct 9", "fight start Basile against Ghoul"
    )
    assert turn(table) == ["Ghoul", "Basile"]
    assert table.play("as Basile attack Ghoul dice 1,2,4,5").fighters["Ghoul"]["hp"] == 6
    assert table.play("as Basile attack Ghoul dice 1,2,4,5").fighters["Ghoul"]["out"]
    assert "out of the fight" in refusal(table, "as Ghoul attack Basile with force")


def test_a_rulesets_weapons_come_after_a_sheets_own(table):
    text = 'name = "Fists"\nsystem = "fish8"\nattributes.agility = 1\nweapons.fists = { roll = "agility", damage = 2 }'
    table.play("ruleset import", upload=Upload("fists.toml", text.encode()))
    play(table, "sheet new Tom fish8 hp 30, dodge 3", "fight start Iris against Tom")
    assert "with fists" in table.play("as Tom attack Iris").text
    assert "with sabre" in table.play("as Iris attack Tom").text


def test_each_target_of_a_blast_has_a_zone_of_its_own(table):
    play(table, "sheet set Vex weapon frag roll blaster blast 4D/3D/2D/1D", "fight start Vex against 3 Sentry")
    table.play("as Vex attack Sentry-1 zone 2, Sentry-2 zone 4, Sentry-3 zone 3 with frag " + faces((5, 6)))
    assert re.findall(r"damage (\dD)", table.play("fight next").text) == ["3D", "1D", "2D"]


def test_a_force_point_doubles_the_strength_of_a_blow_that_has_yet_to_land(table):
    play(table, POINTS, "sheet set Vex strength 2D, brawling 3D", "fight start Vex against Sentry")
    play(table, "as Vex attack Sentry with brawling dice 6,6,6", "as Vex force-point")
    assert "damage 4D" in table.play("fight next").text


def test_damage_from_no_attack_follows_the_rules_of_the_fight(table):
    play(
        table,
        *SECOND,
        "sheet set Vex strength 2D",
        "fight start Vex, Juno against Sentry",
        "sheet set Vex state wounded",
    )
    assert table.play("odds as Vex suffer 2D stun").outcomes["unconscious"] > 0
    stun = table.play("as Vex suffer 2D dice 3,3,3,3")
    assert (stun.outcome, stun.fighters["Vex"]["penalty"], stun.awaited["what"]) == ("stunned", 2, "open")
    assert table.play("as Vex suffer 2D dice 3,3,3,3").fighters["Vex"]["state"] == "unconscious"


def test_a_wound_from_no_attack_waits_for_points_then_ends_the_round_and_not_the_segment(table):
    play(table, POINTS, "sheet set Vex strength 2D", "set points yes", "fight start Vex against Sentry")
    assert table.play("as Vex suffer 2D character-points 1 dice 6,6,2,2,2").choices == ["point", "stop"]
    table.play("choose point dice 1")
    assert table.play("choose stop").fighters["Vex"]["state"] == "wounded"
    assert (turn(table), table.play("fight show").fight["round"], held(table)) == (["Sentry"], 1, 1)


def test_one_force_point_doubles_every_resistance_of_its_round(table):
    play(table, POINTS, "sheet set Vex strength 2D", "fight start Vex against Sentry")
    for line in ("as Vex suffer 1D force-point", "as Vex suffer 1D"):
        assert table.play(f"{line} dice 4,2,2,2,2").outcome == "stunned"
    assert held(table, "force-points") == 0
