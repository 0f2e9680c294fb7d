"""`choose`: answer a prompt, of whatever kind."""

from typing import Any

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.topics import Example, Topic
from paravent.table import prompts
from paravent.table.command import Candidates, Command, take_id
from paravent.table.context import Context
from paravent.table.prompts import CHOOSE, Prompt

_ = Messages(__file__)


def choose(context: Context, reader: Reader) -> Result:
    reader, number = take_id(reader)
    prompt = _meant(context, reader.peek(), number)
    choice = reader.expect(*prompt.words).en
    prompt.close(context)
    context.entry.record("choice")
    return prompt.kind.resume(context, prompt, choice, reader).adding(answers=prompt.entry)


def _meant(context: Context, typed: str, number: int | None) -> Prompt[Any]:
    """One that knows the word comes first, and the seat's own before another's."""
    seat = context.seat

    def knows(prompt: Prompt[Any]) -> bool:
        return any(word.matches(typed) for word in prompt.words)

    meant = [prompt for prompt in prompts.pending(context) if number in (None, prompt.entry)]
    mine = [one for one in meant if one.open_to(seat) and (number or not one.kind.by_id or one.seat == seat.number)]
    if mine:
        return min(mine, key=lambda prompt: (not knows(prompt), prompt.seat != seat.number))
    if any(not prompt.kind.secret(prompt.data) for prompt in meant if number or knows(prompt)):
        raise ParaventError(Code.FORBIDDEN, _("That choice belongs to another seat."))
    if number is None:
        raise ParaventError(Code.CONFLICT, _("You have nothing to choose now."))
    raise ParaventError(Code.CONFLICT, _("Entry {id} leaves you nothing to choose now.", id=number))


def _complete(context: Context, words: list[str]) -> Candidates:
    mine = (prompt for prompt in prompts.pending(context) if prompt.open_to(context.seat))
    return () if words else [word for prompt in mine for word in prompt.words]


Command(
    CHOOSE,
    run=choose,
    complete=_complete,
    dice=True,
    help=Topic(
        CHOOSE,
        _.later("Answer a choice that a roll or an attack left open. Your next roll closes yours."),
        forms=(
            (_.later("choose CHOICE"), _.later("Answer your open choice. Add “dice …” if it throws real dice.")),
            (_.later("choose CHOICE id N"), _.later("The same, but only for entry N of the log.")),
        ),
        examples=(
            Example(_.later("fish8 3 vs 5 variant b dice 8,1,4"), _.later("An 8 shows, so the table waits.")),
            Example(_.later("choose roll dice 8,1"), _.later("Throw the bonus dice.")),
        ),
    ),
)
