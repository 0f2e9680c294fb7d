"""Declares `sheet`."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule, Topic
from paravent.table.characters.words import OF_SHEET, SHEET
from paravent.table.command import Command, Secrecy, lazy

_ = Messages(__file__)

Command(
    SHEET,
    run=lazy(f"{__package__}.handlers:sheet"),
    secrecy=Secrecy.ALWAYS,
    actions=OF_SHEET,
    complete=lazy(f"{__package__}.completion:after_sheet"),
    names=True,
    upload=True,
    shell=_.later("Import, show and change characters."),
    help=Topic(
        SHEET,
        _.later("Make, import, show and change the table's characters."),
        forms=(
            (_.later("sheet new NAME GAME"), _.later("Start a character. Each answer says what to type next.")),
            (_.later("sheet import PATH"), _.later("Read a sheet, a stat block or a Foundry export.")),
            (_.later("sheet import PATH keep"), _.later("Replace a sheet, but not its present wounds and counters.")),
            (_.later("sheet preview PATH"), _.later("What that would bring, with nothing saved.")),
            (_.later("sheet show NAME"), _.later("The sheet, with what each trait rolls.")),
            (_.later("sheet list"), _.later("Who is at the table.")),
            (_.later("sheet set NAME WHAT VALUE, …"), _.later("Change a counter or trait. +1 adds, “none” removes.")),
            (_.later("sheet set NAME SECTION WHAT VALUE"), _.later("Add something new, like “counters arrows 12”.")),
            (_.later("sheet set NAME state STATE"), _.later("Set or heal a wound.")),
            (_.later("sheet set NAME offer N"), _.later("Let another player's roll spend that much reserve as help.")),
            (_.later("sheet set NAME finished"), _.later("End the advice and the warnings of creation.")),
            (_.later("sheet set NAME inventory +ITEM, -ITEM"), _.later("What the character carries.")),
            (_.later("sheet set NAME notes +TEXT"), _.later("Add a line to the notes. With no +, replace them.")),
            (_.later("sheet set NAME gm-notes +TEXT"), _.later("The same, for notes that only the GM sees.")),
            (_.later("sheet set all WHAT VALUE"), _.later("The GM changes every character that is no NPC, or none.")),
            (_.later("sheet set table COUNTER N"), _.later("Change a counter that the whole table shares.")),
            (_.later("sheet export NAME [PATH]"), _.later("The sheet as a TOML file.")),
            (_.later("sheet export all [PATH]"), _.later("All your sheets in one file, for “sheet import”.")),
            (_.later("sheet export public …"), _.later("Without the GM's notes, nor the GM's own characters.")),
            (_.later("sheet raise NAME TRAIT"), _.later("D6: one pip, paid in character points.")),
            (_.later("sheet copy NAME NEW"), _.later("Another character from the same sheet.")),
            (_.later("sheet remove NAME"), _.later("Take a character away.")),
            (_.later("sheet use NAME"), _.later("Speak for that character when you name none.")),
            (_.later("sheet give NAME PLAYER"), _.later("The GM hands a character to a player.")),
        ),
        rules=(Rule(_.later("Creation rules give warnings, never refusals, and do not bind an NPC."), Origin.RULING),),
        examples=(
            Example(_.later("sheet new Iris fish8"), _.later("A blank sheet, and the first step.")),
            Example(_.later("sheet set Iris attributes agility 3, lore 2"), _.later("Two attributes.")),
            Example(_.later("sheet set Iris skills agility fencing 2, hp 12"), _.later("A skill, and hit points.")),
            Example(_.later("sheet set Iris hp -3"), _.later("She is hurt.")),
            Example(_.later("sheet show Iris"), _.later("Her sheet.")),
        ),
    ),
)
