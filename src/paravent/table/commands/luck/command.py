"""Declares `luck`."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Topic
from paravent.base.words import Word
from paravent.table.command import Access, Command, lazy

_ = Messages(__file__)

LUCK = Word("luck", "veine", "chance")

Command(
    LUCK,
    run=lazy(f"{__package__}.handlers:luck"),
    access=Access.HEAVY,
    luck=True,
    help=Topic(
        LUCK,
        _.later("How each player's rolls compare with their exact odds. Typed, secret and undone rolls do not count."),
        examples=(
            Example(_.later("fish8 4 vs 5"), _.later("A random roll.")),
            Example(_.later("luck"), _.later("Were the dice kind?")),
        ),
    ),
)
