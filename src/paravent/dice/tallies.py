"""The exact distribution of a pool's total and marks, from its description alone."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from paravent.base import limits
from paravent.dice import series
from paravent.dice.budget import afford, out_of_reach
from paravent.dice.distributions import ALWAYS, Distribution, constant, over, rational, weighted
from paravent.dice.keep_highest import keep
from paravent.dice.mixtures import mixture
from paravent.dice.pools import Die, Face, Pool
from paravent.dice.series import ONE, Poly
from paravent.dice.sources import too_many_dice

_SMALL = 16  # dice: pools that games roll again and again

Marked = dict[int, Poly]  # a numerator for each count of marks
Parts = dict[
    int, tuple[Fraction, Distribution]
]  # for each count of marks: its chance, and the distribution of the total given it


def distribution_of_die(die: Die) -> Distribution:
    return _distribution_of_die(die).fresh()


def distribution_of(pool: Pool) -> Distribution:
    """Of the total, whatever the marks."""
    return _remembered(pool).fresh() if pool.size <= _SMALL else _distribution_of(pool)


@lru_cache(maxsize=256)
def _remembered(pool: Pool) -> Distribution:
    distribution = _distribution_of(pool)
    distribution.sums(17)  # enough for most verdicts
    return distribution


def _distribution_of(pool: Pool) -> Distribution:
    return _parts(pool, marks=False)[0][1]


def by_marks(pool: Pool) -> Parts:
    return _parts(pool, marks=True)


@lru_cache(maxsize=256)
def possible_marks(pool: Pool) -> tuple[int, ...]:
    """Every count of marks that can fall, and perhaps others."""
    found = {0}
    for die, count in pool.dice:
        own = {*_chain(die, True)[0], 0}
        for _die in range(count if len(own) > 1 else 0):
            afford(len(found) * len(own) * count)
            found = {before + more for before in found for more in own}
    return tuple(sorted(found))


@lru_cache(maxsize=256)
def _distribution_of_die(die: Die) -> Distribution:
    tops, bottom = _chain(die, False)
    return rational(tops[0], bottom)


@lru_cache(maxsize=256)
def _chain(die: Die, marks: bool) -> tuple[Marked, Poly]:
    """The generating function of a die and all that it calls for: numerators by marks, and their denominator."""
    tops: Marked = {}
    closing = [face for face in die.faces if not face.opens]
    opening = [face for face in die.faces if face.opens]
    if opening and die.extra:
        after, bottom = _chain(die.extra, marks)
        for face in opening:
            for more, top in after.items():
                _add(tops, face.marks * marks + more, top, face.points)
        for face in closing:
            _add(tops, face.marks * marks, bottom, face.points)
        return tops, series.times(bottom, {0: die.sides})
    if not closing or (marks and any(face.marks for face in opening)):
        raise out_of_reach()
    for face in closing:
        _add(tops, face.marks * marks, ONE, face.points)
    return tops, series.plus({0: die.sides}, Counter(face.points for face in opening), -1)


def _add(tops: Marked, marks: int, poly: Poly, shift: int = 0) -> None:
    tops[marks] = series.plus(tops.get(marks, {}), poly, 1, shift)


def _times(one: Marked, other: Marked) -> Marked:
    product: Marked = {}
    afford(10 * len(one) * len(other))
    for marks, top in one.items():
        for more, second in other.items():
            _add(product, marks + more, series.times(top, second))
    return product


def _parts(pool: Pool, *, marks: bool) -> Parts:
    if pool.size > limits.DICE:
        raise too_many_dice()
    faces = [face for die, count in pool.dice if count for face in die.faces]
    stops = pool.stop_at is not None and any(face.opens for face in faces)
    if any(face.spoils for face in faces):
        if stops:
            raise out_of_reach()
        parts = _spoiled(pool, marks)
    else:
        parts = _stopping(pool, marks) if stops else _added(pool.dice, marks)
    if pool.plus:
        parts = {count: (share, distribution + pool.plus) for count, (share, distribution) in parts.items()}
    if pool.floor is not None:
        parts = {count: (share, distribution.floored(pool.floor)) for count, (share, distribution) in parts.items()}
    return parts


def _added(dice: tuple[tuple[Die, int], ...], marks: bool) -> Parts:
    """Only the dice that can be marked are multiplied out; the others stay a lazy product."""
    plain: list[Distribution] = []
    tops: Marked = {0: ONE}
    bottoms: list[Poly] = []
    for die, count in dice:
        if not marks or list(_chain(die, True)[0]) == [0]:
            plain.append(distribution_of_die(die).copies(count))
            continue
        own, bottom = _chain(die, True)
        bottoms += [bottom] * count
        for _die in range(count):
            tops = _times(tops, own)
    rest = sum(plain[1:], plain[0]) if plain else constant(0)
    if not bottoms:
        return {0: (ALWAYS, rest)}
    return {count: (share, distribution + rest) for count, (share, distribution) in _split(tops, bottoms).items()}


def _split(tops: Marked, bottoms: list[Poly]) -> Parts:
    if any(min(bottom) < 0 for bottom in bottoms):
        raise out_of_reach()
    poles = Counter(series.factor(bottom) for bottom in bottoms if len(bottom) > 1)
    masses = {count: mass for count, top in tops.items() if (mass := sum(top.values()))}
    whole = sum(masses.values())
    return {count: (Fraction(mass, whole), over(tops[count], poles)) for count, mass in masses.items()}


def _stopping(pool: Pool, marks: bool) -> Parts:
    """The first throw is enumerated by how many dice open; what falls short of `stop_at` then goes on."""
    assert pool.stop_at is not None
    followers = {die.follower for die, _count in pool.dice if any(face.opens for face in die.faces)}
    if len(followers) > 1:
        raise out_of_reach()
    after, bottom = _chain(followers.pop(), marks)
    first: dict[int, Marked] = {0: {0: ONE}}
    for die in (die for die, count in pool.dice for _die in range(count)):
        thrown: dict[int, Marked] = {}
        for opened, tops in first.items():
            afford(20 * pool.size**2 * len(tops))
            for face, same in Counter(die.faces).items():
                for count, top in tops.items():
                    following = thrown.setdefault(opened + face.opens, {})
                    _add(following, count + face.marks * marks, series.times(top, {face.points: same}))
        first = thrown
    always = pool.floor is not None and pool.floor >= pool.stop_at
    short: dict[int, Marked] = {0: {}}
    for opened, tops in first.items():
        for count, top in tops.items():
            for points, ways in top.items():
                goes_on = not always and points + pool.plus < pool.stop_at
                _add(short.setdefault(opened * goes_on, {}), count, {points: ways})
    tops, chains = {}, {0: ONE}
    for opened in range(max(short) + 1):
        tops = _times(tops, {0: bottom})  # over one denominator, by Horner's rule
        for count, top in _times(short.get(opened, {}), chains).items():
            _add(tops, count, top)
        chains = _times(chains, after)
    return _split(tops, [bottom] * max(short))


def _spoiled(pool: Pool, marks: bool) -> Parts:
    """For one die that can spoil, among others that bear no marks."""
    (special, ones), *rest = sorted(pool.dice, key=lambda kind: not any(face.spoils for face in kind[0].faces))
    if ones > 1 or any(face.spoils or face.marks for die, _count in rest for face in die.faces):
        raise out_of_reach()
    sound = Die(tuple(face for face in special.faces if not face.spoils), special.follower)
    share = Fraction(sound.sides, special.sides)
    kept = _added(((sound, 1), *rest), marks) if share else {}
    parts = {found: (share * chance, distribution) for found, (chance, distribution) in kept.items()}
    unmarked = [(1 - share, _without_highest(rest))]
    unmarked += [parts[0]] if 0 in parts else []
    return parts | {0: (sum((chance for chance, _distribution in unmarked), Fraction(0)), mixture(unmarked))}


def _without_highest(dice: list[tuple[Die, int]]) -> Distribution:
    """The first of the highest first throws leaves, and so calls for no extra die."""
    followers = {die.follower for die, _count in dice if any(face.opens for face in die.faces)}
    if not dice:
        return constant(0)
    if len(dice) == 1 and not followers:
        return keep(distribution_of_die(dice[0][0]), dice[0][1], max(0, dice[0][1] - 1), highest=False)
    if len(followers) > 1:
        raise out_of_reach()
    # The totals of the dice that stay, by the face that leaves and by how many of them open.
    first: dict[tuple[Face | None, int], Poly] = {(None, 0): ONE}
    for die in (die for die, count in dice for _die in range(count)):
        afford(die.sides * sum(map(len, first.values())) * sum(count for _die, count in dice))
        thrown: dict[tuple[Face | None, int], Poly] = {}
        for (top, opened), poly in first.items():
            for face in die.faces:
                leaves, stays = (face, top or Face(0)) if top is None or face.points > top.points else (top, face)
                key = leaves, opened + stays.opens
                thrown[key] = series.plus(thrown.get(key, {}), poly, 1, stays.points)
        first = thrown
    by_opened: Marked = {}
    for (_top, opened), poly in first.items():
        _add(by_opened, opened, poly)
    extra = distribution_of_die(followers.pop()) if followers else constant(0)
    return mixture((sum(poly.values()), weighted(poly) + extra.copies(opened)) for opened, poly in by_opened.items())
