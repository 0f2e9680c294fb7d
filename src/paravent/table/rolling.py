"""Rolls at a table: with its macros and characters, and the choices that replay one over the dice already thrown."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, NotRequired, cast

from typing_extensions import TypedDict

from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.dice.sources import Source
from paravent.lines.request import Request, read_request
from paravent.lines.results import labelled, perform, result_of
from paravent.lines.words import AS, SECRET
from paravent.rules.rolls import Roll
from paravent.table import entries, seats
from paravent.table.calls import answers
from paravent.table.characters import deeds, trait_rolls
from paravent.table.characters import repository as characters
from paravent.table.characters.counters import Account, keep
from paravent.table.characters.trait_rolls import Attempt
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, FIGHT
from paravent.table.fights import acting
from paravent.table.macros import Logged, in_force
from paravent.table.prompts import CHOOSE, ID, PROMPT, Prompt, PromptKind
from paravent.table.saved_rolls import Luck, SavedRoll, note_luck, restored, stored
from paravent.table.shapes import StoredResult, matching

_ = Messages(__file__)


class Occasion(TypedDict):
    """All about a roll but its dice."""

    books: Account | None
    character: str | None
    label: str | None
    secret: bool
    luck: NotRequired[Luck | None]
    call: NotRequired[Annotated[str, matching(answers.SLOT)]]  # its place in the call that it answers


class PendingRoll(Occasion):
    rolls: dict[str, SavedRoll]  # by choice: the roll to make again
    faces: list[int]
    typed: bool
    waiting: bool  # it has no verdict yet
    earlier: StoredResult  # its result so far


# By seat. The choice is the roller's, though the terminal speaks for anyone. A secret roll's would tell its verdict.
ROLLS = PromptKind("rolls", PendingRoll, deputy=lambda seat: seat.local, by_id=True, secret=lambda data: data["secret"])


def resolver(context: Context) -> Callable[[str, int], Request]:
    """How `odds` and its like read a roll at this table. Nothing is spent."""

    def resolve(body: str, at: int = 0) -> Request:
        reader = _in_full(context, Reader(body, at))
        if answer := answers.read(context, reader):
            answers.require_told(context, answer)
        elif _fighting(context, reader):
            return acting.request(context, reader)
        attempt = answer.attempt if answer else _attempt(context, reader)
        if (answer or attempt.character) and context.seat.gm and context.rights.seats():
            context.entry.privately()  # the answer tells of a sheet, which may be one that the players have not met
        return attempt.request

    return resolve


def roll(context: Context, reader: Reader) -> Result:
    closing_notes = _close(context)
    asked = reader.line[reader.at :].strip()
    reader = _in_full(context, reader)
    if answer := answers.read(context, reader):
        return _answered(context, answer).adding(*answer.notes, *closing_notes)
    if _fighting(context, reader):
        if context.entry.secret:
            raise ParaventError(Code.USAGE, _("What is done in a fight cannot be secret."))
        return acting.act(context, reader)
    result = _rolled(context, _attempt(context, reader))
    words = [str(SECRET)] if context.entry.secret else []
    words += [asked, *(("#", context.line.label) if context.line.label else ())]
    return result.adding(*closing_notes, again=" ".join(words))


def _answered(context: Context, answer: answers.Answer) -> Result:
    answers.require_open(context)
    context.entry.secret = answer.call.data["hidden"]
    context.line = context.line._replace(label=context.line.label or answer.call.data["label"])
    return _rolled(context, answer.attempt, answer.call.slot(answer.place))


def _rolled(context: Context, attempt: Attempt, call: str | None = None) -> Result:
    request, account, character = attempt
    context.entry.record()
    data: Occasion = {
        "books": account,
        "character": character,
        "label": context.line.label,
        "secret": context.entry.secret,
    }
    if call:
        data["call"] = call
    if not (context.source.typed or context.entry.secret):
        data["luck"] = (context.seat.gm and character) or context.seat.name, stored(request)
    if isinstance(request, Roll):
        return _make(context, request if _blind(data) else request.at_table(), data, None)
    result = perform(request, context.source, context.line.label)
    note_luck(context, data.get("luck"), result)
    return _kept(context, data, result, None, None)


def _blind(data: Occasion) -> bool:
    """It answers a hidden call, so a choice would tell its roller what the dice showed."""
    return data["secret"] and "call" in data


def _in_full(context: Context, reader: Reader) -> Reader:
    """A macro may bring a label, or stand for a character's roll: two things that only a table can read."""
    macros = in_force(context)
    if macros is None or AS.matches(reader.peek()) or not any(_for_a_table(macro.body) for macro in macros):
        return reader
    expansion = Logged(macros, context.entry).expand(reader.line[reader.at :])
    context.line = context.line._replace(label=context.line.label or expansion.label)
    expanded = Reader(expansion.text)
    return expanded if AS.matches(expanded.peek()) else reader


@bounded(1)
def _for_a_table(body: str) -> bool:
    return "#" in body or AS.matches(Reader(body).peek())


def _fighting(context: Context, reader: Reader) -> bool:
    """Is this `as NAME attack …`, or the like? If so the reader moves past `as`, which a fighter's seat may omit."""
    probe = Reader(reader.line, reader.at)
    if probe.take(AS):
        return bool(acting.claims(context, probe) and reader.take(AS))
    if not (context.documents.of(FIGHT) and context.rights.bound and probe.peek().isalpha()):
        return False
    macros = in_force(context)
    return not (macros and macros.expand(reader.line[reader.at :]).used) and acting.claims(context, probe)


def _attempt(context: Context, reader: Reader) -> Attempt:
    if not reader.take(AS):
        try:
            return Attempt(read_request(reader.line, reader.at, trait_rolls.setting_of(context)))
        except ParaventError as error:  # it may be a trait of the seat's own character
            if not (context.rights.bound and trait_rolls.knows(context, _first_name(reader))):
                raise trait_rolls.explained(context, reader, error) from None
    return deeds.attempt(context, reader) or trait_rolls.attempt(context, reader)


def _first_name(reader: Reader) -> str:
    try:
        return Reader(reader.line, reader.at).name()
    except ParaventError:
        return ""


def _make(context: Context, roll: Roll, data: Occasion, earlier: Result | None) -> Result:
    """Make a roll, or make it again after a choice; move its counters; and ask for what is left to choose."""
    rolled = roll.make(context.source)
    result = labelled(result_of(rolled), data["label"])
    waiting = bool(rolled.own and roll.waiting(rolled.own))
    if not waiting:
        note_luck(context, data.get("luck"), result)
        data = data | {"luck": None}  # what is chosen after the verdict is not luck
    if _blind(data):
        result = result.adding(choices=[])
    elif choices := rolled.verdict.choices:
        asked: PendingRoll = {
            **data,
            "rolls": {choice.word.en: stored(roll.replace(**choice.options)) for choice in choices},
            "faces": context.source.thrown,
            "typed": context.entry.typed or context.source.typed,
            "waiting": waiting,
            "earlier": cast(StoredResult, result.to_json()),
        }
        ROLLS.ask(context, str(context.seat.number), [(choice.word, choice.help) for choice in choices], asked)
        hints = [f"{CHOOSE} {choice.word} → {choice.help}" for choice in choices]
        result = result.adding(*hints, hints=hints)
    return _kept(context, data, result, earlier, roll)


def _kept(context: Context, data: Occasion, result: Result, earlier: Result | None, roll: Roll | None) -> Result:
    if "call" in data:
        result = answers.record(context, data["call"], result, data["books"]["what"] if data["books"] else "")
    if data["character"]:
        result = result.adding(character=data["character"])
        if not context.entry.secret:  # its player would see the sheet change
            characters.mark_played(context, characters.key_of(data["character"]))
    if data["character"] and data["books"] and "rival" in data["books"]:
        result = deeds.with_winner(result, data["character"], data["books"]["rival"])
    if roll and data["books"] and "deed" in data["books"]:
        result = deeds.carry_out(context, data["books"]["deed"], roll, result, earlier)
    if roll or data["books"]:
        result = keep(context, data["books"], result, earlier, roll)
    return result


@ROLLS.resumes
def _chosen(context: Context, prompt: Prompt[PendingRoll], choice: str, reader: Reader) -> Result:
    reader.finish([ID])
    context.seat = seats.numbered(context.documents.texts, prompt.seat) or context.seat  # the terminal speaks for it
    return _replay(context, prompt.data, choice)


def _replay(context: Context, data: PendingRoll, choice: str) -> Result:
    if data["books"] and data["books"]["character"] in context.documents.of(CHARACTER):
        characters.require_playing(context, data["books"]["character"])  # it may have been given away since
    context.entry.secret, context.entry.typed = data["secret"], data["typed"]
    context.source = Source(context.chance, context.line.faces, data["faces"])
    roll = restored(data["rolls"][choice], context.games)
    assert isinstance(roll, Roll)
    data = data | {"label": context.line.label or data["label"]}
    return _make(context, roll, data, Result.from_json(data["earlier"]))


def follow(context: Context, old: str, new: str, name: str) -> None:
    """A renamed character still pays for what is chosen on a roll that waits."""
    for prompt in ROLLS.pending(context):
        if (books := prompt.data["books"]) and books["character"] == old:
            kept = context.documents.need(PROMPT, prompt.name)
            data = prompt.data | {"books": books | {"character": new}, "character": name}
            context.documents.put(PROMPT, prompt.name, kept | {"data": data})


def _close(context: Context) -> list[str]:
    """A seat's next roll ends its open choice. A roll that had no verdict yet gets one, in an entry of its own."""
    prompt = ROLLS.find(context, str(context.seat.number))
    if prompt is None:
        return []
    notes = []
    if prompt.data["waiting"]:
        word = prompt.words[-1]
        closing = Context(
            context.transaction, context.games, context.seat, f"{CHOOSE} {word} {ID} {prompt.entry}", context.chance
        )
        closing.entry.record("choice")
        with suppress(ParaventError):  # its character or its game is gone, which must not stop this seat from rolling
            result = _replay(closing, prompt.data, word.en).adding(answers=prompt.entry)
            context.documents.write(closing.documents.changes)
            context.entry.closed = entries.written(closing, result, live=False)[0]
            context.entry.id += 1
            if not closing.entry.secret:
                notes = [_("The roll that was waiting ends as it stood: {verdict}", verdict=result.display.verdict)]
    prompt.close(context)
    return notes
