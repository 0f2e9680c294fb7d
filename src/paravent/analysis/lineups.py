"""Parses an encounter: two sides, each of sheets or of numbers, with its orders."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import chain
from typing import Any, NamedTuple

from paravent.base import names
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.catalogue import Catalogue
from paravent.rules.fights.autoplay import AGAINST, MOST_FIGHTERS, Arena, Encounter, Party, Side, check_size, numbered
from paravent.rules.fights.moves import LONGEST_WEAPON, require_one_game
from paravent.rules.kinds import Number
from paravent.rules.options import Option, Options, read_options
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.layout import Name
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.system import System

_ = Messages(__file__)

Kind = type[Arena[Any, Any]]


class Crowd(Options):
    count = Option(Word("count", "nombre"), Number(1, MOST_FIGHTERS), _.later("How many have these numbers."), None)


class _Carried(Name):
    """Parses a weapon's name. One that a fighter carries needs no quotes, however many words it has."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        super().__init__(LONGEST_WEAPON)
        self.sheets = list(sheets)

    def read(self, reader: Reader) -> str:
        def carried(typed: str) -> str | None:
            return typed if any(sheet.layout().spelled(typed, sheet.weapons) for sheet in self.sheets) else None

        return names.known(reader, carried) or super().read(reader)


def _orders_of(kind: Kind, sheets: Iterable[Sheet]) -> list[Option[Any]]:
    weapon = copy(kind.orders.weapon)
    weapon.kind = _Carried(sheets)
    return list({**kind.orders.options, weapon.name: weapon}.values())


class Lineup(NamedTuple):
    encounter: Encounter
    values: Mapping[str, Any]  # of the command's own options


def arena_of(system: System) -> Kind:
    if system.arena:
        return system.arena
    message = _(
        "The rules of {game} do not say when a fighter is beaten, so no winner can be worked out.", game=system.title
    )
    raise forbidden(message + " " + _("“odds” gives the chances of one attack."))


def arena(encounter: Encounter) -> Arena[Any, Any]:
    return arena_of(encounter.sides[0].sheets[0].system)(encounter)


def settings_of(system: System) -> list[Option[Any]]:
    """The table settings that a `duel` or `simulate` line may override."""
    of_rolls = (option for roll in system.rolls for option in roll.options.values() if option.setting)
    return list(dict.fromkeys([*of_rolls, *arena_of(system).settings]))


def read(
    reader: Reader,
    games: Catalogue,
    read_party: Callable[[Reader], Party] | None,
    defaults: Mapping[str, str],
    own: Sequence[Option[Any]] = (),
) -> Lineup:
    """Parses `PARTY ORDERS against PARTY ORDERS`, or with no `read_party`, `GAME NUMBERS against NUMBERS`."""
    system = None if read_party else _game(reader, games)
    shared: dict[str, object] = {}
    parties, orders = list[Party](), []
    for name in (_("first"), _("second")):
        if parties:
            reader.expect(AGAINST)
        party = read_party(reader) if read_party else []
        require_one_game([sheet for sheet, _copies in chain(*parties, party)])
        system = system or party[0][0].system
        kind = arena_of(system)
        numbers = [] if read_party else [*kind.numbers.options.values(), Crowd.count]
        if parties and not read_party:
            reader.take(system.word)
        given = {option.name: option.read(reader) for option in numbers if option.subject}
        known = [*numbers, *_orders_of(kind, (sheet for sheet, _copies in party)), *settings_of(system), *own]
        values = read_options(reader, known, [AGAINST], given | shared)
        orders.append(kind.orders(**_taken(values, kind.orders)))
        if not read_party:
            party = [(kind.numbers(**_taken(values, kind.numbers)).sheet(name), values.pop(Crowd.count.name, None))]
        parties.append(party)
        shared = values
    reader.finish()
    assert system
    return Lineup(Encounter(list(map(Side, _named(parties), orders)), _settled(system, shared, defaults)), shared)


def read_ready(
    reader: Reader, sides: Sequence[Sequence[Sheet]], defaults: Mapping[str, str], own: Sequence[Option[Any]]
) -> Lineup:
    """Parses `ORDERS [against ORDERS]`, for sides that are known."""
    system, orders, shared = sides[0][0].system, list[Any](), dict[str, object]()
    kind = arena_of(system)
    for side in sides:
        if orders:
            reader.take(AGAINST)
        shared = read_options(reader, [*_orders_of(kind, side), *settings_of(system), *own], [AGAINST], shared)
        orders.append(kind.orders(**_taken(shared, kind.orders)))
    reader.finish()
    return Lineup(Encounter(list(map(Side, sides, orders)), _settled(system, shared, defaults)), shared)


def _game(reader: Reader, games: Catalogue) -> System:
    word = reader.expect(*games.words())
    return next(system for system in games if system.word is word)


def _taken(values: dict[str, object], kind: type[Options]) -> dict[str, object]:
    return {name: values.pop(name) for name in kind.options if name in values}


def _settled(system: System, values: Mapping[str, object], defaults: Mapping[str, str]) -> dict[str, str]:
    """Merges the line's settings over the table's defaults, as for a roll."""
    settled = dict(defaults)
    for roll in system.rolls:
        for name, option in roll.options.items():
            text = defaults.get(option.word.en) if option.setting else None
            if text is not None and roll.displaces(values, name, option.parse(text)):
                settled.pop(option.word.en, None)
    given = (option for option in settings_of(system) if option.name in values)
    return settled | {option.word.en: option.kind.write(values[option.name]) for option in given}


def _named(parties: Sequence[Party]) -> list[list[Sheet]]:
    """One sheet for each fighter. Those who would share a name are numbered."""
    check_size([entry for party in parties for entry in party])
    sides = [[sheet for sheet, copies in party for _copy in range(copies or 1)] for party in parties]
    bearers = Counter(sheet.name for side in sides for sheet in side)
    taken = {name for name, count in bearers.items() if count == 1}

    def alone(sheet: Sheet) -> Sheet:
        if bearers[sheet.name] == 1:
            return sheet
        name = next(name for n in range(1, 2 * MOST_FIGHTERS) if (name := numbered(sheet.name, n)) not in taken)
        taken.add(name)
        return sheet.renamed(name)

    return [list(map(alone, side)) for side in sides]


def require_standing(ready: Arena[Any, Any]) -> None:
    standing = ready.standing(ready.start())
    if fallen := [sheet.name for who, sheet in enumerate(ready.sheets) if who not in standing]:
        raise ParaventError(Code.RULE, _("{name} is out, and cannot fight until healed.", name=fallen[0]))
