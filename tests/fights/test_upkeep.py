"""What keeps a fight playable and readable: its size, its fighters' sheets, and its story in the log."""

import pytest

from paravent.analysis import simulation
from paravent.table.context import Upload
from paravent.table.session import scratch
from tests.fights.cast import play, refusal, sheets


@pytest.fixture
def room():
    return sheets(scratch(seed=1))


@pytest.mark.parametrize("command", ["fight start", "simulate"])
def test_too_many_weapons_are_refused(room, command):
    weapons = "".join(f'weapons.w{n} = {{ roll = "blaster", damage = "4D" }}\n' for n in range(50))
    sheet = f'name = "Tank"\nsystem = "d6"\nattributes = {{ dexterity = "3D", strength = "3D" }}\n{weapons}'
    room.play("sheet import", upload=Upload("tank.toml", sheet.encode()))
    assert "at most 2000 weapons" in refusal(room, f"{command} Vex against 40 Tank")


def test_a_fighter_keeps_what_the_fight_needs(room):
    play(room, "fight start Vex against Sentry")
    assert "needs a Strength" in refusal(room, "sheet set Vex strength none")
    assert "strength" in play(room, "fight end", "sheet set Vex strength none").text.lower()


def test_a_line_makes_a_bounded_number_of_changes(room):
    assert room.play("sheet set Iris " + "hp +1, " * 150).counters["hp"] == 162
    assert "at most 150 changes" in refusal(room, "sheet set Iris " + "hp +1, " * 151)


def test_a_simulation_that_nobody_can_interrupt_stops_by_itself(room, monkeypatch):
    monkeypatch.setattr(simulation, "SECONDS", 1e-9)
    job = room.begin("simulate Iris against Rat fights 300")
    assert (job.run().fights, job.run(patient=False).stopped) == (300, True)


def test_the_exported_log_tells_who_struck_whom(room, tmp_path):
    play(room, "fight start Iris against Rat", "as Iris attack Rat", f'log export "{tmp_path / "log.md"}"')
    last = (tmp_path / "log.md").read_text("utf-8").splitlines()[-1]
    assert "Iris attacks Rat with sabre." in last
    assert "Normal damage: 5." in last
    assert "for instance" not in last
