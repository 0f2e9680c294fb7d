"""`pregen`: take a ready-made character."""

from paravent.base import names
from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.topics import Example, Topic
from paravent.base.words import Word
from paravent.rules.sheets.layout import Name
from paravent.rules.sheets.pregens import pregens
from paravent.rules.sheets.sections import NAME
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import repository as characters
from paravent.table.command import Candidates, Command, Secrecy
from paravent.table.commands.sheet.seating import keep
from paravent.table.context import Context
from paravent.table.documents import CHARACTER
from paravent.table.fights import repository as fights

_ = Messages(__file__)

PREGEN = Word("pregen", "prétiré", "pregens", "prétirés")
ALL = Word("all", "tous", "tout")


def offered(context: Context) -> list[Sheet]:
    """Those of the table's game, or of every game if it has none. Foes are for the GM's eyes."""
    ruleset = characters.ruleset_of(context)
    game = ruleset.system if ruleset else context.system
    found = []
    for system in context.games:
        if system.pregens and system.sheet and game in (None, system.word.en):
            house = characters.house_for(context, system.sheet)
            own = (data for data in pregens(system, house) if context.seat.gm or not data.get("npc"))
            found += [system.sheet.read({"system": system.word.en, "finished": True, **data}, house) for data in own]
    return found


def is_free(context: Context, sheet: Sheet) -> bool:
    """A hero whom the GM has laid out, and not touched since, is there for a player to take."""
    key = characters.key_of(sheet.name)
    if (held := context.documents.get(CHARACTER, key)) is None:
        return True
    return not (context.seat.gm or fights.played(context, key) or fights.involves(context, key)) and held == sheet.data


def pregen(context: Context, reader: Reader) -> Result:
    sheets = offered(context)
    if not sheets:
        raise ParaventError(Code.NOT_FOUND, _("This game has no ready-made characters."))
    if reader.done:
        return _listed(context, sheets)
    if reader.take(ALL):
        context.rights.require_gm()
        taken = [sheet for sheet in sheets if is_free(context, sheet)]
    else:
        taken = [_named(sheets, reader)]
    reader.finish([NAME])
    if not (taken and is_free(context, taken[0])):
        name = (taken or sheets)[0].name
        raise ParaventError(Code.CONFLICT, _("A character is already named “{name}”.", name=name))
    for sheet in taken:
        if (key := characters.key_of(sheet.name)) in context.documents.of(CHARACTER):
            context.rights.give(key, context.seat)
        keep(context, sheet)
    characters.tell_others(context, *(characters.key_of(sheet.name) for sheet in taken), new=True)
    said = "\n".join(_("{name} is at the table.", name=sheet.name) for sheet in taken)
    return say(said, characters=[{"name": sheet.name, "system": sheet.system.word.en} for sheet in taken])


def _named(sheets: list[Sheet], reader: Reader) -> Sheet:
    by_key = {characters.key_of(sheet.name): sheet for sheet in sheets}
    sheet = names.known(reader, lambda typed: by_key.get(characters.key_of(typed)))
    if sheet is None:
        raise reader.unknown(one.name for one in sheets)
    if not reader.take(NAME):
        return sheet
    start, name = reader.at, Name().read(reader)
    if not Name().allows(name):
        raise reader.error(Code.RANGE, _("A name must be {what}.", what=Name().describe()), start)
    return sheet.renamed(name)


def _listed(context: Context, sheets: list[Sheet]) -> Result:
    context.entry.privately()
    rows = [(one.name, one.system.title, _("NPC") * one.npc, one.data["notes"]) for one in sheets]
    return Result({}, Display(body=columns(rows), notes=(_("“pregen NAME” takes one."),)))


def _complete(context: Context, words: list[str]) -> Candidates:
    return (NAME,) if words else [sheet.name for sheet in offered(context)]


Command(
    PREGEN,
    run=pregen,
    secrecy=Secrecy.GM,
    actions=(ALL,),
    complete=_complete,
    names=True,
    yields=True,
    slash=_.later("Take a ready-made character, or list them."),
    help=Topic(
        PREGEN,
        _.later("Ready-made heroes and foes, to play at once."),
        forms=(
            (_.later("pregen"), _.later("List those of the table's game.")),
            (_.later("pregen NAME [name NEW]"), _.later("Take one, under its name or your own.")),
            (_.later("pregen all"), _.later("The GM brings them all to the table.")),
        ),
        examples=(Example(_.later("pregen Aude Verlaine name Iris"), _.later("A Fish8 duellist, renamed.")),),
    ),
)
