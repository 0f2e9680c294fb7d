"""Reads a D6 fighter's line as a move, and refuses one that the rules forbid now."""

from collections.abc import Sequence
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
from paravent.systems.d6.fight import text
from paravent.systems.d6.fight.fighters import BRAWLING_PARRY, DODGE, MELEE_PARRY, PARRY, skill_name
from paravent.systems.d6.fight.moves import Declare, Move, Pass, React, Use
from paravent.systems.d6.fight.state import Round, Shot
from paravent.systems.d6.rolls import TO_HIT, Test

_ = Messages(__file__)

DECLARE = Word("declare", "déclare", "déclarer")
DODGES = Word("dodge", "esquive", "esquiver")
PARRIES = Word("parry", "pare", "parade", "parer")
MOVE = Word("move", "bouge", "déplacement")
USE = Word("use", "utilise", "utiliser")
REACT = Word("react", "réagit", *DODGES.forms, *PARRIES.forms)
NO_REACTION = Word("none", "rien", "no", "non", "aucune")
PARRY_KINDS = {Word("melee", "mêlée"): MELEE_PARRY, Word("brawling", "bagarre", "brawl"): BRAWLING_PARRY}

_ACTIONS = Option(Test.actions.word, Number(0, 20), Test.actions.help)
_ANY_ROLL: tuple[Option[Any], ...] = (Test.mod, Test.wild, Test.wild_one)
OPTIONS = (Test.vs, *_ANY_ROLL)  # of an attack or a skill


def verb_of(kind: str) -> Word:
    return DODGES if kind == DODGE else PARRIES


def after_verb(kind: str) -> str:
    """What follows a reaction's verb."""
    return next((str(word) for word, parry in PARRY_KINDS.items() if parry == kind), "")


def require_action(now: Round, who: int) -> None:
    if who not in now.to_act():
        raise text.no_action(now, who)


def read(now: Round, who: int, verb: Word, reader: Reader, foes: Sequence[int]) -> Move:
    """Any move but an attack. The reader rests after the verb."""
    if verb is DECLARE:
        return _declare(now, who, reader)
    if verb in (DODGES, PARRIES):
        return _react(now, who, DODGE if verb is DODGES else _parry(now, who, reader, foes), reader)
    if verb is USE:
        return _use(now, who, reader)
    require_action(now, who)
    reader.finish()
    return Pass(who, moving=verb is MOVE)


def _declare(now: Round, who: int, reader: Reader) -> Declare:
    unsaid = reader.done or any(verb.matches(reader.peek()) for verb in (DODGES, PARRIES))
    actions, reactions = 1 if unsaid else _ACTIONS.read(reader), list[str]()
    reader.take(_ACTIONS.word)
    while not reader.done:
        start, kind = reader.at, _declared(reader)
        if kind in reactions:
            raise reader.error(Code.REPEATED_WORD, _("“{option}” is given twice.", option=skill_name(kind)), start)
        reactions.append(kind)
    if not now.may_declare(who):
        raise text.no_declaration(now, who)
    return Declare(who, actions, tuple(reactions))


def _declared(reader: Reader) -> str:
    """`dodge`, `parry`, `parry melee` or `melee parry`."""
    if which := reader.take(*PARRY_KINDS):
        reader.expect(PARRIES)
    elif reader.expect(DODGES, PARRIES) is DODGES:
        return DODGE
    which = which or reader.take(*PARRY_KINDS)
    return PARRY_KINDS[which] if which else PARRY


def _parry(now: Round, who: int, reader: Reader, foes: Sequence[int]) -> str:
    """A parry that does not say which is the one declared, or that the foes' weapons call for, or the better."""
    if word := reader.take(*PARRY_KINDS):
        return PARRY_KINDS[word]
    for kinds in (now.statuses[who].owed, now.threats(foes)):
        if kind := next((kind for kind in PARRY_KINDS.values() if kind in kinds), None):
            return kind
    pips = {kind: skill.less().in_pips for kind, skill in now.fighters[who].reactions.items()}
    return max(BRAWLING_PARRY, MELEE_PARRY, key=lambda kind: pips.get(kind, 0))


def _react(now: Round, who: int, kind: str, reader: Reader) -> React:
    move = React(who, kind, tuple(read_options(reader, _ANY_ROLL).items()))
    if move.roll(now) is None:
        raise text.no_reaction(now, *move)
    return move


def _use(now: Round, who: int, reader: Reader) -> Use | React:
    sheet = now.fighters[who].sheet
    trait = names.known(reader, sheet.find) or sheet.trait(reader.name())
    if (kind := sheet.skill(trait.name)) in now.fighters[who].reactions and not VS.matches(reader.peek()):
        return _react(now, who, str(kind), reader)
    require_action(now, who)
    values = read_options(reader, OPTIONS)
    move = Use(who, trait.name, values.pop("vs", None), tuple(values.items()))
    if not isinstance(trait.value, str):
        raise forbidden(_("“{trait}” is not a skill or an attribute.", trait=trait.name))
    if move.roll(now) is None:
        raise text.too_few_dice(now, who, now.statuses[who], move.trait, move.given)
    return move


def shot(now: Round, aim: Aim) -> Shot:
    values = dict(aim.values)
    difficulty = values.pop("vs", TO_HIT)
    if not isinstance(difficulty, int):
        raise forbidden(
            _("An attack is rolled against a difficulty, like “vs 15”. The target answers with a reaction.")
        )
    return Shot(aim.who, aim.target, now.fighters[aim.who].arm(aim.weapon), False, difficulty, tuple(values.items()))


def answer(now: Round, shot: Shot, defence: str | None) -> Test | None:
    """The reaction that is rolled before this attack: one that was declared, or that the defender now picks."""
    kind, status = shot.arm.met_by, now.statuses[shot.target]
    roll = now.reaction(shot.target, kind)
    if defence is None or NO_REACTION.matches(defence):
        return roll if status.due(kind) else None
    if not (verb_of(kind).matches(defence) or defence.lower() in (REACT.en, REACT.fr)):
        words = {"one": verb_of(kind), "other": NO_REACTION}
        message = _(
            "This attack is answered by “{one}” or “{other}”, not “{typed}”.", typed=shortened(defence), **words
        )
        raise forbidden(message + hint(defence, words.values()))
    if roll is None and status.guard(kind) is None:
        raise text.no_reaction(now, shot.target, kind)
    return roll
