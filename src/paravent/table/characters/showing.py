"""A sheet as people read it, and as data for a page."""

from collections.abc import Iterator, Mapping
from textwrap import indent
from typing import Any, TypedDict

from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.base.words import shortened
from paravent.lines.words import AS
from paravent.rules.kinds import NO, YES, OneOf
from paravent.rules.sheets.layout import Field, Group, Path, Value, found_at, quoted
from paravent.rules.sheets.sections import COUNTERS, DAMAGE, FINISHED, INVENTORY, NOTES, STATE, WEAPONS
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import Trait
from paravent.table.characters import words
from paravent.table.characters.words import SHEET

_ = Messages(__file__)


class TraitView(TypedDict):
    name: str
    section: str
    parent: str | None
    value: int | str | None
    listed: bool
    pool: str | None
    line: str | None  # that rolls it
    word: str  # its name, as a line takes it


class SheetView(TypedDict):
    name: str
    system: str
    title: str
    npc: bool
    state: str | None
    data: Mapping[str, object]
    derived: Mapping[str, object]
    traits: list[TraitView]
    counters: list[dict[str, object]]
    details: list[dict[str, str]]
    points: list[dict[str, object]]
    warnings: list[str]


def line_for(sheet: Sheet, trait: Trait) -> str:
    return f"{AS} {quoted(sheet.name)} {quoted(trait.name)}"


def written(field: Field, value: Any) -> str:
    """A value in the reader's language."""
    if value is None:
        return "—"
    if isinstance(value, bool):
        return str(YES if value else NO)
    if isinstance(value, Mapping) and isinstance(field, Group):
        own = {inner.key: inner for inner in field.fields}
        return ", ".join(
            f"{own[key].label if key in own else key} {written(own.get(key) or field.each or field, held)}"
            for key, held in value.items()
        )
    if isinstance(field, Value) and isinstance(field.kind, OneOf):
        return field.kind.write(value)
    return ", ".join(value) if isinstance(value, list) else str(value)


def label(sheet: Sheet, path: Path) -> str:
    layout = sheet.layout()
    field = layout.field(path)
    return field.label if field in layout.group(*path[:-1]).fields else path[-1]


def change(sheet: Sheet, path: Path, before: Any, after: Any) -> str:
    field = sheet.layout().field(path)
    was, now = (shortened(written(field, value), 80) for value in (before, after))
    in_record = len(path) > 1 and sheet.layout().group(*path[:-1]).each is None
    what = f"{label(sheet, path[:-1])} {label(sheet, path)}" if in_record else label(sheet, path)
    if path == (NOTES.en,) and before and str(after).startswith(f"{before}\n"):
        return f"{what} + {shortened(after[len(before) + 1 :], 80)}"
    if field.word is INVENTORY and before != after:
        had, has = before or (), after or ()
        gained = shortened(", ".join(one for one in has if one not in had), 200)
        lost = shortened(", ".join(one for one in had if one not in has), 200)
        moved = (gained and _("now carries {items}", items=gained), lost and _("no longer has {items}", items=lost))
        return ", ".join(filter(None, moved)) or f"{what} {now}"
    if field.word is FINISHED and after:
        return _("the sheet is finished")
    if isinstance(field, Group):  # which a line can only remove
        return f"{what} → {now}"
    return f"{what} {now}" if before in (None, after) else f"{what} {was} → {now}"


def trait_label(sheet: Sheet, trait: Trait) -> str:
    """A game's own attribute has its translation beside it."""
    return label(sheet, trait.path) if trait.value is not None and not trait.parent else trait.name


def _tree(
    sheet: Sheet, above: Trait | None, below: Mapping[Trait | None, list[Trait]], depth: int = 0
) -> Iterator[list[str]]:
    for trait in below.get(above, ()):
        rows = list(_tree(sheet, trait, below, depth + 1))
        if trait.listed or rows:
            name = trait_label(sheet, trait)
            value, rolled = "" if trait.value is None else str(trait.value), sheet.pool([trait]) or ""
            yield ["  " * depth + name, value + _mark(sheet, trait.path), "" if rolled == value else f"→ {rolled}"]
            yield from rows


def _mark(sheet: Sheet, path: Path) -> str:
    return "*" if path[-1] in sheet.derived and found_at(sheet.data, path) is None else ""


def _traits(sheet: Sheet) -> Iterator[list[str]]:
    """The traits as a tree, each with what it rolls."""
    below: dict[Trait | None, list[Trait]] = {}
    rolled = [field for field in sheet.fields if isinstance(field, Group) and field.rolled]
    for trait in sheet.traits:
        if trait.parent or trait.section in (group.key for group in rolled):
            below.setdefault(next(iter(sheet.lineage(trait)[1:]), None), []).append(trait)
    for group in rolled:
        order = [field.key for field in group.fields]
        roots = [trait for trait in below.get(None, ()) if trait.section == group.key]
        roots.sort(key=lambda trait: order.index(trait.path[-1]) if trait.path[-1] in order else len(order))
        if roots:
            yield [group.label.capitalize()]
            yield from _tree(sheet, None, {**below, None: roots}, 1)


def _rest(sheet: Sheet) -> Iterator[list[str]]:
    in_tree = {trait.section for trait in sheet.traits if trait.parent}
    for field in (*sheet.fields, *(field for field in sheet.layout().root.fields if field.word is INVENTORY)):
        value = sheet.counters if field.word is COUNTERS else sheet.full.get(field.key)
        if value in (None, {}) or field.key in in_tree or (isinstance(field, Group) and field.rolled):
            continue
        title = field.label.capitalize()
        if field.word is WEAPONS:
            for weapon in sheet.weapons:
                yield [title, _weapon(sheet, weapon)]
                title = ""
        elif isinstance(field, Group) and field.each:
            paths = [(field.key, key) for key in value]
            yield [title, ", ".join(f"{label(sheet, path)} {value[path[1]]}{_mark(sheet, path)}" for path in paths)]
        else:
            yield [title, written(field, value)]
    yield from ([title.capitalize(), text] for title, text in sheet.remarks())
    if free := [path[0] for path, _formula in sheet.house.derived if len(path) == 1 and path[0] in sheet.derived]:
        yield [_("Derived"), ", ".join(f"{name} {sheet.derived[name]}*" for name in free)]


def _weapon(sheet: Sheet, name: str) -> str:
    weapon = sheet.weapons[name]
    rolled, parts = sheet.find(weapon.roll or ""), []
    if rolled:
        parts.append(_("rolls {trait} → {pool}", trait=rolled.name, pool=sheet.pool([rolled])))
    hurt = next((sheet.pool([trait]) for trait in sheet.traits if trait.path == (WEAPONS.en, name)), weapon.damage)
    if hurt is not None:
        parts.append(_("damage {damage}", damage=hurt))
    for key, value in weapon.more.items():
        field = sheet.layout().field((WEAPONS.en, name, key))
        if isinstance(value, bool):
            parts += [field.label] * (value and not sheet.find(key))  # an attribute is already in the damage
        elif isinstance(sheet.layout().kind((WEAPONS.en, name, key)), OneOf):
            parts.append(written(field, value))
        elif key not in ("roll", DAMAGE.en):
            parts.append(f"{field.label} {written(field, value)}")
    return _("{name}: {about}", name=name, about=", ".join(parts))


def status(one: Sheet) -> str:
    parts = [f"{label(one, (COUNTERS.en, key))} {value}" for key, value in one.counters.items()]
    if STATE.en in one.full:
        parts.append(written(one.layout().field((STATE.en,)), one.full[STATE.en]))
    return ", ".join([*[_("NPC")] * one.npc, *parts])


def title(sheet: Sheet) -> str:
    return " · ".join([sheet.name, sheet.system.title, *[_("NPC")] * sheet.npc])


def _notes(heading: str, notes: str | None) -> str:
    return f"  {heading}\n{indent(notes, '    ')}" if notes else ""


def footnote(sheet: Sheet) -> str:
    return _("* From a formula of the table's ruleset: a house rule.") if sheet.derived else ""


def display(sheet: Sheet, gm_notes: str = "") -> Display:
    parts = [columns(list(_traits(sheet))), columns(list(_rest(sheet)))]
    parts += [_notes(str(NOTES).capitalize(), sheet.full.get(NOTES.en)), _notes(_("The GM's notes"), gm_notes)]
    return Display(title(sheet), body="\n\n".join(filter(None, [*parts, indent(footnote(sheet), "  ")])))


def points(sheet: Sheet) -> list[dict[str, object]]:
    return [
        {
            "section": section.key,
            "label": section.label,
            "total": sheet.worth(total),
            "left": sheet.worth(left),
            "over": left < 0,
            "excess": sheet.worth(-left) if left < 0 else None,
        }
        for section, total, left in sheet.budgets()
    ]


def counters(sheet: Sheet) -> Iterator[dict[str, object]]:
    for key, value in sheet.counters.items():
        line = f"{SHEET} {words.SET} {quoted(sheet.name)} {COUNTERS} {quoted(key)}"
        yield {
            "key": key,
            "label": label(sheet, (COUNTERS.en, key)),
            "value": value,
            "more": f"{line} +1",
            "less": f"{line} -1",
        }


def described(sheet: Sheet) -> SheetView:
    """All that a page needs to draw a sheet, to roll from it and to fill its form."""
    pools = {trait.name: sheet.pool([trait]) for trait in reversed(sheet.traits)}
    traits: list[TraitView] = [
        {
            "name": trait.name,
            "section": trait.section,
            "parent": parent.name if (parent := sheet.find(trait.parent)) else None,
            "value": trait.value if isinstance(trait.value, int | str) else None,
            "listed": trait.listed,
            "pool": pools[trait.name],
            "line": line_for(sheet, trait) if pools[trait.name] else None,
            "word": quoted(trait.name),
        }
        for trait in sheet.traits
        if sheet.find(trait.name) is trait
    ]
    return {
        "name": sheet.name,
        "system": sheet.system.word.en,
        "title": title(sheet),
        "npc": sheet.npc,
        "state": sheet.state,
        "data": sheet.stated,
        "derived": dict(sheet.derived),
        "traits": traits,
        "counters": list(counters(sheet)),
        "details": [{"label": row[0], "text": row[1]} for row in _rest(sheet)],
        "points": points(sheet),
        "warnings": sheet.warnings(),
    }


def answer(sheet: Sheet, shown: Display | None = None, **more: Any) -> Result:
    fields = {"character": sheet.name, "counters": sheet.counters, "sheet": described(sheet), **more}
    return Result(fields | ({"state": sheet.state} if sheet.state else {}), shown or display(sheet))
