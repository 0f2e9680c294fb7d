"""Attacks before their dice: reading one from a line, and those that wait for their defender's answer."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, NotRequired

from typing_extensions import TypedDict

from paravent.base import names
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.dice.sources import Source
from paravent.rules.fights.moves import Aim, Attacking, Blasting, Fight
from paravent.rules.options import read_options
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.traits import WITH
from paravent.table import prompts
from paravent.table.context import Context
from paravent.table.fights import repository as fights
from paravent.table.prompts import PROMPT, Prompt, PromptKind
from paravent.table.seats import HOST, Seat

_ = Messages(__file__)


class PendingAttack(TypedDict):
    target: str
    text: str  # the attack's line, from its target on
    faces: list[int] | None
    label: str | None
    more: NotRequired[list[str]]  # the keys of those who make the same attack next


ATTACKS = PromptKind("fights", PendingAttack)  # by the attacker's key


class Announced(NamedTuple):
    prompt: Prompt[PendingAttack]
    aim: Aim

    def attackers(self, fight: Fight[Any]) -> list[int]:
        return [self.aim.who, *(fight.keys.index(key) for key in self.prompt.data.get("more", ()) if key in fight.keys)]


def foretold(context: Context, faces: Sequence[int] | None) -> Source:
    """The dice typed for a `blind` roll, then others. The real roll may need none after all, or the target's too."""
    return Source(context.chance, earlier=faces or ())


def take_target(context: Context, fight: Fight[Any], who: int, reader: Reader) -> int | None:
    """The name of a model stands for the first of its copies who is a foe, and standing."""
    return fights.take_fighter(fight, reader, fights.copies(context, fight, fight.foes(who)))


def read(context: Context, fight: Fight[Any], who: int, reader: Reader) -> tuple[Aim, str | None]:
    """The attack, and the defence if the line picks it. A lone foe needs no naming, and a known weapon no quotes."""
    target, foes = take_target(context, fight, who, reader), fight.foes(who)
    options = [*Attacking.options.values(), *fight.options()]
    if target is None:
        unnamed = len(foes) == 1 and (reader.done or any(option.word.matches(reader.peek()) for option in options))
        target = foes[0] if unnamed else fights.read_fighter(fight, reader)
    zones = {target: _zone(fight, reader)}
    while reader.sign(","):
        other = take_target(context, fight, who, reader)
        other = fights.read_fighter(fight, reader) if other is None else other
        if other in zones:
            raise forbidden(_("{name} is named twice.", name=fight.names[other]))
        zones[other] = _zone(fight, reader)
    given: dict[str, object] = {"weapon": _weapon(fight, who, reader)} if reader.take(WITH) else {}
    if zone := zones.pop(target):
        given["zone"] = zone
    values = read_options(reader, options, given=given)
    weapon, defence = values.pop("weapon", None), values.pop("defence", None)
    aim = Aim(who, target, weapon, values, tuple((other, own or (1 if zone else None)) for other, own in zones.items()))
    fight.check(aim)
    if defence and not context.rights.may_play(fight.keys[target]):
        raise ParaventError(Code.FORBIDDEN, _("The defence is for {name} to pick.", name=fight.names[target]))
    return aim, defence


def _zone(fight: Fight[Any], reader: Reader) -> int | None:
    """The zone that follows the name of a blast's target."""
    if not (Blasting.zone in fight.options() and reader.take(Blasting.zone.word)):
        return None
    upto = Reader(reader.line[: reader.at] + reader.line[reader.at :].partition(",")[0], reader.at)  # the next name
    zone = Blasting.zone.read(upto)
    reader.move(upto.at)
    return zone


def _weapon(fight: Fight[Any], who: int, reader: Reader) -> str:
    """A weapon; or in a game of plain rolls, traits joined by `+`."""
    sheet, parts = fight.sheets[who], list[str]()
    weapons = [*fight.weapons(who), *sheet.weapons]

    def known(typed: str) -> str | None:
        return sheet.layout().spelled(typed, weapons) or (typed if sheet.find(typed) else None)

    while not parts or reader.sign("+"):
        parts.append(names.known(reader, known) or reader.name())
    return "+".join(parts)


def usual(context: Context, fight: Fight[Any], aim: Aim) -> str | None:
    standing = fights.standing_answer(context, fight.keys[aim.target])
    return fight.usual(aim, standing) if standing else None


def choices(context: Context, fight: Fight[Any], aim: Aim) -> Sequence[tuple[Word, str]]:
    """What the defender would be asked: nothing, with a standing answer or only one possible."""
    defences = () if fights.standing_answer(context, fight.keys[aim.target]) else fight.defences(aim)
    return defences if len(defences) > 1 else ()


def announce(context: Context, fight: Fight[Any], aim: Aim, text: str, more: Sequence[str] = ()) -> None:
    """Nothing is rolled until the defender has chosen. Typed dice are checked now, and kept until then."""
    target, faces = fight.keys[aim.target], context.line.faces
    if faces:
        fight.blind(aim).make(context.source)
    data = PendingAttack(target=target, text=text, faces=list(faces) if faces else None, label=context.line.label)
    if more:
        data["more"] = list(more)
    ATTACKS.ask(context, fight.keys[aim.who], choices(context, fight, aim), data, seat_of(context, target))


def seat_of(context: Context, key: str) -> Seat:
    """Who answers for a fighter."""
    return context.rights.owner(key) or next((seat for seat in context.rights.seats() if seat.gm), HOST)


def readdress(context: Context, target: str) -> None:
    """The questions of a fight that wait for a character follow it to its new player."""
    for prompt in prompts.pending(context):
        asked = prompt.data["target"] if prompt.kind is ATTACKS else prompt.kind.name.startswith("fight") and prompt.key
        if asked == target:
            stored = context.documents.need(PROMPT, prompt.name)
            context.documents.put(PROMPT, prompt.name, stored | {"seat": seat_of(context, target).number})


def revived(context: Context, fight: Fight[Any], prompt: Prompt[PendingAttack]) -> Announced | None:
    """None if the attack has lapsed: a fighter has gone out, say, or the typed dice no longer fit the pool."""
    with suppress(ParaventError):
        if prompt.key in fight.keys and prompt.data["target"] in fight.keys:
            attack = Announced(
                prompt, read(context, fight, fight.keys.index(prompt.key), Reader(prompt.data["text"]))[0]
            )
            if prompt.data["faces"]:
                typed = Source(context.chance, prompt.data["faces"])
                fight.blind(attack.aim).make(typed)
                typed.finish()
            return attack
    return None


def announced(context: Context, fight: Fight[Any]) -> list[Announced]:
    """The attacks that wait for an answer, oldest first."""
    return list(filter(None, (revived(context, fight, prompt) for prompt in ATTACKS.pending(context))))
