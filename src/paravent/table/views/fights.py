"""The fight's tracker, and what a front end needs besides to draw its buttons and forms."""

from collections.abc import Iterator
from typing import Any, NotRequired, TypedDict, cast

from paravent.base.locale import Messages
from paravent.dice.budget import Budget
from paravent.lines.words import AS
from paravent.rules.fights.moves import ATTACK, Blasting, Fight, listed, quoted
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.documents import STANDING as STANDING_ANSWER
from paravent.table.fights import awaiting, pending_attacks, tracking
from paravent.table.fights import repository as fights
from paravent.table.fights.awaiting import Awaited
from paravent.table.fights.tracking import Board, Move
from paravent.table.fights.words import ASK, END, NEXT, SKIP, STANDING
from paravent.table.prompts import CHOOSE
from paravent.table.views.fields import Field, fields
from paravent.table.views.hands import DICE_ONLY, Hand, hands

_ = Messages(__file__)


class Step(Move):
    """A move of the GM's."""

    due: bool
    warning: NotRequired[str]  # the question to ask first


class Answer(TypedDict):
    label: str
    line: str
    chosen: bool


class Standing(TypedDict):
    name: str
    answers: list[Answer]


class WithForms(Board):
    moment: str
    round: int
    hands: list[Hand]
    moves: list[Step]
    standing: list[Standing]
    options: dict[str, list[Field]]  # by verb
    copies: list[str]
    ratings: dict[str, int]


def with_forms(context: Context) -> WithForms | None:
    fight = fights.load(context)
    if fight is None:
        return None
    seen = tracking.board(context, fight)
    awaited = seen["fight"]["awaited"]
    with Budget(tracking.SECONDS):
        own = hands(context, fight, awaited)
    taken = {verb.en: fight.options_of(verb) for verb in fight.verbs}
    taken |= {ATTACK.en: fight.options(), CHOOSE.en: fight.answer_options(), DICE_ONLY: ()}
    used = {move.get("options") for hand in own for move in hand["moves"]}
    copied = {entry["key"] for entry in fights.roster(context) if entry.get("copy")}
    return {
        **seen,
        "moment": "{} {}".format(*fight.clock()),
        "round": fight.clock()[0],
        "hands": own,
        "moves": [_step(fight, awaited, move) for move in tracking.gm_moves(context, fight)],
        "standing": list(_standing(context, fight)),
        "options": {
            verb: fields(one for one in options if not (one.subject or one.setting or one is Blasting.zone))
            for verb, options in taken.items()
            if verb in used
        },
        "copies": [
            name for key, name in zip(fight.keys, fight.names, strict=True) if key in copied and context.seat.gm
        ],
        "ratings": dict(_ratings(context, fight)),
    }


def _step(fight: Fight[Any], awaited: Awaited, move: Move) -> Step:
    opening = fight.unopened()
    due = {"close": NEXT.en, "end": END.en, "open": opening and opening.en}.get(awaited["what"])
    step = cast(Step, {**move, "due": move["kind"] == due})
    if move["kind"] == END.en:
        step["warning"] = _("End the fight?")
    elif move["kind"] == NEXT.en and not step["due"]:
        idle = listed(fight.names[who] for who in fight.to_act())
        step["warning"] = _("Go on without {names}?", names=idle) if idle else _("Go on?")
    elif move["kind"] == SKIP.en:
        step["warning"] = _("Go on without {names}?", names=listed(awaited["fighters"]))
    return step


def _standing(context: Context, fight: Fight[Any]) -> Iterator[Standing]:
    """For the seat's own fighters. Copies share their model's row, but for one who has an answer of its own."""
    models = {row["key"]: row.get("copy") for row in fights.roster(context)}
    rows: dict[str, int] = {}
    for who, key in enumerate(fight.keys) if context.rights.seats() else ():
        if context.rights.may_play(key) and not (fight.out(who) or (context.seat.gm and fights.played(context, key))):
            model = models[key]
            shared = model and not context.documents.get(STANDING_ANSWER, key) and _alike(context, key, model)
            rows.setdefault(model if model and shared else key, who)
    for key, who in rows.items():
        name, present = characters.name_of(context, key), fights.standing_answer(context, fight.keys[who]) or ASK.en
        if words := fight.answers(fight.sheets[who]):
            answers = [
                Answer(
                    label=_("ask me") if word is ASK else str(word),
                    line=f"{AS} {quoted(name)} {STANDING} {quoted(str(word))}",
                    chosen=word.matches(present),
                )
                for word in (ASK, *words)
            ]
            yield Standing(name=name, answers=answers)


def _alike(context: Context, key: str, model: str) -> bool:
    """Whether a copy's model is still there, and played by the same person."""
    return characters.known(context, model) and awaiting.seat_of(context, key) == awaiting.seat_of(context, model)


def _ratings(context: Context, fight: Fight[Any]) -> Iterator[tuple[str, int]]:
    """By its line, the figure on the defender's sheet for each answer to an attack."""
    for prompt, aim in pending_attacks.announced(context, fight):
        sheet = fight.sheets[aim.target]
        for offer in prompt.offers() if context.rights.may_play(fight.keys[aim.target]) else ():
            if not sheet.find(offer["choice"]) and (rating := sheet.variable(offer["choice"])) is not None:
                yield offer["line"], rating


def board(context: Context) -> Board | None:
    """The fight with no moves, which costs no odds."""
    fight = fights.load(context)
    return None if fight is None else tracking.board(context, fight)
