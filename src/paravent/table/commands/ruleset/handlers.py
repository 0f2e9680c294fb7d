"""The `ruleset` line."""

from collections.abc import Callable, Iterator
from typing import Any

from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.files import parse_toml
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.words import Word, fold, hint, is_slip, shortened
from paravent.lines.help import usage
from paravent.rules.catalogue import Catalogue
from paravent.rules.options import DICE, Option
from paravent.rules.sheets.layout import Data, Fault, fault
from paravent.rules.sheets.rulesets import Ruleset, examples, read_ruleset, shipped
from paravent.rules.sheets.sections import ROLLS, SYSTEM
from paravent.rules.system import System
from paravent.table import command, files
from paravent.table.characters import reading, showing, words
from paravent.table.characters import repository as characters
from paravent.table.command import Candidates
from paravent.table.commands.ruleset import switching
from paravent.table.commands.sheet.exporting import file_stem
from paravent.table.context import Context, games_with
from paravent.table.documents import PREDATES, RULESET_SOURCE, SETTING

_ = Messages(__file__)


def ruleset(context: Context, reader: Reader) -> Result:
    return _HANDLERS[words.SHOW if reader.done else reader.expect(*words.OF_RULESET)](context, reader)


def library(games: Catalogue) -> dict[str, str]:
    return {name: text for system in games for name, text in shipped(system).items()} | examples()


def read(context: Context, text: str) -> Ruleset:
    data = parse_toml(text)
    try:
        if not any(word.matches(key) for key in data for word in (ROLLS, DICE)):
            for key in (key for key in data if any(is_slip(fold(key), form) for form in ROLLS.forms)):
                raise fault((key,), _("no such key.") + hint(key, [ROLLS]))
            return read_ruleset(data, _installed_game(context, data))
        from paravent.rules.homebrew.games import read_game

        joined = _installed_game(context, data) if any(map(SYSTEM.matches, data)) else None
        return read_game(text, data, context.installed, joined, command.words())
    except Fault as error:
        raise error.within(text) from None


def _installed_game(context: Context, data: Data) -> System:
    """The table's own game would leave with the ruleset that this one replaces."""
    system = reading.game_of(context, data)
    if context.installed.find(system.word.en) is None:
        message = _("“{name}” is a game in a file, which no other file can add to.", name=system.word)
        raise fault((SYSTEM.en,), message)
    return system


def _game_of(games: Catalogue, one: Ruleset) -> System:
    return characters.game_named(games_with(games, one.game), one.system)


def own_games(context: Context, one: Ruleset) -> tuple[System, ...]:
    """One for each of its rolls."""
    return games_with(context.installed, one.game).own if one.game else ()


def _take_shipped(context: Context, reader: Reader) -> str | None:
    texts = library(context.games)
    word = reader.take(*map(Word, texts))
    return texts[word.en] if word else None


def _shipped(context: Context, reader: Reader) -> str:
    if text := _take_shipped(context, reader):
        reader.finish()
        return text
    listed = _("These come with paravent: {names}.", names=", ".join(library(context.games)))
    if reader.done:
        raise reader.error(Code.MISSING, listed)
    message = _("No ruleset is named “{name}”.", name=shortened(reader.peek())) + hint(
        reader.peek(), library(context.games)
    )
    raise reader.error(Code.NOT_FOUND, f"{message} {listed}")


def read_shipped(context: Context, reader: Reader) -> Ruleset:
    return read(context, _shipped(context, reader))


def _none() -> str:
    return _("This table has no ruleset. “ruleset list” shows those that come with paravent.")


def _options(system: System) -> dict[str, Option[Any]]:
    """The options of a game, by word."""
    kind = system.sheet
    of_rolls = (option for roll in system.rolls for option in roll.options.values())
    of_parts = (*(kind.settings if kind else ()), *(system.fight.settings if system.fight else ()))
    return {option.word.en: option for option in (*of_rolls, *of_parts)}


def options_of(games: Catalogue, one: Ruleset) -> str:
    by_word = _options(_game_of(games, one))
    return ", ".join(by_word[word].write(by_word[word].parse(text)) for word, text in one.defaults.items())


def _rows(games: Catalogue, one: Ruleset) -> Iterator[tuple[str, list[str]]]:
    kind = _game_of(games, one).sheet
    yield _("Options"), [options_of(games, one)]
    if kind:
        layout, blank = kind.layout(), kind.new(one.name)
        for key, held in one.template.items():
            field = layout.field((key,))
            if getattr(field, "under", ""):
                yield field.label.capitalize(), [reading.about(head, ", ".join(below)) for head, below in held.items()]
            else:
                yield field.label.capitalize(), [showing.written(field, held)]
        budgets = (f"{layout.field((key,)).label} {blank.worth(n * kind.point)}" for key, n in one.points.items())
        yield _("Points"), [", ".join(budgets)]
        named = ((showing.label(blank, path) if path[1:] else path[0], text) for path, text in one.house.derived)
        yield _("House formulas"), [f"{name} = {text}" for name, text in named]
    yield _("Macros"), [f"{pattern} → {body}" for pattern, body, _regex in one.macros]


def shown(context: Context, one: Ruleset) -> Result:
    system, own = _game_of(context.installed, one), own_games(context, one)
    rolls = [usage(roll).removesuffix(" …") for game in own for roll in game.rolls]
    rows = [
        [label * (place == 0), text]
        for label, texts in [(_("Rolls"), rolls), *_rows(context.installed, one)]
        for place, text in enumerate(texts)
        if text
    ]
    body = "\n\n".join(filter(None, [one.description, columns(rows)]))
    about = one._replace(game="").to_json() | ({"rolls": [game.word.en for game in own]} if own else {})
    return Result({"ruleset": about}, Display(one.name if system in own else f"{one.name} · {system.title}", body=body))


def _show(context: Context, reader: Reader) -> Result:
    one = characters.ruleset_of(context) if reader.done else read_shipped(context, reader)
    return shown(context, one) if one else say(_none(), ruleset=None)


def _list(context: Context, reader: Reader) -> Result:
    reader.finish()
    found = {name: read(context, text) for name, text in library(context.games).items()}
    rows = [(name, _game_of(context.installed, one).title, one.name) for name, one in found.items()]
    listed = [
        {"name": name, "system": one.system, "title": one.name, "description": one.description}
        | ({"own": True} if one.game else {})
        for name, one in found.items()
    ]
    how = _("“ruleset use NAME” takes one, and “ruleset import” brings your own.")
    return Result({"rulesets": listed}, Display(body=columns(rows), notes=(how,)))


def _adopt(context: Context, text: str) -> Result:
    one, old = read(context, text), characters.ruleset_of(context)
    switching.switch(context, one)
    context.documents.put(RULESET_SOURCE, "", text)
    own = context.documents.all(SETTING)
    options = _options(characters.game_named(context.games, one.system))
    kept = [options[word].word for word, value in one.defaults.items() if own.get(word) not in (None, value)]
    notes = [
        _("The table's own “{option}” still stands: “unset” gives way to the ruleset.", option=word) for word in kept
    ]
    if context.documents.of(PREDATES):
        notes.insert(0, _("“ruleset remove clean” takes it off again."))
    notes += _set_aside(context, old)
    answer = shown(context, one).adding(_("This table now plays with this ruleset."), *notes, settings=context.defaults)
    if context.seat.local:  # the line may hold a path of this machine
        context.entry.privately(answer, line=False)
    return answer


def _set_aside(context: Context, old: Ruleset | None) -> list[str]:
    gone = old and old.game and not context.games.find(old.system) and switching.keys_of(context, old)
    return [_("Characters of “{name}” are kept, for when that game is back.", name=old.name)] if old and gone else []


def _use(context: Context, reader: Reader) -> Result:
    context.rights.require_gm()
    return _adopt(context, _shipped(context, reader))


def _import(context: Context, reader: Reader) -> Result:
    context.rights.require_gm()
    return _adopt(context, reading.text_of(files.received(context, reader)))


def _export(context: Context, reader: Reader) -> Result:
    text = _take_shipped(context, reader) or context.documents.get(RULESET_SOURCE)
    if text is None:
        raise ParaventError(Code.NOT_FOUND, _none())
    return files.deliver(context, reader, f"{file_stem(read(context, text).name)}.toml", text, "application/toml")


def _remove(context: Context, reader: Reader) -> Result:
    context.rights.require_gm()
    clean = bool(reader.take(switching.CLEAN))
    reader.finish([switching.CLEAN])
    old = characters.ruleset_of(context)
    if old is None:
        raise ParaventError(Code.NOT_FOUND, _none())
    way_back = _("To leave nothing of it on characters from before it: “undo”, then “ruleset remove clean”.")
    notes = [way_back] if context.documents.of(PREDATES) else []
    switching.switch(context, None, clean=clean)
    context.documents.delete(RULESET_SOURCE)
    if aside := _set_aside(context, old):
        return say(_("“{name}” is removed.", name=old.name), ruleset=None).adding(*aside)
    if clean:
        said = _("“{name}” is removed. Characters from before it are back to their own sheets.", name=old.name)
        return say(said, ruleset=None)
    said = _("“{name}” is removed. Characters keep the values that it gave them.", name=old.name)
    return say(said, ruleset=None).adding(*notes)


_HANDLERS: dict[Word, Callable[[Context, Reader], Result]] = {
    words.SHOW: _show,
    words.LIST: _list,
    words.USE: _use,
    words.IMPORT: _import,
    words.EXPORT: _export,
    words.REMOVE: _remove,
}


def complete(context: Context, typed: list[str]) -> Candidates:
    if len(typed) == 1 and any(word.matches(typed[0]) for word in (words.USE, words.SHOW, words.EXPORT)):
        return library(context.games)
    if len(typed) == 1 and words.REMOVE.matches(typed[0]):
        return [switching.CLEAN]
    return () if typed else words.OF_RULESET
