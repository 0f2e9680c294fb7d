"""A sheet as a file that is whole at any table, and that follows its ruleset's formulas again where they are."""

from collections.abc import Mapping
from typing import Any

from paravent.rules.sheets.layout import Data, Layout, Path, Value, found_at, leaves, placed
from paravent.rules.sheets.ruleset_defaults import House
from paravent.rules.sheets.rulesets import translations
from paravent.rules.sheets.sections import COUNTERS
from paravent.rules.sheets.sheet import Sheet

# The section that repeats the values which came from formulas. One that no longer matches was changed by hand.
COMPUTED = "computed"


def standalone(sheet: Sheet) -> Data:
    """All that a sheet has, as data that needs no ruleset. A formula with no place on it becomes a counter."""
    data = sheet.full
    for path, value in _computed(sheet).items():
        data = placed(data, path, value)
    return data


def _computed(sheet: Sheet) -> dict[Path, int]:
    values = {
        _place(path): sheet.derived[path[-1]] for path, _formula in sheet.house.derived if path[-1] in sheet.derived
    }
    return {path: value for path, value in values.items() if value >= 0 and found_at(sheet.data, path) is None}


def _place(path: Path) -> Path:
    return path if len(path) > 1 else (COUNTERS.en, *path)


def whole(sheet: Sheet) -> Data:
    """What its file holds."""
    data: Data = sheet.layout().written(standalone(sheet))
    for path, value in _computed(sheet).items():
        data = placed(data, (COMPUTED, *path), value)
    return data


def write(sheet: Sheet, more: Data | None = None) -> str:
    import tomli_w

    return tomli_w.dumps({**whole(sheet), **(more or {})}, multiline_strings=True)


def read(kind: type[Sheet], file: Data, house: House) -> Sheet:
    layout = kind.layout()
    data: Data = layout.read({key: value for key, value in file.items() if key != COMPUTED})
    computed: Data = layout.read(file[COMPUTED], (COMPUTED,)) if COMPUTED in file else {}
    for other, names in translations(kind.system, house):
        # Only a download has every name of a ruleset. Any other sheet keeps the names that its author chose.
        if all(found_at(data, path) is not None or _refiled(layout, data, path) for path, _value in leaves(other)):
            data, computed = translated(layout, data, names), translated(layout, computed, names)
    formulas = {_place(path) for path, _formula in house.derived}
    for path, value in leaves(computed):
        if path in formulas and found_at(data, path) == value:
            data = placed(data, path, None)
    return kind.read(data, house)


def _refiled(layout: Layout, data: Data, path: Path) -> bool:
    return layout.spelled(path[-1], layout.names(data, path[0])) is not None


def translated(layout: Layout, data: Data, names: Mapping[str, str]) -> Data:
    """`data` with other names for its traits and counters, unless it already uses one of those too."""
    used = {key for path, _value in leaves(data) for key in path[1:]}
    free = {old: new for old, new in names.items() if new not in used}
    result: Data = {}
    for path, value in leaves(data):
        field = layout.field(path)
        held: Any = free.get(value, value) if isinstance(field, Value) and field.names_trait else value
        result = placed(result, (path[0], *(free.get(key, key) for key in path[1:])), held)
    return result
