"""`help`: the pages of the commands, of the notation and of the games."""

from collections.abc import Iterator

from paravent import systems
from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.topics import Topic
from paravent.base.words import Word
from paravent.lines.help import answer, described
from paravent.lines.words import ROLL
from paravent.notation import topics as notation
from paravent.table import command
from paravent.table.command import COMMANDS, Access, Candidates, Command
from paravent.table.commands.settings import SET, known
from paravent.table.context import Context

_ = Messages(__file__)


def topics() -> Iterator[Topic]:
    """Every page but the games' own. A game's fights have pages too, and add to those of the commands."""
    parts = [part for system in systems.every() if (part := system.part("fight_topics"))]
    own = [one.help for one in COMMANDS.values() if one.help]
    for topic in sorted(own, key=lambda topic: topic.word is not ROLL):
        for part in parts:
            added = part.ADDED.get(topic.word.en, {})
            topic = topic._replace(**{field: getattr(topic, field) + more for field, more in added.items()})
        yield topic
    yield from (page for part in parts for page in part.TOPICS)
    yield from (topic for topic in notation.TOPICS if topic not in own)


def help_(_context: Context, reader: Reader) -> Result:
    try:
        return answer(reader, list(topics()), command.words())
    except ParaventError:  # it may be a setting that no roll takes, and that only a table knows
        for option, *_others in known().values():
            if option.word.matches(reader.peek()):
                return say("{} {}\n  {}".format(SET, *described(option)))
        raise


def _complete(_context: Context, words: list[str]) -> Candidates:
    games = (system.word for system in systems.every())
    return () if words else [*(topic.word for topic in topics()), *games, *command.words()]


Command(
    Word("help", "aide"),
    run=help_,
    access=Access.READ,
    complete=_complete,
    shell=_.later("The games, their rules and the commands."),
    help=None,
)
