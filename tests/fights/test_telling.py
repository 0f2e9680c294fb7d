"""What the cards and the recap say of a fight, and of what comes before and after it."""

import json

import pytest

from paravent.table.session import scratch
from tests.fights.cast import faces, play

SECOND = ("set edition 2e", "set wild no", "sheet set Vex counters character-points 3")


def recap(room, *seat):
    return [row for row in room.play("log export session", *seat).file["content"].splitlines() if row.startswith("-")]


def test_a_wound_outlasts_the_fight(party):
    room = party.room
    play(room, "fight start Iris against Rat", "as Rat attack Iris defence esquive dice 7,7", "fight end")
    assert room.log(party.bob)[-1]["fighters"]["Iris"]["state"] == "hurt"
    iris = room.play("fight start Iris against Rat").fighters["Iris"]
    assert (iris["state"], iris["gauge"][1]) == ("hurt", 12)


@pytest.mark.parametrize(
    ("lines", "name", "gauge"),
    [
        (["sheet set Iris hp -10"], "Iris", [2, 12]),
        (["sheet set Iris finished", "sheet set Iris hp 2"], "Iris", [2, 12]),
        (["sheet set Iris hp -2", "sheet set Iris full-hp 10"], "Iris", [10, 10]),
        (["sheet set Iris hp 8"], "Iris", [8, 8]),
        (["sheet set Rat hp -1"], "Rat", [2, 3]),
        (["sheet set Rat hp 2"], "Rat", [2, 2]),
        (["ruleset use starter", "sheet set Iris vigour 2, hp 2"], "Iris", [2, 10]),
    ],
)
def test_a_fighter_enters_with_the_losses_of_the_sheet(table, lines, name, gauge):
    assert play(table, *lines, "fight start Iris against Rat").fighters[name]["gauge"] == gauge


def test_an_undo_says_what_each_seat_saw_of_the_entry(party):
    room = party.room
    room.play("fight start Iris against Rat"), room.play("as Rat attack Iris", party.gm)
    room.play("choose esquive", party.ann), room.play("undo", party.gm)
    assert "is undone: Rat attacks Iris with teeth ▶ " in room.log(party.bob)[-1]["text"]
    for line in ("sheet set Old Troll hp 987654", "secret 1d6+987654", "ask Iris agility vs 9 hidden # 987654"):
        room.play(line, party.gm), room.play("undo", party.gm)
    assert "987654" in json.dumps([entry["text"] for entry in room.log(party.gm) if entry["kind"] == "undo"])
    assert "987654" not in json.dumps([room.log(party.ann), room.log(party.bob)])


def test_a_recap_tells_an_attack_as_it_ended(table):
    play(table, *SECOND, "fight start Vex against Sentry", "fight initiative dice 6,6,1,1,1,1,1", "as Vex declare 1")
    play(table, "as Vex attack Sentry dice 1,1,1,2,2", "choose point dice 5,4,4,4,4,3,3,3", "as Sentry pass")
    assert recap(table) == [
        "- A fight starts: Vex against Sentry",
        "- Vex attacks Sentry with pistol ▶ SUCCESS · Sentry: wounded.",
    ]


def test_a_recap_puts_a_segments_wounds_beside_their_attacks(table):
    play(table, "fight start Vex against Sentry", "as Sentry attack Vex " + faces((3, 5)))
    play(table, "as Vex attack Sentry " + faces((5, 6)), "fight next " + faces((4, 4), (3, 3)))
    assert recap(table)[1:] == [
        "- Sentry attacks Vex with carbine ▶ cancelled by a hit that rolled higher",
        "- Vex attacks Sentry with pistol ▶ SUCCESS · Sentry: wounded.",
    ]


def test_a_recap_has_no_stray_figure_and_tells_a_raised_skill(party):
    room = party.room
    play(room, *SECOND, "as Vex perception dice 5,6", "as Juno suffer 2D dice 1,1,3,3")
    play(room, "sheet set Vex character-points 9", "sheet raise Vex blaster", "sheet set Sentry character-points 9")
    room.play("sheet raise Sentry blaster")
    assert recap(room, party.bob) == [
        "- **Vex** · perception ▶ 11",
        "- **Juno** · take damage ▶ UNHARMED",
        "- Vex gets better at blaster",
    ]


def test_a_french_recap_marks_a_hidden_call_in_french(party):
    play(party.room, "set language fr", "ask Iris agility vs 5 hidden")
    assert "*(caché)*" in recap(party.room)[0]


def test_each_export_has_a_name_of_its_own():
    room, ends = scratch(), ("", "public", "csv", "public csv", "session", "public session")
    names = [room.play(f"log export {end}").file["name"] for end in ends]
    assert names == ["log.md", "log-public.md", "log.csv", "log-public.csv", "session.md", "session-public.md"]


@pytest.mark.parametrize(
    ("dice", "outcome", "winner"), [("1,1,1,1,1,6,6", "failure", "Vex"), ("6,6,6,6,6,1,1", "success", "Sentry")]
)
def test_an_opposed_roll_names_its_winner(table, dice, outcome, winner):
    result = table.play(f"as Sentry perception vs Vex perception dice {dice}")
    assert (result.outcome, result.display.verdict, result.display.tone) == (outcome, f"{winner} wins", "")


def test_a_blast_says_its_ruling_and_its_complication_once(table):
    play(table, "set edition 2e", "sheet set Vex weapon bomb roll blaster blast 2D/1D")
    play(table, "fight start Vex against 2 Sentry", "fight initiative dice 5,5,2,1,1,1,1")
    text = table.play("as Vex attack Sentry-1, Sentry-2 with bomb " + faces((5, 5), *[(1, 1), (4, 3)] * 2)).text
    assert (text.count("Complication"), text.count("first target may dodge")) == (1, 1)
    assert "Sentry-1, Sentry-2 (bomb), damage: Complication" in text


def test_a_change_to_a_sheet_reads_as_words(table):
    assert table.play("sheet set Iris inventory +rope").text.startswith("Iris: now carries rope")
    assert table.play("sheet set Iris finished").text.startswith("Iris: the sheet is finished")
