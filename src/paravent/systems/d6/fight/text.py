"""A D6 fight in words: each move with its arithmetic, what a segment came to, and why a move is refused."""

from collections.abc import Iterator, Sequence

from paravent.base.display import Row
from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.rules.fights.moves import Scene, Sees, attack_title, listed, quoted, rows_of
from paravent.rules.rolls import SUCCESS, Rolled, Verdict, forbidden
from paravent.systems.d6.codes import NONE
from paravent.systems.d6.editions import UNHARMED, Wound
from paravent.systems.d6.fight.fighters import BRAWLING_PARRY, DODGE, MELEE_PARRY, skill_name
from paravent.systems.d6.fight.moves import Applied, Close, Declare, Effect, Move, Pass, React, Use, Volley, apply
from paravent.systems.d6.fight.state import Action, Given, Round, Rules, Shot, Status, reacting
from paravent.systems.d6.rolls import Damage, Test, code_row

_ = Messages(__file__)


def state(status: Status) -> str:
    if status.state is Wound.WOUNDED and status.wounds > 1:
        return _("wounded twice")
    return {
        Wound.UNHARMED: _("unharmed"),
        Wound.STUNNED: _("stunned"),
        Wound.WOUNDED: _("wounded"),
        Wound.INCAPACITATED: _("incapacitated"),
        Wound.MORTAL: _("mortally wounded"),
        Wound.KILLED: _("killed"),
    }[status.state]


def rules(rules: Rules) -> str:
    return _(
        "Edition {edition}: a reaction is {made} and lasts the {lasts} (dodge-rule {rule}); wounds by {table}.",
        edition=rules.edition,
        made=_("declared") if rules.declared else _("free"),
        lasts=rules.lasts,
        rule=Test.dodge_rule.kind.write(rules.dodge_rule),
        table=_("ratio") if rules.wounds == "ratio" else _("margin"),
    )


def _doings(status: Status) -> str:
    actions = _.plural("{n} action", "{n} actions", status.actions)
    reactions = _.plural("{n} reaction", "{n} reactions", status.reactions)
    return f"{actions} + {reactions}" if status.reactions else actions


def losses(now: Round, status: Status) -> list[tuple[int, str]]:
    """The dice that come off a fighter's rolls, each with its cause."""
    stuns = status.dazed(now.rules.wounds)
    causes = (
        (status.wounds, _.plural("{n} wound", "{n} wounds", status.wounds)),
        (stuns, _.plural("{n} stun", "{n} stuns", stuns)),
        (status.penalty, _doings(status)),
    )
    return [(dice, cause) for dice, cause in causes if dice]


def summary(now: Round, status: Status) -> str:
    if status.fallen:
        return state(status)
    parts, lost = [state(status)], losses(now, status)
    if status.state is Wound.STUNNED and not (status.stopped or status.dazed(now.rules.wounds)):
        parts = [_("stunned last round")]
    if lost:
        parts.append(f"-{sum(dice for dice, _cause in lost)}D ({', '.join(cause for _dice, cause in lost)})")
    elif status.actions != 1:
        parts.append(_doings(status))
    parts += [f"{skill_name(kind)} {total}" for kind, total in status.guards]
    parts += [_("{reaction} declared", reaction=skill_name(kind)) for kind in status.owed]
    return ", ".join([*parts, *([_("round over")] if status.stopped else [])])


def working(now: Round, who: int, status: Status, trait: str, given: Given, *, seen: bool = True) -> str:
    """From the sheet's code to the pool. A reader who may not see the sheet is not told of its armour."""
    fighter = now.fighters[who]
    name, skill = fighter.sheet.trait(trait).name, fighter.skill(trait)
    terms = [f"{name} {skill.base if seen else skill.less()}"]
    terms += [_("- {code} (armour)", code=skill.armor)] if seen and skill.armor != NONE else []
    terms += [f"- {dice}D ({cause})" for dice, cause in losses(now, status)]
    if mod := dict(given).get("mod"):
        terms.append(f"{mod.signed()[0]} {mod.signed()[1:]} ({Test.mod.word})")
    return " ".join(terms)


def roll_rows(
    now: Round, who: int, trait: str, given: Given, rolled: Rolled, sees: Sees, label: str = ""
) -> tuple[Row, ...]:
    assert isinstance(rolled.roll, Test) and rolled.own
    pool, terms = rolled.roll.pool, working(now, who, now.statuses[who], trait, given, seen=sees(who))
    total = f"{terms} = {pool}" if "(" in terms else terms
    return Row(now.fighters[who].name, note=total), code_row(label or _("roll"), pool, rolled.own)


def notes_of(name: str, rolled: Rolled) -> list[str]:
    """A roll's notes under a name, for an answer that holds several rolls."""
    return [_("{deed}: {result}", deed=name, result=note) for note in rolled.roll.notes(rolled)]


def scene(before: Round, move: Move, applied: Applied, sees: Sees) -> Scene:
    now = applied.state
    match move:
        case Volley([shot]):
            return _attack(now, shot, applied.reactions, applied.rolls[0], sees)
        case Declare(who):
            return _declaration(now, who)
        case React(who, kind, given):
            return _reaction(now, who, kind, given, applied.rolls[0], sees)
        case Use(who, trait, _vs, given):
            return _use(now, who, trait, given, applied.rolls[0], sees)
        case Pass(who, moving):
            name = now.fighters[who].name
            return Scene(_("{name} moves", name=name) if moving else _("{name} passes", name=name))
    assert isinstance(move, Close), "a table's volley is of one shot"
    return _closing(before, now, applied.effects)


def _attack(now: Round, shot: Shot, reactions: Sequence[Rolled], rolled: Rolled, sees: Sees) -> Scene:
    who, target, arm, _answered, plain, given = shot
    kind, rows, notes = arm.met_by, list[Row](), list(rolled.roll.notes(rolled))
    for reaction in reactions:
        rows += roll_rows(now, target, kind, (), reaction, sees, skill_name(kind))
        notes += notes_of(now.fighters[target].name, reaction)
    rows += roll_rows(now, who, arm.trait, given, rolled, sees)
    guard, final = now.statuses[target].guard(kind), rolled.verdict.difficulty
    change = _(
        "{plain} becomes {final} with {reaction} {total} ({rule})",
        plain=plain,
        final=final,
        reaction=skill_name(kind),
        total=guard,
        rule=Test.dodge_rule.kind.write(now.rules.dodge_rule),
    )
    rows.append(Row(_("difficulty"), note=str(final) if guard is None else change))
    if rolled.verdict.outcome is SUCCESS:
        notes.append(_("Damage is rolled when the segment closes, unless a higher hit cancels this one."))
    return Scene(attack_title(now.fighters[who].name, now.fighters[target].name, arm.name), tuple(rows), tuple(notes))


def _declaration(now: Round, who: int) -> Scene:
    name, status = now.fighters[who].name, now.statuses[who]
    title = _.plural("{name} declares {n} action", "{name} declares {n} actions", status.actions, name=name)
    notes = [_("{n}D comes off each of this round's rolls.", n=status.penalty)] if status.penalty else []
    notes += [_("A declared reaction is rolled when an attack calls for it.")] if status.declared else []
    return Scene(" + ".join([title, *map(skill_name, status.declared)]), (), tuple(notes))


def _reaction(now: Round, who: int, kind: str, given: Given, rolled: Rolled, sees: Sees) -> Scene:
    name = now.fighters[who].name
    title = _("{name} dodges", name=name) if kind == DODGE else _("{name} parries", name=name)
    covers = {
        DODGE: _("It covers every shot to come in this {lasts}."),
        MELEE_PARRY: _("It covers every melee attack to come in this {lasts}."),
        BRAWLING_PARRY: _("It covers every brawling attack to come in this {lasts}."),
    }[kind].format(lasts=now.rules.lasts)
    return Scene(title, roll_rows(now, who, kind, given, rolled, sees), (*rolled.roll.notes(rolled), covers))


def _use(now: Round, who: int, trait: str, given: Given, rolled: Rolled, sees: Sees) -> Scene:
    title = _("{name} uses {trait}", name=now.fighters[who].name, trait=trait)
    against = rows_of(rolled)[-1:] if rolled.verdict.outcome else ()
    return Scene(title, (*roll_rows(now, who, trait, given, rolled, sees), *against), tuple(rolled.roll.notes(rolled)))


def too_few_dice(now: Round, who: int, status: Status, trait: str, given: Given) -> ParaventError:
    pool = working(now, who, status, trait, given)
    return forbidden(_("{sum} leaves less than 1D, which cannot be attempted.", sum=pool))


def _unable(now: Round, who: int) -> str | None:
    name, status = now.fighters[who].name, now.statuses[who]
    if status.fallen:
        return _("{name} is {state}, and cannot act.", name=name, state=state(status))
    return _("A hit has ended {name}'s round.", name=name) if status.stopped else None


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
        reason = _("{name} has acted, and a segment allows one action. “fight next” closes it.", name=name)
    return forbidden(_unable(now, who) or reason)


def no_declaration(now: Round, who: int) -> ParaventError:
    name = now.fighters[who].name
    late = _(
        "It is too late for {name}: one declares at the round's start, before rolling or being attacked.", name=name
    )
    return forbidden(_unable(now, who) or late)


def no_reaction(now: Round, who: int, kind: str, given: Given = ()) -> ParaventError:
    name, status, reaction = now.fighters[who].name, now.statuses[who], skill_name(kind)
    if unable := _unable(now, who):
        return forbidden(unable)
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
    return too_few_dice(now, who, reacting(status, kind), kind, given)


def deed(now: Round, action: Action) -> str:
    name = now.fighters[action.who].name
    arrow = "" if action.target is None else f" → {now.fighters[action.target].name}"
    return f"{name}{arrow} ({action.name})"


def _closing(now: Round, after: Round, effects: Sequence[Effect]) -> Scene:
    """The actions of a segment from the highest roll down, with the damage of each hit."""
    rows: list[Row] = []
    notes: list[str] = []
    for action, cancelled, rolled, status in effects:
        if cancelled and (action.success or action.target is None):
            came = _("cancelled by a hit that rolled higher")
        elif action.target is None:
            came = _("done") if action.success else _("fails")
        else:
            came = _("hits") if action.success else _("misses")
        rows.append(
            Row(
                _("rolled {total}", total=action.total), note=_("{deed}: {result}", deed=deed(now, action), result=came)
            )
        )
        if rolled and status and action.target is not None and rolled.verdict.outcome:
            rows += [row._replace(label=f"  {row.label}") for row in rows_of(rolled)]
            name, wound = now.fighters[action.target].name, rolled.verdict.outcome
            adds_up = state(status) != state(Status(fallen=Wound(wound.code))) and wound is not UNHARMED
            result = _("{wound}, which leaves {name} {state}", wound=wound.label, name=name, state=state(status))
            rows.append(Row("  " + _("result"), note=result if adds_up else str(wound.label)))
            notes += notes_of(deed(now, action), rolled)
    for who in dict.fromkeys(action.target for action, _cancelled, rolled, _status in effects if rolled):
        assert who is not None
        notes.append(_("{name}: {state}.", name=now.fighters[who].name, state=summary(after, after.statuses[who])))
    if idle := [now.fighters[who].name for who in now.to_act()]:
        notes.append(_("Did not act: {names}.", names=listed(idle)))
    return Scene(
        _("End of round {round}, segment {segment}", round=now.number, segment=now.segment), tuple(rows), tuple(notes)
    )


def dice_to_close(now: Round) -> str:
    """What to throw, in order. Which hits stand does not depend on their damage."""
    effects = apply(now, Close(), lambda roll: Rolled(roll, Verdict(UNHARMED))).effects
    pools = [
        _(
            "damage {damage} then resistance {resistance} for {deed}",
            damage=roll.code,
            resistance=roll.resistance,
            deed=deed(now, action),
        )
        for action, _cancelled, rolled, _status in effects
        if rolled and isinstance(roll := rolled.roll, Damage)
    ]
    return _("The segment needs: {pools}.", pools="; ".join(pools))


def pending(now: Round) -> Iterator[str]:
    for action in now.taken:
        if action.success and action.target is not None:
            yield _(
                "{deed} rolled {total}: a hit, unless a higher one cancels it.",
                deed=deed(now, action),
                total=action.total,
            )
