"""Closed forms for the distribution of a pool that is rerolled or exploded, kept, then summed or counted."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby, takewhile
from math import comb
from typing import NamedTuple

from paravent.dice.budget import OutOfReach, afford, out_of_reach
from paravent.dice.distributions import Distribution, constant, rational, uniform, weighted
from paravent.dice.keep_highest import keep, ranked
from paravent.dice.mixtures import mixture
from paravent.notation import tree
from paravent.notation.throwing import kept
from paravent.notation.tree import Again, Faces, Keep, Number, Operator
from paravent.notation.validators import endless

Worth = Callable[[int], int]  # what one roll adds to the total
Chances = dict[int, Fraction]
Groups = list[tuple[Number, Distribution]]  # the ranks that a die can have, from the highest: their chance and worth


class Way(NamedTuple):
    """One way for a die to have been rolled so far. Its latest roll does not depend on those before it."""

    before: Distribution  # the worth of its earlier rolls
    latest: Chances  # they add up to the chance of this way


def _chances(faces: Faces) -> Chances:
    afford(300 * faces.sides, held=10 * faces.sides)
    weights = faces.weights or (1,) * faces.sides
    whole = sum(weights)
    rolls = faces.items or range(faces.low, faces.low + faces.sides)
    return _summed((roll, Fraction(weight, whole)) for roll, weight in zip(rolls, weights, strict=True))


def _summed(pairs: Iterable[tuple[int, Fraction]]) -> Chances:
    chances: Chances = {}
    for key, chance in pairs:
        chances[key] = chances[key] + chance if key in chances else chance
    return chances


def _mass(chances: Chances) -> Fraction:
    return sum(chances.values(), Fraction(0))


def _scaled(chances: Chances, mass: Fraction) -> Chances:
    by = mass / _mass(chances)
    return {roll: chance * by for roll, chance in chances.items()}


def _itself(roll: int) -> int:
    return roll


def _trigger(faces: Faces, again: Again) -> Callable[[int], bool]:
    passes = again.validator.quick if again.validator else faces.highest.__eq__
    if passes is None or not isinstance(again.most, int | None):
        raise out_of_reach()
    return passes


class Rolls:
    """What the operators that roll again do to one die, given what each roll is worth."""

    def __init__(self, faces: Faces, worth: Worth | None) -> None:
        self.faces = faces
        self.fresh = _chances(faces)
        self.worth = worth or _itself

    def parted(self, chances: Chances, again: Again) -> tuple[Chances, Chances]:
        """The rolls that pass, and the others."""
        passes = _trigger(self.faces, again)
        afford(len(chances) * (100 + 5 * len(again.validator.tests if again.validator else ())))
        passing = {roll: chance for roll, chance in chances.items() if passes(roll)}
        return passing, {roll: chance for roll, chance in chances.items() if roll not in passing}

    def passing(self, again: Again) -> Chances:
        """The rolls that may pass: with a mark, any."""
        return self.fresh if again.validator and not again.validator.quick else self.parted(self.fresh, again)[0]

    def worths(self, chances: Chances) -> Chances:
        return _summed((self.worth(roll), chance) for roll, chance in chances.items())

    def distribution(self, ways: Iterable[Way]) -> Distribution:
        return mixture((_mass(way.latest), way.before + weighted(self.worths(way.latest))) for way in ways)

    def through(self, operators: Sequence[Again], ways: Sequence[Way] = ()) -> list[Way]:
        ways = ways or [Way(constant(0), self.fresh)]
        for again in operators:
            ways = self._again(again, ways)
        return list(ways)

    def rerolled(self, operators: Sequence[Again], chances: Chances) -> Chances:
        """What a roll becomes through operators that only replace it."""
        ways = self.through(operators, [Way(constant(0), chances)]) if chances else []
        return _summed(pair for way in ways for pair in way.latest.items())

    def _again(self, again: Again, ways: Sequence[Way]) -> list[Way]:
        goes_on, stops = self.parted(self.fresh, again)
        waves = again.most if isinstance(again.most, int) else 1
        if waves < 0:
            raise out_of_reach()
        settled: list[Way] = []
        for _wave in range(waves):
            parts = [(way.before, *self.parted(way.latest, again)) for way in ways]
            settled += [Way(before, others) for before, _passing, others in parts if others]
            going = [Way(before, passing) for before, passing, _others in parts if passing]
            if not going:
                return settled
            before = (
                self.distribution(going) if again.adds else mixture((_mass(way.latest), way.before) for way in going)
            )
            before = weighted(before.items()) if before.finite else before  # or each wave would nest one deeper
            if again.most is None and not stops:
                raise endless()
            if again.most is None and again.adds:
                before += _geometric(self.worths(goes_on))
            mass = sum((_mass(way.latest) for way in going), Fraction(0))
            ways = [Way(before, _scaled(stops if again.most is None else self.fresh, mass))]
        return [*settled, *ways]


def _geometric(steps: Chances) -> Distribution:
    """The sum of steps taken, each with its chance, until none is."""
    bottom: dict[int, Number] = {step: -chance for step, chance in steps.items()}
    return rational({0: 1}, bottom | {0: 1 + bottom.get(0, 0)})


def pool_distribution(
    many: int, faces: Faces, operators: Sequence[Operator], worth: Worth | None = None
) -> Distribution:
    """The worth of the rolls of the dice that are kept; with no `worth`, their sum."""
    first = list(takewhile(lambda operator: isinstance(operator, Again), operators))
    keeps = list(takewhile(lambda operator: isinstance(operator, Keep), operators[len(first) :]))
    before = [again for again in first if isinstance(again, Again)]
    after = [again for again in operators[len(first) + len(keeps) :] if isinstance(again, Again)]
    if len(before) + len(keeps) + len(after) < len(operators) or len(operators) > 20:
        raise out_of_reach()
    places = places_kept(many, keeps)
    if len(places) == many:
        before, after = before + after, []
    at_an_end = places.start == 0 or places.stop == many
    if not after and (len(places) == many or (worth is None and at_an_end)):
        return keep(_die_distribution(faces, before, worth), many, len(places), highest=places.start == 0)
    rolls = Rolls(faces, worth)
    if any(again.adds and again.most is None for again in before):
        at = next(place for place, again in enumerate(before) if again.adds)
        if before[at].most is not None:
            raise out_of_reach()
        exploding = Exploding(rolls, before[at], before[at + 1 :], after, many, places)
        return exploding.first_throw(many, rolls.rerolled(before[:at], rolls.fresh))
    return ranked(_ranks(rolls, before, after), many, places)


def dice_counted(
    many: int,
    faces: Faces,
    operators: Sequence[Operator],
    stretches: Callable[[Distribution], Sequence[tuple[Number, bool]]],
) -> Distribution:
    """How many of the kept dice have a value that passes, given the stretches of values that fare alike."""
    before = [again for again in operators if isinstance(again, Again)]
    places = places_kept(many, operators[len(before) :])
    groups: Groups = [
        (chance, constant(int(passes))) for chance, passes in stretches(_die_distribution(faces, before, None))
    ]
    return mixture(groups).copies(many) if len(places) == many else ranked(groups, many, places)


def places_kept(many: int, keeps: Iterable[Operator]) -> range:
    """The ranks of the dice that are kept, from 0 for the highest."""
    places = range(many)
    for operator in keeps:
        if not isinstance(operator, tree.Keep) or not isinstance(operator.many, int):
            raise out_of_reach()
        left = kept(operator.many, len(places))
        places = places[len(places) - left :] if operator.lowest else places[:left]
    return places


def _die_distribution(faces: Faces, operators: Sequence[Again], worth: Worth | None) -> Distribution:
    if not operators and worth is None:
        return weighted(_chances(faces)) if faces.items else uniform(faces.low, faces.highest)
    if worth is None and not faces.items and faces.sides > 1000 and len(operators) == 1:
        with suppress(OutOfReach):
            return _huge(faces, operators[0])
    rolls = Rolls(faces, worth)
    opening = [rolls.parted(rolls.fresh, again)[0] for again in operators if again.adds and again.most is None]
    if any(rolls.worth(roll) < 0 for passing in opening for roll in passing):  # distributions are open upwards only
        turned = Rolls(faces, lambda roll: -rolls.worth(roll))
        return -turned.distribution(turned.through(operators))
    return rolls.distribution(rolls.through(operators))


def _huge(faces: Faces, again: Again) -> Distribution:
    """With no table of its faces, a die that is rolled again on its highest or its lowest."""
    afford(faces.sides * (2 * len(again.validator.tests) ** 2 if again.validator else 1))
    passes, every = _trigger(faces, again), range(faces.low, faces.highest + 1)
    answers = bytes(map(passes, every))
    turn = answers.find(not answers[0])
    if turn < 0 or answers[0] in answers[turn:]:
        raise out_of_reach()
    stops, goes_on = (every[turn:], every[:turn]) if answers[0] else (every[:turn], every[turn:])
    stopped, passed, fresh = (uniform(run[0], run[-1]) for run in (stops, goes_on, every))
    if again.most == 1:
        return mixture([(len(stops), stopped), (len(goes_on), passed + fresh if again.adds else fresh)])
    if again.most is not None or (again.adds and (goes_on[0] < 0 or len(goes_on) > 1000)):
        raise out_of_reach()
    return stopped + _geometric(dict.fromkeys(goes_on, Fraction(1, faces.sides))) if again.adds else stopped


def _groups(rolls: Rolls, after: Sequence[Again], by_value: dict[int, dict[tuple[int, int], Fraction]]) -> Groups:
    """`by_value` gives, for each value of a die, the chance of each (worth of its earlier rolls, latest roll)."""
    afford(2_000 * sum(map(len, by_value.values())) * (1 + len(after)))
    groups: Groups = []
    # Dice that nothing will tell apart share a rank.
    alike = not after and all(len(states) == 1 for states in by_value.values())
    for _key, values in groupby(
        sorted(by_value, reverse=True),
        lambda value: next(earlier + rolls.worth(roll) for earlier, roll in by_value[value]) if alike else value,
    ):
        states = [state for value in values for state in by_value[value].items()]
        ways = [Way(constant(earlier), {roll: chance}) for (earlier, roll), chance in states]
        groups.append((sum(chance for _state, chance in states), rolls.distribution(rolls.through(after, ways))))
    return groups


def _ranks(rolls: Rolls, before: Sequence[Again], after: Sequence[Again]) -> Groups:
    """A die is ranked by its value and then worth something else, so both are followed, packed in one number."""
    most = 1 + sum(again.most for again in before if again.adds and isinstance(again.most, int))
    spread = 0 if rolls.worth is _itself else most * max(abs(rolls.worth(roll)) for roll in rolls.fresh)
    base = 2 * spread + 1
    packed = Rolls(rolls.faces, lambda roll: roll * base + (rolls.worth(roll) if spread else 0))
    by_value: dict[int, dict[tuple[int, int], Fraction]] = {}
    for way in packed.through(before):
        totals = way.before.items()
        whole = sum(totals.values())
        afford(100 * len(totals) * len(way.latest), held=10 * len(totals) * len(way.latest))
        for total, weight in totals.items():
            value, rest = divmod(total + spread, base)
            for roll, chance in way.latest.items():
                states = by_value.setdefault(value + roll, {})
                state = value if rolls.worth is _itself else rest - spread, roll
                states[state] = states.get(state, 0) + chance * weight / whole
    return _groups(rolls, after, by_value)


class Exploding:
    """With one face that explodes, the dice that show it outrank the others, and then start again among themselves.

    `opener` explodes, `later` rerolls follow it, the dice at `places` are kept, and `after` then applies to those.
    """

    def __init__(
        self, rolls: Rolls, opener: Again, later: Sequence[Again], after: Sequence[Again], many: int, places: range
    ) -> None:
        self.rolls, self.opener, self.later, self.after, self.places = rolls, opener, later, after, places
        goes_on, stops = rolls.parted(rolls.fresh, opener)
        if any(again.adds for again in later) or len(goes_on) > 1 or not stops or many > 30:
            raise out_of_reach()
        self.face = next(iter(goes_on), rolls.faces.sides)
        if max(stops) - min(stops) >= self.face or (later and rolls.faces.highest - min(rolls.fresh) >= self.face):
            raise out_of_reach()  # a die that exploded could then rank below one that did not
        opens, groups = self._level(rolls.fresh)
        self._among = [constant(0)]  # for each number of dice thrown afresh, that are the highest of the pool
        for dice in range(1, many + 1):
            again = _geometric({self._gain(dice): opens**dice})
            self._among.append(self._thrown(dice, opens, groups, dice - 1) + again)

    def _gain(self, dice: int) -> int:
        return self.rolls.worth(self.face) * len(range(self.places.start, min(self.places.stop, dice)))

    def exploded(self, dice: int) -> Distribution:
        """The worth of those that are kept, of the `dice` that show the face."""
        return self._among[dice] + self._gain(dice)

    def first_throw(self, many: int, chances: Chances) -> Distribution:
        return self._thrown(many, *self._level(chances), many)

    def _level(self, chances: Chances) -> tuple[Fraction, Groups]:
        passing, others = self.rolls.parted(chances, self.opener)
        ends = self.rolls.rerolled(self.later, others)
        return _mass(passing), _groups(self.rolls, self.after, {roll: {(0, roll): n} for roll, n in ends.items()})

    def _thrown(self, dice: int, opens: Fraction, groups: Groups, most: int) -> Distribution:
        parts = []
        for going in range(most + 1):
            if chance := comb(dice, going) * opens**going * (1 - opens) ** (dice - going):
                rest = range(max(self.places.start - going, 0), min(self.places.stop, dice) - going)
                parts.append((chance, self.exploded(going) + ranked(groups, dice - going, rest)))
        return mixture(parts).product()
