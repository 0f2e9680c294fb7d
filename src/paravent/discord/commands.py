"""The slash commands. Each writes a line from its fields, and the table does the rest."""

import logging
from collections.abc import Callable
from functools import partial

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, Text
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.discord import fights, games, hosting
from paravent.discord.context import Answer, Person, Visit
from paravent.discord.games import ANY_ROLL, CHARACTER, MORE, as_character, character, dressed
from paravent.discord.showing import PAGES, play, replies
from paravent.discord.slash import CHOICES, COMMANDS, Field, Slash, Type, Values, quoted
from paravent.lines.commands import AS, DUEL, FIGHT, HELP, LOG, MACRO, ODDS, ROLL, SECRET, SET, SHEET, SIMULATE, UNSET
from paravent.notation.macro_lists import as_json
from paravent.notation.macros import Macro, Macros
from paravent.rules.fights.autoplay import AGAINST
from paravent.rules.fights.moves import ATTACK
from paravent.rules.sheets.sheet import WITH
from paravent.systems import INSTALLED
from paravent.table.characters import words
from paravent.table.commands import log
from paravent.table.commands import macro as macros
from paravent.table.context import Upload
from paravent.table.dispatch import writes
from paravent.table.fights.words import END, NEXT, SHOW, START

_ = Messages(__file__)
_log = logging.getLogger(__name__)

Piece = Word | Field | Callable[[Visit, Values], str]


def _text(pieces: tuple[Piece, ...], visit: Visit, values: Values) -> str:
    """Words as they are, fields as they were filled, and what each function makes of them."""

    def text(piece: Piece) -> str:
        if isinstance(piece, Field):
            return str(values.get(piece.name, ""))
        return str(piece) if isinstance(piece, Word) else piece(visit, values)

    return " ".join(filter(None, map(text, pieces)))


def _after(*pieces: Piece) -> Callable[[Visit, Values], str]:
    return lambda visit, values: (_text(pieces, visit, values) + " ").lstrip()


def _name(field: Field) -> Piece:
    return lambda _visit, values: quoted(values.get(field.name, ""))


def _line(word: Word, help: Text, fields: tuple[Field, ...], *pieces: Piece, quiet: bool = False) -> Slash:
    def run(visit: Visit, values: Values) -> Answer:
        return play(visit, _text(pieces, visit, values), values.get(FILE.name), quiet=quiet)

    return Slash(word, help, fields, run, quiet=quiet)


FILE = Field(Word("file", "fichier"), _.later("The file to read."), Type.ATTACHMENT, required=True)
LINE = Field(
    Word("line", "ligne"), _.later("Any line, like 3d6+2. /help shows more."), required=True, after=_after(), free=True
)


def _roll(visit: Visit, values: Values) -> Answer:
    line = values[LINE.name].strip().removeprefix("!")
    secret, opening = values.get(SECRET.en, False), Reader(line).take(HELP, LOG, SECRET)
    if opening is SECRET or not writes(line):  # a question is no secret roll, but its answer can be kept quiet
        values = {**values, SECRET.en: False}
    return play(visit, dressed(line, values), values.get(FILE.name), quiet=secret or opening is not None)


_TRAIT = Field(
    Word("trait"), _.later("A skill or other trait. Join several with +."), required=True, after=as_character
)


def _trait(_visit: Visit, values: Values) -> str:
    return games.traits(values.get(_TRAIT.name, ""))


def _as(visit: Visit, values: Values) -> Answer:
    return play(visit, dressed(as_character(visit, values) + _trait(visit, values), values))


_ASKED = LINE._replace(help=_.later("The roll, as you would write it to roll it."), after=_after(ODDS))
_CHART = Field(Word("chart", "graphique"), _.later("Add the chart. Default: yes."), Type.BOOLEAN)
_QUIET = Field(SECRET, _.later("Only you see the answer."), Type.BOOLEAN)


def _odds(visit: Visit, values: Values) -> Answer:
    line = f"{ODDS} {values[_ASKED.name].strip().removeprefix('!')}"
    return play(visit, line, quiet=values.get(_QUIET.name, False), chart=values.get(_CHART.name, True))


_TOPIC = Field(Word("topic", "sujet"), _.later("A game, a command or an option."), after=_after(HELP))


def _help(visit: Visit, values: Values) -> Answer:
    if topic := values.get(_TOPIC.name):
        return play(visit, f"{HELP} {topic}", quiet=True)
    return hosting.guide(private=True)


_WHO = CHARACTER._replace(help=_.later("The character."), required=True)
_PLAYER = Field(Word("player", "joueur"), _.later("Who plays it."), Type.USER, required=True)


def _player(visit: Visit, values: Values) -> str:
    player: Person = values[_PLAYER.name]
    visit.session.look(
        visit.seat, lambda context: context.rights.require_gm()
    )  # before a seat is made for someone else
    return quoted(visit.session.identify(player.identity, player.name).name)


PASTE = Slash(Word("paste", "colle"), _.later("Bring a character by pasting its stat block, which nobody else sees."))


def pasted(text: str, visit: Visit) -> Answer:
    """What was written in the box that `PASTE` opens."""
    return play(visit, f"{SHEET} {words.IMPORT}", Upload("pasted.txt", text.encode(errors="replace")), quiet=True)


def _sheet() -> Slash:
    with_sheets = tuple(system.word for system in INSTALLED if system.sheet)
    name = Field(Word("name", "nom"), _.later("The character's name."), required=True)
    game = Field(
        Word("game", "jeu"), _.later("Its game."), required=True, choices=with_sheets * (len(with_sheets) <= CHOICES)
    )
    change = Field(
        Word("change", "changement"),
        _.later("What changes, then its value: a counter, a trait or the state. +1 and -1 add to a number."),
        required=True,
        after=_after(SHEET, words.SET, character),
        free=True,
    )
    line = partial(_line, quiet=True)
    parts = (
        line(
            words.IMPORT,
            _.later("Bring a character: a sheet, a stat block or a Foundry export."),
            (FILE,),
            SHEET,
            words.IMPORT,
        ),
        PASTE,
        line(words.NEW, _.later("Make a character, step by step."), (name, game), SHEET, words.NEW, game, _name(name)),
        line(words.SHOW, _.later("Show a sheet, to you alone."), (CHARACTER,), SHEET, words.SHOW, character),
        line(words.LIST, _.later("List the characters."), (), SHEET, words.LIST),
        line(words.USE, _.later("Pick the character that you play."), (_WHO,), SHEET, words.USE, character),
        line(words.SET, _.later("Change a sheet."), (change, CHARACTER), SHEET, words.SET, character, change),
        _line(
            words.GIVE,
            _.later("GM: give a character to a player."),
            (_WHO, _PLAYER),
            SHEET,
            words.GIVE,
            character,
            _player,
        ),
        line(words.EXPORT, _.later("Get a sheet as a file."), (CHARACTER,), SHEET, words.EXPORT, character),
        line(words.REMOVE, _.later("Remove a character."), (_WHO,), SHEET, words.REMOVE, character),
    )
    return Slash(SHEET, _.later("Characters and their sheets."), parts=parts)


def _fight() -> Slash:
    side = Field(
        Word("side", "camp"),
        _.later("Names, with commas between them."),
        required=True,
        after=_after(FIGHT, START),
        free=True,
    )
    foes = side._replace(word=AGAINST, help=_.later("The other side. A number before a name makes copies."))
    target = Field(
        Word("target", "cible"), _.later("Whom you attack."), required=True, after=_after(AS, character, ATTACK)
    )
    aimed = (AS, character, ATTACK, _name(target))
    weapon = Field(Word("weapon", "arme"), _.later("What you attack with."), after=_after(*aimed, WITH))

    def armed(_visit: Visit, values: Values) -> str:
        return f"{WITH} {quoted(values[weapon.name])}" if weapon.name in values else ""

    parts = (
        _line(START, _.later("GM: start a fight."), (side, foes), FIGHT, START, side, AGAINST, foes),
        Slash(
            SHOW,
            _.later("Show the fight, and your moves."),
            (),
            lambda visit, _values: fights.moves(visit),
            quiet=True,
        ),
        _line(ATTACK, _.later("Attack a fighter."), (target, weapon, CHARACTER, MORE), *aimed, armed, MORE),
        _line(NEXT, _.later("GM: go on to what comes next."), (), FIGHT, NEXT),
        _line(END, _.later("GM: end the fight."), (), FIGHT, END),
    )
    return Slash(FIGHT, _.later("Fights."), parts=parts)


_SERVER = Field(Word("server", "serveur"), _.later("The macros that all the server's channels share."), Type.BOOLEAN)


def _on_macros(word: Word, help: Text, fields: tuple[Field, ...], *pieces: Piece) -> Slash:
    reads = word in (macros.LIST, macros.EXPORT)

    def run(visit: Visit, values: Values) -> Answer:
        line, upload = _text((MACRO, word, *pieces), visit, values), values.get(FILE.name)
        if values.get(_SERVER.name):
            return _for_server(visit, line, upload, changes=not reads)
        return play(visit, line, upload, quiet=True)

    return Slash(word, help, (*fields, _SERVER), run, quiet=reads)


def _for_server(visit: Visit, line: str, upload: Upload | None, *, changes: bool) -> Answer:
    result = visit.play_for_server(line, upload, changes=changes)
    if result.fields.get("replayed"):
        return []
    # No number and no button: the entry is in another table's log.
    shown = result.adding(_("For every channel of this server."), id=None)
    return replies(shown, private=not changes, pages=1 if changes else PAGES)


def _share(visit: Visit, _values: Values) -> Answer:
    held = visit.session.play(f"{MACRO} {macros.LIST}", visit.seat).macros
    if not (common := [Macro(**{key: row[key] for key in Macro._fields}) for row in held if row["seat"] is None]):
        raise ParaventError(Code.NOT_FOUND, _("This channel has no macro to share."))
    upload = Upload("macros.json", as_json(Macros(common)).encode())
    return _for_server(visit, f"{MACRO} {macros.IMPORT}", upload, changes=True)


def _macro() -> Slash:
    pattern = Field(Word("pattern", "motif"), _.later("What you will type. It has no spaces."), required=True)
    body = Field(Word("body", "contenu"), _.later("What it stands for."), required=True)
    regex = Field(Word("regex"), _.later("The pattern is a regular expression."), Type.BOOLEAN)
    which = Field(
        Word("macro"), _.later("Its pattern or its number."), required=True, after=_after(MACRO, macros.REMOVE)
    )

    def spaceless(_visit: Visit, values: Values) -> str:
        if len(values[pattern.name].split()) != 1:
            raise ParaventError(Code.MACRO, _("A macro's pattern has no spaces."))
        return f"{values[pattern.name].strip()} {values[body.name]}" + (" True" if values.get(regex.name) else "")

    parts = (
        _on_macros(macros.ADD, _.later("Add a macro."), (pattern, body, regex), spaceless),
        _on_macros(macros.LIST, _.later("List the macros."), ()),
        _on_macros(macros.REMOVE, _.later("Remove a macro."), (which,), which),
        _on_macros(macros.IMPORT, _.later("Add the macros of a file."), (FILE,)),
        _on_macros(macros.EXPORT, _.later("Get the macros as a file."), ()),
        Slash(Word("share", "partage"), _.later("Copy this channel's macros to the whole server."), (), _share),
    )
    return Slash(MACRO, _.later("Shortcuts for lines."), parts=parts)


def _table(url: str) -> Slash:
    option = Field(Word("option"), _.later("The option."), required=True, after=_after(SET))
    value = Field(Word("value", "valeur"), _.later("Its value."), after=_after(SET, option))
    form = Field(Word("file", "fichier"), _.later("Get all of it as a file."), choices=(log.MARKDOWN, log.CSV))

    def history(visit: Visit, values: Values) -> Answer:
        return play(visit, f"{LOG} {log.EXPORT} {values[form.name]}" if values else str(LOG), quiet=True)

    parts = (
        *hosting.commands(url),
        _line(SET, _.later("GM: set the language, or a default for the rolls."), (option, value), SET, option, value),
        _line(UNSET, _.later("GM: remove a setting."), (option._replace(after=_after(UNSET)),), UNSET, option),
        Slash(LOG, _.later("What was played here."), (form,), history, quiet=True),
    )
    return Slash(words.TABLE, _.later("This channel's table."), parts=parts)


def likely_private(slash: Slash, values: Values) -> bool:
    """Who should see that the bot is thinking, and so how the command was filled in, before the table has answered."""
    line = Reader(values.get(LINE.name, "").strip().removeprefix("!"))
    if slash.quiet or values.get(SECRET.en) is True or line.take(SECRET, SHEET, HELP, LOG, DUEL, SIMULATE):
        return True
    names_someone = any(word.matches(typed) for typed in line.text.split() for word in (AS, ATTACK))
    return names_someone and (slash.word is ODDS or not writes(line.line))


def every(url: str) -> list[Slash]:
    """`url` is where the same tables are served to browsers."""
    options = MORE._replace(
        help=_.later("The roll's options, as in a line."), after=_after(AS, character, _trait), free=True
    )
    commands = [
        Slash(
            ROLL,
            _.later("Roll dice, or play any other line."),
            (LINE, ANY_ROLL[1], FILE._replace(required=False)),
            _roll,
        ),
        Slash(AS, _.later("Roll a trait of your character."), (_TRAIT, options, CHARACTER, *ANY_ROLL), _as),
        Slash(ODDS, _.later("The chances of a roll."), (_ASKED, _CHART, _QUIET), _odds),
        _sheet(),
        _fight(),
        _macro(),
        _table(url),
        Slash(HELP, _.later("How to use paravent."), (_TOPIC,), _help, quiet=True),
    ]
    for slash in map(games.command, INSTALLED):
        if len(commands) < COMMANDS and all(slash.name != other.name for other in commands):
            commands.append(slash)
        else:
            _log.warning(_("The game “{name}” gets no command of its own. “/roll” plays it.", name=slash.name))
    return commands
