"""Between fights, outside the document: damage that is kept, and first aid."""

from collections.abc import Iterable, Mapping
from typing import Any

from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.rules.kinds import Switch
from paravent.rules.options import VS, Option, Options, read_options
from paravent.rules.rolls import SUCCESS, Roll, forbidden
from paravent.rules.sheets.deeds import Deed
from paravent.rules.sheets.traits import Plan
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.editions import FIRST_AID, Wound, healed, worsened
from paravent.systems.d6.rolls import Damage, Test
from paravent.systems.d6.sheet import D6Sheet
from paravent.systems.d6.sheet_fields import ENERGY, PHYSICAL, STATES

_ = Messages(__file__)

SUFFER = Word("suffer", "subit", "subis", "subir")


class _Harm(Options):
    energy = Option(
        ENERGY, Switch(), _.later("The armour's energy code stands against it."), False, origin=Origin.OUTSIDE
    )
    physical = Option(PHYSICAL, Switch(), _.later("Its physical code does, as usual."), False, origin=Origin.OUTSIDE)


def _standing(sheet: D6Sheet) -> tuple[int, Wound | None]:
    return sheet.wounds, sheet.wound if sheet.out else None


def _left(sheet: D6Sheet, wounds: int, fallen: Wound | None, lightest: Wound) -> D6Sheet:
    return sheet.hurt(fallen or (Wound.WOUNDED if wounds else lightest), wounds)


def read_harm(reader: Reader, options: Iterable[Option[Any]]) -> tuple[DiceCode, str, dict[str, Any]]:
    """What follows `suffer`: the damage, its kind, and any of these options."""
    code, values = Damage.code.read(reader), read_options(reader, (*_Harm.options.values(), *options))
    energy, physical = values.pop(ENERGY.en, False), values.pop(PHYSICAL.en, False)
    if energy and physical:
        raise forbidden(_("Damage is either “{one}” or “{other}”.", one=PHYSICAL, other=ENERGY))
    return code, ENERGY.en if energy else PHYSICAL.en, values


def _suffering(sheet: D6Sheet, _patient: D6Sheet, reader: Reader) -> Plan:
    code, kind, values = read_harm(reader, _own(Damage, Damage.armor))
    values |= {"code": code, "vs": sheet.strength(), "purse": sheet.purse}
    return Plan(Damage, values | ({"armor": armor} if any(armor := sheet.armor(kind)) else {}), str(code))


def _own(roll: type[Roll], *given: Option[Any]) -> list[Option[Any]]:
    """The options that a line may add: the sheets say what the roll is up against."""
    return [one for one in roll.options.values() if not (one.opposes or one.word is VS or one in given)]


def _suffered(sheet: D6Sheet, roll: Roll, outcome: str, _settings: Mapping[str, str]) -> D6Sheet:
    assert isinstance(roll, Damage)
    hit = Wound(outcome)
    return sheet if hit is Wound.UNHARMED else _left(sheet, *worsened(*_standing(sheet), hit, roll.table), hit)


def _tending(sheet: D6Sheet, patient: D6Sheet, reader: Reader) -> Plan:
    if patient.wound not in FIRST_AID:
        state = STATES[patient.state]
        raise forbidden(_("First aid can do nothing for {name} (state: {state}).", name=patient.name, state=state))
    skill = [sheet.trait("first aid")]
    sheet.check_able(skill, reader.text[reader.at :])
    plan = sheet.plan(skill)
    return plan._replace(values=read_options(reader, _own(Test), given={**plan.values, "vs": FIRST_AID[patient.wound]}))


def _tended(sheet: D6Sheet, roll: Roll, outcome: str, settings: Mapping[str, str]) -> D6Sheet:
    assert isinstance(roll, Test)
    table = Damage.over({"code": DiceCode(1), "vs": DiceCode(1), "edition": roll.edition}, settings).table
    return _left(sheet, *healed(*_standing(sheet), table), Wound.UNHARMED) if outcome == SUCCESS.code else sheet


_POINTS = (Test.character_points, Test.force_point)
DEEDS = (
    Deed(
        SUFFER,
        _.later("Take damage"),
        _suffering,
        _suffered,
        options=(Damage.code, _Harm.energy, Damage.stun, *_POINTS),
    ),
    Deed(Word("heal", "soigne", "soigner"), _.later("Give first aid"), _tending, _tended, True, _POINTS),
)
