"""Between fights, outside the document: damage that is kept, and first aid."""

from collections.abc import Mapping

from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.rules.kinds import Switch
from paravent.rules.options import Option
from paravent.rules.rolls import SUCCESS, Roll, forbidden
from paravent.rules.sheets.deeds import Deed
from paravent.rules.sheets.traits import Plan
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.editions import FIRST_AID, Wound, healed, worsened
from paravent.systems.d6.rolls import Damage, Test
from paravent.systems.d6.sheet import D6Sheet
from paravent.systems.d6.sheet_fields import ENERGY, PHYSICAL, STATES

_ = Messages(__file__)

_ENERGY = Option(ENERGY, Switch(), _.later("The armour's energy code stands against it."), False, origin=Origin.OUTSIDE)


def _standing(sheet: D6Sheet) -> tuple[int, Wound | None]:
    return sheet.wounds, sheet.wound if sheet.out else None


def _left(sheet: D6Sheet, wounds: int, fallen: Wound | None, lightest: Wound) -> D6Sheet:
    return sheet.hurt(fallen or (Wound.WOUNDED if wounds else lightest), wounds)


def _suffering(sheet: D6Sheet, _patient: D6Sheet, reader: Reader) -> Plan:
    code = Damage.code.read(reader)
    stun, kind = reader.take(Damage.stun.word), reader.take(ENERGY, PHYSICAL) or PHYSICAL
    armor = sheet.armor(kind.en)
    values = {"code": code, "vs": sheet.strength(), "purse": sheet.purse}
    return Plan(Damage, values | ({"armor": armor} if any(armor) else {}) | ({"stun": True} if stun else {}), str(code))


def _suffered(sheet: D6Sheet, roll: Roll, outcome: str, _settings: Mapping[str, str]) -> D6Sheet:
    assert isinstance(roll, Damage)
    hit = Wound(outcome)
    return sheet if hit is Wound.UNHARMED else _left(sheet, *worsened(*_standing(sheet), hit, roll.table), hit)


def _tending(sheet: D6Sheet, patient: D6Sheet, _reader: Reader) -> Plan:
    if patient.wound not in FIRST_AID:
        state = STATES[patient.state]
        raise forbidden(_("First aid can do nothing for {name} (state: {state}).", name=patient.name, state=state))
    skill = [sheet.trait("first aid")]
    sheet.check_able(skill)
    plan = sheet.plan(skill)
    return plan._replace(values={**plan.values, "vs": FIRST_AID[patient.wound]})


def _tended(sheet: D6Sheet, _roll: Roll, outcome: str, settings: Mapping[str, str]) -> D6Sheet:
    table = Damage.over({"code": DiceCode(1), "vs": DiceCode(1)}, settings).table
    return _left(sheet, *healed(*_standing(sheet), table), Wound.UNHARMED) if outcome == SUCCESS.code else sheet


_POINTS = (Test.character_points, Test.force_point)
DEEDS = (
    Deed(
        Word("suffer", "subit", "subis", "subir"),
        _.later("Take damage"),
        _suffering,
        _suffered,
        options=(Damage.code, _ENERGY, Damage.stun, *_POINTS),
    ),
    Deed(Word("heal", "soigne", "soigner"), _.later("Give first aid"), _tending, _tended, True, _POINTS),
)
