"""A plain expression, and the number that it must reach or stay under."""

from functools import partial
from typing import TYPE_CHECKING, Any, cast

from paravent.base import limits
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, Text
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.topics import Origin
from paravent.dice.sources import Source
from paravent.notation.evaluate import Evaluated, SimpleSum, evaluate, simple_sum
from paravent.notation.parser import parse
from paravent.notation.scanner import Variable, with_values
from paravent.notation.tree import Expression, Number
from paravent.rules import kinds
from paravent.rules.catalogue import Catalogue
from paravent.rules.options import UNDER, VS, Option, Options, read_options
from paravent.rules.rolls import FAILURE, SUCCESS, Outcome

if TYPE_CHECKING:
    from fractions import Fraction

    from paravent.dice.distributions import Distribution

_ = Messages(__file__)

_ANY = kinds.Number(-limits.NUMBER)


class Target(Options):
    vs = Option(VS, _ANY, _.later("succeeds on this total or more"), None, origin=Origin.OUTSIDE, common=True)
    under = Option(UNDER, _ANY, _.later("succeeds on this total or less"), None, origin=Origin.OUTSIDE)

    def check(self) -> None:
        if self.vs is not None and self.under is not None:
            raise ParaventError(Code.USAGE, _("Give “{vs}” or “{under}”, not both.", vs=VS, under=UNDER))


def text_outcome(text: str) -> Outcome:
    """A user's text is its own code and its own label, in every language."""
    return Outcome(text, cast("Text", text), None)


class Plain:
    """An expression about to be rolled. Two are equal when their texts, `${name}` values, games and targets are."""

    __slots__ = ("_sum", "expression", "games", "under", "vs")

    outcomes = (SUCCESS, FAILURE)

    expression: Expression
    games: Catalogue  # whose dice it may name
    vs: int | None
    under: int | None
    _sum: SimpleSum | None

    def __init__(
        self, expression: Expression, games: Catalogue, vs: int | None = None, under: int | None = None
    ) -> None:
        for name, value in zip(self.__slots__, (simple_sum(expression), expression, games, under, vs), strict=True):
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("Plain is immutable")

    def _key(self) -> tuple[Any, ...]:
        variables = tuple((name, value) for name, value, _at in self.expression.variables)
        return self.expression.text, variables, self.games, self.vs, self.under

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plain) and other._key() == self._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _read_again, self._key()

    def __repr__(self) -> str:
        return f"Plain({self.line()!r})"

    @property
    def difficulty(self) -> int | None:
        return self.under if self.vs is None else self.vs

    def line(self) -> str:
        """A line that asks for this roll, in the present language."""
        return " ".join([self.expression.text, *Target(vs=self.vs, under=self.under).written()])

    def judge(self, total: Number) -> Outcome | None:
        if self.vs is not None:
            return SUCCESS if total >= self.vs else FAILURE
        return None if self.under is None else SUCCESS if total <= self.under else FAILURE

    def total(self, source: Source) -> "Number | None":
        """Roll for the total alone; None when the expression gives only texts."""
        if self._sum is None or source.typed:
            return evaluate(self.expression, source)[0]
        total, throws = self._sum
        for sign, many, sides, lowest in throws:
            total += sign * sum(source.faces(many, sides, lowest))
        return total

    def perform(self, source: Source) -> Result:
        rolled: Evaluated | list[int]
        if self._sum is None or source.typed:
            total, values, _run = rolled = evaluate(self.expression, source)
        else:  # the commonest roll: its dice are laid out only if someone looks
            earlier, total = len(source.thrown), self.total(source)
            values, rolled = [total or 0], source.thrown[earlier:]
        fields: dict[str, object] = {"total": total, "outcome": None, "success": None, "difficulty": None}
        fields["flags"], fields["values"] = [], values
        outcome = None
        if self.vs is not None or self.under is not None:
            outcome = None if total is None else self.judge(total)
            if outcome is None:
                raise ParaventError(Code.ARITHMETIC, _("This gives only a text, so there is no total to compare."))
            fields.update(outcome=outcome.code, success=outcome.success, difficulty=self.difficulty)
        return Result(fields, partial(self._display, rolled, outcome))

    def _display(self, rolled: Evaluated | list[int], outcome: Outcome | None) -> Display:
        from paravent.notation.display import display, exactly

        evaluated = evaluate(self.expression, Source(typed=rolled)) if isinstance(rolled, list) else rolled
        shown = display(self.expression, evaluated, self.line())
        total = evaluated[0]
        if outcome is None or total is None:
            return shown
        said = " ".join([exactly(total), *Target(vs=self.vs, under=self.under).written()])
        return shown._replace(verdict=str(outcome.label), tone=outcome.tone, notes=(said,))

    def distribution(self) -> "Distribution | None":
        """The exact distribution of the total, or None when it can only be sampled."""
        from paravent.notation.distribution import distribution_of

        return distribution_of(self.expression)

    def has_text(self) -> bool:
        from paravent.notation.text_chances import has_text

        return has_text(self.expression)

    def text_chances(self) -> "dict[str, Fraction]":
        """The chance of each text, if the dice choose among several fixed ones."""
        from paravent.notation.text_chances import picks_text, text_chances

        return text_chances(self.expression) if picks_text(self.expression) else {}

    def near_distribution(self) -> "tuple[Distribution, Fraction] | None":
        """A distribution without the rarest throws of exploding dice, and a bound on the error of its chances."""
        from paravent.notation.distribution import near_distribution_of

        return near_distribution_of(self.expression)


def read_plain(reader: Reader, games: Catalogue, variable: Variable | None = None) -> Plain:
    """Read an expression and its options, to the end of the line."""
    expression = parse(reader, variable, games.die)
    if reader.done:
        return Plain(expression, games)
    if "${" in reader.text[reader.at :]:
        reader = with_values(reader, variable)
    target = Target(**read_options(reader, Target.options.values()))
    return Plain(expression, games, target.vs, target.under)


def _read_again(
    text: str, variables: tuple[tuple[str, int], ...], games: Catalogue, vs: int | None, under: int | None
) -> Plain:
    return Plain(parse(Reader(text), dict(variables).get, games.die), games, vs, under)
