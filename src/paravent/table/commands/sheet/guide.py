"""Walking a person through making a character: the points left, and the line to type next."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.rules.sheets.layout import Data, Field, Step, found_at, quoted
from paravent.rules.sheets.sections import SKILLS
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import showing, words
from paravent.table.characters.words import SHEET
from paravent.table.commands.sheet import editing

_ = Messages(__file__)

MOST_TRIED = 4


def points_left(sheet: Sheet) -> str:
    budgets = [
        _("{section} {left} of {total}", section=section.label, left=sheet.worth(left), total=sheet.worth(total))
        for section, total, left in sheet.budgets()
    ]
    return _("Points left: {points}", points=", ".join(budgets)) if budgets and sheet.creating else ""


def _pending(sheet: Sheet) -> Iterator[tuple[Field, Step]]:
    """The steps with points still to spend, or that nobody has touched."""
    left = {budget.section.key: budget.left for budget in sheet.budgets()}
    blank = type(sheet).new(sheet.name, sheet.house)
    for field in sheet.fields:
        own, given = sheet.data.get(field.key), blank.full.get(field.key)
        untouched = own == blank.data.get(field.key) and not (given and field.step and field.step.optional)
        if field.step and (left[field.key] > 0 if field.key in left else untouched):
            yield field, field.step


def _candidates(sheet: Sheet, blank: Data, field: Field, step: Step) -> Iterator[str]:
    """The game's example, unless a ruleset has named the section's traits. Then one more point for one of them."""
    if field.key not in sheet.house.template:
        listed = sorted((trait for trait in sheet.traits if trait.listed), key=lambda trait: sheet.number(trait) or 0)
        with suppress(KeyError):  # it names the best trait of a section that is still empty
            yield str(step.example).format(**{trait.section: quoted(trait.name) for trait in listed})
    raisable = (trait for trait in sheet.traits if trait.section == field.key and trait.name not in sheet.derived)
    untouched_first = sorted(raisable, key=lambda one: found_at(sheet.full, one.path) != found_at(blank, one.path))
    for trait in untouched_first[:MOST_TRIED]:
        yield f"{quoted(trait.name)} +{sheet.worth(sheet.point)}"
        yield f"{quoted(trait.name)} +1"


def _example(sheet: Sheet, field: Field, step: Step) -> str | None:
    """The end of a line that takes this step and breaks no rule, if there is one yet."""
    broken, blank = len(sheet.warnings()), type(sheet).new(sheet.name, sheet.house).full
    for example in _candidates(sheet, blank, field, step):
        with suppress(ParaventError):
            after, changes = editing.edited(sheet, Reader(example))
            # It never takes back a choice that was made.
            overwrites = " +" not in example and any(was not in (now, found_at(blank, at)) for at, was, now in changes)
            if after.full != sheet.full and not overwrites and len(after.warnings()) <= broken:
                return example
    return None


def steps(sheet: Sheet, reached: Iterable[str] = ()) -> list[dict[str, Any]]:
    """What is left to do. Whoever has `reached` a section has moved on from those before it."""
    if not sheet.creating:
        return []
    keys = [field.key for field in sheet.fields]
    passed = {key for key in keys[: max(map(keys.index, reached), default=0)] if key in sheet.data}
    opening = f"{SHEET} {words.SET} {quoted(sheet.name)}"
    return [
        {
            "section": field.key,
            "advice": str(step.advice),
            "optional": step.optional,
            "line": example and f"{opening} {example}",
        }
        for field, step in sorted(_pending(sheet), key=lambda pending: pending[1].optional)
        if field.key not in passed
        for example in [_example(sheet, field, step)]
    ]


def guidance(sheet: Sheet, to_do: list[dict[str, Any]]) -> Iterator[str]:
    """Two steps ahead, since points may be left unspent. Once none is needed, what may still be added."""
    if not sheet.creating:
        return
    needed = [step for step in to_do if not step["optional"]]
    if not needed:
        rollable = [trait for trait in sheet.traits if trait.listed and sheet.pool([trait])]
        skills = [trait for trait in rollable if trait.section == SKILLS.en]
        if rollable:
            best = max(skills or rollable, key=lambda trait: sheet.number(trait) or 0)
            yield _("Ready to play: {line}", line=showing.line_for(sheet, best))
    for place, step in enumerate(needed[:2] or [step for step in to_do if step["line"]]):
        advice = step["advice"]
        if step["optional"]:
            yield _("If you like: {advice}", advice=advice)
        else:
            yield _("Then: {advice}", advice=advice) if place else _("Next: {advice}", advice=advice)
        if step["line"]:
            yield f"    {step['line']}"
