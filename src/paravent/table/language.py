"""What a front end may know of lines with no table at hand: the commands, their words, and what a line is.

All of it is read from the commands' declarations, so a front end keeps no list of its own.
"""

import re
from collections.abc import Collection

from paravent.base.errors import Code
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.lines.line import unprefixed
from paravent.lines.words import AS, OR, ROLL, SECRET
from paravent.rules.catalogue import Catalogue
from paravent.rules.fights.autoplay import AGAINST
from paravent.rules.fights.moves import ATTACK
from paravent.rules.options import DICE
from paravent.rules.sheets.sections import COUNTERS, INVENTORY, NAME, NOTES, STATE, UNIQUE
from paravent.rules.sheets.traits import WITH
from paravent.table import dispatch
from paravent.table.characters.gm_notes import GM_NOTES
from paravent.table.characters.words import NONE, TABLE
from paravent.table.command import COMMANDS, Access, Secrecy, find
from paravent.table.command import Command as Command
from paravent.table.dispatch import writes as writes
from paravent.table.fights.words import KEEP
from paravent.table.prompts import ID

_LINKING = (COUNTERS, GM_NOTES, INVENTORY, NOTES, AGAINST, DICE, ID, KEEP, NAME, NONE, OR, STATE, TABLE, UNIQUE, WITH)
_DICE = re.compile(
    r"\(*[0-9]*(d[0-9%\[$]|du[0-9]|l[un]*\[)|\(*[0-9]+d(?![a-z]{2})|(repeat|floor|ceil|round)\(", re.IGNORECASE
)


def commands() -> list[Command]:
    """In the order of a menu: rolling, the questions, the rest, and help."""
    return sorted(COMMANDS.values(), key=lambda one: (one.word is not ROLL, not one.figure, one.help is None))


def openers() -> list[Word]:
    return [one.word for one in COMMANDS.values()]


def _opening(line: str) -> Command | None:
    """The command that a line names first."""
    return find(Reader(unprefixed(line)).peek())


def plain(line: str) -> str:
    """A line without the `!` or the `/r` that habit puts before it. `/gmroll` becomes `secret`."""
    return unprefixed(line).strip().removeprefix("!").strip()


def without_label(line: str) -> tuple[str, str]:
    """A line up to its `#`, and the label that follows. A malformed one is refused."""
    label = dispatch.read(line).line.label or ""
    before = line.rstrip().removesuffix(label).rstrip()
    return (before[:-1].rstrip(), label) if before.endswith("#") else (line, "")


def word(english: str, action: str | None = None) -> Word:
    """A command's word, one of its actions, or a linking word like `id`."""
    if action:
        return next(one for one in COMMANDS[english].actions if one.matches(action))
    return COMMANDS[english].word if english in COMMANDS else next(one for one in _LINKING if one.en == english)


def vocabulary() -> dict[str, str]:
    """Each word in the reader's language, by its English. An action is also found as `fight remove`."""
    actions = {f"{one.word.en} {action.en}": action for one in commands() for action in one.actions}
    # Commands share some actions' English but not their French: alone, such a word is the sheet's.
    alone = (*reversed(actions.values()), *COMMANDS["sheet"].actions, *(one.word for one in commands()), *_LINKING)
    return {key: str(one) for key, one in (actions | {one.en: one for one in alone}).items()}


def is_roll(line: str) -> bool:
    """Whether a line only rolls, and so needs no table. A malformed one is refused."""
    return dispatch.read(line).command.word in (ROLL, SECRET)


def only_rolls(line: str) -> bool:
    """Like `is_roll`, from its first word alone. A character's roll counts, and nothing is refused."""
    return (command := _opening(line)) is None or command.word in (ROLL, SECRET, AS)


def changing(line: str) -> Word | None:
    """The command by which a line may roll or change something; None for a question. A malformed one is refused."""
    command = dispatch.read(line).command
    return command.word if command.access is Access.WRITE else None


def is_lookup(line: str) -> bool:
    """Whether a line only reads something out for its author, like `help`."""
    return (command := _opening(line)) is not None and command.access is Access.READ


def is_private(line: str, *, asked: bool = False) -> bool:
    """Whether other seats had better not read a line, before the table has answered it. `asked`: it is for `odds`."""
    command = _opening(line)
    if command and (command.secrecy is Secrecy.ALWAYS or is_lookup(line) or _pits_characters(command)):
        return True
    names_someone = any(one.matches(typed) for typed in Reader(line).text.split() for one in (AS, ATTACK))
    return names_someone and (asked or not writes(line))


def _pits_characters(command: Command) -> bool:
    return command.names and command.access is Access.HEAVY


def is_unmistakable(line: str, games: Catalogue) -> bool:
    """Whether a chat message can only be a line: it throws dice, names a game, or works on macros."""
    reader, macro = Reader(line), COMMANDS["macro"]
    if reader.take(macro.word):
        return bool(reader.take(*macro.actions))
    while reader.take(*(one.word for one in COMMANDS.values() if one.before_roll or _pits_characters(one))):
        pass
    return bool(_DICE.match(reader.text, reader.at)) or any(game.matches(reader.peek()) for game in games.words())


def telling_refusals(line: str, games: Catalogue, *, gm: bool) -> Collection[Code]:
    """The refusals of a line that may give away a secret, by a name that they suggest or a value that they quote."""
    reader = Reader(line)
    wrappers = (one for one in COMMANDS.values() if (one.before_roll or one.figure) and one.secrecy is Secrecy.NONE)
    reader.take(*(one.word for one in wrappers))
    secrecy = command.secrecy if (command := find(reader.peek())) else Secrecy.NONE
    if secrecy is Secrecy.ALWAYS or (gm and secrecy is Secrecy.GM):
        return set(Code) - {Code.FORBIDDEN, Code.CONFLICT}
    return () if is_unmistakable(line, games) else {Code.RULE}  # a character's counter that cannot pay
