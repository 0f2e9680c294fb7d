"""The slash commands. Each writes a line from its fields, and the table does the rest."""

import logging
from collections.abc import Callable
from functools import partial

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, Text
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.discord import calls, fights, games, hosting, mentions
from paravent.discord.context import Answer, Caller
from paravent.discord.games import ANY_ROLL, CHARACTER, MORE, as_character, character, dressed
from paravent.discord.showing import PAGES, play, replies
from paravent.discord.slash import CHOICES, COMMANDS, Field, Slash, Type, Values, quoted
from paravent.lines.words import AS, ODDS, ROLL, SECRET
from paravent.notation.macro_lists import as_json
from paravent.notation.macros import Macro, Macros
from paravent.rules.fights.autoplay import AGAINST
from paravent.rules.fights.moves import ATTACK
from paravent.rules.sheets.traits import WITH
from paravent.systems import INSTALLED
from paravent.table import language
from paravent.table.session import Upload

_ = Messages(__file__)
_log = logging.getLogger(__name__)

# The commands that have a form of their own here. Any other may ask for a plain one: see `_plain`.
FIGHT, HELP, LOG, MACRO, SET, SHEET, UNSET = map(
    language.word, ("fight", "help", "log", "macro", "set", "sheet", "unset")
)

Piece = Word | Field | Callable[[Caller, Values], str]


def _text(pieces: tuple[Piece, ...], caller: Caller, values: Values) -> str:
    """Words as they are, fields as they were filled, and what each function makes of them."""

    def text(piece: Piece) -> str:
        if isinstance(piece, Field):
            return str(values.get(piece.name, ""))
        return str(piece) if isinstance(piece, Word) else piece(caller, values)

    return " ".join(filter(None, map(text, pieces)))


def _after(*pieces: Piece) -> Callable[[Caller, Values], str]:
    return lambda caller, values: (_text(pieces, caller, values) + " ").lstrip()


def _name(field: Field) -> Piece:
    return lambda _caller, values: quoted(values.get(field.name, ""))


def _line(word: Word, help: Text, fields: tuple[Field, ...], *pieces: Piece, quiet: bool = False) -> Slash:
    def run(caller: Caller, values: Values) -> Answer:
        return play(caller, _text(pieces, caller, values), values.get(FILE.name), quiet=quiet)

    return Slash(word, help, fields, run, quiet=quiet)


def _action(command: Word, action: str, help: Text, fields: tuple[Field, ...], *pieces: Piece, quiet: bool) -> Slash:
    """The subcommand for one of a command's declared actions."""
    word = language.word(command.en, action)
    return _line(word, help, fields, command, word, *pieces, quiet=quiet)


_of_sheet, _of_fight, _of_macro, _of_log = (partial(language.word, one.en) for one in (SHEET, FIGHT, MACRO, LOG))

FILE = Field(Word("file", "fichier"), _.later("The file to read."), Type.ATTACHMENT, required=True)
LINE = Field(
    Word("line", "ligne"), _.later("Any line, like 3d6+2. /help shows more."), required=True, after=_after(), free=True
)


def _roll(caller: Caller, values: Values) -> Answer:
    typed = values[LINE.name].strip()
    line = language.plain(typed)
    secret, marked = values.get(SECRET.en, False), bool(Reader(line).take(SECRET))
    if marked or not language.writes(line):  # a question is no secret roll, but its answer can be kept quiet
        values = {**values, SECRET.en: False}
    whole = dressed(line if values.get(SECRET.en) else typed, values)  # the table may have a macro named `r`
    return play(caller, whole, values.get(FILE.name), quiet=secret or marked or language.is_lookup(line))


_TRAIT = Field(
    Word("trait"), _.later("A skill or other trait. Join several with +."), required=True, after=as_character
)


def _trait(_caller: Caller, values: Values) -> str:
    return games.traits(values.get(_TRAIT.name, ""))


def _as(caller: Caller, values: Values) -> Answer:
    return play(caller, dressed(as_character(caller, values) + _trait(caller, values), values))


_GRID = language.word("grid")
_ASKED = LINE._replace(help=_.later("The roll, as you would write it to roll it."), after=_after(ODDS))
_CHART = Field(Word("chart", "graphique"), _.later("Add the chart. Default: yes."), Type.BOOLEAN)
_QUIET = Field(SECRET, _.later("Only you see the answer."), Type.BOOLEAN)


def _question(word: Word, summary: Text) -> Slash:
    def ask(caller: Caller, values: Values) -> Answer:
        line = f"{word} {language.plain(values[_ASKED.name])}"
        return play(caller, line, quiet=values.get(_QUIET.name, False), chart=values.get(_CHART.name, True))

    return Slash(word, summary, (_ASKED, _CHART, _QUIET), ask)


_TOPIC = Field(Word("topic", "sujet"), _.later("A game, a command or an option."), after=_after(HELP))


def _help(caller: Caller, values: Values) -> Answer:
    if topic := values.get(_TOPIC.name):
        return play(caller, f"{HELP} {topic}", quiet=True)
    return hosting.guide(private=True)


_WHO = CHARACTER._replace(help=_.later("The character."), required=True)
_PLAYER = Field(Word("player", "joueur"), _.later("Who plays it."), Type.USER, required=True)


def _player(caller: Caller, values: Values) -> str:
    return mentions.seated(caller, values[_PLAYER.name])


PASTE = Slash(Word("paste", "colle"), _.later("Bring a character by pasting its stat block, which nobody else sees."))


def pasted(text: str, caller: Caller) -> Answer:
    """What was written in the box that `PASTE` opens."""
    return play(
        caller, f"{SHEET} {_of_sheet('import')}", Upload("pasted.txt", text.encode(errors="replace")), quiet=True
    )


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
        after=_after(SHEET, _of_sheet("set"), character),
        free=True,
    )
    raised = _TRAIT._replace(help=_.later("The trait to raise."))
    action = partial(_action, SHEET, quiet=True)
    parts = (
        action("import", _.later("Bring a character: a sheet, a stat block or a Foundry export."), (FILE,)),
        PASTE,
        action("new", _.later("Make a character, step by step."), (name, game), game, _name(name)),
        action("show", _.later("Show a sheet, to you alone."), (CHARACTER,), character),
        action("list", _.later("List the characters."), ()),
        action("use", _.later("Pick the character that you play."), (_WHO,), character),
        action("set", _.later("Change a sheet."), (change, CHARACTER), character, change),
        action(
            "raise", _.later("Spend a character's points to raise a trait."), (raised, CHARACTER), character, _trait
        ),
        action("give", _.later("GM: give a character to a player."), (_WHO, _PLAYER), character, _player, quiet=False),
        action("export", _.later("Get a sheet as a file."), (CHARACTER,), character),
        action("remove", _.later("Remove a character."), (_WHO,), character),
    )
    return Slash(SHEET, _.later("Characters and their sheets."), parts=parts)


def _fight() -> Slash:
    side = Field(
        Word("side", "camp"),
        _.later("Names, with commas between them."),
        required=True,
        after=_after(FIGHT, _of_fight("start")),
        free=True,
    )
    foes = side._replace(word=AGAINST, help=_.later("The other side. A number before a name makes copies."))
    target = Field(
        Word("target", "cible"), _.later("Whom you attack."), required=True, after=_after(AS, character, ATTACK)
    )
    aimed = (AS, character, ATTACK, _name(target))
    weapon = Field(Word("weapon", "arme"), _.later("What you attack with."), after=_after(*aimed, WITH))

    def armed(_caller: Caller, values: Values) -> str:
        return f"{WITH} {quoted(values[weapon.name])}" if weapon.name in values else ""

    action = partial(_action, FIGHT, quiet=False)
    parts = (
        action("start", _.later("GM: start a fight."), (side, foes), side, AGAINST, foes),
        Slash(
            _of_fight("show"),
            _.later("Show the fight, and your moves."),
            (),
            lambda caller, _values: fights.moves(caller),
            quiet=True,
        ),
        _line(ATTACK, _.later("Attack a fighter."), (target, weapon, CHARACTER, MORE), *aimed, armed, MORE),
        action("next", _.later("GM: go on to what comes next."), ()),
        action("end", _.later("GM: end the fight."), ()),
    )
    return Slash(FIGHT, _.later("Fights."), parts=parts)


_SERVER = Field(Word("server", "serveur"), _.later("The macros that all the server's channels share."), Type.BOOLEAN)


def _on_macros(action: str, help: Text, fields: tuple[Field, ...], *pieces: Piece) -> Slash:
    word, reads = _of_macro(action), action in ("list", "export")

    def run(caller: Caller, values: Values) -> Answer:
        line, upload = _text((MACRO, word, *pieces), caller, values), values.get(FILE.name)
        if values.get(_SERVER.name):
            return _for_server(caller, line, upload, changes=not reads)
        return play(caller, line, upload, quiet=True)

    return Slash(word, help, (*fields, _SERVER), run, quiet=reads)


def _for_server(caller: Caller, line: str, upload: Upload | None, *, changes: bool) -> Answer:
    result = caller.play_for_server(line, upload, changes=changes)
    if result.fields.get("replayed"):
        return []
    # No number and no button: the entry is in another table's log.
    shown = result.adding(_("For every channel of this server."), id=None)
    return replies(shown, private=not changes, pages=1 if changes else PAGES)


def _share(caller: Caller, _values: Values) -> Answer:
    held = caller.session.play(f"{MACRO} {_of_macro('list')}", caller.seat).macros
    if not (common := [Macro(**{key: row[key] for key in Macro._fields}) for row in held if row["seat"] is None]):
        raise ParaventError(Code.NOT_FOUND, _("This channel has no macro to share."))
    upload = Upload("macros.json", as_json(Macros(common)).encode())
    return _for_server(caller, f"{MACRO} {_of_macro('import')}", upload, changes=True)


def _macro() -> Slash:
    pattern = Field(Word("pattern", "motif"), _.later("What you will type. It has no spaces."), required=True)
    body = Field(Word("body", "contenu"), _.later("What it stands for."), required=True)
    regex = Field(Word("regex"), _.later("The pattern is a regular expression."), Type.BOOLEAN)
    which = Field(
        Word("macro"), _.later("Its pattern or its number."), required=True, after=_after(MACRO, _of_macro("remove"))
    )

    def spaceless(_caller: Caller, values: Values) -> str:
        if len(values[pattern.name].split()) != 1:
            raise ParaventError(Code.MACRO, _("A macro's pattern has no spaces."))
        return f"{values[pattern.name].strip()} {values[body.name]}" + (" True" if values.get(regex.name) else "")

    parts = (
        _on_macros("add", _.later("Add a macro."), (pattern, body, regex), spaceless),
        _on_macros("list", _.later("List the macros."), ()),
        _on_macros("remove", _.later("Remove a macro."), (which,), which),
        _on_macros("import", _.later("Add the macros of a file."), (FILE,)),
        _on_macros("export", _.later("Get the macros as a file."), ()),
        Slash(Word("share", "partage"), _.later("Copy this channel's macros to the whole server."), (), _share),
    )
    return Slash(MACRO, _.later("Shortcuts for lines."), parts=parts)


def _table(url: str) -> Slash:
    option = Field(Word("option"), _.later("The option."), required=True, after=_after(SET))
    value = Field(Word("value", "valeur"), _.later("Its value."), after=_after(SET, option))
    form = Field(
        Word("file", "fichier"), _.later("Get all of it as a file."), choices=(_of_log("markdown"), _of_log("csv"))
    )

    def history(caller: Caller, values: Values) -> Answer:
        return play(caller, f"{LOG} {_of_log('export')} {values[form.name]}" if values else str(LOG), quiet=True)

    parts = (
        *hosting.commands(url),
        _line(SET, _.later("GM: set the language, or a default for the rolls."), (option, value), SET, option, value),
        _line(UNSET, _.later("GM: remove a setting."), (option._replace(after=_after(UNSET)),), UNSET, option),
        Slash(LOG, _.later("What was played here."), (form,), history, quiet=True),
    )
    return Slash(language.word("table"), _.later("This channel's table."), parts=parts)


def likely_private(slash: Slash, values: Values) -> bool:
    """Who should see that the bot is thinking, and so how the command was filled in, before the table has answered."""
    line = language.plain(values.get(LINE.name, ""))
    return slash.quiet or values.get(SECRET.en) is True or language.is_private(line, asked=slash.word in (ODDS, _GRID))


def _plain(command: language.Command, summary: Text) -> Slash:
    """For a command that only asks for a slash command: one field takes the rest of its line."""
    rest = LINE._replace(help=summary, required=False, after=_after(command.word))
    fields = (rest, FILE._replace(required=False)) if command.upload else (rest,)
    return _line(command.word, summary, fields, command.word, rest, quiet=language.is_private(command.word.en))


def every(url: str) -> list[Slash]:
    """`url` is where the same tables are served to browsers."""
    options = MORE._replace(
        help=_.later("The roll's options, as in a line."), after=_after(AS, character, _trait), free=True
    )
    commands = [
        Slash(
            ROLL,
            _.later("Roll dice, or play any other line."),
            (LINE, *ANY_ROLL, FILE._replace(required=False)),
            _roll,
        ),
        Slash(AS, _.later("Roll a trait of your character."), (_TRAIT, options, CHARACTER, *ANY_ROLL), _as),
        _question(ODDS, _.later("The chances of a roll.")),
        _question(_GRID, _.later("The chances of a roll over one or two ranges, like 1..6d6 vs 7..12.")),
        *calls.COMMANDS,
        _sheet(),
        _fight(),
        _macro(),
        _table(url),
        Slash(HELP, _.later("How to use paravent."), (_TOPIC,), _help, quiet=True),
        *(_plain(command, command.slash) for command in language.commands() if command.slash),
    ]
    for slash in map(games.command, INSTALLED):
        if len(commands) < COMMANDS and all(slash.name != other.name for other in commands):
            commands.append(slash)
        else:
            _log.warning(_("The game “{name}” gets no command of its own. “/roll” plays it.", name=slash.name))
    for slash in (deed for system in INSTALLED for deed in games.deeds(system)):
        if len(commands) < COMMANDS and all(slash.name != other.name for other in commands):
            commands.append(slash)
    return commands
