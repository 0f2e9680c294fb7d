"""A seat's moves, by who makes them: each fighter that it may play, and each group of copies."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean
from typing import Any, NotRequired, TypedDict, cast

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.lines.words import AS
from paravent.rules.fights.moves import ALL, ATTACK, PASS, Aim, Blasting, Fight, Offer, listed, quoted
from paravent.rules.sheets.traits import WITH
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.fights import awaiting, groups, pending_attacks, tracking
from paravent.table.fights import repository as fights
from paravent.table.fights.awaiting import Awaited
from paravent.table.fights.tracking import Move
from paravent.table.prompts import CHOOSE

_ = Messages(__file__)

DICE_ONLY = "dice"  # stands for a verb with no options


class Blast(TypedDict):
    """How to write an attack on several: `before`, then `NAME word N` for each, then `after`."""

    zones: int
    word: str
    before: str
    after: str


class Button(Move):
    weapon: NotRequired[str]
    help: NotRequired[str]  # of an answer to an attack
    parts: NotRequired[tuple[str, ...]]
    rare: NotRequired[bool]
    blast: NotRequired[Blast]
    odds: NotRequired[str]  # the line whose odds are this move's
    options: NotRequired[str]  # it throws dice, and takes the options of this verb


class Hand(TypedDict):
    key: str
    name: str
    fighters: list[str]
    own: bool  # or else the GM would play it for someone else
    due: bool  # the table waits for it
    notes: list[str]
    moves: list[Button]


Offered = list[tuple[Move, Offer | None]]


def _button(fight: Fight[Any], move: Move, offer: Offer | None) -> Button:
    button = cast(Button, move.copy())
    if offer is None:
        rolled = any(fight.names[question.who] == move["fighter"] for question in fight.questions())
        return button | {"options": DICE_ONLY if rolled else CHOOSE.en}
    # An attack asks for its reaction anyway, so one made ahead need not take the room of an action.
    acting = fight.may_act(fight.names.index(move["fighter"] or ""))
    button["rare"] = offer.rare or (acting and offer.verb in fight.reactions)
    if offer.parts:
        button["parts"] = offer.parts
    if offer.aim or tuple(fight.options_of(offer.verb)):
        button["options"] = offer.verb.en
    if offer.aim:
        button["weapon"] = weapon = fight.used(offer.aim)
        if offer.zones:
            before, after = f"{AS} {quoted(fight.names[offer.aim.who])} {ATTACK}", f"{WITH} {quoted(weapon)}"
            button["blast"] = Blast(zones=offer.zones, word=str(Blasting.zone.word), before=before, after=after)
    return button


def _together(context: Context, fight: Fight[Any], model: str, offered: dict[int, Offered]) -> Iterator[Button]:
    """The moves that every copy who is ready for them can make."""
    by_words = {who: {(one.verb, one.rest): (move, one) for move, one in own if one} for who, own in offered.items()}
    verbs = dict.fromkeys(verb for own in by_words.values() for verb, _rest in own)
    for verb in (one for one in verbs if one.en in (ATTACK.en, PASS.en, awaiting.DECLARE)):
        ready = groups.ready(context, fight, model, verb)
        if len(ready) < 2:
            continue
        asked = ready[:1] if fight.in_turn else ready  # the others have no moves until their turn
        if not all(who in by_words for who in asked):
            continue
        for words, (move, offer) in by_words[ready[0]].items():
            if words[0] is verb and not offer.zones and all(words in by_words[who] for who in asked):
                line = f"{AS} {quoted(characters.name_of(context, model))} {ALL} {verb} {offer.rest}".rstrip()
                chance = _mean_chance(context, fight, offer.aim, ready) if offer.aim else None
                yield _button(fight, move, offer) | {"line": line, "odds": move["line"], "chance": chance}


def _mean_chance(context: Context, fight: Fight[Any], aim: Aim, group: list[int]) -> float | None:
    """Among those who can make the attack: a wound may leave one of them too few dice."""
    chances = []
    for who in group:
        with suppress(ParaventError):
            chances.append(tracking.chance(context, fight, aim._replace(who=who)))
    known = [chance for chance in chances if chance is not None]
    return fmean(known) if known and len(known) == len(chances) else None


def _asked(context: Context, fight: Fight[Any]) -> tuple[dict[int, list[str]], dict[str, str]]:
    """What each fighter who must answer is up against, and by its line what each answer to an attack does."""
    about = {question.who: [question.about] for question in fight.questions()}
    helps: dict[str, str] = {}
    for attack in pending_attacks.announced(context, fight):
        aim = attack.aim
        names = listed(fight.names[who] for who in attack.attackers(fight))
        given = (option.write(aim.values[option.name]) for option in fight.options() if option.name in aim.values)
        how = ", ".join([fight.used(aim), *given])
        about.setdefault(aim.target, []).append(_("Attacked by {names}: {how}.", names=names, how=how))
        # A help that ends on the answer's own word only repeats the button.
        helps |= {one["line"]: one["help"] for one in attack.prompt.offers() if not one["help"].endswith(one["label"])}
    return about, helps


def hands(context: Context, fight: Fight[Any], awaited: Awaited) -> list[Hand]:
    """Those with a move now, groups first. While a fighter must answer, it has only its answers."""
    offered: dict[int, Offered] = {}
    for move, offer in tracking.offered(context, fight):
        if move["fighter"] and (offer or move["kind"] == CHOOSE.en):
            own = offered.setdefault(fight.names.index(move["fighter"]), [])
            if offer is None or not own or own[0][1]:
                own.append((move, offer))

    about, helps = _asked(context, fight)

    def hand(key: str, members: list[int], moves: list[Button]) -> Hand:
        names = [fight.names[who] for who in members]
        unarmed = not fight.weapons(members[0]) and any(move["kind"] == PASS.en for move in moves)
        return Hand(
            key=key,
            name=listed(names, 40),
            fighters=names,
            own=not (context.seat.gm and fights.played(context, fight.keys[members[0]])),
            due=any(name in awaited["fighters"] for name in names),
            notes=[_("No weapon to attack with. Add one to the sheet: Sheets, then Edit.")] * unarmed
            + about.get(members[0], []),
            moves=[move | {"help": helps[move["line"]]} if move["line"] in helps else move for move in moves],
        )

    found, models = [], {row["key"]: row.get("copy") for row in fights.roster(context)}
    for model in dict.fromkeys(filter(None, models.values())) if awaited["what"] != "answer" else ():
        own_copies = {who: offered[who] for who in sorted(offered) if models[fight.keys[who]] == model}
        if characters.known(context, model) and (moves := list(_together(context, fight, model, own_copies))):
            if awaited["what"] == "declare":
                members = [who for who in own_copies if who in awaiting.to_declare(context, fight)]
            else:
                members = groups.ready(context, fight, model, PASS)
            if len(members) > 1:
                found.append(hand(f"{ALL.en} {model}", members, moves))
    for who, own in offered.items():
        found.append(hand(fight.keys[who], [who], [_button(fight, *one) for one in own]))
    return found
