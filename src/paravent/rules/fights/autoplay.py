"""Fights that play themselves, for duels and simulations: `System.arena` is a subclass of `Arena`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import sqrt
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, Text
from paravent.base.words import Word, shortened
from paravent.dice.budget import afford
from paravent.dice.distributions import Distribution
from paravent.rules.fights.moves import LONGEST_WEAPON, Roller, listed
from paravent.rules.kinds import named
from paravent.rules.options import VS, Option, Options
from paravent.rules.sheets.layout import LONGEST_NAME, Name
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import WITH

_ = Messages(__file__)

S = TypeVar("S", bound=Sheet)
T = TypeVar("T", bound=Hashable)

AGAINST = Word("against", "contre", *VS.forms)
TACTIC = Word("tactic", "tactique")
MOST_FIGHTERS = 100
MOST_WEAPONS = 2_000  # among them all: each is weighed against each foe

Party = list[tuple[Sheet, int | None]]  # each sheet, and how many copies of it if the line says
Picker = Callable[[int, Sequence[int]], int]  # which of its foes a fighter attacks


def check_size(party: Party) -> None:
    if sum(copies or 1 for _sheet, copies in party) > MOST_FIGHTERS:
        raise ParaventError(Code.LIMIT, _("A fight may have at most {most} fighters.", most=MOST_FIGHTERS))
    if sum(len(sheet.weapons) * (copies or 1) for sheet, copies in party) > MOST_WEAPONS:
        raise ParaventError(Code.LIMIT, _("A fight may have at most {most} weapons.", most=MOST_WEAPONS))


def numbered(name: str, number: int) -> str:
    """The name of a copy."""
    return f"{name[: LONGEST_NAME - 4]}-{number}"


class Orders(Options):
    """How a side fights. A game adds its tactics."""

    weapon = Option(
        WITH, Name(LONGEST_WEAPON), _.later("The weapon, for those who have it. Otherwise each uses their first."), None
    )
    target = Option(
        Word("target", "cible"),
        named(Word("random", "hasard"), Word("focus", "concentre")),
        _.later("Each attacks any foe, or all attack the first who is standing."),
        "random",
    )


class Numbers(Options, ABC):
    """A fighter given by numbers on the line, in place of a sheet."""

    @abstractmethod
    def sheet(self, name: str) -> Sheet: ...


class Side(NamedTuple):
    sheets: Sequence[Sheet]
    orders: Orders


class Encounter(NamedTuple):
    sides: Sequence[Side]  # two
    defaults: Mapping[str, str]


class Blow(NamedTuple):
    chance: Fraction
    dealt: int
    taken: int


class Attrition(NamedTuple):
    """A duel in which the two attack in turn, and each attack takes hit points from one of them."""

    hp: Sequence[int]
    blows: Sequence[Sequence[Blow]]


class Chain(NamedTuple):
    """Any other duel, as a Markov chain. Chances that add up to less than 1 leave the rest unknown."""

    start: Any
    step: Callable[[Any], Mapping[Any, Any]]  # the next states, and the chance of each
    exact: bool


class Weighing(NamedTuple):
    """An order whose worth a duel reports: the values that each side may give it, the lowest being usual."""

    key: str  # in JSON
    word: Word
    values: Sequence[Sequence[int]]
    giving: Callable[[Orders, int], Orders]


class Arena(ABC, Generic[S, T]):
    """One encounter, ready to be played any number of times. Its states `T` and its moves are the table's own."""

    numbers: ClassVar[type[Numbers]]
    orders: ClassVar[type[Orders]]
    settings: ClassVar[tuple[Option[Any], ...]] = ()  # of a table, besides those of the game's rolls
    length: ClassVar[Text]  # what `advance` counts: "Mean length: {n} rounds."

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.sheets: list[S] = [sheet for side in encounter.sides for sheet in side.sheets]  # type: ignore[misc]
        self.sides = [place for place, side in enumerate(encounter.sides) for _sheet in side.sheets]

    def asked_weapon(self, who: int, weapons: Callable[[int], Iterable[str]]) -> str | None:
        """The weapon that a fighter's side is ordered to use, unless only its allies have one."""
        typed, spelled = self.encounter.sides[self.sides[who]].orders.weapon, self.sheets[who].layout().spelled
        allies = (other for other, side in enumerate(self.sides) if side == self.sides[who])
        if typed is None or spelled(typed, weapons(who)):
            return typed
        return None if any(spelled(typed, weapons(other)) for other in allies) else typed

    def armed(self, choices: Sequence[int], used: Sequence[str]) -> Iterator[str]:
        """A premise: the weapon of each fighter who has more than one."""
        bearers: dict[str, list[str]] = {}
        for sheet, count, weapon in zip(self.sheets, choices, used, strict=True):
            if count > 1:
                bearers.setdefault(weapon, []).append(sheet.name)
        if each := ", ".join(f"{listed(names)} ({weapon})" for weapon, names in bearers.items()):
            yield _("Weapons: {each}. “with WEAPON” after a side picks another.", each=shortened(each, 300))

    @abstractmethod
    def start(self) -> T: ...

    @abstractmethod
    def advance(self, state: T, dice: Roller, pick: Picker) -> T:
        """One round, or whatever a fight's length is counted in."""

    @abstractmethod
    def standing(self, state: T) -> Sequence[int]: ...

    @abstractmethod
    def tactic(self, side: int) -> tuple[str, str]:
        """A side's tactic: its code in JSON, and its label."""

    def premises(self) -> Iterable[str]:
        """What else the answer rests on: the settings in force, and wounds already taken."""
        return ()

    @abstractmethod
    def duel(self) -> Attrition | Chain:
        """A fight of one against one, in a form that can be solved exactly."""

    def weighing(self) -> Weighing | None:
        return None

    def ending(self, standing: Sequence[int]) -> str | None:
        """`first` or `second` for the side that has won, or `tie`; None while the fight goes on."""
        if not standing:
            return "tie"
        side = self.sides[standing[0]]
        return ("first", "second")[side] if side == self.sides[standing[-1]] else None


class Score(NamedTuple):
    """The counts from many simulated fights."""

    fights: int
    endings: Mapping[str, int]  # first, second, tie and undecided
    length: int  # of all those that were decided
    down: Sequence[int]  # by fighter
    work: int  # a measure of cost that is the same on any machine

    def chance(self, ending: str) -> Fraction:
        return Fraction(self.endings.get(ending, 0), self.fights)

    def margin(self, chance: Fraction) -> Fraction:
        """The margin of error at 99%, by Wilson's interval, which also holds at 0 and 1."""
        sure, seen, n = 2.576, float(chance), self.fights
        middle = (seen + sure**2 / (2 * n)) / (1 + sure**2 / n)
        half = sure * sqrt(seen * (1 - seen) / n + sure**2 / (4 * n * n)) / (1 + sure**2 / n)
        return Fraction(int((abs(middle - seen) + half) * 10**4) + 1, 10**4)


Simulator = Callable[[Sequence[Encounter]], Sequence[Score]]  # plays each as often as a study has time for


def spread(distribution: Distribution, left_out: Fraction) -> dict[int, Fraction]:
    """Each total's chance. With exploding dice, the highest are dropped: their chance is under `left_out`."""
    lowest, highest = distribution.lowest, distribution.highest
    assert isinstance(lowest, int), "a pool has a lowest total, and it is whole"
    count = 16 if highest is None else int(highest) - lowest + 1
    while highest is None and distribution.at_least(lowest + count) > left_out:
        count += count // 4
    afford(20 * count)
    sums, whole = distribution.sums(count)
    weights = ((lowest + place, sums[place + 1] - sums[place]) for place in range(count))
    return {total: Fraction(weight, whole) for total, weight in weights if weight}
