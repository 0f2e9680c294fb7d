"""`help`: the pages of the commands, of the notation and of the games."""

from collections.abc import Iterator

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.topics import Topic
from paravent.base.words import Word
from paravent.lines.help import answer, described
from paravent.lines.words import ROLL
from paravent.notation import topics as notation
from paravent.rules.catalogue import Catalogue
from paravent.table import command
from paravent.table.command import COMMANDS, Access, Candidates, Command
from paravent.table.commands.settings import SET, known
from paravent.table.context import Context

_ = Messages(__file__)


def topics(games: Catalogue) -> Iterator[Topic]:
    """Every page but the games' own. A game's fights have pages too, and add to those of the commands."""
    parts = [system.fight_topics for system in games if system.fight_topics]
    own = [one.help for one in COMMANDS.values() if one.help]
    for topic in sorted(own, key=lambda topic: topic.word is not ROLL):
        for part in parts:
            added = part.ADDED.get(topic.word.en, {})
            topic = topic._replace(**{field: getattr(topic, field) + more for field, more in added.items()})
        yield topic
    yield from (page for part in parts for page in part.TOPICS)
    yield from (topic for topic in notation.TOPICS if topic not in own)


def help_(context: Context, reader: Reader) -> Result:
    try:
        return answer(reader, context.games, list(topics(context.games)), command.words())
    except ParaventError:  # it may be a setting that no roll takes, and that only a table knows
        for option, *_others in known(context.games).values():
            if option.word.matches(reader.peek()):
                return say("{} {}\n  {}".format(SET, *described(option)))
        raise


def _complete(context: Context, words: list[str]) -> Candidates:
    return () if words else [*(topic.word for topic in topics(context.games)), *context.games.words(), *command.words()]


Command(
    Word("help", "aide"),
    run=help_,
    access=Access.READ,
    complete=_complete,
    shell=_.later("The games, their rules and the commands."),
    help=None,
)
