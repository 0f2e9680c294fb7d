"""What a sheet holds: an immutable value over plain data, whose traits, counters and weapons are found by name."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word, hint, shortened
from paravent.rules.kinds import Number, Switch
from paravent.rules.rolls import NOTHING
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
    UNIQUE,
    WEAPONS,
)
from paravent.rules.sheets.traits import Trait, Weapon, traits_in
from paravent.rules.system import System

_ = Messages(__file__)


class SheetData:
    """`data` is what the sheet itself says, and `full` adds what the table's ruleset gives it."""

    system: ClassVar[System]
    fields: ClassVar[tuple[Field, ...]]
    unshown: ClassVar[tuple[Field, ...]] = ()  # kept by the game itself, though a line or a file may set them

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
        head = (Value(NAME, Name()), Value(SYSTEM, Name()), *(Value(one, Switch()) for one in (NPC, FINISHED, UNIQUE)))
        own = any(
            INVENTORY.matches(field.word.en) or INVENTORY.matches(field.word.fr) for field in cls.fields
        )  # a game may have its own
        carried = () if own else (Value(INVENTORY, Name(), many=True),)
        return Layout((*head, *cls.fields, *cls.unshown, *carried, Value(NOTES, Prose(LONGEST_NOTES))), cls.same)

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
