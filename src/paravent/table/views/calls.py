"""The table's calls, the GM's form to make one, and a player's to answer it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, TypedDict

from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.lines.plain import Target
from paravent.lines.words import AS
from paravent.rules.kinds import Kind, Number
from paravent.rules.options import VS, Option, Options
from paravent.rules.rolls import Roll
from paravent.rules.scales import Scale
from paravent.rules.sheets.layout import quoted
from paravent.rules.sheets.sections import WEAPONS
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import Trait
from paravent.table.calls import answers, party, showing, terms
from paravent.table.calls import repository as calls
from paravent.table.calls.repository import Asked, Call
from paravent.table.calls.words import ALL, ANSWER, ASK, BUTTON_ASK, END, HIDDEN, NO, YES
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.prompts import ID
from paravent.table.views import roller
from paravent.table.views.fields import Field, field, fields, key_of

_ = Messages(__file__)


class Due(TypedDict):
    """An answer that this seat may give."""

    place: int
    name: str
    line: str
    own: bool  # and not the GM's for an absent player
    ready: bool  # its line is whole


class Listed(showing.Standing):
    due: list[Due]
    end: str | None  # the line that closes it
    seats: list[int]  # of those who are awaited


class AnswerForm(TypedDict):
    line: str
    called: str  # the traits that the call states, as a line spells them
    fixed: list[str]  # the options that are not the answer's
    character: roller.Rollable | None  # with only the traits that will do
    rolls: list[str]  # for a player with no sheet


class Way(TypedDict):
    label: str
    line: str
    odds: bool  # they are worth showing before the choice


class Terms(TypedDict):
    difficulty: Field | None
    levels: list[dict[str, str]]
    options: list[Field]


class CallForm(Terms):
    people: list[dict[str, object]]
    asked: list[dict[str, str | None]]
    traits: list[dict[str, object]]
    words: dict[str, str]
    stake: int  # characters


def listed(context: Context) -> list[Listed]:
    """Newest first."""
    return [_listed(context, call) for call in calls.every(context)]


def displayed(context: Context) -> list[tuple[Listed, Display]]:
    return [(call, showing.display(call)) for call in listed(context)]


def _listed(context: Context, call: Call) -> Listed:
    awaited, gm = calls.awaited(context, call), context.seat.gm
    due = [
        Due(place=place, name=asked["name"], line=_line(call, asked), own=own, ready=bool(asked["traits"]))
        for place in awaited
        for asked in [_present(context, call.data["asked"][place])]
        if (own := calls.is_own(context, asked)) or gm
    ]
    end = f"{BUTTON_ASK} {END} {ID} {call.id}" if gm and awaited else None
    seats = {seat.number for place in awaited if (seat := calls.player(context, call.data["asked"][place]))}
    return {**showing.standing(context, call, gm=gm), "due": due, "end": end, "seats": sorted(seats)}


def _present(context: Context, asked: Asked) -> Asked:
    """A player who was asked with no sheet answers with the character that she has since taken."""
    seat = None if asked["character"] else calls.player(context, asked)
    return party.of_player(context, seat)[0] if seat else asked


def _line(call: Call, asked: Asked) -> str:
    return f"{AS} {quoted(asked['name'])} {ANSWER} {ID} {call.id}"


def answer_form(context: Context, number: int, place: int) -> AnswerForm:
    call = calls.numbered(context, number)
    if all(due["place"] != place for due in _listed(context, call)["due"]):
        raise ParaventError(Code.CONFLICT, _("That call is not waiting for you."))
    asked = _present(context, call.data["asked"][place])
    stated = call.data["terms"]
    told = "" if call.data["hidden"] and not context.seat.gm else stated
    form = AnswerForm(line=_line(call, asked), called="", fixed=[], character=None, rolls=[])
    sheet = characters.named(context, asked["character"]) if asked["character"] else None
    if not terms.has_traits(sheet):
        kinds = terms.rolls_of(context)
        return form | {"fixed": _fixed(kinds, stated), "rolls": [key_of(kind) for kind in kinds if _takes(kind, told)]}
    called = answers.called_traits(sheet, call, call.data["asked"][place])
    rollable = roller.traits(context, sheet.name)
    if called:
        offered = [roller.of_traits(sheet, *called)]
    else:
        fitting = {trait.name for trait in terms.fitting(sheet, told)}
        offered = [trait for trait in rollable["traits"] if trait["name"] in fitting]
    return form | {
        "called": "+".join(quoted(trait.name) for trait in called),
        "fixed": _fixed(sheet.system.rolls, stated),
        "character": rollable | {"traits": offered},
    }


def _takes(kind: type[Options], stated: str) -> bool:
    try:
        terms.stated(stated, kind)
    except ParaventError:
        return False
    return True


def _fixed(kinds: Iterable[type[Options]], stated: str) -> list[str]:
    words: set[str] = set()
    for kind in kinds:
        words |= {option.word.en for option in kind.options.values() if not terms.is_the_players(option)}
        with suppress(ParaventError):
            words |= {kind.options[name].word.en for name in terms.stated(stated, kind)}
    return sorted(words)


def difficulty_word(context: Context, names: list[str]) -> str:
    """The option by which these people's game is given a difficulty."""
    form = call_form(context, names, "")
    return next((one["word"] for one in (form["difficulty"], *form["options"]) if one), str(VS))


def ways(context: Context, number: int) -> list[Way]:
    """For a front end with only buttons: each trait that will do, or else the first values of the usual options."""
    call = calls.numbered(context, number)
    dues = _listed(context, call)["due"]
    if not dues:
        raise ParaventError(Code.CONFLICT, _("That call is not waiting for you."))
    found: list[Way] = []
    for due in dues:
        form = answer_form(context, number, due["place"])
        if (character := form["character"]) is None:
            continue
        if not form["called"]:
            own = [(trait["name"], trait["pool"]) for trait in character["traits"] if trait["listed"]]
            rests = [(f"{name} ({pool})", quoted(str(name))) for name, pool in own]
        else:
            usual = _usual(context, due) if len(dues) == 1 else ()
            rests = [(_("Roll"), ""), *((text, text) for text in usual)]
        odds = len(dues) == 1 and due["ready"] and (context.seat.gm or not call.data["hidden"])
        for label, rest in rests:
            named = f"{due['name']} · {label}" if len(dues) > 1 or not due["own"] else label
            found.append(Way(label=named, line=f"{due['line']} {rest}".strip(), odds=odds))
    return found


def _usual(context: Context, due: Due) -> Iterator[str]:
    answer = answers.read(context, Reader(due["line"]))
    roll = answer and answer.attempt.request
    for option in roll.options.values() if isinstance(roll, Roll) else ():
        for value in (1, 2, 3) if option.common and isinstance(option.kind, Number) and not option.subject else ():
            with suppress(ParaventError):
                if value != option.default and answers.read(context, Reader(f"{due['line']} {option.write(value)}")):
                    yield option.write(value)


def call_form(context: Context, names: list[str], trait: str) -> CallForm:
    """For these people, or with none for all. Each one's `line` rolls what they would for that trait."""
    context.rights.require_gm()
    heroes = party.everyone(context)
    others = [asked for key in party.askable(context) if (asked := party.of_character(context, key)) not in heroes]
    picked = [asked for asked in (*heroes, *others) if asked["name"] in names] or heroes
    sheets = [characters.named(context, asked["character"]) for asked in picked if asked["character"]]
    traits = _traits(sheets)
    wanted = [trait] if any(one["name"] == trait for one in traits) else []
    rolled = {sheet.name: party.nearest(sheet, wanted, sheets) for sheet in sheets}
    plans = [sheet.plan(own) for sheet in sheets if (own := rolled[sheet.name]) and sheet.pool(own)]
    usual = sheets[0].system.rolls[0] if sheets else terms.rolls_of(context)[0]
    kind, given = (plans[0].roll or Target, plans[0].values) if plans else (usual, {})

    def chance(asked: Asked) -> dict[str, str | None]:
        own = rolled.get(asked["name"], []) if asked["character"] else []
        line = f"{AS} {quoted(asked['name'])} {quoted(own[0].name)}" if own else None
        return {"name": asked["name"], "trait": own[0].name if own else None, "line": line}

    return {
        "people": [
            {"name": one["name"], "word": quoted(one["name"]), "npc": one in others} for one in (*heroes, *others)
        ],
        "asked": list(map(chance, picked)),
        "traits": traits,
        "words": {word.en: str(word) for word in (ALL, HIDDEN, YES, NO)} | {ASK.en: BUTTON_ASK},
        "stake": calls.STAKE,
        **_options([option for name, option in kind.options.items() if not (name in given or option.subject)]),
    }


def _traits(sheets: list[Sheet]) -> list[dict[str, object]]:
    """Those that most of them have come first. `chief` ones are filed under no other."""
    held: dict[str, list[Trait]] = {}
    for sheet in sheets:
        for trait in sheet.traits:
            if sheet.pool([trait]) is not None and sheet.plan([trait]).roll in sheet.system.rolls:
                held.setdefault(sheet.same(trait.name), []).append(trait)
    return [
        {"name": alike[0].name, "word": quoted(alike[0].name), "listed": listed, "chief": not alike[0].parent}
        for alike in sorted(held.values(), key=lambda alike: -sum(trait.listed for trait in alike))
        for listed in [any(trait.listed for trait in alike)]
        if alike[0].section != WEAPONS.en
    ]


def _options(options: list[Option[Any]]) -> Terms:
    """The difficulty with its usual values, and the other terms. What a player spends is not the GM's to state."""
    hard = [option for option in options if option.word.en in terms.DIFFICULTY]
    first = next((option for option in hard if option.common), next(iter(hard), None))
    others = [one for one in options if one is not first and (terms.is_the_gms(one) or (one.common and not first))]
    difficulty: Field | None = field(first) if first else None
    return {"difficulty": difficulty, "levels": list(_levels(first)) if first else [], "options": fields(others)}


def _levels(option: Option[Any]) -> Iterator[dict[str, str]]:
    kind: Kind[Any] = option.kind
    words, steps = (kind.names, kind.steps) if isinstance(kind, Scale) else (kind.words, ())
    named = {option.parse(word.en): str(word).replace("-", " ") for word in words}
    for value in steps or named:
        yield {"value": kind.write(value), "name": named.get(value, "")}
