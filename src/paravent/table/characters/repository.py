"""The characters that a table keeps, and who may see and play each."""

import json
from collections.abc import Iterator
from typing import cast

from paravent.base import names
from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, language
from paravent.base.reader import Reader
from paravent.base.words import fold, hint, shortened
from paravent.rules.catalogue import Catalogue
from paravent.rules.sheets.layout import tidy
from paravent.rules.sheets.ruleset_defaults import NO_HOUSE, House
from paravent.rules.sheets.rulesets import Ruleset
from paravent.rules.sheets.sections import FINISHED
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.system import System
from paravent.table.calls import repository as calls
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, FIGHT, PLAYED, RULESET, STANDING, StoredCharacter

_ = Messages(__file__)

MOST_CHARACTERS = 500


def kinds(games: Catalogue) -> Iterator[type[Sheet]]:
    return (system.sheet for system in games if system.sheet)


def game_named(games: Catalogue, typed: str) -> System:
    if system := games.find(typed):
        return system
    known = games.words()
    message = _("“{name}” is not one of the games: {games}.", name=shortened(typed), games=", ".join(map(str, known)))
    raise ParaventError(Code.NOT_FOUND, message + hint(typed, known))


def kind_named(games: Catalogue, typed: str) -> type[Sheet]:
    system = game_named(games, typed)
    if system.sheet:
        return system.sheet
    raise ParaventError(Code.NOT_FOUND, _("{game} has no sheets.", game=system.title))


def key_of(name: str) -> str:
    return fold(tidy(name))


def ruleset_of(context: Context) -> Ruleset | None:
    stored = context.documents.get(RULESET)
    return Ruleset(**stored) if stored else None


def house_for(context: Context, kind: type[Sheet]) -> House:
    return _house(ruleset_of(context), kind)


def _house(ruleset: Ruleset | None, kind: type[Sheet]) -> House:
    return ruleset.house if ruleset and ruleset.system == kind.system.word.en else NO_HOUSE


def load(context: Context, key: str) -> Sheet | None:
    """A character's sheet, whoever asks."""
    text = context.documents.of(CHARACTER).get(key)
    ruleset, played = context.documents.of(RULESET).get(""), key in context.documents.of(PLAYED)
    return None if text is None else _made(context.games, text, ruleset, played, language())


@bounded(12, per_character=40)
def _made(games: Catalogue, text: str, ruleset: str | None, played: bool, _language: str) -> Sheet:
    """Sheets are immutable, so one that has worked out its traits serves again. Their names are in one language."""
    data = json.loads(text)
    if played:
        data.setdefault(FINISHED.en, True)
    if not games.find(data["system"]):
        message = _("{name} plays “{game}”, which is not at this table.", name=data["name"], game=data["system"])
        raise ParaventError(Code.NOT_FOUND, message)
    kind = kind_named(games, data["system"])
    return kind(data, _house(Ruleset(**json.loads(ruleset)) if ruleset else None, kind))


def has_game(context: Context, key: str) -> bool:
    """A character outlasts its game: a package that is uninstalled, or a file that is taken off."""
    data = context.documents.get(CHARACTER, key)
    return bool(data and context.games.find(data["system"]))


def save(context: Context, sheet: Sheet) -> None:
    key, held = key_of(sheet.name), context.documents.of(CHARACTER)
    if key not in held:
        require_room(context)
        context.documents.delete(STANDING, key)  # an earlier namesake's
        calls.follow(context, key, None)
    context.documents.put(CHARACTER, key, cast(StoredCharacter, sheet.data))


def require_room(context: Context) -> None:
    if len(context.documents.of(CHARACTER)) >= MOST_CHARACTERS:
        raise ParaventError(Code.LIMIT, _("A table may have at most {most} characters.", most=MOST_CHARACTERS))


def mark_played(context: Context, key: str) -> None:
    """It is kept beside the sheet, so that a first roll can still be undone after the sheet has changed."""
    if key not in context.documents.of(PLAYED) and (sheet := load(context, key)) and sheet.creating:
        context.documents.put(PLAYED, key, True)


def name_of(context: Context, key: str) -> str:
    return context.documents.need(CHARACTER, key)["name"]


def playable(context: Context) -> list[str]:
    return [key for key in context.documents.keys(CHARACTER) if context.rights.may_play(key)]


def own_names(context: Context) -> list[str]:
    return [name_of(context, key) for key in playable(context)]


def in_view(context: Context) -> list[str]:
    """Those whose name this seat may know: the GM's own are not announced."""
    return [key for key in context.documents.keys(CHARACTER) if _announced(context, key)]


def _announced(context: Context, key: str) -> bool:
    return context.rights.may_play(key) or bool((owner := context.rights.owner(key)) and not owner.gm)


def known(context: Context, key: str) -> bool:
    """Does this character exist, for this seat? One of the GM's own is no one to a player, unless it is fighting."""
    if key not in context.documents.of(CHARACTER):
        return False
    if _announced(context, key):
        return True
    fight = context.documents.get(FIGHT)
    return fight is not None and any(row["key"] == key for row in fight["roster"])


def speaker(context: Context) -> str | None:
    """The character for whom this seat speaks when it names none."""
    if context.rights.bound:
        return context.rights.bound
    own = playable(context)
    return own[0] if len(own) == 1 else None


def require_playing(context: Context, key: str) -> None:
    if not context.rights.may_play(key):
        if not known(context, key):  # one that the seat did not name, like the character of a roll that waits
            raise ParaventError(Code.FORBIDDEN, _("That character is no longer yours."))
        raise ParaventError(Code.FORBIDDEN, _("“{name}” is not your character.", name=name_of(context, key)))


def nobody(context: Context, typed: str) -> str:
    close = hint(typed, [name_of(context, key) for key in in_view(context)])
    how = "" if playable(context) else " " + _("Make one with “sheet new”, or bring one with “sheet import”.")
    return _("No character is named “{name}”.", name=shortened(typed)) + (close or how)


def named(context: Context, typed: str) -> Sheet:
    """The character of that name, if this seat knows of it."""
    if known(context, key := key_of(typed)) and (sheet := load(context, key)):
        return sheet
    raise ParaventError(Code.NOT_FOUND, nobody(context, typed))


def take_key(context: Context, reader: Reader) -> str | None:
    """Read a character's name, if one comes next."""
    return names.known(reader, lambda typed: _key_typed(context, typed))


def _key_typed(context: Context, typed: str) -> str | None:
    """A line loses the quotes around a nickname, so `Noé Clef Barral` is also `Noé 'Clef' Barral`."""
    if known(context, key := key_of(typed)):
        return key
    quoted = (held for held in context.documents.of(CHARACTER) if "'" in held)
    return next((held for held in quoted if _unquoted(held) == _unquoted(key) and known(context, held)), None)


def _unquoted(key: str) -> list[str]:
    return [bare for word in key.split() if (bare := word.strip("'"))]


def read_key(context: Context, reader: Reader) -> str:
    if key := take_key(context, reader):
        return key
    start = reader.at
    raise reader.error(Code.NOT_FOUND, nobody(context, reader.name()), start)


def read_own(context: Context, reader: Reader) -> Sheet:
    """Read the name of a character that this seat may play. At the end of the line, it is the seat's own."""
    key = (reader.done and speaker(context)) or read_key(context, reader)
    require_playing(context, key)
    return named(context, key)


def tell_others(context: Context, *keys: str, new: bool = False) -> None:
    """What other seats see of a line that changed these sheets: at most whose they are."""
    owners = [context.rights.owner(key) for key in keys]
    if len(keys) == 1 and owners[0] and not owners[0].gm:
        name = name_of(context, keys[0])
        told = _("{name} is at the table.", name=name) if new else _("The sheet of {name} has changed.", name=name)
        context.entry.privately(told, owners, line=False)
    else:
        context.entry.privately(_("A sheet has changed."), line=False)
