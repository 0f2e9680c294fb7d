"""Ghostbusters, the forerunner of the D6 family."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule
from paravent.rules.system import System
from paravent.systems.ghostbusters.rolls import GHOSTBUSTERS, Test

_ = Messages(__file__)

SYSTEM = System(
    word=GHOSTBUSTERS,
    title="Ghostbusters",
    summary=_.later("The forerunner of the D6 family: add up a trait's dice."),
    credit=_.later(
        "By Sandy Petersen, Lynn Willis and Greg Stafford (West End Games, 1986). "
        "The document is the article “D6 System Combat”."
    ),
    rolls=(Test,),
    rules=(
        Rule(_.later("Brains, Muscle, Moves and Cool share 12 dice. Each has one talent, worth 3 more dice.")),
        Rule(_.later("A roll succeeds at or above the difficulty. In combat the higher total wins.")),
        Rule(_.later("Traits go from 1 to 5. Difficulties are 5, 10, 20 and 30."), Origin.OUTSIDE),
        Rule(_.later("We call those difficulties easy, normal, hard and impossible."), Origin.RULING),
        Rule(_.later("A character starts with 20 brownie points, and each buys a die."), Origin.OUTSIDE),
    ),
    examples=(
        Example(_.later("ghostbusters 3 vs 10"), _.later("A trait against a difficulty.")),
        Example(
            _.later("ghostbusters 2 talent brownie 1 vs 20 ghost"), _.later("Six dice, one of them the ghost die.")
        ),
        Example(_.later("ghostbusters 4 vs 3D"), _.later("A fight: the higher total wins.")),
    ),
    sheet="paravent.systems.ghostbusters.sheet:GhostbustersSheet",
    pregens=f"{__path__[0]}/pregens.toml",
    fight="paravent.systems.ghostbusters.fight:GhostbustersFight",
    fight_topics="paravent.systems.ghostbusters.fight_topics",
)
