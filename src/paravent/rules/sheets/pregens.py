"""A game's ready-made characters, from the file that its `System` names."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from paravent.base.locale import LANGUAGES, language
from paravent.rules.sheets.layout import Data
from paravent.rules.sheets.ruleset_defaults import House
from paravent.rules.system import System


def pregens(system: System, house: House) -> list[Data]:
    """In the reader's language, unless the table's ruleset names its attributes in the other."""
    if system.pregens is None:
        return []
    spoken = language()

    def fit(code: str) -> tuple[int, bool]:
        own = _read(system.pregens, code, spoken)[0].get("attributes", {})
        return len(own.keys() & house.template.get("attributes", {}).keys()), code == spoken

    return _read(system.pregens, max(LANGUAGES, key=fit), spoken)


@cache
def _read(path: str, names: str, prose: str) -> list[Data]:
    file = tomllib.loads(Path(path).read_text(encoding="utf-8"))
    french = file.get("french", {}) if names == "fr" else {}
    return [_translated(one, french) | {"notes": one["notes"][prose]} for one in file["characters"]]


def _translated(value: Any, words: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {words.get(key, key): _translated(part, words) for key, part in value.items()}
    if isinstance(value, list):
        return [_translated(part, words) for part in value]
    return words.get(value, value) if isinstance(value, str) else value
