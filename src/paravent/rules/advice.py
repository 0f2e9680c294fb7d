"""Advice before a roll. A game gives it through `System.advice`."""

from collections.abc import Mapping
from typing import NamedTuple

from paravent.rules.figures import Grid
from paravent.rules.rolls import NOTHING


class Advice(NamedTuple):
    """One choice that the player has: a row for each way to make it, and what to conclude."""

    topic: str  # in JSON, in every language
    table: Grid
    conclusion: str
    best: Mapping[str, object] = NOTHING  # for each aim, the choice that serves it best
    asked: bool = True  # the line is about this choice; if not, the text gives the conclusion alone

    def to_json(self) -> dict[str, object]:
        return {"topic": self.topic, "rows": self.table.records(), "best": dict(self.best), "text": self.conclusion}
