"""The D6 article's questions."""

from bisect import bisect_left
from fractions import Fraction
from math import ceil

from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.figures import Column, Grid, percent
from paravent.rules.odds import chances, success, total_of
from paravent.rules.options import Option
from paravent.rules.studies import Finding, Study
from paravent.systems.d6 import codes, troopers
from paravent.systems.d6.advice import worse
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.editions import DODGE_RULES, STUNNED, UNHARMED
from paravent.systems.d6.rolls import TO_HIT, Damage, Test

_ = Messages(__file__)

AVERAGE = DiceCode(3)
_MOST_ROWS = 60


def _undodged(roll: Test) -> Test:
    return roll.replace(dodge=None, vs=roll.undodged)


def thresholds(roll: Test) -> Finding:
    distribution = total_of(roll)
    top = (
        distribution.highest
        if distribution.finite
        else ceil(distribution.mean + 5 * float(distribution.variance) ** 0.5)
    )
    totals = range(distribution.lowest, top + 1)
    rows = [(total, distribution.at_least(total)) for total in totals[:: ceil(len(totals) / _MOST_ROWS)]]
    table = Grid([Column("difficulty", _("difficulty"), "number"), Column("success", _("success"))], rows)
    even = totals[bisect_left(totals, True, key=lambda total: 2 * distribution.at_least(total) < 1) - 1]
    conclusion = _(
        "{code} has at least an even chance up to difficulty {even} ({chance}); five higher, it has {later}.",
        code=roll.pool,
        even=even,
        chance=percent(distribution.at_least(even)),
        later=percent(distribution.at_least(even + 5)),
    )
    caption = _("Chance that {code} reaches each difficulty", code=roll.pool)
    return Finding(caption, table, [table.chart("bars", caption, _("chance of success"))], conclusion)


def dodge_rules(roll: Test) -> Finding:
    attackers = [roll.replace(code=roll.code._replace(dice=roll.code.dice + more)) for more in range(4)]
    hits = {
        Test.dodge_rule.kind.write(rule): [success(own.replace(dodge_rule=rule, dodge_table=None)) for own in attackers]
        for rule in DODGE_RULES
    }
    if roll.dodge_table:
        hits[roll.dodging] = list(map(success, attackers))
    still = [success(_undodged(own)) for own in attackers]
    columns = [Column("rule", _("dodge rule"), "text"), *(Column(str(own.pool), str(own.pool)) for own in attackers)]
    table = Grid(columns, [[rule, *row] for rule, row in {_("no dodge"): still, **hits}.items()])
    ranked = sorted(hits, key=lambda rule: hits[rule][0])
    conclusion = _(
        "{code} hits {still} of the time with no dodge. The dodge protects most under “{first}” ({low}) "
        "and least under “{last}” ({high}); “{middle}” lies between ({between}).",
        code=roll.pool,
        still=percent(still[0]),
        first=ranked[0],
        low=percent(hits[ranked[0]][0]),
        last=ranked[-1],
        high=percent(hits[ranked[-1]][0]),
        middle=ranked[2],
        between=percent(hits[ranked[2]][0]),
    )
    caption = _(
        "Chance to hit at difficulty {vs} against a {dodge} dodge, by the attacker's code",
        vs=roll.undodged,
        dodge=roll.dodge,
    )
    return Finding(caption, table, [table.chart("grid", caption, _("attacker's code"))], conclusion)


def bad_dodge(roll: Test) -> Finding:
    assert roll.dodge
    dodges = sorted({*map(DiceCode, range(1, 8)), roll.dodge})
    rolls = {code: roll.replace(dodge=code) for code in dodges}
    still, hits = success(_undodged(roll)), {code: success(own) for code, own in rolls.items()}
    columns = [
        Column("dodge", _("dodge"), "text"),
        Column("worse", _("lowers the difficulty")),
        Column("hit", _("hit when dodging")),
        Column("undodged", _("hit with no dodge")),
    ]
    table = Grid(columns, [(str(code), worse(own), hits[code], still) for code, own in rolls.items()])
    conclusion = _(
        "A {code} dodge makes things worse {chance} of the time.", code=roll.dodge, chance=percent(worse(roll))
    )
    if pays := next((code for code, hit in hits.items() if hit < still), None):
        conclusion += " " + _("On the whole, dodging pays from {code} up.", code=pays)
    else:
        conclusion += " " + _("On the whole, none of these dodges pays.")
    caption = _(
        "An attack of {code} at difficulty {vs}, by the dodge's code, under the rule “{rule}”",
        code=roll.pool,
        vs=roll.undodged,
        rule=roll.dodging,
    )
    return Finding(caption, table, [table.chart("lines", caption, _("chance"))], conclusion)


class Shot(Test):
    """An attack and what follows a hit, so that both sides of armour can be weighed."""

    damage = Option(Damage.words[1], codes.Rollable(), Damage.code.help, DiceCode(4))
    strength = Option(Word("strength", "vigueur"), codes.Rollable(), Damage.vs.help, AVERAGE)

    def wounds(self, armor: DiceCode) -> Fraction:
        """The chance that a hit leaves a wound, or worse."""
        rules = {"edition": self.edition, "wild": self.wild, "wild_one": self.wild_one}
        damage = Damage(code=self.damage, vs=self.strength, armor=armor, **rules)
        return chances(damage).of(lambda wound: wound not in (UNHARMED, STUNNED))

    def hits(self, armor: DiceCode) -> Fraction:
        """The chance of a hit, when the target dodges only if that helps."""
        assert self.dodge
        dodge, still = self.dodge.minus(armor), success(_undodged(self))
        return min(still, success(self.replace(dodge=dodge))) if dodge.dice >= 1 else still


def _armor(code: DiceCode) -> str:
    return f"+{code.pips}" if code.pips and not code.dice else str(code)


def armor(shot: Shot) -> Finding:
    odds = {code: (shot.hits(code), shot.wounds(code)) for code in map(DiceCode.of, range(10))}
    columns = [
        Column("armor", _("armour"), "text"),
        Column("hit", _("hit")),
        Column("wounded", _("wounded if hit")),
        Column("overall", _("wounded per attack")),
    ]
    table = Grid(columns, [(_armor(code), hit, wound, hit * wound) for code, (hit, wound) in odds.items()])
    best = min(odds, key=lambda code: odds[code][0] * odds[code][1])
    bare, armoured = odds[codes.NONE], odds[DiceCode(1)]
    conclusion = _(
        "1D of armour takes the chance that a hit wounds from {wound} to {less}, and that of being hit "
        "from {hit} to {more}. The safest here is {best} of armour, with {chance} of attacks wounding.",
        wound=percent(bare[1]),
        less=percent(armoured[1]),
        hit=percent(bare[0]),
        more=percent(armoured[0]),
        best=_armor(best),
        chance=percent(odds[best][0] * odds[best][1]),
    )
    caption = _(
        "Attack {code} for {damage} of damage, on Strength {strength} and dodge {dodge}, used if it helps",
        code=shot.pool,
        damage=shot.damage,
        strength=shot.strength,
        dodge=shot.dodge,
    )
    return Finding(caption, table, [table.chart("lines", caption, _("chance"))], conclusion)


_ROLLED = ("code", "mod", "actions", "reactions", "wild", "wild_one")
_ATTACK = Test(code=AVERAGE, vs=TO_HIT, dodge=AVERAGE)

STUDIES = (
    Study(
        Word("3d-table", "table-3d"),
        _.later("The chance of reaching each difficulty"),
        Test(code=AVERAGE),
        (*_ROLLED, "edition"),
        thresholds,
    ),
    Study(
        Word("dodge-rules", "règles-esquive"),
        _.later("The five dodge rules"),
        _ATTACK,
        (*_ROLLED, "vs", "dodge", "dodge_table"),
        dodge_rules,
    ),
    Study(
        Word("bad-dodge", "esquive-ratée"),
        _.later("How often does a replacing dodge make things worse?"),
        _ATTACK.replace(edition="1989"),
        (*_ROLLED, "vs", "dodge", "edition", "dodge_rule", "dodge_table"),
        bad_dodge,
    ),
    Study(
        Word("armor", "armure", "armour"),
        _.later("What armour gains and costs"),
        Shot(code=DiceCode(4), vs=TO_HIT, dodge=AVERAGE),
        (*_ROLLED, "vs", "dodge", "damage", "strength", "edition", "dodge_rule", "dodge_table"),
        armor,
    ),
    troopers.STUDY,
)
