"""`roll`, `secret` and `as`."""

from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.topics import Example, Topic
from paravent.lines.words import AS, ROLL, SECRET
from paravent.table.command import Candidates, Command, Secrecy, lazy
from paravent.table.context import Context
from paravent.table.rolling import roll

_ = Messages(__file__)


def _secret(context: Context, reader: Reader) -> Result:
    context.entry.secret = True
    reader.take(ROLL)
    return roll(context, reader)


def _after_as(context: Context, words: list[str]) -> Candidates:
    traits, moves = (lazy(f"{__package__}.{part}.completion:after_as") for part in ("sheet", "fight"))
    return [*traits(context, words), *moves(context, words)]


Command(
    ROLL,
    run=roll,
    dice=True,
    before_roll=True,
    shell=_.later("Roll a line, like “fish8 4 vs 5” or “2d6+1”."),
    help=Topic(
        ROLL,
        _.later("Roll a game's test or any dice, with real dice if you like."),
        forms=(
            (_.later("GAME … OPTIONS"), _.later("A game's roll. Options come in any order, in French or English.")),
            (_.later("DICE vs N"), _.later("Any dice, to reach at least N.")),
            (_.later("DICE under N"), _.later("Any dice, to stay at or under N.")),
            (_.later("… dice F,F,F"), _.later("The faces of real dice, in place of random ones.")),
            (_.later("… # label"), _.later("A note for the roll. It is never read as part of it.")),
            (
                _.later("the order of faces"),
                _.later(
                    "First dice (a wild or ghost die first), then extra dice in waves. A dodge before the attack, "
                    "the roller before the opponent, damage before resistance."
                ),
            ),
        ),
        examples=(
            Example(_.later("fish8 4 vs 5 # pick the lock"), _.later("A Fish8 test, with a label.")),
            Example(_.later("2d6+1 vs 8"), _.later("Plain dice against a number.")),
            Example(_.later("3d6 under 12 dice 4,2,5"), _.later("GURPS or Champions, with real dice.")),
        ),
    ),
)

Command(
    SECRET,
    run=_secret,
    secrecy=Secrecy.ALWAYS,
    dice=True,
    before_roll=True,
    help=Topic(
        SECRET,
        _.later("Roll behind the screen. Other players learn only that a roll was made; the GM sees it."),
        forms=((_.later("secret ROLL"), _.later("Any roll, with or without a character.")),),
        examples=(Example(_.later("secret 2d6 # the guard listens"), _.later("Even the label is hidden.")),),
    ),
)

Command(
    AS,
    run=lambda context, reader: roll(context, Reader(reader.line)),  # the word is part of the roll
    secrecy=Secrecy.GM,
    complete=_after_as,
    dice=True,
    names=True,
    help=Topic(
        AS,
        _.later("Roll from a character's sheet, which works out the pool and keeps the counters."),
        forms=(
            (_.later("as NAME TRAIT [options]"), _.later("An attribute, skill or weapon, with the game's options.")),
            (_.later("as NAME TRAIT+TRAIT"), _.later("A skill with another attribute, or with specialties.")),
            (_.later("as NAME damage WEAPON"), _.later("A weapon's damage, in a game that rolls it.")),
            (_.later("as NAME TRAIT vs OTHER TRAIT"), _.later("An opposed roll, by whoever may play both sheets.")),
            (_.later("as NAME suffer CODE [energy] [stun]"), _.later("D6: damage from no attack. The wound stays.")),
            (_.later("as NAME heal OTHER"), _.later("D6: first aid, which heals one step.")),
            (_.later("as NAME ROLL"), _.later("Any roll, in which ${name} is a value on the sheet.")),
            (_.later("odds as NAME TRAIT"), _.later("The chances. Nothing is spent.")),
        ),
        examples=(
            Example(
                _.later("sheet new Noa face8 action 4, reserve 3, specialties Juggler"),
                _.later("A character to try it with."),
            ),
            Example(_.later("as Noa action+juggler reserve 2"), _.later("Seven dice; the reserve falls to 1.")),
            Example(_.later("odds as Noa action difficulty 1"), _.later("Is it worth trying?")),
            Example(_.later("as Noa 1d6+${action}"), _.later("A roll of your own that reads the sheet.")),
        ),
    ),
)
