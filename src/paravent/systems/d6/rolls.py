"""D6 rolls: a code against a difficulty, an opponent or a dodge; damage against resistance."""

from collections.abc import Iterator

from paravent.base.display import Row
from paravent.base.locale import Messages
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.dice.pools import Die, Face, Pool, Tally, die, numbered, pool
from paravent.dice.throws import Throw
from paravent.rules.kinds import Number, Switch, named
from paravent.rules.options import VS, Option
from paravent.rules.rolls import (
    FAILURE,
    SUCCESS,
    Dice,
    Roll,
    Rolled,
    Verdict,
    forbidden,
    opposed,
    plain_row,
)
from paravent.systems.d6 import codes, editions
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.editions import DODGE_RULES, EDITIONS, WOUND_TABLES

_ = Messages(__file__)

D6 = Word("d6")
TO_HIT = 10  # the difficulty of an attack when none is given
DIFFICULTIES = {
    Word("very-easy", "très-facile"): 5,
    Word("easy", "facile"): 10,
    Word("moderate", "moyen"): 15,
    Word("difficult", "difficile"): 20,
    Word("very-difficult", "très-difficile"): 30,
}


def _wild(one: Face) -> Die:
    return die(6, lambda n: one if n == 1 else Face(n, opens=n == 6), extra=numbered(6, opening=True))


# By what a first throw of 1 does.
WILD_DICE = {"add": _wild(Face(1)), "complication": _wild(Face(1, marks=1)), "drop": _wild(Face(1, spoils=True))}


def pool_of(code: DiceCode, special: Die | None = None) -> Pool:
    """The dice of a code. A wild or ghost die is one of them, and comes first."""
    if special is None:
        return pool(code.dice, numbered(6), code.pips)
    others = ((numbered(6), code.dice - 1),) if code.dice > 1 else ()
    return Pool(((special, 1), *others), code.pips)


def against(total: int, target: int | DiceCode | None, opposing: int) -> Verdict:
    """A total succeeds at or above a difficulty, and above an opponent's."""
    if target is None:
        return Verdict()
    if isinstance(target, DiceCode):
        return Verdict(opposed(total, opposing))
    return Verdict(SUCCESS if total >= target else FAILURE, target)


def code_row(label: str, code: DiceCode, thrown: Throw) -> Row:
    return plain_row(f"{label} {code}", thrown, code.pips)


class D6Roll(Roll):
    """What tests and damage share: the edition, and the wild die."""

    edition = Option(
        Word("edition", "édition"),
        named(*map(Word, EDITIONS)),
        _.later("The edition, which sets how dodges and wounds work."),
        "1987",
        setting=True,
    )
    wild = Option(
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


class Test(D6Roll):
    words = (D6,)
    summary = _.later("Roll a code against a difficulty, an opponent or a dodge.")

    code = Option(Word("code"), codes.Rollable(), _.later("The attribute or skill, like 3D+2."), subject=True)
    vs = Option(
        VS, codes.Target(DIFFICULTIES), _.later("The difficulty to reach, or the opponent's code."), None, common=True
    )
    actions = Option(
        Word("actions", "actions", "action"),
        Number(1, 1000),
        _.later("Actions declared this round: each after the first costs 1D."),
        1,
        common=True,
    )
    reactions = Option(
        Word("reactions", "réactions"), Number(0, 1000), _.later("Dodges and parries so far this round: 1D each."), 0
    )
    mod = Option(
        Word("mod", "mod", "modificateur"),
        codes.Modifier(),
        _.later("Dice or pips to add or take off; three pips make a die."),
        None,
        origin=Origin.RULING,
    )
    dodge = Option(
        Word("dodge", "esquive"),
        codes.Rollable(),
        _.later("The defender's dodge or parry, as they roll it."),
        None,
        common=True,
    )
    dodge_rule = Option(
        Word("dodge-rule", "règle-esquive"),
        named(
            Word("add", "ajoute"),
            Word("replace", "remplace"),
            Word("half", "moitié"),
            Word("table1"),
            Word("table2"),
        ),
        _.later("What the dodge does to the difficulty, in place of the edition's rule."),
        None,
        setting=True,
    )

    @property
    def penalty(self) -> int:
        return editions.penalty(self.actions, self.reactions)

    @property
    def pool(self) -> DiceCode:
        """The code really rolled."""
        code = self.code if self.mod is None else self.code.plus(self.mod)
        return code._replace(dice=code.dice - self.penalty)

    def check(self) -> None:
        if self.pool.dice < 1:
            raise forbidden(_("{sum} leaves less than 1D, which cannot be attempted.", sum=self.arithmetic()))
        if self.dodge and isinstance(self.vs, DiceCode):
            raise forbidden(_("A dodge changes a difficulty, so “vs” must be a number here."))

    def dice(self) -> Dice:
        other = self.dodge or self.vs
        opposing = self.pool_of(other, roller=False) if isinstance(other, DiceCode) else None
        return Dice(self.pool_of(self.pool), opposing, opposing_first=self.dodge is not None)

    @property
    def undodged(self) -> int:
        return self.vs if isinstance(self.vs, int) else TO_HIT

    def dodged(self, dodge: int) -> int:
        """The difficulty, once the defender has rolled `dodge`."""
        return DODGE_RULES[self.dodge_rule or EDITIONS[self.edition].dodge_rule](self.undodged, dodge)

    def judge(self, own: Tally, opposing: Tally) -> Verdict:
        target = self.dodged(opposing.total) if self.dodge else self.vs
        verdict = against(own.total, target, opposing.total)
        return verdict._replace(flags=self.flags(own), details={"pool": str(self.pool)})

    def arithmetic(self) -> str:
        parts = [str(self.code), self.mod.signed() if self.mod else "", f"-{self.penalty}D" if self.penalty else ""]
        return " ".join(filter(None, parts))

    def rows(self, own: Throw, opposing: Throw | None, verdict: Verdict) -> Iterator[Row]:
        if self.pool != self.code:
            yield Row(_("pool"), note=f"{self.arithmetic()} = {self.pool}")
        if opposing and self.dodge:
            yield code_row(_("dodge"), self.dodge, opposing)
        yield code_row(_("roll"), self.pool, own)
        if opposing and isinstance(self.vs, DiceCode):
            yield code_row(_("against"), self.vs, opposing)
        elif self.dodge:
            note = _("{plain} becomes {dodged} with the dodge", plain=self.undodged, dodged=verdict.difficulty)
            yield Row(_("difficulty"), note=note)
        elif verdict.difficulty is not None:
            yield Row(_("difficulty"), note=str(verdict.difficulty))


class Damage(D6Roll):
    words = (D6, Word("damage", "dégâts", "dommages"))
    summary = _.later("Roll damage against Strength and armour, and read the wound.")
    outcomes = (
        editions.UNHARMED,
        editions.STUNNED,
        editions.WOUNDED,
        editions.INCAPACITATED,
        editions.MORTAL,
        editions.KILLED,
    )

    code = Option(Word("code"), codes.Rollable(), _.later("The weapon's damage."), subject=True)
    vs = Option(VS, codes.Rollable(), _.later("The target's Strength."))
    armor = Option(
        Word("armor", "armure", "armour"),
        codes.Modifier(signed=False),
        _.later("The target's armour, added to Strength."),
        None,
        common=True,
    )
    wounds = Option(
        Word("wounds", "blessures"),
        named(Word("ratio", "rapport"), Word("margin", "marge")),
        _.later("The wound table, in place of the edition's."),
        None,
        origin=Origin.OUTSIDE,
        setting=True,
    )

    @property
    def resistance(self) -> DiceCode:
        return self.vs if self.armor is None else self.vs.plus(self.armor)

    @property
    def table(self) -> str:
        return self.wounds or EDITIONS[self.edition].wounds

    def check(self) -> None:
        if self.resistance.dice < 1:
            raise forbidden(_("{sum} leaves less than 1D, which cannot be attempted.", sum=self.vs))

    def dice(self) -> Dice:
        return Dice(self.pool_of(self.code), self.pool_of(self.resistance, roller=False))

    def judge(self, own: Tally, opposing: Tally) -> Verdict:
        wound = WOUND_TABLES[self.table](own.total, opposing.total)
        return Verdict(wound, flags=self.flags(own), details={"pool": str(self.code)})

    def rows(self, own: Throw, opposing: Throw | None, verdict: Verdict) -> Iterator[Row]:
        assert opposing
        yield code_row(_("damage"), self.code, own)
        yield code_row(_("resistance"), self.resistance, opposing)
        damage, resistance = own.tally.total, opposing.tally.total
        if self.table == "margin":
            yield Row(_("margin"), note=f"{damage} - {resistance} = {damage - resistance}")
        elif resistance > 0:
            ratio = _("{times}× or more", times=min(3, damage // resistance)) if damage >= resistance else _("under 1×")
            yield Row(_("ratio"), note=f"{damage} / {resistance}, {ratio}")
