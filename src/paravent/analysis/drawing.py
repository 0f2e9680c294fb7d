"""A chart to draw, as a job for a worker, so that a server never imports matplotlib."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from paravent.rules.figures import Figure


class Drawing(NamedTuple):
    figure: Mapping[str, Any]  # a result's
    format: str = "png"  # or "svg"
    language: str | None = None
    quick: bool = False

    def run(self, progress: Callable[[int, int], None]) -> bytes:
        from paravent.analysis.charts import draw

        return draw(Figure.from_json(self.figure), self.format)
