"""`ask`, `ask show` and `ask end`."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from paravent.base import names
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import Word
from paravent.lines.plain import Target
from paravent.rules.options import Options
from paravent.rules.sheets.sheet import Sheet
from paravent.table.calls import party, showing, terms
from paravent.table.calls import repository as calls
from paravent.table.calls.repository import CALL, Asked, Call
from paravent.table.calls.words import ALL, BUTTON_ASK, END, HIDDEN, NO, SHOW, YES
from paravent.table.characters import repository as characters
from paravent.table.command import Candidates, take_id
from paravent.table.context import Context
from paravent.table.prompts import ID

_ = Messages(__file__)

T = TypeVar("T")

_PIECE = re.compile(r'"[^"]*"|-{0,2}([^ ="]+)(?: *=? *"([^"]*)")?')


def ask(context: Context, reader: Reader) -> Result:
    named = names.known(Reader(reader.line, reader.at), partial(party.named, context))
    if not named and (action := reader.take(SHOW, END)):
        reader, number = take_id(reader)
        reader.finish([ID])
        return (_show if action is SHOW else _end)(context, number)
    context.rights.require_gm()
    asked = _who(context, reader)
    sheets = [characters.named(context, one["character"]) for one in asked if one["character"]]
    wanted = _traits(context, sheets, reader)
    said, stated = _own_words(reader)
    if HIDDEN not in said:
        _require_meant_for_all(context)
    unable = []
    for one in asked:
        sheet = characters.load(context, one["character"]) if one["character"] else None
        one["traits"] = [trait.name for trait in party.nearest(sheet, wanted, sheets)] if sheet else []
        try:
            _check(context, one, sheet, stated, named=len(asked) > 1)
        except ParaventError as error:
            unable.append(error)
            if error.code is not Code.RULE:  # one who is too hurt to roll does not hold up the group
                raise
    if len(unable) == len(asked):
        raise unable[0]
    call = calls.add(
        context,
        {
            "asked": asked,
            "trait": "+".join(wanted),
            "terms": " ".join(stated.split()),
            "hidden": HIDDEN in said,
            "yes": said.get(YES) or None,
            "no": said.get(NO) or None,
            "label": context.line.label,
            "ended": False,
        },
    )
    return _logged(context, call, showing.without_terms(context, call))


def _require_meant_for_all(context: Context) -> None:
    """After `#`, “hidden” would be part of the label of a call that everyone reads. A form has a switch for it."""
    words = (context.line.label or "").split()
    if words and any(map(HIDDEN.matches, (words[0], words[-1]))) and Reader(context.text).peek() != BUTTON_ASK:
        message = _("To hide the call, put “hidden” before the “#”. To show it, word its label another way.")
        raise ParaventError(Code.USAGE, message)


def _logged(context: Context, call: Call, public_line: str) -> Result:
    if call.data["hidden"]:
        context.entry.veil = showing.shown(context, call, gm=False).adding(line=public_line)
    return showing.shown(context, call, gm=True)


def _who(context: Context, reader: Reader) -> list[Asked]:
    if reader.done:
        raise reader.error(Code.MISSING, _("Say who is asked: characters or players between commas, or “all”."))
    asked: list[Asked] = []
    while not asked or reader.sign(","):
        start = reader.at
        found = names.known(reader, partial(party.named, context))
        if found is None:
            if not ALL.matches(typed := reader.name()):
                raise reader.error(Code.NOT_FOUND, characters.nobody(context, typed), start)
            if not (found := party.everyone(context)):
                raise reader.error(Code.NOT_FOUND, _("There is nobody to ask yet."), start)
        asked += [one for one in found if one not in asked]
    if len(asked) > calls.MOST_ASKED:
        raise ParaventError(Code.LIMIT, _("A call may ask at most {most}.", most=calls.MOST_ASKED))
    return asked


def _traits(context: Context, sheets: list[Sheet], reader: Reader) -> list[str]:
    """Their names, as the first sheet that has each spells it. Players with no sheet are told any name."""

    def find(typed: str) -> str | None:
        return next((trait.name for sheet in sheets if (trait := sheet.find(typed))), None)

    options = [option.word for roll in _any_roll(context) for option in roll.options.values()]
    wanted: list[str] = []
    while not wanted or reader.sign("+"):
        start, trait = reader.at, names.known(reader, find)
        if trait is None:
            word = reader.peek().lstrip("-").partition('"')[0]
            if not wanted and (reader.done or any(one.matches(word) for one in (*options, HIDDEN, YES, NO))):
                break
            trait = reader.name()
            if sheets:
                raise reader.error(Code.NOT_FOUND, sheets[0].lacks(trait), start)
        if trait in wanted:
            raise reader.error(Code.REPEATED_WORD, _("“{option}” is given twice.", option=trait), start)
        wanted.append(trait)
    return wanted


def _any_roll(context: Context) -> list[type[Options]]:
    return [*terms.rolls_of(context), Target]


def _own_words(reader: Reader) -> tuple[dict[Word, str], str]:
    """The stakes and `hidden`; and the line with spaces in place of all but the game's options."""
    said: dict[Word, str] = {}
    rest = " " * reader.at + reader.line[reader.at :]
    for found in _PIECE.finditer(reader.text, reader.at):
        known = (HIDDEN,) if found[2] is None else (YES, NO)
        if word := next((word for word in known if word.matches(found[1] or "")), None):
            reader.move(found.start())
            if word in said:
                raise reader.error(Code.REPEATED_WORD, _("“{option}” is given twice.", option=found[1]))
            said[word] = " ".join(reader.line[slice(*found.span(2))].split()) if found[2] else ""
            if len(said[word]) > calls.STAKE:
                raise reader.error(Code.LIMIT, _("A stake may have at most {most} characters.", most=calls.STAKE))
            rest = rest[: found.start()] + " " * len(found[0]) + rest[found.end() :]
    return said, rest


def _check(context: Context, one: Asked, sheet: Sheet | None, stated: str, *, named: bool) -> None:
    """Refuse terms that this one could not answer."""
    try:
        if not terms.has_traits(sheet):
            _any(_any_roll(context), partial(terms.stated, stated))
        else:
            rollable = [[trait] for trait in sheet.traits if sheet.pool([trait]) is not None]
            choices = [list(map(sheet.trait, one["traits"]))] if one["traits"] else rollable
            _any(choices, lambda traits: terms.of_traits(context, sheet, traits, stated))
    except ParaventError as error:
        message = _("{name}: {said}", name=one["name"], said=error.message) if named else error.message
        if error.at and error.line == stated and Reader(stated, error.at[0]).take(YES, NO):
            message = _('A stake goes in quotes: yes "…" no "…".')
        raise ParaventError(
            error.code, message, error.at, context.text if error.line == stated else error.line
        ) from None


def _any(choices: Iterable[T], attempt: Callable[[T], object]) -> None:
    first = None
    for choice in choices:
        try:
            attempt(choice)
        except ParaventError as error:
            first = first or error
        else:
            return
    if first:
        raise first


def _show(context: Context, number: int | None) -> Result:
    """With no `id`, every open call; the keys are the newest's."""
    found = [calls.numbered(context, number)] if number else calls.open_calls(context) or [*calls.every(context)][:1]
    if not found:
        raise ParaventError(Code.CONFLICT, _("No call is open."))
    if context.seat.gm and any(call.data["hidden"] for call in found):
        context.entry.privately()
    newest, *older = (showing.shown(context, call, gm=context.seat.gm) for call in found)
    if not older:
        return newest
    texts = [one.display._replace(notes=()).text() for one in (*reversed(older), newest)]
    return Result(newest.fields, Display(body="\n\n".join(texts), notes=newest.display.notes))


def _end(context: Context, number: int | None) -> Result:
    context.rights.require_gm()
    call = calls.numbered(context, number) if number else next(iter(calls.open_calls(context)), None)
    if call is None or not calls.awaited(context, call):
        raise ParaventError(Code.CONFLICT, _("That call is closed.") if call else _("No call is open."))
    call = call._replace(data=call.data | {"ended": True})
    context.documents.put(CALL, str(call.id), call.data)
    return _logged(context, call, context.text.strip())


def after_ask(context: Context, words: list[str]) -> Candidates:
    if not context.seat.gm:
        return () if words else (SHOW,)
    people = [*characters.own_names(context), *(one["name"] for one in party.everyone(context))]
    if not words:
        return [*people, ALL, SHOW, END]
    asked = [one for word in words for one in party.named(context, word) or ()] or party.everyone(context)
    sheets = [characters.named(context, one["character"]) for one in asked if one["character"]]
    traits = [trait.name for sheet in sheets for trait in sheet.traits]
    rolls = [roll for sheet in sheets for roll in sheet.system.rolls] or terms.rolls_of(context)
    options = [option.word for roll in rolls for option in roll.options.values() if terms.is_the_gms(option)]
    return [*(people if party.named(context, words[-1]) else ()), *traits, *options, HIDDEN, YES, NO]
