"""A roll is dice as data and a pure judge. Rolling it, judging typed dice and computing its odds all use these two."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, Never

from paravent.base.display import Heap, Row, Shown, Tone
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, Text
from paravent.base.words import Word
from paravent.dice.pools import Pool, Tally
from paravent.dice.sources import Source
from paravent.dice.throws import Throw, Thrown, throw
from paravent.rules.options import Options

_ = Messages(__file__)

NOTHING: Mapping[str, Never] = MappingProxyType({})


class Outcome(NamedTuple):
    code: str  # in JSON, in every language
    label: Text  # in the game's own words
    success: bool | None
    tone: Tone = ""


SUCCESS = Outcome("success", _.later("SUCCESS"), True, "good")
TIE = Outcome("tie", _.later("TIE"), False, "mixed")
FAILURE = Outcome("failure", _.later("FAILURE"), False, "bad")


def opposed(own: int, opposing: int) -> Outcome:
    return SUCCESS if own > opposing else TIE if own == opposing else FAILURE


class Choice(NamedTuple):
    """What a player may still decide. Choosing replays the roll, over the same dice, with these options."""

    word: Word
    help: Text | str
    options: Mapping[str, object]


class Verdict(NamedTuple):
    outcome: Outcome | None = None
    difficulty: int | None = None
    flags: tuple[str, ...] = ()
    details: Mapping[str, Any] = NOTHING  # further keys of the result
    choices: tuple[Choice, ...] = ()


class Dice(NamedTuple):
    """The roller's pool, whose total is the roll's, and perhaps another that it is measured against."""

    own: Pool
    opposing: Pool | None = None
    opposing_first: bool = False  # in the order of typed faces


class Rolled(NamedTuple):
    """A roll that has been made. An automatic result has no throw."""

    roll: "Roll"
    verdict: Verdict
    own: Throw | None = None
    opposing: Throw | None = None

    @property
    def total(self) -> int | None:
        return self.own.tally.total if self.own else None


class Roll(Options, ABC):
    """One kind of roll of one game. An instance is a roll about to be made, with the values of its options."""

    words: ClassVar[tuple[Word, ...]]  # what names it in a line: the game's word, then perhaps its own
    summary: ClassVar[Text]
    outcomes: ClassVar[tuple[Outcome, ...]] = (SUCCESS, TIE, FAILURE)  # all that `judge` gives, best first

    def automatic(self) -> Verdict | None:
        """The verdict, when the rules give one without dice."""
        return None

    @abstractmethod
    def dice(self) -> Dice: ...

    @abstractmethod
    def judge(self, own: Tally, opposing: Tally) -> Verdict:
        """A pure function of the tallies; `opposing` is zero when there is no such pool.

        To find exact odds, it is also called with totals that watch how they are compared.
        Use + - * // % and comparisons on them, as on any whole number.
        """

    def difficulty_dice(self) -> Pool | None:
        """Dice that do not explode, thrown just before the roller's. Their total adds to the difficulty."""
        return None

    def judge_over(self, own: Tally, opposing: Tally, added: int) -> Verdict:
        """The verdict once `difficulty_dice` have fallen: to raise the difficulty is to lower the total."""
        verdict = self.judge(Tally(own.total - added, own.marks), opposing)
        return verdict if verdict.difficulty is None else verdict._replace(difficulty=verdict.difficulty + added)

    def rows(self, own: Throw, opposing: Throw | None, verdict: Verdict) -> Iterable[Row]:
        """The dice and the arithmetic, as the game groups them."""
        yield plain_row(_("dice"), own)
        if opposing:
            yield plain_row(_("against"), opposing)

    def notes(self, rolled: Rolled) -> Iterable[str]:
        """What follows from the verdict, a sentence each."""
        return ()

    def at_table(self) -> "Roll":
        """This roll where someone can be asked, so that a choice waits instead of being made for the player."""
        return self

    def waiting(self, own: Throw) -> tuple[Choice, ...]:
        """The choices that must be made before a verdict. The last stands if the player moves on."""
        return ()

    def line(self) -> str:
        """A line that asks for this roll, in the present language."""
        return " ".join([*map(str, self.words), *self.written()])

    def make(self, source: Source) -> Rolled:
        if verdict := self.automatic():
            return Rolled(self, verdict._replace(flags=("automatic", *verdict.flags)))
        own_pool, opposing_pool, opposing_first = self.dice()
        opposing = throw(opposing_pool, source) if opposing_pool and opposing_first else None
        added = throw(pool, source) if (pool := self.difficulty_dice()) else None
        own = throw(own_pool, source)
        if opposing_pool and not opposing_first:
            opposing = throw(opposing_pool, source)
        theirs = opposing.tally if opposing else Tally(0)
        if added:
            verdict = self.judge_over(own.tally, theirs, added.tally.total)
            faces = [thrown.number for thrown in added.first]
            verdict = verdict._replace(details={**verdict.details, "difficulty_dice": faces})
        else:
            verdict = self.judge(own.tally, theirs)
        if choices := self.waiting(own):
            verdict = Verdict(difficulty=verdict.difficulty, choices=choices)
        return Rolled(self, verdict, own, opposing)


def forbidden(message: str) -> ParaventError:
    """The refusal of what a game's rules do not allow."""
    return ParaventError(Code.RULE, message)


def shown(thrown: Thrown) -> Shown:
    face = thrown.face
    if thrown.dropped:
        return Shown(thrown.number, thrown.die.sides, "dropped")
    look = "opens" if face.opens else "marked" if face.marks else "" if face.points else "blank"
    return Shown(thrown.number, thrown.die.sides, look)  # type: ignore[arg-type]


def heap(dice: Iterable[Thrown], note: str = "") -> Heap:
    return Heap(tuple(map(shown, dice)), note)


def plain_row(label: str, thrown: Throw, plus: int = 0) -> Row:
    """The first throw, the extra dice set apart, and the total."""
    heaps = tuple(heap(dice) for dice in (thrown.first, thrown.extra) if dice)
    return Row(label, heaps, (f"{plus:+} " if plus else "") + f"= {thrown.tally.total}")
