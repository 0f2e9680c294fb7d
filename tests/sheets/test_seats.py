"""Who sees and plays a sheet."""

import json
import re

import pytest

from paravent import ParaventError
from paravent.table.session import scratch
from tests.sheets.people import INES, ORLA, VEX, bring, counters, upload
from tests.table.helpers import refused


@pytest.fixture
def seats(empty):
    ann, bob = empty.add_seat("Ann"), empty.add_seat("Bob")
    bring(empty, ORLA.replace("reserve = 3", "reserve = 4711"), ann)
    bring(empty, INES, bob)
    bring(empty, VEX)
    return ann, bob


@pytest.mark.parametrize(
    "line",
    [
        "as Orla action",
        "odds as Orla action",
        "as Orla ${reserve}",
        "sheet show Orla",
        "sheet export Orla",
        "sheet set Orla reserve 0",
        "sheet copy Orla Mine",
        "sheet remove Orla",
        "sheet use Orla",
        "sheet give Inès Ann",
        "sheet set table stress 0",
        "face8 2 helpers Orla:1",
        "sheet import sheet.toml",
        "sheet export Inès sheet.toml",
        "ruleset use one-shot",
    ],
)
def test_what_another_player_may_not_do(empty, seats, line):
    assert refused(empty, line, seats[1]).code == "forbidden"


def test_the_gms_character_is_no_one_to_a_player(empty, seats):
    assert refused(empty, "sheet show Vex Tarn", seats[1]).code == "not-found"


def test_a_player_replaces_only_their_own(empty, seats):
    ann, bob = seats
    assert refused(empty, "sheet import", bob, upload=upload(ORLA)).code == "forbidden"
    bring(empty, ORLA)
    assert empty.play("action reserve 1", ann).counters == {"reserve": 2}


def test_the_log_tells_others_nothing_of_a_sheet(empty, seats):
    ann, bob = seats
    empty.play("as Orla action reserve 1 dice 2,2,2,2", ann)
    empty.play("as Orla action flaw 1")
    empty.play("sheet set Orla reserve 4700, flaw Sings", ann)
    empty.play("undo", ann)
    seen = json.dumps([empty.log(bob), empty.play("log all", bob).to_json(), empty.play("sheet list", bob).to_json()])
    assert '"total": 4' in seen
    for hidden in ("4711", "4710", "4700", "Sings", "Pickpocket", "Vex"):
        assert hidden not in seen
    assert [entry["counters"] for entry in empty.log(ann) if entry["kind"] == "roll"] == [
        {"reserve": 4710},
        {"reserve": 4711},
    ]


def test_the_gms_characters_are_not_suggested(empty, seats):
    assert "Tarn" not in refused(empty, 'as "Vex Tar" blaster', seats[1]).message.split("”", 1)[1]
    assert empty.complete("sheet show ", seats[1]) == ["sheet show Inès"]


def test_giving_and_renaming_keep_the_owner(empty, seats):
    ann, bob = seats
    empty.play("sheet give Orla bob")
    empty.play("sheet set Orla name Orlane", bob)
    assert empty.play("as Orlane action", bob).character == "Orlane"
    assert refused(empty, "sheet show Orlane", ann).code == "forbidden"


def test_the_gms_secret_roll_leaves_no_stress_to_give_it_away(empty, seats):
    empty.play("secret as Inès agilité vs 4 variant c dice 1,1,1")
    assert counters(empty, "Inès") == {"hp": 9}
    empty.play("secret as Inès agilité vs 4 variant c dice 1,1,1", seats[1])
    assert counters(empty, "Inès") == {"hp": 9, "stress": 3}


def test_a_helpers_player_offers_reserve_for_one_roll(empty, seats):
    ann, bob = seats
    empty.play("sheet new Tom face8 action 2", bob)
    asking = "as Tom action helpers Orla:2"
    assert empty.play(f"odds {asking}", bob).method == "exact"
    assert "sheet set Orla offer 2" in refused(empty, asking, bob).message
    empty.play("sheet set Orla offer 2", ann)
    assert refused(empty, "as Tom action helpers Orla:3", bob).code == "forbidden"
    empty.play(asking, bob)
    assert counters(empty, "Orla") == {"reserve": 4709}
    assert refused(empty, asking, bob).code == "forbidden"


PRYING = """
    as Orla {0}; as Orl {0}; odds as Orla {0}; as Orla ${{{0}}}; ${{{0}}}; {0}; Orla {0}; sheet set Orla {0} 1
    compare as Tom action or as Orla {0}; as Tom action helpers Orla:2; odds as Tom action helpers Orla:2
    face8 1 helpers Orla:1; as Tom action helpers Orla dice 1,2; sheet Orla; sheet list; sheet export Orla
    sheet copy Orla Mine; sheet new Orla face8; ruleset show; ruleset export; duel Inès against Ogre; as Ogr {0}
    simulate Inès against Ogre; duel Ogre against Inès; undo id 5; choose decline; choose decline id 6; luck; log all
    as Tom {0}; sheet show table; log export csv; log export markdown
"""


def _all_that_bob_learns(word, n, face):
    room = scratch(seed=1)
    ann, bob = room.add_seat("Ann"), room.add_seat("Bob")
    room.play("sheet new Tom face8", bob)
    room.play("sheet new Inès fish8 attributes brawn 2, hp 5, parer 3, weapon pin roll brawn damage 1", bob)
    room.play(f"sheet new Orla face8 action {n}, reserve {n}, offer 2, flaw Vain, specialties {word}", ann)
    room.play(f"sheet new Ogre fish8 attributes {word} {n}, hp {n}, parer {n}, weapon club roll {word} damage {n}")
    room.play(f"secret as Orla social+{word} flaw {n} dice {face},{face} # {word}", ann)
    room.play(f"secret as Inès brawn vs 3 variant c dice {face},{face} # {word}")
    room.play("sheet set Orla offer none", ann)
    learnt = [
        room.complete(start, bob) for start in ("", "as ", "as Orla ", "sheet set Ogre ", "duel ", "odds as Orla ")
    ]
    for line in re.split("[;\n]", PRYING.strip().format("poison")):
        try:
            learnt.append(room.play(line, bob).to_json())
        except ParaventError as error:
            learnt.append(error.to_json())
    return re.sub(r"[0-9-]{10}|[0-9]{2}:[0-9:]+", "", json.dumps([learnt, room.log(bob)], indent=0))


def test_a_player_learns_the_same_whatever_is_hidden():
    assert _all_that_bob_learns("Poison", 1, 1) == _all_that_bob_learns("Zither", 3, 7)
