"""Every way that a round of a D6 duel can go, with its chance.

A fast path for `moves.apply`, which a test holds it to. A volley is played once for each case that the close can tell
apart: of two attacks only which hit and which rolled higher matters, and of a hit's damage only its wound.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from paravent.dice.budget import afford
from paravent.dice.pools import Tally
from paravent.rules.fights.autoplay import spread
from paravent.rules.odds import chances, total_of
from paravent.rules.rolls import SUCCESS, Outcome, Roll, Rolled, Verdict
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.fight.effects import settled
from paravent.systems.d6.fight.moves import Close, Declare, Initiative, Volley, apply, leader
from paravent.systems.d6.fight.state import Action, Round
from paravent.systems.d6.fight.status import guarded
from paravent.systems.d6.rolls import Test
from paravent.systems.d6.sheet import Skill

_LEFT_OUT = Fraction(1, 10**7)  # of each roll of exploding dice

Chance = Any  # a fraction; or with exploding dice, whose far totals are left out, a float
Totals = tuple[tuple[int | None, Chance], ...]
Shots = tuple[tuple[Test | None, Chance], ...]  # an attack's roll, for each total of the reaction that it meets


class _Unscripted(Exception):
    """A roll was asked for whose outcome the script does not give yet."""


def _guarded(now: Round, like: Round | None = None) -> Round:
    """With the reactions that cover the fighters in another round, or with none. They have no bearing on damage."""
    first, second = (status.guards for status in like.statuses) if like else ((), ())
    return Round(now.rules, now.fighters, (guarded(now.statuses[0], first), guarded(now.statuses[1], second)), *now[3:])


class Duel:
    def __init__(
        self, start: Round, declarations: Callable[[Round], Sequence[Declare]], volley: Callable[[Round], Volley]
    ) -> None:
        self.declarations, self.volley = declarations, volley
        plain = start.test(start.statuses[0]._replace(wounds=0, stuns=0), Skill(DiceCode(1)))
        self.exact = bool(plain and total_of(plain).finite)
        self.number = Fraction if self.exact else float
        self._totals, self._wounds = cache(self._find_totals), cache(self._find_wounds)
        self._hits, self._orders = cache(self._find_hits), cache(self._find_orders)
        self._closings = cache(self._find_closings)

    def round(self, start: Round) -> Mapping[Round, Chance]:
        """Where the next round may start. All are numbered 1, so that equal states are one."""
        ends: dict[Round, Chance] = defaultdict(int)
        live: dict[Round, Chance] = defaultdict(int)
        for opened, chance in self._openings(start):
            live[opened] += chance
        while live:
            rolled: dict[Round, Chance] = defaultdict(int)
            for now, chance in live.items():
                for taken, share in self._volleys(self._declared(now)):
                    rolled[taken] += chance * share
            live = defaultdict(int)
            for now, chance in rolled.items():
                afford(0)
                for after, share in self._closings(_guarded(now)).items():
                    if after.number > start.number:
                        ends[after] += chance * share
                    else:
                        live[_guarded(after, now)] += chance * share
        return {after._replace(number=start.number): chance for after, chance in ends.items()}

    def _openings(self, start: Round) -> Iterator[tuple[Round, Chance]]:
        if not start.unopened:
            yield start, 1
            return
        start = self._declared(start)
        roll = Initiative().roll(start)
        for outcome, chance in self._wounds(roll).items():
            yield start.led_by(leader(start, Rolled(roll, Verdict(outcome)))), chance

    def _declared(self, now: Round) -> Round:
        for who, actions, reactions, *_more in self.declarations(now):
            now = now.declare(who, actions, reactions)
        return now

    def _volleys(self, now: Round) -> Iterator[tuple[Round, Chance]]:
        """The segment's reactions and attacks. A reaction's total is kept only if a later segment will meet it."""
        volley = self.volley(now).shots
        lasting = now.rules.lasts == "round" and now.segment < now.segments
        cases: list[list[tuple[Totals, Chance]]] = []
        for shot in volley:
            roll = now.reaction(shot.target, shot.arm.met_by) if shot.answered else None
            totals: Totals = self._totals(roll) if roll else ((None, 1),)
            cases.append([(((total, 1),), chance) for total, chance in totals] if lasting else [(totals, 1)])
        for case in product(*cases):
            afford(0)
            braced, chance = now, 1
            for shot, (totals, share) in zip(volley, case, strict=True):
                chance *= share
                if (total := totals[0][0]) is not None:
                    braced = braced.react(shot.target, shot.arm.met_by, total)
            shots = tuple(
                tuple((braced.aimed(shot, total), share) for total, share in totals)
                for shot, (totals, _share) in zip(volley, case, strict=True)
            )
            braced = braced if lasting else _guarded(braced)
            for ranks, share in self._orders(shots):
                landed = ((shot, rank) for shot, rank in zip(volley, ranks, strict=True) if rank)
                hits = [shot.action(rank, True) for shot, rank in landed]
                yield braced.take(*hits or map(Action, now.to_act() if now.order else ())), chance * share

    def _find_totals(self, roll: Test) -> Totals:
        return tuple((total, self.number(chance)) for total, chance in spread(total_of(roll), _LEFT_OUT).items())

    def _uncovered(self, shots: Shots) -> Iterator[tuple[Test | None, Chance]]:
        """With each total of the cover in the difficulty."""
        for roll, share in shots:
            if roll and roll.cover:
                for total, chance in self._totals(Test(code=roll.cover)):
                    yield roll.replace(cover=None, vs=roll.undodged + (total or 0)), share * chance
            else:
                yield roll, share

    def _find_hits(self, shots: Shots) -> tuple[dict[int, Chance], Chance]:
        """The chance of hitting with each total, and of missing."""
        hits: dict[int, Chance] = defaultdict(int)
        missed = 0
        for roll, share in self._uncovered(shots):
            totals = self._totals(roll.replace(vs=None)) if roll else ((None, 1),)
            afford(60 * len(totals) * len(shots), 8 * len(totals))
            for total, chance in totals:
                if roll and total is not None and roll.judge(Tally(total), Tally(0)).outcome is SUCCESS:
                    hits[total] += share * chance
                else:
                    missed += share * chance
        return hits, missed

    def _find_orders(self, volley: tuple[Shots, ...]) -> list[tuple[tuple[int, ...], Chance]]:
        """Each attack's rank, with 0 for a miss and the higher rank for the higher roll."""
        distributions = [self._hits(shots) for shots in volley]
        orders: dict[tuple[int, ...], Chance] = {}
        for landed in product((0, 1), repeat=len(distributions)):
            orders[landed] = 1
            for hit, (hits, missed) in zip(landed, distributions, strict=True):
                orders[landed] *= sum(hits.values()) if hit else missed
        if len(distributions) == 2:
            (own, _missed), (other, _theirs) = distributions
            above = below = equal = under = over = 0
            for total in sorted({*own, *other}):
                mine, theirs = own.get(total, 0), other.get(total, 0)
                above, below, equal = above + mine * under, below + theirs * over, equal + mine * theirs
                under, over = under + theirs, over + mine
            orders |= {(2, 1): above, (1, 2): below, (1, 1): equal}
        return [(ranks, chance) for ranks, chance in orders.items() if chance]

    def _find_wounds(self, roll: Roll) -> dict[Outcome, Chance]:
        return {wound: self.number(chance) for wound, chance in chances(roll, bounded=not self.exact).outcomes.items()}

    def _find_closings(self, now: Round) -> dict[Round, Chance]:
        """Close the segment, or end the turn, with every wound that each of its hits can deal."""
        found: dict[Round, Chance] = defaultdict(int)
        scripts: list[tuple[tuple[Outcome, ...], Chance]] = [((), 1)]
        while scripts:
            script, chance = scripts.pop()
            wounds = iter(script)

            def dice(roll: Roll, wounds: Iterator[Outcome] = wounds) -> Rolled:
                if wound := next(wounds, None):
                    return Rolled(roll, Verdict(wound))
                raise _Unscripted(roll)

            try:
                found[settled(now, dice)[0] if now.order else apply(now, Close(), dice).state] += chance
            except _Unscripted as asked:
                scripts += [((*script, wound), chance * share) for wound, share in self._wounds(*asked.args).items()]
        return found
