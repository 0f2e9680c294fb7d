"""Rolls at a table: `roll`, `secret`, `as`, and `choose`, which replays a roll over the dice already thrown."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import Word
from paravent.dice.sources import Source
from paravent.lines.commands import AS, CHOOSE, ROLL, SECRET
from paravent.lines.request import Request, read_request
from paravent.lines.results import labelled, perform, result_of
from paravent.rules.rolls import Roll
from paravent.table import seats
from paravent.table.characters import trait_rolls
from paravent.table.characters.counters import keep
from paravent.table.characters.trait_rolls import Attempt
from paravent.table.context import Context
from paravent.table.fights import acting
from paravent.table.macros import in_force
from paravent.table.prompts import ID, ROLLS, Prompt
from paravent.table.saved_rolls import note_luck, restored, stored

_ = Messages(__file__)


def resolver(context: Context) -> Callable[[str, int], Request]:
    """How `odds` and its like read a roll at this table. Nothing is spent."""

    def resolve(body: str, at: int = 0) -> Request:
        reader = _in_full(context, Reader(body, at))
        if _fighting(context, reader):
            return acting.request(context, reader)
        attempt = _attempt(context, reader)
        if attempt.character and context.seat.gm and context.seats():
            context.privately()  # the answer tells of a sheet, which may be one that the players have not met
        return attempt.request

    return resolve


def secret(context: Context, reader: Reader) -> Result:
    context.secret = True
    reader.take(ROLL)
    return roll(context, reader)


def roll(context: Context, reader: Reader) -> Result:
    _close(context)
    asked = reader.line[reader.at :].strip()
    reader = _in_full(context, reader)
    if _fighting(context, reader):
        if context.secret:
            raise ParaventError(Code.USAGE, _("What is done in a fight cannot be secret."))
        return acting.act(context, reader)
    request, books, character = _attempt(context, reader)
    context.record()
    data: dict[str, Any] = {
        "books": books,
        "character": character,
        "label": context.line.label,
        "secret": context.secret,
    }
    if not (context.source.typed or context.secret):
        data["luck"] = [(context.seat.gm and character) or context.seat.name, stored(request)]
    if isinstance(request, Roll):
        result = _make(context, request.at_table(), data, None)
    else:
        result = perform(request, context.source, context.line.label)
        note_luck(context, data, result)
        result = _kept(context, data, result, None, None)
    words = [str(SECRET)] if context.secret else []
    words += [asked, *(("#", context.line.label) if context.line.label else ())]
    return result.adding(*_closing_note(context), again=" ".join(words))


def _closing_note(context: Context) -> list[str]:
    if context.closed is None or context.closed[0].secret:
        return []
    return [_("The roll that was waiting ends as it stood: {verdict}", verdict=context.closed[1].display.verdict)]


def _in_full(context: Context, reader: Reader) -> Reader:
    """A macro may bring a label, or stand for a character's roll: two things that only a table can read."""
    macros = in_force(context)
    if macros is None or AS.matches(reader.peek()) or not any(_for_a_table(macro.body) for macro in macros):
        return reader
    expansion = macros.expand(reader.line[reader.at :])
    context.line = context.line._replace(label=context.line.label or expansion.label)
    expanded = Reader(expansion.text)
    return expanded if AS.matches(expanded.peek()) else reader


@lru_cache(maxsize=1024)
def _for_a_table(body: str) -> bool:
    return "#" in body or AS.matches(Reader(body).peek())


def _fighting(context: Context, reader: Reader) -> bool:
    """Is this `as NAME attack …`, or the like? If so the reader moves past `as`, which a fighter's seat may omit."""
    probe = Reader(reader.line, reader.at)
    if probe.take(AS):
        return bool(acting.claims(context, probe) and reader.take(AS))
    if not (context.documents.get("fight") and context.bound and probe.peek().isalpha()):
        return False
    macros = in_force(context)
    return not (macros and macros.expand(reader.line[reader.at :]).used) and acting.claims(context, probe)


def _attempt(context: Context, reader: Reader) -> Attempt:
    if not reader.take(AS):
        try:
            return Attempt(read_request(reader.line, reader.at, trait_rolls.setting_of(context)))
        except ParaventError as error:  # it may be a trait of the seat's own character
            if not (context.bound and trait_rolls.knows(context, _first_name(reader))):
                raise trait_rolls.explained(context, reader, error) from None
    return trait_rolls.attempt(context, reader)


def _first_name(reader: Reader) -> str:
    try:
        return Reader(reader.line, reader.at).name()
    except ParaventError:
        return ""


def _make(context: Context, roll: Roll, data: dict[str, Any], earlier: Result | None) -> Result:
    """Make a roll, or make it again after a choice; keep its books; and ask for what is left to choose."""
    rolled = roll.make(context.source)
    result = labelled(result_of(rolled), data["label"])
    waiting = bool(rolled.own and roll.waiting(rolled.own))
    if not waiting:
        note_luck(context, data, result)
        data = data | {"luck": None}  # what is chosen after the verdict is not luck
    if choices := rolled.verdict.choices:
        asked = {
            "rolls": {choice.word.en: stored(roll.replace(**choice.options)) for choice in choices},
            "faces": context.source.thrown,
            "typed": context.typed or context.source.typed,
            "waiting": waiting,
            "earlier": result.to_json(),
        }
        context.ask(ROLLS, str(context.seat.number), [(choice.word, choice.help) for choice in choices], data | asked)
        hints = [f"{CHOOSE} {choice.word} → {choice.help}" for choice in choices]
        result = result.adding(*hints, hints=hints)
    return _kept(context, data, result, earlier, roll)


def _kept(context: Context, data: dict[str, Any], result: Result, earlier: Result | None, roll: Roll | None) -> Result:
    if data["character"]:
        result = result.adding(character=data["character"])
    if roll or data["books"]:
        result = keep(context, data["books"], result, earlier, roll)
    return result


def _replay(context: Context, prompt: Prompt, choice: str) -> Result:
    data = prompt.data
    context.secret, context.typed = data["secret"], data["typed"]
    context.source = Source(context.chance, context.line.faces, data["faces"])
    roll = restored(data["rolls"][choice])
    assert isinstance(roll, Roll)
    data = data | {"label": context.line.label or data["label"]}
    return _make(context, roll, data, Result.from_json(data["earlier"]))


def _close(context: Context) -> None:
    """A seat's next roll ends its open choice. A roll that had no verdict yet gets one, in an entry of its own."""
    name = f"{ROLLS}:{context.seat.number}"
    if name not in context.documents.get("wait", ()):
        return
    prompt = next(prompt for prompt in context.waits(ROLLS) if prompt.name == name)
    if prompt.data["waiting"]:
        word = prompt.choices[-1][0]
        closing = Context(context.transaction, context.seat, f"{CHOOSE} {word} {ID} {prompt.entry}", context.chance)
        closing.record("choice")
        try:
            result = _replay(closing, prompt, word.en)
        except ParaventError:
            pass  # its character or its game is gone, which must not stop this seat from ever rolling again
        else:
            context.write(closing.changes)
            context.closed = closing, result.adding(answers=prompt.entry)
            context.id += 1
    context.settle(prompt)


_ID = re.compile(r"(?<![^ ])-{0,2}([^ =]+)[ =]+([0-9]{1,18}) *$")


def take_id(reader: Reader) -> tuple[Reader, int | None]:
    """The reader without the `id N` that may end its line."""
    found = _ID.search(reader.text, reader.at)
    if found and ID.matches(found[1]):
        return Reader(reader.line[: found.start()], min(reader.at, found.start())), int(found[2])
    return reader, None


def choose(context: Context, reader: Reader) -> Result:
    reader, number = take_id(reader)
    prompt = _asked(context, reader.peek(), number)
    choice = reader.expect(*_words(prompt)).en if prompt.choices else ""
    context.settle(prompt)
    context.record("choice")
    if prompt.by == ROLLS:
        reader.finish([ID])
        context.seat = (
            seats.numbered(context.documents, prompt.seat) or context.seat
        )  # the terminal speaks for that seat
        result = _replay(context, prompt, choice)
    else:
        result = acting.chosen(context, prompt, choice, reader)
    return result.adding(answers=prompt.entry)


def _words(prompt: Prompt) -> list[Word]:
    return [word for word, _help in prompt.choices]


def _asked(context: Context, typed: str, number: int | None) -> Prompt:
    """The wait that this `choose` answers: the seat's own before another's, and one that knows the word first."""
    seat = context.seat
    meant = [prompt for prompt in context.waits() if number in (None, prompt.entry)]
    # Another seat's roll is never chosen for by a slip of the hand: it takes its id.
    mine = [
        prompt
        for prompt in meant
        if prompt.open_to(seat) and (number or prompt.by != ROLLS or prompt.seat == seat.number)
    ]
    if mine:
        return min(mine, key=lambda prompt: (not _knows(prompt, typed), not prompt.choices, prompt.seat != seat.number))
    # That a secret roll left a choice would tell its verdict.
    if any(prompt.by != ROLLS or not prompt.data["secret"] for prompt in meant if number or _knows(prompt, typed)):
        raise ParaventError(Code.FORBIDDEN, _("That choice belongs to another seat."))
    if number is None:
        raise ParaventError(Code.CONFLICT, _("You have nothing to choose now."))
    raise ParaventError(Code.CONFLICT, _("Entry {id} leaves you nothing to choose now.", id=number))


def _knows(prompt: Prompt, typed: str) -> bool:
    return not prompt.choices or any(word.matches(typed) for word in _words(prompt))
