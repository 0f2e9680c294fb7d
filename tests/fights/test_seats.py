import json

import pytest

from paravent.table.fights.tracking import tracker
from paravent.table.seats import ONLOOKER
from tests.fights.cast import play, refusal


@pytest.fixture
def troll(party):
    party.room.play("fight start Iris against Old Troll", party.gm)
    return party


@pytest.fixture
def ambush(party):
    party.room.play("fight start Vex, Juno against 2 Sentry", party.gm)
    return party


def test_the_defender_chooses_before_the_dice(troll):
    asked = troll.room.play("as Old Troll attack Iris", troll.gm)
    assert (asked.outcome, asked.choices, asked.chooser) == (None, ["parer", "esquive"], troll.ann.number)
    assert "forbidden" in refusal(troll.room, "choose parer", troll.bob)
    assert "waits" in refusal(troll.room, "fight next", troll.gm)
    assert "waits" in refusal(troll.room, "as Old Troll attack Iris", troll.gm)
    done = troll.room.play("choose dodge", troll.ann)
    assert (done.flags, done.fighters["Iris"]["hp"], done.answers) == (["automatic"], 5, asked.id)


def test_typed_dice_wait_unseen(troll):
    assert "Too few" in refusal(troll.room, "as Old Troll attack Iris dice 7,7", troll.gm)
    asked = troll.room.play("as Old Troll attack Iris dice 7,7,4,1 # smash", troll.gm)
    assert "7,7" not in json.dumps(troll.room.entry(asked.id, troll.ann))
    assert "No dice" in refusal(troll.room, "choose dodge dice 1,1,1,1", troll.ann)
    done = troll.room.play("choose parry", troll.ann)
    assert (done.total, done.typed, done.label) == (5, True, "smash")


def test_a_player_neither_picks_a_foes_defence_nor_runs_the_fight(troll):
    lines = ["as Iris attack Old Troll defence bloquer", "as Old Troll attack Iris", "as Old Troll standing bloquer"]
    lines += ["fight next", "fight end", "fight add Rat", "fight remove Old Troll", "fight pass Old Troll", "simulate"]
    for line in [*lines, "duel Iris against Old Troll", "odds as Iris attack Old Troll"]:
        assert refusal(troll.room, line, troll.ann).startswith("forbidden"), line
    assert troll.room.play("as Iris attack Old Troll", troll.ann).chooser == troll.gm.number


def test_the_gm_answers_for_anyone(troll):
    troll.room.play("as Old Troll attack Iris", troll.gm)
    assert troll.room.play("choose parer dice 7,7,7,7", troll.gm).total == 8
    play(troll.room, "fight next")
    assert troll.room.play("as Old Troll attack Iris defence esquive", troll.gm).difficulty == 3


def test_a_standing_answer_skips_the_wait(troll):
    troll.room.play("as Iris standing dodge", troll.ann)
    assert troll.room.play("as Old Troll attack Iris", troll.gm).difficulty == 3
    play(troll.room, "fight next", "as Iris standing ask", "sheet set Iris hp 99", "as Old Troll attack Iris")
    troll.room.play("choose parer always", troll.ann)
    assert play(troll.room, "fight next", "as Old Troll attack Iris").difficulty == 5


def test_no_npc_sheet_reaches_a_player(troll):
    room, ann = troll.room, troll.ann
    room.play("as Old Troll standing best", troll.gm)
    answers = [room.play("as Iris attack Old Troll dice 7,7,7,7,1", ann).to_json()]
    room.play("as Old Troll attack Iris", troll.gm)
    answers += [room.play(line, ann).to_json() for line in ("choose parer", "fight show")]
    answers += [room.look(ONLOOKER, tracker), room.complete("as Iris attack Old Troll defence ", ann)]
    play(room, "fight add 2 Old Troll", "fight end")
    log = [{key: value for key, value in entry.items() if key != "at"} for entry in room.log(ann)]
    seen = json.dumps([[{**answer, "at": ""} if isinstance(answer, dict) else answer for answer in answers], log])
    assert [secret for secret in ("731", "726", "might", "bloquer") if secret in seen] == []
    assert "726" in json.dumps(room.log(troll.gm))
    assert '"hp"' not in json.dumps(room.log(troll.bob))


def test_a_reaction_is_the_defenders_choice(ambush):
    room = ambush.room
    assert room.play("as Sentry-1 attack Vex dice 6,6,6", ambush.gm).choices == ["dodge", "none"]
    shot = room.play("choose dodge dice 3,3,3", ambush.ann)
    assert (shot.difficulty, shot.total, shot.fighters["Vex"]["penalty"]) == (19, 18, 1)
    assert "armour" not in shot.text
    assert room.play("as Sentry-2 attack Vex", ambush.gm).difficulty == 19  # it is covered, so nobody is asked
    assert room.play("as Juno attack Sentry-1", ambush.bob).choices == ["parry", "none"]
    assert room.play("choose none", ambush.gm).difficulty == 10


def test_one_dodge_answers_every_shot_that_waits(ambush):
    play(ambush.room, "as Sentry-1 attack Vex dice 1,1,1", "as Sentry-2 attack Vex dice 2,2,2")
    answered = ambush.room.play("choose dodge dice 3,3,3", ambush.ann)
    assert answered.text.count("10 becomes 19") == 2
    assert ambush.room.look(ambush.gm, tracker)["fight"]["to_act"] == ["Juno", "Vex"]
    assert "nothing to choose" in refusal(ambush.room, "choose dodge", ambush.ann)


def test_copies_have_their_models_standing_answer_and_roll_their_own_dice(ambush):
    ambush.room.play("as Sentry standing dodge", ambush.gm)
    shot = ambush.room.play("as Vex attack Sentry-2 dice 1,1,1,1,1", ambush.ann)
    assert (shot.total, shot.difficulty > 10, shot.fighters["Sentry-2"]["reactions"]) == (5, True, 1)


def test_an_announced_attack_can_be_dropped_and_lapses_with_its_target(ambush):
    room = ambush.room
    play(room, "as Sentry-1 attack Vex", "fight pass Sentry-1", "as Sentry-2 attack Juno", "fight remove Juno")
    assert room.page().waiting(ambush.gm) == []
    play(room, "as Sentry-2 attack Vex", "sheet set Sentry-2 state killed")
    assert room.play("fight next", ambush.gm).fighters["Vex"]["state"] == "unharmed"
    assert room.page().waiting(ambush.gm) == []


def test_the_tracker_offers_chances_that_tell_no_secret(party):
    def chances(seat):
        return {move["line"]: move["chance"] for move in party.room.look(seat, tracker)["moves"] if move["target"]}

    assert party.room.look(party.ann, tracker) is None
    party.room.play("fight start Iris against Rat")
    assert set(chances(party.ann).values()) == {None}
    assert chances(party.gm)["as Iris attack Rat with sabre"] == 1
    assert chances(party.bob) == {}
    play(
        party.room, "fight end", "set edition 1989", "fight start Juno, Vex against Sentry", "as Sentry declare 1 dodge"
    )
    assert chances(party.bob)["as Juno attack Sentry with knife"] == 0.625
    assert chances(party.ann)["as Vex attack Sentry with pistol"] is None
    assert chances(party.gm)["as Vex attack Sentry with pistol"] > 0.99


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("as Vex att", ["as Vex attack"]),
        ("as Vex attack ", ["as Vex attack Sentry-1", "as Vex attack Sentry-2"]),
        ("as Vex attack Sentry-1 with p", ["as Vex attack Sentry-1 with pistol"]),
        ("as Vex parry m", ["as Vex parry melee"]),
        ("as Sentry-1 attack Vex with ", []),
        ("fight ", ["fight show", "fight pass"]),
        ("duel Vex tactic n", ["duel Vex tactic never-dodge"]),
        ("duel Vex against S", []),
    ],
)
def test_completion(ambush, typed, offered):
    assert ambush.room.complete(typed, ambush.ann) == offered


def test_a_fighters_own_seat_need_not_name_it(ambush):
    room, ann = ambush.room, ambush.ann
    room.play("sheet use Vex", ann)
    assert room.play("dodge", ann).fighters["Vex"]["reactions"] == 1
    assert room.play("attack Sentry-1", ann).choices == ["dodge", "none"]
    assert room.play("perception", ann).fighters is None
    room.play("macro add pass 1d1+6", ann)
    assert room.play("pass", ann).total == 7


def test_hints_are_the_notes_that_say_what_to_type(troll):
    asked = troll.room.play("as Old Troll attack Iris", troll.gm)
    notes = [note for note in asked.display.notes if note not in asked.hints]
    assert asked.hints == ["The answers for Iris: “choose parer”, “choose esquive”."]
    assert notes == asked.status == ["Round 1. Waiting for Iris to answer Old Troll."]


@pytest.mark.parametrize("standing", ["ask", "bloquer", "encaisser"])
def test_refused_dice_tell_nothing_of_a_hidden_defence(troll, standing):
    troll.room.play(f"as Old Troll standing {standing}", troll.gm)
    said = {refusal(troll.room, f"as Iris attack Old Troll bonus {n} dice 1,1", troll.ann) for n in range(6)}
    assert len(said) == 1
    assert "throw 3 more" in said.pop()
    done = troll.room.play("as Iris attack Old Troll dice 7,7,7,1,1", troll.ann)
    done = troll.room.play("choose bloquer", troll.gm) if standing == "ask" else done
    assert (done.outcome, done.total) == (("yes-but", 6) if standing == "encaisser" else ("yes", None))


def test_a_player_types_none_of_a_hidden_opponents_dice(party):
    play(party.room, "sheet give Egon Bob", "fight start Egon against Slime")
    assert "takes 3 faces" in refusal(party.room, "as Egon attack Slime with moves dice 1,2,3,4", party.bob)
    done = party.room.play("as Egon attack Slime with moves dice 6,6,6", party.bob)
    assert (done.total, done.outcome, done.typed) == (18, "success", True)


def test_the_reactions_offered_tell_nothing_of_a_hidden_foes_weapons(ambush):
    offered = [move["line"] for move in ambush.room.look(ambush.ann, tracker)["moves"]]
    assert {"as Vex dodge", "as Vex parry melee", "as Vex parry brawling"} <= set(offered)
    assert "not-found" in refusal(ambush.room, "as Sentry attack Vex", ambush.ann)


def test_the_defender_is_told_the_weapon(ambush):
    asked = ambush.room.play("as Sentry-1 attack Vex with baton dice 6,6", ambush.gm)
    assert "Sentry-1 attacks Vex with baton" in ambush.room.entry(asked.id, ambush.ann)["text"]


def test_each_defender_has_a_hint_but_an_npcs_defences_are_not_written_out(troll):
    room = troll.room
    asked = room.play("as Iris attack Old Troll", troll.ann)
    assert (asked.hints, "bloquer" in asked.text) == ([], False)
    assert "choose bloquer" in room.play("fight show", troll.gm).text
    play(room, "fight end", "fight start Vex, Juno against 2 Sentry", "as Sentry-1 attack Vex")
    assert room.play("as Sentry-2 attack Juno with baton", troll.gm).hints == [
        "The answers for Vex: “choose dodge”, “choose none”.",
        "The answers for Juno: “choose parry”, “choose none”.",
    ]


def test_in_fish8_one_answers_a_blow_before_striking(troll):
    room = troll.room
    room.play("as Old Troll attack Iris", troll.gm)
    assert "must first answer" in refusal(room, "as Iris attack Old Troll", troll.ann)
    assert {move["kind"] for move in room.look(troll.ann, tracker)["moves"]} == {"choose", "standing"}
    room.play("choose dodge", troll.ann)
    assert room.play("as Iris attack Old Troll", troll.ann).chooser == troll.gm.number


def test_only_the_gm_cuts_a_fish8_round_short(troll):
    room = troll.room
    play(room, "fight add Rat", "as Iris pass", "as Old Troll pass")
    for line in ("as Iris attack Rat", "as Iris pass", "fight pass Iris"):
        assert "Still to act: Rat" in refusal(room, line, troll.ann)
    assert "last round: Rat" in room.play("as Iris pass", troll.gm).text


def test_an_attack_whose_typed_dice_no_longer_fit_is_said_to_be_dropped(ambush):
    room = ambush.room
    room.play("as Vex attack Sentry-1 dice 6,6,6,6,6", ambush.ann)
    assert "that Vex announced is dropped" in room.play("as Vex dodge", ambush.ann).text
    assert room.play("as Vex attack Sentry-1 dice 6,6,6,6", ambush.ann).choices == ["dodge", "none"]


def test_a_players_copies_stay_players_characters(party):
    assert party.room.play("simulate 2 Vex against 2 Sentry fights 10", party.gm).tactics[0] == "always-dodge"
