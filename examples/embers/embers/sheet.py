"""An Embers character: a few traits, each a number of dice."""

from collections.abc import Sequence

from embers import SYSTEM, Test
from paravent import kit


class EmbersSheet(kit.Sheet):
    system = SYSTEM
    fields = (kit.attributes(kit.Number(1, 20)), kit.counters())

    def plan(self, traits: Sequence[kit.Trait]) -> kit.Plan:
        heat = self.only(traits).value
        return kit.Plan(Test, {"heat": heat}, pool=f"{heat}d6")
