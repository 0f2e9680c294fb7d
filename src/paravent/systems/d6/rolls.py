"""D6 rolls: a code against a difficulty, an opponent or a dodge; damage against resistance."""

from collections.abc import Iterator

from paravent.base.display import Heap, Row, Shown
from paravent.base.locale import Messages
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.dice.pools import Pool, Tally
from paravent.dice.throws import Throw
from paravent.rules.kinds import Number, Numbers, Switch, named
from paravent.rules.options import VS, Option
from paravent.rules.rolls import (
    Dice,
    Verdict,
    forbidden,
)
from paravent.systems.d6 import campaign, codes, editions
from paravent.systems.d6.base_roll import ByEdition, D6Roll, from_sheet
from paravent.systems.d6.campaign import doubled
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.editions import DODGE_RULES, EDITIONS, WOUND_TABLES
from paravent.systems.d6.pools import against, code_row, pool_of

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
HEROIC = {Word("heroic", "héroïque"): 31}


class Test(D6Roll):
    words = (D6,)
    summary = _.later("Roll a code against a difficulty, an opponent or a dodge.")

    code = Option(Word("code"), codes.Rollable(), _.later("The attribute or skill, like 3D+2."), subject=True)
    vs = Option(
        VS,
        codes.Target(DIFFICULTIES | HEROIC),
        _.later("The difficulty to reach, or the opponent's code."),
        None,
        common=True,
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
        opposes=True,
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
        displaced_by=("dodge_table",),
        opposes=True,
    )
    dodge_table = Option(
        Word("dodge-table", "table-esquive"),
        Numbers(1, 30, 1000),
        _.later("What a dodge of up to 5, 10, 15… adds to the difficulty. The last step repeats."),
        None,
        origin=Origin.HOUSE,
        setting=True,
        displaced_by=("dodge_rule",),
        opposes=True,
    )
    range = Option(
        Word("range", "portée"),
        campaign.Distance(),
        _.later("In place of “vs”: point-blank 5, short 10, medium 15, long 20, or metres against a weapon's ranges."),
        None,
        origin=Origin.OUTSIDE,
        opposes=True,
    )
    cover = Option(
        Word("cover", "couvert", "abri"),
        campaign.Cover(),
        _.later("Rolled and added to the difficulty, after any dodge: quarter 1D, half 2D, three-quarters 4D."),
        None,
        origin=Origin.OUTSIDE,
        opposes=True,
    )
    full_dodge = Option(
        Word("full-dodge", "esquive-totale"),
        Switch(),
        _.later("The dodge is the defender's only action, and adds to the difficulty whatever the dodge rule."),
        False,
        origin=Origin.OUTSIDE,
        opposes=True,
    )
    ranges: Option[campaign.Ranges | None] = from_sheet("ranges", campaign.RangesKind())
    # What a Force point doubles, if armour or wounds have made the code differ from it.
    own: Option[DiceCode | None] = from_sheet("own", codes.Modifier(signed=False))
    # What they take off instead, if they would leave no die.
    lost: Option[DiceCode | None] = from_sheet("lost", codes.Modifier(signed=False))

    @property
    def penalty(self) -> int:
        return editions.penalty(self.actions, self.reactions)

    @property
    def pool(self) -> DiceCode:
        """The code really rolled."""
        code = doubled(self.code, self.own) if self.force_point else self.code
        code = code if self.mod is None else code.plus(self.mod)
        code = code if self.lost is None else code.minus(self.lost)
        return code._replace(dice=code.dice - self.penalty)

    def check(self) -> None:
        super().check()
        if self.dodge_table and self.dodge_table != tuple(sorted(self.dodge_table)):
            raise forbidden(_("In a dodge table, a higher dodge cannot add less."))
        if self.dodge_table and self.dodge_rule:
            raise forbidden(_("Give either “dodge-rule” or “dodge-table”, not both."))
        if self.range is not None:
            campaign.band_at(self.range, self.ranges)
            if self.vs is not None:
                raise forbidden(_("The range gives the difficulty, so it cannot go with “vs”."))
        if self.cover and isinstance(self.vs, DiceCode):
            raise forbidden(_("Cover adds to a difficulty, so “vs” must be a number here."))
        if self.pool.dice < 1:
            raise forbidden(_("{sum} leaves less than 1D, which cannot be attempted.", sum=self.arithmetic()))
        if self.dodge and isinstance(self.vs, DiceCode):
            raise forbidden(_("A dodge changes a difficulty, so “vs” must be a number here."))

    def moot(self) -> Iterator[tuple[str, str]]:
        yield from super().moot()
        if self.full_dodge and not self.dodge:
            yield "full_dodge", _("“full-dodge” is about the defender's roll: add “dodge” and its code.")

    def difficulty_dice(self) -> Pool | None:
        return pool_of(self.cover) if self.cover else None

    def dice(self) -> Dice:
        other = self.dodge or self.vs
        opposing = self.pool_of(other, roller=False) if isinstance(other, DiceCode) else None
        return Dice(self.with_points(self.pool_of(self.pool)), opposing, opposing_first=self.dodge is not None)

    @property
    def undodged(self) -> int:
        if self.range is not None:
            return campaign.BANDS[campaign.band_at(self.range, self.ranges)]
        return self.vs if isinstance(self.vs, int) else TO_HIT

    @property
    def dodging(self) -> str:
        """The dodge rule in force, as people read it."""
        if self.dodge_table:
            return _("{table} (house rule)", table=Test.dodge_table.write(self.dodge_table))
        return Test.dodge_rule.kind.write(self.dodge_rule or EDITIONS[self.edition].dodge_rule)

    def dodged(self, dodge: int) -> int:
        """The difficulty, once the defender has rolled `dodge`."""
        if self.dodge_table and not self.full_dodge:
            return self.undodged + editions.by_table(self.dodge_table, dodge)
        rule = "add" if self.full_dodge else self.dodge_rule or EDITIONS[self.edition].dodge_rule
        return DODGE_RULES[rule](self.undodged, dodge)

    @property
    def target(self) -> int | DiceCode | None:
        """What is to be reached if nobody dodges."""
        return self.undodged if self.cover or self.range is not None else self.vs

    def judge(self, own: Tally, opposing: Tally) -> Verdict:
        target = self.dodged(opposing.total) if self.dodge else self.target
        verdict = against(own.total, target, opposing.total)
        return verdict._replace(flags=self.flags(own), details=self.details(self.pool))

    def arithmetic(self) -> str:
        force = _("+{code} (Force point)", code=self.own or self.code) if self.force_point else ""
        lost, penalty = self.lost and f"-{self.lost}", f"-{self.penalty}D" if self.penalty else ""
        return " ".join(filter(None, [str(self.code), force, lost, self.mod and self.mod.signed(), penalty]))

    def rows(self, own: Throw, opposing: Throw | None, verdict: Verdict) -> Iterator[Row]:
        if self.pool != self.code:
            yield Row(_("pool"), note=f"{self.arithmetic()} = {self.pool}")
        if opposing and self.dodge:
            yield code_row(_("dodge"), self.dodge, opposing)
        if self.cover:
            faces, pips = verdict.details["difficulty_dice"], self.cover.pips
            dice, total = Heap(tuple(Shown(face, 6) for face in faces)), f"= {sum(faces) + pips}"
            yield Row(_("cover") + f" {self.cover}", (dice,), f"{pips:+} {total}" if pips else total)
        yield code_row(_("roll"), self.pool, own, self.spent)
        if isinstance(self.range, int):
            yield Row(_("range"), note=f"{self.range} m, {campaign.band_at(self.range, self.ranges)}")
        if opposing and isinstance(self.vs, DiceCode):
            yield code_row(_("against"), self.vs, opposing)
        elif self.dodge or self.cover:
            if not self.cover:
                note = _("{plain} becomes {dodged} with the dodge")
            elif self.dodge:
                note = _("{plain} becomes {dodged} with the dodge and the cover")
            else:
                note = _("{plain} becomes {dodged} with the cover")
            yield Row(_("difficulty"), note=note.format(plain=self.undodged, dodged=verdict.difficulty))
        elif verdict.difficulty is not None:
            yield Row(_("difficulty"), note=str(verdict.difficulty))


class Damage(D6Roll):
    words = (D6, Word("damage", "dégâts", "dommages"))
    summary = _.later("Roll damage against Strength and armour, and read the wound.")
    outcomes = (
        editions.UNHARMED,
        editions.STUNNED,
        editions.UNCONSCIOUS,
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
    stun = Option(
        Word("stun", "paralysant", "paralysante", "assommant"),
        Switch(),
        _.later("Stun damage: a wound or worse leaves the target unconscious, and unhurt."),
        False,
        origin=Origin.OUTSIDE,
    )
    # Points are the target's, unless the weapon is rolled from its wielder's sheet. This is the Strength in its code.
    wielder: Option[DiceCode | None] = from_sheet("wielder", codes.Modifier(signed=False))

    @property
    def resists(self) -> bool:
        return self.wielder is None

    @property
    def buys_after(self) -> bool:
        return self.resists

    @property
    def damage(self) -> DiceCode:
        return doubled(self.code, self.wielder) if self.force_point and not self.resists else self.code

    @property
    def resistance(self) -> DiceCode:
        strength = doubled(self.vs) if self.force_point and self.resists else self.vs
        return strength if self.armor is None else strength.plus(self.armor)

    @property
    def table(self) -> str:
        return self.wounds or EDITIONS[self.edition].wounds

    def check(self) -> None:
        super().check()
        if self.force_point and self.wielder == codes.NONE:
            raise forbidden(_("A Force point doubles Strength in melee damage, and never a weapon's own dice."))
        if self.resistance.dice < 1:
            raise forbidden(_("{sum} leaves less than 1D, which cannot be attempted.", sum=self.vs))

    def dice(self) -> Dice:
        damage, resistance = self.pool_of(self.damage), self.pool_of(self.resistance, roller=False)
        if self.resists:
            return Dice(damage, self.with_points(resistance))
        return Dice(self.with_points(damage), resistance)

    def judge(self, own: Tally, opposing: Tally) -> Verdict:
        wound = WOUND_TABLES[self.table](own.total, opposing.total)
        if wound is editions.UNHARMED:
            if EDITIONS[self.edition].heavy_stuns and own.total >= opposing.total:
                wound = editions.STUNNED
        elif self.stun and wound is not editions.STUNNED:
            wound = editions.UNCONSCIOUS
        return Verdict(wound, flags=self.flags(own), details=self.details(self.damage))

    def rows(self, own: Throw, opposing: Throw | None, verdict: Verdict) -> Iterator[Row]:
        assert opposing
        yield code_row(_("damage"), self.damage, own, 0 if self.resists else self.spent)
        yield code_row(_("resistance"), self.resistance, opposing, self.spent if self.resists else 0)
        damage, resistance = own.tally.total, opposing.tally.total
        if self.table == "margin":
            yield Row(_("margin"), note=f"{damage} - {resistance} = {damage - resistance}")
        elif resistance > 0:
            ratio = _("{times}× or more", times=min(3, damage // resistance)) if damage >= resistance else _("under 1×")
            yield Row(_("ratio"), note=f"{damage} / {resistance}, {ratio}")


INITIATIVE = ByEdition(
    Word("initiative"),
    Switch(),
    _.later("D6 fights: each round the sides roll Perception, and the fighters act in turn."),
    None,
    origin=Origin.OUTSIDE,
    setting=True,
)
