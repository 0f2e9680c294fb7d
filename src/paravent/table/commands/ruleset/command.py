"""Declares `ruleset`."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule, Topic
from paravent.base.words import Word
from paravent.table.characters.words import OF_RULESET
from paravent.table.command import Command, lazy

_ = Messages(__file__)

RULESET = Word("ruleset", "extension", "sauce")

Command(
    RULESET,
    run=lazy(f"{__package__}.handlers:ruleset"),
    actions=OF_RULESET,
    complete=lazy(f"{__package__}.handlers:complete"),
    upload=True,
    help=Topic(
        RULESET,
        _.later("Give the table its own options, attributes, skills, counters, formulas and macros, from one file."),
        forms=(
            (_.later("ruleset list"), _.later("The rulesets that come with paravent.")),
            (_.later("ruleset use NAME"), _.later("Play with one of those.")),
            (_.later("ruleset import PATH"), _.later("Play with your own.")),
            (_.later("ruleset show [NAME]"), _.later("What a ruleset gives.")),
            (_.later("ruleset export [NAME] [PATH]"), _.later("Its file, to start yours from.")),
            (
                _.later("ruleset remove [clean]"),
                _.later("Play without it. “clean” leaves nothing of it on older characters."),
            ),
        ),
        rules=(Rule(_.later("A ruleset's points, counters and formulas are the table's own."), Origin.HOUSE),),
        examples=(
            Example(_.later("ruleset use one-shot"), _.later("Fish8 for one evening.")),
            Example(_.later("sheet new Iris"), _.later("She starts with its attributes and skills.")),
            Example(_.later("ruleset export"), _.later("The file.")),
        ),
    ),
)
