"""Declares `ask` and `answer`."""

from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.topics import Example, Origin, Rule, Topic
from paravent.table.calls.words import ANSWER, ASK, END, SHOW
from paravent.table.command import Command, Secrecy, lazy
from paravent.table.rolling import roll

_ = Messages(__file__)

_HERO = Example(_.later("sheet new Ada fish8 attributes agility 3"), _.later("A character to try it with."))

Command(
    ASK,
    run=lazy(f"{__package__}.handlers:ask"),
    complete=lazy(f"{__package__}.handlers:after_ask"),
    secrecy=Secrecy.GM,
    actions=(SHOW, END),
    yields=True,
    names=True,
    help=Topic(
        ASK,
        _.later("The GM calls for a test, and says its difficulty and its stakes before any die falls."),
        forms=(
            (_.later("ask WHO [TRAIT] [options]"), _.later("Characters or players, between commas, or “all”.")),
            (_.later('… yes "…" no "…"'), _.later("What a success will mean, and a failure.")),
            (_.later("… hidden"), _.later("Players learn only which of them roll, and which trait.")),
            (_.later("ask show [id N]"), _.later("Who is still awaited, and how the others did.")),
            (_.later("ask end [id N]"), _.later("Close a call.")),
        ),
        rules=(
            Rule(
                _.later("Whoever lacks the trait rolls what it is filed under, or else picks one."),
                Origin.RULING,
            ),
        ),
        examples=(
            _HERO,
            Example(_.later('ask Ada agility vs 3 yes "She is across" no "She falls"'), _.later("One test.")),
            Example(_.later("ask all vs 4 hidden # the ambush"), _.later("Each picks a trait.")),
            Example(_.later("ask end"), _.later("The ambush is called off.")),
        ),
    ),
)

Command(
    ANSWER,
    run=lambda context, reader: roll(context, Reader(reader.line)),  # the word is part of the roll
    yields=True,
    dice=True,
    help=Topic(
        ANSWER,
        _.later("Roll the test that the GM called for. Its terms stand, and the other options are yours."),
        forms=(
            (_.later("as NAME answer [TRAIT] [options] [id N]"), _.later("With no “id”, the newest call that waits.")),
            (_.later("answer ROLL"), _.later("For a player who has no sheet.")),
            (_.later("odds as NAME answer"), _.later("The chances, unless the call is hidden.")),
        ),
        examples=(
            _HERO,
            Example(_.later("ask Ada agility vs 3"), _.later("The GM's call.")),
            Example(_.later("as Ada answer hold 1"), _.later("She holds a die.")),
        ),
    ),
)
