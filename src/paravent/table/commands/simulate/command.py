"""Declares `duel` and `simulate`."""

from paravent.base.locale import Messages
from paravent.base.topics import Topic
from paravent.base.words import Word
from paravent.table.command import Access, Command, Secrecy, lazy

_ = Messages(__file__)

DUEL = Word("duel")
SIMULATE = Word("simulate", "simule", "simuler")

Command(
    DUEL,
    run=lazy(f"{__package__}.handlers:duel"),
    access=Access.HEAVY,
    secrecy=Secrecy.GM,
    complete=lazy(f"{__package__}.handlers:after_duel"),
    dice=True,
    names=True,
    figure=True,
    shell=_.later("Who wins, one against one."),
    help=Topic(
        DUEL,
        _.later("Who wins one against one: exact where it can be, else bounded or sampled, and it says which."),
        forms=(
            (_.later("duel NAME against NAME"), _.later("Two characters of the table, with their present wounds.")),
            (_.later("duel GAME NUMBERS against NUMBERS"), _.later("Two fighters by their numbers, with no sheet.")),
            (_.later("… tactic TACTIC"), _.later("After a fighter: how it fights. “with WEAPON” picks its weapon.")),
            (_.later("… OPTION VALUE"), _.later("Any setting of the game, for this question only.")),
        ),
    ),
)

Command(
    SIMULATE,
    run=lazy(f"{__package__}.handlers:simulate"),
    access=Access.HEAVY,
    secrecy=Secrecy.GM,
    complete=lazy(f"{__package__}.handlers:after_simulate"),
    dice=True,
    names=True,
    figure=True,
    shell=_.later("Play a whole encounter many times."),
    help=Topic(
        SIMULATE,
        _.later("Play a whole encounter thousands of times: who wins, how long it lasts, and who goes down."),
        forms=(
            (
                _.later("simulate NAME, NAME against 5 NAME"),
                _.later("Each side may be followed by its orders, as in “duel”."),
            ),
            (
                _.later("simulate GAME NUMBERS against NUMBERS count N"),
                _.later("Fighters by their numbers, as in “duel”."),
            ),
            (_.later("simulate"), _.later("The fight that is going on, from a new round.")),
            (_.later("… target random|focus"), _.later("After a side: each attacks any foe, or all attack the same.")),
            (_.later("… fights N"), _.later("How many. Away from the terminal it stops after a few seconds.")),
            (_.later("… seed N"), _.later("The same answer every time. Ctrl-C gives what has been played so far.")),
        ),
    ),
)
