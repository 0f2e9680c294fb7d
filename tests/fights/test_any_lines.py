"""Whatever is played: offered moves are legal, refusals change nothing, and undo leads back."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import speaking
from paravent.table.fights.tracking import tracker
from paravent.table.session import scratch
from paravent.table.tables import Tables
from tests.fights.cast import documents, play, seated, sheets

FIGHTS = ["Iris against 2 Rat, Old Troll", "Vex, Juno against 2 Sentry", "Vex against Juno", "Egon against Slime"]
STRAY = """
fight next; fight end; fight add 1 Sentry; fight add Rat; fight remove Sentry-1; fight remove Iris
fight remove Vex; fight pass Sentry-2; as Vex dodge; as Vex declare 3 dodge parry
as Sentry-1 attack Vex dice 6,6,6; as Juno attack Vex; as Iris attack Rat-1 hold 1; as Vex use dodge vs 3D
choose dodge; choose none; choose parer always; set edition 1989; set edition reup; set wild; set variant c
sheet set Vex state wounded; sheet set Sentry-1 state killed; sheet set Iris hp 0; sheet set Vex state unharmed
sheet set Vex weapons pistol none; sheet set Iris parer none; fight start Vex against 1 Sentry
""".strip()


class Evening(RuleBasedStateMachine):
    @initialize(sides=st.sampled_from(FIGHTS), language=st.sampled_from(["en", "fr"]), seed=st.integers(0, 9))
    def sit_down(self, sides, language, seed):
        party = seated(sheets(scratch(seed=seed)))
        self.room, self.seats, self.language = party.room, [party.gm, party.gm, party.ann, party.bob], language
        self.states = [documents(self.room)]
        self.play(f"fight start {sides}", party.gm)

    def play(self, line, seat):
        if self.room.play(line, seat, language=self.language).id:
            self.states.append(documents(self.room))

    @rule(seat=st.integers(0, 3), pick=st.integers(0, 1000), times=st.integers(1, 4))
    def offered_moves(self, seat, pick, times):
        for _time in range(times):
            with speaking(self.language):
                shown = self.room.look(self.seats[seat], tracker)
            if moves := [move for move in (shown or {}).get("moves", ()) if move["kind"] != "end"]:
                self.play(moves[pick % len(moves)]["line"], self.seats[seat])

    @rule(seat=st.integers(0, 3), line=st.sampled_from(STRAY.replace("\n", "; ").split("; ")))
    def stray_line(self, seat, line):
        try:
            self.play(line, self.seats[seat])
        except ParaventError as error:
            assert error.code is not Code.INTERNAL
            assert documents(self.room) == self.states[-1]

    def teardown(self):
        for state in reversed(getattr(self, "states", [])[:-1]):
            self.room.play("undo")
            assert documents(self.room) == state


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=25)


@pytest.mark.parametrize("sides", FIGHTS[:2])
def test_a_fight_survives_a_restart(tmp_path, sides):
    with Tables(tmp_path / "tables.db", seed=1) as tables:
        party = seated(sheets(tables.create("Evening")))
        party.room.play(f"fight start {sides}")
        for _move in range(3):
            moves = party.room.play("fight show").moves
            party.room.play(next(move["line"] for move in moves if move["kind"] == "attack"))
        before = party.room.play("fight show").to_json()
    with Tables(tmp_path / "tables.db") as tables:
        room = tables.open(party.room.id)
        assert room.play("fight show").to_json() == before
        assert play(room, "undo", "fight show").to_json() != before
