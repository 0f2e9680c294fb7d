"""A game: its rolls, its help, and its optional parts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from paravent.base.locale import Text
from paravent.base.topics import Example, Rule, Topic
from paravent.base.words import Word
from paravent.dice.pools import Die
from paravent.rules.rolls import NOTHING, Roll

if TYPE_CHECKING:
    from paravent.rules.advice import Advice
    from paravent.rules.fights.autoplay import Arena
    from paravent.rules.fights.moves import Fight
    from paravent.rules.sheets.deeds import Deed
    from paravent.rules.sheets.sheet import Sheet
    from paravent.rules.studies import Study

T = TypeVar("T")


class Shorthand(NamedTuple):
    """An expression that stands for one of a game's rolls: `4df+1` for `fish8 5 hold 1`."""

    roll: type[Roll]
    values: Mapping[str, object]
    needs_options: bool = False  # with no option after it, it stays a plain expression


class FightTopics(Protocol):
    """A game's help on fights."""

    TOPICS: Sequence[Topic]  # pages of its own
    ADDED: Mapping[str, Mapping[str, tuple[object, ...]]]  # by shared page, then by field of `Topic`


class Part(Generic[T]):
    """An optional part of a game. One given as text, "module:name" or "module", is imported when first read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, system: "System", given: T | str | None) -> None:
        vars(system)[self._name] = given

    def __get__(self, system: "System", owner: type) -> T | None:
        part = vars(system)[self._name]
        if isinstance(part, str):
            module, _colon, name = part.partition(":")
            part = vars(system)[self._name] = getattr(import_module(module), name) if name else import_module(module)
        found: T | None = part
        return found


class System:
    """A game. Two are equal only if they are the same object: tables may each have a game of the same name."""

    sheet: "Part[type[Sheet]]" = Part()
    deeds: "Part[Sequence[Deed]]" = Part()  # of its sheets, between fights
    fight: "Part[type[Fight[Any]]]" = Part()  # with none, attacks are plain rolls
    arena: "Part[type[Arena[Any, Any]]]" = Part()  # for duels and simulations
    fight_topics: Part[FightTopics] = Part()
    advice: "Part[Callable[[Any], Iterable[Advice]]]" = Part()  # called with one of the game's rolls
    studies: "Part[Sequence[Study]]" = Part()

    found_by: "Callable[[str], System | None]"  # `find` of the catalogue that loaded it

    def __init__(
        self,
        word: Word,
        title: str,
        summary: Text,
        rolls: tuple[type[Roll], ...],
        credit: Text | None = None,
        rules: tuple[Rule, ...] = (),
        examples: tuple[Example, ...] = (),
        dice: Mapping[str, Die] = NOTHING,  # that expressions may name: "f" for `4df`
        # From the count, the letters after `d` and the number added (None if absent) of a whole expression.
        shorthand: Callable[[int, str, int | None], Shorthand | None] | None = None,
        package: str | None = None,  # where to look for the parts that are not given
        *,
        sheet: "type[Sheet] | str | None" = None,
        deeds: "Sequence[Deed] | str | None" = None,
        fight: "type[Fight[Any]] | str | None" = None,
        arena: "type[Arena[Any, Any]] | str | None" = None,
        fight_topics: FightTopics | str | None = None,
        advice: "Callable[[Any], Iterable[Advice]] | str | None" = None,
        studies: "Sequence[Study] | str | None" = None,
        rulesets: str | None = None,  # the folder of those that it ships
        pregens: str | None = None,  # the file of its ready-made characters
    ) -> None:
        self.word, self.title, self.summary, self.rolls = word, title, summary, rolls
        self.credit, self.rules, self.examples = credit, rules, examples
        self.dice, self.shorthand, self.package = dice, shorthand, package
        self.sheet, self.fight, self.arena, self.fight_topics = sheet, fight, arena, fight_topics
        self.deeds, self.advice, self.studies, self.rulesets, self.pregens = deeds, advice, studies, rulesets, pregens
        for name, found in _parts_in(package) if package else ():
            setattr(self, name, vars(self)[name] or found)

    def __reduce__(self) -> tuple[object, ...]:
        """A worker finds the game again in its catalogue."""
        return self.found_by, (self.word.en,)


def _parts_in(package: str) -> Iterator[tuple[str, str]]:
    """The parts that a package has under the usual names. None of them is imported."""
    from importlib.util import find_spec

    usual = {"sheet": "SHEET", "fight": "FIGHT", "arena": "ARENA", "advice": "advise", "studies": "STUDIES"}
    if folders := list(getattr(import_module(package), "__path__", ())):
        for part in (*usual, "fight_topics"):
            if find_spec(f"{package}.{part}"):
                yield part, f"{package}.{part}:{usual.get(part, '')}"
        if find_spec(f"{package}.sheet"):
            yield "rulesets", f"{folders[0]}/rulesets"
