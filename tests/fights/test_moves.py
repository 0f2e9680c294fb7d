"""D6 moves as values, with no table around them, and the stored shape of each game's fight."""

import json
from collections import defaultdict
from fractions import Fraction

import pytest
from pydantic import TypeAdapter

from paravent.dice.pools import Tally
from paravent.dice.sources import Source
from paravent.dice.throws import Throw
from paravent.rules.fights.autoplay import Encounter, Side, spread
from paravent.rules.fights.turn_order import PlainFight
from paravent.rules.odds import chances, total_of
from paravent.rules.rolls import FAILURE, Rolled, Verdict
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.editions import Wound
from paravent.systems.d6.fight.moves import Volley, apply
from paravent.systems.d6.fight.state import Shot
from paravent.systems.d6.fight.table import D6Fight
from paravent.systems.d6.fight.tactics import D6Arena, Numbers, Orders
from paravent.systems.d6.rolls import Damage
from paravent.systems.fish8.fight import Fish8Fight
from tests.fights.cast import documents, play


def fighter(code, dodge=3):
    return Numbers(code=code, dodge=DiceCode(dodge), damage=DiceCode(2), strength=DiceCode(1)).sheet("fighter")


def arena(first, second, tactics=(None, None), **defaults):
    sides = [Side(sheets, Orders(tactic=tactic)) for sheets, tactic in zip((first, second), tactics, strict=True)]
    return D6Arena(Encounter(sides, defaults))


def first_foe(_who, foes):
    return foes[0]


@pytest.mark.parametrize(("state", "lost"), [("unharmed", 0), ("wounded", 1), ("wounded-twice", 2)])
@pytest.mark.parametrize(("line", "dice"), [("attack Sentry", 5), ("use blaster vs 10", 5), ("dodge", 3)])
def test_a_wound_comes_off_once_at_the_table(table, state, lost, line, dice):
    assert play(table, "set edition reup", f"sheet set Vex state {state}", "as Vex blaster").pool == f"{5 - lost}D"
    assert play(table, "fight start Vex against Sentry", f"as Vex {line}").pool == f"{dice - lost}D"


def test_a_wound_comes_off_once_in_a_simulation():
    ready = arena([fighter(DiceCode(5)).hurt(Wound.WOUNDED)], [fighter(DiceCode(5))], ("never-dodge", "never-dodge"))
    applied = apply(ready.start(), ready.volley(ready.start(), first_foe), lambda roll: roll.make(Source()))
    assert [str(rolled.roll.pool) for rolled in applied.rolls] == ["4D", "5D"]


def test_a_volley_meets_one_dodge_which_is_rolled_first():
    ready, asked = arena([fighter(DiceCode(5))] * 2, [fighter(DiceCode(4))]), []

    def dice(roll):
        asked.append((str(roll.pool), roll.vs))
        return Rolled(roll, roll.judge(Tally(7), Tally(0)), Throw((), (), Tally(7)))

    after = apply(ready.start(), Volley([Shot(who, 2, ready.arms[who], True) for who in (0, 1)]), dice).state
    assert asked == [("2D", None), ("5D", 17), ("5D", 17)]
    assert (after.statuses[2].reactions, after.to_act()) == (1, [2])


class Unscripted(Exception):
    pass


def every_result(roll):
    """Each wound or total, and its chance. All misses are one, to keep the count small."""
    if isinstance(roll, Damage):
        return [(Rolled(roll, Verdict(wound)), chance) for wound, chance in chances(roll).outcomes.items()]
    results, missed = [], []
    for total, chance in spread(total_of(roll.replace(vs=None)), Fraction(0)).items():
        rolled = Rolled(roll, roll.judge(Tally(total), Tally(0)), Throw((), (), Tally(total)))
        (missed if rolled.verdict.outcome is FAILURE else results).append((rolled, chance))
    return results + [(rolled, sum(chance for _miss, chance in missed)) for rolled, _chance in missed[:1]]


@pytest.mark.parametrize(
    ("edition", "tactics", "codes"),
    [
        ("1987", ("always-dodge", "never-dodge"), (DiceCode(3), DiceCode(2, 2))),
        ("1989", ("always-dodge", "always-dodge"), (DiceCode(2), DiceCode(2, 1))),
        ("reup", ("always-dodge", "two-shots"), (DiceCode(2), DiceCode(3))),
    ],
)
def test_the_exact_duel_is_every_way_that_apply_can_go(edition, tactics, codes):
    ready = arena(*([fighter(code, dodge=2)] for code in codes), tactics, edition=edition)
    ends, scripts, results = defaultdict(Fraction), [((), Fraction(1))], {}
    while scripts:
        script, chance = scripts.pop()

        def dice(roll, left=list(reversed(script))):  # noqa: B006, B008 - bound anew for each script
            if not left:
                raise Unscripted(roll)
            return left.pop()

        try:
            ends[ready.advance(ready.start(), dice, first_foe).statuses] += chance
        except Unscripted as asked:
            (roll,) = asked.args
            results[roll] = results.get(roll) or every_result(roll)
            scripts += [((*script, rolled), chance * share) for rolled, share in results[roll] if share]
    assert len(ends) > 3
    assert {after.statuses: chance for after, chance in ready.duel().step(ready.start()).items()} == ends


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        (
            D6Fight,
            [
                "fight start Vex against Sentry",
                "as Vex dodge",
                "as Vex attack Sentry stun",
                "as Sentry pass",
                "fight next",
                "set edition 2e",
                "sheet set Vex state unharmed, character-points 2",
                "sheet set Sentry state unharmed",
                "set wild no",
                "fight initiative dice 1,1,6,6,6,6,6",
                "as Sentry attack Vex dice 6,6,6,6,6,6,6,6,1,1,1",
            ],
        ),
        (Fish8Fight, ["fight start Iris against Old Troll", "as Iris attack Old Troll"]),
        (PlainFight, ["fight start Egon against Slime", "as Egon pass"]),
    ],
)
def test_a_stored_fight_has_exactly_its_games_shape(table, kind, lines):
    shape, keys = TypeAdapter(kind.shape), set()
    for line in lines:
        table.play(line)
        stored = json.dumps(json.loads(documents(table)["fight"][""])["state"])
        assert json.loads(shape.dump_json(shape.validate_json(stored, strict=True))) == json.loads(stored)
        keys |= json.loads(stored).keys()
    assert keys == kind.shape.__optional_keys__
