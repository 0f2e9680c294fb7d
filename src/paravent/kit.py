"""The public names for writing a game in another package. The manual's “Adding a game” shows them at work."""

from paravent.base.display import Row
from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule
from paravent.base.words import Word
from paravent.dice.pools import Die, Face, Pool, Tally, die, numbered, pool
from paravent.dice.throws import Throw
from paravent.rules.kinds import Number, Switch, named
from paravent.rules.options import VS, Option
from paravent.rules.rolls import FAILURE, SUCCESS, TIE, Dice, Outcome, Roll, Verdict, forbidden
from paravent.rules.sheets.layout import Group, Step, Value
from paravent.rules.sheets.sections import COUNT, RATING, attributes, counters, skills
from paravent.rules.sheets.sheet import Posting, Sheet
from paravent.rules.sheets.traits import Plan, Trait
from paravent.rules.system import System

__all__ = [
    "COUNT", "FAILURE", "RATING", "SUCCESS", "TIE", "VS", "Dice", "Die", "Example", "Face", "Group", "Messages",
    "Number", "Option", "Origin", "Outcome", "Plan", "Pool", "Posting", "Roll", "Row", "Rule", "Sheet", "Step",
    "Switch", "System", "Tally", "Throw", "Trait", "Value", "Verdict", "Word", "attributes", "counters", "die",
    "forbidden", "named", "numbered", "pool", "skills",
]  # fmt: skip
