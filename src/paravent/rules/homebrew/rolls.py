"""A file's roll as a `Roll`, so that lines, help, forms, sheets and the log treat it like any other."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NoReturn, Self, cast

from paravent.base import limits
from paravent.base.display import Row
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, Text
from paravent.base.words import Word
from paravent.dice.pools import Tally
from paravent.dice.sources import Source, too_many_dice
from paravent.rules.homebrew import display
from paravent.rules.homebrew.formulas import Reading, evaluate, no_dice, nodes
from paravent.rules.homebrew.model import MOST_FACES, Judged, RollRule
from paravent.rules.homebrew.throwing import Pools, Readings, throw
from paravent.rules.kinds import Number
from paravent.rules.options import REQUIRED, VS, Option
from paravent.rules.rolls import Choice, Outcome, Roll, Rolled, Verdict
from paravent.rules.sheets.layout import Prose

_ = Messages(__file__)

_MOST_READ = 1_000_000  # dice, times the readings of them: about a second


def attribute(option: str) -> str:
    """Where a roll keeps an option, clear of its own methods whatever the file calls it."""
    return f"option_{option}"


class Made(Rolled):
    """Its dice are any number of pools, and not `own` and `opposing`."""

    pools: Pools
    readings: Readings
    judged: Judged

    @property
    def total(self) -> int | None:
        return self.judged.total

    def rows(self) -> Iterable[Row]:
        return display.rows(self.pools, self.readings, self.judged)


class FileRoll(Roll):
    in_file = True
    rule: ClassVar[RollRule]
    _readings: ClassVar[int]

    # The options chosen after the throw, in order: each may only add to the dice that lie there.
    chosen = Option(Word("chosen-after"), Prose(limits.LINE), _.later("The choices made so far."), "", hidden=True)

    @property
    def numbers(self) -> dict[str, int]:
        return {option.name: getattr(self, attribute(option.name)) for option in self.rule.options}

    @property
    def spent(self) -> dict[str, int]:
        """By counter."""
        numbers, spent = self.numbers, Counter[str]()
        for option in self.rule.options:
            if option.spend and numbers[option.name]:
                spent[option.spend] += numbers[option.name]
        return dict(spent)

    def _stages(self) -> list[dict[str, int]]:
        """The options at the throw, and after each choice."""
        numbers = self.numbers
        chosen = [
            option.name
            for name in self.chosen.split()
            for option in self.rule.options
            if option.name == name and option.after
        ]
        return [numbers | dict.fromkeys(chosen[made:], 0) for made in range(len(chosen) + 1)]

    def check(self) -> None:
        for numbers in self._stages():
            for pool in self.rule.pools:
                fewest = 1 + pool.exploding
                sides = fewest if pool.sides is None else evaluate(pool.sides, numbers, no_dice)
                if not fewest <= sides <= MOST_FACES:
                    message = _(
                        "The dice of “{pool}” must have {low} to {high} sides, not {sides}.",
                        pool=pool.name,
                        low=fewest,
                        high=MOST_FACES,
                        sides=sides,
                    )
                    raise ParaventError(Code.RANGE, message)
            size = sum(hand.size for hand in self.rule.hands(numbers))
            if size > limits.DICE:
                raise too_many_dice()
            if size * self._readings > _MOST_READ:
                raise ParaventError(Code.LIMIT, _("This roll reads its dice in too many ways to throw so many."))

    @classmethod
    def from_json(cls, data: Mapping[str, str]) -> Self:
        if not data.keys() <= {option.word.en for option in cls.options.values()}:
            raise ParaventError(Code.NOT_FOUND, _("“{roll}” has changed since this roll.", roll=cls.rule.name))
        return super().from_json(data)

    def dice(self) -> NoReturn:
        raise NotImplementedError("a file's roll has `rule.hands`")

    def judge(self, own: Tally, opposing: Tally) -> NoReturn:
        raise NotImplementedError("a file's roll has `rule.judge`")

    def make(self, source: Source) -> Made:
        pools: Pools = {}
        for numbers in self._stages():
            pools = throw(self.rule.hands(numbers), source, pools)
        readings = Readings(pools)
        judged = self.rule.judge(numbers, readings)
        choices = tuple(
            Choice(option.word, option.help, {option.name: 1, "chosen": f"{self.chosen} {rule.name}".strip()})
            for rule in self.rule.options
            if rule.after and not numbers[rule.name] and (option := self.options[attribute(rule.name)])
        )
        details = {"details": dict(judged.values), "spent": self.spent}
        made = Made(self, Verdict(judged.outcome, details=details, choices=choices))
        made.pools, made.readings, made.judged = pools, readings, judged
        return made


def roll_class(rule: RollRule, summary: Text) -> type[FileRoll]:
    options: dict[str, Option[Any]] = {
        attribute(option.name): Option(
            VS if option.name == VS.en else Word(option.name),
            Number(option.low, option.high),
            option.help if isinstance(option.help, Text) else Text(_, option.help),
            cast(Any, REQUIRED if option.default is None else option.default),
            subject=place == 0,
            common=not option.after,
        )
        for place, option in enumerate(rule.options)
    }
    readings = {node for formula in rule.formulas() for node in nodes(formula) if isinstance(node, Reading)}
    about = {"words": (Word(rule.name),), "summary": rule.help or summary, "outcomes": _best_first(rule)}
    return type("FileRoll", (FileRoll,), {**about, "rule": rule, "_readings": len(readings), **options})


def _best_first(rule: RollRule) -> tuple[Outcome, ...]:
    """The file lists them as they are tried. A failure that is tried before a success overrides it: it is the worst."""
    listed = [one.outcome for one in rule.outcomes]

    def rank(place: int) -> tuple[int, int, bool]:
        one = listed[place]
        overrides = one.success is False and any(later.success for later in listed[place:])
        return (True, None, False).index(one.success), ("good", "", "mixed", "bad").index(one.tone), overrides

    return tuple(listed[place] for place in sorted(range(len(listed)), key=rank))
