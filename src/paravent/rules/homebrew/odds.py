"""The odds of a file's roll: its own judge is given each way that the quantities which it reads can fall."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import chain, product
from math import prod
from typing import Any

from paravent.dice.budget import OutOfReach, afford, out_of_reach
from paravent.dice.distributions import Distribution, constant, weighted
from paravent.dice.face_by_face import Weights
from paravent.rules.homebrew.formulas import Match, Reading, Run, Sum, Worth, nodes
from paravent.rules.homebrew.joints import Cuts, closed_form, joint_weights, pools_of, stretched
from paravent.rules.homebrew.model import Judged, RollRule
from paravent.rules.homebrew.quantities import Atom, Linear, Quantity, Reducer, name_of
from paravent.rules.rolls import Outcome

_EXACT = Fraction(0)


class FileOdds:
    """Each figure is exact or, given some `leeway`, wrong by no more than that. Raises `OutOfReach`."""

    def __init__(self, rule: RollRule, options: Mapping[str, int], shared: dict[Any, Weights]) -> None:
        """`shared` keeps what another figure of the same question, or another cell of its grid, may need again."""
        self._rule, self._options, self._shared = rule, options, shared
        self._hands = {hand.name: hand for hand in rule.hands(options)}

    @property
    def totalled(self) -> bool:
        return self._rule.total is not None

    def _reducer(self) -> Reducer:
        return Reducer(self._rule, self._options, list(self._hands.values()))

    def outcomes(self, leeway: Fraction = _EXACT) -> dict[Outcome, Fraction]:
        reducer = self._reducer()
        with suppress(RecursionError):  # values that rest on one another by the hundred
            weights: dict[Outcome | None, int] = defaultdict(int)
            for judged, weight in self._judged(reducer.outcomes(), reducer, leeway):
                weights[judged.outcome] += weight
            whole = sum(weights.values())
            return {outcome: Fraction(weight, whole) for outcome, weight in weights.items() if outcome}
        raise out_of_reach()

    def total(self, leeway: Fraction = _EXACT) -> Distribution:
        reducer = self._reducer()
        if self._rule.total is not None:
            with suppress(RecursionError):
                folded = reducer.folded(self._rule.total)
                if isinstance(folded, Linear) and not leeway:
                    with suppress(OutOfReach):
                        return self._closed(folded)
                weights: Weights = defaultdict(int)
                for judged, weight in self._judged(reducer.total(folded), reducer, leeway):
                    weights[judged.total] += weight
                return weighted(weights)
        raise out_of_reach()

    def _closed(self, total: Linear) -> Distribution:
        parts = total.parts()
        if len(_groups([quantity for _scale, quantity in parts])) < len(parts):
            raise out_of_reach()
        terms = [closed_form(quantity, self._hands).scaled(scale) for scale, quantity in parts]
        if total.plus or not terms:
            terms.append(constant(total.plus))
        return sum(terms[1:], terms[0])

    def _judged(self, rule: RollRule, reducer: Reducer, leeway: Fraction) -> Iterator[tuple[Judged, int]]:
        wanted = {one: None if cuts is None else tuple(sorted(cuts)) for one, cuts in reducer.quantities.items()}
        groups = _groups(list(wanted))
        tables = [self._table({one: wanted[one] for one in group}, leeway / len(groups)) for group in groups]
        places = {quantity: name_of(place) for place, quantity in enumerate(wanted)}
        names = [places[quantity] for group in groups for quantity in group]
        known: dict[str, Any] = {}

        def read(reading: Reading, numbers: tuple[int, ...]) -> int:
            sets = known[places[((Atom(Sum(reading.pools), None), 1),)]]
            return reading.of([Worth(value) for value, dice in sets for _die in range(dice)], numbers)

        afford(prod(map(len, tables)) * (15 + sum(1 for formula in rule.formulas() for _node in nodes(formula))))
        for falls in product(*(table.items() for table in tables)):
            afford(0)
            known.update(zip(names, chain.from_iterable(key for key, _weight in falls), strict=True))
            yield rule.judge(known, read), prod(weight for _key, weight in falls)

    def _table(self, wanted: Mapping[Quantity, Cuts], leeway: Fraction) -> Weights:
        pools = {pool for quantity in wanted for pool in pools_of(quantity)}
        hands = {name: hand for name, hand in self._hands.items() if name in pools}
        (quantity, cuts), *others = wanted.items()
        if others or not isinstance(quantity[0][0].reading, Match | Run) or any(h.exploding for h in hands.values()):
            return joint_weights(wanted, hands, leeway)
        # A set or a row costs as much whatever it is compared with.
        if (key := (quantity, *hands.values())) not in self._shared:
            self._shared[key] = joint_weights({quantity: None}, hands, leeway)
        return stretched(self._shared[key], [(0, cuts)])


def _groups(quantities: list[Quantity]) -> list[list[Quantity]]:
    """Groups that share no die, and so are independent."""
    groups: list[tuple[set[str], list[Quantity]]] = []
    for quantity in quantities:
        pools, members = pools_of(quantity), [quantity]
        for group in [group for group in groups if group[0] & pools]:
            groups.remove(group)
            pools, members = pools | group[0], group[1] + members
        groups.append((pools, members))
    return [members for _pools, members in groups]
