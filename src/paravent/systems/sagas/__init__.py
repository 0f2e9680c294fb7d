"""SagaS: open d6s, rolled low."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule
from paravent.rules.system import System
from paravent.systems.sagas.rolls import SAGAS, Skill, Trait

_ = Messages(__file__)

SYSTEM = System(
    word=SAGAS,
    title="SagaS",
    summary=_.later("Roll 2D6* low: under a characteristic, or into a skill for a degree."),
    credit=_.later("SagaS is published by its authors on Magna Regula. The document is “Les Règles de SagaS”."),
    rolls=(Skill, Trait),
    rules=(
        Rule(_.later("In Nd6*, every 6 adds and rolls again, without end. Damage is such a roll.")),
        Rule(_.later("The degree is the skill divided by the roll, rounded down, plus modifiers.")),
        Rule(_.later("A roll above twice the skill fails, whatever the modifiers.")),
        Rule(_.later("A first throw of 2 or 12 is for the referee to rule on. The outcome is computed as usual.")),
        Rule(_.later("A roll equal to the characteristic succeeds."), Origin.RULING),
        Rule(_.later("A degree of 1 or more succeeds."), Origin.RULING),
        Rule(
            _.later(
                "Fighters are listed by Initiative. With “set damage-counter health”, damage comes off that counter."
            ),
            Origin.HOUSE,
        ),
    ),
    examples=(
        Example(_.later("sagas 14"), _.later("A skill of 14.")),
        Example(_.later("sagas 9 mod +1"), _.later("With a degree of bonus.")),
        Example(_.later("sagas trait 7"), _.later("A characteristic of 7.")),
        Example(_.later("4D6*"), _.later("Damage.")),
    ),
    sheet="paravent.systems.sagas.sheet:SagasSheet",
    pregens=f"{__path__[0]}/pregens.toml",
    fight="paravent.systems.sagas.fight:SagasFight",
    studies="paravent.systems.sagas.studies:STUDIES",
    rulesets=f"{__path__[0]}/rulesets",
)
