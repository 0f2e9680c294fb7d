"""Face8, the system of the game Artefya."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule
from paravent.rules.system import System
from paravent.systems.face8.rolls import FACE8, Test

_ = Messages(__file__)

SYSTEM = System(
    word=FACE8,
    title="Face8",
    summary=_.later("Any dice will do: each even face is a success."),
    credit=_.later("Face8 is the system of the game Artefya. The document is its author's article on the rules."),
    rolls=(Test,),
    rules=(
        Rule(_.later("Roll the characteristic and its bonus dice. Each even face is a success.")),
        Rule(_.later("No success is a spectacular failure; 1 is passable, 2 normal, 3 superior, 4 extraordinary.")),
        Rule(_.later("Reserve is spent before the roll. A flaw's points come back after it, win or lose.")),
        Rule(_.later("1, 2 or 3 points of reserve make a failure minor, serious or dramatic.")),
        Rule(_.later("Difficulty and flaw add up, and the net is never below 0."), Origin.RULING),
        Rule(_.later("A calm action with a specialty is a normal success, and moves no reserve."), Origin.RULING),
        Rule(_.later("Perception, Action, Social, Savoir and Psychisme share 12 points."), Origin.OUTSIDE),
        Rule(_.later("The document gives no opposition. With “vs”, the higher net wins."), Origin.HOUSE),
    ),
    examples=(
        Example(_.later("face8 3"), _.later("A characteristic of 3.")),
        Example(_.later("face8 3 specialties 1 reserve 2 difficulty 1"), _.later("Six dice, less one success.")),
        Example(_.later("face8 3 flaw 1 dice 2,7,12"), _.later("Real dice of any size, and a flaw.")),
    ),
    sheet="paravent.systems.face8.sheet:Face8Sheet",
    pregens=f"{__path__[0]}/pregens.toml",
    advice="paravent.systems.face8.advice:advise",
    studies="paravent.systems.face8.studies:STUDIES",
)
