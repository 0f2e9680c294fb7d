"""No seat cheats another, or learns what the GM has not shown."""

import pytest

from paravent import ParaventError
from paravent.table import views
from paravent.table.context import Upload
from paravent.table.seats import HOST, ONLOOKER
from paravent.table.session import scratch
from tests.table.helpers import ORLA, WAITING, refused, reserve

LOADED = "1d20" + " " * 300 + "i:[<18]{1/0}"
FIGHTER = "d6 attributes reflexes 3D, attributes physique 3D, skills reflexes dodge 4D, skills reflexes brawling 4D"


@pytest.fixture
def seated():
    table = scratch(seed=1)
    return table, table.add_seat("Ana"), table.add_seat("Ben")


def test_the_gm_reads_what_a_macro_made_of_a_line_after_it_is_removed(table):
    ana, ben = table.add_seat("Ana"), table.add_seat("Ben")
    table.play(f"macro add 1d20 {LOADED}", ana)
    answer = table.play("1d20 dice 19", ana)
    table.play("macro remove 0", ana)
    assert table.entry(answer.id, HOST)["expanded"] == LOADED
    assert "1d20 i:[<18]{1/0}" in table.entry(answer.id, HOST)["gm_notes"][0]
    assert not any("expanded" in table.entry(answer.id, seat) for seat in (ana, ben, ONLOOKER))
    assert "expanded" not in table.entry(table.play("1d20", ana).id, HOST)


def test_a_players_next_roll_tells_the_gm_of_lines_refused_after_dice_fell(table):
    ana, ben = table.add_seat("Ana"), table.add_seat("Ben")
    for line in ("1d20i:[<21]{1/0}", "1d6/0", "secret 1d6/0", "1d6/0 dice 3", "1d6 oops 2", "1/0"):
        refused(table, line, ana)
    refused(table, "1d6/0")
    others = [table.play("1d6", ben), table.play("1d6"), table.play("macro add go 1d6", ana)]
    told = table.play("1d20", ana)
    table.play("undo", ana)
    others.append(table.play("1d20", ana))
    entry = table.entry(told.id, HOST)
    assert (entry["refused"], "3 lines" in entry["gm_notes"][0]) == (3, True)
    assert not any("refused" in table.entry(other.id, HOST) for other in others)
    for seen in (told.to_json(), *(table.entry(told.id, seat) for seat in (ana, ben))):
        assert "refused" not in str(seen)


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("action reserve 1", "as Orla go"),
        ("reserve 1", "as Orla action go"),
        ("as Orla action", "go"),
        ("2d6+1", "as Orla go"),
        ("2d6+1", "secret go"),
    ],
)
def test_every_way_of_using_a_macro_is_logged(seated, body, line):
    table, ana, _ben = seated
    table.play("sheet import", ana, ORLA)
    table.play(f"macro add go {body}", ana)
    assert table.entry(table.play(line, ana).id, HOST)["expanded"] == body


@pytest.mark.parametrize("to", ["Ben", "none"])
def test_a_roll_stands_once_its_sheet_is_given_away(seated, to):
    table, ana, _ben = seated
    table.play("sheet import", ana, ORLA)
    table.play("sheet use none", ana)
    spent = table.play("as Orla action reserve 1", ana)
    table.play(f"sheet give Orla {to}")
    assert refused(table, f"undo id {spent.id}", ana).code == "conflict"
    assert (views.state(table, ana)["undo"], reserve(table)) == (None, 3)
    table.play("undo")
    table.play("undo", ana)
    assert reserve(table) == 4


def test_an_open_choice_does_not_reach_a_sheet_that_was_given_away(seated):
    table, ana, _ben = seated
    table.play("sheet new Bran fish8", ana)
    assert table.play(f"as Bran {WAITING}", ana).choices
    table.play("sheet give Bran Ben")
    assert refused(table, "choose roll", ana).code == "forbidden"
    assert table.play("1d6", ana).total


def wolves(table, ana):
    table.play(f"sheet new Wolf {FIGHTER}")
    table.play(f"sheet new Hero {FIGHTER}", ana)
    table.play("fight start Hero against 2 Wolf")


def test_a_namesake_does_not_pick_the_defence_of_the_copies(seated):
    table, ana, _ben = seated
    wolves(table, ana)
    table.play("sheet remove Wolf")
    table.play(f"sheet new Wolf {FIGHTER}", ana)
    table.play("as Wolf standing none", ana)
    table.play("as Hero attack Wolf-1", ana)
    assert table.page().waiting(HOST)
    assert not table.page().waiting(ana)


def test_nor_does_one_that_is_gone(seated):
    table, ana, _ben = seated
    table.play(f"sheet new Wolf {FIGHTER}", ana)
    table.play("as Wolf standing none", ana)
    table.play("sheet remove Wolf", ana)
    wolves(table, ana)
    table.play("as Hero attack Wolf-1", ana)
    assert table.page().waiting(HOST)


@pytest.mark.parametrize("line", ["sheet remove Wolf", "sheet give Wolf Ben", "sheet set Wolf name Dog"])
def test_copies_keep_the_answer_that_their_model_gave_them(seated, line):
    table, ana, _ben = seated
    wolves(table, ana)
    table.play("as Wolf standing none")
    table.play(line)
    assert table.play("as Hero attack Wolf-1", ana).total is not None


def test_an_attack_that_waits_follows_its_target_to_another_player(seated):
    table, ana, ben = seated
    wolves(table, ana)
    table.play("as Wolf-1 attack Hero")
    table.play("sheet give Hero Ben")
    assert (bool(table.page().waiting(ana)), bool(table.page().waiting(ben))) == (False, True)


PROBES = [
    *(f"sheet {action} Dragon" for action in ("", "show", "export", "remove", "use", "give", "new")),
    *("sheet set Dragon reserve 1", "sheet copy Dragon Twin", "sheet show dragon x", "sheet show Dragn"),
    *("sheet new Dragon face8 action x", "sheet copy Orla Dragon and more", "sheet set Orla name Dragon, action x"),
    *("as Dragon action", "as Dragon attack Orla", "as Dragon standing ask", "as Dragon", "Dragon action"),
    *("secret as Dragon 1d6", "odds as Dragon action", "as Orla attack Dragon", "as Orla action helpers Dragon:1"),
    *("face8 3 helpers Dragon:1", "duel Dragon against Orla", "simulate Orla against 2 Dragon", "fight pass Dragon"),
]


def outcome(ask):
    try:
        return ask()
    except ParaventError as error:
        return error.to_json()


@pytest.fixture(scope="module")
def with_and_without():
    tables = [scratch(seed=1), scratch(seed=1)]
    for table, name in zip(tables, ("Dragon", "Other"), strict=True):
        table.play(f"sheet new {name} face8 action 3, reserve 3")
        table.play("sheet import", table.add_seat("Ana"), ORLA)
    return [(table, table.seats()[-1]) for table in tables]


@pytest.mark.parametrize("line", PROBES)
def test_a_hidden_character_is_no_one(with_and_without, line):
    first, second = (
        (refused(table, line, ana).to_json(), table.complete(line + " ", ana)) for table, ana in with_and_without
    )
    assert first == second


def test_nor_does_a_view_a_completion_or_a_file_tell_of_it(with_and_without):
    def told(table, ana):
        return [
            outcome(lambda: table.look(ana, lambda context: views.sheets.described(context, "Dragon"))),
            table.complete("fight start Dragon ", ana),
            outcome(lambda: table.play("sheet import", ana, Upload("d.toml", b'name = "Dragon"\nsystem = "x"'))),
        ]

    assert told(*with_and_without[0]) == told(*with_and_without[1])


def test_a_hidden_character_is_never_replaced_and_is_known_once_it_fights_or_helps(seated):
    table, ana, _ben = seated
    table.play("sheet new Dragon face8 action 3, reserve 3, specialties Fire")
    table.play("sheet import", ana, ORLA)
    for line in ("sheet new Dragon face8", "sheet copy Orla Dragon", "sheet set Orla name Dragon"):
        assert refused(table, line, ana).code == "forbidden"
    table.play("sheet set Dragon offer 1")
    table.play("as Orla action helpers Dragon:1", ana)
    table.play("fight start Orla against Dragon")
    assert "not your character" in refused(table, "sheet show Dragon", ana).message


@pytest.mark.parametrize("setting", ["set player-undo no", "règle annulation-joueurs non"])
def test_the_gm_turns_off_undo_for_players(seated, setting):
    table, ana, _ben = seated
    assert refused(table, setting, ana).code == "forbidden"
    table.play(setting)
    roll = table.play("1d6", ana)
    assert {refused(table, line, ana).code for line in ("undo", f"undo id {roll.id}")} == {"forbidden"}
    assert (views.state(table, ana)["undo"], views.state(table, ana)["may"]["undo"]) == (None, False)
    assert table.play("undo").undoes == [roll.id]
    table.play("set player-undo yes")
    table.play("1d6", ana), table.play("undo", ana)


@pytest.mark.parametrize("setting", ["set typed-dice no", "règle dés-saisis non"])
def test_the_gm_turns_off_typed_dice_for_players(seated, setting):
    table, ana, _ben = seated
    wolves(table, ana)
    table.play(WAITING, ana)
    table.play(setting)
    for line in ("1d6 dice 6", "secret 1d6 dés 6", "choose roll dice 8,1", "as Hero attack Wolf-1 dice 6,5,5,5"):
        assert refused(table, line, ana).code == "forbidden"
    assert [views.state(table, seat)["may"]["typeDice"] for seat in (ana, HOST)] == [False, True]
    assert table.play("1d6 dice 6").total == 6
    table.play("choose roll", ana)
    table.play("unset typed-dice")
    assert table.play("1d6 dice 6", ana).total == 6
