"""`note` and `session`: the story that the dice leave out."""

import re

from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.topics import Example, Topic
from paravent.base.words import Word
from paravent.lines.words import SECRET
from paravent.table.command import Command
from paravent.table.context import Context
from paravent.table.evenings import EVENING

_ = Messages(__file__)

BUTTON_NOTE = "log-note"  # what the pages write, since a macro may have taken `note`
NOTE = Word("note", "note", BUTTON_NOTE)
RENAME = Word("rename", "renomme", "renommer")
SESSION = Word("session", "séance", "soirée")
LONGEST_TITLE = 100
MOST_EVENINGS = 1_000

_HUSH = re.compile(r"\W*(secr[eè]te?|hidden|cach[eé]e?)\b", re.IGNORECASE)


def note(context: Context, reader: Reader) -> Result:
    if Reader(reader.line).take(SECRET):
        reader.take(SECRET)
        reader.take(NOTE)
        context.entry.secret = True
    elif _HUSH.match(reader.text, reader.at) and Reader(reader.line).peek() != BUTTON_NOTE:
        message = _("For a secret note, “secret” comes first: “secret note …”. For all to read, open it another way.")
        raise reader.error(Code.USAGE, message)
    if reader.done:
        raise reader.wanted(_("the note's text"))
    context.entry.record("note")
    text = reader.rest()
    return say(text, note=text)


def session(context: Context, reader: Reader) -> Result:
    context.rights.require_gm()
    started, renaming = sorted(context.documents.of(EVENING), key=int), reader.take(RENAME)
    # With none started, the evening that is renamed is all that has been played.
    opening = (started.pop() if started else "1") if renaming else str(context.entry.id)
    number, start = len(started) + 1, reader.at
    if number > MOST_EVENINGS:
        raise ParaventError(Code.LIMIT, _("A table may have at most {most} sessions.", most=MOST_EVENINGS))
    title = " ".join(reader.rest().split())
    if title.count('"') == 2 and title[0] == title[-1] == '"':
        title = title[1:-1].strip()
    if len(title) > LONGEST_TITLE:
        raise reader.error(Code.LIMIT, _("A title may have at most {most} characters.", most=LONGEST_TITLE), start)
    numbered = _("Session {number}", number=number)
    context.documents.put(EVENING, opening, title or numbered)
    context.entry.record("change" if renaming else "session")
    heading = f"{numbered} · {title}" if title else numbered
    return Result({"session": {"number": number, "title": title or numbered}}, Display(body=heading))


Command(
    NOTE,
    run=note,
    yields=True,
    label=False,
    after_secret=True,
    slash=_.later("Write a line of story in the log."),
    help=Topic(
        NOTE,
        _.later("Write a line of story in the log."),
        forms=(
            (_.later("note TEXT"), _.later("For the whole table. It is never read as a roll.")),
            (_.later("secret note TEXT"), _.later("For you and the GM.")),
        ),
        examples=(Example(_.later("note The ferryman owes us a favour."), _.later("It will be in the recap.")),),
    ),
)

Command(
    SESSION,
    run=session,
    actions=(RENAME,),
    yields=True,
    label=False,
    slash=_.later("GM: start a new evening of play in the log."),
    help=Topic(
        SESSION,
        _.later("GM: start a new evening of play in the log."),
        forms=(
            (_.later("session [TITLE]"), _.later("It lasts until the next one.")),
            (_.later("session rename TITLE"), _.later("Name the present one, even once it is played.")),
        ),
        examples=(
            Example(_.later("session The drowned mill"), _.later("A named evening.")),
            Example(_.later("log export public session"), _.later("Its recap, for the players.")),
        ),
    ),
)
