"""Rolls that take two sheets or change one: `as NAME TRAIT vs OTHER TRAIT`, and a game's deeds, like first aid."""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any

from paravent.base import names
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.words import Word
from paravent.lines.request import with_variables
from paravent.lines.words import AS
from paravent.rules.options import VS, Option
from paravent.rules.rolls import FAILURE, SUCCESS, Roll, forbidden
from paravent.rules.sheets.deeds import Deed
from paravent.rules.sheets.layout import quoted
from paravent.rules.sheets.sections import STATE
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import counters, showing, trait_rolls, words
from paravent.table.characters import repository as characters
from paravent.table.characters.trait_rolls import Attempt
from paravent.table.context import Context

_ = Messages(__file__)


def attempt(context: Context, reader: Reader) -> Attempt | None:
    """None for any other line. The reader, after `as`, stays where it is."""
    probe = Reader(reader.line, reader.at)
    key = characters.take_key(context, probe) or characters.speaker(context)
    sheet = characters.load(context, key) if key and context.rights.may_play(key) else None
    if sheet is None:
        return None
    if names.known(Reader(probe.line, probe.at), sheet.find):
        return _opposed(context, sheet, probe, reader.at)
    deed = next((deed for deed in sheet.deeds() if deed.verb.matches(probe.peek())), None)
    setting = trait_rolls.setting_of(context)
    if deed is None or (setting.macros and setting.macros.expand(probe.peek()).used):
        return None
    probe.take(deed.verb)
    patient = characters.named(context, characters.read_key(context, probe)) if deed.on_another else sheet
    _require_same_game(sheet, patient)
    plan = deed.plan(sheet, patient, with_variables(probe, sheet.variable))
    assert plan.roll
    roll = plan.roll.over(plan.values, setting.defaults)
    counters.check(context, sheet, roll)
    account: counters.Account = {
        "character": characters.key_of(sheet.name),
        "what": f"{deed.verb} {patient.name}" if deed.on_another else str(deed.label).lower(),
        "working": "",
        "deed": (deed.verb.en, characters.key_of(patient.name), patient.data.get(STATE.en)),
    }
    return Attempt(roll, account, sheet.name)


def _require_same_game(sheet: Sheet, other: Sheet) -> None:
    if type(other) is not type(sheet):
        raise forbidden(_("{name} is not a {game} character.", name=other.name, game=sheet.system.title))


def _opposed(context: Context, sheet: Sheet, reader: Reader, start: int) -> Attempt | None:
    """The other character's dice take the place of their name in the line."""
    while not (reader.done or reader.take(VS)):
        reader.move(reader.at + len(reader.peek()))
    before = reader.line[start : reader.at]
    key = characters.take_key(context, reader)
    other = characters.load(context, key) if key else None
    # With no trait after it, the word is a difficulty that a character happens to be named after.
    if key is None or other is None or reader.done:
        return None
    if not context.rights.may_play(key):
        message = _("An opposed roll plays both sheets, and “{name}” is not yours: the GM rolls it.", name=other.name)
        raise ParaventError(Code.FORBIDDEN, message)
    _require_same_game(sheet, other)
    traits = trait_rolls.read_traits(other, reader)
    other.check_able(traits)
    opposing = other.opposing(traits)
    if opposing is None:
        raise forbidden(_("{game} has no opposed roll of that kind.", game=other.system.title))
    made = trait_rolls.attempt(context, Reader(f"{before} {opposing} {reader.rest()}"))
    assert made.account
    what = f"{made.account['what']} {VS} {other.name} · " + "+".join(trait.name for trait in traits)
    return made._replace(account=made.account | {"what": what, "rival": other.name})


def with_winner(result: Result, roller: str, rival: str) -> Result:
    """“Failure” would be one side's word, on a card that both read."""
    if result.outcome not in (SUCCESS.code, FAILURE.code):
        return result
    winner = roller if result.success else rival
    display = result.display._replace(verdict=_("{name} wins", name=winner), tone="")
    return Result({**result.fields, "winner": winner}, display)


def carry_out(context: Context, deed: counters.Done, roll: Roll, result: Result, earlier: Result | None) -> Result:
    """Change the patient's state. After a choice, the new outcome takes the place of the earlier one."""
    verb, key, state = deed
    stale = ParaventError(Code.CONFLICT, _("That character's state has changed since the roll."))
    patient = characters.load(context, key)
    effect = next((one.effect for one in patient.deeds() if one.verb.en == verb), None) if patient else None
    if patient is None or effect is None:
        raise stale
    before = patient.changed((STATE.en,), state)
    if earlier and effect(before, roll, earlier.outcome or "", context.defaults).data != patient.data:
        raise stale
    after: Sheet = effect(before, roll, result.outcome or "", context.defaults)
    characters.save(context, after)
    was, now = (one.full.get(STATE.en) for one in (before, after))
    return result.adding(*[f"{after.name} · {showing.change(after, (STATE.en,), was, now)}"] * (was != now))


def _patients(context: Context, sheet: Sheet, deed: Deed) -> Iterator[tuple[str, str]]:
    """Those in view for whom the deed can do something now."""
    for key in characters.in_view(context):
        with suppress(ParaventError):
            _require_same_game(sheet, patient := characters.named(context, key))
            deed.plan(sheet, patient, Reader(""))
            yield patient.name, quoted(patient.name)


def forms(
    context: Context, sheet: Sheet, moves: Container[Word]
) -> Iterator[tuple[str, str, list[tuple[str, str]], bool, tuple[Option[Any], ...]]]:
    """What a page offers: a label, a line's start, the picks that follow, whether a rival's trait does, and options.

    A deed that is one of the `moves` of the character's fight is left to the fight, which knows when it is allowed.
    """
    name = quoted(sheet.name)
    for deed in (deed for deed in sheet.deeds() if deed.verb not in moves):
        patients = list(_patients(context, sheet, deed)) if deed.on_another else []
        if patients or not deed.on_another:
            yield str(deed.label), f"{AS} {name} {deed.verb}", patients, False, deed.options
    traits = sorted(sheet.traits, key=lambda trait: not trait.listed)
    rolled = (trait for trait in traits if sheet.pool([trait]) and sheet.opposing([trait]))
    if picks := [(f"{trait.name} ({sheet.pool([trait])})", f"{quoted(trait.name)} {VS}") for trait in rolled]:
        yield _("Opposed roll"), f"{AS} {name}", picks, True, ()
    priced = ((trait, price) for trait in traits if (price := sheet.price(trait)))
    picks = [
        (_("{trait} {value}: costs {n}", trait=trait.name, value=trait.value, n=-price.change), quoted(trait.name))
        for trait, price in priced
        if sheet.counters.get(price.counter.en, 0) >= -price.change
    ]
    if picks:
        yield _("Raise a trait"), f"{words.SHEET} {words.RAISE} {name}", picks, False, ()
