"""The GM calls for a test. formats/1-calls.jsonl was written once, from the `party` table with `EVENING` played."""

import json
import re
from pathlib import Path

import pytest

from paravent import ParaventError
from paravent.base.locale import speaking
from paravent.table import archive, views
from paravent.table.seats import HOST, ONLOOKER
from paravent.table.session import scratch
from paravent.table.tables import Tables
from tests.table.helpers import refused, state

STAKES = 'yes "The rope # parts" no "The guard turns"'
EVENING = (f"ask all fencing vs 6 {STAKES}", "as Mira answer dice 1,1,1,1,1", "ask Tom agility vs 7 hidden")


def party(table=None):
    """Ana plays Mira, Bob plays Tom, and Cléo has no sheet."""
    table = table or scratch(1)
    ana, bob, cleo = (table.identify(f"chat:{name}", name) for name in ("Ana", "Bob", "Cléo"))
    for line in (
        "sheet new Mira fish8 attributes agility 3, vigour 2, skills agility fencing 2",
        "sheet new Tom fish8 attributes agility 2, vigour 3",
        "sheet new Ogre fish8 npc, attributes vigour 3",
        "sheet give Mira Ana",
        "sheet give Tom Bob",
    ):
        table.play(line)
    return table, ana, bob, cleo


def test_a_group_answers_each_in_their_way():
    table, ana, bob, cleo = party()
    assert table.play(f"ask all fencing vs 4 malus 1 {STAKES} # the ledge").call["waiting"] == ["Mira", "Tom", "Cléo"]
    paired = table.play("answer vigour+fencing hold 1 dice 7,7,4", ana)
    assert (paired.total, paired.difficulty, paired.stake) == (6, 5, "The rope # parts")
    assert "The call was for fencing" in paired.text
    untrained = table.play("as Tom answer dice 1,1", bob)
    assert "agility" in untrained.text
    assert untrained.stake == "The guard turns"
    bare = table.play("answer fish8 4 hold 1 dice 7,4,4", cleo)
    assert bare.call["results"] == {"Mira": "yes", "Tom": "no", "Cléo": "yes-but"}
    assert table.play("choose decline", cleo).call["results"]["Cléo"] == "no"
    assert table.play("ask show", ana).call["waiting"] == []


@pytest.mark.parametrize(
    "line",
    [
        *("as Tom answer", "as Cléo answer fish8 4", "as Ogre answer", "ask Mira vs 1", "ask end", "secret answer"),
        *("answer vs 1", "answer bonus 1", "answer variant none", "answer agility", "answer fish8 9", "answer id 1"),
        *("answer scores 3,3,3,3,3,3,3,3", "answer six 2", "answer always-roll"),
    ],
)
def test_an_answer_cannot_change_the_terms_or_come_from_another_seat(line):
    table, ana, *_ = party()
    table.play("ask all fencing vs 6 variant a")
    refused(table, line, ana)


@pytest.mark.parametrize(
    "line", ["answer", "answer fish8 4 vs 2", "answer 2d6 under 12", "answer 4df vs 1", "answer fish8 4 six 2"]
)
def test_nor_can_that_of_a_seat_with_no_sheet(line):
    table, *_, cleo = party()
    table.play("ask Cléo vs 6")
    refused(table, line, cleo)
    assert table.play("answer 2d6 dice 3,3", cleo).success is True


@pytest.mark.parametrize(
    "line",
    ["ask Mira flying", "ask Mira vs 3 vs 4", "ask Mira yes won", 'ask Mira yes "a" yes "b"', "ask Mira,", "ask show"],
)
def test_a_bad_call_is_refused(line):
    refused(party()[0], line)


def test_a_macro_cannot_rewrite_the_terms():
    table, ana, *_ = party()
    table.play("macro add vs bonus", ana)
    table.play("ask Mira fencing vs 6")
    assert table.play("answer", ana).difficulty == 6


def test_undo_at_each_step_and_from_under_another_answer():
    table, ana, bob, _ = party()
    states = [state(table)]
    for line in ("ask Mira, Tom agility vs 3", "as Mira answer dice 4,4,4", "choose decline", "ask end"):
        table.play(line)
        states.append(state(table))
    for before in reversed(states[:-1]):
        table.play("undo")
        assert state(table) == before
    table.play("ask Mira, Tom agility vs 5")
    first, _second = table.play("answer", ana), table.play("answer", bob)
    table.play(f"undo id {first.id}", ana)
    assert table.play("ask show").call["waiting"] == ["Mira"]


def test_characters_come_and_go_in_mid_call():
    table, ana, bob, cleo = party()
    table.play("ask all agility vs 5")
    table.play("sheet remove Tom")
    assert table.play("ask show").call["waiting"] == ["Mira", "Cléo"]
    table.play("undo")
    table.play("sheet give Mira Bob")
    refused(table, "as Mira answer", ana)
    table.play("as Mira answer", bob)
    table.play("sheet new Zoé fish8 attributes agility 1", cleo)
    assert table.play("as Zoé answer dice 4", cleo).call["waiting"] == ["Tom"]


@pytest.mark.parametrize(
    "namesake", ["sheet new Tom fish8 attributes agility 1", "sheet copy Ogre Tom", "sheet set Ogre name Tom"]
)
def test_a_namesake_does_not_take_the_place_of_one_who_left(namesake):
    table, ana, *_ = party()
    table.play("ask Mira, Tom agility vs 5")
    table.play("sheet remove Tom"), table.play(namesake), table.play("sheet set Mira name Myra", ana)
    assert table.play("ask show").call["waiting"] == ["Myra"]
    refused(table, "as Tom answer")
    table.play("undo"), table.play("undo"), table.play("undo")
    assert table.play("ask show").call["waiting"] == ["Mira", "Tom"]


def test_the_tables_own_rules_are_no_change_of_terms():
    table, *_, cleo = party()
    table.play("set edition 2e"), table.play("set variant d"), table.play("ask Cléo vs 5"), table.play("ask Cléo vs 5")
    assert table.play("answer fish8 4", cleo).difficulty == table.play("answer 3D", cleo).difficulty == 5


def test_the_card_names_what_was_rolled_in_place_of_the_called_trait():
    table, ana, bob, _cleo = party()
    table.play("ask Mira fencing vs 9")
    assert table.play("answer vigour+fencing", ana).call["asked"][0]["trait"] == "vigour+fencing"
    table.play("ask Tom vs 9")
    assert table.play("answer vigour", bob).call["asked"][0]["trait"] == "vigour"


def test_the_newest_call_is_meant_and_old_ones_are_let_go():
    table, ana, *_ = party()
    ids = [table.play(f"ask Mira agility vs {4 + n}").id for n in range(20)]
    assert refused(table, "ask Tom vs 3").code == "limit"
    assert table.play("answer", ana).difficulty == 23
    assert table.play(f"answer hold 1 id {ids[0]}", ana).difficulty == 4
    assert "already" in refused(table, f"answer id {ids[0]}", ana).message
    for _ in range(18):
        table.play("ask end")
    table.play("ask Tom vs 3")
    assert len(state(table)["call"]) == 6
    assert refused(table, f'ask Tom yes "{"x" * 301}"').code == "limit"


def test_a_macro_or_a_trait_keeps_its_name():
    table, ana, *_ = party()
    table.play("macro add ask 1d4")
    assert table.play("ask dice 3").total == 3
    table.play("sheet set Mira skills agility answer 1")
    table.play("demande Mira agility contre 5")
    assert "call" not in table.play("as Mira answer", ana).fields
    assert table.play("répond", ana).call["waiting"] == []


def test_in_french():
    table, ana, *_ = party()
    with speaking("fr"):
        table.play("demande tous agility contre 3 oui « Ça passe » non « Ça casse »")
        assert "→ Ça passe" in table.play("pour Mira répond dés 7,7,7", ana).text


def all_that_players_see(terms, faces):
    table, ana, bob, cleo = party()
    table.play("set variant c")  # whose stress would tell of the dice
    table.play(f"ask all agility {terms} hidden {STAKES}")
    seen = []

    def tries(seat, *lines):
        for line in lines:
            try:
                seen.append(table.play(line, seat, key=f"{len(seen)}").to_json())
                seen.append(table.play(line, seat, key=f"{len(seen) - 1}").to_json())
            except ParaventError as error:
                seen.append([error.code, error.message, error.line, error.at])
            seen.append([table.complete(f"{line} ", seat), views.state(table, seat)])

    tries(ana, "odds answer", "compare as Mira answer or 1d6", "answer dice 4", "answer vs 2", "answer hold 3")
    tries(ana, "ask show", "answer", "choose decline", "undo", "answer hold 1", "sheet show Mira")
    tries(cleo, "answer 2d6", "answer face8 3", "answer fish8 4", "answer fish8 4")
    table.play(f"as Tom answer {faces}")
    table.play("undo")
    table.play("ask end")
    tries(bob, "ask show", "log all", "log export", "log export csv", "luck", "sheet show Tom")
    seen += [table.log(seat) for seat in (ana, bob, cleo, ONLOOKER)]
    assert any(entry.get("outcome") for entry in table.log(HOST))
    return re.sub(r"\d\d:\d\d(:\d\d)?", "", json.dumps(seen, indent=1, default=str))


def test_a_hidden_call_looks_the_same_whatever_its_difficulty_and_its_dice():
    automatic = all_that_players_see("vs 2 bonus 1", "")
    assert "Only the GM sees the result" in automatic
    assert automatic == all_that_players_see("vs 9 malus 2", "dice 1,1")


def test_a_hidden_call_keeps_its_stakes_its_label_and_the_gms_characters():
    table, ana, *_ = party()
    table.play(f"ask Mira, Ogre vigour vs 9 hidden {STAKES} # the ambush")
    seen = [views.state(table, ana)["calls"], table.play("ask show", ana).to_json()]
    table.play("as Ogre answer")
    seen.append(table.play("answer", ana).to_json())
    table.play("ask Ogre vigour vs 2 hidden"), table.play("ask end")
    seen += [table.log(ana)[5:], table.play("log export session", ana).file]
    told = json.dumps(seen)
    assert "Mira" in told
    assert not [word for word in ("rope", "guard", "ambush", "Ogre") if word in told]
    assert all(word in table.play("log export session").file["content"] for word in ("ambush", "Ogre"))


def test_hidden_after_the_label_is_not_made_public():
    table, *_ = party()
    for line in ("ask Mira vs 3 # the ambush hidden", "demande Mira contre 3 # caché le piège", "secret ask Mira vs 3"):
        refused(table, line)
    assert "hidden" in table.play("gm-ask Mira vs 3 # the hidden").call["title"]


def test_open_calls_outlast_an_export(tmp_path):
    with Tables(tmp_path / "old.db") as old, Tables(tmp_path / "new.db") as new, Tables(tmp_path / "now.db") as now:
        table, _ana, bob, _cleo = party(old.named("Calls"))
        for line in EVENING:
            table.play(line)
        archive.export(old, table, str(tmp_path / "calls.jsonl"))
        archive.import_(now, str(tmp_path / "calls.jsonl"))
        archive.import_(new, str(Path(__file__).parent / "formats" / "1-calls.jsonl"))
        for tables in (new, now):
            again = tables.named("Calls", create=False)
            assert state(again)["call"] == state(table)["call"]
            assert state(again)["call-answer"].keys() == state(table)["call-answer"].keys()
            assert "vs 7" in again.log(HOST)[-1]["text"]
            assert "vs 7" not in json.dumps(again.log(bob))
            assert again.play("answer", bob).outcome is None
            assert again.play("answer dice 1,1", bob).call["results"] == {"Mira": "no", "Tom": "no"}


def test_what_a_roll_is_up_against_is_the_gms_to_say():
    table = scratch(1)
    table.play("sheet new Rey d6 dexterity 3D")
    table.play("ask Rey dexterity vs difficult")
    assert refused(table, "as Rey answer dodge 1D dodge-rule replace").code == "forbidden"
    assert table.play("as Rey answer actions 2").difficulty == 20
    table.play("sheet new Orla face8 action 3, specialties Thief"), table.play("ask Orla action")
    assert refused(table, "as Orla answer action+thief calm").code == "forbidden"


def test_one_who_cannot_roll_does_not_hold_up_the_group():
    table = scratch(1)
    table.play("sheet new Rey d6 knowledge 3D"), table.play("sheet new Tov d6 knowledge 2D, state wounded-twice")
    refused(table, "ask Tov knowledge vs 10")
    assert table.play("ask all knowledge vs 10").call["waiting"] == ["Rey", "Tov"]


def test_a_game_in_a_file_whose_sheets_have_no_trait():
    table = scratch(1)
    table.play(f'ruleset import "{Path(__file__).parents[2] / "examples" / "lantern.toml"}"')
    table.play("sheet new Ida lantern")
    refused(table, "ask Ida vs 3 nonsense")
    table.play('ask Ida yes "She sees"')
    assert table.play("as Ida answer lantern 2 dice 5,6").stake == "She sees"
