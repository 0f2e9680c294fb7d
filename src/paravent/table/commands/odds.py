"""The lines that other layers answer, given this table's macros, defaults and characters."""

from paravent.base.errors import ParaventError
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.topics import Topic
from paravent.lines.commands import SET
from paravent.table.context import Context
from paravent.table.rolling import resolver


def odds(context: Context, reader: Reader) -> Result:
    from paravent.analysis.odds import answer

    return answer(reader, resolver(context))


def compare(context: Context, reader: Reader) -> Result:
    from paravent.analysis.compare import answer

    return answer(reader, resolver(context))


def study(context: Context, reader: Reader) -> Result:
    from paravent.analysis.study import answer

    return answer(reader, resolver(context))


def topics() -> list[Topic]:
    """Every page of `help` but those of the games."""
    from paravent.analysis import topics as analysis
    from paravent.notation import topics as notation
    from paravent.table import topics as table
    from paravent.table.characters import topics as characters
    from paravent.table.fights import topics as fights

    return [*notation.TOPICS, *analysis.TOPICS, *table.TOPICS, *characters.TOPICS, *fights.TOPICS]


def help_(_turn: Context, reader: Reader) -> Result:
    from paravent.lines.help import answer, described
    from paravent.table.settings import known

    try:
        return answer(reader, topics())
    except ParaventError:  # it may be a setting that no roll takes, and that only a table knows
        for option, *_others in known().values():
            if option.word.matches(reader.peek()):
                return say("{} {}\n  {}".format(SET, *described(option)))
        raise
