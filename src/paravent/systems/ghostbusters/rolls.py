"""The Ghostbusters roll: D6 dice, with talents, brownie points and the ghost die."""

import re
from collections.abc import Iterator

from paravent.base import limits
from paravent.base.display import Row
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.dice.pools import Face, Tally, die
from paravent.dice.throws import Throw
from paravent.rules.kinds import Number, Switch
from paravent.rules.options import VS, Option
from paravent.rules.rolls import Dice, Roll, Rolled, Verdict
from paravent.systems.d6.codes import DiceCode, Target
from paravent.systems.d6.pools import against, code_row, pool_of

_ = Messages(__file__)

GHOSTBUSTERS = Word("ghostbusters", "ghostbusters", "sos-fantômes")
TALENT_DICE = 3
GHOST_DIE = die(6, lambda number: Face(0, marks=1) if number == 6 else Face(number))
DIFFICULTIES = {Word("easy", "facile"): 5, Word("normal"): 10, Word("hard", "difficile"): 20, Word("impossible"): 30}

_DICE = re.compile(r"([0-9]+)[dD](?= |$)")


class _Trait(Number):
    """`3`, or `3D` as the rules write it."""

    def read(self, reader: Reader) -> int:
        found = reader.match(_DICE)
        return int(found[1]) if found else super().read(reader)


class Test(Roll):
    words = (GHOSTBUSTERS,)
    summary = _.later("Roll a trait against a difficulty or an opponent.")

    trait = Option(Word("trait"), _Trait(1, limits.DICE), _.later("Brains, Muscle, Moves or Cool."), subject=True)
    vs = Option(
        VS, Target(DIFFICULTIES), _.later("The difficulty to reach, or the opponent's code."), None, common=True
    )
    talent = Option(Word("talent"), Switch(), _.later("The trait's talent applies: 3 more dice."), False, common=True)
    brownie = Option(
        Word("brownie", "brownie", "bons-points"),
        Number(0, limits.DICE),
        _.later("Brownie points spent: a die each."),
        0,
        origin=Origin.OUTSIDE,
        common=True,
    )
    ghost = Option(
        Word("ghost", "fantôme"),
        Switch(),
        _.later("One die is the ghost die: its 6 counts 0, and something goes wrong."),
        False,
        origin=Origin.OUTSIDE,
        setting=True,
    )

    @property
    def pool(self) -> DiceCode:
        return DiceCode(self.trait + TALENT_DICE * self.talent + self.brownie)

    def dice(self) -> Dice:
        own = pool_of(self.pool, GHOST_DIE if self.ghost else None)
        return Dice(own, pool_of(self.vs) if isinstance(self.vs, DiceCode) else None)

    def judge(self, own: Tally, opposing: Tally) -> Verdict:
        verdict = against(own.total, self.vs, opposing.total)
        return verdict._replace(flags=("ghost",) if own.marks else (), details={"pool": str(self.pool)})

    def rows(self, own: Throw, opposing: Throw | None, verdict: Verdict) -> Iterator[Row]:
        yield code_row(_("roll"), self.pool, own)
        if opposing and isinstance(self.vs, DiceCode):
            yield code_row(_("against"), self.vs, opposing)
        elif verdict.difficulty is not None:
            yield Row(_("difficulty"), note=str(verdict.difficulty))

    def notes(self, rolled: Rolled) -> Iterator[str]:
        if "ghost" in rolled.verdict.flags:
            yield _("A ghost! That 6 counts 0, and something goes wrong.")
