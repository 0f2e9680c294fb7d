"""The interface between a game's fights and the table: `System.fight` is a subclass of `Fight`.

A fight is an immutable value, made of its fighters' sheets and of plain data for the rest. A transition is pure once
it is given its dice: it returns the new data and sheets, and the table saves them. Fighters go by their place.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from paravent.base.display import Row, Tone
from paravent.base.locale import Messages
from paravent.base.names import known
from paravent.base.reader import Reader
from paravent.base.words import Word, fold, shortened
from paravent.rules.kinds import Number
from paravent.rules.options import Option, Options
from paravent.rules.rolls import NOTHING, Roll, Rolled, forbidden
from paravent.rules.sheets.layout import Name, tidy
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import WITH

_ = Messages(__file__)

S = TypeVar("S", bound=Sheet)

ATTACK = Word("attack", "attaque", "attaquer", "attacks")
PASS = Word("pass", "passe", "passer")
ALL = Word("all", "tous", "toutes")
STOP = Word("stop", "arrête", "no", "non", "none", "rien")  # the answer that declines a `Question`

LONGEST_WEAPON = 130  # characters: it may be two traits joined by `+`

_COPY = re.compile(r"(.*)-([1-9][0-9]*)")

Stored = Mapping[str, object]  # a fight's state as a table keeps it: each game has a `TypedDict`, its `Fight.shape`
Roller = Callable[[Roll], Rolled]
Sees = Callable[[int], bool]  # whether the reader may see that fighter's sheet


class Entrant(NamedTuple):
    key: str  # stands for the fighter in stored data
    sheet: Sheet
    side: int  # 0 or 1


class Attacking(Options):
    """The options of any attack, besides those of its roll."""

    weapon = Option(WITH, Name(LONGEST_WEAPON), _.later("The weapon."), None)
    defence = Option(Word("defence", "défense", "defense"), Name(), _.later("The defender's answer."), None)


class Blasting(Options):
    zone = Option(Word("zone"), Number(1, 4), _.later("Of a blast: the target's zone, from 1 at the centre."), None)


class Aim(NamedTuple):
    """An attack that is announced, and not yet rolled."""

    who: int
    target: int
    weapon: str | None = None
    values: Mapping[str, object] = NOTHING  # options of its roll
    others: tuple[tuple[int, int | None], ...] = ()  # whom a blast also catches, each with a zone if it has its own
    answering: Mapping[str, object] = NOTHING  # options of the defender's roll


class Beat(NamedTuple):
    """For a recap. With a title it opens a row; with none it completes the latest row of its thread."""

    thread: str
    title: str = ""
    verdict: str = ""  # it replaces the row's
    notes: tuple[str, ...] = ()


class Scene(NamedTuple):
    title: str
    rows: tuple[Row, ...] = ()
    notes: tuple[str, ...] = ()
    story: tuple[Beat, ...] | None = None  # by default a roll is one beat, and any other step is none


class Step(NamedTuple):
    """The result of a move: the state to store, how to word it, and the sheets that changed."""

    state: Stored
    tell: Callable[[Sees], Scene]
    sheets: Mapping[int, Sheet] = NOTHING  # type: ignore[assignment]
    rolled: Rolled | None = None  # the roll whose verdict is the answer's
    damage: str | None = None  # an expression to roll next, in a game that leaves its effect to the GM
    flags: tuple[str, ...] = ()  # of a step that has several rolls and no verdict
    drained: tuple[int, str] | None = None  # the fighter and the counter that `damage` comes off
    raised: Mapping[int, Sequence[str]] = NOTHING  # type: ignore[assignment]  # by fighter: options that beat the sheet
    fields: Mapping[str, object] = NOTHING  # keys of the result, for a step with no `rolled`


class Question(NamedTuple):
    """Something that a fighter may still do to dice that have fallen. It is answered by its word, or by `STOP`."""

    who: int
    about: str
    word: Word
    label: str


class Condition(NamedTuple):
    """How a fighter is, as far as the reader may know."""

    state: str | None = None
    tone: Tone = ""
    summary: str = ""
    more: Mapping[str, object] = NOTHING  # further keys


class Offer(NamedTuple):
    """A legal move: `as NAME`, then the verb and the rest."""

    verb: Word
    label: str
    rest: str = ""
    aim: Aim | None = None
    number: tuple[Option[Any], int] | None = None  # an option worth a field of its own, and its usual value
    parts: tuple[str, ...] = ()  # of a declaration: the number of actions, then each reaction
    rare: bool = False  # legal, but seldom played
    zones: int = 0  # of a blast, which may have several targets


def quoted(name: str) -> str:
    """A name, in quotes if a line needs them."""
    return f'"{name}"' if any(sign in name for sign in " ,+#=[]{}") or name[:1].isdigit() else name


def listed(names: Iterable[str], most: int = 300) -> str:
    """Three or more copies that follow one another are one item: `Guard-1…5`."""

    def run(entry: tuple[int, str]) -> object:
        place, name = entry
        return (copy[1], int(copy[2]) - place) if (copy := _COPY.fullmatch(name)) else place

    runs = ([name for _place, name in entries] for _run, entries in groupby(enumerate(names), run))
    items = (f"{own[0]}…{own[-1].rpartition('-')[2]}" if len(own) > 2 else ", ".join(own) for own in runs)
    return shortened(", ".join(items), most)


class Fight(ABC, Generic[S]):
    shape: ClassVar[type]  # the `TypedDict` of `state`
    verbs: ClassVar[tuple[Word, ...]] = (PASS,)  # of `act`
    actions: ClassVar[tuple[Word, ...]] = ()  # those of the verbs that take the fighter's turn, as a pass does
    reactions: ClassVar[tuple[Word, ...]] = ()  # those that may be played while the fighter's attack waits
    settings: ClassVar[tuple[Option[Any], ...]] = ()  # of a table
    on_fighters: ClassVar[tuple[Word, ...]] = ()  # those that are moves only before a fighter's name
    mishaps: ClassVar[tuple[Word, ...]] = ()  # further ones, that befall a fighter at any time; outside a fight, deeds
    gm_verbs: ClassVar[tuple[Word, ...]] = ()  # of `direct`

    def __init__(self, entrants: Sequence[Entrant], state: Stored, defaults: Mapping[str, str]) -> None:
        """`state` is empty at the start. It may lack a newcomer, or tell of a fighter who has left."""
        self.keys = tuple(entrant.key for entrant in entrants)
        self.sheets: tuple[S, ...] = tuple(entrant.sheet for entrant in entrants)  # type: ignore[misc]
        self.names = tuple(sheet.name for sheet in self.sheets)
        self.sides = tuple(entrant.side for entrant in entrants)
        self.state = state
        self.defaults = defaults

    @classmethod
    def admit(cls, sheet: S) -> None:
        """Refuse a sheet that lacks what a fight needs."""

    @classmethod
    def fresh(cls, sheet: S) -> S:
        """What a copy of this model starts as: no wound, and the counters as they stand."""
        return sheet

    @classmethod
    def answers(cls, sheet: S) -> Sequence[Word]:
        """The standing answers that a defender may give ahead of any attack."""
        return ()

    def implied(self, who: int, trait: str) -> Word | None:
        """The verb that goes without saying before this trait, if rolling it is a move of the fight."""
        return None

    @abstractmethod
    def clock(self) -> tuple[int, int | None, int | None]:
        """The round; and in a game that has them, the segment and how many there are."""

    @abstractmethod
    def to_act(self) -> Sequence[int]:
        """Who has still to act, in the order to call them."""

    @property
    def in_turn(self) -> bool:
        """Whether an attack hurts at once, so that the order of turns counts."""
        return False

    def order(self) -> Sequence[int]:
        """Every fighter, in the order to list them."""
        return range(len(self.keys))

    def to_declare(self) -> Sequence[int]:
        """Who has yet to declare at this round's opening, and still may."""
        return ()

    def unopened(self) -> Word | None:
        """The GM's move that must open the round. The first move of a fighter plays it."""
        return None

    def questions(self) -> Sequence[Question]:
        """At most one a fighter."""
        return ()

    def gm_offers(self) -> Iterator[Offer]:
        """The GM's own moves, besides `close`: `fight`, then the verb."""
        yield from ()

    def direct(self, verb: Word, dice: Roller) -> Step:
        """Play one of `gm_verbs`."""
        raise NotImplementedError

    def reply(self, who: int, dice: Roller, *, accepts: bool) -> Step:
        """Answer the fighter's question."""
        raise NotImplementedError

    def may_act(self, who: int) -> bool:
        return who in self.to_act()

    def turns_of(self, group: Sequence[int]) -> list[int]:
        """Those of a group who could now act one after the other."""
        return [who for who in self.to_act() if who in group]

    def may(self, who: int, verb: Word) -> bool:
        """Whether the fighter could now play this verb, which takes no turn."""
        return any(offer.verb is verb for offer in self.offers(who, lambda _who: False))

    def check_player(self, who: int) -> None:
        """Refuse a player a turn that the GM could take."""

    def take_fighter(self, reader: Reader, more: Mapping[str, int] = NOTHING) -> int | None:
        """`Guard 2` is `Guard-2`. The fighters in `more` go by those further keys."""
        places = {key.replace("-", " "): who for who, key in enumerate(self.keys)} | dict(more)
        places |= {key: who for who, key in enumerate(self.keys)}
        return known(reader, lambda typed: places.get(fold(tidy(typed))))

    def read_fighter(self, reader: Reader) -> int:
        who = self.take_fighter(reader)
        if who is None:
            raise reader.wanted(_("one of {names}", names=listed(self.names)))
        return who

    def out(self, who: int) -> bool:
        return False

    def condition(self, who: int, *, seen: bool) -> Condition:
        return Condition()

    def premises(self) -> Iterable[str]:
        """The settings in force, a sentence each."""
        return ()

    def hints(self) -> Iterable[str]:
        """Tips on which line to type next."""
        return ()

    def pending(self) -> Iterable[str]:
        """What has been rolled and has not yet taken effect."""
        return ()

    def foes(self, who: int) -> list[int]:
        return [other for other, side in enumerate(self.sides) if side != self.sides[who] and not self.out(other)]

    def weapons(self, who: int) -> Sequence[str]:
        """What the fighter can attack with."""
        return list(self.sheets[who].weapons)

    @abstractmethod
    def used(self, aim: Aim) -> str:
        """The name of what an attack is made with."""

    def offers(self, who: int, sees: Sees) -> Iterator[Offer]:
        """The fighter's usual moves. Whoever shows them drops the attacks that `check` refuses."""
        if not self.may_act(who):
            return
        for weapon in self.weapons(who):
            for foe in self.foes(who):
                label = _("Attack {target} with {weapon}", target=self.names[foe], weapon=weapon)
                rest = f"{quoted(self.names[foe])} {WITH} {quoted(weapon)}"
                yield Offer(ATTACK, label, rest, Aim(who, foe, weapon))
        yield Offer(PASS, _("Pass"))

    @abstractmethod
    def options(self) -> Iterable[Option[Any]]:
        """The options of its roll that an attack takes."""

    def options_of(self, verb: Word) -> Iterable[Option[Any]]:
        """Those that another move takes."""
        return ()

    def answer_options(self) -> Iterable[Option[Any]]:
        """Those that may follow a defender's `choose`."""
        return ()

    def check(self, aim: Aim) -> None:
        """Refuse an attack that the rules forbid now."""
        if aim.who == aim.target:
            raise forbidden(_("{name} needs someone else to attack.", name=self.names[aim.who]))
        if aim.others:
            raise forbidden(_("An attack has one target."))

    def defences(self, aim: Aim) -> Sequence[tuple[Word, str]]:
        """What the defender may pick, each with a help text that anyone may read. With one or none, nobody is asked."""
        return ()

    def usual(self, aim: Aim, standing: str) -> str | None:
        """The defence that a standing answer means against this attack. None is the game's default."""
        return next((word.en for word, _help in self.defences(aim) if word.matches(standing)), None)

    @abstractmethod
    def roll(self, aim: Aim, defence: str | None) -> tuple[Roll, bool]:
        """One roll with the attack's odds, and whether they tell something of the target's sheet."""

    @abstractmethod
    def blind(self, aim: Aim) -> Roll:
        """The attacker's roll without the target's sheet, so that its refusals reveal nothing of it."""

    @abstractmethod
    def attack(self, aim: Aim, defence: str | None, dice: Roller, defenders_dice: Roller) -> Step: ...

    @abstractmethod
    def act(self, who: int, verb: Word, reader: Reader, dice: Roller) -> Step:
        """Any other move. The reader rests after its verb."""

    @abstractmethod
    def close(self, dice: Roller) -> Step:
        """End the segment or the round: `fight next`."""

    @abstractmethod
    def kept(self) -> Stored:
        """`state` without the fighters who have left: another may come under the same name."""

    def parting(self, who: int) -> S:
        """The sheet that a fighter leaves the fight with."""
        return self.sheets[who]

    def attacks(self, aim: Aim) -> str:
        targets = listed(self.names[one] for one in (aim.target, *dict(aim.others)))
        return attack_title(self.names[aim.who], targets, self.used(aim))


def attack_title(name: str, target: str, weapon: str) -> str:
    return _("{name} attacks {target} with {weapon}", name=name, target=target, weapon=weapon)


def rows_of(rolled: Rolled) -> tuple[Row, ...]:
    return tuple(rolled.roll.rows(rolled.own, rolled.opposing, rolled.verdict)) if rolled.own else ()


def require_one_game(sheets: Sequence[Sheet]) -> None:
    if other := next((sheet for sheet in sheets if sheet.system is not sheets[0].system), None):
        message = _(
            "{name} is a {game} character and {other} a {other_game} one: a fight follows one game's rules.",
            name=sheets[0].name,
            game=sheets[0].system.title,
            other=other.name,
            other_game=other.system.title,
        )
        raise forbidden(message)
