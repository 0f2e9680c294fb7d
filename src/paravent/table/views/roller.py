"""What a form needs to roll for a character: the traits, what may join each, and who may help."""

from typing import TypedDict

from paravent.base.errors import ParaventError
from paravent.base.words import Word
from paravent.rules.rolls import Roll
from paravent.rules.sheets.layout import quoted
from paravent.rules.sheets.sheet import Posting, Sheet
from paravent.rules.sheets.traits import Trait
from paravent.table.characters import repository as characters
from paravent.table.characters import showing
from paravent.table.characters.words import SET, SHEET
from paravent.table.context import Context
from paravent.table.documents import CHARACTER
from paravent.table.views.fields import key_of


class Helper(TypedDict):
    name: str
    word: str
    spends: int  # the most that this seat's roll may take
    offered: int
    offers: list[str]  # for a character of this seat, the line that offers 0 points, 1 point…


class Rollable(TypedDict):
    name: str
    traits: list[dict[str, object]]
    ceilings: dict[str, int]


def traits(context: Context, name: str) -> Rollable:
    """`ceilings` gives the most that this character may claim of an option."""
    sheet = characters.named(context, name)
    characters.require_playing(context, characters.key_of(sheet.name))
    return {
        "name": sheet.name,
        "traits": [of_traits(sheet, trait) for trait in sheet.traits if sheet.pool([trait]) is not None],
        "ceilings": {option.word.en: most for option, most in sheet.ceilings()},
    }


def of_traits(sheet: Sheet, trait: Trait, *joined: Trait) -> dict[str, object]:
    """`given` are the options that the sheet fills in, from this trait or from those that join it."""
    plan, joins = sheet.plan([trait, *joined]), None if joined else sheet.joins(trait)
    added = [other for other in joins.traits if sheet.pool([trait, other]) is not None] if joins else []
    given = {name for one in (plan, *(sheet.plan([trait, other]) for other in added)) for name in one.values}
    offered = [{"name": other.name, "word": quoted(other.name)} for other in added]
    return {
        "name": "+".join(one.name for one in (trait, *joined)),
        "line": showing.line_for(sheet, trait),
        "pool": plan.pool,
        "listed": trait.listed,
        "roll": plan.roll and key_of(plan.roll),
        "given": sorted(plan.roll.options[name].word.en for name in given) if plan.roll else [],
        "joins": {"label": joins.label, "several": joins.several, "traits": offered} if joins and added else None,
    }


def helping(kind: type[Sheet] | None, roll: type[Roll]) -> dict[str, object] | None:
    """The option of a roll that names helpers, if it has one."""
    rule = kind.helping if kind else None
    if rule is None or rule.option not in roll.options.values():
        return None
    return {"option": rule.option.word.en, "replaces": rule.replaces.word.en, "most": rule.most}


def helpers(context: Context, roll: str) -> dict[str, object]:
    """Who could help with the roll of that key: the characters in this seat's view, and any that offers to."""
    kind = characters.kind_named(context.games, roll.partition(" ")[0])
    found: list[Helper] = []
    if (rule := kind.helping) is None:
        return {"helpers": found, "counter": ""}
    in_view = characters.in_view(context)
    for key, data in context.documents.all(CHARACTER).items():
        sheet = characters.load(context, key) if data["system"] == kind.system.word.en else None
        if sheet is None or not (key in in_view or sheet.counters.get(rule.offer.en)):
            continue
        own = context.rights.may_play(key)
        able = max(n for n in range(rule.each + 1) if not n or _can_spend(sheet, rule.counter, n))
        offered = min(able, sheet.counters.get(rule.offer.en, 0))
        offers = [f"{SHEET} {SET} {quoted(sheet.name)} {rule.offer} {n}" for n in range(able + 1)] if own else []
        word, spends = f'"{sheet.name}"', able if own else offered
        found.append(Helper(name=sheet.name, word=word, spends=spends, offered=offered, offers=offers))
    return {"helpers": found, "counter": str(rule.counter)}


def _can_spend(helper: Sheet, counter: Word, points: int) -> bool:
    try:
        helper.check_paying(Posting(counter, -points, who=helper.name))
    except ParaventError:
        return False
    return True
