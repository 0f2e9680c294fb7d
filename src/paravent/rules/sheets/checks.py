"""What may be wrong with a sheet of any game: faults, which refuse it, and excesses at creation, which only warn."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from paravent.base.locale import Messages
from paravent.base.words import hint
from paravent.rules.rolls import NOTHING
from paravent.rules.sheets.layout import Group, Path, Value, found_at, leaves
from paravent.rules.sheets.sections import ATTRIBUTES, WEAPONS

if TYPE_CHECKING:
    from paravent.rules.sheets.sheet import Sheet

_ = Messages(__file__)


def nearest(sheet: "Sheet", typed: str) -> str:
    """The hint for a trait that the sheet lacks."""
    return hint(typed, [*(name for trait in sheet.traits for name in trait.also), *(t.name for t in sheet.traits)])


def faults(sheet: "Sheet") -> Iterator[tuple[Path, str]]:
    layout = sheet.layout()
    for group in sheet.fields:
        if isinstance(group, Group) and group.under:
            yield from _misfiled(sheet, group)
    for path, value in leaves(sheet.data):
        field = layout.field(path)
        if isinstance(field, Value) and field.names_trait:
            trait = sheet.find(value)
            if not trait or trait.section == WEAPONS.en:
                yield path, _("the sheet has no trait “{trait}”.", trait=value) + nearest(sheet, value)


def _misfiled(sheet: "Sheet", group: Group) -> Iterator[tuple[Path, str]]:
    layout, heads = sheet.layout(), sheet.heads(group)
    seen = layout.spellings(heads)
    for head in sheet.data.get(group.key, ()):
        if sheet.same(head) not in seen:
            section = layout.field((group.under,)).label
            problem = _("“{name}” is not among the sheet's {section}.", name=head, section=section)
            yield (group.key, head), problem + hint(head, heads)
    if group.under == ATTRIBUTES.en:
        for path, _value in leaves(sheet.data.get(group.key, NOTHING), (group.key,)):
            if sheet.same(path[-1]) in seen:
                yield path, _("the sheet already has “{other}”.", other=seen[sheet.same(path[-1])])
            seen[sheet.same(path[-1])] = path[-1]


def against_the_ruleset(sheet: "Sheet") -> Iterator[str]:
    """Points overspent, attributes that were not agreed on, and formulas that have nothing to read."""
    layout = sheet.layout()
    for section, total, left in sheet.budgets():
        if left < 0:
            yield _(
                "{section}: {spent} spent, but a new character has {total}.",
                section=section.label.capitalize(),
                spent=sheet.worth(total - left),
                total=sheet.worth(total),
            )
    if agreed := layout.spellings(sheet.house.template.get(ATTRIBUTES.en, ())):
        for name in sheet.section(ATTRIBUTES):
            if sheet.same(name) not in agreed and not layout.fixed(layout.group(ATTRIBUTES.en), name):
                yield _("“{name}” is not one of the ruleset's attributes.", name=name)
    for path, _formula in sheet.house.derived:
        if path[-1] not in sheet.derived and (len(path) == 1 or found_at(sheet.full, path) is None):
            yield _("The ruleset's formula for “{name}” cannot be worked out from this sheet.", name=path[-1])
