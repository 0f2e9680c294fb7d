"""A D6 fighter's legal moves, besides attacks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.rules.fights.moves import Offer, quoted
from paravent.systems.d6.fight import parse, words
from paravent.systems.d6.fight.fighters import DODGE, MELEE_PARRY, PARRY, skill_name
from paravent.systems.d6.fight.state import Round
from paravent.systems.d6.fight.status import FULLY, WITH_SABER, WITHOUT_SABER
from paravent.systems.d6.fight.words import after_verb, verb_of
from paravent.systems.d6.rolls import TO_HIT, Test

_ = Messages(__file__)

_MOST_ACTIONS = 4  # a line may declare more


def declarations(now: Round, who: int, kinds: Sequence[str]) -> Iterator[Offer]:
    """`kinds` are the reactions worth making."""
    status = now.statuses[who]
    declared = dict.fromkeys(kind if kind == DODGE else PARRY for kind in kinds if now.rules.declared)
    for reactions in (some for count in range(3) for some in combinations(declared, count)):
        for actions in (*range(1, _MOST_ACTIONS + 1), 0):
            if status.said and (actions, reactions) == (status.actions, status.declared):
                continue
            named = [*map(skill_name, reactions)]
            label = " + ".join([_.plural("Declare {n} action", "Declare {n} actions", actions), *named])
            rest = " ".join([str(actions), *(str(verb_of(kind)) for kind in reactions)])
            rare = status.said or actions in (0, _MOST_ACTIONS) or len(reactions) > 1
            yield Offer(words.DECLARE, label, rest, parts=(str(actions), *named), rare=rare)


def reactions(now: Round, who: int, kinds: Sequence[str]) -> Iterator[Offer]:
    armed = now.fighters[who].wields_saber
    for kind in kinds:
        if roll := now.reaction(who, kind, (), WITHOUT_SABER if armed and kind != DODGE else ""):
            yield Offer(verb_of(kind), f"{skill_name(kind).capitalize()} ({roll.pool})", after_verb(kind))
    parried = next((kind for kind in kinds if kind != DODGE), MELEE_PARRY)
    if armed and parried in kinds and (roll := now.reaction(who, parried, (), WITH_SABER)):
        label = _("Parry with the lightsaber ({pool})", pool=roll.pool)
        yield Offer(words.PARRIES, label, f"{after_verb(parried)} {words.SABER}")
    if DODGE in kinds and (roll := now.reaction(who, DODGE, (), FULLY)):
        yield Offer(words.FULL_DODGE, _("Full dodge ({pool})", pool=roll.pool), rare=True)


def force_point(now: Round, who: int) -> Iterator[Offer]:
    if now.statuses[who].force_points:
        with suppress(ParaventError):
            parse.force(now, who)
            yield Offer(words.FORCE_POINT, _("Spend a Force point"), rare=True)


def skills(now: Round, who: int) -> Iterator[Offer]:
    """First aid to a hurt ally, then the attributes and the skills on the sheet."""
    fighter, status = now.fighters[who], now.statuses[who]
    for patient, other in enumerate(now.fighters):
        if other.side == fighter.side and (now.statuses[patient].state != "unharmed"):
            with suppress(ParaventError):
                parse.first_aid(now, who, patient)
                yield Offer(words.HEAL, _("First aid to {name}", name=other.name), quoted(other.name), rare=True)
    for trait in fighter.sheet.traits:
        usable = (
            trait.listed and isinstance(trait.value, str) and fighter.sheet.skill(trait.name) not in fighter.reactions
        )
        if usable and (roll := now.test(status, fighter.skill(trait.name))):
            label = _("Use {trait} ({pool})", trait=trait.name, pool=roll.pool)
            yield Offer(words.USE, label, quoted(trait.name), number=(Test.vs, TO_HIT), rare=True)
