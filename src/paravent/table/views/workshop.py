"""A ruleset's text, tried on documents that are then thrown away."""

from paravent.base.result import Result
from paravent.table.characters.reading import text_of
from paravent.table.commands.ruleset import handlers, switching
from paravent.table.context import Context, Upload
from paravent.table.views.menus import own_games


def try_on(context: Context, file: str) -> Result:
    """Put it in force, and describe it with the forms of its rolls."""
    ruleset = handlers.read(context, text_of(Upload("", file.encode(errors="replace"))))
    switching.switch(context, ruleset)
    return handlers.shown(context, ruleset).adding(games=own_games(context))
