"""How a table keeps its fight: who is in it, and the game's own data. Wounds and hit points stay on the sheets."""

from collections.abc import Iterable, Mapping
from typing import Any

from paravent.base import names
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import hint, shortened
from paravent.rules.fights.moves import Entrant, Fight, Step, listed
from paravent.rules.fights.turn_order import PlainFight
from paravent.rules.rolls import NOTHING
from paravent.rules.system import System
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.documents import FIGHT, OWNER, STANDING, RosterRow
from paravent.table.fights.words import ASK, GUIDED

_ = Messages(__file__)


def kind_of(system: System) -> type[Fight[Any]]:
    return system.fight or PlainFight


def roster(context: Context) -> list[RosterRow]:
    stored = context.documents.get(FIGHT)
    return stored["roster"] if stored else []


def guided(context: Context) -> bool:
    """Whether the present fight, or else the table, has asked for declarations first and segments that close."""
    return context.documents.need(FIGHT).get("guided", context.option(GUIDED))


def involves(context: Context, key: str) -> bool:
    return any(entry["key"] == key for entry in roster(context))


def played(context: Context, key: str) -> bool:
    """Is it a player's character, rather than the GM's?"""
    owner = context.rights.owner(key)
    return owner is not None and not owner.gm


def load(context: Context) -> Fight[Any] | None:
    """A fighter whose sheet has been replaced by one of another game is left out."""
    stored = context.documents.get(FIGHT)
    if stored is None:
        return None
    sheets = ((entry, characters.load(context, entry["key"])) for entry in stored["roster"])
    entrants = [
        Entrant(entry["key"], sheet, entry["side"])
        for entry, sheet in sheets
        if sheet and sheet.system.word.en == stored["system"]
    ]
    return kind_of(characters.game_named(context.games, stored["system"]))(entrants, stored["state"], context.defaults)


def no_fight() -> ParaventError:
    return ParaventError(Code.CONFLICT, _("There is no fight. The GM starts one: “fight start NAME against NAME”."))


def running(context: Context) -> Fight[Any]:
    fight = load(context)
    if fight is None:
        raise no_fight()
    return fight


def save_roster(context: Context, rows: list[RosterRow]) -> None:
    context.documents.put(FIGHT, "", context.documents.need(FIGHT) | {"roster": rows})
    for row in rows:
        characters.mark_played(context, row["key"])


def save_state(context: Context, state: Any) -> None:
    context.documents.put(FIGHT, "", context.documents.need(FIGHT) | {"state": state})


def save(context: Context, step: Step) -> None:
    save_state(context, step.state)
    for sheet in step.sheets.values():
        characters.save(context, sheet)


def standing_answer(context: Context, key: str) -> str | None:
    """A copy that has none of its own has its model's, as long as the same person plays both."""
    model = next((entry.get("copy") for entry in roster(context) if entry["key"] == key), None)
    answer = context.documents.get(STANDING, key)
    if not answer and model and _player(context, model) == _player(context, key):
        answer = context.documents.get(STANDING, model)
    return None if answer == ASK.en else answer


def _player(context: Context, key: str) -> int | None:
    return context.documents.get(OWNER, key) if played(context, key) else None


def part_from_copies(context: Context, model: str) -> None:
    """Before a character goes or changes hands: its copies keep the standing answer that they had from it."""
    for entry in roster(context):
        if entry.get("copy") == model and (answer := standing_answer(context, entry["key"])):
            context.documents.put(STANDING, entry["key"], answer)


def take_fighter(fight: Fight[Any], reader: Reader, more: Mapping[str, int] = NOTHING) -> int | None:
    return fight.take_fighter(reader, more)


def copies(context: Context, fight: Fight[Any], among: Iterable[int]) -> dict[str, int]:
    """For each model, the first of these fighters who is a copy of it."""
    models = {entry["key"]: entry.get("copy") for entry in roster(context)}
    return {model: who for who in reversed(list(among)) if (model := models[fight.keys[who]])}


def read_fighter(fight: Fight[Any], reader: Reader) -> int:
    who, start = take_fighter(fight, reader), reader.at
    if who is not None:
        return who
    known = _("The fighters are {names}.", names=listed(fight.names))
    if reader.done:
        raise reader.error(Code.MISSING, _("The line needs a fighter.") + " " + known)
    models = {characters.key_of(name.rpartition("-")[0]) for name in fight.names} - {""}
    typed = names.known(reader, lambda words: words if characters.key_of(words) in models else None) or reader.name()
    if alike := [
        name for name in fight.names if characters.key_of(name.rpartition("-")[0]) == characters.key_of(typed)
    ]:
        if all(fight.out(fight.names.index(name)) for name in alike):
            raise reader.error(Code.NOT_FOUND, _("None of {names} is still standing.", names=listed(alike)), start)
        raise reader.error(Code.NOT_FOUND, _("Say which: {names}.", names=listed(alike)), start)
    message = _("“{name}” is not in the fight.", name=shortened(typed)) + (hint(typed, fight.names) or f" {known}")
    raise reader.error(Code.NOT_FOUND, message, start)
