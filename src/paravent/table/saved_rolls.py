"""What a table keeps of a roll besides its result, so that a choice can replay it and `luck` can weigh it."""

from typing import Any, cast

from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, speaking
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.lines.plain import read_plain
from paravent.lines.request import Request
from paravent.rules.catalogue import Catalogue
from paravent.rules.rolls import Roll
from paravent.storage.store import encode
from paravent.table.context import Context

_ = Messages(__file__)


# A game's words and its roll's options, or a plain expression and its variables.
SavedRoll = tuple[list[str], dict[str, str]] | tuple[str, dict[str, int]]
Luck = tuple[str, SavedRoll]  # who rolled what


@bounded(4, per_character=200, size=lambda saved: 200 * len(saved[0]))
def stored(request: Request) -> SavedRoll:
    """A request as JSON, from which `restored` makes it again."""
    with speaking("en"):
        if isinstance(request, Roll):
            return [word.en for word in request.words], request.to_json()
        return request.line(), {name: value for name, value, _at in request.expression.variables}


def restored(data: SavedRoll, games: Catalogue) -> Request:
    words, options = cast(tuple[list[str] | str, Any], data)
    if isinstance(words, str):
        return read_plain(Reader(words), games, options.get)
    system = games.find(words[0])
    for kind in system.rolls if system else ():
        if [word.en for word in kind.words] == words:
            return kind.from_json(options)
    raise ParaventError(Code.NOT_FOUND, _("The game of this roll, “{name}”, is not installed.", name=" ".join(words)))


def note_luck(context: Context, luck: Luck | None, result: Result) -> None:
    if luck and context.source.thrown and not context.source.typed:
        total = result.total
        context.entry.luck = encode([*luck, total if isinstance(total, int) else None, result.outcome])
