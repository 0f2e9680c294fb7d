"""What every D6 roll has: its edition, its wild die, and the points spent on it before or after the dice fall."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from paravent.base.locale import Messages
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.dice.pools import Pool, Tally, pool
from paravent.dice.sources import Source
from paravent.dice.throws import Throw, throw
from paravent.rules.kinds import Number, Switch, Titled, named
from paravent.rules.options import Option
from paravent.rules.rolls import (
    FAILURE,
    SUCCESS,
    TIE,
    Choice,
    Roll,
    Rolled,
    Verdict,
    forbidden,
)
from paravent.systems.d6 import campaign
from paravent.systems.d6.campaign import MOST_POINTS
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.editions import EDITIONS
from paravent.systems.d6.pools import POINT_DIE, WILD_DICE, pool_of

_ = Messages(__file__)

POINT = Word("point")


class ByEdition(Option[Any]):
    """A switch that is as the edition has it, unless it is given."""

    def on_with(self) -> tuple[str, list[str]]:
        return D6Roll.edition.word.en, [name for name, edition in EDITIONS.items() if getattr(edition, self.word.en)]


class Preset(ByEdition):
    """One of a roll, which knows its edition."""

    def __get__(self, instance: Any, owner: type) -> Any:
        return self if instance is None else getattr(EDITIONS[instance.edition], self.name)


def from_sheet(word: str, kind: Any, default: Any = None) -> Option[Any]:
    """What only a sheet knows of a roll."""
    return Option(Word(word), kind, _.later("From the sheet."), default, hidden=True)


class D6Roll(Roll):
    """What tests and damage share: the edition, the wild die, and the two kinds of point."""

    edition = Option(
        Word("edition", "édition"),
        Titled(
            {
                "1987": _.later("1987: first edition"),
                "1989": _.later("1989: declared dodges"),
                "1996": _.later("1996: declared dodges, wounds by margin"),
                "reup": _.later("reup: only REUP's dodges and wounds"),
                "2e": _.later("2e: second edition, and REUP"),
            }
        ),
        _.later("It sets how dodges and wounds work. For the wild die, points and REUP's whole rules, take 2e."),
        "1987",
        setting=True,
    )
    wild = Preset(
        Word("wild", "libre", "joker", "dé-libre"),
        Switch(),
        _.later("One die of each pool adds and rolls again on a 6."),
        False,
        origin=Origin.OUTSIDE,
        setting=True,
    )
    wild_one = Option(
        Word("wild-one", "un-libre", "libre-un"),
        named(Word("add", "ajoute"), Word("complication"), Word("drop", "retire")),
        _.later("A first 1 on the wild die just counts, or is a complication, or leaves with the highest die."),
        "complication",
        origin=Origin.OUTSIDE,
        setting=True,
    )
    character_points = Option(
        campaign.CHARACTER_POINTS,
        Number(0, MOST_POINTS),
        _.later("Character points spent before the roll: a die each, which adds and rolls again on a 6."),
        0,
        origin=Origin.OUTSIDE,
    )
    force_point = Option(
        Word("force-point", "point-de-force"),
        Switch(),
        _.later("A Force point: the character's own dice double, before any penalty. Weapons and armour do not."),
        False,
        origin=Origin.OUTSIDE,
    )
    points = Preset(
        Word("points"),
        Switch(),
        _.later("A sheet's roll that has not succeeded offers one more die for a character point."),
        False,
        origin=Origin.OUTSIDE,
        setting=True,
    )
    point_limit: Option[int] = from_sheet("point-limit", Number(0, MOST_POINTS), MOST_POINTS)
    purse: Option[int] = from_sheet("purse", Number(0, MOST_POINTS), 0)  # the points held, as far as they matter
    bought: Option[int] = from_sheet("bought", Number(0, MOST_POINTS), 0)  # points spent once the dice had fallen

    @property
    def spent(self) -> int:
        return self.character_points + self.bought

    @property
    def resists(self) -> bool:
        """Whether the points are those of the opposing pool."""
        return False

    @property
    def buys_after(self) -> bool:
        """Whether points may still be spent once the dice have fallen."""
        return True

    def check(self) -> None:
        if self.spent and self.force_point:
            raise forbidden(_("No character point may be spent with a Force point."))
        if self.spent > self.point_limit:
            message = _(
                "A roll takes at most {few} character points, or {most} for a specialisation, a reaction or "
                "resistance.",
                few=campaign.FEW_POINTS,
                most=MOST_POINTS,
            )
            raise forbidden(message)

    def with_points(self, dice: Pool) -> Pool:
        return dice._replace(dice=(*dice.dice, (POINT_DIE, self.spent))) if self.spent else dice

    def details(self, code: DiceCode) -> dict[str, Any]:
        return {"pool": str(code), "character_points": self.spent} if self.spent else {"pool": str(code)}

    def make(self, source: Source) -> Rolled:
        if self.bought:  # its die fell after all the others
            return add_point(self.replace(bought=self.bought - 1).make(source), source)
        rolled = super().make(source)
        return _offering(rolled) if self.purse else rolled

    def moot(self) -> Iterator[tuple[str, str]]:
        if not self.wild:
            yield "wild_one", _("“wild-one” is about the wild die: add “wild”.")

    def pool_of(self, code: DiceCode, *, roller: bool = True) -> Pool:
        # Only the roller's wild die brings a complication.
        one = "add" if self.wild_one == "complication" and not roller else self.wild_one
        return pool_of(code, WILD_DICE[one] if self.wild else None)

    def flags(self, own: Tally) -> tuple[str, ...]:
        return ("complication",) if own.marks else ()

    def notes(self, rolled: Rolled) -> Iterator[str]:
        if "complication" in rolled.verdict.flags:
            yield _("Complication! The wild die shows a 1.")


def _with_more(rolled: Rolled, more: int) -> Verdict:
    """The verdict, were the total of whoever spends the points that much higher."""
    roll, verdict, own, opposing = rolled
    assert isinstance(roll, D6Roll) and own
    mine, theirs = own.tally, opposing.tally if opposing else Tally(0)
    if roll.resists:
        return roll.judge(mine, theirs._replace(total=theirs.total + more))
    cover = roll.difficulty_dice()
    added = sum(verdict.details["difficulty_dice"]) + cover.plus if cover else 0
    return roll.judge_over(mine._replace(total=mine.total + more), theirs, added)


def add_point(rolled: Rolled, source: Source) -> Rolled:
    """A roll that has been made, with the die of one more character point."""
    assert isinstance(rolled.roll, D6Roll)
    roll, die = rolled.roll.replace(bought=rolled.roll.bought + 1), throw(pool(1, POINT_DIE), source)
    verdict = _with_more(rolled._replace(roll=roll), die.tally.total)
    verdict = verdict._replace(details={**rolled.verdict.details, **verdict.details})
    old = rolled.opposing if roll.resists else rolled.own
    assert old
    tally = old.tally._replace(total=old.tally.total + die.tally.total)
    new = Throw(old.first, old.extra + die.first + die.extra, tally)
    return _offering(Rolled(roll, verdict, *((rolled.own, new) if roll.resists else (new, rolled.opposing))))


def chance_of_point(rolled: Rolled) -> Fraction | None:
    """That one more die is enough: to succeed, or to lessen the wound. None with nothing to reach, or in vain."""
    from paravent.dice.tallies import distribution_of_die

    outcome = rolled.verdict.outcome
    for more in range(1, 200) if outcome else ():
        if _with_more(rolled, more).outcome not in (outcome, TIE):
            return distribution_of_die(POINT_DIE).at_least(more)
    return Fraction(0) if outcome is FAILURE else None


def point_label(chance: Fraction | None) -> str:
    if chance is None:
        return _("+1D for a point")
    share = str(round(100 * chance)) if chance >= Fraction(1, 100) else "<1"
    return _("+1D for a point ({share}%)", share=share)


def _offering(rolled: Rolled) -> Rolled:
    roll, verdict = rolled.roll, rolled.verdict
    assert isinstance(roll, D6Roll)
    may = roll.points and roll.buys_after and not roll.force_point and roll.spent < min(roll.purse, roll.point_limit)
    if not may or verdict.outcome is SUCCESS:
        return rolled
    chance = chance_of_point(rolled)
    if roll.resists and chance is None:
        return rolled
    choice = Choice(POINT, point_label(chance), {"bought": roll.bought + 1})
    return rolled._replace(verdict=verdict._replace(choices=(choice,)))
