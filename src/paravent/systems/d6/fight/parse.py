"""Reads a D6 fighter's line as a move, and refuses one that the rules forbid now."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from paravent.base import names
from paravent.base.errors import Code
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word, hint, shortened
from paravent.rules.fights.moves import Aim
from paravent.rules.kinds import Number
from paravent.rules.options import VS, Option, read_options
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.sheet import Posting
from paravent.systems.d6 import editions
from paravent.systems.d6.campaign import CHARACTER_POINTS, FORCE_POINTS, MOST_POINTS, band_at
from paravent.systems.d6.codes import DiceCode
from paravent.systems.d6.deeds import SUFFER, read_harm
from paravent.systems.d6.fight import refusals, words
from paravent.systems.d6.fight.fighters import BRAWLING_PARRY, DODGE, FIRST_AID, MELEE_PARRY, PARRY, Arm, skill_name
from paravent.systems.d6.fight.moves import FORCE, Declare, Force, Move, Pass, React, Suffer, Use
from paravent.systems.d6.fight.state import Round, Shot
from paravent.systems.d6.fight.status import FULLY, WITH_SABER, WITHOUT_SABER, Given
from paravent.systems.d6.fight.words import DODGES, FORCE_POINT, FULL_DODGE, PARRIES, PARRY_KINDS, SABER
from paravent.systems.d6.rolls import Damage, Test
from paravent.systems.d6.skills import LIGHTSABER, skill_named

_ = Messages(__file__)

_ACTIONS = Option(Test.actions.word, Number(0, 20), Test.actions.help)


def require_action(now: Round, who: int) -> None:
    if who not in now.to_act():
        raise refusals.no_action(now, who)


def require_points(now: Round, who: int, given: Given, limit: int = MOST_POINTS) -> None:
    """The points that a roll's options spend must be there, and of one kind in a round."""
    options, status, sheet = dict(given), now.statuses[who], now.fighters[who].sheet
    points, force = options.get("character_points", 0), options.get("force_point", False)
    if points or force:
        spent = points or int(status.paid)
        Test(code=DiceCode(1), character_points=spent, force_point=force or status.force, point_limit=limit)
        sheet.check_paying(Posting(CHARACTER_POINTS, -points))
        sheet.check_paying(Posting(FORCE_POINTS, -(force and not status.force)))


def read(
    now: Round, who: int, verb: Word, reader: Reader, foes: Sequence[int], fighter: Callable[[Reader], int]
) -> Move:
    """Any move but an attack. The reader rests after the verb, and `fighter` reads a name."""
    if now.halted:
        raise refusals.no_action(now, who)
    if verb is FULL_DODGE or (verb in (DODGES, words.DECLARE) and reader.take(FULL_DODGE)):
        return _react(now, who, DODGE, reader, FULLY)
    if verb is words.DECLARE:
        return _declare(now, who, reader)
    if verb is DODGES:
        return _react(now, who, DODGE, reader)
    if verb is PARRIES:
        return _parry(now, who, reader, foes)
    if verb is words.USE:
        return _use(now, who, reader)
    if verb is SUFFER:
        return _suffer(now, who, reader)
    if verb is FORCE_POINT:
        reader.finish()
        return force(now, who)
    require_action(now, who)
    if verb is words.HEAL:
        return first_aid(now, who, fighter(reader), tuple(read_options(reader, words.OF_ANY_ROLL).items()))
    reader.finish()
    return Pass(who, moving=verb is words.MOVE)


def force(now: Round, who: int) -> Force:
    if now.statuses[who].force or now.statuses[who].fallen:
        raise refusals.no_force(now, who)
    require_points(now, who, FORCE)
    return Force(who)


def _suffer(now: Round, who: int, reader: Reader) -> Suffer:
    code, kind, values = read_harm(reader, (Damage.stun, *words.OF_RESISTANCE))
    move = Suffer(who, code, kind, values.pop("stun", False), tuple(values.items()))
    require_points(now, who, move.given)
    return move


def _takes_saber(reader: Reader) -> bool:
    return bool(names.known(reader, lambda typed: skill_named(typed) is LIGHTSABER or None) or reader.take(SABER))


def _declare(now: Round, who: int, reader: Reader) -> Declare:
    unsaid = reader.done or any(verb.matches(reader.peek()) for verb in (DODGES, PARRIES, FORCE_POINT))
    actions, reactions = 1 if unsaid else _ACTIONS.read(reader), list[str]()
    reader.take(_ACTIONS.word)
    move = Declare(who, actions)
    while not reader.done:
        if not move.given and reader.take(FORCE_POINT):
            move = move._replace(given=FORCE)
            continue
        start, kind = reader.at, _declared(reader)
        if kind in reactions:
            raise reader.error(Code.REPEATED_WORD, _("“{option}” is given twice.", option=skill_name(kind)), start)
        reactions.append(kind)
        if kind != DODGE and _takes_saber(reader):
            move = move._replace(stance=WITH_SABER)
    if not now.may_declare(who):
        raise refusals.no_declaration(now, who)
    require_points(now, who, move.given)
    return move._replace(reactions=tuple(reactions))


def _declared(reader: Reader) -> str:
    """`dodge`, `parry`, `parry melee` or `melee parry`."""
    if which := reader.take(*PARRY_KINDS):
        reader.expect(PARRIES)
    elif reader.expect(DODGES, PARRIES) is DODGES:
        return DODGE
    which = which or reader.take(*PARRY_KINDS)
    return PARRY_KINDS[which] if which else PARRY


def _parry(now: Round, who: int, reader: Reader, foes: Sequence[int]) -> React:
    """A parry that does not say which is the one declared, or that the foes' weapons call for, or the better."""
    word, fighter = reader.take(*PARRY_KINDS), now.fighters[who]
    stance = WITH_SABER if _takes_saber(reader) else WITHOUT_SABER if word and fighter.wields_saber else ""
    if stance == WITH_SABER:
        fighter.sheet.trait(fighter.saber or LIGHTSABER.en)
    called = (
        kind for kinds in (now.statuses[who].owed, now.threats(foes)) for kind in PARRY_KINDS.values() if kind in kinds
    )
    pips = {kind: fighter.skill(now.reacts_with(who, kind, stance)).less().in_pips for kind in fighter.reactions}
    better = max((MELEE_PARRY, BRAWLING_PARRY)[:: 1 if stance else -1], key=lambda kind: pips.get(kind, 0))
    return _react(now, who, PARRY_KINDS[word] if word else next(called, better), reader, stance)


def _react(now: Round, who: int, kind: str, reader: Reader, stance: str = "") -> React:
    move = React(who, kind, tuple(read_options(reader, words.OF_ANY_ROLL).items()), stance)
    require_points(now, who, move.given)
    if move.roll(now) is None:
        raise refusals.no_reaction(now, *move)
    return move


def _use(now: Round, who: int, reader: Reader) -> Use | React:
    sheet = now.fighters[who].sheet
    trait = names.known(reader, sheet.find) or sheet.trait(reader.name())
    if (kind := sheet.skill(trait.name)) in now.fighters[who].reactions and not VS.matches(reader.peek()):
        return _react(
            now, who, str(kind), reader, WITHOUT_SABER if kind != DODGE and now.fighters[who].wields_saber else ""
        )
    require_action(now, who)
    values = read_options(reader, words.OF_SKILLS)
    if not isinstance(trait.value, str):
        raise forbidden(_("“{trait}” is not a skill or an attribute.", trait=trait.name))
    return _attempted(now, Use(who, trait.name, values.pop("vs", None), tuple(values.items())))


def _attempted(now: Round, move: Use) -> Use:
    require_points(now, move.who, move.given, now.fighters[move.who].point_limit(move.trait))
    if move.roll(now) is None:
        raise refusals.too_few_dice(now, move.who, now.statuses[move.who], move.trait, move.given)
    return move


def first_aid(now: Round, who: int, patient: int, given: Given = ()) -> Use:
    difficulty = editions.FIRST_AID.get(now.statuses[patient].state)
    if difficulty is None:
        raise refusals.no_first_aid(now, patient)
    return _attempted(now, Use(who, now.fighters[who].sheet.trait(FIRST_AID).name, difficulty, given, patient))


def _zoned(arm: Arm, zone: int | None) -> DiceCode:
    if not arm.blast:
        raise forbidden(_("“{weapon}” has no blast, so it has no zones and one target.", weapon=arm.name))
    if (zone or 1) > len(arm.blast):
        raise forbidden(_("The blast of “{weapon}” ends at zone {last}.", weapon=arm.name, last=len(arm.blast)))
    return arm.blast[(zone or 1) - 1]


def shot(now: Round, aim: Aim) -> Shot:
    values: dict[str, Any] = dict(aim.values)
    arm, (vs, distance, zone) = (
        now.fighters[aim.who].arm(aim.weapon),
        (values.pop(key, None) for key in ("vs", "range", "zone")),
    )
    if isinstance(vs, DiceCode):
        raise forbidden(
            _("An attack is rolled against a difficulty, like “vs 15”. The target answers with a reaction.")
        )
    difficulty = Test(code=DiceCode(1), vs=vs, range=distance, ranges=arm.ranges).undodged
    reach = (
        "" if distance is None else f"{distance} m, " * isinstance(distance, int) + str(band_at(distance, arm.ranges))
    )
    if values.get("stun") is False and arm.stun:
        raise forbidden(_("“{weapon}” can only stun.", weapon=arm.name))
    splash = tuple((target, _zoned(arm, own or zone)) for target, own in aim.others)
    damage = _zoned(arm, zone) if zone or splash else arm.damage
    arm = arm._replace(damage=damage, stun=values.pop("stun", False) or arm.stun)
    return Shot(aim.who, aim.target, arm, False, difficulty, tuple(values.items()), splash, reach=reach)


def answered(now: Round, shot: Shot, defence: str | None, options: Mapping[str, object]) -> Shot:
    """With the reaction that is rolled before it: one that was declared, or that the defender now picks."""
    kind, status, given = shot.arm.met_by, now.statuses[shot.target], tuple(options.items())
    if defence is None or words.NO_REACTION.matches(defence):
        if given:
            raise forbidden(_("With no reaction, there is no roll to take these options."))
        return shot._replace(answered=bool(status.due(kind) and now.reaction(shot.target, kind)))
    stances = {FULL_DODGE: FULLY} if kind == DODGE else {SABER: WITH_SABER}
    stance = next((stance for word, stance in stances.items() if word.matches(defence)), "")
    if not (stance or words.verb_of(kind).matches(defence) or defence.lower() in (words.REACT.en, words.REACT.fr)):
        answers = {"one": words.verb_of(kind), "other": words.NO_REACTION}
        message = _(
            "This attack is answered by “{one}” or “{other}”, not “{typed}”.", typed=shortened(defence), **answers
        )
        raise forbidden(message + hint(defence, answers.values()))
    require_points(now, shot.target, given)
    if now.reaction(shot.target, kind, given, stance):
        return shot._replace(answered=True, stance=stance, answering=given)
    if status.guard(kind) is None:
        raise refusals.no_reaction(now, shot.target, kind, given, stance)
    return shot
