"""Fish8: pools of d8 whose scores imitate Poisson's law."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule
from paravent.rules.system import Shorthand, System
from paravent.systems.fish8.rolls import FISH8, MOST_DICE, Attack, Test, fish_die, most_held

_ = Messages(__file__)


def _shorthand(count: int, letters: str, plus: int | None) -> Shorthand | None:
    """`4df+1` rolls four dice and holds one; `4da+1` does so under variant A."""
    aptitude = count + (plus or 0)
    if letters not in ("f", "a") or (plus or 0) > most_held(aptitude) or not Test.aptitude.kind.allows(aptitude):
        return None
    values = {"aptitude": aptitude, "hold": plus, "variant": "a" if letters == "a" else None}
    given = {name: value for name, value in values.items() if value is not None}
    return Shorthand(Test, given, needs_options=count > MOST_DICE)


SYSTEM = System(
    word=FISH8,
    title="Fish8",
    summary=_.later("Pools of d8, and five answers from NO to YES, AND…"),
    credit=_.later("The idea is Michael O. Church's. The document is “Système de JDR : Fish8”, which adapts it."),
    rolls=(Test, Attack),
    rules=(
        Rule(_.later("1, 2 and 3 score nothing; 4, 5 and 6 score 1; 7 scores 2; 8 scores 3 and adds a bonus die.")),
        Rule(_.later("A bonus die scores only on an 8, which adds another.")),
        Rule(_.later("An aptitude above the final difficulty succeeds without a roll.")),
        Rule(_.later("Each die held scores 1. At least half the dice, rounded down, are rolled: from 1 to 8.")),
        Rule(
            _.later(
                "Twice the difficulty is YES, AND…; above it, YES; equal, YES, BUT…; one short, NO, BUT…; "
                "less, NO. The player may decline a YES, BUT… for a NO."
            )
        ),
        Rule(
            _.later(
                "On that ladder an attack deals double, normal or half damage, or the attacker takes half or all of "
                "the defender's. Halves round up."
            )
        ),
        Rule(_.later("Variants A and B: reaching the difficulty is YES, else NO, and a pair of 1s adds a BUT…")),
        Rule(_.later("An automatic success is a plain YES, and deals normal damage."), Origin.RULING),
        Rule(_.later("Aptitude past 8 is held."), Origin.RULING),
        Rule(_.later("Variant B is one decision: the chain of bonus dice then runs to its end."), Origin.RULING),
        Rule(_.later("Variant C: each 1 is a point of stress. What stress does is left to the GM."), Origin.RULING),
        Rule(_.later("A, B and C exclude each other; “six” or “chain” goes with any."), Origin.RULING),
        Rule(
            _.later("An attack always uses the five-step ladder. It has no twists and cannot be declined."),
            Origin.RULING,
        ),
    ),
    examples=(
        Example(_.later("fish8 4 vs 5"), _.later("Aptitude 4 against difficulty 5.")),
        Example(_.later("4df+1 vs 5"), _.later("Aptitude 5: four dice rolled, one held.")),
        Example(_.later("fish8 4 vs 6 bonus 1 variant a"), _.later("A good tool, and twists.")),
        Example(_.later("fish8 attack 5 vs 5 damage 4 counter 3"), _.later("An attack.")),
        Example(_.later("fish8 4 vs 5 dice 2,4,7,8,3"), _.later("Real dice: four, then the bonus die.")),
    ),
    dice={"f": fish_die(), "a": fish_die(counts_ones=True)},
    shorthand=_shorthand,
    sheet="paravent.systems.fish8.sheet:Fish8Sheet",
    pregens=f"{__path__[0]}/pregens.toml",
    fight="paravent.systems.fish8.fight:Fish8Fight",
    arena="paravent.systems.fish8.arena:Fish8Arena",
    fight_topics="paravent.systems.fish8.fight_topics",
    advice="paravent.systems.fish8.advice:advise",
    studies="paravent.systems.fish8.studies:STUDIES",
    rulesets=f"{__path__[0]}/rulesets",
)
