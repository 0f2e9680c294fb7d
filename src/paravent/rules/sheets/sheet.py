"""A character's sheet as its game uses it: what it rolls, what a roll costs it, and the rules of its creation."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.options import VS, Option
from paravent.rules.rolls import NOTHING, Roll, forbidden
from paravent.rules.sheets.deeds import Deed
from paravent.rules.sheets.found import Found
from paravent.rules.sheets.layout import (
    Data,
    Field,
    found_at,
    leaves,
)
from paravent.rules.sheets.sections import (
    ATTRIBUTES,
    FINISHED,
)
from paravent.rules.sheets.sheet_data import SheetData
from paravent.rules.sheets.traits import Helping, Joins, Plan, Trait

_ = Messages(__file__)


class Posting(NamedTuple):
    """A change to a counter, which a roll calls for."""

    counter: Word
    change: int
    who: str | None = None  # another character than the roller
    offer: Word | None = None  # the counter of `who` that says how much of this other players may spend
    shared: bool = False  # the counter is the table's
    threshold: int | None = None  # the roll that reaches it says so
    thrown: bool = False  # the dice decided it, so it would give a secret roll away


class Budget(NamedTuple):
    """The points of one section, at creation."""

    section: Field
    total: int
    left: int


class Sheet(SheetData, ABC):
    """A game declares its `system` and `fields`, and says in `plan` what its traits roll. The rest has defaults."""

    points: ClassVar[Mapping[str, int]] = NOTHING  # to share at creation, by section
    point: ClassVar[int] = 1  # what one of those is worth in the units of `spent`
    settings: ClassVar[tuple[Option[Any], ...]] = ()  # of a table, for `books`
    helping: ClassVar[Helping | None] = None

    @classmethod
    def foreign(cls, text: str) -> Sequence[Found | tuple[Data, Sequence[str]]] | None:
        """The sheets in a file of some other form, each with what was not understood. None if it is not this game's."""
        return None

    @property
    def creating(self) -> bool:
        """Whether the advice and the rules of creation still bear on it."""
        return not (self.npc or self.data.get(FINISHED.en))

    @property
    def state(self) -> str | None:
        """The wound state, in a game that has one."""
        return None

    @abstractmethod
    def plan(self, traits: Sequence[Trait]) -> Plan:
        """What these traits roll together. Refuses those that the game does not let go together."""

    def unrolled(self, traits: Sequence[Trait]) -> Plan | None:
        """For traits that `plan` refuses: what they give all the same, on a line that needs no dice."""
        return None

    def joins(self, trait: Trait) -> Joins | None:
        """What a form offers to roll together with this trait."""
        return None

    def ceilings(self) -> Iterable[tuple[Option[int], int]]:
        """The options that claim something of the character, each with the most that this one has."""
        return ()

    def pool(self, traits: Sequence[Trait]) -> str | None:
        """None for traits that cannot be rolled so, like one that is only ever added to another."""
        try:
            return self.plan(traits).pool
        except ParaventError:
            return None

    def lineage(self, trait: Trait) -> list[Trait]:
        """The trait, then those that it is filed under: a specialisation, its skill, its attribute."""
        line = [trait]
        while (parent := self.find(line[-1].parent)) and parent not in line:
            line.append(parent)
        return line

    def only(self, traits: Sequence[Trait]) -> Trait:
        """For a game that rolls one trait at a time. Naming what it is filed under as well changes nothing."""
        deepest = max(map(self.lineage, traits), key=len)
        if any(trait not in deepest for trait in traits):
            raise forbidden(_("{game} rolls one trait at a time.", game=self.system.title))
        return deepest[0]

    def check_able(self, traits: Sequence[Trait], options: str = "") -> None:
        """Refuse a roll that the character is in no state to make, with the options that its line gives."""

    @classmethod
    def costs(cls, roll: Roll) -> Iterable[Posting]:
        """What a roll spends. It must be there before the dice are thrown."""
        return ()

    @classmethod
    def books(cls, roll: Roll, result: Mapping[str, Any], settings: Mapping[str, Any]) -> Iterable[Posting]:
        """Every change that a roll makes, from the keys of its result and the table's `settings`."""
        return cls.costs(roll)

    def opposing(self, traits: Sequence[Trait]) -> str | None:
        """What follows `vs` in another's roll against these traits. None if they cannot be opposed."""
        plan = self.plan(traits)
        vs = next((one for one in plan.roll.options.values() if one.word is VS), None) if plan.roll else None
        try:  # a number there is a difficulty, and not an opponent
            return plan.pool if vs and not vs.required and not isinstance(vs.parse(plan.pool), int) else None
        except ParaventError:
            return None

    def deeds(self) -> Sequence[Deed]:
        return self.system.deeds or ()

    def price(self, trait: Trait) -> Posting | None:
        """Of `advanced`, in a game that has one."""
        return None

    def advanced(self, trait: Trait) -> Self:
        """With that trait one step higher."""
        return self

    def check_paying(self, posting: Posting) -> None:
        held = self.counters.get(posting.counter.en, 0)
        if held < -posting.change:
            message = _(
                "{name} cannot spend {n}: “{counter}” stands at {held}.",
                name=self.name,
                n=-posting.change,
                counter=posting.counter,
                held=held,
            )
            raise forbidden(message)

    def spent(self, section: str) -> int:
        """The creation points that a section holds."""
        return sum(value for _path, value in leaves(self.stated.get(section, NOTHING)) if isinstance(value, int))

    def worth(self, points: int) -> str:
        """Creation points as the game writes them."""
        return str(points)

    def budgets(self) -> list[Budget]:
        totals = {} if self.npc else {**self.points, **self.house.points}
        return [
            Budget(self.layout().field((section,)), total * self.point, total * self.point - self.spent(section))
            for section, total in totals.items()
        ]

    def breaches(self) -> Iterable[str]:
        """The game's creation rules that the sheet breaks, its points aside."""
        return ()

    def out_of_range(self, trait: Trait, low: int, high: int) -> str:
        return _(
            "“{name}” is at {value}, but a new character has {low} to {high}.",
            name=trait.name,
            value=trait.value,
            low=low,
            high=high,
        )

    def warnings(self) -> list[str]:
        if self.creating:
            return [*self._against_the_ruleset(), *self._unworkable(), *self.breaches()]
        return [] if self.npc else list(self._unworkable())

    def _against_the_ruleset(self) -> Iterator[str]:
        """Points overspent, and attributes that were not agreed on."""
        layout = self.layout()
        for section, total, left in self.budgets():
            if left < 0:
                yield _(
                    "{section}: {spent} spent, but a new character has {total}.",
                    section=section.label.capitalize(),
                    spent=self.worth(total - left),
                    total=self.worth(total),
                )
        if agreed := layout.spellings(self.house.template.get(ATTRIBUTES.en, ())):
            for name in self.section(ATTRIBUTES):
                if self.same(name) not in agreed and not layout.fixed(layout.group(ATTRIBUTES.en), name):
                    yield _("“{name}” is not one of the ruleset's attributes.", name=name)

    def _unworkable(self) -> Iterator[str]:
        for path, _formula in self.house.derived:
            if path[-1] not in self.derived and (len(path) == 1 or found_at(self.full, path) is None):
                yield _("The ruleset's formula for “{name}” cannot be worked out from this sheet.", name=path[-1])

    def remarks(self) -> Iterable[tuple[str, str]]:
        """What the game works out for the foot of the sheet: a label and a text each."""
        return ()
