"""Declares `fight`."""

from paravent.base.locale import Messages
from paravent.base.topics import Origin, Rule, Topic
from paravent.table.command import Command, lazy
from paravent.table.fights.words import ADD, COMMAND, END, NEXT, REMOVE, SHOW, SKIP, START

_ = Messages(__file__)

Command(
    COMMAND,
    run=lazy(f"{__package__}.handlers:fight"),
    actions=(START, SHOW, NEXT, SKIP, ADD, REMOVE, END),
    complete=lazy(f"{__package__}.completion:after_fight"),
    dice=True,
    help=Topic(
        COMMAND,
        _.later("Run a fight between characters: turns, wounds and penalties are kept for you."),
        forms=(
            (
                _.later("fight start NAME, NAME against NAME"),
                _.later("The GM names the sides. “5 Guard” brings five copies."),
            ),
            (_.later("fight show"), _.later("Who has still to act, how everyone is, and the moves that you may play.")),
            (
                _.later("as NAME attack TARGET [with WEAPON]"),
                _.later("Attack. The options of the game's roll may follow."),
            ),
            (
                _.later("as Guard attack …, … attack Guard"),
                _.later("Of its copies, the next who has an action; or as a target, the first standing."),
            ),
            (_.later("as NAME pass"), _.later("Give up a turn.")),
            (
                _.later("fight start … guided"),
                _.later("Each round waits for its declarations, and a segment closes itself. Or “set guided”."),
            ),
            (_.later("fight skip"), _.later("The GM stops waiting for this round's declarations.")),
            (_.later("fight next"), _.later("The GM closes the segment, or the round.")),
            (_.later("fight add [N] NAME [with|against NAME]"), _.later("Bring someone in, or several copies.")),
            (_.later("fight remove NAME"), _.later("Take someone out.")),
            (_.later("fight end [keep]"), _.later("Wounds stay on the sheets. Copies go, unless you keep them.")),
            (
                _.later("choose DEFENCE [always]"),
                _.later("Answer an attack from another seat. The GM may answer for anyone."),
            ),
            (
                _.later("as NAME standing DEFENCE|ask"),
                _.later("Answer every attack ahead of time, so that nobody waits."),
            ),
            (_.later("odds as NAME attack TARGET"), _.later("The chances of an attack, as things stand.")),
            (_.later("sheet new|import|set …"), _.later("Make the fighters first, or heal them: see “help sheet”.")),
            (_.later("undo"), _.later("Take back any step.")),
        ),
        rules=(
            Rule(
                _.later(
                    "Where a game has no combat rules, an attack is a plain roll of a trait or weapon, and the GM says "
                    "what it does. The round only reminds you of who has acted."
                ),
                Origin.RULING,
            ),
        ),
    ),
)
