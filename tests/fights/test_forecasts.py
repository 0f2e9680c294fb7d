"""Duels and simulations: against each other, against a plain recursion, and against the table's own lines."""

import multiprocessing
import subprocess
from collections import Counter
from contextlib import closing
from fractions import Fraction
from functools import cache, partial

import pytest

from paravent.analysis import batches, duel, lineups, markov, simulation
from paravent.base.reader import Reader
from paravent.dice.sources import Source, seeded
from paravent.rules.fights.autoplay import Score
from paravent.systems import INSTALLED
from paravent.table.characters import repository as characters
from paravent.table.seats import HOST
from paravent.table.session import scratch
from paravent.workers import spread
from paravent.workers.process import Worker
from tests.fights.cast import documents, play, refusal

FISH = "fish8 4 defence 5 damage 3 hp 12 {} against 3 defence 4 damage 5 hp 10"
D6 = "d6 5D dodge 4D damage 4D strength 3D tactic {} against 4D dodge 4D damage 5D strength 2D armor 1D tactic {}"
CROWD = "d6 5D dodge 4D damage 4D strength 3D count 3 against 4D damage 5D strength 3D count 3"
DUELS = [
    FISH.format(""),
    FISH.format("hold 2 variant d"),
    FISH.format("tactic best-hold variant c chain 1"),
    D6.format("always-dodge", "never-dodge"),
    D6.format("two-shots", "always-dodge") + " edition 1989",
    D6.format("always-dodge", "two-shots") + " edition reup dodge-rule table2",
    D6.format("two-shots-dodge", "two-shots") + " dodge-rule half",
    D6.format("always-dodge", "always-dodge") + " edition 1996 wild wild-one drop",
]


def encounter(line):
    return lineups.read(Reader(line), INSTALLED, None, {}).encounter


def ask(line, seed=1):
    return scratch(seed=seed).play(line)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A busy machine must not turn an exact answer into a sampled one."""
    monkeypatch.setattr(duel, "_SECONDS", 60)
    monkeypatch.setattr(simulation, "SECONDS", 60)


def test_a_fish8_duel_is_a_plain_recursion_over_the_odds():
    odds = [ask("odds fish8 attack 4 vs 4").outcomes, ask("odds fish8 attack 3 vs 5").outcomes]
    blows = [
        {"yes-and": (0, 6), "yes": (0, 3), "yes-but": (0, 2), "no-but": (3, 0), "no": (5, 0)},
        {"yes-and": (10, 0), "yes": (5, 0), "yes-but": (3, 0), "no-but": (0, 2), "no": (0, 3)},
    ]

    @cache
    def value(first, second, turn):
        if min(first, second) <= 0:
            return int(first > 0), 0
        later = [
            (p, value(first - blows[turn][o][0], second - blows[turn][o][1], 1 - turn)) for o, p in odds[turn].items()
        ]
        return sum(p * wins for p, (wins, _) in later), 1 + sum(p * length for p, (_, length) in later)

    result = ask("duel " + FISH.format(""))
    assert (result.method, result.outcomes["first"], result.rounds) == ("exact", *value(12, 10, 0))
    assert sum(result.outcomes.values()) == 1


def test_what_holding_is_worth():
    worth = {(row["side"], row["hold"]): row["chance"] for row in ask("duel " + FISH.format("")).holding}
    assert worth[0, 2] == pytest.approx(ask("duel " + FISH.format("hold 2")).outcomes["first"])
    assert worth[1, 1] == pytest.approx(ask("duel " + FISH.format("") + " hold 1").outcomes["second"])
    assert "Best: hold 1" in ask("duel fish8 2 defence 9 damage 4 hp 5 against 1 defence 2 damage 5 hp 9").text


def test_a_bounded_duel_holds_the_exact_one():
    contest = lineups.arena(encounter(FISH.format("").replace("hp 1", "hp 6"))).duel()
    exact, bounded = (markov.attrition(contest, exact=wanted) for wanted in (True, False))
    assert 0 < abs(exact.outcomes["first"] - bounded.outcomes["first"]) <= bounded.margin < 1e-8


def test_a_d6_duel_worked_out_by_hand():
    # Every hit is mortal, so a round is decided by who hits with the higher roll.
    three = Counter(a + b + c for a in range(1, 7) for b in range(1, 7) for c in range(1, 7))
    hit = {total: Fraction(ways, 216) for total, ways in three.items() if total >= 10}
    decided, tie = 1 - (1 - sum(hit.values())) ** 2, sum(p * p for p in hit.values())
    result = ask("duel d6 3D damage 20D strength 1D against 3D damage 20D strength 1D")
    assert result.outcomes == {
        "first": (1 - tie / decided) / 2,
        "second": (1 - tie / decided) / 2,
        "tie": tie / decided,
    }
    assert (result.method, result.rounds, result.tactics) == ("exact", 1 / decided, ["never-dodge"] * 2)


@pytest.mark.parametrize("line", DUELS)
def test_simulated_duels_agree_with_exact_ones(line):
    exact, played = ask(f"duel {line}"), ask(f"simulate {line} fights 3000")
    assert exact.method == ("bounded" if "wild" in line else "exact")
    assert all(
        abs(chance - played.outcomes.get(ending, 0)) <= played.margin for ending, chance in exact.outcomes.items()
    )
    assert played.rounds == pytest.approx(exact.rounds, rel=0.05)


@pytest.mark.parametrize("line", [DUELS[1], DUELS[5]])
def test_so_do_duels_with_dice_thrown_one_by_one(line):
    arena, chance, endings = lineups.arena(encounter(line)), seeded(1), Counter()
    for _duel in range(4000):
        state = arena.start()
        while not (ending := arena.ending(arena.standing(state))):
            state = arena.advance(state, lambda roll: roll.make(Source(chance)), lambda _who, foes: foes[0])
        endings[ending] += 1
    score = Score(4000, endings, 0, (), 0)
    assert abs(score.chance("first") - ask(f"duel {line}").outcomes["first"]) < score.margin(score.chance("first"))


def test_sheets_give_the_duel_of_their_numbers_and_nothing_changes(table):
    before = documents(table), table.about().last
    numbers = "d6 5D dodge 4D damage 4D strength 3D against 3D damage 5D strength 2D armor 1D"
    assert table.play("duel Vex against Sentry").outcomes == table.play(f"duel {numbers}").outcomes
    assert list(table.play("simulate Iris against 2 Rat fights 50").down) == ["Iris", "Rat-1", "Rat-2"]
    assert (documents(table), table.about().last) == before


def test_the_tables_defaults_and_wounds_count(table):
    fresh, reup = table.play("duel Vex against Sentry"), table.play("duel Vex against Sentry edition reup")
    assert play(table, "set edition reup", "duel Vex against Sentry").outcomes == reup.outcomes != fresh.outcomes
    hurt = play(table, "sheet set Vex state wounded", "duel Vex against Sentry")
    assert hurt.outcomes["first"] < reup.outcomes["first"]
    assert "Vex starts wounded" in hurt.text


def test_the_fight_going_on_is_simulated(table):
    play(table, "fight start Vex, Juno against 2 Sentry", "sheet set Sentry-1 state killed")
    result = table.play("simulate tactic two-shots against tactic always-dodge fights 100")
    assert (result.sides, result.tactics) == ([["Vex", "Juno"], ["Sentry-2"]], ["two-shots", "always-dodge"])


def test_focus_brings_the_first_foe_down_first():
    down = ask(f"simulate {CROWD.replace('against', 'target focus against')} edition reup fights 500").down
    assert down["second-1"] > down["second-2"] > down["second-3"]


def test_a_seed_repeats_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(spread, "_WORTH_HELP", 0)
    plan = batches.Plan([encounter(CROWD)], "7", 3950)
    assert batches.play(plan, cores=1) == batches.play(plan, cores=3)
    assert batches.play(plan._replace(fights=200)) != batches.play(plan._replace(fights=200, seed="8"))
    assert ask(f"simulate {CROWD} fights 200 seed 5", 1).down == ask(f"simulate {CROWD} fights 200", 5).down


def test_ctrl_c_gives_what_was_played_and_leaves_no_child(monkeypatch):
    children, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *args, **more: children.append(start(*args, **more)) or children[-1]
    )
    monkeypatch.setattr(spread, "available_cores", lambda: 2)

    def progress(done, total):
        assert total == 1_000_000
        if done == 300:
            raise KeyboardInterrupt

    result = scratch().begin(f"simulate {CROWD} fights 1000000").run(progress)
    assert (result.fights, result.stopped) == (300, True)
    assert [child.returncode is not None for child in children] == [True]


def test_a_worker_plays_the_same_batches(table):
    play(table, "ruleset use one-shot")
    sides = [[table.look(HOST, lambda context, name=name: characters.named(context, name))] for name in ("Iris", "Rat")]
    plan = batches.Plan([lineups.read_ready(Reader("hold 1"), sides, {"six": "1"}, ()).encounter], "1", 10**8)
    with closing(Worker()) as worker:
        worker.ask(partial(spread._prepare, plan.player))
        assert [worker.ask(partial(spread._do, n)) for n in (3, 5)] == [(n, plan.player()(n)) for n in (3, 5)]


def test_it_runs_in_a_spawned_daemon():
    job = scratch(seed=1).begin(f"simulate {CROWD} fights 2000")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(job.run).down == job.run().down


def test_away_from_the_terminal_the_work_is_bounded(party, monkeypatch):
    monkeypatch.setattr(simulation, "WORK", 20_000)
    first, again = (party.room.play(f"simulate {CROWD} fights 99999999", party.ann) for _time in range(2))
    assert first.stopped
    assert f"{first.fights} fights played" in first.text
    assert first.outcomes == again.outcomes
    assert party.room.play(f"simulate {CROWD} fights 900").fights == 900


def test_the_troopers_study(monkeypatch):
    monkeypatch.setattr(simulation, "WORK", 150_000)
    result = ask("study troopers")
    rows = {row["rules"]: row for row in result.rows}
    assert len(rows) == 20
    assert rows["1987 add *"]["3"] > rows["1987 half"]["3"] > rows["1989 replace *"]["3"]
    exact = ask("duel d6 5D dodge 4D damage 4D strength 3D against 3D damage 5D strength 3D edition 1989")
    assert rows["1989 replace *"]["1"] == pytest.approx(exact.outcomes["first"], abs=0.15)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("duel fish8 4 defence 5 damage 3 hp 999999 against 3 defence 4 damage 5 hp 999999", "limit"),
        (
            "simulate fish8 4 defence 5 damage 3 hp 999999 against 3 defence 4 damage 5 hp 999999 fights 99999",
            "endless",
        ),
        ("duel d6 1D damage 4D strength 3D against 1D damage 4D strength 3D", "endless"),
        ("simulate d6 1D damage 4D strength 3D count 50 against 1D damage 4D strength 3D count 50", "endless"),
        ("duel fish8 4 defence 5 damage 0 hp 9 against 3 defence 4 damage 5 hp 9", "range"),
        ("duel fish8 4 defence 5 damage 3 against 3 defence 4 damage 5 hp 9", "“hp” is needed"),
        ("duel fish8 4 defence 5 damage 3 hp 9", "against"),
        ("duel " + FISH.format("hold 3"), "hold at most"),
        ("duel Vex against Iris", "one game's rules"),
        ("duel Vex against 2 Sentry", "one against one"),
        ("duel Vex tactic run against Sentry", "always-dodge"),
        ("duel Vex with axe against Sentry", "no weapon"),
        ("simulate Vex against 100 Sentry", "at most 100"),
        ("simulate", "Say who fights"),
    ],
)
def test_refusals(table, line, said):
    assert said in refusal(table, line)


def test_a_second_shot_that_could_not_hit_is_given_up(table):
    line = "duel d6 2D damage 4D strength 2D tactic {} against 2D damage 4D strength 2D"
    assert table.play(line.format("two-shots")).outcomes == table.play(line.format("never-dodge")).outcomes


def test_a_weapon_of_several_words_needs_no_quotes(table):
    quoted = table.play('duel Iris with "left hook" against Rat')
    assert table.play("duel Iris with left hook against Rat").outcomes == quoted.outcomes
    assert quoted.rounds > table.play("duel Iris against Rat").rounds
    table.play("fight start Iris against Rat")
    assert "Iris (left hook)" in table.play("simulate with left hook fights 10").text
