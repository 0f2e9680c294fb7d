"""What is on offer at any table: the games as forms, the rulesets, the studies and the examples."""

from paravent.analysis import lineups, study
from paravent.base.errors import ParaventError
from paravent.lines.results import unrolled
from paravent.lines.words import AS, ROLL, STUDY
from paravent.rules.catalogue import Catalogue
from paravent.rules.rolls import Roll
from paravent.rules.studies import Study
from paravent.rules.system import System
from paravent.table import dispatch, language
from paravent.table.commands.help import topics
from paravent.table.commands.settings import LANGUAGE
from paravent.table.context import Context
from paravent.table.fights.repository import kind_of
from paravent.table.fights.words import GUIDED
from paravent.table.permissions import PLAYER_UNDO, TYPED_DICE
from paravent.table.views.fields import Field, field, fields, key_of
from paravent.table.views.roller import helping


def menus(context: Context) -> dict[str, object]:
    games = context.games
    return {
        "games": [_game(system, games) for system in games],
        "rulesets": dispatch.carry_out(context, dispatch.read("ruleset list")).rulesets,
        "tableLanguage": field(LANGUAGE),
        "notRolls": [form for one in language.commands() if not _may_be_secret(one) for form in one.word.forms],
        "permissions": [field(option) | {"setting": True} for option in (PLAYER_UNDO, TYPED_DICE, GUIDED)],
        "lab": _lab(games),
    }


def own_games(context: Context) -> list[dict[str, object]]:
    """The forms of the rolls that the table's ruleset adds."""
    added = (system for system in context.games.own if system not in context.installed.own)
    return [_game(system, context.games) for system in added]


def _may_be_secret(command: language.Command) -> bool:
    return command.word in (ROLL, AS) or command.after_secret


def _game(system: System, games: Catalogue) -> dict[str, object]:
    examples = _examples(system, games)
    of_rolls = (option for roll in system.rolls for option in roll.options.values() if option.setting)
    of_parts = (*(system.sheet.settings if system.sheet else ()), *kind_of(system).settings)
    settings = {option.word.en: option for option in (*of_rolls, *of_parts)}
    return {
        "key": system.word.en,
        "title": system.title,
        "summary": str(system.summary),
        "rolls": [_roll(system, roll, examples) for roll in system.rolls],
        "pregens": system.pregens is not None,
        "sheets": system.sheet is not None,
        "settings": [form | {"setting": True} for form in fields(settings.values())],
        "examples": [example.line() for example in examples],
    }


def _examples(system: System, games: Catalogue) -> list[Roll]:
    found = []
    for example in system.examples:
        try:
            request = unrolled(str(example.line), games)
        except ParaventError:  # one with typed dice, or for a table
            continue
        if isinstance(request, Roll):
            found.append(request)
    return found


def _roll(system: System, roll: type[Roll], examples: list[Roll]) -> dict[str, object]:
    # A form opens on the game's own first example, so that it can be rolled at once.
    given = next((example.to_json() for example in examples if type(example) is roll), {})
    form = fields(roll.options.values())
    return {
        "key": key_of(roll),
        "words": " ".join(map(str, roll.words)),
        "title": " · ".join([system.title, *map(str, roll.words[1:])]),
        "summary": str(roll.summary),
        "fields": form,
        "helping": helping(system.sheet, roll),
        "start": {one["key"]: given[one["key"]] for one in form if one["common"] and one["key"] in given},
    }


def _lab(games: Catalogue) -> dict[str, object]:
    studies = [
        {"game": system.title, "line": f"{STUDY} {one.word}", "summary": str(one.summary), "fields": _fields(one)}
        for system, one in study.studies_of(games)
    ]
    every = [example for topic in topics(games) for example in topic.examples]
    examples = {
        command.word.en: [
            {"line": str(example.line), "summary": str(example.meaning)}
            for example in every
            if command.word.matches(str(example.line).split()[0])
        ]
        for command in language.commands()
        if command.figure
    }
    arenas = {
        system.word.en: {
            "orders": fields(system.arena.orders.options.values()),
            "settings": fields(lineups.settings_of(system)),
        }
        for system in games
        if system.arena
    }
    return {"studies": studies, "examples": examples, "arenas": arenas}


def _fields(one: Study) -> list[Field]:
    """A study has a value of its own for each option, and each is given by its word."""
    own = one.roll.to_json()
    return [
        form | {"subject": False, "required": False, "default": own.get(form["key"], form["default"])}
        for form in fields(one.options)
    ]
