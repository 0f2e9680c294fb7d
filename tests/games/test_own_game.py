"""A game made at run time belongs to the tables whose catalogue has it."""

import pickle
import subprocess
import sys

import pytest

from paravent import ParaventError, kit
from paravent.base.errors import Code
from paravent.rules.rolls import Choice
from paravent.storage.store import Memory
from paravent.systems import INSTALLED
from paravent.table.session import Session

_ = kit.Messages(__file__)


def make(name, sides):
    """Reach `sides` on some dice. A roller who fails may push, for one more point."""
    word, push = kit.Word(name), Choice(kit.Word("push"), _.later("One more point."), {"pushed": True})

    class Test(kit.Roll):
        words, summary = (word,), _.later("Roll for the loot.")
        rating = kit.Option(kit.Word("rating"), kit.Number(1, 9), _.later("How many dice."), subject=True)
        edge = kit.Option(kit.Word("edge"), kit.Number(0, 9), _.later("Points added."), 0, setting=True)
        pushed = kit.Option(kit.Word("pushed"), kit.Switch(), push.help, False, hidden=True)

        def dice(self):
            return kit.Dice(kit.pool(self.rating, kit.numbered(sides)))

        def judge(self, own, opposing):
            if own.total + self.edge + self.pushed >= sides:
                return kit.Verdict(kit.SUCCESS)
            return kit.Verdict(kit.FAILURE, choices=() if self.pushed else (push,))

    class Sheet(kit.Sheet):
        fields = (kit.attributes(kit.Number(1, 9)),)

        def plan(self, traits):
            return kit.Plan(Test, {"rating": self.only(traits).value}, pool="")

    dice = {"h": kit.numbered(sides)}
    Sheet.system = kit.System(word, name.title(), _.later("A made-up game."), (Test,), dice=dice, sheet=Sheet)
    return Sheet.system


def table(sides=6, name="heist"):
    return Session(Memory(), games=INSTALLED.adding(make, name, sides))


def test_it_rolls_and_offers_its_choice():
    ours = table()
    assert ours.play("heist 1 dice 5").choices == ["push"]
    assert ours.play("choose push").success
    ours.play("set edge 2")
    assert ours.play("heist 1 dice 4").success
    assert ours.play("fish8 1 vs 2 dice 1").success is False


def test_it_has_help_completion_sheets_and_luck():
    ours = table()
    assert "Roll for the loot." in ours.play("help heist").text
    assert (ours.complete("hei"), ours.complete("heist 2 ed")) == (["heist"], ["heist 2 edge"])
    ours.play("sheet new Vey heist attributes prowl 2")
    assert ours.play("as Vey prowl dice 2,4").success
    ours.play("heist 9")
    assert ours.play("luck").players[0]["rolls"] == 1


@pytest.mark.parametrize("line", ["heist 1", "odds heist 1", "1dh", "help heist", "set edge 1", "sheet new Vey heist"])
def test_another_table_does_not_know_it(line):
    table().play(line)
    other = Session(Memory())
    with pytest.raises(ParaventError) as refused:
        other.play(line)
    assert refused.value.code is not Code.INTERNAL
    assert "heist" not in other.complete("hei")


def test_two_games_of_one_name_share_no_cached_line_or_sheet():
    for sides in (4, 8):
        ours = table(sides)
        ours.play("sheet new Vey heist attributes prowl 1")
        assert [ours.play(f"{line} dice 4").success for line in ("heist 1", "as Vey prowl")] == [sides == 4] * 2
        assert ours.play("odds 1dh").mean * 2 == sides + 1


def test_a_new_process_answers_its_odds():
    job = pickle.dumps(table().begin("odds heist 1"))
    code = f"import pickle, sys; sys.path = {sys.path!r}; print(pickle.load(sys.stdin.buffer).run().success)"
    assert subprocess.run([sys.executable, "-c", code], input=job, capture_output=True).stdout.strip() == b"1/6"


def test_it_may_take_the_place_of_an_installed_game():
    games = INSTALLED.adding(make, "sagas", 6)
    assert [game for game in games if game.word.en == "sagas"] == [games.find("sagas")] != [INSTALLED.find("sagas")]


def test_a_game_is_pickled_as_its_place_in_a_catalogue():
    for game in INSTALLED.adding(make, "heist", 6):
        assert pickle.loads(pickle.dumps(game)) is game
