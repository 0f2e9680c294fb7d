"""The defaults and formulas that a ruleset gives every sheet of its game. The sheets themselves are not rewritten."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from paravent.base.errors import ParaventError
from paravent.rules.kinds import Number
from paravent.rules.rolls import NOTHING
from paravent.rules.sheets.layout import Data, Group, Layout, Path, found_at, leaves, placed
from paravent.rules.sheets.sections import WEAPONS

Variables = Callable[[str], int | None]


class House(NamedTuple):
    template: Data = NOTHING  # what a sheet has unless it says otherwise
    # Formulas, in order. Each fills the place on the sheet that its path gives, or is a value with only a name.
    derived: tuple[tuple[Path, str], ...] = ()
    points: Mapping[str, int] = NOTHING

    def completed(self, layout: Layout, data: Data) -> Data:
        """A sheet's data over the template."""
        template = self.template
        for group in layout.root.fields:
            if isinstance(group, Group) and group.under and group.key in template:
                own = set(map(layout.same, layout.names(data, group.key)))
                for path, _value in leaves(self.template[group.key], (group.key,)):
                    if layout.same(path[-1]) in own and not layout.spelled(path[-1], _beside(layout, data, path)):
                        template = placed(template, path, None)  # the sheet files that skill under another attribute
        full: Data = layout.merged(template, data) if template else data
        if WEAPONS.en in template and WEAPONS.en in data:  # the first is the one in hand, so a sheet's own come first
            own = set(map(layout.same, data[WEAPONS.en]))
            full = {
                **full,
                WEAPONS.en: dict(sorted(full[WEAPONS.en].items(), key=lambda one: layout.same(one[0]) not in own)),
            }
        return full

    def worked_out(
        self, layout: Layout, data: Data, stated: Data, variables: Callable[[Data], Variables]
    ) -> tuple[Data, dict[str, int]]:
        """`stated` with what the formulas give, and those values by name. What `data` says stands."""
        full, derived = stated, dict[str, int]()
        for path, text in self.derived:
            if len(path) > 1 and (own := found_at(data, path)) is not None:
                full = placed(placed(full, path, None), path, own)  # so that spending a counter does not reorder them
                continue
            value = _value(text, {layout.same(name): n for name, n in derived.items()}, layout, variables(full))
            if value is None:
                continue
            if len(path) > 1 and isinstance(kind := layout.kind(path), Number):
                value = max(kind.low, min(kind.high, value))
                full = placed(full, path, value)
            derived[path[-1]] = value
        return full, derived


NO_HOUSE = House()


def _beside(layout: Layout, data: Data, path: Path) -> Data:
    section = data.get(path[0], NOTHING)
    beside: Data = section.get(layout.spelled(path[1], section) or "", NOTHING)
    return beside


def _value(text: str, earlier: Mapping[str, int], layout: Layout, variable: Variables) -> int | None:
    """None if the sheet lacks what the formula reads, or makes it divide by zero."""
    from paravent.notation.formulas import formula

    try:
        return formula(text, lambda name: earlier.get(layout.same(name), variable(name)))
    except ParaventError:
        return None
