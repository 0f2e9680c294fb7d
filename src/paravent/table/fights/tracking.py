"""A fight as one seat may see it: the tracker, the legal moves, and the answer to each line of a fight."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Any, NotRequired, TypedDict, cast

from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.dice.budget import Budget, OutOfReach
from paravent.lines.words import AS
from paravent.rules.fights.moves import ATTACK, Aim, Fight, Offer, Sees, listed, quoted
from paravent.rules.figures import percent
from paravent.rules.rolls import Roll
from paravent.table.context import Context
from paravent.table.documents import FIGHT
from paravent.table.fights import awaiting, pending_attacks
from paravent.table.fights import repository as fights
from paravent.table.fights.awaiting import Awaited, sides_standing
from paravent.table.fights.pending_attacks import Announced
from paravent.table.fights.words import ASK, COMMAND, END, NEXT, SKIP, STANDING
from paravent.table.prompts import CHOOSE, Prompt

_ = Messages(__file__)

Told = Callable[[Sees], Result]  # an answer, for a reader who may see those sheets

SECONDS = 0.5  # for all the chances of one tracker
_MOST_ATTACKS = 1_000  # offered to one seat, shared among its fighters
_MOST_LISTED = 12  # moves, in the text


class Fighter(TypedDict):
    """With any further keys of its game's, like `hp`."""

    side: int
    out: bool
    state: str | None
    tone: str
    summary: str
    gauge: list[int] | None
    mine: NotRequired[bool]


class Move(TypedDict):
    fighter: str | None  # None for the GM's own moves
    kind: str
    label: str
    line: str
    target: str | None
    chance: float | None
    number: dict[str, object] | None  # an option to ask for with it


class Progress(TypedDict):
    system: str
    title: str
    round: int
    segment: int | None
    segments: int | None
    sides: list[list[str]]
    order: list[str]
    to_act: list[str]
    awaited: Awaited
    over: bool
    winner: int | None
    notes: list[str]


class Board(TypedDict):
    fight: Progress
    fighters: dict[str, Fighter]


class Tracker(Board):
    moves: list[Move]


def seat_sees(context: Context, fight: Fight[Any]) -> Sees:
    return lambda who: context.rights.may_play(fight.keys[who])


def fighters(fight: Fight[Any], sees: Sees) -> dict[str, Fighter]:
    found = {}
    for who, name in enumerate(fight.names):
        state, tone, summary, more = fight.condition(who, seen=sees(who))
        own = {"side": fight.sides[who], "out": fight.out(who), "state": state, "tone": tone, "summary": summary}
        found[name] = cast(Fighter, {**own, "gauge": None, **more})
    return found


def title(fight: Fight[Any]) -> str:
    number, segment, segments = fight.clock()
    if segment is None:
        return _("Round {round}", round=number)
    return _("Round {round}, segment {segment} of {segments}", round=number, segment=segment, segments=segments)


def to_act(fight: Fight[Any], attacks: Sequence[Announced]) -> list[int]:
    return [who for who in fight.to_act() if all(who not in attack.attackers(fight) for attack in attacks)]


def _listed(fight: Fight[Any], some: list[int]) -> str:
    return listed(fight.names[who] for who in some)


def _outcome(fight: Fight[Any]) -> Iterator[str]:
    left = sides_standing(fight)
    if len(left) < 2:
        winners = _listed(fight, [who for who in range(len(fight.keys)) if not fight.out(who)])
        yield _("Only one side is left: {names}.", names=winners) if left else _("Nobody is left standing.")


def _status(fight: Fight[Any], attacks: Sequence[Announced], awaited: Awaited) -> str:
    """Where the fight stands, in one sentence that the next move outdates."""
    if awaited["what"] != "act":
        return f"{title(fight)}. {awaited['text']}"
    return f"{title(fight)}. " + _("To act: {names}.", names=_listed(fight, to_act(fight, attacks)))


def _answers(fight: Fight[Any], prompt: Prompt[Any], who: int) -> str:
    lines = [f"{CHOOSE} {word}" for word, _help in prompt.choices]
    answers = ", ".join(_("“{line}”", line=line) for line in lines)
    return _("The answers for {name}: {lines}.", name=fight.names[who], lines=answers)


def _hints(context: Context, fight: Fight[Any], attacks: Sequence[Announced], sees: Sees) -> Iterator[str]:
    """What to type next, which a front end with buttons leaves out."""
    queue = to_act(fight, attacks)
    if attacks:
        # The answers of the GM's characters would tell of their sheets.
        told = (one for one in attacks if sees(one.aim.target) or fights.played(context, fight.keys[one.aim.target]))
        yield from dict.fromkeys(_answers(fight, prompt, aim.target) for prompt, aim in told)
    elif len(sides_standing(fight)) < 2:
        yield _("The GM ends the fight with “fight end”.")
    elif asked := awaiting.questions(context, fight):
        yield from (_answers(fight, one.prompt, one.who) for one in asked if sees(one.who))
    elif fight.unopened() or not queue:
        line = f"{COMMAND} {fight.unopened() or NEXT}"
        yield _("The GM plays “{line}”.", line=line)
    else:
        example = f"{AS} {quoted(fight.names[queue[0]])} {ATTACK} {quoted(fight.names[fight.foes(queue[0])[0]])}"
        yield from fight.hints()
        if fight.clock()[0] == 1 and not awaiting.to_declare(context, fight):  # by the second round the table knows how
            yield _("Next, for instance: “{line}”. “fight show” lists the moves.", line=example)


def answer(context: Context, told: Told, *, line: bool = True) -> Result:
    """What a line did and what comes next: for its author, and for the other seats without what they may not see."""
    fight = fights.running(context)
    attacks = pending_attacks.announced(context, fight)
    awaited = awaiting.awaited(context, fight)
    status = [] if awaited["what"] == "end" else [_status(fight, attacks, awaited)]

    def as_seen(sees: Sees) -> Result:
        hints = list(_hints(context, fight, attacks, sees))
        more = {"fighters": fighters(fight, sees), "hints": hints, "status": status, "awaited": awaited}
        return told(sees).adding(*status, *_outcome(fight), *hints, **more)

    own, public = as_seen(seat_sees(context, fight)), as_seen(lambda _who: False)
    if not line or own.text != public.text or own.fighters != public.fighters:
        context.entry.privately(public, line=line)
    return own


@lru_cache(maxsize=512)
def _success(roll: Roll) -> float | None:
    from paravent.analysis.method import exact_chances

    found = exact_chances(roll).success
    return None if found is None else float(found)


def foreseen(context: Context, fight: Fight[Any], aim: Aim, defence: str | None = None) -> Roll | None:
    """One roll with an attack's odds as things stand, unless they would tell this seat of the target's sheet."""
    seen = context.rights.may_play(fight.keys[aim.target])
    roll, telling = fight.roll(aim, defence or (pending_attacks.usual(context, fight, aim) if seen else None))
    return roll if seen or not telling else None


def chance(context: Context, fight: Fight[Any], aim: Aim) -> float | None:
    roll = foreseen(context, fight, aim)
    try:
        return _success(roll) if roll else None
    except OutOfReach:
        return None


def _move(fighter: str | None, kind: str, label: str, line: str) -> Move:
    return Move(fighter=fighter, kind=kind, label=label, line=line.rstrip(), target=None, chance=None, number=None)


def _offered(context: Context, fight: Fight[Any], who: int, offer: Offer) -> Iterator[Move]:
    name = fight.names[who]
    move = _move(name, offer.verb.en, offer.label, f"{AS} {quoted(name)} {offer.verb} {offer.rest}")
    if offer.aim:
        try:
            fight.check(offer.aim)
            move |= {"target": fight.names[offer.aim.target], "chance": chance(context, fight, offer.aim)}
        except ParaventError:
            return
    if offer.number:
        option, value = offer.number
        move["number"] = {"word": str(option.word), "help": str(option.help), "value": value}
    yield move


def _preferences(context: Context, fight: Fight[Any], who: int) -> Iterator[Move]:
    name, answers = fight.names[who], fight.answers(fight.sheets[who])
    present = fights.standing_answer(context, fight.keys[who]) or ASK.en
    for word in (*answers, ASK) if answers and context.rights.seats() else ():
        if not word.matches(present):
            label = _("Ask me at each attack") if word is ASK else _("Always answer “{answer}”", answer=word)
            yield _move(name, STANDING.en, label, f"{AS} {quoted(name)} {STANDING} {quoted(str(word))}")


def _replies(context: Context, fight: Fight[Any], asked: Sequence[awaiting.Question]) -> Iterator[Move]:
    labels = {(one.who, one.word.en): one.label for one in fight.questions()}
    for prompt, who, attackers in asked:
        for choice in prompt.offers() if prompt.open_to(context.seat) else ():
            label = labels.get((who, choice["choice"])) or choice["help"] or choice["label"]
            if attackers:
                answer = choice["label"].replace("-", " ")
                label = _("Against {name}: {answer}", name=_listed(fight, list(attackers)), answer=answer)
            yield _move(fight.names[who], CHOOSE.en, label, choice["line"])


def offered(context: Context, fight: Fight[Any]) -> Iterator[tuple[Move, Offer | None]]:
    """What this seat's fighters may do now, answers first. Each move comes with the game's offer, if it is one."""
    asked, declaring = awaiting.questions(context, fight), awaiting.to_declare(context, fight)
    yield from ((move, None) for move in _replies(context, fight, asked))
    held = {who for one in asked for who in one.attackers} | {one.who for one in asked if fight.in_turn}
    most = _MOST_ATTACKS // max(1, sum(map(context.rights.may_play, fight.keys)))
    for who in () if len(sides_standing(fight)) < 2 else dict.fromkeys([*fight.to_act(), *range(len(fight.keys))]):
        if context.rights.may_play(fight.keys[who]) and not fight.out(who):
            allowed = count()
            for offer in () if who in held else fight.offers(who, seat_sees(context, fight)):
                if (offer.verb.en == awaiting.DECLARE or not declaring) and (not offer.aim or next(allowed) < most):
                    yield from ((move, offer) for move in _offered(context, fight, who, offer))
            yield from ((move, None) for move in _preferences(context, fight, who))


def gm_moves(context: Context, fight: Fight[Any]) -> Iterator[Move]:
    if not context.seat.gm:
        return
    if len(sides_standing(fight)) == 2 and not awaiting.questions(context, fight):
        for offer in fight.gm_offers():
            yield _move(None, offer.verb.en, offer.label, f"{COMMAND} {offer.verb} {offer.rest}")
        if awaiting.to_declare(context, fight):
            yield _move(None, SKIP.en, _("Skip the declarations"), f"{COMMAND} {SKIP}")
        elif not fight.unopened():
            label = _("Next round") if fight.clock()[1] is None else _("Close the segment")
            yield _move(None, NEXT.en, label, f"{COMMAND} {NEXT}")
    yield _move(None, END.en, _("End the fight"), f"{COMMAND} {END}")


def board(context: Context, fight: Fight[Any]) -> Board:
    sees, left, attacks = seat_sees(context, fight), sides_standing(fight), pending_attacks.announced(context, fight)
    number, segment, segments = fight.clock()
    about: Progress = {
        "system": context.documents.need(FIGHT)["system"],
        "title": title(fight),
        "round": number,
        "segment": segment,
        "segments": segments,
        "sides": [[name for name, own in zip(fight.names, fight.sides, strict=True) if own == side] for side in (0, 1)],
        "order": [fight.names[who] for who in fight.order()],
        "to_act": [fight.names[who] for who in to_act(fight, attacks)] if len(left) == 2 else [],
        "awaited": awaiting.awaited(context, fight),
        "over": len(left) < 2,
        "winner": min(left) if len(left) == 1 else None,
        "notes": [*fight.premises(), *fight.pending(), *_outcome(fight)],
    }
    seen = {name: own | {"mine": sees(who)} for who, (name, own) in enumerate(fighters(fight, sees).items())}
    return {"fight": about, "fighters": seen}


def tracker(context: Context) -> Tracker | None:
    """The fight as data, with all that this seat may do now. None if there is no fight."""
    fight = fights.load(context)
    if fight is None:
        return None
    with Budget(SECONDS):
        moves = [*(move for move, _offer in offered(context, fight)), *gm_moves(context, fight)]
    return {**board(context, fight), "moves": moves}


def roll_call(fight: Fight[Any], sees: Sees) -> str:
    """One line a fighter, side against side."""
    rows = {who: (name, own["summary"]) for who, (name, own) in enumerate(fighters(fight, sees).items())}
    laid = dict(zip(rows, columns(list(rows.values())).split("\n"), strict=False))
    first, second = ([laid[who] for who in rows if fight.sides[who] == side] for side in (0, 1))
    return "\n".join([*first, "    " + _("against"), *second])


def show(context: Context) -> Result:
    fight, fields = fights.running(context), tracker(context)
    assert fields  # since there is a fight
    about, legal = fields["fight"], [move for move in fields["moves"] if move["kind"] != STANDING.en]
    alike: dict[object, Move] = {}  # of attacks that differ only by their target, the first stands for all
    for move in legal:
        alike.setdefault((move["line"].replace(quoted(move["target"] or ""), ""), move["chance"]), move)
    own = [move for move in alike.values() if move["fighter"]]
    rows = [
        (move["line"], "" if move["chance"] is None else _("{chance} to hit", chance=percent(move["chance"])))
        for move in own[:_MOST_LISTED]
    ]
    if others := list(dict.fromkeys(str(move["fighter"]) for move in own[_MOST_LISTED:])):
        rows.append(("… " + _("and more for {names}", names=listed(others, 48)), ""))
    rows += [(move["line"], "") for move in legal if not move["fighter"]]
    acting = about["awaited"]["what"] == "act"
    status = _("To act: {names}.", names=listed(about["to_act"])) if acting else about["awaited"]["text"]
    parts = [roll_call(fight, seat_sees(context, fight)), *about["notes"], status]
    parts += [_("You may play:"), columns(rows)] if rows else []
    if context.rights.seats():
        context.entry.privately()
    return Result(fields, Display(about["title"], body="\n".join(parts)))
