"""Why a move of a D6 fight is refused: each names the rule that forbids it."""

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.rules.fights.moves import listed, quoted
from paravent.rules.rolls import forbidden
from paravent.systems.d6.fight.fighters import DODGE, skill_name
from paravent.systems.d6.fight.state import Round
from paravent.systems.d6.fight.status import FULLY, Given, Status, reacting, taking
from paravent.systems.d6.fight.text import state, working

_ = Messages(__file__)


def too_few_dice(now: Round, who: int, status: Status, trait: str, given: Given) -> ParaventError:
    pool = working(now, who, status, trait, given)
    return forbidden(_("{sum} leaves less than 1D, which cannot be attempted.", sum=pool))


def _unable(now: Round, who: int) -> str | None:
    name, status = now.fighters[who].name, now.statuses[who]
    if status.fallen:
        return _("{name} is {state}, and cannot act.", name=name, state=state(status))
    if status.stance == FULLY:
        return _("{name} made a full dodge, which is the round's only action.", name=name)
    if now.halted:
        return _("A hit is still to be settled: “choose point” or “choose stop” comes first.")
    return _("A hit has ended {name}'s round.", name=name) if status.stopped else None


def _out_of_turn(now: Round, who: int) -> str | None:
    if not now.order or who in now.to_act() or not now.to_act():
        return None
    names = {"name": now.fighters[who].name, "other": listed(now.fighters[other].name for other in now.to_act())}
    return _("It is {other}'s turn. Under initiative, {name} declares and acts only in turn.", **names)


def no_action(now: Round, who: int) -> ParaventError:
    name, actions = now.fighters[who].name, now.statuses[who].actions
    if actions < now.segment:
        reason = _.plural(
            "{name} declared {n} action, and so has none in segment {segment}.",
            "{name} declared {n} actions, and so has none in segment {segment}.",
            actions,
            name=name,
            segment=now.segment,
        )
    else:
        acted = _("{name} has acted, and a segment allows one action. “fight next” closes it.", name=name)
        reason = _out_of_turn(now, who) or acted
    return forbidden(_unable(now, who) or reason)


def no_declaration(now: Round, who: int) -> ParaventError:
    name = now.fighters[who].name
    late = _(
        "It is too late for {name}: one declares at the round's start, before rolling or being attacked.", name=name
    )
    return forbidden(_unable(now, who) or (_out_of_turn(now, who) if now.segment == 1 else None) or late)


def no_reaction(now: Round, who: int, kind: str, given: Given = (), stance: str = "") -> ParaventError:
    name, status, reaction = now.fighters[who].name, now.statuses[who], skill_name(kind)
    if unable := _unable(now, who):
        return forbidden(unable)
    if stance == FULLY and not now.may_dodge_fully(who):
        return forbidden(_("A full dodge is the round's only action, and it is too late for {name}.", name=name))
    status = taking(status, stance)
    if now.undeclared(status, kind):
        message = _(
            "Here a reaction must be declared at the round's start, and {name} declared no {reaction}.",
            name=name,
            reaction=reaction,
        )
        if now.may_declare(who):
            line = (
                _("as {name} declare 1 dodge", name=quoted(name))
                if kind == DODGE
                else _("as {name} declare 1 parry", name=quoted(name))
            )
            message += " " + _("There is still time: “{line}”.", line=line)
        return forbidden(message)
    if now.rules.declared and (total := status.guard(kind)) is not None:
        message = _(
            "{name} already rolled {total} for {reaction}, which lasts the {lasts}.",
            name=name,
            total=total,
            reaction=reaction,
            lasts=now.rules.lasts,
        )
        return forbidden(message)
    return too_few_dice(now, who, reacting(status, kind), now.reacts_with(who, kind, stance), given)


def no_force(now: Round, who: int) -> ParaventError:
    spent = _("{name} has spent a Force point, which lasts the round.", name=now.fighters[who].name)
    return forbidden(spent if now.statuses[who].force else _unable(now, who) or spent)


def no_first_aid(now: Round, who: int) -> ParaventError:
    name = now.fighters[who].name
    return forbidden(_("{name} is {state}: first aid can do nothing.", name=name, state=state(now.statuses[who])))
