"""`set` and `unset`: the table's defaults for the games' options, and its own settings."""

import re
from collections.abc import Collection
from typing import Any

from paravent.base.columns import columns
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, speaking
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.topics import Example, Topic
from paravent.base.words import Word, fold, unknown_word
from paravent.rules.catalogue import Catalogue
from paravent.rules.kinds import named
from paravent.rules.options import Option
from paravent.rules.system import System
from paravent.table.characters import repository as characters
from paravent.table.command import Candidates, Command
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, SETTING
from paravent.table.fights import repository as fights
from paravent.table.fights.words import GUIDED
from paravent.table.permissions import PLAYER_UNDO, TYPED_DICE

_ = Messages(__file__)

SET = Word("set", "règle", "régler")
UNSET = Word("unset", "oublie", "oublier")
LANGUAGE = Option(
    Word("language", "langue", "lang"),
    named(Word("en", "en", "english", "anglais"), Word("fr", "fr", "french", "français")),
    _.later("The language of the table's answers."),
    None,
)

_OPTION = re.compile(r"-{0,2}([^ =]+) *=?")


def known(games: Collection[System] | Catalogue) -> dict[str, list[Option[Any]]]:
    """What can be set, by English word. Several games may share a word."""
    of_rolls = (option for game in games for roll in game.rolls for option in roll.options.values() if option.setting)
    of_sheets = (option for game in games if game.sheet for option in game.sheet.settings)
    of_fights = (option for kind in map(fights.kind_of, games) for option in kind.settings)
    found: dict[str, list[Option[Any]]] = {}
    for option in dict.fromkeys((*of_rolls, *of_sheets, *of_fights, GUIDED, LANGUAGE, PLAYER_UNDO, TYPED_DICE)):
        found.setdefault(option.word.en, []).append(option)
    return found


def _read_word(context: Context, reader: Reader) -> list[Option[Any]]:
    settable = known(context.games)
    found = _OPTION.match(reader.text, reader.at)
    typed = fold(found[1]) if found else ""
    for options in settable.values():
        if found and any(typed in option.word.forms for option in options):
            reader.move(found.end())
            return options
    words = [options[0].word for options in settable.values()]
    listed = _("A table can set: {words}.", words=", ".join(map(str, words)))
    if reader.done:
        raise reader.error(Code.MISSING, listed)
    if any(typed in option.word.forms for roll in context.games.rolls() for option in roll.options.values()):
        raise reader.error(Code.USAGE, _("“{option}” is given roll by roll.", option=reader.peek()) + " " + listed)
    unknown = unknown_word(reader.peek(), words, reader.span(), reader.line)
    raise ParaventError(unknown.code, f"{unknown.message} {listed}", unknown.at, unknown.line)


def set_(context: Context, reader: Reader) -> Result:
    if reader.done:
        return _listed(context)
    context.rights.require_gm()
    options = _read_word(context, reader)
    start = reader.at
    for option in options:  # each roll that takes the word must be able to read the value
        reader.move(start)
        value = option.read(reader)
        reader.finish(option.kind.words)
    option = options[-1]
    dropped = _displaced(context, option.word.en, value)
    for word in dropped:
        _drop(context, word)
    with speaking("en"):
        context.documents.put(SETTING, option.word.en, option.kind.write(value))
    with speaking(value if option is LANGUAGE else None):
        said = say(_("This table now plays with: {option}", option=option.write(value)), settings=context.defaults)
        return said.adding(*(_("“{option}” is no longer set.", option=word) for word in dropped))


def _displaced(context: Context, word: str, value: Any) -> list[Word]:
    """The table's other defaults that this one takes the place of."""
    found: dict[str, Word] = {}
    for roll in context.games.rolls():
        settings = {option.word.en: option for option in roll.options.values() if option.setting}
        for other, text in context.defaults.items():
            if other != word and word in settings and other in settings:
                rival = settings[other]
                if roll.displaces({settings[word].name: value}, rival.name, rival.parse(text)):
                    found[other] = rival.word
    return list(found.values())


def unset(context: Context, reader: Reader) -> Result:
    context.rights.require_gm()
    word = _read_word(context, reader)[0].word
    reader.finish()
    if word.en not in context.defaults:
        return say(_("“{option}” was not set.", option=word), settings=context.defaults)
    _drop(context, word)
    return say(_("“{option}” is no longer set.", option=word), settings=context.defaults)


def _drop(context: Context, word: Word) -> None:
    context.documents.delete(SETTING, word.en)
    if word.en in context.defaults:  # the ruleset has it too
        context.documents.put(SETTING, word.en, None)


def _own(context: Context) -> dict[str, list[Option[Any]]]:
    """Those that are set, and those of the games played here: the table's, its ruleset's and its characters'."""
    ruleset = characters.ruleset_of(context)
    sheets = (data["system"] for data in context.documents.all(CHARACTER).values())
    played = {context.system, ruleset and ruleset.system, *sheets}
    games = [system for system in context.games if system.word.en in played]
    own = known(games or context.games)
    every = known(context.games).items()
    return {word: own.get(word, options) for word, options in every if word in own or word in context.defaults}


def _listed(context: Context) -> Result:
    defaults = context.defaults
    rows = [
        (
            option.word,
            option.kind.write(option.parse(defaults[word])) if word in defaults else "·",
            option.kind.placeholder or "|".join(map(str, option.kind.words)),
        )
        for word, (option, *_others) in _own(context).items()
    ]
    heading = _("This table's settings. “set OPTION VALUE” changes one, and “help OPTION” explains it.")
    return say(f"{heading}\n{columns(rows)}", settings=defaults)


def _after_set(context: Context, words: list[str]) -> Candidates:
    options = [options[0] for options in known(context.games).values()]
    if not words:
        return [option.word for option in options]
    return [word for option in options if option.word.matches(" ".join(words)) for word in option.kind.words]


def _after_unset(context: Context, words: list[str]) -> Candidates:
    return (
        () if words else [options[0].word for word, options in known(context.games).items() if word in context.defaults]
    )


Command(
    SET,
    run=set_,
    complete=_after_set,
    help=Topic(
        SET,
        _.later("Give the table its defaults and its language. Only the GM may."),
        forms=(
            (_.later("set"), _.later("List what can be set, and what is.")),
            (_.later("set OPTION VALUE"), _.later("A default for every roll that takes it. The line still wins.")),
            (_.later("unset OPTION"), _.later("Go back to the game's own default.")),
        ),
        examples=(
            Example(_.later("set variant a"), _.later("Fish8 rolls now count twists.")),
            Example(_.later("fish8 4 vs 5 variant none"), _.later("This one does not.")),
            Example(_.later("unset variant"), _.later("Nor do the next ones.")),
        ),
    ),
)

Command(UNSET, run=unset, complete=_after_unset, help=None)
