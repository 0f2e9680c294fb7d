"""`sheet export`: one sheet as TOML, or all that a seat may see as one JSON file."""

import json
import re

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.rules.sheets import downloads
from paravent.rules.sheets.layout import Data
from paravent.table import files
from paravent.table.characters import gm_notes, reading, words
from paravent.table.characters import repository as characters
from paravent.table.commands.sheet.seating import means
from paravent.table.context import Context
from paravent.table.documents import CHARACTER

_ = Messages(__file__)


def export(context: Context, reader: Reader) -> Result:
    context.entry.privately()
    public = means(context, reader, words.PUBLIC)
    if means(context, reader, words.ALL):
        keys = [key for key in characters.playable(context) if not public or _for_players(context, key)]
        if not keys:
            raise ParaventError(Code.NOT_FOUND, _("There is no sheet to export."))
        listed = [_whole(context, key, public) for key in keys]
        text = json.dumps({reading.SEVERAL: listed}, ensure_ascii=False, indent=1) + "\n"
        done = files.deliver(context, reader, _("characters") + ".json", text, "application/json")
    else:
        one = characters.read_own(context, reader)
        keys = [characters.key_of(one.name)]
        text = downloads.write(one, _hidden(context, keys[0], public))
        done = files.deliver(context, reader, f"{file_stem(one.name)}.toml", text, "application/toml")
    if any(_hidden(context, key, public) for key in keys) and "path" in done.fields:
        done = done.adding(_("It holds the GM's notes. “sheet export public …” leaves them out."))
    if len(text.encode()) > limits.FILE:
        done = done.adding(_("This file is too large to be imported whole: export the sheets one by one."))
    return done


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-") or "paravent"


def _for_players(context: Context, key: str) -> bool:
    """At a table with players, the GM's own characters are not announced."""
    if any(not seat.gm for seat in context.rights.seats()):
        return bool((owner := context.rights.owner(key)) and not owner.gm)
    return not context.documents.need(CHARACTER, key).get("npc")


def _hidden(context: Context, key: str, public: bool) -> Data:
    notes = "" if public else gm_notes.of(context, key)
    return {gm_notes.GM_NOTES.en: notes} if notes else {}


def _whole(context: Context, key: str, public: bool) -> Data:
    stored = context.documents.need(CHARACTER, key)
    installed = context.games.find(stored["system"])
    data = downloads.whole(characters.named(context, key)) if installed else stored
    return {**data, **_hidden(context, key, public)}
