"""`odds`, `compare`, `grid` and `study`, which `analysis` answers with this table's macros, defaults and characters."""

from collections.abc import Callable

from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.topics import Example, Topic
from paravent.base.words import Word
from paravent.lines.words import ODDS, OR, STUDY
from paravent.table.command import Access, Command, lazy
from paravent.table.context import Context
from paravent.table.rolling import resolver

_ = Messages(__file__)

COMPARE = Word("compare", "compare", "comparer")
GRID = Word("grid", "grille")


def _answered_by(module: str) -> Callable[[Context, Reader], Result]:
    answer: Callable[..., Result] = lazy(f"paravent.analysis.{module}:answer")
    return lambda context, reader: answer(reader, resolver(context), context.games)


Command(
    ODDS,
    run=_answered_by("odds"),
    access=Access.HEAVY,
    dice=True,
    before_roll=True,
    figure=True,
    shell=_.later("The chances of a roll."),
    help=Topic(
        ODDS,
        _.later("The exact chances of any roll, with advice where there is a choice."),
        forms=(
            (_.later("odds ROLL"), _.later("Each outcome's chance, or each total's. Nothing is rolled or spent.")),
            (_.later("… --chart FILE"), _.later("At the terminal: also write a chart, PNG or SVG.")),
            (_.later("… --csv FILE"), _.later("At the terminal: also write the figures, for a spreadsheet.")),
        ),
        examples=(
            Example(_.later("odds fish8 4 vs 5"), _.later("The five outcomes, and how many dice to hold.")),
            Example(_.later("odds face8 3 difficulty 1"), _.later("What reserve buys, and what a flaw costs.")),
            Example(_.later("odds d6 4D vs 10 dodge 3D"), _.later("Several actions, and whether the dodge helps.")),
            Example(_.later("odds 2d6*"), _.later("Open dice, with no cut-off.")),
        ),
    ),
)

Command(
    COMPARE,
    run=_answered_by("compare"),
    actions=(OR,),
    access=Access.HEAVY,
    dice=True,
    before_roll=True,
    figure=True,
    shell=_.later("The chances of several rolls, side by side."),
    help=Topic(
        COMPARE,
        _.later("The odds of several rolls, side by side."),
        forms=((_.later("compare ROLL or ROLL …"), _.later("Up to eight rolls, of any games.")),),
        examples=(
            Example(_.later("compare 2d6 or 1d12"), _.later("Two ways to roll damage.")),
            Example(_.later("compare fish8 4 vs 5 or fish8 4 vs 5 hold 2"), _.later("Roll everything, or hold?")),
        ),
    ),
)

Command(
    GRID,
    run=_answered_by("grid"),
    access=Access.HEAVY,
    yields=True,
    dice=True,
    before_roll=True,
    figure=True,
    shell=_.later("The chances of a roll, over one or two ranges."),
    help=Topic(
        GRID,
        _.later("The odds of a roll for each value of one or two ranges, as a table, a heat map and curves."),
        forms=((_.later("grid ROLL"), _.later("Write a range, like 1..8, in place of one or two of its numbers.")),),
        examples=(
            Example(_.later("grid 1..6d6 vs 7..12"), _.later("Dice against difficulty.")),
            Example(_.later("grid fish8 1..8 vs 5"), _.later("Each outcome, as the aptitude grows.")),
        ),
    ),
)

Command(
    STUDY,
    run=_answered_by("study"),
    access=Access.HEAVY,
    dice=True,
    figure=True,
    shell=_.later("Answer one of the rule documents' own questions."),
    help=Topic(
        STUDY,
        _.later("The rule documents' own questions, answered with a table, a chart and a conclusion."),
        forms=(
            (_.later("study [GAME]"), _.later("List the studies.")),
            (_.later("study NAME OPTIONS"), _.later("Run one, with options of its game.")),
        ),
        examples=(
            Example(_.later("study"), _.later("The list.")),
            Example(_.later("study aptitudes chain 1"), _.later("Fish8's table, with Church's bonus dice.")),
            Example(_.later("study dodge-rules dodge 4D"), _.later("The five dodge rules, for a good dodger.")),
        ),
    ),
)
