"""A D6 fight in words: each move with its arithmetic, and what a segment came to."""

from collections.abc import Iterator, Sequence

from paravent.base.display import Heap, Row, Shown
from paravent.base.locale import Messages
from paravent.rules.fights.moves import Beat, Scene, Sees, attack_title, listed, rows_of
from paravent.rules.rolls import FAILURE, SUCCESS, Rolled, Verdict, plain_row
from paravent.systems.d6.codes import NONE, DiceCode
from paravent.systems.d6.editions import UNHARMED, Wound
from paravent.systems.d6.fight import moves, points
from paravent.systems.d6.fight.effects import Effect
from paravent.systems.d6.fight.fighters import BRAWLING_PARRY, DODGE, MELEE_PARRY, skill_name
from paravent.systems.d6.fight.moves import Applied, Close, Move
from paravent.systems.d6.fight.state import AID, Action, Round, Rules, Shot, dodge_rule
from paravent.systems.d6.fight.status import FULLY, Given, Status
from paravent.systems.d6.pools import code_row
from paravent.systems.d6.rolls import Damage, Test

_ = Messages(__file__)


def state(status: Status) -> str:
    if status.state is Wound.WOUNDED and status.wounds > 1:
        return _("wounded twice")
    return {
        Wound.UNHARMED: _("unharmed"),
        Wound.STUNNED: _("stunned"),
        Wound.UNCONSCIOUS: _("unconscious"),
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
        rule=dodge_rule(rules),
        table=_("ratio") if rules.wounds == "ratio" else _("margin"),
    ) + (" " + _("Fighters take turns, by initiative.") if rules.initiative else "")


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
    parts += [_("Force point")] * status.force + [_("full dodge")] * (status.stance == FULLY)
    parts += [f"{skill_name(kind)} {total}" for kind, total in status.guards]
    parts += [_("{reaction} declared", reaction=skill_name(kind)) for kind in status.owed]
    return ", ".join([*parts, *([_("round over")] if status.stopped else [])])


def working(now: Round, who: int, status: Status, trait: str, given: Given, *, seen: bool = True) -> str:
    """From the sheet's code to the pool. A reader who may not see the sheet is not told of its armour."""
    fighter = now.fighters[who]
    name, skill = fighter.sheet.trait(trait).name, fighter.skill(trait)
    terms = [f"{name} {skill.base if seen else skill.less()}"]
    if status.force or dict(given).get("force_point"):
        terms.append("+ {} ({})".format(skill.base, _("Force point")))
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
    return Row(now.fighters[who].name, note=total), code_row(label or _("roll"), pool, rolled.own, rolled.roll.spent)


def notes_of(name: str, rolled: Rolled) -> list[str]:
    """A roll's notes under a name, for an answer that holds several rolls."""
    return [_("{deed}: {result}", deed=name, result=note) for note in rolled.roll.notes(rolled)]


def scene(before: Round, move: Move, applied: Applied, sees: Sees) -> Scene:
    after, effects = applied.state, applied.effects
    sequels = tuple(_sequel(before, effect) for effect in effects)
    if isinstance(move, Close):
        return _closing(before, after, effects)._replace(story=sequels)
    title, rows, notes, _story = _moved(before, move, applied, sees)
    rows += tuple(row for effect in effects for row in _effect(before, effect))
    notes += (*_damage_notes(before, effects), *_states(after, effects), *_spendings(before, after, sees))
    return Scene(title, rows, notes, (*_beats(before, move, applied.rolls, title), *sequels))


def _beats(now: Round, move: Move, rolls: Sequence[Rolled], title: str) -> Iterator[Beat]:
    """Declarations, reactions, passes and initiative are no part of the story."""
    match move:
        case moves.Volley([Shot(who)]) | moves.Use(who):
            outcome = rolls[0].verdict.outcome
            yield Beat(now.fighters[who].name, title, str(outcome.label if outcome else rolls[0].total))
        case moves.Suffer():
            yield Beat("", title)
        case moves.Force():
            yield Beat(title, title)
        case moves.Reply() if rolls and (doubt := points.doubt(now)) and doubt.on != points.RESISTANCE:
            action = points.raised(now, doubt, doubt.action, rolls[0].total or 0)
            yield Beat(now.fighters[action.who].name, verdict=_verdict(action))


def _verdict(action: Action) -> str:
    return str((SUCCESS if action.success else FAILURE).label)


def _sequel(now: Round, effect: Effect) -> Beat:
    """What an action came to in the end."""
    action, _cancelled, rolled, status = effect
    notes: tuple[str, ...] = ()
    if status and action.target is not None:
        name, spared = now.fighters[action.target].name, rolled and rolled.verdict.outcome is UNHARMED
        notes = (
            _("{name} takes no harm.", name=name) if spared else _("{name}: {state}.", name=name, state=state(status)),
        )
    if action.total is None:  # damage from no attack
        return Beat("", notes=notes)
    verdict = _forestalled(effect) or ("" if action.target is None else _verdict(action))
    return Beat(now.fighters[action.who].name, "", verdict, notes)


def _forestalled(effect: Effect) -> str:
    action, cancelled = effect[:2]
    return _("cancelled by a hit that rolled higher") if cancelled and (action.success or action.target is None) else ""


def _moved(before: Round, move: Move, applied: Applied, sees: Sees) -> Scene:
    now = applied.rolled or applied.state
    match move:
        case moves.Volley([shot]):
            return _attack(now, shot, applied.reactions, applied.rolls[0], sees)
        case moves.Declare(who):
            return _declaration(now, who)
        case moves.React(who, kind, given):
            return _reaction(now, who, kind, given, applied.rolls[0], sees)
        case moves.Use():
            return _use(now, move, applied.rolls[0], sees)
        case moves.Suffer(who):
            return Scene(_("{name} takes damage", name=now.fighters[who].name))
        case moves.Pass(who, moving):
            name = now.fighters[who].name
            return Scene(_("{name} moves", name=name) if moving else _("{name} passes", name=name))
        case moves.Force(who):
            doubles = _("Their own dice double until the round ends, but no weapon's or armour's.")
            return Scene(_("{name} spends a Force point", name=now.fighters[who].name), (), (doubles,))
        case moves.Reply():
            return _reply(before, applied.rolls)
    assert isinstance(move, moves.Initiative | moves.Swap), "a table's volley is of one shot"
    return _initiative(now, applied.rolls)


def _spendings(before: Round, after: Round, sees: Sees) -> Iterator[str]:
    for who, (old, new) in enumerate(zip(before.statuses, after.statuses, strict=True)):
        name = before.fighters[who].name
        if sees(who) and new.points != old.points:
            yield _.plural(
                "{name} has {n} character point left.", "{name} has {n} character points left.", new.points, name=name
            )
        if sees(who) and new.force_points != old.force_points:
            yield _.plural(
                "{name} has {n} Force point left.", "{name} has {n} Force points left.", new.force_points, name=name
            )


def _initiative(now: Round, rolls: Sequence[Rolled]) -> Scene:
    rows = []
    for roll, _verdict, *throws in rolls:
        assert isinstance(roll, Test)
        for side, (code, thrown) in enumerate(zip((roll.code, roll.vs), throws, strict=True)):
            assert thrown and isinstance(code, DiceCode)
            rows.append(code_row(listed((f.name for f in now.fighters if f.side == side), 40), code, thrown))
    order = listed(now.fighters[who].name for who in now.order if not now.statuses[who].fallen)
    title = _("Initiative of round {round}", round=now.number) if rolls else _("The sides swap their turns")
    return Scene(title, tuple(rows), (_("Order: {names}.", names=order),))


def _what(doubt: points.Doubt) -> str:
    if doubt.on == points.RESISTANCE:
        return _("resistance")
    contest = doubt.action.contest
    return skill_name(contest.met_by) if contest and doubt.on == points.REACTION else doubt.action.name


def question(now: Round, doubt: points.Doubt) -> str:
    message = {
        points.ROLL: _("{name} may spend a character point: {what} {total} is {short} short."),
        points.REACTION: _("{name} may spend a character point: {what} {total} is {short} short of avoiding the hit."),
        points.RESISTANCE: _("{name} may spend a character point: {what} {total} is {short} short of a lighter wound."),
    }[doubt.on]
    return message.format(name=now.fighters[doubt.who].name, what=_what(doubt), total=doubt.total, short=doubt.short)


def _came(action: Action) -> str:
    if action.target is None or action.kind == AID:
        return _("done") if action.success else _("fails")
    return _("hits") if action.success else _("misses")


def _reply(now: Round, rolls: Sequence[Rolled]) -> Scene:
    doubt = points.doubt(now)
    if doubt is None:
        return Scene(_("The dice stand"))
    name, die = now.fighters[doubt.who].name, rolls[0].own if rolls else None
    more = die.tally.total if die else 0
    rows = [plain_row(_("point"), die)] if die else []
    rows.append(Row(_what(doubt), note=f"{doubt.total} + {more} = {doubt.total + more}" if die else str(doubt.total)))
    if doubt.on != points.RESISTANCE:
        action = points.raised(now, doubt, doubt.action, more)
        came = _("{deed}: {result}", deed=deed(now, action), result=_came(action))
        rows.append(Row(_("difficulty"), note=str(points.difficulty(now, action))))
        rows.append(Row(_("rolled {total}", total=action.total), note=came))
    title = _("{name} spends a character point", name=name) if die else _("{name} spends no more", name=name)
    return Scene(title, tuple(rows))


def _attack(now: Round, shot: Shot, reactions: Sequence[Rolled], rolled: Rolled, sees: Sees) -> Scene:
    who, target, arm, _answered, plain, given = shot[:6]
    kind, rows, notes = arm.met_by, list[Row](), list(rolled.roll.notes(rolled))
    for reaction in reactions:
        rows += roll_rows(now, target, now.reacts_with(target, kind), shot.answering, reaction, sees, skill_name(kind))
        notes += notes_of(now.fighters[target].name, reaction)
    guard, final = now.statuses[target].guard(kind), rolled.verdict.difficulty or 0
    dodged = now.against(target, plain, guard)
    if cover := dict(given).get("cover"):
        faces = Heap(tuple(Shown(face, 6) for face in rolled.verdict.details["difficulty_dice"]))
        rows.append(Row(f"{Test.cover.word} {cover}", (faces,), f"= {final - dodged}"))
    rows += roll_rows(now, who, arm.trait, given, rolled, sees)
    rows += [Row(str(Test.range.word), note=shot.reach)] if shot.reach else []
    full = now.statuses[target].stance == FULLY
    change = _(
        "{plain} becomes {final} with {reaction} {total} ({rule})",
        plain=plain,
        final=dodged,
        reaction=skill_name(kind),
        total=guard,
        rule=Test.full_dodge.word if full else dodge_rule(now.rules),
    )
    change = str(plain) if guard is None else change
    rows.append(
        Row(_("difficulty"), note=_("{sum}, {final} with the cover", sum=change, final=final) if cover else change)
    )
    if shot.splash:
        notes.append(_("Ruling: only a blast's first target may dodge it."))
    if rolled.verdict.outcome is not SUCCESS:
        notes += [_("Where it lands is for the GM to say.")] if arm.blast else []
    elif not now.order:
        notes.append(_("Damage is rolled when the segment closes, unless a higher hit cancels this one."))
    targets = listed(now.fighters[one].name for one in (target, *dict(shot.splash)))
    weapon = f"{arm.name} ({Damage.stun.word})" if arm.stun else arm.name
    return Scene(attack_title(now.fighters[who].name, targets, weapon), tuple(rows), tuple(notes))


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
    if now.statuses[who].stance == FULLY:
        title = _("{name} makes a full dodge", name=name)
        covers = _("It is the round's only action, and adds to the difficulty of every shot.")
    return Scene(
        title,
        roll_rows(now, who, now.reacts_with(who, kind), given, rolled, sees),
        (*rolled.roll.notes(rolled), covers),
    )


def _use(now: Round, move: moves.Use, rolled: Rolled, sees: Sees) -> Scene:
    who, trait, _vs, given, patient = move
    name = now.fighters[who].name
    title = _("{name} uses {trait}", name=name, trait=trait)
    if patient is not None:
        title = _("{name} gives first aid to {other}", name=name, other=now.fighters[patient].name)
    against = rows_of(rolled)[-1:] if rolled.verdict.outcome else ()
    return Scene(title, (*roll_rows(now, who, trait, given, rolled, sees), *against), tuple(rolled.roll.notes(rolled)))


def deed(now: Round, action: Action, *more: Action) -> str:
    """`more` are the other hits of its blast."""
    targets = listed(now.fighters[one.target].name for one in (action, *more) if one.target is not None)
    return f"{now.fighters[action.who].name}{targets and f' → {targets}'} ({action.name})"


def _damage_notes(now: Round, effects: Sequence[Effect]) -> Iterator[str]:
    """A blast rolls damage for each target, and a note that several of those rolls raise is said once."""
    hits: dict[tuple[int, str], list[Action]] = {}
    for action, _cancelled, rolled, _status in effects:
        for note in rolled.roll.notes(rolled) if rolled else ():
            hits.setdefault((action.who, note), []).append(action)
    for (_who, note), actions in hits.items():
        yield _("{deed}, damage: {result}", deed=deed(now, *actions), result=note)


def _effect(now: Round, effect: Effect) -> list[Row]:
    """The damage of a hit, and its wound once that is settled."""
    action, _cancelled, rolled, status = effect
    if rolled is None or action.target is None or rolled.verdict.outcome is None:
        return []
    name, wound = now.fighters[action.target].name, rolled.verdict.outcome
    result = str(wound.label)
    if status is None:
        result = _("{wound}, unless {name} resists better", wound=wound.label, name=name)
    elif state(status) != state(Status(fallen=Wound(wound.code))) and wound is not UNHARMED:
        result = _("{wound}, which leaves {name} {state}", wound=wound.label, name=name, state=state(status))
    rows = [Row(_("target"), note=name)] if action.splash and now.order else []
    return [*rows, *rows_of(rolled), Row(_("result"), note=result)]


def _states(after: Round, effects: Sequence[Effect]) -> Iterator[str]:
    for who in dict.fromkeys(action.target for action, _cancelled, _rolled, status in effects if status):
        assert who is not None
        yield _("{name}: {state}.", name=after.fighters[who].name, state=summary(after, after.statuses[who]))


def _closing(now: Round, after: Round, effects: Sequence[Effect]) -> Scene:
    """The actions of a segment from the highest roll down, with the damage of each hit."""
    rows: list[Row] = []
    for effect in effects:
        action = effect[0]
        came = _forestalled(effect) or _came(action)
        label = _("rolled {total}", total=action.total)
        rows.append(Row(label, note=_("{deed}: {result}", deed=deed(now, action), result=came)))
        rows += [row._replace(label=f"  {row.label}") for row in _effect(now, effect)]
    notes = [*_damage_notes(now, effects), *_states(after, effects)]
    if idle := [now.fighters[who].name for who in now.ready()]:
        notes.append(_("Did not act: {names}.", names=listed(idle)))
    return Scene(
        _("End of round {round}, segment {segment}", round=now.number, segment=now.segment), tuple(rows), tuple(notes)
    )


def dice_to_close(now: Round) -> str:
    """What to throw, in order. Which hits stand does not depend on their damage."""
    penniless = tuple(status._replace(points=0) for status in now.statuses)
    effects = moves.apply(
        now._replace(statuses=penniless), Close(), lambda roll: Rolled(roll, Verdict(UNHARMED))
    ).effects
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
        if action.success and action.target is not None and action.kind != AID and not now.order:
            yield _(
                "{deed} rolled {total}: a hit, unless a higher one cancels it.",
                deed=deed(now, action),
                total=action.total,
            )
