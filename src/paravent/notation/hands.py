"""The distribution of any chain of keeps, rerolls and a count, by following every hand that a pool can become.

This is for what has no closed form in `pool_distributions`. Exploding dice have endless hands, so a die's earlier rolls
stop adding up at some depth. It still passes the same tests, and only high results can be wrong: those below are exact.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, dropwhile, groupby, takewhile
from math import comb, factorial, inf, lcm
from typing import Any, NamedTuple

from paravent.dice.budget import OutOfReach, afford, out_of_reach
from paravent.dice.cuts import Cut, deepened
from paravent.dice.distributions import Distribution, constant
from paravent.dice.mixtures import mixture
from paravent.dice.walks import Trapped, ends, spread
from paravent.notation import tree
from paravent.notation.pool_distributions import Exploding, Rolls, Way, places_kept
from paravent.notation.results import Count, Horizon, Sum, Tally
from paravent.notation.tree import Again, Faces, Keep, Operator, Validator
from paravent.notation.validators import POOL_MODES, bind, endless, fixed, modes

DONE, LIVE, THROWN = range(3)  # while an operator rolls again: left alone, to be tested, in the air


class DieState(NamedTuple):
    """What a hand remembers of one die."""

    earlier: int  # the sum of its rolls but the latest
    latest: int
    tally: Tally  # of the earlier rolls
    rank: int = 0  # at the last keep, which settles ties at the next. Dice of one rank are in any order.
    stage: int = DONE

    @property
    def value(self) -> int:
        return self.earlier + self.latest


Step = Keep | Again
Hand = tuple[DieState, ...]  # sorted
Weights = dict[Any, int]
Becomes = Callable[[DieState], Mapping[Any, Fraction]]
Join = Callable[[Any, Any], Any]


def hands_distribution(many: int, faces: Faces, operators: Sequence[Operator]) -> Distribution:
    last = operators[-1] if operators else None
    counted = last.validator if isinstance(last, tree.Sift) and last.counts else None
    acting = operators[:-1] if counted else operators
    steps = [step for step in acting if isinstance(step, Keep | Again)]
    if len(steps) < len(acting) or any(isinstance(step, Again) and not _is_fixed(step) for step in steps):
        raise out_of_reach()
    rolls = Rolls(faces, counted.quick if counted else None)
    if any(map(opens, steps)) and (not counted or counted.quick):
        with suppress(OutOfReach):
            return _opened(many, rolls, steps)
    follow = partial(Follower, many, rolls, steps, counted)
    return deepened(lambda depth, leaves_out: follow(depth, leaves_out).cut(), 1 if counted else max(1, faces.highest))


def opens(step: object) -> bool:
    return isinstance(step, Again) and step.adds and step.most is None


def _is_fixed(again: Again) -> bool:
    return again.most is None or (isinstance(again.most, int) and again.most >= 0)


def _marks(step: Step) -> set[str]:
    return modes(step.validator) if isinstance(step, Again) and step.validator else set()


def _alone(step: Step) -> bool:
    """Whether what it does to a die does not depend on the others."""
    return isinstance(step, Again) and not _marks(step) & set(POOL_MODES)


def _with(hand: Hand, die: DieState) -> Hand:
    return tuple(sorted((*hand, die)))


def _itself(die: DieState) -> dict[DieState, Fraction]:
    return {die: Fraction(1)}


class Follower:
    """Follows hands to one depth. With `leaves_out`, deeper throws are dropped, and the weights fall short."""

    def __init__(
        self, many: int, rolls: Rolls, steps: Sequence[Step], counted: Validator | None, depth: int, leaves_out: bool
    ) -> None:
        self.many, self.fresh, self.steps, self.leaves_out, self.whole = many, rolls.fresh, steps, leaves_out, 1
        agains = [step for step in steps if isinstance(step, Again)]
        falls = [again for again in agains if again.adds and min(rolls.passing(again), default=0) < 0]
        high = max(map(abs, self.fresh))
        self.low = min(0, *self.fresh) * (1 + sum(again.most or 0 for again in falls))  # the least that a die is worth
        self.span = high - self.low  # by which an operator can lower a die
        validators = filter(None, [counted, *(again.validator for again in agains)])
        self.horizon = Horizon(validators, -self.low * many)
        self.end = Count(counted, self.fresh, self.horizon) if counted else Sum()
        self.marks = modes(counted) if counted else set()
        self.valued = self._apart(steps) or ":" in self.marks.union(*map(_marks, steps)) or not counted
        self.depth: float = depth if any(map(opens, steps)) else inf
        later = steps[len(list(takewhile(_alone, steps))) :]
        self.beyond = depth * high + self.span * sum(isinstance(step, Again) for step in later[1:])
        self.bar = self.horizon.far + self.beyond + self.low  # dice below it have their true value and rank
        self.capped = False
        self.doubts: set[DieState] = set()  # dice that a keep may have ranked wrongly, as they are now
        self.floor = inf
        if self.valued and not leaves_out and any(map(opens, falls)):
            raise out_of_reach()  # a value that stopped adding up could have come down again

    def cut(self) -> Cut:
        steps = self.steps
        alone = max((place + 1 for place, step in enumerate(steps) if not _alone(step)), default=0)
        ending = cache(partial(self._ending, [self._becomes(step) for step in steps[alone:]] if alone else []))
        parts = self.followed(steps[: alone or None], ending)
        results: Weights = Counter()
        for part, weight in parts.items():
            results[self.end.result(part)] += weight
        if not isinstance(self.end, Count):
            if self.capped:
                self.floor = min(self.floor, self.end.most + self.low * self.many)
        else:
            if len(doubtful := {part for die in self.doubts for part in ending(die)}) > 1:
                self.floor = min(self.floor, *(min(counts, default=0) for _total, _seen, counts in doubtful))
            if self.end.most in results:
                self.floor = min(self.floor, self.end.most)
        return Cut(results, self.whole, self.floor)

    def followed(self, steps: Sequence[Step], ending: Becomes | None = None) -> Weights:
        """The hands after these steps or, given what each die then comes to, the joined parts of the result."""
        dice = {DieState(0, roll, self.end.blank): chance for roll, chance in self.fresh.items()}
        first = list(takewhile(_alone, steps))
        for step in first:
            dice = _through(dice, self._becomes(step))
        keeps = list(takewhile(lambda step: isinstance(step, Keep), steps[len(first) :]))
        rest = steps[len(first) + len(keeps) :]
        if keeps:
            self._doubt(dice)
        if ending and not rest:
            return self._ranked(dice, keeps, ending, self.end.nothing, self.end.join)
        hands = self._ranked(dice, keeps, _itself, (), _with)
        if keeps and isinstance(last := keeps[-1], Keep) and self._ties_matter(len(first) + len(keeps)):
            hands = self._kept(hands, last._replace(many=len(places_kept(self.many, keeps))), True)
        for place, step in enumerate(rest, 1):
            if isinstance(step, Keep):
                self._doubt(die for hand in hands for die in hand)
                hands = self._kept(hands, step, self._ties_matter(len(steps) - len(rest) + place))
                continue
            if self.doubts:
                self.bar -= self.span
            if _alone(step):
                becomes = self._becomes(step)
                hands = self._each(hands, becomes, (), _with)
                self.doubts = {die for before in self.doubts for die in becomes(before)}
            else:
                lowest = any(isinstance(later, Keep) and later.lowest for later in rest[place:])
                if self.doubts and (lowest or isinstance(self.end, Count)):
                    self.floor = -inf  # the wrong die may change the others, and leave a low result
                start = {hand: Fraction(weight, self.whole) for hand, weight in hands.items()}
                self.whole, (hands,) = _whole([self._rolled(step, start, self._apart(rest[place - 1 :]))])
        return self._each(hands, ending, self.end.nothing, self.end.join) if ending else hands

    def _apart(self, steps: Sequence[Step]) -> bool:
        """Whether these steps, or the count, look at each die's own value."""
        return any(isinstance(step, Keep) for step in steps) or "?" in self.marks.union(*map(_marks, steps))

    def _ties_matter(self, done: int) -> bool:
        """Whether a keep is still to come, after which more than the values of the dice is looked at."""
        later = list(dropwhile(lambda step: isinstance(step, Again), self.steps[done:]))
        return bool(later) and (isinstance(self.end, Count) or any(isinstance(step, Again) for step in later))

    def _doubt(self, dice: Iterable[DieState]) -> None:
        if self.capped:
            self.doubts |= {die for die in dice if die.value >= self.bar}

    def _ending(self, steps: Sequence[Becomes], die: DieState) -> dict[Any, Fraction]:
        dice = _itself(die)
        for becomes in steps:
            dice = _through(dice, becomes)
        if self.capped and not isinstance(self.end, Count):
            self.end.most = self.bar - (self.span * len(steps) if self.doubts else 0)
        part, noted = self.end.part, self.end.noted
        return _through(dice, lambda last: {part(noted(last.tally, last.latest), last.value): Fraction(1)})

    def _becomes(self, again: Step) -> Becomes:
        def becomes(die: DieState) -> dict[DieState, Fraction]:
            return {after: chance for (after,), chance in self._rolled(again, {(die,): Fraction(1)}).items()}

        return cache(becomes)

    def _rolled(self, again: Step, hands: Mapping[Hand, Fraction], apart: bool = True) -> dict[Hand, Fraction]:
        """Wave after wave, as the evaluator does, but with one die landing at a time."""
        assert isinstance(again, Again)
        validator, highest = again.validator, max(self.fresh)

        def moves(state: tuple[int, Hand]) -> dict[tuple[int, Hand], Fraction] | None:
            waves, hand = state
            for place, die in enumerate(hand):
                if die.stage == THROWN:
                    others = hand[:place] + hand[place + 1 :]
                    landed = (
                        (DieState(die.earlier, roll, die.tally, die.rank, LIVE), n) for roll, n in self.fresh.items()
                    )
                    return {(waves, _with(others, die)): chance for die, chance in landed}
            if not any(die.stage for die in hand):
                return None
            seen = [((die.latest,), die.value) for die in hand]
            passes = bind(validator, fixed, seen) if validator else lambda roll, _value: roll == highest
            after = [
                self._lifted(die, again.adds) if waves and die.stage and passes(die.latest, die.value) else die[:4]
                for die in hand
            ]
            following = self._capped([DieState(*die) for die in after], apart)
            return {} if following is None else {(waves - (waves > 0), following): Fraction(1)}

        waves = -1 if again.most is None else again.most
        start = {(waves, tuple(die._replace(stage=LIVE) for die in hand)): n for hand, n in hands.items()}
        try:
            return _through(ends(start, moves), lambda state: {state[1]: Fraction(1)})
        except Trapped:
            raise endless() from None

    def _lifted(self, die: DieState, adds: bool) -> tuple[Any, ...]:
        if not adds:
            return die.earlier, 0, die.tally, die.rank, THROWN
        return die.value if self.valued else 0, 0, self.end.noted(die.tally, die.latest), die.rank, THROWN

    def _capped(self, dice: list[DieState], apart: bool) -> Hand | None:
        """The hand within the depth, or None if it is left out."""
        if not apart and (earlier := sum(die.earlier for die in dice)):  # one die may as well hold it all
            dice = sorted(DieState(0, *die[1:]) for die in dice)
            dice[0] = dice[0]._replace(earlier=earlier)
        for place, die in enumerate(dice if self.depth < inf else ()):
            earlier = self.horizon.capped(abs(die.earlier), self.beyond)
            deep = max(die.tally[1:], default=0) > self.depth
            if deep or earlier < abs(die.earlier):
                if self.leaves_out:
                    return None
                self.capped |= earlier < die.earlier
                if deep:
                    self.end.most = self.depth
                tally = (*die.tally[:1], *(int(min(count, self.depth)) for count in die.tally[1:]))
                dice[place] = die._replace(earlier=earlier, tally=tally)
        return tuple(sorted(dice))

    def _ranked(
        self, dice: Mapping[DieState, Fraction], keeps: Sequence[Step], becomes: Becomes, nothing: Any, join: Join
    ) -> Weights:
        """Throw the pool value by value, from the highest, and join what the dice that are kept become."""
        places = places_kept(self.many, keeps)
        tables: list[dict[Any, Fraction]] = []
        masses: list[Fraction] = []
        for _value, alike in groupby(sorted(dice, key=lambda die: -die.value), lambda die: keeps and die.value):
            chances = {die: dice[die] for die in alike}
            table, mass = _through(chances, becomes), sum(chances.values(), Fraction(0))
            if tables and len(table) == 1 and table.keys() == tables[-1].keys():  # nothing will tell them apart
                spread(table, tables.pop(), Fraction(1))
                mass += masses.pop()
            tables.append(table)
            masses.append(mass)
        whole, (*groups, weights) = _whole([*tables, dict(enumerate(masses))])
        self.whole = whole**self.many
        states: dict[int, Weights] = {0: {nothing: 1}}  # by the number of dice already placed
        for group, weight in zip(groups, weights.values(), strict=True):
            for placed in sorted(states, reverse=True):
                joined, ways = states[placed], 1
                for end in range(placed + 1, self.many + 1):
                    if end - 1 in places:
                        joined = self._joined(joined, group, join)
                    else:
                        ways *= weight
                    if group is not groups[-1] or end == self.many:
                        afford(3 * len(joined), self.whole.bit_length(), held=5 * len(joined) * len(states))
                        following, scale = states.setdefault(end, defaultdict(int)), comb(end, placed) * ways
                        for key, own in joined.items():
                            following[key] += own * scale
        return states.get(self.many, {})

    def _joined(self, one: Weights, other: Weights, join: Join) -> Weights:
        steps = len(one) * len(other)
        afford(8 * steps, self.whole.bit_length(), held=steps if join is _with else 0)
        joined: Weights = defaultdict(int)
        for right, scale in other.items():
            afford(0)
            for left, weight in one.items():
                joined[join(left, right)] += weight * scale
        return joined

    def _each(self, hands: Weights, becomes: Becomes, nothing: Any, join: Join) -> Weights:
        """Change every die, one after another, so that hands that have come to the same are followed as one."""
        dice = list({die for hand in hands for die in hand})
        whole, tables = _whole([becomes(die) for die in dice])
        changes = dict(zip(dice, tables, strict=True))
        partly: Weights = {(nothing, hand): weight for hand, weight in hands.items()}
        for _die in next(iter(hands), ()):
            following: Weights = defaultdict(int)
            self.whole *= whole
            afford(10 * sum(len(changes[left[0]]) for _changed, left in partly))
            for (changed, left), weight in partly.items():
                afford(0, self.whole.bit_length(), held=5 * len(following))
                for item, own in changes[left[0]].items():
                    following[join(changed, item), left[1:]] += weight * own
            partly = following
        return {changed: weight for (changed, _left), weight in partly.items()}

    def _kept(self, hands: Weights, keep: Keep, ranks: bool) -> Weights:
        size = len(next(iter(hands), ()))
        many, orders = len(places_kept(size, [keep])) if hands else 0, factorial(size)
        self.whole *= orders
        left: Weights = defaultdict(int)

        def order(die: DieState) -> tuple[int, int]:
            return die.value if keep.lowest else -die.value, die.rank

        for hand, weight in hands.items():
            sure: list[DieState] = []
            tied: list[DieState] = []
            for rank, (_order, alike) in enumerate(groupby(sorted(hand, key=order), order)):
                if len(sure) + len(tied) < many:
                    sure, tied = sure + tied, [die._replace(rank=rank if ranks else 0) for die in alike]
            tied = tied[: many - len(sure)] if len(set(tied)) == 1 else tied
            afford(20 * (ways := comb(len(tied), many - len(sure))))
            for chosen in combinations(tied, many - len(sure)):
                left[tuple(sorted((*sure, *chosen)))] += weight * orders // ways
        return left


def _through(chances: Mapping[Any, Fraction], becomes: Callable[[Any], Mapping[Any, Fraction]]) -> dict[Any, Fraction]:
    after: dict[Any, Fraction] = {}
    for before, chance in chances.items():
        afford(0)
        spread(after, becomes(before), chance)
    return after


def _whole(tables: Sequence[Mapping[Any, Fraction]]) -> tuple[int, list[Weights]]:
    """Chances as whole weights, which add up much faster, and what divides them."""
    whole = lcm(*{chance.denominator for table in tables for chance in table.values()})
    afford(3 * sum(map(len, tables)), whole.bit_length(), held=sum(map(len, tables)))
    return whole, [{key: n.numerator * (whole // n.denominator) for key, n in table.items()} for table in tables]


def _opened(many: int, rolls: Rolls, steps: Sequence[Step]) -> Distribution:
    """In closed form, `5d6k4K2`: each hand explodes on one face, is kept from, and is perhaps rolled again."""
    before = list(takewhile(lambda step: not (isinstance(step, Again) and step.adds), steps))
    opener, *then = steps[len(before) :]
    if not (isinstance(opener, Again) and opens(opener)):
        raise out_of_reach()
    size = len(places_kept(many, [step for step in before if isinstance(step, Keep)]))
    after = [step for step in then if isinstance(step, Again)]
    places = places_kept(size, then[: len(then) - len(after)])
    exploding = Exploding(rolls, opener, (), after, size, places)
    opening, stops = rolls.parted(rolls.fresh, opener)
    afford(len(stops) * 2_000)
    worth = {roll: rolls.distribution(rolls.through(after, [Way(constant(0), {roll: Fraction(1)})])) for roll in stops}
    endings: dict[tuple[int, tuple[int, ...]], int] = Counter()
    for hand, weight in Follower(many, rolls, before, None, 0, False).followed(before).items():
        ranked = sorted((die.latest for die in hand), key=lambda roll: (roll in opening, roll), reverse=True)
        others = tuple(ranked[place] for place in places if ranked[place] in stops)
        endings[sum(roll in opening for roll in ranked), others] += weight
    afford(len(endings) * size * 300)
    return mixture(
        (weight, sum((worth[roll] for roll in others), exploding.exploded(going)))
        for (going, others), weight in endings.items()
    )
