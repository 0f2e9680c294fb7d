"""`as NAME TRAIT[+TRAIT…] [options]`: the roll that a sheet makes of it. Nothing is spent here."""

import re
from functools import partial
from typing import NamedTuple

from paravent.base import names
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import shortened
from paravent.lines.request import Reading, Request, Setting, read_request, read_roll, with_variables
from paravent.lines.words import AS
from paravent.rules.rolls import Roll
from paravent.rules.sheets.layout import bare, quoted
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import Plan, Trait
from paravent.table import command
from paravent.table.characters import counters
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.documents import CHARACTER, RULESET
from paravent.table.macros import logged

_ = Messages(__file__)

_LETTERS = re.compile(r"[^\W\d][^ +0-9\[$]*(?![^ +])")
# A `${name}` that is only added to: times or minus would take half of `3D+2`, and so would `${name}d6`.
_ADDED = re.compile(r"((?:^|[(+;=]|(?<=[^ */^×-]) ) *)\$\{ *([^{}]+?) *\}(?=$|[ )+;-])(?! *[*/^×])")


class Attempt(NamedTuple):
    """A roll about to be made, perhaps by a character."""

    request: Request
    account: counters.Account | None = None
    character: str | None = None


def setting_of(context: Context) -> Setting:
    """What the table adds to the reading of a line: its macros, its defaults, and the speaker's `${name}`."""

    def variable(name: str) -> int | None:
        sheet = _speaker(context)
        return sheet.variable(name) if sheet else None

    return Setting(context.games, logged(context), context.defaults, variable, command.words, partial(_heard, context))


def _heard(context: Context, reading: Reading, reader: Reader) -> None:
    """Keep the label and the notes of a roll in another tool's form, unless a trait has that name: “3D printing”."""
    if reading.borrowed and context.rights.bound and knows(context, reader.peek()):
        raise reader.unknown(())
    notes = reading.notes(but="fate" if reading.clashes and _plays_with(context, "f") else "")
    context.line = context.line._replace(label=reading.labelled(context.line.label), notes=tuple(notes))


def _plays_with(context: Context, letters: str) -> bool:
    """Whether the table's game, its ruleset's, a character's or a setting's is the one that has this die."""
    ruleset, stored = context.documents.get(RULESET), context.documents.all(CHARACTER).values()
    played = {context.system, ruleset and ruleset["system"], *(one["system"] for one in stored)}
    games = [game for game in context.games if letters in game.dice]
    options = {option.word.en for game in games for roll in game.rolls for option in roll.options.values()}
    return any(game.word.en in played for game in games) or not options.isdisjoint(context.defaults)


def knows(context: Context, word: str) -> bool:
    """Does `word` begin one of the speaker's traits?"""
    sheet = _speaker(context)
    if sheet is None:
        return False
    spellings = (bare(name) for trait in sheet.traits for name in (trait.name, *trait.also))
    return bool(sheet.find(word)) or any(name.startswith(bare(word) + " ") for name in spellings)


def _speaker(context: Context) -> Sheet | None:
    key = characters.speaker(context)
    return characters.load(context, key) if key and characters.has_game(context, key) else None


def read_actor(context: Context, reader: Reader) -> Sheet:
    """Read who acts. A seat's own character needs no naming before one of its traits."""
    probe = Reader(reader.line, reader.at)
    if not characters.take_key(context, probe) and (own := _speaker(context)) and names.known(probe, own.find):
        return own
    if reader.done:
        raise reader.error(Code.MISSING, _("Name a character and what they roll: “as NAME TRAIT”."))
    return characters.read_own(context, reader)


def read_traits(sheet: Sheet, reader: Reader) -> list[Trait]:
    traits: list[Trait] = []
    while not traits or reader.sign("+"):
        start = reader.at
        trait = names.known(reader, sheet.find)
        if trait is None:
            typed = reader.name()
            raise reader.error(Code.NOT_FOUND, sheet.lacks(typed), start)
        if trait in traits:
            raise reader.error(Code.REPEATED_WORD, _("“{trait}” is given twice.", trait=trait.name), start)
        traits.append(trait)
    return traits


def attempt(context: Context, reader: Reader) -> Attempt:
    sheet = read_actor(context, reader)
    if reader.done:
        raise reader.error(Code.MISSING, _("What does {name} roll? “sheet show” lists the traits.", name=sheet.name))
    setting = setting_of(context)._replace(variable=sheet.variable)
    expanded = reader if _at_trait(sheet, reader) else _expanded(reader, setting)
    if expanded is not reader and _at_trait(sheet, expanded):
        reader, setting = expanded, setting._replace(macros=None)  # a macro stands for a trait and its options
    if _at_trait(sheet, reader):
        traits = read_traits(sheet, reader)
        reader = _with_dice(sheet, _expanded(reader, setting))
        sheet.check_able(traits, reader.text[reader.at :])
        plan, request = _of_traits(sheet, traits, reader, setting)
        return charged(context, sheet, request, traits, plan)
    if (spelled := _with_dice(sheet, expanded)) is not expanded:
        reader, setting = spelled, setting._replace(macros=None)
    return charged(context, sheet, _free(sheet, reader, setting), [], None)


def charged(context: Context, sheet: Sheet, request: Request, traits: list[Trait], plan: Plan | None) -> Attempt:
    """The request as this character's, if they can pay for it."""
    what, working = "+".join(trait.name for trait in traits), ""
    if plan and plan.working not in ("", f"{what} {plan.pool}"):
        working = f"{plan.working} = {plan.pool}"
    if isinstance(request, Roll):
        counters.check(context, sheet, request)
    return Attempt(request, {"character": characters.key_of(sheet.name), "what": what, "working": working}, sheet.name)


def _expanded(reader: Reader, setting: Setting) -> Reader:
    expansion = setting.macros.expand(reader.line[reader.at :]) if setting.macros else None
    return Reader(expansion.text) if expansion and expansion.used else reader


def _with_dice(sheet: Sheet, reader: Reader) -> Reader:
    """A reader with the dice of each `${name}` that stands for some."""
    rest = reader.line[reader.at :]
    spelled = _ADDED.sub(lambda found: found[1] + dice if (dice := sheet.dice_named(found[2])) else found[0], rest)
    return reader if spelled == rest else Reader(reader.line[: reader.at] + spelled, reader.at)


def _at_trait(sheet: Sheet, reader: Reader) -> bool:
    return names.known(Reader(reader.line, reader.at), sheet.find) is not None


def _of_traits(sheet: Sheet, traits: list[Trait], reader: Reader, setting: Setting) -> tuple[Plan, Request]:
    try:
        plan = sheet.plan(traits)
    except ParaventError:
        if spare := sheet.unrolled(traits):
            request = _planned(spare, reader, setting)
            if isinstance(request, Roll) and request.automatic():
                return spare, request
        raise
    try:
        return plan, _planned(plan, reader, setting)
    except ParaventError as error:
        if error.code is not Code.UNKNOWN_WORD or not (plan.roll and error.at and error.line):
            raise
        other = names.known(Reader(error.line, error.at[0]), sheet.find)
        options = [str(option.word) for name, option in plan.roll.options.items() if name not in plan.values]
        if other and sheet.pool([*traits, other]):
            advice = _("Join traits with +: {traits}", traits="+".join(quoted(one.name) for one in (*traits, other)))
        elif options:
            advice = _("This roll takes: {options}.", options=", ".join(options))
        else:
            advice = _("This roll takes no option.")
        raise _adding(error, advice) from None


def _adding(error: ParaventError, advice: str) -> ParaventError:
    return ParaventError(error.code, f"{error.message} {advice}", error.at, error.line)


def explained(context: Context, reader: Reader, error: ParaventError) -> ParaventError:
    """The refusal of a roll, with the way to write it if it opens with the name of one of the seat's characters."""
    probe = Reader(reader.line, reader.at)
    key = characters.take_key(context, probe) if error.code is Code.UNKNOWN_WORD else None
    if key is None or not context.rights.may_play(key):
        return error
    line = f"{AS} {shortened(reader.line[reader.at :], 80)}"
    return _adding(error, _("To roll from a sheet: {line}", line=line))


def _planned(plan: Plan, reader: Reader, setting: Setting) -> Request:
    # Damage with nothing to resist it is only a total.
    needy = plan.roll and any(one.required and name not in plan.values for name, one in plan.roll.options.items())
    if plan.roll and not (needy and reader.done and not getattr(plan.roll, "in_file", False)):
        return read_roll(plan.roll, with_variables(reader, setting.variable), plan.values, setting.defaults)
    return read_request(f"{plan.pool} {reader.rest()}", 0, setting._replace(macros=None, defaults={}))


def _free(sheet: Sheet, reader: Reader, setting: Setting) -> Request:
    """Any roll, made for the character: `as Mira 2d6+${adresse}`."""
    start = reader.at
    if reader.text[start] != '"':  # in quotes it is a trait's name, and not a text to be shown
        try:
            return read_request(reader.line, start, setting)
        except ParaventError as error:
            word = _LETTERS.match(reader.text, start)
            if not (word and error.line == reader.line and error.at and error.at[0] < word.end()):
                raise
    typed = reader.name()
    message, spelled = sheet.lacks(typed), f"${{{typed}}}"
    if sheet.variable(typed) is not None:
        message += " " + _("It is a number on the sheet, which a roll reads as {name}.", name=spelled)
    raise reader.error(Code.NOT_FOUND, message, start)
