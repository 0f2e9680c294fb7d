"""A character's sheet: an immutable value over plain data, which knows what it can roll and what a roll costs it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word, hint, shortened
from paravent.rules.kinds import Number, Switch
from paravent.rules.options import VS, Option
from paravent.rules.rolls import NOTHING, Roll, forbidden
from paravent.rules.sheets.deeds import Deed
from paravent.rules.sheets.found import Found
from paravent.rules.sheets.layout import (
    LONGEST_NOTES,
    Data,
    Field,
    Group,
    Layout,
    Name,
    Path,
    Prose,
    Value,
    bare,
    fault,
    found_at,
    leaves,
    placed,
    starting,
)
from paravent.rules.sheets.ruleset_defaults import NO_HOUSE, House, Variables
from paravent.rules.sheets.sections import (
    ATTRIBUTES,
    COUNT,
    COUNTERS,
    FINISHED,
    INVENTORY,
    NAME,
    NOTES,
    NPC,
    SYSTEM,
    WEAPONS,
)
from paravent.rules.sheets.traits import WITH, Helping, Joins, Plan, Trait, Weapon, traits_in
from paravent.rules.system import System

__all__ = ["WITH", "Plan", "Posting", "Sheet", "Trait", "Weapon"]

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


class Sheet(ABC):
    """A game declares its `system` and `fields`, and says in `plan` what its traits roll. The rest has defaults.

    `data` is what the sheet itself says, and `full` adds what the table's ruleset gives it.
    """

    system: ClassVar[System]
    fields: ClassVar[tuple[Field, ...]]
    points: ClassVar[Mapping[str, int]] = NOTHING  # to share at creation, by section
    point: ClassVar[int] = 1  # what one of those is worth in the units of `spent`
    settings: ClassVar[tuple[Option[Any], ...]] = ()  # of a table, for `books`
    helping: ClassVar[Helping | None] = None

    @staticmethod
    def same(name: str) -> str:
        """What two names of one trait have in common."""
        return bare(name)

    def __init__(self, data: Data, house: House = NO_HOUSE) -> None:
        """Trusts `data`. What comes from outside goes through `read`."""
        self.data = data
        self.house = house

    @classmethod
    @lru_cache(maxsize=128)  # bounded, since games may be made at run time
    def layout(cls) -> Layout:
        head = (Value(NAME, Name()), Value(SYSTEM, Name()), Value(NPC, Switch()), Value(FINISHED, Switch()))
        own = any(
            INVENTORY.matches(field.word.en) or INVENTORY.matches(field.word.fr) for field in cls.fields
        )  # a game may have its own
        carried = () if own else (Value(INVENTORY, Name(), many=True),)
        return Layout((*head, *cls.fields, *carried, Value(NOTES, Prose(LONGEST_NOTES))), cls.same)

    @classmethod
    def read(cls, data: Data, house: House = NO_HOUSE) -> Self:
        read = cls.layout().read(data)
        if "name" not in read:
            raise fault(("name",), _("a sheet needs its character's name."))
        sheet = cls(read | {"system": cls.system.word.en}, house)
        for path, problem in sheet.faults():
            raise fault(path, problem)
        return sheet

    @classmethod
    def new(cls, name: str, house: House = NO_HOUSE) -> Self:
        starts = leaves(starting(cls.layout().root))
        sheet = cls.read({"name": name}, house)
        for path, value in starts:
            if found_at(house.template, path) is None and path not in dict(house.derived):
                sheet = sheet.changed(path, value)
        return sheet

    @classmethod
    def foreign(cls, text: str) -> Sequence[Found | tuple[Data, Sequence[str]]] | None:
        """The sheets in a file of some other form, each with what was not understood. None if it is not this game's."""
        return None

    @cached_property
    def stated(self) -> Data:
        """The sheet and the ruleset's template, without what formulas give."""
        return self.house.completed(self.layout(), self.data)

    @cached_property
    def _worked_out(self) -> tuple[Data, dict[str, int]]:
        if not self.house.derived:
            return self.stated, {}
        start, filled = type(self)(self.stated), {path for path, _formula in self.house.derived}

        def variables(full: Data) -> Variables:
            # What no formula changes is read from one sheet, so that its traits are gathered only once.
            now = type(self)(full)

            def variable(name: str) -> int | None:
                path = start.locate(name)
                fixed = path and path not in filled and isinstance(found_at(start.data, path), int)
                return (start if fixed else now).variable(name)

            return variable

        return self.house.worked_out(self.layout(), self.data, self.stated, variables)

    @property
    def full(self) -> Data:
        return self._worked_out[0]

    @property
    def derived(self) -> Mapping[str, int]:
        return self._worked_out[1]

    def section(self, word: Word) -> Data:
        section: Data = self.full.get(word.en, NOTHING)
        return section

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def npc(self) -> bool:
        return bool(self.full.get("npc"))

    @property
    def creating(self) -> bool:
        """Whether the advice and the rules of creation still bear on it."""
        return not (self.npc or self.data.get(FINISHED.en))

    @property
    def state(self) -> str | None:
        """The wound state, in a game that has one."""
        return None

    @property
    def counters(self) -> dict[str, int]:
        return dict(self.section(COUNTERS))

    def counter(self, name: str) -> Word | None:
        """The counter of that name, if the sheet or its game has one."""
        layout = self.layout()
        group = layout.fixed(layout.root, COUNTERS.en)
        if isinstance(group, Group) and (own := layout.fixed(group, name)):
            return own.word
        key = layout.spelled(name, self.counters)
        return Word(key) if key else None

    @property
    def weapons(self) -> dict[str, Weapon]:
        held = self.section(WEAPONS).items()
        return {name: Weapon(name, more.get("roll"), more.get("damage"), more) for name, more in held}

    def weapon(self, typed: str) -> Weapon:
        if name := self.layout().spelled(typed, self.weapons):
            return self.weapons[name]
        message = _("{name} has no weapon “{weapon}”.", name=self.name, weapon=shortened(typed))
        raise ParaventError(Code.NOT_FOUND, message + hint(typed, self.weapons))

    def toml(self) -> str:
        """The file that `read` takes back under the same ruleset. `downloads` writes one that needs none."""
        import tomli_w

        return tomli_w.dumps(self.layout().written(self.stated), multiline_strings=True)

    def changed(self, path: Path, value: Any) -> Self:
        return type(self)(placed(self.data, path, value), self.house)

    def renamed(self, name: str) -> Self:
        return self.changed(("name",), name)

    def counting(self, counter: str, change: int) -> Self:
        """Counters stop at 0."""
        value = self.counters.get(counter, 0) + change
        return self.changed((COUNTERS.en, counter), max(0, min(COUNT.high, value)))

    def raised(self, path: Path, change: Reader) -> Any:
        """The value at `path` with the signed change that the line gives: `+1`. None if it is not one that adds."""
        kind = self.layout().kind(path)
        if not isinstance(kind, Number):
            return None
        held = self.counters.get(path[1]) if path[0] == COUNTERS.en else found_at(self.full, path)
        return max(kind.low, (held or 0) + kind.read(change))

    def locate(self, name: str) -> Path | None:
        """The place of the counter, trait or other value of that name: one that the sheet holds, or else could."""
        layout = self.layout()
        groups = [field for field in self.fields if isinstance(field, Group) and not field.short]
        places: list[Path] = []
        for group in sorted(groups, key=lambda group: group.word is not COUNTERS):
            if own := layout.fixed(group, name):
                places.append((group.key, own.key))
            elif isinstance(group.each, Value) and (key := layout.spelled(name, self.section(group.word))):
                places.append((group.key, key))
        # Gathering the traits is the slow part, and a ruleset's formulas would do it again for each of them.
        if all(found_at(self.full, path) is None for path in places) and (trait := self.find(name)):
            places += [trait.path] if self._has_box(trait.path) else []
        return min(places, key=lambda path: found_at(self.full, path) is None, default=None)

    def _has_box(self, path: Path) -> bool:
        field = self.layout().field(path) if path[0] in (field.key for field in self.fields) else None
        return isinstance(field, Value) and not field.many and not isinstance(field.kind, Name)

    def variable(self, name: str) -> int | None:
        """What `${name}` is worth."""
        if key := self.layout().spelled(name, self.derived):
            return self.derived[key]
        path = self.locate(name)
        if path and path[0] == COUNTERS.en:
            return self.counters.get(path[1], 0)
        value = found_at(self.full, path) if path else None
        if isinstance(value, int):
            return value
        trait = self.find(name)
        return self.number(trait) if trait else None

    def dice_named(self, name: str) -> str | None:
        """What `${name}` rolls, in a game whose traits are dice and not numbers."""
        return None

    def number(self, trait: Trait) -> int | None:
        """A trait as a whole number."""
        return trait.value if isinstance(trait.value, int) else None

    def gather(self) -> Iterator[Trait]:
        """Every trait. Of two that share a name, the first is the one that it means."""
        for group in self.fields:
            if isinstance(group, Group) and group.rolled:
                yield from traits_in(group, self.section(group.word), self.same)

    @cached_property
    def traits(self) -> tuple[Trait, ...]:
        return tuple(self.gather())

    @cached_property
    def _index(self) -> dict[str, Trait]:
        index = {self.same(name): trait for trait in reversed(self.traits) for name in trait.also}
        index |= {self.same(trait.name): trait for trait in reversed(self.traits)}
        for weapon in self.weapons.values():  # a weapon's name stands for what it rolls
            if weapon.roll and (trait := index.get(self.same(weapon.roll))):
                index.setdefault(self.same(weapon.name), trait)
        return index

    def find(self, typed: str) -> Trait | None:
        return self._index.get(self.same(typed))

    def trait(self, typed: str) -> Trait:
        if trait := self.find(typed):
            return trait
        raise ParaventError(Code.NOT_FOUND, self.lacks(typed))

    def lacks(self, typed: str) -> str:
        return _("{name} has no trait “{trait}”.", name=self.name, trait=shortened(typed)) + self._nearest(typed)

    def _nearest(self, typed: str) -> str:
        """The hint for a trait that the sheet lacks."""
        return hint(typed, [*(name for trait in self.traits for name in trait.also), *(t.name for t in self.traits)])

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

    def check_able(self, traits: Sequence[Trait]) -> None:  # noqa: B027 - most games never refuse
        """Refuse a roll that the character is in no state to make."""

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
        return ()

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

    def faults(self) -> Iterator[tuple[Path, str]]:
        """What makes the sheet unusable, and where: names that refer to nothing, or that mean two things."""
        layout = self.layout()
        for group in self.fields:
            if isinstance(group, Group) and group.under:
                yield from self._misfiled(group)
        for path, value in leaves(self.data):
            field = layout.field(path)
            if isinstance(field, Value) and field.names_trait:
                trait = self.find(value)
                if not trait or trait.section == WEAPONS.en:
                    yield path, _("the sheet has no trait “{trait}”.", trait=value) + self._nearest(value)

    def _misfiled(self, group: Group) -> Iterator[tuple[Path, str]]:
        layout, heads = self.layout(), self.heads(group)
        seen = layout.spellings(heads)
        for head in self.data.get(group.key, ()):
            if self.same(head) not in seen:
                section = layout.field((group.under,)).label
                problem = _("“{name}” is not among the sheet's {section}.", name=head, section=section)
                yield (group.key, head), problem + hint(head, heads)
        if group.under == ATTRIBUTES.en:
            for path, _value in leaves(self.data.get(group.key, NOTHING), (group.key,)):
                if self.same(path[-1]) in seen:
                    yield path, _("the sheet already has “{other}”.", other=seen[self.same(path[-1])])
                seen[self.same(path[-1])] = path[-1]

    def heads(self, group: Group) -> list[str]:
        """The names that a section's values may be filed under."""
        return self.layout().names(self.full, group.under)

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
