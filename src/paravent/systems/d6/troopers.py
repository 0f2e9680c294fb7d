"""The article's last question: which dodge rule keeps a hero heroic against a squad, without making him untouchable?"""

from collections.abc import Iterator
from itertools import product

from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.fights.autoplay import Encounter, Side, Simulator, numbered
from paravent.rules.figures import Column, Grid, number, percent
from paravent.rules.options import Option
from paravent.rules.studies import Finding, Study
from paravent.systems.d6 import codes
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.editions import DODGE_RULES, IN_THE_ARTICLE
from paravent.systems.d6.fight.state import Rules
from paravent.systems.d6.fight.tactics import TACTIC_NAMED, Numbers, Orders
from paravent.systems.d6.rolls import Test

_ = Messages(__file__)

SQUADS = range(1, 6)


class Stand(Test):
    """A hero, and the troopers who never dodge and fire once a round."""

    damage = Option(Numbers.damage.word, codes.Rollable(), Numbers.damage.help, DiceCode(4))
    strength = Option(Numbers.strength.word, codes.Rollable(), Numbers.strength.help, DiceCode(3))
    tactic = Option(Orders.tactic.word, Orders.tactic.kind, _.later("The hero's tactic."), "always-dodge")
    trooper = Option(Word("trooper", "soldat"), codes.Rollable(), _.later("A trooper's attack."), DiceCode(3))
    trooper_damage = Option(
        Word("trooper-damage", "dégâts-soldat"), codes.Rollable(), _.later("A trooper's damage."), DiceCode(5)
    )
    trooper_strength = Option(
        Word("trooper-strength", "vigueur-soldat"),
        codes.Rollable(),
        _.later("A trooper's Strength, armour included."),
        DiceCode(3),
    )

    def encounters(self, edition: str, rule: str) -> Iterator[Encounter]:
        hero = Numbers(code=self.code, dodge=self.dodge, damage=self.damage, strength=self.strength).sheet("hero")
        trooper = Numbers(code=self.trooper, damage=self.trooper_damage, strength=self.trooper_strength)
        squad = [trooper.sheet(numbered("trooper", n)) for n in SQUADS]
        dodging = {"dodge-rule": rule} if rule in DODGE_RULES else {rule: self.to_json()[rule]}
        defaults = {"edition": edition, **dodging, "wild": Test.wild.kind.write(self.wild)}
        own = Side([hero], Orders(tactic=self.tactic, target="focus"))
        return (Encounter([own, Side(squad[:size], Orders(tactic="never-dodge"))], defaults) for size in SQUADS)

    def differences(self, edition: str, rule: str) -> tuple[object, ...]:
        """With one shot a round, it does not matter when a dodge is announced or how long it lasts."""
        rules = Rules.of({"edition": edition})
        shots, dodges = TACTIC_NAMED[self.tactic]
        return rules.wounds, dodges and rule, dodges and shots > 1 and rules.declared


def troopers(stand: Stand, simulate: Simulator) -> Finding:
    rules = [*DODGE_RULES, *([Test.dodge_table.word.en] if stand.dodge_table else [])]
    cases = {(edition, rule): stand.differences(edition, rule) for edition, rule in product(IN_THE_ARTICLE, rules)}
    distinct = {differences: case for case, differences in reversed(cases.items())}
    scores = simulate([encounter for case in distinct.values() for encounter in stand.encounters(*case)])
    played = {differences: scores[place * len(SQUADS) :][: len(SQUADS)] for place, differences in enumerate(distinct)}
    wins = {case: [score.chance("first") for score in played[differences]] for case, differences in cases.items()}

    def label(edition: str, rule: str) -> str:
        if rule not in DODGE_RULES:
            return f"{edition} {stand.dodging}"
        return f"{edition} {Test.dodge_rule.kind.write(rule)}" + (
            " *" if IN_THE_ARTICLE[edition].dodge_rule == rule else ""
        )

    columns = [Column("rules", _("edition and dodge rule"), "text"), *(Column(str(size), str(size)) for size in SQUADS)]
    table = Grid(columns, [(label(*case), *row) for case, row in wins.items()])
    first, middle = next(iter(IN_THE_ARTICLE)), len(SQUADS) // 2
    own = {edition: wins[edition, its.dodge_rule][middle] for edition, its in IN_THE_ARTICLE.items()}
    others = {
        rule: wins[first, rule][middle]
        for rule in DODGE_RULES
        if all(rule != e.dodge_rule for e in IN_THE_ARTICLE.values())
    }
    margin = max(score.margin(score.chance("first")) for score in scores)
    conclusion = _(
        "Against {size} troopers the hero's chance is, by edition: {own}. With the author's rules, in {first}: "
        "{others}. "
        "Sampled: {fights} fights or more for each figure, which is within {margin} points 99 times in 100.",
        size=SQUADS[middle],
        own=", ".join(f"{edition} {percent(chance)}" for edition, chance in own.items()),
        first=first,
        others=", ".join(f"{Test.dodge_rule.kind.write(rule)} {percent(chance)}" for rule, chance in others.items()),
        fights=min(score.fights for score in scores),
        margin=number(100 * margin, 1),
    )
    caption = _(
        "Chance that a hero ({code}, dodge {dodge}, {tactic}) beats 1 to 5 troopers ({trooper}). * marks an edition's "
        "own rule",
        code=stand.code,
        dodge=stand.dodge,
        tactic=Stand.tactic.kind.write(stand.tactic),
        trooper=stand.trooper,
    )
    return Finding(
        caption, table, [table.chart("grid", _("Chance that the hero wins"), _("troopers"))], conclusion, margin
    )


STUDY = Study(
    Word("troopers", "soldats"),
    _.later("One hero against one to five troopers"),
    Stand(code=DiceCode(5), dodge=DiceCode(4)),
    (
        "code",
        "dodge",
        "damage",
        "strength",
        "tactic",
        "trooper",
        "trooper_damage",
        "trooper_strength",
        "wild",
        "dodge_table",
    ),
    troopers,
    simulated=True,
)
