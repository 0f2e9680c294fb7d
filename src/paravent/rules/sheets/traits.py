"""Traits, weapons, and the plan of a roll made from them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from paravent.base.words import Word
from paravent.rules.options import Option
from paravent.rules.rolls import Roll
from paravent.rules.sheets.layout import Data, Group, Path, Value, leaves
from paravent.rules.sheets.sections import DAMAGE, WEAPONS

WITH = Word("with", "avec")


class Trait(NamedTuple):
    """Something that `as NAME …` can roll."""

    name: str
    path: Path  # its place on the sheet, or the place it would have
    value: Any  # as the sheet has it
    also: tuple[str, ...] = ()  # its other spellings
    parent: str = ""  # the trait that it is filed under
    listed: bool = True  # False for one that the sheet does not show
    weapon: str = ""  # whose name stood for it, in a game where that matters

    @property
    def section(self) -> str:
        return self.path[0]


class Plan(NamedTuple):
    """What some traits roll: one of the game's rolls and the options that the sheet gives it.

    With no roll, `pool` is an expression of the notation.
    """

    roll: type[Roll] | None
    values: Mapping[str, Any]
    pool: str
    working: str = ""  # how the pool was found


class Joins(NamedTuple):
    """The traits that a form offers to add to another."""

    label: str
    traits: list[Trait]
    several: bool = False


class Helping(NamedTuple):
    """How other characters spend a counter on a roll."""

    option: Option[Any]  # names them, as `NAME[:POINTS],…`
    replaces: Option[Any]  # gives the same dice where there are no sheets to charge
    counter: Word
    offer: Word  # the counter that says how much of it other players may spend
    most: int  # helpers
    each: int  # points


class Weapon(NamedTuple):
    name: str
    roll: str | None
    damage: Any
    more: Data


def traits_in(group: Group, section: Data, same: Callable[[str], str]) -> Iterator[Trait]:
    own = {field.key: field for field in group.fields if isinstance(field, Value)}
    held = list(leaves(section, (group.key,)))
    bearers = Counter(same(path[-1]) for path, _value in held)
    for path, value in held:
        name = path[-1]
        if group.under:
            whole = f"{path[1]}: {name}"  # tells apart two that share a name
            yield Trait(name if bearers[same(name)] == 1 else whole, path, value, (whole, f"{path[1]}:{name}"), path[1])
        elif field := own.get(name):
            yield Trait(name if field.native else str(field.word), path, value, field.word.forms)
        else:
            yield Trait(name, path, value)


def damages(weapons: Iterable[Weapon]) -> Iterator[Trait]:
    """A trait for each weapon's damage: `damage revolver`, `revolver damage`, or just `damage` for an only weapon."""
    armed = [weapon for weapon in weapons if weapon.damage is not None]
    shapes = ["{0} {1}", "{1} {0}", *(f"{{0}} {word} {{1}}" for word in WITH.forms), *["{0}"] * (len(armed) == 1)]
    for weapon in armed:
        also = tuple(shape.format(form, weapon.name) for form in DAMAGE.forms for shape in shapes)
        yield Trait(f"{DAMAGE} {weapon.name}", (WEAPONS.en, weapon.name), weapon, also)
